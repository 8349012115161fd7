//! The last run: its tape, the moment of it that is looked at, and keeping it true to the level.

use std::sync::Arc;
use std::time::{Duration, Instant};
use triptych_core::SmolStr;
use triptych_core::base::math::Rect;
use triptych_core::model::game::{Kind, Tuning};
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::World;
use triptych_core::sim::timeline::Tape;

/// How much of a frame may go to playing inputs again. The rest waits for the next.
const BUDGET: Duration = Duration::from_millis(10);
const MOST_GHOSTS: usize = 120;
/// In pixels.
const GHOSTS_APART: f32 = 70.0;

pub struct Trace {
    /// Of its level.
    pub file: SmolStr,
    pub tape: Tape,
    /// In ticks. It may be ahead of what has been played again so far.
    pub cursor: f32,
    /// The level has changed, and is of a kind that the same inputs would not play alike.
    pub stale: bool,
    still: Option<(usize, World)>,
}

impl Trace {
    pub fn new(file: SmolStr, tape: Tape) -> Self {
        Self { file, tape, cursor: 0.0, stale: false, still: None }
    }

    pub fn of(file: SmolStr, level: Arc<Level>, tuning: &Tuning, replay: Replay) -> Self {
        let stale = level.kind() == Kind::Stars && level.fingerprint(tuning) != replay.level;
        Self {
            stale,
            ..Self::new(
                file,
                Tape::new(level, tuning.clone(), replay.setup, replay.inputs.0).with(replay.others),
            )
        }
    }

    pub fn tick(&self) -> usize {
        (self.cursor as usize).min(self.tape.ticks())
    }

    pub fn move_by(&mut self, ticks: f32) {
        let length = self.tape.length() as f32;
        self.cursor = (self.cursor.min(length) + ticks).clamp(0.0, length);
    }

    /// Sets the same inputs to be played on the level as it is now.
    pub fn follow(&mut self, level: &Arc<Level>, tuning: &Tuning) {
        let tape = &self.tape;
        if Arc::ptr_eq(&tape.level, level) && tape.tuning == *tuning {
            return;
        }
        if level.kind() == Kind::Stars {
            self.stale = level.fingerprint(tuning) != tape.level.fingerprint(&tape.tuning);
        } else {
            (self.tape, self.still) = (tape.moved_to(level.clone(), tuning.clone()), None);
        }
    }

    /// Plays some of what is still to be played, and says whether there is more.
    pub fn catch_up(&mut self) -> bool {
        let (began, at_once) =
            (Instant::now(), if self.tape.level.kind() == Kind::Stars { 2 } else { 200 });
        while self.tape.play_on(at_once) {
            if began.elapsed() > BUDGET {
                return true;
            }
        }
        false
    }

    /// Forgets what follows the cursor.
    pub fn cut(&mut self) {
        self.tape.truncate(self.tick());
        (self.cursor, self.still) = (self.tape.ticks() as f32, None);
    }

    /// The world at the cursor, unless the game is one that is scrubbed by glimpses.
    pub fn still(&mut self) -> Option<&World> {
        let tick = self.tick();
        self.still.take_if(|(known, _)| *known != tick);
        let needs_world = self.tape.glimpse_at(tick).is_none();
        needs_world.then(|| &self.still.get_or_insert_with(|| (tick, self.tape.world_at(tick))).1)
    }

    pub fn draw_moment(&mut self, scene: &mut Scene) {
        scene.clock = self.tick() as f32;
        if let Some(world) = self.still() {
            world.draw(1.0, scene);
        }
        if let Some(glimpse) = self.tape.glimpse_at(self.tick()) {
            glimpse.draw(scene);
        }
    }

    /// The hero at moments along the way, the latest first.
    pub fn draw_ghosts(&self, seen: Rect, scene: &mut Scene) {
        let (first, mut places) = (scene.items.len(), Vec::new());
        let snapshots: Vec<_> = self.tape.snapshots().collect();
        for (tick, world) in snapshots.into_iter().rev() {
            let at = self.tape.trail()[tick];
            if places.len() < MOST_GHOSTS
                && seen.contains(at)
                && places.iter().all(|other| at.distance(*other) > GHOSTS_APART)
            {
                places.push(at);
                world.draw_hero(scene);
            }
        }
        scene.fade_from(first, 0.42);
    }
}
