//! The start screen's list of the designer's own games: the recent ones, or all that a browser keeps.

use super::{card, line};
use crate::services::page::GAMES;
use crate::services::{Destination, Request, Services};
use crate::theme;
use egui::{Align2, FontId, Sense, Ui, vec2};
use lucide_icons::Icon;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct SavedGames {
    /// The one whose Delete has been pressed, until that is confirmed.
    deleting: Option<PathBuf>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn listed(services: &Services) -> Vec<PathBuf> {
    let mut games = match services.page {
        Some(_) => services.storage.children(Path::new(GAMES)),
        None => services.preferences.recent.clone(),
    };
    games.retain(|path| services.storage.exists(path));
    games
}

impl SavedGames {
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let (games, in_page) = (listed(services), services.page.is_some());
        let (caption, how) = match in_page {
            true => (
                "In this browser",
                "Games that you save are kept in this browser. You can also drop a game's zip or folder here, or a map of Tiled or LDtk with its pictures.",
            ),
            false => (
                "Recent",
                "Games that you open or save are listed here. You can also drop one on this window, or a map of Tiled or LDtk.",
            ),
        };
        ui.add_space(theme::GAP);
        ui.label(theme::caption(caption));
        if games.is_empty() {
            ui.weak(how);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in games {
            ui.horizontal(|ui| {
                let width = ui.available_width() - if in_page { 44.0 } else { 0.0 };
                if show_row(ui, &path, width, !in_page) {
                    services.requests.push(Request::Go(Destination::Open(path.clone())));
                }
                if in_page
                    && theme::icon_button(ui, Icon::Trash2, &format!("Delete {}", name_of(&path)))
                        .clicked()
                {
                    self.deleting = Some(path);
                }
            });
        }
        let Some(path) = self.deleting.take() else { return };
        let question = format!("Delete “{}” from this browser?", name_of(&path));
        match theme::confirm_loss(
            ui,
            &question,
            "It cannot be brought back, unless you have a zip of it.",
            "Delete",
        ) {
            Some(true) => services.storage.remove_all(&path),
            Some(false) => {}
            None => self.deleting = Some(path),
        }
    }
}

/// Says whether it was clicked.
fn show_row(ui: &mut Ui, path: &Path, width: f32, shows_path: bool) -> bool {
    let name = name_of(path);
    let row = card(ui, vec2(width, 30.0), &name, false, Sense::click());
    let left = row.rect.left_center();
    theme::paint_icon(ui.painter(), left + vec2(15.5, 0.0), Icon::Folder, 15.0, theme::WEAK);
    let words = |x: f32, words: &str, size: f32, color, width: f32| {
        line(
            ui,
            left + vec2(x, 0.0),
            Align2::LEFT_CENTER,
            words,
            FontId::proportional(size),
            color,
            width,
        );
    };
    words(32.0, &name, 13.5, theme::TEXT, 270.0);
    if shows_path {
        words(320.0, &path.to_string_lossy(), 12.0, theme::WEAK, width - 330.0);
    }
    row.clicked()
}
