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

/// How many bytes or tiles are looked at together.
const STRETCH: usize = u64::BITS as usize;

/// The places in a stretch that `is_end` accepts, as the bits of a word.
#[inline(always)]
fn ends_in(is_end: impl Fn(usize) -> bool) -> u64 {
    /// Multiplying by it brings the lowest bit of each byte together in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; STRETCH] = std::array::from_fn(|place| is_end(place).into());
    let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | gathered(eight))
}

/// The places of a word's bits, from the lowest.
#[inline(always)]
fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A run of tiles as text, with a space after it.
struct Word {
    bytes: [u8; LONGEST_WORD],
    length: u8,
    names_its_set: bool,
}

impl Word {
    /// `set` is the last one named.
    #[inline(never)]
    fn of(tile: Tile, count: u32, set: u16) -> Self {
        let (mut text, mut digits) = (Vec::<u8>::new(), itoa::Buffer::new());
        let names_its_set = tile != Tile::NONE && tile.set() != set;
        if names_its_set {
            text.extend(digits.format(tile.set()).bytes().chain([b':']));
        }
        match tile {
            Tile::NONE => text.push(b'.'),
            _ => text.extend(digits.format(tile.index()).bytes().chain(tile.flip_letters())),
        }
        if count > 1 {
            text.extend([b'*'].into_iter().chain(digits.format(count).bytes()));
        }
        let bytes = std::array::from_fn(|at| *text.get(at).unwrap_or(&b' '));
        Self { bytes, length: text.len() as u8 + 1, names_its_set }
    }
}

#[derive(Default)]
pub struct Writer {
    words: Memo<Word>,
    /// The row, and no tiles after it to the end of a stretch and one more.
    row: Vec<Tile>,
    text: Vec<u8>,
}

impl Writer {
    /// An empty row is not written.
    pub fn write(&mut self, number: Number, row: &[Tile]) -> Option<String> {
        let count = row.iter().rposition(|tile| *tile != Tile::NONE)? + 1;
        row[..count].clone_into(&mut self.row);
        self.row.resize(count.next_multiple_of(STRETCH) + 1, Tile::NONE);
        self.text.resize(self.text.len().max(count * LONGEST_WORD), 0);
        let (mut length, mut start, mut set) = (0, 0, Tilesets::SCENERY);
        let (text, words) = (&mut self.text[..], &mut self.words);
        for (tiles, first) in self.row.array_windows::<{ STRETCH + 1 }>().zip(0..).step_by(STRETCH)
        {
            for at in places(ends_in(|at| tiles[at] != tiles[at + 1])) {
                let (tile, count) = (tiles[at], first + at as u32 + 1 - start);
                start += count;
                let key = u64::from(tile.code()) | u64::from(count) << 32 | u64::from(set) << 48;
                let word = words.get(key, move || Word::of(tile, count, set));
                text[length..length + LONGEST_WORD].copy_from_slice(&word.bytes);
                length += usize::from(word.length);
                // As a branch, it keeps each word from waiting for the one before.
                if word.names_its_set {
                    std::hint::cold_path();
                    set = tile.set();
                }
            }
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
#[inline(never)]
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

/// A key is a tileset's number, then spaces, and then a word of up to `IN_A_KEY` bytes.
const KEY: usize = size_of::<u64>();
const IN_A_KEY: usize = KEY - size_of::<u16>();
const EMPTY_KEY: u64 = u64::from_le_bytes(*b"\0\0      ");

/// What a word stands for.
#[derive(Clone, Copy, Default)]
struct Run {
    tile: Tile,
    count: u16,
    /// Whether there is no more to do than put `tile` in the run's first cell.
    is_plain: bool,
}

impl Run {
    #[inline(never)]
    fn of_key(key: u64) -> Self {
        let (set, bytes) = (key as u16, key.to_le_bytes());
        let word = bytes[KEY - IN_A_KEY..].trim_ascii_start();
        match read_run(word, set) {
            Some((tile, count @ 0..=0xffff, named)) => Self {
                tile,
                count: count as u16,
                is_plain: named == set && (count == 1 || tile == Tile::NONE),
            },
            _ => Self::default(),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    runs: Memo<Run>,
    /// The row's text and a space, with room for a key before it, and filled up to a whole stretch.
    text: Vec<u8>,
    row: Vec<Tile>,
}

impl Reader {
    pub fn read(&mut self, text: &str) -> Result<&[Tile], String> {
        if text.len() > 4 * LONGEST_WORD * CELLS {
            return Err(rows::TOO_LARGE.into());
        }
        self.text.clear();
        [&[b' '; KEY], text.as_bytes(), b" "].iter().for_each(|part| self.text.extend(*part));
        self.text.resize(KEY + (text.len() + 1).next_multiple_of(STRETCH), b'.');
        self.row.clear();
        self.row.resize(CELLS + 1, Tile::NONE);
        let (mut length, mut start, mut set) = (0, 0, Tilesets::SCENERY);
        let (row, runs) = (&mut self.row[..=CELLS], &mut self.runs);
        for (bytes, first) in
            self.text.array_windows::<{ KEY + STRETCH }>().zip(0..).step_by(STRETCH)
        {
            for at in places(ends_in(|at| bytes[KEY + at] <= b' ')) {
                let size = first + at - start;
                start += size + 1;
                if size <= IN_A_KEY {
                    let before = u64::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
                    let word = !(u64::MAX >> (8 * size));
                    let key = before & word | EMPTY_KEY & !word | u64::from(set);
                    let run = runs.get(key, || Run::of_key(key));
                    if run.is_plain && length + usize::from(run.count) <= CELLS {
                        row[length] = run.tile;
                        length += usize::from(run.count);
                        continue;
                    }
                }
                std::hint::cold_path();
                let word = &text[start - 1 - size..start - 1];
                let Some((tile, count, named)) = read_run(word.as_bytes(), set) else {
                    return Err(format!("{word:?} is not a tile, as in 14, 2:14h or .*3"));
                };
                let cells = row[length..CELLS].get_mut(..count as usize).ok_or(rows::TOO_LARGE)?;
                cells.fill(tile);
                (length, set) = (length + cells.len(), named);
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
