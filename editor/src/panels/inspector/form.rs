//! Turns the description of some settings into rows of widgets.

use super::number::number;
use crate::panels::widgets::{dropdown, row, section};
use crate::panels::{Action, PanelContext};
use crate::project::document::Document;
use crate::theme;
use crate::words::{capitalised, with_article};
use egui::{Frame, RichText, Sides, TextEdit, TextStyle, Ui, WidgetText, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use triptych_core::base::id::Id;
use triptych_core::model::game::Sheet;
use triptych_core::model::level::Level;
use triptych_core::model::titles::Titles;
use triptych_core::schema;
use triptych_core::schema::{
    Field, Fields, List, Pair, Part, Phrase, Range, ShownUnit, Text, Value, ValueMut, Variant,
};
use triptych_core::{SmolStr, Vec2};

pub const ICON_BUTTON: f32 = 29.0;

pub struct Form<'a> {
    pub document: &'a Document,
    pub level: Option<&'a Level>,
    /// Of its objects, where they are not known by their cells.
    pub titles: Option<&'a Titles>,
    pub cx: PanelContext<'a>,
    /// A copy of the game's, for picture fields to edit.
    pub sheets: BTreeMap<SmolStr, Sheet>,
    /// An id that nothing has yet.
    pub fresh: Id,
    /// Whether a path decides the place of the object that is shown.
    pub pinned: bool,
    /// Of the kind or the level that is shown, for links to choose among.
    pub parts: Vec<Part>,
    /// The noun and the name of an entry that a link has asked for, under the fresh id.
    pub new_entry: Option<(&'static str, String)>,
    pub opens_groups: bool,
    /// The label of the field that the pointer or the keyboard is on.
    pub touched: Option<SmolStr>,
    pub help: String,
}

pub(super) fn text(
    ui: &mut Ui,
    value: &mut SmolStr,
    edit: impl FnOnce(&mut String) -> TextEdit<'_>,
    width: f32,
) {
    let mut typed = value.to_string();
    if ui.add(edit(&mut typed).desired_width(width).margin(vec2(6.0, 4.0))).changed() {
        *value = typed.into();
    }
}

fn explain(field: &Field<ValueMut>, cell: Option<f32>) -> String {
    let range = match &field.value {
        ValueMut::Whole(_, range)
        | ValueMut::Number(_, range)
        | ValueMut::Pair(_, Pair::Size(range)) => {
            format!("From {}.", range.shown(cell).span(*range))
        }
        ValueMut::Pair(_, Pair::Place) => {
            format!("In {} from the top left.", Pair::Place.range().shown(cell).name)
        }
        _ => String::new(),
    };
    format!("{}: {} {range}", field.label, field.help)
        .replace("  ", " ")
        .trim_end_matches([':', ' '])
        .to_owned()
}

impl<'a> Form<'a> {
    pub fn new(document: &'a Document, level: &str, cx: PanelContext<'a>, fresh: Id) -> Self {
        let (level, sheets) =
            (document.level(level).map(AsRef::as_ref), document.game.sheets.clone());
        Self {
            document,
            level,
            titles: None,
            cx,
            sheets,
            fresh,
            pinned: false,
            parts: Vec::new(),
            new_entry: None,
            opens_groups: false,
            touched: None,
            help: String::new(),
        }
    }

    fn cell(&self) -> Option<f32> {
        self.document.game.tuning.kind().cell()
    }

    /// A range, with the unit that this game shows it in.
    pub(super) fn measure(&self, range: Range) -> (Range, ShownUnit) {
        (range, range.shown(self.cell()))
    }

    fn pair(&self, ui: &mut Ui, value: &mut Vec2, range: Range, label: &str, width: f32) {
        let (measure, gap) = (self.measure(range), ui.spacing().item_spacing.x);
        let unit = RichText::new(measure.1.name).small().weak();
        let unit = WidgetText::from(unit).into_galley(ui, None, f32::INFINITY, TextStyle::Small);
        let each = (width - unit.size().x - 2.0 * gap) / 2.0;
        number(ui, &mut value.x, measure, false, each).accessible_name(format!("{label} x"));
        number(ui, &mut value.y, measure, false, each).accessible_name(format!("{label} y"));
        ui.label(unit);
    }

    pub fn fields(&mut self, ui: &mut Ui, settings: &mut dyn Fields) {
        let picture = schema::get::<SmolStr>(settings, "picture").cloned();
        for field in settings.fields_mut().into_iter().filter(|field| field.shown) {
            match (field.key, field.value, &picture) {
                ("tag", ValueMut::Text(tag, _), Some(picture)) => self.tag(ui, picture, tag),
                (_, value, _) => self.field(ui, Field { value, ..field }),
            }
        }
    }

    /// A choice of variant, over the settings of the one that is chosen.
    fn variant(&mut self, ui: &mut Ui, label: &str, variant: &mut dyn Variant) {
        let (shown, mut picked) = (RichText::new(variant.chosen().label), None);
        row(ui, label, |ui| {
            dropdown(ui, shown, ui.available_width(), |ui| {
                for (index, option) in variant.options().into_iter().enumerate() {
                    let is_chosen = option.key == variant.chosen().key;
                    picked = picked.or(ui
                        .selectable_label(is_chosen, option.label)
                        .clicked()
                        .then_some(index));
                }
            })
        });
        picked.into_iter().for_each(|index| variant.choose(index));
        let (help, first) = (variant.chosen().help, variant.chosen().phrases().next());
        let label = &if let Some(Phrase::Words(words)) = first {
            capitalised(words)
        } else {
            "Value".into()
        };
        match variant.contents_mut() {
            Some(ValueMut::Group(group)) => self.fields(ui, group),
            Some(value) => self.field(ui, Field { key: "", label, help, shown: true, value }),
            None => {}
        }
    }

    pub fn field(&mut self, ui: &mut Ui, field: Field<ValueMut>) {
        let (label, help) = (field.label, explain(&field, self.cell()));
        let had_help = !self.help.is_empty();
        let area = ui.push_id(label, |ui| match field.value {
            ValueMut::Group(group) => {
                section(ui, label, self.opens_groups, |ui| self.fields(ui, group))
            }
            ValueMut::Appearance(figure) => section(ui, label, true, |ui| {
                self.figure(ui, figure);
                // The fields that follow are not the look's.
                ui.separator();
            }),
            ValueMut::List(list) => self.list(ui, label, list),
            ValueMut::Variant(variant) => self.variant(ui, label, variant),
            ValueMut::Script(script) => row(ui, label, |ui| {
                let words = match rule_count(script) {
                    0 => "Add rules…".to_owned(),
                    1 => "1 rule…".to_owned(),
                    count => format!("{count} rules…"),
                };
                if ui
                    .add_sized([ui.available_width(), theme::ROW], egui::Button::new(words))
                    .clicked()
                {
                    self.cx.actions.push(Action::EditRule(None));
                }
            }),
            ValueMut::Library(_) | ValueMut::Seed(_) => {}
            ValueMut::Text(value, Text::Paragraph | Text::Speech) => {
                let name = ui.label(RichText::new(label).weak());
                ui.label_inputs_by(name.id, |ui| {
                    text(
                        ui,
                        value,
                        |typed| TextEdit::multiline(typed).desired_rows(2),
                        f32::INFINITY,
                    )
                });
            }
            value => row(ui, label, |ui| self.value(ui, label, value, ui.available_width())),
        });
        let rect = area.response.rect;
        let focused =
            ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        if focused.is_some_and(|field| rect.contains_rect(field.rect))
            || (self.touched.is_none() && ui.rect_contains_pointer(rect))
        {
            self.touched.get_or_insert_with(|| label.into());
        }
        if !had_help && self.help.is_empty() && ui.rect_contains_pointer(rect.expand(2.5)) {
            self.help = help;
        }
    }

    pub(super) fn value(&mut self, ui: &mut Ui, label: &str, value: ValueMut, width: f32) {
        match value {
            // So few are quicker to click than to drag to.
            ValueMut::Whole(value, range) if range.max - range.min < 4.0 => {
                for choice in range.min as u32..=range.max as u32 {
                    ui.selectable_value(value, choice, format!(" {choice} "))
                        .accessible_name(format!("{label}: {choice}"));
                }
            }
            ValueMut::Whole(value, range) => {
                _ = number(ui, value, self.measure(range), true, width).accessible_name(label)
            }
            ValueMut::Integer(value, range) => {
                _ = number(ui, value, self.measure(range), true, width).accessible_name(label)
            }
            ValueMut::Number(value, range) => {
                _ = number(ui, value, self.measure(range), true, width).accessible_name(label)
            }
            ValueMut::Flag(value) => _ = theme::checkbox(ui, value, ""),
            ValueMut::Pair(_, Pair::Place) if self.pinned => _ = ui.weak("Set by its path"),
            ValueMut::Pair(value, kind) => self.pair(ui, value, kind.range(), label, width),
            ValueMut::Offset(Some(offset)) => {
                self.pair(ui, offset, Range { unit: "px", ..Pair::Place.range() }, label, width)
            }
            ValueMut::Offset(_) => _ = ui.weak("Automatic"),
            ValueMut::Text(name, Text::Asset(kind)) => self.asset(ui, name, kind, width),
            ValueMut::Text(file, Text::Level) => self.other_level(ui, file, width),
            ValueMut::Text(value, _) => text(ui, value, |typed| TextEdit::singleline(typed), width),
            ValueMut::Link(link, target) => self.link(ui, link, target, width),
            ValueMut::Color(color) => {
                _ = ui.color_edit_button_srgba_unmultiplied(&mut color.0).accessible_name(label)
            }
            ValueMut::Choice(choice) => {
                let (options, mut chosen) = (choice.labels(), choice.chosen());
                dropdown(ui, RichText::new(options[chosen]), width, |ui| {
                    options.iter().enumerate().for_each(|(index, option)| {
                        _ = ui.selectable_value(&mut chosen, index, *option)
                    });
                });
                choice.choose(chosen);
            }
            ValueMut::Appearance(_)
            | ValueMut::Group(_)
            | ValueMut::Script(_)
            | ValueMut::Variant(_)
            | ValueMut::List(_)
            | ValueMut::Library(_)
            | ValueMut::Seed(_) => {}
        }
    }

    fn list(&mut self, ui: &mut Ui, label: &str, mut list: Box<dyn List + '_>) {
        let (mut removed, mut added, noun) = (None, false, capitalised(list.noun()));
        let of_groups = list.count() > 0 && matches!(list.item(0), Some(ValueMut::Group(_)));
        for index in 0..list.count() {
            ui.push_id(index, |ui| match list.item(index) {
                Some(ValueMut::Group(group)) => {
                    let name = format!("{noun} {}", index + 1);
                    Frame::new()
                        .fill(theme::WELL)
                        .corner_radius(theme::RADIUS)
                        .inner_margin(6)
                        .show(ui, |ui| {
                            ui.visuals_mut().extreme_bg_color = theme::PANEL;
                            let remove = |ui: &mut Ui| {
                                theme::icon_button(
                                    ui,
                                    Icon::X,
                                    &format!("Remove {}", name.to_lowercase()),
                                )
                                .clicked()
                            };
                            removed = removed.or(Sides::new()
                                .show(ui, |ui| ui.label(theme::strong(&name)), remove)
                                .1
                                .then_some(index));
                            self.fields(ui, group);
                        });
                }
                Some(value) => row(ui, if index == 0 { label } else { "" }, |ui| {
                    ui.name_inputs(format!("{label} {}", index + 1), |ui| {
                        self.value(ui, label, value, ui.available_width() - ICON_BUTTON)
                    });
                    removed = removed.or(theme::icon_button(
                        ui,
                        Icon::X,
                        &format!("Remove from {}", label.to_lowercase()),
                    )
                    .clicked()
                    .then_some(index));
                }),
                None => {}
            });
        }
        row(ui, if list.count() == 0 { label } else { "" }, |ui| {
            let words = if of_groups {
                format!("Add {}", with_article(list.noun()))
            } else {
                "Add".to_owned()
            };
            let button = egui::Button::new((
                theme::icon(Icon::Plus).size(12.0).weak(),
                RichText::new(words).small().weak(),
            ))
            .frame_when_inactive(false)
            .small();
            added = ui
                .add(button)
                .accessible_name(format!("Add to {}", label.to_lowercase()))
                .clicked();
        });
        if let Some(index) = removed {
            list.remove(index);
        }
        if added {
            list.add();
        }
    }
}

/// How many rules a script has.
fn rule_count(script: &dyn Fields) -> usize {
    let in_state =
        |state: &Value| if let Value::Group(state) = state { rule_count(*state) } else { 0 };
    let counts = script.fields().into_iter().map(|field| match (field.key, field.value) {
        ("rules", Value::List(rules)) => rules.len(),
        ("states", Value::List(states)) => states.iter().map(in_state).sum(),
        _ => 0,
    });
    counts.sum()
}
