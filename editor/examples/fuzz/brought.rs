//! What is brought to the editor from outside: maps, art and sound, links, zips and the clipboard.

#[path = "../../tests/support/asset_files.rs"]
mod asset_files;

use crate::files::{GAMES, try_out};
use base64::Engine;
use std::io::Read;
use std::path::Path;
use triptych::project::storage::{Memory, Storage};
use triptych::project::{Project, convert, zipped};
use triptych::session::{EditSession, Snippet};
use triptych::{export, import, share};
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::vec2;
use triptych_player::pack::output::Overwrite;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture::encode_png;
use triptych_player::pack::publish::Published;

/// The storage that a browser has.
static STORAGE: Memory = Memory::new();

fn put(path: &'static str, bytes: &[u8]) -> &'static Path {
    STORAGE.write(path.as_ref(), bytes).expect("memory takes it");
    path.as_ref()
}

fn tiles() -> Vec<u8> {
    let image =
        image::RgbaImage::from_fn(64, 16, |x, y| [x as u8, 0, 0, 255 * u8::from(x > y)].into());
    encode_png(&image).expect("it can be encoded").to_vec()
}

fn try_all(package: &Package) {
    let levels = package.game.levels.iter().flat_map(|file| package.level(file));
    levels.take(3).for_each(|level| try_out(&level));
    _ = Published::of(package);
}

const TMX: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" infinite="0">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" columns="4" tilecount="4" margin="0"><tileoffset x="0" y="1"/><image source="tiles.png" width="64" height="16"/>
<tile id="1" type="ladder"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup><animation><frame tileid="2" duration="90"/></animation></tile>
<wangsets><wangset name="w" type="corner"><wangcolor name="a"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>
<group name="g" offsetx="1"><layer name="ground" width="4" height="2" parallaxx="1"><data encoding="csv">0,0,2,0,1,2147483649,3,4</data></layer></group>
<imagelayer name="sky" repeatx="1"><image source="tiles.png"/></imagelayer>
<objectgroup name="things"><object id="1" type="player" x="8" y="8" width="9" height="9" rotation="3"/><object id="2" name="enemy" gid="2" x="20" y="16"><properties><property name="speed" type="float" value="2"/></properties></object>
<object id="3" name="platform" x="1" y="1"><polyline points="0,0 40,9"/></object></objectgroup></map>"#;

/// The first byte says which tool's file the rest is.
pub fn map(bytes: &[u8]) {
    let Some((tool, text)) = bytes.split_first() else { return };
    put("/tiles.png", &tiles());
    put("/b.tmx", TMX.as_bytes());
    let file = ["/a.tmx", "/a.ldtk", "/a.world", "/a.yy"][usize::from(tool % 4)];
    let found = import::read(&STORAGE, put(file, text), &mut Rng::new(1));
    if let Ok(imported) = found.and_then(|found| found.accept(None, &mut Rng::new(1))) {
        Project::new(imported.value).to_package().iter().for_each(try_all);
    }
}

pub fn maps() -> Vec<Vec<u8>> {
    const LDTK: &str = r#"{"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"tilesets": [{"uid": 7, "relPath": "tiles.png", "tileGridSize": 16}],
"layers": [{"uid": 1, "gridSize": 16, "tilesetDefUid": 7, "intGridValues": [{"value": 1, "identifier": "dirt"}], "autoRuleGroups": [{"active": true, "rules": [{"active": true, "size": 3, "chance": 1, "flipX": true, "xModulo": 1, "yModulo": 1, "tileRectsIds": [[1]], "pattern": [0, -1, 0, 0, 1, 0, 0, 0, 0]}]}]}]},
"levels": [{"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": [
{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Player", "__pivot": [0.5, 1], "px": [8, 16], "fieldInstances": [{"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 0}]}]}]},
{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 7, "layerDefUid": 1, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1], "autoLayerTiles": [{"px": [0, 16], "src": [16, 0], "f": 1}]}]}]}"#;
    const WORLD: &str = r#"{"type": "world", "maps": [{"fileName": "b.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 64, "y": 0}]}"#;
    const PATH: &str = r#"{"resourceType": "GMPath", "name": "p", "kind": 1, "closed": true, "precision": 4, "points": [{"x": 0, "y": 0, "speed": 100}, {"x": 90, "y": 9, "speed": 50}, {"x": 9, "y": 90, "speed": 100},],}"#;
    let (game, out) = (&GAMES[Kind::Platformer as usize], Path::new("/ours.tmj"));
    let (level, assets) =
        (game.level(&game.game.levels[0]).expect("it is sound"), Default::default());
    export::write(&STORAGE, &level, &game.game.tuning, &assets, out, Overwrite::Anything)
        .expect("it can be exported");
    let ours = STORAGE.read(out).expect("it was written");
    let texts = [
        (0, TMX.as_bytes()),
        (0, &ours),
        (1, LDTK.as_bytes()),
        (2, WORLD.as_bytes()),
        (3, PATH.as_bytes()),
    ];
    texts.map(|(tool, text)| [&[tool], text].concat()).into()
}

pub fn asset(bytes: &[u8]) {
    // Some decoders panic at a damaged file, and we catch that. One that gets out still counts.
    std::panic::set_hook(Box::new(|_| {}));
    for file in ["a.png", "a.svg", "a.wav", "a.ttf"] {
        _ = convert::check(file, &bytes.into());
    }
    _ = triptych::paths::svg::read(
        "a.svg",
        bytes,
        triptych_core::base::math::Rect::of_size(vec2(800.0, 600.0)),
    );
}

pub fn assets() -> Vec<Vec<u8>> {
    use asset_files::*;
    let svg = include_bytes!("../../../assets/sprites/common/star.svg").into();
    vec![aseprite(), gif(3), sideways_jpeg(), mp3(2), flac(), adpcm(), piped(0), tiles(), svg]
}

/// A link is compressed, which would hide from the fuzzer what each of its changes does.
pub fn link(bytes: &[u8]) {
    let mut packed = Vec::new();
    _ = flate2::read::ZlibEncoder::new(bytes, flate2::Compression::none()).read_to_end(&mut packed);
    let text = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed);
    share::read(&format!("#level=1.{text}")).iter().for_each(try_all);
    _ = share::read(&String::from_utf8_lossy(bytes));
}

pub fn links() -> Vec<Vec<u8>> {
    let unpacked = |game: &Package| {
        let files = share::SharedLevel::of(game, &game.game.levels[0]).ok()?.files.0;
        let files = files.iter().map(|(name, bytes)| (name, &bytes[..]));
        postcard::to_stdvec(&std::collections::BTreeMap::from_iter(files)).ok()
    };
    GAMES.iter().filter_map(unpacked).collect()
}

pub fn zip(bytes: &[u8]) {
    if let Ok(zipped::Unzipped::Game(project)) = zipped::open(&STORAGE, put("/a.zip", bytes)) {
        project.to_package().iter().for_each(try_all);
    }
}

pub fn zips() -> Vec<Vec<u8>> {
    let zip = |game| zipped::zip("game", &Project::copy_of(game).to_files()?);
    GAMES.iter().flat_map(zip).collect()
}

fn sessions() -> impl Iterator<Item = EditSession> {
    GAMES.iter().map(|game| EditSession::new(Project::copy_of(game), None, Rng::new(1)))
}

pub fn clipboard(bytes: &[u8]) {
    let Ok(snippet) = Snippet::from_text(&String::from_utf8_lossy(bytes)) else { return };
    for mut session in sessions() {
        if session.paste(&snippet, vec2(64.0, 0.0)).is_ok() {
            session.commit("paste");
            session.level().into_iter().for_each(|level| try_out(level));
        }
    }
}

pub fn clipboards() -> Vec<Vec<u8>> {
    let copy = |mut session: EditSession| {
        session.select_all();
        Some(session.copy()?.to_text().into())
    };
    sessions().filter_map(copy).collect()
}
