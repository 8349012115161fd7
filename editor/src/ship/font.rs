//! Cuts a game's font down to the letters that its players can meet.

use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, KERN, KERX, MORX, Plan, SubsetFlags};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use triptych_core::model::texts;
use triptych_core::schema::Asset;
use triptych_player::files::FileError;
use triptych_player::logging::catch_panic;
use triptych_player::pack::package::Package;
use triptych_player::pack::{Files, assets, font};
use write_fonts::read::FontRef;
use write_fonts::read::collections::IntSet;

/// Latin with its accents, for the menus' words and for the names that players type.
const LATIN: RangeInclusive<char> = ' '..='ſ';
/// The other signs that menus, displays and the names of keys are written with.
const SIGNS: &str = "‹›…“”←↑→↓★✓";

/// A published game, with only the letters that it needs in its font.
pub fn subset_in(game: &Files) -> Result<Files, FileError> {
    let mut cut = game.clone();
    let fonts = cut.0.iter_mut().filter(|(file, _)| assets::kind_of(file) == Some(Asset::Font));
    for (file, bytes) in fonts {
        font::check(file, bytes)?;
        let letters = letters_of(&Package::new(game.clone())?)?;
        // The subsetter reads tables that drawing never does, and trusts them further.
        let subset = catch_panic(|| subset(bytes, &letters))
            .unwrap_or_else(|| Err("it is damaged".into()))
            .map_err(|cause| {
                FileError::new(
                    &**file,
                    format!("cannot be cut down to the game's letters: {cause}"),
                )
            })?;
        font::check(file, &subset)?;
        *bytes = subset.into();
    }
    Ok(cut)
}

fn letters_of(package: &Package) -> Result<BTreeSet<char>, FileError> {
    let mut shown = texts::of_game(&package.game);
    for file in &package.game.levels {
        shown.extend(texts::of_level(&package.level(file)?));
    }
    Ok(shown
        .iter()
        .flat_map(|shown| shown.text.chars())
        .chain(LATIN)
        .chain(SIGNS.chars())
        .collect())
}

fn subset(bytes: &[u8], letters: &BTreeSet<char>) -> Result<Vec<u8>, String> {
    let font = FontRef::new(bytes).map_err(|error| error.to_string())?;
    let has = |tag| font.table_data(tag).is_some();
    // Apple's ligatures may lead to any glyph, and the subsetter cannot follow them.
    if has(MORX) {
        return Ok(bytes.to_vec());
    }
    // Older kerning tables are copied as they are, so their glyphs must keep their numbers.
    let kerning = IntSet::from_iter([KERN, KERX].into_iter().filter(|tag| has(*tag)));
    let mut flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE;
    if !kerning.is_empty() {
        flags |= SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS;
    }
    let dropped = DEFAULT_DROP_TABLES.iter().copied().filter(|tag| !kerning.contains(*tag));
    // Among the names are the font's copyright and licence.
    let (scripts, names, languages) = (IntSet::all(), IntSet::all(), IntSet::all());
    let mut plan = Plan::new(
        &IntSet::empty(),
        &letters.iter().copied().map(u32::from).collect(),
        &font,
        flags,
        &dropped.collect(),
        &scripts,
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &names,
        &languages,
    );
    plan.set_no_subset_tables(&kerning);
    skera::subset_font(&font, &plan).map_err(|error| error.to_string())
}
