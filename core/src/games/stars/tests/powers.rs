use super::*;

fn carrying(broom: Broom) -> StarsLoadout {
    kit(broom, Skill::Lantern)
}

#[test]
fn each_spell_lasts_and_cools_down_as_its_table_says() {
    let table = [
        (Broom::Sticky, "spell_sticky", 3, 45),
        (Broom::BlackHole, "spell_hole", 5, 95),
        (Broom::Star, "spell_star", 3, 60),
    ];
    for (broom, sound, lasts, cool_down) in table {
        let (mut run, aside) =
            (Run::with_stars(carrying(broom), [vec2(300.0, 0.0)]), vec2(-200.0, 200.0));
        assert!(
            !run.press(buttons::SPELL, aside)
                .wait(60 * lasts - 1)
                .world
                .powers
                .weather(false, None)
                .pushing
        );
        assert!(run.wait(1).world.powers.weather(false, None).pushing);
        assert_eq!(run.wait(60 * cool_down - 3).press(buttons::SPELL, aside).heard(sound), 1);
        assert_eq!(run.wait(1).press(buttons::SPELL, aside).heard(sound), 2);
    }
}

#[test]
fn the_wood_broom_has_no_spell_and_no_broom_pushes_during_one() {
    let cast = |broom| {
        Run::with_stars(carrying(broom), [Vec2::ZERO])
            .press(buttons::SPELL, vec2(-300.0, 0.0))
            .stroke(-200.0, 200.0, 900.0)
            .places()[0]
    };
    assert!(cast(Broom::Wood).x > 200.0);
    assert_eq!(cast(Broom::Star), Vec2::ZERO);
}

#[test]
fn at_most_100_stars_within_100_px_cling_and_follow_half_a_second_behind() {
    let mut run = Run::with_stars(carrying(Broom::Sticky), heap(300));
    let clinging = |run: &Run| {
        run.world.field.stars.iter().filter(|star| matches!(star.phase, Phase::Clinging(_))).count()
    };
    run.hold(Input::NONE.pointing(CENTRE), 40).press(buttons::SPELL, Vec2::ZERO);
    let away = Input::NONE.pointing(CENTRE + vec2(0.0, 300.0));
    assert!(run.hold(away, 30).places()[0].length() < 1.0);
    assert_eq!((run.hold(away, 30).places()[0].round(), clinging(&run)), (vec2(0.0, 300.0), 100));
    assert_eq!(clinging(run.hold(away, 121)), 0);
    assert_eq!(
        clinging(
            Run::with_stars(carrying(Broom::Sticky), [vec2(101.0, 0.0)])
                .press(buttons::SPELL, Vec2::ZERO)
        ),
        0
    );
}

#[test]
fn the_black_hole_eats_at_most_60_for_good() {
    assert_eq!(
        Run::with_stars(carrying(Broom::BlackHole), heap(200))
            .press(buttons::SPELL, Vec2::ZERO)
            .wait(900)
            .places()
            .len(),
        140
    );
}

#[test]
fn the_star_broom_sheds_60_but_there_are_never_more_than_1000() {
    for (before, after) in [(1, 61), (980, 1000)] {
        assert_eq!(
            Run::with_stars(carrying(Broom::Star), heap(before))
                .press(buttons::SPELL, vec2(330.0, 0.0))
                .wait(200)
                .places()
                .len(),
            after
        );
    }
}

#[test]
fn if_spells_remove_every_star_no_moon_rises() {
    let mut run = Run::with_stars(carrying(Broom::BlackHole), heap(20));
    run.press(buttons::SPELL, Vec2::ZERO).wait(200);
    assert_eq!(
        (run.world.status(), run.world.verdict()),
        (Status::Lost, Some("No moon rises this evening."))
    );
}

#[test]
fn the_bell_stops_everything_and_for_3_s_only_touched_stars_move() {
    let mut run = Run::with_stars(
        carrying(Broom::Wood),
        [vec2(-200.0, 0.0), vec2(100.0, 0.0), vec2(117.0, 0.0)],
    );
    let rung = run.stroke(-260.0, -150.0, 500.0).press(buttons::BELL, vec2(0.0, 200.0)).places();
    assert_eq!(run.wait(30).places(), rung);
    let swept = run.stroke(50.0, 96.0, 120.0).places();
    assert!(swept[1].x > 110.0 && swept[2] == rung[2], "{swept:?}");
    assert_eq!(run.wait(700).press(buttons::BELL, Vec2::ZERO).heard("time_bell"), 1);
    assert_eq!(run.wait(30).press(buttons::BELL, Vec2::ZERO).heard("time_bell"), 2);
}

#[test]
fn with_gravity_off_stars_overlap_and_they_come_back_gently() {
    let mut run = Run::with_stars(carrying(Broom::Wood), heap(40));
    assert!(
        run.press(buttons::GRAVITY, vec2(-200.0, 0.0))
            .stroke(-100.0, 100.0, 200.0)
            .wait(60)
            .closest_pair()
            < 2.0
    );
    run.press(buttons::GRAVITY, vec2(-200.0, 0.0));
    for _ in 0..240 {
        let before = run.places();
        let longest = run
            .wait(1)
            .places()
            .iter()
            .zip(before)
            .map(|(now, was)| now.distance(was))
            .fold(0.0, f32::max);
        assert!(longest < 8.0, "a star leapt {longest} px in a tick");
    }
    assert!(run.closest_pair() > 14.0);
}

#[test]
fn the_lantern_marks_strays_for_5_s_and_only_two_skills_come_along() {
    let rings = |run: &mut Run| {
        let mut scene = crate::scene::Scene::default();
        run.world.draw(1.0, &mut scene);
        scene
            .items
            .iter()
            .filter(
                |item| matches!(item, crate::scene::Item::Sprite(ring) if ring.picture == "ring"),
            )
            .count()
    };
    let mut run =
        Run::with_stars(StarsLoadout::default(), [vec2(0.0, -300.0), Vec2::ZERO, vec2(50.0, 0.0)]);
    assert_eq!(rings(run.press(buttons::LANTERN, Vec2::ZERO).wait(299)), 2);
    assert_eq!(rings(run.wait(1)), 0);
    assert_eq!(rings(run.wait(890).press(buttons::LANTERN, Vec2::ZERO)), 0);
    assert_eq!(rings(run.wait(10).press(buttons::LANTERN, Vec2::ZERO)), 2);
    assert!(!run.press(buttons::GRAVITY, Vec2::ZERO).world.powers.ghostly);
}

#[test]
fn without_progress_a_hint_names_a_skill_or_offers_a_restart() {
    let hint = |stars, ticks| {
        draw::hints::hint(
            &Run::with_stars(StarsLoadout::default(), heap(stars)).wait(ticks).world,
            &|_| "A".into(),
        )
    };
    assert_eq!(hint(86, 1000), None);
    assert!(hint(86, 1600).unwrap().contains("Press A: the lantern"));
    assert!(
        hint(5, 1600).unwrap().contains("too few") && hint(300, 1600).unwrap().contains("too many")
    );
}
