//! One weapon in action, in a small room that is played by the game's own rules.

use super::objects::MiniBoss;
use super::{FIRE_BUTTON, HeroTuning, PowerLevel, ShooterSettings, ShooterWorld, Tuning};
use crate::base::id::Id;
use crate::base::math::{Ticks, wave};
use crate::games::Typed;
use crate::model::game;
use crate::model::level::{Level, Settings};
use crate::model::path::{Path, Point};
use crate::model::weapon::{OwnedWeapon, Timing, Weapon};
use crate::scene::{Item, Scene};
use crate::schema;
use crate::schema::appearance::Appearance;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use crate::sim::simulation::Simulation;
use glam::{Vec2, vec2};

const SIZE: Vec2 = vec2(560.0, 560.0);
/// Stands in for the owner's chance and the path's cues.
const BEAT: Ticks = 50;
/// So that an edit is seen at once.
const WARM_UP: Ticks = 200;

#[derive(Clone)]
pub struct WeaponPreview {
    world: ShooterWorld,
    input: Input,
    /// The clock at the world's tick.
    clock: f32,
}

impl WeaponPreview {
    /// The hero fires it if it is in a power level, and otherwise it is fired at the hero, by
    /// `owner` if that is an enemy.
    pub fn new(
        tuning: &game::Tuning,
        OwnedWeapon { weapon: id, owner }: OwnedWeapon,
        clock: f32,
    ) -> Option<Self> {
        let entry: &dyn std::any::Any = tuning.entry("weapon", id)?;
        let mut weapon = schema::clamped(entry.downcast_ref::<Weapon>()?);
        let mut own = tuning.get::<Tuning>().cloned().unwrap_or_else(|| {
            let figure = Appearance {
                picture: tuning.hero_picture().into(),
                ..HeroTuning::default().figure
            };
            (weapon.steps, weapon.beam) = Default::default();
            Tuning { hero: HeroTuning { figure, ..HeroTuning::default() }, ..Tuning::default() }
        });
        let is_heros = own.hero.power.iter().any(|level| level.weapons.contains(&Some(id)));
        if weapon.timing != Timing::Steady && !is_heros {
            (weapon.timing, weapon.every) = (Timing::Steady, BEAT);
        }
        own.weapons.insert(id, weapon);
        (own.hero.power, own.hero.speed) = (vec![PowerLevel { weapons: vec![Some(id)] }], 1.5);
        let owner =
            own.enemies.iter().min_by_key(|(its, enemy)| (*its != owner, enemy.weapon != Some(id)));
        let (at, post) = (SIZE * vec2(0.5, if is_heros { 0.15 } else { 0.35 }), Id::named("post"));
        let foe = MiniBoss {
            path: Some(post),
            weapons: Vec::from_iter((!is_heros).then_some(Some(id))),
            health: 100_000,
            damage: 1,
            figure: owner.map_or(MiniBoss::default().figure, |(_, enemy)| enemy.figure.clone()),
            ..MiniBoss::default()
        };
        let room = ShooterSettings {
            size: SIZE,
            start: SIZE * vec2(0.5, 0.92),
            ..ShooterSettings::default()
        };
        let mut level = Level::new("", Settings::Shooter(room));
        level.objects.insert(post, Path::through([Point::corner(at)]).into());
        level.objects.insert(Id::named("foe"), foe.into());
        let (tuning, setup) =
            (game::Tuning::Shooter(own), Setup { invincible: true, ..Setup::default() });
        let world = ShooterWorld::start(Typed::of(&level, &tuning)?, &setup);
        let input = if is_heros { Input::NONE.with(FIRE_BUTTON) } else { Input::NONE };
        let mut preview = Self { world, input, clock };
        (0..WARM_UP).for_each(|_| preview.step());
        Some(preview)
    }

    /// The hero strolls from side to side.
    fn step(&mut self) {
        let goes_right = wave(self.world.tick() as f32 / 480.0 + 0.25) > 0.0;
        let input = self.input.with(if goes_right { Button::RIGHT } else { Button::LEFT });
        self.world.step(&[input], &mut Events::default());
        self.world.state.heroes[0].safe = 0;
    }

    /// Plays on to this time, or a little way toward it.
    pub fn scene(&mut self, clock: f32) -> Scene {
        const MOST_TICKS: f32 = 8.0;
        self.clock = self.clock.clamp(clock - MOST_TICKS, clock);
        let due = (clock - self.clock).floor();
        self.clock += due;
        (0..due as u32).for_each(|_| self.step());
        let mut scene = Scene::new(SIZE, clock);
        scene.add(Item::Starfield);
        self.world.draw(clock - self.clock, &mut scene);
        scene
    }
}
