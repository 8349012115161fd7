//! What the display shows during play.

use crate::model::counter::Counter;
use crate::schema::Fields;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Display {
    /// The time that is left of air and of powers.
    #[field(default = true)]
    pub gauges: bool,
    pub lives: Counter,
    /// An icon of yours is faint for a heart that is lost.
    pub hearts: Counter,
    pub treasure: Counter,
    pub keys: Counter,
    pub dynamite: Counter,
    pub glue: Counter,
    pub mines: Counter,
}
