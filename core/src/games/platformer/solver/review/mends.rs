//! Small edits that make a level solved, or that take a trap away.
//!
//! A search is let build a ledge under the hero, or dig through what is in the way, at a cost.
//! The cells that its run has changed are the mend, once the level has been solved with them.

use super::causes::Cause;
use super::traps::{TrapEntrance, Traps, rejoin};
use super::{Subject, search};
use crate::base::grid::Grid;
use crate::base::math::{Pos, SubPx};
use crate::base::rng::Rng;
use crate::base::sort::SharedSort;
use crate::games::platformer::sim::collide::{cell_of, cells_under};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::solver::budget::Budget;
use crate::games::platformer::solver::place::cell_in_words;
use crate::games::platformer::solver::quest::{Quest, TerrainMove};
use crate::games::platformer::solver::route::play;
use crate::games::platformer::solver::search::Effort;
use crate::games::platformer::{Mode, PlatformerWorld};
use crate::model::terrain::{CELLS, Fill, Hazard, Terrain};
use crate::sim::input::Input;
use crate::sim::review::{Mend, Piece};
use crate::sim::solver::Refutation;
use glam::{IVec2, Vec2};

const MOST_CELLS: u8 = 6;
const MOST_MENDS: usize = 3;
/// So many traps get mends. The next ones do once those are gone.
const MOST_TRAPS: usize = 3;
const FOR_A_SEARCH: Effort = Effort { ticks: 2_500_000, patience: 20 };
const FOR_A_PROOF: Effort = Effort { ticks: 8_000_000, patience: 60 };

#[derive(Clone, Copy)]
enum Way {
    Build,
    Dig,
    Move,
    /// Tried only if neither does it alone.
    BuildAndDig,
}

fn pave(world: &mut PlatformerWorld, cells: &[(IVec2, Terrain)]) -> u8 {
    let is_inside = |(cell, _): &(IVec2, Terrain)| world.level_data.ground.area().contains(*cell);
    let is_done = cells.iter().all(is_inside) && world.level_data.pave(cells);
    if is_done { cells.len() as u8 } else { 0 }
}

/// Now and then puts a floor where a falling hero is about to be.
fn build(world: &mut PlatformerWorld, rng: &mut Rng) -> u8 {
    let (hero, level_data) = (world.hero(), &**world.level_data);
    if hero.mode != Mode::Air || hero.speed.y < SubPx::ZERO || !rng.one_in(10) {
        return 0;
    }
    let cell = cell_of(hero.feet + Pos::across(hero.speed.x * 4) - Pos::down(SubPx(1))) + IVec2::Y;
    let floor = match level_data.ground.get(cell) {
        Terrain::Air => Terrain::Ledge,
        terrain if terrain.row().hazard == Some(Hazard::Kills) => Terrain::Solid,
        _ => return 0,
    };
    let is_taken = |id| cell_of(level_data.reach(id).middle()) == cell;
    if level_data.near(hero.feet).any(is_taken) { 0 } else { pave(world, &[(cell, floor)]) }
}

/// Now and then clears the wall that the hero is up against.
fn dig(world: &mut PlatformerWorld, rng: &mut Rng) -> u8 {
    let (hero, ground) = (world.hero(), &world.level_data.ground);
    let way = match (hero.held.sideways(), hero.mode) {
        (0, Mode::Air) => IVec2::NEG_Y,
        (0, _) => IVec2::Y * hero.held.downward(),
        (across, _) => IVec2::X * across,
    };
    if !rng.one_in(8) {
        return 0;
    }
    let cells = cells_under(hero.body().shifted(Pos::along(way, SubPx::whole(2)))).cells();
    let walls = cells.filter(|cell| ground.get(*cell).row().fill != Fill::Nothing);
    let cleared = Vec::from_iter(walls.map(|cell| (cell, Terrain::Air)));
    pave(world, &cleared)
}

fn build_or_dig(world: &mut PlatformerWorld, rng: &mut Rng) -> u8 {
    if rng.one_in(2) { build(world, rng) } else { dig(world, rng) }
}

fn in_words(cells: &[(IVec2, Terrain)]) -> String {
    let told =
        [(Terrain::Ledge, "add a ledge at"), (Terrain::Solid, "fill"), (Terrain::Air, "clear")];
    let clauses = told.into_iter().filter_map(|(terrain, verb)| {
        let these = cells.iter().filter(|(_, it)| *it == terrain);
        let places = Vec::from_iter(these.map(|(cell, _)| cell_in_words(*cell)));
        (!places.is_empty()).then(|| format!("{verb} {}", places.join(", ")))
    });
    Vec::from_iter(clauses).join(", and ")
}

/// What is to be mended.
struct Fault<'a> {
    subject: &'a Subject<'a>,
    /// The world that leads nowhere, how it is come to, and what would count as getting on from it.
    stuck: &'a PlatformerWorld,
    way_in: &'a [Input],
    quest: Quest<'a>,
    /// The objects that might be moved into the hero's reach, the likeliest first.
    movable: Vec<EntityId>,
}

impl Fault<'_> {
    /// Solves the level with an edit, after the same way in.
    fn prove(
        &self,
        cells: Vec<(IVec2, Terrain)>,
        moved: Option<(Piece, Vec2)>,
        budget: &mut Budget,
    ) -> Option<Mend> {
        let (subject, mut level) = (self.subject, self.subject.reviewer.level.clone());
        let words = moved.as_ref().map_or_else(
            || in_words(&cells),
            |(piece, to)| format!("move {} to {}", piece.noun(), cell_in_words(CELLS.cell_at(*to))),
        );
        let mut mend = Mend { cells, moved, words, proof: subject.record(&level, Vec::new()) };
        mend.apply(&mut level);
        let from =
            play(&subject.start_of(&level)?, self.way_in, &subject.classifier, &mut |_, _| {});
        let search = search(from, subject.finish.clone());
        let rest = search.run(0, FOR_A_PROOF, budget).ok()?.inputs;
        mend.proof = subject.record(&level, [self.way_in, &search.tighten(rest, budget)].concat());
        Some(mend)
    }

    /// With the fewest cells that are found to do.
    fn by_cells(&self, make: TerrainMove, budget: &mut Budget) -> Option<Mend> {
        let with = |most: u8, budget: &mut Budget| {
            let quest = Quest { edits: Some((make, most)), ..self.quest.clone() };
            let found =
                search(self.stuck.clone(), quest).run(most.into(), FOR_A_SEARCH, budget).ok()?;
            let (before, after) = (&self.stuck.level_data.ground, &found.world.level_data.ground);
            let changed = after.grid().differences(before.grid());
            Some(Vec::from_iter(changed.map(|cell| (cell, after.get(cell)))))
        };
        let mut found = Vec::from_iter(with(1, budget).or_else(|| with(MOST_CELLS, budget)));
        while let Some(fewer) =
            found.last().filter(|it| it.len() > 2).and_then(|it| with(it.len() as u8 - 1, budget))
        {
            found.push(fewer);
        }
        let mut fewest_first = found.into_iter().rev().filter(|cells| !cells.is_empty());
        fewest_first.find_map(|cells| self.prove(cells, None, budget))
    }

    /// The nearest floor to a place that has been reached and has nothing on it.
    fn free_floor(&self, reached: &Grid<bool>, near: Vec2) -> Option<Vec2> {
        let level_data = &**self.stuck.level_data;
        let taken: Grid<bool> =
            level_data.objects().map(|(.., it)| (CELLS.cell_at(it.at()), true)).collect();
        let is_free = |cell: &IVec2| {
            level_data.ground.get(*cell) == Terrain::Air
                && level_data.ground.get(*cell + IVec2::Y).row().firm
                && !taken.get(*cell)
        };
        let floors = reached.iter().map(|(cell, _)| cell).filter(is_free);
        floors
            .min_by_key(|cell| cell.distance_squared(CELLS.cell_at(near)))
            .map(|cell| CELLS.centre(cell))
    }

    fn by_moving(&self, budget: &mut Budget) -> Option<Mend> {
        self.movable.first()?;
        let survey = search(self.stuck.clone(), Quest::survey());
        // A survey is never met.
        _ = survey.run(0, Effort { patience: 4, ..FOR_A_SEARCH }, budget);
        let reached = survey.archive().extent(&survey.classifier).reached;
        self.movable.iter().take(MOST_MENDS).find_map(|id| {
            let piece = self.subject.piece(*id)?;
            let to = self.free_floor(&reached, piece.at)?;
            self.prove(Vec::new(), Some((piece, to)), budget)
        })
    }

    fn mend(&self, way: Way) -> Option<Mend> {
        self.subject.with_budget(|budget| match way {
            Way::Build => self.by_cells(&build, budget),
            Way::Dig => self.by_cells(&dig, budget),
            Way::BuildAndDig => self.by_cells(&build_or_dig, budget),
            Way::Move => self.by_moving(budget),
        })
    }

    /// The smallest first. Bringing the goal to the hero leaves least of the level, so it is last.
    fn mends(&self) -> Vec<Mend> {
        const WAYS: [Way; MOST_MENDS] = [Way::Build, Way::Dig, Way::Move];
        let found = self.subject.reviewer.gather(WAYS.len(), |way| self.mend(WAYS[way]));
        let mut mends = Vec::from_iter(found.into_iter().flatten());
        if mends.iter().all(|mend| mend.cells.is_empty()) {
            mends.extend(self.mend(Way::BuildAndDig));
        }
        let level_data = &self.stuck.level_data;
        let is_goal = |piece: &Piece| {
            level_data
                .objects()
                .any(|(entity, id, _)| id == piece.id && level_data.tag(entity) == EntityTag::Goal)
        };
        mends.shared_sort_by_key(|mend| {
            (mend.moved.as_ref().is_some_and(|(it, _)| is_goal(it)), mend.cells.len())
        });
        mends
    }
}

pub fn of_level(subject: &Subject, refutation: Option<&Refutation>) -> Vec<Mend> {
    let level_data = &**subject.start.level_data;
    let is_out_of_reach = |id: &EntityId| {
        refutation.is_some_and(|why| !why.within.get(cell_of(level_data.reach(*id).middle())))
    };
    let tags = [EntityTag::Key, EntityTag::Switch, EntityTag::Treasure, EntityTag::Goal];
    let tags = tags
        .into_iter()
        .filter(|tag| *tag != EntityTag::Treasure || subject.classifier.counts_treasure());
    let movable = tags.flat_map(|tag| level_data.tagged(tag));
    let movable = movable.filter(is_out_of_reach).collect();
    Fault { subject, stuck: &subject.start, way_in: &[], quest: subject.finish.clone(), movable }
        .mends()
}

/// Notes the mends of each trap as they are found.
pub fn of_traps(subject: &Subject, traps: &Traps) {
    for (number, TrapEntrance { world, way_in, cause }) in
        traps.entries.iter().enumerate().take(MOST_TRAPS)
    {
        let movable = match *cause {
            Cause::LeftBehind(id) | Cause::Checkpoint(id) => vec![id],
            Cause::NoWayOut
            | Cause::KeySpent(_)
            | Cause::DynamiteSpent
            | Cause::Stranded(..)
            | Cause::Changed(_)
            | Cause::Rule => Vec::new(),
        };
        let mends =
            Fault { subject, stuck: world, way_in, quest: rejoin(subject, &traps.safe), movable }
                .mends();
        subject.reviewer.note(|review| review.traps[number].mends = mends);
    }
}
