//! The built-in sources, embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use super::composition::{Composition, CompositionError, InstrumentBank};

static EFFECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/sounds");
static TUNES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/music");
const BAND_PATH: &str = "band/instruments.ron";

static BAND: LazyLock<Result<InstrumentBank, CompositionError>> = LazyLock::new(|| {
    let text = EFFECTS.get_file(BAND_PATH).and_then(File::contents_utf8);
    Ok(ron::from_str(text.unwrap_or_default()).map_err(Box::new)?)
});

/// The names of the built-in effects.
pub fn effect_names() -> impl Iterator<Item = &'static str> {
    sources(&EFFECTS).map(|(name, _)| name)
}

/// The names of the built-in tunes.
pub fn tune_names() -> impl Iterator<Item = &'static str> {
    sources(&TUNES).map(|(name, _)| name)
}

pub fn effect(name: &str) -> Option<Result<Composition, CompositionError>> {
    read(&EFFECTS, name)
}

pub fn tune(name: &str) -> Option<Result<Composition, CompositionError>> {
    read(&TUNES, name)
}

fn read(folder: &'static Dir, name: &str) -> Option<Result<Composition, CompositionError>> {
    let (_, file) = sources(folder).find(|&(found, _)| found == name)?;
    let text = file.contents_utf8()?;
    let bank = BAND.as_ref().map_err(Clone::clone);
    Some(bank.and_then(|bank| Composition::read(text, bank)))
}

fn sources(folder: &'static Dir) -> impl Iterator<Item = (&'static str, &'static File<'static>)> {
    folder.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".ron")?, file)))
}
