//! Small moons that the bot wins with a spell or a skill, and not without.

use super::*;
use crate::sim::solver::Solver;

/// Of one run, which is given 90 s of play.
fn is_won(level: &Level, kit: StarsLoadout) -> bool {
    let mut run = Run::of(level, kit);
    let mut left = 90 * 60 * 2;
    let inputs = solver::play(run.world.clone(), 0, &mut || {
        left -= 1;
        left > 0
    });
    inputs.into_iter().for_each(|input| _ = run.hold(input, 1));
    run.world.status() == Status::Won
}

fn small(change: impl FnOnce(&mut StarsSettings)) -> Level {
    level(&[disc(150.0, 0.0, 90.0, Ink::Plain)], |moon| {
        moon.goal.hold = 30;
        change(moon);
    })
}

#[test]
fn it_sheds_stars_where_there_are_too_few_and_eats_them_where_there_are_too_many() {
    for (stars, broom) in [(18, Broom::Star), (185, Broom::BlackHole)] {
        let level = small(|moon| (moon.stars, moon.start_outer) = (stars, 260.0));
        let wins = [broom, Broom::Wood].map(|it| is_won(&level, kit(it, Skill::GravityTrigger)));
        assert_eq!(wins, [true, false], "{broom:?}");
    }
}

#[test]
fn it_lights_the_lantern_in_shade() {
    let level = with_spot(small(|_| {}), SpotKind::Heap, vec2(-120.0, 0.0), 110.0);
    let level = with_spot(level, SpotKind::Shade, vec2(-140.0, 0.0), 170.0);
    let wins = [Skill::TimeBell, Skill::Lantern].map(|it| is_won(&level, kit(Broom::Wood, it)));
    assert_eq!(wins, [true, false]);
}

#[test]
fn a_proof_may_bring_any_broom_that_the_level_offers() {
    let ridge = [vec2(0.0, -460.0), vec2(0.0, 460.0)];
    let level = with_band(small(|_| {}), BandKind::Ridge, ridge);
    let mut level = with_spot(level, SpotKind::Heap, vec2(-150.0, 0.0), 100.0);
    let mut left = 100_000;
    let proof = Solver::new(&level, &tuning()).work(&mut || {
        left -= 1;
        left > 0
    });
    let setup = proof.unwrap().setup;
    assert!(setup.kit.broom == Broom::Sticky && setup.is_fair(&level));
    moon_mut(&mut level).offer.sticky = false;
    assert!(!setup.is_fair(&level));
}
