//! The bars that ask something about the open game. Until one is answered, nothing is changed.

use super::App;
use super::notices::{bar, dismissed};
use super::path_dialog::Purpose;
use crate::project::Home;
use crate::project::git;
use crate::project::jobs::Job;
use crate::services::{Destination, Request};
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use std::collections::VecDeque;
use triptych_player::files::Bytes;

#[derive(Default)]
pub(super) struct Questions {
    /// Files that were added and would take the place of others, each with its name.
    pub replacements: VecDeque<(String, Bytes)>,
    /// After a save has failed: where the designer was going.
    pub failed_save: Option<Option<Destination>>,
    /// Finds out whether the game's repository lacks the merge driver.
    asking_git: Option<Job<bool>>,
    offers_merge_driver: bool,
}

impl App {
    pub(super) fn show_questions(&mut self, ui: &mut Ui) {
        if self.editor.is_some() {
            self.ask_about_recovery(ui);
            self.ask_about_conflict(ui);
            self.ask_where_to_save(ui);
            self.ask_about_replacement(ui);
            self.offer_merge_driver(ui);
        }
    }

    fn ask_about_recovery(&mut self, ui: &mut Ui) {
        let Some(recovered) = self.start.recovered_projects.first() else { return };
        let text =
            format!("Unsaved work on “{}” was left when the editor last stopped.", recovered.title);
        match bar(ui, Icon::LifeBuoy, theme::WARNING, &text, |ui| {
            (ui.button("Recover").clicked(), ui.button("Later").clicked())
        }) {
            (true, _) => self.services.requests.push(Request::Go(Destination::Recover(0))),
            (_, true) => self.start.recovered_projects.clear(),
            _ => {}
        }
    }

    fn ask_about_conflict(&mut self, ui: &mut Ui) {
        let Some(editor) = &mut self.editor else { return };
        let Some((name, unreadable)) = editor.session.project.conflict() else { return };
        let text = match unreadable {
            Some(error) => format!("{name} was changed on disk, and cannot be read: {error}"),
            None => format!("{name} was changed on disk, and has unsaved edits here."),
        };
        let readable = unreadable.is_none();
        let (reload, keep) = bar(ui, Icon::FileDiff, theme::WARNING, &text, |ui| {
            (
                readable && theme::drastic_button(ui, "Reload"),
                theme::drastic_button(ui, "Keep mine"),
            )
        });
        if reload || keep {
            editor.settle();
            editor.session.project.settle_conflict(reload);
        }
    }

    fn ask_where_to_save(&mut self, ui: &mut Ui) {
        let Some(project) = self.editor.as_ref().map(|editor| &editor.session.project) else {
            return;
        };
        let gone = project.home().path().filter(|_| project.home_is_gone());
        let text = match gone {
            Some(home) => format!(
                "{} has been moved, renamed or deleted. All your work is still here.",
                home.display()
            ),
            None if self.questions.failed_save.is_some() => {
                "The game can be saved in another folder.".into()
            }
            None => return,
        };
        let can_be_found = gone.is_some() && matches!(project.home(), Home::Folder(_));
        let (find, save_as, dismiss) = bar(ui, Icon::FolderX, theme::WARNING, &text, |ui| {
            (
                can_be_found && ui.button("Find it…").clicked(),
                ui.button("Save as…").clicked(),
                gone.is_none() && dismissed(ui),
            )
        });
        if find {
            self.ask_path(Purpose::Relocate);
        } else if save_as {
            self.ask_path(Purpose::SaveAs(self.questions.failed_save.clone().flatten()));
        } else if dismiss {
            self.questions.failed_save = None;
        }
    }

    fn ask_about_replacement(&mut self, ui: &mut Ui) {
        let Some((editor, (name, bytes))) =
            self.editor.as_mut().zip(self.questions.replacements.front().cloned())
        else {
            return;
        };
        let document = editor.session.document();
        let (old, other_name) =
            (document.namesakes(&name).join(" and "), document.free_asset_name(&name));
        let text = format!(
            "The game already has {old}. Replacing it with {name} deletes it when you save."
        );
        let (keep_both, replace, cancel) = bar(ui, Icon::Replace, theme::WARNING, &text, |ui| {
            let keep_both =
                ui.button("Keep both").on_hover_text(format!("Adds it as {other_name}"));
            (
                keep_both.clicked(),
                theme::drastic_button(ui, "Replace"),
                ui.button("Cancel").clicked(),
            )
        });
        if keep_both || replace {
            editor.settle();
            self.put_asset(if replace { &name } else { &other_name }, bytes);
        }
        if keep_both || replace || cancel {
            self.questions.replacements.pop_front();
        }
    }

    /// Call it when the game has been opened or saved.
    pub(super) fn look_for_merge_driver(&mut self) {
        let Some(Home::Folder(root)) =
            self.editor.as_ref().map(|editor| editor.session.project.home().clone())
        else {
            return;
        };
        let was_offered =
            |top| self.services.preferences.merge_offered.iter().any(|offered| offered == top);
        if git::repository(self.services.storage, &root).is_some_and(|top| !was_offered(top)) {
            self.questions.asking_git =
                Some(self.services.jobs.spawn("Asking git", move |_| git::lacks_driver(&root)));
        }
    }

    fn offer_merge_driver(&mut self, ui: &mut Ui) {
        if let Some(answer) = self.questions.asking_git.as_ref().and_then(Job::take) {
            self.questions.asking_git = None;
            match answer {
                Ok(lacks) => self.questions.offers_merge_driver = lacks,
                Err(fault) => self.services.notices.fail(fault),
            }
            let root = self.editor.as_ref().and_then(|editor| editor.session.project.home().path());
            // Preferences are text, and one path that is not would lose them all.
            let top = root
                .and_then(|root| git::repository(self.services.storage, root))
                .filter(|top| top.to_str().is_some());
            self.services.preferences.merge_offered.extend(top.map(ToOwned::to_owned));
        }
        if !self.questions.offers_merge_driver {
            return;
        }
        let text = "This game is in a git repository. Triptych can merge its levels by object and by cell, with far fewer conflicts.";
        let (accept, decline) = bar(ui, Icon::GitMerge, theme::ACCENT, text, |ui| {
            let accept = ui
                .button("Set it up")
                .on_hover_text("Adds a merge driver to this repository's own settings");
            (accept.clicked(), ui.button("No thanks").clicked())
        });
        self.questions.offers_merge_driver = !decline;
        if accept {
            self.register_merge_driver();
        }
    }

    pub(super) fn register_merge_driver(&mut self) {
        self.questions.offers_merge_driver = false;
        let Some(root) =
            self.editor.as_ref().and_then(|editor| editor.session.project.home().path())
        else {
            return;
        };
        match git::register_driver(self.services.storage, root, &git::this_editor()) {
            Ok(()) => self.services.notices.say("Git now merges this game's levels with Triptych."),
            Err(error) => self.services.notices.fail(error),
        }
    }
}
