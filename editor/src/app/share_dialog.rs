//! Gives the open level as a link, or as a file if it does not fit one.

use super::App;
use super::dialogs::Dialog;
use super::path_dialog::Purpose;
use crate::playtest::visit::Visit;
use crate::share::{self, Fragment, SharedLevel};
use crate::theme::{self, buttons};
use egui::{TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::base::format::grouped;
use triptych_player::files::FileError;
use triptych_player::input::controls::Device;

pub struct ShareDialog {
    has_proof: bool,
    fragment: Option<Fragment>,
    /// The link that has been put on the clipboard.
    copied: Option<String>,
}

impl App {
    /// With its proof only if that wins.
    pub(super) fn shared_level(&mut self) -> Option<Result<SharedLevel, FileError>> {
        let editor = self.editor.as_mut()?;
        let (project, file) = (&editor.session.project, &editor.session.open);
        let is_stale = editor.checker.proof_status(project, file)
            == crate::project::diagnostics::ProofStatus::Stale;
        let shared =
            project.to_shipped_package().and_then(|package| SharedLevel::of(&package, file));
        Some(shared.map(|shared| if is_stale { shared.without_proof() } else { shared }))
    }

    fn link_address(&self) -> String {
        self.services
            .page
            .map_or(self.services.preferences.web_editor.clone(), |page| page.address())
    }

    pub(super) fn share(&mut self) {
        match self.shared_level() {
            Some(Ok(shared)) => {
                let fragment = shared.fragment();
                let copied = fragment.as_ref().and_then(|it| it.link(&self.link_address()).ok());
                copied.iter().for_each(|link| self.ctx.copy_text(link.clone()));
                self.dialog = Some(Dialog::Share(ShareDialog {
                    has_proof: shared.has_proof(),
                    fragment,
                    copied,
                }));
            }
            Some(Err(error)) => self.services.notices.fail(error),
            None => {}
        }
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
            let field = TextEdit::singleline(&mut self.services.preferences.web_editor);
            ui.add(field.hint_text("https://").desired_width(f32::INFINITY).margin(6))
                .accessible_name("Address of the editor on the web");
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

    /// Plays a link's level over whatever is open, which stays as it is.
    pub fn visit(&mut self, link: &str) {
        if let Some(editor) = &mut self.editor {
            editor.settle();
            editor.stop(&mut self.services);
        }
        let is_touched = self.services.page.is_some_and(|page| page.is_touched());
        let device = if is_touched { Device::Touch } else { Device::default() };
        match share::read(link).and_then(|package| Visit::new(package, device)) {
            Ok(visit) => (self.visit, self.dialog) = (Some(visit), None),
            Err(error) => {
                self.services.notices.fail(error);
                self.end_visit();
            }
        }
    }

    pub(super) fn end_visit(&mut self) {
        self.visit = None;
        self.services.page.iter().for_each(|page| page.forget_link());
        self.services.audio.hush();
        self.restore_assets();
    }
}
