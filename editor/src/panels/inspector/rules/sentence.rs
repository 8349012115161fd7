//! A trigger, a condition or an action as words and blanks, each of which is clicked to change it.

use super::menu::{self, Offer, Picked, is_open};
use crate::panels::inspector::form::{Form, text};
use crate::theme;
use crate::words::with_article;
use egui::{Button, Color32, Response, RichText, TextEdit, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::id::Link;
use triptych_core::base::limits;
use triptych_core::schema::{Asset, Choice, List, Phrase, Range, Target, Text, ValueMut, Variant};

pub struct Sentence<'a, 'b> {
    form: &'a mut Form<'b>,
    /// How many fields it has shown, which tells them apart.
    fields: usize,
    /// How many lists it is within.
    depth: usize,
}

/// A blank that is filled from a menu.
fn chip(ui: &mut Ui, words: &str, color: Color32) -> Response {
    ui.add(
        Button::new(RichText::new(words).color(color)).truncate().min_size(vec2(0.0, theme::ROW)),
    )
}

fn small_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let button = Button::new(theme::icon(icon).size(12.0).weak()).frame_when_inactive(false);
    ui.add(button.min_size(vec2(16.0, theme::ROW))).accessible_name(name).on_hover_text(name)
}

impl<'a, 'b> Sentence<'a, 'b> {
    pub fn new(form: &'a mut Form<'b>) -> Self {
        Self { form, fields: 0, depth: 0 }
    }

    pub fn clause(&mut self, ui: &mut Ui, value: ValueMut) {
        (ui.spacing_mut().button_padding.x, ui.style_mut().wrap_mode) =
            (4.0, Some(egui::TextWrapMode::Extend));
        if let ValueMut::Variant(variant) = value {
            self.variant(ui, variant, true);
        }
    }

    /// Its first words, or with none an arrow behind it, lead to its other variants.
    fn variant(&mut self, ui: &mut Ui, variant: &mut dyn Variant, is_clause: bool) {
        let (info, mut opener) = (variant.chosen(), None);
        for phrase in info.phrases() {
            match phrase {
                Phrase::Words(words) if opener.is_none() => {
                    let color = if is_clause { theme::TEXT } else { theme::ACCENT };
                    let button = Button::new(RichText::new(words).color(color))
                        .frame_when_inactive(!is_clause);
                    opener = Some(ui.add(button.min_size(vec2(0.0, theme::ROW))));
                }
                Phrase::Words(words) => _ = ui.label(RichText::new(words).color(theme::TEXT)),
                Phrase::Blank(key) => match variant.contents_mut() {
                    Some(ValueMut::Group(group)) => {
                        let field = group.fields_mut().into_iter().find(|field| field.key == key);
                        field
                            .into_iter()
                            .for_each(|field| self.blank(ui, field.label, field.value));
                    }
                    plain => plain.into_iter().for_each(|value| self.blank(ui, info.label, value)),
                },
            }
        }
        let opener = match opener {
            Some(opener) => opener,
            // Its blanks have arrows of their own, and it can be deleted.
            None if is_clause => return,
            None => small_button(ui, Icon::ChevronDown, "Something else"),
        };
        if opener.hovered() {
            self.form.help = format!("{}. {}", info.label, info.help);
        }
        if is_open(&opener) && menu::choose_variant(&opener, variant, true) {
            self.form.touched = Some("rule".into());
        }
    }

    fn blank(&mut self, ui: &mut Ui, label: &str, value: ValueMut) {
        let number = |range: &Range| 44.0 + 7.0 * self.form.measure(*range).1.name.len() as f32;
        let width = match &value {
            ValueMut::Whole(_, range)
            | ValueMut::Integer(_, range)
            | ValueMut::Number(_, range) => number(range),
            ValueMut::Flag(_) => theme::ROW,
            ValueMut::Pair(..) => 140.0,
            ValueMut::Text(_, Text::Asset(Asset::Picture)) => 130.0,
            ValueMut::Text(_, Text::Speech) => ui.max_rect().width() - 40.0,
            _ => 140.0,
        };
        match value {
            ValueMut::Variant(variant) => self.variant(ui, variant, false),
            ValueMut::Choice(choice) => self.choice(ui, choice),
            ValueMut::Link(link, target) => self.link(ui, link, target, None),
            ValueMut::List(mut list) => self.list(ui, &mut *list),
            value => {
                self.fields += 1;
                ui.allocate_ui(vec2(width, theme::ROW), |ui| {
                    let layout = egui::Layout::left_to_right(egui::Align::Center);
                    ui.scope_builder(
                        egui::UiBuilder::new().id_salt(self.fields).layout(layout),
                        |ui| {
                            ui.name_inputs(label, |ui| match value {
                                ValueMut::Text(words, Text::Speech) => text(
                                    ui,
                                    words,
                                    |it| TextEdit::multiline(it).desired_rows(1),
                                    width - 12.0,
                                ),
                                value => self.form.value(ui, label, value, width),
                            })
                        },
                    );
                });
            }
        }
    }

    fn choice(&mut self, ui: &mut Ui, choice: &mut dyn Choice) {
        let labels = choice.labels();
        let button = chip(ui, labels[choice.chosen()], theme::ACCENT);
        let offers = labels.iter().enumerate().map(|(index, label)| Offer {
            heading: "",
            label,
            help: "",
            is_chosen: index == choice.chosen(),
        });
        if let Some(Picked::Offer(index)) = menu::show(&button, &Vec::from_iter(offers), None) {
            choice.choose(index);
        }
    }

    /// With words for none, it need not be filled in.
    pub fn link(&mut self, ui: &mut Ui, link: &mut Link, target: Target, none: Option<&str>) {
        let noun = match target {
            Target::Entry(noun) | Target::Part(noun) | Target::PartId(noun) => noun,
            Target::Object(_) | Target::Path(_) | Target::Layer => "object",
        };
        let button = match link.map(|id| (id, self.form.name_of(target, id))) {
            None if let Some(words) = none => chip(ui, words, theme::WEAK),
            None => chip(ui, &format!("{noun}?"), theme::WARNING),
            Some((id, None)) => chip(ui, &format!("Missing: {id}"), theme::ERROR),
            Some((_, Some(name))) => chip(ui, &name, theme::ACCENT),
        };
        if !is_open(&button) {
            return;
        }
        let options = self.form.options(target);
        let links =
            Vec::from_iter(options.iter().map(|(id, _)| Some(*id)).chain(link.map(|_| None)));
        let labels = options.iter().map(|(_, name)| name.as_str()).chain([none.unwrap_or("None")]);
        let offers = labels.zip(&links).map(|(label, id)| Offer {
            heading: "",
            label,
            help: "",
            is_chosen: id == link,
        });
        let can_add = self.form.document.game.tuning.library(noun).is_some_and(|it| !it.is_full());
        let new = Some(noun).filter(|noun| can_add && *noun != "kind");
        match menu::show(&button, &Vec::from_iter(offers), new) {
            Some(Picked::Offer(index)) => *link = links[index],
            Some(Picked::New(name)) => {
                (*link, self.form.new_entry) = (Some(self.form.fresh), Some((noun, name)))
            }
            None => {}
        }
    }

    /// Conditions in brackets, or answers on lines of their own.
    fn list(&mut self, ui: &mut Ui, list: &mut dyn List) {
        let (noun, mut removed) = (list.noun(), None);
        let is_of_clauses = noun == "clause";
        if is_of_clauses {
            ui.weak("(");
        }
        self.depth += 1;
        for index in 0..list.count() {
            match list.item(index) {
                Some(ValueMut::Variant(variant)) => self.variant(ui, variant, true),
                Some(ValueMut::Group(group)) => {
                    ui.end_row();
                    for field in group.fields_mut() {
                        ui.label(field.label);
                        self.blank(ui, field.label, field.value);
                    }
                }
                _ => {}
            }
            removed =
                removed.or(small_button(ui, Icon::X, "Remove this").clicked().then_some(index));
        }
        removed.into_iter().for_each(|index| list.remove(index));
        self.depth -= 1;
        if self.depth < limits::NESTING {
            let button = match is_of_clauses {
                true => small_button(ui, Icon::Plus, "Add a condition here"),
                false => super::add_button(ui, list, noun)
                    .accessible_name(format!("Add {}", with_article(noun))),
            };
            super::add_from_menu(&button, list, self.form);
        }
        if is_of_clauses {
            ui.weak(")");
        }
    }
}
