//! The host's side: lets guests in, keeps the lobby, hands out the level and relays the match.

use super::channel::{self, Channel};
use super::cipher::Sealed;
use super::handshake::Listener;
use super::lobby::{Departure, Member, Offer, Refusal, Round, tidy_name};
use super::message::{CHUNK, CHUNKS_AT_ONCE, FromGuest, FromHost, Report};
use super::transport::{Contents, Origin, Packet};
use super::{HEARTBEAT, MatchContent, PATIENCE, SharedState};
use std::collections::VecDeque;
use triptych_core::sim::input::SEATS;
use triptych_core::sim::multiplayer::Player;

const MOST_REFUSED: usize = 16;

struct Connection {
    /// The guest's number in the lobby.
    member: u32,
    channel: Channel,
    heard_at: f64,
    /// Of the guest's latest report.
    serial: u64,
    /// The chunks that it last asked for. However often it asks, a frame sends them once.
    wanted: Vec<u32>,
}

pub struct Host {
    listener: Listener,
    connections: Vec<Connection>,
    /// Guests who were turned away or have left. Whatever else they send is answered with why.
    refused: VecDeque<(Channel, Refusal)>,
    /// Members and rounds are numbered from this.
    issued: u32,
    /// The level, once someone has asked for it.
    packed: Option<Vec<u8>>,
    told_at: f64,
}

fn stamp(shared: &SharedState) -> u64 {
    super::milliseconds(shared.clock)
}

impl Host {
    pub fn open(shared: &mut SharedState, name: &str, code: &str, players: usize) -> Self {
        let me =
            Member { name: tidy_name(name), ready: true, has_level: true, ..Member::default() };
        (shared.lobby.capacity, shared.lobby.members) = (players.clamp(2, SEATS) as u8, vec![me]);
        let (connections, refused, issued, packed, told_at) = Default::default();
        Self { listener: Listener::new(code), connections, refused, issued, packed, told_at }
    }

    pub fn channels(&mut self) -> Vec<&mut Channel> {
        self.connections.iter_mut().map(|connection| &mut connection.channel).collect()
    }

    fn issue(&mut self) -> u32 {
        self.issued += 1;
        self.issued
    }

    pub fn offer(&mut self, shared: &mut SharedState, content: MatchContent) {
        let name = content.level.name.chars().take(40).collect();
        shared.lobby.offer = Offer { digest: content.digest, file: content.file.clone(), name };
        shared.lobby.members.iter_mut().skip(1).for_each(|member| member.has_level = false);
        self.connections.iter_mut().for_each(|connection| connection.wanted.clear());
        (shared.content, shared.lobby.round, self.packed) = (Some(content), None, None);
        shared.follow_lobby();
    }

    pub fn start(&mut self, shared: &mut SharedState) {
        let seats = shared.lobby.members.iter().map(|member| (member.clone(), None)).collect();
        (shared.lobby.round, shared.lobby.agreed) =
            (Some(Round { number: self.issue(), seats }), 0);
        self.announce(shared);
    }

    /// Acts on a change of the round, and tells the guests without waiting for the heartbeat.
    fn announce(&mut self, shared: &mut SharedState) {
        self.told_at = f64::NEG_INFINITY;
        shared.follow_lobby();
    }

    fn refuse(&mut self, channel: Channel, why: Refusal) {
        self.refused.truncate(MOST_REFUSED - 1);
        self.refused.push_front((channel, why));
    }

    /// In a match, the guest's hero goes after the last of its inputs that is in the log.
    fn remove(&mut self, shared: &mut SharedState, index: usize, why: Refusal) {
        let Connection { member, channel, .. } = self.connections.remove(index);
        self.refuse(channel, why);
        shared.lobby.members.retain(|other| other.id != member);
        if let Some((playing, round)) = shared.playing.as_ref().zip(shared.lobby.round.as_mut())
            && let Some(seat) = playing.seat_of(member)
        {
            let tick = playing.timeline.inputs.counts()[seat] as u32;
            round.seats[seat].1 = Some(Departure { tick, why });
            self.announce(shared);
        }
    }

    /// Lets in a guest who has shown that it knows the code, if there is a place.
    fn admit(&mut self, shared: &mut SharedState, channel: Channel, payload: &[u8]) {
        let name = match channel::deserialize(payload).as_deref() {
            _ if shared.lobby.is_full() => return self.refuse(channel, Refusal::Full),
            _ if shared.lobby.round.is_some() => return self.refuse(channel, Refusal::Begun),
            Some([FromGuest::Join { name }]) => tidy_name(name),
            // A guest who gave up while joining says only goodbye.
            _ => return self.refuse(channel, Refusal::Nonsense),
        };
        let colour = Player::ALL.into_iter().find(|choice| shared.lobby.is_free(*choice));
        let (member, colour) = (self.issue(), colour.unwrap_or_default());
        shared.lobby.members.push(Member { id: member, name, colour, ..Member::default() });
        let (heard_at, serial, wanted) = (shared.clock, 0, Vec::new());
        self.connections.push(Connection { member, channel, heard_at, serial, wanted });
    }

    fn take_report(connection: &mut Connection, shared: &mut SharedState, report: Report) {
        let ping = stamp(shared).saturating_sub(report.stamp).min(9999) as u16;
        let lobby = &mut shared.lobby;
        let colour = report.colour.filter(|wanted| lobby.is_free(*wanted) && lobby.round.is_none());
        if let Some(member) = lobby.members.iter_mut().find(|listed| listed.id == connection.member)
        {
            (member.colour, member.ready) = (colour.unwrap_or(member.colour), report.ready);
            (member.has_level, member.ping) = (report.level == Some(lobby.offer.digest), ping);
        }
        connection.serial = report.serial;
    }

    /// An error is the reason for which the guest goes.
    fn take_payload(
        &mut self,
        shared: &mut SharedState,
        index: usize,
        origin: Origin,
        payload: &[u8],
    ) -> Result<(), Refusal> {
        let connection = &mut self.connections[index];
        connection.heard_at = shared.clock;
        for message in channel::deserialize(payload).ok_or(Refusal::Nonsense)? {
            match message {
                FromGuest::Report(report) if report.serial > connection.serial => {
                    Self::take_report(connection, shared, report)
                }
                FromGuest::Want { chunks, .. } if chunks.len() > CHUNKS_AT_ONCE => {
                    return Err(Refusal::Nonsense);
                }
                FromGuest::Want { level, chunks }
                    if level == shared.lobby.offer.digest && shared.lobby.round.is_none() =>
                {
                    connection.wanted = chunks
                }
                FromGuest::Inputs(sent) if sent.round > self.issued => {
                    return Err(Refusal::Nonsense);
                }
                FromGuest::Inputs(sent) => {
                    if let Some(playing) = &mut shared.playing
                        && playing.round().number == sent.round
                        && let Some(seat) = playing.seat_of(connection.member)
                    {
                        playing.take_inputs(seat, &sent)?;
                    }
                }
                FromGuest::Echo(cookie) if cookie == self.listener.cookie(origin) => {
                    connection.channel.address = origin.address
                }
                FromGuest::Bye => return Err(Refusal::Left),
                // These are late, or repeated.
                FromGuest::Join { .. }
                | FromGuest::Report(_)
                | FromGuest::Want { .. }
                | FromGuest::Echo(_) => {}
            }
        }
        // The key says who is speaking, but a sender's address can be forged.
        if origin.address != connection.channel.address {
            let probe = FromHost::Probe(self.listener.cookie(origin));
            connection.channel.answer(&mut shared.transport, origin, &probe);
        }
        Ok(())
    }

    fn take_sealed(&mut self, shared: &mut SharedState, origin: Origin, sealed: &Sealed) {
        if let Some(index) = self.connections.iter().position(|known| known.channel.id == origin.id)
        {
            if let Some(payload) = self.connections[index].channel.cipher.open(sealed)
                && let Err(why) = self.take_payload(shared, index, origin, &payload)
            {
                self.remove(shared, index, why);
            }
        } else if let Some((channel, why)) =
            self.refused.iter_mut().find(|refusal| refusal.0.id == origin.id)
        {
            if channel.cipher.open(sealed).is_some() {
                channel.answer(&mut shared.transport, origin, &FromHost::Refused(*why));
            }
        } else if let Some((channel, payload)) = self.listener.accept(origin.id, sealed) {
            self.admit(shared, channel, &payload);
        }
    }

    pub fn poll(&mut self, shared: &mut SharedState) {
        self.listener.begin_poll(shared.clock);
        for (origin, contents) in shared.transport.receive(shared.clock) {
            match contents {
                Contents::OtherRelease(_) => shared.transport.answer_other_release(origin),
                Contents::Packet(Packet::Hello { cookie, share }) => {
                    if let Some(answer) = self.listener.greet(origin, cookie, &share) {
                        shared.transport.answer(origin, &answer);
                    }
                }
                Contents::Packet(Packet::Sealed(sealed)) => {
                    self.take_sealed(shared, origin, &sealed)
                }
                Contents::Packet(Packet::Retry(_) | Packet::Busy | Packet::Reply { .. }) => {}
            }
        }
        while let Some(index) =
            self.connections.iter().position(|connection| connection.is_overdue(shared))
        {
            self.remove(shared, index, Refusal::Overdue);
        }
    }

    pub fn flush(&mut self, shared: &mut SharedState) {
        if let Some(playing) = &shared.playing {
            shared.lobby.agreed = playing.agreed() as u32;
        }
        let is_heartbeat = shared.clock - self.told_at >= HEARTBEAT;
        if is_heartbeat {
            self.told_at = shared.clock;
        }
        let inputs_are_due = shared.inputs_are_due(|counts| counts.iter().sum());
        for Connection { member, channel, wanted, .. } in &mut self.connections {
            if is_heartbeat {
                let (lobby, stamp) = (shared.lobby.clone(), stamp(shared));
                channel.queue(&FromHost::Lobby { lobby, you: *member, stamp });
            }
            if let Some(playing) = shared.playing.as_ref().filter(|_| inputs_are_due)
                && let Some(seat) = playing.seat_of(*member)
            {
                playing
                    .inputs_for_guest(seat)
                    .for_each(|inputs| channel.queue(&FromHost::Inputs(inputs)));
            }
            if let Some(content) = shared.content.as_ref().filter(|_| !wanted.is_empty()) {
                let packed = self.packed.get_or_insert_with(|| content.pack());
                let (level, count) = (content.digest, packed.len().div_ceil(CHUNK) as u32);
                for index in wanted.drain(..) {
                    if let Some(bytes) = packed.chunks(CHUNK).nth(index as usize) {
                        channel.queue(&FromHost::Chunk {
                            level,
                            index,
                            count,
                            bytes: bytes.into(),
                        });
                    }
                }
            }
            channel.flush(&mut shared.transport, shared.options.batches);
        }
    }
}

impl Connection {
    /// Whether the guest is silent, or talks but keeps the match waiting for its inputs.
    fn is_overdue(&self, shared: &SharedState) -> bool {
        let playing = shared.playing.as_ref();
        let held_up =
            playing.and_then(|current| Some(current.held_up_by(current.seat_of(self.member)?)));
        (shared.clock - self.heard_at).max(held_up.unwrap_or(0).into()) > PATIENCE
    }
}
