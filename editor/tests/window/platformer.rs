//! Grids, runs, the solver, imports and the world view, through the interface.

use crate::driver::{CTRL, Window};
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;
use triptych::project::document::FileContents;
use triptych_core::games::platformer::objects::{Portal, Teleporter, Treasure};
use triptych_core::ivec2;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::sim::timeline::MarkKind;

pub fn started(scale: f32, card: &str) -> Window {
    let mut window =
        Window::open(Arc::new(tempfile::tempdir().expect("there is a scratch folder")), scale);
    window.press(card);
    window
}

pub fn cell(x: i32, y: i32) -> (f32, f32) {
    CELLS.centre(ivec2(x, y)).into()
}

impl Window {
    pub fn hold(&mut self, key: Key, frames: usize) -> &mut Self {
        self.ui.key_down(key);
        self.ui.run_steps(frames);
        self.ui.key_up(key);
        self.settle()
    }

    fn run_length(&self) -> usize {
        self.editor().recorded_run().map_or(0, |recorded_run| recorded_run.timeline.ticks())
    }
}

#[test]
fn at_any_display_scale_a_click_paints_the_cell_in_the_readout() {
    for scale in [1.0, 1.5, 2.0] {
        let mut window = started(scale, "New platformer");
        window.key(CTRL, Key::Plus).press("Lava").click(&[cell(9, 92)]);
        assert_eq!(
            window.editor().session.level().unwrap().terrain.get(ivec2(9, 92)),
            Terrain::Lava
        );
        assert!(window.says("9, 92"), "at {scale}");
    }
}

#[test]
fn at_odd_zooms_the_readout_and_the_paint_agree_on_either_side_of_the_left_edge() {
    let mut window = started(1.0, "New platformer");
    window.press("Lava");
    for row in [92, 93] {
        let (before, y) = (window.key(CTRL, Key::Minus).document(), cell(0, row).1);
        assert!(window.click(&[(-0.5, y)]).says(&format!("-1, {row}")));
        assert_eq!(window.document(), before);
        assert!(window.click(&[(0.5, y)]).says(&format!("0, {row}")));
        assert_eq!(
            window.editor().session.level().unwrap().terrain.get(ivec2(0, row)),
            Terrain::Lava
        );
    }
}

#[test]
fn undo_keeps_the_layer_that_is_chosen() {
    let mut window = started(1.0, "New platformer");
    let before = window.press("Lava").document();
    let layer = window.editor().session.level().unwrap().layers[0].clone();
    window.click(&[cell(9, 92)]).press(&layer.style.name).key(CTRL, Key::Z);
    assert_eq!((window.document(), window.editor().session.layer), (before, Some(layer.id)));
}

#[test]
fn undoing_a_thing_that_is_linked_to_leaves_no_link_to_it() {
    let mut window = started(1.0, "New platformer");
    let links = |window: &Window| {
        Vec::from_iter(window.all::<Teleporter>().iter().map(|teleporter| teleporter.to.is_some()))
    };
    window.press("Things").press("Teleporter").click(&[cell(6, 92)]);
    window.press("Teleporter").click(&[cell(12, 92)]);
    assert!(links(window.tap(Key::Escape).key(CTRL, Key::A)).contains(&true));
    assert_eq!(links(window.key(CTRL, Key::Z)), [false]);
    assert!(window.tap(Key::F5).editor().is_playing());
}

/// Time is left to the benchmark. What would cost it is a shape for each cell or line of the grid.
#[test]
fn a_million_cells_are_painted_from_afar_with_few_shapes_whether_or_not_the_grid_is_on() {
    let mut window = started(1.0, "New platformer");
    let rows = format!("\"{}\",", "~".repeat(1000)).repeat(1000);
    let level = format!("(format: 1, settings: Platformer(), terrain: [{rows}])");
    window.drop_file("large.ron", level).press("Lava");
    for row in [300, 600] {
        let before = window.key(CTRL, Key::G).document();
        assert!(window.drag(&[cell(100, row), cell(900, row)]).document() != before);
        assert!(window.ui.output().shapes.len() < 1000, "{}", window.ui.output().shapes.len());
    }
    let across = |x: f32| window.editor().on_screen((x * CELL, 0.0).into()).x;
    assert!(across(1000.0) - across(0.0) < 1000.0, "all of it is in view");
}

#[test]
fn a_run_is_rewound_taken_over_played_again_after_an_edit_and_saved() {
    let mut window = started(1.0, "New platformer");
    window.tap(Key::F5).hold(Key::ArrowRight, 20).tap(Key::Enter);
    let (length, tick) =
        (window.run_length(), |window: &Window| window.editor().recorded_run().unwrap().tick());
    assert_eq!(tick(window.tap(Key::Comma).tap(Key::Comma).tap(Key::Period)), length - 1);
    assert!(tick(window.hold(Key::Backspace, 5)) < length - 50 && window.run_length() == length);
    assert!(
        window.tap(Key::Enter).tap(Key::F5).run_length() < length && !window.editor().is_playing()
    );

    let dies = |window: &Window| {
        window
            .editor()
            .recorded_run()
            .unwrap()
            .timeline
            .marks()
            .iter()
            .any(|mark| mark.what == MarkKind::Death)
    };
    assert!(!dies(&window) && dies(window.press("Spikes").click(&[cell(6, 96)])));
    let (file, length) = (window.scratch.path().join("run.ron"), window.run_length());
    window
        .press("Save the run…")
        .retype(&file.to_string_lossy())
        .tap(Key::Enter)
        .press("Put the run away");
    assert_eq!(window.run_length(), 0);
    assert_eq!(window.drop_file("copy.ron", std::fs::read(file).unwrap()).run_length(), length);
}

#[test]
fn after_an_edit_the_solver_proves_the_level_or_says_why_it_cannot_be_won() {
    let mut window = started(1.0, "New platformer");
    let proof = |window: &Window| window.editor().session.project.proof("level-1.ron").cloned();
    window
        .press("Solid")
        .click(&[cell(8, 96)])
        .until(|window| matches!(proof(window), Some(FileContents::Proof(_))));
    window
        .drag(&[cell(18, 96), cell(18, 94), cell(21, 94), cell(21, 96)])
        .until(|window| window.says("Impossible: the goal at (20, 96) is walled in"));
    let before = proof(&window);
    window
        .key(CTRL, Key::Z)
        .tap(Key::F6)
        .until(|window| window.says("The level was proven already"));
    assert!(proof(&window) == before && window.run_length() > 0);
    window.key(Modifiers::SHIFT, Key::F6).until(|window| !window.editor().is_playing());
    assert_eq!(
        window.editor().recorded_run().unwrap().timeline.marks().last().unwrap().what,
        MarkKind::Win
    );
}

#[test]
fn a_dropped_map_is_corrected_in_its_preview_and_played_with_one_key() {
    let mut window = started(1.0, "New shooter");
    let map = r#"<map width="8" height="4" tilewidth="16" tileheight="16"><objectgroup name="Rocks"><object y="48" width="128" height="16"/></objectgroup>
        <objectgroup><object name="Acorn" x="48" y="32" width="16" height="16"/></objectgroup></map>"#;
    window
        .drop_file("wood.tmx", map)
        .press("Layer “Rocks”")
        .press("Solid")
        .press("Acorn × 1")
        .press("Treasure")
        .press("Preview")
        .press("Make a new game");
    assert_eq!(
        (
            window.editor().session.level().unwrap().terrain.grid().count(),
            window.all::<Treasure>().len()
        ),
        (9, 1)
    );
    assert!(window.tap(Key::F5).editor().is_playing());
}

#[test]
fn a_portals_line_is_dragged_to_another_level_in_the_world_view() {
    let mut window = started(1.0, "Pip Rolls Out");
    let middle = |window: &Window, label: &str| window.ui.get_by_label(label).rect().center();
    assert!(window.tap(Key::F2).says("No problems"));
    let (knob, card) = (
        middle(&window, "A portal in “Home Valley” leads to “Sugar Rush”"),
        middle(&window, "Bee Line in the world"),
    );
    window.stroke(&[knob, knob.lerp(card, 0.5), card]);
    assert!(
        window.all::<Portal>().iter().any(|portal| portal.to == "bee-line.ron")
            && window.says("“Sugar Rush”: nothing leads to it")
    );
    assert!(window.key(CTRL, Key::Z).says("No problems"));
}

#[test]
fn a_cheat_typed_in_a_play_test_works() {
    let mut window = started(1.0, "New platformer");
    window.tap(Key::F5).ui.event(Event::Text("alltreasureendgoal".into()));
    window.until(|window| window.says("with no cheat"));
    assert!(window.editor().session.project.proof("level-1.ron").is_none());
}

#[test]
fn a_play_test_with_bots_is_rewound_and_a_second_player_takes_a_seat() {
    use triptych_core::sim::button::Button;
    let mut window = started(1.0, "New platformer");
    window.press("Test").press("Players: 3");
    window
        .tap(Key::F5)
        .tap(Key::J)
        .hold(Key::ArrowLeft, 6)
        .tap(Key::Enter)
        .hold(Key::Backspace, 1)
        .tap(Key::F5);
    let timeline = &window.editor().recorded_run().unwrap().timeline;
    let ever = |seat: usize, button| {
        (0..timeline.ticks()).any(|tick| timeline.frame_inputs(tick)[seat].holds(button))
    };
    assert_eq!(
        [ever(0, Button::LEFT), ever(1, Button::LEFT), ever(2, Button::RIGHT)],
        [false, true, true]
    );
    assert_eq!(
        timeline.world_at(timeline.ticks()).checksum(),
        timeline.replay().play(&timeline.level, &timeline.tuning).world.checksum()
    );
}
