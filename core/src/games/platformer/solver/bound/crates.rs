//! Where crates can be pushed to. Without a blast, each keeps to its row.

use crate::base::math::HitBox;
use crate::base::sort::SharedSort;
use crate::games::platformer::sim::collide::{box_of, cells_under};
use crate::games::platformer::solver::budget::Budget;
use crate::model::terrain::{Fill, Terrain, TerrainGrid};
use glam::{IVec2, ivec2};
use std::collections::BTreeSet;

/// Boxes that hold every place that these crates can be in. `is_held` says whether another entity
/// may be the floor of a cell.
pub fn sweeps(
    crates: &mut [HitBox],
    ground: &TerrainGrid,
    is_held: &dyn Fn(IVec2) -> bool,
    budget: &mut Budget,
) -> Option<Vec<HitBox>> {
    crates.shared_sort_by_key(|body| (body.min.y, body.min.x));
    let rows = BTreeSet::from_iter(crates.iter().map(|body| cells_under(*body).min.y));
    let all_in_rows = crates.iter().all(|body| cells_under(*body).size().y == 1);
    let mut sweeps: Vec<HitBox> = Vec::new();
    for body in crates.iter() {
        let holds_it = |last: &HitBox| last.min.y == body.min.y && body.max.x <= last.max.x;
        if sweeps.last().is_some_and(holds_it) {
            continue;
        }
        let cells = cells_under(*body);
        let is_open = |x: &i32| {
            let is_wall = |y| ground.get(ivec2(*x, y)).row().fill == Fill::Whole;
            (0..ground.size().x).contains(x) && !(cells.min.y..cells.max.y).any(is_wall)
        };
        let floor = |x: i32| ground.get(ivec2(x, cells.max.y));
        let is_lasting =
            |x: i32| matches!(floor(x), Terrain::Solid | Terrain::Ice | Terrain::Ledge);
        let is_brink = |x: i32| {
            let [here, below] = [ground.get(cells.min.with_x(x)), floor(x)].map(Terrain::row);
            [here, below].iter().all(|row| row.support == Terrain::Air.row().support)
                && !is_held(cells.min.with_x(x))
                && !is_held(ivec2(x, cells.max.y))
        };
        // One that rests on a floor never leaves it, unless another crate is there to ferry it.
        let keeps_to_floor = all_in_rows
            && !rows.contains(&cells.max.y)
            && (cells.min.x..cells.max.x).all(is_lasting);
        let mut end = |from: i32, way: i32| {
            let (mut last, mut is_on_floor) = (from, keeps_to_floor);
            while is_open(&(last + way)) && !(is_on_floor && is_brink(last + way)) {
                last += way;
                is_on_floor &= is_lasting(last);
                budget.spend(4)?;
            }
            Some(box_of(cells.min.with_x(last)))
        };
        let mut sweep = *body;
        (sweep.min.x, sweep.max.x) = (end(cells.min.x, -1)?.min.x, end(cells.max.x - 1, 1)?.max.x);
        sweeps.push(sweep);
    }
    Some(sweeps)
}
