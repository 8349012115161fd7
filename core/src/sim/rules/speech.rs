//! What is being said: its pages, the answers to choose from, and the box that shows them.

use super::board::{Board, Topic};
use super::clauses::{Answer, Say};
use crate::base::hash::Unhashed;
use crate::base::math::{Rect, wave};
use crate::scene::{Align, Fit, Frame, Scene, Sprite, Text, TextStyle};
use crate::schema;
use glam::{Vec2, vec2};
use smol_str::SmolStr;
use std::sync::Arc;

const MOST_WAITING: usize = 16;

#[derive(Debug)]
struct Lines {
    /// Never empty.
    pages: Vec<String>,
    portrait: SmolStr,
    answers: Vec<Answer>,
}

#[derive(Clone, Debug, Hash)]
pub struct Speech {
    speaker: u16,
    page: usize,
    /// The answer that is chosen.
    cursor: usize,
    lines: Unhashed<Arc<Lines>>,
}

impl Board {
    pub(super) fn say(&mut self, speaker: u16, words: &str, say: &Say) {
        let (portrait, answers) = (say.portrait.clone(), say.answers.clone());
        let lines = Lines { pages: schema::pages(words), portrait, answers };
        if !lines.pages.is_empty() && self.speeches.len() < MOST_WAITING {
            self.speeches.push(Speech {
                speaker,
                page: 0,
                cursor: 0,
                lines: Unhashed(lines.into()),
            });
        }
    }

    /// Moves the choice of answer by `step`, or goes on. Returns the sound of that, if it did either.
    pub fn read_on(&mut self, step: i32, goes_on: bool) -> Option<&'static str> {
        let speech = self.speeches.first_mut()?;
        let answers = speech.answers().len() as i32;
        if !goes_on {
            let cursor = (speech.cursor as i32 + step).checked_rem_euclid(answers)? as usize;
            return (std::mem::replace(&mut speech.cursor, cursor) != cursor)
                .then_some("menu_move");
        }
        if speech.page + 1 < speech.lines.pages.len() {
            speech.page += 1;
            return Some("menu_move");
        }
        let ended = self.speeches.remove(0);
        if let Some(signal) = ended.answers().get(ended.cursor).and_then(|answer| answer.signal) {
            self.send(Topic::Signal(signal), Some(ended.speaker));
        }
        if self.speeches.iter().all(|waiting| waiting.speaker != ended.speaker) {
            self.send(Topic::Spoken, Some(ended.speaker));
        }
        Some("menu_choose")
    }
}

impl Speech {
    /// Those that are offered on this page.
    pub fn answers(&self) -> &[Answer] {
        if self.page + 1 == self.lines.pages.len() { &self.lines.answers } else { &[] }
    }

    /// Across the top of the screen or else its foot. `with_keys` names the keys in a text.
    pub fn draw(&self, is_on_top: bool, with_keys: &dyn Fn(&str) -> String, scene: &mut Scene) {
        const WORDS_HEIGHT: f32 = 96.0;
        const ROW: f32 = 28.0;
        const MARGIN: f32 = 18.0;
        let (palette, answers) = (scene.palette(), self.answers());
        let size =
            vec2((scene.size.x - 96.0).min(760.0), WORDS_HEIGHT + ROW * answers.len() as f32);
        let top = if is_on_top { 132.0 } else { scene.size.y - size.y - 2.5 * MARGIN };
        let mut inside = Rect::at(vec2((scene.size.x - size.x) / 2.0, top), size);
        scene.paper(inside.grown(Vec2::splat(MARGIN - 4.0)));
        if !self.lines.portrait.is_empty() {
            let side = Vec2::splat(WORDS_HEIGHT);
            let sprite = Sprite::new(self.lines.portrait.clone(), inside.min + side / 2.0, side);
            scene.add(Sprite { fit: Fit::Contain, frame: Frame::Animated(0), ..sprite });
            inside.min.x += WORDS_HEIGHT + MARGIN;
        }
        let line = |words: &str, at: Vec2, color, height| {
            let text = Text::new(with_keys(words), inside.min + at, 21.0, color);
            text.styled(TextStyle::Plain)
                .aligned(Align::Left)
                .within(inside.size().x - at.x, height)
        };
        let page = &self.lines.pages[self.page];
        scene.add(line(page, vec2(0.0, WORDS_HEIGHT / 2.0), palette.ink, WORDS_HEIGHT));
        let mut marker = inside.max - 4.0;
        for (row, answer) in answers.iter().enumerate() {
            let at = vec2(28.0, WORDS_HEIGHT + ROW * (row as f32 + 0.5));
            let opacity = if row == self.cursor { 1.0 } else { 0.55 };
            scene.add(line(&answer.words, at, palette.ink.faded(opacity), ROW));
            if row == self.cursor {
                marker = inside.min + at.with_x(10.0);
            }
        }
        let throb = 9.0 + 2.0 * wave(scene.clock / 45.0);
        scene.panel(Rect::centred(marker, Vec2::splat(throb)), 2.0, palette.ink);
    }
}
