//! Heroes to begin from, each with the feel of a well-known kind of platformer.

use crate::games::platformer::{HeroTuning, Movement};
use crate::model::weapon::{Timing, Weapon};
use crate::schema::appearance::Appearance;

pub struct HeroPreset {
    pub label: &'static str,
    pub help: &'static str,
    pub movement: Movement,
    pub hero: HeroTuning,
}

pub fn hero_presets() -> [HeroPreset; 4] {
    let (plain, lively) = (HeroTuning::default(), Movement::default());
    let level_jumps = Movement { high_jump: false, ..lively.clone() };
    [
        HeroPreset {
            label: "Plain",
            help: "Runs and jumps, as Pip does.",
            movement: lively,
            hero: plain.clone(),
        },
        HeroPreset {
            label: "Climber",
            help: "Quick and exact, with a wall jump and a dash.",
            movement: Movement {
                walk: 6.0,
                gets_going: 0.08,
                tapped: 0.9,
                held: 2.3,
                air_time: 0.62,
                fall: 1.3,
                ..level_jumps.clone()
            },
            hero: HeroTuning {
                wall_jump: true,
                wall_jump_push: 7.0,
                dash: true,
                dash_time: 0.17,
                ..plain.clone()
            },
        },
        HeroPreset {
            label: "Stomper",
            help: "Gathers speed, leaps high, and bounces off creatures.",
            movement: Movement {
                walk: 7.0,
                gets_going: 0.35,
                tapped: 1.3,
                held: 4.2,
                air_time: 0.9,
                fall: 2.2,
                ..level_jumps.clone()
            },
            hero: HeroTuning {
                stomp: true,
                stomp_bounce: 4.2,
                hit_points: 2,
                knock_back: 0.0,
                safe_time: 2.0,
                ..plain.clone()
            },
        },
        HeroPreset {
            label: "Explorer",
            help: "Fights with a blade, has five hearts, and jumps again in mid-air.",
            movement: Movement {
                walk: 5.5,
                gets_going: 0.04,
                tapped: 0.7,
                held: 3.2,
                air_time: 0.85,
                fall: 1.2,
                ..level_jumps
            },
            hero: HeroTuning {
                air_jumps: 1,
                air_jump_height: 2.4,
                melee: true,
                hit_points: 5,
                ..plain
            },
        },
    ]
}

/// A first weapon for a hero: one shot straight ahead, for as long as Shoot is held.
pub fn hero_weapon() -> Weapon {
    Weapon {
        name: "Blaster".into(),
        speed: 12.0,
        timing: Timing::Steady,
        every: 15,
        sound: "shoot".into(),
        bullet: Appearance::new("shot_orb", [22.0, 22.0], [16.0, 16.0]),
        ..Weapon::default()
    }
}
