//! Staying in step.

use super::*;
use triptych_core::sim::event::EventKind;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation;

#[test]
fn rolling_back_ends_where_playing_straight_on_does_in_every_bundled_level() {
    const LATE: usize = 7;
    let (setup, mut rng) = (crate::run::party_of(4), Rng::new(5));
    let templates = crate::pack::templates().into_iter().flat_map(Package::new);
    let games = Vec::from_iter([pip()].into_iter().chain(templates));
    for (game, file) in
        games.iter().flat_map(|game| game.game.levels.iter().map(move |file| (game, file)))
    {
        let mut straight = simulation::start(&game.level(file).unwrap(), &game.game.tuning, &setup);
        let (mut timeline, mut hands) =
            (RollbackTimeline::new(straight.clone(), 4), [Input::NONE; 4]);
        (0..LATE).for_each(|_| timeline.step(&mut Events::default()));
        for tick in 0..900 {
            for (seat, hand) in hands.iter_mut().enumerate() {
                if rng.one_in(15) {
                    // Mostly to the right, so that they meet more of the level.
                    *hand = Input::of_bits(rng.below(1 << 15) & !u32::from(!rng.one_in(4)));
                }
                timeline.inputs.push(seat, *hand);
            }
            straight.step(&hands, &mut Events::default());
            timeline.correct(&mut Events::default());
            let confirmed = timeline.confirm().unwrap().world;
            assert_eq!(confirmed.checksum(), straight.checksum(), "{file}, tick {tick}");
            timeline.step(&mut Events::default());
        }
        assert!(timeline.rollbacks.0 > 150, "{file}");
    }
}

#[test]
fn four_players_on_a_bad_link_agree_on_every_tick_for_ten_minutes() {
    const TEN_MINUTES: usize = 36_000;
    let (mut net, mut played, mut rollbacks) = (Net::bad(4).begin(), 0, 0);
    loop {
        let is_over = |net: &Net| {
            net.all.iter().all(|session| session.playing().unwrap().ended_at().is_some())
        };
        net.until(|net| played + net.confirmed() >= TEN_MINUTES || is_over(net)).assert_in_step();
        played += net.confirmed();
        rollbacks += net.all[1].playing().unwrap().timeline.rollbacks.0;
        if played >= TEN_MINUTES {
            break;
        }
        net.all[0].start();
        net.until(|net| {
            net.all.iter().all(|session| session.playing().unwrap().ended_at().is_none())
        });
    }
    assert!(rollbacks > 3000, "{rollbacks}");
}

#[test]
fn the_rest_play_on_in_step_when_one_vanishes_and_another_leaves() {
    let mut net = Net::bad(4).begin();
    net.until(|net| net.confirmed() > 300);
    std::mem::forget(net.all.remove(2));
    net.until(|net| net.confirmed() > 600).assert_in_step();
    net.all.remove(1);
    net.until(|net| net.confirmed() > 900).assert_in_step();
    assert_eq!(net.all[1].take_news().len(), 2);
    let playing = net.all[1].playing().unwrap();
    let placings = playing.confirmed_world().multiplayer().unwrap().placings();
    assert_eq!(placings.iter().filter(|placing| placing.tally.has_left).count(), 2);
    let played = playing.replay().play(&playing.content.level, &playing.content.game.tuning);
    assert_eq!(
        (played.world.checksum(), played.stale),
        (playing.confirmed_world().checksum(), false)
    );
}

#[test]
fn one_who_comes_back_too_late_is_told_of_being_dropped() {
    let mut net = Net::good(3).begin();
    let asleep = net.all.pop().unwrap();
    net.until(|net| net.confirmed() > 60);
    net.all.push(asleep);
    assert_eq!(net.fault(), Fault::Dropped);
}

#[test]
fn a_guest_who_goes_out_of_step_is_told_and_the_rest_play_on() {
    let mut net = Net::good(3).begin();
    net.until(|net| net.confirmed() > 60);
    // Only a rollback to the confirmed world takes a nudge up, so there are many.
    for _ in 0..600 {
        net.all[2].shared.playing.as_mut().unwrap().timeline.confirmed_world.step_preview();
        net.tick();
    }
    let guest = net.all.pop().unwrap();
    assert_eq!(guest.fault(), Some(&Fault::OutOfStep));
    net.until(|net| net.confirmed() > 800).assert_in_step();
    assert_eq!(net.all[1].take_news(), ["Blue was out of step, and has left."]);
    let mut store = crate::saves::Memory::default();
    let words = guest.report_fault(&mut store).unwrap();
    let saved = store.read(words.split_once("A replay was saved as ").unwrap().1).unwrap().unwrap();
    assert!(Replay::from_bytes("", &saved).unwrap().inputs.0.len() > 60);
}

#[test]
fn stray_damaged_and_repeated_packets_change_nothing() {
    let (mut net, mut rng) = (Net::good(3).begin(), Rng::new(9));
    while net.confirmed() < 400 {
        let mut copies = net.ether.borrow().flying.clone();
        // One that was cut down to nothing has no byte left to damage.
        copies.retain(|(.., packet)| !packet.is_empty());
        copies.truncate(6);
        for (due, _, from, packet) in &mut copies {
            let place = rng.below(packet.len() as u32) as usize;
            match rng.below(5) {
                0 => packet[place] ^= 1 << rng.below(8),
                1 => packet.truncate(place),
                2 => packet.fill_with(|| rng.below(256) as u8),
                3 => *from = address(99),
                _ => *due += rng.below(90),
            }
        }
        net.ether.borrow_mut().flying.extend(copies);
        net.tick();
    }
    net.assert_in_step();
}

#[test]
fn no_death_is_heard_twice_and_without_prediction_none_is_imagined() {
    let mut net = Net::bad(3).begin();
    net.all[2].set_options(Options { predicts: false, ..Options::default() });
    net.until(|net| {
        let world = net.all[2].playing().unwrap().confirmed_world().multiplayer().unwrap();
        world.placings().iter().map(|placing| placing.lives).sum::<u8>() <= 27
    });
    let deaths =
        |events: &Events| events.0.iter().filter(|event| event.kind == EventKind::LifeLost).count();
    let playing = net.all[2].playing().unwrap();
    let (replay, mut world, mut real) = (playing.replay(), playing.world_at(0), Events::default());
    (0..replay.inputs.0.len()).for_each(|tick| world.step(&replay.frame_inputs(tick), &mut real));
    assert!(deaths(&real) >= 3);
    assert_eq!(deaths(&net.heard[2]), deaths(&real));
    assert_eq!(playing.shown(false).unwrap().checksum(), world.checksum());
    // A wrong guess may add a few. With no sifting, each would be heard many times over.
    let heard = net.heard[1].0.len();
    assert!(heard < real.0.len() * 3 / 2, "{heard} against {}", real.0.len());
}

#[test]
fn a_guest_who_is_ahead_slows_down_and_the_host_does_not() {
    let mut net = Net::good(2).begin();
    let paces = |net: &Net| [0, 1].map(|seat| net.all[seat].playing().unwrap().pace());
    assert_eq!(paces(net.until(|net| net.confirmed() > 100)), [1.0, 1.0]);
    (0..8).for_each(|_| net.all[1].tick(Input::NONE, &mut Events::default()));
    assert_eq!(paces(net.until(|net| net.confirmed() > 200)), [1.0, 0.92]);
}

#[test]
fn batching_sends_fewer_packets() {
    let [batched, single] = [true, false].map(|batches| {
        let mut net = Net::good(4).begin();
        net.all[0].set_options(Options { batches, ..Options::default() });
        net.until(|net| net.confirmed() > 200).assert_in_step();
        net.all[0].traffic().sent.0
    });
    assert!(batched * 2 < single, "{batched} against {single}");
}
