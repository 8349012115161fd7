//! More than all that the hero could ever reach. What lies outside it is certainly out of reach.
//!
//! It follows the cell that his feet are in. Every doubt goes his way: nothing hurts him, partly
//! solid cells are open, a key opens every door of its colour, and whatever might help him in a
//! way that is not worked out here lets him fly.

use crate::grid::{Area, WAYS};
use crate::math::{Pos, SubPx};
use crate::platformer::collide::{cell_of, cells_under, in_wall};
use crate::platformer::hero::{CORNER, FASTEST_FALL, LEAP, SPRING};
use crate::platformer::objects::*;
use crate::platformer::stage::Stage;
use crate::platformer::thing::{Nature, ThingId};
use crate::platformer::tuning::Gravity;
use crate::platformer::{CELL, Hero, Terrain, pace};
use crate::registry::Object;
use glam::{IVec2, ivec2};
use std::collections::BTreeSet;

/// After visiting this many cells it gives up, and nothing is certain.
const MOST_WORK: u64 = 60_000_000;
/// It asks whether to go on after visiting this many more.
const ASKS_EVERY: u64 = 200_000;

/// What is granted him beyond the rules, to find what holds him back.
#[derive(Clone, Default)]
pub struct Favours {
    pub flight: bool,
    pub open_doors: bool,
}

/// For each row, from the highest that he gets to on down, how many columns away he gets.
struct Envelope {
    top: i32,
    across: Vec<i32>,
}

impl Envelope {
    /// Of the point so many pixels above his feet, in any of these jumps: a height in cells, its
    /// gravity, and its speed in pixels a tick.
    fn of(jumps: &[(f32, Gravity, f32)], above: f32, stage: &Stage, has_slants: bool) -> Self {
        let (figures, depth) = (&stage.figures, stage.ground.size().y + 3);
        let (walk, grip) = (figures.walk.px(), figures.grip.px());
        let fastest = jumps.iter().map(|jump| jump.2).fold(walk, f32::max);
        // A stride lifts him by as much as it is long.
        let peak = |height: f32| height * CELL + fastest + 2.0 + above;
        let reach = |(height, gravity, speed): (f32, Gravity, f32), row: i32| {
            let drop = peak(height) + row as f32 * CELL;
            let (down, terminal) = (gravity.down.px(), FASTEST_FALL.px());
            let falling = (2.0 * drop / down).sqrt().max(0.0);
            let falling = if falling * down > terminal {
                drop / terminal + terminal / down / 2.0
            } else {
                falling
            };
            let ticks = (2.0 * height * CELL / gravity.up.px()).sqrt() + falling + 3.0;
            // Before the jump: a late one's grace, and slowing from a walk to its own speed.
            let run_up = (figures.late + 2) as f32 * fastest
                + (fastest - speed) * (fastest - speed) / grip / 2.0;
            let nudges = height * if has_slants { CELL } else { CORNER as f32 } + CORNER as f32;
            let px = ticks * speed + run_up + nudges + Hero::standing_at(Pos::ZERO).rect().size().x;
            (drop >= 0.0).then_some((px / CELL) as i32 + 1)
        };
        let top = -((jumps.iter().map(|jump| peak(jump.0)).fold(0.0, f32::max) / CELL) as i32);
        let across = (top..depth)
            .map(|row| jumps.iter().filter_map(|jump| reach(*jump, row)).max().unwrap_or(0));
        Self { top, across: across.collect() }
    }

    fn holds(&self, offset: IVec2) -> bool {
        let row = usize::try_from(offset.y - self.top).ok().and_then(|row| self.across.get(row));
        row.is_some_and(|across| offset.x.abs() <= *across)
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// A shut door or gate is in it.
    barred: bool,
    /// A thing that can be stood on is in it, or passes through it.
    furnished: bool,
    touched: bool,
    launched: bool,
    /// The last launch that came by.
    flooded: u32,
}

pub struct Bound<'a> {
    stage: &'a Stage,
    /// With room to fly under the level, and for a flattened hero to crawl over it.
    area: Area,
    cells: Vec<Cell>,
    flies: bool,
    passes_invisible: bool,
    /// Of his feet and of his head, off the ground and off a spring.
    envelopes: [[Envelope; 2]; 2],
    launches: Vec<IVec2>,
    floods: u32,
    work: u64,
    pub touched: BTreeSet<ThingId>,
    pub opened: BTreeSet<ThingId>,
    pub treasure: u32,
}

impl<'a> Bound<'a> {
    /// `gates` are those that are shut. Gives nothing if it cannot be sure, or `go_on` says no.
    pub fn of(
        stage: &'a Stage,
        gates: &[ThingId],
        favours: &Favours,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        let (own, figures) = (&stage.tuning.movement, &stage.figures);
        let speeds =
            [own.walk, own.swim, own.hang, own.climb, own.push].map(|speed| pace(speed).px());
        let speed = speeds.into_iter().fold(0.0, f32::max);
        let out_of_water =
            pace(own.swim).px() * pace(own.swim).px() / figures.gravity.up.px() / 2.0 / CELL;
        let plain = (own.held.max(LEAP).max(out_of_water), figures.gravity, speed);
        let lofty = |height| (height, figures.lofty, figures.lofty_walk.px());
        let on_foot = [plain, if own.high_jump { lofty(own.high) } else { plain }];
        let sprung =
            [on_foot[0], on_foot[1], (SPRING[1], figures.gravity, speed), lofty(SPRING[2])];
        let has_slants = stage
            .ground
            .grid()
            .iter()
            .any(|(_, own)| matches!(own, Terrain::Part(_) | Terrain::Slope(_)));
        let tall = Hero::standing_at(Pos::ZERO).rect().size().y;
        let envelopes = [&on_foot[..], &sprung]
            .map(|jumps| [0.0, tall].map(|above| Envelope::of(jumps, above, stage, has_slants)));
        let crawls = stage.level.all::<Crusher>().next().is_some();
        let area =
            Area { min: ivec2(0, -i32::from(crawls)), max: stage.ground.size() + ivec2(0, 2) };
        let (launches, floods, work, touched, opened, treasure) = Default::default();
        let cells = vec![Cell::default(); area.count() as usize];
        let (flies, passes_invisible) = (favours.flight, false);
        let mut bound = Self {
            stage,
            area,
            cells,
            flies,
            passes_invisible,
            envelopes,
            launches,
            floods,
            work,
            touched,
            opened,
            treasure,
        };
        bound.furnish();
        bound.spread(gates, favours, go_on).then_some(bound)
    }

    fn each_under(&mut self, id: ThingId, margin: Pos, mut change: impl FnMut(&mut Cell)) {
        for cell in cells_under(self.stage.reach(id).grown(margin)).meet(self.area).cells() {
            if let Some(index) = self.area.index_of(cell) {
                change(&mut self.cells[index]);
            }
        }
    }

    fn furnish(&mut self) {
        let (stage, play) = (self.stage, &Default::default());
        for id in stage.ids().filter(|id| {
            stage.nature(*id) == Nature::Door || stage.thing(*id).solid(*id, play).is_some()
        }) {
            self.each_under(id, Pos::ZERO, |cell| cell.furnished = true);
        }
    }

    fn is_open(&self, cell: IVec2) -> bool {
        self.area.contains(cell)
            && match self.stage.ground.get(cell) {
                Terrain::Solid | Terrain::Spring => false,
                Terrain::Invisible => self.passes_invisible,
                _ => true,
            }
    }

    /// If he can set off from this cell: the cell on whose floor he would at best be standing.
    fn foothold(&self, cell: IVec2) -> Option<IVec2> {
        use Terrain::*;
        let at = |way: IVec2| self.stage.ground.get(cell + way);
        let furnished =
            |cell| self.area.index_of(cell).is_some_and(|index| self.cells[index].furnished);

        let holds_up = matches!(at(IVec2::ZERO), Part(_) | Slope(_) | Ladder | Bar | Water)
            || matches!(at(IVec2::NEG_Y), Ladder | Water);
        let floor = !matches!(at(IVec2::Y), Air | Secret | Lava | Spikes | Pollution | Water | Bar);
        if holds_up || furnished(cell) {
            return Some(cell - IVec2::Y);
        }
        (floor || furnished(cell + IVec2::Y)).then_some(cell)
    }

    /// Follows every flight from one cell.
    fn flood(&mut self, from: IVec2) {
        let origin = self.foothold(from).unwrap_or(from - IVec2::Y);
        let sprung = usize::from(self.stage.ground.get(from + IVec2::Y) == Terrain::Spring);
        self.floods += 1;
        let mut open = vec![from];
        while let Some(cell) = open.pop() {
            self.work += 1;
            let [feet, head] =
                self.envelopes[sprung].each_ref().map(|own| own.holds(cell - origin));
            let index =
                self.area.index_of(cell).filter(|_| (head || self.flies) && self.is_open(cell));
            let Some(index) = index.filter(|index| self.cells[*index].flooded != self.floods)
            else {
                continue;
            };
            // A door is narrower than its cell: he reaches into that, and no further.
            if self.cells[index].barred {
                self.cells[index].touched = true;
                continue;
            }
            let stands = !self.flies && feet && self.foothold(cell).is_some();
            let own = &mut self.cells[index];
            if stands && !own.launched {
                self.launches.push(cell);
            }
            (own.flooded, own.touched, own.launched) =
                (self.floods, true, own.launched || stands || self.flies);
            open.extend(WAYS.map(|way| cell + way));
        }
    }

    fn is_at(&self, id: ThingId, margin: Pos) -> bool {
        let cells = cells_under(self.stage.reach(id).grown(margin)).meet(self.area).cells();
        cells.filter_map(|cell| self.area.index_of(cell)).any(|index| self.cells[index].touched)
    }

    /// Floods again each time that what he has touched lets him further. Says whether it is sure.
    fn spread(
        &mut self,
        gates: &[ThingId],
        favours: &Favours,
        go_on: &mut dyn FnMut() -> bool,
    ) -> bool {
        let stage = self.stage;
        let start = Start::first(&stage.level).feet();
        let feet_cell = |feet: Pos| cell_of(feet - Pos::down(SubPx(1)));
        let mut places = vec![start];
        let barriers: Vec<_> = stage
            .cast()
            .filter(|(id, _, own)| own.get::<Door>().is_some() || gates.contains(id))
            .collect();
        loop {
            self.cells.iter_mut().for_each(|cell| (cell.barred, cell.launched) = (false, false));
            for (id, _, own) in &barriers {
                // One that is off the grid may leave a way past it in its own cells.
                let (reach, shut) = (stage.reach(*id).rect(), !self.opened.contains(id));
                let on_grid = (reach.min - glam::vec2(16.0, 0.0)) % CELL == glam::Vec2::ZERO;
                let ajar =
                    own.get::<Door>().is_some_and(|door| favours.open_doors || door.starts_open());
                let holds_him =
                    places.iter().any(|feet| stage.reach(*id).overlaps(&Hero::standing_at(*feet)));
                self.each_under(*id, Pos::ZERO, |cell| {
                    cell.barred |= shut && on_grid && !ajar && !holds_him
                });
            }
            // One who is inside a wall is let go, and may come out anywhere.
            if in_wall(&stage.ground, Hero::standing_at(start))
                || !places.iter().map(|feet| feet_cell(*feet)).all(|cell| {
                    self.is_open(cell)
                        && self.area.index_of(cell).is_some_and(|index| !self.cells[index].barred)
                })
            {
                return false;
            }
            self.launches = places.iter().map(|feet| feet_cell(*feet)).collect();
            while let Some(from) = self.launches.pop() {
                let asked = self.work / ASKS_EVERY;
                self.flood(from);
                if self.work > MOST_WORK || (self.work / ASKS_EVERY > asked && !go_on()) {
                    return false;
                }
            }
            let before = (places.len(), self.opened.len(), self.flies, self.passes_invisible);
            for (id, key, object) in stage.cast() {
                // Doors sense him, and vehicles are boarded, from a little way off.
                let near = matches!(stage.nature(id), Nature::Door | Nature::Vehicle);
                if !self.touched.contains(&id)
                    && self.is_at(id, if near { Pos::whole(14, 2) } else { Pos::ZERO })
                {
                    self.touched.insert(id);
                    let has_room = |feet: &Pos| !in_wall(&stage.ground, Hero::standing_at(*feet));
                    places.extend(self.take(key, object).filter(has_room));
                }
            }
            self.unlock();
            if before == (places.len(), self.opened.len(), self.flies, self.passes_invisible) {
                return true;
            }
        }
    }

    /// Gives him what an object has to give. Returns where it can put his feet.
    fn take(&mut self, id: crate::id::Id, object: &Object) -> Option<Pos> {
        let level = &self.stage.level;
        match object {
            Object::Treasure(_) => self.treasure += 1,
            Object::Vehicle(own) => {
                self.flies = true;
                self.passes_invisible |=
                    matches!(own.machine, Machine::Helicopter | Machine::Hovercraft);
            }
            Object::Crate(_) | Object::Fan(_) => self.flies = true,
            Object::Pickup(own) => self.flies |= own.gift == Gift::Lollipop,
            // Glue stops him in the air, and he then falls afresh.
            Object::Creature(own) => {
                self.flies |=
                    matches!(own.species, Species::Wasp | Species::Helicopter | Species::Tank)
            }
            Object::Checkpoint(own) => return Some(own.feet()),
            Object::Teleporter(_) => {
                return Some(
                    level
                        .objects
                        .get(*Teleporter::pairs(level).get(&id)?)?
                        .get::<Teleporter>()?
                        .feet(),
                );
            }
            _ => {}
        }
        None
    }

    fn unlock(&mut self) {
        let had = || {
            self.stage
                .cast()
                .filter(|(id, ..)| self.touched.contains(id))
                .map(|(.., object)| object)
        };
        let keys: Vec<Colour> = had().filter_map(|own| Some(own.get::<Key>()?.colour)).collect();
        let switched: BTreeSet<_> = had()
            .filter(|own| own.get::<Switch>().is_some())
            .flat_map(|own| own.linked())
            .collect();
        let opens = |door: &Door| match door.lock {
            Lock::Key => keys.contains(&door.colour),
            Lock::Treasure => self.treasure >= door.treasure,
            Lock::Switch => false,
        };
        let doors = self.stage.cast().filter(|(_, id, own)| {
            own.get::<Door>().is_some_and(|door| opens(door) || switched.contains(id))
        });
        self.opened = doors.map(|(id, ..)| id).collect();
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.area.cells().zip(&self.cells).filter(|(_, own)| own.touched).map(|(cell, _)| cell)
    }
}
