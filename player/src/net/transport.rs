//! Packets: how they are written, counted, and answered to an address that may be forged.
//!
//! A packet is [`MAGIC`], a CRC-32 of the rest, and then in postcard the sender's release, the
//! connection's id and a [`Packet`]. All but the last must stay as it is, so that two releases can
//! tell that they differ.

use super::ConnectionId;
use super::cipher::Sealed;
use super::socket::{Datagrams, MOST_A_POLL};
use crate::RELEASE;
use crate::logging::OrLog;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;

const MAGIC: [u8; 4] = *b"TRIP";
/// An address that has not been proved is sent at most this many times what came from it.
const MOST_AMPLIFICATION: usize = 2;

/// What the host sends to an address, so that whoever repeats it has shown that it receives there.
pub type Cookie = u128;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Packet {
    /// The guest's half of the key exchange, with the cookie once it has one.
    Hello {
        cookie: Cookie,
        share: Vec<u8>,
    },
    /// The host wants the hello again, with this cookie.
    Retry(Cookie),
    /// The host will try no code from this source just now.
    Busy,
    /// The host's half of the key exchange. `proof` opens only if the codes were the same.
    Reply {
        share: Vec<u8>,
        proof: Sealed,
    },
    Sealed(Sealed),
}

pub enum Contents {
    Packet(Packet),
    OtherRelease(String),
}

pub fn encode(id: ConnectionId, packet: &Packet) -> Vec<u8> {
    wrap(
        &postcard::to_stdvec(&(RELEASE, id, packet))
            .or_warn("a packet was not encoded")
            .unwrap_or_default(),
    )
}

pub fn wrap(rest: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &crc32fast::hash(rest).to_le_bytes(), rest].concat()
}

/// Nothing, if the packet is stray or damaged.
pub fn decode(bytes: &[u8]) -> Option<(ConnectionId, Contents)> {
    let (sum, rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
    if *sum != crc32fast::hash(rest).to_le_bytes() {
        return None;
    }
    let ((release, id), packet): ((&str, _), _) =
        postcard::take_from_bytes(rest).or_debug("a packet has no header")?;
    if release != RELEASE {
        let shown = release.chars().filter(char::is_ascii_graphic).take(20).collect();
        return Some((id, Contents::OtherRelease(shown)));
    }
    Some((
        id,
        Contents::Packet(postcard::from_bytes(packet).or_debug("a packet was not understood")?),
    ))
}

/// Where a packet says that it came from, and its size.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub address: SocketAddr,
    pub id: ConnectionId,
    pub bytes: usize,
}

/// Packets and bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub sent: (usize, usize),
    pub received: (usize, usize),
}

pub struct Transport {
    link: Box<dyn Datagrams>,
    /// Of the last whole second.
    pub traffic: Traffic,
    /// The second that is being counted.
    counting: (u64, Traffic),
}

impl Transport {
    pub fn new(link: Box<dyn Datagrams>) -> Self {
        Self { link, traffic: Traffic::default(), counting: Default::default() }
    }

    fn send_bytes(&mut self, to: SocketAddr, packet: &[u8]) {
        let (packets, bytes) = &mut self.counting.1.sent;
        (*packets, *bytes) = (*packets + 1, *bytes + packet.len());
        self.link.send(to, packet);
    }

    pub fn send(&mut self, to: SocketAddr, id: ConnectionId, packet: &Packet) {
        self.send_bytes(to, &encode(id, packet));
    }

    /// Sends to an address that may be a bystander's, unless that would make us an amplifier.
    pub fn answer(&mut self, origin: Origin, packet: &Packet) {
        let bytes = encode(origin.id, packet);
        if bytes.len() <= origin.bytes * MOST_AMPLIFICATION {
            self.send_bytes(origin.address, &bytes);
        }
    }

    /// Tells another release which one this is, which is all that it will read of the answer.
    pub fn answer_other_release(&mut self, origin: Origin) {
        // Each answer is shorter than its cause, so two hosts cannot answer each other for ever.
        let bytes = encode(origin.id, &Packet::Busy);
        if bytes.len() < origin.bytes {
            self.send_bytes(origin.address, &bytes);
        }
    }

    pub fn receive(&mut self, clock: f64) -> Vec<(Origin, Contents)> {
        let second = (clock / super::SECOND) as u64;
        if second != self.counting.0 {
            self.traffic = std::mem::replace(&mut self.counting, (second, Traffic::default())).1;
        }
        let (packets, bytes) = &mut self.counting.1.received;
        let decoded = |(address, packet): (SocketAddr, Vec<u8>)| {
            (*packets, *bytes) = (*packets + 1, *bytes + packet.len());
            let (id, contents) = decode(&packet)?;
            Some((Origin { address, id, bytes: packet.len() }, contents))
        };
        std::iter::from_fn(|| self.link.receive()).take(MOST_A_POLL).filter_map(decoded).collect()
    }
}
