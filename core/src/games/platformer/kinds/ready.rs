//! The kinds that come with the editor, to be copied into a game and changed.

use crate::base::format;
use crate::games::platformer::Tuning;
use crate::model::game;
use std::sync::LazyLock;

/// A tuning that holds them, with the variables, signals and weapons that they name.
pub fn ready_kinds() -> &'static game::Tuning {
    static READY: LazyLock<game::Tuning> = LazyLock::new(|| {
        let text = include_str!("ready.ron");
        let tuning: Tuning = format::from_ron("ready.ron", text).expect("a test reads it");
        game::Tuning::Platformer(tuning)
    });
    &READY
}
