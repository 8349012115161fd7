//! A list of tile rules, with the pattern, the tiles and the settings of the chosen one.

use super::Subject;
use super::preview::TileSwatch;
use crate::autotile::pieces::{WEIGHT, index_of};
use crate::panels::widgets::{dropdown, row};
use crate::panels::{card, line};
use crate::services::graphics::Graphics;
use crate::theme;
use crate::words::capitalised;
use egui::{
    Align2, Color32, DragValue, FontId, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    vec2,
};
use lucide_icons::Icon;
use triptych_core::art::Tileset;
use triptych_core::base::grid::Area;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::model::game::Game;
use triptych_core::model::material::{CellTest, Outside, PatternCell, TileRule, TileVariant};
use triptych_core::{IVec2, SmolStr};

const PATTERN_SIDE: f32 = 140.0;
const ROW_HEIGHT: f32 = 28.0;

/// The game's materials, and the one whose rules are shown.
pub struct Names {
    all: Vec<(Id, SmolStr)>,
    own: Link,
}

impl Names {
    pub fn of(game: &Game, subject: Subject) -> Self {
        let all = game.materials.iter().map(|(id, it)| (id, it.name.clone())).collect();
        Self { all, own: if let Subject::Material(id) = subject { Some(id) } else { None } }
    }

    fn name(&self, id: Id) -> &str {
        self.all.iter().find(|(known, _)| *known == id).map_or("a deleted material", |it| &it.1)
    }

    fn color(&self, test: &CellTest) -> Color32 {
        let (CellTest::Is(any) | CellTest::IsNot(any)) = test else { return theme::TEXT };
        let place = self.all.iter().position(|(id, _)| any.contains(id)).unwrap_or(0);
        egui::ecolor::Hsva::new((0.42 + 0.382 * place as f32).fract(), 0.7, 0.75, 1.0).into()
    }

    fn describe(&self, test: Option<&CellTest>) -> String {
        let listed = |any: &[Id]| Vec::from_iter(any.iter().map(|id| self.name(*id))).join(" or ");
        match test {
            None => "Does not matter".into(),
            Some(CellTest::Empty) => "Must be empty".into(),
            Some(CellTest::Filled) => "Must have a material".into(),
            Some(CellTest::Is(any)) => format!("Must be {}", listed(any)),
            Some(CellTest::IsNot(any)) => format!("Must not be {}", listed(any)),
        }
    }

    fn outside(&self, outside: Outside) -> &str {
        match outside {
            Outside::Edge => "As at the edge",
            Outside::Empty => "Empty",
            Outside::NoMatch => "Never matches",
            Outside::Material(id) => self.name(id),
        }
    }
}

#[derive(Default)]
pub struct RulesPage {
    chosen: usize,
    /// The material that a click in the pattern asks for, once one is chosen. None is any.
    ink: Option<Link>,
    /// How many more rings of cells the pattern shows than it needs to.
    spare_rings: i32,
}

/// Matches 30% of the empty cells that lie on this material.
fn new_rule(own: Link) -> TileRule {
    let under = own.map_or(CellTest::Filled, |id| CellTest::Is(vec![id]));
    let pattern = [([0, 0], CellTest::Empty), ([0, 1], under)].into_iter();
    let pattern = pattern.filter_map(|(cell, test)| Some((cell.try_into().ok()?, test))).collect();
    TileRule { pattern, chance: Some(30), ..TileRule::default() }
}

/// A stamp stands on the rule's cell with the middle of its bottom row.
fn variant(set: &Tileset, boxed: Area) -> TileVariant {
    let foot = IVec2::new((boxed.min.x + boxed.max.x - 1) / 2, boxed.max.y - 1);
    let cells = boxed.intersect(Area::of(foot).grown(limits::STAMP_REACH)).cells();
    let tile = |cell: IVec2| {
        let at = (cell - foot).as_vec2() * set.cell();
        (index_of(set, cell), at.x as i16, at.y as i16)
    };
    TileVariant { tiles: cells.map(tile).collect(), weight: WEIGHT }
}

fn pair<N: egui::emath::Numeric>(ui: &mut Ui, label: &str, values: &mut [N; 2], range: [f64; 2]) {
    row(ui, label, |ui| {
        for (value, way) in values.iter_mut().zip(["across", "down"]) {
            let field = DragValue::new(value).range(range[0]..=range[1]).speed(0.1);
            let field = ui.add_sized([52.0, theme::ROW], field.clamp_existing_to_range(false));
            field.accessible_name(format!("{label} {way}")).on_hover_text(capitalised(way));
        }
    });
}

fn ways(ui: &mut Ui, label: &str, [across, down]: &mut [bool; 2]) {
    row(ui, label, |ui| {
        theme::checkbox(ui, across, "Across");
        theme::checkbox(ui, down, "Down");
    });
}

fn show_settings(ui: &mut Ui, rule: &mut TileRule, names: &Names) {
    row(ui, "Name", |ui| super::show_name(ui, &mut rule.name));
    row(ui, "Chance", |ui| {
        let mut chance = rule.chance.unwrap_or(100);
        if ui
            .add(DragValue::new(&mut chance).range(0..=100).suffix("%"))
            .accessible_name("Chance")
            .changed()
        {
            rule.chance = Some(chance).filter(|chance| *chance < 100);
        }
    });
    row(ui, "In clumps of", |ui| {
        let unit = if rule.clumps == 0 { " (none)" } else { " cells" };
        ui.add(DragValue::new(&mut rule.clumps).speed(0.1).suffix(unit)).accessible_name("Clumps");
    });
    ways(ui, "Also flipped", &mut rule.flips);
    if rule.flips != [false; 2] {
        row(ui, "", |ui| _ = theme::checkbox(ui, &mut rule.all_flips, "Each flip that fits"));
    }
    row(ui, "On a match", |ui| _ = theme::checkbox(ui, &mut rule.stops, "Stop there"));
    row(ui, "Outside", |ui| {
        dropdown(ui, names.outside(rule.outside).into(), 130.0, |ui| {
            let materials = names.all.iter().map(|(id, _)| Outside::Material(*id));
            for outside in
                [Outside::Edge, Outside::Empty, Outside::NoMatch].into_iter().chain(materials)
            {
                ui.selectable_value(&mut rule.outside, outside, names.outside(outside));
            }
        })
    });
    let mut step = rule.every.step.map(|step| step.max(1));
    pair(ui, "Every nth cell", &mut step, [1.0, 255.0]);
    if step != rule.every.step.map(|step| step.max(1)) {
        rule.every.step = step;
    }
    if step != [1; 2] {
        pair(ui, "From cell", &mut rule.every.first, [0.0, 255.0]);
        ways(ui, "Staggered", &mut rule.every.stagger);
    }
    pair(ui, "Offset, px", &mut rule.offset, [-512.0, 512.0]);
    pair(ui, "Jitter, px", &mut rule.jitter, [0.0, 255.0]);
}

fn show_variants(ui: &mut Ui, rule: &mut TileRule, set: &Tileset, graphics: &mut Graphics) {
    let (has_several, mut removed) = (rule.variants.len() > 1, None);
    for (place, variant) in rule.variants.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let (rect, area) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
            if ui.is_rect_visible(rect) {
                TileSwatch::of_variant(set, variant).show(ui, area.id, rect, graphics);
            }
            if has_several {
                super::show_weight(ui, &mut variant.weight);
            }
            removed = removed
                .or(theme::icon_button(ui, Icon::X, "Remove the tiles").clicked().then_some(place));
        });
    }
    removed.into_iter().for_each(|place| _ = rule.variants.remove(place));
    ui.label(RichText::new("Click a tile on the sheet, or box a stamp.").small().weak());
}

impl RulesPage {
    /// `boxed` are tiles that have just been boxed on the sheet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rules: &mut Vec<TileRule>,
        set: &Tileset,
        boxed: Option<Area>,
        names: &Names,
        graphics: &mut Graphics,
    ) {
        rules.extend(boxed.filter(|_| rules.is_empty()).map(|_| new_rule(names.own)));
        let size = |width: f32, ui: &Ui| vec2(width, ui.available_height());
        let column = egui::Layout::top_down(egui::Align::Min);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(size(140.0, ui), column, |ui| self.show_list(ui, rules, set, names, graphics));
            let Some(rule) = rules.get_mut(self.chosen) else {
                ui.weak("Rules strew decoration, or replace a piece, where they find a pattern.\nClick a tile on the sheet to begin one.");
                return;
            };
            rule.variants.extend(boxed.map(|boxed| variant(set, boxed)));
            ui.allocate_ui_with_layout(size(PATTERN_SIDE + 14.0, ui), column, |ui| {
                ScrollArea::vertical().id_salt("pattern").auto_shrink(false).show(ui, |ui| {
                    self.show_pattern(ui, rule, names);
                    show_variants(ui, rule, set, graphics);
                })
            });
            ui.allocate_ui_with_layout(size(260.0, ui), column, |ui| {
                let area = ScrollArea::vertical().id_salt("settings").auto_shrink(false);
                area.show(ui, |ui| ui.push_id("settings", |ui| show_settings(ui, rule, names)))
            });
        });
    }

    fn show_list(
        &mut self,
        ui: &mut Ui,
        rules: &mut Vec<TileRule>,
        set: &Tileset,
        names: &Names,
        graphics: &mut Graphics,
    ) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let (at, count) = (self.chosen, rules.len());
            let mut button = |is_allowed, icon, name| {
                ui.add_enabled_ui(is_allowed, |ui| theme::icon_button(ui, icon, name))
                    .inner
                    .clicked()
            };
            if button(count < limits::TILE_RULES, Icon::Plus, "New tile rule") {
                self.chosen = count.min(at + 1);
                rules.insert(self.chosen, new_rule(names.own));
            }
            for (icon, name, to) in [
                (Icon::ChevronUp, "Try the rule sooner", at.wrapping_sub(1)),
                (Icon::ChevronDown, "Try the rule later", at + 1),
            ] {
                if button(at.max(to) < count, icon, name) {
                    rules.swap(at, to);
                    self.chosen = to;
                }
            }
            let is_off = rules.get(at).is_some_and(|rule| rule.off);
            if button(
                at < count,
                if is_off { Icon::EyeOff } else { Icon::Eye },
                "Turn the rule on or off",
            ) {
                rules[at].off ^= true;
            }
            if button(at < count, Icon::Trash2, "Delete the rule") {
                rules.remove(at);
            }
        });
        self.chosen = self.chosen.min(rules.len().saturating_sub(1));
        ui.spacing_mut().item_spacing.y = 1.0;
        let list = ScrollArea::vertical().id_salt("rules").auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, rules.len(), |ui, shown| {
            for (index, rule) in rules.iter().enumerate().take(shown.end).skip(shown.start) {
                let name = format!("{} {}", index + 1, rule.name);
                let card =
                    card(ui, vec2(130.0, ROW_HEIGHT), &name, index == self.chosen, Sense::click());
                let (left, color) =
                    (card.rect.left_center(), if rule.off { theme::WEAK } else { theme::TEXT });
                if let Some(first) = rule.variants.first() {
                    let rect = Rect::from_center_size(left + vec2(15.0, 0.0), vec2(22.0, 22.0));
                    TileSwatch::of_variant(set, first).show(ui, card.id, rect, graphics);
                }
                line(
                    ui,
                    left + vec2(32.0, 0.0),
                    Align2::LEFT_CENTER,
                    &name,
                    FontId::proportional(12.0),
                    color,
                    96.0,
                );
                if card.clicked() {
                    (self.chosen, self.spare_rings) = (index, 0);
                }
            }
        });
    }

    fn show_pattern(&mut self, ui: &mut Ui, rule: &mut TileRule, names: &Names) {
        let ink = self.ink.get_or_insert(names.own);
        let cell_of = |cell: PatternCell| IVec2::from(<[i8; 2]>::from(cell).map(i32::from));
        let needed =
            rule.pattern.iter().map(|(it, _)| cell_of(*it).abs().max_element()).fold(1, i32::max);
        let radius = needed.max(1 + self.spare_rings).min(limits::PATTERN_RADIUS);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.name_inputs("Material to look for", |ui| {
                dropdown(ui, ink.map_or("Any material", |id| names.name(id)).into(), 112.0, |ui| {
                    ui.selectable_value(ink, None, "Any material");
                    names
                        .all
                        .iter()
                        .for_each(|(id, name)| _ = ui.selectable_value(ink, Some(*id), &**name));
                })
            });
            if theme::icon_button(ui, Icon::Expand, "Show more of the pattern").clicked() {
                self.spare_rings = radius % limits::PATTERN_RADIUS;
            }
        });
        let [must, must_not] = match *ink {
            Some(id) => [CellTest::Is(vec![id]), CellTest::IsNot(vec![id])],
            None => [CellTest::Filled, CellTest::Empty],
        };
        let (whole, area) = ui.allocate_exact_size(egui::Vec2::splat(PATTERN_SIDE), Sense::hover());
        let side = PATTERN_SIDE / (2 * radius + 1) as f32;
        for cell in Area::of(IVec2::ZERO).grown(radius).cells() {
            let centre = whole.center() + vec2(cell.x as f32, cell.y as f32) * side;
            let rect = Rect::from_center_size(centre, egui::Vec2::splat(side - 2.0));
            let test =
                rule.pattern.iter().find(|(it, _)| cell_of(*it) == cell).map(|it| it.1.clone());
            let square = ui.interact(rect, area.id.with(cell.to_array()), Sense::click());
            square.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("Pattern {}, {}", cell.x, cell.y),
                )
            });
            let (fill, mark) = match &test {
                Some(test @ (CellTest::Filled | CellTest::Is(_))) => {
                    (names.color(test), Some((Icon::Check, theme::BACKGROUND)))
                }
                Some(test) => (theme::RAISED, Some((Icon::X, names.color(test)))),
                None => (if square.hovered() { theme::HOVERED } else { theme::WELL }, None),
            };
            let edge =
                if cell == IVec2::ZERO { Stroke::new(2.0, theme::WARNING) } else { Stroke::NONE };
            ui.painter().rect(rect, 3, fill, edge, StrokeKind::Inside);
            mark.into_iter().for_each(|(icon, color)| {
                theme::paint_icon(ui.painter(), centre, icon, side * 0.55, color)
            });
            if square.on_hover_text(names.describe(test.as_ref()) + ". Click to change.").clicked()
            {
                let next = match test {
                    Some(test) if test == must => Some(must_not.clone()),
                    Some(test) if test == must_not => None,
                    _ => Some(must.clone()),
                };
                rule.pattern.retain(|(it, _)| cell_of(*it) != cell);
                rule.pattern.extend([cell.x as i8, cell.y as i8].try_into().ok().zip(next));
            }
        }
    }
}
