//! Keeps one tune looping, and cross-fades to the next.

use crate::logging::OrLog;
use std::{collections::VecDeque, time::Duration};

use kira::{
    Decibels, Easing, Mix, Tween,
    effect::{
        delay::DelayBuilder,
        filter::{FilterBuilder, FilterMode},
    },
    track::{TrackBuilder, TrackHandle, TrackPlaybackState},
};

use super::buses::Bus;
use super::composition::Echo;
use super::library;
use super::recording::{Recording, Recordings};
use super::sequencer::Sequencer;

const CROSS_FADE: Duration = Duration::from_millis(400);
/// kira fades in decibels, which leaves a hole half way. This curve meets at -3.75 dB instead.
const FADE_POWER: i32 = 4;
/// Bounds the work when the tune changes many times within one fade.
const MAX_FADING: usize = 3;

/// Only the melody's range echoes, so that the bass and the cymbals stay tight.
const ECHO_LOW_CUT_HZ: f64 = 450.0;
const ECHO_HIGH_CUT_HZ: f64 = 3500.0;
const ECHO_MIX: Mix = Mix(0.25);

#[derive(Default)]
pub struct Jukebox {
    name: Option<String>,
    playing: Option<TrackHandle>,
    /// Dropping a track cuts it off, so each is held until its fade is over.
    fading: VecDeque<TrackHandle>,
}

impl Jukebox {
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn select(&mut self, name: Option<&str>, bus: &mut Bus, recordings: &mut Recordings) {
        self.fading.retain(|track| track.state() != TrackPlaybackState::Paused);
        if name != self.name() {
            self.name = name.map(str::to_owned);
            self.restart(bus, recordings);
        }
    }

    pub fn restart(&mut self, bus: &mut Bus, recordings: &mut Recordings) {
        if let Some(mut old) = self.playing.take() {
            old.pause(fade(Easing::InPowi(FADE_POWER)));
            if self.fading.len() >= MAX_FADING {
                self.fading.pop_front();
            }
            self.fading.push_back(old);
        }
        self.playing = self.name().and_then(|name| start(name, bus, recordings));
    }
}

fn start(name: &str, bus: &mut Bus, recordings: &mut Recordings) -> Option<TrackHandle> {
    let mut builder = TrackBuilder::new().volume(Decibels::SILENCE);
    let mut track;
    let failure = format_args!("the tune {name} was not played");
    if let Some(recording) = recordings.open(name) {
        track = bus.recorded.add_sub_track(builder).or_warn(failure)?;
        match recording {
            Recording::Whole(sound) => _ = track.play(sound.loop_region(..)).or_warn(failure)?,
            Recording::Streamed(mut stream) => {
                stream.looping = true;
                track.play(stream).or_warn(failure)?;
            }
        }
    } else {
        let composition = library::tune(name)?.or_warn(failure)?;
        if let Some(echo) = composition.echo {
            builder.add_effect(delay(echo, composition.step));
        }
        track = bus.synthesised.add_sub_track(builder).or_warn(failure)?;
        track.play(Sequencer::looping(composition)).or_warn(failure)?;
    }
    track.set_volume(Decibels::IDENTITY, fade(Easing::OutPowi(FADE_POWER)));
    Some(track)
}

fn fade(easing: Easing) -> Tween {
    Tween { duration: CROSS_FADE, easing, ..Tween::default() }
}

fn delay(echo: Echo, step: f64) -> DelayBuilder {
    let cut = |mode, hz: f64| FilterBuilder::new().mode(mode).cutoff(hz);
    DelayBuilder::new()
        .delay_time(Duration::from_secs_f64(echo.steps * step))
        .feedback(Decibels(echo.feedback))
        .with_feedback_effect(cut(FilterMode::HighPass, ECHO_LOW_CUT_HZ))
        .with_feedback_effect(cut(FilterMode::LowPass, ECHO_HIGH_CUT_HZ))
        .mix(ECHO_MIX)
}
