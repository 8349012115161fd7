//! A designer's own pictures and sounds.

use crate::driver::{CTRL, Window};
use crate::platformer::started;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};
use std::fs;
use std::path::PathBuf;
use triptych::project::Project;
use triptych::project::diagnostics::Checker;
use triptych::project::storage::Disk;
use triptych_core::games::platformer::Tuning;
use triptych_core::model::picture::Picture;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture::encode_png;
use triptych_player::pack::publish::Published;

/// Frames of 16 px, each with a figure 8 px wide and 12 high that stands 2 px over its foot.
fn strip(frames: u32) -> Vec<u8> {
    let is_figure = |x: u32, y| (4..12).contains(&(x % 16)) && (2..14).contains(&y);
    let pixel = |x, y| Rgba(if is_figure(x, y) { [0, 200, 0, 255] } else { [0; 4] });
    encode_png(&RgbaImage::from_fn(16 * frames, 16, pixel)).expect("it is encoded").to_vec()
}

impl Window {
    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.scratch.path().join(file);
        path.parent().into_iter().try_for_each(fs::create_dir_all).expect("it can be made");
        fs::write(&path, contents).expect("it can be written");
        path
    }
}

#[test]
fn a_dropped_folder_is_one_step_and_a_damaged_file_in_it_is_named_and_left_out() {
    let mut window = Window::new_game();
    let before = window.document();
    for file in ["art/Frog/Run.png", "art/Hen/Run.png", "art/Hen/Peck.png", "art/.old/Run.png"] {
        window.write(file, strip(2));
    }
    window.write("art/torn.gif", "GIF89a");
    window.write("art/licence.txt", "Free to use");
    let folder = window.scratch.path().join("art");
    assert!(window.drop_paths([folder]).says("torn.gif: is not a readable GIF"));
    let document = window.document();
    let files = Vec::from_iter(document.asset_files().map(|(file, _)| file));
    assert_eq!(files, ["assets/Frog Run.png", "assets/Hen Run.png", "assets/Peck.png"]);
    assert_eq!(window.key(CTRL, Key::Z).document(), before);
}

#[test]
fn whatever_in_assets_cannot_be_used_is_named() {
    let mut window = Window::new_game();
    let root = window.save_as("game");
    let svg = |inside: &[u8]| {
        let opening =
            b"<?xml version='1.0' encoding='iso-8859-1'?><svg xmlns='http://www.w3.org/2000/svg'>";
        [opening, inside, b"<circle r='9'/></svg>"].concat()
    };
    window.write("game/assets/latin.svg", svg(b"<title>Caf\xe9</title>"));
    window.write("game/assets/linked.svg", svg(b"<image width='4' height='4' href='a.png'/>"));
    window.write("game/assets/more/song.m4a", "");
    window.write("game/assets/torn.flac", "fLaC");
    let (project, _) = Project::open(&Disk, &root).unwrap();
    let problems = Checker::default().before_shipping(&project);
    let named = problems.iter().filter_map(|listed| listed.file.strip_prefix("assets/"));
    assert_eq!(Vec::from_iter(named), ["torn.flac", "linked.svg", "more/song.m4a"]);
    assert!(window.key(CTRL, Key::S).says("song.m4a: cannot be used"));
}

fn with_own_hero() -> Window {
    let mut window = started(1.0, "New platformer");
    let strips = [("Idle (16x16).png", 4), ("Run (16x16).png", 6), ("Jump (16x16).png", 1)];
    let paths = strips.map(|(file, frames)| window.write(file, strip(frames)));
    window.drop_paths(paths);
    window
}

#[test]
fn dropped_strips_become_the_hero_in_one_step_that_changes_no_fingerprint_and_they_are_shipped() {
    let mut window = with_own_hero();
    assert!(window.says("The hero now has clips for: idle, run, jump."));
    let fingerprint = |window: &Window| {
        let session = &window.editor().session;
        session.level().unwrap().fingerprint(session.tuning())
    };
    let package = window.editor().session.project.to_shipped_package().unwrap();
    let shipped = Package::new(Published::of(&package).unwrap().files).unwrap();
    assert_eq!(shipped.assets().unwrap().picture("run (16x16)").unwrap().frame_count(), 6);
    assert_eq!(shipped.game.art, window.document().game.art);
    let with_art = fingerprint(&window);
    assert_eq!(window.key(CTRL, Key::Z).document().game.art, Default::default());
    assert_eq!(fingerprint(&window), with_art);
}

#[test]
fn the_pivot_and_the_hit_box_are_dragged_in_the_preview() {
    let mut window = with_own_hero();
    let preview = window.ui.get_by_label("Hero preview").rect();
    // The preview's points for each px of the level, and for each pixel of art at 12 to a cell.
    let (feet, px) = (preview.center_bottom() - vec2(0.0, 16.0), 118.0 / 80.0);
    let (from, pixel) = (feet - vec2(0.0, 20.0), px * 64.0 / 12.0);
    window.stroke(&[from, from + vec2(0.0, -pixel), from + vec2(2.0, -3.0) * pixel]);
    assert_eq!(window.document().game.art.hero.pivot, Some((-2.0, 1.0).into()));
    window.stroke(&[feet + vec2(18.0, -47.0) * px, feet + vec2(25.0, -60.0) * px]);
    let hit_box = window.document().game.tuning.get::<Tuning>().unwrap().hero.hit_box;
    assert!(hit_box.abs_diff_eq((50.0, 60.0).into(), 1.0), "{hit_box}");
}

impl Window {
    /// Drags a thumbnail by way of these places, each found once the pointer is at the one before.
    fn drag_asset(&mut self, name: &str, places: &[fn(&Self) -> Pos2]) -> &mut Self {
        let mut pos = self.ui.get_by_role_and_label(Role::Button, name).rect().center();
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.ui.hover_at(pos);
        self.ui.event(Event::PointerButton { pos, button, pressed: true, modifiers });
        self.ui.hover_at(pos + vec2(9.0, 0.0));
        for place in places {
            pos = place(self.settle());
            self.ui.hover_at(pos);
        }
        self.settle().ui.event(Event::PointerButton { pos, button, pressed: false, modifiers });
        self.settle()
    }
}

#[test]
fn an_asset_is_found_by_search_and_dragged_to_the_canvas_or_a_field_and_says_where_it_is_used() {
    let mut window = started(1.0, "New platformer");
    window.drop_file("coin (16x16).png", strip(4)).drop_file("logo.png", strip(1));
    assert!(window.says("Not used") && !window.says("scenery_oak"));
    window.drag_asset(
        "logo",
        &[
            |window| window.ui.get_by_role_and_label(Role::Button, "Game").rect().center(),
            |window| {
                window.ui.get_by_role_and_label(Role::ComboBox, "Title picture").rect().center()
            },
        ],
    );
    assert_eq!(window.document().game.about.title_picture, "logo");
    assert!(window.press("Assets").says("Used in Game: Title picture."));

    assert!(window.fill(Role::TextInput, "Search assets", "OAK scen").says("scenery_oak"));
    assert!(!window.retype("coin").says("logo"));
    window.drag_asset("coin (16x16)", &[|window| window.ui.get_by_label("Canvas").rect().center()]);
    let placed =
        window.all::<Picture>().into_iter().find(|placed| placed.picture == "coin (16x16)");
    assert_eq!(
        placed.map(|placed| (placed.size.to_array(), placed.layer.is_some())),
        Some(([64.0; 2], true))
    );
}
