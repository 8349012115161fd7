//! Fields that are put together at run time, and work wherever a derived struct's do.

use super::{Choice, Field, Fields, Setting, Value, ValueMut, hash_field};
use crate::base::hash::{Digest, KeyedHasher};
use dyn_clone::DynClone;
use smol_str::SmolStr;
use std::any::Any;
use std::sync::Arc;

/// A record with every field at its default is a schema, and a clone of it is an instance.
#[derive(Clone, Default)]
pub struct Record(Vec<RecordField>);

#[derive(Clone)]
struct RecordField {
    key: SmolStr,
    label: SmolStr,
    help: SmolStr,
    slot: Box<dyn Slot>,
}

impl Record {
    /// With one more field, in place of any that has this key.
    pub fn with<T: Setting>(
        mut self,
        [key, label, help]: [&str; 3],
        default: T,
        spec: T::Spec,
    ) -> Self {
        let slot = Box::new(TypedSlot { value: default.clone(), default, spec });
        self.0.retain(|field| field.key != key);
        self.0.push(RecordField { key: key.into(), label: label.into(), help: help.into(), slot });
        self
    }
}

impl Fields for Record {
    fn fields(&self) -> Vec<Field<'_, Value<'_>>> {
        Vec::from_iter(self.0.iter().map(|RecordField { key, label, help, slot }| Field {
            key,
            label,
            help,
            shown: true,
            value: slot.value(),
        }))
    }

    fn fields_mut(&mut self) -> Vec<Field<'_, ValueMut<'_>>> {
        Vec::from_iter(self.0.iter_mut().map(|RecordField { key, label, help, slot }| Field {
            key,
            label,
            help,
            shown: true,
            value: slot.value_mut(),
        }))
    }

    fn any(&self, key: &str) -> Option<&dyn Any> {
        Some(self.0.iter().find(|field| field.key == key)?.slot.any())
    }

    fn any_mut(&mut self, key: &str) -> Option<&mut dyn Any> {
        Some(self.0.iter_mut().find(|field| field.key == key)?.slot.any_mut())
    }

    fn play_digest(&self) -> Digest {
        let mut hasher = KeyedHasher::default();
        self.0.iter().for_each(|field| field.slot.hash(&mut hasher, &field.key));
        hasher.finish()
    }
}

/// A value of any type that a field can have.
trait Slot: DynClone {
    fn value(&self) -> Value<'_>;
    fn value_mut(&mut self) -> ValueMut<'_>;
    fn any(&self) -> &dyn Any;
    fn any_mut(&mut self) -> &mut dyn Any;
    fn hash(&self, hasher: &mut KeyedHasher, key: &str);
}

dyn_clone::clone_trait_object!(Slot);

#[derive(Clone)]
struct TypedSlot<T: Setting> {
    value: T,
    default: T,
    spec: T::Spec,
}

impl<T: Setting> Slot for TypedSlot<T> {
    fn value(&self) -> Value<'_> {
        self.value.value(self.spec)
    }

    fn value_mut(&mut self) -> ValueMut<'_> {
        self.value.value_mut(self.spec)
    }

    fn any(&self) -> &dyn Any {
        &self.value
    }

    fn any_mut(&mut self) -> &mut dyn Any {
        &mut self.value
    }

    fn hash(&self, hasher: &mut KeyedHasher, key: &str) {
        hash_field(hasher, key, &self.value, &self.default, self.spec);
    }
}

/// A choice among options that are named at run time.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOf {
    options: Arc<[SmolStr]>,
    chosen: usize,
}

impl OneOf {
    /// With the first chosen, if there is one.
    pub fn new(options: Arc<[SmolStr]>) -> Option<Self> {
        (!options.is_empty()).then_some(Self { options, chosen: 0 })
    }
}

impl Choice for OneOf {
    fn labels(&self) -> Vec<&str> {
        self.options.iter().map(SmolStr::as_str).collect()
    }

    fn key(&self) -> &str {
        &self.options[self.chosen]
    }

    fn chosen(&self) -> usize {
        self.chosen
    }

    fn choose(&mut self, index: usize) {
        if index < self.options.len() {
            self.chosen = index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::id::{Id, Link};
    use crate::schema::{self, Target, range};

    choices! {
        pub enum Mood {
            Calm = "Calm",
            Angry = "Angry",
        }
    }

    #[derive(Clone, Debug, PartialEq, Fields)]
    struct Walker {
        /// In cells a second.
        #[field(default = 2.0, spec = range(0.0, 9.0, ""))]
        top_speed: f32,
        #[field(default = Mood::Calm)]
        mood: Mood,
        #[field(spec = Target::Path("None"))]
        route: Link,
    }

    fn walker() -> Record {
        let moods = OneOf::new(Mood::ALL.map(|mood| mood.label().into()).into()).unwrap();
        Record::default()
            .with(["top_speed", "Top speed", "In cells a second."], 2.0f32, range(0.0, 9.0, ""))
            .with(["mood", "Mood", ""], moods, ())
            .with::<Link>(["route", "Route", ""], None, Target::Path("None"))
    }

    #[test]
    fn a_record_is_described_edited_clamped_and_hashed_as_a_struct_is() {
        let edit = |fields: &mut dyn Fields| {
            assert_eq!(schema::set(fields, "top_speed", 50.0f32), Some(2.0));
            assert_eq!(schema::set(fields, "top_speed", true), None);
            assert_eq!(schema::set(fields, "wings", 1.0f32), None);
            assert_eq!(schema::set(fields, "route", Some(Id::named("loop"))), Some(None));
            schema::walk_mut(fields, &mut |_, value| {
                if let ValueMut::Choice(choice) = value {
                    choice.choose(1);
                }
            });
            assert!(!schema::is_in_range(fields));
            schema::clamp(fields);
            assert_eq!(schema::get(fields, "top_speed"), Some(&9.0f32));
            let names = |field: &Field<_>| [field.key, field.label, field.help].join("|");
            let names = Vec::from_iter(fields.fields().iter().map(names));
            (names, schema::links(fields), fields.play_digest())
        };
        let edited = edit(&mut walker());
        assert_eq!(edited, edit(&mut Walker::default()));
        assert_ne!(edited.2, walker().play_digest());
    }

    #[test]
    fn a_field_that_is_added_moves_no_hash_until_it_is_set() {
        let mut winged = walker().with(["flies", "Flies", ""], false, ());
        assert_eq!(winged.play_digest(), walker().play_digest());
        schema::set(&mut winged, "flies", true);
        assert_ne!(winged.play_digest(), walker().play_digest());
    }
}
