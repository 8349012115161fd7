//! What the search takes a world to be: which differences matter, and how much.

use super::budget::ITEMS_A_TICK;
use super::feats::Feats;
use crate::base::math::Pos;
use crate::games::platformer::objects::{Door, Gift, Lock, Pickup};
use crate::games::platformer::sim::collide::Stop;
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::missile::Load;
use crate::games::platformer::{Abilities, Mode, PlatformerWorld};
use crate::games::registry::Object;
use crate::model::terrain::Terrain;
use crate::sim::event::Events;
use crate::sim::input::Input;
use glam::{IVec2, ivec2};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn coarse(at: Pos, px: i32) -> IVec2 {
    ivec2(at.x.0.div_euclid(px * 1024), at.y.0.div_euclid(px * 1024))
}

/// Worlds that share all three are taken to be the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub class: u64,
    pub place: u64,
    pub variant: u64,
}

/// A place that is worth going to.
#[derive(Clone, Copy)]
pub struct Want {
    /// What is there, as a message calls it.
    pub word: &'static str,
    pub at: Pos,
    pub prize: Option<u16>,
}

/// What in a level is worth telling apart.
pub struct StateClassifier {
    /// The most treasure that anything asks for.
    treasure: u32,
    pub thorough: bool,
    /// Things whose taking or opening is progress.
    pub prizes: Vec<EntityId>,
    /// Entities whose loss changes where the hero can go.
    obstacles: Vec<EntityId>,
    lives: u8,
    /// Their prizes are numbered after the others.
    pub feats: Feats,
}

impl StateClassifier {
    pub fn of(start: &PlatformerWorld, thorough: bool) -> Self {
        let level_data = &**start.level_data;
        let tolls = level_data.level.all::<Door>().filter(|(_, door)| door.lock == Lock::Treasure);
        let treasure = tolls
            .map(|(_, door)| door.treasure)
            .fold(if thorough { level_data.treasure } else { level_data.needs_treasure }, u32::max);
        let is_prize = |(id, _, object): &(EntityId, _, &Object)| match level_data.tag(*id) {
            EntityTag::Treasure => treasure > 0,
            EntityTag::Key | EntityTag::Door | EntityTag::Switch => true,
            _ => object.get::<Pickup>().is_some_and(|pickup| {
                pickup.gift == Gift::Dynamite || pickup.gift.teach(Abilities::default()).is_some()
            }),
        };
        let prizes = level_data.objects().filter(is_prize).map(|(id, ..)| id).collect();
        let obstacles =
            level_data.ids().filter(|id| level_data.tag(*id) == EntityTag::Crate).collect();
        Self {
            treasure,
            thorough,
            prizes,
            obstacles,
            lives: level_data.tuning.spare_lives as u8 + 1,
            feats: Feats::of(start),
        }
    }

    pub fn prize_count(&self) -> usize {
        self.prizes.len() + self.feats.count()
    }

    /// One tick of a try.
    #[inline]
    pub fn advance(&self, world: &mut PlatformerWorld, input: Input, events: &mut Events) {
        events.0.clear();
        world.advance(&[input], events);
        self.feats.note(world, events);
    }

    /// About how much work it is to step a world and to find its key, as a budget counts it.
    #[inline]
    pub fn tick_cost(&self, world: &PlatformerWorld) -> usize {
        let (told_apart, state) = (self.prizes.len() + self.obstacles.len(), &world.state);
        let near = world.level_data.most_near * (1 + state.missiles.len());
        ITEMS_A_TICK
            + state.cast.awake.len()
            + (near + state.entity_states.len() + told_apart / 4) / 4
    }

    /// How many fewer lives the hero has than at first.
    pub fn lives_spent(&self, world: &PlatformerWorld) -> u8 {
        self.lives.saturating_sub(world.hero().lives)
    }

    fn is_had(id: EntityId, world: &PlatformerWorld) -> bool {
        world.state.is_gone(id) || world.state.state_of(id).on
    }

    fn prizes_had<'a>(&'a self, world: &'a PlatformerWorld) -> impl Iterator<Item = u16> {
        let objects = (0..).zip(&self.prizes).filter(|(_, id)| Self::is_had(**id, world));
        let feats = self.feats.had(world).map(|feat| (self.prizes.len() + feat) as u16);
        objects.map(|(prize, _)| prize).chain(feats)
    }

    pub fn had(&self, world: &PlatformerWorld) -> Vec<u16> {
        self.prizes_had(world).collect()
    }

    pub fn wanted(&self, world: &PlatformerWorld) -> Vec<Want> {
        let (level_data, state) = (&**world.level_data, &world.state);
        let is_wanted = |id: &EntityId| match level_data.tag(*id) {
            EntityTag::Goal => state.treasure >= level_data.needs_treasure,
            EntityTag::Treasure => state.treasure < self.treasure && !state.is_gone(*id),
            EntityTag::Door => false,
            _ => self.prizes.binary_search(id).is_ok() && !Self::is_had(*id, world),
        };
        let objects = level_data.ids().filter(is_wanted).map(|id| Want {
            word: level_data.tag(id).word(),
            at: level_data.reach(id).middle(),
            prize: self.prizes.binary_search(&id).ok().map(|prize| prize as u16),
        });
        objects.chain(self.feats.wanted(world, self.prizes.len())).collect()
    }

    pub fn key(&self, world: &PlatformerWorld) -> Key {
        let class = self.prizes_had(world).fold(1, |sum, prize| hash((sum, prize)));
        Key { class, place: Self::place(world), variant: self.variant(world) }
    }

    /// Where the hero is, and how he is getting about.
    fn place(world: &PlatformerWorld) -> u64 {
        let hero = world.hero();
        let mode = match hero.mode {
            Mode::Riding(ride) => 8 + ride.machine as u8,
            Mode::Ground(_) => 0,
            Mode::Air if hero.agility.is_sliding => 7,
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

    /// What else sets this world apart from others in which the hero is at that place.
    fn variant(&self, world: &PlatformerWorld) -> u64 {
        let (level_data, state, hero) = (&**world.level_data, &world.state, world.hero());
        let mut hasher = FxHasher::default();
        (hero.inventory.dynamite, hero.inventory.glue > 0, hero.inventory.skateboard)
            .hash(&mut hasher);
        (self.lives_spent(world), hero.safe > 0).hash(&mut hasher);
        (hero.hearts, hero.agility.air_jumps_spent, hero.agility.dash_spent).hash(&mut hasher);
        // A bomb that has gone off has opened a way.
        level_data
            .near(hero.feet)
            .filter(|id| level_data.tag(*id) == EntityTag::Danger && state.is_gone(*id))
            .for_each(|id| id.hash(&mut hasher));
        // A fresher power or a fuller breath goes further.
        (hero.power.map(|(_, left)| left / 300), hero.air / 400, hero.flat / 200).hash(&mut hasher);
        self.obstacles.iter().for_each(|id| state.is_gone(*id).hash(&mut hasher));
        for (id, noted) in &state.entity_states {
            match (level_data.tag(*id), noted.displacement) {
                (EntityTag::Crate, Some(displacement))
                    if coarse(displacement.at, 64)
                        != coarse(level_data.reach(*id).middle(), 64) =>
                {
                    (id, coarse(displacement.at, 64)).hash(&mut hasher)
                }
                (EntityTag::Danger, Some(displacement)) => {
                    (id, coarse(displacement.at - hero.feet, 128).signum()).hash(&mut hasher)
                }
                (EntityTag::Vehicle, Some(displacement)) => {
                    (id, coarse(displacement.at, 512)).hash(&mut hasher)
                }
                _ => {}
            }
        }
        for missile in
            state.missiles.iter().filter(|missile| matches!(missile.load, Load::Dynamite))
        {
            (coarse(missile.at, 128), (state.tick - missile.since) / 50).hash(&mut hasher);
        }
        // Near whatever moves or has a rhythm, it matters when the hero is there.
        let under = crate::games::platformer::sim::collide::cell_of(hero.feet);
        let mut timed = matches!(hero.floor, Some(Stop::Terrain))
            && level_data.ground.get(under) == Terrain::Vanishing;
        for id in state.near(level_data, hero.feet) {
            match level_data.tag(id) {
                EntityTag::Lift => {
                    let deck =
                        level_data.entity(id).solid(id, state).map(|solid| solid.body.middle());
                    let close =
                        deck.filter(|at| (*at - hero.feet).px().abs().max_element() < 256.0);
                    close.map(|at| coarse(at, 96)).hash(&mut hasher);
                }
                EntityTag::Danger => {
                    timed |= level_data.reach(id).rect().size().max_element() > 40.0
                }
                _ => {}
            }
        }
        timed |= self.feats.hash_variant(world, &mut hasher);
        (timed.then_some(state.tick / 60 % 3), hero.machine().map(|_| hero.speed.x.0 / 4096))
            .hash(&mut hasher);
        hasher.finish()
    }
}
