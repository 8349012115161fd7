//! The broom's spell and the skills: when they can be used, and what the spells do to stars.

use super::broom::Head;
use super::level_state::{EATEN_IN, LevelData, LevelState, Phase, Weather};
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::base::sort::SharedSort;
use crate::games::stars::buttons;
use crate::games::stars::model::settings::MOST_STARS;
use crate::games::stars::{Broom, Ink, Skill};
use crate::sim::button::Button;
use crate::sim::event::{EventKind, Events};

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Timer {
    pub active: Ticks,
    pub cooling: Ticks,
}

impl Timer {
    fn step(&mut self) {
        if self.active > 0 {
            self.active -= 1;
        } else {
            self.cooling = self.cooling.saturating_sub(1);
        }
    }

    pub fn is_ready(self) -> bool {
        self.active == 0 && self.cooling == 0
    }

    fn start(&mut self, lasts: Ticks, cool_down: Ticks) -> bool {
        let ready = self.is_ready();
        if ready {
            *self = Self { active: lasts, cooling: cool_down };
        }
        ready
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Powers {
    pub broom: Broom,
    pub skills: Vec<Skill>,
    pub spell: Timer,
    pub bell: Timer,
    pub lantern: Timer,
    pub ghostly: bool,
    /// How many more stars this casting may affect.
    budget: u32,
}

impl Powers {
    pub fn new(broom: Broom, skills: Vec<Skill>) -> Self {
        let (spell, bell, lantern) = Default::default();
        Self { broom, skills, spell, bell, lantern, ghostly: false, budget: 0 }
    }

    pub fn has(&self, skill: Skill) -> bool {
        self.skills.contains(&skill)
    }

    /// `is_shaded` is said of the broom, and `tick` is none once the wind has dropped for good.
    pub fn weather(&self, is_shaded: bool, tick: Option<Ticks>) -> Weather {
        Weather {
            frozen: self.bell.active > 0,
            ghostly: self.ghostly,
            pushing: self.spell.active == 0 && (!is_shaded || self.lantern.active > 0),
            drifts_at: tick.filter(|_| self.bell.active == 0),
        }
    }

    pub fn step(
        &mut self,
        level_data: &LevelData,
        head: &Head,
        field: &mut LevelState,
        pressed: impl Fn(Button) -> bool,
        rng: &mut Rng,
        events: &mut Events,
    ) {
        let (tuning, was_casting) = (&level_data.tuning, self.spell.active > 0);
        [&mut self.spell, &mut self.bell, &mut self.lantern].into_iter().for_each(Timer::step);
        let mut tell = |done: bool, sound: &'static str| {
            events.emit(
                if done { EventKind::Magic } else { EventKind::Heard },
                head.at,
                if done { sound } else { "not_ready" },
            )
        };
        if let Some(spell) = tuning.spell(self.broom).filter(|_| pressed(buttons::SPELL)) {
            let cast = self.spell.start(spell.lasts, spell.cool_down);
            self.budget = if cast { spell.most } else { self.budget };
            tell(cast, ["", "spell_sticky", "spell_hole", "spell_star"][self.broom as usize]);
        }
        for skill in self.skills.iter().filter(|skill| pressed(skill.button())) {
            match skill {
                Skill::TimeBell => {
                    let rung = self.bell.start(tuning.time_bell.lasts, tuning.time_bell.cool_down);
                    rung.then(|| field.stop_dead());
                    tell(rung, "time_bell");
                }
                Skill::GravityTrigger => {
                    self.ghostly ^= true;
                    tell(true, if self.ghostly { "gravity_off" } else { "gravity_on" });
                }
                Skill::Lantern => tell(
                    self.lantern.start(tuning.lantern.lasts, tuning.lantern.cool_down),
                    "lantern",
                ),
            }
        }
        if self.spell.active > 0 {
            self.work(level_data, head, field, rng, events);
        } else if was_casting {
            field
                .stars
                .iter_mut()
                .filter(|star| matches!(star.phase, Phase::Clinging(_)))
                .for_each(|star| star.phase = Phase::Loose);
        }
    }

    fn work(
        &mut self,
        level_data: &LevelData,
        head: &Head,
        field: &mut LevelState,
        rng: &mut Rng,
        events: &mut Events,
    ) {
        let reach = level_data.tuning.reach;
        let mut near: Vec<usize> = (0..field.stars.len())
            .filter(|index| {
                field.stars[*index].is_on_the_ground()
                    && field.stars[*index].at.distance(head.at) <= reach
            })
            .collect();
        near.shared_sort_by_key(|index| field.stars[*index].at.distance_squared(head.at) as u32);
        let (left, budget) = (self.spell.active, self.budget);
        let taken = match self.broom {
            Broom::Wood => 0,
            Broom::Sticky => {
                near.truncate(budget as usize);
                for index in &near {
                    field.stars[*index].velocity = glam::Vec2::ZERO;
                    field.set(*index, Phase::Clinging((field.stars[*index].at - head.at) * 0.9));
                }
                near.len() as u32
            }
            Broom::BlackHole => {
                near.truncate(if left % 3 == 0 || budget >= left {
                    budget.div_ceil(left) as usize
                } else {
                    0
                });
                near.iter().for_each(|index| field.set(*index, Phase::Eaten(EATEN_IN)));
                near.len() as u32
            }
            Broom::Star => {
                // At random moments, yet all of them by the spell's end.
                let shed = (budget / left + u32::from(rng.below(left) < budget % left))
                    .min(MOST_STARS.saturating_sub(field.stars.len() as u32));
                for _ in 0..shed {
                    let to = head.at + rng.direction() * rng.between(0.3, 1.0) * reach;
                    let pattern = &level_data.rules.pattern;
                    let ink = pattern
                        .ink_at(to)
                        .or_else(|| Some(pattern.patches().next()?.ink))
                        .unwrap_or(Ink::COLOURS[field.stars.len() % Ink::COLOURS.len()]);
                    field.add(
                        ink,
                        false,
                        head.at,
                        Phase::Flying { from: head.at, to, age: 0, takes: 20 },
                    );
                    events.emit(EventKind::Twinkle, head.at, "star_born");
                }
                shed
            }
        };
        self.budget -= taken;
    }
}
