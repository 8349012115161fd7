//! A grid in a file: one string a row, each opening with its number, as in `"007|..##"`.
//!
//! The numbers keep git from lining up the wrong ones among rows that look alike, and let a
//! merge that kept two versions of a row be named. A row without one follows the row before.

use crate::base::limits;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use std::collections::BTreeSet;
use std::fmt;

pub const TOO_LARGE: &str = "past the limit of 2,048 cells a side";

/// Which row, and of which grid in a stack: `007+1|` is row 7 of the second.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    pub row: i32,
    pub plane: usize,
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.plane {
            0 => write!(f, "{:03}|", self.row),
            plane => write!(f, "{:03}+{plane}|", self.row),
        }
    }
}

/// Hands each row to `take` as it is read, so that an error is at its row's place in the file.
pub fn read<'de, D: Deserializer<'de>>(
    deserializer: D,
    take: impl FnMut(Number, &str) -> Result<(), String>,
) -> Result<(), D::Error> {
    deserializer.deserialize_seq(Rows { take, next: 0, seen: BTreeSet::new() })
}

struct Rows<F> {
    take: F,
    next: i32,
    seen: BTreeSet<Number>,
}

impl<F: FnMut(Number, &str) -> Result<(), String>> Rows<F> {
    fn row(&mut self, text: &str) -> Result<(), String> {
        let (number, cells) = match text.split_once('|') {
            None => (Number { row: self.next, plane: 0 }, text),
            Some((label, cells)) => {
                let (row, plane) = label.trim().split_once('+').unwrap_or((label.trim(), "0"));
                let (Ok(row), Ok(plane)) = (row.parse::<u16>(), plane.parse()) else {
                    return Err(format!("{label:?} is not the number of a row, as in \"007|\""));
                };
                (Number { row: row.into(), plane }, cells)
            }
        };
        if number.row >= limits::CELLS {
            return Err(TOO_LARGE.into());
        }
        if !self.seen.insert(number) {
            let row = number.row;
            return Err(format!(
                "row {row} is here twice; if a merge kept two versions of it, delete one"
            ));
        }
        self.next = number.row + 1;
        (self.take)(number, cells).map_err(|cause| format!("in row {}: {cause}", number.row))
    }
}

impl<'de, F: FnMut(Number, &str) -> Result<(), String>> Visitor<'de> for Rows<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<(), A::Error> {
        while rows.next_element_seed(Row(&mut self))?.is_some() {}
        Ok(())
    }
}

struct Row<'a, F>(&'a mut Rows<F>);

impl<'de, F: FnMut(Number, &str) -> Result<(), String>> DeserializeSeed<'de> for Row<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<F: FnMut(Number, &str) -> Result<(), String>> Visitor<'_> for Row<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row of cells in quotes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.0.row(text).map_err(E::custom)
    }
}
