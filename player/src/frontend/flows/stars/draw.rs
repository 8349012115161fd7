//! How the star game's own screens are drawn.

use super::moonrise::inset;
use super::progress::prizes;
use super::{Page, Rewards, StarsFlow};
use crate::frontend::context::Context;
use crate::frontend::menu::{AREA, plain};
use crate::frontend::stack::Entry;
use crate::input::controls::Device;
use triptych_core::base::math::{Rect, TICKS_PER_SECOND, clock_time};
use triptych_core::games::stars::{self, Broom, StarsSettings, Tuning};
use triptych_core::scene::{Align, Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::{Vec2, vec2};

const INK: Color = Color::hex(0x3b3050);

fn moons(count: u32, at: Vec2, side: f32, scene: &mut Scene) {
    for index in 0..3 {
        let color = if index < count { Color::WHITE } else { scene.palette().highlight.faded(0.7) };
        scene.add(Sprite {
            color,
            ..Sprite::named("icon_moon", at + vec2((index as f32 - 1.0) * side * 1.1, 0.0), side)
        });
    }
}

/// Of the panel beside the risen moon.
const PANEL_MIDDLE: f32 = 626.0;

fn icon(picture: &str, at: Vec2, side: f32) -> Sprite {
    Sprite { fit: Fit::Contain, ..Sprite::new(picture.into(), at, Vec2::splat(side)) }
}

fn draw_rewards(Rewards { broom, prize }: Rewards, cx: &Context, scene: &mut Scene) {
    let palette = scene.palette();
    let broom = broom.map(|broom| (broom.picture(), broom.name()));
    let prize = prize.and_then(|at| prizes(cx).get(at)).map(|it| (&*it.picture, &*it.name));
    for ((picture, name), y) in broom.into_iter().chain(prize).zip([498.0, 560.0]) {
        scene.panel(
            Rect::centred(vec2(PANEL_MIDDLE, y), vec2(296.0, 56.0)),
            20.0,
            palette.highlight,
        );
        scene.add(icon(picture, vec2(516.0, y), 48.0));
        let words = Text::new(format!("Unlocked: {name}"), vec2(654.0, y), 18.0, palette.chosen);
        scene.add(words.within(216.0, 48.0));
    }
}

impl StarsFlow {
    /// With its name at the top of a panel that reaches down so far.
    fn draw_shown_moon(&self, bottom: f32, cx: &Context, scene: &mut Scene) {
        let Some(moon) = self.shown_moon(cx) else { return };
        self.draw_moonrise(&moon, vec2(246.0, 210.0), cx, scene);
        let panel = Rect::between(vec2(478.0, 24.0), vec2(774.0, bottom));
        scene.panel(panel, 24.0, scene.palette().panel.faded(0.9));
        let name = self.evening_of(&moon, cx).map_or("Free sweep", |it| &it.level.name);
        let name = Text::new(name, vec2(PANEL_MIDDLE, 62.0), 30.0, Color::WHITE);
        scene.add(name.styled(TextStyle::Banner).within(270.0, 42.0));
    }

    fn draw_gallery(&self, cx: &Context, scene: &mut Scene) {
        self.draw_shown_moon(132.0 + self.gallery_menu().height(), cx, scene);
        let place = format!("{} of {}", self.browsed + 1, self.gallery.moons.len());
        scene.add(plain(&place, vec2(PANEL_MIDDLE, 100.0), 16.0, scene.palette().faint));
    }

    fn draw_next_prize(&self, cx: &Context, scene: &mut Scene) {
        let won = self.moons_won(cx);
        let ahead = prizes(cx).iter().filter(|prize| prize.moons > won);
        if let Some(prize) = ahead.min_by_key(|prize| prize.moons) {
            let words = format!("{won} of {} moons", prize.moons);
            scene.add(icon(&prize.picture, vec2(68.0, 44.0), 44.0));
            let words = plain(&words, vec2(96.0, 44.0), 16.0, scene.palette().chosen);
            scene.add(words.aligned(Align::Left));
        }
    }

    fn draw_pattern(&self, index: usize, at: Vec2, opacity: f32, cx: &Context, scene: &mut Scene) {
        const SIDE: f32 = 92.0;
        scene.add(Sprite::named("moon_ground", at, SIDE));
        if let Some(evening) = self.evening_at(index, cx) {
            let (image, rect) = (evening.pattern.clone(), Rect::centred(at, Vec2::splat(SIDE)));
            scene.add(Item::Image {
                image,
                rect,
                color: Color::WHITE.faded(opacity),
                additive: false,
            });
        }
    }

    pub(super) fn draw_page(
        &self,
        page: Page,
        entry: &Entry<Self>,
        cx: &Context,
        scene: &mut Scene,
    ) {
        if let Page::Select | Page::Prepare = page {
            scene.add(Sprite::new("sky_keeper".into(), AREA / 2.0, AREA));
        }
        match page {
            Page::Select => self.draw_select(entry.cursor, cx, scene),
            Page::Prepare => self.draw_prepare(entry.cursor, cx, scene),
            Page::Guidebook => self.draw_guidebook(vec2(400.0, 290.0), 1.0, cx, scene),
            Page::Evaluation(rewards) => {
                self.draw_evaluation(entry.shown_for, cx, scene);
                draw_rewards(rewards, cx, scene);
            }
            Page::Gallery => self.draw_gallery(cx, scene),
        }
    }

    fn draw_credits(&self, at: Vec2, cx: &Context, scene: &mut Scene) {
        scene.add(Sprite::named("icon_credit", at, 28.0));
        scene.add(
            Text::new(
                self.credits(cx).to_string(),
                at + vec2(20.0, 0.0),
                20.0,
                scene.palette().chosen,
            )
            .aligned(Align::Left),
        );
    }

    fn draw_select(&self, cursor: usize, cx: &Context, scene: &mut Scene) {
        let palette = scene.palette();
        scene.add(
            Text::new("Tonight's moon", vec2(400.0, 42.0), 36.0, Color::WHITE)
                .styled(TextStyle::Banner),
        );
        self.draw_credits(vec2(690.0, 44.0), cx, scene);
        self.draw_next_prize(cx, scene);
        let menu = self.select_menu(cursor, cx);
        for (index, (row, cell)) in menu.rows.iter().zip(&menu.grid.cells).enumerate() {
            let Some(rect) = *cell else { continue };
            let (chosen, open, at) =
                (index == cursor, self.is_open(index, cx), rect.centre() - vec2(0.0, 22.0));
            scene.panel(
                rect,
                18.0,
                if chosen { palette.highlight } else { palette.panel.faded(0.8) },
            );
            self.draw_pattern(index, at, if open { 1.0 } else { 0.12 }, cx, scene);
            let color = [palette.disabled, palette.text, palette.chosen]
                [usize::from(open) + usize::from(open && chosen)];
            scene.add(
                Text::new(row.label.clone(), at + vec2(0.0, 60.0), 16.0, color).within(156.0, 22.0),
            );
            let evening = self.evening_at(index, cx);
            let moon: Option<&StarsSettings> =
                evening.and_then(|evening| evening.level.settings.get());
            match (self.best_time(index, cx), moon) {
                (Some(time), Some(moon)) => {
                    moons(moon.moons(time), at + vec2(0.0, 82.0), 18.0, scene)
                }
                _ if !open => scene.add(Sprite::named("icon_lock", at, 34.0)),
                _ => {}
            }
        }
    }

    fn draw_guidebook(&self, at: Vec2, scale: f32, cx: &Context, scene: &mut Scene) {
        let Some((evening, moon)) = self.evening(cx) else { return };
        let (title, text) = match self.kit.free {
            true => (
                "Free sweep",
                "No goal and no clock. Sweep what you like, then save a picture of your moon from the menu.",
            ),
            false => (&*evening.level.name, &*moon.guidebook),
        };
        scene.add(Sprite::new("guidebook".into(), at, vec2(720.0, 460.0) * scale));
        let (middle, width) = (at + vec2(-165.0, -5.0) * scale, 270.0 * scale);
        match cx.game().tuning.get().filter(|_| !self.kit.free) {
            Some(tuning) => inset(middle, width, scene, |scene| {
                let goal = evening.goal.get_or_init(|| stars::goal(&evening.level, tuning));
                scene.items.extend_from_slice(&goal.items);
            }),
            None => scene.add(Sprite::named("moon_ground", middle, width)),
        }
        scene.add(
            plain(title, at + vec2(165.0, -150.0) * scale, 34.0 * scale, INK)
                .within(270.0 * scale, 50.0 * scale),
        );
        scene.add(
            plain(text, at + vec2(165.0, 5.0) * scale, 21.0 * scale, INK)
                .within(270.0 * scale, 250.0 * scale),
        );
        if !self.kit.free {
            scene.add(plain(
                &format!("Par {}", clock_time(moon.par)),
                at + vec2(165.0, 160.0) * scale,
                19.0 * scale,
                Color::EARTH,
            ));
        }
    }

    fn draw_prepare(&self, cursor: usize, cx: &Context, scene: &mut Scene) {
        let palette = scene.palette();
        self.draw_guidebook(vec2(400.0, 206.0), 0.84, cx, scene);
        scene.panel(
            Rect::between(vec2(20.0, 408.0), vec2(780.0, 590.0)),
            22.0,
            palette.panel.faded(0.94),
        );
        if cx.device != Device::Touch {
            return self.draw_kit(cursor, cx, scene);
        }
        // Rows for thumbs fill the panel, so what is being chosen is shown above it.
        if matches!(cursor, 1 | 2) {
            let whole = Rect::of_size(scene.size);
            scene.add(Item::Inset {
                size: AREA,
                into: whole.shifted(vec2(0.0, -0.32 * scene.size.y)),
            });
            scene.panel(Rect::between(vec2(412.0, 408.0), vec2(780.0, 594.0)), 22.0, palette.panel);
            self.draw_kit(cursor, cx, scene);
            scene.add(Item::Inset { size: AREA, into: whole });
        }
    }

    fn draw_kit(&self, cursor: usize, cx: &Context, scene: &mut Scene) {
        let palette = scene.palette();
        let (kit, Some(tuning)) = (&self.kit, cx.game().tuning.get::<Tuning>()) else { return };
        if cursor == 2 {
            for (skill, y) in self
                .evening(cx)
                .into_iter()
                .flat_map(|(_, moon)| kit.skills_in(moon))
                .zip([456.0, 540.0])
            {
                scene.add(Sprite::named(skill.picture(), vec2(454.0, y), 54.0));
                scene.add(
                    Text::new(
                        format!("{}  ·  {}", skill.label(), cx.key_for(skill.button())),
                        vec2(494.0, y - 18.0),
                        18.0,
                        palette.chosen,
                    )
                    .aligned(Align::Left),
                );
                scene.add(
                    plain(skill.effect(), vec2(494.0, y + 14.0), 15.0, palette.text)
                        .aligned(Align::Left)
                        .within(270.0, 40.0),
                );
            }
            return;
        }
        for (broom, x) in Broom::ALL.into_iter().zip([470.0, 554.0, 638.0, 722.0]) {
            let (at, usable) = (vec2(x, 460.0), self.may_take(broom, cx));
            scene.panel(
                Rect::centred(at, vec2(76.0, 84.0)),
                14.0,
                if broom == kit.broom { palette.highlight } else { palette.shade.faded(0.5) },
            );
            scene.add(Sprite {
                color: Color::WHITE.faded(if usable { 1.0 } else { 0.25 }),
                ..Sprite::new(broom.picture().into(), at, vec2(50.0, 75.0))
            });
            if !usable && !self.owns(broom, cx) {
                scene.add(Sprite::named("icon_lock", at - vec2(0.0, 6.0), 26.0));
                scene.add(Text::new(
                    tuning.price(broom).to_string(),
                    at + vec2(0.0, 22.0),
                    14.0,
                    palette.chosen,
                ));
            }
        }
        let lent = if kit.free || self.owns(kit.broom, cx) { "" } else { " Lent for tonight." };
        scene.add(
            plain(
                &format!("{}{lent}", kit.broom.effect()),
                vec2(596.0, 522.0),
                15.0,
                palette.chosen,
            )
            .within(340.0, 22.0),
        );
        scene.add(
            plain(tuning.story(kit.broom), vec2(596.0, 558.0), 15.0, palette.faint)
                .within(330.0, 44.0),
        );
    }

    fn draw_evaluation(&self, shown_for: f32, cx: &Context, scene: &mut Scene) {
        const MIDDLE: f32 = PANEL_MIDDLE;
        let palette = scene.palette();
        let (Some(run), Some((_, moon))) = (cx.run(), self.evening(cx)) else { return };
        let has_risen = run.world().verdict().is_none();
        self.draw_shown_moon(if has_risen { 462.0 } else { 336.0 }, cx, scene);
        if let Some(message) = run.world().verdict() {
            return scene
                .add(plain(message, vec2(MIDDLE, 160.0), 22.0, palette.text).within(250.0, 130.0));
        }
        let time = run.world().tick();
        moons(moon.moons(time).min((shown_for / 18.0) as u32), vec2(MIDDLE, 122.0), 58.0, scene);
        // Rounded down, a time that missed par could read the same as par.
        let shown = if time > moon.par { time.next_multiple_of(TICKS_PER_SECOND) } else { time };
        scene.add(plain(
            &format!("{}   par {}", clock_time(shown), clock_time(moon.par)),
            vec2(MIDDLE, 176.0),
            18.0,
            palette.text,
        ));
        scene.add(Sprite::named("icon_credit", vec2(534.0, 210.0), 26.0));
        let (earned, all) = (moon.credits(time), self.credits(cx));
        let credits = match self.best_time(self.chosen, cx).map(|best| moon.credits(best)) {
            // A moon counts once, so these were not added.
            Some(best) if best > earned => format!("Your best, {best}, still counts"),
            _ => format!("{earned} credits, {all} in all"),
        };
        scene.add(plain(&credits, vec2(554.0, 210.0), 17.0, palette.chosen).aligned(Align::Left));
    }
}
