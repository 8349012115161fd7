//! What the search takes a world to be: which differences matter, and how much.

use super::budget::ITEMS_A_TICK;
use super::feats::Feats;
use super::place::{Want, coarse, hash, hasher, place_of};
use super::quest::Quest;
use crate::base::math::{Pos, SubPx};
use crate::games::platformer::objects::{Door, Gift, Lock, Pickup};
use crate::games::platformer::sim::collide::{Stop, box_of, cell_of};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::missile::Load;
use crate::games::platformer::{Abilities, PlatformerWorld};
use crate::games::registry::Object;
use crate::model::terrain::Terrain;
use crate::sim::event::Events;
use crate::sim::input::Input;
use std::hash::{Hash, Hasher};

/// Worlds that share all three are taken to be the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub class: u64,
    pub place: u64,
    pub variant: u64,
}

/// What in a level is worth telling apart.
pub struct StateClassifier {
    /// The most treasure that anything asks for.
    treasure: u32,
    treasure_for_goal: u32,
    ends: Vec<Pos>,
    shunned: Vec<EntityId>,
    /// Things whose taking or opening is progress.
    pub prizes: Vec<EntityId>,
    /// Entities whose loss changes where the hero can go.
    obstacles: Vec<EntityId>,
    lives: u8,
    /// Their prizes are numbered after the others.
    pub feats: Feats,
}

/// Whether an entity is an instance that the hero takes by touching it.
pub fn is_collected(level_data: &LevelData, id: EntityId) -> bool {
    let mut kinds =
        level_data.cast.iter().flat_map(|cast| Some(cast.kind(&cast.placement(id)?.start)));
    kinds.any(|data| data.kind.contact.collected)
}

/// Whether a crate whose middle is here is in line with the grid.
pub fn is_flush(middle: Pos) -> bool {
    (middle.x - box_of(cell_of(middle)).middle().x).abs() < SubPx::whole(1)
}

/// The middle of each crate that has been moved, with where that was at first.
pub fn moved_crates(world: &PlatformerWorld) -> impl Iterator<Item = (Pos, Pos)> {
    let states = world.state.entity_states.iter();
    let crates = states.filter(|(id, _)| world.level_data.tag(*id) == EntityTag::Crate);
    crates.filter_map(|(id, it)| Some((it.displacement?.at, world.level_data.reach(*id).middle())))
}

impl StateClassifier {
    pub fn of(start: &PlatformerWorld, quest: &Quest) -> Self {
        let level_data = &**start.level_data;
        let tolls = level_data.level.all::<Door>().filter(|(_, door)| door.lock == Lock::Treasure);
        let treasure_for_goal =
            if quest.is_greedy { level_data.treasure } else { level_data.needs_treasure };
        let treasure = tolls.map(|(_, door)| door.treasure).fold(treasure_for_goal, u32::max);
        let is_prize = |(id, _, object): &(EntityId, _, &Object)| match level_data.tag(*id) {
            EntityTag::Treasure => treasure > 0,
            EntityTag::Key | EntityTag::Door | EntityTag::Switch => true,
            EntityTag::Instance => quest.is_greedy && is_collected(level_data, *id),
            _ => object.get::<Pickup>().is_some_and(|pickup| {
                pickup.gift == Gift::Dynamite || pickup.gift.teach(Abilities::default()).is_some()
            }),
        };
        let prizes = level_data.objects().filter(is_prize).map(|(id, ..)| id).collect();
        let obstacles = level_data.tagged(EntityTag::Crate).collect();
        Self {
            treasure,
            treasure_for_goal,
            ends: quest.ends.clone(),
            shunned: quest.shunned.clone(),
            prizes,
            obstacles,
            lives: start.hero().lives,
            feats: Feats::of(start, quest.hands_on),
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
        ITEMS_A_TICK * (1 + usize::from(world.level_data.cast.is_some()))
            + ITEMS_A_TICK / 3 * state.cast.awake.len()
            + (near + state.entity_states.len() + told_apart / 4) / 4
    }

    /// How many fewer lives the hero has than at first.
    pub fn lives_spent(&self, world: &PlatformerWorld) -> u8 {
        self.lives.saturating_sub(world.hero().lives)
    }

    pub fn is_had(id: EntityId, world: &PlatformerWorld) -> bool {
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
            _ if self.shunned.contains(id) => false,
            EntityTag::Goal => self.ends.is_empty() && state.treasure >= self.treasure_for_goal,
            EntityTag::Treasure => state.treasure < self.treasure && !state.is_gone(*id),
            EntityTag::Door => false,
            _ => self.prizes.binary_search(id).is_ok() && !Self::is_had(*id, world),
        };
        let objects = level_data.ids().filter(is_wanted).map(|id| Want {
            word: level_data.tag(id).word(),
            at: level_data.reach(id).middle(),
            prize: self.prizes.binary_search(&id).ok().map(|prize| prize as u16),
        });
        let ends = self.ends.iter().map(|at| Want { word: "place", at: *at, prize: None });
        objects.chain(ends).chain(self.feats.wanted(world, self.prizes.len())).collect()
    }

    pub fn key(&self, world: &PlatformerWorld) -> Key {
        let class = self.prizes_had(world).fold(1, |sum, prize| hash((sum, prize)));
        let mut variant = 1;
        self.features(world, &mut |feature, _| variant = hash((variant, feature)));
        Key { class, place: place_of(world), variant }
    }

    /// Whether the treasure that has been found can make a difference.
    pub fn counts_treasure(&self) -> bool {
        self.treasure > 0
    }

    /// A hash of all that has been done to the level for good, but for the treasure that is found.
    pub fn lasting(&self, world: &PlatformerWorld) -> u64 {
        let (level_data, state, hero) = (&**world.level_data, &world.state, world.hero());
        let mut hasher = hasher();
        let objects = self.prizes.iter().filter(|id| level_data.tag(**id) != EntityTag::Treasure);
        let objects = objects.chain(&self.obstacles).filter(|id| Self::is_had(**id, world));
        objects.for_each(|id| id.hash(&mut hasher));
        self.feats.had(world).for_each(|feat| feat.hash(&mut hasher));
        for (id, noted) in &state.entity_states {
            match (level_data.tag(*id), noted.displacement.map(|displacement| displacement.at)) {
                (EntityTag::Crate, Some(at))
                    if cell_of(at) != cell_of(level_data.reach(*id).middle()) =>
                {
                    (id, cell_of(at), is_flush(at)).hash(&mut hasher)
                }
                (EntityTag::Vehicle, Some(at)) => (id, coarse(at, 256)).hash(&mut hasher),
                _ => {}
            }
        }
        let lit = state.missiles.iter().filter(|missile| matches!(missile.load, Load::Dynamite));
        lit.for_each(|lit| coarse(lit.at, 128).hash(&mut hasher));
        (hero.inventory.dynamite, hero.inventory.skateboard).hash(&mut hasher);
        self.feats.hash_lasting(world, &mut hasher);
        hasher.finish()
    }

    /// Tells each thing that sets this world apart from others in which the hero is at that place,
    /// and whether it deserves a niche of its own.
    #[inline]
    pub fn features(&self, world: &PlatformerWorld, tell: &mut impl FnMut(u64, bool)) {
        let (level_data, state, hero) = (&**world.level_data, &world.state, world.hero());
        let (carried, agility) = (&hero.inventory, &hero.agility);
        tell(hash((0, carried.dynamite, carried.glue > 0, carried.skateboard)), false);
        // A fresher power or a fuller breath goes further.
        let left = (hero.power.map(|(_, left)| left / 300), hero.air / 400, hero.flat / 200);
        let health = (self.lives_spent(world), hero.safe > 0, hero.hearts);
        tell(hash((1, left, health, agility.air_jumps_spent, agility.dash_spent)), false);
        let smashed = self.obstacles.iter().filter(|_| !state.gone.is_empty());
        smashed.filter(|id| state.is_gone(**id)).for_each(|id| tell(hash((2, id)), false));
        for (id, noted) in &state.entity_states {
            match (level_data.tag(*id), noted.displacement.map(|displacement| displacement.at)) {
                (EntityTag::Crate, Some(at)) if at != level_data.reach(*id).middle() => {
                    // Only one that is flush with a wall or a brink can be pushed on to, or off.
                    tell(hash((3, id, coarse(at, 64), is_flush(at))), false)
                }
                (EntityTag::Danger, Some(at)) => {
                    tell(hash((4, id, coarse(at - hero.feet, 128).signum())), false)
                }
                (EntityTag::Vehicle, Some(at)) => tell(hash((5, id, coarse(at, 512))), false),
                _ => {}
            }
        }
        for lit in state.missiles.iter().filter(|missile| matches!(missile.load, Load::Dynamite)) {
            tell(hash((6, coarse(lit.at, 128), (state.tick - lit.since) / 50)), false);
        }
        // Near whatever moves or has a rhythm, it matters when the hero is there.
        let mut is_timed = matches!(hero.floor, Some(Stop::Terrain))
            && level_data.ground.get(cell_of(hero.feet)) == Terrain::Vanishing;
        let mut hasher = hasher();
        for id in level_data.near(hero.feet) {
            match level_data.tag(id) {
                // A bomb that has gone off has opened a way.
                EntityTag::Danger if state.is_gone(id) => tell(hash((2, id)), false),
                EntityTag::Danger => is_timed |= is_timed_danger(level_data, id),
                EntityTag::Lift => {
                    let deck =
                        level_data.entity(id).solid(id, state).map(|solid| solid.body.middle());
                    let close =
                        deck.filter(|at| (*at - hero.feet).px().abs().max_element() < 256.0);
                    close.map(|at| coarse(at, 96)).hash(&mut hasher);
                }
                _ => {}
            }
        }
        // Each thing that is cleared away, such as one bomb of many, may be a step on the way.
        let cleared: u32 = state.gone.iter().map(|word| word.count_ones()).sum();
        tell(hash((7, cleared, carried.dynamite, coarse(hero.feet, 256))), true);
        is_timed |= self.feats.hash_variant(world, &mut hasher);
        let speed = hero.machine().map(|_| hero.speed.x.0 / 4096);
        tell(hash((hasher.finish(), is_timed.then_some(state.tick / 60 % 3), speed)), false);
    }
}

/// Whether a danger is larger than a bomb, and so taken to move or to have a rhythm.
pub fn is_timed_danger(level_data: &LevelData, id: EntityId) -> bool {
    level_data.reach(id).rect().size().max_element() > 40.0
}
