//! What the search takes a world to be: which differences matter, and how much.

use super::budget::ITEMS_A_TICK;
use crate::base::math::Pos;
use crate::games::platformer::objects::{Door, Gift, Lock, Pickup};
use crate::games::platformer::sim::collide::Stop;
use crate::games::platformer::sim::entity::{Nature, ThingId};
use crate::games::platformer::sim::level_data::Stage;
use crate::games::platformer::sim::missile::Load;
use crate::games::platformer::{Mode, Terrain, World};
use crate::games::registry::Object;
use glam::{IVec2, ivec2};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

fn coarse(at: Pos, px: i32) -> IVec2 {
    ivec2(at.x.0.div_euclid(px * 1024), at.y.0.div_euclid(px * 1024))
}

/// Worlds that share all three are taken to be the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub era: u64,
    pub place: u64,
    pub variant: u64,
}

/// What in a level is worth telling apart.
pub struct Interest {
    /// The most treasure that anything asks for.
    treasure: u32,
    pub thorough: bool,
    /// Things whose taking or opening is progress.
    pub prizes: Vec<ThingId>,
    /// Things whose loss changes where he can go.
    obstacles: Vec<ThingId>,
    lives: u8,
}

impl Interest {
    pub fn of(stage: &Stage, thorough: bool) -> Self {
        let tolls = stage.level.all::<Door>().filter(|(_, door)| door.lock == Lock::Treasure);
        let treasure = tolls
            .map(|(_, door)| door.treasure)
            .fold(if thorough { stage.treasure } else { stage.needs_treasure }, u32::max);
        let is_prize = |(id, _, object): &(ThingId, _, &Object)| match stage.nature(*id) {
            Nature::Treasure => treasure > 0,
            Nature::Key | Nature::Door | Nature::Switch => true,
            _ => object.get::<Pickup>().is_some_and(|own| own.gift == Gift::Dynamite),
        };
        let prizes = stage.cast().filter(is_prize).map(|(id, ..)| id).collect();
        let obstacles = stage.ids().filter(|id| stage.nature(*id) == Nature::Crate).collect();
        Self { treasure, thorough, prizes, obstacles, lives: stage.tuning.spare_lives as u8 + 1 }
    }

    /// About how much work it is to step a world and to find its key, as a budget counts it.
    #[inline]
    pub fn tick_cost(&self, world: &World) -> usize {
        let (told_apart, play) = (self.prizes.len() + self.obstacles.len(), &world.play);
        let near = world.stage.most_near * (1 + play.missiles.len());
        ITEMS_A_TICK + (near + play.memos.len() + told_apart / 4) / 4
    }

    /// How many fewer lives the hero has than at first.
    pub fn lives_spent(&self, world: &World) -> u8 {
        self.lives.saturating_sub(world.hero().lives)
    }

    fn is_had(id: ThingId, world: &World) -> bool {
        world.play.is_gone(id) || world.play.memo(id).on
    }

    fn prizes_had(&self, world: &World) -> impl Iterator<Item = u16> {
        (0..).zip(&self.prizes).filter(|(_, id)| Self::is_had(**id, world)).map(|(prize, _)| prize)
    }

    pub fn had(&self, world: &World) -> Vec<u16> {
        self.prizes_had(world).collect()
    }

    /// The things that are worth going to.
    pub fn wanted(&self, world: &World) -> Vec<ThingId> {
        let (stage, play) = (&**world.stage, &world.play);
        let is_wanted = |id: &ThingId| match stage.nature(*id) {
            Nature::Goal => play.treasure >= stage.needs_treasure,
            Nature::Treasure => play.treasure < self.treasure && !play.is_gone(*id),
            Nature::Door => false,
            _ => self.prizes.binary_search(id).is_ok() && !Self::is_had(*id, world),
        };
        stage.ids().filter(is_wanted).collect()
    }

    pub fn key(&self, world: &World) -> Key {
        let era = self.prizes_had(world).fold(1, |sum, prize| hash((sum, prize)));
        Key { era, place: Self::place(world), variant: self.variant(world) }
    }

    /// Where he is, and how he is getting about.
    fn place(world: &World) -> u64 {
        let hero = world.hero();
        let mode = match hero.mode {
            Mode::Riding(ride) => 8 + ride.machine as u8,
            Mode::Ground(_) => 0,
            Mode::Air => 1 + u8::from(hero.speed.y.0 < 0),
            Mode::Hang | Mode::Climb => 3,
            Mode::Swim | Mode::Float => 4,
            Mode::Balloon => 5,
            _ => 6,
        };
        let size = if hero.floor.is_some() || hero.machine().is_some() { 32 } else { 64 };
        let power = hero.power.map(|(power, _)| power);
        hash((coarse(hero.feet - Pos::whole(0, 1), size), size, mode, power, hero.flat > 0))
    }

    /// What else sets this world apart from others in which he is at that place.
    fn variant(&self, world: &World) -> u64 {
        let (stage, play, hero) = (&**world.stage, &world.play, world.hero());
        let mut hasher = FxHasher::default();
        (hero.pack.dynamite, hero.pack.glue > 0, hero.pack.skateboard).hash(&mut hasher);
        (self.lives_spent(world), hero.safe > 0).hash(&mut hasher);
        // A bomb that has gone off has opened a way.
        stage
            .near(hero.feet)
            .filter(|id| stage.nature(*id) == Nature::Danger && play.is_gone(*id))
            .for_each(|id| id.hash(&mut hasher));
        // A fresher power or a fuller breath goes further.
        (hero.power.map(|(_, left)| left / 300), hero.air / 400, hero.flat / 200).hash(&mut hasher);
        self.obstacles.iter().for_each(|id| play.is_gone(*id).hash(&mut hasher));
        for (id, memo) in &play.memos {
            match (stage.nature(*id), memo.away) {
                (Nature::Crate, Some(away))
                    if coarse(away.at, 64) != coarse(stage.reach(*id).middle(), 64) =>
                {
                    (id, coarse(away.at, 64)).hash(&mut hasher)
                }
                (Nature::Danger, Some(away)) => {
                    (id, coarse(away.at - hero.feet, 128).signum()).hash(&mut hasher)
                }
                (Nature::Vehicle, Some(away)) => (id, coarse(away.at, 512)).hash(&mut hasher),
                _ => {}
            }
        }
        for missile in play.missiles.iter().filter(|missile| matches!(missile.load, Load::Dynamite))
        {
            (coarse(missile.at, 128), (play.tick - missile.since) / 50).hash(&mut hasher);
        }
        // Near whatever moves or has a rhythm, it matters when he is there.
        let under = crate::games::platformer::sim::collide::cell_of(hero.feet);
        let mut timed = matches!(hero.floor, Some(Stop::Ground))
            && stage.ground.get(under) == Terrain::Vanishing;
        for id in play.near(stage, hero.feet) {
            match stage.nature(id) {
                Nature::Lift => {
                    let deck = stage.thing(id).solid(id, play).map(|solid| solid.body.middle());
                    let close =
                        deck.filter(|at| (*at - hero.feet).px().abs().max_element() < 256.0);
                    close.map(|at| coarse(at, 96)).hash(&mut hasher);
                }
                Nature::Danger => timed |= stage.reach(id).rect().size().max_element() > 40.0,
                _ => {}
            }
        }
        (timed.then_some(play.tick / 60 % 3), hero.machine().map(|_| hero.speed.x.0 / 4096))
            .hash(&mut hasher);
        hasher.finish()
    }
}
