//! What the painting tools work on in a star game: regions of colour.

use crate::session::PaintCells;
use triptych_core::Vec2;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::games::stars::objects::Region;
use triptych_core::games::stars::{CENTRE, Ink, Pattern};
use triptych_core::model::level::Level;

pub struct Regions {
    /// Of the brush and the eraser.
    pub radius: f32,
}

fn ink_of(preset: &Object) -> Option<Ink> {
    let region: &Region = preset.get()?;
    region.sampler()(region.at)
}

fn regions(level: &Level) -> impl Iterator<Item = (Id, &Region)> {
    level.objects.iter().filter_map(|(id, object)| Some((id, object.get()?)))
}

fn painted_at(level: &Level, at: Vec2) -> Option<(Id, Ink)> {
    let under = regions(level).filter(|(_, region)| region.extent().contains(at));
    under.filter_map(|(id, region)| Some((id, region.sampler()(at)?))).last()
}

impl PaintCells for Regions {
    fn is_freehand(&self) -> bool {
        true
    }

    fn has_cells(&self, object: &Object) -> bool {
        object.get::<Region>().is_some()
    }

    fn cell(&self, _: &Level, _: Link, at: Vec2) -> Rect {
        Rect::centred(at, Vec2::splat(self.radius / 2.0))
    }

    fn paint(&self, level: &mut Level, owner: Link, spare: Id, preset: &Object, at: Vec2) -> Id {
        let Some(ink) = ink_of(preset) else { return spare };
        // Paint on words would be lost when they are typed again.
        let open = || regions(level).filter(|(_, region)| !region.is_words());
        let selected = open().find(|(id, _)| Some(*id) == owner);
        let (id, painted) = match selected
            .or_else(|| open().find(|(_, region)| region.extent().contains(at)))
        {
            Some((id, region)) => (id, region.touched(Some(ink), at, self.radius)),
            None => (
                spare,
                Region::dab(ink, at, self.radius).filter(|_| level.objects.len() < limits::OBJECTS),
            ),
        };
        if let Some(painted) = painted {
            level.objects.insert(id, painted.into());
        }
        id
    }

    fn flooded(&self, level: &Level, preset: &Object, at: Vec2) -> Option<Object> {
        let region = Region::of_cells(ink_of(preset)?, &Pattern::of(&level.clamped()).around(at))?;
        // Above any hole that made the place that it fills.
        Some(Region { layer: 1, ..region }.into())
    }

    fn pick(&self, level: &Level, at: Vec2) -> Option<(Rect, Object)> {
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| at + way * self.radius * 0.8);
        let (_, ink) = around.into_iter().find_map(|at| painted_at(level, at))?;
        Some((
            Rect::centred(at, Vec2::splat(2.0 * self.radius)),
            Region::dab(ink, CENTRE, Region::DAB)?.into(),
        ))
    }

    fn erase(&self, level: &mut Level, at: Vec2) {
        let near = regions(level)
            .filter(|(_, region)| region.extent().grown(Vec2::splat(self.radius)).contains(at));
        for (id, left) in
            near.map(|(id, region)| (id, region.touched(None, at, self.radius))).collect::<Vec<_>>()
        {
            match left {
                Some(left) => level.objects.insert(id, left.into()),
                None => level.objects.remove(id),
            }
        }
    }
}
