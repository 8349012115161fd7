//! What the rest of the product needs of this kind of game.

use super::model::check;
use super::sim::plan::plan;
use super::{BOMB_BUTTON, FIRE_BUTTON, FOCUS_BUTTON};
use super::{ShooterSettings, ShooterWorld, Tuning, draw, solver, starter_room};
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::games::{GameKind, Typed};
use crate::model::backdrop;
use crate::model::check::{Problem, Report};
use crate::model::game::{About, Game};
use crate::model::kind::KindInfo;
use crate::model::level::Level;
use crate::model::object::Context;
use crate::model::path::Routes;
use crate::model::plan::Plan;
use crate::model::title_screen::{Background, TitleScreen};
use crate::scene::{Color, Fit, Scene, Sprite};
use crate::sim::button::Button;
use crate::sim::multiplayer::Player;
use crate::sim::review::Reviewer;
use crate::sim::setup::Setup;
use crate::sim::simulation::World;
use crate::sim::solver::{SolveRequest, Strategy};
use glam::Vec2;
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Shooter;

impl GameKind for Shooter {
    type Settings = ShooterSettings;
    type Tuning = Tuning;

    const INFO: KindInfo = KindInfo {
        name: "shooter",
        label: "shooter",
        level_noun: "Room",
        buttons: &[
            Button::LEFT,
            Button::RIGHT,
            Button::UP,
            Button::DOWN,
            FIRE_BUTTON,
            FOCUS_BUTTON,
            BOMB_BUTTON,
        ],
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
        has_bullet_steps: true,
    };

    fn about() -> About {
        let title_screen =
            TitleScreen { background: Background::NightSky, ..TitleScreen::default() };
        About { title_screen, ..About::default() }
    }

    fn starter_level(name: &str, rng: &mut Rng) -> Level {
        starter_room(name, rng)
    }

    fn start(level: Typed<Self>, setup: &Setup) -> World {
        Box::new(ShooterWorld::start(level, setup))
    }

    fn strategy<'a>(level: Typed<'a, Self>, _: &SolveRequest) -> Strategy<'a> {
        Strategy::Bot(Box::new(move |setup, go_on| {
            solver::play(ShooterWorld::start(level, setup), setup.seed, go_on)
        }))
    }

    fn review(level: Typed<Self>, reviewer: &Reviewer) {
        if let Some(run) = reviewer.prove_by_bot() {
            solver::map_safety(ShooterWorld::start(level, &run.setup), &run.inputs.0, reviewer);
        }
    }

    fn size(settings: &Self::Settings, _: &Level) -> Vec2 {
        settings.size.map(|side| side.clamp(ShooterSettings::SIDES.min, ShooterSettings::SIDES.max))
    }

    fn set_size(settings: &mut Self::Settings, size: Vec2) {
        settings.size = size;
    }

    fn uses(tuning: &Tuning, button: Button) -> bool {
        match button {
            Button::UP | Button::DOWN => tuning.hero.free,
            FOCUS_BUTTON => tuning.hero.focus,
            BOMB_BUTTON => tuning.hero.bombs > 0,
            _ => true,
        }
    }

    fn is_for_several(tuning: &Tuning) -> bool {
        tuning.hero.friends
    }

    fn plan(level: Typed<Self>, routes: &Routes) -> Plan {
        plan(level, routes)
    }

    fn draw_player(tuning: &Tuning, player: Player, _: bool, within: Rect, scene: &mut Scene) {
        let sprite =
            Sprite::new(tuning.hero.figure.picture.clone(), within.centre(), within.size() * 0.5);
        scene.add(Sprite {
            fit: Fit::Contain,
            color: player.color().mixed(Color::WHITE, 0.35),
            ..sprite
        });
    }

    fn hero_picture(tuning: &Tuning) -> &str {
        &tuning.hero.figure.picture
    }

    fn draw_title(tuning: &Tuning, scene: &mut Scene) {
        draw::title::draw_title(tuning, scene);
    }

    fn draw_backdrop(settings: &Self::Settings, level: &Level, scene: &mut Scene) {
        scene.night_sky(&settings.backdrop, level.size());
        backdrop::draw(&settings.backdrop_layers, Rect::of_size(level.size()), scene);
    }

    fn draw_layout(Typed { cx, settings, tuning }: Typed<Self>, scene: &mut Scene) {
        cx.level.objects.iter().for_each(|(_, object)| object.draw_at_rest(cx, scene));
        scene.add(tuning.hero.figure_facing(settings.faces).sprite(settings.start));
    }

    fn tune(settings: &Self::Settings) -> &SmolStr {
        &settings.tune
    }

    fn check(level: Typed<Self>, report: &mut Report) {
        check::check_stage(level, report);
    }

    fn check_objects(cx: Context, report: &mut Report) {
        Typed::of(cx.level, cx.tuning)
            .into_iter()
            .for_each(|level| check::check_cues(level, report));
    }

    fn check_levels(game: &Game, _: BTreeMap<SmolStr, Arc<Level>>) -> Vec<(SmolStr, Problem)> {
        let tuning = game.tuning.clamped();
        let problems = Report::collect(&tuning, |report| {
            tuning.get().into_iter().for_each(|tuning| check::check_weapons(tuning, report))
        });
        problems.into_iter().map(|problem| (Game::FILE.into(), problem)).collect()
    }
}
