use super::*;
use crate::sim::multiplayer::Bot;

const UP: Input = IDLE.with(Button::UP);
const BOMB: Input = IDLE.with(BOMB_BUTTON);
const ARMED: &str = r#"weapons: {"drop": (), "a": (speed: 10.0), "b": (count: 3, speed: 10.0, damage: 2)},
    hero: (free: true, bombs: 1, bomb_damage: 2, power: [(weapons: ["a"]), (weapons: ["b"])])"#;

#[test]
fn a_free_hero_moves_eight_ways_at_one_speed_and_slowly_when_focused() {
    assert_eq!(written("", "", BYSTANDER).start().hold(UP, 10).hero(), vec2(400.0, 560.0));
    let mut run = written("hero: (free: true, focus: true)", "", BYSTANDER).start();
    assert_eq!(run.hold(UP, 10).hero(), vec2(400.0, 520.0));
    assert_eq!(run.hold(UP.with(FOCUS_BUTTON), 8).hero(), vec2(400.0, 506.0));
    assert!(
        (run.hold(UP.with(Button::RIGHT), 10).hero().distance(vec2(400.0, 506.0)) - 40.0).abs()
            < 0.01
    );
    assert_eq!(run.hold(UP, 200).hero().y, 16.0);
}

#[test]
fn ranks_cannot_invade_a_free_hero_and_are_gone_once_they_have_passed() {
    let ranks = format!(r#""a": Formation(at: (700.0, 500.0), {ONE})"#);
    let ends =
        |hero| written(hero, "speed: 20.0, drop: 120.0", &ranks).start().wait(100).world.status();
    assert_eq!([ends(""), ends("hero: (free: true)")], [Status::Lost, Status::Won]);
}

#[test]
fn power_comes_with_a_pickup_and_goes_with_a_life() {
    let gift = format!(
        r#""a": Formation(at: (400.0, 400.0), {ONE}, reward: [Power, Power]), {BYSTANDER}"#
    );
    let mut run = written(ARMED, "", &gift).start();
    assert_eq!(run.hold(FIRE, 1).world.state.shots.len(), 1);
    assert_eq!(
        (run.wait(100).hold(FIRE, 1).world.state.shots.len(), run.world.kept().power),
        (3, 1)
    );
    assert_eq!(run.world.score(), 10 + 500);
    run.until(UP.with(Button::LEFT), |run| run.hero().x < 40.0)
        .until(UP, |run| run.world.lives() < 3);
    assert_eq!(run.world.kept().power, 0);
}

#[test]
fn a_heros_bullet_counts_for_its_damage_and_can_home() {
    let iron = format!(r#""a": Formation(at: (200.0, 200.0), {ONE}, enemies: ["iron"])"#);
    let tuning = r#"weapons: {"a": (damage: 2, steps: [Home(rate: 5.0, lasts: 200)])}, hero: (power: [(weapons: ["a"])])"#;
    assert_eq!(written(tuning, "", &iron).start().hold(FIRE, 1).wait(150).world.foe_health(), 1);
}

#[test]
fn a_heros_beam_burns_through_all_in_its_way() {
    let file = r#""a": Formation(at: (400.0, 200.0), size: (56.0, 144.0), columns: 1, rows: 3)"#;
    let tuning =
        r#"weapons: {"a": (beam: (on: true, warning: 0))}, hero: (power: [(weapons: ["a"])])"#;
    assert_eq!(written(tuning, "", file).start().hold(FIRE, 1).world.status(), Status::Won);
}

#[test]
fn a_bomb_clears_the_bullets_and_hits_every_enemy_once() {
    let foes = r#""a": Formation(enemies: ["iron"], columns: 4, rows: 1)"#;
    let mut run = written(ARMED, "", foes).set(|plan| plan.room.fire_one_in = 5).start();
    assert!(run.wait(20).bullets().len() > 5);
    assert_eq!((run.hold(BOMB, 40).bullets().len(), run.world.foe_health()), (0, 4));
    assert!(!run.wait(20).hold(BOMB, 1).bullets().is_empty() && run.world.foe_health() == 4);
    run.world.state.heroes[0].safe = 0;
    let level_data = run.world.state.level_data.clone();
    run.world.state.heroes[0].hurt(&level_data, &mut Events::default());
    assert_eq!(run.hold(IDLE, 1).hold(BOMB, 1).world.status(), Status::Won);
}

#[test]
fn two_heroes_have_their_own_lives_and_the_room_is_lost_with_the_last() {
    let shooter = format!(r#""a": Formation(at: (364.0, 100.0), {ONE})"#);
    let plan = written("hero: (lives: 1)", "", &shooter);
    let mut run =
        plan.set(|plan| (plan.setup.outfit.players, plan.room.fire_one_in) = (2, 10)).start();
    run.until(IDLE, |run| run.world.lives() == 1);
    assert_eq!(run.world.multiplayer().unwrap().placings()[0].seat, 1);
    (0..18).for_each(|_| run.world.step(&[IDLE, LEFT], &mut Events::default()));
    assert_eq!(run.wait(200).world.status(), Status::Lost);
}

#[test]
fn bots_in_both_seats_clear_a_room() {
    let mut run =
        written(ARMED, "", r#""a": Formation()"#).set(|plan| plan.setup.outfit.players = 2).start();
    let mut bots = [0, 1].map(|seat| Bot::new(seat, 1));
    for _ in 0..1200 {
        let inputs = bots.each_mut().map(|bot| run.world.multiplayer().unwrap().bot_input(bot));
        run.world.step(&inputs, &mut Events::default());
    }
    assert_eq!(run.world.status(), Status::Won);
}

#[test]
fn the_bot_wins_with_one_life_among_dense_patterns_either_way_up() {
    for stage in ["", "faces: Right, start: (64.0, 300.0)"] {
        let boss = r#""a": Boss(at: (500.0, 200.0), health: 250, phases: [(weapons: ["flower", "pinwheel", "lance"])])"#;
        let mut plan = written("", stage, boss);
        plan.tuning = ready_weapons().get::<Tuning>().unwrap().clone();
        let hero = &mut plan.tuning.hero;
        (hero.free, hero.focus, hero.lives, hero.bombs, hero.figure.hit_box) =
            (true, true, 1, 1, Vec2::splat(6.0));
        assert_eq!(plan.clone().start().hold(FIRE, 3000).world.status(), Status::Lost);
        let mut run = plan.start();
        for input in solver::play(run.world.clone(), 0, &mut || true) {
            run.hold(input, 1);
        }
        assert_eq!(run.world.status(), Status::Won);
    }
}
