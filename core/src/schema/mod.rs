//! One description of each editable field. The inspector, canvas handles, range checks, links,
//! fingerprints and the way defaults stay out of files all derive from it.

#[macro_use]
mod macros;
pub mod appearance;
mod setting;
mod walk;

pub use setting::Setting;
pub use walk::{clamp, clamped, links, walk, walk_value};

use crate::base::hash::Digest;
use crate::base::id::{Id, Link};
use crate::scene::Scene;
use appearance::Appearance;
use glam::Vec2;
use smol_str::SmolStr;

pub trait Fields {
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// A hash of the fields that affect play and are not at their defaults, by their keys in files.
    fn play_digest(&self) -> Digest;
}

pub struct Field<'a> {
    pub label: &'static str,
    pub help: &'static str,
    /// False while other settings leave this one without effect.
    pub shown: bool,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Whole(&'a mut u32, Range),
    Number(&'a mut f32, Range),
    Flag(&'a mut bool),
    Text(&'a mut SmolStr, Text),
    Choice(&'a mut dyn Choice),
    Pair(&'a mut Vec2, Pair),
    /// An offset that is worked out automatically until it is set.
    Offset(&'a mut Option<Vec2>),
    Link(&'a mut Link, Target),
    Appearance(&'a mut Appearance),
    Group(&'a mut dyn Fields),
    List(Box<dyn List + 'a>),
    Library(&'a mut dyn Library),
    Seed(&'a mut u64),
    Color(&'a mut crate::scene::Color),
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: f32,
    pub max: f32,
    pub unit: &'static str,
}

pub const fn range(min: f32, max: f32, unit: &'static str) -> Range {
    Range { min, max, unit }
}

impl Range {
    /// The unit of a chance, which is written before its number.
    pub const ONE_IN: &str = "1 in";
    pub const TICKS: &str = "ticks";

    pub fn contains(&self, value: f32) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

/// A chance of 1 in so many. Zero is never.
pub const CHANCE: Range = range(0.0, 1_000_000.0, Range::ONE_IN);

pub const fn ticks(min: u32, max: u32) -> Range {
    range(min as f32, max as f32, Range::TICKS)
}

pub const fn speed(min: f32, max: f32) -> Range {
    range(min, max, "px/tick")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Line,
    Paragraph,
    /// The name of a picture, sound or tune; empty for none.
    Asset(Asset),
    /// The file of another level of the game; empty for none.
    Level,
    /// A row of a picture drawn in characters. Unlike other text, it affects play.
    Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asset {
    Picture,
    Sound,
    Tune,
}

pub const PICTURE: Text = Text::Asset(Asset::Picture);
pub const SOUND: Text = Text::Asset(Asset::Sound);
pub const TUNE: Text = Text::Asset(Asset::Tune);

#[derive(Clone, Copy, Debug)]
pub enum Pair {
    /// A point in the level: it moves when its owner does, or the level is resized.
    Place,
    Size(Range),
}

impl Pair {
    pub fn range(self) -> Range {
        match self {
            Self::Place => range(-crate::base::limits::REACH, crate::base::limits::REACH, "px"),
            Self::Size(range) => range,
        }
    }
}

pub const fn size(min: f32, max: f32) -> Pair {
    Pair::Size(range(min, max, "px"))
}

/// What a link may point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A path in the same level. The text says what leaving the link empty means.
    Path(&'static str),
    /// An entry of the game's library with this noun.
    Entry(&'static str),
    /// Another object in the same level, of one of these kinds.
    Object(&'static [&'static str]),
    /// One of the level's art layers.
    Layer,
}

impl Target {
    /// Whether a link to another object may name one of this kind.
    pub fn allows(self, kind: &str) -> bool {
        matches!(self, Self::Object(kinds) if kinds.contains(&kind))
    }

    /// Whether the link is the id of one of the level's objects.
    pub fn is_object(self) -> bool {
        matches!(self, Self::Path(_) | Self::Object(_))
    }
}

pub trait Choice {
    fn options(&self) -> &'static [&'static str];
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);
}

pub trait List {
    fn noun(&self) -> &'static str;
    fn count(&self) -> usize;
    fn item(&mut self, index: usize) -> Option<Value<'_>>;
    /// Adds a copy of the last item.
    fn add(&mut self);
    fn remove(&mut self, index: usize);
}

/// Something defined once in a game's tuning and used from its levels.
pub trait LibraryEntry: Fields {
    fn name(&self) -> &str;
    fn rename(&mut self, name: &str);
    fn picture(&self) -> &SmolStr;
    /// The entry in action at `clock` ticks, if there is anything to watch.
    fn preview(&self, _clock: f32) -> Option<Scene> {
        None
    }
}

/// A table of entries of one type.
pub trait Library {
    fn noun(&self) -> &'static str;
    fn ids(&self) -> Vec<Id>;
    /// In the order of their names.
    fn entries(&self) -> Vec<(Id, &dyn LibraryEntry)>;
    fn entry_mut(&mut self, id: Id) -> Option<&mut dyn LibraryEntry>;
    /// Adds a copy of `like`, or else an entry with default settings.
    fn add(&mut self, id: Id, like: Link);
    fn delete(&mut self, id: Id);
    fn entry_as_ron(&self, id: Id) -> Option<String>;
    fn add_from_ron(&mut self, id: Id, text: &str) -> Result<(), crate::base::format::FormatError>;
}
