//! Each seat's inputs, and how a file spells them.

use crate::base::limits;
use crate::sim::cheat::Cheat;
use crate::sim::input::{FrameInputs, Input, SEATS};
use serde::{Deserialize, Serialize};

/// The inputs of the second, third and fourth seats. A lone player's run has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Inputs>", into = "Vec<Inputs>")]
pub struct Others(Vec<Inputs>);

impl From<Others> for Vec<Inputs> {
    fn from(others: Others) -> Self {
        others.0
    }
}

impl TryFrom<Vec<Inputs>> for Others {
    type Error = &'static str;

    fn try_from(seats: Vec<Inputs>) -> Result<Self, Self::Error> {
        (seats.len() < SEATS).then_some(Self(seats)).ok_or("past the limit of four players")
    }
}

impl Others {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a tick after so many, of which the first input is not ours to keep.
    pub(crate) fn push(&mut self, ticks: usize, inputs: &[Input]) {
        self.0.resize(inputs.len().clamp(1, SEATS) - 1, Inputs(Vec::new()));
        for (Inputs(seat_inputs), input) in self.0.iter_mut().zip(inputs.iter().skip(1)) {
            // In a file, a seat's inputs may end before the first seat's.
            seat_inputs.resize(ticks, Input::NONE);
            seat_inputs.push(*input);
        }
    }

    pub(crate) fn truncate(&mut self, ticks: usize) {
        self.0.iter_mut().for_each(|seat_inputs| seat_inputs.0.truncate(ticks));
    }

    /// Nobody touches the controls past the end of a seat's inputs.
    pub fn beside(&self, first: &[Input], tick: usize) -> FrameInputs {
        let of = |seat: usize| match seat {
            0 => first.get(tick),
            _ => self.0.get(seat - 1)?.0.get(tick),
        };
        std::array::from_fn(|seat| of(seat).copied().unwrap_or_default())
    }
}

/// One input a tick, written as lines of runs: `"12LF 30 4R"` holds Left and Fire for twelve
/// ticks, nothing for thirty, then Right for four. `1S@640,480` has the pointer at a place,
/// `1!layegg` a cheat, and `9Q` is of a player who has left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Inputs(pub Vec<Input>);

impl From<Inputs> for Vec<String> {
    fn from(inputs: Inputs) -> Self {
        const RUNS_A_LINE: usize = 16;
        let run_text = |run: &[Input]| {
            let place =
                run[0].pointer().map(|at| format!("@{},{}", at.x, at.y)).unwrap_or_default();
            let cheat =
                run[0].cheat().map(|cheat| format!("!{}", cheat.code())).unwrap_or_default();
            format!("{}{}{place}{cheat}", run.len(), run[0].letters().collect::<String>())
        };
        let runs: Vec<String> = inputs.0.chunk_by(Input::eq).map(run_text).collect();
        runs.chunks(RUNS_A_LINE).map(|line| line.join(" ")).collect()
    }
}

impl TryFrom<Vec<String>> for Inputs {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let mut inputs = Vec::new();
        for run in lines.iter().flat_map(|line| line.split_whitespace()) {
            let gone =
                run.strip_suffix('Q').and_then(|ticks| Some((ticks.parse().ok()?, Input::GONE)));
            let (ticks, input) = gone.or_else(|| parse_run(run)).ok_or_else(|| {
                format!("{run:?} is not a count of ticks and then buttons, as in 12LF")
            })?;
            if ticks > u64::from(limits::REPLAY_TICKS) - inputs.len() as u64 {
                return Err("past the limit of 24 hours a replay".into());
            }
            inputs.extend(std::iter::repeat_n(input, ticks as usize));
        }
        Ok(Self(inputs))
    }
}

fn parse_run(run: &str) -> Option<(u64, Input)> {
    if let Some((run, code)) = run.split_once('!') {
        let (ticks, input) = parse_run(run)?;
        return Some((ticks, input.cheating(Some(Cheat::of_code(code)?))));
    }
    if let Some((run, place)) = run.rsplit_once('@').filter(|(run, _)| !run.contains('@')) {
        let ((ticks, input), (x, y)) = (parse_run(run)?, place.split_once(',')?);
        return Some((
            ticks,
            input
                .pointing(glam::vec2(x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into())),
        ));
    }
    let letters = run.trim_start_matches(|c: char| c.is_ascii_digit());
    let input = Input::of_letters(letters)?;
    Some((run.strip_suffix(letters)?.parse().ok()?, input))
}
