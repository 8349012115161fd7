//! What a map's names and shapes are taken to mean.

use super::tiled::{SET, import, layer, map};
use super::{Game, Scratch};
use triptych_core::games::platformer::kinds::KindMovement;
use triptych_core::games::platformer::objects::{Goal, Lift, Start};
use triptych_core::model::terrain::{PlainTerrain, Slope, Terrain};
use triptych_core::{ivec2, vec2};

const FLOOR: &str = "0,0,0,0,1,1,1,1";

fn set_with(tiles: &str) -> String {
    SET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

/// Each is the attributes of an object that fills a cell of the top row, from the left.
fn row_of(objects: &[&str]) -> String {
    let object = |(x, it)| format!(r#"<object {it} x="{}" width="16" height="16"/>"#, 16 * x);
    format!(
        "<objectgroup>{}</objectgroup>",
        String::from_iter(objects.iter().enumerate().map(object))
    )
}

fn on_a_floor(more: &str) -> Game {
    import(&format!("{SET}{}{more}", layer("ground", FLOOR)))
}

#[test]
fn each_word_for_one_way_makes_ledges_and_leaves_the_ground_solid() {
    for name in ["one_way", "JumpThru", "semi_solid", "pass-through", "onesided", "Platforms"] {
        assert_eq!(on_a_floor(&layer(name, "0,2,2,0,0,0,0,0")).rows(), [".==.", "####"], "{name}");
    }
    assert_eq!(import(&format!("{SET}{}", layer("Platforms", FLOOR))).rows()[1], "####");
}

#[test]
fn a_stray_flag_does_not_displace_the_floor_that_the_hero_stands_on() {
    let set = set_with(
        r#"<tile id="1"><properties><property name="solid" value="true"/></properties></tile>"#,
    );
    let layers = [layer("ground", FLOOR), layer("things", "0,0,0,2,0,0,0,0")].concat();
    let game = import(&format!("{set}{layers}{}", row_of(&[r#"name="player""#])));
    assert_eq!((game.rows(), game.solid.len()), (vec!["...#".into(), "####".into()], 2));
}

#[test]
fn walls_that_would_bury_the_hero_are_art() {
    let game = on_a_floor(&(layer("walls", "1,1,0,0,0,0,0,0") + &row_of(&[r#"name="player""#])));
    assert_eq!((game.rows()[0].as_str(), &game.solid[..]), ("....", &["ground".to_owned()][..]));
}

#[test]
fn a_foreground_and_layers_of_blocks_are_solid() {
    let layers = [layer("bg", "1,1,1,1,1,1,1,1"), layer("fg", FLOOR)].concat();
    assert_eq!(import(&format!("{SET}{layers}")).rows(), ["....", "####"]);
    let boxes = r#"<objectgroup name="Ground"><object y="16" width="64" height="16"/></objectgroup>
        <objectgroup name="Pipes"><object x="16" width="16" height="16"/></objectgroup>"#;
    assert_eq!(import(boxes).rows(), [".#..", "####"]);
}

#[test]
fn a_mask_is_hidden_only_over_real_art_and_its_tiles_have_their_own_outlines() {
    let scratch = Scratch::with_tiles();
    let is_in = |x: u32, y: u32| [true, x % 16 + y >= 15, y >= 8, x % 16 == y][x as usize / 16];
    let mask =
        image::RgbaImage::from_fn(64, 16, |x, y| image::Rgba([255 * u8::from(is_in(x, y)); 4]));
    mask.save(scratch.path("mask.png")).unwrap();
    let set = SET.replace("tiles.png", "mask.png");
    let mask = layer("collision", "0,0,0,0,1,2,3,4");
    for (art, is_hidden) in [(layer("art", FLOOR), true), (String::new(), false)] {
        let game = scratch.import("map.tmx", map(&format!("{set}{art}{mask}"))).unwrap();
        assert_eq!(game.rows()[1], "#J▄#");
        assert_eq!(game.level(0).layers.last().unwrap().style.hidden, is_hidden);
    }
}

#[test]
fn a_polygon_of_one_in_two_is_a_ramp() {
    let game = import(
        r#"<objectgroup name="collision"><object y="32"><polygon points="0,0 32,-16 32,0"/></object></objectgroup>"#,
    );
    let cells = [0, 1].map(|x| game.level(0).terrain.get(ivec2(x, 1)));
    assert_eq!(cells[..], Vec::from_iter(Slope::ramp(true, 2).map(Terrain::Slope)));
}

#[test]
fn classes_of_tiles_shapes_and_the_project_count_and_the_rest_are_listed() {
    let scratch = Scratch::with_tiles();
    let project =
        r#"{"propertyTypes": [{"name": "Thorn", "members": [{"name": "deadly", "value": true}]}]}"#;
    scratch.write("a.tiled-project", project);
    let set = set_with(
        r#"<tile id="0" class="Moss"/><tile id="1" class="Thorn"/><tile id="2" class="Win"/>
        <tile id="3"><objectgroup><object class="ladder" width="16" height="16"/></objectgroup></tile>"#,
    );
    let layers = layer("ground", FLOOR) + &layer("things", "0,2,4,3,0,0,0,0");
    let game = scratch.import("map.tmx", map(&(set + &layers))).unwrap();
    assert_eq!(game.rows(), [".^H.", "####"]);
    assert_eq!(game.level(0).all::<Goal>().next().unwrap().1.at, vec2(224.0, 32.0));
    assert!(game.warnings.contains("“Moss”") && !game.warnings.contains("no goal"));
}

#[test]
fn terrain_that_no_art_shows_is_drawn_in_ours() {
    let game = on_a_floor(&row_of(&[
        r#"name="floor_spike""#,
        r#"name="water""#,
        r#"name="water bottle""#,
    ]));
    let drawn = Vec::from_iter(game.settings().drawn.iter().copied().map(PlainTerrain::get));
    assert_eq!((game.rows()[0].as_str(), drawn), ("^~..", vec![Terrain::Spikes, Terrain::Water]));
}

#[test]
fn a_spawn_goes_by_its_name_and_the_last_checkpoint_stands_in_for_a_goal() {
    let game = on_a_floor(&row_of(&[
        r#"class="spawn" name="slime""#,
        r#"class="spawn" name="player""#,
        r#"name="checkpoint""#,
        r#"name="checkpoint""#,
    ]));
    assert_eq!(["start", "checkpoint", "goal"].map(|kind| game.count(0, kind)), [1; 3]);
    let places = [Start::first(game.level(0)).at, game.level(0).all::<Goal>().next().unwrap().1.at];
    assert_eq!(places.map(|at| at.x), [96.0, 224.0]);
    let (_, slime) = game.instances()[0];
    assert!(slime.name == "slime" && matches!(slime.movement, KindMovement::Walk(_)));
}

#[test]
fn a_door_is_locked_only_if_there_is_a_key() {
    assert_eq!(on_a_floor(&row_of(&[r#"name="door""#, r#"name="key""#])).count(0, "door"), 1);
    assert_eq!(on_a_floor(&row_of(&[r#"name="door""#])).instances()[0].1.name, "door");
}

#[test]
fn a_long_thin_box_with_a_speed_is_the_way_of_a_lift() {
    let game = on_a_floor(
        r#"<objectgroup><object name="raft" y="8" width="48" height="2"><properties>
        <property name="platform" value="true"/><property name="speed" value="32"/></properties></object></objectgroup>"#,
    );
    let patrol = &game.level(0).all::<Lift>().next().unwrap().1.patrol;
    assert_eq!((patrol.to, patrol.speed), (vec2(192.0, 0.0), 2.0));
}

#[test]
fn kinds_join_a_game_with_their_levels_and_only_once() {
    let scratch = Scratch::with_tiles();
    scratch.write(
        "map.tmx",
        map(&format!(
            "{SET}{}{}",
            layer("ground", FLOOR),
            row_of(&["name=\"player\"", "name=\"turret\""])
        )),
    );
    assert_eq!(scratch.run(&["new", "platformer", "game"]).code, 0);
    (0..2).for_each(|_| assert_eq!(scratch.run(&["import", "map.tmx", "--into", "game"]).code, 0));
    assert_eq!(scratch.run(&["info", "game"]).json["kinds"], serde_json::json!(["turret"]));
    assert_eq!(scratch.run(&["check", "game"]).code, 0);
}

#[test]
fn a_ladder_that_ends_under_a_thin_floor_passes_through_it() {
    let boxes = r#"<objectgroup name="solid"><object y="16" width="64" height="16"/>
        <object name="ladder" x="16" y="32" width="16" height="16"/></objectgroup>"#;
    let game = Scratch::new()
        .import("map.tmx", map(boxes).replace(r#"height="2""#, r#"height="3""#))
        .unwrap();
    assert_eq!(game.rows(), ["....", "#T##", ".H.."]);
}

#[test]
fn a_kind_gains_the_fields_of_a_map_that_joins_later() {
    let scratch = Scratch::with_tiles();
    let range = r#"<properties><property name="range" type="int" value="3"/></properties>"#;
    for (file, properties) in [("one.tmx", ""), ("two.tmx", range)] {
        let turret = format!(
            r#"<objectgroup><object name="turret" x="16" width="16" height="16">{properties}</object></objectgroup>"#
        );
        scratch.write(file, map(&format!("{SET}{}{turret}", layer("ground", FLOOR))));
    }
    assert_eq!(scratch.run(&["import", "one.tmx", "-o", "game"]).code, 0);
    assert_eq!(scratch.run(&["import", "two.tmx", "--into", "game"]).code, 0);
    let game = std::fs::read_to_string(scratch.path("game/game.ron")).unwrap();
    assert!(game.contains("\"range\""), "{game}");
}

#[test]
fn a_level_joins_a_game_with_the_variables_of_its_own_rules() {
    let scratch = Scratch::new();
    let game = r#"(format: 1, levels: ["a.ron"], tuning: Platformer(variables: {"lamps": (name: "Lamps")}))"#;
    let level = r#"(format: 1, settings: Platformer(logic: (rules: [(then: [Set(variable: "lamps")])])),
        terrain: ["....", "===="], objects: {"s": Start(at: (32.0, 32.0))})"#;
    scratch.write("from/game.ron", game);
    scratch.write("from/a.ron", level);
    assert_eq!(scratch.run(&["export", "from/a.ron", "-o", "a.tmx"]).code, 0);
    assert_eq!(scratch.run(&["new", "platformer", "game"]).code, 0);
    assert_eq!(scratch.run(&["import", "a.tmx", "--into", "game"]).code, 0);
    assert!(std::fs::read_to_string(scratch.path("game/game.ron")).unwrap().contains("Lamps"));
}
