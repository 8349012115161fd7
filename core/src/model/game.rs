//! `game.ron`: what a game's levels have in common.

pub use crate::games::Tuning;

use crate::art::{Tileset, Tilesets};
use crate::base::format::{Version, stored};
use crate::base::id::{Id, Link};
use crate::base::math::Ticks;
use crate::base::table::Table;
use crate::model::hero_art::HeroArt;
use crate::model::kind::Kind;
use crate::model::look::{Colors, Frames};
use crate::model::material::{Material, RuleSet, TileRule};
use crate::model::patch::Stamp;
use crate::model::path::Path;
use crate::model::terrain::CELL;
use crate::model::title_screen::{Background, TitleScreen};
use crate::scene::Style;
use crate::schema::{
    self, FONT, Fields, Library, LibraryEntry, PICTURE, TUNE, Target, Text, Value, ValueMut, range,
    ticks,
};
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub format: Version,
    /// Names the folder that players' scores and settings are kept in, whatever the title becomes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Link,
    #[serde(default)]
    pub about: About,
    /// File names, in the order of play.
    #[serde(deserialize_with = "level_names")]
    pub levels: Vec<SmolStr>,
    /// How the game's own pictures are sliced, by lower-case name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sheets: BTreeMap<SmolStr, Sheet>,
    #[serde(default, skip_serializing_if = "Art::is_default")]
    pub art: Art,
    pub tuning: Tuning,
    /// What every level's palette offers. A level has its own copy of those that it uses.
    #[serde(default, skip_serializing_if = "Tilesets::is_empty")]
    pub tilesets: Tilesets,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub materials: Table<Material>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub rule_sets: Table<RuleSet>,
    /// Pieces of level that the designer has saved as brushes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stamps: Vec<Stamp>,
    /// Paths that the designer has kept, to use in any level.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub paths: Table<Path>,
    #[serde(skip)]
    pub comments: String,
}

impl Game {
    pub const FILE: &str = "game.ron";

    /// A level's file as it is listed, in whatever letter case it is asked for.
    pub fn listed(&self, file: &str) -> Option<&SmolStr> {
        let exact = self.levels.iter().find(|listed| *listed == file);
        exact.or_else(|| self.levels.iter().find(|listed| is_same_file(listed, file)))
    }

    /// Whether a level's file of this name can be listed, or why not.
    pub fn can_list(name: &str) -> Result<(), String> {
        let lower = name.to_lowercase();
        if name.contains(['/', '\\', ':']) || !lower.ends_with(".ron") || lower == Self::FILE {
            return Err(format!("{name:?} is not the name of a level file beside game.ron"));
        }
        Ok(())
    }

    pub fn icon(&self) -> &str {
        if self.about.icon.is_empty() { self.tuning.hero_picture() } else { &self.about.icon }
    }

    /// The name, the tileset and the rules of each material and rule set.
    pub fn tile_rules(&self) -> impl Iterator<Item = (&SmolStr, &Tileset, &[TileRule])> {
        let materials = self.materials.iter().map(|(_, it)| (&it.name, &it.tileset, &it.rules[..]));
        materials.chain(self.rule_sets.iter().map(|(_, it)| (&it.name, &it.tileset, &it.rules[..])))
    }

    /// Changes its own tilesets, and those of its materials, rule sets and stamps.
    pub fn change_tilesets(&mut self, mut change: impl FnMut(&mut Tileset)) {
        self.tilesets.change_each(&mut change);
        self.materials.values_mut().for_each(|material| change(&mut material.tileset));
        self.rule_sets.values_mut().for_each(|rules| change(&mut rules.tileset));
        self.stamps.iter_mut().for_each(|stamp| stamp.cells.tilesets.change_each(&mut change));
    }

    /// A game with default tuning and no levels.
    pub fn new(kind: Kind, title: &str) -> Self {
        Self {
            format: Version::NEWEST,
            id: None,
            about: About { title: title.into(), ..kind.about() },
            levels: Vec::new(),
            sheets: BTreeMap::new(),
            art: Art::default(),
            tuning: kind.default_tuning().clone(),
            tilesets: Tilesets::default(),
            materials: Table::default(),
            rule_sets: Table::default(),
            stamps: Vec::new(),
            paths: Table::default(),
            comments: String::new(),
        }
    }
}

/// File names are told apart as Windows and macOS tell them.
pub fn is_same_file(a: &str, b: &str) -> bool {
    a == b || a.to_lowercase() == b.to_lowercase()
}

/// Refuses, at its place in the file, a name that could reach outside the game's folder.
#[derive(Deserialize)]
#[serde(try_from = "SmolStr")]
struct LevelName(SmolStr);

impl TryFrom<SmolStr> for LevelName {
    type Error = String;

    fn try_from(name: SmolStr) -> Result<Self, String> {
        Game::can_list(&name).map(|()| Self(name))
    }
}

fn level_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<SmolStr>, D::Error> {
    let names: Vec<_> =
        Vec::deserialize(deserializer)?.into_iter().map(|LevelName(name)| name).collect();
    let mut seen = BTreeSet::new();
    match names.iter().find(|name| !seen.insert(name.to_lowercase())) {
        Some(twice) => {
            Err(serde::de::Error::custom(format!("the level {twice:?} is listed twice")))
        }
        None => Ok(names),
    }
}

stored!(Game, depth = 3);

/// What a player sees and reads outside the levels.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct About {
    /// Shown on the title screen and the window.
    #[field(default = "Untitled", spec = Text::Line)]
    pub title: SmolStr,
    /// What Windows shows among the shipped program's properties, such as 1.2.
    #[field(default = "1.0", spec = Text::Line)]
    pub version: SmolStr,
    /// The window's icon. Left empty, it is the hero.
    #[field(spec = PICTURE)]
    pub icon: SmolStr,
    /// A TTF or OTF file, for all that players read. Letters that it lacks are in the built-in font.
    #[field(spec = FONT)]
    pub font: SmolStr,
    /// Fills the title screen in place of the usual scene.
    #[field(spec = PICTURE)]
    pub title_picture: SmolStr,
    /// Plays in the menus and while paused.
    #[field(default = "menu", spec = TUNE)]
    pub menu_tune: SmolStr,
    /// Told before the first level.
    #[field(spec = Text::Paragraph)]
    pub story: SmolStr,
    /// Shown when a level is won.
    #[field(default = "Clear!", spec = Text::Line)]
    pub level_won: SmolStr,
    /// Shown when the last life is lost.
    #[field(default = "Game over", spec = Text::Line)]
    pub game_over: SmolStr,
    /// A name is asked for when a game ends, and the best scores are shown.
    #[field(default = true)]
    pub high_scores: bool,
    /// Offered for the high scores.
    #[field(default = "Noob", spec = Text::Line, shown = self.high_scores)]
    pub default_name: SmolStr,
    /// What follows the last level.
    #[field(label = "After the last", default = AfterLast::NextLap)]
    pub after_last: AfterLast,
    /// Told when the last level is won.
    #[field(default = "The End", spec = Text::Paragraph)]
    #[field(shown = self.after_last == AfterLast::Ending)]
    pub ending: SmolStr,
    /// Behind the ending. Left empty, the title's scene is.
    #[field(spec = PICTURE, shown = self.after_last == AfterLast::Ending)]
    pub ending_picture: SmolStr,
    /// Shown under Options, Credits.
    #[field(spec = Text::Paragraph)]
    pub credits: SmolStr,
    /// Soft light round bullets, pickups, goals and explosions.
    #[field(default = true)]
    pub glows: bool,
    pub title_screen: TitleScreen,
    #[field(label = "Colours")]
    pub colors: Colors,
    pub frames: Frames,
}

impl About {
    pub fn style(&self) -> Style {
        Style {
            font: self.font.clone(),
            palette: self.colors.palette(),
            menu_frame: self.frames.for_menus(),
            speech_frame: self.frames.for_speech(),
            cursor: self.frames.own_cursor(),
            glows: self.glows,
        }
    }

    /// Whether the title screen has the scene that comes with this kind of game.
    pub fn has_usual_title(&self) -> bool {
        self.title_picture.is_empty() && self.title_screen.background == Background::UsualScene
    }
}

choices! {
    pub enum AfterLast {
        NextLap = "Play on",
        Ending = "Ending",
    }
}

/// How the game's own pictures are drawn. None of it affects play.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Art {
    /// How many of the art's pixels go across a cell. 0 leaves it unstated.
    #[field(label = "Pixels a cell", spec = range(0.0, 2048.0, "").zero_is("Not stated"))]
    pub pixels_per_cell: u32,
    /// Enlarges every picture of the game's own without blur, backdrops and titles too.
    pub pixel_art: bool,
    pub hero: HeroArt,
}

impl Art {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The level's px that one pixel of the art covers, if that is stated.
    pub fn scale(&self) -> Option<f32> {
        (self.pixels_per_cell > 0).then(|| CELL / self.pixels_per_cell as f32)
    }

    /// The fewest of the usual pixels per cell at which a figure of this height fits in a cell.
    pub fn pixels_per_cell_for(height: f32) -> u32 {
        const USUAL: [u32; 9] = [8, 12, 16, 24, 32, 48, 64, 96, 128];
        let height = height.ceil() as u32;
        USUAL.into_iter().find(|usual| *usual >= height).unwrap_or(height)
    }
}

/// How a picture is sliced into animation frames, read row by row.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Sheet {
    /// Frames across the picture.
    #[field(default = 1, spec = range(1.0, Sheet::MOST_ACROSS as f32, ""))]
    pub columns: u32,
    /// Frames down the picture.
    #[field(default = 1, spec = range(1.0, Sheet::MOST_ACROSS as f32, ""))]
    pub rows: u32,
    /// How long each frame is shown.
    #[field(label = "Frame time", default = 8, spec = ticks(1, 600))]
    pub ticks: Ticks,
    /// The one of an Aseprite file's tags that is played. Left empty, all frames are.
    #[field(spec = Text::Line, shown = false)]
    pub tag: SmolStr,
}

impl Sheet {
    /// Of columns, and of rows.
    pub const MOST_ACROSS: u32 = 64;
}

impl Tuning {
    pub fn libraries(&self) -> impl Iterator<Item = &dyn Library> {
        self.fields().into_iter().filter_map(|field| match field.value {
            Value::Library(library) => Some(library),
            _ => None,
        })
    }

    pub fn libraries_mut(&mut self) -> impl Iterator<Item = &mut dyn Library> {
        self.fields_mut().into_iter().filter_map(|field| match field.value {
            ValueMut::Library(library) => Some(library),
            _ => None,
        })
    }

    pub fn library(&self, noun: &str) -> Option<&dyn Library> {
        self.libraries().find(|library| library.noun() == noun)
    }

    pub fn library_mut(&mut self, noun: &str) -> Option<&mut dyn Library> {
        self.libraries_mut().find(|library| library.noun() == noun)
    }

    pub fn entry(&self, noun: &str, id: Id) -> Option<&dyn LibraryEntry> {
        self.library(noun)?.entry(id)
    }

    /// The library entries that these links lead to, directly or through other entries.
    pub fn entries_reached(&self, mut links: Vec<(Target, Id)>) -> BTreeSet<(&'static str, Id)> {
        let mut reached = BTreeSet::new();
        while let Some((target, id)) = links.pop() {
            if let Target::Entry(noun) = target
                && let Some(entry) = self.entry(noun, id)
                && reached.insert((noun, id))
            {
                links.extend(schema::links(entry));
            }
        }
        reached
    }
}
