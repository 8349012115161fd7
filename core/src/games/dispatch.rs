//! What levels, tunings and kinds can do, which each hands on to its [`GameKind`].

use super::{GameKind, Kind, Settings, Tuning, Typed, with_game};
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::model::check::{Problem, Report};
use crate::model::game::{About, Game};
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

impl Kind {
    pub fn starter_level(self, name: &str, rng: &mut Rng) -> Level {
        with_game!(Tuning, self.default_tuning(), |G, _| G::starter_level(name, rng))
    }

    pub(crate) fn about(self) -> About {
        with_game!(Tuning, self.default_tuning(), |G, _| G::about())
    }

    pub fn playtest_options(self, setup: &mut Setup) -> &mut dyn Fields {
        with_game!(Tuning, self.default_tuning(), |G, _| G::playtest_options(setup))
    }
}

impl Tuning {
    pub fn uses(&self, button: Button) -> bool {
        with_game!(Tuning, self, |G, tuning| G::uses(tuning, button))
    }

    /// How much of a level a player sees, in pixels, if it scrolls.
    pub fn view(&self) -> Option<Vec2> {
        with_game!(Tuning, self, |G, tuning| G::view(tuning))
    }

    pub fn is_for_several(&self) -> bool {
        with_game!(Tuning, self, |G, tuning| G::is_for_several(tuning))
    }

    pub fn draw_player(&self, player: Player, is_glad: bool, within: Rect, scene: &mut Scene) {
        with_game!(Tuning, self, |G, tuning| G::draw_player(tuning, player, is_glad, within, scene))
    }

    pub fn hero_picture(&self) -> &str {
        with_game!(Tuning, self, |G, tuning| G::hero_picture(tuning))
    }

    pub fn draw_title(&self, scene: &mut Scene) {
        with_game!(Tuning, self, |G, tuning| G::draw_title(tuning, scene))
    }
}

impl Game {
    pub fn check_levels(&self, levels: BTreeMap<SmolStr, Arc<Level>>) -> Vec<(SmolStr, Problem)> {
        with_game!(Tuning, &self.tuning, |G, _| G::check_levels(self, levels))
    }
}

impl Level {
    /// A level can be put into a game of another kind. That is an error which stops the game from
    /// shipping, but it must still be opened and seen, so it is given its own kind's tuning.
    fn typed<'a, G: GameKind>(&'a self, tuning: &'a Tuning) -> Typed<'a, G> {
        let typed =
            Typed::of(self, tuning).or_else(|| Typed::of(self, self.kind().default_tuning()));
        typed.expect("it is asked for as its own kind")
    }

    /// A new level that looks and sounds like this one.
    pub fn next_level(&self, name: &str, rng: &mut Rng) -> Level {
        with_game!(Settings, &self.settings, |G, _| G::next_level(name, self, rng))
    }

    /// Brings the rest of it into line with an edit that the designer has just ended.
    pub fn follow_edit(&mut self, before: &Level, tuning: &Tuning) {
        with_game!(Tuning, tuning, |G, tuning| G::follow_edit(self, before, tuning))
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        with_game!(Settings, &self.settings, |G, settings| G::size(settings, self))
    }

    pub(crate) fn set_size(&mut self, size: Vec2) {
        with_game!(Settings, &mut self.settings, |G, settings| G::set_size(settings, size))
    }

    pub fn role(&self) -> Role {
        with_game!(Settings, &self.settings, |G, settings| G::role(settings))
    }

    pub fn tune(&self) -> &SmolStr {
        with_game!(Settings, &self.settings, |G, settings| G::tune(settings))
    }

    pub fn plan(&self, tuning: &Tuning, routes: &Routes) -> Plan {
        with_game!(Settings, &self.settings, |G, _| G::plan(self.typed(tuning), routes))
    }

    pub fn starts(&self) -> Vec<Vec2> {
        with_game!(Settings, &self.settings, |G, _| G::starts(self))
    }

    pub fn portals(&self) -> Vec<Exit> {
        with_game!(Settings, &self.settings, |G, _| G::portals(self))
    }

    pub fn draw_backdrop(&self, scene: &mut Scene) {
        with_game!(Settings, &self.settings, |G, settings| G::draw_backdrop(settings, self, scene))
    }

    pub fn draw_layout(&self, tuning: &Tuning, scene: &mut Scene) {
        with_game!(Settings, &self.settings, |G, _| G::draw_layout(self.typed(tuning), scene))
    }

    pub fn shows_terrain(&self) -> bool {
        with_game!(Settings, &self.settings, |G, settings| G::shows_terrain(settings))
    }

    pub fn draw_terrain(&self, scene: &mut Scene) {
        with_game!(Settings, &self.settings, |G, settings| G::draw_terrain(settings, self, scene))
    }

    pub(crate) fn portrait_area(&self) -> Option<Rect> {
        with_game!(Settings, &self.settings, |G, _| G::portrait(self))
    }

    pub(crate) fn check_settings(&self, tuning: &Tuning, report: &mut Report) {
        with_game!(Settings, &self.settings, |G, _| G::check(self.typed(tuning), report))
    }

    pub(crate) fn check_objects(&self, tuning: &Tuning, report: &mut Report) {
        let cx = Context { level: self, tuning };
        with_game!(Settings, &self.settings, |G, _| G::check_objects(cx, report))
    }

    pub(crate) fn start(&self, tuning: &Tuning, setup: &Setup) -> World {
        with_game!(Settings, &self.settings, |G, _| G::start(self.typed(tuning), setup))
    }

    pub(crate) fn strategy<'a>(
        &'a self,
        tuning: &'a Tuning,
        request: &SolveRequest,
    ) -> Strategy<'a> {
        with_game!(Settings, &self.settings, |G, _| G::strategy(self.typed(tuning), request))
    }

    pub(crate) fn review(&self, tuning: &Tuning, reviewer: &Reviewer) {
        with_game!(Settings, &self.settings, |G, _| G::review(self.typed(tuning), reviewer))
    }
}
