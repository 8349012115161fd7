//! How far the hero's jumps can carry, whatever the tuning. Lengths are in pixels, times in ticks.

use super::layout::Layout;
use crate::games::platformer::model::tuning::Gravity;
use crate::games::platformer::sim::effect::Ability;
use crate::games::platformer::sim::hero::{
    BOUNCE, CORNER, FASTEST_FALL, HALF_WIDTH, HEIGHT, HOP, LEAP, SAFE_ON_RETURN, SPRING,
};
use crate::games::platformer::sim::level_data::{LevelData, NEAR};
use crate::games::platformer::{cells, pace};
use crate::model::terrain::CELL;
use crate::model::terrain::Gait;
use glam::IVec2;
use std::collections::BTreeSet;

/// How far a head that clips a corner is moved aside.
const NUDGE: f32 = CORNER as f32;
/// Play goes in whole ticks, and moves across before it moves down.
const SPARE_TICKS: f32 = 3.0;

#[derive(Clone, Copy)]
struct Jump {
    height: f32,
    gravity: Gravity,
    /// Across, once any greater speed has worn off.
    speed: f32,
}

impl Jump {
    fn rising(self) -> f32 {
        (2.0 * self.height / self.gravity.up.px()).sqrt()
    }

    fn launch_speed(self) -> f32 {
        self.rising() * self.gravity.up.px()
    }

    fn falling(self, drop: f32) -> f32 {
        let (down, terminal) = (self.gravity.down.px(), FASTEST_FALL.px());
        let free = (2.0 * drop / down).sqrt();
        if free * down > terminal { drop / terminal + terminal / down / 2.0 } else { free }
    }

    /// How soon it has risen so far, if it ever does.
    fn rises_by(self, rise: f32) -> Option<f32> {
        let rest = Self { height: self.height - rise, ..self };
        (rest.height >= 0.0).then(|| self.rising() - rest.rising())
    }
}

/// For each row, from the highest that is reached on down, how many columns away is reached.
pub struct Envelope {
    top: i32,
    across: Vec<i32>,
}

impl Envelope {
    #[inline]
    pub fn across(&self, row: i32) -> Option<i32> {
        self.across.get(usize::try_from(row - self.top).ok()?).copied()
    }

    /// `offset` is from the cell on whose floor the jump begins.
    #[inline]
    pub fn holds(&self, offset: IVec2) -> bool {
        self.across(offset.y).is_some_and(|across| offset.x.abs() <= across)
    }
}

/// The envelopes of the hero's feet and head.
pub struct Envelopes {
    pub feet: Envelope,
    pub head: Envelope,
}

pub struct Jumps {
    on_foot: Vec<Jump>,
    /// Off a spring, or out of water with the speed of an earlier jump.
    boosted: Vec<Jump>,
    /// The greatest speed across, and how much of it wears off in a tick.
    fastest: f32,
    grip: f32,
    coyote_time: f32,
    has_corners: bool,
    is_uneven: bool,
    rows: i32,
}

impl Jumps {
    pub fn of(level_data: &LevelData, layout: &Layout, abilities: &BTreeSet<Ability>) -> Self {
        let (movement, constants) = (&level_data.tuning.movement, &level_data.constants);
        let plain =
            |height| Jump { height, gravity: constants.gravity, speed: constants.walk.px() };
        let high = |height| Jump {
            height,
            gravity: constants.high_jump,
            speed: constants.high_jump_speed.px(),
        };
        let (mut on_foot, mut boosted) = (vec![plain(movement.held * CELL)], Vec::new());
        on_foot.extend(movement.high_jump.then(|| high(movement.high * CELL)));
        let (mut fastest, coyote_time) = (0.0_f32, (constants.coyote_time + 2) as f32);
        for gait in &layout.gaits {
            let (speed, jump) = match gait {
                Gait::Bounce => {
                    // A spring's jump that is made in coyote time first makes up for the fall.
                    let falls_at =
                        (constants.gravity.down.px() * coyote_time / 2.0).min(FASTEST_FALL.px());
                    let fall = falls_at * coyote_time;
                    boosted.extend([plain(SPRING[1] * CELL + fall), high(SPRING[2] * CELL + fall)]);
                    continue;
                }
                Gait::Climb => (movement.climb, None),
                Gait::Hang => (movement.hang, Some(HOP)),
                Gait::Swim => (movement.swim, Some(LEAP)),
            };
            fastest = fastest.max(pace(speed).px());
            on_foot.extend(jump.map(|height| plain(height * CELL)));
        }
        let pushes = abilities.contains(&Ability::Pushing);
        fastest = fastest.max(if pushes { pace(movement.push).px() } else { 0.0 });
        let top_speed = |ability: &Ability| match ability {
            Ability::Driving(machine) => Some(pace(machine.top_speed(&level_data.tuning)).px()),
            _ => None,
        };
        let driven = abilities.iter().filter_map(top_speed).reduce(f32::max);
        if driven.is_some() {
            // Boarding in mid-air ends a spring's hold on the next jump, and a high jump's gravity.
            let raised = |jump: &Jump| Jump { height: jump.height + BOUNCE * CELL, ..*jump };
            let springs = layout.gaits.contains(&Gait::Bounce);
            boosted.extend(on_foot.iter().filter(|_| springs).map(raised));
            for jumps in [&mut on_foot, &mut boosted] {
                let boarded = |jump: &Jump| {
                    let speed = jump.launch_speed();
                    plain(jump.height.max(speed * speed / constants.gravity.up.px() / 2.0 + speed))
                };
                jumps.extend(Vec::from_iter(jumps.iter().map(boarded)));
            }
        }
        let all = || on_foot.iter().chain(&boosted);
        fastest = all().map(|jump| jump.speed).fold(fastest, f32::max);
        if layout.gaits.contains(&Gait::Swim) {
            // Water slows a jump less than gravity may, and lets go of it a tick late and under
            // ordinary gravity, even if it was a high one.
            let speed =
                all().map(|jump| jump.launch_speed()).fold(pace(movement.swim).px(), f32::max);
            // Coyote time runs on in it too, while the hero swims up or is bounced up.
            let bounce = if boosted.is_empty() { 0.0 } else { plain(BOUNCE * CELL).launch_speed() };
            let rise = coyote_time * bounce.max(pace(movement.swim).px());
            boosted.extend(on_foot.iter().map(|jump| Jump { height: jump.height + rise, ..*jump }));
            boosted.push(plain(speed * speed / constants.gravity.up.px() / 2.0 + speed));
        }
        if let Some(driven) = driven {
            fastest = fastest.max(driven);
            on_foot.iter_mut().chain(&mut boosted).for_each(|it| it.speed = it.speed.max(driven));
        }
        Self {
            on_foot,
            boosted,
            fastest,
            grip: constants.acceleration.px(),
            coyote_time,
            has_corners: layout.has_corners,
            is_uneven: layout.is_uneven || (pushes && layout.is_uneven_once_pushed),
            rows: level_data.ground.size().y + 3,
        }
    }

    pub fn has_boosts(&self) -> bool {
        !self.boosted.is_empty()
    }

    /// A stride lifts the hero onto a step by as much as it is long.
    fn step_up(&self) -> f32 {
        self.fastest + 2.0
    }

    /// How much higher a boosted jump gets by striding up steps on its way. An ordinary one needs
    /// no such allowance, since the bound begins another from each step.
    fn climbs(&self, jump: Jump) -> f32 {
        let each_tick = self.fastest * (jump.rising() + self.coyote_time);
        let each_row = self.fastest * (CELL + jump.height) / (CELL - self.fastest);
        if self.is_uneven || self.fastest >= CELL { each_tick } else { each_tick.min(each_row) }
    }

    /// How long a jump lasts, and how far it goes, until it is so far below where it began.
    fn flight(&self, jump: Jump, below: f32) -> Option<(f32, f32)> {
        let drop = jump.height + self.step_up() + below;
        let ticks = (drop >= 0.0).then(|| jump.rising() + jump.falling(drop) + SPARE_TICKS)?;
        let excess = self.fastest - jump.speed;
        Some((ticks, ticks * jump.speed + excess * excess / self.grip / 2.0))
    }

    /// `jumps` come each with how much higher it may climb.
    fn envelope(&self, jumps: &[(Jump, f32)], above_feet: f32) -> Envelope {
        let columns = |(jump, climbs): (Jump, f32), row: i32| {
            let (_, flown) = self.flight(jump, climbs + above_feet + row as f32 * CELL)?;
            let corners = match (self.is_uneven, self.has_corners) {
                (true, _) => jump.rising() + self.coyote_time,
                (false, true) => (jump.height + climbs) / CELL + 1.0,
                (false, false) => 0.0,
            };
            // The hero leaves one floor and lands on another by the edge of the body.
            let overhang = 2.0 * HALF_WIDTH.px() + 2.0;
            let px = self.coyote_time * self.fastest + flown + corners * NUDGE + overhang;
            Some((px / CELL + 1.0) as i32)
        };
        let highest = jumps.iter().map(|(jump, climbs)| jump.height + climbs).fold(0.0, f32::max);
        let top = -(((highest + self.step_up() + above_feet) / CELL) as i32).min(self.rows);
        let across = (top..self.rows)
            .map(|row| jumps.iter().filter_map(|jump| columns(*jump, row)).max().unwrap_or(0));
        Envelope { top, across: across.collect() }
    }

    pub fn envelopes(&self, boosted: bool) -> Envelopes {
        let boosts = self.boosted.iter().filter(|_| boosted);
        let jumps: Vec<_> = (self.on_foot.iter().map(|jump| (*jump, 0.0)))
            .chain(boosts.map(|jump| (*jump, self.climbs(*jump))))
            .collect();
        Envelopes { feet: self.envelope(&jumps, 0.0), head: self.envelope(&jumps, HEIGHT.px()) }
    }

    /// How far from a place of return the hero gets by running through deadly terrain while still
    /// safe, and jumping in time to have risen clear of it by `rise`. The jump ends so far `below`
    /// where it began.
    pub fn wading_range(&self, rise: f32, below: f32) -> f32 {
        let safe = SAFE_ON_RETURN as f32;
        let jumping = self.on_foot.iter().filter_map(|jump| {
            let running = safe - if rise > 0.0 { jump.rises_by(rise)? } else { -self.coyote_time };
            let (ticks, flown) = self.flight(*jump, below)?;
            Some((running + ticks, running * self.fastest + flown))
        });
        let nudged = |(ticks, px): (f32, f32)| match (self.is_uneven, self.has_corners) {
            (true, _) => px + ticks * NUDGE,
            // There is at most one corner to a column.
            (false, true) => (px + NUDGE) * CELL / (CELL - NUDGE),
            (false, false) => px,
        };
        jumping.chain([(safe, safe * self.fastest)]).map(nudged).fold(0.0, f32::max)
    }
}

/// Solid entities are looked for only near the hero, so a fast enough one ends up inside a door.
/// Says whether that can happen going across, and going up, with any help that there is.
pub fn outruns_doors(level_data: &LevelData) -> (bool, bool) {
    let (constants, skateboard) = (&level_data.constants, level_data.tuning.rides.skateboard);
    let across = (constants.walk.px() * skateboard)
        .max(1.5 * constants.walk.max(constants.high_jump_speed).px());
    let up =
        [constants.gravity, constants.high_jump].map(|gravity| gravity.launch(cells(12.0)).px());
    // A lift adds up to a cell a tick.
    let room_across = NEAR.x.px() - CELL - HALF_WIDTH.px() - 2.0 * NUDGE;
    (across > room_across, up[0].max(up[1]) > NEAR.y.px() - HEIGHT.px() - across)
}
