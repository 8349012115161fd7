//! One match: ggrs guesses the others' inputs, and has ticks played again when it was wrong.

use super::echoes::Echoes;
use super::room::{Fault, Round};
use super::stake::Stake;
use super::wire::Letter;
use crate::run::party_of;
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use triptych_core::event::Events;
use triptych_core::input::{Chord, Input, SEATS};
use triptych_core::platformer::Roll;
use triptych_core::replay::{Recording, Replay};
use triptych_core::world::{Setup, Status, World};

/// How many ticks may be guessed. It covers two hops of a link with round trips of 200 ms.
const WINDOW: usize = 16;
/// One's own input waits this many ticks, which spares the shortest rollbacks.
const DELAY: usize = 2;
/// Nobody's confirmed ticks can lag the host's by more than the window and the delay.
const TAIL: usize = WINDOW + DELAY + 14;
const COMPARES_EVERY: u32 = 30;

pub struct Rules;

impl ggrs::Config for Rules {
    type Input = u16;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = World;
    /// A seat.
    type Address = usize;
}

/// The world as far as it has been played, guesses and all.
pub struct Timeline {
    pub world: World,
    played: Vec<Chord>,
    /// The tick that is ggrs's first frame.
    first: usize,
    /// The seat of each of ggrs's players.
    seats: Vec<usize>,
    echoes: Echoes,
    /// How many there have been, and the ticks that they undid.
    pub rollbacks: (usize, usize),
    /// Of the world after each tick.
    #[cfg(test)]
    pub digests: Vec<triptych_core::hash::Digest>,
}

impl Timeline {
    pub fn new(world: World, players: usize) -> Self {
        let (played, echoes, rollbacks) = Default::default();
        Self {
            world,
            played,
            first: 0,
            seats: (0..players).collect(),
            echoes,
            rollbacks,
            #[cfg(test)]
            digests: Vec::new(),
        }
    }

    pub fn obey(&mut self, requests: Vec<GgrsRequest<Rules>>, fresh: &mut Events) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.world.clone()), Some(self.world.digest().0.into()))
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    let (tick, (count, undone)) = (self.first + frame as usize, self.rollbacks);
                    self.rollbacks = (count + 1, undone + self.played.len().saturating_sub(tick));
                    if let Some(world) = cell.load() {
                        self.world = world;
                    }
                    self.played.truncate(tick);
                    self.echoes.roll_back(tick);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let (mut chord, mut events) = ([Input::GONE; SEATS], Events::default());
                    for (seat, (bits, _)) in self.seats.iter().zip(inputs) {
                        chord[*seat] = Input::of_bits(bits);
                    }
                    self.world.step(&chord, &mut events);
                    self.echoes.sift(self.played.len(), events, fresh);
                    #[cfg(test)]
                    {
                        self.digests.resize(self.played.len(), Default::default());
                        self.digests.push(self.world.digest());
                    }
                    self.played.push(chord);
                }
            }
        }
    }
}

#[derive(Default)]
struct Trays {
    arrived: Vec<(usize, ggrs::Message)>,
    to_send: Vec<(usize, ggrs::Message)>,
}

/// All that ggrs knows of the network.
#[derive(Clone, Default)]
struct Mailbox(Rc<RefCell<Trays>>);

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, seat: &usize) {
        self.0.borrow_mut().to_send.push((*seat, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().arrived)
    }
}

pub struct Match {
    pub stake: Stake,
    pub setup: Setup,
    /// Our own.
    pub seat: usize,
    round: Round,
    session: P2PSession<Rules>,
    mailbox: Mailbox,
    pub timeline: Timeline,
    /// The world after the ticks that will not be played again, and how many those are.
    settled: (World, usize),
    /// Of those ticks, until the match is decided.
    recording: Recording,
    /// How long it has been waiting for others, in ticks.
    pub stalled_for: u32,
}

fn open_leg(round: &Round, me: usize) -> Result<(P2PSession<Rules>, Mailbox, Vec<usize>), Fault> {
    let seats: Vec<_> = (0..round.seats.len()).filter(|seat| round.seats[*seat].1).collect();
    if !seats.contains(&me) {
        return Err(Fault::Dropped);
    }
    let mailbox = Mailbox::default();
    let build = || {
        // It is the host who says that someone has gone: ggrs can lose step when it does.
        let mut builder = SessionBuilder::new()
            .with_num_players(seats.len())?
            .with_max_prediction_window(WINDOW)
            .with_input_delay(DELAY)
            .with_disconnect_timeout(Duration::from_secs(24 * 3600))
            .with_desync_detection_mode(DesyncDetection::On { interval: COMPARES_EVERY });
        for (handle, seat) in seats.iter().enumerate() {
            let player = if *seat == me { PlayerType::Local } else { PlayerType::Remote(*seat) };
            builder = builder.add_player(player, handle)?;
        }
        builder.start_p2p_session(mailbox.clone())
    };
    Ok((build().map_err(|_| Fault::OutOfStep)?, mailbox, seats))
}

impl Match {
    pub(super) fn new(stake: &Stake, round: &Round, me: u32) -> Result<Self, Fault> {
        let seat = round.seats.iter().position(|(own, _)| own.id == me).ok_or(Fault::Dropped)?;
        // Its beginning has been missed.
        if round.from > 0 {
            return Err(Fault::Dropped);
        }
        let (session, mailbox, seats) = open_leg(round, seat)?;
        let mut setup = party_of(round.seats.len());
        setup.outfit.colours = round.seats.iter().map(|(own, _)| own.colour).collect();
        let world = stake.start(&setup);
        Ok(Self {
            stake: stake.clone(),
            timeline: Timeline { seats, ..Timeline::new(world.clone(), 0) },
            round: round.clone(),
            settled: (world, 0),
            recording: Recording::default(),
            stalled_for: 0,
            setup,
            seat,
            session,
            mailbox,
        })
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn roll(&self) -> Roll {
        let names = self.round.seats.iter().map(|(own, _)| own.name.clone()).collect();
        Roll { names, seen_by: Some(self.seat) }
    }

    /// How many ticks have everyone's true input.
    pub fn confirmed(&self) -> usize {
        self.settled.1
    }

    #[cfg(test)]
    pub fn confirmed_world(&self) -> &World {
        &self.settled.0
    }

    /// The tick at which it was decided, once that is certain.
    pub fn ended_at(&self) -> Option<usize> {
        (self.settled.0.status() != Status::Running).then_some(self.recording.inputs.len())
    }

    /// A guess at the end of the match is not shown, since it may be taken back.
    pub fn shown(&self, predicts: bool) -> Option<&World> {
        let world = if predicts && self.ended_at().is_none() {
            &self.timeline.world
        } else {
            &self.settled.0
        };
        Some(world).filter(|world| world.status() == self.settled.0.status())
    }

    /// How fast to let time pass: one who is ahead slows a little, and the others catch up.
    pub fn pace(&self) -> f32 {
        if self.session.frames_ahead() > 1 { 0.92 } else { 1.0 }
    }

    /// The world after so many of the confirmed ticks.
    pub fn world_at(&self, tick: usize) -> World {
        let mut world = self.stake.start(&self.setup);
        let played = self.timeline.played.iter().take(tick.min(self.confirmed()));
        played.for_each(|chord| world.step(chord, &mut Events::default()));
        world
    }

    /// Of the confirmed ticks.
    pub fn replay(&self) -> Replay {
        let recording = self.recording.clone().cut_short(&self.settled.0);
        recording.into_replay(&self.stake.level, &self.stake.game.tuning, self.setup.clone())
    }

    /// The host's next leg, from the last tick that it has confirmed, without one member.
    pub(super) fn without(&self, member: u32, leg: u32) -> Round {
        let (mut round, from) = (self.round.clone(), self.confirmed());
        let sent = |chord: &Chord| chord.map(|own| (own != Input::GONE).then_some(own.bits()));
        round.seats.iter_mut().for_each(|(own, present)| *present &= own.id != member);
        round.tail =
            self.timeline.played[from.saturating_sub(TAIL)..from].iter().map(sent).collect();
        Round { leg, from: from as u32, ..round }
    }

    /// Begins the host's new leg, if this is one.
    pub(super) fn follow(&mut self, round: &Round, news: &mut Vec<String>) -> Result<(), Fault> {
        if round.leg == self.round.leg {
            return Ok(());
        }
        let kept = (round.from as usize).checked_sub(round.tail.len());
        let kept = kept.filter(|kept| *kept <= self.confirmed()).ok_or(Fault::OutOfStep)?;
        (self.session, self.mailbox, self.timeline.seats) = open_leg(round, self.seat)?;
        let gone = self.round.seats.iter().zip(&round.seats).filter(|(old, new)| old.1 && !new.1);
        news.extend(gone.map(|((member, _), _)| format!("{} has left.", member.called())));
        self.round = round.clone();

        let read =
            |sent: &[Option<u16>; SEATS]| sent.map(|own| own.map_or(Input::GONE, Input::of_bits));
        self.timeline.played.truncate(kept);
        self.timeline.played.extend(round.tail.iter().map(read));
        // An hour of play takes a fraction of a second to play again.
        (self.settled, self.recording) = ((self.world_at(0), 0), Recording::default());
        self.settle(round.from as usize, &mut |_| {});
        (self.timeline.world, self.timeline.first) = self.settled.clone();
        self.timeline.echoes.roll_back(self.timeline.first);
        Ok(())
    }

    fn settle(&mut self, until: usize, tell: &mut dyn FnMut(Events)) {
        let (world, confirmed) = &mut self.settled;
        for chord in self.timeline.played.iter().take(until).skip(*confirmed) {
            *confirmed += 1;
            if world.status() == Status::Running {
                let mut events = Events::default();
                world.step(chord, &mut events);
                self.recording.note(&chord[..self.setup.players()], world);
                tell(events);
            }
        }
    }

    pub(super) fn deliver(&mut self, letter: Letter) {
        self.mailbox.0.borrow_mut().arrived.push((letter.from, letter.message));
    }

    pub(super) fn take_letters(&mut self) -> Vec<Letter> {
        let to_send = std::mem::take(&mut self.mailbox.0.borrow_mut().to_send);
        to_send.into_iter().map(|(to, message)| Letter { from: self.seat, to, message }).collect()
    }

    /// Says whether all are still in step.
    pub(super) fn poll(&mut self) -> bool {
        self.session.poll_remote_clients();
        !self.session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. }))
    }

    /// It goes on after the match is decided, since others may still need our last inputs.
    pub(super) fn tick(&mut self, input: Input, predicts: bool, events: &mut Events) {
        let (before, mut guessed) = (self.timeline.played.len(), Events::default());
        let handle = self.timeline.seats.iter().position(|seat| *seat == self.seat).unwrap_or(0);
        let added = self.session.add_local_input(handle, input.bits());
        // It refuses until everyone has been reached.
        if let Ok(requests) = added.and_then(|()| self.session.advance_frame()) {
            self.timeline.obey(requests, &mut guessed);
            let until = self.timeline.first + (self.session.confirmed_frame() + 1) as usize;
            self.settle(until, &mut |sure| {
                events.0.extend(sure.0.into_iter().filter(|_| !predicts))
            });
        }
        events.0.extend(guessed.0.into_iter().filter(|_| predicts));
        self.stalled_for =
            if self.timeline.played.len() == before { self.stalled_for + 1 } else { 0 };
    }
}
