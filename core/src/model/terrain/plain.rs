//! A terrain as a setting: one of those that have no shape to choose.

use super::Terrain;
use crate::schema::{Choice, Setting, Value, ValueMut};
use serde::{Deserialize, Serialize};

/// Files know it by its name, as in `"solid"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub struct PlainTerrain(usize);

impl PlainTerrain {
    /// A slope or a part of a cell counts as solid.
    pub fn of(terrain: Terrain) -> Self {
        let index = |wanted| Terrain::PLAIN.iter().position(|(plain, ..)| *plain == wanted);
        Self(index(terrain).or(index(Terrain::Solid)).unwrap_or_default())
    }

    pub fn label(self) -> &'static str {
        Terrain::PLAIN[self.0].2
    }

    pub fn get(self) -> Terrain {
        Terrain::PLAIN[self.0].0
    }
}

impl From<PlainTerrain> for &'static str {
    fn from(terrain: PlainTerrain) -> Self {
        terrain.get().row().name
    }
}

impl TryFrom<String> for PlainTerrain {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = Vec::from_iter(Terrain::PLAIN.iter().map(|(terrain, ..)| terrain.row().name));
        let index = names.iter().position(|known| *known == name);
        index.map(Self).ok_or_else(|| format!("{name:?} is none of {}", names.join(", ")))
    }
}

impl Choice for PlainTerrain {
    fn labels(&self) -> Vec<&str> {
        Terrain::PLAIN.iter().map(|(.., label)| *label).collect()
    }

    fn key(&self) -> &str {
        (*self).into()
    }

    fn chosen(&self) -> usize {
        self.0
    }

    fn choose(&mut self, index: usize) {
        self.0 = index.min(Terrain::PLAIN.len() - 1);
    }
}

impl Setting for PlainTerrain {
    type Spec = ();

    fn value(&self, (): ()) -> Value<'_> {
        Value::Choice(self)
    }

    fn value_mut(&mut self, (): ()) -> ValueMut<'_> {
        ValueMut::Choice(self)
    }
}
