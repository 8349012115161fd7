use super::Scratch;
use serde_json::{Value, json};
use triptych_core::ivec2;

fn level(name: &str) -> Value {
    let tile =
        |x: i32, source: i32, flips: u8| json!({"px": [x, 16], "src": [source, 0], "f": flips});
    let entity = |name: &str, x: i32, fields: Value| json!({"__identifier": name, "__pivot": [0.5, 1], "px": [x, 16], "fieldInstances": fields});
    let patrol = json!([{"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 0}]}]);
    json!({"identifier": name, "pxWid": 64, "pxHei": 32, "__bgColor": "#102030", "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [entity("Player", 8, json!([])), entity("Mob", 24, patrol)]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 7, "layerDefUid": 1,
         "intGridCsv": [3, 3, 2, 0, 1, 1, 2, 1], "autoLayerTiles": [tile(0, 0, 0), tile(0, 32, 1), tile(21, 16, 0), tile(-9, 0, 0)]},
    ]})
}

fn project(levels: Value) -> Value {
    let values = json!([{"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": "Sky"}, {"value": 2, "identifier": "ladder"}]);
    json!({"jsonVersion": "1.5.3", "levels": [], "worlds": [{"levels": levels}], "defs": {
        "layers": [{"uid": 1, "intGridValues": values}], "tilesets": [{"uid": 7, "relPath": "tiles.png", "tileGridSize": 16}]}})
}

#[test]
fn values_stacked_tiles_entities_and_external_levels_are_read() {
    let scratch = Scratch::with_tiles();
    scratch.write("far.ldtkl", level("Far_away").to_string());
    let external =
        json!({"identifier": "Far_away", "externalRelPath": "FAR.ldtkl", "layerInstances": null});
    let game = scratch
        .import("world.ldtk", project(json!([level("Near"), external])).to_string())
        .unwrap();
    assert_eq!(
        (game.rows(), game.level(1).name.as_str()),
        (vec!["..H.".into(), "##T#".into()], "Far away")
    );
    let stack: Vec<_> = game.level(1).layers[0]
        .tiles
        .stack(ivec2(0, 1))
        .map(|tile| (tile.index(), tile.flips().across))
        .collect();
    assert_eq!(stack, [(0, false), (2, true)]);
    assert_eq!(
        ["start", "goal", "instance", "path", "picture"].map(|kind| game.count(0, kind)),
        [1; 5]
    );
    assert_eq!(
        game.level(0).paths().next().unwrap().1.points[1].at,
        triptych_core::vec2(224.0, 32.0)
    );
}

#[test]
fn bad_projects_are_refused_with_the_place_and_the_cause() {
    let sound = project(json!([level("Near")])).to_string();
    for (text, cause) in [
        (sound[..200].to_owned(), "world.ldtk:1:200: the file ends too soon"),
        (sound.replace("[3,3,", "[3,"), "layer “Collisions”: it has 7 values for 8 cells"),
        (sound.replace("\"pxWid\":64", "\"pxWid\":64000"), "limit of 2,048 cells a side"),
        (
            project(json!([{"externalRelPath": "gone.ldtkl"}])).to_string(),
            "“gone.ldtkl” is missing",
        ),
    ] {
        let told = Scratch::with_tiles().refusal("world.ldtk", text);
        assert!(told.contains(cause), "{told}");
    }
}

#[test]
fn a_backgrounds_walls_are_scenery_and_a_values_group_is_a_clue() {
    let grid = |name: &str, values: [u8; 8]| json!({"__identifier": name, "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "layerDefUid": 1, "intGridCsv": values});
    let layers =
        [grid("Rock", [0, 0, 0, 2, 1, 1, 1, 1]), grid("Background", [1, 1, 0, 0, 0, 0, 0, 0])];
    let mut project = project(json!([{"pxWid": 64, "pxHei": 32, "layerInstances": layers}]));
    project["defs"]["layers"][0] = json!({"uid": 1, "intGridValuesGroups": [{"uid": 5, "identifier": "hazards"}],
        "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "thorn", "groupUid": 5}]});
    let game = Scratch::with_tiles().import("a.ldtk", project.to_string()).unwrap();
    assert_eq!(game.rows(), ["...^", "####"]);
}

#[test]
fn an_entity_keeps_its_tile_and_tiles_keep_their_pivot_and_their_order() {
    let mut level = level("Near");
    level["layerInstances"][0]["entityInstances"][1]["__tile"] =
        json!({"tilesetUid": 7, "x": 16, "y": 0, "w": 16, "h": 16});
    level["layerInstances"][1]["__gridSize"] = 8.into();
    level["layerInstances"][1]["autoLayerTiles"] =
        json!([{"px": [32, 16], "src": [0, 0]}, {"px": [24, 16], "src": [32, 0]}]);
    let mut project = project(json!([level]));
    project["defs"]["layers"][0]["tilePivotX"] = 1.into();
    let game = Scratch::with_tiles().import("a.ldtk", project.to_string()).unwrap();
    let planes = game.level(0).layers[0].tiles.planes();
    let tiles = Vec::from_iter(
        planes.iter().flat_map(|it| it.iter()).map(|(cell, tile)| (cell.x, tile.index())),
    );
    assert_eq!(tiles, [(3, 0), (2, 2)]);
    let file = format!("assets/{}.png", game.instances()[0].1.look.clips[0].picture);
    let picture = image::load_from_memory(&game.document.files[file.as_str()].to_bytes().unwrap())
        .unwrap()
        .into_rgba8();
    assert_eq!((picture.dimensions(), picture[(8, 8)].0), ((16, 16), [0, 255, 0, 255]));
}
