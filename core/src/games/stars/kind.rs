//! What the rest of the product needs of this kind of game.

use super::buttons::*;
use super::{SIZE, StarsSettings, StarsWorld, Tuning, draw, solver, starter_moon};
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::games::{GameKind, Typed};
use crate::model::backdrop;
use crate::model::check::Report;
use crate::model::game::{About, AfterLast};
use crate::model::kind::{KindInfo, PointerButtons};
use crate::model::level::Level;
use crate::scene::Scene;
use crate::schema::Fields;
use crate::sim::setup::Setup;
use crate::sim::simulation::World;
use crate::sim::solver::{SolveRequest, Strategy};
use glam::Vec2;
use smol_str::SmolStr;

pub struct Stars;

impl GameKind for Stars {
    type Settings = StarsSettings;
    type Tuning = Tuning;

    const INFO: KindInfo = KindInfo {
        name: "stars",
        label: "star game",
        level_noun: "Moon",
        buttons: &[SWEEP, SPELL, BELL, GRAVITY, LANTERN, NARROW, WIDEN],
        pointer: Some(PointerButtons { touch: SWEEP, pinch_in: NARROW, pinch_out: WIDEN }),
        controls_hint: "Drag: sweep · Wheel: narrow · Skills and spells: see their badges",
        unread_texts: &["level_won", "game_over", "default_name"],
        level_sides: None,
        unit: 1.0,
        scrolls: false,
        has_grid: false,
        has_level_graph: false,
        has_pattern: true,
        rings: &["start_inner", "start_outer"],
        is_chaotic: true,
        has_cheats: false,
        has_banners: false,
        name_banner_y: 0.0,
        has_bullet_steps: false,
    };

    fn about() -> About {
        About { menu_tune: "moonrise".into(), after_last: AfterLast::Ending, ..About::default() }
    }

    fn starter_level(name: &str, rng: &mut Rng) -> Level {
        starter_moon(name, rng)
    }

    fn follow_edit(level: &mut Level, before: &Level, tuning: &Tuning) {
        super::model::editing::follow_edit(level, before, tuning);
    }

    fn start(level: Typed<Self>, setup: &Setup) -> World {
        Box::new(StarsWorld::start(level, setup))
    }

    fn strategy<'a>(level: Typed<'a, Self>, _: &SolveRequest) -> Strategy<'a> {
        Strategy::Bot(Box::new(move |setup, go_on| {
            setup.kit = solver::kit_for(level);
            solver::play(StarsWorld::start(level, setup), setup.seed, go_on)
        }))
    }

    fn playtest_options(setup: &mut Setup) -> &mut dyn Fields {
        &mut setup.kit
    }

    fn size(_: &Self::Settings, _: &Level) -> Vec2 {
        SIZE
    }

    fn hero_picture(_: &Tuning) -> &str {
        "icon_moon"
    }

    fn draw_title(_: &Tuning, scene: &mut Scene) {
        draw::hud::draw_title(scene);
    }

    fn draw_backdrop(settings: &Self::Settings, level: &Level, scene: &mut Scene) {
        scene.night_sky(&settings.backdrop, level.size());
        backdrop::draw(&settings.backdrop_layers, Rect::of_size(level.size()), scene);
    }

    fn draw_layout(level: Typed<Self>, scene: &mut Scene) {
        draw::level::draw_layout(level.cx.level, level.settings, level.tuning, scene);
    }

    fn tune(settings: &Self::Settings) -> &SmolStr {
        &settings.tune
    }

    fn check(level: Typed<Self>, report: &mut Report) {
        level.settings.check(level, report);
    }
}
