//! One level being played in real time: ticks, their sounds and sparks, and a record of the inputs.

mod particles;
mod party;

pub use party::party_of;

use crate::audio::Mixer;
use crate::input::controls::{Device, Due};
use crate::input::couch::SeatKeys;
use crate::saves::Settings;
use particles::Particles;
use std::sync::Arc;
use std::time::Duration;
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, TICKS_PER_SECOND, Ticks};
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::level::Level;
use triptych_core::scene::{ClipSprite, Color, Item, Scene, Text, TextStyle};
use triptych_core::sim::event::Events;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::multiplayer::Roll;
use triptych_core::sim::replay::{Recording, Replay};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, Status, World};
use triptych_core::{Vec2, vec2};

/// After a longer stall than this, in ticks, the game loses time and does not race to catch up.
const LONGEST_FRAME: f32 = 8.0;
const NAME_SHOWN_FOR: f32 = 130.0;
const WIN_SHOWN_FOR: f32 = 150.0;
const BLAZE_SHOWN_FOR: f32 = 290.0;
const LOSS_SHOWN_FOR: f32 = 200.0;
const LEAVES_IN: f32 = 32.0;
/// The explosion gets this long before the words and the jingle.
const VERDICT_AFTER: f32 = 35.0;

/// A frame's length in ticks.
pub fn ticks_in(frame: Duration) -> f32 {
    (frame.as_secs_f32() * TICKS_PER_SECOND as f32).min(LONGEST_FRAME)
}

/// Is told of each tick that is recorded.
pub type Watcher<'a> = &'a mut dyn FnMut(&[Input], &World, &Events);

pub struct Run {
    game: Arc<Game>,
    level: Arc<Level>,
    /// The level as it is seen in play.
    scenery: Level,
    setup: Setup,
    world: World,
    recording: Recording,
    particles: Particles,
    /// Ticks since the start, with their fraction.
    clock: f64,
    ticks_run: u64,
    decided_at: Option<f64>,
    decided_tick: Ticks,
    /// It was handed the same tick again, so there is nothing to blend.
    held_up: bool,
    /// Who a party's players are, and the keys of those who are at this screen.
    pub roll: Roll,
    pub keys: SeatKeys,
    /// What one who plays alone has last used.
    pub device: Device,
    /// A rival, who is only drawn.
    pub ghost: Vec<Item>,
}

impl Run {
    pub fn new(game: Arc<Game>, level: Arc<Level>, setup: Setup) -> Self {
        let world = simulation::start(&level, &game.tuning, &setup);
        Self::resume(game, level, setup, world, Recording::default())
    }

    /// Goes on from a world that `recording` has led to.
    pub fn resume(
        game: Arc<Game>,
        level: Arc<Level>,
        setup: Setup,
        world: World,
        recording: Recording,
    ) -> Self {
        let (particles, tick) = (Particles::new(setup.seed), recording.inputs.len());
        let scenery = (*level).clone().without_stand_ins();
        let run = Self {
            game,
            level,
            scenery,
            setup,
            world,
            recording,
            particles,
            clock: 0.0,
            ticks_run: 0,
            decided_at: None,
            decided_tick: 0,
            held_up: false,
            roll: Roll::default(),
            keys: SeatKeys::default(),
            device: Device::default(),
            ghost: Vec::new(),
        };
        run.at(tick)
    }

    /// With its clock at this tick.
    pub fn at(self, tick: usize) -> Self {
        let decided_at = (self.world.status() != Status::Running).then_some(tick as f64);
        Self { clock: tick as f64, ticks_run: tick as u64, decided_at, ..self }
    }

    /// How many have been recorded.
    pub fn ticks(&self) -> usize {
        self.recording.inputs.len()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn tuning(&self) -> &Tuning {
        &self.game.tuning
    }

    /// The size of its scenes.
    pub fn screen(&self) -> Vec2 {
        self.level.screen(&self.game.tuning)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Lets `ticks` pass. `input` is asked once for each whole tick and each player.
    pub fn advance(&mut self, ticks: f32, mut input: impl FnMut(Due) -> Input, mixer: &mut Mixer) {
        self.advance_watched(ticks, &mut input, &mut |_, _, _| {}, mixer);
    }

    pub fn advance_watched(
        &mut self,
        ticks: f32,
        input: &mut dyn FnMut(Due) -> Input,
        watch: Watcher,
        mixer: &mut Mixer,
    ) {
        self.pass(ticks, mixer, &mut |run, events| {
            let (mut frame_inputs, players) = ([Input::NONE; SEATS], run.setup.players());
            (0..players).for_each(|seat| frame_inputs[seat] = input(run.due(seat)));
            if run.decided_at.is_some() {
                return run.world.step_after_end(&frame_inputs[..players], events);
            }
            run.world.step(&frame_inputs[..players], events);
            run.recording.note(&frame_inputs[..players], &run.world);
            watch(&frame_inputs[..players], &run.world, events);
        });
    }

    /// Lets `ticks` pass in a match that is played elsewhere. `step` is asked once for each whole
    /// tick, for what has happened and the world to show.
    pub fn follow(
        &mut self,
        ticks: f32,
        mixer: &mut Mixer,
        mut step: impl FnMut(Due, &mut Events) -> Option<World>,
    ) {
        self.pass(ticks, mixer, &mut |run, events| {
            let (world, before) = (step(run.due(0), events), run.world.tick());
            match world {
                _ if run.decided_at.is_some() => run.world.step_after_end(&[], events),
                Some(world) => run.world = world,
                None => {}
            }
            run.held_up = run.world.tick() == before;
        });
    }

    fn due(&self, seat: usize) -> Due<'_> {
        Due {
            tick: self.recording.inputs.len(),
            left: (self.clock as u64 - self.ticks_run + 1) as u32,
            kind: self.level.kind(),
            size: self.screen(),
            party: self.world.multiplayer(),
            seat,
        }
    }

    fn pass(
        &mut self,
        ticks: f32,
        mixer: &mut Mixer,
        step: &mut dyn FnMut(&mut Self, &mut Events),
    ) {
        let before = self.since_decided();
        self.clock += f64::from(ticks);
        while self.ticks_run < self.clock as u64 {
            let mut events = Events::default();
            self.ticks_run += 1;
            self.particles.step();
            step(self, &mut events);
            self.tell(&events, mixer);
            if self.world.status() != Status::Running && self.decided_at.is_none() {
                (self.decided_at, self.decided_tick) =
                    (Some(self.ticks_run as f64), self.world.tick());
            }
        }
        if self.announces() && before < VERDICT_AFTER && self.since_decided() >= VERDICT_AFTER {
            mixer.play(if self.world.status() == Status::Won { "win" } else { "game_over" }, 0.0);
        }
    }

    fn tell(&mut self, events: &Events, mixer: &mut Mixer) {
        const WIDEST_PAN: f32 = 0.6;
        let view = Rect::at(self.world.camera(1.0), self.level.view(&self.game.tuning));
        let panes = self.world.multiplayer().map(|party| party.panes(self.roll.seen_by, 1.0));
        let views = panes.map_or(vec![view], |panes| panes.iter().map(|pane| pane.shows).collect());
        for event in &events.0 {
            // What happens well out of sight is not heard, and shakes nothing.
            if let Some(view) = views.iter().find(|view| view.grown(view.size()).contains(event.at))
            {
                let side = (2.0 * (event.at.x - view.min.x) / view.size().x - 1.0).clamp(-1.0, 1.0);
                mixer.play(&event.sound, side * WIDEST_PAN);
                self.particles.show(event);
            }
        }
    }

    /// The level's own tick when it was decided.
    pub fn decided_tick(&self) -> Ticks {
        self.decided_tick
    }

    /// Whether the level's name and its outcome get banners.
    fn announces(&self) -> bool {
        self.level.kind().info().has_banners && self.world.status() != Status::Left
    }

    fn since_decided(&self) -> f32 {
        self.decided_at.map_or(0.0, |then| (self.clock - then) as f32)
    }

    /// Whether the level is decided, and its last words have been shown for long enough.
    pub fn is_over(&self) -> bool {
        self.since_decided()
            >= match self.world.status() {
                Status::Left => LEAVES_IN,
                _ if !self.announces() => BLAZE_SHOWN_FOR,
                Status::Won => WIN_SHOWN_FOR,
                _ => LOSS_SHOWN_FOR,
            }
    }

    pub fn tune(&self) -> Option<&str> {
        (self.world.status() != Status::Lost)
            .then(|| self.world.tune().unwrap_or(self.level.tune()).as_str())
    }

    /// The run, once it is decided.
    pub fn replay(&self) -> Option<Replay> {
        self.decided_at.and_then(|_| self.so_far())
    }

    /// Unless it is too long for a replay.
    pub fn so_far(&self) -> Option<Replay> {
        (self.ticks() <= limits::REPLAY_TICKS as usize).then(|| {
            self.recording.clone().cut_short(&self.world).into_replay(
                &self.level,
                &self.game.tuning,
                self.setup.clone(),
            )
        })
    }

    fn blend(&self) -> f32 {
        if self.held_up { 1.0 } else { self.clock.fract() as f32 }
    }

    fn shake(&self, settings: &Settings) -> Vec2 {
        if settings.shake_and_flash { self.particles.shake(self.clock as f32) } else { Vec2::ZERO }
    }

    fn draw_alone(&self, settings: &Settings, scene: &mut Scene) {
        let (blend, shake) = (self.blend(), self.shake(settings));
        let (view, whole) = (self.level.view(&self.game.tuning), Rect::of_size(scene.size));
        let is_zoomed = view != scene.size;
        if is_zoomed {
            scene.add(Item::Pane { size: view, into: whole });
        }
        // A backdrop that fills the room exactly cannot shake without showing its edge.
        let (camera, scrolls) = (self.world.camera(blend), self.level.kind().info().scrolls);
        scene.add(Item::Camera(if scrolls { camera - shake } else { camera }));
        self.scenery.draw_backdrop(scene);
        scene.add(Item::Camera(camera - shake));
        self.world.draw(blend, scene);
        scene.items.extend(self.ghost.iter().cloned());
        self.particles.draw(blend, scene);
        scene.add(match is_zoomed {
            true => Item::Inset { size: scene.size, into: whole },
            false => Item::Camera(Vec2::ZERO),
        });
    }

    pub fn scene(&self, settings: &Settings) -> Scene {
        let mut scene =
            Scene::new(self.screen(), self.clock as f32).styled(self.game.about.style());
        match self.world.multiplayer() {
            Some(party) => self.draw_party(party, settings, &mut scene),
            None => self.draw_alone(settings, &mut scene),
        }
        if settings.shake_and_flash {
            self.particles.draw_flash(&mut scene);
        } else {
            for item in &mut scene.items {
                if let Item::Sprite(sprite) | Item::Clip(ClipSprite { sprite, .. }) = item {
                    sprite.flash = 0.0;
                }
            }
        }
        match self.world.multiplayer() {
            Some(party) => party.draw_roll(&self.roll, &mut scene),
            None => {
                let keys = |it| settings.bindings.label_on(self.device, self.level.kind(), it);
                self.world.draw_display(&keys, &mut scene)
            }
        }
        if self.announces() {
            self.draw_words(&mut scene);
        }
        scene
    }

    fn draw_words(&self, scene: &mut Scene) {
        const FADE: f32 = 14.0;
        let palette = scene.palette();
        let naming = (scene.clock.min(NAME_SHOWN_FOR - scene.clock) / FADE).min(1.0);
        if naming > 0.0 {
            let name = Text::new(
                self.level.name.clone(),
                vec2(scene.size.x / 2.0, self.level.kind().info().name_banner_y),
                26.0,
                palette.text.faded(naming),
            );
            scene.add(name.within(scene.size.x * 0.6, 40.0));
        }
        let opacity = ((self.since_decided() - VERDICT_AFTER) / FADE).min(1.0);
        if opacity <= 0.0 {
            return;
        }
        let (about, at) =
            (&self.game.about, scene.size * vec2(0.5, 0.46) + vec2(0.0, 12.0 * (1.0 - opacity)));
        let words = self.battle_verdict();
        let words = words.as_deref().or(self.world.verdict());
        let verdict = if self.world.status() == Status::Won {
            Text::new(words.unwrap_or(&about.level_won), at, 68.0, Color::WHITE.faded(opacity))
                .styled(TextStyle::Banner)
        } else {
            scene.panel(Rect::of_size(scene.size), 0.0, palette.shade.faded(0.55 * opacity));
            Text::new(words.unwrap_or(&about.game_over), at, 52.0, Color::CORAL.faded(opacity))
        };
        scene.add(verdict.within(scene.size.x * 0.85, scene.size.y * 0.35));
    }
}
