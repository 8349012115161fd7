//! Whole gestures on a grid, scripted on a desk with no window.

use super::*;
use crate::project::Project;
use crate::project::document::{Document, Entry};
use crate::session::{Brush, Selection, Turn};
use triptych_core::art::{SCENERY, Tile};
use triptych_core::base::grid::Area;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::model::level_graph;
use triptych_core::games::platformer::objects::{Door, Lift, Marker, Portal, Switch, Teleporter};
use triptych_core::games::platformer::{CELL, CELLS, Ground, Patch, Terrain};
use triptych_core::{IVec2, ivec2};

type Xy = (i32, i32);

struct Hand {
    desk: Desk,
    tool: Box<dyn Tool>,
}

fn at(cell: Xy) -> Pointer {
    Pointer { at: CELLS.centre(cell.into()), pixel: 1.0, on_grid: true, ..Pointer::default() }
}

impl Hand {
    fn on(width: i32, height: i32) -> Self {
        let mut rng = Rng::new(1);
        let mut document = Document::template(Kind::Platformer, "Test", &mut rng);
        let level = document.level_mut("level-1.ron").unwrap();
        (level.objects, level.layers, level.terrain) =
            (Default::default(), Default::default(), Ground::new(ivec2(width, height)));
        Self {
            desk: Desk::new(Project::new(document), None, rng),
            tool: ToolKind::Brush.tool(Kind::Platformer),
        }
    }

    fn take(&mut self, kind: ToolKind) -> &mut Self {
        self.tool.finish(&mut self.desk);
        self.tool = kind.tool(Kind::Platformer);
        self
    }

    fn ink(&mut self, letter: &str) -> &mut Self {
        self.desk.dip(Patch::of_terrain(Terrain::read(&mut { letter }).unwrap()).into());
        self
    }

    fn place(&mut self, label: &str, cell: Xy) -> &mut Self {
        let preset = Object::presets(self.desk.tuning())
            .into_iter()
            .find(|preset| preset.label == label)
            .unwrap();
        self.desk.dip(Brush::Preset(Box::new(preset.object)));
        self.take(ToolKind::Brush).drag(cell, cell)
    }

    fn sweep(&mut self, from: Pointer, to: Pointer) -> &mut Self {
        self.tool.press(&mut self.desk, from);
        self.tool.drag(&mut self.desk, to);
        self.tool.release(&mut self.desk, to);
        self
    }

    fn drag(&mut self, from: Xy, to: Xy) -> &mut Self {
        self.sweep(at(from), at(to))
    }

    fn level(&self) -> &Level {
        self.desk.level().unwrap()
    }

    fn rows(&self) -> Vec<String> {
        let (ground, mut rows) =
            (&self.level().terrain, vec![String::new(); self.level().terrain.size().y as usize]);
        ground.area().cells().for_each(|cell| ground.get(cell).spell(&mut rows[cell.y as usize]));
        rows
    }

    fn all<T: triptych_core::model::object::Placed + Clone>(&self) -> Vec<(Id, T)> {
        self.level().all::<T>().map(|(id, own)| (id, own.clone())).collect()
    }

    /// Drags the selected object's knob of one sort to a cell.
    fn drag_knob(&mut self, is_it: fn(&Grip) -> bool, to: Xy) -> &mut Self {
        let knobs = knobs(self.desk.context().unwrap(), &self.desk.selection, 1.0);
        let (_, knob) = knobs.into_iter().find(|(grip, _)| is_it(grip)).unwrap();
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
    hand.desk.undo();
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
    let scene = |hand: &Hand| hand.level().portrait(hand.desk.tuning());
    assert_eq!(scene(&boxed), scene(&brushed));
    assert_ne!(scene(&boxed), scene(&Hand::on(6, 4)));
}

#[test]
fn just_left_of_the_level_paints_nothing_and_just_inside_paints_the_first_cell() {
    let mut hand = Hand::on(2, 1);
    let near = |x| Pointer { at: Vec2::new(x, 5.0), ..at((0, 0)) };
    assert_eq!(
        (hand.desk.lattice().cell_at(near(-0.2).at).x, hand.sweep(near(-0.2), near(-0.2)).rows()),
        (-1, vec!["..".into()])
    );
    assert_eq!(hand.sweep(near(0.2), near(0.2)).rows(), ["#."]);
}

#[test]
fn scatter_strews_some_cells_within_its_radius() {
    let mut hand = Hand::on(30, 30);
    hand.desk.scatter.radius = 5;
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
    hand.desk.selection = Selection::default();
    assert_eq!(
        hand.take(ToolKind::Select).drag((0, 0), (1, 1)).drag((0, 1), (3, 1)).rows()[1],
        "...J#...."
    );
    hand.drag((3, 1), (6, 1)).desk.turn_selection(Turn::FlipAcross);
    assert_eq!((hand.rows()[1].as_str(), hand.all::<Door>()[0].1.at), ("...~~.#L.", at((6, 0)).at));
}

#[test]
fn the_wand_selects_what_is_alike_and_touching() {
    let mut hand = Hand::on(6, 1);
    hand.drag((0, 0), (2, 0))
        .drag((4, 0), (5, 0))
        .take(ToolKind::Wand)
        .drag((1, 0), (1, 0))
        .desk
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
    hand.drag((0, 1), (0, 1)).drag_knob(|grip| matches!(grip, Grip::Link(_)), (3, 1));
    hand.drag((1, 5), (1, 5)).drag_knob(|grip| matches!(grip, Grip::Tip(_)), (5, 5));
    assert_eq!(hand.all::<Lift>()[0].1.patrol.to, Vec2::X * 4.0 * CELL);

    let piece = Capture { from: at((0, 1)).at }.release(&hand.desk, at((3, 2))).unwrap();
    hand.desk.dip(piece);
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
        .desk
        .save_stamp();
    let saved = Entry::parse(
        "game.ron",
        "",
        Entry::Game(hand.desk.document().game.clone()).to_bytes().unwrap(),
    );
    let Entry::Game(game) = saved else { panic!("{saved:?}") };
    hand.desk.dip((&game.stamps[0]).into());
    assert_eq!(hand.take(ToolKind::Brush).drag((5, 0), (5, 0)).rows()[0].matches("#^").count(), 2);
}

#[test]
fn art_goes_onto_its_layer_unless_that_is_locked() {
    let mut hand = Hand::on(4, 1);
    hand.desk.dip(Patch::of_tiles(None, IVec2::ONE, |_| 3).into());
    let id = hand.drag((0, 0), (1, 0)).desk.layer.unwrap();
    hand.desk.change_layer(id, "lock", |layer| layer.style.locked = true);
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
    hand.tool.press(&mut hand.desk, at((1, 1)));
    hand.desk.undo();
    hand.tool.drag(&mut hand.desk, at((4, 1)));
    hand.tool.release(&mut hand.desk, at((4, 1)));
    assert!(hand.level().objects.len() <= 1 && !hand.desk.project.history.in_gesture());
}

#[test]
fn markers_of_one_label_are_swapped_for_a_kind_together() {
    let mut hand = Hand::on(9, 3);
    hand.place("Marker", (1, 1))
        .place("Marker", (5, 1))
        .take(ToolKind::Select)
        .drag((5, 1), (5, 1))
        .desk
        .select_like_markers();
    hand.desk.swap_markers(&Door::default().into());
    let mut cells: Vec<_> =
        hand.all::<Door>().iter().map(|(_, door)| CELLS.cell_at(door.at).to_array()).collect();
    cells.sort();
    assert_eq!((cells, hand.all::<Marker>().len()), (vec![[1, 1], [5, 1]], 0));
}

#[test]
fn references_outlive_a_rename_go_with_a_deleted_level_and_come_back_with_undo() {
    let mut hand = Hand::on(9, 3);
    let hub =
        hand.drag((0, 2), (8, 2)).place("Start", (0, 1)).place("Gate", (7, 1)).desk.open.clone();
    let gate = crate::session::loose_ends(hand.level()).next().unwrap().0;
    hand.desk.new_level();
    let mission = hand.desk.open.clone();
    hand.desk.add_portal(&hub, &mission);
    hand.desk.lead(&hub, gate, &mission);
    hand.desk.edit_level().unwrap().name = "Another name".into();
    hand.desk.commit("rename");
    let named = |hand: &Hand| {
        level_graph::ways(hand.desk.document().level(&hub).unwrap())
            .iter()
            .filter(|(_, file)| hand.desk.document().level(file).is_some())
            .count()
    };
    assert_eq!(named(&hand), 2);
    hand.desk.delete_level();
    assert_eq!((hand.desk.open == hub, hand.level().objects.len()), (true, 1));
    hand.desk.undo();
    hand.desk.open_level(&hub);
    assert_eq!((named(&hand), hand.all::<Portal>()[0].1.at), (2, at((3, 1)).at));
}

#[test]
fn a_thousand_random_edits_undo_and_redo_to_the_same_bytes() {
    let (mut hand, rng) = (Hand::on(24, 16), &mut Rng::new(1));
    let bytes = |hand: &Hand| {
        Vec::from_iter(
            hand.desk.project.entries().into_values().map(|entry| entry.to_bytes().unwrap()),
        )
    };
    let (first, presets) = (bytes(&hand), Object::presets(hand.desk.tuning()));
    for edit in 0..1000 {
        let [from, to] = [(); 2].map(|()| (rng.below(30) as i32 - 3, rng.below(20) as i32 - 2));
        let desk = &mut hand.desk;
        match rng.below(16) {
            0..3 => desk.dip(Patch::of_terrain(rng.pick(&Terrain::LEGEND).unwrap().0).into()),
            3 => {
                desk.dip(Patch::of_tiles(None, IVec2::ONE, |_| edit % SCENERY.len() as u32).into())
            }
            4 => _ = hand.place(&rng.pick(&presets).unwrap().label, from).ink("#"),
            5 => desk.turn_selection(*rng.pick(&[Turn::FlipAcross, Turn::Clockwise]).unwrap()),
            6 => desk.delete_selection(),
            7 => desk.nudge(Vec2::X, rng.one_in(2)),
            8 => {
                if let Some(clip) = desk.copy() {
                    desk.paste(&clip, Vec2::Y * CELL).unwrap();
                }
                desk.commit("paste");
            }
            9 => desk.resize_level(Vec2::new(20.0 + rng.below(8) as f32, 16.0) * CELL, Vec2::ONE),
            10 => {
                if let Some(id) = desk.layer {
                    desk.delete_layer(id);
                }
            }
            _ => {}
        }
        hand.take(*rng.pick(ToolKind::of(Kind::Platformer)).unwrap())
            .drag(from, to)
            .take(ToolKind::Select);
        let level = Entry::Level(hand.desk.level().unwrap().clone());
        assert!(edit % 10 > 0 || Entry::parse("level.ron", "", level.to_bytes().unwrap()) == level);
    }
    let (last, mut steps) = (bytes(&hand), 0);
    while hand.desk.project.history.undo_label().is_some() {
        hand.desk.undo();
        steps += 1;
    }
    assert!(steps > 400 && bytes(&hand) == first, "{steps}");
    (0..steps).for_each(|_| hand.desk.redo());
    assert!(bytes(&hand) == last);
}

#[test]
fn a_door_that_is_cut_and_pasted_keeps_its_link_and_a_second_paste_has_none() {
    let mut hand = Hand::on(8, 4);
    let door = *hand.place("Lever door", (3, 1)).desk.selection.objects.first().unwrap();
    let lever = *hand.place("Switch", (1, 1)).desk.selection.objects.first().unwrap();
    let desk = &mut hand.desk;
    desk.edit_level().unwrap().objects.get_mut(lever).unwrap().toggle_link(door);
    desk.selection = crate::session::Selection::of([door]);
    let clip = crate::session::Clip::from_text(&desk.copy().unwrap().to_text()).unwrap();
    let linked = |desk: &Desk| desk.level().unwrap().objects.get(lever).unwrap().linked();
    desk.delete_selection();
    assert_eq!(linked(desk), []);
    for count in [3, 4] {
        desk.paste(&clip, Vec2::X * CELL).unwrap();
        assert_eq!((linked(desk), desk.level().unwrap().objects.len()), (vec![door], count));
    }
}

#[test]
fn undo_and_redo_bring_back_both_halves_of_a_selection() {
    let mut hand = Hand::on(8, 4);
    hand.ink("#").drag((1, 2), (2, 2)).place("Treasure", (1, 1));
    let before = hand.take(ToolKind::Select).drag((3, 3), (1, 1)).desk.selection.clone();
    assert_eq!((before.objects.len(), before.cells.count()), (1, 9));
    let after = hand.drag((2, 2), (5, 2)).desk.selection.clone();
    assert_ne!(after, before);
    hand.desk.undo();
    assert_eq!(hand.desk.selection, before);
    hand.desk.redo();
    assert_eq!(hand.desk.selection, after);
    hand.desk.resize_level(Vec2::new(10.0, 4.0) * CELL, Vec2::ONE);
    assert_eq!(
        hand.desk.selection.cells.bounds(),
        after.cells.bounds().map(|own| own.shifted(ivec2(2, 0)))
    );
}
