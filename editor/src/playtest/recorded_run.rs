//! The last run: its timeline, the moment of it that is looked at, and keeping it true to the level.

use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::World;
use triptych_core::sim::timeline::Timeline;
use web_time::Instant;

const MOST_GHOSTS: usize = 120;
/// In pixels.
const GHOSTS_APART: f32 = 70.0;

pub struct RecordedRun {
    /// Of its level.
    pub file: SmolStr,
    pub timeline: Timeline,
    /// In ticks. It may be ahead of what has been played again so far.
    pub cursor: f32,
    /// The level has changed, and is of a kind that the same inputs would not play alike.
    pub stale: bool,
    still: Option<(usize, World)>,
}

impl RecordedRun {
    pub fn new(file: SmolStr, timeline: Timeline) -> Self {
        Self { file, timeline, cursor: 0.0, stale: false, still: None }
    }

    pub fn of(file: SmolStr, level: Arc<Level>, tuning: &Tuning, replay: Replay) -> Self {
        let stale = level.kind().info().is_chaotic && replay.is_of_another_level(&level, tuning);
        Self {
            stale,
            ..Self::new(
                file,
                Timeline::new(level, tuning.clone(), replay.setup, replay.inputs.0)
                    .with(replay.others),
            )
        }
    }

    pub fn tick(&self) -> usize {
        (self.cursor as usize).min(self.timeline.ticks())
    }

    pub fn move_by(&mut self, ticks: f32) {
        let length = self.timeline.length() as f32;
        self.cursor = (self.cursor.min(length) + ticks).clamp(0.0, length);
    }

    /// Sets the same inputs to be played on the level as it is now.
    pub fn follow(&mut self, level: &Arc<Level>, tuning: &Tuning) {
        let timeline = &self.timeline;
        if Arc::ptr_eq(&timeline.level, level) && timeline.tuning == *tuning {
            return;
        }
        if level.kind().info().is_chaotic {
            self.stale = level.fingerprint(tuning) != timeline.level.fingerprint(&timeline.tuning);
        } else {
            (self.timeline, self.still) = (timeline.moved_to(level.clone(), tuning.clone()), None);
        }
    }

    /// Plays some of what is still to be played, up to a deadline, and says whether there is more.
    pub fn catch_up(&mut self, deadline: Instant) -> bool {
        let at_once = if self.timeline.level.kind().info().is_chaotic { 1 } else { 30 };
        while self.timeline.play_on(at_once) {
            if Instant::now() > deadline {
                return true;
            }
        }
        false
    }

    /// Forgets what follows the cursor.
    pub fn cut(&mut self) {
        self.timeline.truncate(self.tick());
        (self.cursor, self.still) = (self.timeline.ticks() as f32, None);
    }

    /// The world at the cursor, unless the game is one that is scrubbed by render snapshots.
    pub fn still(&mut self) -> Option<&World> {
        let tick = self.tick();
        self.still.take_if(|(known, _)| *known != tick);
        let needs_world = self.timeline.render_snapshot_at(tick).is_none();
        needs_world
            .then(|| &self.still.get_or_insert_with(|| (tick, self.timeline.world_at(tick))).1)
    }

    pub fn draw_moment(&mut self, scene: &mut Scene) {
        scene.clock = self.tick() as f32;
        if let Some(world) = self.still() {
            world.draw(1.0, scene);
        }
        if let Some(render_snapshot) = self.timeline.render_snapshot_at(self.tick()) {
            render_snapshot.draw(scene);
        }
    }

    /// The hero at moments along the way, the latest first.
    pub fn draw_ghosts(&self, seen: Rect, scene: &mut Scene) {
        let (first, mut places) = (scene.items.len(), Vec::new());
        let snapshots: Vec<_> = self.timeline.snapshots().collect();
        for (tick, world) in snapshots.into_iter().rev() {
            let at = self.timeline.trail()[tick];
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
