//! The types that a field can have: how each is read, described and edited together.

use super::{Library, LibraryEntry, List, Pair, Range, Target, Text, Value};
use crate::base::format::{self, FormatError};
use crate::base::hash::Digest;
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::table::Table;
use crate::base::versions::Versions;
use glam::Vec2;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

pub trait Setting: Clone + PartialEq + Serialize + DeserializeOwned {
    /// What a field of this type must say about itself.
    type Spec: Copy;
    /// What one is called in a list or library.
    const NOUN: &str = "item";
    /// How many a list may hold.
    const MOST: usize = limits::LIST_ITEMS;

    fn value(&mut self, spec: Self::Spec) -> Value<'_>;

    /// Nothing for what never affects play: names, texts, art, and a library as a whole.
    fn digest(&self, spec: Self::Spec) -> Option<Digest>;

    /// Refuses, at its place in the file, what the syntax allows and we do not.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    /// Makes here the change that led from `before` to `after`.
    fn adopt(&mut self, before: &Self, after: &Self) {
        if before != after {
            self.clone_from(after);
        }
    }

    /// Both sides' changes. A plain value, a pair and a list each change as one.
    fn merge(versions: Versions<&Self>) -> Self {
        versions.pick().clone()
    }
}

macro_rules! plain {
    ($($ty:ty, $spec:ty => |$value:ident, $given:pat_param| $described:expr, $digest:expr;)*) => {$(
        impl Setting for $ty {
            type Spec = $spec;

            fn value(&mut self, $given: $spec) -> Value<'_> {
                let $value = self;
                $described
            }

            #[allow(unused_variables, reason = "some types' digests need neither")]
            fn digest(&self, $given: $spec) -> Option<Digest> {
                let $value = self;
                $digest
            }
        }
    )*};
}

plain! {
    u32, Range => |value, range| Value::Whole(value, range), Some(Digest::of(value));
    u64, () => |value, ()| Value::Seed(value), Some(Digest::of(value));
    crate::scene::Color, () => |value, ()| Value::Color(value), None;
    bool, () => |value, ()| Value::Flag(value), Some(Digest::of(value));
    SmolStr, Text => |value, kind| Value::Text(value, kind),
        matches!(kind, Text::Cells | Text::Level).then(|| Digest::of(value.as_str()));
    Link, Target => |value, target| Value::Link(value, target),
        Some(Digest::of(&value.as_ref().map(Id::as_str)));
}

/// Adding zero turns -0 into 0, as saving does.
fn bits(number: f32) -> u32 {
    (number + 0.0).to_bits()
}

fn finite<T, E: Error>(value: T, is_finite: impl Fn(&T) -> bool) -> Result<T, E> {
    if is_finite(&value) {
        Ok(value)
    } else {
        Err(E::custom("this number is NaN, infinite or too large; write an ordinary number"))
    }
}

impl Setting for f32 {
    type Spec = Range;

    fn value(&mut self, range: Range) -> Value<'_> {
        Value::Number(self, range)
    }

    fn digest(&self, _: Range) -> Option<Digest> {
        Some(Digest::of(&bits(*self)))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |number| number.is_finite())
    }
}

impl Setting for Vec2 {
    type Spec = Pair;

    fn value(&mut self, kind: Pair) -> Value<'_> {
        Value::Pair(self, kind)
    }

    fn digest(&self, _: Pair) -> Option<Digest> {
        Some(Digest::of(&self.to_array().map(bits)))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |pair| pair.is_finite())
    }

    fn adopt(&mut self, before: &Self, after: &Self) {
        *self = Vec2::select(before.cmpne(*after), *after, *self);
    }
}

impl Setting for Option<Vec2> {
    type Spec = ();

    fn value(&mut self, (): ()) -> Value<'_> {
        Value::Offset(self)
    }

    fn digest(&self, (): ()) -> Option<Digest> {
        Some(Digest::of(&self.map(|offset| offset.to_array().map(bits))))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |offset| offset.is_none_or(Vec2::is_finite))
    }
}

impl<T: Setting + Default> Setting for Vec<T> {
    type Spec = T::Spec;

    fn value(&mut self, spec: T::Spec) -> Value<'_> {
        Value::List(Box::new(Items(self, spec)))
    }

    fn digest(&self, spec: T::Spec) -> Option<Digest> {
        let items = Vec::from_iter(self.iter().filter_map(|item| item.digest(spec)));
        (!items.is_empty()).then(|| Digest::of(&items))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Bounded(PhantomData))
    }
}

struct Bounded<T>(PhantomData<T>);

impl<'de, T: Setting> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list of {}s", T::NOUN)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            if items.len() == T::MOST {
                let most = format::grouped(T::MOST);
                return Err(A::Error::custom(format!("past the limit of {most} {}s", T::NOUN)));
            }
            items.push(item);
        }
        Ok(items)
    }
}

struct Items<'a, T: Setting>(&'a mut Vec<T>, T::Spec);

impl<T: Setting + Default> List for Items<'_, T> {
    fn noun(&self) -> &'static str {
        T::NOUN
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn item(&mut self, index: usize) -> Option<Value<'_>> {
        Some(self.0.get_mut(index)?.value(self.1))
    }

    fn add(&mut self) {
        if self.0.len() < T::MOST {
            self.0.push(self.0.last().cloned().unwrap_or_default());
        }
    }

    fn remove(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.remove(index);
        }
    }
}

impl<T: Setting + LibraryEntry + Default> Setting for Table<T> {
    type Spec = ();

    fn value(&mut self, (): ()) -> Value<'_> {
        Value::Library(self)
    }

    fn digest(&self, (): ()) -> Option<Digest> {
        None
    }

    fn merge(versions: Versions<&Self>) -> Self {
        let entries = versions.map(|table| table.iter().collect::<BTreeMap<_, _>>());
        entries.merge_by_key(T::merge).into_iter().collect()
    }
}

impl<T: Setting + LibraryEntry + Default> Library for Table<T> {
    fn noun(&self) -> &'static str {
        T::NOUN
    }

    fn ids(&self) -> Vec<Id> {
        Table::ids(self)
    }

    fn entries(&self) -> Vec<(Id, &dyn LibraryEntry)> {
        let mut entries: Vec<_> =
            self.iter().map(|(id, entry)| (id, entry as &dyn LibraryEntry)).collect();
        entries.sort_by_key(|(_, entry)| entry.name().to_lowercase());
        entries
    }

    fn entry_mut(&mut self, id: Id) -> Option<&mut dyn LibraryEntry> {
        Some(self.get_mut(id)?)
    }

    fn add(&mut self, id: Id, like: Link) {
        let entry = like.and_then(|like| self.get(like)).cloned().unwrap_or_default();
        self.insert(id, entry);
    }

    fn delete(&mut self, id: Id) {
        self.remove(id);
    }

    fn entry_as_ron(&self, id: Id) -> Option<String> {
        self.get(id).map(|entry| format::to_ron(entry, 0))
    }

    fn add_from_ron(&mut self, id: Id, text: &str) -> Result<(), FormatError> {
        self.insert(id, format::from_ron(T::NOUN, text)?);
        Ok(())
    }
}
