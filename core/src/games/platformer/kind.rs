//! What the rest of the product needs of this kind of game.

use super::kinds::check_kinds;
use super::model::{check, next_level};
use super::objects::{Portal, Start};
use super::solver::{self, Prover};
use super::{LevelGraph, PlatformerSettings, PlatformerWorld, Tuning, draw, starter_level};
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::base::sort::SharedSort;
use crate::games::{GameKind, Typed};
use crate::model::check::{Problem, Report};
use crate::model::game::{About, AfterLast, Game};
use crate::model::kind::KindInfo;
use crate::model::level::{Exit, Level, Role};
use crate::model::object::Context;
use crate::model::terrain::{CELL, TerrainGrid};
use crate::scene::{Frame, Scene, Sprite};
use crate::schema::{self, Fields};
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

pub struct Platformer;

impl GameKind for Platformer {
    type Settings = PlatformerSettings;
    type Tuning = Tuning;

    const INFO: KindInfo = KindInfo {
        name: "platformer",
        label: "platformer",
        level_noun: "Level",
        buttons: &[
            Button::LEFT,
            Button::RIGHT,
            Button::UP,
            Button::DOWN,
            Button::JUMP,
            Button::ACTION,
            Button::SHOOT,
            super::DASH_BUTTON,
        ],
        pointer: None,
        controls_hint: "Arrows: move · Space: jump, with Up higher · X: action · C: shoot",
        unread_texts: &[],
        level_sides: Some(TerrainGrid::SIDES),
        unit: CELL,
        scrolls: true,
        has_grid: true,
        has_level_graph: true,
        has_pattern: false,
        rings: &[],
        is_chaotic: false,
        has_cheats: true,
        has_banners: true,
        name_banner_y: 84.0,
        has_bullet_steps: false,
    };

    fn about() -> About {
        let (menu_tune, level_won) = ("stroll".into(), "Well done!".into());
        About { menu_tune, level_won, after_last: AfterLast::Ending, ..About::default() }
    }

    fn starter_level(name: &str, rng: &mut Rng) -> Level {
        starter_level(name, rng)
    }

    fn next_level(name: &str, like: &Level, rng: &mut Rng) -> Level {
        next_level::like(like, name, rng)
    }

    fn start(level: Typed<Self>, setup: &Setup) -> World {
        Box::new(PlatformerWorld::start(level, setup))
    }

    fn strategy<'a>(level: Typed<'a, Self>, request: &SolveRequest) -> Strategy<'a> {
        let start = PlatformerWorld::start(level, &schema::clamped(&request.setup));
        Strategy::Search(Box::new(Prover::new(start, request)))
    }

    fn review(level: Typed<Self>, reviewer: &Reviewer) {
        solver::review(level, reviewer);
    }

    fn playtest_options(setup: &mut Setup) -> &mut dyn Fields {
        &mut setup.outfit
    }

    fn size(_: &Self::Settings, level: &Level) -> Vec2 {
        level.terrain.rect().size()
    }

    fn view(tuning: &Tuning) -> Option<Vec2> {
        Some(tuning.camera.view_size())
    }

    fn role(settings: &Self::Settings) -> Role {
        settings.role
    }

    fn starts(level: &Level) -> Vec<Vec2> {
        let mut starts = Vec::from_iter(level.all::<Start>().map(|(_, start)| start));
        starts.shared_sort_by_key(|start| start.player as u8);
        starts.into_iter().map(|start| start.at).collect()
    }

    fn portals(level: &Level) -> Vec<Exit> {
        let portals = level.all::<Portal>().filter(|(_, portal)| !portal.to.is_empty());
        portals.map(|(id, portal)| Exit { id, to: portal.to.clone(), at: portal.at }).collect()
    }

    fn check_objects(cx: Context, report: &mut Report) {
        check::objects(cx, report);
    }

    fn check_levels(game: &Game, levels: BTreeMap<SmolStr, Arc<Level>>) -> Vec<(SmolStr, Problem)> {
        let of_kinds = Report::collect(&game.tuning, |report| {
            game.tuning
                .get()
                .into_iter()
                .for_each(|tuning| check_kinds(tuning, levels.values().map(Arc::as_ref), report))
        });
        let of_kinds = of_kinds.into_iter().map(|problem| (Game::FILE.into(), problem));
        of_kinds.chain(LevelGraph { game, levels }.problems()).collect()
    }

    fn uses(tuning: &Tuning, button: Button) -> bool {
        button != super::DASH_BUTTON || tuning.hero.dash
    }

    fn is_for_several(_: &Tuning) -> bool {
        true
    }

    fn draw_player(_: &Tuning, player: Player, is_glad: bool, within: Rect, scene: &mut Scene) {
        let picture = player.dress(if is_glad { "hero_win" } else { "hero_idle" });
        let frame = Frame::Animated(11 * player as u32);
        scene.add(Sprite { frame, ..Sprite::new(picture, within.centre(), within.size()) });
    }

    fn hero_picture(_: &Tuning) -> &str {
        "hero_icon"
    }

    fn draw_title(_: &Tuning, scene: &mut Scene) {
        draw::level::draw_title(scene);
    }

    fn draw_backdrop(settings: &Self::Settings, level: &Level, scene: &mut Scene) {
        draw::level::draw_backdrop(settings, level, scene);
    }

    fn draw_layout(level: Typed<Self>, scene: &mut Scene) {
        draw::level::draw_layout(level.cx, level.settings, scene);
    }

    fn shows_terrain(settings: &Self::Settings) -> bool {
        !settings.theme.is_empty()
    }

    fn draw_terrain(settings: &Self::Settings, level: &Level, scene: &mut Scene) {
        draw::autotile::draw_ground(level, settings, scene);
    }

    fn portrait(level: &Level) -> Option<Rect> {
        Some(draw::level::round_the_start(level))
    }

    fn tune(settings: &Self::Settings) -> &SmolStr {
        &settings.tune
    }

    fn check(level: Typed<Self>, report: &mut Report) {
        level.settings.check(level.cx, report);
    }
}
