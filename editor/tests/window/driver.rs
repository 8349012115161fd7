//! Clicks, drags, types and drops files on an editor that has no display.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use triptych::app::{App, Environment};
use triptych::editor::Editor;
use triptych::project::document::Document;
use triptych_core::model::object::Placed;

pub type Xy = (f32, f32);
pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Window {
    pub ui: Harness<'static, App>,
    pub scratch: Arc<TempDir>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub fn open(scratch: Arc<TempDir>, scale: f32) -> Self {
        let environment = Environment::headless(Some(scratch.path().join("data")));
        Self::within(environment, scratch, scale)
    }

    pub fn within(environment: Environment, scratch: Arc<TempDir>, scale: f32) -> Self {
        let builder = Harness::builder()
            .with_size(vec2(1600.0, 900.0) / scale)
            .with_pixels_per_point(scale)
            .with_step_dt(0.1);
        let mut window = Self {
            ui: builder
                .wgpu()
                .build_eframe(|cc| App::new(cc, environment, None).expect("it starts")),
            scratch,
        };
        window.settle();
        window
    }

    pub fn new_game_at(scale: f32) -> Self {
        let mut window =
            Self::open(Arc::new(tempfile::tempdir().expect("there is a scratch folder")), scale);
        window.press("New shooter");
        window
    }

    pub fn new_game() -> Self {
        Self::new_game_at(1.0)
    }

    pub fn settle(&mut self) -> &mut Self {
        self.ui.run_steps(4);
        self
    }

    /// Runs frames until something that another thread does has happened.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..6000 {
            if done(self) {
                return self.settle();
            }
            self.ui.step();
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    pub fn editor(&self) -> &Editor {
        self.ui.state().editor().expect("a game is open")
    }

    pub fn document(&self) -> Document {
        self.editor().session.document().clone()
    }

    pub fn all<T: Placed + Clone>(&self) -> Vec<T> {
        self.editor()
            .session
            .level()
            .iter()
            .flat_map(|level| level.objects.iter())
            .filter_map(|(_, object)| object.get().cloned())
            .collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.ui.query_all_by_label_contains(words).next().is_some()
    }

    /// Clicks the topmost widget of this name.
    pub fn press(&mut self, label: &str) -> &mut Self {
        let node = |window: &Self| {
            window
                .ui
                .get_all_by_label(label)
                .last()
                .map(|node| (node.scroll_to_me(), node.rect().center()))
        };
        node(self);
        let (_, at) = node(self.settle()).expect("it is there");
        self.stroke(&[at])
    }

    /// Clicks the first widget whose name has these words in it.
    pub fn press_containing(&mut self, words: &str) -> &mut Self {
        let found =
            self.ui.get_all_by_label_contains(words).next().map(|node| node.rect().center());
        self.stroke(&[found.expect("it is there")])
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle()
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.key(Modifiers::NONE, key)
    }

    pub fn command(&mut self, label: &str) -> &mut Self {
        self.key(CTRL | Modifiers::SHIFT, Key::P).retype(label).tap(Key::Enter)
    }

    pub fn summary(&mut self) -> String {
        self.ui.state_mut().summary()
    }

    pub fn retype(&mut self, text: &str) -> &mut Self {
        self.key(CTRL, Key::A).ui.event(Event::Text(text.into()));
        self.settle()
    }

    pub fn fill(&mut self, role: Role, label: &str, text: &str) -> &mut Self {
        self.ui.get_by_role_and_label(role, label).focus();
        self.settle().retype(text)
    }

    pub fn stroke(&mut self, places: &[Pos2]) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.ui.hover_at(places[0]);
        self.ui.event(button(places[0], true));
        places[1..].iter().for_each(|place| self.ui.hover_at(*place));
        self.ui.event(button(places[places.len() - 1], false));
        self.settle()
    }

    pub fn drag(&mut self, places: &[Xy]) -> &mut Self {
        let places: Vec<_> =
            places.iter().map(|place| self.editor().on_screen((*place).into())).collect();
        self.stroke(&places)
    }

    pub fn click(&mut self, places: &[Xy]) -> &mut Self {
        places.iter().for_each(|place| _ = self.drag(&[*place]));
        self
    }

    pub fn save_as(&mut self, name: &str) -> PathBuf {
        let root = self.scratch.path().join(name);
        self.key(CTRL, Key::S).retype(&root.to_string_lossy()).tap(Key::Enter);
        root
    }

    pub fn drop_file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> &mut Self {
        let path = self.scratch.path().join(name);
        std::fs::write(&path, contents).expect("it can be written");
        self.drop_paths([path])
    }

    pub fn drop_paths(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> &mut Self {
        for path in paths {
            self.ui.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        }
        self.settle().until(|window| !window.ui.state().is_working())
    }
}
