//! A game without all that only its designer sees, and the assets that the rest uses.

use crate::art::{SCENERY, Tileset, Tilesets};
use crate::model::game::Game;
use crate::model::level::Level;
use crate::model::picture::Picture;
use crate::scene::{Item, Scene};
use crate::schema::{self, Asset, Fields, Text, ValueMut};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// Assets by their lower-case names. Tunes are among the sounds, since one file serves as either.
#[derive(Default)]
pub struct UsedAssets {
    pictures: BTreeSet<SmolStr>,
    sounds: BTreeSet<SmolStr>,
    fonts: BTreeSet<SmolStr>,
}

impl UsedAssets {
    pub fn contains(&self, kind: Asset, name: &str) -> bool {
        match kind {
            Asset::Picture => self.pictures.contains(name),
            Asset::Sound | Asset::Tune => self.sounds.contains(name),
            Asset::Font => self.fonts.contains(name),
        }
    }

    fn add(&mut self, kind: Asset, name: &str) {
        let name = name.to_lowercase();
        match kind {
            // What follows a slash is the player whose colour it is drawn in.
            Asset::Picture => self.pictures.extend(name.split('/').next().map(SmolStr::new)),
            Asset::Sound | Asset::Tune => _ = self.sounds.insert(name.into()),
            Asset::Font => _ = self.fonts.insert(name.into()),
        }
    }

    /// Blanks the names in fields that other settings leave without effect, and notes the rest.
    fn take_from(&mut self, settings: &mut dyn Fields) {
        for field in settings.fields_mut() {
            schema::walk_value_mut(field.label, field.value, &mut |_, value| match value {
                ValueMut::Text(name, Text::Asset(kind)) if field.shown => self.add(kind, name),
                ValueMut::Text(name, Text::Asset(_)) => *name = SmolStr::default(),
                _ => {}
            });
        }
    }
}

/// Takes out of a game and its levels whatever a player can never see or hear. They play as they
/// did, hash for hash.
pub fn strip(game: &mut Game, levels: &mut [Level]) -> UsedAssets {
    let (mut used, mut links) = (UsedAssets::default(), schema::links(&*game.tuning));
    for level in levels {
        let scenery = strip_level(level);
        used.take_from(&mut *level.settings);
        links.extend(schema::links(&*level.settings));
        level.layers.iter_mut().for_each(|layer| used.take_from(&mut layer.style));
        for object in level.objects.values_mut() {
            used.take_from(&mut **object);
            links.extend(schema::links(&**object));
        }
        let tilesets = level.tilesets.iter().flat_map(|(_, set)| set.pictures());
        tilesets.for_each(|picture| used.add(Asset::Picture, picture));
        let pieces = scenery.iter().filter_map(|index| SCENERY.get(*index as usize));
        pieces.for_each(|(picture, _)| used.add(Asset::Picture, picture));
    }
    (game.comments, game.stamps, game.tilesets, game.materials, game.rule_sets) =
        Default::default();
    game.paths = Default::default();
    used.take_from(&mut game.about);
    used.take_from(&mut game.art);
    used.take_from(&mut *game.tuning);
    let (on_the_title, reached) = (title_pictures(game), game.tuning.entries_reached(links));
    on_the_title.iter().for_each(|picture| used.add(Asset::Picture, picture));
    for library in game.tuning.libraries_mut() {
        for id in library.ids() {
            let is_reached = reached.contains(&(library.noun(), id));
            let is_shown =
                library.entry(id).is_some_and(|entry| on_the_title.contains(entry.picture()));
            if !is_reached && !is_shown {
                // Play counts entries by their place, so a blank one holds this one's.
                library.add(id, None);
            }
            library.entry_mut(id).into_iter().for_each(|entry| used.take_from(entry));
        }
    }
    used
}

/// The title screen may show enemies that no level has.
fn title_pictures(game: &Game) -> BTreeSet<SmolStr> {
    let mut scene = Scene::default();
    if game.about.has_usual_title() {
        game.tuning.draw_title(&mut scene);
    }
    let picture = |item| if let Item::Sprite(sprite) = item { Some(sprite.picture) } else { None };
    scene.items.into_iter().filter_map(picture).collect()
}

/// Returns the pieces of built-in scenery that it shows.
fn strip_level(level: &mut Level) -> BTreeSet<u32> {
    let hidden = level.layers.extract_if(.., |layer| layer.style.hidden);
    let hidden = BTreeSet::from_iter(hidden.map(|layer| Some(layer.id)));
    (level.comments, level.outline) = Default::default();
    level.layers.iter_mut().for_each(|layer| layer.style.name = SmolStr::default());
    level.objects.retain(|object| {
        object.remove_notes();
        object
            .get()
            .is_none_or(|picture: &Picture| !picture.stand_in && !hidden.contains(&picture.layer))
    });
    let mut placed: BTreeMap<u16, BTreeSet<u32>> = BTreeMap::new();
    for tile in level.layers.iter().flat_map(|layer| layer.tiles.distinct()) {
        placed.entry(tile.set()).or_default().insert(tile.index());
    }
    let kept =
        |(number, set): (u16, &Tileset)| Some((number, only_tiles(set, placed.remove(&number)?)));
    level.tilesets = level.tilesets.iter().filter_map(kept).collect();
    placed.remove(&Tilesets::SCENERY).unwrap_or_default()
}

/// A tileset without the pictures of tiles other than these and their frames.
fn only_tiles(set: &Tileset, mut shown: BTreeSet<u32>) -> Tileset {
    let frames =
        shown.iter().filter_map(|index| set.special.get(index)).flat_map(|special| &special.frames);
    shown.extend(Vec::from_iter(frames.map(|(index, _)| *index)));
    let mut set = set.clone();
    set.special.retain(|index, _| shown.contains(index));
    if shown
        .iter()
        .all(|index| set.special.get(index).is_some_and(|special| !special.picture.is_empty()))
    {
        set.picture = SmolStr::default();
    }
    set
}
