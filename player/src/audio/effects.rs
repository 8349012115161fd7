//! Starts effects: varies their pitch, places them, and keeps repeats from piling up.

use super::stream::{FADE_OUT, StreamHandle};
use crate::logging::OrLog;
use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use kira::{
    Panning, PlaybackRate, Semitones, Tween,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
};

use super::buses::Bus;
use super::random::Random;
use super::recording::{Recording, Recordings};
use super::{library, sequencer};

/// Copies that start closer together than this are heard as one, only louder.
const MIN_GAP_SECONDS: f64 = 0.03;
const MAX_COPIES: usize = 3;
/// A sound in one ear only is tiring on headphones.
const STEREO_WIDTH: f32 = 0.7;
/// A recording under a new name is taken for a jingle or speech from this length on.
const JINGLE_LENGTH: Duration = Duration::from_secs(1);
const RECORDING_VARIES_BY: f32 = 0.7;

#[derive(Default)]
pub struct Effects {
    by_name: BTreeMap<String, Effect>,
    random: Random,
}

struct Effect {
    built_in: Option<BuiltIn>,
    /// Oldest first.
    playing: VecDeque<Playing>,
    /// Repeats go sharp and flat by turns, since chance alone often gives two alike.
    sharp: bool,
}

struct BuiltIn {
    sound: StaticSoundData,
    varies_by: f32,
}

enum Playing {
    Whole(StaticSoundHandle),
    Streamed(Arc<StreamHandle>),
}

impl Playing {
    /// How long it has played, in seconds, unless it is over.
    fn position(&self) -> Option<f64> {
        match self {
            Self::Whole(sound) => {
                (sound.state() != PlaybackState::Stopped).then(|| sound.position())
            }
            Self::Streamed(stream) => (!stream.is_finished()).then(|| stream.position()),
        }
    }

    fn fade_out(self) {
        match self {
            Self::Whole(mut sound) => sound.stop(Tween { duration: FADE_OUT, ..Tween::default() }),
            Self::Streamed(stream) => stream.stop(),
        }
    }
}

impl Effects {
    pub fn play(&mut self, name: &str, pan: f32, bus: &mut Bus, recordings: &mut Recordings) {
        if bus.is_muted() {
            return;
        }
        let effect = self.by_name.entry(name.to_owned()).or_insert_with(|| Effect::named(name));
        if !effect.make_way() {
            return;
        }
        let (sound, varies_by, track) = match (recordings.open(name), &effect.built_in) {
            (Some(sound), Some(built_in)) => (sound, built_in.varies_by, &mut bus.recorded),
            (Some(Recording::Whole(sound)), None) if sound.duration() < JINGLE_LENGTH => {
                (Recording::Whole(sound), RECORDING_VARIES_BY, &mut bus.recorded)
            }
            (Some(sound), None) => (sound, 0.0, &mut bus.recorded),
            (None, Some(it)) => {
                (Recording::Whole(it.sound.clone()), it.varies_by, &mut bus.synthesised)
            }
            (None, None) => return,
        };
        effect.sharp = !effect.sharp;
        let shift = varies_by * self.random.signed().abs();
        let shift = if effect.sharp { shift } else { -shift };
        let pan = if pan.is_nan() { 0.0 } else { pan };
        let speed = PlaybackRate::from(Semitones(shift.into()));
        let panning = Panning(pan.clamp(-1.0, 1.0) * STEREO_WIDTH);
        // The only failure is a full track, where one more sound would not be missed.
        effect.playing.extend(match sound {
            Recording::Whole(sound) => track
                .play(sound.playback_rate(speed).panning(panning))
                .or_debug("a sound was not played")
                .map(Playing::Whole),
            Recording::Streamed(mut stream) => {
                (stream.speed, stream.panning) = (speed.0, panning);
                track.play(stream).or_debug("a sound was not played").map(Playing::Streamed)
            }
        });
    }
}

impl Effect {
    fn named(name: &str) -> Self {
        let composition = library::effect(name).and_then(|composition| composition.or_warn(name));
        Self {
            built_in: composition.map(|composition| BuiltIn {
                varies_by: composition.varies_by,
                sound: sequencer::render(composition),
            }),
            playing: VecDeque::new(),
            sharp: false,
        }
    }

    /// Fades out the oldest copy if there are too many. False if a new copy would be too soon.
    fn make_way(&mut self) -> bool {
        self.playing.retain(|copy| copy.position().is_some());
        let newest = self.playing.back().and_then(Playing::position);
        if newest.is_some_and(|position| position < MIN_GAP_SECONDS) {
            return false;
        }
        if self.playing.len() >= MAX_COPIES
            && let Some(oldest) = self.playing.pop_front()
        {
            oldest.fade_out();
        }
        true
    }
}
