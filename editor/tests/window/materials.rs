//! The material editor.

use super::driver::{CTRL, Window};
use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use triptych_core::ivec2;
use triptych_core::model::terrain::CELLS;
use triptych_player::pack::picture::encode_png;

/// Boxes tiles of a sheet that is eight across.
fn box_tiles(window: &mut Window, corners: [(f32, f32); 2]) {
    let sheet = window.ui.get_all_by_label("Tiles").last().expect("it is shown").rect();
    window.stroke(&corners.map(|(x, y)| sheet.min + vec2(x + 0.5, y + 0.5) * sheet.width() / 8.0));
}

#[test]
fn a_box_on_a_sheet_is_a_material_to_paint_with_and_a_rule_decorates_it() {
    let mut window = super::platformer::started(1.0, "New platformer");
    let sheet = image::RgbaImage::from_fn(128, 64, |x, y| image::Rgba([x as u8, y as u8, 90, 255]));
    window.drop_file("terrain.png", encode_png(&sheet).unwrap()).press("New material");
    box_tiles(&mut window, [(1.0, 0.0), (3.0, 2.0)]);
    let cell = ivec2(6, 91);
    window.click(&[CELLS.centre(cell).into()]);
    let count = |window: &Window, cell| {
        let level = (**window.editor().session.level().unwrap()).clone().without_markers();
        level.layers.iter().filter(|it| it.is_ground()).flat_map(|it| it.tiles.stack(cell)).count()
    };
    assert_eq!((count(&window, cell), window.document().game.materials.len()), (4, 1));

    window.press("Rules");
    box_tiles(&mut window, [(5.0, 0.0); 2]);
    window.fill(egui::Role::SpinButton, "Chance", "100").tap(Key::Enter);
    let (above, below) = (cell - ivec2(0, 1), cell + ivec2(0, 1));
    assert_eq!([above, below].map(|cell| count(&window, cell)), [1, 0]);
    window.press("Pattern 0, 1").press("Pattern 0, 1").press("Pattern 0, -1");
    assert_eq!([above, below].map(|cell| count(&window, cell)), [0, 1]);
    window.key(CTRL, Key::Z).key(CTRL, Key::Z).key(CTRL, Key::Z);
    assert_eq!([above, below].map(|cell| count(&window, cell)), [1, 0]);
}
