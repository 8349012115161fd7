//! A seeded hand that clicks, drags, scrolls and types at random, anywhere in the editor.

use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Role, TouchPhase, pos2, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::path::Path;
use triptych::app::App;
use triptych::command;
use triptych::project::document::FileContents;
use triptych_core::base::rng::Rng;

const WORDS: [&str; 12] = [
    "0",
    "-1",
    "7",
    "2048",
    "1e99",
    "NaN",
    "0.001",
    "",
    "a/b: \"c\"",
    "carré уровни",
    "\n",
    "layegg",
];
const KEYS: [Key; 13] = {
    use Key::*;
    [
        Escape, Escape, Enter, Delete, Backspace, Tab, Space, ArrowLeft, ArrowRight, ArrowUp,
        ArrowDown, Comma, Period,
    ]
};

struct Monkey<'a> {
    ui: Harness<'static, App>,
    rng: Rng,
    scratch: &'a Path,
}

impl Monkey<'_> {
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.ui.input_mut().events.extend(events);
        self.ui.step();
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        self.rng.pick(all).expect("there are some").clone()
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([event(true), event(false)]);
    }

    /// On the canvas, on a widget, or anywhere.
    fn place(&mut self) -> Pos2 {
        let mut within = self.ui.ctx.content_rect();
        match self.rng.below(8) {
            0 => {}
            1..4 => within = within.shrink2(within.size() * 0.22),
            _ => {
                let nodes = self.ui.root().children_recursive().map(|node| node.accesskit_node());
                let leaves = nodes
                    .filter(|node| node.role() != Role::Label && node.children().next().is_none());
                let boxes: Vec<_> = leaves.filter_map(|node| node.bounding_box()).collect();
                if let Some(widget) = self.rng.pick(&boxes) {
                    within = egui::Rect::from_min_max(
                        pos2(widget.x0 as f32, widget.y0 as f32),
                        pos2(widget.x1 as f32, widget.y1 as f32),
                    );
                }
            }
        }
        within.lerp_inside(vec2(self.rng.between(0.0, 1.0), self.rng.between(0.0, 1.0)))
    }

    fn press(&mut self, drags: bool) {
        use PointerButton::{Middle, Primary, Secondary};
        let button = self.pick(&[Primary, Primary, Primary, Primary, Primary, Secondary, Middle]);
        let modifiers = self.pick(&[
            Modifiers::NONE,
            Modifiers::NONE,
            Modifiers::NONE,
            Modifiers::SHIFT,
            Modifiers::ALT,
            Modifiers::COMMAND,
        ]);
        let (from, to) = (self.place(), self.place());
        let at = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame([Event::ModifiersChanged(modifiers), Event::PointerMoved(from), at(from, true)]);
        if drags {
            self.frame([Event::PointerMoved(to)]);
            if self.rng.one_in(5) {
                self.strike();
            }
        }
        self.frame([
            at(if drags { to } else { from }, false),
            Event::ModifiersChanged(Modifiers::NONE),
        ]);
    }

    fn click(&mut self, label: &str) {
        self.ui.query_all_by_label(label).last().into_iter().for_each(|widget| widget.click());
        self.ui.run_steps(2);
    }

    fn strike(&mut self) {
        let shortcuts: Vec<_> =
            command::all().flat_map(|about| about.keys.iter().copied()).collect();
        let (modifiers, key) = if self.rng.one_in(3) {
            (Modifiers::NONE, self.pick(&KEYS))
        } else {
            self.pick(&shortcuts)
        };
        self.key(modifiers, key);
    }

    /// Whatever asks for a path gets one in the scratch folder, or none.
    fn answer_for_a_path(&mut self) {
        if self.ui.query_by_label("Path to the file").is_none() {
            return;
        }
        if self.ui.query_all_by_label("Ship the game").next().is_none() && self.rng.one_in(2) {
            let path = self.scratch.join(self.pick(&["a", "b", "c.ron", "d.tmx"]));
            self.ui.get_by_label("Path to the file").focus();
            self.ui.step();
            self.key(Modifiers::COMMAND, Key::A);
            self.frame([Event::Text(path.display().to_string())]);
            if self.ui.query_by_label("Path to the file").and_then(|field| field.value())
                == Some(path.display().to_string())
            {
                return self.key(Modifiers::NONE, Key::Enter);
            }
        }
        while self.ui.query_by_label("Path to the file").is_some() {
            self.key(Modifiers::NONE, Key::Escape);
        }
    }

    fn act(&mut self) {
        match self.rng.below(20) {
            0..8 => self.press(false),
            8..13 => self.press(true),
            13..17 => self.strike(),
            17 => {
                let (at, delta) = (self.place(), vec2(0.0, self.rng.between(-6.0, 6.0)));
                let (unit, phase, modifiers) =
                    (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
                self.frame([
                    Event::PointerMoved(at),
                    Event::MouseWheel {
                        unit,
                        delta,
                        phase,
                        modifiers,
                        source: egui::MouseWheelSource::Unknown,
                    },
                ]);
            }
            18 => {
                let words = self.pick(&WORDS);
                self.frame([Event::Text(words.into())]);
            }
            _ => {
                let copied = self
                    .ui
                    .state()
                    .editor()
                    .and_then(|editor| editor.session.copy())
                    .map(|clip| clip.to_text());
                self.frame([Event::Paste(copied.unwrap_or_default())]);
            }
        }
        // A dialog that was asked for in the last frame shows in this one.
        if self.ui.state().is_asking_for_a_path() {
            self.ui.run_steps(2);
            self.answer_for_a_path();
        }
    }
}

/// The start screen's card for each spell in turn, and what the monkey is led back to now and then.
const STARTS: [(&str, &[&str]); 11] = [
    ("New shooter", &[]),
    ("New platformer", &[]),
    ("New star game", &[]),
    ("New platformer", &["Cast", "Add a kind", "Boss"]),
    ("Evenwick", &["Cast"]),
    ("New platformer", &["Terrain", "Cavern", "Edit the material", "Rules"]),
    ("Petrel", &["Outliner"]),
    ("Petrel", &["Cast"]),
    ("Take the tour", &[]),
    ("Pip Rolls Out", &["Review the level"]),
    ("New platformer", &["Hero", "Assets", "Share the level as a link"]),
];

/// A spell in one game. Returns in how many of its actions the document changed.
fn spell(seed: u64, actions: usize) -> usize {
    let scratch = tempfile::tempdir().expect("there is a scratch folder");
    let (card, page) = STARTS[seed as usize % STARTS.len()];
    let mut monkey = Monkey {
        ui: super::editor(&scratch.path().join("data"), None),
        rng: Rng::new(seed),
        scratch: scratch.path(),
    };
    let (mut edits, mut last) = (0, None);
    for action in 0..actions {
        if monkey.ui.state().editor().is_none() {
            monkey.key(Modifiers::NONE, Key::Escape);
            monkey.ui.run_steps(2);
            // The invitation to the tour is shown only once.
            [card, STARTS[1].0].into_iter().for_each(|card| monkey.click(card));
        }
        page.iter().filter(|_| action % 40 == 0).for_each(|label| monkey.click(label));
        monkey.act();
        let now = monkey.ui.state().editor().map(|editor| editor.session.document().clone());
        edits += usize::from(std::mem::replace(&mut last, now) != last);
    }
    for (name, entry) in last.iter().flat_map(|document| &document.files) {
        let bytes = entry.to_bytes().expect("it can be written");
        assert!(
            FileContents::parse(name, name, bytes) == *entry,
            "seed {seed}: {name} does not reopen equal"
        );
    }
    edits
}

#[test]
fn a_monkey_edits_each_kind_of_game_without_a_panic() {
    for seed in [0, 1, 2, 3, 5, 6, 8] {
        assert!(spell(seed, 400) > 5, "seed {seed} hardly edited");
    }
}

#[test]
#[ignore = "long"]
fn soak_a_hundred_thousand_random_actions() {
    let outcome = |seed| std::panic::catch_unwind(|| spell(seed, 1000)).map_err(|_| seed);
    let outcomes: Vec<_> = (100..200).map(outcome).collect();
    println!(
        "100,000 actions, of which {} changed a document",
        outcomes.iter().flatten().sum::<usize>()
    );
    assert_eq!(
        Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.err())),
        [0_u64; 0],
        "these seeds failed"
    );
}
