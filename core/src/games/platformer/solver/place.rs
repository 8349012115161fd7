//! Places, as coarsely as the search tells them apart.

use crate::base::math::Pos;
use crate::games::platformer::{Mode, PlatformerWorld};
use glam::{IVec2, ivec2};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// One that began at zero would stay there through any zeros, and so miss the entity numbered 0.
pub fn hasher() -> FxHasher {
    FxHasher::with_seed(1)
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = hasher();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn coarse(at: Pos, px: i32) -> IVec2 {
    ivec2(at.x.0.div_euclid(px * 1024), at.y.0.div_euclid(px * 1024))
}

/// A place that is worth going to.
#[derive(Clone, Copy)]
pub struct Want {
    /// What is there, as a message calls it.
    pub word: &'static str,
    pub at: Pos,
    pub prize: Option<u16>,
}

/// Where the hero is, and in what way of getting about.
pub fn place_of(world: &PlatformerWorld) -> u64 {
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

pub fn cell_in_words(cell: IVec2) -> String {
    format!("({}, {})", cell.x, cell.y)
}
