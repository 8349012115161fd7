//! Where a formation's slots are, and who is in each.

use super::{CELL, Formation, MOST_COLUMNS, MOST_ROWS, Shape};
use crate::base::id::{Id, Link};
use crate::base::math::tidy;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::f32::consts::TAU;

/// A column and a row. A grid can be asked about slots beyond its edges.
pub type Slot = IVec2;

const EMPTY: u8 = b'.';
const LETTERS: usize = 26;

impl Formation {
    fn counts(&self) -> IVec2 {
        ivec2(self.columns.clamp(1, MOST_COLUMNS) as i32, self.rows.clamp(1, MOST_ROWS) as i32)
    }

    /// The room that one slot of a grid has.
    pub fn cell(&self) -> Vec2 {
        self.size / self.counts().as_vec2()
    }

    pub fn has(&self, slot: Slot) -> bool {
        slot.cmpge(IVec2::ZERO).all() && slot.cmplt(self.counts()).all()
    }

    /// Row by row.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let counts = self.counts();
        (0..counts.y).flat_map(move |row| (0..counts.x).map(move |column| ivec2(column, row)))
    }

    pub fn place(&self, slot: Slot) -> Vec2 {
        let (counts, slot) = (self.counts().as_vec2(), slot.as_vec2());
        let in_grid = (slot - (counts - 1.0) / 2.0) * self.cell();
        // From -1 at the first column to 1 at the last.
        let side = (2.0 * slot.x - (counts.x - 1.0)) / (counts.x - 1.0).max(1.0);
        let bent = |depth: f32| {
            let pitch = self.cell().y.min(CELL.y);
            let sag = (self.size.y - pitch * counts.y) * if self.upside_down { -1.0 } else { 1.0 };
            vec2(in_grid.x, (slot.y - (counts.y - 1.0) / 2.0) * pitch + (depth - 0.5) * sag)
        };
        self.at
            + match self.shape {
                Shape::Grid => in_grid,
                Shape::V => bent(1.0 - side.abs()),
                Shape::Arc => bent(1.0 - side * side),
                Shape::Ring => {
                    let radius = (self.size - CELL.y).max(Vec2::ZERO) / 2.0
                        * (1.0 - slot.y / (counts.y + 1.0));
                    let turns = (slot.x + slot.y / 2.0) / counts.x;
                    Vec2::from_angle(turns * TAU).rotate(Vec2::NEG_Y) * radius
                }
            }
    }

    /// The slot at a point. For a grid it may lie beyond the edges.
    pub fn slot_at(&self, point: Vec2) -> Option<Slot> {
        if self.shape == Shape::Grid {
            return Some(((point - self.at + self.size / 2.0) / self.cell()).floor().as_ivec2());
        }
        let distance = |slot: &Slot| self.place(*slot).distance(point);
        let nearest = self.slots().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|slot| distance(slot) <= CELL.x / 2.0)
    }

    pub fn enemy_in(&self, slot: Slot) -> Link {
        if !self.has(slot) {
            return None;
        }
        let (column, row) = (slot.x as usize, slot.y as usize);
        let index = if self.painted.is_empty() {
            row * self.enemies.len() / self.counts().y as usize
        } else {
            let letter = self.painted.get(row)?.as_bytes().get(column)?;
            letter.to_ascii_lowercase().checked_sub(b'a')?.into()
        };
        *self.enemies.get(index)?
    }

    pub fn filled(&self) -> impl Iterator<Item = (Slot, Id)> {
        self.slots().filter_map(|slot| Some((slot, self.enemy_in(slot)?)))
    }

    pub(super) fn stray_letter(&self) -> Option<char> {
        let known = |letter: char| {
            (b'a'..=b'z')
                .take(self.enemies.len())
                .any(|known| letter.eq_ignore_ascii_case(&known.into()))
        };
        self.painted
            .iter()
            .flat_map(|row| row.chars())
            .find(|letter| *letter != char::from(EMPTY) && !known(*letter))
    }

    /// Gives it these counts, and fills each slot as `who` says, given the old formation.
    fn repaint(&mut self, counts: IVec2, who: impl Fn(&Self, Slot) -> Link) {
        let old = self.clone();
        (self.columns, self.rows) = (counts.x as u32, counts.y as u32);
        let mut enemies: Vec<Link> = Vec::new();
        let mut letter = |slot: Slot| {
            let enemy = Some(who(&old, slot)?);
            if !enemies.contains(&enemy) && enemies.len() < LETTERS {
                enemies.push(enemy);
            }
            Some(b'a' + enemies.iter().position(|known| *known == enemy)? as u8)
        };
        let rows = (0..counts.y).map(|row| {
            (0..counts.x).map(|x| char::from(letter(ivec2(x, row)).unwrap_or(EMPTY))).collect()
        });
        self.painted = rows.collect();
        if !enemies.is_empty() {
            self.enemies = enemies;
        }
        let plain = Self { painted: Vec::new(), ..self.clone() };
        if plain.filled().eq(self.filled()) {
            *self = plain;
        }
    }

    /// Fills or empties a slot. A grid grows to take in an enemy beyond its edges, if it can.
    pub fn paint(&mut self, slot: Slot, enemy: Link) {
        if self.enemy_in(slot) == enemy {
            return;
        }
        let (first, cell) = (slot.min(IVec2::ZERO), self.cell());
        let counts = slot.saturating_add(IVec2::ONE).max(self.counts()).saturating_sub(first);
        if counts.cmpgt(ivec2(MOST_COLUMNS as i32, MOST_ROWS as i32)).any() {
            return;
        }
        if counts != self.counts() {
            let corner = self.at - self.size / 2.0 + first.as_vec2() * cell;
            self.size = tidy(cell * counts.as_vec2());
            self.at = tidy(corner + self.size / 2.0);
        }
        self.repaint(
            counts,
            |old, new| if new + first == slot { enemy } else { old.enemy_in(new + first) },
        );
    }

    /// Changes the counts. Painted slots stay, and new ones repeat the last row and column.
    pub(super) fn recount(&mut self, columns: u32, rows: u32) {
        if self.painted.is_empty() {
            (self.columns, self.rows) = (columns, rows);
        } else {
            self.repaint(ivec2(columns as i32, rows as i32), |old, slot| {
                old.enemy_in(slot.min(old.counts() - 1))
            });
        }
    }

    pub(super) fn flip_columns(&mut self) {
        let (counts, ring) = (self.counts(), self.shape == Shape::Ring);
        self.repaint(counts, |old, slot| {
            let column =
                if ring { (-slot.x - slot.y).rem_euclid(counts.x) } else { counts.x - 1 - slot.x };
            old.enemy_in(ivec2(column, slot.y))
        });
    }

    pub(super) fn flip_rows(&mut self) {
        let (counts, ring) = (self.counts(), self.shape == Shape::Ring);
        self.upside_down ^= matches!(self.shape, Shape::V | Shape::Arc);
        self.repaint(counts, |old, slot| {
            let across = ivec2((counts.x / 2 - slot.x - slot.y).rem_euclid(counts.x), slot.y);
            old.enemy_in(if ring { across } else { ivec2(slot.x, counts.y - 1 - slot.y) })
        });
    }

    /// Swaps a grid's rows and columns. Other shapes have no upright form, and stay as they are.
    pub(super) fn transpose(&mut self) {
        let (counts, cell) = (self.counts(), self.cell());
        if self.shape == Shape::Grid && counts.x <= MOST_ROWS as i32 {
            self.repaint(ivec2(counts.y, counts.x), |old, slot| {
                old.enemy_in(ivec2(slot.y, slot.x))
            });
            self.size = tidy(cell * self.counts().as_vec2());
        }
    }
}
