//! Games zipped reproducibly, and appended to a copy of the player.
//!
//! A shipped file is the player, then a zip with a numbered folder for each game, then the zip's
//! length as eight little-endian bytes, then [`MAGIC`]. A signature may follow.

use super::Files;
use crate::files::{self, Bytes, FileError};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use triptych_core::base::limits;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MAGIC: [u8; 8] = *b"TRIPTYCH";
const TRAILER: u64 = 16;
/// The trailer is looked for this far from the end, which is far more than a signature takes.
const TAIL: u64 = 1 << 20;

pub fn zip(games: &[Files]) -> io::Result<Vec<u8>> {
    zip_named(games.iter().enumerate().flat_map(|(number, game)| {
        game.0.iter().map(move |(name, bytes)| (format!("{number}/{name}"), bytes))
    }))
}

/// The same files give the same bytes.
pub fn zip_named<'a>(files: impl Iterator<Item = (String, &'a Bytes)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(
            name,
            SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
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
pub fn unzip(source: &str, bytes: &[u8], most: usize) -> Result<Vec<Files>, FileError> {
    let place = |whole_name: &str| {
        let (number, name) = whole_name.split_once('/')?;
        Some((number.parse().ok().filter(|number| *number < most)?, name.to_owned()))
    };
    unpack(source, bytes, "its pack is damaged", &|name| Some(place(name)))
}

/// A zip as people make them. What an archiver has added is left out.
pub fn unzip_named(source: &str, bytes: &[u8]) -> Result<Files, FileError> {
    let place = |name: &str| {
        let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
        let is_added = name.is_empty() || name.ends_with('/') || name.starts_with("__MACOSX/");
        (!is_added).then_some(Some((0, name)))
    };
    Ok(unpack(source, bytes, "is not a whole zip", &place)?.pop().unwrap_or_default())
}

/// A file's game, and its name in that. It has none if its name is wrong.
type Place = Option<(usize, String)>;

/// A file that `place` gives nothing for is left out.
fn unpack(
    source: &str,
    bytes: &[u8],
    fault: &str,
    place: &dyn Fn(&str) -> Option<Place>,
) -> Result<Vec<Files>, FileError> {
    let damaged =
        |cause: &dyn std::fmt::Display| FileError::new(source, format!("{fault}: {cause}"));
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let (mut listed, mut totals) = (Vec::new(), BTreeMap::<usize, u64>::new());
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        let whole_name = file.name().map_err(|error| damaged(&error))?;
        let Some(placed) = place(&whole_name) else { continue };
        let Some((number, name)) = placed.filter(|(_, name)| stays_inside(name)) else {
            return Err(damaged(&format!("{whole_name:?} lies outside its game's folder")));
        };
        files::check_size(&format!("{source}: {name}"), file.size())?;
        let total = totals.entry(number).or_default();
        *total += file.size();
        if *total > limits::GAME_BYTES {
            return Err(FileError::new(source, "is past the limit of 1 GB a game"));
        }
        listed.push((index, number, name));
    }
    let mut games = BTreeMap::<usize, Files>::new();
    for (index, number, name) in listed {
        let file = zip.by_index(index).map_err(|error| damaged(&error))?;
        // One byte more than promised, so that the end is reached and the checksum tested.
        let (size, mut contents) = (file.size(), Vec::new());
        file.take(size + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        if contents.len() as u64 != size {
            return Err(damaged(&format!("{name} is not the size that it claims")));
        }
        games.entry(number).or_default().0.insert(name, contents.into());
    }
    Ok(games.into_values().collect())
}

pub fn stays_inside(name: &str) -> bool {
    name.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."))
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
pub fn appended(program: &Path) -> Result<Option<Vec<Files>>, FileError> {
    let read = || {
        let mut file = File::open(program)?;
        let (start, Some(length)) = layout(&mut file)? else { return Ok(None) };
        let mut zip = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        file.take(length).read_to_end(&mut zip)?;
        Ok(Some(zip))
    };
    let zip = read().map_err(|error| FileError::reading(program, &error))?;
    zip.map(|zip| unzip(&program.to_string_lossy(), &zip, usize::MAX)).transpose()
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
        assert_eq!(appended(file.path()).unwrap().unwrap(), games);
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
