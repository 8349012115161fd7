//! A field's value with its description, to read or to change.

use super::appearance::Appearance;
use super::{Fields, Pair, Range, Setting, Target, Text, Variant, pages};
use crate::base::format::FormatError;
use crate::base::hash::{Digest, KeyedHasher};
use crate::base::id::{Id, Link};
use crate::scene::Color;
use glam::Vec2;
use smol_str::SmolStr;

/// Declares the view that reads and the view that changes, so that they cannot differ.
macro_rules! views {
    ($($name:ident $($mutable:ident)?),*) => {$(
        pub enum $name<'a> {
            Whole(&'a $($mutable)? u32, Range),
            Integer(&'a $($mutable)? i32, Range),
            Number(&'a $($mutable)? f32, Range),
            Flag(&'a $($mutable)? bool),
            Text(&'a $($mutable)? SmolStr, Text),
            Choice(&'a $($mutable)? dyn Choice),
            Pair(&'a $($mutable)? Vec2, Pair),
            /// An offset that is worked out automatically until it is set.
            Offset(&'a $($mutable)? Option<Vec2>),
            Link(&'a $($mutable)? Link, Target),
            Seed(&'a $($mutable)? u64),
            Color(&'a $($mutable)? Color),
            Appearance(&'a $($mutable)? Appearance),
            Group(&'a $($mutable)? dyn Fields),
            /// A group of states and rules, which has an editor of its own.
            Script(&'a $($mutable)? dyn Fields),
            Variant(&'a $($mutable)? dyn Variant),
            List(list!('a $($mutable)?)),
            Library(&'a $($mutable)? dyn Library),
        }
    )*};
}

macro_rules! list {
    ($life:lifetime) => { Vec<Value<$life>> };
    ($life:lifetime mut) => { Box<dyn List + $life> };
}

views!(Value, ValueMut mut);

impl Value<'_> {
    /// Nothing for what never affects play: names, texts, art, and a library as a whole.
    fn digest(&self) -> Option<Digest> {
        // Adding zero turns -0 into 0, as saving does.
        let bits = |number: f32| (number + 0.0).to_bits();
        Some(match self {
            Self::Whole(value, _) => Digest::of(value),
            Self::Integer(value, _) => Digest::of(value),
            Self::Number(value, _) => Digest::of(&bits(**value)),
            Self::Flag(value) => Digest::of(value),
            Self::Text(text, Text::Cells | Text::Level) => Digest::of(text.as_str()),
            Self::Text(speech, Text::Speech) => Digest::of(&pages(speech).len()),
            Self::Variant(variant) => Digest::of(&(
                variant.chosen().key,
                variant.contents().and_then(|held| held.digest()),
            )),
            Self::Choice(choice) => Digest::of(choice.key()),
            Self::Pair(pair, _) => Digest::of(&pair.to_array().map(bits)),
            Self::Offset(offset) => Digest::of(&offset.map(|by| by.to_array().map(bits))),
            Self::Link(link, _) => Digest::of(&link.as_ref().map(Id::as_str)),
            Self::Seed(seed) => Digest::of(seed),
            Self::Appearance(appearance) => appearance.play_digest(),
            Self::Group(group) if group.is_cosmetic() => return None,
            Self::Group(group) | Self::Script(group) => group.play_digest(),
            Self::List(items) => {
                let items = Vec::from_iter(items.iter().filter_map(Self::digest));
                return (!items.is_empty()).then(|| Digest::of(&items));
            }
            Self::Text(_, Text::Line | Text::Label | Text::Paragraph | Text::Asset(_))
            | Self::Color(_)
            | Self::Library(_) => return None,
        })
    }
}

/// Adds a field to a hash, unless it plays as its default does.
#[inline(never)]
pub fn hash_field<T: Setting>(
    hasher: &mut KeyedHasher,
    key: &str,
    value: &T,
    default: &T,
    spec: T::Spec,
) {
    if value != default {
        let digest = value.value(spec).digest();
        hasher.add(key, (digest != default.value(spec).digest()).then_some(digest));
    }
}

pub trait Choice {
    fn labels(&self) -> Vec<&str>;
    /// The chosen option's name in files and hashes.
    fn key(&self) -> &str;
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);
}

pub trait List {
    fn noun(&self) -> &'static str;
    fn count(&self) -> usize;
    fn item(&mut self, index: usize) -> Option<ValueMut<'_>>;
    /// Adds a copy of the last item.
    fn add(&mut self);
    /// Adds an item with default settings, and returns it, unless the list is full.
    fn add_default(&mut self) -> Option<ValueMut<'_>>;
    fn is_full(&self) -> bool;
    /// Puts a copy of an item after it, unless the list is full.
    fn duplicate(&mut self, index: usize);
    fn swap(&mut self, a: usize, b: usize);
    fn remove(&mut self, index: usize);
}

/// Something defined once in a game's tuning and used from its levels.
pub trait LibraryEntry: Fields {
    fn name(&self) -> &str;
    fn rename(&mut self, name: &str);
    fn picture(&self) -> &SmolStr;
}

/// A table of entries of one type.
pub trait Library {
    fn noun(&self) -> &'static str;
    fn ids(&self) -> Vec<Id>;
    fn is_full(&self) -> bool;
    /// In the order of their names.
    fn entries(&self) -> Vec<(Id, &dyn LibraryEntry)>;
    fn entry(&self, id: Id) -> Option<&dyn LibraryEntry>;
    fn entry_mut(&mut self, id: Id) -> Option<&mut dyn LibraryEntry>;
    /// Adds a copy of `like`, or else an entry with default settings.
    fn add(&mut self, id: Id, like: Link);
    fn delete(&mut self, id: Id);
    fn entry_as_ron(&self, id: Id) -> Option<String>;
    fn add_from_ron(&mut self, id: Id, text: &str) -> Result<(), FormatError>;
}
