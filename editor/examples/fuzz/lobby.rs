//! A real host and a real guest, between whom one made-up packet or sealed message is slipped.

use crate::files::GAMES;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::LazyLock;
use triptych_core::model::kind::Kind;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_player::net::{Datagrams, MatchContent, Session};

/// The magic and the CRC.
const WRAPPING: usize = 8;
const FRAMES: usize = 16;

static CONTENT: LazyLock<MatchContent> = LazyLock::new(|| {
    let game = &GAMES[Kind::Platformer as usize];
    MatchContent::of(game, &game.game.levels[0]).expect("a new game is sound")
});

/// What waits for the host and for the guest, and all that has been sent.
type Wires = Rc<RefCell<([VecDeque<Vec<u8>>; 2], Vec<Vec<u8>>)>>;

struct End(Wires, usize);

fn address(end: usize) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], end as u16))
}

impl Datagrams for End {
    fn send(&mut self, _: SocketAddr, packet: &[u8]) {
        let (waiting, sent) = &mut *self.0.borrow_mut();
        waiting[1 - self.1].push_back(packet.to_vec());
        sent.push(packet.to_vec());
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        Some((address(1 - self.1), self.0.borrow_mut().0[self.1].pop_front()?))
    }
}

/// The release and the connection's id, and what follows them.
fn halves(packet: &[u8]) -> (&[u8], &[u8]) {
    let (_, message) =
        postcard::take_from_bytes::<(&str, u64)>(&packet[WRAPPING..]).expect("we wrote it");
    (&packet[WRAPPING..packet.len() - message.len()], message)
}

/// Lets them talk from the first hello into a match, and has `meddle` look in before each frame.
fn talk(mut meddle: impl FnMut(usize, &Wires, &mut [Session; 2])) -> Wires {
    let wires = Wires::default();
    let end = |end| Box::new(End(wires.clone(), end));
    let mut both = [
        Session::join(end(1), address(0), "Bo", "A", Vec::new()),
        Session::host(end(0), "Ada", "A", 3, CONTENT.clone()),
    ];
    both[0].set_ready(true);
    for frame in 0..FRAMES {
        meddle(frame, &wires, &mut both);
        for session in &mut both {
            session.poll(6.0);
            if session.playing().is_none() {
                session.start();
            }
            session.tick(Input::NONE, &mut Events::default());
            session.flush();
        }
    }
    wires
}

/// The first byte says when the rest is slipped in, and to whom. It goes both as a packet's
/// contents, and as a message under the connection's key.
pub fn packet(bytes: &[u8]) {
    let Some((when, contents)) = bytes.split_first() else { return };
    let to = usize::from(when % 2);
    talk(|frame, wires, both| {
        if frame == 1 + usize::from(when / 2) % (FRAMES - 2) {
            both[to].send_unchecked(contents);
            let (waiting, sent) = &mut *wires.borrow_mut();
            let rest = [halves(&sent[0]).0, contents].concat();
            let wrapped = [&sent[0][..4], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat();
            waiting[to].extend([wrapped, contents.to_vec()]);
        }
    });
}

/// Real packets; and, since what is in them cannot be read, each kind of message with zeros after.
pub fn packets() -> Vec<Vec<u8>> {
    let sent = talk(|_, _, _| {}).take().1;
    let real = sent.iter().zip(0..).map(|(packet, when)| [&[when], halves(packet).1].concat());
    let blank = |n: u8| [vec![20 + n % 2, n / 2 % 6], vec![0; usize::from(n / 12)]].concat();
    real.chain((0..144).map(blank)).collect()
}
