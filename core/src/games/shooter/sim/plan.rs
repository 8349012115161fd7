//! Runs a stage's schedule alone, with each wave lasting as long as it is expected to.

use super::schedule::{Fate, Schedule, WaveContext};
use crate::base::math::Ticks;
use crate::games::Typed;
use crate::games::shooter::Shooter;
use crate::model::path::Routes;
use crate::model::plan::{LONGEST, Plan, Span};
use std::collections::BTreeSet;

/// When the waves on stage are expected to be over.
#[derive(Clone, Default, Hash)]
pub(crate) struct Expected(pub BTreeSet<(Ticks, usize)>);

impl Expected {
    /// Returns when the wave, which starts now, will be over.
    pub fn add(&mut self, index: usize, schedule: &Schedule) -> Ticks {
        let length = schedule.wave(index).map_or(0, |wave| wave.length);
        let end = schedule.time.saturating_add(length.max(1));
        self.0.insert((end, index));
        end
    }

    pub fn next_over(&mut self, schedule: &Schedule) -> Option<usize> {
        self.0.first().filter(|(end, _)| *end <= schedule.time)?;
        self.0.pop_first().map(|(_, index)| index)
    }
}

pub(crate) fn plan(Typed { cx, settings, tuning }: Typed<Shooter>, routes: &Routes) -> Plan {
    let mut schedule = Schedule::new(cx.level, WaveContext { room: settings, tuning, routes });
    let (programme, mut expected) = (schedule.programme.clone(), Expected::default());
    let waves = programme.ids.iter().zip(&programme.waves).filter(|(_, wave)| wave.is_some());
    let waves = waves.map(|(id, _)| (*id, None)).collect();
    let mut plan =
        Plan { waves, checkpoints: settings.checkpoints.clone(), across: settings.faces.across() };
    while schedule.time <= LONGEST && (schedule.has_more() || !expected.0.is_empty()) {
        while let Some(index) = schedule.start_next() {
            let Some(wave) = &programme.waves[index] else { continue };
            let (start, end) = (schedule.time, expected.add(index, &schedule));
            let phases = wave.phases.iter().map(|(after, phase)| (start + after, *phase)).collect();
            let span = Span { start, end, stays: wave.fate == Fate::Stays, phases };
            plan.waves.insert(programme.ids[index], Some(span));
        }
        schedule.pass(false);
        while let Some(index) = expected.next_over(&schedule) {
            schedule.end(index);
        }
    }
    plan
}
