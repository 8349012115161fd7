//! The moons that a player has made, as they were left.

use crate::saves::{Saved, Versions};
use serde::{Deserialize, Serialize};
use triptych_core::SmolStr;
use triptych_core::base::format::Version;
use triptych_core::games::stars::Arrangement;

/// A browser gives a page about 5 MB, and a moon takes up to 20 kB.
const MOST_MOONS: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RisenMoon {
    /// The level's file name. Empty for a free sweep.
    pub level: SmolStr,
    pub arrangement: Arrangement,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gallery {
    format: Version,
    /// Newest first.
    pub moons: Vec<RisenMoon>,
}

impl Gallery {
    pub const FILE: &str = "gallery.ron";

    /// When it is full, the oldest moon whose level has a newer one makes room.
    pub fn add(&mut self, moon: RisenMoon) {
        if self.moons.contains(&moon) {
            return;
        }
        self.moons.insert(0, moon);
        let has_newer =
            |at: &usize| self.moons[..*at].iter().any(|it| it.level == self.moons[*at].level);
        if self.moons.len() > MOST_MOONS
            && let Some(spare) = (0..self.moons.len()).rfind(has_newer)
        {
            self.moons.remove(spare);
        }
    }
}

impl Saved for Gallery {
    fn merge(&mut self, Versions { held, mut stored, .. }: Versions<Self>) -> Self {
        let new = self.moons.iter().rev().filter(|moon| !held.moons.contains(moon));
        new.for_each(|moon| stored.add(moon.clone()));
        self.clone_from(&stored);
        stored
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::base::format::from_ron;

    fn moon(level: &str, x: usize) -> RisenMoon {
        let arrangement = from_ron("", &format!("(stars: [({x}, 0, 0, 80)])")).unwrap();
        RisenMoon { level: level.into(), arrangement }
    }

    #[test]
    fn a_full_gallery_keeps_the_newest_of_every_level() {
        let mut gallery = Gallery::default();
        gallery.add(moon("first", 0));
        (0..100).for_each(|x| gallery.add(moon("second", x)));
        assert_eq!(gallery.moons.len(), MOST_MOONS);
        assert_eq!(gallery.moons[0], moon("second", 99));
        assert_eq!(gallery.moons.last(), Some(&moon("first", 0)));
    }

    #[test]
    fn two_windows_keep_each_others_moons() {
        let with = |moons| Gallery { moons, ..Gallery::default() };
        let (held, stored) = (with(vec![moon("a", 0)]), with(vec![moon("b", 0), moon("a", 0)]));
        let mut ours = with(vec![moon("c", 0), moon("a", 0)]);
        let merged = ours.merge(Versions { seen: held.clone(), held, stored });
        assert_eq!(merged.moons, ["c", "b", "a"].map(|level| moon(level, 0)));
    }
}
