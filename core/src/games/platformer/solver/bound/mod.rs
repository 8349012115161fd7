//! An over-approximation of where the hero can go. What lies outside it is certainly out of reach.
//!
//! It knows of objects and terrain only what they declare (see [`effect`]), and every doubt goes
//! the hero's way: only a deadly floor does harm, partly solid cells are open, a key opens every
//! door of its colour, and nothing that is gained runs out.
//!
//! [`effect`]: crate::games::platformer::sim::effect

mod crates;
mod flood;
mod jumps;
mod layout;
mod returns;

pub use layout::Layout;

use super::budget::Budget;
use super::sums::Sums;
use crate::base::grid::Area;
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::objects::{Colour, Machine};
use crate::games::platformer::sim::collide::{cells_under, in_wall};
use crate::games::platformer::sim::effect::{Ability, Gain, Opener};
use crate::games::platformer::sim::entity::EntityId;
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::{HeroSize, Mode, PlatformerWorld};
use crate::model::terrain::Gait;
use flood::{Conditions, Flood};
use glam::IVec2;
use layout::Barrier;
use std::collections::BTreeSet;

/// What is taken for granted. The default is a hero who goes on as the world has it, and never dies.
#[derive(Clone, Default)]
pub struct Assumptions {
    pub deaths: bool,
    pub open_gates: BTreeSet<EntityId>,
    /// The hero may begin at any portal.
    pub entrances: bool,
    /// These two are beyond the rules, to find what holds the hero back.
    pub open_doors: bool,
    pub flight: bool,
}

/// All that the hero may have come by.
#[derive(Default)]
struct Gains {
    abilities: BTreeSet<Ability>,
    keys: [bool; Colour::ALL.len()],
    treasure: u32,
    switched: BTreeSet<EntityId>,
    places: Vec<Pos>,
    /// The cells that a hero who is put at one of those places is in.
    occupied: BTreeSet<[i32; 2]>,
}

impl Gains {
    fn add(&mut self, gain: &Gain, level_data: &LevelData) {
        let size = level_data.tuning.hero.size();
        match gain {
            Gain::Treasure => self.treasure += 1,
            Gain::Key(colour) => self.keys[*colour as usize] = true,
            Gain::Opens(entities) => self.switched.extend(entities),
            Gain::Arrival(feet) if in_wall(&level_data.ground, size.at(*feet)) => {}
            Gain::Arrival(feet) => {
                self.places.push(*feet);
                // A door keeps 16 px from the sides of its cell.
                let core = size.at(*feet).grown(Pos::whole(-16, 0));
                self.occupied.extend(cells_under(core).cells().map(|cell| cell.to_array()));
            }
            Gain::Ability(ability) => _ = self.abilities.insert(*ability),
        }
    }

    fn opens(&self, barrier: &Barrier, given: &Assumptions) -> bool {
        let unlocked = match barrier.opener {
            Opener::Key(colour) => self.keys[colour as usize],
            Opener::Treasure(toll) => self.treasure >= toll,
            Opener::Switch => false,
            Opener::OtherLevel => return given.open_gates.contains(&barrier.id),
        };
        unlocked || given.open_doors || self.switched.contains(&barrier.id)
    }

    /// One who gets inside a barrier is let go, on either side.
    fn gets_inside(&self, barrier: &Barrier) -> bool {
        (self.abilities.contains(&Ability::IntoDoors) && !barrier.rests_on_wall)
            || cells_under(barrier.body)
                .cells()
                .any(|cell| self.occupied.contains(&cell.to_array()))
    }
}

pub struct ReachabilityBound {
    area: Area,
    touched: Sums,
    /// The barriers that stay shut.
    pub shut: BTreeSet<EntityId>,
    pub treasure: u32,
    pub may_die: bool,
}

/// What the hero has in a world already.
fn abilities_in(world: &PlatformerWorld) -> BTreeSet<Ability> {
    let (hero, level_data) = (world.hero(), &**world.level_data);
    let (tuning, is_usual) = (&level_data.tuning, hero.size == HeroSize::USUAL);
    // Jumps are worked out only for a plain hero at rest.
    let is_plain = is_usual && !hero.abilities.add_reach();
    let is_at_rest = (hero.is_standing() || hero.mode == Mode::Float)
        && hero.speed.x.abs() <= level_data.constants.walk
        && hero.power.is_none()
        && hero.flat == 0;
    let held = [
        (!is_plain || !is_at_rest, Ability::Flight),
        (!is_usual || hero.flat > 0, Ability::Crawling),
        (!is_usual || jumps::outruns_doors(level_data).1, Ability::IntoDoors),
        (hero.lives > 1 || tuning.endless_lives, Ability::SpareLife),
        (hero.safe > 0 || hero.power.is_some() || hero.invincible, Ability::Wading),
        (hero.inventory.dynamite > 0 || !world.state.missiles.is_empty(), Ability::Blast),
        (!hero.is_present(), Ability::Dying),
    ];
    let machines = hero.machine().into_iter();
    let machines = machines.chain(hero.inventory.skateboard.map(|_| Machine::Skateboard));
    let held = held.into_iter().filter(|(is, _)| *is).map(|(_, ability)| ability);
    held.chain(machines.flat_map(Machine::grants).copied()).collect()
}

impl ReachabilityBound {
    /// Gives nothing if it cannot be sure, or the budget is spent.
    pub fn of(
        world: &PlatformerWorld,
        layout: &Layout,
        given: &Assumptions,
        budget: &mut Budget,
    ) -> Option<Self> {
        let (level_data, hero) = (&**world.level_data, world.hero());
        let (outruns_across, _) = jumps::outruns_doors(level_data);
        let mut gains = Gains {
            abilities: abilities_in(world),
            keys: world.state.keys.map(|count| count > 0),
            treasure: world.treasure(),
            ..Gains::default()
        };
        gains.abilities.extend(given.flight.then_some(Ability::Flight));
        let entrances = layout.entrances.iter().copied().filter(|_| given.entrances);
        for feet in entrances.chain([hero.feet]) {
            if in_wall(&level_data.ground, hero.size.at(feet)) {
                return None;
            }
            gains.add(&Gain::Arrival(feet), level_data);
        }
        let mut homes = Vec::from_iter(hero.home.into_iter().filter(|home| *home != hero.feet));

        let mut flood = Flood::new(level_data, layout);
        let mut untouched: Vec<_> = layout.on_touch.iter().collect();
        let mut after_blast = &layout.after_blast[..];
        let (mut last, mut touched) = (None, None);
        // Floods again each time that what the hero has touched changes the conditions.
        loop {
            if !given.deaths {
                gains.abilities.remove(&Ability::SpareLife);
            }
            let shut = layout.barriers.iter().filter(|barrier| {
                !outruns_across && !gains.opens(barrier, given) && !gains.gets_inside(barrier)
            });
            let (shut, barred): (BTreeSet<_>, Vec<_>) =
                shut.map(|barrier| (barrier.id, cells_under(barrier.body))).unzip();
            let returns = flood.returns.clone();
            let matter = flood.met_deadly_floor.then(|| returns.clone());
            // That the hero can die changes nothing but the places.
            let moves =
                Vec::from_iter(gains.abilities.iter().copied().filter(|it| *it != Ability::Dying));
            let now = Some((moves, gains.places.len(), shut.len(), matter));
            if let Some(touched) = touched.take().filter(|_| now == last) {
                let (area, may_die) = (layout.area, gains.abilities.contains(&Ability::Dying));
                return Some(Self { area, touched, shut, treasure: gains.treasure, may_die });
            }
            last = now;
            let (abilities, places) = (&gains.abilities, &gains.places[..]);
            flood.run(
                &Conditions { abilities, barred: &barred, places, returns: &returns },
                budget,
            )?;
            let looked_at = layout.area.count() as usize / 4 + untouched.len() + barred.len();
            flood.spend(looked_at, budget)?;
            let sums = touched.insert(Sums::of_cells(layout.area, flood.touched()));
            for (_, gain) in
                untouched.extract_if(.., |(within, _)| touches(layout.area, sums, *within))
            {
                gains.add(gain, level_data);
            }
            if gains.abilities.contains(&Ability::Blast) {
                std::mem::take(&mut after_blast)
                    .iter()
                    .for_each(|gain| gains.add(gain, level_data));
            }
            let is_deadly = |cell: IVec2| {
                let row = level_data.ground.get(cell).row();
                let has_fallen_out = cell.y >= level_data.ground.size().y;
                has_fallen_out || row.hazard.is_some() || row.gait == Some(Gait::Swim)
            };
            let may_die =
                [Ability::Dying, Ability::Blast].iter().any(|it| gains.abilities.contains(it));
            if may_die || flood.touched().any(is_deadly) {
                gains.abilities.insert(Ability::Dying);
                // A hit that throws the hero back is a jump too.
                gains
                    .abilities
                    .extend((level_data.tuning.hero.hit_points > 1).then_some(Ability::Flight));
                homes.drain(..).for_each(|home| gains.add(&Gain::Arrival(home), level_data));
            }
        }
    }

    /// Whether the hero's body may ever be in a box.
    pub fn touches(&self, within: HitBox) -> bool {
        touches(self.area, &self.touched, within)
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.area.cells().filter(|cell| self.touched.any_in(Area::of(*cell)))
    }
}

/// A body can stick out of the level by less than a cell, at the top and at the sides.
fn touches(area: Area, touched: &Sums, within: HitBox) -> bool {
    let cells = cells_under(within);
    let min = cells.min.with_x(cells.min.x - i32::from(cells.min.x == area.max.x));
    let max = cells.max + IVec2::from(cells.max.cmpeq(IVec2::ZERO));
    touched.any_in(Area { min, max })
}
