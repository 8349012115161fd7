//! `game.ron`: what a game's levels have in common.

use crate::base::format::{Stored, Version};
use crate::base::hash::Digest;
use crate::base::id::{Id, Link};
use crate::base::math::Ticks;
use crate::games::{platformer, shooter, stars};
use crate::model::kind::Kind;
use crate::scene::Scene;
use crate::schema::{
    self, Field, Fields, Library, PICTURE, TUNE, Target, Text, Value, range, ticks,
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
    pub tuning: Tuning,
    /// Pieces of level that the designer has saved as brushes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stamps: Vec<platformer::Stamp>,
    #[serde(skip)]
    pub comments: String,
}

impl Game {
    pub const FILE: &str = "game.ron";

    /// A level's file as it is listed, in whatever letter case it is asked for.
    pub fn listed(&self, file: &str) -> Option<&SmolStr> {
        let exact = self.levels.iter().find(|own| *own == file);
        exact.or_else(|| {
            self.levels.iter().find(|own| platformer::model::level_graph::is_same_file(own, file))
        })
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

    /// A game with default tuning and no levels.
    pub fn new(kind: Kind, title: &str) -> Self {
        let about = About { title: title.into(), ..About::default() };
        let (about, tuning) = match kind {
            Kind::Shooter => (about, Tuning::Shooter(shooter::Tuning::default())),
            Kind::Platformer => (
                About {
                    menu_tune: "stroll".into(),
                    after_last: AfterLast::Ending,
                    level_won: "Well done!".into(),
                    ..about
                },
                Tuning::Platformer(platformer::Tuning::default()),
            ),
            Kind::Stars => (
                About { menu_tune: "moonrise".into(), after_last: AfterLast::Ending, ..about },
                Tuning::Stars(stars::Tuning::default()),
            ),
        };
        Self {
            format: Version::NEWEST,
            id: None,
            about,
            levels: Vec::new(),
            sheets: BTreeMap::new(),
            tuning,
            stamps: Vec::new(),
            comments: String::new(),
        }
    }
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

impl Stored for Game {
    const DEPTH: usize = 3;

    fn comments(&self) -> &str {
        &self.comments
    }

    fn set_comments(&mut self, comments: String) {
        self.comments = comments;
    }
}

settings! {
    /// What a player sees and reads outside the levels.
    pub struct About {
        /// Shown on the title screen and the window.
        title: SmolStr = "Untitled".into(), "Title", Text::Line;
        /// The window's icon. Left empty, it is the hero.
        icon: SmolStr = SmolStr::default(), "Icon", PICTURE;
        /// Fills the title screen in place of the usual scene.
        title_picture: SmolStr = SmolStr::default(), "Title picture", PICTURE;
        /// Plays in the menus and while paused.
        menu_tune: SmolStr = "menu".into(), "Menu tune", TUNE;
        /// Told before the first level.
        story: SmolStr = SmolStr::default(), "Story", Text::Paragraph;
        /// Shown when a level is won.
        level_won: SmolStr = "Clear!".into(), "Level won", Text::Line;
        /// Shown when the last life is lost.
        game_over: SmolStr = "Game over".into(), "Game over", Text::Line;
        /// Offered for the high scores.
        default_name: SmolStr = "Noob".into(), "Default name", Text::Line;
        /// What follows the last level.
        after_last: AfterLast = AfterLast::NextLap, "After the last";
        /// Told when the last level is won.
        ending: SmolStr = "The End".into(), "Ending", Text::Paragraph
            => |about| about.after_last == AfterLast::Ending;
        /// Shown under Options, Credits.
        credits: SmolStr = SmolStr::default(), "Credits", Text::Paragraph;
    }
}

choices! {
    pub enum AfterLast {
        NextLap = "Play on",
        Ending = "Ending",
    }
}

settings! {
    /// How a picture is sliced into animation frames, read row by row.
    pub struct Sheet {
        /// Frames across the picture.
        columns: u32 = 1, "Columns", range(1.0, 64.0, "");
        /// Frames down the picture.
        rows: u32 = 1, "Rows", range(1.0, 64.0, "");
        /// How long each frame is shown.
        ticks: Ticks = 8, "Frame time", ticks(1, 600);
    }
}

/// The kind of a game, with the figures that all its levels share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tuning {
    Shooter(shooter::Tuning),
    Platformer(platformer::Tuning),
    Stars(stars::Tuning),
}

impl Fields for Tuning {
    fn fields(&mut self) -> Vec<Field<'_>> {
        match self {
            Self::Shooter(tuning) => tuning.fields(),
            Self::Platformer(tuning) => tuning.fields(),
            Self::Stars(tuning) => tuning.fields(),
        }
    }

    fn play_digest(&self) -> Digest {
        match self {
            Self::Shooter(tuning) => tuning.play_digest(),
            Self::Platformer(tuning) => tuning.play_digest(),
            Self::Stars(tuning) => tuning.play_digest(),
        }
    }
}

impl Tuning {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Shooter(_) => Kind::Shooter,
            Self::Platformer(_) => Kind::Platformer,
            Self::Stars(_) => Kind::Stars,
        }
    }

    pub fn hero_picture(&self) -> &str {
        match self {
            Self::Platformer(_) => "hero_icon",
            Self::Stars(_) => "icon_moon",
            Self::Shooter(tuning) => &tuning.hero.figure.picture,
        }
    }

    /// The scene behind the title and its menu.
    pub fn draw_title(&self, scene: &mut Scene) {
        match self {
            Self::Shooter(tuning) => shooter::draw_title(tuning, scene),
            Self::Platformer(_) => platformer::draw_title(scene),
            Self::Stars(_) => stars::draw_title(scene),
        }
    }

    pub fn libraries(&mut self) -> impl Iterator<Item = &mut dyn Library> {
        self.fields().into_iter().filter_map(|field| match field.value {
            Value::Library(library) => Some(library),
            _ => None,
        })
    }

    pub fn library(&mut self, noun: &str) -> Option<&mut dyn Library> {
        self.libraries().find(|library| library.noun() == noun)
    }

    /// The library entries that these links lead to, directly or through other entries.
    pub fn entries_reached(
        &mut self,
        mut links: Vec<(Target, Id)>,
    ) -> BTreeSet<(&'static str, Id)> {
        let mut reached = BTreeSet::new();
        while let Some((target, id)) = links.pop() {
            if let Target::Entry(noun) = target
                && let Some(entry) = self.library(noun).and_then(|library| library.entry_mut(id))
                && reached.insert((noun, id))
            {
                links.extend(schema::links(entry));
            }
        }
        reached
    }
}
