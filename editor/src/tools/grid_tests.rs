//! Whole gestures on a grid, scripted on a session with no window.

use super::*;
use crate::project::Project;
use crate::project::document::{Document, FileContents};
use crate::session::{Brush, Selection, Turn};
use triptych_core::art::{SCENERY, Tile};
use triptych_core::base::grid::Area;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::model::level_graph;
use triptych_core::games::platformer::objects::{
    Door, Gate, Lift, Marker, Portal, Switch, Teleporter,
};
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::{CELL, CELLS, Terrain, TerrainGrid};
use triptych_core::{IVec2, ivec2};

type Xy = (i32, i32);

pub(super) struct Hand {
    pub session: EditSession,
    tool: Box<dyn Tool>,
}

pub(super) fn at(cell: Xy) -> Pointer {
    Pointer { at: CELLS.centre(cell.into()), pixel: 1.0, on_grid: true, ..Pointer::default() }
}

impl Hand {
    pub(super) fn on(width: i32, height: i32) -> Self {
        let mut rng = Rng::new(1);
        let mut document = Document::template(Kind::Platformer, "Test", &mut rng);
        let level = document.level_mut("level-1.ron").unwrap();
        (level.objects, level.layers, level.terrain) =
            (Default::default(), Default::default(), TerrainGrid::new(ivec2(width, height)));
        Self {
            session: EditSession::new(Project::new(document), None, rng),
            tool: ToolKind::Brush.tool(Kind::Platformer),
        }
    }

    pub(super) fn take(&mut self, kind: ToolKind) -> &mut Self {
        self.tool.finish(&mut self.session);
        self.tool = kind.tool(Kind::Platformer);
        self
    }

    pub(super) fn ink(&mut self, letter: &str) -> &mut Self {
        self.session.take_brush(Patch::of_terrain(Terrain::read(&mut { letter }).unwrap()).into());
        self
    }

    pub(super) fn place(&mut self, label: &str, cell: Xy) -> &mut Self {
        let preset = Object::presets(self.session.tuning())
            .into_iter()
            .find(|preset| preset.label == label)
            .unwrap();
        self.session.take_brush(Brush::Preset(Box::new(preset.object)));
        self.take(ToolKind::Brush).drag(cell, cell)
    }

    pub(super) fn sweep(&mut self, from: Pointer, to: Pointer) -> &mut Self {
        self.tool.press(&mut self.session, from);
        self.tool.drag(&mut self.session, to);
        self.tool.release(&mut self.session, to);
        self
    }

    pub(super) fn drag(&mut self, from: Xy, to: Xy) -> &mut Self {
        self.sweep(at(from), at(to))
    }

    pub(super) fn level(&self) -> &Level {
        self.session.level().unwrap()
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let (ground, mut rows) =
            (&self.level().terrain, vec![String::new(); self.level().terrain.size().y as usize]);
        ground
            .area()
            .cells()
            .for_each(|cell| ground.get(cell).push_letter(&mut rows[cell.y as usize]));
        rows
    }

    pub(super) fn all<T: triptych_core::model::object::Placed + Clone>(&self) -> Vec<(Id, T)> {
        self.level().all::<T>().map(|(id, object)| (id, object.clone())).collect()
    }

    /// Drags the selected object's knob of one sort to a cell.
    pub(super) fn drag_knob(&mut self, is_it: fn(&Handle) -> bool, to: Xy) -> &mut Self {
        let knobs = knobs(self.session.context().unwrap(), &self.session.selection, 1.0);
        let (_, knob) = knobs.into_iter().find(|(handle, _)| is_it(handle)).unwrap();
        self.sweep(Pointer { at: knob, ..at(to) }, at(to))
    }
}

#[test]
fn each_shape_tool_paints_its_shape_as_one_undo_step() {
    let mut hand = Hand::on(12, 5);
    hand.take(ToolKind::Ellipse)
        .drag((0, 0), (4, 4))
        .ink("=")
        .take(ToolKind::Line)
        .drag((6, 0), (10, 4));
    hand.ink("H")
        .take(ToolKind::Rectangle)
        .drag((11, 1), (10, 0))
        .take(ToolKind::Eraser)
        .drag((1, 2), (3, 2));
    let before = hand.rows();
    assert_eq!(
        hand.ink("~").take(ToolKind::Fill).drag((2, 2), (2, 2)).rows(),
        [".###..=...HH", "#####..=..HH", "#~~~#...=...", "#####....=..", ".###......=."]
    );
    hand.session.undo();
    assert_eq!(hand.rows(), before);
}

#[test]
fn a_shape_is_the_same_whatever_the_tool_or_the_order() {
    let (mut boxed, mut brushed) = (Hand::on(6, 4), Hand::on(6, 4));
    boxed.take(ToolKind::Rectangle).drag((1, 1), (4, 2));
    brushed
        .drag((4, 2), (1, 2))
        .drag((2, 1), (4, 1))
        .drag((1, 3), (1, 1))
        .take(ToolKind::Eraser)
        .drag((1, 3), (1, 3));
    let scene = |hand: &Hand| hand.level().portrait(hand.session.tuning());
    assert_eq!(scene(&boxed), scene(&brushed));
    assert_ne!(scene(&boxed), scene(&Hand::on(6, 4)));
}

#[test]
fn just_left_of_the_level_paints_nothing_and_just_inside_paints_the_first_cell() {
    let mut hand = Hand::on(2, 1);
    let near = |x| Pointer { at: Vec2::new(x, 5.0), ..at((0, 0)) };
    assert_eq!(
        (
            hand.session.grid_transform().cell_at(near(-0.2).at).x,
            hand.sweep(near(-0.2), near(-0.2)).rows()
        ),
        (-1, vec!["..".into()])
    );
    assert_eq!(hand.sweep(near(0.2), near(0.2)).rows(), ["#."]);
}

#[test]
fn scatter_strews_some_cells_within_its_radius() {
    let mut hand = Hand::on(30, 30);
    hand.session.scatter.radius = 5;
    let strewn: Vec<_> = hand
        .take(ToolKind::Scatter)
        .drag((15, 15), (15, 15))
        .level()
        .terrain
        .grid()
        .iter()
        .collect();
    assert!(
        (8..45).contains(&strewn.len())
            && strewn.iter().all(|(cell, _)| Area::of(IVec2::splat(15)).grown(5).contains(*cell))
    );
}

#[test]
fn a_box_is_moved_and_flipped_with_its_objects_and_gives_back_what_it_passed_over() {
    let mut hand = Hand::on(9, 2);
    hand.ink("J")
        .drag((0, 1), (0, 1))
        .ink("#")
        .drag((1, 1), (1, 1))
        .ink("~")
        .drag((3, 1), (4, 1))
        .place("Gold door", (1, 0));
    hand.session.selection = Selection::default();
    assert_eq!(
        hand.take(ToolKind::Select).drag((0, 0), (1, 1)).drag((0, 1), (3, 1)).rows()[1],
        "...J#...."
    );
    hand.drag((3, 1), (6, 1)).session.turn_selection(Turn::FlipAcross);
    assert_eq!((hand.rows()[1].as_str(), hand.all::<Door>()[0].1.at), ("...~~.#L.", at((6, 0)).at));
}

#[test]
fn the_wand_selects_what_is_alike_and_touching() {
    let mut hand = Hand::on(6, 1);
    hand.drag((0, 0), (2, 0))
        .drag((4, 0), (5, 0))
        .take(ToolKind::Wand)
        .drag((1, 0), (1, 0))
        .session
        .delete_selection();
    assert_eq!(hand.rows(), ["....##"]);
}

#[test]
fn links_and_patrols_are_dragged_and_a_captured_piece_keeps_its_own() {
    let mut hand = Hand::on(12, 6);
    hand.drag((0, 2), (3, 2))
        .place("Lever door", (3, 1))
        .place("Lift", (1, 5))
        .place("Switch", (0, 1))
        .take(ToolKind::Select);
    hand.drag((0, 1), (0, 1)).drag_knob(|handle| matches!(handle, Handle::Link(_)), (3, 1));
    hand.drag((1, 5), (1, 5)).drag_knob(|handle| matches!(handle, Handle::Tip(_)), (5, 5));
    assert_eq!(hand.all::<Lift>()[0].1.patrol.to, Vec2::X * 4.0 * CELL);

    let piece = Capture { from: at((0, 1)).at }.release(&hand.session, at((3, 2))).unwrap();
    hand.session.take_brush(piece);
    hand.take(ToolKind::Brush).drag((8, 2), (8, 2));
    assert_eq!((hand.all::<Switch>().len(), hand.level().terrain.grid().count()), (2, 8));
    for (_, switch) in hand.all::<Switch>() {
        let door =
            hand.level().objects.get(switch.works[0].unwrap()).unwrap().get::<Door>().unwrap();
        assert_eq!(door.at - switch.at, Vec2::X * 3.0 * CELL);
    }
}

#[test]
fn teleporters_pair_up_as_they_are_placed() {
    let mut hand = Hand::on(9, 3);
    assert_eq!(
        Teleporter::pairs(hand.place("Teleporter", (1, 0)).place("Teleporter", (6, 0)).level())
            .len(),
        2
    );
}

#[test]
fn a_stamp_is_kept_in_the_game_and_paints_again() {
    let mut hand = Hand::on(7, 1);
    hand.drag((0, 0), (0, 0))
        .ink("^")
        .drag((1, 0), (1, 0))
        .take(ToolKind::Select)
        .drag((0, 0), (2, 0))
        .session
        .save_stamp();
    let saved = FileContents::parse(
        "game.ron",
        "",
        FileContents::Game(hand.session.document().game.clone()).to_bytes().unwrap(),
    );
    let FileContents::Game(game) = saved else { panic!("{saved:?}") };
    hand.session.take_brush((&game.stamps[0]).into());
    assert_eq!(hand.take(ToolKind::Brush).drag((5, 0), (5, 0)).rows()[0].matches("#^").count(), 2);
}

#[test]
fn art_goes_onto_its_layer_unless_that_is_locked() {
    let mut hand = Hand::on(4, 1);
    hand.session.take_brush(Patch::of_tiles(None, IVec2::ONE, |_| 3).into());
    let id = hand.drag((0, 0), (1, 0)).session.layer.unwrap();
    hand.session.change_layer(id, "lock", |layer| layer.style.locked = true);
    let tiles = &hand.drag((2, 0), (3, 0)).level().layers[0].tiles.clone();
    assert_eq!(
        (tiles.cells(Area::ALL).count(), tiles.stack(IVec2::ZERO).next(), hand.rows()),
        (2, Tile::scenery("flowers"), vec!["....".into()])
    );
}

#[test]
fn undoing_an_object_while_it_is_dragged_is_harmless() {
    let mut hand = Hand::on(9, 3);
    hand.place("Switch", (1, 1)).take(ToolKind::Select);
    hand.tool.press(&mut hand.session, at((1, 1)));
    hand.session.undo();
    hand.tool.drag(&mut hand.session, at((4, 1)));
    hand.tool.release(&mut hand.session, at((4, 1)));
    assert!(hand.level().objects.len() <= 1 && !hand.session.project.history.in_gesture());
}

#[test]
fn markers_of_one_label_are_swapped_for_a_kind_together() {
    let mut hand = Hand::on(9, 3);
    hand.place("Marker", (1, 1))
        .place("Marker", (5, 1))
        .take(ToolKind::Select)
        .drag((5, 1), (5, 1))
        .session
        .select_like_markers();
    hand.session.swap_markers(&Door::default().into());
    let mut cells: Vec<_> =
        hand.all::<Door>().iter().map(|(_, door)| CELLS.cell_at(door.at).to_array()).collect();
    cells.sort();
    assert_eq!((cells, hand.all::<Marker>().len()), (vec![[1, 1], [5, 1]], 0));
}

#[test]
fn references_outlive_a_rename_go_with_a_deleted_level_and_come_back_with_undo() {
    let mut hand = Hand::on(9, 3);
    let hub =
        hand.drag((0, 2), (8, 2)).place("Start", (0, 1)).place("Gate", (7, 1)).session.open.clone();
    let gate = level_graph::LevelLink::Gate(hand.all::<Gate>()[0].0);
    hand.session.new_level();
    let mission = hand.session.open.clone();
    hand.session.add_portal(&hub, &mission);
    hand.session.lead(&hub, gate, &mission);
    hand.session.edit_level().unwrap().name = "Another name".into();
    hand.session.commit("rename");
    let named = |hand: &Hand| {
        level_graph::level_links(hand.session.document().level(&hub).unwrap())
            .iter()
            .filter(|(_, file)| hand.session.document().level(file).is_some())
            .count()
    };
    assert_eq!(named(&hand), 2);
    hand.session.delete_level();
    assert_eq!((hand.session.open == hub, hand.level().objects.len()), (true, 1));
    hand.session.undo();
    hand.session.open_level(&hub);
    assert_eq!((named(&hand), hand.all::<Portal>()[0].1.at), (2, at((3, 1)).at));
}

#[test]
fn a_thousand_random_edits_undo_and_redo_to_the_same_bytes() {
    let (mut hand, rng) = (Hand::on(24, 16), &mut Rng::new(1));
    let bytes = |hand: &Hand| {
        Vec::from_iter(
            hand.session.project.entries().into_values().map(|entry| entry.to_bytes().unwrap()),
        )
    };
    let (first, presets) = (bytes(&hand), Object::presets(hand.session.tuning()));
    for edit in 0..1000 {
        let [from, to] = [(); 2].map(|()| (rng.below(30) as i32 - 3, rng.below(20) as i32 - 2));
        let session = &mut hand.session;
        match rng.below(16) {
            0..3 => {
                session.take_brush(Patch::of_terrain(rng.pick(&Terrain::LEGEND).unwrap().0).into())
            }
            3 => session.take_brush(
                Patch::of_tiles(None, IVec2::ONE, |_| edit % SCENERY.len() as u32).into(),
            ),
            4 => _ = hand.place(&rng.pick(&presets).unwrap().label, from).ink("#"),
            5 => session.turn_selection(*rng.pick(&[Turn::FlipAcross, Turn::Clockwise]).unwrap()),
            6 => session.delete_selection(),
            7 => session.nudge(Vec2::X, rng.one_in(2)),
            8 => {
                if let Some(snippet) = session.copy() {
                    session.paste(&snippet, Vec2::Y * CELL).unwrap();
                }
                session.commit("paste");
            }
            9 => {
                session.resize_level(Vec2::new(20.0 + rng.below(8) as f32, 16.0) * CELL, Vec2::ONE)
            }
            10 => {
                if let Some(id) = session.layer {
                    session.delete_layer(id);
                }
            }
            _ => {}
        }
        hand.take(*rng.pick(ToolKind::of(Kind::Platformer)).unwrap())
            .drag(from, to)
            .take(ToolKind::Select);
        let level = FileContents::Level(hand.session.level().unwrap().clone());
        assert!(
            edit % 10 > 0
                || FileContents::parse("level.ron", "", level.to_bytes().unwrap()) == level
        );
    }
    let (last, mut steps) = (bytes(&hand), 0);
    while hand.session.project.history.undo_label().is_some() {
        hand.session.undo();
        steps += 1;
    }
    assert!(steps > 400 && bytes(&hand) == first, "{steps}");
    (0..steps).for_each(|_| hand.session.redo());
    assert!(bytes(&hand) == last);
}

#[test]
fn a_door_that_is_cut_and_pasted_keeps_its_link_and_a_second_paste_has_none() {
    let mut hand = Hand::on(8, 4);
    let door = *hand.place("Lever door", (3, 1)).session.selection.objects.first().unwrap();
    let lever = *hand.place("Switch", (1, 1)).session.selection.objects.first().unwrap();
    let session = &mut hand.session;
    session.edit_level().unwrap().objects.get_mut(lever).unwrap().toggle_link(door);
    session.selection = crate::session::Selection::of([door]);
    let snippet = crate::session::Snippet::from_text(&session.copy().unwrap().to_text()).unwrap();
    let linked =
        |session: &EditSession| session.level().unwrap().objects.get(lever).unwrap().linked();
    session.delete_selection();
    assert_eq!(linked(session), []);
    for count in [2, 3] {
        session.paste(&snippet, Vec2::X * CELL).unwrap();
        assert_eq!((linked(session), session.level().unwrap().objects.len()), (vec![door], count));
    }
}

#[test]
fn undo_and_redo_bring_back_both_halves_of_a_selection() {
    let mut hand = Hand::on(8, 4);
    hand.ink("#").drag((1, 2), (2, 2)).place("Treasure", (1, 1));
    let before = hand.take(ToolKind::Select).drag((3, 3), (1, 1)).session.selection.clone();
    assert_eq!((before.objects.len(), before.cells.count()), (1, 9));
    let after = hand.drag((2, 2), (5, 2)).session.selection.clone();
    assert_ne!(after, before);
    hand.session.undo();
    assert_eq!(hand.session.selection, before);
    hand.session.redo();
    assert_eq!(hand.session.selection, after);
    hand.session.resize_level(Vec2::new(10.0, 4.0) * CELL, Vec2::ONE);
    assert_eq!(
        hand.session.selection.cells.bounds(),
        after.cells.bounds().map(|area| area.shifted(ivec2(2, 0)))
    );
}

fn with_objects(objects: &str) -> Hand {
    let mut hand = Hand::on(8, 4);
    hand.session.edit_level().unwrap().objects =
        triptych_core::base::format::from_ron("", &format!("{{{objects}}}")).unwrap();
    hand.session.commit("objects");
    hand
}

#[test]
fn the_wand_leaves_other_kinds_and_what_is_locked() {
    let mut hand = with_objects(
        r#""a": Instance(at: (32.0, 32.0), kind: "one"), "b": Instance(at: (160.0, 32.0), kind: "one"),
        "c": Instance(at: (288.0, 32.0), kind: "one"), "d": Instance(at: (416.0, 32.0), kind: "two")"#,
    );
    hand.session.change_outline("lock", |outline| _ = outline.locked.insert(Id::named("c")));
    hand.take(ToolKind::Wand).drag((0, 0), (0, 0));
    assert_eq!(hand.session.selection.objects, ["a", "b"].map(Id::named).into());
}

#[test]
fn a_door_that_is_named_twice_is_deleted_with_both_links_and_its_place_in_the_outline() {
    let mut hand = with_objects(r#""d": Door(), "s": Switch(works: ["d", "d"])"#);
    hand.session.selection = Selection::of([Id::named("d")]);
    hand.session.group_selection();
    hand.session.delete_selection();
    assert_eq!(hand.level().objects.get(Id::named("s")).unwrap().linked(), []);
    assert_eq!(hand.level().outline, Default::default());
}

#[test]
fn cells_that_were_flipped_on_one_layer_are_not_laid_on_the_next() {
    let mut hand = Hand::on(4, 2);
    let [first, second] = [(); 2].map(|()| hand.session.add_layer());
    let layer = hand.session.edit_level().unwrap().layers.find_mut(first).unwrap();
    layer.tiles.set(0, ivec2(0, 0), Tile::new(1, 0).unwrap());
    hand.session.commit("tile");
    for layer in [first, second] {
        hand.session.choose_layer(layer);
        hand.session.select_all();
        hand.session.turn_selection(Turn::FlipAcross);
    }
    let has_tiles = |layer| !hand.level().layers.find(layer).unwrap().tiles.is_empty();
    assert_eq!([first, second].map(has_tiles), [true, false]);
}

#[test]
fn cells_that_were_selected_before_their_layer_was_locked_stay() {
    let mut hand = Hand::on(4, 1);
    hand.session.take_brush(Patch::of_tiles(None, IVec2::ONE, |_| 3).into());
    let id = hand.drag((0, 0), (1, 0)).session.layer.unwrap();
    hand.session.select_all();
    hand.session.change_layer(id, "lock", |layer| layer.style.locked = true);
    let before = hand.level().clone();
    hand.session.nudge(Vec2::X, false);
    hand.session.delete_selection();
    assert_eq!(hand.level(), &before);
}

#[test]
fn a_door_that_is_cut_and_pasted_is_still_in_an_instances_field() {
    use triptych_core::games::platformer::objects::Instance;
    use triptych_core::sim::rules::FieldValue;
    let (mut hand, id) = (Hand::on(8, 4), Id::named("guard"));
    let door = hand.place("Lever door", (3, 1)).all::<Door>()[0].0;
    let mut guard = Instance::of(Id::named("kind"));
    guard.set_field(Some(Id::named("field")), FieldValue::Link(Some(door)));
    hand.session.add(id, guard.clone().into());
    hand.session.selection = Selection::of([door]);
    let snippet = hand.session.copy().unwrap();
    hand.session.delete_selection();
    hand.session.paste(&snippet, Vec2::ZERO).unwrap();
    assert_eq!(hand.all::<Instance>(), [(id, guard)]);
}

#[test]
fn a_picture_is_pasted_on_the_layer_that_its_tiles_go_to() {
    use triptych_core::model::picture::Picture;
    let mut hand = Hand::on(8, 4);
    hand.session.take_brush(Patch::of_tiles(None, IVec2::ONE, |_| 3).into());
    let layer = hand.drag((0, 0), (0, 0)).session.layer;
    hand.session
        .add(Id::named("p"), Picture { layer, at: at((3, 1)).at, ..Picture::default() }.into());
    hand.session.select_all();
    let snippet = hand.session.copy().unwrap();
    hand.session.delete_selection();
    let other = hand.session.add_layer();
    hand.session.paste(&snippet, Vec2::ZERO).unwrap();
    assert_eq!(hand.all::<Picture>()[0].1.layer, other);
}

#[test]
fn undo_opens_the_level_that_was_deleted() {
    let mut session = Hand::on(4, 4).session;
    (0..2).for_each(|_| session.new_level());
    let third = session.open.clone();
    session.delete_level();
    session.undo();
    assert_eq!(session.open, third);
}

#[test]
fn a_layer_takes_its_pictures_out_of_the_outline() {
    use triptych_core::model::picture::Picture;
    let mut hand = Hand::on(8, 4);
    let layer = hand.session.add_layer();
    let (id, picture) = (Id::named("p"), Picture { layer, ..Picture::default() });
    hand.session.add(id, picture.into());
    hand.session.change_outline("hide", |outline| _ = outline.hidden.insert(id));
    hand.session.delete_layer(layer.unwrap());
    assert_eq!(hand.level().outline, Default::default());
}
