//! The inputs that lead to many worlds, as a tree in which they share their beginnings.

use crate::sim::input::Input;

/// Inputs, each with the ticks that it is held for.
#[derive(Default)]
pub struct Holds(Vec<(Input, u16)>);

impl Holds {
    #[inline]
    pub fn push(&mut self, input: Input) {
        match self.0.last_mut() {
            Some((last, ticks)) if *last == input && *ticks < u16::MAX => *ticks += 1,
            _ => self.0.push((input, 1)),
        }
    }
}

/// One input, held for so many ticks, after the step at `before`.
#[derive(Clone, Copy)]
struct Step {
    before: u32,
    input: Input,
    ticks: u16,
}

/// Step 0 is the start.
pub struct Steps(Vec<Step>);

impl Default for Steps {
    fn default() -> Self {
        Self(vec![Step { before: 0, input: Input::NONE, ticks: 0 }])
    }
}

impl Steps {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The steps that lead to this one, from it backward.
    fn back_from(&self, last: u32) -> impl Iterator<Item = usize> {
        let before = |step: &usize| Some(self.0[*step].before as usize);
        std::iter::successors(Some(last as usize), before).take_while(|step| *step > 0)
    }

    /// Empties `holds` on to the end of a step, and returns the last step that they make.
    pub fn keep(&mut self, mut last: u32, holds: &mut Holds) -> u32 {
        for (input, ticks) in holds.0.drain(..) {
            self.0.push(Step { before: last, input, ticks });
            last = self.0.len() as u32 - 1;
        }
        last
    }

    /// From the start to a step, and on through `since`.
    pub fn inputs(&self, last: u32, since: &Holds) -> Vec<Input> {
        let steps = self.back_from(last).map(|step| (self.0[step].input, self.0[step].ticks));
        let steps = Vec::from_iter(steps);
        let holds = steps.iter().rev().chain(&since.0);
        holds.flat_map(|(input, ticks)| std::iter::repeat_n(*input, (*ticks).into())).collect()
    }

    /// What [`Self::adopt`] keeps its numbers in, before it has copied any of these steps.
    pub fn unnumbered(&self) -> Vec<u32> {
        vec![0; self.0.len()]
    }

    /// Copies the way to a step of another tree, and returns its number here.
    pub fn adopt(&mut self, other: &Self, last: u32, numbers: &mut [u32]) -> u32 {
        let new = Vec::from_iter(other.back_from(last).take_while(|step| numbers[*step] == 0));
        for step in new.into_iter().rev() {
            let before = numbers[other.0[step].before as usize];
            numbers[step] = self.0.len() as u32;
            self.0.push(Step { before, ..other.0[step] });
        }
        numbers[last as usize]
    }
}
