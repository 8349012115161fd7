//! Takes out of pictures and sounds what their editors leave in them: names, paths and drafts.

use crate::files::Bytes;
use crate::logging::OrLog;
use crate::pack::source_format::wav_chunks;
use crate::pack::{animation, picture};
use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};
use resvg::usvg::{self, ImageHrefResolver};
use std::io::Cursor;
use std::sync::Arc;

/// The file with only what is drawn or heard, or `None` if it is not of a kind that is known.
pub fn strip(file: &str, bytes: &[u8]) -> Option<Bytes> {
    let stripped = if picture::is_svg(file) { svg(bytes) } else { binary(bytes) };
    stripped.map(Bytes::from)
}

fn binary(bytes: &[u8]) -> Option<Vec<u8>> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png(bytes),
        [0xff, 0xd8, ..] => jpeg(bytes),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(wav(bytes)),
        [b'O', b'g', b'g', b'S', ..] => vorbis(bytes),
        _ => None,
    }
}

/// Written afresh from what the renderer makes of it, so that nothing else can survive.
fn svg(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut options, embed) = (picture::svg_options(), ImageHrefResolver::default_data_resolver());
    options.image_href_resolver.resolve_data = Box::new(move |mime, data, options| {
        embed(mime, binary(&data).map_or(data, Arc::new), options)
    });
    let text = picture::svg_text("", bytes).or_warn("an SVG is not text")?;
    let rewrite = |text: &str| {
        let tree = usvg::Tree::from_str(text, &options).or_warn("an SVG was not read")?;
        let layout = usvg::WriteOptions { indent: usvg::Indent::None, ..Default::default() };
        Some(with_values_escaped(&tree.to_string(&layout)))
    };
    let written = rewrite(&text)?;
    let visible = without_invisible(&written)?;
    // Writing it again drops the patterns and masks that only the invisible parts used.
    Some(if visible == written { written } else { rewrite(&visible)? }.into_bytes())
}

/// The writer escapes only quotes, and an id may be a layer's name, such as "Head & body".
fn with_values_escaped(svg: &str) -> String {
    let escaped = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => part.replace('&', "&amp;").replace("&amp;quot;", "&quot;").replace('<', "&lt;"),
    };
    Vec::from_iter(svg.split('"').enumerate().map(escaped)).join("\"")
}

/// The parser drops what is not displayed, but keeps what is only invisible or wholly transparent.
fn without_invisible(svg: &str) -> Option<String> {
    let document = usvg::roxmltree::Document::parse(svg).or_warn("an SVG was not rewritten")?;
    let invisible = document.descendants().filter(|node| {
        node.attribute("visibility") == Some("hidden") || node.attribute("opacity") == Some("0")
    });
    let (mut kept, mut from) = (String::new(), 0);
    for range in invisible.map(|node| node.range()) {
        // One that is within the last has gone with it.
        if range.start >= from {
            kept.push_str(&svg[from..range.start]);
            from = range.end;
        }
    }
    Some(kept + &svg[from..])
}

fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    const DRAWN: [&[u8]; 6] = [b"IHDR", animation::CHUNK, b"PLTE", b"tRNS", b"IDAT", b"IEND"];
    let (signature, mut rest) = bytes.split_at_checked(8)?;
    let mut kept = signature.to_vec();
    while let Some(head) = rest.get(..8).filter(|_| !kept.ends_with(b"IEND\xae\x42\x60\x82")) {
        let length = u32::from_be_bytes(*head.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at(length.saturating_add(12).min(rest.len()));
        if DRAWN.contains(&&head[4..]) {
            kept.extend(chunk);
        }
        rest = after;
    }
    Some(kept)
}

fn jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let (mut kept, mut rest) = (bytes[..2].to_vec(), &bytes[2..]);
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let (segment, after) =
            rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
        // Comments, and all applications' segments but the two that say what the colours are.
        if !matches!(marker, 0xe1..=0xed | 0xef | 0xfe) {
            kept.extend(segment);
        }
        rest = after;
    }
    // Cameras append videos and other pictures after the end marker, which a scan cannot contain.
    let is_scan = rest.starts_with(&[0xff, START_OF_SCAN]);
    let end = memchr::memmem::find(rest, &END_OF_IMAGE).filter(|_| is_scan);
    Some([&kept, &rest[..end.map_or(rest.len(), |end| end + END_OF_IMAGE.len())]].concat())
}

fn wav(bytes: &[u8]) -> Vec<u8> {
    const HEARD: [&[u8; 4]; 3] = [b"fmt ", b"fact", b"data"];
    let mut kept = bytes[..12].to_vec();
    for (_, contents) in wav_chunks(bytes).filter(|(name, _)| HEARD.contains(name)) {
        let padded_end = contents.end.saturating_add(contents.len() % 2);
        kept.extend(&bytes[contents.start - 8..padded_end.min(bytes.len())]);
    }
    let length = kept.len() as u32 - 8;
    kept[4..8].copy_from_slice(&length.to_le_bytes());
    kept
}

fn vorbis(bytes: &[u8]) -> Option<Vec<u8>> {
    const COMMENTS: &[u8] = b"\x03vorbis";
    let (mut reader, mut writer) =
        (PacketReader::new(Cursor::new(bytes)), PacketWriter::new(Vec::new()));
    while let Some(packet) = reader.read_packet().or_warn("an OGG file was not read")? {
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (_, true) => PacketWriteEndInfo::EndPage,
            _ => PacketWriteEndInfo::NormalPacket,
        };
        let (serial, position) = (packet.stream_serial(), packet.absgp_page());
        let data = match packet.data.starts_with(COMMENTS) {
            // No vendor, no comments, and the bit that ends the header.
            true => [COMMENTS, &[0; 8], &[1]].concat(),
            false => packet.data,
        };
        writer
            .write_packet(data, serial, end, position)
            .or_warn("an OGG file was not rewritten")?;
    }
    Some(writer.into_inner())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_jpeg_loses_what_was_appended_to_it() {
        let picture = b"\xff\xd8\xff\xda\0\x02scan\xff\0\xff\xd9";
        let with_a_video = [&picture[..], b"video"].concat();
        assert_eq!(*super::strip("a.jpg", &with_a_video).unwrap(), *picture);
    }
}
