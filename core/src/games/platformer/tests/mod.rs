//! The rules, each tried on a small level that is drawn in its test.

mod abilities;
mod bounding;
mod camera;
mod cast;
mod cheating;
mod collecting;
mod company;
mod crowds;
mod enemies;
mod hazards;
mod kinds;
mod living;
mod mechanisms;
mod meeting;
mod moving;
mod random;
mod random_rules;
mod refuting;
mod reviewing;
mod rooms;
mod rule_problems;
mod rules;
mod solving;
mod surfaces;
mod vehicles;
mod worlds;

use super::objects::*;
use super::*;
use crate::base::id::Id;
use crate::games::Typed;
use crate::games::registry::Object;
use crate::model::game;
use crate::model::kind::Kind;
use crate::model::level::Role;
use crate::model::level::{Level, Settings};
use crate::model::patrol::Patrol;
use crate::model::terrain::{CELLS, Terrain, TerrainGrid};
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::multiplayer::Player;
use crate::sim::setup::Setup;
use crate::sim::simulation::{Simulation, Status};
use glam::{IVec2, ivec2};

const LEFT: Button = Button::LEFT;
const RIGHT: Button = Button::RIGHT;
const UP: Button = Button::UP;
const DOWN: Button = Button::DOWN;
const JUMP: Button = Button::JUMP;
const ACTION: Button = Button::ACTION;
const SHOOT: Button = Button::SHOOT;
const DASH: Button = DASH_BUTTON;

/// Rows of terrain, in which `@` is the start, `$` a treasure, `G` the goal, `C` a crate, `*` a
/// floor bomb, and a digit the object at that place in `cast`, counted from 1.
fn draw(rows: &[&str], cast: &[Object]) -> Level {
    let mut level = Level::new("", Settings::Platformer(PlatformerSettings::default()));
    level.terrain = TerrainGrid::new(ivec2(rows[0].chars().count() as i32, rows.len() as i32));
    for (row, y) in rows.iter().zip(0..) {
        for (letter, x) in row.chars().zip(0..) {
            let mut object = match letter {
                '@' => Start::default().into(),
                '$' => Treasure::default().into(),
                'G' => Goal::default().into(),
                'C' => Crate::default().into(),
                '*' => Bomb::default().into(),
                '1'..='6' => cast[letter as usize - '1' as usize].clone(),
                _ => {
                    level
                        .terrain
                        .set(ivec2(x, y), Terrain::read(&mut letter.to_string().as_str()).unwrap());
                    continue;
                }
            };
            Object::transform_to(&mut object, ivec2(x, y));
            let first = id(letter).filter(|id| !level.objects.contains(*id));
            level.objects.insert(
                first.unwrap_or(Id::try_from(smol_str::format_smolstr!("{x}-{y}")).unwrap()),
                object,
            );
        }
    }
    level
}

impl Object {
    fn transform_to(&mut self, cell: IVec2) {
        self.transform(glam::Affine2::from_translation(cell.as_vec2() * CELL));
    }
}

/// The id of the first object that is drawn with a digit.
fn id(digit: char) -> Option<Id> {
    Id::try_from(smol_str::format_smolstr!("{digit}")).ok()
}

fn gift(gift: Gift) -> Object {
    Pickup { gift, ..Pickup::default() }.into()
}

fn vehicle(machine: Machine) -> Object {
    Vehicle { machine, ..Vehicle::default() }.into()
}

/// One that goes so many cells to the right and back, at a cell a second, with a second's wait.
fn creature(species: Species, goes: f32) -> Object {
    let patrol = Patrol { to: vec2(goes * CELL, 0.0), speed: 1.0, ..Patrol::default() };
    Creature { species, patrol, ..Creature::default() }.into()
}

fn switch(works: char) -> Object {
    Switch { works: vec![id(works)], ..Switch::default() }.into()
}

struct Run {
    world: PlatformerWorld,
    events: Events,
    /// The greatest height that the hero's feet have had, in cells above where they began.
    highest: f32,
    began: Vec2,
}

impl Run {
    fn on(rows: &[&str]) -> Self {
        Self::with(rows, [])
    }

    fn with<const N: usize>(rows: &[&str], cast: [Object; N]) -> Self {
        Self::of(&draw(rows, &cast), Tuning::default(), Loadout::default())
    }

    fn riding<const N: usize>(machine: Machine, rows: &[&str], cast: [Object; N]) -> Self {
        Self::of(
            &draw(rows, &cast),
            Tuning::default(),
            Loadout { rides: true, machine, ..Loadout::default() },
        )
    }

    fn of(level: &Level, tuning: Tuning, outfit: Loadout) -> Self {
        let world = PlatformerWorld::start(
            Typed::of(level, &game::Tuning::Platformer(tuning)).unwrap(),
            &Setup { outfit, ..Setup::default() },
        );
        let began = world.hero().feet.px() / CELL;
        let mut run = Self { world, events: Events::default(), highest: 0.0, began };
        run.tap(&[]);
        run
    }

    /// For one tick.
    fn tap(&mut self, buttons: &[Button]) -> &mut Self {
        self.world.step(&[buttons.iter().copied().collect()], &mut self.events);
        self.highest = self.highest.max(self.began.y - self.feet().y);
        self
    }

    fn hold(&mut self, buttons: &[Button], seconds: f32) -> &mut Self {
        (0..secs(seconds)).for_each(|_| _ = self.tap(buttons));
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        self.hold(&[], seconds)
    }

    /// Returns the seconds that it took.
    #[track_caller]
    fn until(&mut self, buttons: &[Button], done: impl Fn(&Self) -> bool) -> f32 {
        let ticks = (1..=secs(60.0)).find(|_| done(self.tap(buttons)));
        crate::base::math::seconds(ticks.expect("it happens within a minute"))
    }

    /// Walks to the middle of a column, and stops.
    #[track_caller]
    fn go_to(&mut self, column: i32) -> &mut Self {
        let (goal, right) = (column as f32 + 0.5, column as f32 + 0.5 > self.feet().x);
        self.until(&[if right { RIGHT } else { LEFT }], |run| (run.feet().x - goal).abs() < 0.2);
        self.wait(0.15)
    }

    /// In cells a second, over half a second.
    fn pace(&mut self, buttons: &[Button]) -> Vec2 {
        let from = self.feet();
        (self.hold(buttons, 0.5).feet() - from) * 2.0
    }

    fn hero(&self) -> &Hero {
        self.world.hero()
    }

    fn mode(&self) -> Mode {
        self.hero().mode
    }

    /// In cells.
    fn feet(&self) -> Vec2 {
        self.hero().feet.px() / CELL
    }

    fn lives_lost(&self) -> i32 {
        4 - i32::from(self.hero().lives)
    }

    fn heard(&self, sound: &str) -> usize {
        self.events.0.iter().filter(|event| event.sound == sound).count()
    }

    /// How many entities have been taken or destroyed.
    fn gone(&self) -> u32 {
        self.world.state.gone.iter().map(|word| word.count_ones()).sum()
    }

    /// The middles of the crates, in cells, from the left and then the top.
    fn crates(&self) -> Vec<(f32, f32)> {
        let (level_data, state) = (&self.world.level_data, &self.world.state);
        let crates = level_data.ids().filter(|id| {
            level_data.tag(*id) == sim::entity::EntityTag::Crate && !state.is_gone(*id)
        });
        let mut middles: Vec<(f32, f32)> = crates
            .map(|id| (level_data.entity(id).solid(id, state).unwrap().body.centre() / CELL).into())
            .collect();
        middles.sort_by(|a, b| a.partial_cmp(b).unwrap());
        middles
    }
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

const SKY: &str = "........................................";
const FLOOR: &str = "########################################";

/// A long floor with this row on it, under nine rows of sky.
fn field(row: &str) -> Vec<&str> {
    [&[SKY; 9][..], &[row, FLOOR]].concat()
}
