//! Every kind of object, one line each.

use crate::base::id::Id;
use crate::base::versions::Versions;
use crate::games::platformer;
use crate::games::platformer::objects::*;
use crate::games::shooter;
use crate::games::shooter::objects::{Boss, Bunker, Formation, MiniBoss};
use crate::games::stars;
use crate::games::stars::objects::{Band, Region, Shape, Spot};
use crate::model::game::Tuning;
use crate::model::kind::Kind;
use crate::model::object::{ObjectKind, Placed, Preset};
use crate::model::path::Path;
use crate::model::picture::Picture;
use crate::schema::{self, Setting};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::ops::{Deref, DerefMut};

/// For each kind of game: the method that gives an object as that game plays it, and its objects.
macro_rules! registry {
    ($($game:ident, $in_game:ident -> $play:path { $($kind:ident: $names:tt,)* })*) => {
        registry!(@all Path: ("path", "Path"), $($($kind: $names,)*)* Picture: ("picture", "Picture"),);

        impl Object {
            /// All that the palette offers for a game.
            pub fn presets(tuning: &Tuning) -> Vec<Preset> {
                let mut presets = Vec::new();
                $(if tuning.kind() == Kind::$game {
                    $(presets.extend($kind::presets(tuning));)*
                })*
                let has_grid = tuning.kind().info().has_grid;
                presets.extend(if has_grid { Picture::presets(tuning) } else { Path::presets(tuning) });
                presets
            }

            /// The kind of game that plays it. Paths and pictures are no game's own.
            pub fn game(&self) -> Option<Kind> {
                match self {
                    Self::Path(_) | Self::Picture(_) => None,
                    $($(Self::$kind(_) => Some(Kind::$game),)*)*
                }
            }

            $(pub(crate) fn $in_game(&self) -> Option<&dyn $play> {
                match self {
                    $(Self::$kind(object) => Some(object),)*
                    _ => None,
                }
            })*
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
                    $((Self::$kind(object), Self::$kind(a), Self::$kind(b)) => {
                        let old = object.clone();
                        Setting::adopt(object, a, b);
                        object.follow_edit(&old);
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
    Shooter, in_shooter -> shooter::Spawn {
        Formation: ("formation", "Formation"),
        MiniBoss: ("mini_boss", "Mini-boss"),
        Boss: ("boss", "Boss"),
        Bunker: ("bunker", "Bunker"),
    }
    Stars, in_stars -> stars::Mark {
        Region: ("region", "Painted region"),
        Shape: ("shape", "Shape"),
        Spot: ("spot", "Spot"),
        Band: ("band", "Band"),
    }
    Platformer, in_platformer -> platformer::Spawn {
        Instance: ("instance", "Instance"),
        Start: ("start", "Start"),
        Goal: ("goal", "Goal"),
        Checkpoint: ("checkpoint", "Checkpoint"),
        Sign: ("sign", "Sign"),
        Room: ("room", "Room"),
        Zone: ("zone", "Zone"),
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

    pub fn belongs_in(&self, kind: Kind) -> bool {
        match self.game() {
            Some(game) => game == kind,
            None => kind.info().has_grid || self.get::<Picture>().is_none(),
        }
    }

    pub fn stands_in_cells(&self) -> bool {
        self.game().is_some_and(|game| game.info().has_grid)
    }

    /// The objects that it links to, other than paths.
    pub fn linked(&self) -> Vec<Id> {
        let links = self.links_to().map(|_| schema::links(&**self)).unwrap_or_default();
        links.into_iter().filter(|(to, _)| Some(*to) == self.links_to()).map(|(_, id)| id).collect()
    }

    /// Its kind, or its variety of that kind.
    pub fn species(&self) -> ObjectKind {
        self.variety().unwrap_or(self.kind())
    }

    /// What its species is called, or the designer's kind that it is of.
    pub fn label<'a>(&self, tuning: &'a Tuning) -> &'a str {
        let entry = self.entry().and_then(|(noun, id)| tuning.entry(noun, id));
        entry.map_or(self.species().label, |entry| entry.name())
    }

    /// Its name, or else its label.
    pub fn title<'a>(&'a self, tuning: &'a Tuning) -> &'a str {
        if self.name().is_empty() { self.label(tuning) } else { self.name() }
    }
}
