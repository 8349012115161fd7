//! Finds the files that a map refers to, and takes in its images. Nothing else is ever copied.

use crate::project::convert;
use crate::project::storage::Storage;
use image::{ImageFormat, ImageReader, RgbaImage};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use triptych_core::base::hash::Digest;
use triptych_core::base::limits;
use triptych_core::schema::Asset;
use triptych_core::{SmolStr, Vec2, format_smolstr, vec2};
use triptych_player::files::{self, Bytes, FileError};
use triptych_player::logging::OrLog;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::picture::{Picture, encode_png};

/// The file that `from` means by a reference, though that was written on Windows.
pub fn locate(storage: &dyn Storage, from: &Path, reference: &str) -> Result<PathBuf, FileError> {
    let (folder, plain) = (from.parent().unwrap_or(Path::new("")), reference.replace('\\', "/"));
    let step = |at: PathBuf, part: &str| {
        let other_case = || {
            let children = storage.children(&at.join("."));
            let mut names = children.iter().filter_map(|path| path.file_name());
            Some(at.join(
                names.find(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase())?,
            ))
        };
        Some(at.join(part)).filter(|exact| storage.exists(exact)).or_else(other_case)
    };
    let root = if plain.starts_with('/') { Path::new("/") } else { folder };
    let (as_written, name) = (folder.join(&plain), plain.rsplit('/').next().unwrap_or_default());
    let walked =
        || plain.split('/').filter(|part| !part.is_empty()).try_fold(root.to_owned(), step);
    // A whole path is one on its author's machine.
    let is_whole = plain.starts_with('/') || plain.get(1..3) == Some(":/");
    let beside = || step(folder.to_owned(), name).filter(|_| is_whole);
    let found = Some(as_written.clone())
        .filter(|path| storage.exists(path))
        .or_else(walked)
        .or_else(beside);
    found.ok_or_else(|| {
        FileError::new(
            from.display(),
            format!(
                "“{reference}” is missing; it was looked for at {}, in any letter case",
                as_written.display()
            ),
        )
    })
}

/// A picture's name in the game, and its size.
pub type Taken = (SmolStr, Vec2);

#[derive(Clone, Default)]
pub struct Pictures {
    /// By a hash of what they were made from.
    taken: BTreeMap<u64, Taken>,
    files: BTreeMap<SmolStr, Bytes>,
    /// Names that are kept for pictures that could not be had.
    missing: BTreeSet<SmolStr>,
}

/// Our own kinds of picture keep their bytes. Any other becomes a PNG.
fn convert(
    file: &str,
    bytes: Bytes,
    key: Option<[u8; 3]>,
) -> Result<(&'static str, Bytes, Vec2), FileError> {
    let bytes =
        if image::guess_format(&bytes).is_ok() { bytes } else { convert::for_play(file, bytes)? };
    let format = image::guess_format(&bytes).ok();
    let is_svg = format.is_none() && file.to_lowercase().ends_with(".svg");
    if is_svg || (format == Some(ImageFormat::Png) && key.is_none()) {
        let size = Picture::decode(file, &bytes)?.size();
        return Ok((if is_svg { "svg" } else { "png" }, bytes, size));
    }
    let refused = |cause: &dyn std::fmt::Display| {
        FileError::new(
            file,
            format!("is not a readable PNG, JPEG, GIF, BMP, SVG or Aseprite file: {cause}"),
        )
    };
    let mut reader = ImageReader::with_format(
        Cursor::new(&*bytes),
        format.ok_or_else(|| refused(&"its kind is unknown"))?,
    );
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(limits::IMAGE_SIDE), Some(limits::IMAGE_SIDE));
    reader.limits(limits);
    let mut image = reader.decode().map_err(|error| refused(&error))?.into_rgba8();
    image
        .pixels_mut()
        .filter(|pixel| key.is_some_and(|key| pixel.0[..3] == key))
        .for_each(|pixel| pixel.0 = [0; 4]);
    let size = vec2(image.width() as f32, image.height() as f32);
    Ok(("png", encode_png(&image).map_err(|error| refused(&error))?, size))
}

impl Pictures {
    pub fn files(&self) -> impl Iterator<Item = (&str, Bytes)> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.clone()))
    }

    /// The hash of what a picture was made from, or 0 if it could not be had.
    pub fn digest_of(&self, name: &str) -> u64 {
        self.taken.iter().find(|(_, (taken, _))| *taken == name).map_or(0, |(digest, _)| *digest)
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.keys().any(|file| assets::name_of(file) == name)
    }

    pub fn decoded(&self, name: &str) -> Option<Picture> {
        let (file, bytes) = self.files.iter().find(|(file, _)| assets::name_of(file) == name)?;
        Picture::decode(file, bytes).or_warn("a picture was not decoded")
    }

    /// A name that takes the place of no other picture, built-in ones included, and is not `kept`.
    fn unused_name(&self, file: &str, kept: &BTreeSet<SmolStr>) -> SmolStr {
        let stem: String = assets::name_of(file)
            .chars()
            .map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '-' })
            .take(60)
            .collect();
        let stem = if stem.trim().is_empty() { "picture" } else { stem.trim() };
        let is_free = |name: &SmolStr| {
            !Assets::default().has(Asset::Picture, name)
                && !kept.contains(name)
                && self.taken.values().all(|(taken, _)| taken != name)
        };
        let numbered = (2..).map(|number| format_smolstr!("{stem}-{number}"));
        [stem.into()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// `key` is a colour to make clear.
    pub fn add(
        &mut self,
        file: &str,
        bytes: Bytes,
        key: Option<[u8; 3]>,
    ) -> Result<Taken, FileError> {
        let digest = Digest::of(&(&bytes, key)).0;
        if let Some(known) = self.taken.get(&digest) {
            return Ok(known.clone());
        }
        let (extension, bytes, size) = convert(file, bytes, key)?;
        let name = self.unused_name(file, &self.missing);
        files::check_size(
            file,
            self.files.values().chain([&bytes]).map(|file| file.len() as u64).sum(),
        )?;
        self.files.insert(format_smolstr!("{name}.{extension}"), bytes);
        self.taken.insert(digest, (name.clone(), size));
        Ok((name, size))
    }

    pub fn add_drawn(&mut self, name: &str, image: &RgbaImage) -> Result<Taken, FileError> {
        self.add(name, encode_png(image).map_err(|error| FileError::new(name, error))?, None)
    }
}

impl super::Draft {
    /// One that cannot be had is listed, and keeps a name under which it can be added later.
    pub fn picture(
        &mut self,
        from: &Path,
        reference: &str,
        key: Option<[u8; 3]>,
        declared: Vec2,
    ) -> Taken {
        let taken = locate(self.storage, from, reference).and_then(|path| {
            self.pictures.add(&path.to_string_lossy(), self.storage.read(&path)?, key)
        });
        taken.unwrap_or_else(|error| {
            // Maps that lack the same file share its name.
            let name = self.pictures.unused_name(reference, &BTreeSet::new());
            self.pictures.missing.insert(name.clone());
            self.warn_once(format!("{error}; add it to the game as {name}.png"));
            (name, declared)
        })
    }
}
