//! Says what springs a trap.

use super::Subject;
use crate::base::grid::Grid;
use crate::base::math::Pos;
use crate::games::platformer::kinds::Solidity;
use crate::games::platformer::sim::cast::InstanceState;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::solver::place::cell_in_words;
use crate::games::platformer::solver::refute::place;
use crate::games::platformer::solver::route::Route;
use crate::games::platformer::solver::state::StateClassifier;
use crate::games::platformer::{Hero, PlatformerWorld};
use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NoWayOut,
    /// The route goes on from here, but with this, which cannot be gone back for.
    LeftBehind(EntityId),
    /// The same, where only passing a checkpoint has shut the way back.
    Checkpoint(EntityId),
    KeySpent(EntityId),
    DynamiteSpent,
    /// A vehicle, and where it has been left.
    Stranded(EntityId, IVec2),
    Changed(EntityId),
    Rule,
}

/// The first prize that the route has had before it comes to these cells, and that a world lacks.
fn left_behind(world: &PlatformerWorld, within: &Grid<bool>, route: &Route) -> Option<EntityId> {
    let is_within = |hero: &Hero| hero.is_standing() && within.get(cell_of(hero.middle()));
    let there = route.world_at(route.heroes.iter().position(is_within)?);
    let is_lacking = |id: &&EntityId| {
        StateClassifier::is_had(**id, &there) && !StateClassifier::is_had(**id, world)
    };
    let is_needed = |id: &&EntityId| world.level_data.tag(**id) != EntityTag::Door;
    let ends_here =
        route.heroes.iter().rev().find(|hero| hero.is_standing()).is_some_and(is_within);
    let stays =
        route.heroes.iter().filter(|hero| is_within(hero)).count() > route.heroes.len() / 20;
    route
        .classifier
        .prizes
        .iter()
        .filter(is_needed)
        .find(is_lacking)
        .copied()
        .filter(|_| ends_here || stays)
}

/// A vehicle that has been left near the hero, where the hero can no longer stand.
fn stranded_vehicle(world: &PlatformerWorld, within: &Grid<bool>) -> Option<(EntityId, IVec2)> {
    let states = world.state.entity_states.iter();
    let vehicles = states.filter(|(id, _)| world.level_data.tag(*id) == EntityTag::Vehicle);
    let parked = vehicles
        .filter_map(|(id, it)| Some((*id, cell_of(it.displacement?.at - Pos::whole(0, 1)))));
    let hero = cell_of(world.hero().middle());
    parked.filter(|(_, at)| !within.get(*at)).min_by_key(|(_, at)| at.distance_squared(hero))
}

/// `before` is the last world that was not in the trap, and `within` where the hero can then stand.
pub fn of(
    before: &PlatformerWorld,
    world: &PlatformerWorld,
    within: &Grid<bool>,
    route: Option<&Route>,
) -> Cause {
    let (level_data, hero) = (&**world.level_data, world.hero());
    let left = route.and_then(|route| left_behind(world, within, route));
    if let Some(left) =
        left.filter(|_| level_data.has_checkpoints && hero.home != before.hero().home)
    {
        return Cause::Checkpoint(left);
    }
    if let Some((id, at)) = stranded_vehicle(world, within) {
        return Cause::Stranded(id, at);
    }
    if !within.get(cell_of(before.hero().middle())) && hero.feet.y > before.hero().feet.y {
        return left.map_or(Cause::NoWayOut, Cause::LeftBehind);
    }
    let has_changed = |id: &EntityId| {
        let [now, then] = [world, before].map(|it| {
            let noted = it.state.state_of(*id);
            (it.state.is_gone(*id), noted.on, noted.displacement.map(|moved| moved.at))
        });
        now != then
    };
    let changed = |tags: &[EntityTag]| {
        level_data.ids().filter(|id| tags.contains(&level_data.tag(*id))).find(has_changed)
    };
    let keys = |world: &PlatformerWorld| world.state.keys.map(u32::from).iter().sum::<u32>();
    if let Some(door) = changed(&[EntityTag::Door]).filter(|_| keys(world) < keys(before)) {
        return Cause::KeySpent(door);
    }
    if hero.inventory.dynamite < before.hero().inventory.dynamite {
        return Cause::DynamiteSpent;
    }
    if let Some(id) = changed(&[EntityTag::Switch, EntityTag::Crate, EntityTag::Vehicle]) {
        return Cause::Changed(id);
    }
    let is_pushed =
        |it: &&InstanceState| it.solidity() == Solidity::Pushable && it.body.min != it.home;
    let mut pushed = world.state.cast.awake.iter().filter(is_pushed).filter(|it| !it.is_spawned());
    let has_moved = |it: &&InstanceState| {
        !before.state.cast.awake.iter().any(|was| (was.id, was.body) == (it.id, it.body))
    };
    if let Some(it) = pushed.find(has_moved) {
        return Cause::Changed(it.id);
    }
    let rules = |world: &PlatformerWorld| {
        (world.state.cast.board.values.clone(), world.state.cast.feats.to_vec())
    };
    let otherwise = if rules(world) == rules(before) { Cause::NoWayOut } else { Cause::Rule };
    left.map_or(otherwise, Cause::LeftBehind)
}

impl Cause {
    pub fn in_words(self, subject: &Subject, trapped: &Hero) -> String {
        let level_data = &subject.start.level_data;
        let name = |id| subject.piece(id).map(|piece| piece.noun()).unwrap_or_default();
        let named = |id| format!("{} at {}", name(id), place(level_data, id));
        match self {
            Self::NoWayOut => "there is no way out".into(),
            Self::LeftBehind(id) => format!("there is no way back to {}", named(id)),
            Self::Checkpoint(id) => {
                format!("past this checkpoint, nothing leads back to {}", named(id))
            }
            Self::KeySpent(id) => format!("a key that is needed is spent on {}", named(id)),
            Self::DynamiteSpent => "dynamite that is needed is spent here".into(),
            Self::Stranded(id, at) => {
                let home = cell_of(trapped.standing_at(trapped.home[0]).middle());
                let (left, home) = (cell_in_words(at), cell_in_words(home));
                format!(
                    "{} is left at {left}, out of reach from here and from {home}, where a death leads",
                    name(id)
                )
            }
            Self::Changed(id) if level_data.tag(id) == EntityTag::Switch => {
                format!("{} cannot be undone", named(id))
            }
            Self::Changed(id) => format!("{} is left where it is of no use", named(id)),
            Self::Rule => "a rule has fired that cannot be undone".into(),
        }
    }
}
