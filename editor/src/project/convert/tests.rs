use super::*;
use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};
use triptych_player::audio::Decoder;
use triptych_player::pack::assets::PictureFile;
use triptych_player::pack::picture::Picture;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its length, which counts itself, and then its parts.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

/// Three frames of one red pixel, tagged to play back and forth. A hidden group has a blue one.
fn aseprite() -> Vec<u8> {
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

fn gif(frames: usize) -> Vec<u8> {
    let frame = |index: usize| {
        let image = RgbaImage::from_pixel(2, 2, Rgba([RED, BLUE][index % 2]));
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms([50, 200][index % 2], 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames((0..frames).map(frame)).unwrap();
    bytes
}

/// 80 pixels wide and 40 high, as a camera that was held on its side writes it.
fn sideways_jpeg() -> Vec<u8> {
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg).encode_image(&image::RgbImage::new(80, 40)).unwrap();
    let exif = [b"Exif\0\0II", &words(&[42, 8, 0, 1, 0x112, 3, 1, 0, 6, 0, 0, 0])[..]].concat();
    [&jpeg[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], &exif, &jpeg[2..]].concat()
}

/// Silence at 128 kbit/s, in frames of 1,152 samples, after an empty tag.
fn mp3(frames: usize) -> Vec<u8> {
    let frame = [&[0xff, 0xfb, 0x90, 0xc0][..], &[0; 413]].concat();
    [&b"ID3\x04\0\0\0\0\0\x02\0\0"[..], &frame.repeat(frames)].concat()
}

/// One block of 192 samples, all at a quarter of full scale.
fn flac() -> Vec<u8> {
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

fn wav(format: &[u16], claimed: u32, data: &[u8]) -> Vec<u8> {
    let (format, claimed) = (words(format), claimed.to_le_bytes());
    let length = (format.len() as u32).to_le_bytes();
    [&b"RIFF\xff\xff\xff\x7fWAVEfmt "[..], &length, &format, b"data", &claimed, data].concat()
}

/// One block of 505 samples, which stay at a quarter of full scale.
fn adpcm() -> Vec<u8> {
    let block = [&words(&[0x2000, 0])[..], &[0; 252]].concat();
    wav(&[0x11, 1, 22_050, 0, 11_177, 0, 256, 4, 2, 505], 256, &block)
}

fn piped(claimed: u32) -> Vec<u8> {
    wav(&[1, 1, 22_050, 0, 44_100, 0, 2, 16], claimed, &words(&[0x2000; 300]))
}

fn picture(bytes: Vec<u8>) -> (Picture, PictureFile) {
    let png = for_shipping("a", bytes.into()).unwrap();
    (Picture::decode("a", &png).unwrap(), PictureFile::new("a", png, Default::default()))
}

fn heard(bytes: Bytes) -> Vec<f32> {
    let (mut decoder, mut frames) = (Decoder::open(bytes).unwrap(), Vec::new());
    while decoder.read(&mut frames).unwrap() {}
    frames.iter().map(|frame| frame.left).collect()
}

#[test]
fn an_aseprite_file_keeps_its_times_and_tags_and_shows_only_visible_layers() {
    let (picture, file) = picture(aseprite());
    assert_eq!(picture.rasterise(&file.sheet, 0, [1, 1])[(0, 0)].0, RED);
    let animation = file.animation.unwrap();
    assert_eq!(animation.ticks, [6, 3, 30]);
    assert_eq!((&*animation.tags[0].name, &*animation.tags[0].frames), ("run", &[0, 1, 2, 1][..]));
}

#[test]
fn a_gif_plays_each_frame_for_its_own_time_and_no_empty_one() {
    let (picture, file) = picture(gif(65));
    let shown =
        |age| picture.rasterise(&file.sheet, file.playback().frame_at(age), [2, 2])[(0, 0)].0;
    assert_eq!([0, 2, 3, 14, 15].map(shown), [RED, RED, BLUE, BLUE, RED]);
    assert_eq!(file.playback().frame_at(32 * 15 + 3), 0);
}

#[test]
fn a_photograph_stands_upright() {
    assert_eq!(picture(sideways_jpeg()).0.size().to_array(), [40.0, 80.0]);
}

#[test]
fn each_kind_of_sound_plays_whole() {
    let cases = [(flac(), 192), (adpcm(), 505), (piped(u32::MAX), 300), (piped(0x7fff_f000), 300)];
    for (bytes, length) in cases {
        assert_eq!(heard(for_shipping("a", bytes.into()).unwrap()), vec![0.25; length]);
    }
    assert_eq!(heard(for_shipping("a", mp3(4).into()).unwrap()).len(), 4 * 1152);
}

#[test]
fn a_long_mp3_ships_as_an_ogg_of_the_same_length_and_the_same_bytes_each_time() {
    let shipped = || for_shipping("a", mp3(80).into()).unwrap();
    assert!(shipped().starts_with(b"OggS") && shipped() == shipped());
    assert_eq!(heard(shipped()).len(), 80 * 1152);
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let with = |at: usize, claims: &[u16]| {
        let mut bytes = aseprite();
        bytes.splice(at..at + 2 * claims.len(), words(claims));
        bytes
    };
    let cases = [
        (gif(1025), "1,024 frames"),
        (with(6, &[60_000]), "1,024 frames"),
        (with(8, &[20_000]), "16,384"),
        (with(6, &[4, 8000, 8000]), "256 MB"),
    ];
    for (bytes, limit) in cases {
        let message = check("a.gif", &bytes.into()).unwrap_err().to_string();
        assert!(message.starts_with("a.gif: ") && message.contains(limit), "{message}");
    }
}

#[test]
fn damage_anywhere_in_a_file_gives_an_error_that_names_it_or_none() {
    let pictures = [aseprite(), gif(2), sideways_jpeg()].map(|bytes| ("a.png", bytes));
    let sounds = [mp3(2), flac(), adpcm(), piped(u32::MAX)].map(|bytes| ("a.wav", bytes));
    for (file, whole) in pictures.into_iter().chain(sounds) {
        assert!(check(file, &whole[..20].into()).is_err());
        for at in 0..whole.len().min(320) {
            let mut changed = whole.clone();
            changed[at] ^= 0x81;
            let errors = [&changed, &whole[..at]].map(|bytes| check(file, &bytes.into()).err());
            assert!(errors.iter().flatten().all(|error| error.to_string().starts_with(file)));
        }
    }
}
