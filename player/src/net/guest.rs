//! A guest's side: joins, follows the host's lobby, and fetches the level if it lacks it.

use super::channel::{self, Channel};
use super::handshake::Dialer;
use super::lobby::{Fault, Lobby, tidy_name};
use super::message::{CHUNK, CHUNKS_AT_ONCE, FromGuest, FromHost, Report};
use super::transport::{Contents, Packet};
use super::{HEARTBEAT, MatchContent, PATIENCE, SharedState};
use crate::logging::OrLog;
use crate::pack::package::Package;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::base::limits;
use triptych_core::sim::multiplayer::Player;

/// A guest may have been started a little before the host.
const DIALS_FOR: f64 = 8.0 * super::SECOND;
const DIALS_EVERY: f64 = 15.0;
const ASKS_AGAIN: f64 = 15.0;

/// A level on its way.
#[derive(Default)]
struct Delivery {
    level: Digest,
    /// Known once a chunk has come.
    count: Option<u32>,
    chunks: BTreeMap<u32, Vec<u8>>,
    /// All before this have come.
    first_missing: u32,
    awaited: Vec<u32>,
    asked_at: f64,
}

pub struct Guest {
    dialer: Dialer,
    /// Once the keys have been agreed.
    pub channel: Option<Channel>,
    name: SmolStr,
    games: Vec<Package>,
    pub colour: Option<Player>,
    pub ready: bool,
    /// The host's latest stamp, and when it came.
    stamp: Option<(u64, f64)>,
    heard_at: f64,
    told_at: f64,
    reports: u64,
    delivery: Option<Delivery>,
}

impl Guest {
    pub fn new(address: SocketAddr, name: &str, code: &str, games: Vec<Package>) -> Self {
        Self {
            dialer: Dialer::new(address, code),
            channel: None,
            name: tidy_name(name),
            games,
            colour: None,
            ready: false,
            stamp: None,
            heard_at: 0.0,
            told_at: f64::NEG_INFINITY,
            reports: 0,
            delivery: None,
        }
    }

    pub fn received(&self) -> f32 {
        let share =
            |delivery: &Delivery| delivery.chunks.len() as f32 / delivery.count.unwrap_or(1) as f32;
        self.delivery.as_ref().map_or(1.0, share)
    }

    fn own_copy(&self, file: &SmolStr, digest: Digest) -> Option<MatchContent> {
        let listed =
            self.games.iter().filter_map(|package| Some((package, package.game.listed(file)?)));
        listed
            .filter_map(|(package, file)| {
                MatchContent::of(package, file).or_debug("a copy of the level is of no use")
            })
            .find(|copy| copy.digest == digest)
    }

    fn take_lobby(&mut self, shared: &mut SharedState, lobby: Lobby) {
        if shared.lobby.members.is_empty() || lobby.offer.digest != shared.lobby.offer.digest {
            let level = lobby.offer.digest;
            shared.content = self.own_copy(&lobby.offer.file, level);
            self.delivery =
                shared.content.is_none().then(|| Delivery { level, ..Delivery::default() });
        }
        shared.lobby = lobby;
        shared.follow_lobby();
    }

    fn take_chunk(
        &mut self,
        shared: &mut SharedState,
        index: u32,
        count: u32,
        bytes: Vec<u8>,
    ) -> Result<(), Fault> {
        let Some(delivery) = &mut self.delivery else { return Ok(()) };
        if u64::from(count) * CHUNK as u64 > limits::GAME_BYTES {
            return Err(Fault::Level(format!("it is {}", limits::PAST_GAME_BYTES)));
        }
        if index >= *delivery.count.get_or_insert(count.max(1)) || bytes.len() > CHUNK {
            return Ok(());
        }
        delivery.chunks.insert(index, bytes);
        let count = delivery.count.unwrap_or(count);
        delivery.awaited.retain(|chunk| *chunk != index && *chunk < count);
        if let Some(whole) = self.delivery.take_if(|pending| pending.chunks.len() as u32 == count) {
            let bytes: Vec<u8> = whole.chunks.into_values().flatten().collect();
            let content = MatchContent::unpack(&shared.lobby.offer.file, &bytes);
            let content = content.map_err(|error| Fault::Level(error.to_string()))?;
            if content.digest != whole.level {
                return Err(Fault::Level("it is not the one that was offered".into()));
            }
            shared.content = Some(content);
        }
        Ok(())
    }

    fn queue(&mut self, message: &FromGuest) {
        if let Some(channel) = &mut self.channel {
            channel.queue(message);
        }
    }

    fn take_message(&mut self, shared: &mut SharedState, message: FromHost) -> Result<(), Fault> {
        match message {
            FromHost::Refused(why) => return Err(why.into()),
            FromHost::Bye => return Err(Fault::HostLeft),
            FromHost::Lobby { lobby, you, stamp }
                if self.stamp.is_none_or(|latest| stamp > latest.0) =>
            {
                if let Some(lobby) = lobby.checked() {
                    (shared.me, self.stamp) = (you, Some((stamp, shared.clock)));
                    self.take_lobby(shared, lobby);
                }
            }
            FromHost::Chunk { level, index, count, bytes }
                if level == shared.lobby.offer.digest =>
            {
                self.take_chunk(shared, index, count, bytes)?
            }
            FromHost::Inputs(relayed) => {
                if let Some(playing) = &mut shared.playing {
                    playing.take_relayed(&relayed);
                }
            }
            FromHost::Probe(cookie) => self.queue(&FromGuest::Echo(cookie)),
            // These are late.
            FromHost::Lobby { .. } | FromHost::Chunk { .. } => {}
        }
        Ok(())
    }

    /// Once there are keys, nothing counts that is not sealed with them.
    fn take_packet(&mut self, shared: &mut SharedState, contents: Contents) -> Result<(), Fault> {
        match (&mut self.channel, contents) {
            (Some(channel), Contents::Packet(Packet::Sealed(sealed))) => {
                let Some(payload) = channel.cipher.open(&sealed) else { return Ok(()) };
                self.heard_at = shared.clock;
                for message in channel::deserialize(&payload).unwrap_or_default() {
                    self.take_message(shared, message)?;
                }
            }
            (None, Contents::OtherRelease(theirs)) => return Err(Fault::OtherVersion(theirs)),
            (None, Contents::Packet(Packet::Retry(cookie))) if self.dialer.take_cookie(cookie) => {
                self.told_at = f64::NEG_INFINITY
            }
            (None, Contents::Packet(Packet::Busy)) => self.heard_at = shared.clock,
            (None, Contents::Packet(Packet::Reply { share, proof })) => {
                self.channel = Some(self.dialer.finish(&share, &proof)?);
                (self.heard_at, self.told_at) = (shared.clock, f64::NEG_INFINITY);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn poll(&mut self, shared: &mut SharedState) {
        // A host with several addresses may answer from another, so only the id is looked at.
        for (origin, contents) in shared.transport.receive(shared.clock) {
            if origin.id == self.dialer.id && shared.fault.is_none() {
                let taken = self.take_packet(shared, contents);
                shared.fault = shared.fault.take().or(taken.err());
            }
        }
        let (patience, fault) = match self.stamp {
            Some(_) => (PATIENCE, Fault::HostSilent),
            None => (DIALS_FOR, Fault::NoAnswer(self.dialer.host)),
        };
        if shared.clock - self.heard_at > patience {
            shared.fault.get_or_insert(fault);
        }
    }

    fn ask(&mut self, shared: &SharedState) {
        let is_due = |delivery: &&mut Delivery| {
            delivery.awaited.is_empty() || shared.clock - delivery.asked_at > ASKS_AGAIN
        };
        let Some(delivery) = self.delivery.as_mut().filter(is_due) else { return };
        let rest = delivery.first_missing..delivery.count.unwrap_or(CHUNKS_AT_ONCE as u32);
        let missing = rest.filter(|index| !delivery.chunks.contains_key(index));
        delivery.awaited = missing.take(CHUNKS_AT_ONCE).collect();
        delivery.asked_at = shared.clock;
        delivery.first_missing = delivery.awaited.first().copied().unwrap_or(0);
        let want = FromGuest::Want { level: delivery.level, chunks: delivery.awaited.clone() };
        self.queue(&want);
    }

    /// Says hello, asks to join or reports, whichever is next, if it is time to.
    fn repeat(&mut self, shared: &mut SharedState) {
        if shared.clock - self.told_at < if self.stamp.is_some() { HEARTBEAT } else { DIALS_EVERY }
        {
            return;
        }
        (self.told_at, self.reports) = (shared.clock, self.reports + 1);
        match self.stamp {
            None if self.channel.is_none() => self.dialer.say_hello(&mut shared.transport),
            None => self.queue(&FromGuest::Join { name: self.name.clone() }),
            Some((stamp, came_at)) => self.queue(&FromGuest::Report(Report {
                serial: self.reports,
                colour: self.colour,
                ready: self.ready,
                level: shared.content.as_ref().map(|content| content.digest),
                stamp: stamp.saturating_add(super::milliseconds(shared.clock - came_at)),
            })),
        }
    }

    pub fn flush(&mut self, shared: &mut SharedState) {
        self.ask(shared);
        self.repeat(shared);
        if let Some(seat) = shared.playing.as_ref().map(|playing| playing.seat)
            && shared.inputs_are_due(|counts| counts[seat])
            && let Some(playing) = &shared.playing
        {
            self.queue(&FromGuest::Inputs(playing.inputs_for_host()));
        }
        if let Some(channel) = &mut self.channel {
            channel.flush(&mut shared.transport, shared.options.batches);
        }
    }
}
