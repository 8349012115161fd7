//! The high scores: entering a name for one, and the table.

use super::context::Context;
use super::flow::Flow;
use super::menu::{Action, Column, Grid, MIDDLE, Menu, Row, cycled, plain};
use super::stack::{Screen, Stack};
use crate::input::controls::Device;
use crate::saves::{Scores, TABLE_ROWS};
use triptych_core::base::format::grouped;
use triptych_core::base::math::{Rect, wave};
use triptych_core::scene::{Align, Color, Scene, Text};
use triptych_core::{Vec2, vec2};

const LONGEST_NAME: usize = 12;
/// What Up and Down cycle a letter through, for those with no keyboard.
const DIAL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
/// The keys on the screen, for those with only fingers. The last of all erases.
const KEYS: [&str; 4] = ["1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM. "];
const KEY_PITCH: Vec2 = vec2(76.0, 72.0);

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

/// The menu on which a name is typed with fingers.
pub fn keyboard<A>() -> Menu<Action<A>> {
    let across = KEYS[0].len();
    let letters = KEYS.iter().flat_map(|line| line.chars()).map(Some).chain([None]);
    let key = |letter: Option<char>| match letter {
        Some(' ') => Row::new("Space", Action::Letter(letter)),
        Some(sign) => Row::new(&sign.to_string(), Action::Letter(letter)),
        None => Row::new("Erase", Action::Letter(letter)),
    };
    let cell = |index: usize| {
        let place = vec2((index % across) as f32 - 4.5, (index / across) as f32);
        Some(Rect::centred(vec2(MIDDLE, 262.0) + place * KEY_PITCH, KEY_PITCH - 4.0))
    };
    let grid = Grid { across, cells: (0..letters.clone().count()).map(cell).collect() };
    let rows = letters.map(key).chain([Row::new("OK", Action::EnterScore)]);
    let menu = Menu::new(rows, Column::centred(552.0, 260.0)).after_cells(grid);
    menu.on_card("Your score", 6.0, 594.0, 790.0).after_play()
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

    pub(super) fn draw(&self, menu: &Menu, cx: &Context, scene: &mut Scene) {
        let (palette, has_keys) = (scene.palette(), cx.device == Device::Touch);
        let (score_at, field_at) = match has_keys {
            true => (vec2(200.0, 160.0), vec2(580.0, 160.0)),
            false => (vec2(MIDDLE, 210.0), vec2(MIDDLE, 356.0)),
        };
        let score = Text::new(grouped(final_score(cx) as usize), score_at, 64.0, palette.chosen);
        scene.add(score.within(360.0, 90.0));
        let field = Rect::centred(field_at, vec2(360.0, 60.0));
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
        for (row, cell) in menu.rows.iter().zip(menu.grid.cells.iter().flatten()) {
            scene.panel(*cell, 12.0, palette.highlight);
            let size = if row.label.len() > 1 { 19.0 } else { 30.0 };
            scene.add(
                Text::new(row.label.clone(), cell.centre(), size, palette.text).within(66.0, 50.0),
            );
        }
        if !has_keys {
            let how = if cx.device == Device::Pad {
                "Dial your name"
            } else {
                "Type your name, or dial it"
            };
            scene.add(plain(how, vec2(MIDDLE, 300.0), 18.0, palette.faint));
            let dialling = "↑ ↓ letter    → add    ← delete";
            scene.add(plain(dialling, vec2(MIDDLE, 412.0), 14.0, palette.disabled));
        }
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
