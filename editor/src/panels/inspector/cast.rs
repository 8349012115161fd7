//! What the Cast page does with the game's libraries.

use triptych_core::base::format::numbered_on;
use triptych_core::base::id::{Id, Link};
use triptych_core::model::game::Tuning;
use triptych_core::schema::{Library, Value};

/// Each library's noun and label.
pub fn nouns(tuning: &Tuning) -> Vec<(&'static str, &str)> {
    let libraries = tuning.fields().into_iter().filter_map(|field| match field.value {
        Value::Library(library) => Some((library.noun(), field.label)),
        _ => None,
    });
    libraries.collect()
}

/// Adds a copy of `like`, or a blank entry, under this name or its own, numbered if it is taken.
pub fn add_named(library: &mut dyn Library, id: Id, like: Link, name: &str) {
    if library.is_full() {
        return;
    }
    let taken = Vec::from_iter(library.entries().iter().map(|(_, entry)| entry.name().to_owned()));
    library.add(id, like);
    if let Some(entry) = library.entry_mut(id) {
        let mut name = if name.is_empty() { entry.name() } else { name }.to_owned();
        while taken.contains(&name) {
            name = numbered_on(&name);
        }
        entry.rename(&name);
    }
}
