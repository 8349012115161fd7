//! What a designer sets for a room as a whole.

use crate::base::id::Id;
use crate::base::math::Rect;
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::games::shooter::objects::{Bunker, Formation};
use crate::games::shooter::{Drops, Shooter, Tuning};
use crate::model::backdrop::BackdropLayer;
use crate::model::check::Report;
use crate::model::level::{Level, Settings};
use crate::schema::{CHANCE, Fields, PICTURE, Pair, Range, TUNE, range, speed};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct ShooterSettings {
    #[field(default = vec2(800.0, 600.0), spec = Pair::Size(ShooterSettings::SIDES), shown = false)]
    pub size: Vec2,
    /// Drawn over the stars.
    #[field(default = "sky_orbit", spec = PICTURE)]
    pub backdrop: SmolStr,
    /// Pictures that tile over the backdrop, from far to near.
    #[field(label = "Tiled layers")]
    pub backdrop_layers: Vec<BackdropLayer>,
    /// Plays in this room.
    #[field(default = "play", spec = TUNE)]
    pub tune: SmolStr,
    /// Where the hero starts. It keeps to this row.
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
}

impl ShooterSettings {
    pub const SIDES: Range = range(200.0, 4096.0, "px");

    /// The top of the hero's hit box: ranks that reach it have invaded.
    pub(crate) fn hero_row(&self, tuning: &Tuning) -> f32 {
        self.start.y - tuning.hero.figure.hit_box.y / 2.0
    }

    /// Where things can be shot.
    pub fn sky(&self, tuning: &Tuning) -> Rect {
        Rect::of_size(vec2(self.size.x, self.hero_row(tuning)))
    }

    pub(crate) fn check(&self, Typed { cx, .. }: Typed<Shooter>, report: &mut Report) {
        if !Rect::of_size(self.size).contains(self.start) {
            report.error("the hero starts outside the room");
        }
        let mut objects = cx.level.objects.iter().filter_map(|(_, object)| object.in_shooter());
        if !objects.any(|object| object.is_foe()) {
            report.error("there is nothing to fight; place a formation or a boss");
        }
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
