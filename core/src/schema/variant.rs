//! A choice whose options carry settings of their own, and read as sentences.

use super::{Setting, Value, ValueMut};
use crate::base::limits;
use serde::de::value::{EnumAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, EnumAccess, Error, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;

pub struct VariantInfo {
    /// Its name in files and hashes.
    pub key: &'static str,
    pub heading: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub sentence: &'static str,
}

/// A piece of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    Words(&'static str),
    /// The field with this key, or with an empty key all that the variant holds.
    Blank(&'static str),
}

impl VariantInfo {
    pub fn phrases(&self) -> impl Iterator<Item = Phrase> + use<> {
        let pieces = self.sentence.split(['{', '}']).enumerate();
        pieces.filter_map(|(index, piece)| match (index % 2, piece.trim()) {
            (0, "") => None,
            (0, words) => Some(Phrase::Words(words)),
            (_, key) => Some(Phrase::Blank(key)),
        })
    }
}

/// What `variants!` implements.
pub trait Variants:
    Setting<Spec = ()> + Default + fmt::Debug + Serialize + DeserializeOwned
{
    /// With default settings.
    fn nth(index: usize) -> Option<Self>;
    fn info(index: usize) -> Option<&'static VariantInfo>;
    fn index(&self) -> usize;
    fn held(&self) -> Option<Value<'_>>;
    fn held_mut(&mut self) -> Option<ValueMut<'_>>;

    fn infos() -> impl Iterator<Item = &'static VariantInfo> {
        (0..).map_while(Self::info)
    }
}

/// A value of any such type.
pub trait Variant {
    fn options(&self) -> Vec<&'static VariantInfo>;
    fn chosen(&self) -> &'static VariantInfo;
    /// Choosing the option that it has keeps its settings.
    fn choose(&mut self, index: usize);
    fn contents(&self) -> Option<Value<'_>>;
    fn contents_mut(&mut self) -> Option<ValueMut<'_>>;
}

impl<T: Variants> Variant for T {
    fn options(&self) -> Vec<&'static VariantInfo> {
        T::infos().collect()
    }

    fn chosen(&self) -> &'static VariantInfo {
        T::info(self.index()).expect("each variant is described")
    }

    fn choose(&mut self, index: usize) {
        if let Some(other) = T::nth(index).filter(|_| index != self.index()) {
            *self = other;
        }
    }

    fn contents(&self) -> Option<Value<'_>> {
        self.held()
    }

    fn contents_mut(&mut self) -> Option<ValueMut<'_>> {
        self.held_mut()
    }
}

/// The variants that every game has and those of one game, as one list in menus and in files.
#[derive(Clone, Debug, PartialEq)]
pub enum Either<C, G> {
    Common(C),
    Game(G),
}

impl<C: Default, G> Default for Either<C, G> {
    fn default() -> Self {
        Self::Common(C::default())
    }
}

impl<C: Variants, G: Variants> Variants for Either<C, G> {
    fn nth(index: usize) -> Option<Self> {
        let own = || G::nth(index - C::infos().count()).map(Self::Game);
        C::nth(index).map(Self::Common).or_else(own)
    }

    fn info(index: usize) -> Option<&'static VariantInfo> {
        C::info(index).or_else(|| G::info(index - C::infos().count()))
    }

    fn index(&self) -> usize {
        match self {
            Self::Common(common) => common.index(),
            Self::Game(own) => C::infos().count() + own.index(),
        }
    }

    fn held(&self) -> Option<Value<'_>> {
        match self {
            Self::Common(common) => common.held(),
            Self::Game(own) => own.held(),
        }
    }

    fn held_mut(&mut self) -> Option<ValueMut<'_>> {
        match self {
            Self::Common(common) => common.held_mut(),
            Self::Game(own) => own.held_mut(),
        }
    }
}

impl<C: Variants, G: Variants> Setting for Either<C, G> {
    type Spec = ();
    const NOUN: &str = "clause";
    const MOST: usize = limits::CLAUSES;

    fn value(&self, (): ()) -> Value<'_> {
        Value::Variant(self)
    }

    fn value_mut(&mut self, (): ()) -> ValueMut<'_> {
        ValueMut::Variant(self)
    }
}

impl<C: Serialize, G: Serialize> Serialize for Either<C, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Common(common) => common.serialize(serializer),
            Self::Game(own) => own.serialize(serializer),
        }
    }
}

impl<'de, C: Variants, G: Variants> Deserialize<'de> for Either<C, G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Either", &[], ByKey(PhantomData))
    }
}

struct ByKey<C, G>(PhantomData<(C, G)>);

impl<'de, C: Variants, G: Variants> Visitor<'de> for ByKey<C, G> {
    type Value = Either<C, G>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a trigger, a condition or an action")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        let (key, contents) = crate::base::format::variant_name(data)?;
        let rest = EnumAccessDeserializer::new(AfterKey(&key, contents));
        if C::infos().any(|info| info.key == key) {
            C::deserialize(rest).map(Either::Common)
        } else if G::infos().any(|info| info.key == key) {
            G::deserialize(rest).map(Either::Game)
        } else {
            let known = Vec::from_iter(Either::<C, G>::infos().map(|info| info.key)).join(", ");
            Err(A::Error::custom(format!("{key} is none of {known}")))
        }
    }
}

/// An enum whose variant's name has been read already.
struct AfterKey<'a, A>(&'a str, A);

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for AfterKey<'_, A> {
    type Error = A::Error;
    type Variant = A;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A), A::Error> {
        Ok((seed.deserialize(StrDeserializer::<A::Error>::new(self.0))?, self.1))
    }
}
