//! The solver's three answers.

use super::random::{random_inputs, random_level};
use super::*;
use crate::base::format::Stored;
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::sim::replay::Replay;
use crate::sim::solver::Solver;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn tuning() -> game::Tuning {
    game::Tuning::Platformer(Tuning::default())
}

/// `effort` counts how often the solver may ask whether to go on: about every hundred tries.
pub fn solve(level: &Level, tuning: &game::Tuning, mut effort: u32) -> Option<Replay> {
    Solver::new(level, tuning).work(&mut || {
        effort = effort.saturating_sub(1);
        effort > 0
    })
}

pub fn reason(level: &Level) -> String {
    Solver::new(level, &tuning()).refute(&mut || true).map(|why| why.reason).unwrap_or_default()
}

pub fn is_won(level: &Level) -> bool {
    reason(level).is_empty()
        && solve(level, &tuning(), 3000).is_some_and(|run| run.proves(level, &tuning()))
}

pub fn wanting_all(mut level: Level) -> Level {
    level.settings = Settings::Platformer(PlatformerSettings {
        all_treasure: true,
        ..PlatformerSettings::default()
    });
    level
}

pub fn wall(height: usize) -> Level {
    let rows = [vec!["......"; 7 - height], vec!["...#.."; height - 1], vec!["@..#.G", "######"]];
    draw(&rows.concat(), &[])
}

pub fn gap(width: usize) -> Level {
    let (air, drop) = (".".repeat(width + 6), ".".repeat(width));
    let rows = [
        air.clone(),
        air.clone(),
        air.clone(),
        air.clone(),
        air,
        format!("@..{drop}..G"),
        format!("###{drop}###"),
    ];
    draw(&rows.each_ref().map(String::as_str), &[])
}

#[test]
fn a_wall_of_four_is_solved_and_one_of_five_is_impossible() {
    assert!(is_won(&wall(4)));
    assert!(reason(&wall(5)).starts_with("the goal at (5, 6) lies beyond a wall that is too high"));
}

#[test]
fn a_gap_of_four_is_solved_and_one_of_six_is_impossible() {
    assert!(is_won(&gap(4)));
    assert!(reason(&gap(6)).contains("a gap that is too wide"));
}

#[test]
fn a_refutation_that_is_broken_off_at_any_point_gives_no_reason() {
    let (air, floor) = (".".repeat(600), "#".repeat(600));
    let shelves = [".".repeat(600), "=".repeat(600)];
    let (start, goal) = (format!("@{}", &air[1..]), format!("G{}", &air[1..]));
    let mut rows = vec![goal.as_str(), &floor, &start];
    rows.extend(shelves.iter().map(String::as_str).cycle().take(40));
    let level = draw(&rows, &[]);
    let refute = |patience: u32| {
        let mut asked = 0;
        let why = Solver::new(&level, &tuning()).refute(&mut || {
            asked += 1;
            asked <= patience
        });
        (why.map(|why| why.reason), asked)
    };
    let (why, asked) = refute(u32::MAX);
    assert!(asked > 10 && why.unwrap().ends_with("is walled in"), "{asked}");
    for patience in [0, asked - 1] {
        assert_eq!(refute(patience), (None, patience + 1));
    }
}

#[test]
fn a_key_behind_its_own_door_is_impossible() {
    let cast = [Door::default().into(), Key::default().into()];
    assert!(is_won(&draw(&["#######", "@.2.1.G", "#######"], &cast)));
    let locked = draw(&["#######", "@.1.2.G", "#######"], &cast);
    assert_eq!(
        reason(&locked),
        "the goal at (6, 1) is behind the door at (2, 1), whose gold key at (4, 1) is itself behind a locked door"
    );
}

#[test]
fn a_locked_door_is_blamed_though_its_unused_setting_says_open() {
    let door = Door { open: true, ..Door::default() };
    let level = draw(&["#####", "@.1.G", "#####"], &[door.into()]);
    assert!(reason(&level).ends_with("the door at (2, 1), and no gold key can be reached"));
}

#[test]
fn walled_in_treasure_is_impossible_only_if_it_is_required() {
    let level = draw(&["......", "......", "...#..", "..#$#.", "@..#.G", "######"], &[]);
    assert!(is_won(&level));
    let why = Solver::new(&wanting_all(level), &tuning()).refute(&mut || true).unwrap();
    assert!(why.reason.ends_with("the one at (3, 3) is walled in"), "{}", why.reason);
    assert_eq!(why.culprits, [CELLS.centre(ivec2(3, 3))]);
    assert!(why.within.get(ivec2(2, 4)) && !why.within.get(ivec2(3, 3)));
}

#[test]
fn treasure_is_fetched_before_a_drop_with_no_way_back() {
    let shaft = "###############.#####";
    let rows = [
        "$............@.......",
        shaft,
        shaft,
        shaft,
        shaft,
        shaft,
        "..........G..$.$.$...",
        "#####################",
    ];
    assert!(is_won(&wanting_all(draw(&rows, &[]))));
}

#[test]
fn a_wall_too_high_is_passed_by_each_kind_of_help() {
    let rising = Patrol { to: glam::vec2(0.0, -4.0 * CELL), ..Patrol::default() };
    let helps: [Object; 4] = [
        Crate::default().into(),
        Lift { patrol: rising, ..Lift::default() }.into(),
        vehicle(Machine::Helicopter),
        gift(Gift::Lollipop),
    ];
    let rows = |floor| {
        [vec!["..........."; 3], vec!["........#.."; 4], vec!["@....1..#.G", floor]].concat()
    };
    for help in helps {
        assert!(is_won(&draw(&rows("###########"), std::slice::from_ref(&help))), "{help:?}");
    }
    assert!(is_won(&draw(&rows("#######S###"), &[Sign::default().into()])));
}

#[test]
fn switches_dynamite_and_water_are_coped_with() {
    let door = Door { lock: Lock::Switch, ..Door::default() };
    let rows = [
        "#####################",
        "@3.....C#.1..###..2.G",
        "#######...#~~###~~###",
        "###########~~~~~~~###",
        "#####################",
    ];
    let level = draw(&rows, &[switch('2'), door.into(), gift(Gift::Dynamite)]);
    assert!(is_won(&level));
}

#[test]
fn an_unknown_answer_says_how_far_it_got() {
    let level = wanting_all(draw(
        &["$.........", "##########", "@.1$.....G", "##########"],
        &[Crate::default().into()],
    ));
    let tuning = tuning();
    let (solver, mut asked) = (Solver::new(&level, &tuning), 0..);
    assert!(solver.work(&mut || asked.next() < Some(10)).is_none());
    assert!(
        solver.how_far(solver.extent().as_ref()).contains("of 2 treasures")
            && solver.how_far(solver.extent().as_ref()).contains("but not the treasure at"),
        "{}",
        solver.how_far(solver.extent().as_ref())
    );
}

/// Half of them have only terrain and a few entities, since most kinds let the hero fly.
fn random_mission(rng: &mut Rng) -> Level {
    let mut level = random_level(rng);
    let (size, sparse) = (level.terrain.size(), rng.one_in(2));
    level.objects.retain(|object| {
        object.get::<Start>().is_some()
            || (object.get::<Goal>().is_none() && (!sparse || rng.one_in(8)))
    });
    for _ in 0..rng.below(3) {
        let (x, top, terrain) = (
            1 + rng.below(size.x as u32 - 1) as i32,
            rng.below(4) as i32,
            if rng.one_in(3) { Terrain::Air } else { Terrain::Solid },
        );
        (top..size.y).for_each(|y| level.terrain.set(ivec2(x, y), terrain));
    }
    let cell = ivec2(rng.below(size.x as u32) as i32, rng.below(size.y as u32) as i32);
    level.objects.insert(Id::named("goal"), Goal { at: CELLS.centre(cell) }.into());
    if rng.one_in(3) { wanting_all(level) } else { level }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_solved_replays_to_a_win_and_what_is_won_is_never_called_impossible(seed: u64) {
        let rng = &mut Rng::new(seed);
        let movement = if rng.one_in(3) { Movement::classic() } else { Movement::default() };
        let (level, tuning) = (random_mission(rng), game::Tuning::Platformer(Tuning { movement, ..Tuning::default() }));
        let (refuted, solved) = (Solver::new(&level, &tuning).refute(&mut || true), solve(&level, &tuning, 6));
        prop_assert!(solved.as_ref().is_none_or(|run| run.proves(&level, &tuning)));
        prop_assert!(refuted.is_none() || solved.is_none(), "{}", level.to_text());
        let Some(why) = refuted else { return Ok(()) };
        // A random player neither wins nor leaves the cells that it says he is kept to.
        let mut world = PlatformerWorld::start(Typed::of(&level, &tuning).unwrap(), &Setup::default());
        for input in random_inputs(rng).take(4000) {
            world.step(&[input], &mut Events::default());
            let cell = CELLS.cell_at(world.hero().feet.px() - glam::Vec2::Y);
            prop_assert!(world.status() != Status::Won && (why.within.get(cell) || !level.terrain.area().contains(cell)), "{cell} in {}", level.to_text());
        }
    }
}

#[test]
fn the_random_missions_include_many_of_each_answer() {
    let levels: Vec<_> = (0..60).map(|seed| random_mission(&mut Rng::new(seed))).collect();
    assert!(levels.iter().filter(|level| !reason(level).is_empty()).count() >= 10);
    assert!(levels.iter().filter(|level| solve(level, &tuning(), 6).is_some()).count() >= 10);
}

#[test]
fn one_crate_is_ferried_on_another_to_a_wall_too_high() {
    let rows = [vec!["............"; 2], vec!["...........G"], vec!["..........##"; 4]].concat();
    let rows = [rows, vec!["@.C.......##", "####..C...##", "############"]].concat();
    assert!(is_won(&draw(&rows, &[])));
}
