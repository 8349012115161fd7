//! Reads the RON source of an effect or a tune into notes timed in seconds.

use std::collections::BTreeMap;
use triptych_core::base::sort::SharedSort;

use kira::Decibels;
use serde::Deserialize;

use super::{
    instrument::Instrument,
    notation::{Line, NotationError, Phrases},
};

/// A small gap lets a repeated note be heard as two.
const DEFAULT_GATE: f64 = 0.9;

pub type InstrumentBank = BTreeMap<String, Instrument>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum CompositionError {
    #[error(transparent)]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("part `{0}`: there is no instrument called `{1}`")]
    Instrument(String, String),
    #[error("part `{0}`: {1}")]
    Notes(String, NotationError),
    #[error("part `{0}` lasts {1} steps and another lasts {2}: fill it with rests")]
    Length(String, f64, f64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoreText {
    step: f64,
    #[serde(default)]
    bar: Option<f64>,
    #[serde(default)]
    swing: f64,
    #[serde(default)]
    level: f32,
    #[serde(default)]
    varies_by: f32,
    #[serde(default)]
    echo: Option<Echo>,
    #[serde(default)]
    instruments: InstrumentBank,
    #[serde(default)]
    phrases: Phrases,
    parts: BTreeMap<String, Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// The instrument, where the part is not named after it.
    #[serde(default)]
    on: Option<String>,
    #[serde(default)]
    level: f32,
    #[serde(default)]
    pan: f32,
    #[serde(default)]
    gate: Option<f64>,
    notes: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Echo {
    pub steps: f64,
    /// In decibels.
    pub feedback: f32,
}

pub struct Composition {
    /// In the order they start.
    pub notes: Vec<Note>,
    /// One for each part.
    pub instruments: Vec<Instrument>,
    pub seconds: f64,
    /// In seconds.
    pub step: f64,
    pub echo: Option<Echo>,
    /// How far a repeat may be from the written pitch, in semitones.
    pub varies_by: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub part: usize,
    pub start: f64,
    pub held: f32,
    /// As in MIDI: 60 is middle C.
    pub key: f32,
    /// Semitones travelled while the note is held.
    pub glide: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Composition {
    /// Instruments that the source does not define come from `bank`.
    pub fn read(text: &str, bank: &InstrumentBank) -> Result<Self, CompositionError> {
        let source: ScoreText = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(text)
            .map_err(Box::new)?;
        let mut notes = Vec::new();
        let mut instruments = Vec::new();
        let mut longest: Option<f64> = None;
        for (index, (name, part)) in source.parts.iter().enumerate() {
            let on = part.on.as_ref().unwrap_or(name);
            let instrument = (source.instruments.get(on).or_else(|| bank.get(on)))
                .ok_or_else(|| CompositionError::Instrument(name.clone(), on.clone()))?;
            instruments.push(instrument.clone());

            let line = Line::read(&part.notes, &source.phrases, source.bar)
                .map_err(|error| CompositionError::Notes(name.clone(), error))?;
            let others = longest.unwrap_or(line.steps);
            if source.bar.is_some() && line.steps != others {
                return Err(CompositionError::Length(name.clone(), line.steps, others));
            }
            longest = Some(others.max(line.steps));
            notes.extend(source.perform(&line, index, part));
        }
        notes.shared_sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(Self {
            notes,
            instruments,
            seconds: longest.unwrap_or_default() * source.step,
            step: source.step,
            echo: source.echo,
            varies_by: source.varies_by,
        })
    }
}

impl ScoreText {
    fn perform(&self, line: &Line, index: usize, part: &Part) -> impl Iterator<Item = Note> {
        let gain = Decibels(self.level + part.level).as_amplitude();
        line.notes.iter().map(move |written| {
            let start = self.seconds_at(written.start);
            let end = self.seconds_at(written.start + written.steps);
            Note {
                part: index,
                start,
                held: ((end - start) * part.gate.unwrap_or(DEFAULT_GATE)) as f32,
                key: written.key,
                glide: written.glide,
                gain: gain * written.force,
                pan: part.pan,
            }
        })
    }

    /// Swing makes every second step late, and stretches the time around it to match.
    fn seconds_at(&self, steps: f64) -> f64 {
        let off_beat = 1.0 - (steps % 2.0 - 1.0).abs();
        (steps + self.swing * off_beat) * self.step
    }
}
