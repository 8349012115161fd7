//! A guest's side: knocks, follows the host's room, and fetches the level if he lacks it.

use super::post::Peer;
use super::room::{Fault, Room, secret, tidy_name};
use super::wire::{CHUNK, Contents, Note, Refusal, Report, WINDOW};
use super::{HEARTBEAT, PATIENCE, Stake, Table};
use crate::package::Package;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use triptych_core::hash::Digest;
use triptych_core::platformer::objects::Player;
use triptych_core::{SmolStr, limits};

/// He may have been started a little before the host.
const KNOCKS_FOR: f64 = 8.0 * 60.0;
const KNOCKS_EVERY: f64 = 15.0;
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
    pub host: Peer,
    knock: Note,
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
            host: Peer { address, token: secret() },
            knock: Note::Knock { code: code.to_owned(), name: tidy_name(name) },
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
        let share = |own: &Delivery| own.chunks.len() as f32 / own.count.unwrap_or(1) as f32;
        self.delivery.as_ref().map_or(1.0, share)
    }

    fn own_copy(&self, file: &SmolStr, digest: Digest) -> Option<Stake> {
        let listed = self.games.iter().filter_map(|own| Some((own, own.game.listed(file)?)));
        listed.filter_map(|(own, file)| Stake::of(own, file).ok()).find(|own| own.digest == digest)
    }

    fn take_room(&mut self, table: &mut Table, room: Room) {
        if table.room.members.is_empty() || room.offer.digest != table.room.offer.digest {
            let level = room.offer.digest;
            table.stake = self.own_copy(&room.offer.file, level);
            self.delivery =
                table.stake.is_none().then(|| Delivery { level, ..Delivery::default() });
        }
        table.room = room;
        table.follow_room();
    }

    fn take_chunk(
        &mut self,
        table: &mut Table,
        index: u32,
        count: u32,
        bytes: Vec<u8>,
    ) -> Result<(), Fault> {
        let Some(delivery) = &mut self.delivery else { return Ok(()) };
        if u64::from(count) * CHUNK as u64 > limits::GAME_BYTES {
            return Err(Fault::Level("it is past the limit of 1 GB a game".into()));
        }
        if index >= *delivery.count.get_or_insert(count.max(1)) || bytes.len() > CHUNK {
            return Ok(());
        }
        delivery.chunks.insert(index, bytes);
        let count = delivery.count.unwrap_or(count);
        delivery.awaited.retain(|own| *own != index && *own < count);
        if let Some(whole) = self.delivery.take_if(|own| own.chunks.len() as u32 == count) {
            let bytes: Vec<u8> = whole.chunks.into_values().flatten().collect();
            let stake = Stake::unpack(&table.room.offer.file, &bytes);
            let stake = stake.map_err(|error| Fault::Level(error.to_string()))?;
            if stake.digest != whole.level {
                return Err(Fault::Level("it is not the one that was offered".into()));
            }
            table.stake = Some(stake);
        }
        Ok(())
    }

    fn take(&mut self, table: &mut Table, note: Note) -> Result<(), Fault> {
        let is_in = self.stamp.is_some();
        match note {
            Note::Refused(Refusal::Dropped) => return Err(Fault::Dropped),
            Note::Refused(Refusal::WrongCode) if !is_in => return Err(Fault::WrongCode),
            Note::Refused(Refusal::Full) if !is_in => return Err(Fault::Full),
            Note::Refused(Refusal::Begun) if !is_in => return Err(Fault::Begun),
            Note::Bye { out_of_step: true } => return Err(Fault::OutOfStep),
            Note::Bye { .. } => return Err(Fault::HostLeft),
            Note::Room { room, you, stamp } if self.stamp.is_none_or(|(last, _)| stamp > last) => {
                if let Some(room) = room.checked() {
                    (table.me, self.stamp) = (you, Some((stamp, table.clock)));
                    self.take_room(table, room);
                }
            }
            Note::Chunk { level, index, count, bytes } if level == table.room.offer.digest => {
                self.take_chunk(table, index, count, bytes)?
            }
            Note::Letters { leg, letters } => {
                if let Some(playing) = table.playing.as_mut().filter(|own| own.round().leg == leg) {
                    letters.into_iter().for_each(|letter| playing.deliver(letter));
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn poll(&mut self, table: &mut Table) {
        // A host with several addresses may answer from another, so only the token is looked at.
        for (peer, contents) in table.post.receive(table.clock) {
            if peer.token != self.host.token || table.fault.is_some() {
                continue;
            }
            self.heard_at = table.clock;
            let taken = match contents {
                Contents::Note(note) => self.take(table, *note),
                Contents::OtherVersion(theirs) => Err(Fault::OtherVersion(theirs)),
            };
            table.fault = table.fault.take().or(taken.err());
        }
        let (patience, fault) = match self.stamp {
            Some(_) => (PATIENCE, Fault::HostSilent),
            None => (KNOCKS_FOR, Fault::NoAnswer(self.host.address)),
        };
        if table.clock - self.heard_at > patience {
            table.fault.get_or_insert(fault);
        }
    }

    fn ask(&mut self, table: &mut Table) {
        let is_due =
            |own: &&mut Delivery| own.awaited.is_empty() || table.clock - own.asked_at > ASKS_AGAIN;
        let Some(delivery) = self.delivery.as_mut().filter(is_due) else { return };
        let rest = delivery.first_missing..delivery.count.unwrap_or(WINDOW as u32);
        let missing = rest.filter(|index| !delivery.chunks.contains_key(index));
        (delivery.awaited, delivery.asked_at) = (missing.take(WINDOW).collect(), table.clock);
        delivery.first_missing = delivery.awaited.first().copied().unwrap_or(0);
        let want = Note::Want { level: delivery.level, chunks: delivery.awaited.clone() };
        table.post.send(self.host, &want);
    }

    pub fn flush(&mut self, table: &mut Table) {
        self.ask(table);
        if let Some(playing) = &mut table.playing {
            let (leg, letters) = (playing.round().leg, playing.take_letters());
            table.post.send_letters(self.host, leg, &letters, table.options.batches);
        }
        if table.clock - self.told_at < if self.stamp.is_some() { HEARTBEAT } else { KNOCKS_EVERY }
        {
            return;
        }
        (self.told_at, self.reports) = (table.clock, self.reports + 1);
        let Some((stamp, came_at)) = self.stamp else {
            return table.post.send(self.host, &self.knock);
        };
        let report = Report {
            serial: self.reports,
            colour: self.colour,
            ready: self.ready,
            level: table.stake.as_ref().map(|stake| stake.digest),
            confirmed: table.playing.as_ref().map(|own| (own.round().leg, own.confirmed() as u32)),
            stamp: stamp.saturating_add(((table.clock - came_at) * 1000.0 / 60.0) as u64),
        };
        table.post.send(self.host, &Note::Here(report));
    }
}
