//! The editor of a script: its states, and their rules as sentences. It knows them only by their
//! description, and so serves any game's.

mod menu;
mod sentence;

use super::form::{Form, ICON_BUTTON, text};
use crate::theme;
use crate::words::with_article;
use egui::{Align, Button, Frame, Layout, Popup, RichText, Stroke, TextEdit, Ui, vec2};
use lucide_icons::Icon;
use sentence::Sentence;
use triptych_core::base::id::Link;
use triptych_core::base::limits;
use triptych_core::schema::{self, Fields, List, ValueMut};
use triptych_core::sim::rules::RuleAt;

/// The rule that is pointed out, and whether it has yet to be scrolled to.
type Pointed = Option<(RuleAt, bool)>;

pub fn show(
    ui: &mut Ui,
    script: &mut dyn Fields,
    kind: Link,
    pointed: &mut Pointed,
    form: &mut Form,
) {
    let has_states = form.parts.iter().any(|part| part.noun == "state");
    for field in script.fields_mut() {
        match (field.key, field.value) {
            ("rules", ValueMut::List(mut rules)) => {
                ui.label(theme::caption(if has_states { "Rules in every state" } else { "Rules" }));
                show_rules(ui, &mut *rules, RuleAt { kind, ..RuleAt::default() }, pointed, form);
            }
            ("states", ValueMut::List(mut states)) => {
                show_states(ui, &mut *states, kind, pointed, form)
            }
            _ => {}
        }
    }
}

fn add_button(ui: &mut Ui, list: &dyn List, words: &str) -> egui::Response {
    let label = (theme::icon(Icon::Plus).size(12.0).weak(), RichText::new(words).weak());
    ui.add_enabled(!list.is_full(), Button::new(label).frame_when_inactive(false))
        .accessible_name(words)
}

fn show_states(
    ui: &mut Ui,
    states: &mut dyn List,
    kind: Link,
    pointed: &mut Pointed,
    form: &mut Form,
) {
    let mut change = None;
    for index in 0..states.count() {
        let Some(ValueMut::Group(state)) = states.item(index) else { continue };
        let at = RuleAt { kind, state: schema::get(state, "id").copied().flatten(), index: 0 };
        ui.add_space(theme::GAP);
        ui.separator();
        ui.push_id(index, |ui| {
            let (rules, heading): (Vec<_>, Vec<_>) =
                state.fields_mut().into_iter().partition(|field| field.key == "rules");
            ui.horizontal(|ui| {
                ui.label(theme::caption(if index == 0 { "First state" } else { "State" }));
                for field in heading.into_iter().filter(|field| field.shown) {
                    match field.value {
                        ValueMut::Text(name, _) => ui.name_inputs("Name of the state", |ui| {
                            text(ui, name, |it| TextEdit::singleline(it), 120.0)
                        }),
                        ValueMut::Link(clip, target) if kind.is_some() => {
                            ui.weak("shows");
                            Sentence::new(form).link(ui, clip, target, Some("its usual clip"));
                        }
                        _ => {}
                    }
                }
                change = change.or(show_arranging(ui, "state").map(|how| (how, index)));
            });
            for field in rules {
                if let ValueMut::List(mut rules) = field.value {
                    show_rules(ui, &mut *rules, at, pointed, form);
                }
            }
        });
    }
    arrange(states, change, form);
    ui.separator();
    let help =
        "With states, it follows other rules at other times: up and down, or a boss's phases.";
    if add_button(ui, states, "Add a state").on_hover_text(help).clicked() {
        states.add_default();
        form.touched = Some("new state".into());
    }
}

fn show_rules(
    ui: &mut Ui,
    rules: &mut dyn List,
    at: RuleAt,
    pointed: &mut Pointed,
    form: &mut Form,
) {
    let mut change = None;
    for index in 0..rules.count() {
        let Some(ValueMut::Group(rule)) = rules.item(index) else { continue };
        let here = RuleAt { index: index as u8, ..at };
        let pointed = pointed.as_mut().filter(|(rule, _)| *rule == here);
        let edge = Stroke::new(1.0, if pointed.is_some() { theme::RULE } else { theme::LINE });
        let frame = Frame::new()
            .fill(theme::WELL)
            .stroke(edge)
            .corner_radius(theme::RADIUS)
            .inner_margin(6);
        let card = ui.push_id(index, |ui| frame.show(ui, |ui| show_rule(ui, rule, index, form)));
        change = change.or(card.inner.inner.map(|how| (how, index)));
        if pointed.is_some_and(|(_, is_new)| std::mem::take(is_new)) {
            card.response.scroll_to_me(Some(Align::Center));
        }
    }
    arrange(rules, change, form);
    let button = add_button(ui, rules, "Add a rule");
    add_from_menu(&button, rules, form);
}

fn first_value(item: ValueMut) -> Option<ValueMut> {
    match item {
        ValueMut::Group(group) => group.fields_mut().into_iter().next().map(|field| field.value),
        item => Some(item),
    }
}

/// Offers the variants that a new item of a list, or its first field, can have.
fn add_from_menu(button: &egui::Response, list: &mut dyn List, form: &mut Form) {
    if !menu::is_open(button) {
        return;
    }
    // Only an item can tell what its variants are, so one is added and then taken back.
    let count = list.count();
    let is_kept = list.add_default().is_some_and(|item| match first_value(item) {
        Some(ValueMut::Variant(variant)) => menu::choose_variant(button, variant, false),
        _ => button.clicked(),
    });
    match is_kept {
        true => form.touched = Some("rule".into()),
        false => list.remove(count),
    }
}

fn show_rule(
    ui: &mut Ui,
    rule: &mut dyn Fields,
    index: usize,
    form: &mut Form,
) -> Option<Arranging> {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let (mut how, mut lists) = (None, Vec::new());
    for field in rule.fields_mut() {
        match field.value {
            ValueMut::List(mut list) => {
                show_clauses(ui, field.label, &mut *list, form);
                lists.push((if field.key == "then" { "action" } else { "condition" }, list));
            }
            trigger => clause_row(
                ui,
                field.label,
                |ui| Sentence::new(form).clause(ui, trigger),
                |ui| {
                    how = show_arranging(ui, &format!("rule {}", index + 1));
                },
            ),
        }
    }
    ui.horizontal(|ui| {
        ui.add_space(LEAD_WIDTH - 4.0);
        for (noun, mut list) in lists.into_iter().rev() {
            let button =
                add_button(ui, &*list, noun).accessible_name(format!("Add {}", with_article(noun)));
            add_from_menu(&button, &mut *list, form);
        }
    });
    how
}

fn show_clauses(ui: &mut Ui, label: &str, list: &mut dyn List, form: &mut Form) {
    let mut change = None;
    for index in 0..list.count() {
        let Some(clause) = list.item(index) else { continue };
        ui.push_id((label, index), |ui| {
            let lead = if index == 0 { label } else { "and" };
            clause_row(
                ui,
                lead,
                |ui| Sentence::new(form).clause(ui, clause),
                |ui| {
                    change = change.or(show_arranging(ui, "line").map(|how| (how, index)));
                },
            );
        });
    }
    arrange(list, change, form);
}

/// A bullet's steps, as a tree: those that a step holds are indented under it. `depth` is how many
/// steps hold these.
pub fn show_steps(ui: &mut Ui, steps: &mut dyn List, depth: usize, form: &mut Form) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let mut change = None;
    for index in 0..steps.count() {
        ui.push_id(index, |ui| {
            let Some(step) = steps.item(index) else { return };
            let arranging = |ui: &mut Ui| {
                change = change.or(show_arranging(ui, "step").map(|how| (how, index)))
            };
            clause_row(
                ui,
                &(index + 1).to_string(),
                |ui| Sentence::new(form).clause(ui, step),
                arranging,
            );
            if let Some(ValueMut::Variant(step)) = steps.item(index)
                && let Some(ValueMut::Group(held)) = step.contents_mut()
            {
                for field in held.fields_mut() {
                    if let ValueMut::List(mut inner) = field.value {
                        ui.indent("within", |ui| show_steps(ui, &mut *inner, depth + 1, form));
                    }
                }
            }
        });
    }
    arrange(steps, change, form);
    if depth < limits::NESTING {
        let button = add_button(ui, steps, "Add a step");
        add_from_menu(&button, steps, form);
    }
}

const LEAD_WIDTH: f32 = 42.0;

/// A word, a sentence that wraps beside it, and a button at the end of its first line.
fn clause_row(ui: &mut Ui, lead: &str, sentence: impl FnOnce(&mut Ui), end: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            vec2(LEAD_WIDTH, theme::ROW),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_size(vec2(LEAD_WIDTH, theme::ROW));
                ui.label(theme::strong(lead).color(if lead == "and" {
                    theme::WEAK
                } else {
                    theme::RULE
                }));
            },
        );
        let size = vec2((ui.available_width() - ICON_BUTTON - 3.0).max(60.0), theme::ROW);
        ui.allocate_ui_with_layout(
            size,
            Layout::left_to_right(Align::Center).with_main_wrap(true),
            |ui| {
                ui.set_width(size.x);
                sentence(ui);
            },
        );
        end(ui);
    });
}

#[derive(Clone, Copy)]
enum Arranging {
    Up,
    Down,
    Duplicate,
    Delete,
}

/// A button with a menu of what can be done to an item of a list.
fn show_arranging(ui: &mut Ui, what: &str) -> Option<Arranging> {
    let items = [
        (Arranging::Up, Icon::ArrowUp, "Move up"),
        (Arranging::Down, Icon::ArrowDown, "Move down"),
        (Arranging::Duplicate, Icon::Copy, "Duplicate"),
        (Arranging::Delete, Icon::Trash2, "Delete"),
    ];
    let button = theme::icon_button(ui, Icon::Ellipsis, &format!("Move or delete this {what}"));
    let menu = Popup::menu(&button).show(|ui| {
        let clicked =
            items.map(|(how, icon, label)| theme::button(ui, icon, label).clicked().then_some(how));
        clicked.into_iter().flatten().next()
    });
    menu?.inner
}

fn arrange(list: &mut dyn List, change: Option<(Arranging, usize)>, form: &mut Form) {
    let Some((how, index)) = change else { return };
    match how {
        Arranging::Up => list.swap(index, index.saturating_sub(1)),
        Arranging::Down => list.swap(index, index + 1),
        Arranging::Duplicate => list.duplicate(index),
        Arranging::Delete => list.remove(index),
    }
    form.touched = Some("rule".into());
}
