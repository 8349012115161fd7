//! The top of a moon's page: fitting its stars, and making a pattern from a word or a picture.

use super::pattern;
use crate::command::Command;
use crate::panels::Action;
use crate::panels::inspector::Form;
use crate::session::EditSession;
use crate::theme;
use egui::{Key, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::games::stars::objects::{Form as Outline, Shape};

const LONGEST_WORDS: usize = 40;

pub fn show(ui: &mut Ui, session: &mut EditSession, words: &mut String, form: &mut Form) {
    ui.label(theme::caption("Pattern"));
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(words)
            .hint_text("Type a word")
            .char_limit(LONGEST_WORDS)
            .margin(5);
        let field =
            ui.add(field.desired_width(ui.available_width() - 52.0)).accessible_name("Word");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if (ui.button("Add").accessible_name("Add the word").clicked() || entered)
            && !words.trim().is_empty()
        {
            match pattern::from_words(&std::mem::take(words)) {
                Ok(region) => session.add(form.fresh, region.into()),
                Err(error) => form.cx.services.notices.fail(error),
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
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
            let id = session.new_id();
            session.add(
                id,
                Shape { form: Outline::Curve, path: Some(form.fresh), ..Shape::default() }.into(),
            );
            form.cx.actions.push(Action::DrawPath(form.fresh));
        }
        if theme::primary(ui, Icon::Sparkles, "Fit stars")
            .on_hover_text("Sets the count and size of the stars for this pattern.")
            .clicked()
        {
            pattern::fit_stars(session);
            form.touched = Some("fit".into());
        }
    });
    ui.separator();
}
