#[path = "../../../tests/support/asset_files.rs"]
mod asset_files;

use super::*;
use asset_files::*;
use triptych_player::audio::Decoder;
use triptych_player::pack::assets::PictureFile;
use triptych_player::pack::picture::Picture;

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
