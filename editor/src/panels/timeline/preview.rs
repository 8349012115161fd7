//! The level played with no hero, as far as the scrubber.

use crate::session::Shown;
use triptych_core::base::math::{TICKS_PER_SECOND, Ticks};
use triptych_core::base::thinned::Thinned;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, World};
use web_time::Instant;

/// The ticks between snapshots at first, and how many are kept. Each may take 2 MB.
const SNAPSHOTS: (usize, usize) = (2 * TICKS_PER_SECOND as usize, 30);

pub struct PreviewWorld {
    pub setup: Setup,
    /// At the scrubber's moment, or on its way there.
    pub world: World,
    /// Physics has no short cut to a moment, so it keeps several.
    snapshots: Thinned<World>,
    has_physics: bool,
}

impl PreviewWorld {
    pub fn start(shown: &Shown, setup: &Setup) -> Self {
        let world = simulation::start(&shown.level, &shown.game.tuning, setup);
        let has_physics = shown.level.kind().info().is_chaotic;
        Self {
            setup: setup.clone(),
            snapshots: Thinned::new(SNAPSHOTS, world.clone()),
            world,
            has_physics,
        }
    }

    /// Goes toward a tick until a deadline, and says whether there is further to go.
    pub fn catch_up(&mut self, tick: Ticks, deadline: Instant) -> bool {
        let (_, nearest) = self.snapshots.before(tick as usize);
        if self.world.tick() > tick || self.world.tick() < nearest.tick() {
            self.world = nearest.clone();
        }
        if !self.has_physics {
            self.world.preview_until(tick);
            return false;
        }
        for now in self.world.tick()..tick {
            self.snapshots.offer(now as usize, || Some(self.world.clone()));
            self.world.step_preview();
            // The ticks of a level that is decided stand still.
            if self.world.tick() == now {
                break;
            } else if Instant::now() > deadline {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use triptych_core::base::rng::Rng;
    use triptych_core::model::game::Game;
    use triptych_core::model::kind::Kind;

    #[test]
    fn a_moon_that_is_scrubbed_to_and_fro_is_as_it_is_when_played_straight_there() {
        let game = Game::new(Kind::Stars, "Moons");
        let level = Arc::new(Kind::Stars.starter_level("Moon", &mut Rng::new(1)));
        let shown = Shown::new(&level, &game, None);
        let mut preview = PreviewWorld::start(&shown, &Setup::default());
        for tick in [250, 130, 245, 3] {
            while preview.catch_up(tick, Instant::now()) {}
            let mut straight = preview.snapshots.before(0).1.clone();
            straight.preview_until(tick);
            assert_eq!(preview.world.checksum(), straight.checksum());
        }
        assert_eq!(preview.snapshots.iter().count(), 3);
    }
}
