//! Games, levels and objects as the designer makes them.

pub mod backdrop;
pub mod check;
pub mod counter;
pub mod game;
pub mod hero_art;
pub mod kind;
pub mod level;
pub mod level_art;
pub(crate) mod level_text;
pub mod look;
pub mod material;
pub mod merge;
pub mod object;
pub mod object_index;
pub mod outline;
pub mod patch;
pub mod path;
pub mod patrol;
pub mod picture;
pub mod plan;
pub mod publish;
pub mod terrain;
pub mod texts;
pub mod title_screen;
pub mod titles;
pub mod weapon;
