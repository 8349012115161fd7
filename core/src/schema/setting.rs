//! The types that a field can have: how each is read, described and edited together.

use super::{Library, LibraryEntry, List, Pair, Range, Target, Text, Value, ValueMut};
use crate::base::format::{self, FormatError};
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::sort::SharedSort;
use crate::base::table::Table;
use crate::base::versions::Versions;
use glam::Vec2;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use std::fmt;
use std::marker::PhantomData;

pub trait Setting: Clone + PartialEq + 'static {
    /// What a field of this type must say about itself.
    type Spec: Copy;
    /// What one is called in a list or library.
    const NOUN: &str = "item";
    /// How many a list or a library may hold.
    const MOST: usize = limits::LIST_ITEMS;

    fn value(&self, spec: Self::Spec) -> Value<'_>;

    fn value_mut(&mut self, spec: Self::Spec) -> ValueMut<'_>;

    /// Refuses, at its place in the file, what the syntax allows and we do not.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>
    where
        Self: DeserializeOwned,
    {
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

/// Both views of a type, as one variant, with or without a spec.
macro_rules! seen_as {
    ($variant:ident $(, $spec:ident: $ty:ty)?) => {
        #[allow(unused_parens, reason = "with no type, they are the unit type")]
        type Spec = ($($ty)?);

        #[allow(unused_parens, reason = "with no name, they match the unit type")]
        fn value(&self, ($($spec)?): Self::Spec) -> Value<'_> {
            Value::$variant(self $(, $spec)?)
        }

        #[allow(unused_parens, reason = "with no name, they match the unit type")]
        fn value_mut(&mut self, ($($spec)?): Self::Spec) -> ValueMut<'_> {
            ValueMut::$variant(self $(, $spec)?)
        }
    };
}

impl Setting for u32 {
    seen_as!(Whole, range: Range);
}

impl Setting for i32 {
    seen_as!(Integer, range: Range);
}

impl Setting for u64 {
    seen_as!(Seed);
}

impl Setting for crate::scene::Color {
    seen_as!(Color);
}

impl Setting for bool {
    seen_as!(Flag);
}

impl Setting for SmolStr {
    seen_as!(Text, kind: Text);
}

impl Setting for Link {
    seen_as!(Link, target: Target);
}

impl Setting for super::OneOf {
    seen_as!(Choice);
}

fn finite<T, E: Error>(value: T, is_finite: impl Fn(&T) -> bool) -> Result<T, E> {
    if is_finite(&value) {
        Ok(value)
    } else {
        Err(E::custom("this number is NaN, infinite or too large; write an ordinary number"))
    }
}

impl Setting for f32 {
    seen_as!(Number, range: Range);

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |number| number.is_finite())
    }
}

impl Setting for Vec2 {
    seen_as!(Pair, kind: Pair);

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |pair| pair.is_finite())
    }

    fn adopt(&mut self, before: &Self, after: &Self) {
        *self = Vec2::select(before.cmpne(*after), *after, *self);
    }
}

impl Setting for Option<Vec2> {
    seen_as!(Offset);

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        finite(Self::deserialize(deserializer)?, |offset| offset.is_none_or(Vec2::is_finite))
    }
}

impl<T: Setting + Default + DeserializeOwned> Setting for Vec<T> {
    type Spec = T::Spec;

    fn value(&self, spec: T::Spec) -> Value<'_> {
        Value::List(self.iter().map(|item| item.value(spec)).collect())
    }

    fn value_mut(&mut self, spec: T::Spec) -> ValueMut<'_> {
        ValueMut::List(Box::new(Items(self, spec)))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Bounded(PhantomData))
    }

    /// A list that was unlike `before` keeps its own items.
    fn adopt(&mut self, before: &Self, after: &Self) {
        if before == after {
            return;
        }
        if self == before {
            self.clone_from(after);
        } else if after.len() == before.len() {
            let changes = before.iter().zip(after);
            self.iter_mut().zip(changes).for_each(|(own, (old, new))| own.adopt(old, new));
        } else if after.len() > before.len() {
            let added = after.last().cloned().filter(|_| self.len() < T::MOST);
            self.extend(added);
        } else {
            let gone = &before[before.iter().zip(after).take_while(|(a, b)| a == b).count()];
            if let Some(index) = self.iter().position(|own| own == gone) {
                self.remove(index);
            }
        }
    }
}

fn too_many<T: Setting, E: Error>() -> E {
    E::custom(format!("past the limit of {} {}s", format::grouped(T::MOST), T::NOUN))
}

struct Bounded<T>(PhantomData<T>);

impl<'de, T: Setting + DeserializeOwned> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list of {}s", T::NOUN)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            if items.len() == T::MOST {
                return Err(too_many::<T, _>());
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

    fn item(&mut self, index: usize) -> Option<ValueMut<'_>> {
        Some(self.0.get_mut(index)?.value_mut(self.1))
    }

    fn add(&mut self) {
        if !self.is_full() {
            // A second link to one object would work it twice.
            let is_object =
                |last: &T| matches!(last.value(self.1), Value::Link(_, Target::Object(_)));
            self.0.push(self.0.last().filter(|last| !is_object(last)).cloned().unwrap_or_default());
        }
    }

    fn add_default(&mut self) -> Option<ValueMut<'_>> {
        (!self.is_full()).then(|| self.0.push_mut(T::default()).value_mut(self.1))
    }

    fn is_full(&self) -> bool {
        self.0.len() >= T::MOST
    }

    fn duplicate(&mut self, index: usize) {
        if let Some(item) = self.0.get(index).filter(|_| !self.is_full()).cloned() {
            self.0.insert(index, item);
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        if a.max(b) < self.0.len() {
            self.0.swap(a, b);
        }
    }

    fn remove(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.remove(index);
        }
    }
}

impl<T: Setting + LibraryEntry + Default + Serialize + DeserializeOwned> Setting for Table<T> {
    seen_as!(Library);

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = Self::deserialize(deserializer)?;
        if table.len() > T::MOST { Err(too_many::<T, _>()) } else { Ok(table) }
    }

    fn merge(versions: Versions<&Self>) -> Self {
        let entries = versions.map(|table| Vec::from_iter(table.iter()));
        entries.merge_by_key(T::merge).into_iter().collect()
    }
}

impl<T: Setting + LibraryEntry + Default + Serialize + DeserializeOwned> Library for Table<T> {
    fn noun(&self) -> &'static str {
        T::NOUN
    }

    fn ids(&self) -> Vec<Id> {
        Table::ids(self)
    }

    fn is_full(&self) -> bool {
        self.len() >= T::MOST
    }

    fn entries(&self) -> Vec<(Id, &dyn LibraryEntry)> {
        let mut entries: Vec<_> =
            self.iter().map(|(id, entry)| (id, entry as &dyn LibraryEntry)).collect();
        entries.shared_sort_by_key(|(_, entry)| entry.name().to_lowercase());
        entries
    }

    fn entry(&self, id: Id) -> Option<&dyn LibraryEntry> {
        Some(self.get(id)?)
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
