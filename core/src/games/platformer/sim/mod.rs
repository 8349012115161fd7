//! The platformer's rules.

pub(super) mod arcs;
pub(super) mod camera;
pub(super) mod cast;
pub(super) mod cheats;
pub(super) mod collide;
pub(super) mod effect;
pub(super) mod entity;
pub(super) mod hero;
pub(super) mod level_data;
pub(super) mod level_state;
pub(super) mod missile;
pub(super) mod party;
pub(super) mod world;
