//! A rough map of how far each cell is from the next thing worth doing. It only steers, and it
//! learns from the search which steps can really be made.

use super::budget::Budget;
use super::pilot::Course;
use super::place::Want;
use super::quest::Quest;
use super::sums::covered;
use crate::base::grid::{Area, Grid, WAYS};
use crate::base::math::Pos;
use crate::base::rng::Rng;
use crate::games::platformer::kinds::Solidity;
use crate::games::platformer::objects::Machine;
use crate::games::platformer::sim::collide::{cell_of, cells_under};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::{Hero, PlatformerWorld};
use crate::model::terrain::{Fill, Gait, Hazard, Support, Terrain};
use glam::IVec2;
use rustc_hash::FxHashMap;

const FAR: u16 = 30_000;
/// Beyond this many cells from all that a level holds, the map does not reach.
const MARGIN: i32 = 12;
/// Each class needs maps, so on a vast level one stops so many cells after it has come to the hero.
const BEYOND_THE_HERO: usize = 250_000;
/// What a step costs that is higher over any foothold than the hero can jump.
const BY_AIR: u16 = 6;
const THROUGH_DANGER: u16 = 8;
const THROUGH_A_DOOR: u16 = 60;
/// A step that has never been made costs one more for so many visits, up to a limit.
const DOUBTS_AFTER: u16 = 12;
const MOST_DOUBT: u16 = 40;

/// For a search that may dig.
const THROUGH_A_WALL: u16 = 12;
/// More than any one step costs.
const DEAREST_STEP: usize = 128;

/// Each cell's distance for a hero on foot, and for one who flies, if any does.
pub struct Maps([Vec<u16>; 2]);

impl Maps {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|map| size_of_val(&map[..])).sum()
    }
}

/// Where the hero is, as far as a map cares.
#[derive(Clone, Copy)]
pub struct Spot {
    pub cell: IVec2,
    pub flies: bool,
}

impl Spot {
    pub fn of(hero: &Hero) -> Self {
        Self { cell: cell_of(hero.middle()), flies: hero.machine() == Some(Machine::Helicopter) }
    }
}

/// What is known of the level, from which maps are made.
pub struct CostMap {
    area: Area,
    /// What it costs to step into each cell; 0 for a wall.
    costs: Vec<u16>,
    /// Whether a cell is out of jumping reach.
    out_of_reach: Vec<bool>,
    digs: bool,
    /// From where one arrives to where one sets off.
    teleports: FxHashMap<IVec2, Vec<IVec2>>,
    /// How often each cell has been entered, and a bit for each way that it has been left.
    visits: Vec<u16>,
    exits: Vec<u8>,
    pub reached: Grid<bool>,
}

fn cost_of(terrain: Terrain) -> u16 {
    match terrain {
        Terrain::Part(mask) if mask.count_ones() > 8 => 0,
        Terrain::Part(_) => THROUGH_DANGER,
        terrain if terrain.row().fill == Fill::Whole => 0,
        terrain if terrain.row().is_wall() || terrain.row().hazard == Some(Hazard::Kills) => {
            THROUGH_DANGER
        }
        _ => 1,
    }
}

impl CostMap {
    /// `moves` are from where rules may move the hero, and to where.
    pub fn of(level_data: &LevelData, moves: &[(Pos, Pos)], quest: &Quest) -> Self {
        let entities = level_data.ids().map(|id| cells_under(level_data.reach(id)));
        let used = entities
            .chain(level_data.ground.grid().bounds())
            .reduce(Area::union)
            .unwrap_or_default();
        let area = used.grown(MARGIN).intersect(level_data.ground.area());
        let cost = |cell| cost_of(level_data.ground.get(cell));
        let costs = area.cells().map(cost).collect();
        let (visits, exits) = (vec![0; area.count() as usize], vec![0; area.count() as usize]);
        let over = |footholds: Area, height: i32| Area {
            min: footholds.min - IVec2::new(2, height),
            max: footholds.max + IVec2::new(2, -1),
        };
        let over_ground =
            level_data.ground.grid().iter().filter_map(|(cell, terrain)| {
                match terrain.row().gait {
                    _ if terrain.row().support == Support::Nowhere => None,
                    Some(Gait::Swim | Gait::Climb | Gait::Hang) => {
                        Some(over(Area::of(cell + IVec2::Y), 3))
                    }
                    _ if cost(cell - IVec2::Y) == 0 => None,
                    Some(Gait::Bounce) => Some(over(Area::of(cell), 6)),
                    None => Some(over(Area::of(cell), 5)),
                }
            });
        let over_things = level_data
            .ids()
            .filter(|id| {
                matches!(level_data.tag(*id), EntityTag::Lift | EntityTag::Crate | EntityTag::Block)
            })
            .map(|id| over(cells_under(level_data.reach(id)), 5));
        let over_instances = level_data.cast.iter().flat_map(|cast| {
            cast.placed().filter_map(|placement| {
                let kind = &cast.kind(&placement.start).kind;
                let swept = placement
                    .patrol
                    .as_ref()
                    .map_or(placement.start.body, |(route, _)| route.reach());
                let holds_up = kind.body.solid != Solidity::None || kind.contact.bounce > 0.0;
                holds_up.then(|| over(cells_under(swept), 5.max(kind.contact.bounce as i32 + 1)))
            })
        });
        let out_of_reach = covered(area, over_ground.chain(over_things).chain(over_instances))
            .map(|near| !near)
            .collect();
        let beneath = |id: EntityId| cell_of(level_data.reach(id).middle());
        let mut teleports = FxHashMap::<_, Vec<_>>::default();
        for id in level_data.ids() {
            if let EntityTag::Teleporter(Some(partner)) = level_data.tag(id) {
                teleports.entry(beneath(partner)).or_default().push(beneath(id));
            }
        }
        moves
            .iter()
            .for_each(|(from, to)| teleports.entry(cell_of(*to)).or_default().push(cell_of(*from)));
        let (digs, reached) = (quest.edits.is_some(), Grid::default());
        let mut cost_map =
            Self { area, costs, out_of_reach, digs, teleports, visits, exits, reached };
        let steps = quest.guide.iter().flat_map(|guide| guide.cells.windows(2));
        steps.for_each(|pair| cost_map.note_step(pair[0], pair[1]));
        cost_map
    }

    pub fn cells(&self) -> usize {
        self.costs.len()
    }

    fn note_step(&mut self, from: IVec2, to: IVec2) {
        let step = to - from;
        for (from, way) in [(from, step.with_y(0)), (from.with_x(to.x), step.with_x(0))] {
            if let Some((from, way)) =
                self.area.index_of(from).zip(WAYS.iter().position(|listed| *listed == way))
            {
                self.exits[from] |= 1 << way;
            }
        }
    }

    /// Takes note of a way that the hero has come, and leaves only its last cell. Says whether any
    /// cell of it was new.
    pub fn learn(&mut self, cells: &mut Vec<IVec2>) -> bool {
        let mut is_new = false;
        for pair in cells.windows(2) {
            self.note_step(pair[0], pair[1]);
            if let Some(index) = self.area.index_of(pair[1]) {
                self.visits[index] = self.visits[index].saturating_add(1);
                if self.visits[index] == 1 {
                    self.reached.set(pair[1], true);
                    is_new = true;
                }
            }
        }
        cells.drain(..cells.len().saturating_sub(1));
        is_new
    }

    /// How far each cell is from the nearest of these places, with the doors as in this world.
    pub fn maps(
        &self,
        world: &PlatformerWorld,
        targets: &[Want],
        flies: bool,
        budget: &mut Budget,
    ) -> Option<Maps> {
        budget.spend(world.level_data.ids().count() + self.cells() / 16)?;
        let (level_data, mut costs) = (&**world.level_data, self.costs.clone());
        if world.state.cast.terrain_digest != 0 {
            costs = self.area.cells().map(|cell| cost_of(level_data.ground.get(cell))).collect();
        }
        if self.digs {
            costs.iter_mut().filter(|cost| **cost == 0).for_each(|cost| *cost = THROUGH_A_WALL);
        }
        let is_shut = |id: &EntityId| {
            matches!(level_data.tag(*id), EntityTag::Door | EntityTag::Gate)
                && level_data.entity(*id).solid(*id, &world.state).is_some()
        };
        let doors = level_data.ids().filter(is_shut);
        let doors = doors.flat_map(|id| cells_under(level_data.reach(id)).cells());
        doors.filter_map(|cell| self.area.index_of(cell)).for_each(|at| costs[at] = THROUGH_A_DOOR);
        let hero = cell_of(world.hero().middle());
        let walking = |from: usize, to: usize, way: usize| {
            if self.exits[from] >> way & 1 == 1 && costs[to] != THROUGH_A_DOOR && !self.digs {
                return 1;
            }
            let by_air = if self.out_of_reach[to] && WAYS[way] != IVec2::Y { BY_AIR } else { 0 };
            1 + costs[to] + by_air + (self.visits[from] / DOUBTS_AFTER).min(MOST_DOUBT)
        };
        let on_foot = self.spread(targets, hero, &costs, walking, budget)?;
        if !flies {
            return Some(Maps([on_foot, Vec::new()]));
        }
        for (cost, cell) in costs.iter_mut().zip(self.area.cells()) {
            // Water wrecks a helicopter, so its pilot would have to walk on from there.
            if level_data.ground.get(cell).row().liquid {
                *cost = THROUGH_A_DOOR;
            }
        }
        let flying = self.spread(targets, hero, &costs, |_, to, _| costs[to].max(1), budget)?;
        Some(Maps([on_foot, flying]))
    }

    /// Dijkstra's algorithm back from the targets, with a ring of buckets for its queue.
    fn spread(
        &self,
        targets: &[Want],
        hero: IVec2,
        costs: &[u16],
        step_cost: impl Fn(usize, usize, usize) -> u16,
        budget: &mut Budget,
    ) -> Option<Vec<u16>> {
        let mut distances = vec![FAR; costs.len()];
        let mut buckets = vec![Vec::new(); DEAREST_STEP];
        let targets = targets.iter().map(|want| cell_of(want.at));
        for (cell, index) in targets.filter_map(|cell| Some((cell, self.area.index_of(cell)?))) {
            distances[index] = 0;
            buckets[0].push((cell, index));
        }
        let (mut waiting, mut left) = (buckets[0].len(), usize::MAX);
        for distance in 0..FAR {
            while let Some((cell, index)) = buckets[usize::from(distance) % DEAREST_STEP].pop() {
                waiting -= 1;
                if distances[index] < distance {
                    continue;
                }
                budget.spend(WAYS.len())?;
                left = if cell == hero { BEYOND_THE_HERO } else { left.saturating_sub(1) };
                let mut reach = |from: IVec2, cost: &dyn Fn(usize) -> u16| {
                    let Some(at) = self.area.index_of(from).filter(|at| distances[*at] > distance)
                    else {
                        return;
                    };
                    if costs[at] > 0 && distance + cost(at) < distances[at] {
                        distances[at] = distance + cost(at);
                        buckets[usize::from(distances[at]) % DEAREST_STEP].push((from, at));
                        waiting += 1;
                    }
                };
                for (way, step) in WAYS.into_iter().enumerate() {
                    reach(cell - step, &|from| step_cost(from, index, way));
                }
                self.teleports.get(&cell).into_iter().flatten().for_each(|at| reach(*at, &|_| 2));
            }
            if waiting == 0 || left == 0 {
                break;
            }
        }
        Some(distances)
    }

    pub fn distance(&self, Maps([on_foot, flying]): &Maps, spot: Spot) -> u16 {
        let map = if spot.flies && !flying.is_empty() { flying } else { on_foot };
        self.area.index_of(spot.cell.max(self.area.min)).map_or(FAR, |index| map[index])
    }

    /// The cells from a spot on along which the distance falls, or with no map, any open ones.
    pub fn course(&self, maps: Option<&Maps>, spot: Spot, rng: &mut Rng) -> Course {
        let (mut course, mut way) = (Course::from_iter([spot.cell]), IVec2::ZERO);
        let is_open = |cell| self.area.index_of(cell).is_some_and(|index| self.costs[index] == 1);
        for _ in 1..course.inline_size() {
            let here = course[course.len() - 1];
            let next = match maps {
                Some(maps) => {
                    let distance = |cell: &IVec2| self.distance(maps, Spot { cell: *cell, ..spot });
                    let nearest = WAYS.map(|way| here + way).into_iter().min_by_key(distance);
                    nearest.filter(|next| distance(next) < distance(&here))
                }
                None => {
                    let turns = [(); 4].map(|()| WAYS[rng.below(4) as usize]);
                    let ways = [way].into_iter().filter(|_| rng.one_in(2)).chain(turns);
                    let ways = ways.filter(|turn| *turn != -way && *turn != IVec2::ZERO);
                    ways.map(|way| here + way).find(|cell| is_open(*cell))
                }
            };
            let Some(next) = next else { break };
            way = next - here;
            course.push(next);
        }
        course
    }
}
