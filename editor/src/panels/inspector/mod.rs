//! The inspector: pages of fields, edited on a copy and written back as one gesture.

mod assets;
mod cast;
mod form;
mod land;
mod pattern;
mod pickers;
mod selection;

pub use form::dropdown;

use crate::editor::Editor;
use crate::services::Services;
use crate::session::{EditSession, Selection};
use crate::theme;
use crate::tools::{Pen, ToolKind};
use egui::{Button, Key, Panel, RichText, ScrollArea, Ui};
use form::{Ask, Form};
use triptych_core::base::id::Id;
use triptych_core::schema::Fields;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    /// The selection, or the level when nothing is selected.
    #[default]
    Level,
    Cast,
    Game,
    Assets,
    Test,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    /// The library entry on the Cast page.
    entry: Option<(&'static str, Id)>,
    /// The open gesture's label, and the field that had the keyboard when it began.
    editing: Option<(String, Option<egui::Id>)>,
    seen: Selection,
    help: String,
    /// What is being typed, to become a pattern.
    words: String,
}

impl Inspector {
    pub fn show_entry(&mut self, noun: &'static str, id: Id) {
        (self.tab, self.entry, self.seen) = (Tab::Cast, Some((noun, id)), Selection::default());
    }

    pub fn finish(&mut self, session: &mut EditSession) {
        if let Some((label, _)) = self.editing.take() {
            session.commit(&label);
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, services: &mut Services) {
    let inspector = &mut editor.inspector;
    if inspector.seen != editor.session.selection {
        inspector.seen = editor.session.selection.clone();
        if !inspector.seen.objects.is_empty() {
            inspector.tab = Tab::Level;
        }
    }
    show_tabs(ui, inspector, &editor.session);
    ui.separator();
    Panel::bottom("help")
        .frame(egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }))
        .exact_size(54.0)
        .resizable(false)
        .show(ui, |ui| {
            let help = if inspector.help.is_empty() {
                "Point at a field to see what it does."
            } else {
                &inspector.help
            };
            ui.add(egui::Label::new(RichText::new(help).small().weak()).wrap());
        });

    let document = editor.session.document().clone();
    let fresh = editor.session.new_id();
    let mut form = Form::new(&document, &editor.session.open, services, fresh);
    let page = (inspector.tab, editor.session.open.clone());
    ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| match editor.inspector.tab {
        Tab::Level => selection::show(ui, editor, &mut form),
        Tab::Cast => cast::show(ui, editor, &mut form),
        Tab::Game => show_game(ui, &mut editor.session, &mut form),
        Tab::Assets => assets::show(ui, editor, &mut form),
        Tab::Test => {
            ui.weak("What a play-test starts with. A win counts as the level's proof only if none of this is changed.");
            form.fields(ui, editor.setup.options(editor.session.tuning().kind()));
            if ui.add_enabled(!editor.setup.is_fair(), Button::new("Reset")).clicked() {
                editor.setup = Default::default();
            }
        }
    });
    if form.sheets != document.game.sheets {
        editor.session.project.history.edit().game_mut().sheets = form.sheets.clone();
    }
    let (asks, touched) = (std::mem::take(&mut form.asks), form.touched.take());
    if editor.inspector.help != form.help {
        editor.inspector.help = std::mem::take(&mut form.help);
        ui.ctx().request_repaint();
    }
    track_gesture(ui, editor, touched.as_deref());
    asks.into_iter().for_each(|ask| grant(ask, ui, editor, services));
    end_gesture(ui, editor);
}

fn show_tabs(ui: &mut Ui, inspector: &mut Inspector, session: &EditSession) {
    let first = match () {
        () if !session.selection.objects.is_empty() => "Object",
        () if !session.selection.is_empty() => "Cells",
        () if session.layer.is_some() => "Layer",
        () => session.tuning().kind().info().level_noun,
    };
    let tabs = [
        (Tab::Level, first),
        (Tab::Cast, "Cast"),
        (Tab::Game, "Game"),
        (Tab::Assets, "Assets"),
        (Tab::Test, "Test"),
    ];
    let has_cast = session.tuning().libraries().next().is_some();
    let tabs: Vec<_> = tabs.into_iter().filter(|(tab, _)| *tab != Tab::Cast || has_cast).collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = (ui.available_width() - 8.0) / tabs.len() as f32;
        for (tab, label) in tabs {
            if ui
                .add_sized([width, 26.0], Button::selectable(inspector.tab == tab, label))
                .clicked()
            {
                inspector.tab = tab;
            }
        }
    });
}

fn show_game(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let mut game = (*session.document().game).clone();
    let kind = game.tuning.kind();
    game.about
        .fields_mut()
        .into_iter()
        .filter(|field| field.shown && kind.shows(field.label))
        .for_each(|field| form.field(ui, field));
    ui.add_space(theme::GAP);
    ui.label(theme::caption("Tuning"));
    ui.push_id("tuning", |ui| form.fields(ui, &mut game.tuning));
    if game != *session.document().game {
        *session.project.history.edit().game_mut() = game;
    }
    land::show_movement(ui, session, form);
}

/// Takes charge of a gesture that a field has opened. One that a tool has opened stays the tool's.
fn track_gesture(ui: &Ui, editor: &mut Editor, touched: Option<&str>) {
    if editor.session.project.history.in_gesture() && !editor.tool.is_busy() {
        let label = touched.unwrap_or("edit").to_lowercase();
        editor.inspector.editing.get_or_insert((label, ui.memory(|memory| memory.focused())));
    }
}

/// A drag ends when the button comes up, and typing when the field is left. Escape restores.
fn end_gesture(ui: &Ui, editor: &mut Editor) {
    let Some((_, field)) = editor.inspector.editing else { return };
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        editor.inspector.editing = None;
        editor.session.cancel();
        ui.ctx().stop_dragging();
        return;
    }
    let still_typing = field.is_some() && field == ui.memory(|memory| memory.focused());
    if !still_typing && ui.ctx().dragged_id().is_none() {
        editor.inspector.finish(&mut editor.session);
    }
}

fn grant(ask: Ask, ui: &Ui, editor: &mut Editor, services: &mut Services) {
    match ask {
        Ask::Edit(noun, id) => {
            editor.inspector.show_entry(noun, id);
            editor.inspector.seen = editor.session.selection.clone();
        }
        Ask::Select(id) => {
            editor.choose_tool(ToolKind::Select);
            editor.session.selection = Selection::of([id]);
            editor.reveal_selection();
        }
        Ask::Draw(id) => {
            // The link that was just made and the path that it names are one step.
            editor.inspector.editing = None;
            editor.tool.finish(&mut editor.session);
            editor.tool = Box::new(Pen::begin(&mut editor.session, id));
        }
        Ask::Hear(kind, name) => {
            services.audio.audition(ui.ctx(), services.graphics.assets(), kind, name)
        }
    }
}
