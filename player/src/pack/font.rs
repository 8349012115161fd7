//! A game's own font: whether it can be used, and which letters it has.

use crate::files::{Bytes, FileError};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::NullPen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};
use std::sync::LazyLock;
use triptych_core::base::limits;

/// Drawing every letter of a Chinese font would hold up the editor.
const LETTERS_TRIED: usize = 512;

/// The built-in one.
pub static FONT: LazyLock<Bytes> = LazyLock::new(|| {
    crate::archive::expand_own(include_bytes!(concat!(env!("OUT_DIR"), "/font.zip")))
});
pub const FONT_FAMILY: &str = "Inter Variable";

#[derive(Clone, Debug)]
pub struct FontFile(pub Bytes);

/// The same allocation, which is all that a cache needs to know.
impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        Bytes::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("is past the limit of {} MB a font", limits::FONT_BYTES >> 20)]
    TooLarge,
    #[error("is {0}, which cannot be used; export one font from it as TTF or OTF")]
    Unsupported(&'static str),
    #[error("is not a TTF or OTF font")]
    NotAFont,
    #[error("is a font that has been cut short; copy or download it again")]
    CutShort,
    #[error("is a damaged font: its “{0}” table is missing or cannot be read")]
    Table(&'static str),
    #[error("is a damaged font: its letter {0:?} cannot be drawn")]
    Letter(char),
    #[error("is a font of bitmaps, with no outlines; use an outline font")]
    NoOutlines,
    #[error("is a font with no Unicode letters")]
    NoLetters,
}

pub fn check(file: &str, bytes: &[u8]) -> Result<(), FileError> {
    read(bytes).map_err(|fault| FileError::new(file, fault))
}

fn read(bytes: &[u8]) -> Result<(), Fault> {
    let font = match bytes {
        _ if bytes.len() > limits::FONT_BYTES => Err(Fault::TooLarge),
        [b'w', b'O', b'F', ..] => Err(Fault::Unsupported("a WOFF web font")),
        [b't', b't', b'c', b'f', ..] => Err(Fault::Unsupported("a collection of fonts")),
        _ => FontRef::new(bytes).map_err(|_| Fault::NotAFont),
    }?;
    let ends = font.table_directory().table_records().iter();
    let mut ends = ends.map(|table| u64::from(table.offset()) + u64::from(table.length()));
    if ends.len() == 0 || ends.any(|end| end > bytes.len() as u64) {
        return Err(Fault::CutShort);
    }
    let tables = [
        ("head", font.head().is_ok_and(|head| (16..=16_384).contains(&head.units_per_em()))),
        ("maxp", font.maxp().is_ok()),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok()),
        ("cmap", font.cmap().is_ok()),
    ];
    if let Some((table, _)) = tables.into_iter().find(|(_, is_sound)| !is_sound) {
        return Err(Fault::Table(table));
    }
    let (outlines, charmap) = (font.outline_glyphs(), font.charmap());
    outlines.format().ok_or(Fault::NoOutlines)?;
    charmap.mappings().next().ok_or(Fault::NoLetters)?;
    for (code, glyph) in charmap.mappings().take(LETTERS_TRIED) {
        let settings = (Size::unscaled(), LocationRef::default());
        if outlines.get(glyph).is_none_or(|outline| outline.draw(settings, &mut NullPen).is_err()) {
            return Err(Fault::Letter(char::from_u32(code).unwrap_or_default()));
        }
    }
    Ok(())
}

/// The letters of a text that neither this font nor the built-in one can draw, each once.
pub fn lacking_letters(text: &str, own: Option<&FontFile>) -> Vec<char> {
    if text.is_ascii() {
        return Vec::new();
    }
    let fonts = own.map(|own| &own.0).into_iter().chain([&*FONT]);
    let charmaps =
        Vec::from_iter(fonts.flat_map(|font| FontRef::new(font)).map(|font| font.charmap()));
    // Joiners, marks of direction and variation selectors only steer the letters beside them.
    let is_drawn = |letter: &char| {
        !letter.is_control() && !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
    };
    let mut seen = std::collections::BTreeSet::new();
    let letters = text.chars().filter(is_drawn).filter(|letter| seen.insert(*letter));
    letters.filter(|letter| charmaps.iter().all(|charmap| charmap.map(*letter).is_none())).collect()
}
