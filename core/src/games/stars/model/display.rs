//! What the display shows during play.

use crate::schema::Fields;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Display {
    /// The moon's name.
    #[field(default = true)]
    pub name: bool,
    /// The time so far, and par.
    #[field(default = true)]
    pub time: bool,
    /// How near the pattern is to each of its goals.
    #[field(default = true)]
    pub meters: bool,
    /// What would help, for a newcomer or a player who is stuck.
    #[field(default = true)]
    pub hints: bool,
}
