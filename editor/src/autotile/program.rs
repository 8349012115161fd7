//! All that decides one layer's tiles, as a list of steps that are tried in turn.

use super::pieces::{self, AROUND, Assembler, QUARTERS};
use std::collections::BTreeSet;
use triptych_core::IVec2;
use triptych_core::art::{AutoTiling, Tileset, Tilesets};
use triptych_core::base::grid::Flips;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::model::game::Game;
use triptych_core::model::material::{CellTest, Every, Material, Outside, TileRule};

/// A tile, or a quarter of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub index: u32,
    pub flips: Flips,
    pub quarter: Option<[u8; 2]>,
    /// In the tileset's pixels, from the cell that has matched.
    pub at: IVec2,
}

#[derive(Debug, PartialEq)]
pub struct Condition {
    pub at: IVec2,
    /// Its place in [`Program::tests`].
    pub test: usize,
    /// Whether it is met beyond the level's edge, unless that is as at the edge.
    pub outside: Option<bool>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Step {
    /// Its place in [`Program::tilesets`].
    pub tileset: usize,
    pub conditions: Vec<Condition>,
    /// Each with its weight.
    pub variants: Vec<(u32, Vec<Part>)>,
    /// Steps stop only others of their own material or rule set, of which this is the first.
    pub is_first: bool,
    /// Pieces lie under all that rules put down.
    pub is_piece: bool,
    pub stops: bool,
    pub flips: [bool; 2],
    pub all_flips: bool,
    pub chance: Option<u8>,
    pub clumps: u8,
    pub every: Every,
    pub jitter: IVec2,
    /// Sets its dice apart from another step's.
    pub salt: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Program {
    pub tilesets: Vec<Tileset>,
    /// Each index that a step can put down, with its tileset's place.
    made: BTreeSet<(u32, usize)>,
    pub tests: Vec<CellTest>,
    pub steps: Vec<Step>,
    /// The materials that have been painted, and that the game does not have.
    pub unknown: Vec<Id>,
    /// How many cells from the matched one a step can look, and can put a tile.
    pub radius: i32,
    pub reach: i32,
}

impl Program {
    /// `sets` are the level's, which tell the materials that it has. There is none for a layer
    /// whose rule set the game lacks.
    pub fn of(game: &Game, auto: AutoTiling, sets: &Tilesets) -> Option<Self> {
        let mut program = Self::default();
        if let Some(id) = auto.rules {
            let rules = game.rule_sets.get(id)?;
            program.add(&rules.tileset, &rules.rules, None);
        }
        let painted = sets.iter().filter_map(|(_, set)| set.material);
        for id in painted.filter(|_| auto.source.is_none()) {
            match game.materials.get(id) {
                Some(material) => {
                    program.add(&material.tileset, &material.rules, Some((id, material)))
                }
                None => program.unknown.push(id),
            }
        }
        for step in &program.steps {
            let parts = step.variants.iter().flat_map(|(_, parts)| parts);
            program.made.extend(parts.map(|part| (part.index, step.tileset)));
        }
        Some(program)
    }

    pub fn makes(&self, set: &Tileset, index: u32) -> bool {
        let mut places = self.made.range((index, 0)..=(index, usize::MAX));
        places.any(|(_, place)| self.tilesets[*place].is_cut_like(set))
    }

    fn add(&mut self, tileset: &Tileset, rules: &[TileRule], material: Option<(Id, &Material)>) {
        let first = self.steps.len();
        self.tilesets.push(tileset.clone());
        for (rule, salt) in rules.iter().take(limits::TILE_RULES).zip(1..) {
            if !rule.off && !rule.variants.is_empty() {
                self.add_rule(rule, salt);
            }
        }
        material.into_iter().for_each(|(id, material)| self.add_pieces(id, material));
        if let Some(step) = self.steps.get_mut(first) {
            step.is_first = true;
        }
    }

    fn condition(&mut self, at: IVec2, test: &CellTest, outside: Outside) -> Condition {
        self.radius = self.radius.max(at.abs().max_element());
        let outside = match outside {
            Outside::Edge => None,
            Outside::Empty => Some(test.passes(None)),
            Outside::Material(id) => Some(test.passes(Some(id))),
            Outside::NoMatch => Some(false),
        };
        let test = self.tests.iter().position(|known| known == test).unwrap_or_else(|| {
            self.tests.push(test.clone());
            self.tests.len() - 1
        });
        Condition { at, test, outside }
    }

    fn add_rule(&mut self, rule: &TileRule, salt: u32) {
        let tileset = self.tilesets.len() - 1;
        let (side, jitter) =
            (self.tilesets[tileset].cell().as_ivec2(), IVec2::from(rule.jitter.map(i32::from)));
        let part = |&(index, x, y): &(u32, i16, i16)| {
            let at = IVec2::new(x.into(), y.into()) + IVec2::from(rule.offset.map(i32::from));
            Part { index, flips: Flips::default(), quarter: None, at }
        };
        let cells_away = |part: &Part| ((part.at.abs() + jitter + side - 1) / side).max_element();
        let variants = Vec::from_iter(rule.variants.iter().map(|variant| {
            let parts = variant.tiles.iter().map(part);
            let parts = parts.filter(|part| cells_away(part) <= limits::STAMP_REACH);
            (variant.weight, Vec::from_iter(parts))
        }));
        let parts = variants.iter().flat_map(|(_, parts)| parts);
        self.reach = parts.map(cells_away).fold(self.reach, i32::max);
        let conditions = rule.pattern.iter().map(|(cell, test)| {
            self.condition(<[i8; 2]>::from(*cell).map(i32::from).into(), test, rule.outside)
        });
        let conditions = conditions.collect();
        let &TileRule { stops, flips, all_flips, chance, clumps, every, .. } = rule;
        self.steps.push(Step {
            tileset,
            conditions,
            variants,
            stops,
            flips,
            all_flips,
            chance,
            clumps,
            every,
            jitter,
            salt,
            ..Step::default()
        });
    }

    fn add_pieces(&mut self, id: Id, material: &Material) {
        let joined = Vec::from_iter(material.joins.iter().copied().chain([id]));
        let (own, tests) =
            (CellTest::Is(vec![id]), [CellTest::IsNot(joined.clone()), CellTest::Is(joined)]);
        let (assembler, tileset) = (Assembler::new(&material.pieces), self.tilesets.len() - 1);
        for joins in pieces::all_joins() {
            let Some(quarters) = assembler.quarters(joins) else { return };
            let mut conditions = vec![self.condition(IVec2::ZERO, &own, Outside::Edge)];
            for (way, bit) in AROUND.into_iter().zip(0..) {
                if bit % 2 == 0 || pieces::open_corners(joins) >> bit & 1 == 1 {
                    let test = &tests[usize::from(joins >> bit & 1)];
                    conditions.push(self.condition(way, test, Outside::Edge));
                }
            }
            let part = |index, flips, quarter| Part { index, flips, quarter, at: IVec2::ZERO };
            let (piece, flips) = quarters[0];
            let variants = if quarters == [(piece, flips); 4] {
                let whole =
                    |&(index, weight): &(u32, u32)| (weight, vec![part(index, flips, None)]);
                material.pieces[&piece].iter().map(whole).collect()
            } else {
                // A variant's details would be cut in half.
                let cut = |((piece, flips), (quarter, _))| {
                    part(material.pieces[&piece][0].0, flips, Some(quarter))
                };
                vec![(1, quarters.into_iter().zip(QUARTERS).map(cut).collect())]
            };
            let step = Step { tileset, conditions, variants, ..Step::default() };
            self.steps.push(Step { is_piece: true, stops: true, ..step });
        }
    }
}
