//! What panels ask for.

use super::Editor;
use crate::panels::Action;
use crate::panels::inspector::Tab;
use crate::project::diagnostics::Diagnostic;
use crate::services::Services;
use crate::session::Selection;
use crate::tools::{Pen, ToolKind};
use triptych_core::model::check::Culprit;

impl Editor {
    pub(super) fn act(&mut self, action: Action, ctx: &egui::Context, services: &mut Services) {
        match action {
            Action::Edit(edit) => {
                self.settle();
                edit(&mut self.session, services);
            }
            Action::TakeBrush(brush, tool) => {
                self.choose_tool(tool);
                self.session.take_brush(brush);
            }
            Action::ChooseLayer(layer) => {
                self.settle();
                self.session.choose_layer(layer);
                (self.session.selection, self.inspector.tab) = (Selection::default(), Tab::Level);
            }
            Action::EditLevel(file) => {
                self.session.open_level(&file);
                self.shows_world = false;
            }
            Action::GoToProblem(problem) => self.go_to_problem(&problem),
            Action::Select(selection) => {
                self.choose_tool(ToolKind::Select);
                self.session.selection = selection;
                self.reveal_selection();
            }
            Action::Reshape(path) => {
                self.session.field_edit = None;
                self.tool = ToolKind::Select.tool(self.mode.0);
                self.session.put_paths(vec![*path], "shape");
            }
            Action::DrawPath(id) => {
                // The link that was just made and the path that it names are one step.
                self.session.field_edit = None;
                self.tool.finish(&mut self.session);
                self.tool = Box::new(Pen::begin(&mut self.session, id));
            }
            Action::EditEntry(noun, id) => {
                self.inspector.show_entry(noun, id, &self.session.selection)
            }
            Action::EditRule(rule) => self.inspector.show_rule(rule, &self.session.selection),
            Action::EditTiles(subject) => {
                let editor = self.material_editor.get_or_insert_default();
                editor.open(subject, &self.session, &services.graphics)
            }
            Action::ShowTab(tab) => self.inspector.tab = tab,
            Action::Adopt(from, noun, id) => {
                self.settle();
                let adopted = self.session.adopt(from, noun, id);
                self.session.commit(&format!("new {noun}"));
                adopted.unwrap_or_else(|error| services.notices.say(error.to_string()));
            }
            Action::LookAt(at) => self.canvas.camera.look_closely_at(at),
            Action::Watch(evidence) => self.watch_evidence(&evidence),
            Action::ShowMoment(evidence) => self.show_moment(&evidence),
            Action::Mend(mend) => self.apply_mend(&mend, services),
            Action::Hear(kind, name) => {
                services.audio.audition(ctx, services.graphics.assets(), kind, name)
            }
        }
    }

    pub(crate) fn go_to_problem(&mut self, listed: &Diagnostic) {
        self.shows_world = false;
        self.choose_tool(ToolKind::Select);
        if self.session.document().game.levels.contains(&listed.file) {
            self.session.open_level(&listed.file);
        }
        self.session.selection = Selection::default();
        match listed.problem.culprit {
            Culprit::Rule(rule) => self.inspector.show_rule(Some(rule), &self.session.selection),
            Culprit::Level => self.inspector.tab = Tab::Level,
            Culprit::Game => self.inspector.tab = Tab::Game,
            Culprit::Entry(noun, id) => {
                self.inspector.show_entry(noun, id, &self.session.selection)
            }
            Culprit::Object(id) => {
                self.session.selection = Selection::of([id]);
                self.reveal_selection();
            }
        }
    }

    pub(crate) fn reveal_selection(&mut self) {
        if let Some(bounds) =
            self.session.context().and_then(|cx| self.session.selection.bounds(cx))
        {
            self.canvas.camera.reveal(bounds);
        }
    }
}
