//! One match: its timeline, and the inputs that are exchanged for it.
//!
//! The host's log is the only one that counts. A guest sends its inputs to the host alone, who
//! checks them before logging and relaying them, so no two players can be told different things.

use super::content::MatchContent;
use super::lobby::{Fault, Refusal, Round};
use super::message::{GuestInputs, RelayedInputs};
use super::timeline::RollbackTimeline;
use crate::run::party_of;
use triptych_core::base::hash::Digest;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::multiplayer::Roll;
use triptych_core::sim::replay::{Recording, Replay};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{Status, World};

/// How many ticks may be predicted. It covers two hops of a link with round trips of 200 ms.
const WINDOW: usize = 16;
/// One's own input waits this many ticks, which spares the shortest rollbacks.
const DELAY: usize = 2;
/// The ticks between checkpoints, at which a guest's world is compared with the host's.
const CHECKPOINT: usize = 30;
const HOST: usize = 0;

/// What is known of another player in the match. A guest knows it only of the host.
#[derive(Clone, Copy, Default)]
struct Peer {
    /// How many of each seat's inputs that player has.
    has: [usize; SEATS],
    confirmed: usize,
    /// The ticks by which we are ahead of that player, smoothed.
    lead: f32,
    /// The ticks for which that player has held the match up, less those played since.
    held_up: u32,
}

pub struct Match {
    pub content: MatchContent,
    pub setup: Setup,
    /// Our own.
    pub seat: usize,
    round: Round,
    pub timeline: RollbackTimeline,
    peers: [Peer; SEATS],
    /// Of the confirmed world at each checkpoint.
    checksums: Vec<Digest>,
    /// The confirmed world, which stays as it is once the match is decided.
    settled: World,
    /// Of the ticks that led to it.
    recording: Recording,
    /// How long it has been waiting for others, in ticks.
    pub stalled_for: u32,
    /// Of the world after each confirmed tick.
    #[cfg(test)]
    pub digests: Vec<Digest>,
}

impl Match {
    pub(super) fn new(content: &MatchContent, round: &Round, me: u32) -> Result<Self, Fault> {
        let seat =
            round.seats.iter().position(|(member, _)| member.id == me).ok_or(Fault::Dropped)?;
        let mut setup = party_of(round.seats.len());
        setup.seed = round.number.into();
        setup.outfit.colours = round.seats.iter().map(|(member, _)| member.colour).collect();
        let world = content.start(&setup);
        let mut timeline = RollbackTimeline::new(world.clone(), round.seats.len());
        for seat in 0..round.seats.len() {
            (0..DELAY).for_each(|_| timeline.inputs.push(seat, Input::NONE));
        }
        let mut new = Self {
            content: content.clone(),
            round: round.clone(),
            peers: Default::default(),
            checksums: vec![world.checksum()],
            settled: world,
            recording: Recording::default(),
            stalled_for: 0,
            timeline,
            setup,
            seat,
            #[cfg(test)]
            digests: Vec::new(),
        };
        new.follow(round, &mut Vec::new());
        Ok(new)
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn roll(&self) -> Roll {
        let names = self.round.seats.iter().map(|(member, _)| member.name.clone()).collect();
        Roll { names, seen_by: Some(self.seat) }
    }

    /// How many ticks have everyone's true input.
    pub fn confirmed(&self) -> usize {
        self.timeline.confirmed()
    }

    #[cfg(test)]
    pub fn confirmed_world(&self) -> &World {
        &self.settled
    }

    /// The tick at which it was decided, once that is certain.
    pub fn ended_at(&self) -> Option<usize> {
        (self.settled.status() != Status::Running).then_some(self.recording.inputs.len())
    }

    /// A predicted end of the match is not shown, since it may be taken back.
    pub fn shown(&self, predicts: bool) -> Option<&World> {
        let is_ahead = predicts && self.ended_at().is_none();
        let world = if is_ahead { self.timeline.world() } else { &self.settled };
        Some(world).filter(|world| world.status() == self.settled.status())
    }

    /// The other seats whose players are still there.
    fn others(&self) -> impl Iterator<Item = usize> {
        let is_there = |seat: &usize| *seat != self.seat && self.round.seats[*seat].1.is_none();
        (0..self.round.seats.len()).filter(is_there)
    }

    /// How fast to let time pass: one who is ahead slows a little, and the others catch up.
    pub fn pace(&self) -> f32 {
        if self.others().any(|seat| self.peers[seat].lead > 1.5) { 0.92 } else { 1.0 }
    }

    /// The world after so many of the confirmed ticks.
    pub fn world_at(&self, tick: usize) -> World {
        let mut world = self.content.start(&self.setup);
        for tick in 0..tick.min(self.confirmed()) {
            world.step(&self.timeline.inputs.predict(tick), &mut Events::default());
        }
        world
    }

    /// Of the confirmed ticks.
    pub fn replay(&self) -> Replay {
        let recording = self.recording.clone().cut_short(&self.settled);
        recording.into_replay(&self.content.level, &self.content.game.tuning, self.setup.clone())
    }

    /// Takes note of those who have left, and tells of each once.
    pub(super) fn follow(&mut self, round: &Round, news: &mut Vec<String>) {
        let seats = self.round.seats.iter_mut().zip(&round.seats).enumerate();
        for (seat, ((member, known), (_, departure))) in seats {
            let Some(departure) = *departure else { continue };
            self.timeline.inputs.leave(seat, departure.tick as usize);
            if known.replace(departure).is_none() {
                news.push(departure.describe(member.called()));
            }
        }
    }

    /// It goes on after the match is decided, so that all can learn that the others know it.
    pub(super) fn tick(&mut self, input: Input, predicts: bool, events: &mut Events) {
        let (mut predicted, mut confirmed) = Default::default();
        self.timeline.correct(&mut predicted);
        self.settle(&mut confirmed);
        let is_stalled = self.timeline.predicted() >= WINDOW;
        if !is_stalled {
            self.timeline.inputs.push(self.seat, input);
            self.timeline.step(&mut predicted);
            self.settle(&mut confirmed);
        }
        events.0.extend(if predicts { predicted.0 } else { confirmed.0 });
        self.stalled_for = if is_stalled { self.stalled_for + 1 } else { 0 };
        for (seat, peer) in self.peers.iter_mut().enumerate() {
            if !is_stalled {
                peer.held_up = peer.held_up.saturating_sub(1);
            } else if self.timeline.inputs.get(seat, self.timeline.confirmed()).is_none() {
                peer.held_up += 1;
            }
        }
    }

    fn settle(&mut self, events: &mut Events) {
        while let Some(step) = self.timeline.confirm() {
            #[cfg(test)]
            self.digests.push(step.world.checksum());
            if self.confirmed().is_multiple_of(CHECKPOINT) {
                self.checksums.push(step.world.checksum());
            }
            if self.settled.status() == Status::Running {
                self.recording.note(&step.inputs[..self.setup.players()], &step.world);
                self.settled = step.world;
                events.0.extend(step.events.0);
            }
        }
    }

    /// Each side sees the other behind by the time that packets take. What is left over, when the
    /// two views are set against each other, is twice the true lead.
    fn measure_lead(&mut self, seat: usize, their_count: usize, has_of_ours: usize) {
        const SMOOTHING: f32 = 0.05;
        let ours = self.timeline.inputs.counts()[self.seat] as f32 - their_count as f32;
        let theirs = their_count as f32 - has_of_ours as f32;
        let lead = &mut self.peers[seat].lead;
        *lead += ((ours - theirs) / 2.0 - *lead) * SMOOTHING;
    }
}

/// A guest's part.
impl Match {
    pub(super) fn inputs_for_host(&self) -> GuestInputs {
        let inputs = &self.timeline.inputs;
        GuestInputs {
            round: self.round.number,
            span: inputs.span(self.seat, self.peers[HOST].has[self.seat]),
            has: inputs.counts().map(|count| count as u32),
            confirmed: self.confirmed() as u32,
            checksum: self.checksums[self.confirmed() / CHECKPOINT],
        }
    }

    pub(super) fn take_relayed(&mut self, relayed: &RelayedInputs) {
        let (seat, own_count) =
            (usize::from(relayed.seat), self.timeline.inputs.counts()[self.seat]);
        let is_sound = relayed.round == self.round.number
            && seat < self.round.seats.len()
            && seat != self.seat
            && relayed.has as usize <= own_count
            && relayed.span.end() <= own_count + WINDOW + DELAY;
        if is_sound && self.timeline.inputs.extend(seat, &relayed.span) {
            let has = &mut self.peers[HOST].has[self.seat];
            *has = (*has).max(relayed.has as usize);
            if seat == HOST {
                self.measure_lead(HOST, relayed.span.end(), relayed.has as usize);
            }
        }
    }
}

/// The host's part.
impl Match {
    /// The seat of a member who is still playing.
    pub(super) fn seat_of(&self, member: u32) -> Option<usize> {
        self.others().find(|seat| self.round.seats[*seat].0.id == member)
    }

    /// Logs a guest's inputs, unless no true copy of this program could have sent them.
    pub(super) fn take_inputs(&mut self, seat: usize, sent: &GuestInputs) -> Result<(), Refusal> {
        let (counts, confirmed) = (self.timeline.inputs.counts(), sent.confirmed as usize);
        let has = sent.has.map(|count| count as usize);
        let is_possible = (0..SEATS).all(|other| other == seat || has[other] <= counts[other])
            && confirmed <= has[HOST]
            && sent.span.end() <= confirmed + WINDOW + DELAY;
        if !is_possible || !self.timeline.inputs.extend(seat, &sent.span) {
            return Err(Refusal::Nonsense);
        }
        if self.checksums.get(confirmed / CHECKPOINT).is_some_and(|ours| *ours != sent.checksum) {
            return Err(Refusal::OutOfStep);
        }
        let peer = &mut self.peers[seat];
        peer.confirmed = peer.confirmed.max(confirmed);
        peer.has = std::array::from_fn(|other| peer.has[other].max(has[other]));
        self.measure_lead(seat, sent.span.end(), has[HOST]);
        Ok(())
    }

    /// What the guest in a seat still lacks. The host's own inputs go even if there are none,
    /// since they carry the acknowledgement.
    pub(super) fn inputs_for_guest(&self, to: usize) -> impl Iterator<Item = RelayedInputs> {
        let inputs = &self.timeline.inputs;
        let relayed = move |seat: usize| RelayedInputs {
            round: self.round.number,
            seat: seat as u8,
            span: inputs.span(seat, self.peers[to].has[seat]),
            has: inputs.counts()[to] as u32,
        };
        let all = (0..self.round.seats.len()).filter(move |seat| *seat != to).map(relayed);
        all.filter(|inputs| usize::from(inputs.seat) == HOST || !inputs.span.buttons.is_empty())
    }

    pub(super) fn held_up_by(&self, seat: usize) -> u32 {
        self.peers[seat].held_up
    }

    /// The ticks that everyone has confirmed.
    pub(super) fn agreed(&self) -> usize {
        self.others().map(|seat| self.peers[seat].confirmed).fold(self.confirmed(), usize::min)
    }
}
