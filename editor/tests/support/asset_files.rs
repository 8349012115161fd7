//! The least file of each format that is converted, for tests and for the fuzzer.

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its length, which counts itself, and then its parts.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

/// Three frames of one red pixel, tagged to play back and forth. A hidden group has a blue one.
pub fn aseprite() -> Vec<u8> {
    let layer = |flags, kind, depth| {
        sized(&[&words(&[0x2004, flags, kind, depth, 0, 0, 0]), &[255, 0, 0, 0], &words(&[0])])
    };
    let cel = |layer, colour: [u8; 4]| {
        sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &[0; 9], &words(&[1, 1]), &colour])
    };
    let tag = [&words(&[0, 2])[..], &[2], &[0; 12], &words(&[3]), b"run"].concat();
    let tags = sized(&[&words(&[0x2018, 1]), &[0; 8], &tag]);
    let frame = |milliseconds, chunks: &[Vec<u8>]| {
        let count = chunks.len() as u16;
        sized(&[&words(&[0xf1fa, count, milliseconds, 0, count, 0]), &chunks.concat()])
    };
    let first = [layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1), tags, cel(0, RED), cel(2, BLUE)];
    let frames = [frame(100, &first), frame(50, &[cel(0, RED)]), frame(500, &[cel(0, RED)])];
    sized(&[&words(&[0xa5e0, 3, 1, 1, 32]), &[0; 114], &frames.concat()])
}

pub fn gif(frames: usize) -> Vec<u8> {
    let frame = |index: usize| {
        let image = RgbaImage::from_pixel(2, 2, Rgba([RED, BLUE][index % 2]));
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms([50, 200][index % 2], 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames((0..frames).map(frame)).expect("it can be encoded");
    bytes
}

/// 80 pixels wide and 40 high, as a camera that was held on its side writes it.
pub fn sideways_jpeg() -> Vec<u8> {
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg)
        .encode_image(&image::RgbImage::new(80, 40))
        .expect("it can be encoded");
    let exif = [b"Exif\0\0II", &words(&[42, 8, 0, 1, 0x112, 3, 1, 0, 6, 0, 0, 0])[..]].concat();
    [&jpeg[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], &exif, &jpeg[2..]].concat()
}

/// Silence at 128 kbit/s, in frames of 1,152 samples, after an empty tag.
pub fn mp3(frames: usize) -> Vec<u8> {
    let frame = [&[0xff, 0xfb, 0x90, 0xc0][..], &[0; 413]].concat();
    [&b"ID3\x04\0\0\0\0\0\x02\0\0"[..], &frame.repeat(frames)].concat()
}

/// One block of 192 samples, all at a quarter of full scale.
pub fn flac() -> Vec<u8> {
    let crc = |bytes: &[u8], polynomial: u32, bits: u32| {
        let shift = |sum: u32, _| (sum << 1) ^ if sum >> (bits - 1) == 1 { polynomial } else { 0 };
        bytes.iter().fold(0, |sum, byte| (0..8).fold(sum ^ (u32::from(*byte) << (bits - 8)), shift))
    };
    let about = (44_100_u64 << 44 | 15 << 36 | 192).to_be_bytes();
    let mut block = vec![0xff, 0xf8, 0x19, 0x08, 0];
    block.extend([crc(&block, 0x107, 8) as u8, 0, 0x20, 0]);
    block.extend((crc(&block, 0x1_8005, 16) as u16).to_be_bytes());
    [&b"fLaC\x80\0\0\x22\0\xc0\0\xc0"[..], &[0; 6], &about, &[0; 16], &block].concat()
}

pub fn wav(format: &[u16], claimed: u32, data: &[u8]) -> Vec<u8> {
    let (format, claimed) = (words(format), claimed.to_le_bytes());
    let length = (format.len() as u32).to_le_bytes();
    [&b"RIFF\xff\xff\xff\x7fWAVEfmt "[..], &length, &format, b"data", &claimed, data].concat()
}

/// One block of 505 samples, which stay at a quarter of full scale.
pub fn adpcm() -> Vec<u8> {
    let block = [&words(&[0x2000, 0])[..], &[0; 252]].concat();
    wav(&[0x11, 1, 22_050, 0, 11_177, 0, 256, 4, 2, 505], 256, &block)
}

pub fn piped(claimed: u32) -> Vec<u8> {
    wav(&[1, 1, 22_050, 0, 44_100, 0, 2, 16], claimed, &words(&[0x2000; 300]))
}
