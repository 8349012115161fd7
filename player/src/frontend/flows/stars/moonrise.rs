//! The player's own moon over its town: in the evaluation, the gallery and a saved picture.

use super::StarsFlow;
use super::gallery::{Gallery, RisenMoon};
use super::progress::{Evening, prizes};
use crate::frontend::context::Context;
use crate::frontend::menu::AREA;
use std::any::Any;
use triptych_core::base::math::Rect;
use triptych_core::games::stars::{self, Arrangement, StarsSettings, StarsWorld};
use triptych_core::scene::{Fit, Item, Scene, Sprite};
use triptych_core::sim::simulation::Status;
use triptych_core::{SmolStr, Vec2, schema, vec2};

/// Draws a level's moon so wide, with its middle at a place among the menus.
pub(super) fn inset(at: Vec2, width: f32, scene: &mut Scene, draw: impl FnOnce(&mut Scene)) {
    // Over a level, the scene has that level's size, and the menus are fitted into it.
    let (whole, scale) = (Rect::of_size(scene.size), (scene.size / AREA).min_element());
    let size = stars::SIZE * scale * width / (2.0 * stars::RADIUS);
    let into = Rect::centred(whole.centre() + (at - AREA / 2.0) * scale, size);
    scene.add(Item::Inset { size: stars::SIZE, into });
    draw(scene);
    scene.add(Item::Inset { size: AREA, into: whole });
}

impl StarsFlow {
    fn moon_in_play(&self, cx: &Context) -> Option<RisenMoon> {
        let world: &dyn Any = &**cx.run()?.world();
        let level = if self.kit.free { SmolStr::default() } else { cx.level_file()?.clone() };
        let arrangement = Arrangement::of(world.downcast_ref::<StarsWorld>()?);
        Some(RisenMoon { level, arrangement })
    }

    /// The one in play, or with none, the one that the gallery shows.
    pub(super) fn shown_moon(&self, cx: &Context) -> Option<RisenMoon> {
        self.moon_in_play(cx).or_else(|| self.gallery.moons.get(self.browsed).cloned())
    }

    /// None for a free sweep, and for a level that has left the game.
    pub(super) fn evening_of(&self, moon: &RisenMoon, cx: &Context) -> Option<&Evening> {
        self.evening_at(cx.game().levels.iter().position(|file| *file == moon.level)?, cx)
    }

    pub(super) fn keep_moon(&mut self, cx: &mut Context) {
        if let Some(moon) = self.moon_in_play(cx).filter(|_| cx.whole_game) {
            self.gallery.add(moon);
            cx.save(Gallery::FILE, &mut self.gallery);
        }
    }

    pub(super) fn draw_moonrise(
        &self,
        moon: &RisenMoon,
        at: Vec2,
        cx: &Context,
        scene: &mut Scene,
    ) {
        if cx.run().is_none_or(|run| run.world().status() != Status::Lost) {
            inset(at, 350.0, scene, |scene| moon.arrangement.draw(scene));
        }
        let won = self.moons_won(cx);
        for prize in prizes(cx).iter().map(schema::clamped).filter(|prize| prize.moons <= won) {
            let sprite = Sprite::new(prize.picture, at + prize.offset, Vec2::splat(prize.size));
            scene.add(Sprite { fit: Fit::Contain, ..sprite });
        }
        let evening = self.evening_of(moon, cx).or_else(|| self.evening_at(0, cx));
        if let Some(settings) = evening.and_then(|it| it.level.settings.get::<StarsSettings>()) {
            let skyline = Sprite::new(settings.skyline.clone(), AREA / 2.0, AREA);
            scene.add(Sprite { fit: Fit::Cover, ..skyline });
        }
    }

    pub(super) fn photograph(&self, cx: &Context) -> Option<Scene> {
        let mut scene = Scene::new(AREA, cx.clock as f32);
        scene.add(Item::Starfield);
        self.draw_moonrise(&self.shown_moon(cx)?, vec2(360.0, 210.0), cx, &mut scene);
        Some(scene)
    }
}
