//! Gives the open level as a link, or as a file if it does not fit one.

use super::App;
use super::dialogs::Dialog;
use super::path_dialog::Purpose;
use super::tasks::then;
use crate::share::{Fragment, SharedLevel};
use crate::theme::{self, buttons};
use egui::{TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::base::format::grouped;

pub struct ShareDialog {
    has_proof: bool,
    fragment: Option<Fragment>,
    /// The link that has been put on the clipboard.
    copied: Option<String>,
}

impl App {
    /// Packing may encode a tune and replays the proof, so it is a task.
    pub(super) fn with_shared_level(
        &mut self,
        go_on: impl FnOnce(&mut App, SharedLevel) + Send + 'static,
    ) {
        let Some(session) = self.editor.as_ref().map(|editor| &editor.session) else { return };
        let (package, file) = (session.project.to_shipped_package(), session.open.clone());
        self.start_task("Packing the level…", move |_| {
            then(package.and_then(|package| SharedLevel::of(&package, &file)), go_on)
        });
    }

    fn link_address(&self) -> String {
        self.services
            .page
            .map_or(self.services.preferences.web_editor.clone(), |page| page.address())
    }

    pub(super) fn share(&mut self) {
        self.with_shared_level(|app, shared| {
            let (fragment, has_proof) = (shared.fragment(), shared.has_proof());
            let copied = fragment.as_ref().and_then(|it| it.link(&app.link_address()).ok());
            copied.iter().for_each(|link| app.ctx.copy_text(link.clone()));
            app.dialog.get_or_insert(Dialog::Share(ShareDialog { has_proof, fragment, copied }));
        });
    }

    /// Says whether the dialog stays open.
    pub(super) fn show_share(&mut self, ui: &mut Ui, dialog: &mut ShareDialog) -> bool {
        ui.heading("Share this level");
        ui.label(match (&dialog.fragment, dialog.has_proof) {
            (None, _) => "With its art and sound, this level is too large for a link. A file holds all of it, and opens in any Triptych editor.",
            (Some(Fragment { lacks_proof: true, .. }), _) => "The link opens ready to play, but has no room for the proof, so there is no ghost to race. A file holds that too.",
            (Some(_), true) => "The link opens ready to play, with the proof as a ghost to race and a button to remix. Nothing is uploaded: the level is in the link.",
            (Some(_), false) => "The link opens ready to play, with a button to remix. Win the level or have it solved first, and there is a ghost to race too.",
        });
        if dialog.fragment.is_some() && self.services.page.is_none() {
            ui.label(theme::caption("Address of the editor on the web"));
            let address = &mut self.services.preferences.web_editor;
            let field = TextEdit::singleline(address).hint_text("https://");
            let field = ui
                .add(field.desired_width(f32::INFINITY).margin(6))
                .accessible_name("Address of the editor on the web");
            if address.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
        }
        let address = self.link_address();
        let link = dialog.fragment.as_ref().map(|fragment| fragment.link(&address));
        match &link {
            Some(Ok(link)) => {
                ui.add(
                    TextEdit::singleline(&mut link.as_str()).desired_width(f32::INFINITY).margin(6),
                )
                .accessible_name("The link");
                let length = format!("{} characters", grouped(link.len()));
                match dialog.copied.as_ref() == Some(link) {
                    true => ui.colored_label(theme::ACCENT, format!("Copied: {length}.")),
                    false => ui.weak(length),
                };
            }
            Some(Err(_)) if address.is_empty() => {
                ui.weak("Put the folder web-editor, from this release's archive, on any web host, and type its address.");
            }
            Some(Err(cause)) => _ = ui.colored_label(theme::WARNING, *cause),
            None => {}
        }
        let link = link.and_then(Result::ok);
        let (copy, save, close) = buttons(ui, |ui| {
            (
                link.is_some() && theme::primary(ui, Icon::Link, "Copy the link").clicked(),
                theme::button(ui, Icon::FileArchive, "Save as a file…").clicked(),
                ui.button("Close").clicked(),
            )
        });
        if let Some(link) = link.filter(|_| copy) {
            self.ctx.copy_text(dialog.copied.insert(link).clone());
        }
        if save {
            self.ask_path(Purpose::SharedZip);
        }
        !(save || close)
    }
}
