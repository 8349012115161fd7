//! The inspector: pages of fields, edited on a copy and written back as one gesture.

mod assets;
mod auto_layer;
mod browser;
mod cast;
mod form;
mod hero_clips;
mod moment;
mod number;
mod path;
mod pickers;
mod rules;
mod selection;
mod workbench;

pub use form::Form;
pub use hero_clips::{CLIP_BACKGROUND, clip_age};
pub use pickers::paint_hit_box;
use triptych_core::model::weapon::OwnedWeapon;

use crate::panels::PanelContext;
use crate::playtest::recorded_run::RecordedRun;
use crate::project::asset_uses::AssetName;
use crate::session::{EditSession, Selection, Shown};
use crate::theme;
use egui::{Button, Key, Panel, RichText, ScrollArea, Ui};
use triptych_core::base::id::Id;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Settings;
use triptych_core::model::material::Material;
use triptych_core::scene::Scene;
use triptych_core::schema::{Fields, LibraryEntry};
use triptych_core::sim::rules::RuleAt;
use triptych_core::sim::setup::Setup;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    /// The selection, or the level when nothing is selected.
    #[default]
    Level,
    Hero,
    Cast,
    Game,
    Assets,
    Test,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    /// The library entry on the Cast page.
    entry: Option<(&'static str, Id)>,
    /// Whether that page shows the level's rules in place of an entry.
    shows_level_rules: bool,
    /// The rule that is pointed out there, and whether it has yet to be scrolled to.
    rule: Option<(RuleAt, bool)>,
    /// The field that had the keyboard when the open gesture began.
    typing_in: Option<egui::Id>,
    seen: Selection,
    help: String,
    browser: browser::Browser,
}

impl Inspector {
    /// It stays shown until another selection than this one is made.
    pub fn show_entry(&mut self, noun: &'static str, id: Id, selection: &Selection) {
        (self.tab, self.entry, self.seen) = (Tab::Cast, Some((noun, id)), selection.clone());
        (self.shows_level_rules, self.rule) = (false, None);
    }

    /// With no rule, the level's rules.
    pub fn show_rule(&mut self, rule: Option<RuleAt>, selection: &Selection) {
        let kind = rule.and_then(|rule| rule.kind);
        (self.tab, self.seen, self.shows_level_rules) =
            (Tab::Cast, selection.clone(), kind.is_none());
        self.entry = kind.map(|id| ("kind", id)).or(self.entry);
        self.rule = rule.map(|rule| (rule, true));
    }

    /// Whether the page that is shown needs most of the window.
    pub fn is_wide(&self, session: &EditSession) -> bool {
        self.tab == Tab::Cast && session.tuning().libraries().next().is_some()
    }

    pub fn show_asset(&mut self, asset: AssetName) {
        self.tab = Tab::Assets;
        self.browser.choose(asset);
    }

    /// Another panel's field has changed the game, and is to be treated as one of the inspector's.
    pub fn follow_focus(&mut self, ui: &Ui) {
        self.typing_in = ui.memory(|memory| memory.focused());
    }

    /// A drag ends when the button comes up, and typing when the field is left. Escape restores.
    pub fn end_gesture(&self, ui: &Ui, session: &mut EditSession) {
        if session.field_edit.is_none() {
            return;
        }
        let focused = ui.memory(|memory| memory.focused());
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            session.field_edit = None;
            session.cancel();
            ui.ctx().stop_dragging();
        } else if (focused.is_none() || focused != self.typing_in)
            && ui.ctx().dragged_id().is_none()
        {
            session.finish_field_edit();
        }
    }
}

/// What a kind of game adds to the inspector and the palette.
pub trait PanelMode {
    /// Above all else on the first page.
    fn show_first(&mut self, _ui: &mut Ui, _session: &mut EditSession, _form: &mut Form) {}

    /// Above a level's settings, of which it is given the copy that the page edits.
    fn show_settings(
        &mut self,
        _ui: &mut Ui,
        _settings: &mut Settings,
        _session: &mut EditSession,
        _form: &mut Form,
    ) {
    }

    /// At the foot of the level's page, and of the game's.
    fn show_tuning(&mut self, _ui: &mut Ui, _session: &mut EditSession, _form: &mut Form) {}

    /// Under the fields of selected objects. It is given the copy of the first that the page edits.
    fn show_object(
        &mut self,
        _ui: &mut Ui,
        _object: &mut Object,
        _session: &mut EditSession,
        _form: &mut Form,
    ) {
    }

    /// A weapon in action, at a time in ticks.
    fn weapon_scene(
        &mut self,
        _tuning: &Tuning,
        _weapon: OwnedWeapon,
        _clock: f32,
    ) -> Option<Scene> {
        None
    }

    /// The ready-made kinds or weapons that the Add menu offers.
    fn ready_entries(&self) -> Option<&'static Tuning> {
        None
    }

    /// Materials that the palette offers before the game has them.
    fn ready_materials(&self) -> &'static [(Id, Material)] {
        &[]
    }

    /// Above the fields of one of the game's kinds.
    fn show_kind(&mut self, _ui: &mut Ui, _kind: &mut dyn LibraryEntry, _form: &mut Form) {}

    fn has_hero_page(&self) -> bool {
        false
    }

    fn show_hero(&mut self, _ui: &mut Ui, _session: &mut EditSession, _form: &mut Form) {}

    /// The palette lists objects under these headings, each from the kind that is named.
    fn headings(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// The inspector, with what it edits.
pub struct InspectorView<'a> {
    pub inspector: &'a mut Inspector,
    pub session: &'a mut EditSession,
    /// What play-tests start with.
    pub setup: &'a mut Setup,
    pub shown: Option<&'a Shown>,
    pub mode: &'a mut dyn PanelMode,
    /// The open level's.
    pub recorded_run: Option<&'a mut RecordedRun>,
    pub tool_is_busy: bool,
    /// Whether the panel was laid out for a wide page.
    pub is_wide: bool,
}

pub fn show(ui: &mut Ui, view: &mut InspectorView, cx: &mut PanelContext) {
    let inspector = &mut *view.inspector;
    if inspector.seen != view.session.selection {
        inspector.seen = view.session.selection.clone();
        let only = inspector.seen.only().zip(view.session.level());
        match only.and_then(|(id, level)| level.objects.get(id)?.entry()) {
            Some((noun, id)) if inspector.is_wide(view.session) => {
                inspector.show_entry(noun, id, &view.session.selection)
            }
            _ if inspector.is_wide(view.session) || inspector.seen.objects.is_empty() => {}
            _ => inspector.tab = Tab::Level,
        }
    }
    show_tabs(ui, inspector, view.session, view.mode.has_hero_page());
    ui.separator();
    // A wide page would stretch the narrow panel for good.
    if inspector.is_wide(view.session) != view.is_wide {
        return ui.ctx().request_repaint();
    }
    Panel::bottom("help")
        .frame(egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }))
        .exact_size(if inspector.is_wide(view.session) { 24.0 } else { 54.0 })
        .resizable(false)
        .show(ui, |ui| {
            let help = if inspector.help.is_empty() {
                "Point at a field to see what it does."
            } else {
                &inspector.help
            };
            ui.add(egui::Label::new(RichText::new(help).small().weak()).wrap());
        });

    let document = view.session.document().clone();
    let fresh = view.session.new_id();
    let mut form = Form::new(&document, &view.session.open, cx.reborrow(), fresh);
    form.titles = view.shown.filter(|_| !view.session.has_grid()).map(Shown::titles);
    let page = (inspector.tab, view.session.open.clone());
    let is_wide = view.is_wide;
    let mut show_page = |ui: &mut Ui| match view.inspector.tab {
        Tab::Cast => workbench::show(ui, view, &mut form),
        Tab::Level => selection::show(ui, view, &mut form),
        Tab::Hero => view.mode.show_hero(ui, view.session, &mut form),
        Tab::Game => {
            show_game(ui, view.session, view.mode.has_hero_page(), &mut form);
            view.mode.show_tuning(ui, view.session, &mut form);
        }
        Tab::Assets => assets::show(ui, &mut view.inspector.browser, view.session, &mut form),
        Tab::Test => {
            ui.weak("What a play-test starts with. A win counts as the level's proof only if none of this is changed.");
            form.fields(ui, view.session.tuning().kind().playtest_options(view.setup));
            if ui.add_enabled(!view.setup.is_plain(), Button::new("Reset")).clicked() {
                *view.setup = Default::default();
            }
        }
    };
    match is_wide {
        true => show_page(ui),
        false => _ = ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, show_page),
    }
    if let Some((noun, name)) = form.new_entry.take()
        && let Some(library) =
            view.session.project.history.edit().game_mut().tuning.library_mut(noun)
    {
        cast::add_named(library, form.fresh, None, &name);
    }
    browser::show_dragged(ui, &mut form);
    if form.sheets != document.game.sheets {
        view.session.project.history.edit().game_mut().sheets = form.sheets.clone();
    }
    if view.inspector.help != form.help {
        view.inspector.help = std::mem::take(&mut form.help);
        ui.ctx().request_repaint();
    }
    // A gesture that a tool has opened stays the tool's.
    let session = &mut *view.session;
    if session.project.history.in_gesture() && !view.tool_is_busy && session.field_edit.is_none() {
        session.field_edit = Some(form.touched.as_deref().unwrap_or("edit").to_lowercase());
        view.inspector.typing_in = ui.memory(|memory| memory.focused());
    }
}

const WIDEST_TABS: f32 = 264.0;

fn show_tabs(ui: &mut Ui, inspector: &mut Inspector, session: &EditSession, has_hero: bool) {
    let first = match () {
        () if !session.selection.objects.is_empty() => "Object",
        () if !session.selection.is_empty() => "Cells",
        () if session.layer.is_some() => "Layer",
        () => session.tuning().kind().info().level_noun,
    };
    let tabs = [
        (Tab::Level, first),
        (Tab::Hero, "Hero"),
        (Tab::Cast, "Cast"),
        (Tab::Game, "Game"),
        (Tab::Assets, "Assets"),
        (Tab::Test, "Test"),
    ];
    let has_cast = session.tuning().libraries().next().is_some();
    let tabs: Vec<_> = tabs
        .into_iter()
        .filter(|(tab, _)| (*tab != Tab::Cast || has_cast) && (*tab != Tab::Hero || has_hero))
        .collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 0.0;
        // They stay where they are when a page takes more room.
        ui.add_space((ui.available_width() - WIDEST_TABS).max(0.0));
        // Each has its words and a share of what is left, since a row that is too wide widens the panel.
        let font = egui::TextStyle::Button.resolve(ui.style());
        let words = |label: &str| {
            ui.painter().layout_no_wrap(label.into(), font.clone(), theme::TEXT).size().x
        };
        let widths = Vec::from_iter(tabs.iter().map(|(_, label)| words(label)));
        let spare = (ui.available_width() - widths.iter().sum::<f32>()) / tabs.len() as f32;
        for ((tab, label), words) in tabs.into_iter().zip(widths) {
            let width = (words + spare - 2.0).floor();
            let button =
                ui.add_sized([width, 26.0], Button::selectable(inspector.tab == tab, label));
            // An asset is dragged to a field on another page by way of that page's tab.
            if button.clicked() || button.dnd_hover_payload::<AssetName>().is_some() {
                inspector.tab = tab;
            }
        }
    });
}

fn show_game(ui: &mut Ui, session: &mut EditSession, has_hero_page: bool, form: &mut Form) {
    let mut game = (*session.document().game).clone();
    let kind = game.tuning.kind();
    game.about
        .fields_mut()
        .into_iter()
        .filter(|field| field.shown && kind.shows(field.key))
        .for_each(|field| form.field(ui, field));
    ui.add_space(theme::GAP);
    ui.label(theme::caption("Tuning"));
    let fields = game.tuning.fields_mut().into_iter();
    let fields = fields.filter(|field| field.shown && !(has_hero_page && field.key == "hero"));
    ui.push_id("tuning", |ui| fields.for_each(|field| form.field(ui, field)));
    if game != *session.document().game {
        *session.project.history.edit().game_mut() = game;
    }
}
