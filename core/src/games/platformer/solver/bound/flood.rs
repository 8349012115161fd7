//! The cells that the hero's body can be in, with given abilities and given barriers shut.
//!
//! From each foothold it fills the open cells inside the envelope of a jump, and each foothold
//! that it comes to is set off from in turn.

use super::jumps::{Envelopes, Jumps};
use super::layout::{Foothold, Layout, feet_cell};
use super::returns::Returns;
use crate::base::grid::{Area, WAYS};
use crate::base::math::Pos;
use crate::games::platformer::sim::collide::box_of;
use crate::games::platformer::sim::effect::Ability;
use crate::games::platformer::sim::hero::{HALF_WIDTH, HEIGHT, RETURNS_CLEAR_BY};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::solver::budget::Budget;
use crate::model::terrain::CELL;
use crate::model::terrain::Fill;
use glam::IVec2;
use std::collections::{BTreeSet, VecDeque};

/// After visiting this many cells it gives up, and nothing is certain.
const MOST_WORK: usize = 60_000_000;
const SIDES: [IVec2; 2] = [IVec2::NEG_X, IVec2::X];

#[derive(Clone, Copy, Default)]
struct Cell {
    /// A shut door or gate is in it.
    barred: bool,
    /// What was found, once it has been looked at for a foothold.
    launch: Option<Option<Launch>>,
    /// The last jump that came by, counted from 1.
    flooded: u32,
}

/// How the hero can set off from a cell.
#[derive(Clone, Copy, Default)]
struct Launch {
    /// From as high as its top, and not only from its floor.
    from_top: bool,
    boosted: bool,
    /// Only in the safe time after a death.
    wading: bool,
}

/// What is so for the whole of one flood.
pub struct Conditions<'a> {
    pub abilities: &'a BTreeSet<Ability>,
    pub barred: &'a [Area],
    /// The start, and wherever else the hero's feet may be put.
    pub places: &'a [Pos],
    pub returns: &'a Returns,
}

pub struct Flood<'a> {
    level_data: &'a LevelData,
    layout: &'a Layout<'a>,
    jumps: Jumps,
    /// Without a boost, and with one.
    envelopes: [Envelopes; 2],
    cells: Vec<Cell>,
    launches: VecDeque<(IVec2, Launch)>,
    floods: u32,
    work: usize,
    flies: bool,
    crawls: bool,
    pushes: bool,
    passes_invisible: bool,
    wades_anywhere: bool,
    /// From each column to a place of return. It is empty for a hero with no life to spare.
    from_return: Vec<f32>,
    /// The places of return that it has come to, and whether any deadly floor makes them matter.
    pub returns: Returns,
    pub met_deadly_floor: bool,
}

impl<'a> Flood<'a> {
    pub fn new(level_data: &'a LevelData, layout: &'a Layout) -> Self {
        let jumps = Jumps::of(level_data, layout, &BTreeSet::new());
        Self {
            level_data,
            layout,
            envelopes: [false, true].map(|boosted| jumps.envelopes(boosted)),
            jumps,
            cells: vec![Cell::default(); layout.area.count() as usize],
            launches: VecDeque::new(),
            floods: 0,
            work: 0,
            flies: false,
            crawls: false,
            pushes: false,
            passes_invisible: false,
            wades_anywhere: false,
            from_return: Vec::new(),
            returns: Returns::new(layout.area.size().x),
            met_deadly_floor: false,
        }
    }

    pub fn touched(&self) -> impl Iterator<Item = IVec2> {
        let cells = self.layout.area.cells().zip(&self.cells);
        cells.filter(|(_, visited)| visited.flooded > 0).map(|(cell, _)| cell)
    }

    pub fn spend(&mut self, items: usize, budget: &mut Budget) -> Option<()> {
        self.work += items;
        budget.spend(items).filter(|()| self.work <= MOST_WORK)
    }

    /// Adds to the cells that have been touched. Gives nothing if it cannot be sure.
    pub fn run(&mut self, given: &Conditions, budget: &mut Budget) -> Option<()> {
        let has = |ability| given.abilities.contains(&ability);
        (self.flies, self.wades_anywhere) = (has(Ability::Flight), has(Ability::Wading));
        (self.crawls, self.pushes) = (has(Ability::Crawling), has(Ability::Pushing));
        self.jumps = Jumps::of(self.level_data, self.layout, given.abilities);
        self.envelopes = [false, true].map(|boosted| self.jumps.envelopes(boosted));
        self.passes_invisible = has(Ability::ThroughInvisible);
        self.from_return =
            if has(Ability::SpareLife) { given.returns.distances() } else { Vec::new() };
        let area = self.layout.area;
        self.cells.iter_mut().for_each(|cell| (cell.barred, cell.launch) = (false, None));
        for cells in given.barred {
            self.spend(cells.count() as usize, budget)?;
            for index in cells.cells().filter_map(|cell| area.index_of(cell)) {
                self.cells[index].barred = true;
            }
        }
        for feet in given.places {
            let cell = feet_cell(*feet);
            // One who is outside the level, or inside a wall, is let go and may come out anywhere.
            self.open(cell).filter(|index| !self.cells[*index].barred)?;
            self.returns.add(cell.x, feet.x.px(), feet.x.px());
            // Coyote time outlasts a teleport, so a jump can begin here even in mid-air.
            let from_top = feet.y != box_of(cell).max.y;
            self.launches.push_back((cell, Launch { from_top, ..Launch::default() }));
        }
        self.floods += 1;
        while let Some((from, launch)) = self.launches.pop_front() {
            // A flight goes everywhere that any other does, so they can share their marks.
            self.floods += u32::from(!self.flies);
            self.jump(from, launch, budget)?;
        }
        Some(())
    }

    /// The cell's index, unless it is a wall.
    #[inline]
    fn open(&self, cell: IVec2) -> Option<usize> {
        self.layout.area.index_of(cell).filter(|_| {
            match self.level_data.ground.get(cell).row().fill {
                Fill::Nothing | Fill::Part => cell.y >= 0 || self.crawls,
                Fill::Invisible => self.passes_invisible,
                Fill::Whole => false,
            }
        })
    }

    fn foothold(&self, cell: IVec2) -> Option<Foothold> {
        self.layout.foothold(cell, self.pushes)
    }

    fn is_deadly(&self, cell: IVec2) -> bool {
        !self.wades_anywhere && self.layout.has_deadly_floor(cell)
    }

    fn launch_from(&self, cell: IVec2) -> Option<Launch> {
        let is_deadly = self.is_deadly(cell);
        // A door, and the deadly part of a cell, leave a lip of floor to stand on from beside it.
        let lips = SIDES.map(|way| cell + way).into_iter().filter(|side| {
            self.open(*side).is_some_and(|index| {
                self.cells[index].barred || (!is_deadly && self.is_deadly(*side))
            })
        });
        let launch = |hold: Foothold, wading: bool| {
            let boosted = hold.may_boost && self.jumps.has_boosts();
            Launch { from_top: hold.is_inside, boosted, wading: wading && !hold.is_inside }
        };
        let on_floor = self.foothold(cell).map(|hold| launch(hold, is_deadly));
        let lips = lips.filter_map(|side| Some(launch(self.foothold(side)?, false)));
        on_floor.into_iter().chain(lips).reduce(|a, b| Launch {
            from_top: a.from_top || b.from_top,
            boosted: a.boosted || b.boosted,
            wading: a.wading && b.wading,
        })
    }

    /// In a level with no checkpoints, the hero comes back on a floor, clear of its ends.
    fn note_return(&mut self, cell: IVec2, launch: Launch) {
        let [left, right] = SIDES.map(|way| {
            let goes_on = launch.from_top || self.foothold(cell + way).is_some();
            if goes_on { 0.0 } else { (HALF_WIDTH + RETURNS_CLEAR_BY).px() }
        });
        let cell_rect = box_of(cell).rect();
        self.returns.add(cell.x, cell_rect.min.x + left, cell_rect.max.x - right);
    }

    /// Notes that the hero's feet can be in a cell, and returns how a jump begins there.
    fn set_foot(&mut self, cell: IVec2, index: usize) -> Option<Launch> {
        if self.cells[index].launch.is_none() {
            let found = self.launch_from(cell);
            self.cells[index].launch = Some(found);
            let launch = found?;
            self.met_deadly_floor |= launch.wading;
            if !launch.wading && !self.level_data.has_checkpoints {
                self.note_return(cell, launch);
            }
            if !launch.wading || self.is_in_range(cell.x, 0.0, f32::NEG_INFINITY) {
                self.launches.push_back((cell, launch));
            }
        }
        self.cells[index].launch?
    }

    /// Whether a hero who has just come back can reach into a column; see [`Jumps::wading_range`].
    fn is_in_range(&self, column: i32, rise: f32, below: f32) -> bool {
        self.from_return.get(column as usize).is_some_and(|distance| {
            distance - HALF_WIDTH.px() <= self.jumps.wading_range(rise, below)
        })
    }

    /// Follows every jump and fall from one cell.
    fn jump(&mut self, from: IVec2, launch: Launch, budget: &mut Budget) -> Option<()> {
        let (origin, kind) =
            (from - IVec2::Y * i32::from(launch.from_top), launch.boosted as usize);
        let mut rise = None;
        if launch.wading && !launch.boosted {
            let columns = self.envelopes[kind].feet.across(0)?.min(self.layout.area.size().x);
            self.spend(8 * columns as usize, budget)?;
            rise = Some(self.layout.depth(from, columns));
        }
        // Breadth first, so that only the rim of a flight over a vast level is held.
        let mut open = VecDeque::from([from]);
        while let Some(cell) = open.pop_front() {
            self.spend(1, budget)?;
            let Some(index) = self.open(cell) else { continue };
            if self.cells[index].flooded == self.floods {
                continue;
            }
            let (envelopes, offset) = (&self.envelopes[kind], cell - origin);
            let in_time = |above_feet: f32| {
                let below = above_feet + offset.y as f32 * CELL;
                rise.is_none_or(|rise| self.is_in_range(cell.x, rise, below))
            };
            if !(self.flies || envelopes.head.holds(offset) && in_time(HEIGHT.px())) {
                continue;
            }
            let lands = !self.flies && envelopes.feet.holds(offset) && in_time(0.0);
            let visited = &mut self.cells[index];
            visited.flooded = self.floods;
            // A door is narrower than its cell: the hero reaches into that, and no further.
            if visited.barred {
                continue;
            }
            // A jump from the top of this cell covers the rest of the one that has come to it.
            let next = if lands { self.set_foot(cell, index) } else { None };
            let is_covered =
                next.is_some_and(|next| next.from_top && next.boosted >= launch.boosted);
            if cell == from || !is_covered {
                open.extend(WAYS.map(|way| cell + way));
            }
        }
        Some(())
    }
}
