//! What is shown over a stage: the score, lives and bombs, bosses' bars, and what rules say.

use crate::base::format::grouped;
use crate::base::math::{Rect, TICKS_PER_SECOND};
use crate::games::shooter::sim::actor::Gauge;
use crate::games::shooter::sim::hero::player_in;
use crate::games::shooter::sim::level_state::LevelState;
use crate::games::shooter::sim::logic::{ANNOUNCED_FOR, Logic};
use crate::games::shooter::{FIRE_BUTTON, Pickup, ShooterWorld};
use crate::scene::{Align, Color, Fit, Frame, Scene, Sprite, Text};
use crate::sim::button::Button;
use glam::{Vec2, vec2};
use smol_str::format_smolstr;

const GAUGE_SIZE: Vec2 = vec2(512.0, 20.0);
const GAUGE_TOP: f32 = 50.0;

pub(crate) fn draw(world: &ShooterWorld, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    let (state, palette) = (&world.state, scene.palette());
    let (display, at) = (&state.level_data.tuning.display, vec2(26.0, 25.0));
    let star = Sprite { color: palette.chosen, ..Sprite::named("star", at, 22.0) };
    if let Some(icon) = display.score.icon(star, at, 26.0) {
        scene.add(icon);
        let score = grouped(state.score as usize);
        scene.add(Text::new(score, vec2(44.0, 26.0), 24.0, palette.text).aligned(Align::Left));
    }
    if display.lap && state.level_data.setup.lap > 1 {
        let lap = format_smolstr!("Lap {}", state.level_data.setup.lap);
        scene.add(
            Text::new(lap, vec2(scene.size.x - 16.0, 26.0), 20.0, palette.chosen)
                .aligned(Align::Right),
        );
    }
    (0..state.heroes.len()).for_each(|seat| draw_seat(state, seat, scene));
    if display.powers {
        draw_powers(state, scene);
    }
    if display.gauges {
        draw_gauges(world.active.iter().filter_map(|index| world.actors[*index].gauge()), scene);
    }
    world.logic.iter().for_each(|logic| draw_logic(logic, keys, scene));
}

/// One hero's lives, and over them its bombs and its power.
fn draw_seat(state: &LevelState, seat: usize, scene: &mut Scene) {
    const MOST_ICONS: u32 = 5;
    let (hero, level_data, text) = (&state.heroes[seat], &state.level_data, scene.palette().text);
    let (tuning, seats) = (&level_data.tuning, state.heroes.len());
    let first = vec2(24.0 + scene.size.x * seat as f32 / seats as f32, scene.size.y - 20.0);
    let tint = if seats > 1 { player_in(seat, &level_data.setup).color() } else { Color::WHITE };
    // They give way to the hero, who must never be hard to find.
    let opacity = |at: Vec2| (hero.place.now.px().distance(at) / 40.0 - 1.0).clamp(0.3, 1.0);
    let mut row = |count: u32,
                   first: Vec2,
                   pitch: f32,
                   icon: &dyn Fn(Vec2) -> Option<Sprite>,
                   tint: Color| {
        for index in 0..if count > MOST_ICONS { 1 } else { count } {
            let at = first + vec2(pitch * index as f32, 0.0);
            let Some(icon) = icon(at) else { return };
            scene.add(Sprite {
                frame: Frame::Still(0),
                fit: Fit::Contain,
                color: tint.faded(opacity(at)),
                ..icon
            });
        }
        if count > MOST_ICONS {
            let count =
                Text::new(format_smolstr!("× {count}"), first + vec2(22.0, 2.0), 18.0, text);
            scene.add(count.aligned(Align::Left));
        }
    };
    let life = |at| {
        let icon = Sprite::new(level_data.hero_figure().picture.clone(), at, Vec2::splat(32.0));
        tuning.display.lives.icon(icon, at, 32.0)
    };
    row(hero.lives, first, 32.0, &life, tint);
    let pickup = |pickup| {
        move |at| {
            Some(Sprite::new(tuning.pickups.pictures.of(pickup).clone(), at, Vec2::splat(22.0)))
        }
    };
    if tuning.display.powers && hero.lives > 0 {
        row(hero.bombs, first - vec2(0.0, 32.0), 24.0, &pickup(Pickup::Bomb), Color::WHITE);
        row(hero.power, first - vec2(0.0, 58.0), 24.0, &pickup(Pickup::Power), Color::WHITE);
    }
}

fn draw_powers(state: &LevelState, scene: &mut Scene) {
    let pickups = &state.level_data.tuning.pickups;
    let powers = state
        .heroes
        .iter()
        .flat_map(|hero| [(Pickup::Rapid, hero.rapid), (Pickup::Spread, hero.spread)]);
    for (index, (power, left)) in powers.filter(|(_, left)| *left > 0).enumerate() {
        let at = vec2(scene.size.x - 26.0, 62.0 + 42.0 * index as f32);
        scene.add(Sprite::new(pickups.pictures.of(power).clone(), at, Vec2::splat(26.0)));
        let bar = vec2(28.0 * left as f32 / pickups.lasts as f32, 4.0);
        scene.panel(Rect::centred(at + vec2(0.0, 18.0), bar), 2.0, scene.palette().text);
    }
}

fn draw_gauges(gauges: impl Iterator<Item = Gauge>, scene: &mut Scene) {
    const MOST_GAUGES: usize = 6;
    let (size, palette, mut top) = (GAUGE_SIZE.min(scene.size - 20.0), scene.palette(), GAUGE_TOP);
    for Gauge { share, title, phase, marks, time_left } in gauges.take(MOST_GAUGES) {
        let whole = Rect::at(vec2((scene.size.x - size.x) / 2.0, top), size);
        let left = Rect::at(whole.min, size * vec2(share, 1.0));
        let color = match share {
            0.5.. => Color::GOLD.mixed(Color::LEAF, 2.0 * share - 1.0),
            _ => Color::RED.mixed(Color::GOLD, 2.0 * share),
        };
        scene.panel(whole.grown(Vec2::splat(3.0)), 13.0, Color::NIGHT.faded(0.75));
        scene.panel(whole, 10.0, Color::INDIGO.faded(0.5));
        scene.panel(left, 10.0, color);
        let shine = Rect { min: left.min + vec2(7.0, 3.0), max: left.max - vec2(7.0, 12.0) };
        scene.panel(shine, 3.0, Color::WHITE.faded(0.3));
        for mark in marks {
            let at = whole.min + size * vec2(mark, 0.5);
            scene.panel(Rect::centred(at, vec2(3.0, size.y)), 0.0, Color::NIGHT.faded(0.8));
        }
        let seconds = time_left.map(|ticks| format!("  {}", ticks.div_ceil(TICKS_PER_SECOND)));
        let phase = format_smolstr!("{phase}{}", seconds.unwrap_or_default());
        let captions = [
            (title, whole.min.x + 6.0, Align::Left, palette.text),
            (phase, whole.max.x - 6.0, Align::Right, palette.chosen),
        ];
        top += if captions.iter().all(|(words, ..)| words.is_empty()) { 28.0 } else { 50.0 };
        for (words, x, align, color) in captions.into_iter().filter(|(words, ..)| !words.is_empty())
        {
            let caption = Text::new(words, vec2(x, whole.max.y + 15.0), 16.0, color);
            scene.add(caption.aligned(align).within(size.x / 2.0 - 10.0, 22.0));
        }
    }
}

fn draw_logic(logic: &Logic, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    const FADE: f32 = 14.0;
    let palette = scene.palette();
    let shown = logic.board.shared(logic.variables()).filter(|(_, it, _)| !it.icon.is_empty());
    for (row, (_, variable, value)) in shown.enumerate() {
        let at = vec2(scene.size.x - 26.0, scene.size.y - 22.0 - 30.0 * row as f32);
        scene.add(Sprite {
            fit: Fit::Contain,
            ..Sprite::new(variable.icon.clone(), at, Vec2::splat(26.0))
        });
        scene.add(
            Text::new(value.to_string(), at - vec2(20.0, 0.0), 20.0, palette.text)
                .aligned(Align::Right),
        );
    }
    if let Some((words, left)) = &logic.announcement {
        let opacity = ((*left).min(ANNOUNCED_FOR + 1 - left) as f32 / FADE).min(1.0);
        let band = Rect::centred(scene.size * vec2(0.5, 0.36), vec2(scene.size.x, 56.0));
        scene.panel(band, 0.0, palette.shade.faded(0.5 * opacity));
        let text = Text::new(words.0.clone(), band.centre(), 30.0, palette.chosen.faded(opacity));
        scene.add(text.within(scene.size.x - 40.0, 48.0));
    }
    if let Some(speech) = logic.board.speeches.first() {
        speech.draw(true, &|words| words.replace("{Fire}", &keys(FIRE_BUTTON)), scene);
    }
}
