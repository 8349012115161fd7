use super::objects::Form;
use super::*;
use crate::games::stars::buttons;

/// A large disc and a small one.
fn two_discs(change: impl FnOnce(&mut StarsSettings)) -> Level {
    level(&[disc(-80.0, 0.0, 240.0, Ink::Plain), disc(300.0, 0.0, 50.0, Ink::Plain)], change)
}

/// The level's own number of stars, spread evenly over `over`'s pattern.
fn spread(level: &Level, over: &[Shape]) -> Run {
    let pattern =
        if over.is_empty() { Pattern::of(level) } else { Pattern::of(&super::level(over, |_| {})) };
    let places = model::slots::spread(
        &pattern,
        Ink::Plain,
        level.settings.get::<StarsSettings>().unwrap().stars as usize,
    );
    let mut run = Run::of(
        level,
        StarsLoadout { chosen: true, left_behind: Skill::Lantern, ..StarsLoadout::default() },
    );
    run.put(places.into_iter().map(|at| (Ink::Plain, false, at)));
    run
}

#[test]
fn a_formed_pattern_wins_when_held_for_ten_seconds_even_under_the_bell() {
    let mut run = spread(&two_discs(|_| {}), &[]);
    assert_eq!(run.press(buttons::BELL, Vec2::ZERO).wait(596).world.status(), Status::Running);
    assert_eq!(run.wait(1).world.status(), Status::Won);
}

#[test]
fn a_slip_pauses_the_hold_for_a_second_and_then_drains_it() {
    let mut run = spread(&two_discs(|_| {}), &[]);
    let held = run.wait(298).world.held;
    (0..100).for_each(|index| run.world.field.set(index, Phase::Fading(150)));
    assert_eq!([run.wait(60).world.held, run.wait(10).world.held], [held, held - 20]);
}

fn never_wins(run: &mut Run) {
    assert_eq!((run.wait(700).world.status(), run.world.held), (Status::Running, 0));
}

#[test]
fn doing_nothing_never_wins() {
    never_wins(&mut Run::of(&two_discs(|_| {}), StarsLoadout::default()));
}

#[test]
fn one_heap_of_overlapping_stars_never_wins() {
    let mut run = spread(&two_discs(|_| {}), &[]);
    run.press(buttons::GRAVITY, Vec2::ZERO).world.held = 0;
    run.world.field.stars.iter_mut().for_each(|star| star.at = CENTRE + (star.at - CENTRE) * 0.1);
    run.world.field.stars.iter_mut().for_each(|star| star.velocity = vec2(30.0, 0.0));
    never_wins(&mut run);
    assert!(run.world.verdict.tidy >= 1.0);
}

#[test]
fn an_even_spread_over_the_moon_never_wins() {
    never_wins(&mut spread(&two_discs(|_| {}), &[disc(0.0, 0.0, 440.0, Ink::Plain)]));
}

#[test]
fn leaving_out_a_small_part_never_wins() {
    let mut run = spread(&two_discs(|_| {}), &[disc(-80.0, 0.0, 240.0, Ink::Plain)]);
    never_wins(&mut run);
    assert!(run.world.verdict.tidy >= 1.0 && run.world.verdict.covered >= 1.0);
}

#[test]
fn a_filled_hole_or_the_wrong_colour_never_wins() {
    let whole = [disc(0.0, 0.0, 250.0, Ink::Plain)];
    for ink in [Ink::Hole, Ink::Coral] {
        let mut run = spread(
            &level(&[whole[0].clone(), disc(0.0, 0.0, 50.0, ink)], |moon| moon.recolour = false),
            &whole,
        );
        never_wins(&mut run);
        assert!(run.world.verdict.tidy >= 1.0 && run.world.verdict.covered >= 1.0);
    }
}

#[test]
fn judging_only_what_moved_agrees_with_judging_everything() {
    let mut run = spread(&two_discs(|_| {}), &[]);
    let world = &run.stroke(-300.0, 300.0, 700.0).wait(5).world;
    let judged_stars: Vec<_> = world
        .field
        .stars
        .iter()
        .map(|star| sim::judge::JudgedStar {
            cell: model::raster::cell_at(star.at),
            ink: star.ink,
            giant: false,
        })
        .collect();
    assert_eq!(
        sim::judge::Judge::of(&world.level_data.rules, judged_stars.into_iter()),
        world.verdict
    );
    assert!(world.verdict.covered < 1.0);
}

#[test]
fn on_the_win_the_stars_stay_as_they_were_left_and_one_may_keep_sweeping() {
    let level = two_discs(|moon| {
        (moon.goal.tidy, moon.goal.covered, moon.goal.each_patch) = (5.0, 5.0, 5.0)
    });
    let mut run = Run::of(&level, StarsLoadout::default());
    assert_eq!(run.wait(800).world.status(), Status::Won);
    let left = Arrangement::of(&run.world);
    (0..300).for_each(|_| run.world.step_after_end(&[], &mut Events::default()));
    assert_eq!(Arrangement::of(&run.world), left);
    let before = run.places();
    (0..20).for_each(|step| {
        run.world.step_after_end(
            &[SWEEP.pointing(CENTRE + Vec2::X * 4.0 * step as f32)],
            &mut Events::default(),
        )
    });
    assert_ne!(run.places(), before);
}

#[test]
fn three_moons_within_par_two_within_twice_that_and_credits_fall_with_time() {
    let moon = StarsSettings { par: 1000, ..StarsSettings::default() };
    assert_eq!([1000, 1001, 2000, 2001].map(|time| moon.moons(time)), [3, 2, 2, 1]);
    assert_eq!([500, 1000, 4000].map(|time| moon.credits(time)), [126, 100, 52]);
}

#[test]
fn the_problem_list_says_what_is_wrong_with_a_pattern() {
    let said = |level: Level| problems(&level);
    assert_eq!(said(two_discs(|_| {})), "");
    let wire = Shape { size: vec2(700.0, 16.0), ..Shape::default() };
    let cases = [
        (two_discs(|moon| moon.stars = 1000), "cannot hold"),
        (two_discs(|moon| moon.stars = 200), "too few"),
        (level(&[wire], |_| {}), "too thin"),
        (
            level(&[disc(0.0, 0.0, 300.0, Ink::Plain)], |moon| moon.start_outer = 300.0),
            "won by waiting",
        ),
        (two_discs(|moon| moon.start_outer = 100.0), "has room for only"),
        (level(&[], |_| {}), "no pattern"),
    ];
    cases.into_iter().for_each(|(level, cause)| assert!(said(level).contains(cause), "{cause}"));
}

#[test]
fn shapes_are_mirrored_repeated_and_cut_and_stars_fit_them() {
    let patches = |shape: Shape| Pattern::of(&level(&[shape], |_| {})).patches().count();
    let one = disc(200.0, -100.0, 40.0, Ink::Leaf);
    assert_eq!(
        [patches(Shape { mirror: true, ..one.clone() }), patches(Shape { repeat: 7, ..one })],
        [2, 7]
    );
    let crescent =
        Pattern::of(&level(&[Shape { form: Form::Crescent, ..Shape::default() }], |_| {}));
    assert_eq!(
        [-100.0, 60.0].map(|x| crescent.ink_at(CENTRE + vec2(x, 0.0))),
        [Some(Ink::Plain), None]
    );
    for radius in [90.0, 250.0, 350.0] {
        let level = level(&[disc(0.0, 0.0, radius, Ink::Plain)], |_| {});
        assert!(
            (level.settings.get::<StarsSettings>().unwrap().star_area(&Tuning::default())
                / Pattern::of(&level).area()
                - 0.55)
                .abs()
                < 0.01
        );
    }
}

#[test]
fn stars_are_fitted_and_checked_at_the_size_that_the_game_gives_them() {
    let mut large = Tuning::default();
    large.star.size = 2.0;
    let (level, mut moon) =
        (level(&[disc(0.0, 0.0, 250.0, Ink::Plain)], |_| {}), StarsSettings::default());
    let pattern = Pattern::of(&level);
    moon.fit(&pattern, &large);
    let each = std::f32::consts::PI * (2.0 * moon.radius) * (2.0 * moon.radius);
    assert!((moon.stars as f32 * each / pattern.area() - 0.55).abs() < 0.01);
    let problems = crate::model::check::level(&level, &game::Tuning::Stars(large), &|_, _| true);
    assert!(problems.iter().any(|problem| problem.message.contains("cannot hold")));
}

#[test]
fn each_colour_has_its_share_of_the_stars_whatever_their_tuned_size() {
    let shapes = [disc(-200.0, 0.0, 160.0, Ink::Plain), disc(200.0, 0.0, 120.0, Ink::Coral)];
    let pattern = Pattern::of(&level(&shapes, |_| {}));
    let coral = |size| {
        let (moon, mut tuning) =
            (StarsSettings { stars: 100, ..StarsSettings::default() }, Tuning::default());
        tuning.star.size = size;
        let seeds = sim::opening::seeds(
            &moon,
            &tuning,
            (&pattern, &Default::default()),
            &mut crate::base::rng::Rng::new(1),
        );
        seeds.iter().filter(|seed| seed.ink == Ink::Coral).count()
    };
    assert_eq!([1.0, 2.0].map(coral), [36, 36]);
}

#[test]
fn the_meters_show_true_shares_and_not_shares_of_the_goal() {
    use crate::scene::{Item, Scene};
    let mut run =
        Run::of(&level(&[disc(0.0, 0.0, 250.0, Ink::Plain)], |_| {}), StarsLoadout::default());
    let strays = (0..30).map(|n| vec2(400.0, 0.0).rotate(Vec2::from_angle(n as f32 / 5.0)));
    run.put(heap(270).into_iter().chain(strays).map(|at| (Ink::Plain, false, CENTRE + at)));
    assert!(run.world.verdict.tidy >= 1.0, "270 of 300 meets the goal of 90%");
    let mut scene = Scene::default();
    draw::hud::draw(&run.world, &|_| String::new(), &mut scene);
    let texts = scene.items.iter().filter_map(|item| match item {
        Item::Text(text) => Some(text.text.as_str()),
        _ => None,
    });
    let shown = Vec::from_iter(texts.skip_while(|text| *text != "Tidy").take(4));
    let covered = format!("{}%", (run.world.verdict.covered * 80.0) as u32);
    assert_eq!(shown, ["Tidy", "90%", "Covered", &covered]);
}
