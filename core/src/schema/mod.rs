//! One description of each editable field. The inspector, canvas handles, range checks, links,
//! fingerprints and the way defaults stay out of files all derive from it.

#[macro_use]
mod macros;
pub mod appearance;
mod range;
mod record;
mod setting;
pub(crate) mod stored;
mod value;
mod variant;
mod walk;

pub use range::{CHANCE, Range, ShownUnit, range, speed, ticks};
pub use record::{OneOf, Record};
pub use setting::Setting;
pub use triptych_derive::Fields;
pub use value::{Choice, Library, LibraryEntry, List, Value, ValueMut, hash_field};
pub use variant::{Either, Phrase, Variant, VariantInfo, Variants};
pub use walk::{
    Part, any_value, clamp, clamped, is_in_range, levels_named, links, parts, places, renew_parts,
    walk, walk_mut, walk_value, walk_value_mut,
};

use crate::base::hash::Digest;
use crate::base::limits::REACH;
use std::any::Any;

/// Named values that describe themselves: a struct that derives this, or a [`Record`].
pub trait Fields: Any {
    fn fields(&self) -> Vec<Field<'_, Value<'_>>>;

    fn fields_mut(&mut self) -> Vec<Field<'_, ValueMut<'_>>>;

    /// The field with this key, for [`get`].
    fn any(&self, key: &str) -> Option<&dyn Any>;

    /// The field with this key, for [`set`].
    fn any_mut(&mut self, key: &str) -> Option<&mut dyn Any>;

    /// Whether, as a group among other fields, it is only seen and so is in no fingerprint. A
    /// struct says so with `#[fields(cosmetic = true)]`.
    fn is_cosmetic(&self) -> bool {
        false
    }

    /// A hash of the fields that affect play and are not at their defaults, by their keys.
    fn play_digest(&self) -> Digest;
}

pub struct Field<'a, V> {
    /// Its name in files and hashes.
    pub key: &'a str,
    pub label: &'a str,
    pub help: &'a str,
    /// False while other settings leave this one without effect.
    pub shown: bool,
    pub value: V,
}

/// The value with this key, if there is one and it has this type.
pub fn get<'a, T: Any>(fields: &'a (impl Fields + ?Sized), key: &str) -> Option<&'a T> {
    fields.any(key)?.downcast_ref()
}

pub fn get_mut<'a, T: Any>(fields: &'a mut (impl Fields + ?Sized), key: &str) -> Option<&'a mut T> {
    fields.any_mut(key)?.downcast_mut()
}

/// Returns the value that it replaces. Nothing changes if no field has this key and type.
pub fn set<T: Any>(fields: &mut (impl Fields + ?Sized), key: &str, value: T) -> Option<T> {
    Some(std::mem::replace(get_mut(fields, key)?, value))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Line,
    Paragraph,
    /// The name of a picture, sound, tune or font; empty for none.
    Asset(Asset),
    /// The file of another level of the game; empty for none.
    Level,
    /// A row of a picture drawn in characters. Unlike other text, it affects play.
    Cells,
    /// One line that players read, where the lines beside it are only the designer's.
    Label,
    /// What is said, a page to a paragraph. How many pages it has affects play.
    Speech,
}

/// The pages of a speech, which blank lines divide.
pub fn pages(speech: &str) -> Vec<String> {
    let lines = Vec::from_iter(speech.lines().map(str::trim));
    let pages = lines.split(|line| line.is_empty()).filter(|page| !page.is_empty());
    pages.map(|page| page.join("\n")).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Asset {
    Picture,
    Sound,
    Tune,
    Font,
}

impl Asset {
    /// The kind of file that holds it. One recording serves as a sound or as a tune.
    pub fn file_kind(self) -> Self {
        if self == Self::Tune { Self::Sound } else { self }
    }
}

pub const PICTURE: Text = Text::Asset(Asset::Picture);
pub const SOUND: Text = Text::Asset(Asset::Sound);
pub const TUNE: Text = Text::Asset(Asset::Tune);
pub const FONT: Text = Text::Asset(Asset::Font);

#[derive(Clone, Copy, Debug)]
pub enum Pair {
    /// A point in the level: it moves when its owner does, or the level is resized.
    Place,
    Size(Range),
}

impl Pair {
    pub fn range(self) -> Range {
        match self {
            Self::Place => range(-REACH, REACH, Range::PLACE),
            Self::Size(range) => range,
        }
    }
}

pub const fn size(min: f32, max: f32) -> Pair {
    Pair::Size(range(min, max, "px"))
}

/// What a link may point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A path in the same level. The text says what leaving the link empty means.
    Path(&'static str),
    /// An entry of the game's library with this noun.
    Entry(&'static str),
    /// Another object in the same level, of one of these kinds.
    Object(&'static [&'static str]),
    /// One of the level's art layers.
    Layer,
    /// A part with this noun, such as a state, of the kind or the level that the link is in.
    Part(&'static str),
    /// No link, but the id of the part that it is a field of.
    PartId(&'static str),
}

/// Whatever stands in a level's cells.
pub const ANY_OBJECT: Target = Target::Object(&[]);

impl Target {
    /// Whether a link to another object may name one of this kind.
    pub fn allows(self, kind: &str) -> bool {
        match self {
            Self::Object([]) => !["path", "picture"].contains(&kind),
            Self::Object(kinds) => kinds.contains(&kind),
            Self::Path(_) | Self::Entry(_) | Self::Layer | Self::Part(_) | Self::PartId(_) => false,
        }
    }

    /// Whether the link is the id of one of the level's objects.
    pub fn is_object(self) -> bool {
        matches!(self, Self::Path(_) | Self::Object(_))
    }
}
