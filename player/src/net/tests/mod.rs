//! Hosts and guests on a network that exists only in memory, and is as bad as a test asks. Those
//! in `loopback` use real sockets.

mod hostile;
mod lobby;
mod loopback;
mod matches;

use super::*;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;

const CODE: &str = "SESAME";

fn address(number: u16) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], number))
}

fn pip() -> Package {
    Package::bundled(Kind::Platformer)
}

struct Ether {
    tick: u32,
    /// The least and the most ticks that a packet takes, and one in how many is lost.
    takes: (u32, u32),
    loses: u32,
    rng: Rng,
    /// Each with when it arrives, where and from where.
    flying: Vec<(u32, SocketAddr, SocketAddr, Vec<u8>)>,
}

struct Plug(Rc<RefCell<Ether>>, SocketAddr);

impl Datagrams for Plug {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let ether = &mut *self.0.borrow_mut();
        assert!(packet.len() <= 1232, "a packet of {} bytes may be split", packet.len());
        if !ether.rng.one_in(ether.loses) {
            let due =
                ether.tick + ether.takes.0 + ether.rng.below(ether.takes.1 - ether.takes.0 + 1);
            ether.flying.push((due, to, self.1, packet.to_vec()));
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let ether = &mut *self.0.borrow_mut();
        let index =
            ether.flying.iter().position(|packet| packet.0 <= ether.tick && packet.1 == self.1)?;
        let (_, _, from, packet) = ether.flying.remove(index);
        Some((from, packet))
    }
}

struct Net {
    ether: Rc<RefCell<Ether>>,
    /// The host first.
    all: Vec<Session>,
    hands: [u32; 8],
    heard: Vec<Events>,
    joined: u16,
    /// After each tick. Real sockets take real time.
    pause: Duration,
}

impl Net {
    fn new(content: MatchContent, players: usize, takes: (u32, u32), loses: u32) -> Self {
        let ether = Ether { tick: 0, takes, loses, rng: Rng::new(1), flying: Vec::new() };
        let ether = Rc::new(RefCell::new(ether));
        let host =
            Session::host(Box::new(Plug(ether.clone(), address(0))), "Ada", CODE, players, content);
        let (all, heard) = (vec![host], vec![Events::default(); 8]);
        Self { ether, all, hands: [0; 8], heard, joined: 0, pause: Duration::ZERO }
    }

    fn good(players: usize) -> Self {
        Self::new(MatchContent::of(&pip(), "scramble.ron").unwrap(), players, (1, 1), 0)
    }

    /// Each guest is 150 ms from the host and back, give or take 50, and one packet in ten is lost.
    fn bad(players: usize) -> Self {
        Self::new(MatchContent::of(&pip(), "hard-boiled.ron").unwrap(), players, (3, 6), 10)
    }

    fn plug(&mut self) -> Plug {
        self.joined += 1;
        Plug(self.ether.clone(), address(self.joined))
    }

    fn join(&mut self, code: &str, games: Vec<Package>) -> &mut Self {
        let plug = Box::new(self.plug());
        self.add(Session::join(plug, address(0), "", code, games))
    }

    fn add(&mut self, mut guest: Session) -> &mut Self {
        guest.set_ready(true);
        self.all.push(guest);
        self
    }

    fn begin(mut self) -> Self {
        // One by one, so that each sits in the seat of its index.
        while !self.all[0].lobby().is_full() {
            self.join(CODE, Vec::new()).until(|net| net.all.last().unwrap().me().is_some());
        }
        self.until(|net| net.all[0].lobby().is_ready());
        self.all[0].start();
        self.until(|net| net.confirmed() > 0);
        self
    }

    /// By all who have no fault.
    fn confirmed(&self) -> usize {
        let sound = self.all.iter().filter(|session| session.fault().is_none());
        sound.map(|session| session.playing().map_or(0, Match::confirmed)).min().unwrap_or(0)
    }

    /// Everyone mashes the buttons.
    fn tick(&mut self) {
        self.ether.borrow_mut().tick += 1;
        for ((session, hand), heard) in
            self.all.iter_mut().zip(&mut self.hands).zip(&mut self.heard)
        {
            let change = |rng: &mut Rng| rng.one_in(12).then(|| rng.below(1 << 15));
            *hand = change(&mut self.ether.borrow_mut().rng).unwrap_or(*hand);
            session.poll(1.0);
            session.tick(Input::of_bits(*hand), heard);
            session.flush();
        }
        std::thread::sleep(self.pause);
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        let happened = (0..100_000).any(|_| {
            self.tick();
            done(self)
        });
        assert!(happened, "{:?}", Vec::from_iter(self.all.iter().map(Session::fault)));
        self
    }

    /// Every tick that all have confirmed had one hash, on the way by which each came to it.
    #[track_caller]
    fn assert_in_step(&self) {
        let (ticks, host) = (self.confirmed(), self.all[0].playing().unwrap());
        for session in &self.all {
            assert_eq!(session.fault(), None);
            let guest = &session.playing().unwrap().digests;
            assert_eq!((0..ticks).find(|tick| guest[*tick] != host.digests[*tick]), None);
        }
        assert_eq!(host.world_at(ticks).checksum(), host.digests[ticks - 1]);
    }

    /// Of the last to have come.
    fn fault(&mut self) -> Fault {
        self.until(|net| net.all.last().unwrap().fault().is_some());
        self.all.pop().unwrap().fault().unwrap().clone()
    }
}
