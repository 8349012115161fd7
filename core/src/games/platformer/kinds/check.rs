//! What the checks of rules must know of the platformer.

use super::{EntityKind, GameAction, GameTrigger, PlatformerRules, Stomp};
use crate::base::id::{Id, Link};
use crate::games::platformer::objects::Instance;
use crate::games::platformer::{PlatformerSettings, Tuning};
use crate::model::check::Report;
use crate::model::level::Level;
use crate::sim::rules::check::{Checker, Knowledge};
use crate::sim::rules::{Script, Things};

impl Tuning {
    fn any_kind_does(&self, is_it: fn(&GameAction) -> bool) -> bool {
        self.kinds.iter().any(|(_, kind)| kind.logic.game_actions().any(is_it))
    }
}

/// A game's tuning, and the scripts of some of its levels.
struct Game<'a>(&'a Tuning, &'a [&'a Script<PlatformerRules>]);

impl Game<'_> {
    fn does(&self, is_it: fn(&GameAction) -> bool) -> bool {
        self.0.any_kind_does(is_it) || self.1.iter().any(|script| script.game_actions().any(is_it))
    }

    fn is_hit(&self, kind: &EntityKind) -> bool {
        let health = &kind.health;
        [health.by_attack, health.by_blast, health.by_dash, health.by_head].contains(&true)
            || kind.contact.stomp != Stomp::Never
            || self.does(|action| matches!(action, GameAction::Damage(_)))
    }

    fn checker(&self) -> Checker<'_, PlatformerRules> {
        let kinds = self.0.kinds.iter().map(|(id, kind)| (Some(id), &kind.logic));
        Checker::new(
            kinds.chain(self.1.iter().map(|script| (None, *script))),
            &self.0.variables,
            self,
        )
    }
}

const NO_BODY: &str = "a level has no body; give the rule to a kind";

impl Knowledge<PlatformerRules> for Game<'_> {
    fn why_never(&self, trigger: &GameTrigger, kind: Link) -> Option<&'static str> {
        use GameTrigger::*;
        let Some(kind) = kind.and_then(|id| self.0.kinds.get(id)) else {
            return (!matches!(trigger, Enters(_) | Leaves(_) | HeroTouches(_) | NoneLeft(_)))
                .then_some(NO_BODY);
        };
        let destroys_others = |action: &GameAction| matches!(action, GameAction::Destroy(what) if *what != Things::Itself);
        let moves = || kind.body.gravity || kind.movements().any(|it| *it != Default::default());
        let (can, why) = match trigger {
            Stomped => (
                kind.contact.stomp != Stomp::Never || kind.contact.bounce > 0.0,
                "its contact says that it is never stomped",
            ),
            Hit => (self.is_hit(kind), "its health says that nothing harms it"),
            Collected => (kind.contact.collected, "its contact says that it is not collected"),
            Destroyed => {
                (kind.ends() || moves() || self.does(destroys_others), "it has no hit points")
            }
            Lands | MeetsWall => (moves(), "it never moves"),
            Touched(_) | Released(_) | Used | Enters(_) | Leaves(_) | Near(_) | Far(_)
            | Sees(_) | HeroTouches(_) | NoneLeft(_) => return None,
        };
        (!can).then_some(why)
    }

    fn why_idle(&self, action: &GameAction, kind: Link) -> Option<&'static str> {
        use GameAction::*;
        let needs_body = matches!(
            action,
            Move(_) | Show(_) | Turn(_) | Face(_) | Jump(_) | Teleport(_) | Fire(_)
        );
        (kind.is_none() && needs_body).then_some(NO_BODY)
    }

    fn spawns(&self, action: &GameAction) -> Option<(Id, bool)> {
        let GameAction::Spawn(spawning) = action else { return None };
        spawning.kind.and_then(|id| Some((id, self.0.kinds.get(id)?.ends())))
    }
}

pub fn check_level_rules(settings: &PlatformerSettings, tuning: &Tuning, report: &mut Report) {
    if !settings.logic.is_empty() {
        Game(tuning, &[&settings.logic]).checker().check(&settings.logic, None, report);
    }
}

/// Any level's rules may send a kind the signals that it waits for.
pub fn check_kinds<'a>(
    tuning: &Tuning,
    levels: impl Iterator<Item = &'a Level> + Clone,
    report: &mut Report,
) {
    let settings = levels.clone().filter_map(|level| level.settings.get());
    let scripts = Vec::from_iter(settings.map(|it: &PlatformerSettings| &it.logic));
    let game = Game(tuning, &scripts);
    let mut checker = game.checker();
    for (_, instance) in
        levels.filter(|_| !tuning.kinds.is_empty()).flat_map(Level::all::<Instance>)
    {
        checker.may_start_in(instance.kind, instance.state);
    }
    for (id, kind) in tuning.kinds.iter() {
        checker.check(&kind.logic, Some(id), report.about_entry("kind", id));
    }
    for (id, _) in tuning.weapons.iter().filter(|(_, it)| it.beam.on || !it.steps.is_empty()) {
        report.about_entry("weapon", id).warning("only a shooter has beams and steps");
    }
}
