//! Controls on the screen, for two thumbs: a direction pad, a button for each ability, and Pause.
//!
//! They are laid out on the whole window, in its logical pixels, so that on a phone they lie in
//! the bars beside the game and have the same size whatever the game's is.

use super::controls::button_face;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Item, Scene, Text, TextStyle};
use triptych_core::sim::button::Button;
use triptych_core::sim::input::Input;
use triptych_core::{Vec2, vec2};

const WAYS: [(Button, Vec2); 4] = [
    (Button::LEFT, Vec2::NEG_X),
    (Button::RIGHT, Vec2::X),
    (Button::UP, Vec2::NEG_Y),
    (Button::DOWN, Vec2::Y),
];
/// From the bottom left corner.
const PAD: Vec2 = vec2(84.0, -100.0);
const PAD_RADIUS: f32 = 74.0;
const DEAD_ZONE: f32 = 12.0;
/// The cosine of the angle within which a thumb holds a way. Up and Down get the narrower one,
/// since a running hero who is told to crouch stops.
const SIDEWAYS: f32 = 0.38;
const UPRIGHT: f32 = 0.56;
/// From the bottom right corner, with their radii. The first is the one that is pressed most.
const BUTTONS: [(Vec2, f32); 4] = [
    (vec2(-54.0, -78.0), 40.0),
    (vec2(-128.0, -48.0), 30.0),
    (vec2(-118.0, -134.0), 30.0),
    (vec2(-48.0, -162.0), 30.0),
];
/// How far outside a button a thumb still presses it.
const MISSES_BY: f32 = 30.0;
/// From the top right corner.
const PAUSE: Vec2 = vec2(-36.0, 36.0);
const PAUSE_RADIUS: f32 = 24.0;

/// Which controls are shown, and on how large a window.
pub struct TouchLayout {
    pub window: Vec2,
    /// The game's buttons, each with whether it has a use just now. One that has none keeps its
    /// place, so that no other moves from under a thumb.
    pub buttons: Vec<(Button, bool)>,
}

impl TouchLayout {
    fn pad(&self) -> Vec2 {
        vec2(0.0, self.window.y) + PAD
    }

    fn ways(&self) -> impl Iterator<Item = (Button, Vec2)> {
        WAYS.into_iter().filter(|(way, _)| self.buttons.contains(&(*way, true)))
    }

    /// Each with its middle and its radius.
    pub fn round_buttons(&self) -> impl Iterator<Item = (Button, Vec2, f32)> {
        let is_a_way = |button: Button| WAYS.iter().any(|(way, _)| *way == button);
        let placed = self.buttons.iter().filter(move |(it, _)| !is_a_way(*it)).zip(BUTTONS);
        placed.filter_map(|((button, is_used), (at, radius))| {
            is_used.then_some((*button, self.window + at, radius))
        })
    }

    fn pause(&self) -> Vec2 {
        vec2(self.window.x, 0.0) + PAUSE
    }

    pub fn is_on_pause(&self, at: Vec2) -> bool {
        at.distance(self.pause()) < PAUSE_RADIUS + 10.0
    }

    pub fn is_on_a_button(&self, at: Vec2) -> bool {
        self.round_buttons().any(|(_, middle, radius)| at.distance(middle) < radius + 8.0)
    }

    /// What a finger holds. One that came down on the left steers, however far it then slides.
    pub fn held_by(&self, came_down: Vec2, at: Vec2) -> Input {
        if came_down.x >= self.window.x / 2.0 {
            let gaps =
                self.round_buttons().map(|(it, middle, radius)| (it, at.distance(middle) - radius));
            let nearest =
                gaps.filter(|(_, gap)| *gap < MISSES_BY).min_by(|a, b| a.1.total_cmp(&b.1));
            return nearest.map(|(button, _)| button).into_iter().collect();
        }
        let only_sideways = self.ways().all(|(_, way)| way.y == 0.0);
        let lean = (at - self.pad()) * if only_sideways { Vec2::X } else { Vec2::ONE };
        let is_held = |way: Vec2| {
            let least = if way.y == 0.0 { SIDEWAYS } else { UPRIGHT };
            lean.length() > DEAD_ZONE && lean.normalize().dot(way) > least
        };
        self.ways().filter(|(_, way)| is_held(*way)).map(|(button, _)| button).collect()
    }

    pub fn draw(&self, held: Input, scene: &mut Scene) {
        scene.add(Item::Window { size: self.window });
        let mut key = |at: Vec2, radius: f32, face: &str, size: f32, is_held: bool| {
            let (rim, fill) = match is_held {
                true => (Color::MINT, Color::MINT.mixed(Color::NIGHT, 0.5)),
                false => (Color::WHITE.faded(0.4), Color::DUSK.faded(0.8)),
            };
            for (radius, color) in [(radius, rim), (radius - 2.0, fill)] {
                scene.panel(Rect::centred(at, Vec2::splat(2.0 * radius)), radius, color);
            }
            let face = Text::new(face, at, size, Color::WHITE).styled(TextStyle::Bold);
            scene.add(face.within(1.8 * radius, 1.8 * radius));
        };
        let radius = if self.ways().count() > 2 { 27.0 } else { 35.0 };
        for (button, way) in self.ways() {
            let at = self.pad() + way * (PAD_RADIUS - radius);
            key(at, radius, button_face(button), 24.0, held.holds(button));
        }
        for (button, at, radius) in self.round_buttons() {
            key(at, radius, button_face(button), 0.45 * radius, held.holds(button));
        }
        key(self.pause(), PAUSE_RADIUS, "", 1.0, false);
        for side in [-5.0, 5.0] {
            let bar = Rect::centred(self.pause() + vec2(side, 0.0), vec2(5.0, 18.0));
            scene.panel(bar, 2.0, Color::WHITE);
        }
    }
}

/// Over a game that is wider than it is tall, in a window that is not.
pub fn draw_turning_hint(window: Vec2, scene: &mut Scene) {
    if window.x < window.y && scene.size.x > scene.size.y {
        let bar = (window.y - window.x * scene.size.y / scene.size.x) / 2.0;
        let at = vec2(window.x / 2.0, (bar - 30.0).max(24.0));
        scene.add(Item::Window { size: window });
        let words = Text::new("Turn your phone for a larger picture", at, 17.0, Color::MOON);
        scene.add(words.within(window.x - 30.0, 30.0));
    }
}
