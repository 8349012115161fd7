//! The host's side: lets guests in, keeps the room, hands out the level and relays the match.

use super::post::Peer;
use super::room::{Fault, Member, Offer, Round, tidy_name};
use super::wire::{CHUNK, Contents, Letter, Note, Refusal, Report, WINDOW};
use super::{HEARTBEAT, PATIENCE, Stake, Table};
use triptych_core::input::SEATS;
use triptych_core::platformer::objects::Player;

/// So many wrong codes are looked at in a second, which puts guessing a fresh one at years.
const GUESSES: u32 = 16;
const MOST_FORMER: usize = 16;

struct Visitor {
    id: u32,
    peer: Peer,
    heard_at: f64,
    /// Of his latest report.
    serial: u64,
    confirmed: u32,
    to_send: Vec<Letter>,
}

#[derive(Default)]
pub struct Host {
    code: String,
    visitors: Vec<Visitor>,
    /// Those who have been in. A late knock of theirs must not seat a ghost.
    former: Vec<Peer>,
    /// Members, rounds and legs are numbered from this.
    issued: u32,
    /// The level, once someone has asked for it.
    packed: Option<Vec<u8>>,
    told_at: f64,
    /// A second, and the wrong codes in it.
    guesses: (u64, u32),
}

fn stamp(table: &Table) -> u64 {
    (table.clock * 1000.0 / 60.0) as u64
}

impl Host {
    pub fn open(table: &mut Table, name: &str, code: &str, players: usize) -> Self {
        let me =
            Member { name: tidy_name(name), ready: true, has_level: true, ..Member::default() };
        (table.room.capacity, table.room.members) = (players.clamp(2, SEATS) as u8, vec![me]);
        Self { code: code.to_owned(), ..Self::default() }
    }

    pub fn peers(&self) -> Vec<Peer> {
        self.visitors.iter().map(|visitor| visitor.peer).collect()
    }

    fn issue(&mut self) -> u32 {
        self.issued += 1;
        self.issued
    }

    pub fn offer(&mut self, table: &mut Table, stake: Stake) {
        let name = stake.level.name.chars().take(40).collect();
        table.room.offer = Offer { digest: stake.digest, file: stake.file.clone(), name };
        table.room.members.iter_mut().skip(1).for_each(|member| member.has_level = false);
        (table.stake, table.room.round, self.packed) = (Some(stake), None, None);
        table.follow_room();
    }

    pub fn start(&mut self, table: &mut Table) {
        let seats = table.room.members.iter().map(|member| (member.clone(), true)).collect();
        let number = self.issue();
        table.room.agreed = 0;
        self.begin(table, Round { number, leg: number, seats, ..Round::default() });
    }

    fn begin(&mut self, table: &mut Table, round: Round) {
        for visitor in &mut self.visitors {
            (visitor.confirmed, visitor.to_send) = (0, Vec::new());
        }
        (table.room.round, self.told_at) = (Some(round), f64::NEG_INFINITY);
        table.follow_room();
    }

    fn remove(&mut self, table: &mut Table, id: u32) {
        self.former.extend(self.visitors.extract_if(.., |own| own.id == id).map(|own| own.peer));
        self.former.drain(..self.former.len().saturating_sub(MOST_FORMER));
        table.room.members.retain(|member| member.id != id);
        let leg = self.issue();
        if let Some(round) = table.playing.as_ref().map(|playing| playing.without(id, leg)) {
            self.begin(table, round);
        }
    }

    fn may_guess(&mut self, table: &Table) -> bool {
        let second = table.clock as u64 / 60;
        self.guesses = (second, if second == self.guesses.0 { self.guesses.1 } else { 0 });
        self.guesses.1 < GUESSES
    }

    fn refuse(&mut self, table: &mut Table, peer: Peer, why: Refusal) {
        self.guesses.1 += 1;
        table.post.send(peer, &Note::Refused(why));
    }

    fn meet(&mut self, table: &mut Table, peer: Peer, contents: Contents) {
        if !self.may_guess(table) {
            return;
        }
        // Our answer to another version carries our own, which is all that it will read.
        let Contents::Note(note) = contents else { return self.refuse(table, peer, Refusal::Full) };
        let refusal = match *note {
            _ if self.former.contains(&peer) => Refusal::Dropped,
            Note::Knock { code, .. } if code != self.code => Refusal::WrongCode,
            Note::Knock { .. } if table.room.is_full() => Refusal::Full,
            Note::Knock { .. } if table.room.round.is_some() => Refusal::Begun,
            Note::Knock { name, .. } => {
                let (id, heard_at) = (self.issue(), table.clock);
                let colour = Player::ALL.into_iter().find(|own| table.room.is_free(*own));
                let (name, colour) = (tidy_name(&name), colour.unwrap_or_default());
                table.room.members.push(Member { id, name, colour, ..Member::default() });
                let (serial, confirmed, to_send) = Default::default();
                return self.visitors.push(Visitor {
                    id,
                    peer,
                    heard_at,
                    serial,
                    confirmed,
                    to_send,
                });
            }
            _ => return,
        };
        self.refuse(table, peer, refusal);
    }

    fn take_report(visitor: &mut Visitor, table: &mut Table, report: Report) {
        let ping = stamp(table).saturating_sub(report.stamp).min(9999) as u16;
        let room = &mut table.room;
        let colour = report.colour.filter(|own| room.is_free(*own) && room.round.is_none());
        let leg = room.round.as_ref().map(|round| round.leg);
        let Some(member) = room.members.iter_mut().find(|own| own.id == visitor.id) else { return };
        (member.colour, member.ready) = (colour.unwrap_or(member.colour), report.ready);
        (member.has_level, member.ping) = (report.level == Some(room.offer.digest), ping);
        let confirmed = report.confirmed.filter(|(own, _)| Some(*own) == leg);
        (visitor.serial, visitor.confirmed) = (report.serial, confirmed.map_or(0, |own| own.1));
    }

    fn relay(&mut self, table: &mut Table, sender: u32, leg: u32, letters: Vec<Letter>) {
        let Some(playing) = table.playing.as_mut().filter(|own| own.round().leg == leg) else {
            return;
        };
        for letter in letters {
            let id = |seat: usize| playing.round().seats.get(seat).map(|(member, _)| member.id);
            let to = id(letter.to).filter(|_| id(letter.from) == Some(sender));
            match self.visitors.iter_mut().find(|visitor| Some(visitor.id) == to) {
                Some(visitor) => visitor.to_send.push(letter),
                None if to == Some(table.me) => playing.deliver(letter),
                None => {}
            }
        }
    }

    fn hand_out(&mut self, table: &mut Table, peer: Peer, chunks: &[u32]) {
        let Some(stake) = &table.stake else { return };
        let packed = self.packed.get_or_insert_with(|| stake.pack());
        let (level, count) = (stake.digest, packed.len().div_ceil(CHUNK) as u32);
        for &index in chunks.iter().take(WINDOW) {
            if let Some(bytes) = packed.chunks(CHUNK).nth(index as usize) {
                table.post.send(peer, &Note::Chunk { level, index, count, bytes: bytes.to_vec() });
            }
        }
    }

    pub fn poll(&mut self, table: &mut Table) {
        for (peer, contents) in table.post.receive(table.clock) {
            let Some(visitor) = self.visitors.iter_mut().find(|own| own.peer == peer) else {
                self.meet(table, peer, contents);
                continue;
            };
            let Contents::Note(note) = contents else { continue };
            let id = visitor.id;
            visitor.heard_at = table.clock;
            match *note {
                Note::Here(report) if report.serial > visitor.serial => {
                    Self::take_report(visitor, table, report)
                }
                Note::Want { level, chunks } if level == table.room.offer.digest => {
                    self.hand_out(table, peer, &chunks)
                }
                Note::Letters { leg, letters } => self.relay(table, id, leg, letters),
                Note::Bye { out_of_step: true } if table.playing.is_some() => {
                    return table.fault = Some(Fault::OutOfStep);
                }
                Note::Bye { .. } => self.remove(table, id),
                _ => {}
            }
        }
        while let Some(silent) =
            self.visitors.iter().find(|own| table.clock - own.heard_at > PATIENCE)
        {
            self.remove(table, silent.id);
        }
    }

    pub fn flush(&mut self, table: &mut Table) {
        if let Some(playing) = &mut table.playing {
            let (leg, own) = (playing.round().leg, playing.confirmed() as u32);
            let all = self.visitors.iter().map(|visitor| visitor.confirmed).fold(own, u32::min);
            table.room.agreed = table.room.agreed.max(all);
            let letters = playing.take_letters();
            self.relay(table, table.me, leg, letters);
            for visitor in &mut self.visitors {
                let letters = std::mem::take(&mut visitor.to_send);
                table.post.send_letters(visitor.peer, leg, &letters, table.options.batches);
            }
        }
        if table.clock - self.told_at >= HEARTBEAT {
            self.told_at = table.clock;
            for visitor in &self.visitors {
                let note =
                    Note::Room { room: table.room.clone(), you: visitor.id, stamp: stamp(table) };
                table.post.send(visitor.peer, &note);
            }
        }
    }
}
