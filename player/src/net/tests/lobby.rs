//! Getting in, being refused, and getting the level.

use super::*;
use crate::net::transport::{self, Contents};
use crate::pack::Files;

#[test]
fn every_refusal_is_told_by_its_cause() {
    let mut net = Net::good(2);
    assert_eq!(net.join("OTHER", Vec::new()).fault(), Fault::WrongCode);
    net.join(CODE, Vec::new()).until(|net| net.all[1].me().is_some());
    assert_eq!(net.join(CODE, Vec::new()).fault(), Fault::Full);
    assert_eq!(net.join("OTHER", Vec::new()).fault(), Fault::WrongCode);

    let mut net = Net::good(3);
    net.join(CODE, Vec::new()).until(|net| net.all[0].lobby().is_ready()).all[0].start();
    assert_eq!(net.join(CODE, Vec::new()).fault(), Fault::Begun);
    net.all.remove(0);
    assert_eq!(net.fault(), Fault::HostLeft);
    assert_eq!(net.join(CODE, Vec::new()).fault(), Fault::NoAnswer(address(0)));
}

#[test]
fn a_host_who_vanishes_is_missed() {
    let mut net = Net::good(2);
    net.join(CODE, Vec::new()).until(|net| net.all[1].me().is_some());
    std::mem::forget(net.all.remove(0));
    assert_eq!(net.fault(), Fault::HostSilent);
}

fn of_version(version: &str, token: u64) -> Vec<u8> {
    transport::wrap(&postcard::to_stdvec(&(version, token, "anything at all")).unwrap())
}

#[test]
fn two_versions_can_tell_that_they_differ() {
    let mut net = Net::good(2);
    let mut stranger = net.plug();
    stranger.send(address(0), &of_version("9.9.9", 77));
    (0..3).for_each(|_| net.tick());
    let answer = transport::decode(&stranger.receive().unwrap().1);
    assert!(matches!(answer, Some((77, Contents::Packet(_)))));
    assert_eq!(net.all[0].lobby().members.len(), 1);

    std::mem::forget(net.all.remove(0));
    let mut newer = Plug(net.ether.clone(), address(0));
    net.join(CODE, Vec::new());
    (0..3).for_each(|_| net.tick());
    let (guest, knock) = newer.receive().unwrap();
    newer.send(guest, &of_version("9.9.9", transport::decode(&knock).unwrap().0));
    assert!(net.fault().to_string().contains("another version: 9.9.9"));
}

#[test]
fn colours_are_never_shared_and_nothing_starts_before_all_are_ready() {
    let mut net = Net::good(4);
    net.join(CODE, Vec::new()).join(CODE, Vec::new()).all[2].set_ready(false);
    net.until(|net| net.all.iter().all(|session| session.lobby().members.len() == 3));
    net.all[1..].iter_mut().for_each(|guest| guest.change_colour(1));
    (0..60).for_each(|_| net.tick());
    let colours = Vec::from_iter(net.all[2].lobby().members.iter().map(|member| member.colour));
    assert_eq!(colours, [Player::Yellow, Player::Green, Player::Blue]);
    net.all[0].start();
    assert!(net.all[0].playing().is_none());
}

/// With a large sound that its level uses, and one that only another level would.
fn own_game() -> Package {
    let (base, mut rng) = (pip(), Rng::new(3));
    let text = |name| String::from_utf8(base.pack.read(name).unwrap().to_vec()).unwrap();
    let level = text("scramble.ron").replacen("Platformer(", "Platformer(tune: \"Anthem\", ", 1);
    let noise: Vec<u8> = (0..400_000).map(|_| rng.below(256) as u8).collect();
    let files = [
        (
            "game.ron",
            text("game.ron")
                .replace("special_ending:", "spare_lives: 7, special_ending:")
                .into_bytes(),
        ),
        ("scramble.ron", format!("// A private note.\n{level}").into_bytes()),
        ("assets/anthem.wav", noise),
        ("assets/unreleased.wav", vec![1]),
    ];
    Package::new(Files(files.map(|(name, bytes)| (name.to_owned(), bytes.into())).into())).unwrap()
}

#[test]
fn a_guest_with_another_version_of_the_level_gets_the_hosts_with_only_its_own_art() {
    let mut net = Net::new(MatchContent::of(&own_game(), "scramble.ron").unwrap(), 2, (3, 6), 10);
    net.join(CODE, vec![pip()]).until(|net| net.all[0].lobby().is_ready());
    let got = net.all[1].content().unwrap();
    assert_eq!(
        Vec::from_iter(got.assets.recordings.iter().map(|(name, bytes)| (&**name, bytes.len()))),
        [("anthem", 400_000)]
    );
    assert_eq!((&got.game.tuning, &*got.level.comments), (&own_game().game.tuning, ""));
    assert_eq!(got.game.about.story, "");
}

#[test]
fn a_guest_who_has_the_level_is_not_sent_it() {
    let mut net = Net::good(2);
    net.join(CODE, vec![own_game(), pip()]).until(|net| net.all[1].me().is_some());
    assert!(net.all[1].content().is_some());
}

#[test]
fn a_level_past_the_limit_is_refused_at_its_first_packet() {
    let mut net = Net::good(2);
    net.join(CODE, Vec::new()).until(|net| net.all[1].me().is_some());
    let level = net.all[0].lobby().offer.digest;
    let huge = FromHost::Chunk { level, index: 0, count: u32::MAX, bytes: vec![0] };
    net.all[0].send_unchecked(&channel::serialize(&huge));
    assert!(net.fault().to_string().contains("1 GB"));
}
