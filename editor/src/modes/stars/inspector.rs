//! What a moon adds to the inspector: its words, curves and stages, and fitting its stars.

use super::pattern::{self, LONGEST_WORDS};
use crate::command::Command;
use crate::panels::Action;
use crate::panels::inspector::Form;
use crate::panels::widgets::row;
use crate::session::{EditSession, Selection};
use crate::theme;
use egui::{Key, RichText, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::games::registry::Object;
use triptych_core::games::stars::objects::{
    Band, BandKind, Form as Outline, Lettering, MOST_STAGES, Region, Shape,
};
use triptych_core::games::stars::{StarsSettings, stages};
use triptych_core::model::level::Settings;

/// The words of the selected region as they are being typed, which may not yet make a pattern.
#[derive(Default)]
pub struct Draft {
    /// The region's own, when this began.
    of: Lettering,
    typed: Lettering,
    error: Option<String>,
}

fn moon_mut(session: &mut EditSession) -> Option<&mut StarsSettings> {
    match &mut session.edit_level()?.settings {
        Settings::Stars(moon) => Some(moon),
        _ => None,
    }
}

fn show_new_words(ui: &mut Ui, session: &mut EditSession, words: &mut String, form: &mut Form) {
    let field =
        TextEdit::singleline(words).hint_text("Type a word").char_limit(LONGEST_WORDS).margin(5);
    let field = ui.add(field.desired_width(ui.available_width() - 52.0)).accessible_name("Word");
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_added = ui.button("Add").accessible_name("Add the word").clicked() || entered;
    if is_added && !words.trim().is_empty() {
        let font = form.document.game.about.font.clone();
        let lettering = Lettering { words: std::mem::take(words).trim().into(), font };
        match pattern::from_words(&lettering, form.cx.services.graphics.assets()) {
            Ok(region) => session.add(form.fresh, region.into()),
            Err(error) => form.cx.services.notices.fail(error),
        }
    }
}

/// Adds an object whose path has the fresh id, and takes up the pen to draw that.
fn add_along_path(object: Object, session: &mut EditSession, form: &mut Form) {
    let id = session.new_id();
    session.add(id, object);
    form.cx.actions.push(Action::DrawPath(form.fresh));
}

fn show_pattern_buttons(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    if theme::button(ui, Icon::Image, "Picture…")
        .on_hover_text("Trace a PNG or SVG. You can also drop one on the window.")
        .clicked()
    {
        form.cx.services.run(Command::AddAssets);
    }
    if theme::button(ui, Icon::PenTool, "Curve")
        .on_hover_text("Click out a curve: closed, it is filled; open, it is a stroke.")
        .clicked()
    {
        let curve = Shape { form: Outline::Curve, path: Some(form.fresh), ..Shape::default() };
        add_along_path(curve.into(), session, form);
    }
    let moon = form.level.and_then(|level| level.settings.get::<StarsSettings>());
    if moon.is_some_and(|moon| !moon.editing.fits)
        && theme::primary(ui, Icon::Sparkles, "Fit stars")
            .on_hover_text("The count and size of the stars will follow the pattern.")
            .clicked()
    {
        moon_mut(session).into_iter().for_each(|moon| moon.editing.fits = true);
        form.touched = Some("fit".into());
    }
}

fn show_band_buttons(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    for (kind, icon, help) in [
        (BandKind::Ridge, Icon::Mountain, "Click out a wall that stars must be swept round."),
        (BandKind::Current, Icon::Waves, "Click out a stream that carries stars along."),
        (BandKind::Wind, Icon::Wind, "Click out the way of a gust that scatters stars."),
    ] {
        if theme::button(ui, icon, kind.label()).on_hover_text(help).clicked() {
            add_along_path(Band::new(kind, form.fresh).into(), session, form);
        }
    }
}

fn show_stages(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let Some(level) = form.level else { return };
    let (mut all, shown) = (stages::all(level), stages::shown(level));
    let next =
        all.last().map(|last| last + 1).filter(|it| *it <= MOST_STAGES && all.contains(&shown));
    all.extend((!all.contains(&shown)).then_some(shown));
    all.sort_unstable();
    row(ui, "Stages", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut chosen = shown;
        for stage in all {
            ui.selectable_value(&mut chosen, stage, stage.to_string())
                .accessible_name(format!("Stage {stage}"));
        }
        if let Some(next) = next {
            ui.selectable_value(&mut chosen, next, "+")
                .accessible_name("Add a stage")
                .on_hover_text("What you add next appears only once this pattern has been formed.");
        }
        if chosen != shown {
            moon_mut(session).into_iter().for_each(|moon| moon.editing.stage = chosen);
            (session.selection, form.touched) = (Selection::default(), Some("stage".into()));
        }
    });
}

pub fn show_first(ui: &mut Ui, session: &mut EditSession, words: &mut String, form: &mut Form) {
    ui.label(theme::caption("Pattern"));
    ui.horizontal(|ui| show_new_words(ui, session, words, form));
    ui.horizontal_wrapped(|ui| show_pattern_buttons(ui, session, form));
    ui.horizontal_wrapped(|ui| show_band_buttons(ui, session, form));
    show_stages(ui, session, form);
    ui.separator();
}

pub fn show_words(ui: &mut Ui, region: &mut Region, draft: &mut Draft, form: &mut Form) {
    if draft.of != region.lettering {
        *draft =
            Draft { of: region.lettering.clone(), typed: region.lettering.clone(), error: None };
    }
    let before = draft.typed.clone();
    form.fields(ui, &mut draft.typed);
    if draft.typed != before {
        match pattern::reworded(region, &draft.typed, form.cx.services.graphics.assets()) {
            Ok(new) => (draft.of, draft.error, *region) = (new.lettering.clone(), None, new),
            Err(error) => draft.error = Some(error.to_string()),
        }
    }
    if let Some(error) = draft.error.as_ref().filter(|_| !draft.typed.words.trim().is_empty()) {
        ui.label(RichText::new(error).color(ui.visuals().error_fg_color));
    }
}
