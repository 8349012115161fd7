//! The Review panel: what the solver has found in the open level, each with a run to watch.

use super::{Action, PanelContext};
use crate::canvas::review::{safety_color, window_color};
use crate::command::Command;
use crate::project::game_proof::GameProofStatus;
use crate::services::review::ReviewService;
use crate::theme;
use crate::words::capitalised;
use egui::{
    Align, Color32, Frame, Label, Layout, Panel, Rect, RichText, ScrollArea, Sense, Sides, Ui,
    pos2, vec2,
};
use lucide_icons::Icon;
use std::sync::Arc;
use triptych_core::Vec2;
use triptych_core::base::math::{clock_time, seconds};
use triptych_core::model::terrain::CELLS;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::review::{Evidence, Mend, NoWin, Outcome, Piece, Review, Skip};

const NARROWEST_LISTED: usize = 5;
const MOST_LISTED: usize = 40;
const ROW_GAP: f32 = 3.0;

pub struct ReviewView<'a> {
    pub service: &'a mut ReviewService,
    /// The whole game's, unless that is being worked out, with the name of the level that it ends at.
    pub game_status: Option<(GameProofStatus, String)>,
    /// The moment of the route that the timeline is at.
    pub route_tick: Option<usize>,
}

/// One finding.
struct Row {
    icon: Icon,
    color: Color32,
    title: String,
    detail: String,
    at: Option<Vec2>,
    evidence: Option<Evidence>,
}

fn place(at: Vec2) -> String {
    let cell = CELLS.cell_at(at);
    format!("({}, {})", cell.x, cell.y)
}

fn sentence(clause: &str) -> String {
    format!("{}.", capitalised(clause))
}

impl Row {
    fn new(icon: Icon, color: Color32, title: impl Into<String>) -> Self {
        Self { icon, color, title: title.into(), detail: String::new(), at: None, evidence: None }
    }

    fn of_piece(icon: Icon, color: Color32, piece: &Piece, evidence: Option<&Evidence>) -> Self {
        let title = format!("{} at {}", piece.name, place(piece.at));
        Self { at: Some(piece.at), evidence: evidence.cloned(), ..Self::new(icon, color, title) }
    }

    fn show(self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal_top(|ui| {
            ui.add_sized([18.0, 20.0], Label::new(theme::icon(self.icon).color(self.color)));
            let width = ui.available_width() - if self.evidence.is_some() { 38.0 } else { 8.0 };
            ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(2.0);
                let title = Label::new(&self.title).wrap().sense(if self.at.is_some() {
                    Sense::click()
                } else {
                    Sense::hover()
                });
                let title = ui.add(title);
                if let Some(at) = self
                    .at
                    .filter(|_| title.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
                {
                    cx.actions.push(Action::LookAt(at));
                }
                if !self.detail.is_empty() {
                    ui.add(Label::new(RichText::new(&self.detail).small().weak()).wrap());
                }
            });
            let name = format!("Watch: {}", self.title);
            if let Some(evidence) =
                self.evidence.filter(|_| theme::icon_button(ui, Icon::Play, &name).clicked())
            {
                cx.actions.push(Action::Watch(evidence));
            }
        });
    }
}

struct Findings<'a, 'b> {
    review: &'a Review,
    cx: &'a mut PanelContext<'b>,
    is_done: bool,
    pointed_mend: Option<Mend>,
}

impl Findings<'_, '_> {
    fn heading(ui: &mut Ui, name: &str, help: &str) {
        ui.add_space(4.0);
        ui.label(theme::caption(name)).on_hover_text(help);
    }

    fn rows(&mut self, ui: &mut Ui, rows: impl ExactSizeIterator<Item = Row>) {
        let more = rows.len().saturating_sub(MOST_LISTED);
        rows.take(MOST_LISTED).for_each(|row| row.show(ui, self.cx));
        if more > 0 {
            ui.weak(format!("and {more} more, on the canvas"));
        }
    }

    fn mends(&mut self, ui: &mut Ui, mends: &[Mend]) {
        for mend in mends {
            ui.horizontal(|ui| {
                ui.add_space(24.0);
                let words = capitalised(&mend.words);
                let button =
                    egui::Button::new((theme::icon(Icon::Wrench).color(theme::ACCENT), &words));
                let button = ui.add(button.truncate()).accessible_name(&words);
                let button =
                    button.on_hover_text(format!("{words}. The level has been solved with this."));
                if button.hovered() {
                    self.pointed_mend = Some(mend.clone());
                }
                if button.clicked() {
                    self.cx.actions.push(Action::Mend(Box::new(mend.clone())));
                }
            });
        }
    }

    fn outcome(&mut self, ui: &mut Ui) {
        let row = match &self.review.outcome {
            None => Row::new(Icon::Search, theme::WEAK, "Looking for a way through…"),
            Some(Outcome::Solved(run)) if let Some(par) = self.review.par() => Row {
                detail: format!("That suggests a par of {}.", clock_time(par)),
                evidence: Some(Evidence { run: run.clone(), tick: 0 }),
                ..Row::new(
                    Icon::BadgeCheck,
                    theme::ACCENT,
                    format!("Won in {}", clock_time(run.inputs.0.len() as u32)),
                )
            },
            Some(Outcome::Solved(run)) => Row {
                evidence: Some(Evidence { run: run.clone(), tick: 0 }),
                ..Row::new(Icon::BadgeCheck, theme::ACCENT, "A portal is reached")
            },
            Some(Outcome::Impossible(why)) => {
                Row { detail: sentence(why), ..Row::new(Icon::Ban, theme::ERROR, "Impossible") }
            }
            Some(Outcome::Unknown(why)) => Row {
                detail: sentence(why),
                ..Row::new(Icon::CircleDashed, theme::WARNING, "No win found")
            },
        };
        row.show(ui, self.cx);
        self.mends(ui, &self.review.mends);
    }

    fn traps(&mut self, ui: &mut Ui) {
        let review = self.review;
        if review.traps.is_empty() && !(self.is_done && review.has_looked_for_traps) {
            return;
        }
        Self::heading(
            ui,
            "Traps",
            "Where a player can be alive, with no way to win and no death that helps.",
        );
        for trap in &review.traps {
            let (at, kind) =
                (CELLS.centre(trap.cell), if trap.is_certain { "Certain" } else { "Likely" });
            let row =
                Row::new(Icon::OctagonAlert, theme::ERROR, format!("{kind} trap at {}", place(at)));
            Row {
                detail: sentence(&trap.why),
                at: Some(at),
                evidence: Some(trap.way_in.clone()),
                ..row
            }
            .show(ui, self.cx);
            self.mends(ui, &trap.mends);
        }
        if review.traps.is_empty() {
            Row::new(Icon::Check, theme::ACCENT, "None found").show(ui, self.cx);
        }
    }

    fn treasure(&mut self, ui: &mut Ui) {
        let review = self.review;
        let summary = match &review.takes_all {
            Some(Some(run)) => Some(Row {
                evidence: Some(run.clone()),
                ..Row::new(Icon::Gem, theme::ACCENT, "One run takes it all")
            }),
            Some(None) if review.unreached.is_empty() => Some(Row {
                detail: "Each piece has been reached, but never all in one run.".into(),
                ..Row::new(Icon::Gem, theme::WARNING, "No run takes it all")
            }),
            Some(None) => None,
            None => return,
        };
        let name = if summary.is_some() { "Treasure" } else { "Unreached" };
        Self::heading(ui, name, "Whether all that can be collected can be had.");
        summary.into_iter().for_each(|row| row.show(ui, self.cx));
        self.rows(
            ui,
            review
                .unreached
                .iter()
                .map(|piece| Row::of_piece(Icon::Gem, theme::WARNING, piece, None)),
        );
    }

    fn pieces(&mut self, ui: &mut Ui) {
        let review = self.review;
        if !review.skippable.is_empty() {
            Self::heading(ui, "Can be skipped", "A winning run does without each of these.");
            let row = |Skip { piece, run, is_spare }: &Skip| {
                let color = if *is_spare { theme::WEAK } else { theme::WARNING };
                let detail = if *is_spare { "Another does instead." } else { "" }.into();
                Row { detail, ..Row::of_piece(Icon::FastForward, color, piece, Some(run)) }
            };
            self.rows(ui, review.skippable.iter().map(row));
        }
        if !review.checkpoints.is_empty() {
            Self::heading(
                ui,
                "From each checkpoint",
                "A run that dies there, if it can, and then wins.",
            );
            self.rows(
                ui,
                review.checkpoints.iter().map(|(piece, run)| match run {
                    Ok(run) => Row::of_piece(Icon::Flag, theme::ACCENT, piece, Some(run)),
                    Err(NoWin::Likely) => Row {
                        detail: "No win found from here.".into(),
                        ..Row::of_piece(Icon::FlagOff, theme::WARNING, piece, None)
                    },
                    Err(NoWin::Undecided) => Row {
                        detail: "Not decided in the work allowed.".into(),
                        ..Row::of_piece(Icon::CircleDashed, theme::WEAK, piece, None)
                    },
                }),
            );
        }
    }

    fn windows(&mut self, ui: &mut Ui, route: &Arc<Replay>) {
        if self.review.windows.is_empty() {
            return;
        }
        Self::heading(
            ui,
            "Narrowest timing windows",
            "For how many ticks in a row each jump or passage of the easiest route can be begun. A second has 60.",
        );
        if self.review.narrowest_windows().next().is_none() {
            Row::new(Icon::Timer, theme::SAFE, "All are a second or more").show(ui, self.cx);
        }
        for window in self.review.narrowest_windows().take(NARROWEST_LISTED) {
            let title =
                format!("{}: {} at {}", window.width(), window.noun(), place(window.from()));
            let evidence = Some(Evidence { run: route.clone(), tick: window.begins });
            Row {
                at: Some(window.from()),
                evidence,
                ..Row::new(Icon::Timer, window_color(window), title)
            }
            .show(ui, self.cx);
        }
    }

    /// A bar for each moment, as tall as the share that is not safe. A drag goes to that moment.
    fn safety(&mut self, ui: &mut Ui, route: &Arc<Replay>, now: Option<usize>) {
        let (review, length) = (self.review, route.inputs.0.len() as f32);
        let Some(worst) = review.least_safe().next() else { return };
        Self::heading(
            ui,
            "Safe space",
            "The share of the hero's space from which the next second can be survived.",
        );
        let (rect, chart) = ui.allocate_exact_size(
            vec2(ui.available_width() - 8.0, 48.0),
            Sense::CLICK | Sense::DRAG,
        );
        chart.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Safe space"));
        let (painter, x) =
            (ui.painter(), |tick: usize| egui::remap(tick as f32, 0.0..=length, rect.x_range()));
        painter.rect_filled(rect, 3, theme::WELL);
        let width = (rect.width() / review.safety.len() as f32).clamp(1.0, 6.0);
        for moment in &review.safety {
            let height = 2.0
                + (rect.height() - 2.0) * (1.0 - moment.share()) / (1.0 - worst.share()).max(0.25);
            let foot = pos2(x(moment.tick), rect.bottom());
            painter.rect_filled(
                Rect::from_two_pos(foot, foot + vec2(width, -height)),
                0,
                safety_color(moment),
            );
        }
        now.into_iter()
            .for_each(|tick| _ = painter.vline(x(tick), rect.y_range(), (1.5, theme::TEXT)));
        let dragged = chart
            .interact_pointer_pos()
            .map(|pos| egui::remap_clamp(pos.x, rect.x_range(), 0.0..=length));
        let go_to = |tick: usize| Evidence { run: route.clone(), tick };
        if let Some(moment) = dragged.and_then(|tick| review.safety_at(tick as usize)) {
            self.cx.actions.push(Action::ShowMoment(go_to(moment.tick)));
        }
        chart.on_hover_text("Drag to see where the hero would be hit");
        for moment in review.least_safe().take(3) {
            let title = format!(
                "{:.0}% safe at {:.1} s",
                100.0 * moment.share(),
                seconds(moment.tick as u32)
            );
            Row {
                evidence: Some(go_to(moment.tick)),
                ..Row::new(Icon::Shield, safety_color(moment), title)
            }
            .show(ui, self.cx);
        }
    }
}

fn show_game(ui: &mut Ui, game_status: Option<&(GameProofStatus, String)>, cx: &mut PanelContext) {
    let row = match game_status {
        Some((GameProofStatus::ByItsLevels, _)) => return,
        None => Row::new(Icon::LoaderCircle, theme::WEAK, "Checking"),
        Some((GameProofStatus::Finishes, _)) => {
            Row::new(Icon::BadgeCheck, theme::ACCENT, "Proven from title to ending")
        }
        Some((GameProofStatus::EndsAt(_), name)) => Row {
            detail: format!("No run from the title gets past “{name}”."),
            ..Row::new(Icon::CircleDashed, theme::WARNING, "Unproven")
        },
    };
    let is_unproven = matches!(game_status, Some((GameProofStatus::EndsAt(_), _)));
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        Findings::heading(
            ui,
            "The whole game",
            "Through its hubs and gates, with what each level hands on.",
        );
        row.show(ui, cx);
        let about = Command::ProveGame.about();
        if is_unproven && theme::button(ui, about.icon, about.label).clicked() {
            cx.services.run(Command::ProveGame);
        }
    };
    // Among the findings, its button would be pushed from under the pointer as they come.
    let foot = Panel::bottom("whole game").frame(Frame::new()).resizable(false);
    foot.exact_size(if is_unproven { 100.0 } else { 48.0 })
        .show(ui, |ui| ScrollArea::vertical().min_scrolled_height(0.0).show(ui, contents));
}

pub fn show(ui: &mut Ui, view: ReviewView, cx: &mut PanelContext) {
    let ReviewView { service, game_status, route_tick } = view;
    let Some(review) = service.review().cloned() else { return };
    let title = |ui: &mut Ui| {
        ui.label(theme::strong("Review"));
        // A spinner would draw frames all the while, and take a core from the review.
        ui.weak(if service.is_working() { "at work…" } else { "" });
    };
    if Sides::new()
        .show(ui, title, |ui| theme::icon_button(ui, Icon::X, "Close the review").clicked())
        .1
    {
        cx.services.run(Command::Review);
    }
    show_game(ui, game_status.as_ref(), cx);
    let mut findings =
        Findings { review: &review, cx, is_done: !service.is_working(), pointed_mend: None };
    ScrollArea::vertical().id_salt("review").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        ui.add_enabled_ui(!service.is_stale(), |ui| {
            findings.outcome(ui);
            findings.traps(ui);
            review.route().into_iter().for_each(|route| findings.windows(ui, route));
            review.route().into_iter().for_each(|route| findings.safety(ui, route, route_tick));
            findings.treasure(ui);
            findings.pieces(ui);
        });
    });
    if std::mem::replace(&mut service.pointed_mend, findings.pointed_mend) != service.pointed_mend {
        ui.ctx().request_repaint();
    }
}
