//! What leaves the designer's machine, in a shipped game and to a guest.

use std::io::Cursor;
use triptych_core::model::game::Sheet;
use triptych_core::schema::Asset;
use triptych_player::net::MatchContent;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::package::Package;
use triptych_player::pack::picture::{self, Picture};
use triptych_player::pack::publish::Published;
use triptych_player::pack::{self, Files};

const SVG: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle r='8'/></svg>";

const LEVEL: &str = r#####"// SECRET
(format: 1, name: "unused", settings: Platformer(backdrop: "Sky"), terrain: ["....", "####"],
    objects: {
        "s": Start(at: (32.0, 32.0)),
        "m": Marker(label: "SECRET", notes: "SECRET"),
        "t": Sign(text: "unused"),
        "c": Creature(figure: (picture: "SECRET-look")),
        "p": Picture(picture: "SECRET-placed", layer: "hidden"),
        "q": Picture(picture: "SECRET-stand-in", stand_in: true),
    },
    tilesets: {
        2: (picture: "SECRET-tiles", tile: (8, 8), columns: 1),
        3: (tile: (8, 8), special: {0: (picture: "tile", frames: [(1, 9)]), 1: (picture: "frame"), 2: (picture: "SECRET-tile")}),
    },
    layers: [
        (id: "hidden", style: (name: "SECRET", hidden: true, image: "SECRET-image"), tiles: ["2:0"]),
        (id: "shown", style: (name: "SECRET"), tiles: ["3:0"]),
    ],
)"#####;

const GAME: &str = r#"(format: 1, levels: ["a.ron"], sheets: {"secret-tiles": (columns: 2), "sky": (rows: 2)}, tuning: Platformer(),
    stamps: [(name: "SECRET", cells: (corner: (0.0, 0.0), terrain: ["."]))])"#;

fn package(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Package {
    Package::new(Files(files.into_iter().map(|(name, bytes)| (name, bytes.into())).collect()))
        .expect("it is a game")
}

fn holds_secret(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).to_uppercase().contains("SECRET")
}

#[test]
fn all_that_only_the_designer_sees_stays_out_of_a_shipment_and_a_match() {
    let private = [
        "SECRET-image",
        "SECRET-look",
        "SECRET-placed",
        "SECRET-stand-in",
        "SECRET-tile",
        "SECRET-tiles",
        "unused",
    ];
    let used = ["frame", "hero_idle", "sky", "tile"];
    let file = |name: &&str| format!("assets/{name}.svg");
    let pictures = private.iter().chain(&used).map(|name| (file(name), SVG));
    let texts = [
        ("game.ron", GAME),
        ("a.ron", LEVEL),
        ("draft.ron", LEVEL),
        ("proofs/a.ron", "SECRET"),
        ("assets/cavern.ogg", ""),
    ];
    let texts = texts.into_iter().map(|(name, text)| (name.to_owned(), text));
    let package = package(pictures.chain(texts).map(|(name, text)| (name, text.into())));

    let published = Published::of(&package).unwrap();
    assert_eq!(published.left_out, Vec::from_iter(private.iter().map(file)));
    assert_eq!(published.files.0.len(), used.len() + 3);
    assert!(published.files.0.values().all(|bytes| !holds_secret(bytes)));

    let sent = MatchContent::of(&package, "a.ron").unwrap();
    assert!(!holds_secret(format!("{:?} {:?}", sent.level, sent.game).as_bytes()));
    assert!(private.iter().all(|name| !sent.assets.is_own(Asset::Picture, name)));
    assert!(used.iter().all(|name| sent.assets.is_own(Asset::Picture, name)));
    assert!(sent.assets.is_own(Asset::Tune, "cavern") && sent.game.sheets["sky"].rows == 2);
}

#[test]
fn an_enemy_that_is_in_no_room_and_not_on_the_title_stays_out() {
    let game = r#"(format: 1, about: (title_picture: "title"), levels: ["a.ron"], tuning: Shooter(enemies: {
        "a": (name: "SECRET", figure: (picture: "draft")), "b": (figure: (picture: "bat"))}))"#;
    let room = r#"(format: 1, settings: Shooter(), objects: {"a": Formation(enemies: ["b"])})"#;
    let left_out = |game: &str| {
        let files = [
            ("game.ron", game),
            ("a.ron", room),
            ("assets/draft.svg", SVG),
            ("assets/bat.svg", SVG),
        ];
        let published =
            Published::of(&package(files.map(|(name, text)| (name.into(), text.into())))).unwrap();
        (holds_secret(&published.files.0["game.ron"]), published.left_out)
    };
    assert_eq!(left_out(game), (false, vec!["assets/draft.svg".into()]));
    assert_eq!(left_out(&game.replace(r#"title_picture: "title""#, "")), (true, vec![]));
}

#[test]
fn the_bundled_games_play_the_same_once_published() {
    for package in pack::bundled().into_iter().flat_map(Package::new) {
        let published = Package::new(Published::of(&package).unwrap().files).unwrap();
        for file in &package.game.levels {
            let (Some(mut proof), level) =
                (published.proof(file).unwrap(), published.level(file).unwrap())
            else {
                continue;
            };
            assert_eq!(
                level.fingerprint(&published.game.tuning),
                package.level(file).unwrap().fingerprint(&package.game.tuning)
            );
            proof.inputs.0.truncate(300);
            let played = |package: &Package| {
                proof.play(&package.level(file).unwrap(), &package.game.tuning).world.digest()
            };
            assert_eq!(played(&published), played(&package), "{file}");
        }
    }
}

/// As it is shipped, being named like a built-in picture or sound.
fn shipped(file: &str, bytes: &[u8]) -> Vec<u8> {
    let (game, file) = ("(format: 1, levels: [], tuning: Shooter())", format!("assets/{file}"));
    let package = package([("game.ron".into(), game.into()), (file.clone(), bytes.into())]);
    Published::of(&package).expect("it is published").files.0[&file].to_vec()
}

fn drawn(file: &str, bytes: &[u8]) -> image::RgbaImage {
    Picture::decode(file, bytes).expect("it is a picture").rasterise(&Sheet::default(), 0, [48, 48])
}

#[test]
fn a_picture_loses_its_metadata_and_hidden_parts_and_looks_the_same() {
    let svg = r#"<?xml version="1.0"?><!-- SECRET --><svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor"
        e:file="/home/SECRET" content="SECRET" width="8" height="8"><title>SECRET</title><metadata>SECRET</metadata>
        <g style="display:none"><text>SECRET</text></g><image href="/home/SECRET.png" width="8" height="8"/><circle r="6" e:label="SECRET"/></svg>"#;
    let png =
        picture::encode_png(&image::RgbaImage::from_pixel(2, 2, image::Rgba([9; 4]))).unwrap();
    let text =
        [&[0, 0, 0, 8][..], b"tEXta\0SECRET", &crc32fast::hash(b"tEXta\0SECRET").to_be_bytes()]
            .concat();
    let png = [&png[..33], &text, &png[33..], b"SECRET after the end"].concat();
    for (file, bytes) in [("unicorn.svg", svg.as_bytes()), ("unicorn.png", &png)] {
        let stripped = shipped(file, bytes);
        assert!(!holds_secret(&stripped) && drawn(file, &stripped) == drawn(file, bytes), "{file}");
    }
}

#[test]
fn every_built_in_drawing_looks_the_same_once_stripped() {
    let built_in = Assets::default();
    for name in built_in.names(Asset::Picture) {
        let source = built_in.picture(&name).unwrap();
        let [before, after] = [source.bytes.to_vec(), shipped("unicorn.svg", &source.bytes)]
            .map(|drawing| drawn("a.svg", &drawing));
        // Rounding may move a sample all along an edge. On average, that is under half a level.
        let difference = before.iter().zip(after.iter()).map(|(a, b)| usize::from(a.abs_diff(*b)));
        assert!(difference.sum::<usize>() < before.len() / 2, "{name}");
    }
}

#[test]
fn a_sound_loses_its_tags_and_keeps_its_samples() {
    let format =
        [&b"fmt "[..], &[16, 0, 0, 0, 1, 0, 1, 0, 0x44, 0xac, 0, 0, 0x88, 0x58, 1, 0, 2, 0, 16, 0]]
            .concat();
    let wav = |tags: &[u8]| {
        let body = [b"WAVE", &format[..], tags, b"data\x04\0\0\0\x01\x02\x03\x04"].concat();
        [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
    };
    assert_eq!(shipped("shoot.wav", &wav(b"iXML\x07\0\0\0/SECRET\0")), wav(b""));
    assert_eq!(assets::check("shoot.wav", &wav(b"").into()), Ok(()));

    let packets: [&[u8]; 3] =
        [b"\x01vorbis", b"\x03vorbis\x06\0\0\0SECRET\0\0\0\0\x01", b"samples"];
    let mut writer = ogg::PacketWriter::new(Vec::new());
    packets.iter().for_each(|packet| {
        writer.write_packet(*packet, 1, ogg::PacketWriteEndInfo::EndPage, 0).unwrap()
    });
    let mut reader =
        ogg::PacketReader::new(Cursor::new(shipped("shoot.ogg", &writer.into_inner())));
    let kept = Vec::from_iter(std::iter::from_fn(|| Some(reader.read_packet().unwrap()?.data)));
    assert_eq!(kept, [packets[0], b"\x03vorbis\0\0\0\0\0\0\0\0\x01", packets[2]]);
}

#[test]
fn a_drawing_with_signs_in_its_ids_is_still_drawn_once_shipped() {
    let svg = SVG.replace("<circle", "<circle id='Head &amp; &lt;body> &quot;2&quot;'");
    let stripped = shipped("unicorn.svg", svg.as_bytes());
    assert!(drawn("a.svg", &stripped) == drawn("a.svg", &shipped("unicorn.svg", SVG.as_bytes())));
}

#[test]
fn what_is_only_invisible_in_a_drawing_stays_out_too() {
    let secret = "<rect id='SECRET' width='4' height='4'/>";
    let pattern = format!("<pattern id='p' width='1' height='1'>{secret}</pattern>");
    let plain = drawn("a.svg", &shipped("unicorn.svg", SVG.as_bytes()));
    for hidden in [
        format!("<g visibility='hidden'>{secret}</g>"),
        format!("<g opacity='0'><g opacity='0'>{secret}</g>{secret}</g>"),
        format!("{pattern}<rect visibility='hidden' fill='url(#p)' width='4' height='4'/>"),
    ] {
        let stripped = shipped(
            "unicorn.svg",
            SVG.replacen("<circle", &format!("{hidden}<circle"), 1).as_bytes(),
        );
        assert!(!holds_secret(&stripped), "{hidden}");
        assert!(drawn("a.svg", &stripped) == plain, "{hidden}");
    }
}
