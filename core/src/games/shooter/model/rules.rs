//! The triggers, conditions and actions that a stage's rules have beside the common ones.

use super::pickup::Pickup;
use crate::base::id::Link;
use crate::model::plan::WAVE;
use crate::schema::{Fields, Range, Target, Text, range, speed};
use crate::sim::rules::Vocabulary;
use smol_str::SmolStr;

pub(crate) const SCROLL: Range = speed(0.0, 40.0);

#[derive(Clone, Debug, PartialEq)]
pub struct StageRules;

impl Vocabulary for StageRules {
    type Trigger = StageTrigger;
    type Condition = StageCondition;
    type Action = StageAction;
}

variants! {
    pub enum StageTrigger {
        "The stage" {
            WaveStarts(Link, WAVE) = "A wave starts", "the wave {} starts";
            /// It has been destroyed, or has left.
            WaveEnds(Link, WAVE) = "A wave is over", "the wave {} is over";
            Phase(BossPhase) = "A boss begins a phase", "the boss {boss} begins phase {phase}";
            Scrolled(f32 = 600.0, range(0.0, 1_000_000.0, "px")) = "It has scrolled so far", "the stage has scrolled {}";
        }
        "The hero" {
            LifeLost = "The hero loses a life", "the hero loses a life";
            Bombs = "The hero sets off a bomb", "the hero sets off a bomb";
            Collects(Pickup) = "The hero collects a pickup", "the hero collects {}";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct BossPhase {
    #[field(spec = Target::Object(&["boss"]))]
    pub boss: Link,
    #[field(default = 2, spec = range(1.0, 16.0, ""))]
    pub phase: u32,
}

variants! {
    pub enum StageCondition {
        "The stage" {
            OnStage(Link, WAVE) = "A wave is on stage", "the wave {} is on stage";
            /// To the last enemy, with none let through.
            Destroyed(Link, WAVE) = "A wave was destroyed", "the wave {} was destroyed";
            Score(u32 = 1000, range(0.0, 100_000_000.0, "")) = "The score", "the score is at least {}";
            Power(u32 = 2, range(1.0, 16.0, "")) = "The hero's power", "the hero's power level is at least {}";
        }
    }
}

variants! {
    pub enum StageAction {
        "The stage" {
            /// Whatever it was waiting for. A wave comes only once.
            StartWave(Link, WAVE) = "Start a wave", "start the wave {}";
            Dismiss(Link, WAVE) = "Remove a wave", "remove the wave {}";
            Scroll(f32 = 2.0, SCROLL) = "Change the scroll's speed", "scroll at {}";
            ClearBullets = "Clear the bullets", "clear the bullets";
            /// Ahead of the hero, at the far edge.
            Drop(Pickup) = "Drop a pickup", "drop {}";
            Award(u32 = 1000, range(0.0, 1_000_000.0, "")) = "Give points", "give {} points";
            /// Across the screen, while play goes on.
            Announce(SmolStr = "Warning!".into(), Text::Label) = "Announce", "announce {}";
        }
    }
}
