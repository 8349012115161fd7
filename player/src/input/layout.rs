//! What the user's keyboard layout prints on each key. Keys are bound by position, so `KeyW` is
//! the one that a French keyboard calls Z.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};
use triptych_core::SmolStr;

/// A program has one user, and so one layout.
static PRINTED: RwLock<BTreeMap<SmolStr, char>> = RwLock::new(BTreeMap::new());

/// The keys that layouts differ on, in rows, each after its first key's scan code. Linux and
/// Windows number these alike.
const ROWS: [(u8, &str); 4] = [
    (12, "Minus Equal"),
    (16, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
    (30, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote"),
    (43, "Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
];

fn keys() -> impl Iterator<Item = (u8, &'static str)> {
    ROWS.into_iter().flat_map(|(first, names)| (first..).zip(names.split(' ')))
}

/// Takes note of what a key types when no other is held.
pub fn learn(key: &str, typed: &str) {
    let letter = typed.to_uppercase().parse().or(typed.parse()).ok();
    if let Some(letter) = letter.filter(|letter: &char| !letter.is_control())
        && keys().any(|(_, known)| known == key)
    {
        PRINTED.write().unwrap_or_else(PoisonError::into_inner).insert(key.into(), letter);
    }
}

pub fn printed_on(key: &str) -> Option<char> {
    PRINTED.read().unwrap_or_else(PoisonError::into_inner).get(key).copied()
}

/// Learns the whole layout, where the system tells it. Elsewhere each key is learnt when pressed.
pub fn ask_the_system() {
    #[cfg(windows)]
    for (scan_code, key) in keys() {
        learn(key, &winsafe::GetKeyNameText(scan_code, false, false).unwrap_or_default());
    }
    #[cfg(target_os = "linux")]
    crate::logging::OrLog::or_debug(ask_x11(), "the keyboard's layout is not known");
}

/// Wayland desktops answer too, through XWayland.
#[cfg(target_os = "linux")]
fn ask_x11() -> Result<(), Box<dyn std::error::Error>> {
    use x11rb::protocol::xproto::ConnectionExt;
    const FIRST_KEY_CODE: u8 = 8;
    let (connection, _) = x11rb::connect(None)?;
    let mapping = connection.get_keyboard_mapping(FIRST_KEY_CODE, 64)?.reply()?;
    for (scan_code, key) in keys() {
        let symbol =
            mapping.keysyms.get(usize::from(scan_code) * usize::from(mapping.keysyms_per_keycode));
        // Only the first 256 symbols have their characters' numbers.
        if let Some(latin) = symbol.and_then(|symbol| u8::try_from(*symbol).ok()) {
            learn(key, &char::from(latin).to_string());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::controls::key_label;

    #[test]
    fn a_key_is_named_for_what_it_types() {
        assert_eq!(key_label("Semicolon"), "Semicolon");
        [("Semicolon", "m"), ("Minus", "ß"), ("Quote", "Dead"), ("Digit1", "&")]
            .into_iter()
            .for_each(|(key, typed)| learn(key, typed));
        assert_eq!(
            ["Semicolon", "Minus", "Quote", "Digit1"].map(key_label),
            ["M", "ß", "Quote", "1"]
        );
    }
}
