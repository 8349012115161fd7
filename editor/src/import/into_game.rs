//! Adds what has been imported to a game that is there already.

use super::map::copy_entries;
use crate::project::Project;
use crate::project::document::{Document, FileContents};
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::art::Tileset;
use triptych_core::base::limits;
use triptych_core::base::table::Table;
use triptych_core::games::platformer;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::level::Level;
use triptych_core::schema::{self, Asset, Fields, Text, ValueMut};
use triptych_core::sim::rules::KIND;
use triptych_player::pack::assets;

/// New names by old ones.
type Renamed = BTreeMap<SmolStr, SmolStr>;

/// Why `imported` cannot join `game`, if it cannot.
fn check_fit(game: &Document, imported: &Document) -> Result<(), String> {
    let (kind, other) = (game.game.tuning.kind(), imported.game.tuning.kind());
    if kind != other {
        return Err(format!("is a {}, and these are levels of a {}", kind.label(), other.label()));
    }
    let held: usize =
        game.asset_files().chain(imported.asset_files()).map(|(_, bytes)| bytes.len()).sum();
    let kinds =
        |it: &Document| it.game.tuning.library("kind").map(|it| it.ids()).unwrap_or_default();
    if std::collections::BTreeSet::from_iter([kinds(game), kinds(imported)].concat()).len()
        > limits::KINDS
    {
        return Err("would be past the limit of 256 kinds".into());
    }
    if held as u64 > limits::GAME_BYTES {
        return Err(format!("would be {}", limits::PAST_GAME_BYTES));
    }
    Ok(())
}

/// Puts the levels last, with their pictures and kinds, as one step. Nothing of the game's is replaced:
/// what has a name that is taken gets another. Returns the levels' files.
pub fn add_to(project: &mut Project, imported: &Document) -> Result<Vec<SmolStr>, String> {
    check_fit(project.document(), imported)?;
    let (mut pictures, mut files, mut added) = (Renamed::new(), Renamed::new(), Vec::new());
    let document = project.history.edit();
    for (file, bytes) in imported.asset_files() {
        // An earlier import of a map that shares a tileset has brought it already.
        let same = document
            .files
            .iter()
            .find(|(_, contents)| matches!(contents, FileContents::Asset(held) if *held == bytes));
        let new = same.map(|(name, _)| name.clone()).unwrap_or_else(|| {
            let name = document.free_asset_name(file.trim_start_matches("assets/"));
            document.add_asset(&name, bytes)
        });
        pictures.insert(assets::name_of(file), assets::name_of(&new));
    }
    let mut tuning = document.game.tuning.clone();
    let kinds = imported.game.tuning.library("kind").into_iter().flat_map(|kinds| kinds.ids());
    let mut links = Vec::from_iter(kinds.map(|id| (KIND, id)));
    for level in imported.game.levels.iter().filter_map(|file| imported.level(file)) {
        links.extend(schema::links(&*level.settings));
        links.extend(level.objects.iter().flat_map(|(_, object)| schema::links(&**object)));
    }
    for (noun, id) in copy_entries(&imported.game.tuning, links, &mut tuning) {
        let entry = tuning.library_mut(noun).and_then(|library| library.entry_mut(id));
        entry.into_iter().for_each(|entry| rename_fields(entry, &pictures, &files));
    }
    add_fields(&mut tuning, &imported.game.tuning);
    if tuning != document.game.tuning {
        document.game_mut().tuning = tuning;
    }
    add_tiles(document.game_mut(), (*imported.game).clone(), &pictures);
    for file in &imported.game.levels {
        let Some(level) = imported.level(file) else { continue };
        added.push(project.add_level((**level).clone(), usize::MAX));
        files.extend(added.last().map(|new| (file.clone(), new.clone())));
    }
    for file in &added {
        project
            .history
            .edit()
            .level_mut(file)
            .into_iter()
            .for_each(|level| rename(level, &pictures, &files));
    }
    project.history.commit("import", &added.first().cloned().unwrap_or_default());
    Ok(added)
}

/// A kind that the game has already is given the fields that only these maps' objects have.
fn add_fields(to: &mut Tuning, from: &Tuning) {
    let both = to.get_mut::<platformer::Tuning>().zip(from.get::<platformer::Tuning>());
    let Some((to, from)) = both else { return };
    for (id, imported) in from.kinds.iter() {
        let Some(kind) = to.kinds.get_mut(id) else { continue };
        for field in &imported.fields {
            if kind.fields.len() < limits::FIELDS && kind.fields.iter().all(|it| it.id != field.id)
            {
                kind.fields.push(field.clone());
            }
        }
    }
}

fn follow(name: &mut SmolStr, renamed: &Renamed) {
    if let Some(new) = renamed.get(name) {
        name.clone_from(new);
    }
}

fn rename_fields(settings: &mut dyn Fields, pictures: &Renamed, files: &Renamed) {
    schema::walk_mut(settings, &mut |_, value| match value {
        ValueMut::Text(name, Text::Asset(Asset::Picture)) => follow(name, pictures),
        ValueMut::Text(file, Text::Level) => follow(file, files),
        _ => {}
    });
}

fn rename(level: &mut Level, pictures: &Renamed, files: &Renamed) {
    let follow_fields = |settings: &mut dyn Fields| rename_fields(settings, pictures, files);
    follow_fields(&mut *level.settings);
    level.layers.iter_mut().for_each(|layer| follow_fields(&mut layer.style));
    level.objects.values_mut().for_each(|object| follow_fields(&mut **object));
    level.tilesets.change_each(|set| rename_pictures(set, pictures));
}

fn rename_pictures(set: &mut Tileset, pictures: &Renamed) {
    let specials = set.special.values_mut().map(|special| &mut special.picture);
    specials.chain([&mut set.picture]).for_each(|name| follow(name, pictures));
}

/// Adds the tilesets, materials and rule sets that a game lacks.
fn add_tiles(game: &mut Game, mut imported: Game, pictures: &Renamed) {
    fn add_new<T: Clone>(to: &mut Table<T>, from: &Table<T>) {
        let new = from.only(|id, _| !to.contains(id));
        to.extend(new.iter().map(|(id, entry)| (id, entry.clone())));
    }
    imported.change_tilesets(|set| rename_pictures(set, pictures));
    game.tilesets.share(&imported.tilesets);
    add_new(&mut game.materials, &imported.materials);
    add_new(&mut game.rule_sets, &imported.rule_sets);
}
