//! What other people's names for layers, tiles and objects are likely to mean.

use heck::ToSnakeCase;
use triptych_core::games::platformer::objects::{Goal, Start, Treasure};
use triptych_core::games::registry::Object;
use triptych_core::model::terrain::Terrain;

/// `mainPlayer2` and `Main players` both hold `main` and `player`.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let words = name.to_snake_case();
        let words = words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        Self(words.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect())
    }

    pub fn has(&self, any: &[&str]) -> bool {
        self.0.iter().any(|word| any.contains(&word.as_str()))
    }

    pub fn is_single(&self) -> bool {
        self.0.len() == 1
    }

    pub fn says_collision(&self) -> bool {
        let says = |word: &String| {
            ["collision", "collider", "collide", "solid"].iter().any(|stem| word.starts_with(stem))
        };
        self.0.iter().any(says) && !self.has(&["no", "non", "not"])
    }

    pub fn says_ground(&self) -> bool {
        self.has(&["ground", "wall", "platform", "terrain", "floor"]) && !self.says_empty()
    }

    /// The layer that holds most of a map that has no better name for it.
    pub fn says_main(&self) -> bool {
        self.has(&["foreground", "main", "level"])
    }

    pub fn says_empty(&self) -> bool {
        self.has(&[
            "sky",
            "air",
            "empty",
            "background",
            "bg",
            "back",
            "shadow",
            "decor",
            "deco",
            "decoration",
        ])
    }

    /// Any terrain but solid.
    pub fn terrain(&self) -> Option<Terrain> {
        let meanings: [(&[&str], _); 5] = [
            (&["ladder"], Terrain::Ladder),
            (&["lava"], Terrain::Lava),
            (&["water"], Terrain::Water),
            (&["spike"], Terrain::Spikes),
            (&["ledge", "oneway"], Terrain::Ledge),
        ];
        let one_way = (self.has(&["one"]) && self.has(&["way"])).then_some(Terrain::Ledge);
        meanings
            .into_iter()
            .find(|(words, _)| self.has(words))
            .map(|(_, terrain)| terrain)
            .or(one_way)
    }

    pub fn object(&self) -> Option<Object> {
        // A bare spawn is the player's. One that is somebody else's says whose.
        let bare = self.0.iter().all(|word| {
            [
                "spawn",
                "start",
                "point",
                "position",
                "pos",
                "level",
                "location",
                "entity",
                "spawnpoint",
            ]
            .contains(&word.as_str())
        });
        Some(match () {
            () if self.has(&["coin", "gem", "diamond", "treasure", "jewel", "fruit"]) => {
                Treasure::default().into()
            }
            () if self.has(&["exit", "goal", "finish"]) => Goal::default().into(),
            () if self.has(&["player", "hero", "playerstart", "playerspawn"])
                || bare && self.has(&["spawn", "start", "spawnpoint"]) =>
            {
                Start::default().into()
            }
            () => return None,
        })
    }
}

/// Old files store a flag as a string.
pub fn is_true(value: &str) -> bool {
    ["true", "1", "yes"].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}
