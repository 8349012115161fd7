//! Painting with materials and tile rules, on a session with no window.

use super::grid_tests::{Hand, at};
use super::*;
use crate::autotile::{self, pieces::LAYOUTS};
use proptest::prelude::*;
use triptych_core::art::Tileset;
use triptych_core::base::format::Stored;
use triptych_core::base::grid::{Area, Turn};
use triptych_core::model::game::Game;
use triptych_core::model::material::*;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::{PlainTerrain, Terrain};
use triptych_core::scene::{Detail, Item, Scene};
use triptych_core::{IVec2, ivec2};

const GRASS: Id = Id::named("grass");
const STONE: Id = Id::named("stone");

fn sheet() -> Tileset {
    Tileset { picture: "sheet".into(), tile: [16; 2], columns: 10, ..Tileset::default() }
}

fn rule(pattern: &[([i8; 2], CellTest)], tiles: &[(u32, i16, i16)]) -> TileRule {
    let pattern = pattern.iter().map(|(cell, test)| ((*cell).try_into().unwrap(), test.clone()));
    let variants = vec![TileVariant { tiles: tiles.into(), weight: 1 }];
    TileRule { pattern: pattern.collect(), variants, ..TileRule::default() }
}

fn on_grass(tiles: &[(u32, i16, i16)]) -> TileRule {
    rule(&[([0, 0], CellTest::Empty), ([0, 1], CellTest::Is(vec![GRASS]))], tiles)
}

/// Grass has tiles 0 to 24 and stone 50 to 74, each as a block with its inner corners.
fn quarry(width: i32, height: i32, rules: Vec<TileRule>) -> Hand {
    let mut hand = Hand::on(width, height);
    for (id, row, rules) in [(STONE, 5, Vec::new()), (GRASS, 0, rules)] {
        let (pieces, terrain) =
            (LAYOUTS[1].pieces(&sheet(), ivec2(0, row)), PlainTerrain::of(Terrain::Solid));
        let material = Material { tileset: sheet(), pieces, terrain, rules, ..Material::default() };
        hand.session.add_material(id, material);
    }
    hand.take(ToolKind::Rectangle);
    hand
}

/// Each cell's tiles from the bottom up, with `h` for a flip and `q` for a quarter.
fn tiles(level: &Level, area: Area) -> Vec<String> {
    let level = level.clone().without_markers();
    let cell = |cell| {
        let stack = level.layers.iter().flat_map(|layer| layer.tiles.stack(cell)).map(|tile| {
            let set = level.tilesets.get(tile.set()).unwrap();
            let marks = [
                (tile.flips().across, "h"),
                (set.quarter.is_some(), "q"),
                (set.offset != [0; 2], "o"),
            ];
            tile.index().to_string()
                + &String::from_iter(marks.iter().filter(|it| it.0).map(|it| it.1))
        });
        Some(Vec::from_iter(stack).join("+")).filter(|it| !it.is_empty()).unwrap_or(".".into())
    };
    let row = |y| Vec::from_iter((area.min.x..area.max.x).map(|x| cell(ivec2(x, y)))).join(" ");
    (area.min.y..area.max.y).map(row).collect()
}

impl Hand {
    fn tiles(&self, from: (i32, i32), to: (i32, i32)) -> Vec<String> {
        tiles(self.level(), Area::between(from.into(), to.into()))
    }

    fn material(&mut self, id: Id) -> &mut Self {
        self.session.take_brush(self.session.material_brush(id).unwrap());
        self
    }

    /// The cells in which the theme draws anything.
    fn themed_cells(&self) -> usize {
        let (mut scene, mut cells) = (Scene::default(), std::collections::BTreeSet::new());
        self.level().draw_terrain(&mut scene);
        let Item::TileLayer { tile_layer, .. } = &scene.items[0] else { panic!() };
        tile_layer.pieces(Area::ALL, Detail::Far, &mut |it| {
            _ = cells.insert(it.rect.min.as_ivec2().to_array())
        });
        cells.len()
    }
}

#[test]
fn a_material_joins_up_and_takes_the_themes_place_and_changes_no_proof() {
    let (mut hand, mut plain) = (quarry(8, 8, Vec::new()), Hand::on(8, 8));
    hand.drag((1, 1), (4, 3)).drag((3, 3), (4, 5));
    assert_eq!(
        hand.tiles((1, 1), (4, 5)),
        ["0 1 1 2", "10 11 11 12", "20 21 4 12", ". . 10 12", ". . 20 22"]
    );
    plain.take(ToolKind::Rectangle).drag((1, 1), (4, 3)).drag((3, 3), (4, 5));
    assert_eq!(
        hand.level().fingerprint(hand.session.tuning()),
        plain.level().fingerprint(plain.session.tuning())
    );
    assert_eq!((hand.themed_cells(), plain.themed_cells()), (0, 16));
    hand.drag((6, 1), (6, 1));
    assert_eq!(hand.tiles((6, 1), (6, 1)), ["0q+2q+20q+22q"]);
    let (level, game) = (hand.level(), &*hand.session.document().game);
    assert_eq!(&Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
    assert_eq!(&Game::from_bytes("", game.to_text().as_bytes()).unwrap(), game);
}

#[test]
fn materials_border_each_other_until_one_is_told_to_join_and_undo_takes_that_back() {
    let mut hand = quarry(8, 5, Vec::new());
    hand.drag((1, 1), (3, 3)).material(STONE).drag((4, 1), (6, 3));
    assert_eq!(hand.tiles((2, 2), (5, 2)), ["11 12 60 61"]);
    hand.session.duplicate_level();
    hand.session.edit_tile_rules(|game| game.materials.get_mut(GRASS).unwrap().joins.push(STONE));
    hand.session.commit("material");
    let first = hand.session.document().level("level-1.ron").unwrap();
    assert_eq!(tiles(first, Area::at(ivec2(2, 2), ivec2(4, 1))), ["11 11 60 61"]);
    assert_eq!(hand.tiles((2, 2), (5, 2)), ["11 11 60 61"]);
    hand.session.undo();
    assert_eq!(hand.tiles((2, 2), (5, 2)), ["11 12 60 61"]);
    hand.session.delete_material(GRASS);
    assert_eq!(
        (hand.tiles((2, 2), (5, 2)), hand.themed_cells()),
        (vec![". . 60 61".to_owned()], 9)
    );
}

#[test]
fn other_terrain_replaces_a_material_but_a_secret_keeps_it_and_a_fill_stays_within_one() {
    let mut hand = quarry(9, 5, Vec::new());
    hand.drag((1, 1), (7, 3)).ink("?").drag((2, 2), (2, 2)).ink("~").drag((4, 1), (4, 3));
    assert_eq!(hand.tiles((1, 2), (7, 2)), ["10 11 12 . 10 11 12"]);
    hand.material(STONE).drag((4, 1), (4, 3)).take(ToolKind::Fill).drag((6, 2), (6, 2));
    assert_eq!(hand.tiles((1, 2), (7, 2)), ["10 11 12 60 61 61 62"]);
    let brush = Capture { from: at((1, 1)).at }.release(&hand.session, at((1, 1)));
    assert_eq!(brush.unwrap().material(), Some(GRASS));
}

#[test]
fn a_tile_that_is_placed_by_hand_stays_until_its_piece_changes() {
    let mut hand = quarry(9, 6, Vec::new());
    hand.drag((1, 1), (7, 4));
    hand.session.choose_layer(Some(hand.level().layers[0].id));
    hand.session.take_brush(Patch::of_tiles(Some(&sheet()), IVec2::ONE, |_| 99).into());
    hand.drag((3, 2), (3, 2)).material(GRASS).drag((1, 5), (2, 5));
    assert_eq!((hand.tiles((3, 2), (3, 2)), hand.themed_cells()), (vec!["99".to_owned()], 0));
    hand.take(ToolKind::Select).drag((0, 0), (7, 5)).drag((4, 4), (5, 4));
    assert_eq!(hand.tiles((3, 2), (4, 2)), ["11 99"]);
    hand.take(ToolKind::Eraser).drag((4, 1), (4, 1));
    assert_eq!(hand.tiles((4, 2), (4, 2)), ["1"]);
}

#[test]
fn rules_flip_stop_step_stamp_and_look_outside() {
    let top = |rules| {
        let mut hand = quarry(7, 5, rules);
        hand.drag((1, 2), (6, 4)).tiles((0, 0), (6, 1))
    };
    let none = ". . . . . . .";
    assert_eq!(top(vec![on_grass(&[(90, 0, 0)])]), [none, ". 90 90 90 90 90 90"]);
    let every = |step, first| Every { step, first, ..Every::default() };
    let second = TileRule { every: every([2, 1], [1, 0]), ..on_grass(&[(91, 0, 0), (81, 0, -16)]) };
    assert_eq!(
        top(vec![second.clone(), on_grass(&[(90, 0, 0)])]),
        [". 81 . 81 . 81 .", ". 90+91 90 90+91 90 90+91 90"]
    );
    assert_eq!(
        top(vec![TileRule { stops: true, ..second }, on_grass(&[(90, 0, 0)])])[1],
        ". 91 90 91 90 91 90"
    );
    let end = rule(
        &[([0, 1], CellTest::Filled), ([-1, 1], CellTest::Empty), ([0, 0], CellTest::Empty)],
        &[(92, 0, 0)],
    );
    let end =
        |outside| top(vec![TileRule { flips: [true, false], outside, ..end.clone() }]).remove(1);
    assert_eq!(end(Outside::Empty), ". 92 . . . . 92h");
    for outside in [Outside::Edge, Outside::NoMatch, Outside::Material(STONE)] {
        assert_eq!(end(outside), ". 92 . . . . .");
    }
    assert_eq!(
        top(vec![TileRule { offset: [3, 0], ..on_grass(&[(90, 0, 0)]) }])[1],
        ". 90o 90o 90o 90o 90o 90o"
    );
    assert_eq!(top(vec![TileRule { off: true, ..on_grass(&[(90, 0, 0)]) }]), [none, none]);
}

#[test]
fn chances_and_weights_come_out_as_often_as_they_say() {
    let mut tufts = TileRule { chance: Some(40), ..on_grass(&[(90, 0, 0)]) };
    tufts.variants.push(TileVariant { tiles: vec![(91, 0, 0)], weight: 3 });
    let row =
        quarry(2000, 4, vec![tufts]).drag((0, 2), (1999, 3)).tiles((0, 1), (1999, 1)).remove(0);
    let [rare, common] = ["90", "91"].map(|tile| row.matches(tile).count());
    assert!((160..240).contains(&rare) && (540..660).contains(&common), "{rare} {common}");
}

#[test]
fn a_rectangle_stretches_a_brush_of_three_by_three() {
    let mut hand = Hand::on(8, 8);
    let index = |cell: IVec2| (cell.y * 10 + cell.x) as u32;
    hand.session.take_brush(Patch::of_tiles(Some(&sheet()), IVec2::splat(3), index).into());
    hand.take(ToolKind::Rectangle).drag((5, 4), (1, 1));
    assert_eq!(
        hand.tiles((1, 1), (5, 4)),
        ["0 1 1 1 2", "10 11 11 11 12", "10 11 11 11 12", "20 21 21 21 22"]
    );
    assert!(hand.session.document().game.tilesets.iter().any(|(_, set)| *set == sheet()));
}

#[test]
fn a_tile_is_animated_in_every_level_and_a_new_level_is_in_the_same_material() {
    let mut hand = quarry(8, 6, Vec::new());
    hand.drag((0, 3), (7, 5)).session.new_level();
    assert_eq!(hand.tiles((2, 3), (2, 5)), [".", "1", "11"]);
    hand.session.animate_tile(&sheet(), 1, &[(1, 100), (2, 100)]);
    for (file, row) in [("level-1.ron", 3), ("level-2.ron", 4)] {
        let level = hand.session.document().level(file).unwrap();
        let tile = level.layers[0].tiles.stack(ivec2(2, row)).last().unwrap();
        let [first, second] =
            [0.0, 7.0].map(|clock| level.tilesets.look(tile, clock).unwrap().frame);
        assert_ne!(first, second);
    }
}

#[test]
fn ground_gets_an_edge_where_the_level_is_made_wider() {
    let mut hand = quarry(4, 4, Vec::new());
    hand.drag((0, 1), (3, 3)).session.resize_level_by(Vec2::new(8.0, 4.0) * CELL, Vec2::X * CELL);
    assert_eq!(hand.tiles((0, 1), (5, 1)), [". 0 1 1 2 ."]);
}

#[test]
fn a_pattern_that_is_too_large_is_refused_at_its_place() {
    let hand = quarry(4, 4, vec![rule(&[([4, -3], CellTest::Empty)], &[])]);
    let text = hand.session.document().game.to_text().replace("(4, -3)", "(5, -3)");
    let error = Game::from_bytes("game.ron", text.as_bytes()).unwrap_err();
    assert!(error.cause.contains("limit of 4") && error.line > 1, "{error}");
}

fn any_rule() -> impl Strategy<Value = TileRule> {
    let tests = vec![
        CellTest::Empty,
        CellTest::Filled,
        CellTest::Is(vec![STONE]),
        CellTest::IsNot(vec![GRASS]),
    ];
    let pattern =
        prop::collection::vec(([-4..=4_i8, -4..=4_i8], prop::sample::select(tests)), 0..3);
    let tiles = prop::collection::vec((90..99_u32, -40..40_i16, -40..40_i16), 1..3);
    let outside = prop::sample::select(vec![Outside::Edge, Outside::Empty, Outside::NoMatch]);
    (pattern, tiles, outside, any::<[bool; 4]>(), 0..130_u8, 0..4_u8).prop_map(
        |(mut pattern, tiles, outside, [across, down, all_flips, stops], chance, clumps)| {
            pattern.push(([0, 1], CellTest::Is(vec![GRASS])));
            let (flips, chance, jitter) = ([across, down], Some(chance), [clumps, 0]);
            TileRule {
                outside,
                flips,
                all_flips,
                stops,
                chance,
                clumps,
                jitter,
                ..rule(&pattern, &tiles)
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_look_follows_from_the_materials_however_they_came_there(
        rules in prop::collection::vec(any_rule(), 0..4),
        strokes in prop::collection::vec((0..7_u8, (0..70_i32, 0..14_i32), (-9..9_i32, -5..5_i32)), 1..10),
    ) {
        let mut hand = quarry(70, 14, rules);
        hand.drag((40, 6), (69, 13));
        for (action, from, by) in strokes {
            let to = (from.0 + by.0, from.1 + by.1);
            match action {
                0 | 1 => hand.material(GRASS).take(ToolKind::Rectangle).drag(from, to),
                2 => hand.material(STONE).take(ToolKind::Ellipse).drag(from, to),
                3 => hand.ink("#").take(ToolKind::Line).drag(from, to),
                4 => hand.take(ToolKind::Eraser).drag(from, to),
                5 => hand.take(ToolKind::Select).drag(from, to).drag(to, from),
                _ => {
                    hand.take(ToolKind::Select).drag(from, to).session.turn_selection(Turn::Clockwise);
                    &mut hand
                }
            };
        }
        let mut afresh = hand.level().clone();
        autotile::redo(&hand.session.document().game, &mut afresh, |_| true);
        let area = afresh.terrain.area();
        prop_assert_eq!(tiles(hand.level(), area), tiles(&afresh, area));
    }
}

#[test]
fn the_offsets_that_a_rule_has_had_keep_no_tilesets() {
    let mut hand = quarry(7, 5, vec![on_grass(&[(90, 0, 0)])]);
    hand.drag((1, 2), (6, 4));
    let counts = Vec::from_iter((1..16).map(|x| {
        hand.session.edit_tile_rules(|game| {
            game.materials.get_mut(GRASS).unwrap().rules[0].offset = [x, 0]
        });
        hand.level().tilesets.iter().count()
    }));
    assert_eq!(counts.first(), counts.last());
    assert_eq!(hand.tiles((1, 1), (2, 1)), ["90o 90o"]);
}

#[test]
fn a_tile_that_is_animated_between_two_nudges_stays_so() {
    let mut hand = Hand::on(6, 2);
    hand.session.take_brush(Patch::of_tiles(Some(&sheet()), IVec2::ONE, |_| 1).into());
    hand.drag((0, 0), (0, 0)).session.select_all();
    hand.session.nudge(Vec2::X, false);
    hand.session.animate_tile(&sheet(), 1, &[(1, 100), (2, 100)]);
    hand.session.commit("tile animation");
    hand.session.nudge(Vec2::X, false);
    assert!(hand.level().tilesets.iter().all(|(_, set)| !set.special.is_empty()));
}
