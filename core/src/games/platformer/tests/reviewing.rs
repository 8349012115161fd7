//! Each question of a review, on a small level whose answer is known.

use super::cast::{door, linked, one, tuning_with};
use super::random::random_inputs;
use super::solving::{gap, tuning, wall, wanting_all};
use super::*;
use crate::base::format::Stored;
use crate::base::rng::Rng;
use crate::sim::review::tests::Hands;
use crate::sim::review::{self, Mend, NoWin, Outcome, Questions, Review, Trap};

fn asked(level: &Level, tuning: &game::Tuning, questions: Questions) -> Review {
    review::review(level, tuning, None, questions, &Hands(2))
}

fn findings(level: &Level) -> Review {
    asked(level, &tuning(), Questions::Findings)
}

fn traps(level: &Level) -> Vec<Trap> {
    findings(level).traps
}

fn skippable(review: &Review) -> Vec<Option<Id>> {
    review.skippable.iter().map(|skip| Some(skip.piece.id)).collect()
}

/// Two cells wide, and too deep to jump out of. `side` runs down it, and `bed` is its lowest row.
fn pit(side: char, bed: &str) -> Level {
    let (shaft, bed) = (format!("####{side}.####"), format!("####{bed}####"));
    let rows =
        [vec![".........."; 3], vec!["@........G"], vec![&shaft; 6], vec![&bed, "##########"]];
    draw(&rows.concat(), &[])
}

#[track_caller]
fn assert_mends(level: &Level, tuning: &game::Tuning, mend: &Mend) -> Level {
    let mut mended = level.clone();
    mend.apply(&mut mended);
    assert!(mend.proof.proves(&mended, tuning), "{}\n{}", mend.words, level.to_text());
    mended
}

#[test]
fn a_pit_with_no_way_out_is_a_certain_trap_whose_way_in_ends_in_it() {
    let level = pit('.', "..");
    let [trap] = &traps(&level)[..] else { panic!("there is one trap") };
    assert!(trap.is_certain && trap.cell.y == 10 && (4..6).contains(&trap.cell.x), "{trap:?}");
    assert_eq!(trap.why, "there is no way out");
    let end = trap.way_in.run.play(&level, &tuning()).world;
    assert!(trap.within.get(CELLS.cell_at(end.hero_at())) && end.lives() == 4);
}

#[test]
fn a_pit_is_no_trap_once_it_has_spikes_or_a_ladder() {
    for (side, bed) in [('.', "^^"), ('.', ".^"), ('H', "H.")] {
        let review = findings(&pit(side, bed));
        assert!(
            review.has_looked_for_traps && review.traps.is_empty(),
            "{bed}: {:?}",
            review.traps
        );
    }
}

#[test]
fn a_wide_pit_with_spikes_at_one_end_is_no_trap_though_the_hero_may_come_back_in_it() {
    let rows = [
        vec!["@....G........"],
        vec!["##.###########"; 6],
        vec!["##..........^#", "##############"],
    ];
    assert_eq!(traps(&draw(&[vec![".............."; 3], rows.concat()].concat(), &[])), []);
}

#[test]
fn a_pit_that_a_hero_of_ones_own_can_leave_is_no_trap_and_a_deeper_one_is_a_likely_trap() {
    let hero = HeroTuning { air_jumps: 3, ..HeroTuning::default() };
    let traps = |hero| {
        let tuning = game::Tuning::Platformer(Tuning { hero, ..Tuning::default() });
        asked(&pit('.', ".."), &tuning, Questions::Findings).traps
    };
    assert_eq!(traps(hero.clone()), []);
    assert!(traps(HeroTuning { hit_points: 3, ..HeroTuning::default() })[0].is_certain);
    let deep = traps(HeroTuning { air_jumps: 0, dash: true, ..hero });
    assert!(deep.len() == 1 && !deep[0].is_certain, "{deep:?}");
}

#[test]
fn a_pit_is_a_certain_trap_though_one_of_ones_own_kinds_can_kill_elsewhere() {
    let (mut level, tuning) =
        (pit('.', ".."), game::Tuning::Platformer(tuning_with("contact: (hurts: true)")));
    level.objects.insert(
        Id::named("thorn"),
        Instance { at: CELLS.centre(ivec2(7, 3)), ..Instance::of(Id::named("it")) }.into(),
    );
    let traps = asked(&level, &tuning, Questions::Findings).traps;
    assert!(traps.len() == 1 && traps[0].is_certain, "{traps:?}");
}

#[test]
fn a_key_that_is_spent_on_the_wrong_door_is_a_certain_trap_though_there_are_spikes() {
    let cast = [Door::default().into(), Key::default().into()];
    let rows = ["##############", "..............", "$1.@.2.^...1.G", "##############"];
    let mut level = draw(&rows, &cast);
    [1, 11].into_iter().for_each(|x| level.terrain.set(ivec2(x, 1), Terrain::Solid));
    let [trap] = &traps(&level)[..] else { panic!("there is one trap") };
    assert!(trap.is_certain, "{trap:?}");
    assert_eq!(trap.why, "a key that is needed is spent on the door at (1, 2)");
}

/// A key, and then a drop to a corridor with spikes, `mark`, a door and the goal.
fn drop_to(mark: char) -> Level {
    let low = format!("#^...{mark}...2.G");
    let (shaft, top) = ("###.########", "1.@.....####");
    let rows = [vec![top], vec![shaft; 6], vec!["#.......####", &low, "############"]].concat();
    draw(&rows, &[Key::default().into(), Door::default().into(), Checkpoint::default().into()])
}

#[test]
fn a_checkpoint_past_a_key_that_is_needed_is_a_trap_and_moving_the_key_mends_it() {
    assert_eq!(traps(&drop_to('.')), []);
    let (level, tuning) = (drop_to('3'), tuning());
    let [trap] = &asked(&level, &tuning, Questions::All).traps[..] else {
        panic!("there is one trap")
    };
    assert_eq!(trap.why, "past this checkpoint, nothing leads back to the key at (0, 0)");
    let moves = trap.mends.iter().find(|mend| mend.moved.is_some()).unwrap();
    assert_eq!(traps(&assert_mends(&level, &tuning, moves)), []);
}

#[test]
fn treasure_that_is_needed_and_left_above_a_drop_is_a_trap() {
    let rows = [vec!["$..@...."], vec!["#####.##"; 6], vec!["G.......", "########"]].concat();
    assert_eq!(traps(&draw(&rows, &[])), []);
    let [trap] = &traps(&wanting_all(draw(&rows, &[])))[..] else { panic!("there is one trap") };
    assert_eq!(
        (trap.is_certain, &trap.why[..]),
        (true, "there is no way back to the treasure at (0, 0)")
    );
}

#[test]
fn a_block_of_ones_own_that_is_pushed_into_a_corner_is_a_trap() {
    let tuning = game::Tuning::Platformer(tuning_with(
        "body: (hit_box: (64.0, 64.0), gravity: true, solid: Pushable)",
    ));
    let rows = [vec!["..........."; 2], vec!["..........G"], vec!["........###"; 4]].concat();
    let rows = [rows, vec!["...1.@..###", "..#########", "###########"]].concat();
    let review = asked(&draw(&rows, &[one("it")]), &tuning, Questions::Findings);
    assert!(review.route().is_some());
    assert!(review.traps.iter().any(|trap| trap.why.contains("of no use")), "{:?}", review.traps);
}

#[test]
fn either_one_run_takes_all_the_treasure_or_what_none_reached_is_named() {
    let mut rows = ["......$...", "......#...", "$.@....$.G", "##########"].to_vec();
    let level = draw(&[&["..........", ".........."], &rows[..]].concat(), &[]);
    let run = findings(&level).takes_all.unwrap().unwrap().run;
    assert_eq!(run.play(&level, &tuning()).world.treasure_found(), (3, 3));

    rows.splice(..0, ["#1########", "##########", "..........", ".........."]);
    let review = findings(&draw(&rows, &[Treasure::default().into()]));
    assert_eq!(review.takes_all, Some(None));
    assert_eq!(Vec::from_iter(review.unreached.iter().map(|piece| Some(piece.id))), [id('1')]);
}

#[test]
fn a_door_that_can_be_jumped_makes_its_key_skippable() {
    let cast = [Key::default().into(), Door::default().into()];
    let open_above = draw(&[".......", ".......", ".......", "@.1.2.G", "#######"], &cast);
    let review = findings(&open_above);
    assert_eq!(skippable(&review), [id('1')]);
    assert!(review.skippable[0].run.run.proves(&open_above, &tuning()));
    assert_eq!(skippable(&findings(&draw(&["....#..", "@.1.2.G", "#######"], &cast))), []);
}

#[test]
fn a_lever_of_ones_own_an_ability_and_a_vehicle_are_skippable_only_if_they_are_not_needed() {
    let lever = r#"logic: (rules: [(when: Used, then: [Work(how: Open, what: Links)])])"#;
    let tuning = game::Tuning::Platformer(tuning_with(lever));
    let cast = [linked("it", '2'), door(), gift(Gift::AirJump), vehicle(Machine::Jeep)];
    let skipped = |lintel: &str| {
        let rows = [lintel, lintel, "3.4.@.1..2.G", "############"];
        skippable(&asked(&draw(&rows, &cast), &tuning, Questions::Findings))
    };
    assert_eq!(skipped("............"), [id('3'), id('4'), id('1')]);
    assert_eq!(skipped(".........#.."), [id('3'), id('4')]);
}

#[test]
fn a_wider_gap_has_a_narrower_window() {
    let window = |width: usize| {
        let review = findings(&gap(width));
        let [window] = &review.windows[..] else { panic!("{width}: {:?}", review.windows) };
        assert!(window.from().x < 4.0 * CELL && window.to().x > (2 + width) as f32 * CELL);
        window.ticks
    };
    let widths = [1, 2, 3, 4].map(window);
    assert!(widths.is_sorted_by(|a, b| a > b) && widths[3] > 0, "{widths:?}");
}

#[test]
fn a_route_has_no_needless_jump_and_is_nearly_as_quick_as_running() {
    let level = draw(&field("@......................................G"), &[]);
    let review = findings(&level);
    let running = Run::of(&level, Tuning::default(), Loadout::default())
        .until(&[RIGHT], |run| run.world.status() == Status::Won);
    let route = &review.route().unwrap().inputs.0;
    assert!(route.len() as u32 <= secs(running) + 10 && !route.iter().any(|it| it.holds(JUMP)));
    assert!(review.windows.is_empty() && review.par() > Some(route.len() as u32));
}

#[test]
fn each_checkpoint_has_a_run_that_dies_there_and_wins_unless_it_cannot_be_won_from() {
    let cast = [Checkpoint::default().into()];
    let level = draw(&field("@...1.....^....G"), &cast);
    let [(_, Ok(proof))] = &findings(&level).checkpoints[..] else { panic!("it is proven") };
    let end = proof.run.play(&level, &tuning()).world;
    assert_eq!((end.status(), end.lives()), (Status::Won, 3));

    let mut sunk = pit('.', "..");
    sunk.objects.insert(Id::named("low"), Checkpoint { at: CELLS.centre(ivec2(4, 10)) }.into());
    assert!(matches!(&findings(&sunk).checkpoints[..], [(_, Err(NoWin::Likely))]));
}

#[test]
fn a_wall_too_high_and_a_gap_too_wide_are_each_mended_with_three_cells_or_fewer() {
    for level in [wall(5), wall(7), gap(6), gap(12)] {
        let review = asked(&level, &tuning(), Questions::Mends);
        assert!(matches!(review.outcome, Some(Outcome::Impossible(_))));
        assert!((1..=3).contains(&review.mends[0].cells.len()) && review.mends.len() <= 3);
        review.mends.iter().for_each(|mend| _ = assert_mends(&level, &tuning(), mend));
    }
}

#[test]
fn a_key_behind_its_own_door_is_moved_and_a_pit_is_given_a_way_out() {
    let locked =
        draw(&["#######", "@.1.2.G", "#######"], &[Door::default().into(), Key::default().into()]);
    assert_eq!(
        asked(&locked, &tuning(), Questions::Mends).mends[0].words,
        "move the key to (1, 1)"
    );
    let level = pit('.', "..");
    let mend = &asked(&level, &tuning(), Questions::Mends).traps[0].mends[0];
    assert_eq!((mend.cells.len(), traps(&assert_mends(&level, &tuning(), mend))), (1, vec![]));
}

/// Cliffs and pits, with a few hazards, ledges and objects, between a start and a goal.
fn rough_level(rng: &mut Rng) -> Level {
    let mut level = draw(&["."], &[]);
    let size = ivec2(14 + rng.below(8) as i32, 14);
    level.terrain = TerrainGrid::new(size);
    let (mut floors, mut top) = (Vec::new(), 4);
    while floors.len() < size.x as usize {
        top = if floors.is_empty() { top } else { (top + rng.below(7) as i32 - 3).clamp(3, 8) };
        let is_pit = floors.len() > 1 && rng.one_in(3);
        floors.extend([if is_pit { 12 } else { top }].repeat(1 + rng.below(3) as usize));
    }
    for (x, floor) in (0..size.x).zip(&floors) {
        (*floor..size.y).for_each(|y| level.terrain.set(ivec2(x, y), Terrain::Solid));
    }
    let stand = |x: i32| ivec2(x, floors[x as usize] - 1);
    let inner = |rng: &mut Rng| 2 + rng.below(size.x as u32 - 3) as i32;
    for _ in 0..rng.below(3) {
        let terrain =
            *rng.pick(&[Terrain::Spikes, Terrain::Water, Terrain::Spring, Terrain::Ice]).unwrap();
        level.terrain.set(stand(inner(rng)), terrain);
    }
    let tall = Door { height: 3, ..Door::default() };
    let kinds: [Object; 8] = [
        Key::default().into(),
        tall.into(),
        Checkpoint::default().into(),
        Crate::default().into(),
        Bomb::default().into(),
        vehicle(Machine::Jeep),
        vehicle(Machine::Skateboard),
        gift(Gift::Dynamite),
    ];
    let mut objects = vec![(Start::default().into(), 0), (Goal::default().into(), size.x - 1)];
    objects.extend((0..rng.below(4)).map(|_| (rng.pick(&kinds).unwrap().clone(), inner(rng))));
    for (mut object, x) in objects {
        let height = object.cells().y as i32;
        Object::transform_to(&mut object, stand(x) - IVec2::Y * (height - 1));
        level.objects.insert(Id::random(rng), object);
    }
    level
}

/// Returns how many certain traps and how many mends it has checked.
fn check_rough_levels(seeds: std::ops::Range<u64>) -> (usize, usize) {
    let (tuning, mut certain, mut mends) = (tuning(), 0, 0);
    for seed in seeds {
        let rng = &mut Rng::new(seed);
        let level = rough_level(rng);
        let review = asked(&level, &tuning, Questions::Mends);
        for mend in review.mends.iter().chain(review.traps.iter().flat_map(|trap| &trap.mends)) {
            assert_mends(&level, &tuning, mend);
            mends += 1;
        }
        for trap in review.traps.iter().filter(|trap| trap.is_certain) {
            let caught = trap.way_in.run.play(&level, &tuning).world;
            for _ in 0..20 {
                let (mut world, events) = (caught.clone(), &mut Events::default());
                random_inputs(rng).take(3000).for_each(|input| world.step(&[input], events));
                assert_ne!(world.status(), Status::Won, "seed {seed}: {}", level.to_text());
            }
            certain += 1;
        }
    }
    (certain, mends)
}

#[test]
fn from_a_certain_trap_no_random_player_wins_and_every_mend_is_solved() {
    let (certain, mends) = check_rough_levels(0..10);
    assert!(certain >= 4 && mends >= 6, "{certain} traps and {mends} mends");
}

#[test]
#[ignore = "takes many minutes"]
fn soak_from_a_certain_trap_no_random_player_wins_and_every_mend_is_solved() {
    let (certain, mends) = check_rough_levels(10..310);
    println!("{certain} certain traps and {mends} mends held");
    assert!(certain >= 100 && mends >= 150);
}

#[test]
fn a_level_has_the_same_review_on_one_thread_and_on_two() {
    for level in [drop_to('3'), gap(6), rough_level(&mut Rng::new(1))] {
        let [one, two] = [1, 2].map(|threads| {
            review::review(&level, &tuning(), None, Questions::All, &Hands(threads))
        });
        assert!(one == two && one.outcome.is_some(), "{}", level.to_text());
    }
}

#[test]
fn a_review_ends_though_a_rule_loses_the_level_before_the_hero_can_come_back() {
    let rows = [SKY, SKY, SKY, "@...1.....^....G........................", FLOOR];
    let mut level = draw(&rows, &[Checkpoint::default().into()]);
    level.objects.insert(Id::named("z"), super::cast::object("Zone(width: 40, height: 5)"));
    let rules = r#"rules: [(when: Leaves(Object("z")), then: [Send("ping")]), (when: Signal("ping"), then: [Lose])]"#;
    let (level, tuning) =
        (super::cast::with_rules(level, rules), game::Tuning::Platformer(tuning_with("")));
    assert!(asked(&level, &tuning, Questions::Findings).route().is_some());
}

#[test]
fn a_pit_is_no_certain_trap_on_the_last_life_if_time_runs_out() {
    let rule = "rules: [(when: After(Seconds(5.0)), then: [Lose])]";
    let level = super::cast::with_rules(pit('.', ".."), rule);
    let tuning = game::Tuning::Platformer(Tuning { spare_lives: 0, ..Tuning::default() });
    assert!(asked(&level, &tuning, Questions::Findings).traps.iter().all(|trap| !trap.is_certain));
}
