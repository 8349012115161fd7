//! The questions and lists that take the whole window's attention.

use super::App;
use super::command_lists::show_keys;
use super::path_dialog::PathDialog;
use super::resize_dialog::ResizeDialog;
use super::share_dialog::ShareDialog;
use super::ship_dialog::ShipDialog;
use crate::editor::Editor;
use crate::import::Imported;
use crate::project::document::Document;
use crate::services::Destination;
use crate::theme;
use crate::theme::buttons;
use egui::{Modal, ScrollArea, Ui};
use lucide_icons::Icon;

pub enum Dialog {
    Unsaved(Destination),
    Path(PathDialog),
    Commands {
        query: String,
        cursor: usize,
    },
    Keys,
    Resize(ResizeDialog),
    Ship(ShipDialog),
    Share(ShareDialog),
    Import(Box<super::import_dialog::ImportDialog>),
    /// Levels that need no preview, until the designer has said where they go.
    ImportedGame(Option<Imported<Document>>),
    /// What an import could not carry over.
    Report(Vec<String>),
}

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let ctx = self.ctx.clone();
        let mut modal = Modal::new(egui::Id::unique(std::mem::discriminant(&dialog)))
            .frame(egui::Frame::window(&ctx.global_style()));
        if matches!(dialog, Dialog::Commands { .. }) {
            modal.area = modal.area.anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        }
        let shown = modal.show(&ctx, |ui| {
            let width: f32 = match dialog {
                Dialog::Import(_) => 1500.0,
                Dialog::Keys => 1160.0,
                Dialog::Report(_) => 700.0,
                Dialog::Ship(_) | Dialog::Share(_) | Dialog::Resize(_) => 560.0,
                Dialog::Unsaved(_)
                | Dialog::Path(_)
                | Dialog::Commands { .. }
                | Dialog::ImportedGame(_) => 460.0,
            };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = theme::GAP;
            match &mut dialog {
                Dialog::Unsaved(destination) => self.show_unsaved(ui, destination),
                Dialog::Path(dialog) => self.show_path_dialog(ui, dialog),
                Dialog::Commands { query, cursor } => self.show_commands(ui, query, cursor),
                Dialog::Keys => show_keys(ui, self.editor.as_ref().map(Editor::kind)),
                Dialog::Resize(dialog) => self.show_resize(ui, dialog),
                Dialog::ImportedGame(game) => self.show_imported_game(ui, game),
                Dialog::Ship(dialog) => self.show_ship(ui, dialog),
                Dialog::Share(dialog) => self.show_share(ui, dialog),
                Dialog::Import(dialog) => self.show_preview(ui, dialog),
                Dialog::Report(warnings) => show_report(ui, warnings),
            }
        });
        // A stray click beside it would lose all that was chosen in it.
        let sticks = matches!(dialog, Dialog::Import(_)) && shown.backdrop_response.clicked();
        if shown.inner && (sticks || !shown.should_close()) && self.dialog.is_none() {
            self.dialog = Some(dialog);
        } else {
            // An import's preview has drawn with pictures of its own.
            self.restore_assets();
            ctx.request_repaint();
        }
    }

    pub(super) fn restore_assets(&mut self) {
        let assets = self.editor.as_ref().map(|editor| editor.session.document().assets());
        self.services.graphics.set_assets(assets.unwrap_or_default());
        self.services.audio.set_assets(self.services.graphics.assets());
    }

    fn show_unsaved(&mut self, ui: &mut Ui, destination: &Destination) -> bool {
        let title = self
            .editor
            .as_ref()
            .map(|editor| editor.session.document().game.about.title.clone())
            .unwrap_or_default();
        ui.heading(format!("Save “{title}”?"));
        ui.label("It has changes that are not saved.");
        let (save, cancel, discard) = buttons(ui, |ui| {
            (
                theme::default_button(ui, Icon::Save, "Save"),
                ui.button("Cancel").clicked(),
                theme::drastic_button(ui, "Don't save"),
            )
        });
        if save {
            self.save(Some(destination.clone()));
        } else if discard {
            self.go(destination.clone());
        }
        !(save || cancel || discard)
    }
}

fn show_report(ui: &mut Ui, warnings: &[String]) -> bool {
    ui.heading("Imported");
    ui.label("This was not carried over as it was:");
    ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| super::import_dialog::show_warnings(ui, warnings.iter()));
    !buttons(ui, |ui| theme::default_button(ui, Icon::Check, "OK"))
}
