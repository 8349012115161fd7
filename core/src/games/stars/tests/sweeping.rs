use super::*;

#[test]
fn the_momentum_formula_gives_a_star_the_brooms_velocity_and_a_giant_half() {
    let (tuning, before, broom) = (Tuning::default(), vec2(0.0, 10.0), vec2(200.0, 0.0));
    assert_eq!(tuning.swept(&tuning.star, before, broom), vec2(200.0, 10.0));
    assert_eq!(tuning.swept(&tuning.giant, before, broom), vec2(100.0, 10.0));
}

#[test]
fn a_giant_gets_the_formula_once_and_the_broom_slides_over_it() {
    let mut run = Run::of(
        &level(&[disc(0.0, -300.0, 100.0, Ink::Plain)], |moon| moon.radius = 8.0),
        StarsLoadout::default(),
    );
    run.put([(Ink::Plain, true, CENTRE)]).stroke(-100.0, 200.0, 240.0).wait(60);
    // It sets off at 120 px/s, and damping 6 stops it in 120 / 6 px.
    assert!((run.places()[0].x - 20.0).abs() < 2.5, "{:?}", run.places());
}

#[test]
fn a_broom_at_4000_px_a_second_misses_no_star() {
    let scattered =
        (0..42).map(|index| vec2(-300.0 + 11.0 * index as f32, (index % 7) as f32 * 17.0 - 51.0));
    let mut run = Run::with_stars(StarsLoadout::default(), scattered);
    let before = run.stroke(-400.0, -400.0, 1.0).places();
    run.stroke(-400.0, 270.0, 4000.0);
    let head = run.world.head.at - CENTRE;
    for (now, was) in run.places().into_iter().zip(before) {
        let spilled = now.y.abs() > 60.0 && now.x > was.x + 16.0;
        assert!(now.x > head.x || spilled, "from {was} to {now}");
    }
}

#[test]
fn off_the_broom_a_star_glides_at_600_at_most_and_rests_within_a_second() {
    let mut run = Run::with_stars(StarsLoadout::default(), [vec2(-200.0, 0.0)]);
    assert!(run.stroke(-300.0, 0.0, 3000.0).speeds()[0] > 2000.0);
    assert!((500.0..=600.0).contains(&run.wait(1).speeds()[0]));
    assert!(run.wait(59).speeds()[0] < 3.0);
}

#[test]
fn a_lifted_broom_moves_nothing_and_the_wheel_narrows_it() {
    let mut run = Run::with_stars(StarsLoadout::default(), [vec2(0.0, 50.0)]);
    (-20..20).for_each(|step| {
        _ = run.hold(Input::NONE.pointing(CENTRE + vec2(5.0 * step as f32, 0.0)), 1)
    });
    assert_eq!(run.places(), [vec2(0.0, 50.0)]);
    assert!(run.clone().stroke(-100.0, 100.0, 300.0).places()[0].x > 100.0);
    (0..3).for_each(|_| _ = run.press(buttons::NARROW, vec2(-200.0, 0.0)).wait(1));
    assert_eq!(run.stroke(-100.0, 100.0, 300.0).places(), [vec2(0.0, 50.0)]);
}

#[test]
fn chimes_climb_the_scale_with_the_stroke() {
    let mut run = Run::with_stars(
        StarsLoadout::default(),
        (0..3).map(|index| vec2(60.0 * index as f32, 30.0 * index as f32 - 30.0)),
    );
    run.stroke(-50.0, 150.0, 300.0);
    assert_eq!(
        ["chime_1", "chime_2", "chime_3", "chime_4"].map(|chime| run.heard(chime)),
        [1, 1, 1, 0]
    );
}

#[test]
fn a_star_that_leaves_the_moon_fades_and_is_reborn_in_the_free_place_nearest_the_middle() {
    let mut run = Run::with_stars(StarsLoadout::default(), [vec2(430.0, 0.0), Vec2::ZERO]);
    run.stroke(390.0, 450.0, 240.0).wait(100);
    assert!(matches!(run.world.field.stars[0].phase, Phase::Fading(_)));
    let reborn = run.wait(100).places()[0].length();
    assert!(
        (16.0..35.0).contains(&reborn) && run.world.field.stars[0].is_on_the_ground(),
        "{reborn}"
    );
}

#[test]
fn stars_fly_out_ten_a_tick_to_free_places_with_each_colour_facing_its_region() {
    let shapes = [disc(-150.0, 0.0, 230.0, Ink::Plain), disc(250.0, 0.0, 110.0, Ink::Coral)];
    let mut run = Run::of(
        &level(&shapes, |moon| (moon.start_inner, moon.giants) = (200.0, 5)),
        StarsLoadout::default(),
    );
    assert_eq!(run.wait(3).places().iter().filter(|at| at.length() > 1.0).count(), 30);
    run.wait(120);
    assert!(
        run.places().iter().all(|at| (198.0..423.0).contains(&at.length()))
            && run.speeds().iter().all(|speed| *speed < 1.0)
    );
    let coral: Vec<_> =
        run.world.field.stars.iter().filter(|star| star.ink == Ink::Coral).collect();
    assert!(
        (105..125).contains(&coral.len())
            && coral.iter().all(|star| (star.at - CENTRE).to_angle().abs() < 0.8)
    );
}

#[test]
fn a_star_that_rests_20_s_in_another_colour_takes_it_unless_that_is_forbidden() {
    for (recolour, after) in [(true, Ink::Sky), (false, Ink::Plain)] {
        let mut run = Run::of(
            &level(&[disc(0.0, 0.0, 200.0, Ink::Sky)], |moon| moon.recolour = recolour),
            StarsLoadout::default(),
        );
        assert_eq!(
            run.put([(Ink::Plain, false, CENTRE)]).wait(1170).world.field.stars[0].ink,
            Ink::Plain
        );
        assert_eq!(run.wait(45).world.field.stars[0].ink, after);
    }
}

#[test]
fn a_snapshot_restored_in_mid_sweep_continues_bit_for_bit() {
    let mut run = Run::with_stars(StarsLoadout::default(), heap(300));
    let mut restored = run.stroke(-200.0, -40.0, 400.0).clone();
    for step in 0..120 {
        let input = SWEEP.pointing(CENTRE + vec2(3.0 * step as f32 - 40.0, step as f32));
        let [ours, theirs] = [&mut run, &mut restored]
            .map(|run| crate::base::hash::Digest::of(&run.hold(input, 1).world));
        assert_eq!(ours, theirs, "step {step}");
    }
    assert!(run.speeds().iter().any(|speed| *speed > 50.0));
}
