//! What the display shows during play.

use crate::model::counter::Counter;
use crate::schema::Fields;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Display {
    /// From the second lap on.
    #[field(default = true)]
    pub lap: bool,
    /// The time that is left of each power.
    #[field(default = true)]
    pub powers: bool,
    /// Bosses' health.
    #[field(default = true)]
    pub gauges: bool,
    pub score: Counter,
    pub lives: Counter,
}
