//! Where the hero may come back after a death, and so how far the safe time then reaches.

use crate::model::terrain::CELL;

/// Only how far across they are is kept: every height is taken to be near every other.
#[derive(Clone, PartialEq)]
pub struct Returns {
    /// For each column, the leftmost and rightmost place of return in it, in pixels.
    spans: Vec<(f32, f32)>,
}

impl Returns {
    pub fn new(columns: i32) -> Self {
        Self { spans: vec![(f32::INFINITY, f32::NEG_INFINITY); columns as usize] }
    }

    pub fn add(&mut self, column: i32, left: f32, right: f32) {
        if let Some(span) = self.spans.get_mut(column as usize) {
            *span = (span.0.min(left), span.1.max(right));
        }
    }

    /// From each column to the nearest place of return, in pixels.
    pub fn distances(&self) -> Vec<f32> {
        let mut rightmost = f32::NEG_INFINITY;
        let from_left = self.spans.iter().zip(0..).map(|(span, column)| {
            rightmost = rightmost.max(span.1);
            column as f32 * CELL - rightmost
        });
        let (mut distances, mut leftmost): (Vec<_>, _) = (from_left.collect(), f32::INFINITY);
        for (column, span) in self.spans.iter().enumerate().rev() {
            leftmost = leftmost.min(span.0);
            distances[column] = distances[column].min(leftmost - (column + 1) as f32 * CELL);
        }
        distances
    }
}
