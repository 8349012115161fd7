//! What is called impossible, and what must not be since it can be won.

use super::solving::{is_won, reason, tuning};
use super::*;
use crate::sim::solver::Solver;

fn with_movement(movement: Movement) -> Tuning {
    Tuning { movement, ..Tuning::default() }
}

/// Wins it as the editor would: the bound first, which must not refuse, and then the search.
#[track_caller]
fn assert_won(level: &Level, tuning: Tuning) {
    let tuning = game::Tuning::Platformer(tuning);
    let (solver, mut asked) = (Solver::new(level, &tuning), 0..);
    assert_eq!(solver.refute(&mut || true).map(|why| why.reason), None);
    assert!(
        solver
            .work(&mut || asked.next() < Some(3000))
            .is_some_and(|run| run.proves(level, &tuning))
    );
}

fn is_refuted(level: &Level, tuning: Tuning) -> bool {
    Solver::new(level, &game::Tuning::Platformer(tuning)).refute(&mut || true).is_some()
}

/// A pit with a bed, and on the near bank `help`.
fn pit(filling: &str, width: usize, depth: usize, help: &[Object]) -> Level {
    let (air, letter) = (".".repeat(width), if help.is_empty() { '.' } else { '1' });
    let rows = [
        vec![format!("....{air}...."); 5],
        vec![format!("@{letter}..{air}..G.")],
        vec![format!("####{}####", filling.repeat(width)); depth],
        vec!["#".repeat(width + 8)],
    ];
    draw(&Vec::from_iter(rows.iter().flatten().map(String::as_str)), help)
}

#[test]
fn a_gap_of_ten_cells_of_lava_is_impossible_unless_it_can_be_waded_after_a_death() {
    for depth in [3, 4, 5] {
        assert!(reason(&pit("%", 10, depth, &[])).contains("a gap that is too wide"), "{depth}");
    }
    for filling in ["%", "^"] {
        let shallow = pit(filling, 10, 1, &[]);
        assert!(is_refuted(&shallow, Tuning { spare_lives: 0, ..Tuning::default() }));
        // Two seconds of safety and a jump cover eleven cells.
        assert_won(&shallow, Tuning::default());
        assert!(reason(&pit(filling, 13, 1, &[])).contains("a gap that is too wide"));
    }
}

#[test]
fn a_gap_of_ten_cells_with_no_bottom_is_impossible_whatever_is_in_it() {
    for filling in [".", "%", "^", "!"] {
        let mut level = pit(filling, 10, 1, &[]);
        (4..14).for_each(|x| level.terrain.set(ivec2(x, 7), Terrain::Air));
        assert!(reason(&level).contains("a gap that is too wide"), "{filling}");
    }
}

#[test]
fn a_shield_or_an_egg_gets_the_hero_over_lava() {
    assert_won(&pit("%", 20, 1, &[gift(Gift::Shield)]), Tuning::default());
    assert_won(&pit("%", 8, 1, &[gift(Gift::Egg)]), Tuning { spare_lives: 0, ..Tuning::default() });
}

#[test]
fn lava_far_from_the_only_place_of_return_cannot_be_waded() {
    let rows = [
        [".........................."; 5].as_slice(),
        &["@1.......................G", "############%%%%%%%%%%####", "##########################"],
    ];
    assert!(!reason(&draw(&rows.concat(), &[Checkpoint::default().into()])).is_empty());
    assert!(reason(&draw(&rows.concat(), &[Sign::default().into()])).is_empty());
}

#[test]
fn the_lip_of_floor_beside_spikes_is_a_foothold() {
    let level =
        draw(&[&["..............."; 4][..], &["@......^......G", "####...#...####"]].concat(), &[]);
    assert_won(&level, Tuning { spare_lives: 0, ..Tuning::default() });
}

#[test]
fn a_level_behind_a_gate_is_not_impossible_and_the_answer_names_the_gate() {
    let gate = [Gate { after: "a.ron".into(), ..Gate::default() }.into()];
    let (level, tuning) = (draw(&["########", ".@..1.G.", "########"], &gate), tuning());
    let solver = Solver::new(&level, &tuning);
    assert!(solver.refute(&mut || true).is_none());
    assert!(
        solver
            .how_far(solver.extent().as_ref())
            .contains("gate at (4, 1), which opens after a.ron")
    );
    assert!(reason(&draw(&["########", ".@.1.#G.", "########"], &gate)).ends_with("is walled in"));
}

#[test]
fn a_goal_beside_the_portal_that_the_hero_comes_in_by_is_not_impossible() {
    let level = draw(
        &["#######", "@.#.1.G", "#######"],
        &[Portal { to: "hub.ron".into(), ..Portal::default() }.into()],
    );
    let mut run = Run::of(
        &level,
        Tuning::default(),
        Loadout { from: "hub.ron".into(), ..Loadout::default() },
    );
    run.until(&[RIGHT], |run| run.world.status() == Status::Won);
    assert_eq!(reason(&level), "");
}

#[test]
fn crates_count_once_a_blast_may_drop_them_from_out_of_reach() {
    // The lowest crate of the shaft is walled off, but within a blast of the floor.
    let shaft = [vec!["......#C#...."; 9], vec!["@1....#C#...G", "#############"]].concat();
    let bound = |help: Object| {
        let level = draw(&shaft, &[help]);
        Solver::new(&level, &tuning()).refute(&mut || true).unwrap().within
    };
    let high_up = ivec2(2, 0);
    assert!(
        !bound(Sign::default().into()).get(high_up) && bound(gift(Gift::Dynamite)).get(high_up)
    );
}

#[test]
fn a_goal_over_the_top_row_is_reached_by_the_head() {
    let mut level = draw(&["...", "@..", "###"], &[]);
    level.objects.insert(Id::named("goal"), Goal { at: CELLS.centre(ivec2(1, -1)) }.into());
    assert!(is_won(&level));
}

#[test]
fn water_that_turns_a_high_jump_into_a_higher_one_is_allowed_for() {
    let rows = [
        vec!["........"; 2],
        vec![".....#.G"],
        vec![".....###"; 9],
        vec![".~...###", ".~...###", "@....###", "########"],
    ];
    let movement = Movement { air_time: 2.0, ..Movement::default() };
    assert_won(&draw(&rows.concat(), &[]), with_movement(movement));
}

#[test]
fn a_crusher_throws_nobody_higher_than_a_jump() {
    let rows = [vec!["....."; 14], vec!["..1..", "..@..", "#####"]].concat();
    for air_time in [0.7, 1.4, 4.0] {
        let highest = |object: &Object, wait: f32| {
            let tuning = with_movement(Movement { air_time, ..Movement::default() });
            let mut run =
                Run::of(&draw(&rows, std::slice::from_ref(object)), tuning, Loadout::default());
            run.wait(wait).hold(&[JUMP, UP], 0.5);
            let was_flattened = run.hero().flat > 0;
            (run.hold(&[JUMP], 6.0).highest, was_flattened)
        };
        let ((jumped, _), (thrown, was_flattened)) =
            (highest(&Sign::default().into(), 1.1), highest(&Crusher::default().into(), 1.1));
        assert!(was_flattened && thrown <= jumped + 0.02, "{thrown} against {jumped}");
    }
}

/// A door too tall to jump, under the open sky, with its key behind it and `help` before it.
fn tall_door(help: Object) -> Level {
    let rows = [vec!["............"; 3], vec![".......1...."], vec!["............"; 6]].concat();
    let rows = [rows, vec!["@..3.....2.G", "############"]].concat();
    draw(&rows, &[Door { height: 8, ..Door::default() }.into(), Key::default().into(), help])
}

#[test]
fn a_key_behind_its_own_door_is_impossible_with_a_crate_or_a_vehicle_that_cannot_matter() {
    let driven = [Machine::Jeep, Machine::Tank, Machine::Skateboard].map(vehicle);
    for help in driven.into_iter().chain([Crate::default().into()]) {
        assert!(
            reason(&tall_door(help.clone())).contains("itself behind a locked door"),
            "{help:?}"
        );
    }
    assert_won(&tall_door(vehicle(Machine::Helicopter)), Tuning::default());
}

#[test]
fn a_crate_stays_on_its_own_side_of_a_gap_and_a_skateboard_jumps_further_than_feet() {
    assert!(reason(&pit(".", 9, 6, &[Crate::default().into()])).contains("a gap that is too wide"));
    assert!(reason(&pit(".", 6, 6, &[])).contains("a gap that is too wide"));
    assert_won(&pit(".", 6, 6, &[vehicle(Machine::Skateboard)]), Tuning::default());
}
