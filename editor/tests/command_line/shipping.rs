//! What `ship` writes, and what it leaves out.

use super::{GAME, ROOM, Scratch, edit, with_game};
use serde_json::json;
use std::fs;
use triptych_player::archive;

/// Needs the player beside the editor, as `cargo test --workspace` leaves it.
#[test]
fn a_shipped_file_plays_elsewhere_with_only_its_own_games_and_its_notices() {
    let (scratch, elsewhere) = (with_game(), Scratch::new());
    let shipped = elsewhere.path("game");
    assert_eq!(scratch.run(&["ship", GAME, GAME, "-o", shipped.to_str().unwrap()]).code, 0);
    let refused = scratch.run(&["ship", GAME, "-o", ROOM]);
    assert!(refused.code == 2 && refused.told.contains("left alone"));
    drop(scratch);
    let say = |flag| {
        String::from_utf8(
            std::process::Command::new(&shipped)
                .arg(flag)
                .current_dir(elsewhere.path(""))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(say("--verify").trim(), r#"{"levels":2,"won":2}"#);
    assert!(say("--licences").contains("Apache License"));
}

pub fn fake_web_player(scratch: &Scratch, release: &str) {
    scratch.write("web.wasm", format!("\0asm <Triptych player {release}>"));
    scratch.write("web.js", "export default 1");
}

#[test]
fn shipping_twice_gives_the_same_bytes_and_a_title_stays_text() {
    let scratch = with_game();
    let game = scratch.path(GAME).join("game.ron");
    fs::write(&game, fs::read_to_string(&game).unwrap().replace(GAME, "<b>&{bytes}")).unwrap();
    fake_web_player(&scratch, triptych_player::RELEASE);
    let ship = || {
        assert_eq!(scratch.run(&["ship", GAME, "-o", "out"]).code, 0);
        assert_eq!(
            scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", "site.v1/"]).code,
            0
        );
        ["out", "site.v1.zip"].map(|file| fs::read(scratch.path(file)).unwrap())
    };
    let first = ship();
    assert!(first == ship());
    assert!(triptych_player::archive::holds(
        &first[1],
        &["index.html", "icon.png", "licences.txt"]
    ));
    let page = fs::read_to_string(scratch.path("site.v1/index.html")).unwrap();
    assert!(page.contains("<title>&lt;b&gt;&amp;{bytes}</title>") && !page.contains("<b>"));
}

#[test]
fn a_web_page_replaces_nothing_but_an_earlier_one() {
    let scratch = with_game();
    fake_web_player(&scratch, triptych_player::RELEASE);
    scratch.write("holiday.zip", "photographs");
    for out in [GAME, "holiday"] {
        let refused = scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", out]);
        assert!(refused.code == 2 && refused.told.contains("left alone"), "{refused:?}");
        assert!(!scratch.path(out).join("index.html").exists());
    }
}

#[test]
fn a_missing_or_mismatched_player_is_refused_with_how_to_get_one() {
    let scratch = with_game();
    fake_web_player(&scratch, "9.9.9+0");
    let cases: [(&[&str], [&str; 2]); 5] = [
        (&["gone"], ["is missing", "./dev play"]),
        (&[env!("CARGO_BIN_EXE_triptych")], ["not a Triptych player", "archive"]),
        (&["web.wasm"], ["is the web player", "--web"]),
        (&["web.wasm", "--web"], ["release 9.9.9+0", "./dev web"]),
        (&["gone.wasm", "--web"], ["is missing", "./dev web"]),
    ];
    for (player, words) in cases {
        let refused = scratch.run(&[&["ship", GAME, "-o", "out", "--player"], player].concat());
        assert!(
            refused.code == 2 && words.iter().all(|word| refused.told.contains(word)),
            "{refused:?}"
        );
    }
    assert!(!scratch.path("out").exists());
}

fn svg(extra: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>{extra}<circle r='8'/></svg>"
    )
}

#[test]
fn only_what_play_uses_is_shipped_and_the_rest_is_named() {
    let scratch = with_game();
    edit(&scratch, "Shooter(", r#"Shooter(backdrop: "Used","#);
    edit(&scratch, "Room 1", "draft");
    let [used, replacement, draft] = ["used.svg", "unicorn.svg", "private/draft.svg"]
        .map(|file| format!("{GAME}/assets/{file}"));
    [&used, &replacement, &draft]
        .into_iter()
        .for_each(|file| scratch.write(file, svg("<metadata>SECRET</metadata>")));
    fake_web_player(&scratch, triptych_player::RELEASE);
    for arguments in [&["-o", "out"][..], &["--web", "--player", "web.wasm", "-o", "site"]] {
        let shipped = scratch.run(&[&["ship", GAME], arguments].concat());
        assert!(
            shipped.json["left_out"] == json!([draft]) && shipped.told.contains(&draft),
            "{shipped:?}"
        );
    }
    let games = archive::appended(&scratch.path("out")).unwrap().unwrap();
    let games = Vec::from_iter(games.iter().map(|game| game.read_all().unwrap()));
    assert_eq!(
        games,
        archive::unzip("", &fs::read(scratch.path("site/game.pack")).unwrap(), 1).unwrap()
    );
    let names =
        ["assets/unicorn.svg", "assets/used.svg", "game.ron", "proofs/room-1.ron", "room-1.ron"];
    assert_eq!(Vec::from_iter(games[0].0.keys()), names);
    assert!(games[0].0.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("SECRET")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_is_signed_plays_its_own_game_and_one_that_has_lost_it_says_so() {
    let scratch = with_game();
    scratch.run(&["ship", GAME, "-o", "out"]);
    let (program, bare) = (
        fs::read(scratch.path("out")).unwrap(),
        std::path::Path::new(env!("CARGO_BIN_EXE_triptych")).with_file_name("triptych-player"),
    );
    let verify = |bytes: &[u8]| {
        fs::write(scratch.path("bytes"), bytes).unwrap();
        // A shell copies it, since a file that this process has had open may be too busy to run.
        let script = "cat bytes > out && ./out --verify --json";
        let ran = std::process::Command::new("sh")
            .args(["-c", script])
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        (ran.status.code(), String::from_utf8_lossy(&ran.stdout).trim().to_owned())
    };
    let signed = [&program[..], &[0x30; 9000], b"TRIPTYCH"].concat();
    assert_eq!(verify(&signed), (Some(0), r#"{"levels":1,"won":1}"#.into()));
    for length in [program.len() - 1, program.len() - 200, bare.metadata().unwrap().len() as usize]
    {
        let (code, told) = verify(&program[..length]);
        assert!(
            code == Some(2) && told.starts_with(r#"{"error":"#) && told.contains("is damaged"),
            "{told}"
        );
    }
}

fn gif(colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(8, 8, image::Rgba(colour));
    image.write_to(&mut bytes, image::ImageFormat::Gif).expect("it is written to memory");
    bytes.into_inner()
}

/// Needs the player beside the editor.
#[test]
fn a_gif_is_drawn_by_the_player_from_the_games_folder_and_once_shipped() {
    const GREEN: [u8; 4] = [0, 255, 0, 255];
    let scratch = with_game();
    scratch.write(&format!("{GAME}/assets/unicorn.gif"), gif(GREEN));
    let game = format!("{GAME}/game.ron");
    scratch.write(&game, scratch.read(&game).replace("NightSky", "UsualScene"));
    assert_eq!(scratch.run(&["ship", GAME, "-o", "shipped"]).code, 0);
    let player = format!("triptych-player{}", std::env::consts::EXE_SUFFIX);
    let player = std::path::Path::new(env!("CARGO_BIN_EXE_triptych")).with_file_name(player);
    for (program, path) in [(player, Some(GAME)), (scratch.path("shipped"), None)] {
        let mut command = std::process::Command::new(program);
        command.current_dir(scratch.path("")).args(path).args(["--screenshot", "title.png"]);
        assert!(command.status().unwrap().success());
        let title = image::open(scratch.path("title.png")).unwrap().into_rgba8();
        assert!(title.pixels().any(|pixel| pixel.0 == GREEN), "{path:?}");
    }
}

#[test]
fn a_source_kept_beside_its_export_is_left_out_and_stops_nothing() {
    let scratch = with_game();
    let export = "<svg xmlns='http://www.w3.org/2000/svg'><circle r='9'/></svg>";
    scratch.write(&format!("{GAME}/assets/unicorn.svg"), export);
    let source = format!("{GAME}/assets/work/unicorn.gif");
    scratch.write(&source, gif([0; 4]));
    fake_web_player(&scratch, triptych_player::RELEASE);
    let shipped = scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", "page"]);
    assert_eq!((shipped.code, &shipped.json["left_out"]), (0, &json!([source])));
    assert!(shipped.told.contains("an export has the same name"));
}

#[test]
fn no_template_is_carried_in_a_shipped_game() {
    let scratch = with_game();
    assert_eq!(scratch.run(&["ship", GAME, "-o", "out"]).code, 0);
    // Each archive that a program embeds has one entry of this name, whose header gives its size.
    let archives = |program: &std::path::Path| {
        let bytes = fs::read(program).unwrap();
        let headers = memchr::memmem::find_iter(&bytes, b"PK\x03\x04");
        let sizes = headers.filter(|at| bytes[at + 30..].starts_with(b"0/all"));
        Vec::from_iter(
            sizes.map(|at| u32::from_le_bytes(bytes[at + 22..at + 26].try_into().unwrap())),
        )
    };
    let templates = triptych_player::pack::templates();
    let least: usize =
        templates.iter().flat_map(|game| game.0.values()).map(|file| file.len()).sum();
    let (editor, shipped) =
        (archives(env!("CARGO_BIN_EXE_triptych").as_ref()), archives(&scratch.path("out")));
    let only_in_editor = editor.iter().filter(|size| !shipped.contains(size));
    assert!(
        least > 0 && only_in_editor.max().is_some_and(|size| *size as usize > least),
        "{editor:?} {shipped:?}"
    );
}

#[test]
fn a_damaged_asset_waits_to_be_needed_and_verify_finds_it() {
    let scratch = with_game();
    let picture = triptych_player::pack::picture::encode_png(&image::RgbaImage::new(9, 9)).unwrap();
    fs::create_dir_all(scratch.path(&format!("{GAME}/assets"))).unwrap();
    fs::write(scratch.path(&format!("{GAME}/assets/unicorn.png")), picture).unwrap();
    scratch.run(&["ship", GAME, "-o", "out"]);
    let mut program = fs::read(scratch.path("out")).unwrap();
    let pixels = program.windows(4).rposition(|word| word == b"IDAT").unwrap();
    program[pixels + 5] ^= 1;
    fs::write(scratch.path("out"), program).unwrap();
    let game = archive::appended(&scratch.path("out")).unwrap().unwrap().remove(0);
    assert!(triptych_player::pack::package::Package::new(game).unwrap().assets().is_ok());
    let ran = std::process::Command::new(scratch.path("out")).arg("--verify").output().unwrap();
    let told = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(2) && told.contains("damaged: assets/unicorn.png"), "{told}");
}

/// `./dev` is the real one. Its cargo only puts the programs of this test run in place.
#[cfg(target_os = "linux")]
#[test]
fn dev_run_leaves_the_player_to_be_built_when_a_game_is_first_shipped() {
    use std::os::unix::fs::PermissionsExt;
    let (scratch, editor) = (with_game(), env!("CARGO_BIN_EXE_triptych"));
    let cargo = format!(
        r#"for package; do :; done
        echo "$package" >>"$CARGO_TARGET_DIR/built"
        [ ! -e "$CARGO_TARGET_DIR/full" ] || {{ echo "no space left" >&2; exit 101; }}
        [ "$package" = triptych ] && folder=release || folder=player
        mkdir -p "$CARGO_TARGET_DIR/$folder"
        ln -sf "$(dirname '{editor}')/$package" "$CARGO_TARGET_DIR/$folder""#
    );
    for (name, script) in [("bin/cargo", &*cargo), ("bin/dpkg-query", "echo installed")] {
        scratch.write(name, format!("#!/bin/sh\n{script}"));
        fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let [target, player] = ["it's $here", "it's $here/release/triptych-player"];
    fs::create_dir(scratch.path(target)).unwrap();
    let dev_run = |arguments: &[&str]| {
        let path = format!("{}:{}", scratch.path("bin").display(), env!("PATH"));
        let mut dev = std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../dev"));
        dev.arg("run").args(arguments).current_dir(scratch.path("")).env("PATH", path);
        dev.env("CARGO_TARGET_DIR", scratch.path(target)).output().unwrap()
    };
    let built = || scratch.read(&format!("{target}/built"));
    assert!(dev_run(&["check", GAME]).status.success());
    assert_eq!(built(), "triptych\n");

    assert!(dev_run(&["ship", GAME, "--player", player, "-o", "out"]).status.success());
    assert_eq!(built(), "triptych\ntriptych\ntriptych-player\n");
    assert!(fs::read(scratch.path("out")).unwrap().starts_with(b"\x7fELF"));

    assert!(dev_run(&["--version"]).status.success());
    scratch.write(&format!("{target}/full"), "");
    let mut ship = std::process::Command::new(editor);
    ship.args(["ship", GAME, "--player", player, "-o", "other"]).current_dir(scratch.path(""));
    let refused = ship.env("PATH", format!("{}:{}", scratch.path("bin").display(), env!("PATH")));
    let told = String::from_utf8(refused.output().unwrap().stderr).unwrap();
    assert!(told.contains("could not be built (no space left)"), "{told}");
    assert!(!scratch.path("other").exists());
}
