//! What a designer sets for a room as a whole.

use super::rules::{SCROLL, StageAction, StageRules};
use crate::base::id::Id;
use crate::base::math::{HitBox, Pos, Rect, Ticks};
use crate::base::rng::Rng;
use crate::games::shooter::objects::{Bunker, Formation};
use crate::games::shooter::{Drops, Tuning};
use crate::model::backdrop::BackdropLayer;
use crate::model::level::{Level, Settings};
use crate::model::plan::LONGEST;
use crate::schema::{CHANCE, Fields, PICTURE, Pair, Range, TUNE, range, speed, ticks};
use crate::sim::rules::Script;
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct ShooterSettings {
    #[field(default = vec2(800.0, 600.0), spec = Pair::Size(ShooterSettings::SIDES), shown = false)]
    pub size: Vec2,
    /// Drawn over the stars.
    #[field(default = "sky_orbit", spec = PICTURE)]
    pub backdrop: SmolStr,
    /// Plays in this room.
    #[field(default = "play", spec = TUNE)]
    pub tune: SmolStr,
    /// The way that the hero fires and the stage scrolls.
    #[field(default = Way::Up, shown = false)]
    pub faces: Way,
    /// How fast the stage scrolls at first. Tiled layers and things on the ground go by.
    #[field(spec = SCROLL)]
    pub scroll: f32,
    #[field(label = "Later speeds")]
    pub scroll_changes: Vec<ScrollChange>,
    #[field(label = "Is won", default = Ending::Cleared)]
    pub ends: Ending,
    #[field(default = 3600, spec = ticks(1, LONGEST), shown = self.ends == Ending::Time)]
    pub lasts: Ticks,
    /// With any, a hero who loses a life goes back to the last one passed, or to the start.
    #[field(spec = ticks(0, LONGEST))]
    pub checkpoints: Vec<Ticks>,
    /// The stage's events.
    #[field(label = "Rules")]
    pub logic: Script<StageRules>,
    /// Where the hero starts. It keeps to this row, unless it moves freely.
    #[field(label = "Hero", default = vec2(400.0, 560.0), spec = Pair::Place)]
    pub start: Vec2,
    /// How fast the ranks march on lap 1. The lap multiplies it.
    #[field(label = "March", default = 0.5, spec = speed(0.0, 20.0))]
    pub speed: f32,
    /// How far the ranks come down at a wall.
    #[field(default = 10.0, spec = range(0.0, 200.0, "px"))]
    pub drop: f32,
    /// Each enemy's chance to fire, on every tick. Zero is never.
    #[field(label = "Fire chance", default = 2001, spec = CHANCE)]
    pub fire_one_in: u32,
    /// Ranks speed up as they thin, until the last one is this much faster.
    #[field(default = 1.0, spec = range(1.0, 10.0, "×"))]
    pub quicken: f32,
    /// While there is nothing to fight, the next formation comes early.
    #[field(label = "Hurry waves")]
    pub hurry: bool,
    #[field(label = "Pickups")]
    pub drops: Drops,
    /// Pictures that tile over the backdrop, from far to near.
    #[field(label = "Tiled layers")]
    pub backdrop_layers: Vec<BackdropLayer>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "speed change", most = 64)]
pub struct ScrollChange {
    #[field(default = 600, spec = ticks(0, LONGEST))]
    pub at: Ticks,
    /// The scroll eases to this speed.
    #[field(default = 2.0, spec = SCROLL)]
    pub speed: f32,
}

choices! {
    pub enum Ending {
        Cleared = "When it is cleared",
        Boss = "When its boss is gone",
        Time = "After a time",
    }
}

choices! {
    pub enum Way {
        Up = "Up",
        Right = "Right",
    }
}

impl Way {
    /// The way that enemies fire, and that the ground goes by.
    pub fn down(self) -> Vec2 {
        self.turned(Pos::whole(0, 1)).px()
    }

    pub fn across(self) -> Vec2 {
        self.turned(Pos::whole(1, 0)).px()
    }

    /// A vector of a stage that faces up, as it is in one that faces this way.
    pub(crate) fn turned(self, upright: Pos) -> Pos {
        if self == Self::Up { upright } else { Pos { x: -upright.y, y: upright.x } }
    }

    /// Undoes [`Self::turned`].
    pub(crate) fn upright(self, turned: Pos) -> Pos {
        if self == Self::Up { turned } else { Pos { x: turned.y, y: -turned.x } }
    }

    pub(crate) fn upright_box(self, turned: HitBox) -> HitBox {
        let (a, b) = (self.upright(turned.min), self.upright(turned.max));
        HitBox { min: Pos { y: a.y.min(b.y), ..a }, max: Pos { y: a.y.max(b.y), ..b } }
    }
}

impl ShooterSettings {
    pub const SIDES: Range = range(200.0, 4096.0, "px");

    /// Turns the hero this way, and puts it at the edge that it then has its back to.
    pub fn face(&mut self, way: Way) {
        const FROM_THE_EDGE: f32 = 64.0;
        if std::mem::replace(&mut self.faces, way) != way {
            self.start = self.size / 2.0 + way.down() * (self.size / 2.0 - FROM_THE_EDGE);
        }
    }

    pub fn frees_hero(&self, tuning: &Tuning) -> bool {
        tuning.hero.free || self.faces == Way::Right
    }

    pub fn scrolls(&self) -> bool {
        let by_rule = self.logic.game_actions().any(|it| matches!(it, StageAction::Scroll(_)));
        self.scroll > 0.0 || !self.scroll_changes.is_empty() || by_rule
    }

    /// The top of the hero's hit box: ranks that reach it have invaded.
    pub(crate) fn hero_row(&self, tuning: &Tuning) -> f32 {
        self.start.y - tuning.hero.figure.hit_box.y / 2.0
    }

    /// What is ahead of the hero's start.
    pub fn sky(&self, tuning: &Tuning) -> Rect {
        match self.faces {
            Way::Up => Rect::of_size(vec2(self.size.x, self.hero_row(tuning))),
            Way::Right => Rect::between(vec2(self.start.x, 0.0), self.size),
        }
    }

    /// Where things can be shot.
    pub(crate) fn reach(&self, tuning: &Tuning) -> Rect {
        if self.frees_hero(tuning) { Rect::of_size(self.size) } else { self.sky(tuning) }
    }
}

/// A few ranks and two bunkers.
pub fn starter_room(name: &str, rng: &mut Rng) -> Level {
    let mut level = Level::new(name, Settings::Shooter(ShooterSettings::default()));
    let enemies = ["ember", "pebble"].map(|name| Some(Id::named(name))).into();
    let ranks = Formation { at: vec2(400.0, 160.0), enemies, block: true, ..Formation::default() };
    level.objects.insert(Id::random(rng), ranks.into());
    for x in [224.0, 576.0] {
        level
            .objects
            .insert(Id::random(rng), Bunker { at: vec2(x, 464.0), ..Bunker::default() }.into());
    }
    level
}
