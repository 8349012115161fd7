//! Decodes MP3, FLAC and ADPCM to plain WAV, and compresses that as Vorbis.

use super::Converted;
use symphonia_bundle_flac::{FlacDecoder, FlacReader};
use symphonia_bundle_mp3::{MpaDecoder, MpaReader};
use symphonia_codec_adpcm::AdpcmDecoder;
use symphonia_core::codecs::registry::CodecRegistry;
use triptych_core::base::limits;
use triptych_player::audio::{Decoder, SoundError};
use triptych_player::files::Bytes;
use triptych_player::pack::source_format::{wav_chunks, without_id3};

fn codecs() -> CodecRegistry {
    let mut codecs = CodecRegistry::new();
    codecs.register_audio_decoder::<MpaDecoder>();
    codecs.register_audio_decoder::<FlacDecoder>();
    codecs.register_audio_decoder::<AdpcmDecoder>();
    codecs
}

pub fn mp3(bytes: &[u8]) -> Converted {
    wav(Decoder::open_with(without_id3(bytes).into(), &codecs(), |source| {
        Ok(Box::new(MpaReader::try_new(source, Default::default())?))
    }))
}

pub fn flac(bytes: &[u8]) -> Converted {
    wav(Decoder::open_with(without_id3(bytes).into(), &codecs(), |source| {
        Ok(Box::new(FlacReader::try_new(source, Default::default())?))
    }))
}

pub fn adpcm_wav(bytes: &Bytes) -> Converted {
    wav(Decoder::open_with(bytes.clone(), &codecs(), Decoder::wav_or_ogg))
}

/// A WAV whose samples run to the end of the file, with a header that says so.
pub fn with_true_lengths(bytes: &[u8]) -> Bytes {
    let mut wav = bytes.to_vec();
    let data = wav_chunks(bytes).find(|(name, _)| *name == b"data");
    for start in data.into_iter().flat_map(|(_, contents)| [8, contents.start]) {
        wav[start - 4..start].copy_from_slice(&((bytes.len() - start) as u32).to_le_bytes());
    }
    wav.into()
}

/// In stereo, with 16 bits a sample.
fn wav(decoder: Result<Decoder, SoundError>) -> Converted {
    const PCM_IN_STEREO: &[u8] = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0";
    const SIXTEEN_BITS: &[u8] = b"\x04\0\x10\0data\0\0\0\0";
    let (mut decoder, mut frames) = (decoder.map_err(|error| error.to_string())?, Vec::new());
    let [rate, bytes_a_second] = [1, 4].map(|each| (each * decoder.sample_rate).to_le_bytes());
    let mut wav = [PCM_IN_STEREO, &rate, &bytes_a_second, SIXTEEN_BITS].concat();
    while decoder.read(&mut frames).map_err(|error| error.to_string())? {
        if wav.len() + 4 * frames.len() > limits::CONVERTED_BYTES {
            return Err("is past the limit of 256 MB decoded; export it as OGG".into());
        }
        for sample in frames.drain(..).flat_map(|frame| [frame.left, frame.right]) {
            wav.extend_from_slice(&((sample * 32768.0) as i16).to_le_bytes());
        }
    }
    Ok(with_true_lengths(&wav))
}

#[cfg(not(target_family = "wasm"))]
pub fn vorbis(wav: Bytes) -> Result<Bytes, Box<dyn std::error::Error>> {
    use std::num::{NonZeroU8, NonZeroU32};
    use vorbis_rs::VorbisEncoderBuilder;
    const STEREO: NonZeroU8 = NonZeroU8::new(2).expect("two is not zero");
    /// Not left to chance, so that the same game ships as the same bytes.
    const SERIAL: i32 = 1;
    let (mut decoder, mut frames) = (Decoder::open(wav)?, Vec::new());
    let rate = NonZeroU32::try_from(decoder.sample_rate)?;
    let mut encoder =
        VorbisEncoderBuilder::new_with_serial(rate, STEREO, Vec::new(), SERIAL).build()?;
    while decoder.read(&mut frames)? {
        let (left, right): (Vec<f32>, Vec<f32>) =
            frames.drain(..).map(|frame| (frame.left, frame.right)).unzip();
        // An empty block would end the stream.
        if !left.is_empty() {
            encoder.encode_audio_block([left, right])?;
        }
    }
    Ok(encoder.finish()?.into())
}
