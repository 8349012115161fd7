//! The built-in effects and tunes, read from their sources.

use super::composition::{Composition, CompositionError, InstrumentBank};
use crate::library::{self, EFFECTS, INSTRUMENTS, TUNES};
use std::sync::LazyLock;

static INSTRUMENT_BANK: LazyLock<Result<InstrumentBank, CompositionError>> =
    LazyLock::new(|| Ok(ron::from_str(text(INSTRUMENTS).unwrap_or_default()).map_err(Box::new)?));

pub fn effect_names() -> impl Iterator<Item = &'static str> {
    names(EFFECTS)
}

pub fn tune_names() -> impl Iterator<Item = &'static str> {
    names(TUNES)
}

pub fn effect(name: &str) -> Option<Result<Composition, CompositionError>> {
    read(EFFECTS, name)
}

pub fn tune(name: &str) -> Option<Result<Composition, CompositionError>> {
    read(TUNES, name)
}

fn text(file: &str) -> Option<&'static str> {
    str::from_utf8(library::files().get(file)?).ok()
}

fn read(folder: &str, name: &str) -> Option<Result<Composition, CompositionError>> {
    let text = text(&format!("{folder}{name}.ron")).filter(|_| !name.contains('/'))?;
    let bank = INSTRUMENT_BANK.as_ref().map_err(Clone::clone);
    Some(bank.and_then(|bank| Composition::read(text, bank)))
}

fn names(folder: &'static str) -> impl Iterator<Item = &'static str> {
    let name = move |file: &'static String| file.strip_prefix(folder)?.strip_suffix(".ron");
    library::files().keys().filter_map(name).filter(|name| !name.contains('/'))
}
