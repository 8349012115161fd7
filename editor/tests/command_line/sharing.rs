//! GIFs, links, and games shipped for other systems.

use super::{GAME, ROOM, with_game};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use std::fs;
use std::io::Cursor;
use triptych_player::archive;

#[test]
fn a_gif_lasts_as_long_as_its_run_and_shows_what_the_player_draws() {
    let scratch = with_game();
    let proof = format!("{GAME}/proofs/room-1.ron");
    let mut run: triptych_core::sim::replay::Replay =
        triptych_player::files::load(&scratch.path(&proof)).unwrap();
    run.inputs.0.truncate(90);
    scratch.write("short.ron", triptych_core::base::format::Stored::to_text(&run));
    let made =
        scratch.run(&["record", ROOM, "--replay", "short.ron", "-o", "a.gif", "--width", "200"]);
    assert_eq!(
        (made.code, &made.json["frames"], &made.json["height"]),
        (0, &31.into(), &150.into())
    );

    let gif = GifDecoder::new(Cursor::new(fs::read(scratch.path("a.gif")).unwrap())).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    assert!(frames[..30].iter().all(|frame| frame.delay().numer_denom_ms() == (50, 1)));
    let player =
        std::path::Path::new(env!("CARGO_BIN_EXE_triptych")).with_file_name("triptych-player");
    let words = [ROOM, "--replay", "short.ron", "--ticks", "90", "--screenshot", "end.png"];
    assert!(
        std::process::Command::new(player)
            .args(words)
            .current_dir(scratch.path(""))
            .status()
            .unwrap()
            .success()
    );
    let end = image::open(scratch.path("end.png")).unwrap().thumbnail_exact(200, 150).to_rgba8();
    let error = |frame: &image::Frame| {
        frame.buffer().iter().zip(end.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    };
    assert!(error(&frames[30]) < 4 * end.len() as u32 && error(&frames[30]) < error(&frames[15]));

    let refused = scratch.run(&["record", ROOM, "-o", "end.png"]);
    assert!(refused.code == 2 && refused.told.contains("not a GIF"), "{refused:?}");
    fs::remove_file(scratch.path(&proof)).unwrap();
    assert!(scratch.run(&["record", ROOM, "-o", "a.gif"]).told.contains("has no proof"));
}

#[test]
fn a_link_holds_a_level_that_its_proof_wins_and_nothing_private() {
    let scratch = with_game();
    scratch.write(ROOM, format!("// SECRET\n{}", scratch.read(ROOM)));
    let made = scratch.run(&["share", ROOM, "--address", "https://example.org/t/"]);
    let package = triptych::share::read(made.json["link"].as_str().unwrap()).unwrap();
    let (level, proof) =
        (package.level("room-1.ron").unwrap(), package.proof("room-1.ron").unwrap());
    assert!(proof.unwrap().proves(&level, &package.game.tuning));
    assert!(level.comments.is_empty() && package.game.id.is_none());
    assert_eq!(scratch.run(&["share", ROOM, "--address", "example.org"]).code, 2);
}

#[test]
fn a_zip_keeps_a_game_executable_and_replaces_only_another_such() {
    let scratch = with_game();
    scratch.write("small", format!("\x7fELF <Triptych player {}>-", triptych_player::RELEASE));
    let ship =
        |out| scratch.run(&["ship", GAME, "--target", "linux", "--player", "small", "-o", out]);
    assert_eq!([ship("play.zip").code, ship("play.zip").code, ship("play").code], [0; 3]);
    let zip = fs::read(scratch.path("play.zip")).unwrap();
    assert_eq!(
        *archive::unzip_named("", &zip).unwrap().0["play"],
        *fs::read(scratch.path("play")).unwrap()
    );
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    assert_eq!(zip.by_index(0).unwrap().unix_mode(), Some(0o100755));

    let photograph = b"\xff\xd8".as_slice().into();
    scratch
        .write("holiday.zip", archive::zip_named(vec![("a.jpg".to_owned(), &photograph)]).unwrap());
    assert!(ship("holiday.zip").told.contains("left alone"));
    let wrong =
        scratch.run(&["ship", GAME, "--target", "windows", "--player", "small", "-o", "a.exe"]);
    assert!(wrong.code == 2 && wrong.told.contains("is not the Windows player"), "{wrong:?}");
}

/// The least that is a Windows program: its headers, and one section that holds the stamp.
fn fake_windows_player() -> Vec<u8> {
    let mut program = vec![0; 0x600];
    let mut put = |at: usize, bytes: &[u8]| program[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, b"MZ");
    put(0x3c, &[0x40]);
    put(0x40, b"PE\0\0\x64\x86\x01\0");
    put(0x54, b"\xf0\0\x22\0\x0b\x02");
    put(0x148, b".text");
    let fields = [(0x78, 0x1000), (0x7c, 0x200), (0x90, 0x2000), (0x94, 0x400), (0xc4, 16)];
    let section = [(0x150, 0x200), (0x154, 0x1000), (0x158, 0x200), (0x15c, 0x400)];
    fields
        .into_iter()
        .chain(section)
        .for_each(|(at, value): (_, u32)| put(at, &value.to_le_bytes()));
    put(0x400, format!("<Triptych player {}>-", triptych_player::RELEASE).as_bytes());
    program
}

#[test]
fn a_windows_program_has_the_games_icon_name_and_version_and_can_be_shipped_from_again() {
    let scratch = with_game();
    let game = format!("{GAME}/game.ron");
    scratch.write(&game, scratch.read(&game).replace("title:", "version: \"2.5 beta\", title:"));
    scratch.write("0.exe", fake_windows_player());
    for [player, out] in [["0.exe", "1.exe"], ["1.exe", "2.exe"]] {
        let shipped = scratch.run(&["ship", GAME, "--player", player, "-o", out]);
        assert_eq!(shipped.code, 0, "{shipped:?}");
        assert_eq!(archive::appended(&scratch.path(out)).unwrap().unwrap().len(), 1);
        let program = editpe::Image::parse_file(scratch.path(out)).unwrap();
        let resources = program.resource_directory().unwrap();
        let icon = image::load_from_memory(resources.get_main_icon().unwrap().unwrap()).unwrap();
        assert!(icon.width() == 256 && icon.to_rgba8().pixels().any(|pixel| pixel[3] > 0));
        let version = resources.get_version_info().unwrap().unwrap();
        let (strings, major) = (&version.strings[0].strings, version.info.file_version.major);
        assert_eq!(
            (&*strings["ProductName"], &*strings["FileVersion"], major),
            (GAME, "2.5 beta", 0x2_0005)
        );
    }
}

#[test]
fn a_link_leaves_out_a_proof_that_no_longer_wins() {
    let scratch = with_game();
    scratch.write(ROOM, r#"(format: 1, settings: Shooter(), objects: {"b": Boss(health: 99999)})"#);
    let made = scratch.run(&["share", ROOM, "--address", "https://example.org/t/"]);
    assert_eq!((made.code, &made.json["proof"]), (0, &false.into()), "{made:?}");
}

#[test]
#[cfg(unix)]
fn a_bad_place_to_ship_to_is_refused_before_the_player_is_built() {
    use triptych::project::storage::Disk;
    use triptych_player::pack::output::Overwrite;
    let scratch = with_game();
    scratch.write("player", "#!/usr/bin/env bash\n# Builds the Triptych player.\n");
    let (player, out) = (scratch.path("player"), scratch.path(ROOM));
    let shipped =
        triptych::ship::ship(&Disk, &[], None, &player, &out, Overwrite::SameKind, &|_| true);
    assert!(shipped.is_err_and(|error| error.to_string().contains("room-1.ron")));
}

#[test]
fn no_link_is_made_that_could_not_be_opened() {
    let scratch = with_game();
    scratch.write("room.ron.bak", scratch.read(ROOM));
    let made = scratch.run(&["share", "room.ron.bak", "--address", "https://example.org/"]);
    assert!(made.code == 2 && made.told.contains("room.ron.bak"), "{made:?}");
}
