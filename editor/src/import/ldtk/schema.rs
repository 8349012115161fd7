//! The parts of LDtk's JSON that are read. Files from version 0.6 on have them, or some of them.

use serde::Deserialize;
use serde_json::Value;

macro_rules! parts {
    ($(pub struct $name:ident { $($(#[$meta:meta])* $field:ident: $ty:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$meta])* pub $field: $ty,)* }
    )*};
}

parts! {
    pub struct Project {
        json_version: Value,
        defs: Option<Definitions>,
        default_grid_size: Option<u16>,
        world_layout: Option<String>,
        levels: Vec<Level>,
        worlds: Vec<World>,
    }

    pub struct World {
        world_layout: Option<String>,
        levels: Vec<Level>,
    }

    pub struct Definitions {
        layers: Vec<LayerDefinition>,
        tilesets: Vec<Tileset>,
    }

    pub struct LayerDefinition {
        uid: i64,
        int_grid_values: Vec<IntGridValue>,
        parallax_factor_x: Option<f32>,
        parallax_factor_y: Option<f32>,
        parallax_scaling: Option<bool>,
        tile_pivot_x: f32,
        tile_pivot_y: f32,
        int_grid_values_groups: Vec<IntGridGroup>,
        identifier: String,
        auto_source_layer_def_uid: Option<i64>,
        auto_tiles_killed_by_other_layer_uid: Option<i64>,
        biome_field_uid: Option<i64>,
        auto_rule_groups: Vec<RuleGroup>,
    }

    pub struct RuleGroup {
        uid: i64,
        name: String,
        active: bool,
        is_optional: bool,
        required_biome_values: Vec<Value>,
        biome_requirement_mode: u8,
        rules: Vec<Rule>,
    }

    pub struct Rule {
        active: bool,
        size: u32,
        pattern: Vec<i64>,
        out_of_bounds_value: Option<i64>,
        tile_rects_ids: Vec<Vec<u32>>,
        /// The same before version 1.5: one stamp, or single tiles.
        tile_ids: Vec<u32>,
        tile_mode: String,
        pivot_x: f32,
        pivot_y: f32,
        chance: f32,
        alpha: Option<f32>,
        break_on_match: bool,
        flip_x: bool,
        flip_y: bool,
        x_modulo: u32,
        y_modulo: u32,
        x_offset: i32,
        y_offset: i32,
        checker: String,
        perlin_active: bool,
        perlin_scale: f32,
        tile_x_offset: f32,
        tile_y_offset: f32,
        tile_random_x_min: f32,
        tile_random_x_max: f32,
        tile_random_y_min: f32,
        tile_random_y_max: f32,
    }

    pub struct PixelData {
        /// A digit for each tile.
        opaque_tiles: String,
    }

    pub struct IntGridGroup {
        uid: i64,
        identifier: Option<String>,
    }

    pub struct IntGridValue {
        group_uid: Option<i64>,
        value: Option<i64>,
        identifier: Option<String>,
        color: Option<String>,
    }

    pub struct Tileset {
        uid: i64,
        rel_path: Option<String>,
        px_wid: f32,
        px_hei: f32,
        tile_grid_size: u16,
        spacing: u16,
        padding: u16,
        enum_tags: Vec<EnumTag>,
        cached_pixel_data: Option<PixelData>,
        custom_data: Vec<serde::de::IgnoredAny>,
    }

    pub struct EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }

    pub struct Level {
        identifier: String,
        px_wid: u32,
        px_hei: u32,
        #[serde(rename = "__bgColor")]
        color: Option<String>,
        world_x: i32,
        world_y: i32,
        world_depth: i32,
        bg_rel_path: Option<String>,
        bg_pos: Option<String>,
        #[serde(rename = "__bgPos")]
        background: Option<Background>,
        external_rel_path: Option<String>,
        field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
    }

    pub struct Background {
        top_left_px: [f32; 2],
        scale: [f32; 2],
        crop_rect: [f32; 4],
    }

    pub struct Layer {
        #[serde(rename = "__identifier")]
        name: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__cWid")]
        columns: u32,
        #[serde(rename = "__cHei")]
        rows: u32,
        #[serde(rename = "__gridSize")]
        grid: u16,
        #[serde(rename = "__opacity")]
        opacity: Option<f32>,
        #[serde(rename = "__pxTotalOffsetX")]
        offset_x: i32,
        #[serde(rename = "__pxTotalOffsetY")]
        offset_y: i32,
        #[serde(rename = "__tilesetDefUid")]
        tileset: Option<i64>,
        layer_def_uid: i64,
        optional_rules: Vec<i64>,
        visible: Option<bool>,
        int_grid_csv: Option<Vec<i64>>,
        int_grid: Option<Vec<OldCell>>,
        auto_layer_tiles: Vec<Tile>,
        grid_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }

    pub struct OldCell {
        coord_id: u32,
        v: i32,
    }

    pub struct Tile {
        px: [i32; 2],
        src: [u16; 2],
        #[serde(rename = "f")]
        flips: u8,
        #[serde(rename = "a")]
        opacity: Option<f32>,
    }

    pub struct TileRect {
        tileset_uid: i64,
        x: u16,
        y: u16,
        w: u16,
        h: u16,
        /// The same four, before version 1.0.
        src_rect: Option<[u16; 4]>,
    }

    pub struct Entity {
        #[serde(rename = "__tile")]
        tile: Option<TileRect>,
        #[serde(rename = "__identifier")]
        name: String,
        #[serde(rename = "__pivot")]
        pivot: [f32; 2],
        px: [i32; 2],
        width: Option<u32>,
        height: Option<u32>,
        field_instances: Vec<Field>,
    }

    pub struct Field {
        #[serde(rename = "__identifier")]
        name: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__value")]
        value: Value,
        def_uid: i64,
    }
}
