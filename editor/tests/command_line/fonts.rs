//! A game in a font of its own: checked, shipped and drawn.

use super::{GAME, ROOM, Scratch, edit, with_game};
use epaint_default_fonts::HACK_REGULAR;
use std::fs;
use std::path::Path;
use std::process::Command;
use triptych_player::archive;
use triptych_player::pack::Pack;
use triptych_player::pack::font::{self, FontFile, lacking_letters};
use write_fonts::FontBuilder;
use write_fonts::read::{FontRef, TableProvider};
use write_fonts::tables::cmap::Cmap;

const TITLE: &str = "月の卵";
const FONT: &str = "assets/Brush.ttf";

/// A font with ASCII and five Japanese letters, which have the shapes of these five.
fn japanese_font(shapes: &str) -> Vec<u8> {
    let hack = FontRef::new(HACK_REGULAR).expect("it is a font");
    let cmap = hack.cmap().expect("it has letters");
    let letters = (' '..='~').zip(' '..='~').chain("月の卵森犬".chars().zip(shapes.chars()));
    let glyphs = letters.filter_map(|(letter, shape)| Some((letter, cmap.map_codepoint(shape)?)));
    let mut font = FontBuilder::new();
    font.add_table(&Cmap::from_mappings(glyphs).expect("each is mapped once"))
        .expect("it is valid");
    font.copy_missing_tables(hack).build()
}

fn japanese_game() -> Scratch {
    let (scratch, game) = (with_game(), format!("{GAME}/game.ron"));
    let about = format!("\"{TITLE}\", font: \"brush\"");
    scratch.write(&game, scratch.read(&game).replace(&format!("\"{GAME}\""), &about));
    scratch.write(&format!("{GAME}/{FONT}"), japanese_font("ЖЯФЮЩ"));
    scratch
}

fn messages(scratch: &Scratch) -> Vec<String> {
    let problems = scratch.run(&["check", GAME]).json["problems"].take();
    let problems = problems.as_array().expect("it is a list").iter();
    problems.filter_map(|problem| Some(problem["message"].as_str()?.to_owned())).collect()
}

/// The title screen, on a machine with no fonts.
fn title(player: &Path, arguments: &[&str], scratch: &Scratch) -> Vec<u8> {
    scratch.write("fonts.conf", "<fontconfig/>");
    let mut command = Command::new(player);
    command.current_dir(scratch.path("")).env("FONTCONFIG_FILE", scratch.path("fonts.conf"));
    let ran =
        command.args(arguments).args(["--screenshot", "title.png"]).output().expect("it starts");
    assert!(ran.status.success(), "{ran:?}");
    fs::read(scratch.path("title.png")).expect("it was drawn")
}

/// Needs the player beside the editor, as `cargo test --workspace` leaves it.
#[test]
fn a_game_titled_in_japanese_draws_the_same_when_shipped() {
    let (scratch, elsewhere) = (japanese_game(), Scratch::new());
    let player = Path::new(env!("CARGO_BIN_EXE_triptych")).with_file_name("triptych-player");
    let (designed, shipped) = (title(&player, &[GAME], &scratch), elsewhere.path("game"));
    assert_eq!(scratch.run(&["ship", GAME, "-o", shipped.to_str().unwrap()]).code, 0);
    assert!(title(&shipped, &[], &elsewhere) == designed);

    scratch.write(&format!("{GAME}/{FONT}"), japanese_font("ЩЮФЯЖ"));
    assert!(title(&player, &[GAME], &scratch) != designed, "the title is in the game's font");
}

#[test]
fn a_web_page_has_only_the_letters_that_the_game_needs() {
    let scratch = japanese_game();
    edit(&scratch, "Room 1", "森");
    scratch.write(&format!("{GAME}/assets/unused.ttf"), HACK_REGULAR);
    super::shipping::fake_web_player(&scratch, triptych_player::RELEASE);
    assert_eq!(scratch.run(&["ship", GAME, "--web", "--player", "web.wasm", "-o", "site"]).code, 0);
    let games = archive::unzip("", &fs::read(scratch.path("site/game.pack")).unwrap(), 1).unwrap();
    let shipped = games[0].read(FONT).unwrap();
    assert!(shipped.len() < HACK_REGULAR.len() / 10 && games[0].read("assets/unused.ttf").is_err());
    assert_eq!(lacking_letters("月の卵森犬", Some(&FontFile(shipped))), ['犬']);
}

#[test]
fn check_names_each_letter_that_no_font_has() {
    let scratch = japanese_game();
    assert_eq!(messages(&scratch), [""; 0]);
    edit(&scratch, "Room 1", "森と川, Štěpán");
    let told = scratch.run(&["check", GAME]);
    assert!(told.code == 0 && told.json["problems"][0]["file"] == ROOM);
    assert!(messages(&scratch)[0].starts_with("Name: no font of the game has “と川”"));
    fs::remove_file(scratch.path(GAME).join(FONT)).unwrap();
    let told = messages(&scratch).join("\n");
    assert!(told.contains("Font is “brush”, which is not among") && told.contains(TITLE), "{told}");
}

#[test]
fn a_bad_font_is_named_with_its_cause_and_stops_shipping() {
    let whole = japanese_font("ABCDE");
    let without = |table: &[u8; 4]| {
        let (mut font, at) = (whole.clone(), memchr::memmem::find(&whole, table).unwrap());
        font[at + 3] += 1;
        font
    };
    let cases = [
        (Vec::new(), "not a TTF or OTF"),
        (b"<html>Not found</html>".to_vec(), "not a TTF or OTF"),
        (b"wOF2\0\x01\0\0".to_vec(), "WOFF"),
        (b"ttcf\0\x01\0\0".to_vec(), "collection"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (without(b"cmap"), "“cmap”"),
        (without(b"glyf"), "no outlines"),
        (vec![0; (32 << 20) + 1], "32 MB"),
    ];
    for (bytes, cause) in cases {
        let message = font::check("a.otf", &bytes).unwrap_err().to_string();
        assert!(message.starts_with("a.otf") && message.contains(cause), "{message}");
    }
    let scratch = japanese_game();
    scratch.write(&format!("{GAME}/{FONT}"), &whole[..999]);
    let refused = scratch.run(&["ship", GAME, "-o", "out"]);
    assert!(refused.code == 1 && refused.told.contains("cut short"), "{refused:?}");
    assert!(!scratch.path("out").exists());
}
