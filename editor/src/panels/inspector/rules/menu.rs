//! The menus that a rule's words are picked from. A long one can be searched.

use crate::theme;
use egui::{Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::base::sort::SharedSort;
use triptych_core::schema::Variant;

const SEARCHED_FROM: usize = 9;
const MOST_LISTED: usize = 200;

pub struct Offer<'a> {
    pub heading: &'a str,
    pub label: &'a str,
    pub help: &'a str,
    pub is_chosen: bool,
}

pub enum Picked {
    Offer(usize),
    /// With what has been typed.
    New(String),
}

/// Whether a button's menu is open, or is about to be. Only then is it worth working out.
pub fn is_open(button: &Response) -> bool {
    button.clicked() || Popup::is_id_open(&button.ctx, Popup::default_response_id(button))
}

/// The menu of a button. With a noun, it also offers to make a new one.
pub fn show(button: &Response, offers: &[Offer], new: Option<&str>) -> Option<Picked> {
    let id = button.id.with("search");
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let typed: Option<String> = ui.data(|data| data.get_temp(id));
        let (mut typed, mut takes_first) =
            (typed.filter(|_| !button.clicked()).unwrap_or_default(), false);
        ui.set_min_width(190.0);
        if offers.len() >= SEARCHED_FROM || new.is_some() {
            let hint = if new.is_some() { "Search, or name a new one" } else { "Search" };
            let search = TextEdit::singleline(&mut typed).prefix(theme::icon(Icon::Search).weak());
            let search = ui
                .add(search.hint_text(hint).desired_width(250.0).margin(5))
                .accessible_name("Search the menu");
            takes_first = ui.input(|input| input.key_pressed(Key::Enter));
            search.request_focus();
        }
        let (mut picked, first) =
            ScrollArea::vertical().max_height(440.0).show(ui, |ui| list(ui, offers, &typed)).inner;
        picked = picked.or(first.filter(|_| takes_first));
        let mut picked = picked.map(Picked::Offer);
        if let Some(noun) = new {
            let name = typed.trim();
            let label = if name.is_empty() {
                format!("New {noun}")
            } else {
                format!("New {noun} “{name}”")
            };
            if theme::button(ui, Icon::Plus, &label).clicked() || (takes_first && first.is_none()) {
                picked = Some(Picked::New(name.into()));
            }
        } else if first.is_none() {
            ui.weak(if offers.is_empty() { "There is none yet." } else { "Nothing matches." });
        }
        ui.data_mut(|data| data.insert_temp(id, typed));
        if picked.is_some() {
            ui.close();
        }
        picked
    });
    shown?.inner
}

/// Returns the one that was clicked, and the first that matches.
fn list(ui: &mut Ui, offers: &[Offer], typed: &str) -> (Option<usize>, Option<usize>) {
    let wanted = typed.to_lowercase();
    let matches = |(_, offer): &(usize, &Offer)| {
        let text = format!("{} {}", offer.label, offer.heading).to_lowercase();
        wanted.split_whitespace().all(|word| text.contains(word))
    };
    let mut listed = Vec::from_iter(offers.iter().enumerate().filter(matches).take(MOST_LISTED));
    listed.shared_sort_by_key(|(_, offer)| {
        offers.iter().position(|first| first.heading == offer.heading)
    });
    let (mut clicked, mut heading) = (None, "");
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, offer) in &listed {
        if std::mem::replace(&mut heading, offer.heading) != offer.heading {
            ui.add_space(6.0);
            ui.label(RichText::new(heading).small().color(theme::RULE));
        }
        let item = ui.add(Button::selectable(offer.is_chosen, offer.label));
        let item = if offer.help.is_empty() { item } else { item.on_hover_text(offer.help) };
        clicked = clicked.or(item.clicked().then_some(*index));
    }
    (clicked, listed.first().map(|(index, _)| *index))
}

/// Says whether one was picked.
pub fn choose_variant(button: &Response, variant: &mut dyn Variant, marks_chosen: bool) -> bool {
    let offers = Vec::from_iter(variant.options().into_iter().map(|option| Offer {
        heading: option.heading,
        label: option.label,
        help: option.help,
        is_chosen: marks_chosen && option.key == variant.chosen().key,
    }));
    let Some(Picked::Offer(index)) = show(button, &offers, None) else { return false };
    variant.choose(index);
    true
}
