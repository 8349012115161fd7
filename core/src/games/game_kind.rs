//! What a kind of game must supply.

use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::model::check::{Problem, Report};
use crate::model::game::{About, Game, Tuning};
use crate::model::kind::KindInfo;
use crate::model::level::{Exit, Level, Role};
use crate::model::object::Context;
use crate::model::path::Routes;
use crate::model::plan::Plan;
use crate::scene::Scene;
use crate::schema::Fields;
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

pub trait GameKind: Sized {
    /// What is set for a level as a whole.
    type Settings: Fields;
    /// The figures that all a game's levels share.
    type Tuning: Fields;

    const INFO: KindInfo;

    /// The texts and the tune that a new game begins with.
    fn about() -> About {
        About::default()
    }

    /// A small level that can be played and won as it is.
    fn starter_level(name: &str, rng: &mut Rng) -> Level;

    /// A level to add to a game that has this one, with the same art and tune.
    fn next_level(name: &str, like: &Level, rng: &mut Rng) -> Level {
        let mut level = Self::starter_level(name, rng);
        level.take_art_from(like);
        level
    }

    /// Brings the rest of a level into line with an edit that the designer has just ended.
    fn follow_edit(_level: &mut Level, _before: &Level, _tuning: &Self::Tuning) {}

    /// Numbers out of range are played as the nearest in range.
    fn start(level: Typed<Self>, setup: &Setup) -> World;

    /// How its levels are proven.
    fn strategy<'a>(level: Typed<'a, Self>, request: &SolveRequest) -> Strategy<'a>;

    /// Answers what it can of a review's questions. The least is whether the level can be won.
    fn review(_level: Typed<Self>, reviewer: &Reviewer) {
        reviewer.prove_by_bot();
    }

    /// What a designer can set for a play-test.
    fn playtest_options(setup: &mut Setup) -> &mut dyn Fields {
        setup
    }

    /// In pixels.
    fn size(settings: &Self::Settings, level: &Level) -> Vec2;

    /// For a level whose size is among its settings.
    fn set_size(_settings: &mut Self::Settings, _size: Vec2) {}

    /// How much of a level a player sees, in pixels, if it scrolls.
    fn view(_tuning: &Self::Tuning) -> Option<Vec2> {
        None
    }

    fn role(_settings: &Self::Settings) -> Role {
        Role::Mission
    }

    fn tune(settings: &Self::Settings) -> &SmolStr;

    /// Where the players start, in the order of their seats, if objects say so.
    fn starts(_level: &Level) -> Vec<Vec2> {
        Vec::new()
    }

    /// The ways from a level into others.
    fn portals(_level: &Level) -> Vec<Exit> {
        Vec::new()
    }

    /// Reports what ranges and links cannot tell of the settings.
    fn check(level: Typed<Self>, report: &mut Report);

    /// Reports what no one object can tell alone.
    fn check_objects(_cx: Context, _report: &mut Report) {}

    /// What no one level can tell alone, each with the file that it is found in.
    fn check_levels(
        _game: &Game,
        _levels: BTreeMap<SmolStr, Arc<Level>>,
    ) -> Vec<(SmolStr, Problem)> {
        Vec::new()
    }

    /// Whether one of its buttons does anything with this tuning.
    fn uses(_tuning: &Self::Tuning, _button: Button) -> bool {
        true
    }

    /// Whether a level can have several players, at one screen or online.
    fn is_for_several(_tuning: &Self::Tuning) -> bool {
        false
    }

    /// When its waves come and go, given a level with every number in range, and its routes.
    fn plan(_level: Typed<Self>, _routes: &Routes) -> Plan {
        Plan::default()
    }

    /// A player's hero, for a lobby or for the results. `is_glad` is for one who is ready or has won.
    fn draw_player(
        _tuning: &Self::Tuning,
        _player: Player,
        _is_glad: bool,
        _within: Rect,
        _scene: &mut Scene,
    ) {
    }

    fn hero_picture(tuning: &Self::Tuning) -> &str;

    /// The scene behind the title and its menu.
    fn draw_title(tuning: &Self::Tuning, scene: &mut Scene);

    /// Draws what lies behind the objects.
    fn draw_backdrop(settings: &Self::Settings, level: &Level, scene: &mut Scene);

    /// Draws the rest, as the designer has laid it out.
    fn draw_layout(level: Typed<Self>, scene: &mut Scene);

    /// Whether the layout shows the terrain, which art layers may stand in for.
    fn shows_terrain(_settings: &Self::Settings) -> bool {
        true
    }

    /// Draws the terrain alone, whether or not the layout shows it.
    fn draw_terrain(_settings: &Self::Settings, _level: &Level, _scene: &mut Scene) {}

    /// The part of a level that stands for it in a thumbnail, if not all of it.
    fn portrait(_level: &Level) -> Option<Rect> {
        None
    }
}

/// A level, with its settings and its tuning as their game's own types.
pub struct Typed<'a, G: GameKind> {
    pub cx: Context<'a>,
    pub settings: &'a G::Settings,
    pub tuning: &'a G::Tuning,
}

impl<'a, G: GameKind> Typed<'a, G> {
    /// Nothing, if either is of another kind of game.
    pub fn of(level: &'a Level, tuning: &'a Tuning) -> Option<Self> {
        let cx = Context { level, tuning };
        Some(Self { cx, settings: level.settings.get()?, tuning: tuning.get()? })
    }
}

impl<G: GameKind> Clone for Typed<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GameKind> Copy for Typed<'_, G> {}
