//! Brushes that are saved with the game.

use super::{Brush, EditSession, Snippet};
use triptych_core::model::patch::Stamp;

impl From<&Stamp> for Brush {
    fn from(stamp: &Stamp) -> Self {
        Self::Captured(Box::new(Snippet::of_cells(stamp.cells.clone(), stamp.objects.clone())))
    }
}

impl EditSession {
    /// What a new stamp would be made of: the selection, or else a captured brush.
    fn stamp_snippet(&self) -> Option<Snippet> {
        match &self.brush {
            Some(Brush::Captured(snippet)) if self.selection.is_empty() => {
                Some((**snippet).clone())
            }
            _ => self.copy(),
        }
    }

    pub fn can_save_stamp(&self) -> bool {
        self.has_grid()
            && (!self.selection.is_empty() || matches!(self.brush, Some(Brush::Captured(_))))
    }

    /// Saves a stamp, and takes it up as the brush.
    pub fn save_stamp(&mut self) {
        let Some(Snippet { cells: Some(cells), objects, followed, .. }) = self.stamp_snippet()
        else {
            return;
        };
        let objects = objects
            .iter()
            .chain(followed.iter())
            .map(|(id, object)| (id, object.clone()))
            .collect();
        let stamps = &mut self.project.history.edit().game_mut().stamps;
        let name = super::first_free_name("Stamp", stamps.iter().map(|stamp| stamp.name.as_str()));
        let stamp = Stamp { name, cells, objects };
        stamps.push(stamp.clone());
        self.commit("new stamp");
        self.take_brush(Brush::from(&stamp));
    }
}
