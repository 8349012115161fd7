//! A tile layer's numbers, in each of their encodings, never unpacked past their declared size.

use super::node::{Node, Raw, Read};
use crate::import::map::Map;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::hint::select_unpredictable;
use std::io::Read as _;
use triptych_core::base::grid::Area;
use triptych_core::base::limits;
use triptych_core::{IVec2, ivec2};

pub struct Chunk {
    pub area: Area,
    /// Row by row.
    pub gids: Vec<u32>,
}

pub fn from_base64(node: &Node, text: &str) -> Read<Vec<u8>> {
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(letters);
    decoded.map_err(|error| node.fault(format!("the data is not base64: {error}")))
}

fn unpack(node: &Node, packed: &[u8], compression: &str, most: u64) -> Read<Vec<u8>> {
    let damaged = |error: &dyn std::fmt::Display| {
        node.fault(format!("the {compression} data is damaged or cut short: {error}"))
    };
    let reader: Box<dyn std::io::Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        other => {
            return Err(
                node.fault(format!("the compression “{other:.40}” is not gzip, zlib or zstd"))
            );
        }
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}

/// Up to about so many numbers, or else the first word that is none.
fn from_csv(text: &str, most: usize) -> Result<Vec<u32>, String> {
    let mut gids = Vec::new();
    for line in text.lines() {
        if gids.len() < most && !add_plain(line.trim(), most, &mut gids) {
            for word in line.split(',').map(str::trim).filter(|word| !word.is_empty()).take(most) {
                gids.push(word.parse().map_err(|_| word)?);
            }
        }
    }
    Ok(gids)
}

/// Adds a line's numbers, if it is as Tiled writes them: only digits and single commas. That needs
/// no branch, unlike cutting it into words.
fn add_plain(line: &str, most: usize, gids: &mut Vec<u32>) -> bool {
    let (line, before) = (line.strip_suffix(',').unwrap_or(line), gids.len());
    if line.len() > 11 * most {
        return false;
    }
    gids.resize(before + line.len() + 1, 0);
    let (mut place, mut value, mut was_comma, mut is_plain) = (before, 0_u64, true, true);
    for byte in line.bytes() {
        let (digit, is_comma) = (byte.wrapping_sub(b'0'), byte == b',');
        gids[place] = value as u32;
        place += usize::from(is_comma);
        value =
            select_unpredictable(is_comma, 0, value.wrapping_mul(10).wrapping_add(digit.into()));
        is_plain &= ((digit < 10) | (is_comma & !was_comma)) & (value <= u64::from(u32::MAX));
        was_comma = is_comma;
    }
    gids[place] = value as u32;
    is_plain &= !was_comma;
    gids.truncate(if is_plain { place + 1 } else { before });
    is_plain
}

/// `holder` has the numbers, and `data` says how they are encoded.
fn gids(holder: &Node, data: &Node, count: usize) -> Read<Vec<u32>> {
    let not_a_tile = |word: &dyn std::fmt::Display| {
        holder.fault(format!("“{:.20}” is not a tile's number", word.to_string()))
    };
    let gids: Vec<u32> = match (&*data.string("encoding"), &holder.raw) {
        (_, Raw::Json(value, _)) if let Some(items) = value["data"].as_array() => {
            let gid = |item: &serde_json::Value| {
                item.as_u64().and_then(|gid| gid.try_into().ok()).ok_or_else(|| not_a_tile(item))
            };
            items.iter().map(gid).collect::<Read<_>>()?
        }
        ("base64", _) => {
            let packed = from_base64(holder, &holder.content("data"))?;
            let bytes = unpack(holder, &packed, &data.string("compression"), 4 * count as u64 + 4)?;
            bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()
        }
        ("csv", _) => {
            from_csv(&holder.content("data"), count + 1).map_err(|word| not_a_tile(&word))?
        }
        ("", _) => holder
            .list(&["tile"], "")
            .iter()
            .map(|tile| Ok(tile.whole("gid")?.unwrap_or(0)))
            .collect::<Read<_>>()?,
        (other, _) => {
            return Err(data.fault(format!("the encoding “{other:.40}” is not csv or base64")));
        }
    };
    match gids.len() {
        found if found > count => Err(holder.fault(format!("the data unpacks past the limit of its layer, which has {count} cells"))),
        found if found < count => Err(holder.fault(format!("the data has {found} tiles, and its layer has {count} cells; it may have been cut short"))),
        _ => Ok(gids),
    }
}

/// `size` is the map's, for a layer that gives none. An infinite map's means nothing.
pub fn chunks(layer: &Node, size: IVec2, infinite: bool) -> Read<Vec<Chunk>> {
    const FARTHEST: i32 = 1 << 24;
    let Some(data) = (if layer.is_json() { Some(layer.clone()) } else { layer.child("data") })
    else {
        return Ok(Vec::new());
    };
    let listed = data.list(&["chunk"], "chunks");
    let is_bare = || data.content("data").trim().is_empty() && data.child("tile").is_none();
    if listed.is_empty() && infinite && is_bare() {
        return Ok(Vec::new());
    }
    let whole = listed.is_empty().then_some((layer, &data));
    let mut cells = 0;
    let read = |(sized, holder): (&Node, &Node)| {
        let size = ivec2(
            sized.whole("width")?.unwrap_or(size.x),
            sized.whole("height")?.unwrap_or(size.y),
        );
        Map::check_size(size.as_vec2()).map_err(|cause| sized.fault(cause))?;
        let corner = ivec2(sized.whole("x")?.unwrap_or(0), sized.whole("y")?.unwrap_or(0));
        let area = Area::at(
            corner.clamp(IVec2::splat(-FARTHEST), IVec2::splat(FARTHEST)),
            size.max(IVec2::ZERO),
        );
        cells += area.count();
        if cells > Area::ALL.grown(limits::CELLS / 32).count() {
            return Err(sized.fault("the layer is past the limit of 2,048 cells a side"));
        }
        Ok(Chunk { area, gids: gids(holder, &data, area.count() as usize)? })
    };
    listed.iter().map(|chunk| (chunk, chunk)).chain(whole).map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::from_csv;

    #[test]
    fn numbers_are_read_however_they_are_spaced_and_other_words_are_named() {
        let text = "\n1,20,4294967295,\r\n 0 , 7,,8\n\n9";
        assert_eq!(from_csv(text, 99), Ok(vec![1, 20, u32::MAX, 0, 7, 8, 9]));
        for word in ["4294967296", "18446744073709551617", "1 2", "x"] {
            assert_eq!(from_csv(&format!("3,{word},4"), 99), Err(word.into()));
        }
    }
}
