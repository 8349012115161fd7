//! What would help on a moon as it stands, for its hints and its bot.

use super::world::StarsWorld;
use crate::games::stars::model::check;
use crate::games::stars::{Broom, Skill};
use std::cmp::Ordering;
use std::f32::consts::PI;

/// The shares of the pattern's area that stars can have, and be swept into it with ease.
pub const EASY_FILL: [f32; 2] = [0.46, 0.68];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Broom(Broom),
    Skill(Skill),
}

impl StarsWorld {
    /// Of all the stars together, in square pixels.
    fn star_area(&self) -> f32 {
        let body =
            |giant| PI * self.level_data.rules.radius(giant) * self.level_data.rules.radius(giant);
        self.field.stars.iter().map(|star| body(star.giant)).sum()
    }

    /// The stars' area as a share of the pattern's.
    pub(crate) fn fill(&self) -> f32 {
        self.star_area() / self.level_data.rules.pattern.area().max(1.0)
    }

    /// The spell or the skill that answers what stands most in the way.
    pub(crate) fn help(&self) -> Option<Help> {
        /// So many strays in shade that the pattern cannot be tidy.
        const SHADED_SHARE: usize = 20;
        let (rules, ground, stars) =
            (&self.level_data.rules, &self.level_data.ground, &self.field.stars);
        let is_cut_off = |ghostly| {
            check::is_cut_off(
                &rules.pattern,
                ground.barriers(ghostly),
                stars.iter().map(|it| it.destination()),
            )
        };
        let strays =
            stars.iter().filter(|star| star.judged.is_some_and(|judged| !rules.is_tidy(judged)));
        let lent = self.level_data.moon.offer.lent;
        Some(match check::crowding(self.star_area(), rules, &self.level_data.moon) {
            Ordering::Less => Help::Broom(Broom::Star),
            Ordering::Greater => Help::Broom(Broom::BlackHole),
            _ if lent == Broom::Star && self.fill() < EASY_FILL[0] => Help::Broom(lent),
            _ if lent == Broom::BlackHole && self.fill() > EASY_FILL[1] => Help::Broom(lent),
            _ if !ground.walls.is_empty() && is_cut_off(true) => Help::Broom(Broom::Sticky),
            _ if !ground.walls.is_empty() && is_cut_off(false) => {
                Help::Skill(Skill::GravityTrigger)
            }
            _ if strays.filter(|star| ground.is_shaded(star.at)).count() * SHADED_SHARE
                > stars.len() =>
            {
                Help::Skill(Skill::Lantern)
            }
            _ if ground.has_wind() => Help::Skill(Skill::TimeBell),
            _ => return None,
        })
    }
}
