//! A row of tiles in a file: `2:14 15h .*3 15*2`. A tileset's number is written where it changes,
//! `.` is no tile, and `*` repeats.
//!
//! A large map is millions of plain indices, so those go by a way with no branch to mispredict.

use super::{Tile, Tilesets};
use crate::base::grid::Content;
use crate::base::grid::rows::{self, Number};
use crate::base::limits;

/// Each index of up to three digits with a space after it, and how many bytes those are.
static WORDS: [([u8; 4], usize); 1000] = {
    let (mut words, mut index) = ([([b' '; 4], 0); 1000], 0);
    while index < words.len() {
        let length = if index == 0 { 1 } else { index.ilog10() as usize + 1 };
        let (mut place, mut rest) = (length, index);
        while place > 0 {
            place -= 1;
            (words[index].0[place], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        words[index].1 = length + 1;
        index += 1;
    }
    words
};

fn write_number(number: u32, text: &mut Vec<u8>) {
    match WORDS.get(number as usize) {
        Some((word, length)) => {
            text.extend_from_slice(word);
            text.truncate(text.len() - word.len() + length - 1);
        }
        None => text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// An empty row is not written.
pub fn write(number: Number, row: &[Tile]) -> Option<String> {
    let mut row = &row[..=row.iter().rposition(|tile| *tile != Tile::NONE)?];
    let (mut text, mut set) = (number.to_string().into_bytes(), Tilesets::SCENERY);
    text.reserve(4 * row.len());
    while let [tile, rest @ ..] = row {
        let plain = tile.code().wrapping_sub(u32::from(set) * Tile::INDICES);
        if let Some((word, length)) =
            WORDS.get(plain as usize).filter(|_| rest.first() != Some(tile))
        {
            text.extend_from_slice(word);
            text.truncate(text.len() - word.len() + length);
            row = rest;
            continue;
        }
        if *tile == Tile::NONE {
            text.push(b'.');
        } else {
            if std::mem::replace(&mut set, tile.set()) != tile.set() {
                write_number(set.into(), &mut text);
                text.push(b':');
            }
            write_number(tile.index(), &mut text);
            text.extend(tile.flip_letters());
        }
        let count = row.iter().take_while(|next| *next == tile).count();
        if count > 1 {
            text.push(b'*');
            write_number(count as u32, &mut text);
        }
        text.push(b' ');
        row = &row[count..];
    }
    text.pop();
    String::from_utf8(text).ok()
}

/// One to three digits and a space at the front: their value, and how many bytes they take.
#[inline]
fn plain_index(text: &[u8]) -> Option<(u32, usize)> {
    // Digits become 0 to 9, and only those do not reach the top bit when 118 is added.
    let values = u32::from_le_bytes(*text.first_chunk()?) ^ 0x3030_3030;
    let length = ((values.wrapping_add(0x7676_7676) | values) & 0x8080_8080).trailing_zeros() / 8;
    if !(1..4).contains(&length) || text[length as usize] != b' ' {
        return None;
    }
    let [_, hundreds, tens, ones] = (values << (32 - 8 * length)).to_le_bytes().map(u32::from);
    Some((100 * hundreds + 10 * tens + ones, length as usize + 1))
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

/// Takes a word off the front: a tile, and how many of it.
#[inline]
fn read_run(rest: &mut &[u8], set: &mut u16) -> Option<(Tile, usize)> {
    let mut tile = Tile::NONE;
    if let [b'.', after @ ..] = *rest {
        *rest = after;
    } else {
        let mut index = digits(rest)?;
        if let [b':', after @ ..] = *rest {
            (*set, *rest) = (index.try_into().ok()?, after);
            index = digits(rest)?;
        }
        tile = Tile::new(*set, index)?;
        while let [letter @ b'a'..=b'z', after @ ..] = *rest {
            (tile, *rest) = (tile.with_flip_letter(*letter)?, after);
        }
    }
    let mut count = 1;
    if let [b'*', after @ ..] = *rest {
        *rest = after;
        count = digits(rest)?;
    }
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some((tile, count as usize))
}

/// Replaces what `row` holds.
pub fn read(text: &str, row: &mut Vec<Tile>) -> Result<(), String> {
    let (mut rest, mut set) = (text.trim_ascii().as_bytes(), Tilesets::SCENERY);
    row.clear();
    while !rest.is_empty() {
        let has_room = row.len() < limits::CELLS as usize;
        if let Some((index, length)) = plain_index(rest).filter(|_| has_room) {
            row.extend(Tile::new(set, index));
            rest = &rest[length..];
        } else {
            let word = rest;
            let (tile, count) = read_run(&mut rest, &mut set).ok_or_else(|| {
                let word = word.split(u8::is_ascii_whitespace).next().unwrap_or_default();
                format!("{:?} is not a tile, as in 14, 2:14h or .*3", String::from_utf8_lossy(word))
            })?;
            if count > limits::CELLS as usize - row.len() {
                return Err(rows::TOO_LARGE.into());
            }
            row.resize(row.len() + count, tile);
        }
        rest = rest.trim_ascii_start();
    }
    Ok(())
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
            let (row, mut back) = (Vec::from_iter(runs.chain(Tile::new(1, 7))), Vec::new());
            read(&write(Number { row: 0, plane: 0 }, &row).unwrap()[4..], &mut back).unwrap();
            prop_assert_eq!(back, row);
        }
    }
}
