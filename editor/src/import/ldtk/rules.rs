//! IntGrid values as materials, and auto layers' rules as rule sets.

use super::{Reader, schema};
use crate::import::map::{AutoLayer, material_id};
use triptych_core::art::Tileset;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::model::material::{
    CellTest, Every, Material, Outside, RuleSet, TileRule, TileVariant,
};
use triptych_core::{IVec2, Vec2, vec2};

use crate::autotile::pieces::{WEIGHT, cell_of};

/// In a pattern, any value at all.
const ANYTHING: u64 = 1_000_001;
/// In a pattern, a group is so many times one more than its number.
const GROUP: u64 = 1_000;

impl schema::LayerDefinition {
    /// Old files number them by their places.
    pub fn values(&self) -> impl Iterator<Item = (i64, &schema::IntGridValue)> {
        self.int_grid_values.iter().zip(1..).map(|(it, place)| (it.value.unwrap_or(place), it))
    }

    pub fn value_name(&self, value: i64) -> String {
        let defined = self.values().find(|(number, _)| *number == value).map(|(_, it)| it);
        let mut groups = self.int_grid_values_groups.iter();
        let group = groups.find(|group| defined.is_some_and(|it| it.group_uid == Some(group.uid)));
        let group = group.and_then(|it| it.identifier.as_ref()).map(|name| format!(" ({name})"));
        defined.and_then(|it| it.identifier.clone()).unwrap_or_else(|| format!("value {value}"))
            + &group.unwrap_or_default()
    }

    fn material(&self, value: i64) -> Id {
        material_id(&self.identifier, &self.value_name(value))
    }

    fn has_rules(&self) -> bool {
        self.auto_rule_groups.iter().any(|group| !group.rules.is_empty())
    }

    fn test(&self, entry: i64) -> Option<CellTest> {
        let materials = match entry.unsigned_abs() {
            0 => return None,
            ANYTHING => return Some(if entry > 0 { CellTest::Filled } else { CellTest::Empty }),
            group @ GROUP.. => {
                let uid = Some((group / GROUP) as i64 - 1);
                let members = self.values().filter(|(_, it)| it.group_uid == uid);
                members.map(|(value, _)| self.material(value)).collect()
            }
            value => vec![self.material(value as i64)],
        };
        Some(if entry > 0 { CellTest::Is(materials) } else { CellTest::IsNot(materials) })
    }
}

fn variants(rule: &schema::Rule, set: &Tileset) -> Vec<TileVariant> {
    let is_stamp = rule.tile_mode == "Stamp";
    let old = rule.tile_ids.chunks(if is_stamp { rule.tile_ids.len().max(1) } else { 1 });
    let stamps = rule.tile_rects_ids.iter().map(Vec::as_slice);
    let variant = |tiles: &[u32]| {
        let cells = || tiles.iter().map(|index| cell_of(set, *index).as_vec2());
        let (min, max) = (cells().fold(Vec2::MAX, Vec2::min), cells().fold(Vec2::MIN, Vec2::max));
        let pivot = min + vec2(rule.pivot_x, rule.pivot_y) * (max - min);
        let place = |cell: Vec2| if is_stamp { (cell - pivot) * set.cell() } else { Vec2::ZERO };
        let tiles = tiles.iter().zip(cells().map(place));
        let tiles = tiles.map(|(index, at)| (*index, at.x as i16, at.y as i16)).collect();
        TileVariant { tiles, weight: WEIGHT }
    };
    match rule.tile_rects_ids.is_empty() {
        true => old.map(variant).collect(),
        false => stamps.map(variant).collect(),
    }
}

/// Nothing, if its pattern is larger than ours can be.
fn convert(
    rule: &schema::Rule,
    source: &schema::LayerDefinition,
    set: &Tileset,
    opaque: &[u8],
) -> Option<TileRule> {
    let (size, mut pattern) = (i32::try_from(rule.size.max(1)).ok()?, Vec::new());
    for (test, index) in
        rule.pattern.iter().zip(0..).filter_map(|(it, at)| Some((source.test(*it)?, at)))
    {
        let cell = IVec2::new(index % size, index / size) - size / 2;
        let cell = [i8::try_from(cell.x).ok()?, i8::try_from(cell.y).ok()?];
        pattern.push((cell.try_into().ok()?, test));
    }
    let least = vec2(rule.tile_random_x_min, rule.tile_random_y_min);
    let jitter = (vec2(rule.tile_random_x_max, rule.tile_random_y_max) - least) / 2.0;
    let offset = vec2(rule.tile_x_offset, rule.tile_y_offset) + least + jitter;
    let variants = variants(rule, set);
    // LDtk tries no more rules on a cell that has been given a tile which cannot be seen through.
    let is_opaque = |(index, ..): &(u32, i16, i16)| opaque.get(*index as usize) == Some(&b'1');
    let covers = (offset, jitter) == (Vec2::ZERO, Vec2::ZERO)
        && rule.alpha.is_none_or(|alpha| alpha >= 1.0)
        && variants.iter().all(|variant| variant.tiles.iter().any(is_opaque));
    let step = [rule.x_modulo, rule.y_modulo].map(|step| step.clamp(1, 255) as u8);
    let first = [(rule.x_offset, step[0]), (rule.y_offset, step[1])];
    let every = Every {
        step,
        first: first.map(|(first, step)| first.rem_euclid(step.into()) as u8),
        stagger: ["Horizontal", "Vertical"].map(|mode| rule.checker == mode),
    };
    Some(TileRule {
        name: Default::default(),
        off: !rule.active,
        pattern,
        variants,
        outside: match rule.out_of_bounds_value {
            None => Outside::NoMatch,
            Some(0) => Outside::Empty,
            Some(value) => Outside::Material(source.material(value)),
        },
        flips: [rule.flip_x, rule.flip_y],
        all_flips: !rule.break_on_match && (rule.flip_x || rule.flip_y),
        stops: rule.break_on_match || covers,
        chance: (rule.chance < 1.0).then(|| (rule.chance * 100.0).round() as u8),
        clumps: if rule.perlin_active { (0.7 / rule.perlin_scale).max(2.0) as u8 } else { 0 },
        every: if step == [1; 2] { Every::default() } else { every },
        offset: offset.to_array().map(|side| side as i16),
        jitter: jitter.to_array().map(|side| side as u8),
    })
}

fn is_on(
    group: &schema::RuleGroup,
    instance: &schema::Layer,
    biome: Option<&schema::Field>,
) -> bool {
    let Some(biome) = biome.filter(|_| !group.required_biome_values.is_empty()) else {
        return group.active && !group.is_optional || instance.optional_rules.contains(&group.uid);
    };
    let has = |wanted: &serde_json::Value| {
        biome.value.as_array().map_or(biome.value == *wanted, |all| all.contains(wanted))
    };
    let mut wanted = group.required_biome_values.iter();
    group.active
        && if group.biome_requirement_mode == 0 { wanted.any(has) } else { wanted.all(has) }
}

impl Reader<'_> {
    /// Adds a layer's materials and rules to the draft, if it has rules or others' rules read it.
    pub fn auto_layer(
        &mut self,
        instance: &schema::Layer,
        defined: &schema::LayerDefinition,
        level: &schema::Level,
    ) -> Option<AutoLayer> {
        let layers = &self.defs.layers;
        let is_read = layers
            .iter()
            .any(|other| other.auto_source_layer_def_uid == Some(defined.uid) && other.has_rules());
        let other = layers.iter().find(|it| Some(it.uid) == defined.auto_source_layer_def_uid);
        let other = other.filter(|_| instance.kind != "IntGrid");
        let rules = self.rule_set(instance, defined, other.unwrap_or(defined), level);
        if rules.is_none() && !is_read {
            return None;
        }
        for (value, _) in defined.values().filter(|_| other.is_none()).take(limits::MATERIALS) {
            let (name, layer) = (defined.value_name(value).replace('_', " "), &defined.identifier);
            let material =
                Material { name: name.into(), layer: layer.into(), ..Material::default() };
            self.draft.materials.insert(defined.material(value), material);
        }
        Some(AutoLayer { rules, source: other.map(|other| other.identifier.clone()) })
    }

    fn rule_set(
        &mut self,
        instance: &schema::Layer,
        defined: &schema::LayerDefinition,
        source: &schema::LayerDefinition,
        level: &schema::Level,
    ) -> Option<Id> {
        let (mut tileset, sheet) = defined.has_rules().then(|| self.tileset(instance))??;
        let opaque = sheet.cached_pixel_data.as_ref().map_or("", |data| &data.opaque_tiles);
        let pivot = vec2(defined.tile_pivot_x, defined.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
        let aside = pivot * (tileset.cell() - f32::from(tileset.tile[0]));
        tileset.offset = [0, 1].map(|axis| tileset.offset[axis].saturating_add(aside[axis] as i16));
        let biome =
            level.field_instances.iter().find(|it| Some(it.def_uid) == defined.biome_field_uid);
        let (mut rules, name) = (Vec::new(), &instance.name);
        for group in &defined.auto_rule_groups {
            let is_off = !is_on(group, instance, biome);
            for rule in &group.rules {
                match convert(rule, source, &tileset, opaque.as_bytes()) {
                    Some(rule) => rules.push(TileRule { all_flips: rule.all_flips && !self.is_old, name: (&group.name).into(), off: rule.off || is_off, ..rule }),
                    None => self.draft.warn(self.file, format!("a rule of the layer “{name}” is left out: it is past the limit of 9 by 9 cells")),
                }
            }
        }
        if defined.auto_tiles_killed_by_other_layer_uid.is_some() {
            self.draft.warn(self.file, format!("where the layer “{name}” is painted again, another layer's tiles do not keep its own away"));
        }
        let rules = RuleSet { name: name.replace('_', " ").into(), tileset, rules };
        let id = Id::of_hash(&rules);
        self.draft.rule_sets.insert(id, rules);
        Some(id)
    }
}
