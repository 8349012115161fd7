//! Uses a picture or a sound that is dragged to the canvas.

use super::EditSession;
use crate::project::asset_uses::AssetName;
use triptych_core::Vec2;
use triptych_core::model::picture::Picture;
use triptych_core::schema::{self, Asset, Text, ValueMut};
use triptych_player::pack::assets::Assets;

impl EditSession {
    /// In a level of cells a picture is placed at `at`, with this size. Anything else goes into the
    /// first of the level's settings that can take it. Says whether it was used.
    pub fn use_asset(&mut self, asset: &AssetName, assets: &Assets, at: Vec2, size: Vec2) -> bool {
        if self.has_grid() && asset.file_kind == Asset::Picture {
            let (id, layer) = (self.new_id(), self.layer_for_art());
            let picture = Picture {
                picture: asset.name.clone(),
                layer,
                at: at.round(),
                size,
                ..Picture::default()
            };
            self.add(id, picture.into());
            self.commit("picture");
            return true;
        }
        let Some(mut settings) = self.level().map(|level| level.settings.clone()) else {
            return false;
        };
        let mut step = None;
        schema::walk_mut(&mut *settings, &mut |label, value| {
            if let ValueMut::Text(field, Text::Asset(kind)) = value
                && step.is_none()
                && asset.fits(kind, assets)
            {
                (*field, step) = (asset.name.clone(), Some(label.to_lowercase()));
            }
        });
        let Some(step) = step else { return false };
        if let Some(level) = self.edit_level() {
            level.settings = settings;
        }
        self.commit(&step);
        true
    }
}
