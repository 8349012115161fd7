//! A part of a pattern that is painted, or made from a word or a picture.

use super::{Depth, Mark, STAGE, area, copies, draw_alone, is_out_of_view, pieces};
use crate::base::math::{Rect, tidy};
use crate::games::stars::Ink;
use crate::games::stars::model::raster::{self, CELL, CENTRE};
use crate::model::check::Report;
use crate::model::game;
use crate::model::level::Level;
use crate::model::object::{Context, ObjectKind, Placed, Preset, move_places};
use crate::scene::Scene;
use crate::schema::{FONT, Fields, Pair, Text, range, size};
use glam::{Affine2, IVec2, Vec2, ivec2};
use smol_str::SmolStr;

/// How a row spells each colour.
const LETTERS: [char; 5] = ['p', 'c', 'l', 's', 'v'];
const MOST_CELLS: i32 = 400;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Region {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(shown = false)]
    pub lettering: Lettering,
    #[field(label = "Position", default = CENTRE, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = Vec2::splat(CELL), spec = size(1.0, 2000.0))]
    pub size: Vec2,
    /// Runs of cells, such as `4.12p`: four empty, then twelve plain.
    #[field(label = "Cells", default = vec!["1p".into()], spec = Text::Cells, shown = false)]
    pub rows: Vec<SmolStr>,
    /// Also lays its mirror image, across the moon's middle.
    pub mirror: bool,
    /// Lays it this many times round the moon's centre.
    #[field(default = 1, spec = range(1.0, 24.0, "×"))]
    pub repeat: u32,
    /// Higher layers lie on top. Within a layer, smaller shapes do.
    #[field(spec = range(0.0, 99.0, ""))]
    pub layer: u32,
    /// The one stage of the pattern that it is part of. Zero is all of them.
    #[field(spec = STAGE)]
    pub stage: u32,
}

/// What a region's cells were traced from, so that the editor can trace them again.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Lettering {
    /// Each gets a line of its own.
    #[field(spec = Text::Line)]
    pub words: SmolStr,
    /// With none, the built-in one.
    #[field(spec = FONT)]
    pub font: SmolStr,
}

fn parse(row: &str) -> Option<Vec<Option<Ink>>> {
    let mut cells = Vec::new();
    for run in row.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let letter = run.chars().last()?;
        let ink = if letter == '.' {
            None
        } else {
            Some(Ink::COLOURS[LETTERS.iter().position(|known| *known == letter)?])
        };
        let count: usize = run
            .strip_suffix(letter)?
            .parse()
            .ok()
            .filter(|count| cells.len().saturating_add(*count) <= MOST_CELLS as usize)?;
        cells.extend(std::iter::repeat_n(ink, count));
    }
    Some(cells)
}

impl Region {
    /// The usual brush's radius, in pixels.
    pub const DAB: f32 = 30.0;

    /// What `ink_at` says of each cell in `within`, cropped to what is inked. `None` if nothing is.
    pub fn sampled(within: Rect, ink_at: impl Fn(Vec2) -> Option<Ink>) -> Option<Self> {
        let inked = |index| Some((raster::cell_of(index), ink_at(raster::centre_of(index))?));
        Self::of_inked(raster::cells_in(within).filter_map(inked).collect())
    }

    /// These cells of the moon's square.
    pub fn of_cells(ink: Ink, cells: &[usize]) -> Option<Self> {
        Self::of_inked(cells.iter().map(|index| (raster::cell_of(*index), ink)).collect())
    }

    fn of_inked(inked: Vec<(IVec2, Ink)>) -> Option<Self> {
        let first = inked.iter().map(|(cell, _)| *cell).reduce(IVec2::min)?;
        let counts = inked.iter().map(|(cell, _)| *cell).reduce(IVec2::max)? - first + 1;
        let mut cells = vec![vec![None; counts.x as usize]; counts.y as usize];
        inked.into_iter().for_each(|(cell, ink)| {
            cells[(cell.y - first.y) as usize][(cell.x - first.x) as usize] = Some(ink)
        });
        let run_text = |run: &[Option<Ink>]| {
            format!(
                "{}{}",
                run.len(),
                run[0].and_then(|ink| LETTERS.get(ink as usize)).unwrap_or(&'.')
            )
        };
        let rows = cells
            .iter()
            .map(|row| row.chunk_by(Option::eq).map(run_text).collect::<String>().into())
            .collect();
        let size = counts.as_vec2() * CELL;
        Some(Self {
            at: raster::SQUARE.min + first.as_vec2() * CELL + size / 2.0,
            size,
            rows,
            ..Self::default()
        })
    }

    /// One touch of the brush.
    pub fn dab(ink: Ink, at: Vec2, radius: f32) -> Option<Self> {
        Self::sampled(Rect::centred(at, Vec2::splat(2.0 * radius)), |cell| {
            (cell.distance(at) <= radius).then_some(ink)
        })
    }

    pub fn is_words(&self) -> bool {
        self.lettering != Lettering::default()
    }

    /// Says what colour it has at any point, leaving its copies aside.
    pub fn sampler(&self) -> impl Fn(Vec2) -> Option<Ink> + use<> {
        let cells: Vec<_> = self.rows.iter().map(|row| parse(row).unwrap_or_default()).collect();
        let counts =
            ivec2(cells.iter().map(Vec::len).max().unwrap_or(0) as i32, cells.len() as i32);
        let (corner, scale) = (self.at - self.size / 2.0, counts.as_vec2() / self.size);
        move |point| {
            // Not `floor`, which is a call into libm for each cell of the moon.
            let place = Some((point - corner) * scale).filter(|it| !it.cmplt(Vec2::ZERO).any())?;
            let cell = place.as_ivec2();
            *cells.get(cell.y as usize)?.get(cell.x as usize)?
        }
    }

    pub fn extent(&self) -> Rect {
        Rect::centred(self.at, self.size)
    }

    fn with_cells_of(&self, other: Self) -> Self {
        Self { at: other.at, size: other.size, rows: other.rows, ..self.clone() }
    }

    /// With a dab of paint added, or with `None` erased. `None` if nothing is left.
    pub fn touched(&self, ink: Option<Ink>, at: Vec2, radius: f32) -> Option<Self> {
        let (old, area) =
            (self.sampler(), self.extent().union(Rect::centred(at, Vec2::splat(2.0 * radius))));
        Self::sampled(area, |cell| if cell.distance(at) <= radius { ink } else { old(cell) })
            .map(|new| self.with_cells_of(new))
    }
}

impl Mark for Region {
    fn depth(&self, _: &Level) -> Depth {
        (self.layer, false, area(self.size))
    }

    fn stage(&self) -> Option<u32> {
        Some(self.stage)
    }

    fn paint(&self, _: &Level, inks: &mut [Ink]) {
        let ink_at = self.sampler();
        for copy in copies(self.repeat, self.mirror) {
            let (back, area) = (
                copy.inverse(),
                Rect::around(self.extent().corners().map(|corner| copy.transform_point2(corner))),
            );
            area.into_iter().flat_map(raster::cells_in).for_each(|index| {
                inks[index] =
                    ink_at(back.transform_point2(raster::centre_of(index))).unwrap_or(inks[index]);
            });
        }
    }
}

impl Placed for Region {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        let preset = |ink: Ink| {
            Some(Preset::new(ink.label(), ink.picture(), Self::dab(ink, CENTRE, Self::DAB)?))
        };
        Ink::COLOURS.into_iter().filter_map(preset).collect()
    }

    fn variety(&self) -> Option<ObjectKind> {
        self.is_words().then_some(ObjectKind { name: "region", label: "Words" })
    }

    fn description(&self, _: &game::Tuning) -> Option<String> {
        self.is_words().then(|| format!("“{}”", self.lettering.words))
    }

    fn remove_notes(&mut self) {
        self.lettering = Lettering::default();
    }

    fn bounds(&self, _: Context) -> Rect {
        self.extent()
    }

    fn covers(&self, point: Vec2, _: Context) -> bool {
        self.extent().contains(point) && self.sampler()(point).is_some()
    }

    fn is_locked(&self, cx: Context) -> bool {
        is_out_of_view(self, cx.level)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        draw_alone(self, cx.level, scene);
    }

    fn transform(&mut self, by: Affine2) {
        let (old, back) = (self.sampler(), by.inverse());
        let turned = (by.matrix2 != glam::Mat2::IDENTITY && back.is_finite())
            .then(|| Self::sampled(raster::SQUARE, |cell| old(back.transform_point2(cell))));
        match turned.flatten() {
            Some(turned) => *self = self.with_cells_of(turned),
            None => move_places(self, by),
        }
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        (self.at, self.size) = (tidy(to.centre()), tidy(to.size().max(Vec2::splat(4.0 * CELL))));
        crate::schema::clamp(self);
    }

    fn pieces(&self) -> usize {
        pieces(self.repeat, self.mirror)
    }

    fn check(&self, _: Context, report: &mut Report) {
        if let Some(index) = self.rows.iter().position(|row| parse(row).is_none()) {
            report.error(format!(
                "row {} is not runs such as `4.12p`, of {MOST_CELLS} cells at most",
                index + 1
            ));
        }
    }
}
