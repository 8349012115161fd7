//! One file past each limit, for a test and the benchmark.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

/// What is too large, the command line that meets it, and the words that its refusal must have.
pub type Case = (&'static str, &'static str, &'static str);

pub const CASES: [Case; 19] = [
    ("cells a side", "triptych info wide.ron", "2,048"),
    ("art layers", "triptych info layers.ron", "32 art"),
    ("objects", "triptych info objects.ron", "20,000"),
    ("points of a path", "triptych info points.ron", "10,000"),
    ("a level file", "triptych info huge.ron", "128 MB"),
    ("an image's side", "triptych check pictured", "16,384"),
    ("a game", "triptych info heavy", "1 GB"),
    ("a replay", "triptych-player small.ron --headless --replay long.ron", "24 hours"),
    ("a Tiled map's side", "triptych import wide.tmx -o out", "2,048"),
    ("a Tiled layer that unpacks without end", "triptych import bomb.tmx -o out", "bomb.tmx"),
    ("a file that says it is 3 GB", "triptych import sparse.tmx -o out", "128 MB"),
    ("kinds", "triptych info kinds", "256 kinds"),
    ("states", "triptych info states.ron", "32 states"),
    ("rules", "triptych info rules.ron", "32 rules"),
    ("a GIF's frames", "triptych check animated", "1,024"),
    ("a GIF's size", "triptych check vast", "limit"),
    ("a font", "triptych check lettered", "32 MB"),
    ("an LDtk level's side", "triptych import wide.ldtk -o out", "2,048"),
    ("the legs of a game's proof", "triptych check toured", "10,000"),
];

fn tmx(side: u32, data: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16"><layer name="a" {size}>{data}</layer></map>"#
    )
}

/// Two gigabytes of zeroes in two megabytes: one deflated block, said over and over.
fn bomb() -> std::io::Result<String> {
    use base64::Engine;
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    let mut flushed = || {
        zlib.write_all(&vec![0; 1 << 20])
            .and_then(|()| zlib.flush())
            .map(|()| zlib.get_ref().clone())
    };
    let (first, both) = (flushed()?, flushed()?);
    let stream = [first.clone(), both[first.len()..].repeat(2048)].concat();
    let text = base64::engine::general_purpose::STANDARD.encode(stream);
    Ok(tmx(100, &format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#)))
}

/// So many frames of one pixel, on a screen of this side.
fn gif(side: u16, frames: usize) -> Vec<u8> {
    let (side, frame) = (side.to_le_bytes(), b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0");
    [b"GIF89a", &side[..], &side, b"\x80\0\0\0\0\0\xff\xff\xff", &frame.repeat(frames), b";"]
        .concat()
}

pub fn write_all(folder: &Path) -> std::io::Result<()> {
    let level = |kind: &str, rest: String| format!("(format: 1, settings: {kind}(), {rest})");
    let objects: String = (0..20_001).map(|id| format!("\"t{id}\": Treasure(),")).collect();
    let kinds: String = (0..257).map(|id| format!("\"k{id}\": (),")).collect();
    let logic = |script: String| format!("(format: 1, settings: Platformer(logic: ({script})))");
    let game = "(format: 1, levels: [], tuning: Shooter())".to_owned();
    let files = [
        ("small.ron", level("Shooter", String::new())),
        ("wide.ron", level("Platformer", format!("terrain: [\"{}\"]", "#".repeat(2049)))),
        ("layers.ron", level("Platformer", format!("layers: [{}]", String::from_iter((0..33).map(|id| format!("(id: \"{id}\"),")))))),
        ("objects.ron", level("Platformer", format!("objects: {{{objects}}}"))),
        ("points.ron", level("Shooter", format!("objects: {{\"p\": Path(points: [{}])}}", "(),".repeat(10_001)))),
        ("long.ron", "(format: 1, level: \"0\", inputs: [\"99999999999L\"])".into()),
        ("wide.tmx", tmx(1_000_000, r#"<data encoding="csv">1</data>"#)),
        ("bomb.tmx", bomb()?),
        ("states.ron", logic(format!("states: [{}]", "(),".repeat(33)))),
        ("rules.ron", logic(format!("rules: [{}]", "(),".repeat(33)))),
        ("kinds/game.ron", format!("(format: 1, levels: [], tuning: Platformer(kinds: {{{kinds}}}))")),
        ("wide.ldtk", r#"{"jsonVersion": "1", "defs": {}, "levels": [{"identifier": "a", "pxWid": 9000000, "pxHei": 9000000, "layerInstances": []}]}"#.into()),
        ("toured/proofs/game.ron", format!("(format: 1, legs: [{}])", r#"(level: "a.ron", play: Quit),"#.repeat(10_001))),
        ("toured/game.ron", game.clone()),
        ("animated/game.ron", game.clone()),
        ("vast/game.ron", game.clone()),
        ("lettered/game.ron", game.clone()),
        ("heavy/game.ron", game.clone()),
        ("pictured/game.ron", game),
        ("pictured/assets/wide.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="90000"><rect width="9" height="9"/></svg>"#.into()),
    ];
    let put = |name: &str, bytes: &[u8]| {
        std::fs::create_dir_all(folder.join(name).with_file_name(""))?;
        std::fs::write(folder.join(name), bytes)
    };
    files.into_iter().try_for_each(|(name, text)| put(name, text.as_bytes()))?;
    put("animated/assets/long.gif", &gif(1, 1025))?;
    put("vast/assets/vast.gif", &gif(16_000, 1000))?;
    let sparse = [
        ("huge.ron", 129 << 20),
        ("heavy/assets/tune.wav", 1025 << 20),
        ("lettered/assets/a.ttf", 33 << 20),
        ("sparse.tmx", 3 << 30),
    ];
    sparse.into_iter().try_for_each(|(name, bytes)| {
        put(name, &[])?;
        File::create(folder.join(name))?.set_len(bytes)
    })
}

/// Runs one of our programs with 1 GB of address space.
pub fn run_capped(folder: &Path, line: &str) -> std::io::Result<Output> {
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    Command::new("sh")
        .args(["-c", "ulimit -v 1048576 && exec \"$0\" \"$@\""])
        .arg(Path::new(env!("CARGO_BIN_EXE_triptych")).with_file_name(program))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
}
