//! Every kind of object is put in the hero's way, and must make a difference.

use super::*;
use crate::base::hash::Digest;

/// All that is seen and heard while the hero walks to the second cell, waits, acts and walks on.
fn meeting(object: Option<&Object>) -> (Vec<Digest>, Vec<String>) {
    let row = if object.is_some() { "@.1....." } else { "@......." };
    let mut run = Run::of(
        &draw(&["........", "........", row, "########"], &Vec::from_iter(object.cloned())),
        Tuning::default(),
        Loadout::default(),
    );
    let mut seen = Vec::new();
    for (buttons, seconds) in [(&[RIGHT][..], 0.45), (&[], 4.0), (&[ACTION], 0.1), (&[RIGHT], 2.0)]
    {
        seen.push((&run.hold(buttons, seconds).world as &dyn Simulation).digest());
    }
    (seen, run.events.0.iter().map(|event| event.sound.to_string()).collect())
}

/// Some kinds do nothing until they are told what to do.
fn set_up(object: Object) -> Object {
    let rising = Patrol { to: vec2(0.0, -2.0 * CELL), ..Patrol::default() };
    match object {
        Object::Portal(portal) => Portal { to: "next.ron".into(), ..portal }.into(),
        Object::Gate(gate) => Gate { after: "next.ron".into(), ..gate }.into(),
        Object::Lift(lift) => Lift { at: lift.at + Vec2::Y * CELL, patrol: rising, ..lift }.into(),
        other => other,
    }
}

#[test]
fn every_kind_of_object_does_something_to_a_hero_who_walks_into_it() {
    let alone = meeting(None);
    let kinds = Object::defaults().into_iter().filter(|object| object.belongs_in(Kind::Platformer));
    let idle = kinds.map(set_up).filter(|object| meeting(Some(object)) == alone);
    // A second start is for a second player, and the rest do nothing until kinds or rules say so.
    assert_eq!(
        Vec::from_iter(idle.map(|object| object.kind().name)),
        ["path", "instance", "start", "room", "zone", "marker", "picture"]
    );
}
