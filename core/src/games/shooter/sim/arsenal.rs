//! A game's weapons as play needs them, with their steps laid out flat.

use super::heading::Heading;
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::{Pos, SubPx};
use crate::games::shooter::Tuning;
use crate::model::weapon::{Step, Then, Toward, Weapon};

/// Only an arsenal issues these. They shift when an unused weapon is added, so no hash takes them in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeaponIndex(u16);

impl WeaponIndex {
    pub fn place(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Wait(u16),
    /// So far on each of so many ticks.
    Turn {
        spin: i32,
        ticks: u16,
    },
    Home {
        spin: i32,
        ticks: u16,
    },
    Face {
        toward: Toward,
        angle: i32,
    },
    Speed {
        goal: SubPx,
        ticks: u16,
    },
    Fire(WeaponIndex),
    Vanish,
    /// Goes back to an instruction, until the repeat at this depth has run so many times.
    Again {
        to: u32,
        depth: u8,
        times: u16,
    },
}

pub(crate) struct Armament {
    pub weapon: Weapon,
    pub program: Vec<Instruction>,
    pub half_box: Pos,
    /// How far outside the room a bullet of it is gone.
    pub margin: Pos,
}

pub(crate) struct Arsenal {
    ids: Vec<Id>,
    /// In the order of their ids, and then the hero's plain shot.
    armaments: Vec<Armament>,
}

impl Arsenal {
    pub fn new(tuning: &Tuning) -> Self {
        let mut arsenal = Self { ids: tuning.weapons.ids(), armaments: Vec::new() };
        let plain = Weapon { bullet: tuning.hero.shot.clone(), ..Weapon::default() };
        for weapon in tuning.weapons.iter().map(|(_, weapon)| weapon.clone()).chain([plain]) {
            let mut program = Vec::new();
            arsenal.compile(&weapon.steps, 0, tuning, &mut program);
            let (half_box, margin) = (weapon.bullet.half_box(), Pos::from_px(weapon.bullet.size));
            arsenal.armaments.push(Armament { weapon, program, half_box, margin });
        }
        arsenal
    }

    fn compile(&self, steps: &[Step], depth: u8, tuning: &Tuning, program: &mut Vec<Instruction>) {
        let turns = |degrees: f32| Heading::of_degrees(degrees).0 as i32;
        let fires = |link: &Link| {
            let is_beam = tuning.weapons.get((*link)?)?.beam.on;
            self.find(*link).filter(|_| !is_beam).map(Instruction::Fire)
        };
        for step in steps {
            let mut lasting = |instruction, ticks: u32, then| {
                program.push(instruction);
                program
                    .extend((then == Then::Afterwards).then_some(Instruction::Wait(ticks as u16)));
            };
            match step {
                Step::Turn(it) => {
                    let (spin, ticks) = (turns(it.by / it.over as f32), it.over as u16);
                    lasting(Instruction::Turn { spin, ticks }, it.over, it.then);
                }
                Step::Home(it) => {
                    let (spin, ticks) = (turns(it.rate), it.lasts as u16);
                    lasting(Instruction::Home { spin, ticks }, it.lasts, it.then);
                }
                Step::Speed(it) => {
                    let (goal, ticks) = (SubPx::from_px(it.to), it.over as u16);
                    lasting(Instruction::Speed { goal, ticks }, it.over, it.then);
                }
                Step::Wait(ticks) => program.push(Instruction::Wait(*ticks as u16)),
                Step::Face(it) => {
                    program.push(Instruction::Face { toward: it.toward, angle: turns(it.angle) })
                }
                Step::Fire(weapon) => program.extend(fires(weapon)),
                Step::Split(None) => {}
                Step::Split(weapon) => {
                    program.extend(fires(weapon).into_iter().chain([Instruction::Vanish]))
                }
                Step::Vanish => program.push(Instruction::Vanish),
                Step::Repeat(repeat) => {
                    let (to, times) = (program.len() as u32, repeat.times as u16);
                    self.compile(&repeat.steps, depth.saturating_add(1), tuning, program);
                    let is_counted = usize::from(depth) < limits::REPEATS;
                    program.extend(is_counted.then_some(Instruction::Again { to, depth, times }));
                }
            }
        }
    }

    pub fn find(&self, weapon: Link) -> Option<WeaponIndex> {
        self.ids.binary_search(&weapon?).ok().map(|index| WeaponIndex(index as u16))
    }

    /// What a hero with no power levels fires.
    pub fn plain_shot(&self) -> WeaponIndex {
        WeaponIndex(self.ids.len() as u16)
    }

    #[inline]
    pub fn get(&self, index: WeaponIndex) -> &Armament {
        &self.armaments[index.place()]
    }

    pub fn all(&self) -> &[Armament] {
        &self.armaments
    }
}
