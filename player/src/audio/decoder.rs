//! Reads a WAV or OGG file a packet at a time, so that a long one is never in memory decoded.

use crate::logging::catch_panic;
use std::{io::Cursor, ops::RangeInclusive, sync::Arc};

use kira::Frame;
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoder, registry::CodecRegistry},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

/// The work of playing grows with the rate, so a damaged header could stall the audio thread.
const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;
/// Floating-point files may overshoot full scale, but not by 40 dB.
const MAX_SAMPLE: f32 = 100.0;

/// Why a recording cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    #[error("it holds no sound")]
    Empty,
    #[error("it is not a WAV, OGG, MP3 or FLAC file; export it as one")]
    Foreign,
    #[error("it is cut short; copy or export it again")]
    Truncated,
    #[error("it has more than two channels; export it as mono or stereo")]
    Channels,
    #[error("its sample rate of {0} Hz cannot be played; export it at 44100 or 48000 Hz")]
    SampleRate(u32),
    #[error("its samples are out of range; export it again as 16-bit sound")]
    Samples,
    #[error("it is damaged, or uses a codec that cannot be played ({0}); export it again")]
    Undecodable(String),
}

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            // The bytes are in memory, so reading them fails in no other way.
            Error::IoError(_) => Self::Truncated,
            other => Self::Undecodable(other.to_string()),
        }
    }
}

/// Decodes a recording, to say whether it can be played.
pub fn check_recording(bytes: Arc<[u8]>) -> Result<(), SoundError> {
    let (mut decoder, mut frames, mut is_empty) = (Decoder::open(bytes)?, Vec::new(), true);
    while decoder.read(&mut frames)? {
        is_empty &= frames.is_empty();
        frames.clear();
    }
    if is_empty { Err(SoundError::Empty) } else { Ok(()) }
}

/// Some damaged files overflow the decoder's arithmetic, which panics in a debug build.
fn guarded<T>(work: impl FnOnce() -> Result<T, SoundError>) -> Result<T, SoundError> {
    catch_panic(work)
        .unwrap_or_else(|| Err(SoundError::Undecodable("its header makes no sense".into())))
}

pub struct Decoder {
    pub sample_rate: u32,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The last packet's, interleaved.
    samples: Vec<f32>,
}

impl Decoder {
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        if bytes.is_empty() {
            return Err(SoundError::Empty);
        }
        if !bytes.starts_with(b"RIFF") && !bytes.starts_with(b"OggS") {
            return Err(SoundError::Foreign);
        }
        Self::open_with(bytes, symphonia::default::get_codecs(), Self::wav_or_ogg)
    }

    /// The reader of the containers that the player knows.
    pub fn wav_or_ogg(source: MediaSourceStream<'static>) -> Result<Box<dyn FormatReader>, Error> {
        let (hint, format, metadata) = Default::default();
        symphonia::default::get_probe().probe(&hint, source, format, metadata)
    }

    /// For formats that the player itself does not carry.
    pub fn open_with(
        bytes: Arc<[u8]>,
        codecs: &CodecRegistry,
        reader: fn(MediaSourceStream<'static>) -> Result<Box<dyn FormatReader>, Error>,
    ) -> Result<Self, SoundError> {
        guarded(|| {
            let reader =
                reader(MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default()))?;
            let track = reader.default_track(TrackType::Audio).ok_or(SoundError::Empty)?;
            let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
                return Err(SoundError::Empty);
            };
            let sample_rate = parameters.sample_rate.unwrap_or(0);
            if !SAMPLE_RATES.contains(&sample_rate) {
                return Err(SoundError::SampleRate(sample_rate));
            }
            let codec = codecs.make_audio_decoder(parameters, &Default::default())?;
            Ok(Self { sample_rate, track: track.id, reader, codec, samples: Vec::new() })
        })
    }

    /// Adds the next packet's frames, of which there may be none. False at the end of the file.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool, SoundError> {
        guarded(|| {
            let Some(packet) = self.reader.next_packet()? else { return Ok(false) };
            if packet.track_id != self.track {
                return Ok(true);
            }
            let decoded = self.codec.decode(&packet)?;
            let channels = decoded.num_planes();
            if !(1..=2).contains(&channels) {
                return Err(SoundError::Channels);
            }
            decoded.copy_to_vec_interleaved(&mut self.samples);
            if !self.samples.iter().all(|sample| sample.abs() <= MAX_SAMPLE) {
                return Err(SoundError::Samples);
            }
            let frame = |samples: &[f32]| Frame::new(samples[0], samples[channels - 1]);
            frames.extend(self.samples.chunks_exact(channels).map(frame));
            Ok(true)
        })
    }
}
