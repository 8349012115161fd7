//! A bank of cloud that stops bullets from both sides, and crumbles puff by puff.

use crate::base::hash::Unhashed;
use crate::base::math::{HitBox, Pos, Rect, tidy};
use crate::games::shooter::sim::actor::{Actor, Spawn};
use crate::games::shooter::sim::level_data::LevelData;
use crate::model::game;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::scene::{Frame, Scene, Sprite};
use crate::schema::{Fields, PICTURE, Pair, Text, range, size};
use crate::sim::event::{EventKind, Events};
use glam::{Affine2, Vec2, vec2};
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

const PITCH: f32 = 12.0;
const PUFF_SIZE: f32 = 20.0;
const STAGES_OF_WEAR: u32 = 3;
const SIZE: Pair = size(PITCH, 1200.0);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Bunker {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = vec2(400.0, 464.0), spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = vec2(96.0, 48.0), spec = SIZE)]
    pub size: Vec2,
    /// How many bullets each puff stops.
    #[field(default = 2, spec = range(1.0, 100.0, ""))]
    pub toughness: u32,
    /// One puff. Its frames are the stages of wear.
    #[field(default = "cloud", spec = PICTURE)]
    pub picture: SmolStr,
}

impl Bunker {
    /// The centres of its puffs, top row first: a mound with a flat base.
    fn puffs(&self) -> impl Iterator<Item = Vec2> {
        let count = (self.size / PITCH).round().max(Vec2::ONE);
        (0..count.y as u32).flat_map(move |row| {
            let above_base = count.y - 1.0 - row as f32;
            let rounding =
                (above_base * above_base / count.y * 1.5).floor().min(count.x - 1.0).min(6.0);
            let across = count.x - rounding;
            (0..across as u32).map(move |column| {
                self.at
                    + (vec2(column as f32, row as f32) - (vec2(across, count.y) - 1.0) / 2.0)
                        * PITCH
            })
        })
    }

    fn puff_sprite(&self, at: Vec2, hits_left: u32) -> Sprite {
        let wear = ((self.toughness - hits_left) * STAGES_OF_WEAR).div_ceil(self.toughness);
        // Each lies a little off its place, so that they read as a cloud and not as a grid.
        let mut rng = crate::base::rng::Rng::cosmetic(
            crate::base::hash::Digest::of(&Pos::from_px(at - self.at)).0,
        );
        let (at, scale) =
            (at + rng.direction() * 0.16 * PITCH, Vec2::splat(rng.between(0.95, 1.2)));
        let sprite =
            Sprite { scale, ..Sprite::new(self.picture.clone(), at, Vec2::splat(PUFF_SIZE)) };
        Sprite { frame: Frame::Still(wear.min(STAGES_OF_WEAR - 1)), ..sprite }
    }
}

impl Placed for Bunker {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        vec![Preset::new("Bunker", "cloud", Self::default())]
    }

    fn bounds(&self, _: Context) -> Rect {
        Rect::centred(self.at, self.size)
    }

    fn draw_at_rest(&self, _: Context, scene: &mut Scene) {
        self.puffs().for_each(|at| scene.add(self.puff_sprite(at, self.toughness)));
    }

    fn pieces(&self) -> usize {
        (self.size / PITCH).round().element_product() as usize
    }

    fn transform(&mut self, by: Affine2) {
        move_places(self, by);
        self.size = tidy(by.transform_vector2(self.size).abs());
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        let range = SIZE.range();
        self.size = tidy(to.size().map(|side| side.clamp(range.min, range.max)));
        self.at = tidy(to.centre());
    }
}

impl Spawn for Bunker {
    fn spawn(&self, _: &LevelData) -> Box<dyn Actor> {
        let half = Pos::from_px(Vec2::splat(PITCH / 2.0));
        let puffs = self.puffs().map(|at| (HitBox::around(Pos::from_px(at), half), self.toughness));
        Box::new(Cloud { puffs: puffs.collect(), settings: Unhashed(Arc::new(self.clone())) })
    }

    fn is_foe(&self) -> bool {
        false
    }
}

#[derive(Clone, Hash)]
struct Cloud {
    settings: Unhashed<Arc<Bunker>>,
    /// Each with the hits that it can still take, top row first.
    puffs: Vec<(HitBox, u32)>,
}

impl Cloud {
    /// The puffs in the rows that a box overlaps.
    fn puffs_in_rows_of(&self, other: HitBox) -> Range<usize> {
        let first = self.puffs.partition_point(|(puff, _)| puff.max.y <= other.min.y);
        first..first + self.puffs[first..].partition_point(|(puff, _)| puff.min.y < other.max.y)
    }
}

impl Actor for Cloud {
    fn cover(&self) -> Vec<HitBox> {
        self.puffs.iter().map(|(puff, _)| *puff).collect()
    }

    fn shelters(&mut self, sweep: HitBox, falling: bool, events: &mut Events) -> bool {
        let mut met =
            self.puffs_in_rows_of(sweep).filter(|index| self.puffs[*index].0.overlaps(&sweep));
        let Some(index) = (if falling { met.next() } else { met.next_back() }) else {
            return false;
        };
        events.emit(EventKind::Crumbled, self.puffs[index].0.centre(), "crumble");
        self.puffs[index].1 -= 1;
        if self.puffs[index].1 == 0 {
            self.puffs.remove(index);
        }
        true
    }

    fn trampled(&mut self, by: HitBox) {
        let rows = self.puffs_in_rows_of(by);
        self.puffs.extract_if(rows, |(puff, _)| puff.overlaps(&by)).for_each(drop);
    }

    fn is_low(&self) -> bool {
        true
    }

    fn draw(&self, _: f32, scene: &mut Scene) {
        for (puff, hits_left) in &self.puffs {
            scene.add(self.settings.puff_sprite(puff.centre(), *hits_left));
        }
    }
}
