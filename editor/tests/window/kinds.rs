//! The designer's own kinds, rules and rooms.

use crate::driver::{CTRL, Window};
use crate::platformer::{cell, started};
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use triptych_core::base::id::Id;
use triptych_core::games::platformer::Tuning;
use triptych_core::games::platformer::objects::{Instance, Room};
use triptych_core::ivec2;
use triptych_core::model::terrain::{CELL, Terrain};

fn tuning(window: &Window) -> Tuning {
    window.editor().session.tuning().get::<Tuning>().expect("a platformer").clone()
}

fn with_a_walker() -> Window {
    let mut window = started(1.0, "New platformer");
    window.press("Kinds").press("Walker").click(&[cell(9, 92)]);
    window
}

impl Window {
    /// Opens a menu, and takes the first that matches.
    fn search(&mut self, button: &str, words: &str) -> &mut Self {
        self.press(button).retype(words).tap(Key::Enter)
    }
}

#[test]
fn a_ready_kind_is_placed_in_three_clicks_and_given_a_rule_from_menus() {
    let mut window = with_a_walker();
    assert_eq!(window.all::<Instance>()[0].kind, Some(Id::named("walker")));
    window.press("Edit kinds and rules").press("Add a rule").press("It is stomped");
    window.search("Add an action", "send a signal");
    assert!(window.says("rule 1 has no signal chosen"));
    window.search("signal?", "Alarm");
    let tuning = tuning(&window);
    let (signal, named) = tuning.signals.iter().next().unwrap();
    let rule = &tuning.kinds.get(Id::named("walker")).unwrap().logic.rules[0];
    let written = format!("(when: Stomped, then: [Send({:?})])", signal.to_string());
    assert_eq!(*rule, triptych_core::base::format::from_ron("rule", &written).unwrap());
    assert_eq!(named.name, "Alarm");
    assert!(self::tuning(window.key(CTRL, Key::Z)).signals.is_empty());
}

#[test]
fn the_longest_rules_do_not_widen_the_page() {
    let mut window = with_a_walker();
    window.press("Cast").press("Add a kind").press("Boss");
    let left = |window: &Window| window.ui.get_by_label("This level's rules").rect().left();
    let first = left(&window);
    window.ui.run_steps(20);
    assert_eq!(left(&window), first);
}

#[test]
fn a_kind_is_pasted_into_another_game_with_its_art() {
    let mut from = started(1.0, "Evenwick");
    from.key(CTRL, Key::A).ui.event(Event::Copy);
    from.ui.step();
    let commands = &from.ui.output().platform_output.commands;
    let Some(egui::OutputCommand::CopyText(text)) = commands.first() else { panic!() };

    let mut to = started(1.0, "New platformer");
    to.ui.event(Event::Paste(text.clone()));
    to.settle().click(&[cell(9, 90)]);
    let (id, kind) = tuning(&to)
        .kinds
        .iter()
        .map(|(id, kind)| (id, kind.clone()))
        .find(|(_, kind)| kind.is_enemy())
        .unwrap();
    assert_eq!(tuning(&from).kinds.get(id), Some(&kind));
    let file = format!("assets/{}.png", kind.look.clips[0].picture);
    assert_eq!(
        to.document().files[file.as_str()].to_bytes(),
        from.document().files[file.as_str()].to_bytes()
    );
    let (assets, kinds) = (to.document().assets(), tuning(&to).kinds);
    let mut clips = kinds.iter().flat_map(|(_, kind)| &kind.look.clips);
    assert!(clips.all(|clip| assets.has(triptych_core::schema::Asset::Picture, &clip.picture)));
}

#[test]
fn a_room_is_dragged_with_what_is_in_it_and_put_back_in_one_step() {
    let mut window = with_a_walker();
    window.press("Terrain").press("Lava").click(&[cell(10, 91)]);
    window.press("Things").press("Room").drag(&[cell(8, 90), cell(11, 92)]).tap(Key::Escape);
    let (before, walker) = (window.tap(Key::V).document(), window.all::<Instance>()[0].at);
    let edge = |row: f32| (11.98 * CELL, row * CELL);
    window.drag(&[edge(91.5), edge(90.5), edge(89.5)]);
    assert_eq!(window.all::<Room>()[0].at, cell(8, 88).into());
    assert_eq!(window.all::<Instance>()[0].at.y, walker.y - 2.0 * CELL);
    let terrain = &window.editor().session.level().unwrap().terrain;
    assert_eq!([89, 91].map(|row| terrain.get(ivec2(10, row)) == Terrain::Lava), [true, false]);
    assert_eq!(window.key(CTRL, Key::Z).document(), before);
}

#[test]
fn a_field_of_several_instances_is_changed_without_touching_their_other_fields() {
    let mut window = started(1.0, "New platformer");
    window.press("Kinds").press("Talking character").click(&[cell(9, 92)]);
    window.tap(Key::V).click(&[cell(9, 92)]);
    window.fill(egui::Role::MultilineTextInput, "Words", "Hello").click(&[cell(12, 88)]);
    window.press("Pressure plate").click(&[cell(11, 92)]);
    window.tap(Key::V).drag(&[cell(8, 91), cell(12, 93)]);
    assert_eq!(window.editor().session.selection.objects.len(), 2);
    match window.says("Seconds open") {
        true => window.fill(egui::Role::SpinButton, "Seconds open", "7").tap(Key::Enter),
        false => window.fill(egui::Role::MultilineTextInput, "Words", "Bye"),
    };
    let own = Vec::from_iter(window.all::<Instance>().into_iter().flat_map(|it| it.fields));
    assert_eq!(own.iter().filter(|it| it.field == Some(Id::named("words"))).count(), 1, "{own:?}");
}
