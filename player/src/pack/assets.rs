//! Pictures and sounds by name: a game's own first, then the built-in ones.

use crate::audio;
use crate::files::{Bytes, FileError};
use crate::lazy::Lazy;
use crate::library;
use crate::logging::OrLog;
use crate::pack::animation::{Animation, Playback, Tag};
use crate::pack::font::{self, FontFile};
use crate::pack::picture::Picture;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};
use triptych_core::SmolStr;
use triptych_core::base::math::Ticks;
use triptych_core::model::game::{Art, Game, Sheet};
use triptych_core::model::terrain::CELL;
use triptych_core::scene::ClipFrames;
use triptych_core::schema::{self, Asset};

static BUILT_IN: LazyLock<BTreeMap<SmolStr, PictureFile>> = LazyLock::new(|| {
    let sheets = include_str!("../../../assets/sprites/sheets.ron");
    let sheets: BTreeMap<SmolStr, Sheet> =
        ron::from_str(sheets).expect("a test reads the built-in sheets");
    let source = |(file, bytes): (&String, &Bytes)| {
        let (name, file, bytes) = (name_of(file), file.into(), bytes.clone());
        let sheet = sheets.get(&name).cloned().unwrap_or_default();
        (name, PictureFile { file, bytes, sheet, animation: None })
    };
    library::files().iter().filter(|(file, _)| file.ends_with(".svg")).map(source).collect()
});

pub const PICTURE_EXTENSIONS: [&str; 7] = ["png", "svg", "jpg", "jpeg", "gif", "aseprite", "ase"];
pub const SOUND_EXTENSIONS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];
pub const FONT_EXTENSIONS: [&str; 2] = ["ttf", "otf"];
/// The same formats, for messages.
pub const FORMATS: &str =
    "a picture (PNG, SVG, JPEG, GIF, Aseprite), a sound (WAV, OGG, MP3, FLAC) or a font (TTF, OTF)";

/// Whether a file of this name holds a picture, a sound or a font. Tunes are sounds.
pub fn kind_by_extension(file: &str) -> Option<Asset> {
    match file.rsplit_once('.')?.1.to_lowercase().as_str() {
        extension if PICTURE_EXTENSIONS.contains(&extension) => Some(Asset::Picture),
        extension if SOUND_EXTENSIONS.contains(&extension) => Some(Asset::Sound),
        extension if FONT_EXTENSIONS.contains(&extension) => Some(Asset::Font),
        _ => None,
    }
}

/// What a file within a game holds, if it is an asset.
pub fn kind_of(file: &str) -> Option<Asset> {
    kind_by_extension(file).filter(|_| file.to_lowercase().starts_with("assets/"))
}

/// The name that levels know a file by: no folder, no extension, lower case.
pub fn name_of(file: &str) -> SmolStr {
    let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_lowercase().into()
}

/// The files that give way to an export of the same name, as `hero.aseprite` does to `hero.png`.
pub fn shadowed<'a>(files: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let is_export = |file: &&str| {
        let file = file.to_lowercase();
        [".png", ".svg", ".wav", ".ogg"].iter().any(|ending| file.ends_with(ending))
    };
    let key = |file: &str| (kind_by_extension(file), name_of(file));
    let (exports, others): (Vec<_>, Vec<_>) =
        files.filter(|file| kind_by_extension(file).is_some()).partition(is_export);
    let taken = BTreeSet::from_iter(exports.into_iter().map(key));
    others.into_iter().filter(|file| taken.contains(&key(file))).collect()
}

/// Decodes an asset, to see that it can be.
pub fn check(file: &str, bytes: &Bytes) -> Result<(), FileError> {
    match kind_by_extension(file) {
        Some(Asset::Picture) => Picture::decode(file, bytes).map(drop),
        Some(Asset::Font) => font::check(file, bytes),
        Some(Asset::Sound | Asset::Tune) => {
            audio::check_recording(bytes.clone()).map_err(|error| FileError::new(file, error))
        }
        None => Err(FileError::new(file, format!("is not {FORMATS}"))),
    }
}

/// A drawing of the hero with another player's shell: its light, its body, its shade and its line.
fn dress(drawing: &[u8], player: &str) -> Option<String> {
    const YELLOW: [&str; 4] = ["#fff0b8", "#ffd166", "#e9a944", "#b9772a"];
    let shell = match player {
        "Orange" => ["#ffd0a1", "#ff9445", "#e8702a", "#a8481a"],
        "Blue" => ["#d3efff", "#6ec6ff", "#4a9be6", "#2d62ad"],
        "Green" => ["#dcf7b4", "#8fdc6a", "#5fb552", "#327a3e"],
        _ => return None,
    };
    let text = str::from_utf8(drawing).ok()?.to_owned();
    Some(YELLOW.into_iter().zip(shell).fold(text, |text, (old, new)| text.replace(old, new)))
}

#[derive(Clone, Debug)]
pub struct PictureFile {
    pub file: SmolStr,
    pub bytes: Bytes,
    pub sheet: Sheet,
    pub animation: Option<Animation>,
}

impl PictureFile {
    /// An animated file's own frames take the place of any slicing.
    pub fn new(file: &str, bytes: Bytes, sheet: Sheet) -> Self {
        let animation = Animation::in_png(&bytes);
        let sheet = match &animation {
            Some(Animation { columns, rows, .. }) => {
                Sheet { columns: *columns, rows: *rows, ..sheet }
            }
            None => sheet,
        };
        Self { file: file.into(), bytes, sheet: schema::clamped(&sheet), animation }
    }

    pub fn frame_count(&self) -> u32 {
        let cells = self.sheet.columns * self.sheet.rows;
        self.animation.as_ref().map_or(cells, |animation| cells.min(animation.ticks.len() as u32))
    }

    pub fn tags(&self) -> &[Tag] {
        self.animation.as_ref().map_or(&[], |animation| &animation.tags)
    }

    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags().iter().find(|tag| tag.name == name)
    }

    /// How it plays where no clip is named.
    pub fn playback(&self) -> Playback {
        self.playback_of(&ClipFrames {
            tag: self.sheet.tag.clone(),
            loops: true,
            ..ClipFrames::default()
        })
    }

    /// A clip whose tag is gone shows all of the frames.
    pub fn playback_of(&self, clip: &ClipFrames) -> Playback {
        let count = self.frame_count();
        let first = clip.first.min(count - 1);
        let end = if clip.count == 0 { count } else { count.min(first.saturating_add(clip.count)) };
        let frames =
            self.tag(&clip.tag).map_or_else(|| (first..end).collect(), |tag| tag.frames.clone());
        let ticks = |frame| if clip.ticks == 0 { self.ticks_of(frame) } else { clip.ticks };
        Playback::new(frames.into_iter().map(|frame| (frame, ticks(frame))), clip.loops)
    }

    /// How long a frame is shown.
    pub fn ticks_of(&self, frame: u32) -> Ticks {
        let stated =
            self.animation.as_ref().and_then(|animation| animation.ticks.get(frame as usize));
        stated.map_or(self.sheet.ticks, |ticks| *ticks)
    }
}

/// The same allocation, which is all that a cache needs to know.
impl PartialEq for PictureFile {
    fn eq(&self, other: &Self) -> bool {
        Bytes::ptr_eq(&self.bytes, &other.bytes) && self.sheet == other.sheet
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assets {
    pictures: BTreeMap<SmolStr, Lazy<PictureFile>>,
    pub recordings: BTreeMap<String, Lazy<Bytes>>,
    pub fonts: BTreeMap<SmolStr, FontFile>,
    art: Arc<Art>,
    /// Whether the game's levels are made of cells.
    has_grid: bool,
}

impl Assets {
    pub fn new<'a>(
        files: impl IntoIterator<Item = (&'a str, impl Into<Lazy<Bytes>>)>,
        sheets: &BTreeMap<SmolStr, Sheet>,
    ) -> Self {
        let (mut assets, files) = (Self::default(), Vec::from_iter(files));
        let shadowed = shadowed(files.iter().map(|(file, _)| *file));
        let mut sheets_by_name = BTreeMap::new();
        for (name, sheet) in sheets {
            sheets_by_name.entry(name.to_lowercase()).or_insert(sheet);
        }
        for (file, bytes) in files.into_iter().filter(|(file, _)| !shadowed.contains(file)) {
            let (name, bytes): (_, Lazy<Bytes>) = (name_of(file), bytes.into());
            if kind_by_extension(file) == Some(Asset::Picture) {
                let sheet = sheets_by_name.get(name.as_str()).copied().cloned().unwrap_or_default();
                let file = SmolStr::new(file);
                let read = move || PictureFile::new(&file, Bytes::clone(&bytes), sheet);
                assets.pictures.insert(name, Lazy::new(read));
            } else if kind_by_extension(file) == Some(Asset::Font) {
                assets.fonts.insert(name, FontFile(Bytes::clone(&bytes)));
            } else {
                assets.recordings.insert(name.into(), bytes);
            }
        }
        assets
    }

    pub fn of_game<'a>(
        files: impl IntoIterator<Item = (&'a str, impl Into<Lazy<Bytes>>)>,
        game: &Game,
    ) -> Self {
        let (art, has_grid) = (schema::clamped(&game.art), game.tuning.kind().info().has_grid);
        Self { art: Arc::new(art), has_grid, ..Self::new(files, &game.sheets) }
    }

    /// The level's px that one pixel of a picture covers, if it is the game's own and the game
    /// states its scale.
    pub fn scale_of(&self, picture: &str) -> Option<f32> {
        self.art.scale().filter(|_| self.is_own(Asset::Picture, picture))
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    /// If this is the game's own picture in place of a built-in one that stands in a cell: the
    /// side of that one's square.
    pub(crate) fn replaced_side(&self, name: &str) -> Option<f32> {
        let name = name.to_lowercase();
        let replaced = BUILT_IN
            .get(name.as_str())
            .filter(|_| self.has_grid && self.is_own(Asset::Picture, &name))?;
        let size =
            Picture::decode(&replaced.file, &replaced.bytes).ok()?.frame_size(&replaced.sheet);
        (size.x == size.y && (CELL..=1.5 * CELL).contains(&size.x)).then_some(size.x)
    }

    /// What follows a slash in the name is the player whose colour it is to be drawn in.
    pub fn picture(&self, name: &str) -> Option<&PictureFile> {
        let name = name.split('/').next().unwrap_or(name).to_lowercase();
        self.pictures.get(name.as_str()).map(|own| &**own).or_else(|| BUILT_IN.get(name.as_str()))
    }

    /// A picture with its slicing, or the sign for one that is missing or unreadable. A picture of
    /// the hero is a portrait of the designer's own, if there is one.
    pub fn decoded(&self, name: &str) -> (Picture, Sheet) {
        if let Some(portrait) = self.hero_portrait(name) {
            return (portrait, Sheet::default());
        }
        let (picture, source) = self.decoded_with_file(name);
        (picture, source.sheet.clone())
    }

    pub(crate) fn decoded_with_file<'a>(&'a self, name: &str) -> (Picture, &'a PictureFile) {
        let decode = |source: &'a PictureFile| {
            let dressed = name.split_once('/').and_then(|(_, player)| dress(&source.bytes, player));
            let bytes = dressed.as_ref().map_or(&*source.bytes, String::as_bytes);
            let picture = Picture::decode(&source.file, bytes).or_warn("a picture is not shown")?;
            Some((picture, source))
        };
        let sign = || BUILT_IN.get("missing").and_then(decode);
        self.picture(name)
            .and_then(decode)
            .or_else(sign)
            .expect("a test decodes the built-in pictures")
    }

    pub fn font(&self, name: &str) -> Option<&FontFile> {
        self.fonts.get(name.to_lowercase().as_str())
    }

    pub fn is_own(&self, kind: Asset, name: &str) -> bool {
        let name = name.to_lowercase();
        match kind {
            Asset::Picture => self.pictures.contains_key(name.as_str()),
            Asset::Sound | Asset::Tune => self.recordings.contains_key(&name),
            Asset::Font => self.font(&name).is_some(),
        }
    }

    /// Whether a file of this kind and name takes the place of a built-in picture, sound or tune.
    pub fn is_built_in(kind: Asset, name: &str) -> bool {
        let kinds = match kind {
            Asset::Picture | Asset::Font => &[kind][..],
            Asset::Sound | Asset::Tune => &[Asset::Sound, Asset::Tune],
        };
        kinds.iter().any(|kind| Self::default().has(*kind, name))
    }

    pub fn has(&self, kind: Asset, name: &str) -> bool {
        self.is_own(kind, name) || built_in(kind).any(|known| known.eq_ignore_ascii_case(name))
    }

    /// The game's own, then the built-in ones.
    pub fn names(&self, kind: Asset) -> Vec<SmolStr> {
        let in_game: BTreeSet<SmolStr> = match kind {
            Asset::Picture => self.pictures.keys().cloned().collect(),
            Asset::Sound | Asset::Tune => self.recordings.keys().map(SmolStr::new).collect(),
            Asset::Font => self.fonts.keys().cloned().collect(),
        };
        let rest: BTreeSet<SmolStr> = built_in(kind).map(SmolStr::new).collect();
        in_game.iter().chain(rest.difference(&in_game)).cloned().collect()
    }
}

fn built_in(kind: Asset) -> Box<dyn Iterator<Item = &'static str>> {
    match kind {
        Asset::Picture => Box::new(BUILT_IN.keys().map(SmolStr::as_str)),
        Asset::Sound => Box::new(audio::effect_names()),
        Asset::Tune => Box::new(audio::tune_names()),
        Asset::Font => Box::new(std::iter::empty()),
    }
}
