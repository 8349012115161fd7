//! Each seat's inputs in a match, as far as they are known. What is in the log never changes.

use serde::{Deserialize, Serialize};
use triptych_core::sim::input::{FrameInputs, Input, SEATS};

/// More than are ever unacknowledged between players who keep to the prediction window.
const LONGEST_SPAN: usize = 64;

/// One seat's buttons, for consecutive ticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Span {
    pub first: u32,
    pub buttons: Vec<u32>,
}

impl Span {
    /// The tick after its last.
    pub fn end(&self) -> usize {
        (self.first as usize).saturating_add(self.buttons.len())
    }
}

pub struct InputLog {
    buttons: [Vec<u32>; SEATS],
    /// The tick from which a seat is empty.
    left_at: [Option<usize>; SEATS],
}

impl InputLog {
    pub fn new(players: usize) -> Self {
        let left_at = std::array::from_fn(|seat| (seat >= players).then_some(0));
        Self { buttons: Default::default(), left_at }
    }

    /// How many of each seat's inputs there are.
    pub fn counts(&self) -> [usize; SEATS] {
        self.buttons.each_ref().map(Vec::len)
    }

    pub fn push(&mut self, seat: usize, input: Input) {
        self.buttons[seat].push(input.bits());
    }

    pub fn leave(&mut self, seat: usize, tick: usize) {
        self.left_at[seat] = Some(tick);
    }

    pub fn span(&self, seat: usize, first: usize) -> Span {
        let rest = self.buttons[seat].get(first..).unwrap_or_default();
        Span { first: first as u32, buttons: rest[..rest.len().min(LONGEST_SPAN)].to_vec() }
    }

    /// Adds what is new in a span. Refuses one that leaves a gap, differs from what is known or
    /// holds what is no button.
    #[must_use]
    pub fn extend(&mut self, seat: usize, span: &Span) -> bool {
        let Some(known) = self.buttons[seat].get(span.first as usize..) else { return false };
        let fits = known.iter().zip(&span.buttons).all(|(old, new)| old == new)
            && span.buttons.iter().all(|bits| Input::of_bits(*bits).bits() == *bits);
        if fits {
            let new = span.buttons.get(known.len()..).unwrap_or_default();
            self.buttons[seat].extend(new);
        }
        fits
    }

    pub fn get(&self, seat: usize, tick: usize) -> Option<Input> {
        match self.left_at[seat] {
            Some(left_at) if tick >= left_at => Some(Input::GONE),
            _ => self.buttons[seat].get(tick).copied().map(Input::of_bits),
        }
    }

    pub fn is_complete(&self, tick: usize) -> bool {
        (0..SEATS).all(|seat| self.get(seat, tick).is_some())
    }

    /// Everyone's input. A player whose input has not come is taken to hold the same buttons still.
    pub fn predict(&self, tick: usize) -> FrameInputs {
        let latest = |seat: usize| Input::of_bits(self.buttons[seat].last().copied().unwrap_or(0));
        std::array::from_fn(|seat| self.get(seat, tick).unwrap_or_else(|| latest(seat)))
    }
}
