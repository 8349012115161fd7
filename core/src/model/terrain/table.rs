//! One row for each terrain: its names, and all that the rules, the solver and the editor ask of it.
//!
//! A level is called impossible on the strength of `fill`, `support` and `gait`, so a row must
//! claim at least all that its terrain can do for the hero.

use super::slope::Slope;

/// How much of a cell is solid from every side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Nothing,
    /// The bound takes it to be open, and to have a step or a corner at any height.
    Part,
    Whole,
    /// Except to a hero who has a way through.
    Invisible,
}

/// Where the hero's feet may be held up: on a floor, or at any height within a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    Nowhere,
    Top,
    Inside,
}

/// A way of moving that a terrain adds to walking and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Bounce,
    Climb,
    Hang,
    Swim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// The rules say which part of the cell does.
    Kills,
    Chokes,
}

#[derive(Clone, Copy, Debug)]
pub struct TerrainRow {
    /// As the command line reports it.
    pub name: &'static str,
    pub fill: Fill,
    pub support: Support,
    pub gait: Option<Gait>,
    pub hazard: Option<Hazard>,
    /// Level and lasting, so that the hero may come back on it after a death.
    pub firm: bool,
    /// Plain ground, such as spikes grow out of.
    pub bedrock: bool,
    /// A vehicle that is left in it is lost.
    pub liquid: bool,
}

const OPEN: TerrainRow = TerrainRow {
    name: "",
    fill: Fill::Nothing,
    support: Support::Nowhere,
    gait: None,
    hazard: None,
    firm: false,
    bedrock: false,
    liquid: false,
};

/// Each row is the variant, its character in files, its label, and how it differs from air.
macro_rules! terrains {
    ($($(#[$meta:meta])* $variant:ident $letter:literal $label:literal { $($column:ident: $value:expr),* })*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum Terrain {
            $($(#[$meta])* $variant,)*
            /// Solid in some of its sixteen squares: a hexadecimal digit a row from the top, with
            /// the leftmost square in the highest bit. Made by [`Terrain::part`].
            Part(u16),
            Slope(Slope),
        }

        impl Terrain {
            /// Those that have no shape to choose, each with its character and its label.
            pub(crate) const PLAIN: &[(Self, char, &str)] = &[$((Self::$variant, $letter, $label)),*];

            #[inline]
            pub const fn row(self) -> TerrainRow {
                use {Fill::*, Gait::*, Hazard::*, Support::*};
                const SHAPED: TerrainRow = TerrainRow { fill: Part, support: Inside, bedrock: true, ..OPEN };
                match self {
                    $(Self::$variant => TerrainRow { $($column: $value,)* ..OPEN },)*
                    Self::Part(_) => TerrainRow { name: "partly_solid", firm: true, ..SHAPED },
                    Self::Slope(_) => TerrainRow { name: "slope", ..SHAPED },
                }
            }
        }
    };
}

terrains! {
    #[default]
    Air '.' "Air" { name: "air" }
    Solid '#' "Solid" { name: "solid", fill: Whole, support: Top, firm: true, bedrock: true }
    /// Solid only from above.
    Ledge '=' "Ledge" { name: "ledge", support: Top, firm: true }
    Ladder 'H' "Ladder" { name: "ladder", support: Inside, gait: Some(Climb) }
    /// A ladder where it passes through a floor, which is solid from above.
    LadderFloor 'T' "Ladder floor" { name: "ladder_floor", support: Inside, gait: Some(Climb) }
    Bar '-' "Bar" { name: "bar", support: Inside, gait: Some(Hang) }
    Bridge 'b' "Bridge" { name: "bridge", support: Top }
    Vanishing 'v' "Vanishing" { name: "vanishing_ledge", support: Top }
    Spring 'S' "Spring" { name: "spring", fill: Whole, support: Top, gait: Some(Bounce) }
    Ice 'I' "Ice" { name: "ice", fill: Whole, support: Top, bedrock: true }
    Water '~' "Water" { name: "water", support: Inside, gait: Some(Swim), liquid: true }
    Lava '%' "Lava" { name: "lava", hazard: Some(Kills), liquid: true }
    Spikes '^' "Spikes" { name: "spikes", hazard: Some(Kills) }
    Pollution '!' "Pollution" { name: "pollution", hazard: Some(Chokes) }
    Invisible 'i' "Invisible" { name: "invisible", fill: Fill::Invisible, support: Top, firm: true }
    /// Looks solid, and is not.
    Secret '?' "Secret" { name: "secret" }
}

impl TerrainRow {
    pub fn is_wall(self) -> bool {
        matches!(self.fill, Fill::Whole | Fill::Invisible)
    }

    /// The hero swims in water and hangs under a bar, and stands on neither.
    pub fn is_floor(self) -> bool {
        self.support >= Support::Top && !matches!(self.gait, Some(Gait::Swim | Gait::Hang))
    }

    /// Whether it holds the hero by the middle, with the feet in the cell beneath.
    pub fn holds_from_above(self) -> bool {
        matches!(self.gait, Some(Gait::Swim | Gait::Climb))
    }
}
