//! Online play: a lobby that the host keeps, and matches with rollback, relayed through the host.
//!
//! Nothing is sent once only. The host repeats the whole [`Lobby`] and each guest all that it wants,
//! so a lost, late or doubled packet needs no handling of its own. Time is the caller's, in ticks.

mod channel;
mod cipher;
mod content;
mod dedupe;
mod guest;
mod handshake;
mod host;
mod inputs;
mod lobby;
mod message;
mod rollback;
mod socket;
mod throttle;
mod timeline;
mod transport;

pub use content::MatchContent;
pub use lobby::{Fault, LONGEST_CODE, LONGEST_NAME, Lobby, Member, fresh_code, read_code};
pub use rollback::Match;
pub use socket::{Datagrams, Sockets, USUAL_PORT, listen, reach};
pub use timeline::RollbackTimeline;
pub use transport::Traffic;

use crate::pack::package::Package;
use crate::saves::Store;
use guest::Guest;
use host::Host;
use message::{FromGuest, FromHost};
use std::net::SocketAddr;
use transport::Transport;
use triptych_core::base::format::Stored;
use triptych_core::base::hash::Digest;
use triptych_core::base::math::TICKS_PER_SECOND;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::multiplayer::Player;

/// Chosen by the guest. It is no secret: it only says which key to try.
type ConnectionId = u64;

/// The ticks between one's reports to the other, and of silence before the other is given up.
const HEARTBEAT: f64 = 6.0;
const PATIENCE: f64 = 5.0 * SECOND;
/// In ticks, which every clock here counts.
const SECOND: f64 = TICKS_PER_SECOND as f64;

fn milliseconds(ticks: f64) -> u64 {
    (ticks * 1000.0 / SECOND) as u64
}

/// What the network cheats toggle. They last until the program ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// All that a frame has for one address goes in one packet.
    pub batches: bool,
    pub overlay: bool,
    /// Without it, only ticks for which everyone's input has come are shown.
    pub predicts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { batches: true, overlay: false, predicts: true }
    }
}

/// What the host and a guest both have.
struct SharedState {
    transport: Transport,
    clock: f64,
    options: Options,
    /// Our own number in the lobby.
    me: u32,
    /// Empty until the host has answered.
    lobby: Lobby,
    content: Option<MatchContent>,
    playing: Option<Match>,
    fault: Option<Fault>,
    news: Vec<String>,
    /// When inputs were last sent, and how many were known then.
    inputs_sent: (f64, usize),
}

impl SharedState {
    fn new(link: Box<dyn Datagrams>) -> Self {
        let (options, lobby, content, playing, fault, news) = Default::default();
        Self {
            transport: Transport::new(link),
            inputs_sent: (0.0, 0),
            clock: 0.0,
            me: 0,
            options,
            lobby,
            content,
            playing,
            fault,
            news,
        }
    }

    /// Begins, goes on with or ends a match, as the lobby says.
    fn follow_lobby(&mut self) {
        let content =
            self.content.as_ref().filter(|content| content.digest == self.lobby.offer.digest);
        let Some((round, content)) = self.lobby.round.as_ref().zip(content) else {
            self.playing = None;
            return;
        };
        self.playing.take_if(|playing| playing.round().number != round.number);
        match &mut self.playing {
            Some(playing) => playing.follow(round, &mut self.news),
            None => match Match::new(content, round, self.me) {
                Ok(new) => self.playing = Some(new),
                Err(fault) => _ = self.fault.get_or_insert(fault),
            },
        }
    }

    /// Whether to send inputs in this frame: when there are new ones among those that `count`
    /// counts, and now and then in case the last were lost.
    fn inputs_are_due(&mut self, count: impl Fn([usize; SEATS]) -> usize) -> bool {
        const REPEATS_EVERY: f64 = 2.0;
        let Some(playing) = &self.playing else { return false };
        let (known, (sent_at, sent)) = (count(playing.timeline.inputs.counts()), self.inputs_sent);
        let is_due = known != sent || self.clock - sent_at >= REPEATS_EVERY;
        if is_due {
            self.inputs_sent = (self.clock, known);
        }
        is_due
    }
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

pub struct Session {
    shared: SharedState,
    side: Side,
}

impl Session {
    /// Opens a lobby for so many players, the host included. `code` is from [`read_code`].
    pub fn host(
        link: Box<dyn Datagrams>,
        name: &str,
        code: &str,
        players: usize,
        content: MatchContent,
    ) -> Self {
        let mut shared = SharedState::new(link);
        let side = Side::Host(Box::new(Host::open(&mut shared, name, code, players)));
        let mut session = Self { shared, side };
        session.offer(content);
        session
    }

    /// The host's level is sent only if none of our `games` has it.
    pub fn join(
        link: Box<dyn Datagrams>,
        host: SocketAddr,
        name: &str,
        code: &str,
        games: Vec<Package>,
    ) -> Self {
        Self {
            shared: SharedState::new(link),
            side: Side::Guest(Box::new(Guest::new(host, name, code, games))),
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    pub fn lobby(&self) -> &Lobby {
        &self.shared.lobby
    }

    /// Ourselves, once we have been let in.
    pub fn me(&self) -> Option<&Member> {
        self.shared.lobby.members.iter().find(|member| member.id == self.shared.me)
    }

    /// The level that is on offer, once we have it.
    pub fn content(&self) -> Option<&MatchContent> {
        self.shared
            .content
            .as_ref()
            .filter(|content| content.digest == self.shared.lobby.offer.digest)
    }

    /// How much of the level has come, from 0 to 1.
    pub fn received(&self) -> f32 {
        if let Side::Guest(guest) = &self.side { guest.received() } else { 1.0 }
    }

    pub fn playing(&self) -> Option<&Match> {
        self.shared.playing.as_ref()
    }

    /// Why it has ended, if it has.
    pub fn fault(&self) -> Option<&Fault> {
        self.shared.fault.as_ref()
    }

    /// The fault in words. A match that is out of step has its replay saved, and they say where.
    pub fn report_fault(&self, store: &mut dyn Store) -> Option<String> {
        let fault = self.fault()?;
        let Some(playing) = self.playing().filter(|_| *fault == Fault::OutOfStep) else {
            return Some(fault.to_string());
        };
        let text = playing.replay().to_text();
        let name = format!("replays/out-of-step-{}.ron", Digest::of(&text));
        Some(match store.write(&name, text.as_bytes()) {
            Ok(()) => format!("{fault} A replay was saved as {}", store.describe(&name)),
            Err(error) => format!("{fault} Its replay was not saved: {error}"),
        })
    }

    /// What has happened that the player should be told.
    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.shared.news)
    }

    /// Of the last whole second.
    pub fn traffic(&self) -> Traffic {
        self.shared.transport.traffic
    }

    pub fn set_options(&mut self, options: Options) {
        self.shared.options = options;
    }

    pub fn set_ready(&mut self, ready: bool) {
        if let Side::Guest(guest) = &mut self.side {
            guest.ready = ready;
        }
    }

    /// Asks for the next colour that is free, forward or back.
    pub fn change_colour(&mut self, step: i32) {
        let Some(now) = self.me().map(|me| me.colour as i32) else { return };
        let others = (1..4).map(|by| Player::ALL[(now + by * step).rem_euclid(4) as usize]);
        let Some(free) = others.into_iter().find(|colour| self.shared.lobby.is_free(*colour))
        else {
            return;
        };
        match &mut self.side {
            Side::Host(_) => self.shared.lobby.members[0].colour = free,
            Side::Guest(guest) => guest.colour = Some(free),
        }
    }

    /// The host chooses a level.
    pub fn offer(&mut self, content: MatchContent) {
        if let Side::Host(host) = &mut self.side {
            host.offer(&mut self.shared, content);
        }
    }

    /// The host starts a match or a rematch, if all are ready.
    pub fn start(&mut self) {
        if let (Side::Host(host), true) = (&mut self.side, self.shared.lobby.is_ready()) {
            host.start(&mut self.shared);
        }
    }

    /// The host takes everyone back to the lobby.
    pub fn return_to_lobby(&mut self) {
        if self.is_host() {
            self.shared.lobby.round = None;
            self.shared.follow_lobby();
        }
    }

    /// Lets `ticks` pass, and deals with all that has arrived. [`Self::flush`] should follow.
    pub fn poll(&mut self, ticks: f32) {
        let shared = &mut self.shared;
        if shared.fault.is_some() {
            return;
        }
        shared.clock += f64::from(ticks);
        match &mut self.side {
            Side::Host(host) => host.poll(shared),
            Side::Guest(guest) => guest.poll(shared),
        }
        if shared.fault.is_some() {
            self.say_goodbye();
        }
    }

    /// One tick of the match, unless it must wait for others. Each event is told once.
    pub fn tick(&mut self, input: Input, events: &mut Events) {
        let shared = &mut self.shared;
        if let Some(playing) = shared.playing.as_mut().filter(|_| shared.fault.is_none()) {
            playing.tick(input, shared.options.predicts, events);
        }
    }

    /// Sends what this frame has to say.
    pub fn flush(&mut self) {
        match &mut self.side {
            _ if self.shared.fault.is_some() => {}
            Side::Host(host) => host.flush(&mut self.shared),
            Side::Guest(guest) => guest.flush(&mut self.shared),
        }
    }

    /// Seals any bytes at all, and sends them at once. With it, tests and the fuzzer play a broken
    /// or hostile program that knows the code.
    pub fn send_unchecked(&mut self, payload: &[u8]) {
        let channels = match &mut self.side {
            Side::Host(host) => host.channels(),
            Side::Guest(guest) => guest.channel.iter_mut().collect(),
        };
        channels.into_iter().for_each(|channel| channel.send(&mut self.shared.transport, payload));
    }

    fn say_goodbye(&mut self) {
        /// If all of these are lost, silence says the same.
        const TIMES: usize = 3;
        let bye = match self.side {
            Side::Host(_) => channel::serialize(&FromHost::Bye),
            Side::Guest(_) => channel::serialize(&FromGuest::Bye),
        };
        (0..TIMES).for_each(|_| self.send_unchecked(&bye));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.shared.fault.is_none() {
            self.say_goodbye();
        }
    }
}

#[cfg(test)]
mod tests;
