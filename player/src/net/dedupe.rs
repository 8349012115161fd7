//! Keeps a tick that is played again from being seen and heard again.

use triptych_core::sim::event::{Event, Events};

/// A rollback may move an event this far, in pixels and in ticks, and it is still the same one.
const NEAR: f32 = 192.0;
const REMEMBERED: usize = 40;

#[derive(Default)]
pub struct EventDeduper {
    /// What has been told, with its tick.
    told: Vec<(usize, Event)>,
    /// What was told of ticks that have since been undone.
    undone: Vec<(usize, Event)>,
}

impl EventDeduper {
    pub fn roll_back(&mut self, to: usize) {
        self.undone.extend(self.told.extract_if(.., |(tick, _)| *tick >= to));
    }

    /// Passes on those of a tick's events that have not been told.
    pub fn sift(&mut self, tick: usize, events: Events, fresh: &mut Events) {
        self.told.retain(|(then, _)| then + REMEMBERED > tick);
        self.undone.retain(|(then, _)| then + REMEMBERED > tick);
        for event in events.0 {
            let is_it = |(_, old): &(usize, Event)| {
                (old.kind, &old.sound) == (event.kind, &event.sound)
                    && old.at.distance(event.at) < NEAR
            };
            match self.undone.iter().position(is_it) {
                Some(index) => _ = self.undone.remove(index),
                None => fresh.0.push(event.clone()),
            }
            self.told.push((tick, event));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::sim::event::EventKind;
    use triptych_core::vec2;

    #[test]
    fn what_is_played_again_is_not_told_again_but_what_is_new_is() {
        let (mut deduper, mut heard) = (EventDeduper::default(), Events::default());
        let mut play = |deduper: &mut EventDeduper, tick, x, sound: &str| {
            let mut events = Events::default();
            events.emit(EventKind::Dust, vec2(x, 0.0), sound);
            deduper.sift(tick, events, &mut heard);
        };
        play(&mut deduper, 10, 0.0, "jump");
        for moved in [9, 11] {
            deduper.roll_back(8);
            play(&mut deduper, moved, 30.0, "jump");
        }
        play(&mut deduper, 12, 30.0, "bomb");
        play(&mut deduper, 13, 30.0, "jump");
        assert_eq!(
            Vec::from_iter(heard.0.iter().map(|event| &*event.sound)),
            ["jump", "bomb", "jump"]
        );
    }
}
