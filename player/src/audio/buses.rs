//! The mix: a bus each for music and effects, the reverb they share, and a limiter.

use crate::logging::OrLog;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{any::Any, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Frame, Mix, Tween,
    backend::Backend,
    effect::{
        Effect,
        compressor::CompressorBuilder,
        filter::{FilterBuilder, FilterMode},
        reverb::ReverbBuilder,
    },
    info::Info,
    track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle},
};

/// Leaves room for the peaks that a device's converter makes between samples.
const CEILING_DB: f64 = -1.5;
const LIMITER_RATIO: f64 = 100.0;
const LIMITER_RELEASE: Duration = Duration::from_millis(150);

/// Reverb on a bass or a kick drum is mud.
const REVERB_LOW_CUT_HZ: f64 = 300.0;
const REVERB_FEEDBACK: f64 = 0.84;
const REVERB_DAMPING: f64 = 0.45;
const MUSIC_REVERB_SEND: Decibels = Decibels(-11.0);
/// Drier than the music, so that effects sound nearer.
const EFFECTS_REVERB_SEND: Decibels = Decibels(-16.0);

/// Starts a backend with the limiter on its output.
pub fn manager<B: Backend>(settings: AudioManagerSettings<B>) -> Option<AudioManager<B>>
where
    B::Error: std::fmt::Debug,
{
    // With no attack time, not even the first sample of a peak gets through.
    let limiter = CompressorBuilder::new()
        .threshold(CEILING_DB)
        .ratio(LIMITER_RATIO)
        .attack_duration(Duration::ZERO)
        .release_duration(LIMITER_RELEASE);
    AudioManager::new(AudioManagerSettings {
        main_track_builder: MainTrackBuilder::new().with_effect(limiter),
        ..settings
    })
    // A backend's error has only this form.
    .map_err(|error| format!("{error:?}"))
    .or_warn("there will be no sound")
}

const NO_TRACK: &str = "a track was not added to the mixer";

pub struct MixBuses {
    pub music: Bus,
    pub effects: Bus,
    has_played: Arc<AtomicBool>,
    // kira removes a track, and closes the device, when its handle is dropped.
    _reverb: SendTrackHandle,
    _manager: Box<dyn Any + Send>,
}

impl MixBuses {
    pub fn new<B: Backend + Send + 'static>(mut manager: AudioManager<B>) -> Option<Self> {
        let low_cut = FilterBuilder::new().mode(FilterMode::HighPass).cutoff(REVERB_LOW_CUT_HZ);
        let reverb =
            ReverbBuilder::new().feedback(REVERB_FEEDBACK).damping(REVERB_DAMPING).mix(Mix::WET);
        let has_played = Arc::new(AtomicBool::new(true));
        let reverb_track = SendTrackBuilder::new()
            .with_built_effect(Box::new(ActivityFlag(has_played.clone())))
            .with_built_effect(Box::new(DenormalGuard))
            .with_effect(low_cut)
            .with_effect(reverb);
        let reverb_track = manager.add_send_track(reverb_track).or_warn(NO_TRACK)?;
        let mut bus = |reverb_send: Decibels| {
            let synthesised = TrackBuilder::new().with_send(&reverb_track, reverb_send);
            Some(Bus {
                synthesised: manager.add_sub_track(synthesised).or_warn(NO_TRACK)?,
                recorded: manager.add_sub_track(TrackBuilder::new()).or_warn(NO_TRACK)?,
                volume: 1.0,
            })
        };
        Some(Self {
            music: bus(MUSIC_REVERB_SEND)?,
            effects: bus(EFFECTS_REVERB_SEND)?,
            has_played,
            _reverb: reverb_track,
            _manager: Box::new(manager),
        })
    }

    /// A device that is there takes sound all the time, silence too.
    pub fn has_played_since_asked(&self) -> bool {
        self.has_played.swap(false, Relaxed)
    }
}

/// Raises a flag whenever the device takes sound.
struct ActivityFlag(Arc<AtomicBool>);

impl Effect for ActivityFlag {
    fn process(&mut self, _: &mut [Frame], _: f64, _: &Info) {
        self.0.store(true, Relaxed);
    }
}

/// Two tracks under one volume. A recording is already produced, so it gets no reverb.
pub struct Bus {
    pub synthesised: TrackHandle,
    pub recorded: TrackHandle,
    volume: f32,
}

impl Bus {
    pub fn set_volume(&mut self, volume: f32) {
        let volume = if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        if volume == self.volume {
            return;
        }
        self.volume = volume;
        let level = Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0));
        self.synthesised.set_volume(level, Tween::default());
        self.recorded.set_volume(level, Tween::default());
    }

    pub fn is_muted(&self) -> bool {
        self.volume == 0.0
    }
}

/// Keeps the reverb's tail from decaying into denormal numbers, which some processors handle
/// many times more slowly.
struct DenormalGuard;

impl Effect for DenormalGuard {
    fn process(&mut self, input: &mut [Frame], _dt: f64, _info: &Info) {
        const INAUDIBLE: f32 = 1e-15;
        if let Some(first) = input.first_mut() {
            *first += Frame::from_mono(INAUDIBLE);
        }
    }
}
