//! Commands on a level's art layers, and which of them the brush works on.

use super::{Brush, EditSession, first_free_name};
use triptych_core::art::Layer;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::picture::Picture;

impl EditSession {
    /// Makes tools work on an art layer, or with none, on terrain. The brush in hand stays if it can
    /// paint there, and otherwise the layer's own comes back.
    pub fn choose_layer(&mut self, layer: Link) {
        if self.layer == layer {
            return;
        }
        self.brushes.extend(self.brush.clone().map(|brush| (self.layer, brush)));
        if self.brush.as_ref().is_none_or(|brush| brush.is_art() != layer.is_some()) {
            self.brush = self.brushes.get(&layer).cloned();
        }
        (self.layer, self.selection.cells, self.floating) = (layer, Default::default(), None);
    }

    /// Takes up a brush, and goes to a layer that it can paint.
    pub fn take_brush(&mut self, brush: Brush) {
        if self.has_grid() {
            let count = |session: &Self| session.level().map(|level| level.layers.len());
            let (before, layer) =
                (count(self), brush.is_art().then(|| self.layer_for_art()).flatten());
            if count(self) != before {
                self.commit("new layer");
            }
            self.choose_layer(layer);
        }
        self.brush = Some(brush);
    }

    /// The chosen art layer, or else the front-most that can be painted, or else a new one, which
    /// is made in the open gesture.
    pub(super) fn layer_for_art(&mut self) -> Link {
        let mut layers = self.level()?.layers.iter().rev();
        let paintable = layers
            .find(|layer| layer.is_open() && layer.style.image.is_empty() && layer.auto.is_none());
        self.art_layer().or(paintable).map(|layer| layer.id).or_else(|| self.insert_layer())
    }

    pub fn add_layer(&mut self) -> Link {
        let id = self.insert_layer()?;
        self.commit("new layer");
        self.choose_layer(Some(id));
        Some(id)
    }

    /// Over the chosen one, or else just behind the terrain.
    fn insert_layer(&mut self) -> Link {
        let (id, chosen) = (self.new_id(), self.layer);
        let layers = &self.level().filter(|level| level.layers.len() < limits::LAYERS)?.layers;
        let taken = layers.iter().map(|layer| layer.style.name.as_str());
        let mut layer = Layer::new(id, &first_free_name("Layer", taken));
        layer.style.front = layers.find(chosen).is_some_and(|under| under.style.front);
        let index = layers
            .iter()
            .position(|other| Some(other.id) == chosen)
            .map_or(layers.len(), |under| under + 1);
        self.edit_level()?.layers.insert(index, layer);
        Some(id)
    }

    /// With the pictures that are placed in it. What rules made from it stays, as plain art.
    pub fn delete_layer(&mut self, id: Id) {
        if let Some(level) = self.edit_level() {
            level.layers.retain(|layer| layer.id != id);
            for layer in level.layers.iter_mut() {
                layer.auto.take_if(|auto| auto.source == Some(id));
            }
            let pictures = level.all::<Picture>().filter(|(_, picture)| picture.layer == Some(id));
            pictures
                .map(|(id, _)| id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| level.objects.remove(id));
        }
        self.commit("delete layer");
    }

    /// One step toward the front or the back. The terrain is a step too.
    pub fn move_layer(&mut self, id: Id, forward: bool) {
        let Some(level) = self.edit_level() else { return };
        let layers = &mut level.layers;
        layers.shared_sort_by_key(|layer| layer.style.front);
        if let Some(index) = layers.iter().position(|layer| layer.id == id) {
            let (front, next) = (
                layers[index].style.front,
                if forward { index + 1 } else { index.wrapping_sub(1) },
            );
            match layers.get(next) {
                Some(other) if other.style.front == front => layers.swap(index, next),
                _ => layers[index].style.front = forward,
            }
        }
        self.commit("order of layers");
    }

    pub fn change_layer(&mut self, id: Id, label: &str, change: impl FnOnce(&mut Layer)) {
        self.edit_level().and_then(|level| level.layers.find_mut(Some(id))).map(change);
        self.commit(label);
    }
}
