//! The kinds of game. This list, and the registry of objects, are the places that name them all.

pub mod platformer;
pub mod registry;
pub mod shooter;
pub mod stars;

mod dispatch;
mod game_kind;
#[cfg(test)]
mod random_fields;

pub use game_kind::{GameKind, Typed};

use crate::base::versions::Versions;
use crate::model::kind::KindInfo;
use crate::schema::{Fields, Setting};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

/// Declares the enums that files need, with a variant for each [`GameKind`].
macro_rules! kinds {
    ($($kind:ident: $game:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: [Self; [$(Self::$kind),*].len()] = [$(Self::$kind),*];

            pub const fn info(self) -> &'static KindInfo {
                match self { $(Self::$kind => &<$game>::INFO),* }
            }

            pub fn default_settings(self) -> Settings {
                match self { $(Self::$kind => Settings::$kind(Default::default())),* }
            }

            pub fn default_tuning(self) -> &'static Tuning {
                static ALL: LazyLock<Vec<Tuning>> =
                    LazyLock::new(|| vec![$(Tuning::$kind(Default::default())),*]);
                &ALL[self as usize]
            }
        }

        kinds!(@enum Settings "The kind of a level, with what is set for the level as a whole." $($kind: $game),*);
        kinds!(@enum Tuning "The kind of a game, with the figures that all its levels share." $($kind: $game),*);

        /// Runs code for the variant of a `Settings` or a `Tuning`, given its game and its contents.
        macro_rules! with_game {
            ($name:ident, $value:expr, |$alias:ident, $contents:pat_param| $body:expr) => {
                match $value {
                    $($name::$kind($contents) => {
                        type $alias = $game;
                        $body
                    })*
                }
            };
        }
        use with_game;
    };
    (@enum $name:ident $doc:literal $($kind:ident: $game:ty),*) => {
        #[doc = $doc]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "there is one to a game or a level")]
        pub enum $name { $($kind(<$game as GameKind>::$name)),* }

        impl $name {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),* }
            }

            /// Its contents, if they are of this type.
            pub fn get<T: Fields>(&self) -> Option<&T> {
                (&**self as &dyn std::any::Any).downcast_ref()
            }

            pub fn get_mut<T: Fields>(&mut self) -> Option<&mut T> {
                (&mut **self as &mut dyn std::any::Any).downcast_mut()
            }

            /// A copy with every number within its range.
            pub fn clamped(&self) -> Self {
                match self { $(Self::$kind(fields) => Self::$kind(crate::schema::clamped(fields))),* }
            }

            /// Both sides' changes, field by field if all three are of one kind.
            pub fn merge(versions: Versions<&Self>) -> Self {
                let merged = match versions.base {
                    $(Self::$kind(_) => versions.filter_map(Self::get).map(Setting::merge).map(Self::$kind),)*
                };
                merged.unwrap_or_else(|| versions.pick().clone())
            }
        }

        impl Deref for $name {
            type Target = dyn Fields;
            fn deref(&self) -> &dyn Fields {
                match self { $(Self::$kind(fields) => fields),* }
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut dyn Fields {
                match self { $(Self::$kind(fields) => fields),* }
            }
        }
    };
}

kinds! {
    Shooter: crate::games::shooter::Shooter,
    Platformer: crate::games::platformer::Platformer,
    Stars: crate::games::stars::Stars,
}
