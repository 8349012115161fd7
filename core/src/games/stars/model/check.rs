//! What can be said against a pattern without playing it.

use super::raster::{self, CELL, RADIUS};
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::games::stars::sim::judge::{Judge, Rules, Seat};
use crate::games::stars::sim::opening;
use crate::games::stars::{Ink, Pattern, Stars, StarsSettings};
use crate::model::check::Report;
use std::cmp::Ordering;
use std::f32::consts::PI;

/// The most of an area that swept stars fill, and the most of their light that is not wasted.
const PACKING: f32 = 0.82;
const LARGEST_PATTERN: f32 = 0.65;
/// A stroke must be this many star radii wide to be swept.
const THINNEST: f32 = 3.0;

/// Whether stars of this area are too few to cover the pattern, or too many to fit in it.
pub fn crowding(star_area: f32, rules: &Rules, moon: &StarsSettings) -> Ordering {
    let (area, goal) = (rules.pattern.area(), &moon.goal);
    if 4.0 * star_area * PACKING < area * goal.covered / 100.0 {
        Ordering::Less
    } else if star_area * goal.tidy / 100.0 > area * PACKING {
        Ordering::Greater
    } else {
        Ordering::Equal
    }
}

impl StarsSettings {
    pub(crate) fn check(&self, Typed { cx, tuning, .. }: Typed<Stars>, report: &mut Report) {
        let pattern = Pattern::of(cx.level);
        let area = pattern.area();
        if area <= 0.0 {
            return report.error("it has no pattern; paint one or place a shape");
        }
        if area > LARGEST_PATTERN * PI * RADIUS * RADIUS {
            report.warning(
                "the pattern fills more than 65% of the moon, which leaves little to sweep",
            );
        }
        let seeds = opening::seeds(self, tuning, &pattern, &mut Rng::new(0));
        if seeds.len() < self.stars as usize {
            report.error(format!(
                "the start area has room for only {} of its {} stars",
                seeds.len(),
                self.stars
            ));
        }
        let rules = Rules::new(pattern, self, tuning);
        match crowding(self.star_area(tuning), &rules, self) {
            Ordering::Less => {
                report.error("it has too few stars to cover the pattern; fit the stars to it")
            }
            Ordering::Greater => {
                report.error("the pattern cannot hold its stars; fit the stars to it")
            }
            Ordering::Equal => {}
        }
        if is_thin(&rules) {
            report.warning(format!("the pattern has strokes too thin to sweep; make them {:.0} px wide, or the stars smaller", THINNEST * rules.radius(false)));
        }
        let after_waiting = |seed: &opening::Seed| {
            let ink = rules
                .pattern
                .ink_at(seed.at)
                .filter(|_| self.recolour && !seed.giant)
                .unwrap_or(seed.ink);
            Seat { cell: raster::cell_at(seed.at), ink, giant: seed.giant }
        };
        if Judge::of(&rules, seeds.iter().map(after_waiting)).is_formed() {
            report.error("it is won by waiting; move the start area off the pattern");
        }
    }
}

/// Whether some patch is largely too narrow for a disc of the thinnest width to reach.
fn is_thin(rules: &Rules) -> bool {
    const MOST_THIN: f32 = 0.4;
    let (pattern, half) = (&rules.pattern, THINNEST * rules.radius(false) / 2.0);
    let used = Ink::COLOURS.into_iter().filter(|ink| pattern.cells_of(*ink).next().is_some());
    used.into_iter().any(|ink| {
        let depth = raster::distances(|index| pattern.inks[index] != ink);
        let from_core = raster::distances(|index| depth[index] > half);
        let thin = |cells: &[usize]| {
            cells.iter().filter(|cell| from_core[**cell] > half + CELL).count() as f32
                / cells.len() as f32
        };
        pattern.patches().any(|patch| patch.ink == ink && thin(&patch.cells) > MOST_THIN)
    })
}
