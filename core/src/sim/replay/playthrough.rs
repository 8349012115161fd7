//! The proof of a whole game: the runs that lead from its title to its ending.

use super::Replay;
use crate::base::format::{Version, stored};
use crate::base::limits;
use crate::model::merge::Merge;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playthrough {
    pub format: Version,
    /// Past the last of them, each mission is played by its own proof.
    #[serde(deserialize_with = "within_limits")]
    pub legs: Vec<Leg>,
    #[serde(skip)]
    pub comments: String,
}

/// One visit to a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub level: SmolStr,
    pub play: Play,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    /// By the level's own proof, whatever that then is.
    Proof,
    Run(Arc<Replay>),
    /// It is left at once for its hub, from the pause menu.
    Quit,
}

impl Playthrough {
    /// Its name in a game. No level can be called `game.ron`, so no level's proof has it.
    pub const FILE: &str = "proofs/game.ron";

    pub fn runs_in<'a>(&'a self, level: &'a str) -> impl Iterator<Item = &'a Arc<Replay>> {
        self.legs.iter().filter(move |leg| leg.level == level).filter_map(|leg| match &leg.play {
            Play::Run(run) => Some(run),
            Play::Proof | Play::Quit => None,
        })
    }
}

/// A short line can ask for a day of inputs, so the legs are counted up as they are read.
fn within_limits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Leg>, D::Error> {
    struct Legs;
    impl<'de> Visitor<'de> for Legs {
        type Value = Vec<Leg>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a list of legs")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Vec<Leg>, A::Error> {
            let (mut legs, mut ticks) = (Vec::new(), 0);
            while let Some(leg) = seq.next_element::<Leg>()? {
                if let Play::Run(run) = &leg.play {
                    ticks += run.inputs.0.len();
                    if !run.others.is_empty() {
                        return Err(A::Error::custom("a game's proof has one player"));
                    }
                }
                if ticks > limits::REPLAY_TICKS as usize || legs.len() == limits::LEGS {
                    return Err(A::Error::custom("past the limit of 24 hours or 10,000 legs"));
                }
                legs.push(leg);
            }
            Ok(legs)
        }
    }
    deserializer.deserialize_seq(Legs)
}

stored!(Playthrough, depth = 2);

impl Merge for Playthrough {}
