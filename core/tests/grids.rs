//! Terrain, tiles and layers in level files.

use triptych_core::art::Tile;
use triptych_core::base::format::Stored;
use triptych_core::base::grid::Area;
use triptych_core::games::platformer::objects::Start;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::{ivec2, vec2};

fn read(rest: &str) -> Result<Level, String> {
    let text = format!("(format: 1, settings: Platformer(),\n{rest})");
    Level::from_bytes("level.ron", text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn typed_rows_need_no_numbers_and_may_be_ragged() {
    let level = read(r##"terrain: [". #", "", "{f710}~", "005|="]"##).unwrap();
    let cells: Vec<_> =
        level.terrain.grid().iter().map(|(cell, terrain)| (cell.to_array(), terrain)).collect();
    assert_eq!(
        cells,
        [
            ([2, 0], Terrain::Solid),
            ([0, 2], Terrain::Part(0xf710)),
            ([1, 2], Terrain::Water),
            ([0, 5], Terrain::Ledge)
        ]
    );
    assert_eq!(level.terrain.size(), ivec2(3, 6));
}

#[test]
fn tiles_keep_their_sets_flips_and_stacks() {
    let level =
        read(r#"layers: [(id: "a", tiles: ["001|.*2 7:14h*2 1:3dv", "001+1|. . 5"])]"#).unwrap();
    let stack = |x| {
        level.layers[0]
            .tiles
            .stack(ivec2(x, 1))
            .map(|tile| (tile.set(), tile.index(), tile.flips().across))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [stack(1), stack(2), stack(4)],
        [vec![], vec![(7, 14, true), (1, 5, false)], vec![(1, 3, false)]]
    );
    assert_eq!(Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
}

#[test]
fn a_bad_row_or_one_past_a_limit_is_named_with_its_place() {
    let layers =
        format!("layers: [{}]", (0..33).map(|id| format!("(id: \"{id}\"),")).collect::<String>());
    for (rest, cause) in [
        (r#"terrain: ["..Q"]"#.into(), "at cell 2, 'Q' is not a kind of terrain"),
        (r#"terrain: ["{f7}"]"#.into(), "as in {f710}"),
        (format!("terrain: [\"{}\"]", ".".repeat(2049)), "2,048"),
        (r#"terrain: ["2048|."]"#.into(), "2,048"),
        (r#"layers: [(id: "a", tiles: ["1*4000000000"])]"#.into(), "2,048"),
        (r#"layers: [(id: "a", tiles: ["1x"])]"#.into(), "\"1x\" is not a tile"),
        (layers, "32 art layers"),
    ] {
        let error = read(&rest).unwrap_err();
        assert!(error.starts_with("level.ron:2:") && error.contains(cause), "{error}");
    }
}

#[test]
fn growing_left_and_up_shifts_every_kind_of_thing_together() {
    let mut level = read(
        r##"objects: {"s": Start(at: (32.0, 32.0)), "p": Path(points: [(at: (32.0, 32.0))])},
        terrain: ["#."], layers: [(id: "a", tiles: ["5"])]"##,
    )
    .unwrap();
    level.resize(vec2(5.0, 3.0) * CELL, vec2(3.0, 2.0) * CELL);
    let (cell, layer) = (ivec2(3, 2), &level.layers[0]);
    assert_eq!(
        [Start::first(&level).at, level.paths().next().unwrap().1.points[0].at],
        [CELLS.centre(cell); 2]
    );
    assert_eq!((level.terrain.get(cell), level.terrain.grid().count()), (Terrain::Solid, 1));
    assert_eq!(
        (
            layer.grid_transform().centre(layer.tiles.cells(Area::ALL).next().unwrap()),
            layer.tiles.stack(cell).next()
        ),
        (CELLS.centre(cell), Tile::new(1, 5))
    );
}
