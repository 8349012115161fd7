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
