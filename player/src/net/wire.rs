//! What is said, and how it is written in a packet.
//!
//! A packet is [`MAGIC`], a CRC-32 of the rest, and then in postcard the sender's version, the
//! guest's token and a [`Note`]. All but the note must stay as it is, so that two versions can
//! tell that they differ.

use super::room::Room;
use crate::RELEASE;
use serde::{Deserialize, Serialize};
use triptych_core::SmolStr;
use triptych_core::hash::Digest;
use triptych_core::platformer::objects::Player;

const MAGIC: [u8; 4] = *b"TRIP";
/// Of a level, in one packet. With its wrapping it crosses any network whole.
pub const CHUNK: usize = 1100;
/// So many chunks are asked for at once.
pub const WINDOW: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Note {
    Knock {
        code: String,
        name: SmolStr,
    },
    Refused(Refusal),
    /// `stamp` is the host's clock, in milliseconds.
    Room {
        room: Room,
        you: u32,
        stamp: u64,
    },
    Here(Report),
    Want {
        level: Digest,
        chunks: Vec<u32>,
    },
    Chunk {
        level: Digest,
        index: u32,
        count: u32,
        bytes: Vec<u8>,
    },
    Letters {
        leg: u32,
        letters: Vec<Letter>,
    },
    Bye {
        out_of_step: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Refusal {
    WrongCode,
    Full,
    Begun,
    Dropped,
}

/// All that a guest has to say of himself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub serial: u64,
    pub colour: Option<Player>,
    pub ready: bool,
    pub level: Option<Digest>,
    /// The leg that he is playing, and the ticks that he has confirmed.
    pub confirmed: Option<(u32, u32)>,
    /// The host's last stamp, plus the time since it came.
    pub stamp: u64,
}

/// One of ggrs's messages, from one seat to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub from: usize,
    pub to: usize,
    pub message: ggrs::Message,
}

pub enum Contents {
    Note(Box<Note>),
    OtherVersion(String),
}

pub fn seal(token: u64, note: &Note) -> Vec<u8> {
    wrap(&postcard::to_stdvec(&(RELEASE, token, note)).unwrap_or_default())
}

pub fn wrap(rest: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &crc32fast::hash(rest).to_le_bytes(), rest].concat()
}

/// The token and the rest, unless the packet is stray or damaged.
pub fn open(packet: &[u8]) -> Option<(u64, Contents)> {
    let (sum, rest) = packet.strip_prefix(&MAGIC)?.split_first_chunk()?;
    if *sum != crc32fast::hash(rest).to_le_bytes() {
        return None;
    }
    let ((version, token), note): ((&str, u64), _) = postcard::take_from_bytes(rest).ok()?;
    if version != RELEASE {
        let shown = version.chars().filter(char::is_ascii_graphic).take(20).collect();
        return Some((token, Contents::OtherVersion(shown)));
    }
    Some((token, Contents::Note(postcard::from_bytes(note).ok()?)))
}
