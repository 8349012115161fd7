//! How a struct that derives `Fields` is read and written. Serde's own derive would make this code
//! again for every field, and a shipped game has no room for that.

use super::Setting;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serialize};
use std::fmt;
use std::marker::PhantomData;

pub trait Keyed: Default {
    const TITLE: &str;
    const KEYS: &[&str];

    /// Reads the field at this place among the keys.
    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        index: usize,
        map: &mut A,
    ) -> Result<(), A::Error>;
}

pub fn read<'de, T: Keyed, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::TITLE, T::KEYS, Whole(PhantomData))
}

#[inline(never)]
pub fn read_field<'de, T: Setting + DeserializeOwned, A: MapAccess<'de>>(
    field: &mut T,
    map: &mut A,
) -> Result<(), A::Error> {
    map.next_value_seed(Field(PhantomData)).map(|value| *field = value)
}

#[inline(never)]
pub fn differs<T: PartialEq>(value: &T, default: &T) -> bool {
    value != default
}

#[inline(never)]
pub fn write_field<T: PartialEq + Serialize, S: SerializeStruct>(
    out: &mut S,
    key: &'static str,
    value: &T,
    default: &T,
) -> Result<(), S::Error> {
    if differs(value, default) { out.serialize_field(key, value) } else { Ok(()) }
}

struct Field<T>(PhantomData<T>);

impl<'de, T: Setting + DeserializeOwned> DeserializeSeed<'de> for Field<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::read(deserializer)
    }
}

/// Reads a key as its place among these.
struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}

/// `seen` has a bit for each key that has been read.
#[inline(never)]
fn next_key<'de, A: MapAccess<'de>>(
    map: &mut A,
    keys: &'static [&'static str],
    seen: &mut u128,
) -> Result<Option<usize>, A::Error> {
    let Some(index) = map.next_key_seed(Key(keys))? else { return Ok(None) };
    if *seen >> index & 1 == 1 {
        return Err(A::Error::duplicate_field(keys[index]));
    }
    *seen |= 1 << index;
    Ok(Some(index))
}

struct Whole<T>(PhantomData<T>);

impl<'de, T: Keyed> Visitor<'de> for Whole<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "struct {}", T::TITLE)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        const { assert!(T::KEYS.len() <= u128::BITS as usize) };
        let (mut value, mut seen) = (T::default(), 0);
        while let Some(index) = next_key(&mut map, T::KEYS, &mut seen)? {
            value.read_field(index, &mut map)?;
        }
        Ok(value)
    }
}
