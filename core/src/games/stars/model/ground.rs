//! What a moon's spots and bands do to its stars, worked out once.

use super::raster::{self, CELL, CELLS, CENTRE, CellSet, RADIUS};
use crate::base::math::Ticks;
use crate::games::stars::objects::{Band, BandKind, Spot, SpotKind};
use crate::model::level::Level;
use crate::model::path::Route;
use glam::{IVec2, Vec2};

/// In pixels. Few stars go farther in a tick.
const SHORT_STEP: f32 = 12.0;

/// All that is within a radius of a stretch.
#[derive(Clone, Copy)]
pub struct Wall {
    pub stretch: [Vec2; 2],
    pub radius: f32,
    pub is_giant: bool,
}

/// A gust at one tick.
#[derive(Clone, Copy)]
pub struct Gust {
    pub at: Vec2,
    pub radius: f32,
    /// At its middle, in pixels a second.
    pub velocity: Vec2,
}

/// The moon as some walls divide it. With none, both lists are empty.
#[derive(Clone, Default)]
pub struct Barriers {
    /// For each cell, how far the nearest wall is.
    clearance: Vec<f32>,
    /// For each cell, the enclosure that it is in: from 1, or 0 in a wall or off the moon.
    enclosures: Vec<u16>,
    /// The cells from which no short step reaches a wall.
    clear: CellSet,
}

#[derive(Default)]
pub struct Ground {
    pub spots: Vec<Spot>,
    pub bands: Vec<(Band, Route)>,
    pub walls: Vec<Wall>,
    /// Of all the walls, and of those that stop a star even under the gravity trigger.
    barriers: [Barriers; 2],
    /// For each cell, in pixels a second. Empty with no current.
    flow: Vec<Vec2>,
    /// The cells that have any.
    flows: CellSet,
}

impl Barriers {
    /// Gaps that are narrower than a star of this radius join no enclosures.
    fn new(walls: &[Wall], star: f32) -> Self {
        if walls.is_empty() {
            return Self::default();
        }
        let mut is_wall = vec![false; CELLS];
        for wall in walls {
            raster::visit_near(wall.stretch, wall.radius, |cell, _| is_wall[cell] = true);
        }
        let clearance = raster::distances(|cell| is_wall[cell]);
        let on_moon = &raster::MOON[..];
        let is_open = |cell: usize| clearance[cell] > star / 2.0 && on_moon[cell];
        let (mut enclosures, mut count) = (vec![0; CELLS], 0);
        for first in (0..CELLS).filter(|cell| is_open(*cell)) {
            if enclosures[first] == 0 {
                count += 1;
                raster::flood(first, |cell| {
                    let is_new = enclosures[cell] == 0 && is_open(cell);
                    enclosures[cell] = if is_new { count } else { enclosures[cell] };
                    is_new
                });
            }
        }
        Self {
            clear: CellSet::of(&clearance, |it| *it > SHORT_STEP + 3.0 * CELL),
            clearance,
            enclosures,
        }
    }

    pub fn clearance(&self, point: Vec2) -> f32 {
        raster::index_at(point).and_then(|cell| self.clearance.get(cell)).map_or(f32::MAX, |it| *it)
    }

    /// Of a point off the moon, that of the rim beside it.
    pub fn enclosure(&self, point: Vec2) -> u16 {
        let within = CENTRE + (point - CENTRE).clamp_length_max(RADIUS - 2.0 * CELL);
        raster::index_at(within).and_then(|cell| self.enclosures.get(cell)).map_or(1, |it| *it)
    }

    /// Whether no star can be swept from one to the other.
    pub fn separate(&self, a: Vec2, b: Vec2) -> bool {
        let (a, b) = (self.enclosure(a), self.enclosure(b));
        a != b && a != 0 && b != 0
    }

    /// A quick test that most moves pass: if so, [`Self::stop`] would find nothing.
    pub fn is_clear_step(&self, from: IVec2, step: Vec2) -> bool {
        step.length_squared() < SHORT_STEP * SHORT_STEP
            && raster::index_of(from).is_some_and(|cell| self.clear.contains(cell))
    }

    /// How far a point gets on a straight way, if a wall stops it. One that is in a wall may leave.
    pub fn stop(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        const LEAST_STEP: f32 = CELL;
        let (mut at, mut clearance) = (from, self.clearance(from));
        while clearance > 0.0 && clearance - 2.0 * CELL < at.distance(to) && at != to {
            let next = at.move_towards(to, (0.9 * clearance - CELL).max(LEAST_STEP));
            clearance = self.clearance(next);
            if clearance == 0.0 {
                return Some(at);
            }
            at = next;
        }
        None
    }
}

impl Ground {
    /// Without what only play needs.
    pub fn laid_out(level: &Level) -> Self {
        let objects = || level.objects.iter().map(|(_, object)| object);
        let spots = Vec::from_iter(objects().filter_map(|it| it.get::<Spot>().cloned()));
        let bands = objects().filter_map(|it| it.get::<Band>());
        let bands = Vec::from_iter(bands.filter_map(|it| Some((it.clone(), it.route(level)?))));
        let round = spots.iter().filter(|spot| spot.blocks()).map(|spot| Wall {
            stretch: [spot.at; 2],
            radius: spot.radius,
            is_giant: spot.kind == SpotKind::Giant,
        });
        let ridges = bands.iter().filter(|(band, _)| band.kind == BandKind::Ridge);
        let long = ridges.flat_map(|(band, route)| {
            let wall = |stretch| Wall { stretch, radius: band.width / 2.0, is_giant: false };
            Band::stretches_of(route).into_iter().map(wall)
        });
        Self { walls: round.chain(long).collect(), spots, bands, ..Self::default() }
    }

    /// Expects the level's numbers within their ranges. `star` is a star's radius.
    pub fn of(level: &Level, star: f32) -> Self {
        let mut ground = Self::laid_out(level);
        let rock = Vec::from_iter(ground.walls.iter().copied().filter(|wall| !wall.is_giant));
        let all = Barriers::new(&ground.walls, star);
        let has_giants = rock.len() < ground.walls.len();
        let ghostly = if has_giants { Barriers::new(&rock, star) } else { all.clone() };
        ground.barriers = [all, ghostly];
        for (band, route) in ground.bands.iter().filter(|(band, _)| band.kind == BandKind::Current)
        {
            // Each cell goes the way of the stretch that is nearest, and less fast near the banks.
            let (mut shares, half) = (vec![0.0; CELLS], band.width / 2.0);
            ground.flow.resize(CELLS, Vec2::ZERO);
            for stretch @ [from, to] in Band::stretches_of(route) {
                let velocity = (to - from).normalize_or_zero() * band.strength;
                raster::visit_near(stretch, half, |cell, distance| {
                    let out = distance / half;
                    let share = 1.0 - 0.6 * out * out;
                    if share >= shares[cell] {
                        (shares[cell], ground.flow[cell]) = (share, velocity * share);
                    }
                });
            }
        }
        ground.flows = CellSet::of(&ground.flow, |it| *it != Vec2::ZERO);
        ground
    }

    /// What stops a star, which is less while it is `ghostly`.
    pub fn barriers(&self, ghostly: bool) -> &Barriers {
        &self.barriers[usize::from(ghostly)]
    }

    pub fn spots(&self, kind: SpotKind) -> impl Iterator<Item = &Spot> + Clone {
        self.spots.iter().filter(move |spot| spot.kind == kind)
    }

    pub fn has(&self, kind: SpotKind) -> bool {
        self.spots(kind).next().is_some()
    }

    pub fn has_wind(&self) -> bool {
        self.bands.iter().any(|(band, _)| band.kind == BandKind::Wind)
    }

    pub fn is_shaded(&self, point: Vec2) -> bool {
        self.spots(SpotKind::Shade).any(|shade| shade.contains(point))
    }

    pub fn gusts(&self, time: f64) -> impl Iterator<Item = Gust> {
        let winds = self.bands.iter().filter(|(band, _)| band.kind == BandKind::Wind);
        winds.filter_map(move |(band, route)| {
            let (at, step) = (route.at(time), route.at(time + 0.5) - route.at(time));
            // A longer step is the jump from the end of a loop back to its start.
            let way = step.try_normalize().filter(|_| step.length() < band.width)?;
            Some(Gust { at, radius: band.width / 2.0, velocity: way * band.strength })
        })
    }

    /// What carries stars at this tick, unless nothing does.
    pub fn drift(&self, tick: Ticks) -> Option<Drift<'_>> {
        let is_near = |gust: &Gust| gust.at.distance(CENTRE) < RADIUS + gust.radius + CELL;
        let gusts = Vec::from_iter(self.gusts(f64::from(tick)).filter(is_near));
        (!gusts.is_empty() || !self.flow.is_empty()).then_some(Drift { gusts, ground: self })
    }
}

pub struct Drift<'a> {
    gusts: Vec<Gust>,
    ground: &'a Ground,
}

impl Drift<'_> {
    /// How fast a star is carried, given its place and that place's cell.
    pub fn at(&self, point: Vec2, cell: IVec2) -> Vec2 {
        let mut blown = Vec2::ZERO;
        for gust in &self.gusts {
            let (gap, reach) = (point.distance_squared(gust.at), gust.radius * gust.radius);
            if gap < reach {
                blown += gust.velocity * (1.0 - gap / reach);
            }
        }
        let cell = raster::index_of(cell).filter(|cell| self.ground.flows.contains(*cell));
        cell.map_or(blown, |cell| blown + self.ground.flow[cell])
    }
}
