//! The bound against the search, on levels made of every kind of object and terrain.

use super::solving::{solve, wanting_all};
use super::*;
use crate::base::format::Stored;
use crate::base::grid::{Area, Grid, WAYS};
use crate::base::rng::Rng;
use crate::games::Typed;
use crate::games::platformer::solver::Prover;
use crate::games::random_fields::vary;
use crate::sim::solver::{Aim, Search, SolveRequest, Solver};
use std::collections::BTreeSet;

fn any_cell(area: Area, rng: &mut Rng) -> IVec2 {
    area.min + area.size().map(|side| rng.below(side as u32) as i32)
}

/// Cliffs and pits, with patches of a few other kinds of terrain.
fn random_ground(rng: &mut Rng) -> TerrainGrid {
    let size = ivec2(10 + rng.below(30) as i32, 7 + rng.below(14) as i32);
    let mut ground = TerrainGrid::new(size);
    let mut kinds = vec![Terrain::Solid, Terrain::Air];
    for _ in 0..rng.below(4) {
        let part = Terrain::part(rng.below(0x1_0000) as u16);
        // Nearly half of the legend is parts, which would crowd out the rest.
        let drawn = [(); 4].map(|()| {
            if rng.one_in(12) {
                super::random::any_gentle_slope(rng)
            } else {
                rng.pick(&Terrain::LEGEND).unwrap().0
            }
        });
        let other = drawn.into_iter().find(|terrain| !matches!(terrain, Terrain::Part(_)));
        kinds.push(other.filter(|_| !rng.one_in(10)).unwrap_or(part));
    }
    let mut fill = |area: Area, terrain| area.cells().for_each(|cell| ground.set(cell, terrain));
    let (mut x, mut height) = (0, 2 + rng.below(4) as i32);
    while x < size.x {
        let width = 1 + rng.below(if x == 0 { 6 } else { 13 }) as i32;
        let top = ivec2(x, size.y - height);
        fill(Area::at(top, ivec2(width, height)), Terrain::Solid);
        if x > 0 && rng.one_in(2) {
            let filling =
                [Terrain::Lava, Terrain::Spikes, Terrain::Air, *rng.pick(&kinds).unwrap()];
            let pit = Area::at(top, ivec2(width - 1, 1 + rng.below(5) as i32));
            fill(pit, *rng.pick(&filling).unwrap());
        }
        x += width;
        height = (height + rng.below(2) as i32 * (rng.below(12) as i32 - 4)).clamp(1, size.y);
    }
    for _ in 0..rng.below(3) * rng.below(8) {
        let patch = any_cell(Area::at(IVec2::ONE, IVec2::splat(4)), rng);
        let patch = *rng.pick(&[IVec2::ONE, patch, patch.with_x(1), patch.with_y(1)]).unwrap();
        let corner = any_cell(Area::at(IVec2::ZERO, size), rng);
        fill(Area::at(corner, patch), *rng.pick(&kinds).unwrap());
    }
    ground
}

/// All that the registry has for a platformer, whether or not the palette offers it.
fn every_kind() -> Vec<Object> {
    let presets = Object::presets(&game::Game::new(Kind::Platformer, "").tuning);
    let all = presets.into_iter().map(|preset| preset.object).chain(Object::defaults());
    all.filter(|object| object.stands_in_cells()).collect()
}

/// A few objects each of a few kinds, since any one of many lets the hero fly.
fn random_level(kinds: &[Object], rng: &mut Rng) -> Level {
    let mut level = draw(&["."], &[]);
    level.terrain = random_ground(rng);
    let ground = level.terrain.clone();
    let on_floor = |mut cell: IVec2| {
        while ground.get(cell) != Terrain::Air && cell.y > 0 {
            cell.y -= 1;
        }
        (cell.y..ground.size().y)
            .map(|y| cell.with_y(y))
            .find(|cell| ground.get(*cell + IVec2::Y) != Terrain::Air)
            .unwrap_or(cell)
    };
    let start = on_floor(any_cell(Area::at(IVec2::ZERO, ground.size().with_x(3)), rng));
    level
        .objects
        .insert(Id::named("start"), Start { at: CELLS.centre(start), ..Start::default() }.into());
    let mut ids = Vec::new();
    for _ in 0..rng.below(6) {
        let kind = rng.pick(kinds).unwrap();
        for _ in 0..=rng.below(3) {
            let mut object = kind.clone();
            vary(&mut *object, 3, rng);
            let cell = any_cell(ground.area().grown(rng.one_in(10).into()), rng);
            let hangs = i32::from(object.get::<Teleporter>().is_some());
            let cell = if rng.one_in(4) { cell } else { on_floor(cell) - IVec2::Y * hangs };
            let off_grid = if rng.one_in(8) { rng.direction() * 25.0 } else { Vec2::ZERO };
            object.transform(glam::Affine2::from_translation(cell.as_vec2() * CELL + off_grid));
            ids.iter().rev().take(3).for_each(|other| object.toggle_link(*other));
            if object.get::<Start>().is_none() {
                ids.push(Id::random(rng));
                level.objects.insert(ids[ids.len() - 1], object);
            }
        }
    }
    level
}

/// Whether a hero who could fly would get to some cell that the bound leaves out.
fn is_tighter_than_flight(level: &Level, within: &Grid<bool>) -> bool {
    let is_open =
        |cell| level.terrain.area().contains(cell) && !level.terrain.get(cell).row().is_wall();
    let mut neighbours = within.iter().flat_map(|(cell, _)| WAYS.map(|way| cell + way));
    neighbours.any(|cell| is_open(cell) && !within.get(cell))
}

#[derive(Debug, Default)]
struct Tally {
    levels: u64,
    /// Those in which the bound was sure of something, and was tighter than flight.
    tight: u64,
    /// Those in which the search came to the very edge of such a bound.
    pressed: u64,
    /// Those in which a random player got to where the bound was tighter than from the start.
    caught: u64,
    refuted: u64,
    won: u64,
    kinds: BTreeSet<&'static str>,
}

/// The bound from where a random player has come to, which is what makes a trap certain.
fn check_from_mid_run(
    level: &Level,
    tuning: &game::Tuning,
    at_first: &Grid<bool>,
    seed: u64,
) -> bool {
    let (rng, survey) =
        (&mut Rng::new(seed), SolveRequest { aim: Aim::Survey, ..SolveRequest::default() });
    let mut world = PlatformerWorld::start(Typed::of(level, tuning).unwrap(), &Setup::default());
    for (tick, input) in super::random::random_inputs(rng).take(1500).enumerate() {
        world.step(&[input], &mut Events::default());
        if tick % 25 != 24 || !world.hero().is_standing() {
            continue;
        }
        let search = Prover::new(world.clone(), &survey);
        let why = search.refute(&mut || true);
        let Some(why) = why.filter(|why| why.within.count() < at_first.count()) else { continue };
        search.spend_lives();
        let mut asked = 0..;
        search.work(seed, &mut || asked.next() < Some(3));
        for (cell, _) in search.extent().reached.iter().filter(|(cell, _)| !why.within.get(*cell)) {
            let tuning = ron::to_string(tuning).unwrap();
            assert!(
                !level.terrain.area().contains(cell),
                "{cell}, seed {seed}, tick {tick}: {}\n{tuning}",
                level.to_text()
            );
        }
        return true;
    }
    false
}

fn set_bound_against_search(seed: u64, kinds: &[Object], effort: u32, tally: &mut Tally) {
    let rng = &mut Rng::new(seed);
    let (mut level, mut tuning) = (random_level(kinds, rng), Tuning::default());
    vary(&mut tuning, *rng.pick(&[1, 2, 4, 8, u32::MAX]).unwrap(), rng);
    // For most heroes the bound is no tighter than flight.
    if !rng.one_in(5) {
        tuning.hero = HeroTuning::default();
    }
    let tuning = game::Tuning::Platformer(tuning);
    let whereabouts = |level: &Level| {
        format!("seed {seed}: {}\n{}", level.to_text(), ron::to_string(&tuning).unwrap())
    };
    tally.levels += 1;
    tally.kinds.extend(level.objects.iter().map(|(_, object)| object.species().name));
    tally.kinds.extend(level.terrain.grid().iter().map(|(_, terrain)| terrain.row().name));

    let mut mission = if rng.one_in(2) { wanting_all(level.clone()) } else { level.clone() };
    let at = CELLS.centre(any_cell(level.terrain.area().grown(1), rng));
    mission.objects.insert(Id::named("goal"), Goal { at }.into());
    let is_refuted = Solver::new(&mission, &tuning).refute(&mut || true).is_some();
    let is_won = solve(&mission, &tuning, 2).is_some();
    assert!(!(is_refuted && is_won), "{}", whereabouts(&mission));
    (tally.refuted, tally.won) =
        (tally.refuted + u64::from(is_refuted), tally.won + u64::from(is_won));

    // With its only goal far outside, the refutation holds the whole bound.
    level.objects.retain(|object| object.get::<Goal>().is_none());
    level.objects.insert(Id::named("goal"), Goal { at: Vec2::splat(-9000.0) }.into());
    let Some(why) = Solver::new(&level, &tuning).refute(&mut || true) else { return };
    let from = if rng.one_in(2) { "other.ron" } else { "" }.into();
    let outfit = Loadout { open_gates: rng.one_in(2), from, ..Loadout::default() };
    let search = Prover::new(
        PlatformerWorld::start(
            Typed::of(&level, &tuning).unwrap(),
            &Setup { outfit, ..Setup::default() },
        ),
        &SolveRequest { aim: Aim::Survey, ..SolveRequest::default() },
    );
    search.spend_lives();
    let (is_tight, mut asked) = (is_tighter_than_flight(&level, &why.within), 0..);
    search.work(seed, &mut || asked.next() < Some(if is_tight { effort } else { 1 }));
    let reached = search.extent().reached;
    for (cell, _) in reached.iter() {
        assert!(why.within.get(cell), "{cell} is outside the bound; {}", whereabouts(&level));
    }
    let is_beyond = |cell| {
        level.terrain.get(cell) == Terrain::Air
            && level.terrain.area().contains(cell)
            && !why.within.get(cell)
    };
    tally.caught += u64::from(check_from_mid_run(&level, &tuning, &why.within, seed));
    tally.tight += u64::from(is_tight);
    tally.pressed +=
        u64::from(reached.iter().any(|(cell, _)| WAYS.iter().any(|way| is_beyond(cell + *way))));
}

fn run(seeds: std::ops::Range<u64>, effort: u32) {
    let (kinds, mut tally) = (every_kind(), Tally::default());
    // The bound works out what these can do, so they get levels with nothing that hides a mistake.
    let is_plain = |it: &&Object| {
        ["crate", "jeep", "tank", "skateboard", "door", "checkpoint", "bomb"]
            .contains(&it.species().name)
    };
    let plain = Vec::from_iter(kinds.iter().filter(is_plain).cloned());
    let kinds_of = |seed: u64| if seed % 4 == 3 { &plain } else { &kinds };
    seeds.for_each(|seed| set_bound_against_search(seed, kinds_of(seed), effort, &mut tally));
    let Tally { levels, tight, pressed, caught, refuted, won, .. } = tally;
    println!(
        "{levels} levels: the bound was tighter than flight in {tight}, and the search came to its edge in {pressed}; it was tighter from mid-run in {caught}; {refuted} goals were refuted and {won} reached"
    );
    assert!(tight > levels / 4 && pressed > levels / 8 && refuted > levels / 8 && won > levels / 8);
    assert!(caught > levels / 100);
    let terrains = Terrain::LEGEND.iter().skip(1).map(|(terrain, ..)| terrain.row().name);
    for name in kinds.iter().map(|object| object.species().name).chain(terrains) {
        assert!(tally.kinds.contains(name), "no level had a {name}");
    }
}

#[test]
fn nothing_that_the_search_reaches_lies_outside_the_bound() {
    run(0..300, 3);
}

#[test]
#[ignore = "takes many minutes"]
fn soak_nothing_that_the_search_reaches_lies_outside_the_bound() {
    run(300..10_300, 5);
}
