//! Maps that lie beside each other, and folders of maps.

use super::tiled::{SET, layer, map};
use super::{Game, Scratch};
use serde_json::json;
use triptych_core::games::platformer::objects::{Goal, Room};
use triptych_core::vec2;

fn room(object: &str) -> String {
    let floor = layer("ground", "0,0,0,0,1,1,1,1");
    map(&format!(
        r#"{SET}{floor}<objectgroup><object name="{object}" width="16" height="16"/></objectgroup>"#
    ))
}

/// A folder of two maps, the second of which has this object and lies here.
fn world(object: &str, x: i32, y: i32) -> Scratch {
    let scratch = Scratch::with_tiles();
    scratch.write("west.tmx", room("player"));
    scratch.write("east.tmx", room(object));
    let maps =
        json!([{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": x, "y": y}]);
    scratch.write("all.world", json!({"maps": maps}).to_string());
    scratch
}

fn names(game: &Game) -> Vec<&str> {
    (0..game.document.game.levels.len()).map(|index| game.level(index).name.as_str()).collect()
}

#[test]
fn maps_that_touch_become_the_rooms_of_one_level() {
    let scratch = world("exit", 64, -16);
    for source in ["all.world", ""] {
        let game = Game::of(&scratch.path(source)).unwrap();
        assert_eq!(game.rows(), ["...i....", "....####", "####i..."]);
        assert_eq!((names(&game), game.level(0).all::<Room>().count()), (vec!["west"], 2));
        assert_eq!(game.level(0).all::<Goal>().next().unwrap().1.at, vec2(288.0, 32.0));
        assert_eq!(game.level(0).layers[0].tiles.planes()[0].count(), 8);
    }
}

#[test]
fn maps_that_are_apart_or_each_have_a_start_stay_levels() {
    for scratch in [world("exit", 80, 0), world("exit", 64, 32), world("player", 64, 0)] {
        assert_eq!(names(&Game::of(&scratch.path("")).unwrap()), ["west", "east"]);
    }
}

#[test]
fn ldtks_levels_join_by_their_places() {
    let level = |x: i32| json!({"identifier": "Cave", "worldX": x, "pxWid": 64, "pxHei": 32, "layerInstances": []});
    for (layout, levels) in [("GridVania", 1), ("LinearHorizontal", 2)] {
        let project = json!({"defs": {}, "worldLayout": layout, "levels": [level(0), level(64)]});
        assert_eq!(
            names(&Scratch::new().import("a.ldtk", project.to_string()).unwrap()).len(),
            levels
        );
    }
}

#[test]
fn a_folder_is_read_in_the_order_of_its_numbers_without_exports_and_backups() {
    let scratch = Scratch::with_tiles();
    std::fs::create_dir(scratch.path("backups")).unwrap();
    scratch.write(
        "backups/old.ldtk",
        json!({"defs": {}, "levels": [{"layerInstances": []}]}).to_string(),
    );
    ["map10.tmx", "map2.tmx", "map2.json"]
        .iter()
        .for_each(|name| scratch.write(name, room("player")));
    assert_eq!(names(&Game::of(&scratch.path("")).unwrap()), ["map2", "map10"]);
}
