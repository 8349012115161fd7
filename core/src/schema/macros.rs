//! Declares the enums that fields choose from.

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
            fn labels(&self) -> Vec<&str> {
                vec![$($label),*]
            }

            fn key(&self) -> &str {
                [$(stringify!($variant)),*][*self as usize]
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

            fn value(&self, (): ()) -> $crate::schema::Value<'_> {
                $crate::schema::Value::Choice(self)
            }

            fn value_mut(&mut self, (): ()) -> $crate::schema::ValueMut<'_> {
                $crate::schema::ValueMut::Choice(self)
            }
        }
    };
}

/// Declares an enum whose variants may each hold a setting, under the headings of its menu. Each is
/// `Variant(Type = default, spec) = "Label", "sentence";`, and the first is the default. In a
/// sentence, `{}` stands for what the variant holds and `{key}` for one of the fields of that.
macro_rules! variants {
    (
        $(#[$meta:meta])*
        pub enum $name:ident $(<$parameter:ident: $bound:path>)? { $(
            $heading:literal { $(
                $(#[doc = $help:literal])*
                $variant:ident $(($ty:ty $(= $default:expr)? $(, $spec:expr)?))? = $label:literal, $sentence:literal;
            )* }
        )* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(bound = "")]
        pub enum $name $(<$parameter: $bound>)? { $($(
            $(#[doc = $help])*
            $variant $((#[serde(deserialize_with = "crate::schema::Setting::read")] $ty))?,
        )*)* }

        impl $(<$parameter: $bound>)? $crate::schema::Variants for $name $(<$parameter>)? {
            fn nth(index: usize) -> Option<Self> {
                let all: &[fn() -> Self] =
                    &[$($(|| Self::$variant $((variants!(@default $($default)?)))?,)*)*];
                all.get(index).map(|make| make())
            }

            fn info(index: usize) -> Option<&'static $crate::schema::VariantInfo> {
                const ALL: &[$crate::schema::VariantInfo] = &[$($($crate::schema::VariantInfo {
                    key: stringify!($variant),
                    heading: $heading,
                    label: $label,
                    help: concat!($($help),*).trim_ascii(),
                    sentence: $sentence,
                },)*)*];
                ALL.get(index)
            }

            fn index(&self) -> usize {
                enum Index { $($($variant,)*)* }
                match self { $($(Self::$variant { .. } => Index::$variant as usize,)*)* }
            }

            fn held(&self) -> Option<$crate::schema::Value<'_>> {
                match self { $($(
                    Self::$variant $((variants!(@name held $ty)))? =>
                        variants!(@view value $(held, ($($spec)?))?),
                )*)* }
            }

            fn held_mut(&mut self) -> Option<$crate::schema::ValueMut<'_>> {
                match self { $($(
                    Self::$variant $((variants!(@name held $ty)))? =>
                        variants!(@view value_mut $(held, ($($spec)?))?),
                )*)* }
            }
        }

        impl $(<$parameter: $bound>)? Default for $name $(<$parameter>)? {
            fn default() -> Self {
                $crate::schema::Variants::nth(0).expect("it has a variant")
            }
        }

        impl $(<$parameter: $bound>)? $crate::schema::Setting for $name $(<$parameter>)? {
            type Spec = ();

            fn value(&self, (): ()) -> $crate::schema::Value<'_> {
                $crate::schema::Value::Variant(self)
            }

            fn value_mut(&mut self, (): ()) -> $crate::schema::ValueMut<'_> {
                $crate::schema::ValueMut::Variant(self)
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
    (@name $name:ident $ty:ty) => { $name };
    (@view $view:ident) => { None };
    (@view $view:ident $held:ident, $spec:expr) => {{
        #[allow(unused_parens, reason = "with no spec, they are the unit value")]
        let spec = $spec;
        Some($crate::schema::Setting::$view($held, spec))
    }};
}
