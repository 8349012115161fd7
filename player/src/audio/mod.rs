//! Sound: effects and tunes synthesised from text sources, or played from a game's recordings.

mod buses;
mod composition;
mod decoder;
mod device;
mod effects;
mod filter;
mod instrument;
mod jukebox;
mod library;
mod notation;
#[cfg(test)]
mod offline;
mod oscillator;
mod random;
mod recording;
mod sequencer;
mod stream;
#[cfg(test)]
mod tests;
mod voice;

use std::collections::BTreeMap;

use crate::files::Bytes;
use crate::lazy::Lazy;
use buses::MixBuses;
pub use decoder::{Decoder, SoundError, check_recording};
use device::DeviceWatch;
use effects::Effects;
use jukebox::Jukebox;
pub use library::{effect_names, tune_names};
use recording::Recordings;

/// Plays effects and one tune at a time, named in any letter case.
///
/// Without a device every method does nothing.
pub struct Mixer {
    buses: Option<MixBuses>,
    recordings: Recordings,
    effects: Effects,
    jukebox: Jukebox,
    watch: Option<DeviceWatch>,
}

impl Mixer {
    /// Opens the default device, or is silent if there is none.
    pub fn new() -> Self {
        Self { watch: DeviceWatch::new(), ..Self::on(device::open()) }
    }

    /// Call it every frame. Sound then comes back when a device does.
    pub fn follow_device(&mut self) {
        let buses = self.watch.as_mut().and_then(|watch| watch.replacement(self.buses.as_ref()));
        if buses.is_some() {
            (self.buses, self.effects, self.jukebox) =
                (buses, Effects::default(), Jukebox::default());
        }
    }

    /// Opens nothing.
    pub fn silent() -> Self {
        Self::on(None)
    }

    fn on(buses: Option<MixBuses>) -> Self {
        Self {
            buses,
            recordings: Recordings::default(),
            effects: Effects::default(),
            jukebox: Jukebox::default(),
            watch: None,
        }
    }

    /// Takes a game's own WAV or OGG files by lower-case name, without the extension.
    ///
    /// They add to or replace the built-in effects and tunes. None is decoded before it is played,
    /// and one that cannot be is then ignored. The tune starts again only if its own file changed.
    pub fn set_recordings(&mut self, recordings: BTreeMap<String, Lazy<Bytes>>) {
        let file_of_tune = |all: &Recordings| all.file(self.jukebox.name()?);
        let before = file_of_tune(&self.recordings);
        self.recordings.replace(recordings);
        if let Some(buses) = &mut self.buses
            && file_of_tune(&self.recordings) != before
        {
            self.jukebox.restart(&mut buses.music, &mut self.recordings);
        }
    }

    /// Sets both volumes, from 0 (silence) to 1. They start at 1.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        let Some(buses) = &mut self.buses else { return };
        buses.music.set_volume(music);
        buses.effects.set_volume(effects);
    }

    /// Plays an effect, placed from -1 (left) to 1 (right). An unknown name plays nothing.
    pub fn play(&mut self, name: &str, pan: f32) {
        let Some(buses) = &mut self.buses else { return };
        self.effects.play(&name.to_lowercase(), pan, &mut buses.effects, &mut self.recordings);
    }

    /// Cross-fades to a looping tune, or to silence. Naming the current tune changes nothing.
    pub fn set_tune(&mut self, name: Option<&str>) {
        let Some(buses) = &mut self.buses else { return };
        let name = name.map(str::to_lowercase);
        self.jukebox.select(name.as_deref(), &mut buses.music, &mut self.recordings);
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}
