//! What the rest of the product needs of this kind of game.

use super::{ShooterSettings, ShooterWorld, Tuning, draw, solver, starter_room};
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::games::shooter::FIRE_BUTTON;
use crate::games::{GameKind, Typed};
use crate::model::backdrop;
use crate::model::check::Report;
use crate::model::kind::KindInfo;
use crate::model::level::Level;
use crate::scene::Scene;
use crate::sim::button::Button;
use crate::sim::setup::Setup;
use crate::sim::simulation::World;
use crate::sim::solver::Strategy;
use glam::Vec2;
use smol_str::SmolStr;

pub struct Shooter;

impl GameKind for Shooter {
    type Settings = ShooterSettings;
    type Tuning = Tuning;

    const INFO: KindInfo = KindInfo {
        name: "shooter",
        label: "shooter",
        level_noun: "Room",
        buttons: &[Button::LEFT, Button::RIGHT, FIRE_BUTTON],
        pointer: None,
        controls_hint: "Arrows or A, D: move · Space: fire",
        unread_texts: &[],
        level_sides: Some(ShooterSettings::SIDES),
        unit: 1.0,
        scrolls: false,
        has_grid: false,
        has_level_graph: false,
        has_pattern: false,
        rings: &[],
        is_chaotic: false,
        has_cheats: false,
        has_banners: true,
        name_banner_y: 26.0,
        has_multiplayer: false,
    };

    fn starter_level(name: &str, rng: &mut Rng) -> Level {
        starter_room(name, rng)
    }

    fn start(level: Typed<Self>, setup: &Setup) -> World {
        Box::new(ShooterWorld::start(level, setup))
    }

    fn strategy(level: Typed<'_, Self>, _: bool) -> Strategy<'_> {
        Strategy::Bot(Box::new(move |setup, go_on| {
            solver::play(ShooterWorld::start(level, setup), setup.seed, go_on)
        }))
    }

    fn size(settings: &Self::Settings, _: &Level) -> Vec2 {
        settings.size.map(|side| side.clamp(ShooterSettings::SIDES.min, ShooterSettings::SIDES.max))
    }

    fn set_size(settings: &mut Self::Settings, size: Vec2) {
        settings.size = size;
    }

    fn hero_picture(tuning: &Tuning) -> &str {
        &tuning.hero.figure.picture
    }

    fn draw_title(tuning: &Tuning, scene: &mut Scene) {
        draw::draw_title(tuning, scene);
    }

    fn draw_backdrop(settings: &Self::Settings, level: &Level, scene: &mut Scene) {
        scene.night_sky(&settings.backdrop, level.size());
        backdrop::draw(&settings.backdrop_layers, Rect::of_size(level.size()), scene);
    }

    fn draw_layout(Typed { cx, settings, tuning }: Typed<Self>, scene: &mut Scene) {
        cx.level.objects.iter().for_each(|(_, object)| object.draw_at_rest(cx, scene));
        scene.add(tuning.hero.figure.sprite(settings.start));
    }

    fn tune(settings: &Self::Settings) -> &SmolStr {
        &settings.tune
    }

    fn check(level: Typed<Self>, report: &mut Report) {
        level.settings.check(level, report);
    }
}
