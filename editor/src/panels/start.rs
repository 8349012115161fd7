//! The start screen: templates, bundled games, recent games, and work left by a crash.

use super::saved_games::{self, SavedGames};
use super::{card, line};
use crate::command::Command;
use crate::project::recovery::RecoveredProject;
use crate::services::{Destination, Request, Services};
use crate::theme;
use crate::words::{capitalised, with_article};
use egui::{Align2, FontId, Frame, Rect, RichText, ScrollArea, Sense, Sides, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::rng::Rng;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::scene::{Item, Scene};
use triptych_player::frontend::Frontend;
use triptych_player::logging::OrLog;
use triptych_player::pack;
use triptych_player::pack::assets::Assets;
use triptych_player::pack::package::Package;

const WIDTH: f32 = 820.0;
const GAP: f32 = 12.0;
const MARGIN: f32 = 8.0;

pub struct Start {
    pub recovered_projects: Vec<RecoveredProject>,
    /// The one of them whose Discard has been pressed, until that is confirmed.
    discarding: Option<usize>,
    saved_games: SavedGames,
    templates: Vec<(Kind, Cover)>,
    bundled: Vec<(Package, Cover)>,
}

/// A card's picture, and the art that it needs if that is a game's own.
struct Cover {
    scene: Scene,
    assets: Option<Assets>,
}

impl Start {
    pub fn new() -> Self {
        let template = |kind: Kind| {
            let scene =
                kind.starter_level("", &mut Rng::new(0)).portrait(&Game::new(kind, "").tuning);
            (kind, Cover { scene, assets: None })
        };
        let titled = |package: Package| {
            let mut scene = Scene::new(triptych_core::vec2(800.0, 600.0), 0.0);
            scene.add(Item::Starfield);
            package.game.tuning.draw_title(&mut scene);
            (package, Cover { scene, assets: None })
        };
        let in_own_art = |package: Package| {
            let scene = Frontend::in_memory(package.clone()).scene();
            let assets = package.assets().or_warn("a bundled game's art was not read");
            (package, Cover { scene, assets })
        };
        let open = |pack| Package::new(pack).or_warn("a bundled game was not read");
        let mut bundled: Vec<_> =
            pack::bundled().into_iter().filter_map(open).map(titled).collect();
        bundled.shared_sort_by_key(|(package, _)| package.game.tuning.kind() as u8);
        bundled.extend(pack::templates().into_iter().filter_map(open).map(in_own_art));
        Self {
            recovered_projects: Vec::new(),
            discarding: None,
            saved_games: SavedGames::default(),
            templates: Kind::ALL.map(template).into(),
            bundled,
        }
    }

    pub fn bundled(&self, index: usize) -> &Package {
        &self.bundled[index].0
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::PANEL);
        let spare = ((ui.available_size() - vec2(WIDTH, 800.0)) / 2.0).max(vec2(20.0, 16.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(spare.y * 0.8);
            ui.horizontal(|ui| {
                ui.add_space(spare.x);
                ui.vertical(|ui| {
                    ui.set_width(ui.available_width().clamp(0.0, WIDTH));
                    ui.spacing_mut().item_spacing = vec2(GAP, 10.0);
                    show_heading(ui, services);
                    self.show_recovered_projects(ui, services);
                    if self.recovered_projects.is_empty() {
                        invite_to_tour(ui, services);
                    }
                    self.show_games(ui, services);
                    self.saved_games.show(ui, services);
                });
            });
        });
    }

    fn show_recovered_projects(&mut self, ui: &mut Ui, services: &mut Services) {
        for (index, recovered) in self.recovered_projects.iter().enumerate() {
            let minutes =
                recovered.when.map(|when| when.elapsed().unwrap_or_default().as_secs() / 60);
            let age = match minutes {
                None => "in this browser".to_owned(),
                Some(0) => "a moment ago".to_owned(),
                Some(minutes @ 1..120) => format!("{minutes} min ago"),
                Some(minutes @ 120..2880) => format!("{} hours ago", minutes / 60),
                Some(minutes) => format!("{} days ago", minutes / 1440),
            };
            let words = |ui: &mut Ui| {
                ui.label(theme::icon(Icon::LifeBuoy).color(theme::WARNING));
                ui.label(format!("Unsaved work on “{}” was left {age}.", recovered.title));
                recovered.home().path().map(|home| ui.weak(home.display().to_string()))
            };
            let buttons = |ui: &mut Ui| {
                if theme::primary(ui, Icon::History, "Recover").clicked() {
                    services.requests.push(Request::Go(Destination::Recover(index)));
                }
                if ui.button("Discard…").clicked() {
                    self.discarding = Some(index);
                }
            };
            Frame::new()
                .fill(theme::WELL)
                .corner_radius(8)
                .inner_margin(10)
                .show(ui, |ui| Sides::new().shrink_left().truncate().show(ui, words, buttons));
        }
        self.confirm_discarding(ui);
    }

    fn confirm_discarding(&mut self, ui: &Ui) {
        let Some(index) =
            self.discarding.take().filter(|index| *index < self.recovered_projects.len())
        else {
            return;
        };
        let title = &self.recovered_projects[index].title;
        match theme::confirm_loss(
            ui,
            &format!("Discard the unsaved work on “{title}”?"),
            "There is no other copy of it.",
            "Discard",
        ) {
            Some(true) => self.recovered_projects.remove(index).slot.clear(),
            Some(false) => {}
            None => self.discarding = Some(index),
        }
    }

    fn show_games(&self, ui: &mut Ui, services: &mut Services) {
        let new = self.templates.iter().map(|(kind, cover)| Choice {
            title: format!("New {}", kind.label()),
            about: "A small game, ready to play".into(),
            cover,
            destination: Destination::New(*kind),
        });
        show_choices(ui, "Start a game", new.collect(), services);
        let finished = self.bundled.iter().enumerate().map(|(index, (package, cover))| Choice {
            title: package.game.about.title.to_string(),
            about: capitalised(&with_article(package.game.tuning.kind().label())),
            cover,
            destination: Destination::Bundled(index),
        });
        show_choices(ui, "Or change a copy of a finished one", finished.collect(), services);
    }
}

struct Choice<'a> {
    title: String,
    about: String,
    cover: &'a Cover,
    destination: Destination,
}

/// One row of cards, as large as fit.
fn show_choices(ui: &mut Ui, caption: &str, choices: Vec<Choice>, services: &mut Services) {
    ui.add_space(theme::GAP);
    ui.label(theme::caption(caption));
    let width = ((WIDTH + GAP) / choices.len() as f32 - GAP - 2.0 * MARGIN).floor() - 1.0;
    let size = vec2(width, (width * 0.75).floor());
    ui.horizontal_wrapped(|ui| {
        for Choice { title, about, cover, destination } in choices {
            let card = card(ui, size + vec2(2.0 * MARGIN, 66.0), &title, false, Sense::click());
            let picture = Rect::from_min_size(card.rect.min + vec2(MARGIN, MARGIN), size);
            let (id, scene) = (card.id, &cover.scene);
            match &cover.assets {
                Some(assets) => services.graphics.with_assets(assets, |graphics| {
                    _ = graphics.show_fitted(ui, id, picture, scene, 8)
                }),
                None => _ = services.graphics.show_fitted(ui, id, picture, scene, 8),
            }
            let lines = [
                (9.0, &title, theme::bold_font(15.0), theme::TEXT),
                (30.0, &about, FontId::proportional(12.5), theme::WEAK),
            ];
            for (down, words, font, color) in lines {
                line(
                    ui,
                    picture.left_bottom() + vec2(2.0, down),
                    Align2::LEFT_TOP,
                    words,
                    font,
                    color,
                    width,
                );
            }
            if card.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                services.requests.push(Request::Go(destination));
            }
        }
    });
}

fn invite_to_tour(ui: &mut Ui, services: &mut Services) {
    if services.preferences.has_toured || !saved_games::listed(services).is_empty() {
        return;
    }
    let words = |ui: &mut Ui| {
        ui.label(theme::strong("New here?"));
        ui.label("Draw a level, play it, rewind it and have it proven, in under a minute.");
    };
    let about = Command::Tour.about();
    let button = |ui: &mut Ui| theme::primary(ui, about.icon, about.label).clicked();
    let frame = Frame::new().fill(theme::CHOSEN).corner_radius(8).inner_margin(10);
    if frame.show(ui, |ui| Sides::new().shrink_left().truncate().show(ui, words, button)).inner.1 {
        services.run(Command::Tour);
    }
}

fn show_heading(ui: &mut Ui, services: &mut Services) {
    let mut chosen = None;
    let name = |ui: &mut Ui| {
        let (logo, _) = ui.allocate_exact_size(vec2(68.0, 68.0), Sense::hover());
        services.graphics.show_icon(ui, logo, &"triptych".into());
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(4.0);
            ui.label(RichText::new("Triptych").font(theme::bold_font(32.0)));
            ui.label(RichText::new("Draw a level, press F5, ship one file.").size(14.0).weak());
        });
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 7.0);
        for (command, label) in [(Command::Import, "Import…"), (Command::Open, "Open…")] {
            chosen = chosen.or(theme::button(ui, command.about().icon, label)
                .on_hover_text(command.about().tooltip(ui.ctx()))
                .clicked()
                .then_some(command));
        }
    };
    Sides::new().height(68.0).show(ui, name, buttons);
    if let Some(command) = chosen {
        services.run(command);
    }
}
