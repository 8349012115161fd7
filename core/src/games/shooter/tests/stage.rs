use super::*;

fn scrolled(run: &Run) -> f64 {
    run.world.schedule.scrolled()
}

#[test]
fn the_scroll_eases_to_each_speed_and_waits_for_a_boss() {
    let mut run =
        written("", "scroll: 2.0, scroll_changes: [(at: 101, speed: 0.0)]", BYSTANDER).start();
    assert_eq!(scrolled(run.wait(100)), 200.0);
    let stopped = scrolled(run.wait(100));
    assert!((270.0..290.0).contains(&stopped) && scrolled(run.wait(100)) == stopped);
    let boss =
        format!(r#""a": Boss(health: 1, phases: [], roaming: (turn_one_in: 0)), {BYSTANDER}"#);
    let mut run = written("", "scroll: 2.0", &boss).start();
    let stopped = scrolled(run.wait(100));
    assert_eq!(scrolled(run.wait(100)), stopped);
    assert!(scrolled(run.hold(FIRE, 200)) > stopped + 200.0);
}

#[test]
fn tiled_layers_go_by_at_their_parallax() {
    let plan = written(
        "",
        r#"scroll: 2.0, backdrop_layers: [(picture: "cloud", parallax: (50.0, 25.0))]"#,
        BYSTANDER,
    );
    let mut scene = Scene::default();
    plan.files().0.draw_backdrop(&mut scene);
    plan.start().wait(100).world.draw(1.0, &mut scene);
    assert!(
        scene
            .items
            .iter()
            .any(|item| matches!(item, Item::Tiling(it) if it.shift == vec2(0.0, 50.0)))
    );
}

#[test]
fn in_a_sideways_stage_all_that_would_go_down_goes_left() {
    let foe = format!(r#""a": Formation(at: (600.0, 300.0), {ONE}, reward: [Life]), {BYSTANDER}"#);
    let plan = written("", "faces: Right, start: (64.0, 300.0)", &foe);
    assert_eq!(
        plan.clone().set(|plan| plan.room.fire_one_in = 1).start().wait(1).bullets()[0].1,
        vec2(-4.0, 0.0)
    );
    assert_eq!(
        plan.clone().set(|plan| plan.room.speed = 1.0).start().wait(10).foes()[0],
        vec2(600.0, 310.0)
    );
    let mut run = plan.start();
    assert_eq!(run.hold(FIRE, 1).wait(400).world.lives(), 4);
    assert_eq!(run.hold(IDLE.with(Button::DOWN), 5).hero(), vec2(64.0, 320.0));
}

#[test]
fn a_stage_can_be_won_by_time_or_by_its_boss_with_enemies_left() {
    let mut run = written("", "ends: Time, lasts: 90", BYSTANDER).start();
    assert_eq!(
        [run.wait(89).world.status(), run.wait(1).world.status()],
        [Status::Running, Status::Won]
    );
    let boss = format!(
        r#""a": Boss(health: 1, start: 50, phases: [], roaming: (turn_one_in: 0)), {BYSTANDER}"#
    );
    let mut run = written("", "ends: Boss", &boss).start();
    assert_eq!(
        [run.wait(99).world.status(), run.hold(FIRE, 60).world.status()],
        [Status::Running, Status::Won]
    );
    assert!(written("", "ends: Boss", BYSTANDER).problems().contains("it has none"));
}

#[test]
fn a_lost_life_goes_back_to_the_last_checkpoint() {
    let foes = format!(
        r#""a": Formation({ONE}), "b": MiniBoss(start: 300), "c": Formation(at: (400.0, 300.0), {ONE}, start: 200)"#
    );
    let mut run = written("", "scroll: 1.0, checkpoints: [100]", &foes).start();
    run.hold(FIRE, 250);
    assert_eq!((run.world.score(), run.foes().len()), (20, 0));
    run.until(IDLE, |run| run.world.lives() == 2);
    assert_eq!(
        (scrolled(&run), run.bullets().len(), run.foes().len(), run.world.score()),
        (100.0, 0, 0, 20)
    );
    assert_eq!(run.wait(101).foes(), [vec2(400.0, 300.0)]);
}

/// With the wave `a` over the hero, and the wave `b` waiting for a rule.
fn ruled(rules: &str) -> Run {
    let waves = format!(
        r#""a": Formation({ONE}, reward: [Shield]), "b": Formation(at: (99.0, 99.0), {ONE}, cue: Rule)"#
    );
    written(
        r#"hero: (bombs: 1), variables: {"v": (scope: Game)}"#,
        &format!("logic: (rules: [{rules}])"),
        &waves,
    )
    .start()
}

#[test]
fn each_of_a_stages_triggers_fires_when_it_says() {
    let fires = |when: &str, play: fn(&mut Run)| {
        let mut run = ruled(&format!(
            r#"(when: {when}, then: [Award(1000)]), (when: After(Seconds(2.0)), then: [StartWave("b"), Scroll(3.0)])"#
        ));
        assert!(run.wait(60).world.score() == 0, "{when}");
        play(&mut run);
        assert_eq!(run.world.score() / 1000, 1, "{when}");
    };
    fires(r#"WaveStarts("b")"#, |run| _ = run.wait(100));
    fires(r#"WaveEnds("a")"#, |run| _ = run.hold(FIRE, 50));
    fires("Scrolled(50.0)", |run| _ = run.wait(200));
    fires("Bombs", |run| _ = run.hold(IDLE.with(BOMB_BUTTON), 5));
    fires("Collects(Shield)", |run| _ = run.hold(FIRE, 300));
    let boss = r#""a": Boss(health: 4, phases: [(weapons: []), (from: 50.0, weapons: ["aimed"])], roaming: (turn_one_in: 0), hits: (points: 0, critical_one_in: 0))"#;
    let rules = r#"logic: (rules: [(when: Phase(boss: "a"), then: [Award(1)]), (when: LifeLost, then: [Award(10)])])"#;
    let mut run = written("", rules, boss).start();
    assert_eq!(
        [run.hold(FIRE, 40).world.score(), run.wait(40).world.score(), run.wait(200).world.score()],
        [0, 1, 11]
    );
}

#[test]
fn each_of_a_stages_conditions_and_actions_does_what_it_says() {
    let holds = |condition: &str, input| {
        let mut run =
            ruled(&format!("(when: After(Seconds(1.0)), only_if: [{condition}], then: [Lose])"));
        run.hold(input, 70).world.status() == Status::Lost
    };
    for (condition, if_shot) in
        [(r#"OnStage("a")"#, false), (r#"Destroyed("a")"#, true), ("Score(10)", true)]
    {
        assert_eq!(
            [holds(condition, IDLE), holds(condition, FIRE)],
            [!if_shot, if_shot],
            "{condition}"
        );
    }
    assert_eq!([holds("Power(1)", IDLE), holds("Power(2)", IDLE)], [true, false]);
    let mut run = ruled(
        r#"(when: Starts, then: [Dismiss("a"), Drop(Life), Announce("Hello"), Set(variable: "v")])"#,
    );
    assert!(
        run.wait(30)
            .display()
            .iter()
            .any(|item| matches!(item, Item::Text(text) if text.text == "Hello"))
    );
    assert_eq!((run.wait(300).foes().len(), run.world.lives()), (0, 4));
    assert_eq!(run.world.kept().variables, [(Id::named("v"), Some(1))]);
    let plan = written(
        "",
        "logic: (rules: [(when: After(Seconds(0.5)), then: [ClearBullets])])",
        BYSTANDER,
    );
    let mut run = plan.set(|plan| plan.room.fire_one_in = 1).start();
    assert_eq!([run.wait(29).bullets().len(), run.wait(1).bullets().len()], [29, 0]);
}

#[test]
fn the_stage_waits_for_speech_and_the_bot_reads_on() {
    let mut run = ruled(
        r#"(when: Starts, then: [Say(words: Typed("One\n\nTwo")), Scroll(2.0)]), (when: HasSpoken, then: [Win])"#,
    );
    assert_eq!((scrolled(run.hold(FIRE, 100)), run.world.status()), (0.0, Status::Running));
    for input in solver::play(run.world.clone(), 0, &mut || true) {
        run.hold(input, 1);
    }
    assert_eq!(run.world.status(), Status::Won);
}

#[test]
fn a_checkpoint_turns_the_variables_back() {
    let rules =
        r#"checkpoints: [100], logic: (rules: [(when: LifeLost, then: [Set(variable: "v")])])"#;
    let mut run =
        written(r#"variables: {"v": (scope: Game)}"#, rules, r#""b": MiniBoss()"#).start();
    run.until(IDLE, |run| run.world.lives() == 1);
    assert_eq!(run.world.kept().variables, [(Id::named("v"), Some(1))]);
}
