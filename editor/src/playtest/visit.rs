//! A level that came in a link, played in the whole window against its proof.

use super::ghost::Ghost;
use super::input::Listener;
use crate::services::Services;
use crate::services::graphics::size_of;
use crate::theme;
use egui::{Align2, Area, CentralPanel, Frame, Label, Margin, Panel, RichText, Sides, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::SmolStr;
use triptych_core::base::math::seconds;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;
use triptych_player::files::FileError;
use triptych_player::frontend::{Frontend, Screen};
use triptych_player::input::InputEvent;
use triptych_player::input::controls::Device;
use triptych_player::pack::assets::Assets;
use triptych_player::pack::package::Package;
use triptych_player::saves::Memory;

/// The ticks for which play goes on once it is decided. The game's own screens would come next.
const AFTERMATH: f32 = 24.0;

#[derive(Clone, Copy)]
enum Phase {
    Ready,
    Playing,
    /// After a run of so many ticks, and for how long it has been.
    Decided {
        has_won: bool,
        ticks: usize,
        since: f32,
    },
}

pub enum VisitChoice {
    Remix,
    Leave,
}

pub struct Visit {
    pub package: Package,
    assets: Assets,
    name: SmolStr,
    frontend: Frontend,
    ghost: Option<Ghost>,
    phase: Phase,
    device: Device,
    listener: Listener,
}

fn begin(package: &Package, ghost: Option<&Ghost>, device: Device) -> Result<Frontend, FileError> {
    // A race is fair only with the ghost's seed.
    let setup = ghost.map_or_else(Setup::default, |ghost| ghost.run.setup.clone());
    let file = package.game.levels.first().cloned().unwrap_or_default();
    let mut frontend =
        Frontend::for_level(package.clone(), &file, None, Box::new(Memory::default()), setup)?;
    frontend.set_device(device);
    Ok(frontend)
}

fn time(ticks: usize) -> String {
    format!("{:.1} s", seconds(ticks as u32))
}

impl Visit {
    pub fn new(package: Package, device: Device) -> Result<Self, FileError> {
        let file = package.game.levels.first().cloned().unwrap_or_default();
        let (level, tuning) = (package.level(&file)?, &package.game.tuning);
        let proof = package.proof(&file)?.filter(|proof| proof.is_fair(&level));
        let ghost = proof.map(|proof| Ghost::new(proof, &level, tuning));
        Ok(Self {
            assets: package.assets()?,
            name: format!("{} · {}", level.name, package.game.about.title)
                .replace(char::is_control, " ")
                .into(),
            frontend: begin(&package, ghost.as_ref(), device)?,
            ghost,
            phase: Phase::Ready,
            device,
            listener: Listener::with_fingers(),
            package,
        })
    }

    fn restart(&mut self, services: &mut Services) {
        match begin(&self.package, self.ghost.as_ref(), self.device) {
            Ok(frontend) => (self.frontend, self.phase) = (frontend, Phase::Ready),
            Err(error) => services.notices.fail(error),
        }
        services.audio.hush();
    }

    /// How the race stands.
    pub fn status_text(&self) -> String {
        let ghost = self.ghost.as_ref().map(Ghost::ticks);
        match (self.phase, ghost) {
            (Phase::Ready | Phase::Playing, Some(ghost)) => {
                format!("Race the ghost, which takes {}", time(ghost))
            }
            (Phase::Ready | Phase::Playing, None) => "Nobody has set a time yet".into(),
            (Phase::Decided { has_won: false, .. }, _) => "Not this time".into(),
            (Phase::Decided { ticks, .. }, None) => format!("Won in {}", time(ticks)),
            (Phase::Decided { ticks, .. }, Some(ghost)) => {
                let side = if ticks <= ghost { "ahead of" } else { "behind" };
                format!("Won in {}, {} {side} the ghost", time(ticks), time(ticks.abs_diff(ghost)))
            }
        }
    }

    /// `covered` says that a dialog is open over it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        covered: bool,
    ) -> Option<VisitChoice> {
        services.graphics.set_assets(self.assets.clone());
        services.audio.set_assets(&self.assets);
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 5));
        let choice =
            Panel::top("visit").frame(frame).show(ui, |ui| self.show_bar(ui, services)).inner;
        CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.max_rect();
            self.play(ui, services, covered);
            let scene = self.frontend.scene();
            let id = egui::Id::unique("visit's canvas");
            self.listener.view = Some(services.graphics.show_fitted(ui, id, rect, &scene, 0));
            if self.frontend.hides_pointer()
                && ui.rect_contains_pointer(rect)
                && matches!(self.phase, Phase::Playing)
            {
                ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            }
            self.show_card(ui);
        });
        choice
    }

    fn show_bar(&mut self, ui: &mut Ui, services: &mut Services) -> Option<VisitChoice> {
        ui.spacing_mut().interact_size.y = 30.0;
        let own = self.frontend.run().map_or(0, |run| run.ticks());
        let ghost =
            self.ghost.as_ref().map(|ghost| format!("   ·   Ghost {}", time(ghost.ticks())));
        let words = |ui: &mut Ui| {
            ui.weak(format!("You {}{}", time(own), ghost.unwrap_or_default()));
            ui.separator();
            ui.add(Label::new(theme::strong(self.name.as_str())).truncate());
        };
        let buttons = |ui: &mut Ui| {
            let leave = theme::icon_button(ui, Icon::X, "Go to the editor");
            let remix = theme::primary(ui, Icon::Pencil, "Remix")
                .on_hover_text("Opens a copy in the editor");
            let again = theme::icon_button(ui, Icon::RotateCcw, "Start again");
            // Space and Enter are the game's, and must not press a button again.
            again.surrender_focus();
            [leave, remix, again].map(|button| button.clicked())
        };
        let [leave, remix, again] =
            Sides::new().shrink_left().truncate().show(ui, words, buttons).1;
        if again {
            self.restart(services);
        }
        remix.then_some(VisitChoice::Remix).or(leave.then_some(VisitChoice::Leave))
    }

    fn play(&mut self, ui: &Ui, services: &mut Services, covered: bool) {
        let (passed, rect) = (self.listener.ticks_passed(ui), ui.max_rect());
        let ticks = if covered { 0.0 } else { passed };
        self.frontend.set_window_size(size_of(rect));
        for event in self
            .listener
            .input_events(ui, rect, &mut services.pads)
            .into_iter()
            .filter(|_| !covered)
        {
            self.device = event.device().unwrap_or(self.device);
            let goes_again = matches!(
                &event,
                InputEvent::Click(_) | InputEvent::Pad(_, _, true) | InputEvent::Touch(_, None)
            ) || event == InputEvent::Key("Enter".into(), true);
            match self.phase {
                Phase::Ready if event.device().is_some() => self.phase = Phase::Playing,
                Phase::Ready if event == InputEvent::FocusLost => continue,
                Phase::Decided { since, .. } if goes_again && since > 3.0 * AFTERMATH => {
                    return self.restart(services);
                }
                Phase::Decided { .. } => continue,
                Phase::Ready | Phase::Playing => {}
            }
            self.frontend.handle_event(event);
        }
        let is_moving = match &mut self.phase {
            Phase::Ready => false,
            Phase::Playing => true,
            Phase::Decided { since, .. } => {
                *since += ticks;
                *since < AFTERMATH
            }
        };
        if is_moving {
            self.frontend.advance(ticks, services.audio.mixer(ui.ctx(), &self.assets));
        }
        // A gamepad wakes nothing.
        ui.ctx().request_repaint_after_secs(if is_moving { 0.0 } else { 0.1 });
        let has_left = self.frontend.wants_to_quit() || self.frontend.is_on(Screen::Title);
        let Some(run) = self.frontend.run().filter(|_| !has_left) else {
            if has_left {
                self.restart(services);
            }
            return;
        };
        let (status, ticks) = (run.world().status(), run.ticks());
        if matches!(self.phase, Phase::Playing) && status != Status::Running {
            self.phase = Phase::Decided { has_won: status != Status::Lost, ticks, since: 0.0 };
        }
        self.frontend
            .show_ghost(self.ghost.as_mut().map(|ghost| ghost.at(ticks)).unwrap_or_default());
    }

    fn show_card(&self, ui: &Ui) {
        let advice = match (self.phase, self.device == Device::Touch) {
            (Phase::Playing, _) => return,
            (Phase::Ready, true) => "Tap to start".into(),
            (Phase::Ready, false) => format!(
                "{}\nAny key or a click starts",
                super::level::controls_hint(&self.package.game.tuning)
            ),
            (Phase::Decided { .. }, true) => "Tap to go again".into(),
            (Phase::Decided { .. }, false) => "Enter or a click goes again".into(),
        };
        let area = Area::new(egui::Id::unique("visit's card"))
            .interactable(false)
            .order(egui::Order::Middle);
        area.anchor(Align2::CENTER_CENTER, vec2(0.0, -30.0)).show(ui.ctx(), |card| {
            Frame::window(ui.style()).show(card, |card| {
                card.set_width(460.0_f32.min(ui.max_rect().width() - 60.0));
                card.vertical_centered(|card| {
                    card.style_mut().interaction.selectable_labels = false;
                    card.label(RichText::new(self.status_text()).font(theme::bold_font(20.0)));
                    card.add_space(4.0);
                    card.weak(advice);
                });
            });
        });
    }
}
