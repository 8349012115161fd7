//! The flow of each kind of game.

pub mod course;
pub mod platformer;
mod shooter;
pub(super) mod stars;

use super::context::Context;
use super::screens::{AnyScreens, Games, Screens};
use triptych_core::model::kind::Kind;

/// The screens of the context's game, with the flow of its kind.
pub(super) fn open(games: Games, cx: &mut Context) -> Box<dyn AnyScreens> {
    match cx.game().tuning.kind() {
        Kind::Shooter => Screens::<shooter::ShooterFlow>::open(games, cx),
        Kind::Platformer => Screens::<platformer::PlatformerFlow>::open(games, cx),
        Kind::Stars => Screens::<stars::StarsFlow>::open(games, cx),
    }
}
