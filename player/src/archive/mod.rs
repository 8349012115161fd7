//! Games zipped reproducibly, and appended to a copy of the player.
//!
//! A shipped file is the player, then a zip with a numbered folder for each game, then the zip's
//! length as eight little-endian bytes, then [`MAGIC`]. A signature may follow.

mod zipped;

pub use zipped::{Source, Zipped, stays_inside};

use crate::file_set::{Files, Pack};
use crate::files::{Bytes, FileError};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MAGIC: [u8; 8] = *b"TRIPTYCH";
const TRAILER: u64 = 16;
const WHOLE: &str = "all";
/// The trailer is looked for this far from the end, which is far more than a signature takes.
const TAIL: u64 = 1 << 20;

pub fn zip(games: &[Files]) -> io::Result<Vec<u8>> {
    zip_named(numbered(games))
}

fn numbered(games: &[Files]) -> Vec<(String, &Bytes)> {
    Vec::from_iter(games.iter().enumerate().flat_map(|(number, game)| {
        game.0.iter().map(move |(name, bytes)| (format!("{number}/{name}"), bytes))
    }))
}

/// The same files give the same bytes.
pub fn zip_named(files: Vec<(String, &Bytes)>) -> io::Result<Vec<u8>> {
    // Deflating what is compressed already takes long and gains nothing.
    const COMPRESSED: [&str; 6] = [".png", ".jpg", ".jpeg", ".ogg", ".pack", ".zip"];
    write_zip(files, |name| !COMPRESSED.iter().any(|ending| name.ends_with(ending)))
}

fn write_zip(files: Vec<(String, &Bytes)>, is_deflated: fn(&str) -> bool) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let method = if is_deflated(&name) {
            CompressionMethod::Deflated
        } else {
            CompressionMethod::Stored
        };
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
        zip.start_file(name, options.compression_method(method))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A zip that is compressed whole within another, since small files that are alike shrink far more
/// together. The build script writes the same.
pub fn zip_solid(games: &[Files]) -> io::Result<Vec<u8>> {
    let inner = write_zip(numbered(games), |_| false)?.into();
    zip(&[Files([(WHOLE.to_owned(), inner)].into())])
}

pub fn unzip_solid(source: &str, bytes: &[u8]) -> Result<Vec<Files>, FileError> {
    unzip(source, &expand(source, bytes)?, usize::MAX)
}

/// The one file in a zip that only compresses it.
fn expand(source: &str, bytes: &[u8]) -> Result<Bytes, FileError> {
    unzip(source, bytes, 1)?.pop().unwrap_or_default().read(WHOLE)
}

pub(crate) fn unpack_own(zip: &[u8]) -> Vec<Files> {
    unzip_solid("", zip).expect("the build script packed it")
}

pub(crate) fn expand_own(zip: &[u8]) -> Bytes {
    expand("", zip).expect("the build script compressed it")
}

/// Whether it is a zip with all these files.
pub fn holds(bytes: &[u8], names: &[&str]) -> bool {
    let zip = ZipArchive::new(Cursor::new(bytes));
    zip.is_ok_and(|zip| names.iter().all(|name| zip.index_for_name(name).is_some()))
}

/// A zip of one program, which is executable when it is unpacked.
pub fn zip_program(name: &str, program: &[u8]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
    zip.start_file(name, options.system(zip::System::Unix).unix_permissions(0o755))?;
    zip.write_all(program)?;
    Ok(zip.finish()?.into_inner())
}

/// Whether it is a zip of one program, with games in it.
pub fn holds_shipped_program(bytes: &[u8]) -> bool {
    let files = unzip_named("", bytes).unwrap_or_default().0;
    files.len() == 1 && files.values().all(|program| program.ends_with(&MAGIC))
}

/// `source` names the archive in errors. It may hold so many games at the most.
pub fn open<'a>(
    source: &str,
    reader: impl Source + 'a,
    most: usize,
) -> Result<Vec<Zipped<'a>>, FileError> {
    let place = |whole_name: &str| {
        let (number, name) = whole_name.split_once('/')?;
        Some((number.parse().ok().filter(|number| *number < most)?, name.to_owned()))
    };
    Zipped::games_in(source, Box::new(reader), "its pack is damaged", &|name| Some(place(name)))
}

/// As [`open`], with every file read.
pub fn unzip(source: &str, bytes: &[u8], most: usize) -> Result<Vec<Files>, FileError> {
    open(source, Cursor::new(bytes), most)?.iter().map(Zipped::read_all).collect()
}

/// A zip as people make them. What an archiver has added is left out.
pub fn unzip_named(source: &str, bytes: &[u8]) -> Result<Files, FileError> {
    let place = |name: &str| {
        let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
        let is_added = name.is_empty() || name.ends_with('/') || name.starts_with("__MACOSX/");
        (!is_added).then_some(Some((0, name)))
    };
    let all = Zipped::games_in(source, Box::new(Cursor::new(bytes)), "is not a whole zip", &place)?;
    all.first().map_or(Ok(Files::default()), Zipped::read_all)
}

/// The length of the program in a file, and of the zip after it, if there is one.
fn layout(file: &mut (impl Read + Seek)) -> io::Result<(u64, Option<u64>)> {
    let length = file.seek(SeekFrom::End(0))?;
    let (tail_start, mut tail) = (length.saturating_sub(TAIL), Vec::new());
    file.seek(SeekFrom::Start(tail_start))?;
    file.read_to_end(&mut tail)?;
    for magic in memchr::memmem::rfind_iter(&tail, &MAGIC) {
        let Some(zip_length) = tail[..magic].last_chunk().copied().map(u64::from_le_bytes) else {
            continue;
        };
        let trailer = tail_start + (magic + MAGIC.len()) as u64 - TRAILER;
        let Some(program) = trailer.checked_sub(zip_length) else { continue };
        // The word may also be in the program itself, where no zip comes before it.
        let mut opening = [0; 4];
        file.seek(SeekFrom::Start(program))?;
        file.read_exact(&mut opening)?;
        if opening == *b"PK\x03\x04" {
            return Ok((program, Some(zip_length)));
        }
    }
    Ok((length, None))
}

pub fn without_games(player: &[u8]) -> io::Result<&[u8]> {
    Ok(&player[..layout(&mut Cursor::new(player))?.0 as usize])
}

/// The player with these games in place of any that it carried.
pub fn append(player: &[u8], games: &[Files]) -> io::Result<Vec<u8>> {
    let zip = zip(games)?;
    Ok([without_games(player)?, &zip, &(zip.len() as u64).to_le_bytes(), &MAGIC].concat())
}

/// The games shipped in a program, or `None` if it has no pack.
pub fn appended(program: &Path) -> Result<Option<Vec<Zipped<'static>>>, FileError> {
    let find = || {
        let mut file = File::open(program)?;
        let (start, Some(length)) = layout(&mut file)? else { return Ok(None) };
        file.seek(SeekFrom::Start(start))?;
        Ok(Some(BufReader::new(file.take(length))))
    };
    let zip = find().map_err(|error| FileError::reading(program, &error))?;
    zip.map(|zip| open(&program.to_string_lossy(), zip, usize::MAX)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(name: &str, contents: &[u8]) -> Files {
        Files([(name.to_owned(), contents.into())].into())
    }

    #[test]
    fn shipping_a_shipped_file_replaces_its_games() {
        let games = [game("уровни 1.ron", b"new"), game("game.ron", b"second")];
        let once = append(b"player", &[game("old.ron", b"old")]).unwrap();
        let twice = append(&once, &games).unwrap();
        assert_eq!(twice, append(b"player", &games).unwrap());
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, twice).unwrap();
        let read = appended(file.path()).unwrap().unwrap();
        assert_eq!(Vec::from_iter(read.iter().map(|game| game.read_all().unwrap())), games);
    }

    #[test]
    fn a_name_that_climbs_out_is_refused() {
        let error = unzip("game", &zip(&[game("../../x.ron", b"")]).unwrap(), 1).unwrap_err();
        assert!(error.to_string().contains("outside"), "{error}");
    }

    #[test]
    fn a_file_that_claims_too_much_is_refused_unread() {
        let mut bytes = zip(&[game("assets/a.wav", b"tiny")]).unwrap();
        let directory = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[directory + 24..directory + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
        assert!(unzip("game", &bytes, 1).unwrap_err().to_string().contains("1 GB"));
    }
}
