//! The fields that choose something: an asset, a linked path or entry, a look with its hit box.

use super::form::{Form, ICON_BUTTON};
use crate::panels::widgets::{dropdown, row};
use crate::panels::{Action, tile, tiles};
use crate::project::asset_uses::AssetName;
use crate::services::graphics::{self, size_of, within};
use crate::session::Selection;
use crate::theme;
use crate::words::capitalised;
use egui::{CursorIcon, DragAndDrop, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::sort::SharedSort;
use triptych_core::base::table::Table;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Sheet;
use triptych_core::model::object::Context;
use triptych_core::model::path::Path;
use triptych_core::model::terrain::CELLS;
use triptych_core::scene::Scene;
use triptych_core::schema::appearance::Appearance;
use triptych_core::schema::{self, Asset, Target};
use triptych_core::sim::rules::wording::Names;
use triptych_core::{SmolStr, Vec2};
use triptych_player::pack::assets::Assets;
use triptych_player::render::{Framing, View};

/// The designer's assets go by their files' names. A built-in one's is put in words, less what the
/// field's label has already said.
fn label_of(assets: &Assets, kind: Asset, name: &str) -> String {
    const FAMILIES: [&str; 5] = ["kind_", "skyline_", "sky_", "back_", "theme_"];
    if assets.is_own(kind, name) || !assets.has(kind, name) {
        return name.into();
    }
    let short = FAMILIES.iter().find_map(|family| name.strip_prefix(family)).unwrap_or(name);
    capitalised(&short.replace('_', " "))
}

pub fn paint_hit_box(painter: &egui::Painter, hit_box: Rect, handle: egui::Pos2) {
    painter.rect_stroke(hit_box, 0, Stroke::new(1.25, theme::ACCENT), StrokeKind::Middle);
    painter.rect(
        Rect::from_center_size(handle, vec2(8.0, 8.0)),
        1,
        theme::BACKGROUND,
        Stroke::new(1.5, theme::ACCENT),
        StrokeKind::Middle,
    );
}

impl Form<'_> {
    pub(super) fn other_level(&self, ui: &mut Ui, file: &mut SmolStr, width: f32) {
        let name = |file| crate::panels::levels::name_of(self.document, file);
        let shown = match self.document.game.listed(file) {
            Some(listed) => RichText::new(name(listed).as_str()),
            None if file.is_empty() => RichText::new("None"),
            None => RichText::new(format!("Missing: {file}")).color(theme::ERROR),
        };
        dropdown(ui, shown, width, |ui| {
            ui.selectable_value(file, SmolStr::default(), "None");
            self.document.game.levels.iter().for_each(|listed_file| {
                _ = ui.selectable_value(file, listed_file.clone(), name(listed_file).as_str())
            });
        });
    }

    pub(super) fn asset(&mut self, ui: &mut Ui, name: &mut SmolStr, kind: Asset, width: f32) {
        let graphics = &mut self.cx.services.graphics;
        let known = name.is_empty() || graphics.assets().has(kind, name);
        let shown = RichText::new(match name.as_str() {
            "" => "None".into(),
            _ => label_of(graphics.assets(), kind, name),
        })
        .color(if known { theme::TEXT } else { theme::ERROR });
        let field = Rect::from_min_size(ui.cursor().min, vec2(width, theme::ROW));
        if let Some(dragged) = DragAndDrop::payload::<AssetName>(ui.ctx())
            && dragged.fits(kind, graphics.assets())
        {
            let outline = Stroke::new(1.5, theme::ACCENT);
            ui.painter().rect_stroke(field, theme::RADIUS, outline, StrokeKind::Outside);
            if ui.rect_contains_pointer(field) && ui.input(|input| input.pointer.any_released()) {
                name.clone_from(&dragged.name);
            }
        }
        dropdown(ui, shown, width - ICON_BUTTON, |ui| {
            ui.selectable_value(name, SmolStr::default(), "None");
            // Those of the same family, such as the other themes, come first.
            let (mut names, family) =
                (graphics.assets().names(kind), name.split('_').next().map(str::to_owned));
            names.shared_sort_by_key(|other| {
                (
                    !graphics.assets().is_own(kind, other),
                    other.split('_').next() != family.as_deref(),
                )
            });
            if kind != Asset::Picture {
                return names.into_iter().for_each(|option| {
                    let label = label_of(graphics.assets(), kind, &option);
                    ui.selectable_value(name, option, label);
                });
            }
            ui.set_width(4.0 * 63.0 + 10.0);
            tiles(ui, |ui| {
                for option in names {
                    let label = label_of(graphics.assets(), kind, &option);
                    if tile(ui, graphics, &option, &label, *name == option).clicked() {
                        *name = option;
                    }
                }
            });
        });
        if kind == Asset::Picture {
            let (rect, icon) = ui.allocate_exact_size(vec2(23.0, 23.0), Sense::hover());
            graphics.show_icon(ui, rect, name);
            icon.on_hover_text(name.as_str());
        } else if kind != Asset::Font {
            self.hear_button(ui, kind, name);
        }
    }

    pub(super) fn hear_button(&mut self, ui: &mut Ui, kind: Asset, name: &SmolStr) {
        let playing = self.cx.services.audio.tune.as_ref() == Some(name);
        if theme::icon_button(
            ui,
            if playing { Icon::Square } else { Icon::Volume2 },
            &format!("Hear {name}"),
        )
        .clicked()
        {
            self.cx.actions.push(Action::Hear(kind, name.clone()));
        }
    }

    pub(super) fn name_of(&self, target: Target, id: Id) -> Option<String> {
        if let Some(titles) =
            self.titles.filter(|titles| target.is_object() && !titles.of(id).is_empty())
        {
            return Some(titles.of(id).to_owned());
        }
        let cx = Context { level: self.level?, tuning: &self.document.game.tuning };
        Names { cx, parts: &self.parts }.of(target, id).map(str::to_owned)
    }

    pub(super) fn options(&self, target: Target) -> Vec<(Id, String)> {
        self.options_among(target, self.level.map(|level| &level.objects))
    }

    /// How one option is named, without the cost of naming all a level's objects.
    fn option(&self, target: Target, id: Id) -> Option<String> {
        let only = self.level.map(|level| level.objects.subset([id]));
        let mut options = self.options_among(target, only.as_ref()).into_iter();
        options.find(|(option, _)| *option == id).map(|(_, name)| name)
    }

    fn options_among(&self, target: Target, objects: Option<&Table<Object>>) -> Vec<(Id, String)> {
        let objects = objects.into_iter().flat_map(|objects| objects.iter());
        let named =
            |id: Id, name: &str| (id, if name.is_empty() { "Unnamed" } else { name }.to_owned());
        let sorted = |mut options: Vec<(Id, String)>| {
            options.shared_sort_by(|a, b| a.1.cmp(&b.1));
            options
        };
        match target {
            Target::Path(_) => {
                let paths = objects.filter_map(|(id, object)| Some((id, object.get::<Path>()?)));
                sorted(
                    paths
                        .map(|(id, path)| named(id, self.titles.map_or(&path.name, |it| it.of(id))))
                        .collect(),
                )
            }
            Target::Object(_) if let Some(titles) = self.titles => {
                let able = objects.filter(|(_, object)| target.allows(object.kind().name));
                sorted(able.map(|(id, _)| named(id, titles.of(id))).collect())
            }
            Target::Object(_) => {
                let (Some(level), tuning) = (self.level, &self.document.game.tuning) else {
                    return Vec::new();
                };
                let with_place = |(id, object): (Id, &Object)| {
                    let cell = CELLS.cell_at(object.bounds(Context { level, tuning }).min);
                    (object.title(tuning).to_owned(), cell.x, cell.y, id)
                };
                let able = objects.filter(|(_, it)| target.allows(it.kind().name));
                let mut placed = Vec::from_iter(able.map(with_place));
                placed.shared_sort_by(Ord::cmp);
                placed
                    .into_iter()
                    .map(|(title, x, y, id)| (id, format!("{title} at {x}, {y}")))
                    .collect()
            }
            Target::Part(noun) | Target::PartId(noun) => {
                let parts = self.parts.iter().filter(|part| part.noun == noun);
                parts.map(|part| named(part.id, &part.name)).collect()
            }
            Target::Layer => self
                .level
                .iter()
                .flat_map(|level| level.layers.iter())
                .map(|layer| named(layer.id, &layer.style.name))
                .collect(),
            Target::Entry(noun) => {
                self.document.game.tuning.library(noun).map_or(Vec::new(), |library| {
                    library
                        .entries()
                        .into_iter()
                        .map(|(id, entry)| named(id, entry.name()))
                        .collect()
                })
            }
        }
    }

    pub(super) fn link(&mut self, ui: &mut Ui, link: &mut Link, target: Target, width: f32) {
        let name = link.and_then(|id| self.option(target, id));
        let nothing = if let Target::Path(meaning) = target { meaning } else { "None" };
        let linked = link.filter(|_| name.is_some());
        let shown = match (*link, name) {
            (None, _) => RichText::new(nothing),
            (Some(_), Some(name)) => RichText::new(name),
            (Some(id), None) => RichText::new(format!("Missing: {id}")).color(theme::ERROR),
        };
        dropdown(ui, shown, width - ICON_BUTTON, |ui| {
            ui.selectable_value(link, None, nothing);
            for (id, name) in self.options(target) {
                ui.selectable_value(link, Some(id), name);
            }
        });
        match (target, linked) {
            (Target::Path(_), None)
                if theme::icon_button(ui, Icon::PenTool, "Draw a new path").clicked() =>
            {
                *link = Some(self.fresh);
                self.cx.actions.push(Action::DrawPath(self.fresh));
            }
            (Target::Path(_), Some(id))
                if theme::icon_button(ui, Icon::Spline, "Select this path").clicked() =>
            {
                self.cx.actions.push(Action::Select(Selection::of([id])))
            }
            (Target::Entry(noun), Some(id))
                if theme::icon_button(ui, Icon::Pencil, &format!("Edit this {noun}")).clicked() =>
            {
                self.cx.actions.push(Action::EditEntry(noun, id))
            }
            (Target::Object(_), Some(id))
                if theme::icon_button(ui, Icon::MousePointer2, "Select it").clicked() =>
            {
                self.cx.actions.push(Action::Select(Selection::of([id])))
            }
            (Target::Entry(_) | Target::Object(_), None) => {
                ui.allocate_space(vec2(ICON_BUTTON - ui.spacing().item_spacing.x, 0.0));
            }
            _ => {}
        }
    }

    /// The fields that slice one of the game's own pictures. Returns the slicing, if it was changed.
    pub(super) fn slicing(&mut self, ui: &mut Ui, picture: &str) -> Option<Sheet> {
        let name = SmolStr::from(picture.to_lowercase());
        let before = self.sheets.get(&name).cloned().unwrap_or_default();
        let mut sheet = before.clone();
        let file = self.cx.services.graphics.assets().picture(&name);
        if let Some(file) = file.filter(|file| file.animation.is_some()) {
            ui.weak(format!("{} frames, timed by the file", file.frame_count()));
            self.tag(ui, &name, &mut sheet.tag);
        } else {
            self.fields(ui, &mut sheet);
        }
        if sheet == before {
            return None;
        }
        self.sheets.insert(name, sheet.clone());
        self.sheets.retain(|_, sheet| *sheet != Sheet::default());
        Some(sheet)
    }

    /// A choice among a picture's tags, if it has any.
    pub(super) fn tag(&self, ui: &mut Ui, picture: &str, tag: &mut SmolStr) {
        const NONE: &str = "All frames";
        let file = self.cx.services.graphics.assets().picture(picture);
        let tags = file.map_or(&[][..], |file| file.tags());
        if tags.is_empty() && tag.is_empty() {
            return;
        }
        let shown = RichText::new(if tag.is_empty() { NONE } else { tag.as_str() });
        row(ui, "Tag", |ui| {
            dropdown(ui, shown, ui.available_width(), |ui| {
                ui.selectable_value(tag, SmolStr::default(), NONE);
                for option in tags {
                    ui.selectable_value(tag, option.name.clone(), option.name.as_str());
                }
            })
        });
    }

    /// Gives a look the proportions of its picture, and its size too if the game states a scale.
    pub(super) fn fit_to_picture(&self, figure: &mut Appearance, slicing: Option<&Sheet>) {
        let graphics = &self.cx.services.graphics;
        figure.take_proportions(graphics.frame_size(&figure.picture, slicing));
        if let Some(size) = graphics.size_at_scale(&figure.picture, slicing) {
            figure.resize(size);
        }
    }

    pub(super) fn figure(&mut self, ui: &mut Ui, figure: &mut Appearance) {
        let picture = figure.picture.clone();
        self.hit_box_editor(ui, figure);
        self.fields(ui, figure);
        let is_own = self.cx.services.graphics.assets().is_own(Asset::Picture, &figure.picture);
        let sliced = is_own
            .then(|| ui.push_id("sheet", |ui| self.slicing(ui, &figure.picture)).inner)
            .flatten();
        if figure.picture != picture || sliced.is_some() {
            self.fit_to_picture(figure, sliced.as_ref());
        }
    }

    /// The picture, animated under the pointer, with a corner of its hit box to drag.
    fn hit_box_editor(&mut self, ui: &mut Ui, figure: &mut Appearance) {
        let (rect, area) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::DRAG);
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Hit box handle"));
        let shown = schema::clamped(figure);
        let view = View {
            scale: ((size_of(rect) - 20.0) / shown.size).min_element().min(4.0),
            offset: size_of(rect) / 2.0,
        };
        let hit_box =
            Rect::from_center_size(rect.center(), (shown.hit_box * view.scale).to_array().into());
        if let Some(pos) =
            area.interact_pointer_pos().filter(|_| area.drag_delta() != egui::Vec2::ZERO)
        {
            figure.hit_box = (view.to_scene(within(rect, pos)).abs() * 2.0).round();
            schema::clamp(figure);
        }
        let mut scene = Scene::new(Vec2::ONE, 0.0);
        if area.hovered() {
            scene.clock = (ui.ctx().time() * 60.0) as f32;
            ui.ctx().request_repaint_after_secs(0.05);
        }
        scene.add(shown.sprite(Vec2::ZERO));
        let framing = Framing::open(view, graphics::color(theme::WELL));
        self.cx.services.graphics.show(ui, area.id, rect, &scene, framing, theme::RADIUS);
        paint_hit_box(&ui.painter_at(rect), hit_box, hit_box.max);
        if area.on_hover_cursor(CursorIcon::ResizeNwSe).hovered() {
            self.help = "Drag to size the hit box: the part that hits and can be hit.".into();
        }
    }
}
