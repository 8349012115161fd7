//! Keeps count of how tidy and how covered a pattern is, star by star as they move.

use crate::games::stars::model::raster::{self, CELLS, Disc};
use crate::games::stars::model::settings::Goal;
use crate::games::stars::{Ink, Pattern, StarsSettings, Tuning};
use glam::{IVec2, Vec2};
use std::sync::Arc;

/// What judging needs of a level, worked out once.
#[derive(Debug)]
pub struct Rules {
    pub pattern: Arc<Pattern>,
    /// For each colour, each cell's distance from it; empty if the pattern has none.
    pub away: [Vec<f32>; 5],
    /// Each cell's zone, or one past the last.
    zone_of: Vec<u16>,
    /// For a star and a giant: its radius, the cells that it hides, and those that it lights.
    reach: [(f32, Disc, Disc); 2],
    goal: Goal,
}

impl Rules {
    pub fn new(pattern: Arc<Pattern>, moon: &StarsSettings, tuning: &Tuning) -> Self {
        let away = Ink::COLOURS.map(|ink| {
            pattern
                .cells_of(ink)
                .next()
                .map_or(Vec::new(), |_| raster::distances(|index| pattern.inks[index] == ink))
        });
        let mut zone_of = vec![pattern.zones.len() as u16; CELLS];
        pattern
            .zones
            .iter()
            .zip(0..)
            .for_each(|(zone, number)| zone.cells.iter().for_each(|cell| zone_of[*cell] = number));
        let reach = [false, true]
            .map(|giant| moon.radius * tuning.kind(giant).size)
            .map(|radius| (radius, Disc::new(radius), Disc::new(2.0 * radius)));
        Self { pattern, away, zone_of, reach, goal: moon.goal.clone() }
    }

    pub fn radius(&self, giant: bool) -> f32 {
        self.reach[usize::from(giant)].0
    }

    /// How far a cell is from the regions of a colour.
    pub fn distance(&self, ink: Ink, cell: IVec2) -> f32 {
        raster::index_of(cell)
            .and_then(|index| self.away.get(ink as usize)?.get(index).copied())
            .unwrap_or(raster::RADIUS)
    }

    pub fn is_tidy(&self, judged: JudgedStar) -> bool {
        self.distance(judged.ink, judged.cell) <= self.radius(judged.giant)
    }
}

/// A star as the judge sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedStar {
    pub cell: IVec2,
    pub ink: Ink,
    pub giant: bool,
}

/// Each figure is the share of what the goal asks for; all at 1 or more, the pattern is formed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    pub tidy: f32,
    pub covered: f32,
    pub worst_patch: f32,
    pub worst_hole: f32,
}

impl Verdict {
    /// The least of the three that are about the pattern, and not about stray stars.
    pub fn worst_cover(&self) -> f32 {
        self.covered.min(self.worst_patch).min(self.worst_hole)
    }

    pub fn is_formed(&self) -> bool {
        self.tidy.min(self.worst_cover()) >= 1.0
    }

    /// From 0 to 1. A hint is offered when it stops growing.
    pub fn progress(&self) -> f32 {
        self.tidy.min(1.0) * (0.6 + 0.4 * self.worst_cover().min(1.0))
    }
}

#[derive(Clone, Debug)]
pub struct Judge {
    /// For each cell, the tidy stars of its colour that light it, and the stars that hide it.
    lit: Vec<u16>,
    hidden: Vec<u16>,
    /// For each zone, its cells that are lit, and that are hidden.
    zone_lit: Vec<u32>,
    zone_hidden: Vec<u32>,
    tidy: u32,
}

fn count(cell: &mut u16, zone: &mut u32, adding: bool) {
    *zone += u32::from(adding && *cell == 0);
    *cell = if adding { *cell + 1 } else { *cell - 1 };
    *zone -= u32::from(!adding && *cell == 0);
}

impl Judge {
    pub fn new(rules: &Rules) -> Self {
        let zones = vec![0; rules.pattern.zones.len() + 1];
        Self {
            lit: vec![0; CELLS],
            hidden: vec![0; CELLS],
            zone_lit: zones.clone(),
            zone_hidden: zones,
            tidy: 0,
        }
    }

    /// The verdict on stars at rest in these places.
    pub fn of(rules: &Rules, judged_stars: impl ExactSizeIterator<Item = JudgedStar>) -> Verdict {
        let (mut judge, stars) = (Self::new(rules), judged_stars.len());
        judged_stars.for_each(|judged| judge.recount(rules, None, Some(judged)));
        judge.verdict(rules, stars)
    }

    /// Counts a star out as it was, and in as it is.
    pub fn recount(&mut self, rules: &Rules, from: Option<JudgedStar>, to: Option<JudgedStar>) {
        for (judged, other, adding) in [(from, to, false), (to, from, true)] {
            let Some(judged) = judged else { continue };
            let (_, body, light) = &rules.reach[usize::from(judged.giant)];
            body.visit(judged.cell, other.map(|other| other.cell), |index| {
                count(
                    &mut self.hidden[index],
                    &mut self.zone_hidden[usize::from(rules.zone_of[index])],
                    adding,
                );
            });
            if !rules.is_tidy(judged) {
                continue;
            }
            self.tidy = if adding { self.tidy + 1 } else { self.tidy - 1 };
            let shared = other.filter(|other| other.ink == judged.ink && rules.is_tidy(*other));
            light.visit(judged.cell, shared.map(|other| other.cell), |index| {
                if rules.pattern.inks[index] == judged.ink {
                    count(
                        &mut self.lit[index],
                        &mut self.zone_lit[usize::from(rules.zone_of[index])],
                        adding,
                    );
                }
            });
        }
    }

    pub fn is_lit(&self, point: Vec2) -> bool {
        raster::index_at(point).is_some_and(|index| self.lit[index] > 0)
    }

    pub fn is_free(&self, rules: &Rules, point: Vec2, giant: bool) -> bool {
        rules.reach[usize::from(giant)]
            .1
            .rows(raster::cell_at(point))
            .flatten()
            .all(|index| self.hidden[index] == 0)
    }

    /// `stars` includes those that are not counted in, which are astray.
    pub fn verdict(&self, rules: &Rules, stars: usize) -> Verdict {
        let goal = &rules.goal;
        let share = |part: u32, whole: usize, percent: f32| {
            100.0 * part as f32 / (whole.max(1) as f32 * percent)
        };
        let (mut lit, mut cells, mut worst_patch, mut worst_hole) = (0, 0, f32::MAX, f32::MAX);
        for (number, zone) in rules.pattern.zones.iter().enumerate() {
            if zone.ink == Ink::Hole {
                let clear = zone.cells.len() as u32 - self.zone_hidden[number];
                worst_hole = worst_hole.min(share(
                    clear,
                    zone.cells.len(),
                    (100.0 - goal.holes).max(f32::EPSILON),
                ));
            } else {
                (lit, cells) = (lit + self.zone_lit[number], cells + zone.cells.len());
                worst_patch = worst_patch.min(share(
                    self.zone_lit[number],
                    zone.cells.len(),
                    goal.each_patch,
                ));
            }
        }
        Verdict {
            tidy: share(self.tidy, stars, goal.tidy),
            covered: share(lit, cells, goal.covered),
            worst_patch,
            worst_hole,
        }
    }
}
