//! The sound device: opened in the background when needed, and closed when idle.

use crate::project::jobs::{Fault, Job, Jobs};
use triptych_core::SmolStr;
use triptych_core::schema::Asset;
use triptych_player::audio::Mixer;
use triptych_player::pack::assets::Assets;

const SOUND_LINGERS: f64 = 4.0;
const TUNE_PLAYS_FOR: f64 = 20.0;

pub struct AudioOutput {
    jobs: Jobs,
    /// False where there must be no sound, as in tests.
    enabled: bool,
    mixer: Mixer,
    opening: Option<Job<Mixer>>,
    needed_until: Option<f64>,
    waiting: Option<(Asset, SmolStr)>,
    /// The tune that is being tried out.
    pub tune: Option<SmolStr>,
}

impl AudioOutput {
    pub fn new(jobs: &Jobs, enabled: bool) -> Self {
        Self {
            jobs: jobs.clone(),
            enabled,
            mixer: Mixer::silent(),
            opening: None,
            needed_until: None,
            waiting: None,
            tune: None,
        }
    }

    /// The mixer, which is silent until the device has opened.
    pub fn mixer(&mut self, ctx: &egui::Context, assets: &Assets) -> &mut Mixer {
        if self.needed_until.replace(ctx.time() + SOUND_LINGERS).is_none() && self.enabled {
            let recordings = assets.recordings.clone();
            self.opening = Some(self.jobs.spawn("Opening the sound device", move |_| {
                let mut mixer = Mixer::new();
                mixer.set_recordings(recordings);
                mixer
            }));
        }
        self.mixer.follow_device();
        &mut self.mixer
    }

    pub fn set_assets(&mut self, assets: &Assets) {
        if self.needed_until.is_some() {
            self.mixer.set_recordings(assets.recordings.clone());
        }
    }

    /// Plays a sound, or starts or stops a tune.
    pub fn audition(&mut self, ctx: &egui::Context, assets: &Assets, kind: Asset, name: SmolStr) {
        self.mixer(ctx, assets);
        let was_playing = self.tune.as_ref() == Some(&name);
        self.hush();
        self.waiting = (!was_playing).then_some((kind, name));
    }

    pub fn hush(&mut self) {
        self.tune = None;
        self.mixer.set_tune(None);
    }

    pub fn update(&mut self, ctx: &egui::Context) -> Result<(), Fault> {
        if let Some(opened) = self.opening.as_ref().and_then(Job::take) {
            self.opening = None;
            self.mixer = opened?;
        }
        match self.waiting.take_if(|_| self.opening.is_none()) {
            Some((Asset::Tune, name)) => {
                self.mixer.set_tune(Some(&name));
                (self.tune, self.needed_until) = (Some(name), Some(ctx.time() + TUNE_PLAYS_FOR));
            }
            Some((_, name)) => self.mixer.play(&name, 0.0),
            None => {}
        }
        match self.needed_until.map(|until| until - ctx.time()) {
            Some(left) if left > 0.0 => ctx.request_repaint_after_secs(left as f32),
            Some(_) => *self = Self::new(&self.jobs, self.enabled),
            None => {}
        }
        Ok(())
    }
}
