//! From a join code to a connection's keys (SPAKE2, HKDF), and packets sealed under them
//! (ChaCha20-Poly1305).

use super::ConnectionId;
use crate::logging::OrLog;
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, Key, KeyInit, Nonce};
use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use spake2::{Ed25519Group, Identity, Password, Spake2};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Guest,
    Host,
}

/// A secret from which any number of unrelated ones can be made.
pub struct Secret(Hkdf<Sha256>);

impl Secret {
    pub fn new(bytes: &[u8]) -> Self {
        Self(Hkdf::new(None, bytes))
    }

    pub fn derive<const BYTES: usize>(&self, purpose: &str) -> [u8; BYTES] {
        let mut derived = [0; BYTES];
        self.0.expand(purpose.as_bytes(), &mut derived).expect("HKDF gives up to 8,160 bytes");
        derived
    }
}

/// Whoever takes part in one can try one code. Whoever only listens can try none.
pub struct KeyExchange {
    state: Spake2<Ed25519Group>,
    role: Role,
}

impl KeyExchange {
    /// Also returns the share to send to the other side.
    pub fn start(role: Role, code: &str, id: ConnectionId) -> (Self, Vec<u8>) {
        let password = Password::new(code);
        let guest = Identity::new(format!("Triptych guest {id}").as_bytes());
        let host = Identity::new(format!("Triptych host {}", crate::RELEASE).as_bytes());
        let (state, share) = match role {
            Role::Guest => Spake2::start_a(&password, &guest, &host),
            Role::Host => Spake2::start_b(&password, &guest, &host),
        };
        (Self { state, role }, share)
    }

    /// Two different codes give keys too, but keys that open nothing of each other's.
    pub fn finish(self, share: &[u8]) -> Option<Cipher> {
        let secret = Secret::new(&self.state.finish(share).or_debug("the key exchange failed")?);
        let [to_host, to_guest] = ["guest to host", "host to guest"]
            .map(|way| ChaCha20Poly1305::new(&Key::from(secret.derive::<32>(way))));
        let (sealing, opening) =
            if self.role == Role::Guest { (to_host, to_guest) } else { (to_guest, to_host) };
        Some(Cipher { sealing, opening, sent: 0, opened: ReplayWindow::default() })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sealed {
    /// The nonce. Each direction has its own key, and counts from 0.
    counter: u64,
    bytes: Vec<u8>,
}

pub struct Cipher {
    sealing: ChaCha20Poly1305,
    opening: ChaCha20Poly1305,
    sent: u64,
    opened: ReplayWindow,
}

fn nonce(counter: u64) -> Nonce {
    let mut nonce = Nonce::default();
    nonce[..8].copy_from_slice(&counter.to_le_bytes());
    nonce
}

impl Cipher {
    pub fn seal(&mut self, plain: &[u8]) -> Sealed {
        let counter = self.sent;
        self.sent += 1;
        Sealed {
            counter,
            bytes: self
                .sealing
                .encrypt(&nonce(counter), plain)
                .or_warn("a packet was not sealed")
                .unwrap_or_default(),
        }
    }

    /// Nothing, if it is forged, damaged, very late or has been opened before.
    pub fn open(&mut self, sealed: &Sealed) -> Option<Vec<u8>> {
        let plain = self
            .opening
            .decrypt(&nonce(sealed.counter), &*sealed.bytes)
            .or_debug("a packet was not opened")?;
        self.opened.admit(sealed.counter).then_some(plain)
    }
}

/// Which of the latest 128 counters have been seen.
#[derive(Default)]
struct ReplayWindow {
    highest: u64,
    /// Bit `n` stands for `highest - n`.
    seen: u128,
}

impl ReplayWindow {
    fn admit(&mut self, counter: u64) -> bool {
        let shifted = |bits: u128, by: u64| if by < 128 { bits << by } else { 0 };
        if counter > self.highest {
            (self.seen, self.highest) = (shifted(self.seen, counter - self.highest), counter);
        }
        let bit = shifted(1, self.highest - counter);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(guests_code: &str, hosts_code: &str) -> (Cipher, Cipher) {
        let (guest, guests_share) = KeyExchange::start(Role::Guest, guests_code, 7);
        let (host, hosts_share) = KeyExchange::start(Role::Host, hosts_code, 7);
        (guest.finish(&hosts_share).unwrap(), host.finish(&guests_share).unwrap())
    }

    #[test]
    fn a_packet_opens_once_for_the_other_side_of_its_own_exchange() {
        let (mut guest, mut host) = pair("A", "A");
        let sealed = guest.seal(b"jump");
        assert_eq!(guest.open(&sealed), None, "reflected");
        assert_eq!(pair("A", "A").1.open(&sealed), None, "in another connection");
        assert_eq!(host.open(&Sealed { counter: 900, ..sealed.clone() }), None, "renumbered");
        assert_eq!(host.open(&sealed).unwrap(), b"jump");
        assert_eq!(host.open(&sealed), None, "replayed");

        let (mut guest, mut host) = pair("A", "B");
        assert_eq!(host.open(&guest.seal(b"jump")), None);
    }

    #[test]
    fn packets_may_overtake_each_other_within_the_window() {
        let mut window = ReplayWindow::default();
        let admitted =
            [5, 0, 5, 0, 200, 73, 72, u64::MAX, 201].map(|counter| window.admit(counter));
        assert_eq!(admitted, [true, true, false, false, true, true, false, true, false]);
    }
}
