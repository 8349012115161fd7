//! What can be said against a pattern without playing it.

use super::ground::{Barriers, Ground};
use super::raster::{self, CELL, RADIUS};
use super::stages;
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::games::stars::objects::SpotKind;
use crate::games::stars::sim::judge::{Judge, JudgedStar, Rules};
use crate::games::stars::sim::opening::{self, Seed};
use crate::games::stars::{Broom, Ink, Pattern, Skill, Stars, StarsSettings, Tuning};
use crate::model::check::{Report, Severity};
use glam::Vec2;
use std::cmp::Ordering;
use std::collections::BTreeMap;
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
        let stages = stages::all(cx.level);
        let ground = Ground::of(cx.level, self.radius * tuning.star.size);
        let first = Pattern::at_stage(cx.level, stages[0]);
        let seeds = opening::seeds(self, tuning, (&first, &ground), &mut Rng::new(0));
        if seeds.len() < self.stars as usize && first.area() > 0.0 {
            report.error(format!(
                "the start area has room for only {} of its {} stars",
                seeds.len(),
                self.stars
            ));
        }
        let later = stages[1..].iter().map(|stage| Pattern::at_stage(cx.level, *stage));
        let faults = Vec::from_iter(std::iter::once(first).chain(later).map(|pattern| {
            self.faults(&Rules::new(pattern.into(), self, tuning), tuning, &ground, &seeds)
        }));
        for (found, stage) in faults.iter().zip(&stages) {
            for fault @ (severity, words) in found {
                let words = match faults.iter().all(|others| others.contains(fault)) {
                    true if *stage != stages[0] => continue,
                    true => words.clone(),
                    false => format!("in stage {stage}, {words}"),
                };
                match severity {
                    Severity::Error => report.error(words),
                    Severity::Warning => report.warning(words),
                }
            }
        }
    }

    fn faults(
        &self,
        rules: &Rules,
        tuning: &Tuning,
        ground: &Ground,
        seeds: &[Seed],
    ) -> Vec<(Severity, String)> {
        use Severity::{Error, Warning};
        let (pattern, lends) = (&rules.pattern, |broom| self.offer.lent == broom);
        if pattern.area() <= 0.0 {
            return vec![(Error, "it has no pattern; paint one or place a shape".into())];
        }
        let crowding = crowding(self.star_area(tuning), rules, self);
        let after_waiting = |seed: &Seed| {
            let ink = pattern.ink_at(seed.at).filter(|_| self.recolour && !seed.giant);
            JudgedStar {
                cell: raster::cell_at(seed.at),
                ink: ink.unwrap_or(seed.ink),
                giant: seed.giant,
            }
        };
        let ghostly = self.offers_skill(Skill::GravityTrigger);
        let is_cut_off =
            is_cut_off(pattern, ground.barriers(ghostly), seeds.iter().map(|it| it.at));
        let lacks_colour =
            pattern.shares().iter().any(|(ink, _)| seeds.iter().all(|seed| seed.ink != *ink));
        let thin = format!(
            "the pattern has strokes too thin to sweep; make them {:.0} px wide, or the stars smaller",
            THINNEST * rules.radius(false)
        );
        let all = [
            (
                pattern.area() > LARGEST_PATTERN * PI * RADIUS * RADIUS,
                Warning,
                "the pattern fills more than 65% of the moon, which leaves little to sweep",
            ),
            (
                crowding.is_lt() && !lends(Broom::Star),
                Error,
                "it has too few stars to cover the pattern; fit the stars, or lend the star broom",
            ),
            (
                crowding.is_gt() && !lends(Broom::BlackHole),
                Error,
                "the pattern cannot hold its stars; fit the stars, or lend the black hole broom",
            ),
            (
                is_cut_off && !lends(Broom::Sticky) && !lends(Broom::Star),
                Warning,
                "part of the pattern is walled off from its stars; leave a gap, or lend the sticky broom",
            ),
            (
                lacks_colour && !self.recolour && !lends(Broom::Star),
                Error,
                "the pattern has a colour that no star has; let colours fade, or lend the star broom",
            ),
            (
                ground.has(SpotKind::Shade) && !self.offers_skill(Skill::Lantern),
                Warning,
                "it has shade, and does not offer the lantern",
            ),
            (is_thin(rules), Warning, &thin),
            (
                Judge::of(rules, seeds.iter().map(after_waiting)).is_formed(),
                Error,
                "it is won by waiting; move the start area off the pattern",
            ),
        ];
        let found = all.into_iter().filter(|(is_so, ..)| *is_so);
        found.map(|(_, severity, fault)| (severity, fault.to_owned())).collect()
    }
}

/// Whether some enclosure has far fewer of these stars than its part of the pattern needs.
pub fn is_cut_off(
    pattern: &Pattern,
    barriers: &Barriers,
    stars: impl Iterator<Item = Vec2>,
) -> bool {
    const LEAST_SHARE: f32 = 0.6;
    /// A smaller share of the pattern is lit from its neighbours.
    const NEGLIGIBLE: f32 = 0.02;
    let shares = |places: &mut dyn Iterator<Item = Vec2>| {
        let mut counts = BTreeMap::<u16, f32>::new();
        places.for_each(|at| *counts.entry(barriers.enclosure(at)).or_default() += 1.0);
        counts.remove(&0);
        let all: f32 = counts.values().sum();
        counts.values_mut().for_each(|count| *count /= all);
        counts
    };
    let cells = pattern.patches().flat_map(|patch| patch.cells.iter().step_by(16));
    let (wanted, held) =
        (shares(&mut cells.map(|it| raster::centre_of(*it))), shares(&mut { stars }));
    wanted.iter().any(|(enclosure, share)| {
        *share > NEGLIGIBLE && held.get(enclosure).is_none_or(|held| *held < LEAST_SHARE * share)
    })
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
