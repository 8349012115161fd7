//! A tile layer's numbers, in each of their encodings, never unpacked past their declared size.

use super::node::{Node, Raw, Read};
use crate::import::map::Map;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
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
            let text = holder.content("data");
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            words
                .take(count + 1)
                .map(|word| word.parse().map_err(|_| not_a_tile(&word)))
                .collect::<Read<_>>()?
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
