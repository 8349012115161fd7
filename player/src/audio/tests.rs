//! What comes out of the mixer, rendered offline.

use std::{collections::BTreeSet, f32::consts::TAU, ops::Range};

use kira::Frame;

use super::composition::{Composition, Note};
use super::offline::{OfflineMixer, wav};
use super::sequencer::MAX_VOICES;
use super::*;

const RATE: u32 = 48_000;
/// Whole tunes are rendered at a lower rate, to keep the tests quick.
const DRAFT_RATE: u32 = 16_000;
/// kira cuts samples off at 1, so a clipped mix peaks at exactly that.
const UNCLIPPED: f32 = 0.9;
const SILENT: f32 = 1e-6;

fn tune(name: &str) -> Composition {
    let composition = library::tune(name).expect("built in");
    composition.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn effect(name: &str) -> Composition {
    let composition = library::effect(name).expect("built in");
    composition.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn tone(hertz: f32, seconds: f32) -> Bytes {
    let frames: Vec<_> = (0..(seconds * RATE as f32) as u32)
        .map(|i| Frame::from_mono(0.5 * (TAU * hertz * i as f32 / RATE as f32).sin()))
        .collect();
    wav(&frames, RATE)
}

fn files<const N: usize>(files: [(&str, Bytes); N]) -> BTreeMap<String, Lazy<Bytes>> {
    files.map(|(name, bytes)| (name.to_owned(), bytes.into())).into()
}

fn offline_with<const N: usize>(recordings: [(&str, Bytes); N]) -> OfflineMixer {
    let mut offline = OfflineMixer::at(RATE);
    offline.mixer.set_recordings(files(recordings));
    offline
}

fn heard_alone(name: &str, seconds: f64) -> Vec<Frame> {
    let mut offline = OfflineMixer::at(RATE);
    offline.mixer.play(name, 0.0);
    offline.listen(seconds)
}

fn during(frames: &[Frame], seconds: Range<f32>) -> &[Frame] {
    let index = |seconds: f32| (seconds * RATE as f32).round() as usize;
    &frames[index(seconds.start)..index(seconds.end)]
}

fn peak(frames: &[Frame]) -> f32 {
    let samples = frames.iter().flat_map(|frame| [frame.left, frame.right]);
    samples.map(f32::abs).max_by(f32::total_cmp).unwrap_or(0.0)
}

fn mean(frames: &[Frame], of: impl Fn(&Frame) -> f32) -> f64 {
    frames.iter().map(|it| f64::from(of(it))).sum::<f64>() / frames.len() as f64
}

fn rms_decibels(frames: &[Frame]) -> f64 {
    10.0 * mean(frames, |it| (it.left.powi(2) + it.right.powi(2)) / 2.0).log10()
}

/// The amplitude of one frequency in the left channel.
fn strength(frames: &[Frame], hertz: f32) -> f32 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (i, frame) in frames.iter().enumerate() {
        let (sin, cos) = (TAU * hertz * i as f32 / RATE as f32).sin_cos();
        real += frame.left * cos;
        imaginary += frame.left * sin;
    }
    2.0 * f32::hypot(real, imaginary) / frames.len() as f32
}

fn cycles(frames: &[Frame]) -> usize {
    let rising = |pair: &&[Frame]| pair[0].left < 0.0 && pair[1].left >= 0.0;
    frames.windows(2).filter(rising).count()
}

#[test]
fn every_source_parses_and_has_voices_to_spare() {
    let tunes = [
        "boss", "cavern", "foundry", "frost", "harbour", "lullaby", "meadow", "menu", "moonrise",
        "play", "stroll",
    ];
    assert_eq!(Vec::from_iter(tune_names()), tunes);
    let effects = effect_names().map(|name| (name, effect(name)));
    for (name, composition) in effects.chain(tune_names().map(|name| (name, tune(name)))) {
        let mut changes = Vec::new();
        for note in &composition.notes {
            for layer in &composition.instruments[note.part] {
                let end = note.start + f64::from(layer.envelope.end(note.held));
                changes.extend([(note.start, 1), (end, -1)]);
            }
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut sounding = 0;
        for (time, change) in changes {
            sounding += change;
            assert!(sounding < MAX_VOICES as i32, "{name} at {time} s");
        }
    }
}

#[test]
fn tunes_last_half_a_minute_with_melody_bass_and_harmony() {
    const C3: f32 = 48.0;
    const C4: f32 = 60.0;
    for name in tune_names() {
        let composition = tune(name);
        assert!(composition.seconds >= 30.0, "{name}");
        let (mut melody, mut bass, mut harmony) = (false, false, false);
        for part in 0..composition.instruments.len() {
            let notes: Vec<&Note> = composition.notes.iter().filter(|it| it.part == part).collect();
            let keys = BTreeSet::from_iter(notes.iter().map(|note| note.key as i32));
            let centre = notes.iter().map(|note| note.key).sum::<f32>() / notes.len() as f32;
            let chords = notes.windows(3).any(|it| it[0].start == it[2].start);
            // A broken chord has as many keys as a melody, but no rhythm.
            let lengths = BTreeSet::from_iter(notes.iter().map(|it| (it.held * 20.0) as i32));
            melody |= !chords && lengths.len() >= 4 && keys.len() >= 8 && centre > C4;
            bass |= keys.len() >= 4 && centre < C3;
            harmony |= chords;
        }
        assert_eq!((melody, bass, harmony), (true, true, true), "{name}");
    }
}

#[test]
fn tunes_are_equally_loud_and_loop_without_a_jump_or_clipping() {
    for name in tune_names() {
        let mut offline = OfflineMixer::at(DRAFT_RATE);
        offline.mixer.set_tune(Some(name));
        let once = offline.listen(tune(name).seconds);
        let again = offline.listen(2.0);

        assert!(peak(&once) < 0.8, "{name} leans on the limiter");
        assert!(mean(&once, |it| it.left).abs() < 1e-3, "{name} is offset");
        let level = rms_decibels(&once);
        assert!((-21.5..-19.5).contains(&level), "{name} is at {level} dB");
        assert!(rms_decibels(&again) > level - 6.0, "{name} stops");

        let end = &once[once.len() - DRAFT_RATE as usize / 20..];
        let jump = |a: Frame, b: Frame| peak(&[a - b]);
        let steps = end.windows(2).map(|pair| jump(pair[0], pair[1]));
        let seam = jump(end[end.len() - 1], again[0]);
        assert!(seam <= steps.fold(0.0, f32::max), "{name} jumps by {seam}");
    }
}

#[test]
fn a_note_rings_across_the_loop_point() {
    let source = r#"(step: 0.1, instruments: {"long": [(envelope: Struck(0.01, 4))]},
        parts: {"long": (level: -6, notes: ".:4 A4")})"#;
    let composition = Composition::read(source, &BTreeMap::new()).expect("valid source");
    let mut offline = OfflineMixer::at(RATE);
    let bus = &mut offline.mixer.buses.as_mut().expect("open").music;
    let tune = sequencer::Sequencer::looping(composition);
    bus.recorded.play(tune).expect("room on the track");
    let heard = offline.listen(1.0);
    assert!(strength(during(&heard, 0.5..0.6), 440.0) > 0.3);
}

#[test]
fn effects_are_audible_and_start_and_end_at_rest() {
    for name in effect_names() {
        let frames = sequencer::render(effect(name)).frames;
        let loudest = peak(&frames);
        assert!((0.03..0.8).contains(&loudest), "{name} peaks at {loudest}");
        assert!(peak(&frames[..1]) < 0.02, "{name} starts with a click");
        assert!(peak(&frames[frames.len() - 8..]) < 1e-3, "{name} is cut");
        assert!(mean(&frames, |it| it.left).abs() < 2e-3, "{name} is offset");
    }
}

#[test]
fn a_barrage_over_a_tune_does_not_clip() {
    let mut offline = OfflineMixer::at(RATE);
    offline.mixer.set_tune(Some("boss"));
    for _ in 0..60 {
        for name in effect_names() {
            offline.mixer.play(name, 1.0);
        }
        assert!(peak(&offline.listen(1.0 / 60.0)) < UNCLIPPED);
    }
}

#[test]
fn fifty_calls_in_a_frame_sound_like_one() {
    let mut offline = OfflineMixer::at(RATE);
    for _ in 0..50 {
        offline.mixer.play("firework", 0.0);
    }
    assert!(offline.listen(0.3) == heard_alone("firework", 0.3));
}

#[test]
fn a_long_effect_played_every_frame_does_not_pile_up() {
    let level = wav(&[Frame::from_mono(0.1); 2 * RATE as usize], RATE);
    let mut offline = offline_with([("drone", level)]);
    let mut loudest: f32 = 0.0;
    for _ in 0..60 {
        offline.mixer.play("drone", 0.0);
        loudest = loudest.max(peak(&offline.listen(1.0 / 60.0)));
    }
    assert!((0.29..0.45).contains(&loudest), "{loudest}");
}

#[test]
fn repeats_vary_in_pitch_unless_they_are_jingles() {
    let pitches = |name| {
        let mut offline = offline_with([(name, tone(2000.0, 0.3))]);
        BTreeSet::from_iter((0..6).map(|_| {
            offline.mixer.play(name, 0.0);
            cycles(during(&offline.listen(0.4), 0.01..0.21))
        }))
    };
    assert!(pitches("shoot").len() >= 4);
    assert!(pitches("new_name").len() >= 4);
    for jingle in ["win", "game_over", "high_score"] {
        assert_eq!(pitches(jingle).len(), 1, "{jingle}");
    }
}

#[test]
fn an_effect_is_heard_on_its_side() {
    let mut offline = OfflineMixer::at(RATE);
    offline.mixer.play("hit", -1.0);
    let heard = offline.listen(0.1);
    assert!(mean(&heard, |it| it.left.abs()) > 2.0 * mean(&heard, |it| it.right.abs()));
}

#[test]
fn unknown_names_and_zero_volume_are_silent() {
    let mut offline = OfflineMixer::at(RATE);
    offline.mixer.set_tune(Some("nothing"));
    offline.mixer.play("nothing", 0.0);
    assert!(peak(&offline.listen(0.2)) < SILENT);

    offline.mixer.set_volumes(0.0, f32::NAN);
    offline.listen(0.02);
    offline.mixer.set_tune(Some("play"));
    offline.mixer.play("hurt", 0.0);
    assert!(peak(&offline.listen(0.5)) < SILENT);
}

#[test]
fn each_volume_scales_its_own_sounds() {
    let mut offline = offline_with([("play", tone(500.0, 1.0)), ("win", tone(900.0, 1.0))]);
    offline.mixer.set_volumes(0.5, 0.2);
    offline.mixer.set_tune(Some("play"));
    offline.mixer.play("win", 0.0);
    let heard = offline.listen(0.6);
    assert!((strength(during(&heard, 0.5..0.6), 500.0) - 0.25).abs() < 0.01);
    assert!((strength(during(&heard, 0.5..0.6), 900.0) - 0.1).abs() < 0.01);
}

#[test]
fn a_recording_replaces_a_built_in_until_it_is_taken_away() {
    let mut offline = offline_with([("win", tone(3000.0, 0.1))]);
    offline.mixer.play("win", 0.0);
    let heard = offline.listen(0.3);
    assert!(strength(during(&heard, 0.0..0.1), 3000.0) > 0.45);
    assert!(peak(during(&heard, 0.15..0.3)) < SILENT);

    offline.mixer.set_recordings(files([]));
    offline.mixer.play("win", 0.0);
    assert!(peak(during(&offline.listen(0.3), 0.15..0.3)) > 0.05);
}

#[test]
fn a_name_is_heard_in_any_letter_case() {
    let mut offline = offline_with([("anthem", tone(500.0, 1.0))]);
    offline.mixer.set_tune(Some("Anthem"));
    assert!(strength(during(&offline.listen(0.6), 0.5..0.6), 500.0) > 0.45);
    assert!(heard_alone("WIN", 0.2) == heard_alone("win", 0.2));
}

#[test]
fn a_damaged_recording_leaves_the_built_in() {
    let mut offline = offline_with([("win", Bytes::from(*b"RIFF"))]);
    offline.mixer.play("win", 0.0);
    assert!(offline.listen(0.2) == heard_alone("win", 0.2));
}

#[test]
fn the_cross_fade_takes_four_tenths_of_a_second() {
    let mut offline = offline_with([("menu", tone(500.0, 0.1)), ("play", tone(2000.0, 0.1))]);
    offline.mixer.set_tune(Some("menu"));
    offline.listen(0.5);
    let mut heard = Vec::new();
    for _ in 0..30 {
        offline.mixer.set_tune(Some("play"));
        heard.extend(offline.listen(1.0 / 60.0));
    }
    let old_and_new = |at: f32| {
        let moment = during(&heard, at..at + 0.02);
        (strength(moment, 500.0), strength(moment, 2000.0))
    };
    assert!(matches!(old_and_new(0.0), (0.45.., ..0.01)));
    assert!(matches!(old_and_new(0.19), (0.25..0.4, 0.25..0.4)));
    assert!(matches!(old_and_new(0.32), (0.01.., _)));
    assert!(matches!(old_and_new(0.41), (..0.001, 0.49..)));
}

#[test]
fn a_reload_restarts_the_tune_only_if_it_changed() {
    let start = || {
        let mut offline = offline_with([("play", tone(500.0, 1.0))]);
        offline.mixer.set_tune(Some("play"));
        offline.listen(0.5);
        offline
    };
    let mut offline = start();
    let same_tune = files([("play", tone(500.0, 1.0)), ("hit", tone(900.0, 0.1))]);
    offline.mixer.set_recordings(same_tune);
    assert!(offline.listen(0.3) == start().listen(0.3));

    let new_tune = files([("play", tone(2000.0, 1.0))]);
    offline.mixer.set_recordings(new_tune);
    assert!(strength(during(&offline.listen(0.6), 0.5..0.6), 2000.0) > 0.45);
}

#[test]
fn decoded_sound_does_not_grow_with_the_files_that_a_game_has_or_plays() {
    let (long, short, mut offline) = (tone(500.0, 4.0), tone(500.0, 2.0), OfflineMixer::at(RATE));
    let named =
        |n: usize| [(format!("tune{n}"), long.clone()), (format!("effect{n}"), short.clone())];
    offline.mixer.set_recordings(
        (0..30).flat_map(named).map(|(name, bytes)| (name, bytes.into())).collect(),
    );
    assert_eq!(offline.mixer.recordings.decoded_frames(), 0);
    for n in 0..30 {
        offline.mixer.set_tune(Some(&format!("tune{n}")));
        assert!(peak(&offline.listen(0.1)) > 0.01);
    }
    assert_eq!(offline.mixer.recordings.decoded_frames(), 0);
    (0..30).for_each(|n| offline.mixer.play(&format!("effect{n}"), 0.0));
    let kept = offline.mixer.recordings.decoded_frames();
    assert!((recording::KEPT_FRAMES / 2..=recording::KEPT_FRAMES).contains(&kept), "{kept}");
}

#[test]
fn a_streamed_tune_keeps_its_pitch_at_another_rate_and_loops_with_no_seam() {
    const OWN_RATE: u32 = 44_100;
    let wave = |seconds: f64| (0.5 * (std::f64::consts::TAU * 500.0 * seconds).sin()) as f32;
    let frame = |i: u32| Frame::from_mono(wave(f64::from(i) / f64::from(OWN_RATE)));
    let frames = Vec::from_iter((0..3 * OWN_RATE).map(frame));
    let mut offline = offline_with([("play", wav(&frames, OWN_RATE))]);
    offline.mixer.set_tune(Some("play"));
    let heard = offline.listen(6.5);
    assert_eq!(offline.mixer.recordings.decoded_frames(), 0);
    let error = |i: usize| (heard[i].left - wave(i as f64 / f64::from(RATE))).abs();
    let worst = (RATE as usize / 2..heard.len()).map(error).fold(0.0, f32::max);
    assert!(worst < 0.002, "{worst}");
}

#[test]
fn a_streamed_effect_is_placed_does_not_pile_up_and_ends() {
    let mut offline = offline_with([("speech", tone(500.0, 3.0))]);
    (0..5).for_each(|_| offline.mixer.play("speech", -1.0));
    let heard = offline.listen(3.2);
    assert!(mean(&heard, |it| it.left.abs()) > 2.0 * mean(&heard, |it| it.right.abs()));
    assert!((0.5..0.7).contains(&peak(during(&heard, 2.9..3.0))), "one copy plays to its end");
    assert!(peak(during(&heard, 3.05..3.2)) < SILENT);

    offline.mixer.set_volumes(1.0, 0.1);
    for _ in 0..8 {
        offline.mixer.play("speech", 0.0);
        offline.listen(0.1);
    }
    assert!((peak(&offline.listen(0.1)) - 3.0 * 0.05).abs() < 0.01, "three copies at most");
}

#[test]
fn a_long_tune_that_is_cut_short_loops_where_it_ends() {
    let whole = tone(500.0, 6.0);
    let mut offline = offline_with([("play", whole[..whole.len() / 2].into())]);
    offline.mixer.set_tune(Some("play"));
    assert!(strength(during(&offline.listen(4.0), 3.9..4.0), 500.0) > 0.45);
}

#[test]
fn bad_bytes_give_an_error_that_says_why() {
    let good = tone(440.0, 0.1);
    let check = |bytes: &[u8]| check_recording(bytes.into());
    assert_eq!(check(&good), Ok(()));
    assert_eq!(check(b""), Err(SoundError::Empty));
    assert_eq!(check(&wav(&[], RATE)), Err(SoundError::Empty));
    assert_eq!(check(b"<svg></svg>"), Err(SoundError::Foreign));
    assert_eq!(check(&good[..30]), Err(SoundError::Truncated));
    assert_eq!(check(&good[..1000]), Err(SoundError::Truncated));
    assert!(check(b"OggS and then nothing of the kind, at some length").is_err());
    assert!(check(&wav(&[Frame::ZERO], 0)).is_err());
    let too_fast = wav(&[Frame::ZERO], 9_000_000);
    assert_eq!(check(&too_fast), Err(SoundError::SampleRate(9_000_000)));
    let not_numbers = wav(&[Frame::from_mono(f32::NAN)], RATE);
    assert_eq!(check(&not_numbers), Err(SoundError::Samples));
}

#[test]
fn a_header_that_claims_thousands_of_channels_gives_an_error() {
    const FORMAT_AND_CHANNELS: Range<usize> = 20..24;
    const PCM_AND_65535: [u8; 4] = [1, 0, 0xFF, 0xFF];
    let mut bytes = tone(440.0, 0.01).to_vec();
    bytes[FORMAT_AND_CHANNELS].copy_from_slice(&PCM_AND_65535);
    assert!(check_recording(bytes.into()).is_err());
}

#[test]
fn a_source_with_a_short_part_or_an_unknown_instrument_is_refused() {
    let bank = BTreeMap::from([("harp".into(), vec![]), ("flute".into(), vec![])]);
    let error = |parts: &str| {
        let source = format!("(step: 0.2, bar: 2, parts: {{ {parts} }})");
        Composition::read(&source, &bank).err().map(|it| it.to_string())
    };
    assert_eq!(
        error(r#""flute": (notes: "C5:4"), "harp": (notes: "C4:2")"#).as_deref(),
        Some("part `harp` lasts 2 steps and another lasts 4: fill it with rests")
    );
    assert_eq!(
        error(r#""melody": (on: "kazoo", notes: "C5:2")"#).as_deref(),
        Some("part `melody`: there is no instrument called `kazoo`")
    );
}

#[test]
#[ignore = "writes every built-in sound as a WAV file, to listen to or to measure"]
fn export() {
    let folder = std::env::temp_dir().join("triptych-sounds");
    std::fs::create_dir_all(&folder).expect("a folder");
    let write = |name: &str, frames: &[Frame]| {
        let path = folder.join(name).with_extension("wav");
        std::fs::write(path, wav(frames, RATE)).expect("a file");
    };
    for name in effect_names() {
        let seconds = sequencer::render(effect(name)).duration().as_secs_f64();
        write(name, &heard_alone(name, seconds + 1.0));
    }
    for name in tune_names() {
        let mut offline = OfflineMixer::at(RATE);
        offline.mixer.set_tune(Some(name));
        write(name, &offline.listen(tune(name).seconds + 4.0));
    }
}
