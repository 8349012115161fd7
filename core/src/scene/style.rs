//! What a game's scenes have in common, whatever is drawn in them.

use smol_str::SmolStr;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// Empty for the built-in font.
    pub font: SmolStr,
}
