//! Each cheat that changes a level in play.

use super::*;
use crate::sim::cheat::Cheat;
use crate::sim::input::Input;
use crate::sim::replay::Replay;

const ROWS: [&str; 3] =
    ["........................", "@...$.*.$..1.........G.*", "########################"];

fn level() -> Level {
    draw(&ROWS, &[Gate { after: "other.ron".into(), ..Gate::default() }.into()])
}

impl Run {
    fn cheat(&mut self, code: &str) -> &mut Self {
        self.world.step(&[Input::NONE.cheating(Cheat::of_code(code))], &mut self.events);
        self
    }
}

fn after(code: &str) -> Run {
    let mut run = Run::of(&level(), Tuning::default(), Loadout::default());
    assert_eq!(run.cheat(code).heard("cheat"), 1, "{code}");
    run
}

#[test]
fn five_codes_give_vehicles_and_four_give_powers() {
    use Machine::*;
    for (code, machine) in [
        ("funskate", Skateboard),
        ("givecopter", Helicopter),
        ("jeepdrive", Jeep),
        ("drivetank", Tank),
        ("iovercraft", Hovercraft),
    ] {
        assert_eq!(after(code).hero().machine(), Some(machine));
    }
    for (code, power) in [
        ("roundshield", Power::Shield),
        ("quicklollipop", Power::Lollipop),
        ("hidedrink", Power::Cloud),
        ("powercharge", Power::Charge),
    ] {
        assert!(after(code).hero().has(power));
    }
}

#[test]
fn four_codes_give_supplies() {
    assert_eq!(after("tenbombs").hero().inventory.mines, 10);
    assert_eq!(after("birdlime").hero().inventory.glue, 10);
    assert_eq!(after("udynamite").cheat("udynamite").hero().inventory.dynamite, 2);
    assert_eq!(after("wellkeys").world.state.keys, [0, 1, 1, 1]);
}

#[test]
fn eggs_are_laid_and_killed_but_never_the_last() {
    assert_eq!(after("layegg").hero().lives, 11);
    assert_eq!(after("killegg").lives_lost(), 1);
    assert_eq!(after("killegg").cheat("killegg").cheat("killegg").cheat("killegg").hero().lives, 1);
}

#[test]
fn cleanall_explodes_the_enemies_on_screen_and_no_others() {
    assert_eq!(after("cleanall").gone(), 1);
}

#[test]
fn endgoal_wins_only_with_all_treasure() {
    assert_eq!(after("udynamite").cheat("endgoal").world.status(), Status::Running);
    let mut run = after("alltreasure");
    assert_eq!(
        (run.cheat("alltreasure").world.treasure(), run.cheat("endgoal").world.status()),
        (2, Status::Won)
    );
}

#[test]
fn invincibility_and_open_gates_are_toggled() {
    let mut run = after("megablupi");
    assert!(run.hold(&[RIGHT], 4.0).lives_lost() == 0 && run.feet().x < 11.5);
    assert!(run.cheat("opendoors").hold(&[RIGHT], 1.0).feet().x > 13.0);
    assert!(
        !run.cheat("megablupi").hero().invincible && !run.cheat("opendoors").world.state.open_gates
    );
}

#[test]
fn showsecret_shows_a_disguise() {
    let mut run =
        Run::with(&["@.1", "###"], [Crate { disguised: true, ..Crate::default() }.into()]);
    let items = |run: &Run| {
        let mut scene = crate::scene::Scene::default();
        run.world.draw(1.0, &mut scene);
        scene.items.len()
    };
    assert_eq!(items(&run) + 1, items(run.cheat("showsecret")));
}

#[test]
fn a_designer_can_turn_them_off() {
    let mut run =
        Run::of(&level(), Tuning { cheats: false, ..Tuning::default() }, Loadout::default());
    assert_eq!((run.cheat("layegg").lives_lost(), run.heard("cheat")), (0, 0));
}

#[test]
fn a_cheated_run_replays_and_is_no_proof() {
    use crate::base::format::Stored;
    let (level, tuning) = (level(), game::Tuning::Platformer(Tuning::default()));
    let inputs = [Cheat::AllTreasure, Cheat::EndGoal]
        .map(|cheat| Input::NONE.with(RIGHT).cheating(Some(cheat)));
    let text = Replay::record(&level, &tuning, Setup::default(), inputs.into()).to_text();
    let replay = Replay::from_bytes("", text.as_bytes()).unwrap();
    assert!(text.contains("1R!alltreasure 1R!endgoal"));
    assert_eq!(
        (replay.play(&level, &tuning).world.status(), replay.proves(&level, &tuning)),
        (Status::Won, false)
    );
}
