use super::{Game, Scratch};
use base64::Engine;
use serde_json::Value;
use std::io::Write;
use triptych_core::base::grid::Area;
use triptych_core::games::platformer::objects::Start;
use triptych_core::model::picture::Picture;
use triptych_core::sim::rules::FieldValue;
use triptych_core::{ivec2, vec2};

pub const SET: &str =
    r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;
const GIDS: [u32; 8] = [0, 0, 0, 2, 1, 0x8000_0001, 1, 1];

pub fn map(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"4\" height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{body}</map>"
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let packed = match compression {
        "gzip" => {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            packer.write_all(bytes).and_then(|()| packer.finish()).expect("it is in memory")
        }
        "zlib" => {
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            packer.write_all(bytes).and_then(|()| packer.finish()).expect("it is in memory")
        }
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.to_vec(),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!(
        r#"{SET}<layer name="Ground" width="4" height="2"><data encoding="base64" compression="{compression}">{text}</data></layer>"#
    )
}

pub fn import(body: &str) -> Game {
    Scratch::with_tiles().import("map.tmx", map(body)).expect("it imports")
}

#[test]
fn every_encoding_in_either_format_gives_the_same_level() {
    let csv =
        import(&format!("{SET}{}", layer("Ground", &GIDS.map(|gid| gid.to_string()).join(","))));
    assert_eq!(csv.rows(), ["...#", "####"]);
    assert!(csv.level(0).layers[0].tiles.stack(ivec2(1, 1)).next().unwrap().flips().across);
    let xml = format!(
        r#"{SET}<layer name="Ground"><data>{}</data></layer>"#,
        GIDS.map(|gid| format!("<tile gid='{gid}'/>")).concat()
    );
    let json = format!(
        r#"{{"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [{{"type": "tilelayer", "name": "Ground", "data": {GIDS:?}}}],
        "tilesets": [{{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16}}]}}"#
    );
    let utf16: Vec<u8> =
        format!("\u{feff}\r\n{}", map(&xml)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut others = vec![
        Scratch::with_tiles().import("map.TMJ", json).unwrap(),
        Scratch::with_tiles().import("map.tmx", utf16).unwrap(),
    ];
    others.extend(
        ["", "gzip", "zlib", "zstd"]
            .map(|how| import(&packed(how, &GIDS.map(u32::to_le_bytes).concat()))),
    );
    others.iter().for_each(|other| assert_eq!(other.level(0), csv.level(0)));
}

#[test]
fn every_clue_to_what_is_solid_counts() {
    let set = |tiles: &str| SET.replace("</tileset>", &format!("{tiles}</tileset>"));
    let flag = |id, value| {
        format!(
            r#"<tile id="{id}"><properties><property name="Collides" value="{value}"/></properties></tile>"#
        )
    };
    let shape = r#"<tile id="2"><objectgroup><object y="8" width="16" height="8"/></objectgroup></tile><tile id="3" class="Ladder"/>"#;
    let art = layer("floor", "0,0,0,0,1,2,3,4");
    let shapes = r#"<objectgroup name="COLLISION"><object width="16" height="16"/><object x="16" y="16"><polygon points="0,0 16,-16 16,0"/></object>
        <object x="32" type="platform"><polyline points="0,0 32,0"/></object></objectgroup>"#;
    let flagged = set(&[flag(0, "false"), flag(1, "true"), shape.into()].concat());
    assert_eq!(import(&format!("{flagged}{art}{shapes}")).rows(), ["#J==", ".#▄H"]);
    assert_eq!(import(&format!("{flagged}{art}")).rows()[1], ".#▄H");
    assert_eq!(import(&format!("{}{art}", set(&(flag(0, "false") + shape)))).rows()[1], "..▄H");
    assert_eq!(
        import(&format!(
            "{SET}{}{art}{}",
            layer("Background", "1,1,1,1,1,1,1,1"),
            layer("water", "0,0,1,1,0,0,1,1")
        ))
        .rows(),
        ["..~~", "####"]
    );
    let from_above = import(&format!("{SET}{}", layer("Ground", "1,1,1,1,1,1,1,1")));
    assert!(
        from_above.rows() == ["....", "===="]
            && from_above.warnings.contains("nothing in it says what is solid")
    );
}

#[test]
fn objects_become_ours_or_paths_or_kinds_and_the_rest_is_listed() {
    let scratch = Scratch::with_tiles();
    scratch.write("gem.tx", format!(r#"<template>{SET}<object type="Gem" gid="3"/></template>"#));
    let objects = r#"<objectgroup><properties><property name="wind" value="3"/></properties>
        <object name="mainPlayer" x="16" width="16" height="16"/><object template="gem.tx" x="32" y="16"/><object class="exit" x="48" width="16" height="16"/>
        <object name="Lamp" x="8" y="8"><properties><property name="hp" value="9"/></properties></object><object><polyline points="0,0 16,0"/></object></objectgroup>"#;
    let game = scratch
        .import("map.tmx", map(&format!("{SET}{}{objects}", layer("walls", "0,0,0,0,1,1,1,1"))))
        .unwrap();
    assert_eq!(
        ["start", "treasure", "goal", "instance", "path", "picture"]
            .map(|kind| game.count(0, kind)),
        [1; 6]
    );
    let (level, (lamp, kind)) = (game.level(0), game.instances()[0]);
    assert_eq!((Start::first(level).at, kind.name.as_str()), (vec2(96.0, 32.0), "Lamp"));
    assert_eq!(*kind.fields[0].value_among(&lamp.fields), FieldValue::Number(9));
    assert!(
        level
            .all::<Picture>()
            .all(|(_, picture)| picture.stand_in && picture.at == vec2(160.0, 32.0))
    );
    assert!(
        game.warnings.contains("a behaviour: “Lamp”")
            && game.warnings.contains("not carried over: “wind”")
    );
}

#[test]
fn groups_pass_on_their_looks_and_an_infinite_map_begins_at_its_first_tile() {
    let body = format!(
        r#"{SET}<group opacity="0.5" parallaxx="0.5" offsetx="4" visible="0"><layer name="a" opacity="0.5"><data encoding="csv">
        <chunk x="-4" y="-2" width="2" height="1">0,1</chunk><chunk x="2" y="0" width="1" height="1">2</chunk></data></layer></group>"#
    );
    let game = Scratch::with_tiles()
        .import("map.tmx", map(&body).replace("<map", "<map infinite=\"1\""))
        .unwrap();
    let (layer, style) = (&game.level(0).layers[0], &game.level(0).layers[0].style);
    assert_eq!(Vec::from_iter(layer.tiles.cells(Area::ALL)), [ivec2(0, 0), ivec2(5, 2)]);
    assert_eq!(
        (
            style.opacity,
            style.parallax.x,
            style.offset.x,
            style.hidden,
            game.level(0).terrain.size()
        ),
        (25.0, 0.5, 16.0, true, ivec2(6, 3))
    );
}

#[test]
fn a_reference_written_on_windows_is_found_and_only_images_are_copied() {
    let scratch = Scratch::with_tiles();
    std::fs::create_dir_all(scratch.path("maps/Sets")).unwrap();
    scratch.write("secret.png", "not for sharing");
    scratch.write("maps/Sets/Set.tsx", r#"<tileset tilewidth="16" tileheight="16"><image source="..\..\TILES.PNG" trans="ff00ff"/></tileset>"#);
    let body = r#"<tileset firstgid="1" source="sets\set.TSX"/><imagelayer><image source="../secret.png"/></imagelayer>"#;
    let game = scratch.import("maps/map.tmx", map(body)).unwrap();
    let [(name, bytes)] = &Vec::from_iter(game.document.asset_files())[..] else {
        panic!("one file is copied")
    };
    let image = image::load_from_memory(bytes).unwrap().into_rgba8();
    assert_eq!((*name, image[(0, 0)][3], image[(63, 0)][3]), ("assets/tiles.png", 255, 0));
    assert!(
        game.warnings.contains("secret.png: is not a readable")
            && !game.warnings.contains("sharing")
    );
}

#[test]
fn a_missing_image_is_not_stood_in_for_by_another_of_its_name() {
    let game = import(&format!("{}{SET}", SET.replace("tiles.png", "gone/tiles.png")));
    let assets = Vec::from_iter(game.document.asset_files().map(|(name, _)| name));
    assert!(game.warnings.contains("add it to the game as tiles.png"));
    assert_eq!(assets, ["assets/tiles-2.png"]);
}

#[test]
fn a_game_made_of_a_folder_has_its_whole_name() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("Maps 1.2")).unwrap();
    scratch.write("Maps 1.2/map.tmx", map(""));
    assert_eq!(Game::of(&scratch.path("Maps 1.2")).unwrap().document.game.about.title, "Maps 1.2");
}

#[test]
fn bad_maps_are_refused_with_the_place_and_the_cause() {
    let sound = map(&packed("zlib", &[0; 32]));
    for (text, cause) in [
        (sound.replace("orthogonal", "isometric"), "map.tmx:2:1: this map is isometric"),
        (sound[..sound.len() - 30].to_owned(), "cut short"),
        (map(&packed("zlib", &vec![0; 4 << 20])), "unpacks past the limit"),
        (map(&packed("gzip", &[0; 8])), "has 2 tiles, and its layer has 8 cells"),
        (sound.replace("width=\"4\"", "width=\"99999\""), "limit of 2,048 cells a side"),
        (map(&layer("a", "0,0,0,0,0,0,0,0").repeat(33)), "limit of 32 art layers"),
        (
            map(r#"<tileset firstgid="1" source="gone/set.tsx"/>"#),
            "“gone/set.tsx” is missing; it was looked for at gone/set.tsx",
        ),
    ] {
        let told = Scratch::with_tiles().refusal("map.tmx", text);
        assert!(told.contains(cause), "{told}");
    }
}

#[test]
fn a_large_hero_gets_a_scale_that_fits() {
    let scratch = Scratch::with_tiles();
    let hero = r#"<objectgroup><object name="player" width="16" height="40"/></objectgroup>"#;
    scratch.write("map.tmx", map(&format!("{SET}{}{hero}", layer("solid", "0,0,0,1,1,1,1,1"))));
    let told = scratch.run(&["import", "map.tmx", "-o", "game"]).json;
    let level = std::fs::read_to_string(scratch.path(told["levels"][0].as_str().unwrap())).unwrap();
    assert!(level.contains("|▄▟\"") && told["solid"] == serde_json::json!(["solid"]));
}

#[test]
fn an_exported_level_comes_back_with_its_terrain_and_objects_from_either_format() {
    let (scratch, root) = (Scratch::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../levels"));
    for (level, map) in
        [("platformer/night-shift", "a <&> \"b\".tmx"), ("adventure/abbey", "b.tmj")]
    {
        let file = format!("{root}/{level}.ron");
        let ours: triptych_core::model::level::Level =
            triptych_player::files::load(file.as_ref()).unwrap();
        assert_eq!(scratch.run(&["export", &file, "-o", map]).code, 0);
        let game = Game::of(&scratch.path(map)).unwrap();
        assert_eq!(
            (&game.level(0).terrain, &game.level(0).settings),
            (&ours.terrain, &ours.settings)
        );
        assert_eq!(game.level(0).objects, ours.objects);
        assert_eq!(
            (game.instances().len(), game.warnings.as_str()),
            (game.count(0, "instance"), "")
        );
    }
}

#[test]
fn an_exported_map_has_real_art_collision_shapes_typed_properties_and_links() {
    let scratch = Scratch::new();
    let level = r##"(format: 1, settings: Platformer(), terrain: ["....", "J#=."],
        objects: {"d": Door(at: (96.0, 32.0), lock: Switch), "s": Switch(at: (32.0, 32.0), works: ["d"])})"##;
    scratch.write("a.ron", level);
    (0..2).for_each(|_| assert_eq!(scratch.run(&["export", "a.ron", "-o", "a.tmj"]).code, 0));
    let map: Value =
        serde_json::from_slice(&std::fs::read(scratch.path("a.tmj")).unwrap()).unwrap();
    let property = |owner: &Value, name: &str| {
        owner["properties"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["value"].clone()
    };
    let index = |cell: usize| map["layers"][0]["data"][cell].as_u64().unwrap() as usize - 1;
    let [slope, solid, ledge] = [4, 5, 6].map(|cell| &map["tilesets"][0]["tiles"][index(cell)]);
    assert_eq!(slope["objectgroup"]["objects"][0]["polygon"].as_array().unwrap().len(), 3);
    assert_eq!([solid, ledge].map(|tile| property(tile, "oneWay")), [false, true]);
    let (door, switch) = (&map["layers"][1]["objects"][0], &map["layers"][1]["objects"][1]);
    assert_eq!(
        (property(door, "height"), property(switch, "works.0")),
        (1.into(), door["id"].clone())
    );
    let sheet = image::open(scratch.path("a-images/terrain.png")).unwrap().into_rgba8();
    assert!(std::collections::BTreeSet::from_iter(sheet.pixels().map(|it| it.0)).len() > 100);
}

#[test]
fn each_level_of_a_game_is_exported() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["new", "platformer", "game"]).code, 0);
    assert_eq!(scratch.run(&["export", "game", "-o", "maps"]).code, 0);
    assert_eq!(Game::of(&scratch.path("maps")).unwrap().count(0, "treasure"), 3);
}

#[test]
fn a_picture_in_a_gif_is_exported_as_itself() {
    let scratch = Scratch::new();
    let drawn = image::RgbaImage::from_pixel(8, 8, [0, 255, 0, 255].into());
    scratch.write("g/assets/own.gif", "");
    drawn.save(scratch.path("g/assets/own.gif")).unwrap();
    scratch.write("g/game.ron", r#"(format: 1, levels: ["a.ron"], tuning: Platformer())"#);
    scratch.write(
        "g/a.ron",
        r#"(format: 1, settings: Platformer(), terrain: [".."], objects: {"p": Picture(picture: "own")})"#,
    );
    assert_eq!(scratch.run(&["export", "g/a.ron", "-o", "out/a.tmx"]).code, 0);
    let mut written = walkdir::WalkDir::new(scratch.path("out")).into_iter().flatten();
    let own =
        written.find(|file| file.file_name().to_string_lossy().ends_with("-own.png")).unwrap();
    assert_eq!(image::open(own.path()).unwrap().to_rgba8(), drawn);
}

#[test]
fn a_tileset_that_is_wider_than_any_picture_is_exported() {
    let scratch = Scratch::new();
    scratch.write(
        "wide.ron",
        r#"(format: 1, settings: Platformer(), terrain: [".."], layers: [(id: "a", tiles: ["2:0"])],
        tilesets: {2: (picture: "hero", tile: (65535, 8), spacing: 65535, columns: 65535)})"#,
    );
    assert_eq!(scratch.run(&["export", "wide.ron", "-o", "wide.tmx"]).code, 0);
}

#[test]
fn what_is_changed_in_an_exported_map_arrives_and_its_art_is_not_taken_for_ground() {
    let scratch = Scratch::new();
    let level = r##"(format: 1, settings: Platformer(), terrain: ["....", "....", "#==#"],
        layers: [(id: "a", style: (name: "Collision"), tiles: ["1:0"])],
        objects: {"t": Treasure(at: (96.0, 96.0)), "p": Path(points: [(at: (0.0, 0.0)), (at: (64.0, 0.0), wait: 9)])})"##;
    scratch.write("a.ron", level);
    assert_eq!(scratch.run(&["export", "a.ron", "-o", "a.tmx"]).code, 0);
    let text = std::fs::read_to_string(scratch.path("a.tmx")).unwrap();
    let text = text
        .replace("0,0 64,0", "0,0 32,32 64,0")
        .replace(r#"name="Treasure" type="treasure""#, r#"type="spikes""#);
    let game = scratch.import("a.tmx", text.replace("#ff1b2250", "#ff0000")).unwrap();
    let waits =
        Vec::from_iter(game.level(0).paths().flat_map(|(_, path)| &path.points).map(|it| it.wait));
    assert_eq!(
        (game.rows(), waits),
        (["....", ".^..", "#==#"].map(String::from).into(), vec![0, 0, 9])
    );
    assert_eq!((game.count(0, "treasure"), game.settings().sky.0), (0, [255, 0, 0, 255]));
}

#[test]
fn tiles_are_as_large_as_their_tileset_says_and_none_lies_past_its_picture() {
    let narrow = r#"<tileset firstgid="1" tilewidth="8" tileheight="16" tilerendersize="grid"><image source="tiles.png"/></tileset>"#;
    let floor = layer("Ground", "0,0,0,0,1,1,9,1");
    let stretched = import(&format!("{narrow}{floor}"));
    assert!(stretched.rows()[1] == "##.#" && stretched.warnings.contains("1 tiles are left out"));
    let fitted =
        narrow.replace("tilerendersize", r#"fillmode="preserve-aspect-fit" tilerendersize"#);
    assert_eq!(import(&format!("{fitted}{floor}")).rows()[1], "┃┃.┃");
}

#[test]
fn an_infinite_map_holds_its_objects_with_room_to_jump() {
    let body = format!(
        r#"{SET}<layer name="ground"><data encoding="csv"><chunk x="0" y="5" width="3" height="1">1,1,1</chunk></data></layer>
        <objectgroup><object name="player" y="64" width="16" height="16"/></objectgroup>"#
    );
    let game = Scratch::with_tiles()
        .import("map.tmx", map(&body).replace("<map", "<map infinite=\"1\""))
        .unwrap();
    assert_eq!(game.rows(), ["...", "...", "...", "...", "###"]);
    assert_eq!(Start::first(game.level(0)).at, vec2(32.0, 224.0));
}
