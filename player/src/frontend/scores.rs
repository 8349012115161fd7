//! The high scores: entering a name for one, and the table.

use super::context::Context;
use super::draw::plain;
use super::flows::Flow;
use super::menu::{MIDDLE, cycled};
use super::stack::{Screen, Stack};
use crate::saves::{Scores, TABLE_ROWS};
use triptych_core::base::format::grouped;
use triptych_core::base::math::{Rect, wave};
use triptych_core::scene::{Align, Color, Scene, Text};
use triptych_core::{Vec2, vec2};

const LONGEST_NAME: usize = 12;
/// What Up and Down cycle a letter through, for those with no keyboard.
const DIAL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

#[derive(Clone, Debug, PartialEq)]
pub struct NameEntry {
    pub name: String,
    /// It is still the game's default, which the first key replaces.
    pub offered: bool,
}

fn final_score(cx: &Context) -> u32 {
    cx.run().map_or(0, |run| run.world().score())
}

/// Or goes back to the title, in a game with no high scores.
pub fn ask_name<F: Flow>(stack: &mut Stack<F>, cx: &mut Context) {
    if !cx.game().about.high_scores {
        stack.return_to_title();
        (stack.changes.fades, cx.campaign) = (true, None);
        return;
    }
    let name = cx.game().about.default_name.chars().take(LONGEST_NAME).collect();
    stack.fade_to(Screen::NameEntry(NameEntry { name, offered: true }));
}

/// Turns the last letter `step` places on.
pub fn dial(name: &mut String, step: i32) {
    let current = name.pop().and_then(|last| {
        DIAL.iter().position(|letter| char::from(*letter) == last.to_ascii_uppercase())
    });
    name.push(DIAL[current.map_or(0, |index| cycled(index, step, DIAL.len()))].into());
}

impl NameEntry {
    /// Says whether the edit was allowed.
    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut String)) -> bool {
        let mut name = if self.offered { String::new() } else { self.name.clone() };
        edit(&mut name);
        // A space that was meant to fire does not wipe the offered name.
        let is_allowed = name.chars().count() <= LONGEST_NAME && name != " ";
        if is_allowed {
            *self = Self { name, offered: false };
        }
        is_allowed
    }

    /// Enters the final score under this name. Returns its row, if it earns one.
    pub(super) fn submit(&self, cx: &mut Context) -> Option<usize> {
        // Another window may have added to the table.
        if cx.whole_game {
            match cx.saves.load(&cx.package.game, Scores::FILE) {
                Ok(scores) => cx.scores = scores,
                Err(error) => cx.say(error.to_string()),
            }
        }
        let (typed, score) = (self.name.trim(), final_score(cx));
        let name = if typed.is_empty() { &cx.package.game.about.default_name } else { typed };
        let row = cx.scores.enter(name, score);
        cx.output.sounds.extend(row.map(|_| "high_score"));
        if cx.whole_game {
            cx.save(Scores::FILE, &mut cx.scores.clone());
        }
        row
    }

    pub(super) fn draw(&self, cx: &Context, scene: &mut Scene) {
        let palette = scene.palette();
        scene.add(
            Text::new(grouped(final_score(cx) as usize), vec2(MIDDLE, 210.0), 64.0, palette.chosen)
                .within(400.0, 90.0),
        );
        scene.add(plain("Type your name", vec2(MIDDLE, 300.0), 18.0, palette.faint));
        let field = Rect::centred(vec2(MIDDLE, 356.0), vec2(360.0, 60.0));
        scene.panel(
            field.grown(Vec2::splat(2.0)),
            18.0,
            Color::MINT.faded(0.65 + 0.35 * wave(cx.clock as f32 / 70.0)),
        );
        scene.panel(field, 16.0, palette.shade);
        scene.add(
            Text::new(
                &*self.name,
                field.centre(),
                32.0,
                if self.offered { palette.faint } else { palette.text },
            )
            .within(330.0, 44.0),
        );
        scene.add(plain(
            "or dial it:  ↑ ↓ letter    → add    ← delete",
            vec2(MIDDLE, 412.0),
            14.0,
            palette.disabled,
        ));
    }
}

pub fn draw_table(scores: &Scores, earned: Option<usize>, scene: &mut Scene) {
    let palette = scene.palette();
    for row in 0..TABLE_ROWS {
        let y = 196.0 + 54.0 * row as f32;
        let new = earned == Some(row);
        scene.panel(
            Rect::centred(vec2(MIDDLE, y), vec2(450.0, 46.0)),
            14.0,
            if new { palette.highlight } else { palette.shade.faded(0.45) },
        );
        let entry = scores.best.get(row);
        let color =
            if new { palette.chosen } else { entry.map_or(palette.disabled, |_| palette.text) };
        let (name, score) = entry
            .map_or(("--", "--".into()), |(name, score)| (name.as_str(), grouped(*score as usize)));
        scene.add(Text::new(
            (row + 1).to_string(),
            vec2(204.0, y),
            22.0,
            if row == 0 { palette.chosen } else { palette.faint },
        ));
        scene.add(
            Text::new(name, vec2(238.0, y), 24.0, color).aligned(Align::Left).within(230.0, 34.0),
        );
        scene.add(Text::new(score, vec2(604.0, y), 24.0, color).aligned(Align::Right));
    }
}
