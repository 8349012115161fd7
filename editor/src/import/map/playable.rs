//! Gives an imported level what it needs to be played.

use triptych_core::IVec2;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::objects::{Goal, Start};
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELLS, Terrain, TerrainGrid};

/// The cells that can be stood in, of each stretch of open space.
fn footings(ground: &TerrainGrid) -> Vec<Vec<IVec2>> {
    // A closed border spares each step a test for the edge.
    let (width, height) = (ground.size().x as usize + 2, ground.size().y as usize + 2);
    let (mut is_open, mut is_firm) = (vec![false; width * height], vec![false; width * height]);
    let (mut reader, mut below) = (ground.grid().reader(width - 2), vec![Terrain::Air; width - 2]);
    for y in (0..ground.size().y).rev() {
        let row = reader.row(y);
        for ((cell, below), index) in row.iter().zip(&below).zip((y as usize + 1) * width + 1..) {
            is_open[index] = !cell.row().bedrock;
            let is_floor = matches!(below, Terrain::Solid | Terrain::Ledge | Terrain::Part(_));
            is_firm[index] = matches!(cell, Terrain::Air) & is_floor;
        }
        below.copy_from_slice(row);
    }
    let (mut waiting, mut spaces) = (vec![0_u32; width * height], Vec::new());
    for first in 0..width * height {
        if !(is_firm[first] & is_open[first]) {
            continue;
        }
        (waiting[0], is_open[first]) = (first as u32, false);
        let (mut next, mut count) = (0, 1);
        while next < count {
            let index = waiting[next] as usize;
            for beside in [index - 1, index + 1, index - width, index + width] {
                waiting[count] = beside as u32;
                count += usize::from(std::mem::take(&mut is_open[beside]));
            }
            next += 1;
        }
        let firm = waiting[..count].iter().filter(|index| is_firm[**index as usize]);
        let cell = |index: &u32| {
            IVec2::new((index % width as u32) as i32, (index / width as u32) as i32) - 1
        };
        spaces.push(firm.map(cell).collect());
    }
    spaces
}

/// Where a ladder goes up through a floor, or ends under a thin one, the hero can both walk over
/// it and climb through.
fn bridge_ladders(ground: &mut TerrainGrid) {
    let is_floor = |cell: IVec2| {
        matches!(ground.get(cell), Terrain::Solid | Terrain::Ledge)
            && cell.y > 0
            && matches!(ground.get(cell - IVec2::Y), Terrain::Air | Terrain::Ladder)
    };
    let crossing = |(cell, _): (IVec2, Terrain)| match cell - IVec2::Y {
        above if ground.get(above).is_ladder() => {
            (is_floor(cell - IVec2::X) && is_floor(cell + IVec2::X)).then_some(cell)
        }
        above => is_floor(above).then_some(above),
    };
    let mut cells = Vec::new();
    let ladders = ground.grid().iter().filter(|(_, terrain)| matches!(terrain, Terrain::Ladder));
    ladders.filter_map(crossing).for_each(|cell| cells.push(cell));
    cells.into_iter().for_each(|cell| ground.set(cell, Terrain::LadderFloor));
}

/// Gives it whichever of a floor, a start and a goal it lacks.
pub fn make_playable(level: &mut Level, warn: &mut dyn FnMut(String), rng: &mut Rng) {
    bridge_ladders(&mut level.terrain);
    if level.terrain.grid().is_empty() {
        let size = level.terrain.size();
        level.terrain.set_row(size.y - 1, &vec![Terrain::Ledge; size.x as usize]);
        warn("nothing in it says what is solid, so it has only a ledge along the bottom".into());
    }
    let start = level.all::<Start>().next().map(|(_, start)| CELLS.cell_at(start.at));
    let lacks_goal = level.is_mission() && level.all::<Goal>().next().is_none();
    if start.is_some() && !lacks_goal {
        return;
    }
    let spaces = footings(&level.terrain);
    let apart = |space: &&Vec<IVec2>| {
        start.and_then(|start| space.iter().map(|cell| cell.distance_squared(start)).min())
    };
    let space = spaces
        .iter()
        .min_by_key(|space| (apart(space), std::cmp::Reverse(space.len())))
        .map_or(&[][..], Vec::as_slice);
    let open = || {
        level
            .terrain
            .area()
            .cells()
            .find(|cell| level.terrain.get(*cell) == Terrain::Air)
            .unwrap_or_default()
    };
    let first =
        start.or(space.iter().copied().min_by_key(|cell| (cell.x, -cell.y))).unwrap_or_else(open);
    // Far along, and not far up, where it is likeliest to be reached.
    let last = space
        .iter()
        .copied()
        .max_by_key(|cell| (cell.x - first.x).abs() - (first.y - cell.y).max(0))
        .unwrap_or(first);
    let wanted: [(bool, IVec2, Object); 2] = [
        (start.is_none(), first, Start { at: CELLS.centre(first), ..Start::default() }.into()),
        (lacks_goal, last, Goal { at: CELLS.centre(last) }.into()),
    ];
    for (_, cell, object) in wanted.into_iter().filter(|(lacks, ..)| *lacks) {
        warn(format!(
            "it names no {}, so one is placed at ({}, {})",
            object.kind().name,
            cell.x,
            cell.y
        ));
        level.objects.insert(Id::random(rng), object);
    }
}
