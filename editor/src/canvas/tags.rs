//! Small labels with an icon, over the canvas.

use crate::theme::{self, BACKGROUND};
use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};
use lucide_icons::Icon;
use std::sync::Arc;

pub struct Tag {
    words: Arc<Galley>,
    icon: Icon,
    color: Color32,
}

impl Tag {
    pub fn new(painter: &Painter, icon: Icon, text: &str, color: Color32) -> Self {
        let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(10.5), color);
        Self { words, icon, color }
    }

    pub fn size(&self) -> Vec2 {
        vec2(
            18.0 + if self.words.text().is_empty() { 0.0 } else { self.words.size().x + 5.0 },
            16.0,
        )
    }

    /// To the right of `at`.
    pub fn rect(&self, at: Pos2) -> Rect {
        Rect::from_min_size(at - vec2(0.0, 8.0), self.size())
    }

    fn draw(self, painter: &Painter, at: Pos2) {
        painter.rect_filled(self.rect(at), 8, BACKGROUND.gamma_multiply(0.85));
        theme::paint_icon(painter, at + vec2(9.0, 0.0), self.icon, 11.0, self.color);
        painter.galley(at + vec2(17.0, -self.words.size().y / 2.0), self.words, self.color);
    }
}

/// Draws one to the right of `at`, and returns the width that it takes.
pub fn tag(painter: &Painter, at: Pos2, icon: Icon, text: &str, color: Color32) -> f32 {
    let tag = Tag::new(painter, icon, text, color);
    let width = tag.size().x + 2.0;
    tag.draw(painter, at);
    width
}

/// Tags that keep clear of each other.
#[derive(Default)]
pub struct SpacedTags {
    taken: Vec<Rect>,
}

impl SpacedTags {
    /// At the first of these places that is free, if any is.
    pub fn draw(&mut self, painter: &Painter, tag: Tag, places: &[Rect]) {
        let is_free = |place: &&Rect| !self.taken.iter().any(|other| other.intersects(**place));
        if let Some(place) = places.iter().find(is_free) {
            self.taken.push(*place);
            tag.draw(painter, place.left_center());
        }
    }
}
