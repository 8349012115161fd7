//! A designer's own pictures and sounds.

use crate::driver::{CTRL, Window};
use egui::Key;
use image::{Rgba, RgbaImage};
use std::fs;
use std::path::PathBuf;
use triptych::project::Project;
use triptych::project::diagnostics::Checker;
use triptych::project::storage::Disk;
use triptych_player::pack::picture::encode_png;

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
