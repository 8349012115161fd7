//! Whole matches over real sockets on the loopback addresses.

use super::*;
use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};
use triptych_core::base::format::Stored;

type Recording = Rc<RefCell<Vec<Vec<u8>>>>;

/// Sockets that keep a copy of all that they send, as an eavesdropper would.
struct Tapped(Sockets, Recording);

impl Datagrams for Tapped {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.1.borrow_mut().push(packet.to_vec());
        self.0.send(to, packet);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.0.receive()
    }
}

/// A guest's socket, which a test may swap for another.
struct Roaming(Rc<RefCell<UdpSocket>>);

impl Datagrams for Roaming {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        Datagrams::send(&mut *self.0.borrow_mut(), to, packet);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.0.borrow_mut().receive()
    }
}

fn hosted_on(link: impl Datagrams + 'static, players: usize) -> Net {
    let content = MatchContent::of(&pip(), "scramble.ron").unwrap();
    let host = Session::host(Box::new(link), "Hostess", CODE, players, content);
    Net { all: vec![host], pause: Duration::from_millis(2), ..Net::good(players) }
}

fn guest_on(link: impl Datagrams + 'static, host: SocketAddr) -> Session {
    Session::join(Box::new(link), host, "Guestling", CODE, Vec::new())
}

impl Net {
    /// Begins once the guests that have been added are in.
    fn begin_when_full(&mut self) -> &mut Self {
        self.until(|net| net.all[0].lobby().is_full() && net.all[0].lobby().is_ready());
        self.all[0].start();
        self.until(|net| net.confirmed() > 30)
    }
}

fn recorded_match(players: usize) -> (Net, Recording) {
    let recording = Recording::default();
    let open = || Tapped(listen("127.0.0.1:0").unwrap(), recording.clone());
    let sockets = open();
    let (host, mut net) = (sockets.0.address(), hosted_on(sockets, players));
    (1..players).for_each(|_| _ = net.add(guest_on(open(), host)));
    net.begin_when_full();
    (net, recording)
}

#[test]
fn a_recording_of_a_join_and_a_match_holds_neither_the_code_nor_the_level() {
    const TELLTALE: usize = 8;
    let (mut net, recording) = recorded_match(3);
    net.until(|net| net.confirmed() > 120).assert_in_step();
    let content = net.all[0].content().unwrap().clone();
    drop(net);

    let (text, zipped, heard) =
        (content.level.to_text(), content.pack(), recording.take().concat());
    assert!(heard.len() > 2 * zipped.len(), "both guests were sent the level");
    let pieces = BTreeSet::from_iter(heard.windows(TELLTALE));
    for secret in [text.as_bytes(), &zipped, b"Guestling", b"scramble.ron"] {
        assert_eq!(secret.windows(TELLTALE).find(|piece| pieces.contains(piece)), None);
    }
    assert!(!heard.windows(CODE.len()).any(|piece| piece.eq_ignore_ascii_case(CODE.as_bytes())));
}

#[test]
fn a_guest_who_sends_random_messages_is_dropped_and_the_others_end_with_one_hash() {
    let (mut net, mut rng) = (recorded_match(4).0, Rng::new(4));
    while net.all[3].fault().is_none() {
        let noise = Vec::from_iter((0..rng.below(200)).map(|_| rng.below(256) as u8));
        net.all[3].send_unchecked(&noise);
        net.tick();
    }
    assert_eq!(net.fault(), Fault::Nonsense);
    let dropped_at = net.confirmed();
    net.until(|net| net.confirmed() > dropped_at + 200).assert_in_step();
    assert_eq!(net.all[2].take_news(), ["Guestling sent nonsense, and was dropped."]);
}

#[test]
fn a_guest_whose_port_changes_plays_on() {
    let sockets = listen("127.0.0.1:0").unwrap();
    let (host, mut net) = (sockets.address(), hosted_on(sockets, 2));
    let fresh = || reach(&host.to_string()).unwrap().0;
    let socket = Rc::new(RefCell::new(fresh()));
    net.add(guest_on(Roaming(socket.clone()), host)).begin_when_full();
    // The old one stays open, so that no other program can be given its port.
    let _old = socket.replace(fresh());
    net.until(|net| net.confirmed() > 2 * PATIENCE as usize).assert_in_step();
    assert_eq!(net.all[0].lobby().members.len(), 2);
}

#[test]
fn a_port_alone_is_opened_for_every_address_family_that_the_machine_has() {
    let loopbacks: [IpAddr; 2] = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
    let present =
        Vec::from_iter(loopbacks.into_iter().filter(|ip| UdpSocket::bind((*ip, 0)).is_ok()));
    let sockets = listen("0").unwrap();
    let port = sockets.address().port();
    assert!(listen(&port.to_string()).is_err_and(|words| words.contains("cannot be opened")));
    let mut net = hosted_on(sockets, 1 + present.len());
    for ip in present {
        let (socket, host) = reach(&SocketAddr::new(ip, port).to_string()).unwrap();
        net.add(guest_on(socket, host));
    }
    net.begin_when_full().assert_in_step();
}

#[test]
fn a_family_that_the_machine_lacks_is_passed_over() {
    let (lacking, present) = ("2001:db8::1".parse().unwrap(), Ipv4Addr::LOCALHOST.into());
    for ips in [[lacking, present], [present, lacking]] {
        assert_eq!(Sockets::open(&ips, 0).unwrap().address().ip(), present);
    }
    assert!(Sockets::open(&[lacking], 0).is_err());
}
