//! A level as text. Its rows may run to megabytes and never need escaping, so they are written
//! straight into it, and RON writes the rest.

use super::{Stored, to_ron};
use crate::level::Level;
use serde::Serialize;

const INDENT: &str = "    ";

fn field(text: &mut String, depth: usize, name: &str, value: &impl Serialize) {
    let indent = INDENT.repeat(depth);
    let value = to_ron(value, 1).replace('\n', &format!("\n{indent}"));
    text.extend([&indent, name, ": ", &value, ",\n"]);
}

fn rows(text: &mut String, depth: usize, name: &str, rows: impl Iterator<Item = String>) {
    let indent = INDENT.repeat(depth);
    text.extend([&indent, name, ": [\n"]);
    rows.for_each(|row| text.extend([&indent, INDENT, "\"", &row, "\",\n"]));
    text.extend([&indent, "],\n"]);
}

impl Stored for Level {
    const DEPTH: usize = 2;

    fn comments(&self) -> &str {
        &self.comments
    }

    fn set_comments(&mut self, comments: String) {
        self.comments = comments;
    }

    fn to_text(&self) -> String {
        let (terrain, tilesets, layers) = Default::default();
        let head = to_ron(&Self { terrain, tilesets, layers, ..self.clone() }, Self::DEPTH);
        let mut text = [&self.comments, head.trim_end_matches(')')].concat();
        if !self.terrain.is_blank() {
            rows(&mut text, 1, "terrain", self.terrain.rows());
        }
        if !self.tilesets.is_empty() {
            field(&mut text, 1, "tilesets", &self.tilesets);
        }
        if !self.layers.is_empty() {
            text += "    layers: [\n";
            for layer in self.layers.iter() {
                text += "        (\n";
                field(&mut text, 3, "id", &layer.id);
                field(&mut text, 3, "style", &layer.style);
                if !layer.tiles.is_empty() {
                    rows(&mut text, 3, "tiles", layer.tiles.rows());
                }
                text += "        ),\n";
            }
            text += "    ],\n";
        }
        text + ")\n"
    }
}
