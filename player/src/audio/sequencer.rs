//! Plays a composition: live and looping for a tune, or once into a buffer for an effect.

use std::convert::Infallible;

use kira::{
    Frame,
    info::Info,
    sound::{
        Sound, SoundData,
        static_sound::{StaticSoundData, StaticSoundSettings},
    },
};

use super::{
    composition::Composition,
    voice::{BLOCK, Voice},
};

/// Room for these is made in advance, because the audio thread must not allocate.
pub const MAX_VOICES: usize = 64;
const RENDER_RATE: u32 = 48_000;

pub struct Sequencer {
    composition: Composition,
    looping: bool,
    /// Seconds since the top of the composition.
    time: f64,
    next_note: usize,
    voices: Vec<Voice>,
    voices_started: u32,
}

/// Plays a composition once, until its last note has died away.
pub fn render(composition: Composition) -> StaticSoundData {
    let mut sequencer = Sequencer { looping: false, ..Sequencer::looping(composition) };
    let mut frames = Vec::new();
    while !sequencer.finished() {
        let mut block = [Frame::ZERO; BLOCK];
        sequencer.add_block(&mut block, 1.0 / f64::from(RENDER_RATE));
        frames.extend(block);
    }
    StaticSoundData {
        sample_rate: RENDER_RATE,
        frames: frames.into(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

impl Sequencer {
    pub fn looping(composition: Composition) -> Self {
        Self {
            composition,
            looping: true,
            time: 0.0,
            next_note: 0,
            voices: Vec::with_capacity(MAX_VOICES),
            voices_started: 0,
        }
    }

    fn add_block(&mut self, block: &mut [Frame], dt: f64) {
        self.start_due_notes();
        // Only the place in the composition goes back. The voices ring on, so the loop has no seam.
        if self.looping && self.time >= self.composition.seconds {
            self.time -= self.composition.seconds;
            self.next_note = 0;
            self.start_due_notes();
        }
        self.voices.retain_mut(|voice| voice.add_to(block, dt as f32));
        self.time += dt * block.len() as f64;
    }

    fn start_due_notes(&mut self) {
        while let Some(&note) = self.composition.notes.get(self.next_note)
            && note.start <= self.time
        {
            self.next_note += 1;
            let layers = &self.composition.instruments[note.part];
            for &layer in layers.iter().take(MAX_VOICES - self.voices.len()) {
                self.voices_started = self.voices_started.wrapping_add(1);
                self.voices.push(Voice::new(layer, note, self.voices_started));
            }
        }
    }
}

impl Sound for Sequencer {
    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        out.fill(Frame::ZERO);
        for block in out.chunks_mut(BLOCK) {
            self.add_block(block, dt);
        }
    }

    fn finished(&self) -> bool {
        !self.looping && self.next_note == self.composition.notes.len() && self.voices.is_empty()
    }
}

impl SoundData for Sequencer {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
