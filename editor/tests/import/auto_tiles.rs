//! LDtk's rules and Tiled's terrain sets go on working after an import.

use super::Scratch;
use serde_json::json;
use std::path::{Path, PathBuf};
use triptych::autotile;
use triptych::import::map::Choices;
use triptych::import::{self, ImportResult};
use triptych::project::Project;
use triptych::project::document::Document;
use triptych::project::storage::Disk;
use triptych::session::EditSession;
use triptych_core::base::grid::Area;
use triptych_core::base::rng::Rng;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::material::TileRule;
use triptych_core::model::terrain::Terrain;
use triptych_core::{IVec2, ivec2};

fn paint(document: Document, material: &str, cells: &[(i32, i32)]) -> Level {
    let mut session = EditSession::new(Project::new(document), None, Rng::new(1));
    let found = session.document().game.materials.iter().find(|(_, it)| it.name == material);
    let brush = found.and_then(|(id, _)| session.material_brush(id)).expect("it is a material");
    let moves = Vec::from_iter(cells.iter().map(|cell| (IVec2::ZERO, (*cell).into())));
    session.edit_cells(|level| brush.patch().expect("it has cells").lay(level, None, &moves));
    (**session.level().expect("it is open")).clone()
}

fn row(level: &Level, layer: &str, y: i32) -> String {
    let level = level.clone().without_markers();
    let layer = level.layers.iter().find(|it| it.style.name == layer).expect("it is there");
    let top =
        |x| layer.tiles.stack(ivec2(x, y)).last().map_or(".".into(), |it| it.index().to_string());
    Vec::from_iter((0..level.terrain.size().x).map(top)).join(" ")
}

#[test]
fn an_ldtk_value_is_painted_by_its_own_rules_and_by_another_layers() {
    let rule = |pattern, tile: u32| json!({"active": true, "size": 3, "pattern": pattern, "tileRectsIds": [[tile]], "chance": 1, "breakOnMatch": true, "outOfBoundsValue": 1});
    let group = |uid: u32, is_optional: bool, rules| json!({"uid": uid, "active": true, "isOptional": is_optional, "rules": rules});
    let (top, any) = ([0, -1, 0, 0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 0, 0]);
    let walls = json!({"uid": 1, "identifier": "Collisions", "intGridValues": [{"value": 1, "identifier": "walls"}],
        "autoRuleGroups": [group(5, true, json!([rule(any, 2)])), group(6, false, json!([rule(top, 0), rule(any, 1)]))]});
    let plants = json!({"uid": 2, "identifier": "Plants", "autoSourceLayerDefUid": 1,
        "autoRuleGroups": [group(7, true, json!([rule([0, 0, 0, 0, -1000001, 0, 0, 1, 0], 3)]))]});
    let instance = |name, kind, uid: u32, csv: &[u8], tiles| {
        json!({"__identifier": name, "__type": kind, "__gridSize": 16, "__cWid": 3, "__cHei": 4,
        "__tilesetDefUid": 7, "layerDefUid": uid, "intGridCsv": csv, "autoLayerTiles": tiles, "optionalRules": [7]})
    };
    let tile = |x: i32, index: i32| json!({"px": [16 * x, 48], "src": [16 * index, 0]});
    let layers = [
        instance("Plants", "AutoLayer", 2, &[], json!([])),
        instance(
            "Collisions",
            "IntGrid",
            1,
            &[0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
            json!([tile(0, 2), tile(1, 0), tile(2, 0)]),
        ),
    ];
    let project = json!({"jsonVersion": "1.5.3", "levels": [{"identifier": "One", "pxWid": 48, "pxHei": 64, "layerInstances": layers}],
        "defs": {"layers": [plants, walls], "tilesets": [{"uid": 7, "relPath": "tiles.png", "tileGridSize": 16}]}});
    let game = Scratch::with_tiles().import("world.ldtk", project.to_string()).unwrap();
    let level = paint(game.document, "walls", &[(2, 2)]);
    assert_eq!([2, 3].map(|y| row(&level, "Collisions", y)), [". . 0", "2 0 1"]);
    assert_eq!(
        (row(&level, "Plants", 1), level.terrain.get(ivec2(2, 2))),
        (". . 3".into(), Terrain::Solid)
    );
}

#[test]
fn a_tiled_terrain_set_is_painted_in_each_of_its_three_forms() {
    // Tiles 0 to 3 are the left edge, the middle and the right edge of rock, and plain sand.
    let corners = [[1, 2, 1, 2], [2; 4], [2, 1, 2, 1], [1; 4]];
    let each = |write: &dyn Fn(usize, [u8; 4]) -> String| {
        Vec::from_iter((0..4).map(|id| write(id, corners[id])))
    };
    let wang = each(&|id, [a, b, c, d]| {
        format!(r#"<wangtile tileid="{id}" wangid="0,{b},0,{d},0,{c},0,{a}"/>"#)
    })
    .concat();
    let old = each(&|id, [a, b, c, d]| {
        format!(r#"<tile id="{id}" terrain="{},{},{},{}"/>"#, a - 1, b - 1, c - 1, d - 1)
    })
    .concat();
    let listed = each(&|id, [a, b, c, d]| {
        json!({"tileid": id, "wangid": [0, b, 0, d, 0, c, 0, a]}).to_string()
    })
    .join(",");
    let xml = |sets: String| {
        format!(
            r#"<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/>{sets}</tileset>"#
        )
    };
    let tilesets = [
        xml(format!(
            r#"<wangsets><wangset name="Land"><wangcolor name="Sand"/><wangcolor name="Rock"/>{wang}</wangset></wangsets>"#
        )),
        xml(format!(
            r#"<terraintypes><terrain name="Sand"/><terrain name="Rock"/></terraintypes>{old}"#
        )),
        format!(
            r#"{{"tilewidth": 16, "tileheight": 16, "image": "tiles.png", "wangsets": [{{"name": "Land", "colors": [{{"name": "Sand"}}, {{"name": "Rock"}}], "wangtiles": [{listed}]}}]}}"#
        ),
    ];
    let map = r#"<map orientation="orthogonal" width="7" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="land"/>
        <layer name="Ground" width="7" height="1"><data encoding="csv">4,1,3,4,4,4,4</data></layer></map>"#;
    for tileset in tilesets {
        let scratch = Scratch::with_tiles();
        scratch.write("land", tileset);
        let game = scratch.import("map.tmx", map).unwrap();
        assert!(!game.warnings.contains("terrain set"), "{}", game.warnings);
        assert_eq!(
            row(&paint(game.document, "Rock", &[(3, 0), (4, 0)]), "Ground", 0),
            "3 0 1 1 2 3 3"
        );
    }
}

/// What is drawn from each cell of a layer, as text that two layers can be compared by.
fn drawn(level: &Level, layer: usize, cell: IVec2) -> Vec<String> {
    let looks = level.layers[layer].tiles.stack(cell).filter_map(|tile| {
        let look = level.tilesets.look(tile, 0.0)?;
        Some(format!("{:?} {:?} {:?}", look.frame, look.rect, tile.flips()))
    });
    looks.collect()
}

fn retiled(game: &Game, level: &Level, change: impl Fn(&mut TileRule)) -> Level {
    let (mut game, mut level) = (game.clone(), level.clone());
    game.rule_sets.values_mut().flat_map(|set| &mut set.rules).for_each(change);
    autotile::redo(&game, &mut level, |_| true);
    level
}

/// Whatever a rule might put down by chance becomes a tile that no sheet has.
fn rig(rule: &mut TileRule, always: bool, stops: bool) {
    let is_chancy = rule.chance.is_some() || rule.clumps > 0;
    if is_chancy {
        (rule.chance, rule.clumps, rule.stops) = ((!always).then_some(0), 0, rule.stops && stops);
    }
    if (is_chancy || rule.variants.len() > 1) && always && !rule.variants.is_empty() {
        let all = rule.variants.iter().flat_map(|it| &it.tiles).map(|(_, x, y)| (999_999, *x, *y));
        rule.variants[0].tiles = std::collections::BTreeSet::from_iter(all).into_iter().collect();
        rule.variants.truncate(1);
    }
}

/// How many cells have tiles that do not depend on chance, and those of them that differ.
fn compare(file: &Path) -> (usize, Vec<String>) {
    let Ok(ImportResult::Maps(draft)) = import::read(&Disk, file, &mut Rng::new(1)) else {
        panic!("{file:?}")
    };
    let apart = Choices { joins: false, ..Choices::at_scale(1.0) };
    let document = draft.game(&apart, &mut Rng::new(1)).expect("it imports").value;
    let (mut count, mut wrong) = (0, Vec::new());
    for theirs in document.game.levels.iter().filter_map(|name| document.level(name)) {
        let [ours, lucky, stopped] =
            [(false, false), (true, false), (true, true)].map(|(always, stops)| {
                retiled(&document.game, theirs, |rule| rig(rule, always, stops))
            });
        let has_rules =
            |index: &usize| theirs.layers[*index].auto.is_some_and(|it| it.rules.is_some());
        for layer in (0..theirs.layers.len()).filter(has_rules) {
            for cell in Area::cells(theirs.layers[layer].extent(theirs.size())) {
                let [theirs, ours, lucky, stopped] =
                    [theirs, &ours, &lucky, &stopped].map(|it| drawn(it, layer, cell));
                if ours == lucky && ours == stopped && !(ours.is_empty() && theirs.is_empty()) {
                    count += 1;
                    wrong.extend(
                        (ours != theirs)
                            .then(|| format!("layer {layer} {cell}: {ours:?}, not {theirs:?}")),
                    );
                }
            }
        }
    }
    (count, wrong)
}

#[test]
fn the_rules_of_real_projects_give_their_own_tiles_wherever_chance_has_no_part() {
    let Some(root) = std::env::var_os("TRIPTYCH_SAMPLES").map(PathBuf::from) else { return };
    let files = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    let (mut total, mut faults) = (0, Vec::new());
    for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "ldtk")) {
        let (count, wrong) = compare(file.path());
        println!("{}: {} of {count} cells differ", file.path().display(), wrong.len());
        total += count;
        faults.extend(wrong.into_iter().take(3));
    }
    assert!(total > 0 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_map_with_another_picture_of_the_same_name_brings_its_own_materials() {
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <wangsets><wangset name="Land"><wangcolor name="Sand"/><wangcolor name="Rock"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/></wangset></wangsets></tileset>
        <layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    let scratch = Scratch::with_tiles();
    let mut project = Project::new(scratch.import("map.tmx", map).unwrap().document);
    let before = project.document().game.materials.len();
    let other = image::RgbaImage::from_pixel(64, 16, image::Rgba([9, 9, 9, 255]));
    other.save(scratch.path("tiles.png")).unwrap();
    import::add_to(&mut project, &scratch.import("map.tmx", map).unwrap().document).unwrap();
    assert!(before > 0 && project.document().game.materials.len() == 2 * before);
}
