//! The ways to declare something editable.

/// Declares a struct of settings, each as `name: Type = default, "Label", spec => shown;`.
///
/// A field's doc comment is its line of help. The spec is what [`Setting::Spec`](super::Setting)
/// asks for, such as a range; it and the `shown` closure are optional. Files leave defaults out,
/// and so do hashes, so a released key or default is part of the file format.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(as $noun:literal, at most $most:expr;)? {$(
            $(#[doc = $help:literal])*
            $(#[cfg($cfg:meta)])?
            $field:ident: $ty:ty = $default:expr, $label:literal $(, $spec:expr)? $(=> $shown:expr)?;
        )*}
    ) => {
        settings! { @struct $(#[$meta])* $name {$(
            $(#[doc = $help])* $(#[cfg($cfg)])? $field: $ty = $default, $label $(, $spec)? $(=> $shown)?;
        )*} }

        impl $crate::schema::Setting for $name {
            type Spec = ();
            $(const NOUN: &str = $noun; const MOST: usize = $most;)?

            fn value(&mut self, (): ()) -> $crate::schema::Value<'_> {
                $crate::schema::Value::Group(self)
            }

            fn digest(&self, (): ()) -> Option<$crate::base::hash::Digest> {
                Some($crate::schema::Fields::play_digest(self))
            }

            fn adopt(&mut self, before: &Self, after: &Self) {
                self.adopt_fields(before, after);
            }

            fn merge(versions: $crate::base::versions::Versions<&Self>) -> Self {
                Self::merge_fields(versions)
            }
        }
    };
    (
        @struct $(#[$meta:meta])* $name:ident {$(
            $(#[doc = $help:literal])*
            $(#[cfg($cfg:meta)])?
            $field:ident: $ty:ty = $default:expr, $label:literal $(, $spec:expr)? $(=> $shown:expr)?;
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {$(
            $(#[doc = $help])*
            $(#[cfg($cfg)])?
            #[serde(deserialize_with = "crate::schema::Setting::read")]
            pub $field: $ty,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($(#[cfg($cfg)])? $field: $default),* }
            }
        }

        impl $name {
            /// Makes here the change that led from `before` to `after`.
            pub fn adopt_fields(&mut self, before: &Self, after: &Self) {
                $($(#[cfg($cfg)])? $crate::schema::Setting::adopt(&mut self.$field, &before.$field, &after.$field);)*
            }

            pub fn merge_fields(versions: $crate::base::versions::Versions<&Self>) -> Self {
                Self { $($(#[cfg($cfg)])? $field: $crate::schema::Setting::merge(versions.map(|own| &own.$field))),* }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct as _;
                let default = Self::default();
                let count = [$($(#[cfg($cfg)])? usize::from(self.$field != default.$field)),*].iter().sum();
                let mut out = serializer.serialize_struct(stringify!($name), count)?;
                $($(#[cfg($cfg)])? if self.$field != default.$field {
                    out.serialize_field(stringify!($field), &self.$field)?;
                })*
                out.end()
            }
        }

        impl $crate::schema::Fields for $name {
            fn fields(&mut self) -> Vec<$crate::schema::Field<'_>> {
                let mut shown = [$($(#[cfg($cfg)])? (true $(&& ($shown as fn(&Self) -> bool)(self))?)),*].into_iter();
                vec![$($(#[cfg($cfg)])? $crate::schema::Field {
                    label: $label,
                    help: concat!($($help),*).trim_start(),
                    shown: shown.next() == Some(true),
                    value: $crate::schema::Setting::value(&mut self.$field, settings!(@spec $($spec)?)),
                }),*]
            }

            fn play_digest(&self) -> $crate::base::hash::Digest {
                let (default, mut hasher) = (Self::default(), $crate::base::hash::KeyedHasher::default());
                $($(#[cfg($cfg)])? if self.$field != default.$field {
                    let digest = |own: &Self| $crate::schema::Setting::digest(&own.$field, settings!(@spec $($spec)?));
                    let changed = Some(digest(self)).filter(|own| *own != digest(&default));
                    hasher.add(stringify!($field), changed);
                })*
                hasher.finish()
            }
        }
    };
    (@spec) => { () };
    (@spec $spec:expr) => { $spec };
}

/// Declares an enum that the inspector offers as a choice, each as `Variant = "Label",`.
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $label:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$doc])* $variant),* }

        impl $name {
            pub const ALL: [Self; [$($label),*].len()] = [$(Self::$variant),*];

            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }
        }

        impl $crate::schema::Choice for $name {
            fn options(&self) -> &'static [&'static str] {
                &[$($label),*]
            }

            fn chosen(&self) -> usize {
                *self as usize
            }

            fn choose(&mut self, index: usize) {
                *self = Self::ALL.get(index).copied().unwrap_or(*self);
            }
        }

        impl $crate::schema::Setting for $name {
            type Spec = ();

            fn value(&mut self, (): ()) -> $crate::schema::Value<'_> {
                $crate::schema::Value::Choice(self)
            }

            fn digest(&self, (): ()) -> Option<$crate::base::hash::Digest> {
                Some($crate::base::hash::Digest::of([$(stringify!($variant)),*][*self as usize]))
            }
        }
    };
}

/// Gives one game's tuning or level settings an `of`, which picks them out of any game's. A level
/// may lie in a game of another kind: that is reported, and meanwhile it plays with the defaults.
macro_rules! picked_out {
    ($name:ident, |$whole:ident: $ty:ty| $variant:path = $value:expr) => {
        impl $name {
            pub fn of($whole: $ty) -> &Self {
                static DEFAULTS: std::sync::LazyLock<$name> =
                    std::sync::LazyLock::new($name::default);
                if let $variant(own) = $value { own } else { &DEFAULTS }
            }
        }
    };
}
