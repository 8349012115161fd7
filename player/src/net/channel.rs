//! One end of an encrypted connection: messages go in, and sealed packets come out.

use super::ConnectionId;
use super::cipher::Cipher;
use super::transport::{Origin, Packet, Transport};
use crate::logging::OrLog;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::net::SocketAddr;

/// So many bytes of messages, sealed and wrapped, cross any network in one piece.
const PAYLOAD: usize = 1150;

pub struct Channel {
    pub id: ConnectionId,
    /// The other end's. On the host, one at which the guest has been proved to receive.
    pub address: SocketAddr,
    pub cipher: Cipher,
    queued: Vec<Vec<u8>>,
}

pub fn serialize(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).or_warn("a message was not encoded").unwrap_or_default()
}

/// A payload is one message or more, end to end. Anything else gives nothing.
pub fn deserialize<T: DeserializeOwned>(mut payload: &[u8]) -> Option<Vec<T>> {
    let mut messages = Vec::new();
    while messages.is_empty() || !payload.is_empty() {
        let (message, rest) =
            postcard::take_from_bytes(payload).or_debug("a message was not understood")?;
        messages.push(message);
        payload = rest;
    }
    Some(messages)
}

impl Channel {
    pub fn new(id: ConnectionId, address: SocketAddr, cipher: Cipher) -> Self {
        Self { id, address, cipher, queued: Vec::new() }
    }

    pub fn queue(&mut self, message: &impl Serialize) {
        self.queued.push(serialize(message));
    }

    /// Sends what is queued: with `batches` in as few packets as will hold it, or else in one each.
    pub fn flush(&mut self, transport: &mut Transport, batches: bool) {
        let mut queued = std::mem::take(&mut self.queued).into_iter().peekable();
        while let Some(mut payload) = queued.next() {
            while let Some(next) =
                queued.next_if(|next| batches && payload.len() + next.len() <= PAYLOAD)
            {
                payload.extend(next);
            }
            self.send(transport, &payload);
        }
    }

    pub fn send(&mut self, transport: &mut Transport, payload: &[u8]) {
        transport.send(self.address, self.id, &Packet::Sealed(self.cipher.seal(payload)));
    }

    /// Sends a short message to wherever a packet seems to have come from.
    pub fn answer(&mut self, transport: &mut Transport, origin: Origin, message: &impl Serialize) {
        transport.answer(origin, &Packet::Sealed(self.cipher.seal(&serialize(message))));
    }
}
