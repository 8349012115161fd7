//! A row of tiles in a file: `2:14 15h .*3 15*2`. A tileset's number is written where it changes,
//! `.` is no tile, and `*` repeats.
//!
//! A large map is millions of words, few of them different. So a row is first cut into words or
//! runs, with no branch to mispredict, and what each of those stands for is remembered.

use super::{Tile, Tilesets};
use crate::base::grid::Content;
use crate::base::grid::rows::{self, Number};
use crate::base::limits;
use crate::base::memo::Memo;

const CELLS: usize = limits::CELLS as usize;
/// As in `511:1048575dhv*2048`, and a space.
const LONGEST_WORD: usize = 20;

/// The place of each that is true, and then the place after the last. They are kept in `room`.
#[inline(always)]
fn find_ends(room: &mut Vec<u32>, are_ends: impl ExactSizeIterator<Item = bool>) -> &[u32] {
    let (mut found, count) = (0, are_ends.len());
    room.resize(room.len().max(count + 1), 0);
    for (is_end, place) in are_ends.zip(0..) {
        room[found] = place;
        found += usize::from(is_end);
    }
    room[found] = count as u32;
    &room[..=found]
}

/// A run of tiles with a space after it, and how many bytes those are. `set` is the last one named.
fn word(tile: Tile, count: u32, set: u16) -> ([u8; LONGEST_WORD], u8) {
    let (mut text, mut digits) = (Vec::<u8>::new(), itoa::Buffer::new());
    if tile == Tile::NONE {
        text.push(b'.');
    } else {
        if tile.set() != set {
            text.extend(digits.format(tile.set()).bytes().chain([b':']));
        }
        text.extend(digits.format(tile.index()).bytes().chain(tile.flip_letters()));
    }
    if count > 1 {
        text.extend([b'*'].into_iter().chain(digits.format(count).bytes()));
    }
    (std::array::from_fn(|at| *text.get(at).unwrap_or(&b' ')), text.len() as u8 + 1)
}

#[derive(Default)]
pub struct Writer {
    words: Memo<([u8; LONGEST_WORD], u8)>,
    ends: Vec<u32>,
    text: Vec<u8>,
}

impl Writer {
    /// An empty row is not written.
    pub fn write(&mut self, number: Number, row: &[Tile]) -> Option<String> {
        let row = &row[..=row.iter().rposition(|tile| *tile != Tile::NONE)?];
        let ends =
            find_ends(&mut self.ends, row.iter().zip(&row[1..]).map(|(tile, next)| tile != next));
        self.text.resize(self.text.len().max(ends.len() * LONGEST_WORD), 0);
        let (mut length, mut start, mut set) = (0, 0, Tilesets::SCENERY);
        let (text, words) = (&mut self.text[..], &mut self.words);
        for &last in ends {
            let (tile, count) = (row[last as usize], last + 1 - start);
            let key = u64::from(tile.code()) | u64::from(count) << 32 | u64::from(set) << 48;
            let (bytes, used) = words.get(key, || word(tile, count, set));
            text[length..length + LONGEST_WORD].copy_from_slice(bytes);
            (length, start) = (length + usize::from(*used), last + 1);
            set = std::hint::select_unpredictable(tile == Tile::NONE, set, tile.set());
        }
        Some(number.to_string() + str::from_utf8(&self.text[..length - 1]).ok()?)
    }
}

/// Takes the digits off the front.
#[inline]
fn digits(rest: &mut &[u8]) -> Option<u32> {
    let mut value = None;
    while let [digit @ b'0'..=b'9', after @ ..] = *rest {
        value =
            Some(value.unwrap_or(0_u32).saturating_mul(10).saturating_add((digit - b'0').into()));
        *rest = after;
    }
    value
}

/// A tile, how many of it, and the last tileset that has been named. An empty word is no tiles.
fn read_run(mut rest: &[u8], mut set: u16) -> Option<(Tile, u32, u16)> {
    let mut tile = Tile::NONE;
    match rest {
        [] => return Some((tile, 0, set)),
        [b'.', after @ ..] => rest = after,
        _ => {
            let mut index = digits(&mut rest)?;
            if let [b':', after @ ..] = rest {
                (set, rest) = (index.try_into().ok()?, after);
                index = digits(&mut rest)?;
            }
            tile = Tile::new(set, index)?;
            while let [letter @ b'a'..=b'z', after @ ..] = rest {
                (tile, rest) = (tile.with_flip_letter(*letter)?, after);
            }
        }
    }
    let mut count = 1;
    if let [b'*', after @ ..] = rest {
        rest = after;
        count = digits(&mut rest)?;
    }
    rest.is_empty().then_some((tile, count, set))
}

#[derive(Default)]
pub struct Reader {
    runs: Memo<Option<(Tile, u32, u16)>>,
    ends: Vec<u32>,
    row: Vec<Tile>,
}

impl Reader {
    pub fn read(&mut self, text: &str) -> Result<&[Tile], String> {
        /// The bytes of a word that fit in a key beside its tileset.
        const IN_A_KEY: usize = 6;
        let text = text.trim_ascii().as_bytes();
        if text.len() > 4 * LONGEST_WORD * CELLS {
            return Err(rows::TOO_LARGE.into());
        }
        let ends = find_ends(&mut self.ends, text.iter().map(|byte| *byte <= b' '));
        self.row.clear();
        self.row.resize(CELLS + 1, Tile::NONE);
        let (mut length, mut start, mut set) = (0, 0, Tilesets::SCENERY);
        let (row, runs) = (&mut self.row[..=CELLS], &mut self.runs);
        for end in ends.iter().map(|end| *end as usize) {
            let long;
            let (word, before) = (&text[start..end], set);
            let run = match text[start..].first_chunk().filter(|_| word.len() <= IN_A_KEY) {
                Some(bytes) => {
                    let letters = u64::from_le_bytes(*bytes) & ((1 << (8 * word.len())) - 1);
                    runs.get(letters | u64::from(set) << 48, || read_run(word, before))
                }
                None => {
                    long = read_run(word, before);
                    &long
                }
            };
            let &Some((tile, count, named)) = run else {
                let word = String::from_utf8_lossy(word);
                return Err(format!("{word:?} is not a tile, as in 14, 2:14h or .*3"));
            };
            if count as usize > CELLS - length {
                return Err(rows::TOO_LARGE.into());
            }
            row[length] = tile;
            if (count != 1) & (tile != Tile::NONE) {
                row[length] = Tile::NONE;
                row[length..length + count as usize].fill(tile);
            }
            (length, start) = (length + count as usize, end + 1);
            // As a branch, it keeps each word from waiting for the one before.
            if named != set {
                std::hint::cold_path();
                set = named;
            }
        }
        Ok(&self.row[..length])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn any_row_reads_back_as_it_was_written(runs in prop::collection::vec((0..3_u16, prop_oneof![0..1100_u32, 0..Tile::INDICES], any::<bool>(), 1..4_usize), 0..40)) {
            let tile = |set, index, flipped: bool| Tile::new(set, index).and_then(|plain| if flipped { plain.with_flip_letter(b'h') } else { Some(plain) });
            let runs = runs.into_iter().flat_map(|(set, index, flipped, count)| vec![tile(set, index, flipped).unwrap_or_default(); count]);
            let row = Vec::from_iter(runs.chain(Tile::new(1, 7)));
            let text = Writer::default().write(Number { row: 0, plane: 0 }, &row).unwrap();
            prop_assert_eq!(Reader::default().read(&text[4..]).unwrap().to_vec(), row.clone());
            let spaced = text[4..].replace(' ', " \t ");
            prop_assert_eq!(Reader::default().read(&spaced).unwrap().to_vec(), row);
        }
    }
}
