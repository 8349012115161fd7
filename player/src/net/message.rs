//! What a host and a guest say to each other, inside sealed packets.

use super::inputs::Span;
use super::lobby::{Lobby, Refusal};
use super::transport::Cookie;
use serde::{Deserialize, Serialize};
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::sim::input::SEATS;
use triptych_core::sim::multiplayer::Player;

/// Of a level, in one packet. With its wrapping it crosses any network whole.
pub const CHUNK: usize = 1100;
/// So many chunks are asked for at once.
pub const CHUNKS_AT_ONCE: usize = 64;

/// None of these names a seat or a member, so a guest can speak only for itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromGuest {
    Join {
        name: SmolStr,
    },
    Report(Report),
    Want {
        level: Digest,
        chunks: Vec<u32>,
    },
    Inputs(GuestInputs),
    /// The answer to a probe.
    Echo(Cookie),
    Bye,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromHost {
    Refused(Refusal),
    /// `stamp` is the host's clock, in milliseconds.
    Lobby {
        lobby: Lobby,
        you: u32,
        stamp: u64,
    },
    Chunk {
        level: Digest,
        index: u32,
        count: u32,
        bytes: Vec<u8>,
    },
    Inputs(RelayedInputs),
    /// Sent to an address that the guest seems to have moved to.
    Probe(Cookie),
    Bye,
}

/// All that a guest wants in the lobby.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub serial: u64,
    pub colour: Option<Player>,
    pub ready: bool,
    pub level: Option<Digest>,
    /// The host's last stamp, plus the time since it came.
    pub stamp: u64,
}

/// A guest's inputs that the host has not acknowledged, and how far the guest has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GuestInputs {
    pub round: u32,
    pub span: Span,
    /// How many of each seat's inputs the guest has.
    pub has: [u32; SEATS],
    pub confirmed: u32,
    /// Of the world at the last checkpoint among the confirmed ticks.
    pub checksum: Digest,
}

/// One seat's inputs that a guest has not acknowledged, from the host's own log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RelayedInputs {
    pub round: u32,
    pub seat: u8,
    pub span: Span,
    /// How many of the guest's inputs the host has.
    pub has: u32,
}
