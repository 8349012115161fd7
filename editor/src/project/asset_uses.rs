//! Where each picture, sound and font is named in a game.

use super::document::Document;
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::SmolStr;
use triptych_core::schema::{self, Asset, Fields, Text, Value};
use triptych_player::pack::assets::Assets;

/// A picture, a sound or a font, as fields name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssetName {
    pub file_kind: Asset,
    /// In lower case.
    pub name: SmolStr,
}

impl AssetName {
    pub fn new(kind: Asset, name: &str) -> Self {
        Self { file_kind: kind.file_kind(), name: name.to_lowercase().into() }
    }

    /// Whether a field of this kind can name it.
    pub fn fits(&self, kind: Asset, assets: &Assets) -> bool {
        self.file_kind == kind.file_kind() && assets.has(kind, &self.name)
    }
}

#[derive(Default)]
pub struct AssetUses(BTreeMap<AssetName, BTreeSet<String>>);

impl AssetUses {
    pub fn in_game(document: &Document) -> Self {
        let (mut uses, game) = (Self::default(), &document.game);
        uses.add_fields(&game.about, "Game");
        for field in game.tuning.fields() {
            let owner = if matches!(field.value, Value::Group(_)) { field.label } else { "Tuning" };
            schema::walk_value(field.label, field.value, &mut |label, value| {
                uses.add_value(label, value, owner)
            });
        }
        for clip in &game.art.hero.clips {
            uses.add(Asset::Picture, &clip.picture, format!("Hero: {}", clip.state.label()));
        }
        for (_, entry) in game.tuning.libraries().flat_map(|library| library.entries()) {
            uses.add_fields(entry, entry.name());
        }
        for (name, tileset, _) in game.tile_rules() {
            tileset
                .pictures()
                .for_each(|it| uses.add(Asset::Picture, it, format!("{name}: Tileset")));
        }
        for (file, level) in
            game.levels.iter().filter_map(|file| Some((file, document.level(file)?)))
        {
            let place = if level.name.is_empty() { file } else { &level.name };
            uses.add_fields(&*level.settings, place);
            level.layers.iter().for_each(|layer| uses.add_fields(&layer.style, place));
            level.objects.iter().for_each(|(_, object)| uses.add_fields(&**object, place));
            for picture in level.tilesets.iter().flat_map(|(_, set)| set.pictures()) {
                uses.add(Asset::Picture, picture, format!("{place}: Tileset"));
            }
        }
        uses
    }

    fn add(&mut self, kind: Asset, name: &str, place: String) {
        self.0.entry(AssetName::new(kind, name)).or_default().insert(place);
    }

    fn add_fields(&mut self, fields: &dyn Fields, owner: &str) {
        schema::walk(fields, &mut |label, value| self.add_value(label, value, owner));
    }

    fn add_value(&mut self, label: &str, value: Value, owner: &str) {
        if let Value::Text(name, Text::Asset(kind)) = value
            && !name.is_empty()
        {
            self.add(kind, name, format!("{owner}: {label}"));
        }
    }

    /// Such as "Cave: Backdrop".
    pub fn of(&self, asset: &AssetName) -> impl Iterator<Item = &str> {
        self.0.get(asset).into_iter().flatten().map(String::as_str)
    }
}
