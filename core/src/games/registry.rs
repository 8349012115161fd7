//! Every kind of object, one line each.

use crate::base::versions::Versions;
use crate::games::platformer;
use crate::games::platformer::objects::*;
use crate::games::shooter;
use crate::games::shooter::objects::{Boss, Bunker, Formation, MiniBoss};
use crate::games::stars;
use crate::games::stars::objects::{Region, Shape};
use crate::model::game::Tuning;
use crate::model::kind::Kind;
use crate::model::object::{Placed, Preset};
use crate::model::path::Path;
use crate::model::picture::Picture;
use crate::schema::{self, Setting};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectKind {
    /// As the command line reports it.
    pub name: &'static str,
    pub label: &'static str,
}

macro_rules! registry {
    (shared { $($shared:tt: $a:tt,)* } art { $($art:tt: $d:tt,)* } platformer { $($platformer:tt: $e:tt,)* } shooter { $($shooter:tt: $b:tt,)* } stars { $($stars:tt: $c:tt,)* }) => {
        registry!(@all $($shared: $a,)* $($shooter: $b,)* $($stars: $c,)* $($platformer: $e,)* $($art: $d,)*);

        $(impl Located for $platformer {
            fn at(&self) -> glam::Vec2 {
                self.at
            }
        })*

        impl Object {
            /// All that the palette offers for a game.
            pub fn presets(tuning: &Tuning) -> Vec<Preset> {
                match tuning.kind() {
                    Kind::Shooter => [$($shooter::presets(tuning),)* $($shared::presets(tuning),)*].concat(),
                    Kind::Platformer => [$($platformer::presets(tuning),)* $($art::presets(tuning),)*].concat(),
                    Kind::Stars => [$($stars::presets(tuning),)* $($shared::presets(tuning),)*].concat(),
                }
            }

            pub fn belongs_in(&self, kind: Kind) -> bool {
                match self {
                    $(Self::$shared(_) => true,)*
                    $(Self::$shooter(_) => kind == Kind::Shooter,)*
                    $(Self::$stars(_) => kind == Kind::Stars,)*
                    $(Self::$platformer(_) => kind == Kind::Platformer,)*
                    $(Self::$art(_) => kind == Kind::Platformer,)*
                }
            }

            pub(crate) fn in_stars(&self) -> Option<&dyn stars::Mark> {
                match self {
                    $(Self::$stars(object) => Some(object),)*
                    _ => None,
                }
            }

            pub(crate) fn in_platformer(&self) -> Option<&dyn platformer::Spawn> {
                match self {
                    $(Self::$platformer(object) => Some(object),)*
                    _ => None,
                }
            }

            pub(crate) fn in_shooter(&self) -> Option<&dyn shooter::Spawn> {
                match self {
                    $(Self::$shooter(object) => Some(object),)*
                    _ => None,
                }
            }
        }
    };
    (@all $($kind:ident: ($name:literal, $label:literal),)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Object { $($kind($kind)),* }

        impl Object {
            /// One of every kind, with default settings.
            pub fn defaults() -> Vec<Self> {
                vec![$($kind::default().into()),*]
            }

            pub fn kind(&self) -> ObjectKind {
                match self { $(Self::$kind(_) => ObjectKind { name: $name, label: $label }),* }
            }

            /// Makes here the change that led from `before` to `after`, if they are of this kind.
            pub fn adopt(&mut self, before: &Self, after: &Self) {
                match (self, before, after) {
                    $((Self::$kind(own), Self::$kind(a), Self::$kind(b)) => {
                        let old = own.clone();
                        Setting::adopt(own, a, b);
                        own.follow_edit(&old);
                    })*
                    _ => {}
                }
            }

            /// Both sides' changes, field by field if all three are of one kind.
            pub fn merge(versions: Versions<&Self>) -> Self {
                let merged = match versions.base {
                    $(Self::$kind(_) => versions.filter_map(Self::get).map($kind::merge).map(Self::$kind),)*
                };
                merged.unwrap_or_else(|| versions.pick().clone())
            }
        }

        impl Deref for Object {
            type Target = dyn Placed;
            fn deref(&self) -> &dyn Placed {
                match self { $(Self::$kind(object) => object),* }
            }
        }

        impl DerefMut for Object {
            fn deref_mut(&mut self) -> &mut dyn Placed {
                match self { $(Self::$kind(object) => object),* }
            }
        }

        $(impl From<$kind> for Object {
            fn from(object: $kind) -> Self {
                Self::$kind(object)
            }
        })*
    };
}

registry! {
    shared {
        Path: ("path", "Path"),
    }
    art {
        Picture: ("picture", "Picture"),
    }
    platformer {
        Start: ("start", "Start"),
        Goal: ("goal", "Goal"),
        Checkpoint: ("checkpoint", "Checkpoint"),
        Sign: ("sign", "Sign"),
        Treasure: ("treasure", "Treasure"),
        Key: ("key", "Key"),
        Pickup: ("pickup", "Pickup"),
        PersonalBomb: ("personal_bomb", "Personal bomb"),
        Vehicle: ("vehicle", "Vehicle"),
        Door: ("door", "Door"),
        Switch: ("switch", "Switch"),
        Lift: ("lift", "Lift"),
        Conveyor: ("conveyor", "Conveyor"),
        Crate: ("crate", "Crate"),
        Teleporter: ("teleporter", "Teleporter"),
        Creature: ("creature", "Creature"),
        Bomb: ("bomb", "Bomb"),
        HomingBomb: ("homing_bomb", "Homing bomb"),
        Tentacle: ("tentacle", "Tentacle"),
        Saw: ("saw", "Saw"),
        Electricity: ("electricity", "Electricity"),
        Drip: ("drip", "Slime drip"),
        Crusher: ("crusher", "Crusher"),
        Fan: ("fan", "Fan"),
        Portal: ("portal", "Portal"),
        Gate: ("gate", "Gate"),
        Marker: ("marker", "Marker"),
    }
    shooter {
        Formation: ("formation", "Formation"),
        MiniBoss: ("mini_boss", "Mini-boss"),
        Boss: ("boss", "Boss"),
        Bunker: ("bunker", "Bunker"),
    }
    stars {
        Region: ("region", "Painted region"),
        Shape: ("shape", "Shape"),
    }
}

impl Object {
    pub fn get<T: Placed>(&self) -> Option<&T> {
        (&**self as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: Placed>(&mut self) -> Option<&mut T> {
        (&mut **self as &mut dyn Any).downcast_mut()
    }

    /// A copy with every number within its range.
    pub fn clamped(&self) -> Self {
        let mut object = self.clone();
        schema::clamp(&mut *object);
        object
    }

    /// Whether it is part of a platformer's game, and not a path or a picture.
    pub fn in_play(&self) -> bool {
        self.in_platformer().is_some()
    }

    /// Its kind, or its variety of that kind.
    pub fn species(&self) -> ObjectKind {
        self.variety().unwrap_or(self.kind())
    }

    /// Its name, or else its kind.
    pub fn title(&self) -> &str {
        if self.name().is_empty() { self.species().label } else { self.name() }
    }
}
