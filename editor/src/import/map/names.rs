//! What other people's names for layers, tiles and objects are likely to mean.

use heck::ToSnakeCase;
use triptych_core::model::terrain::Terrain;

/// `mainPlayer2` and `Main players` both hold `main` and `player`.
pub struct Words(Vec<String>);

fn is_among(word: &str, any: &str) -> bool {
    any.split(' ').any(|known| word == known || word.strip_suffix('s') == Some(known))
}

/// Each is found with or without gaps: `one_way` and `OneWay` hold `oneway`.
const ONE_WAY: &str = "oneway onesided jumpthrough jumpthru passthrough passthru dropthrough \
    dropthru fallthrough semisolid";
const TERRAINS: [(&str, Terrain); 7] = [
    ("ladder", Terrain::Ladder),
    ("lava acid", Terrain::Lava),
    ("water", Terrain::Water),
    ("spike kill killer death deadly lethal hazard danger damage", Terrain::Spikes),
    ("ledge", Terrain::Ledge),
    ("ice", Terrain::Ice),
    ("slope ramp", Terrain::Solid),
];

impl Words {
    pub fn of(name: &str) -> Self {
        let words = name.to_snake_case();
        let words = words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        Self(words.map(str::to_owned).collect())
    }

    /// `any` is words with spaces between. Their plurals count too.
    pub fn has(&self, any: &str) -> bool {
        self.0.iter().any(|word| is_among(word, any))
    }

    pub fn are_all(&self, any: &str) -> bool {
        self.0.iter().all(|word| is_among(word, any))
    }

    /// As [`Self::has`], but any gaps between its own words are passed over.
    pub fn spells(&self, any: &str) -> bool {
        let letters = self.0.concat();
        any.split(' ').any(|word| letters.contains(word))
    }

    pub fn says_collision(&self) -> bool {
        let stems = ["collision", "collid", "solid", "issolid"];
        let says = |word: &String| stems.iter().any(|stem| word.starts_with(stem));
        self.0.iter().any(says) && !self.has("no non not") && !self.spells(ONE_WAY)
    }

    pub fn says_ground(&self) -> bool {
        self.has("ground wall platform terrain floor") && !self.says_scenery()
    }

    /// What else boxes are named for that are there to be stood on.
    pub fn says_block(&self) -> bool {
        self.has("block brick pipe rock stone obstacle barrier") && !self.says_scenery()
    }

    /// The layer that holds most of a map that has no better name for it.
    pub fn says_main(&self) -> bool {
        self.has("foreground fg main level world map")
    }

    pub fn says_scenery(&self) -> bool {
        self.has("sky air empty background bg back backdrop far farthest parallax shadow detail")
            || self.has("deco decor decoration scenery")
            || self.spells("embel")
    }

    /// Any terrain but plain solid.
    pub fn terrain(&self) -> Option<Terrain> {
        let named = TERRAINS.into_iter().find(|(words, _)| self.has(words));
        self.spells(ONE_WAY).then_some(Terrain::Ledge).or(named.map(|(_, terrain)| terrain))
    }

    /// Whether it names a terrain itself: a floor spike is spikes, and a water bottle no water.
    pub fn is_terrain(&self) -> bool {
        const AREAS: &str = "zone area box tile block platform region trap pit";
        let head = self.0.iter().rfind(|word| !is_among(word, AREAS));
        self.spells(ONE_WAY)
            || head.is_some_and(|word| TERRAINS.iter().any(|(words, _)| is_among(word, words)))
    }
}

/// Old files store a flag as a string.
pub fn is_true(value: &str) -> bool {
    ["true", "1", "yes"].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}

/// Whether a value says no, or nothing.
pub fn is_unset(value: &str) -> bool {
    ["false", "0", "no", "none", "null", ""].iter().any(|no| value.trim().eq_ignore_ascii_case(no))
}
