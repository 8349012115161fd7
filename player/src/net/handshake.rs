//! How a guest who knows the code and a host come to share a [`Channel`].
//!
//! The guest says `Hello`, and is told to `Retry` with a cookie, which proves its address and costs
//! the host no memory. To the second `Hello` the host sends its `Reply`, and both have the keys.
//! The guest is let in when its first sealed packet opens.

use super::ConnectionId;
use super::channel::Channel;
use super::cipher::{KeyExchange, Role, Sealed, Secret};
use super::lobby::{Fault, secret};
use super::throttle::Throttle;
use super::transport::{Cookie, Origin, Packet, Transport};
use std::collections::BTreeMap;
use std::net::SocketAddr;

/// In ticks.
const COOKIE_LASTS: f64 = 30.0 * super::SECOND;
const PENDING_LASTS: f64 = 10.0 * super::SECOND;
/// A key exchange is the one costly thing that a stranger can make the host do.
const EXCHANGES_A_POLL: usize = 4;

/// A key exchange that the guest has yet to confirm.
struct Pending {
    channel: Channel,
    /// Sent again if it is lost, since a second exchange would be a second guess.
    reply: Packet,
    since: f64,
}

/// The host's side.
pub struct Listener {
    code: String,
    cookies: Secret,
    throttle: Throttle,
    pending: BTreeMap<ConnectionId, Pending>,
    clock: f64,
    exchanges_left: usize,
}

impl Listener {
    pub fn new(code: &str) -> Self {
        Self {
            code: code.to_owned(),
            cookies: Secret::new([(); 4].map(|()| secret().to_le_bytes()).as_flattened()),
            throttle: Throttle::default(),
            pending: BTreeMap::new(),
            clock: 0.0,
            exchanges_left: 0,
        }
    }

    pub fn begin_poll(&mut self, clock: f64) {
        (self.clock, self.exchanges_left) = (clock, EXCHANGES_A_POLL);
        self.pending.retain(|_, pending| clock - pending.since < PENDING_LASTS);
        self.throttle.forget_idle(clock);
    }

    pub fn cookie(&self, origin: Origin) -> Cookie {
        let period = (self.clock / COOKIE_LASTS) as u64;
        let purpose = format!("{} {} {period}", origin.address, origin.id);
        Cookie::from_le_bytes(self.cookies.derive(&purpose))
    }

    /// The answer to a `Hello`.
    pub fn greet(&mut self, origin: Origin, cookie: Cookie, share: &[u8]) -> Option<Packet> {
        let wanted = self.cookie(origin);
        if cookie != wanted {
            return Some(Packet::Retry(wanted));
        }
        if let Some(pending) = self.pending.get(&origin.id) {
            return Some(pending.reply.clone());
        }
        if self.exchanges_left == 0 || !self.throttle.allows(origin.address, self.clock) {
            return Some(Packet::Busy);
        }
        self.exchanges_left -= 1;
        let (exchange, own_share) = KeyExchange::start(Role::Host, &self.code, origin.id);
        let mut cipher = exchange.finish(share)?;
        let reply = Packet::Reply { share: own_share, proof: cipher.seal(&[]) };
        let channel = Channel::new(origin.id, origin.address, cipher);
        self.pending
            .insert(origin.id, Pending { channel, reply: reply.clone(), since: self.clock });
        Some(reply)
    }

    /// The channel and its first payload, if this packet shows that a guest knew the code.
    pub fn accept(&mut self, id: ConnectionId, sealed: &Sealed) -> Option<(Channel, Vec<u8>)> {
        let payload = self.pending.get_mut(&id)?.channel.cipher.open(sealed)?;
        Some((self.pending.remove(&id)?.channel, payload))
    }
}

/// The guest's side.
pub struct Dialer {
    pub id: ConnectionId,
    pub host: SocketAddr,
    /// Until the first reply. A false host gets one guess at the code.
    exchange: Option<KeyExchange>,
    share: Vec<u8>,
    cookie: Cookie,
}

impl Dialer {
    pub fn new(host: SocketAddr, code: &str) -> Self {
        let id = secret();
        let (exchange, share) = KeyExchange::start(Role::Guest, code, id);
        Self { id, host, exchange: Some(exchange), share, cookie: 0 }
    }

    pub fn say_hello(&self, transport: &mut Transport) {
        let hello = Packet::Hello { cookie: self.cookie, share: self.share.clone() };
        transport.send(self.host, self.id, &hello);
    }

    /// Says whether the cookie is a new one.
    pub fn take_cookie(&mut self, cookie: Cookie) -> bool {
        std::mem::replace(&mut self.cookie, cookie) != cookie
    }

    pub fn finish(&mut self, share: &[u8], proof: &Sealed) -> Result<Channel, Fault> {
        let cipher = self.exchange.take().and_then(|exchange| exchange.finish(share));
        let mut cipher = cipher.ok_or(Fault::WrongCode)?;
        cipher.open(proof).ok_or(Fault::WrongCode)?;
        Ok(Channel::new(self.id, self.host, cipher))
    }
}
