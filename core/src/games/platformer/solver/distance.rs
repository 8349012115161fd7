//! A rough map of how far each cell is from the next thing worth doing. It only steers, and it
//! learns from the search which steps can really be made.

use super::budget::Budget;
use super::state::Want;
use super::sums::covered;
use crate::base::grid::{Area, Grid, WAYS};
use crate::base::math::Pos;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::kinds::Solidity;
use crate::games::platformer::sim::collide::{cell_of, cells_under};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::level_data::LevelData;
use crate::model::terrain::Terrain;
use crate::model::terrain::{Fill, Gait, Hazard, Support};
use glam::IVec2;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const FAR: u16 = 30_000;
/// Beyond this many cells from all that a level holds, the map does not reach.
const MARGIN: i32 = 12;
/// Each era needs maps, so on a vast level one stops so many cells after it has come to the hero.
const BEYOND_THE_HERO: usize = 250_000;
/// What a step costs that is higher over any foothold than the hero can jump.
const BY_AIR: u16 = 6;
const THROUGH_DANGER: u16 = 8;
const THROUGH_A_DOOR: u16 = 60;
/// A step that has never been made costs one more for so many visits, up to a limit.
const DOUBTS_AFTER: u16 = 12;
const MOST_DOUBT: u16 = 40;

/// Each cell's distance.
pub struct Map(Vec<u16>);

/// What is known of the level, from which maps are made.
pub struct CostMap {
    area: Area,
    /// What it costs to step into each cell; 0 for a wall.
    costs: Vec<u16>,
    /// Whether a cell is out of jumping reach.
    high_jump: Vec<bool>,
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
    pub fn of(level_data: &LevelData, moves: &[(Pos, Pos)]) -> Self {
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
        let high_jump = covered(area, over_ground.chain(over_things).chain(over_instances))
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
        Self { area, costs, high_jump, teleports, visits, exits, reached: Grid::default() }
    }

    pub fn cells(&self) -> usize {
        self.costs.len()
    }

    /// Takes note of a way that the hero has come, and leaves only its last cell.
    pub fn learn(&mut self, cells: &mut Vec<IVec2>) {
        for pair in cells.windows(2) {
            let step = pair[1] - pair[0];
            let legs = [(pair[0], step.with_y(0)), (pair[0].with_x(pair[1].x), step.with_x(0))];
            for (from, way) in legs {
                if let Some((from, way)) =
                    self.area.index_of(from).zip(WAYS.iter().position(|listed| *listed == way))
                {
                    self.exits[from] |= 1 << way;
                }
            }
            if let Some(index) = self.area.index_of(pair[1]) {
                self.visits[index] = self.visits[index].saturating_add(1);
                if self.visits[index] == 1 {
                    self.reached.set(pair[1], true);
                }
            }
        }
        cells.drain(..cells.len().saturating_sub(1));
    }

    /// How far each cell is from the nearest of these places, with the doors as in this world.
    pub fn map(
        &self,
        world: &PlatformerWorld,
        targets: &[Want],
        budget: &mut Budget,
    ) -> Option<Map> {
        budget.spend(world.level_data.ids().count() + self.cells() / 16)?;
        let (level_data, mut costs) = (&**world.level_data, self.costs.clone());
        if world.state.cast.terrain_digest != 0 {
            costs = self.area.cells().map(|cell| cost_of(level_data.ground.get(cell))).collect();
        }
        let mut shut = vec![false; costs.len()];
        let is_shut = |id: &EntityId| {
            matches!(level_data.tag(*id), EntityTag::Door | EntityTag::Gate)
                && level_data.entity(*id).solid(*id, &world.state).is_some()
        };
        for index in level_data
            .ids()
            .filter(is_shut)
            .flat_map(|id| cells_under(level_data.reach(id)).cells())
            .filter_map(|cell| self.area.index_of(cell))
        {
            (costs[index], shut[index]) = (THROUGH_A_DOOR, true);
        }
        let (mut distances, mut open) = (vec![FAR; costs.len()], BinaryHeap::new());
        let mut reach = |cell: IVec2, distance: u16, open: &mut BinaryHeap<_>| {
            let index = self.area.index_of(cell).filter(|index| distance <= distances[*index])?;
            if std::mem::replace(&mut distances[index], distance) > distance {
                open.push(Reverse((distance, cell.to_array())));
            }
            Some(index)
        };
        targets.iter().for_each(|want| _ = reach(cell_of(want.at), 0, &mut open));
        let (hero, mut left) = (cell_of(world.hero().middle()), usize::MAX);
        while let Some(Reverse((distance, cell))) = open.pop().filter(|_| left > 0) {
            budget.spend(WAYS.len())?;
            let cell = IVec2::from(cell);
            let Some(index) = reach(cell, distance, &mut open) else { continue };
            left = if cell == hero { BEYOND_THE_HERO } else { left - 1 };
            for (bit, way) in WAYS.into_iter().enumerate() {
                let Some(from) = self.area.index_of(cell - way).filter(|from| costs[*from] > 0)
                else {
                    continue;
                };
                let cost = if self.exits[from] >> bit & 1 == 1 && !shut[index] {
                    1
                } else {
                    let flying = if self.high_jump[index] && way != IVec2::Y { BY_AIR } else { 0 };
                    1 + costs[index] + flying + (self.visits[from] / DOUBTS_AFTER).min(MOST_DOUBT)
                };
                reach(cell - way, distance + cost, &mut open);
            }
            for from in self.teleports.get(&cell).into_iter().flatten() {
                reach(*from, distance + 2, &mut open);
            }
        }
        Some(Map(distances))
    }

    pub fn distance(&self, map: &Map, cell: IVec2) -> u16 {
        self.area.index_of(cell.max(self.area.min)).map_or(FAR, |index| map.0[index])
    }

    /// The way from a cell in which the distance falls.
    pub fn downhill(&self, map: &Map, cell: IVec2) -> IVec2 {
        let at = |way: IVec2| {
            i32::from(self.distance(map, cell + way).min(self.distance(map, cell) + 1))
        };
        IVec2::new(at(IVec2::NEG_X) - at(IVec2::X), at(IVec2::NEG_Y) - at(IVec2::Y)).signum()
    }
}
