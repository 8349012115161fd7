//! Strangers who guess codes or forge packets, and guests who know the code and abuse it.

use super::*;
use crate::net::cipher::{KeyExchange, Role};
use crate::net::inputs::Span;
use crate::net::message::{GuestInputs, RelayedInputs, Report};
use crate::net::transport::{self, Contents, Packet};

fn packets_at(plug: &mut Plug) -> Vec<(u64, Packet)> {
    let decoded = |(_, bytes): (_, Vec<u8>)| match transport::decode(&bytes)? {
        (id, Contents::Packet(packet)) => Some((id, packet)),
        (_, Contents::OtherRelease(_)) => None,
    };
    std::iter::from_fn(|| plug.receive()).filter_map(decoded).collect()
}

/// Tries a new wrong code with each packet, from many sockets or from one.
struct Guesser {
    plugs: Vec<Plug>,
    share: Vec<u8>,
    tries: u64,
    answered: usize,
}

impl Guesser {
    fn flood(&mut self) {
        for plug in &mut self.plugs {
            self.tries += 1;
            let mut hellos = vec![(self.tries, 0)];
            for (id, packet) in packets_at(plug) {
                match packet {
                    Packet::Retry(cookie) => hellos.push((id, cookie)),
                    Packet::Reply { .. } => self.answered += 1,
                    _ => {}
                }
            }
            for (id, cookie) in hellos {
                let hello = Packet::Hello { cookie, share: self.share.clone() };
                plug.send(address(0), &transport::encode(id, &hello));
            }
        }
    }
}

#[test]
fn a_stream_of_wrong_codes_is_slowed_and_does_not_lock_out_the_right_one() {
    let elsewhere = (1..=10).map(|port| SocketAddr::from(([127, 0, 0, 2], port))).collect();
    for (sources, most_in_five_seconds) in [(elsewhere, 48), (vec![address(99)], 7)] {
        let mut net = Net::good(2);
        let plugs = sources.into_iter().map(|from| Plug(net.ether.clone(), from)).collect();
        let share = KeyExchange::start(Role::Guest, "WRONG", 0).1;
        let mut guesser = Guesser { plugs, share, tries: 0, answered: 0 };
        for tick in 0..300 {
            if tick == 270 {
                net.join(CODE, Vec::new());
            }
            guesser.flood();
            net.tick();
        }
        assert!(net.all[1].me().is_some());
        assert!((1..=most_in_five_seconds).contains(&guesser.answered), "{}", guesser.answered);
    }
}

impl Net {
    /// For so many ticks, the guests' packets claim to come from a bystander. Returns the bytes that
    /// they came to, and the bytes that the bystander was sent.
    fn forge_sender(&mut self, ticks: usize) -> (usize, usize) {
        let (mut bystander, mut forged, mut sent) = (self.plug(), 0, 0);
        for _ in 0..ticks {
            for (_, to, from, packet) in &mut self.ether.borrow_mut().flying {
                if *to == address(0) && *from != bystander.1 {
                    (*from, forged) = (bystander.1, forged + packet.len());
                }
            }
            self.tick();
            sent += std::iter::from_fn(|| bystander.receive())
                .map(|received| received.1.len())
                .sum::<usize>();
        }
        (forged, sent)
    }
}

#[test]
fn an_address_that_is_not_proved_is_sent_less_than_came_from_it() {
    let mut net = Net::good(2);
    let (forged, sent) = net.join(CODE, Vec::new()).forge_sender(60);
    assert!(0 < sent && sent < forged, "{sent} for {forged}");
    assert_eq!(net.all[0].lobby().members.len(), 1);

    // Now it is in, and asks for the level in the bystander's name.
    let (forged, sent) = net.until(|net| net.all[1].me().is_some()).forge_sender(10);
    assert!(0 < sent && sent < forged, "{sent} for {forged}");
    assert!(net.all[1].content().is_some(), "the level went to the proved address");
}

#[test]
fn a_replayed_join_seats_nobody_and_a_forged_packet_ends_nothing() {
    let (mut net, mut recorded) = (Net::good(3), Vec::new());
    net.join(CODE, Vec::new());
    while net.all[1].content().is_none() {
        net.tick();
        recorded.extend(
            net.ether.borrow().flying.iter().filter(|packet| packet.1 == address(0)).cloned(),
        );
    }
    let id = transport::decode(&recorded[0].3).unwrap().0;
    let other_release = transport::wrap(&postcard::to_stdvec(&("9.9.9", id)).unwrap());
    Plug(net.ether.clone(), address(0)).send(address(1), &other_release);
    (0..5).for_each(|_| net.tick());
    assert_eq!(net.all.pop().unwrap().fault(), None);

    // By then the host has forgotten that guest, and the cookie is still good.
    for _ in 0..20 {
        net.join(CODE, Vec::new()).until(|net| net.all[1].me().is_some()).all.pop();
    }
    net.until(|net| net.all[0].lobby().members.len() == 1);
    for packet in recorded {
        net.ether.borrow_mut().flying.push(packet);
        (0..2).for_each(|_| net.tick());
        assert_eq!(net.all[0].lobby().members.len(), 1);
    }
}

/// Three in a match, of whom the last has the key and ill will.
fn with_a_rogue() -> Net {
    let mut net = Net::good(3).begin();
    net.until(|net| net.confirmed() > 70);
    net
}

#[track_caller]
fn assert_the_rest_play_on(net: &mut Net) {
    let dropped_at = net.confirmed();
    net.until(|net| net.confirmed() > dropped_at + 60).assert_in_step();
    assert_eq!(net.all[1].lobby().members.len(), 2);
}

#[test]
fn a_guest_who_sends_well_formed_but_impossible_inputs_is_dropped() {
    type Forgery = fn(&mut GuestInputs);
    let forgeries: [(Forgery, Fault); 10] = [
        (|inputs| inputs.span.first = u32::MAX, Fault::Nonsense),
        (
            |inputs| inputs.span = Span { first: inputs.span.end() as u32 + 2, buttons: vec![0] },
            Fault::Nonsense,
        ),
        (|inputs| inputs.span.buttons.extend([0; 200]), Fault::Nonsense),
        (|inputs| inputs.span = Span { first: 0, buttons: vec![1] }, Fault::Nonsense),
        (|inputs| inputs.span.buttons.push(Input::GONE.bits()), Fault::Nonsense),
        (|inputs| inputs.has[1] = u32::MAX, Fault::Nonsense),
        (|inputs| inputs.confirmed = u32::MAX, Fault::Nonsense),
        (|inputs| inputs.confirmed = 0, Fault::Nonsense),
        (|inputs| inputs.round = u32::MAX, Fault::Nonsense),
        (|inputs| inputs.checksum.0 ^= 1, Fault::OutOfStep),
    ];
    for (number, (forge, fault)) in forgeries.into_iter().enumerate() {
        let mut net = with_a_rogue();
        let mut inputs = net.all[2].playing().unwrap().inputs_for_host();
        forge(&mut inputs);
        net.all[2].send_unchecked(&channel::serialize(&FromGuest::Inputs(inputs)));
        assert_eq!(net.fault(), fault, "forgery {number}");
        assert_the_rest_play_on(&mut net);
    }
}

#[test]
fn a_guest_who_talks_but_withholds_or_trickles_its_inputs_is_dropped() {
    for plays_one_in in [usize::MAX, 4] {
        let mut net = with_a_rogue();
        let mut rogue = net.all.pop().unwrap();
        for tick in 1..3 * PATIENCE as usize {
            rogue.poll(1.0);
            if tick % plays_one_in == 0 {
                rogue.tick(Input::NONE, &mut Events::default());
            }
            rogue.flush();
            net.tick();
        }
        assert_eq!(rogue.fault(), Some(&Fault::Dropped));
        assert_the_rest_play_on(&mut net);
    }
}

#[test]
fn asking_for_the_level_over_and_over_gets_it_once_a_frame() {
    let mut net = Net::good(2);
    net.join(CODE, Vec::new()).until(|net| net.all[0].lobby().is_ready());
    let want = FromGuest::Want { level: net.all[0].lobby().offer.digest, chunks: vec![0; 64] };
    (0..100).for_each(|_| net.all[1].send_unchecked(&channel::serialize(&want)));
    net.tick();
    let sent = net.ether.borrow().flying.iter().filter(|packet| packet.1 == address(1)).count();
    assert!((1..=65).contains(&sent), "{sent}");
}

/// A true message, with one or two of its bytes changed.
fn mutated(message: &impl serde::Serialize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = channel::serialize(message);
    for _ in 0..=rng.below(2) {
        let place = rng.below(bytes.len() as u32) as usize;
        bytes[place] = [0, 1, 0x7f, 0xff, rng.below(256) as u8][rng.below(5) as usize];
    }
    bytes
}

#[test]
fn no_mutation_of_a_guests_messages_disturbs_the_others() {
    let mut rng = Rng::new(6);
    for _ in 0..25 {
        let mut net = with_a_rogue();
        while net.all[2].fault().is_none() {
            let report = Report { serial: 9, colour: None, ready: true, level: None, stamp: 0 };
            let inputs = net.all[2].playing().unwrap().inputs_for_host();
            let message =
                if rng.one_in(4) { FromGuest::Report(report) } else { FromGuest::Inputs(inputs) };
            net.all[2].send_unchecked(&mutated(&message, &mut rng));
            net.tick();
        }
        net.all.pop();
        assert_the_rest_play_on(&mut net);
    }
}

#[test]
fn a_guest_takes_no_impossible_inputs_from_a_host() {
    let mut net = with_a_rogue();
    let round = net.all[0].lobby().round.as_ref().unwrap().number;
    let counts = net.all[1].playing().unwrap().timeline.inputs.counts();
    let span = |first: usize, length| Span { first: first as u32, buttons: vec![5; length] };
    for (seat, span, has) in [
        (200, span(0, 1), 0),
        (3, span(0, 1), 0),
        (0, span(counts[0], 300), 0),
        (0, span(u32::MAX as usize, 1), 0),
        (0, span(counts[0], 0), u32::MAX),
    ] {
        let relayed = FromHost::Inputs(RelayedInputs { round, seat, span, has });
        net.all[0].send_unchecked(&channel::serialize(&relayed));
    }
    net.until(|net| net.confirmed() > 200).assert_in_step();
}
