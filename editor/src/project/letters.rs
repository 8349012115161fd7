//! Finds the letters that no font of a game has.

use triptych_core::model::check::{Problem, Severity};
use triptych_core::model::texts::ShownText;
use triptych_player::pack::font::{FontFile, lacking_letters};

/// A story in a script that the font lacks would otherwise fill the list.
const MOST_NAMED: usize = 12;

/// Warnings, since a player's system may have a font to draw them with. A web page has none.
pub fn problems(texts: Vec<ShownText>, font: Option<&FontFile>) -> impl Iterator<Item = Problem> {
    texts.into_iter().filter_map(move |ShownText { culprit, label, text }| {
        let lacking = lacking_letters(&text, font);
        let named = String::from_iter(lacking.iter().take(MOST_NAMED));
        // A terminal may show them as boxes, so the first is also given by its code.
        let first = u32::from(*lacking.first()?);
        let rest = match lacking.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!(
            "{label}: no font of the game has “{named}”{rest}, the first being U+{first:04X}; choose a font that does on the Game page"
        );
        Some(Problem { severity: Severity::Warning, message, culprit })
    })
}
