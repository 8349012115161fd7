//! A level as text. Its rows may run to megabytes and never need escaping, so they are written
//! straight into it, and RON writes the rest.

use crate::base::format::{stored, to_ron};
use crate::model::level::Level;
use serde::Serialize;

const INDENT: &str = "    ";

type Sink<'a> = &'a mut dyn FnMut(&[&str]);

fn field(put: Sink, depth: usize, name: &str, value: &impl Serialize) {
    let indent = INDENT.repeat(depth);
    let value = to_ron(value, 1).replace('\n', &format!("\n{indent}"));
    put(&[&indent, name, ": ", &value, ",\n"]);
}

fn rows(put: Sink, depth: usize, name: &str, rows: impl Iterator<Item = String>) {
    let indent = INDENT.repeat(depth);
    put(&[&indent, name, ": [\n"]);
    rows.for_each(|row| put(&[&indent, INDENT, "\"", &row, "\",\n"]));
    put(&[&indent, "],\n"]);
}

impl Level {
    /// Hands over its text a few pieces at a time.
    pub fn write_text(&self, put: Sink) {
        let (terrain, tilesets, layers) = Default::default();
        let head = to_ron(&Self { terrain, tilesets, layers, ..self.clone() }, 2);
        put(&[&self.comments, head.trim_end_matches(')')]);
        if !self.terrain.is_blank() {
            rows(put, 1, "terrain", self.terrain.rows());
        }
        if !self.tilesets.is_empty() {
            field(put, 1, "tilesets", &self.tilesets);
        }
        if !self.layers.is_empty() {
            put(&["    layers: [\n"]);
            for layer in self.layers.iter() {
                put(&["        (\n"]);
                field(put, 3, "id", &layer.id);
                field(put, 3, "style", &layer.style);
                layer.auto.iter().for_each(|auto| field(put, 3, "auto", auto));
                if !layer.tiles.is_empty() {
                    rows(put, 3, "tiles", layer.tiles.rows());
                }
                put(&["        ),\n"]);
            }
            put(&["    ],\n"]);
        }
        put(&[")\n"]);
    }
}

stored!(Level, |level| {
    let mut text = String::new();
    level.write_text(&mut |pieces| text.extend(pieces.iter().copied()));
    text
});
