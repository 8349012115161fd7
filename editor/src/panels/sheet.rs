//! A picture that is cut into tiles: choosing it, cutting it, and boxing and animating its tiles.

use crate::autotile::pieces::index_of;
use crate::command::Command;
use crate::panels::PanelContext;
use crate::panels::widgets::dropdown;
use crate::services::graphics::{self, Graphics, within};
use crate::session::EditSession;
use crate::theme;
use egui::{DragValue, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui};
use lucide_icons::Icon;
use triptych_core::art::{Tile, Tileset};
use triptych_core::base::grid::{Area, GridTransform};
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Frame, Scene, Sprite};
use triptych_core::schema::Asset;
use triptych_core::{IVec2, SmolStr, Vec2};
use triptych_player::render::{Framing, View};

/// The sizes that a tile is shown between, in points.
const SMALLEST: f32 = 16.0;
const LARGEST: f32 = 128.0;
/// In milliseconds.
const USUAL_FRAME_TIME: u32 = 150;

pub struct TilesetView {
    pub set: Tileset,
    /// The size of its picture.
    size: Vec2,
    picked: Option<[IVec2; 2]>,
}

fn name(set: &Tileset) -> String {
    match set.picture.as_str() {
        "" => format!("{}…", set.pictures().next().map_or("", SmolStr::as_str)),
        picture => format!("{picture} · {} px", set.tile[0]),
    }
}

/// The game's tilesets, and any others that the open level has.
fn tilesets(session: &EditSession) -> Vec<Tileset> {
    let mut sheets = session.document().game.tilesets.clone();
    session.level().into_iter().for_each(|level| sheets.share(&level.tilesets));
    let of_level = session.level().into_iter().flat_map(|level| level.tilesets.iter());
    let collections = of_level.filter(|(_, set)| set.picture.is_empty() && set.material.is_none());
    sheets.iter().chain(collections).map(|(_, set)| set.clone()).collect()
}

/// The game's own pictures that no tileset is cut from.
fn uncut(session: &EditSession, graphics: &Graphics) -> Vec<SmolStr> {
    let (sets, mut names) = (tilesets(session), graphics.assets().names(Asset::Picture));
    names.retain(|name| {
        graphics.assets().is_own(Asset::Picture, name)
            && !sets.iter().any(|set| set.pictures().any(|cut| cut == name))
    });
    names
}

/// `none` is what choosing no sheet is called, if that can be done.
pub fn choose(
    ui: &mut Ui,
    sheet: &mut Option<TilesetView>,
    none: Option<&str>,
    session: &EditSession,
    cx: &mut PanelContext,
) {
    let shown =
        sheet.as_ref().map_or(none.unwrap_or("Choose a picture").into(), |it| name(&it.set));
    let (graphics, mut adds) = (&cx.services.graphics, false);
    ui.name_inputs("Tileset", |ui| {
        dropdown(ui, RichText::new(shown), ui.available_width(), |ui| {
            if none.is_some_and(|none| ui.selectable_label(sheet.is_none(), none).clicked()) {
                *sheet = None;
            }
            for set in &tilesets(session) {
                if ui.selectable_label(false, name(set)).clicked() {
                    *sheet = Some(TilesetView::of(set, graphics));
                }
            }
            for picture in uncut(session, graphics) {
                if ui.selectable_label(false, picture.as_str()).clicked() {
                    *sheet = Some(TilesetView::guessed(picture, graphics));
                }
            }
            adds = ui.selectable_label(false, "Add a picture…").clicked();
        })
    });
    if adds {
        cx.services.run(Command::AddAssets);
    }
}

impl TilesetView {
    pub fn of(set: &Tileset, graphics: &Graphics) -> Self {
        Self { set: set.clone(), size: graphics.picture_size(&set.picture), picked: None }
    }

    /// Cut into the likeliest tiles: the largest usual size that leaves several each way.
    fn guessed(picture: SmolStr, graphics: &Graphics) -> Self {
        let size = graphics.picture_size(&picture);
        let divides = |side: &u16| size % f32::from(*side) == Vec2::ZERO;
        let fits = |side: &u16| divides(side) && size.max_element() >= 8.0 * f32::from(*side);
        let stated = u16::try_from(graphics.assets().art().pixels_per_cell).ok();
        let is_named = |side: &u16| picture.contains(&format!("{side}x{side}"));
        let usual = || [64, 48, 32, 24, 16, 8].into_iter();
        let side = usual().find(is_named).or(usual().take(5).find(fits));
        let is_one_tile = |side: &u16| *side <= 32 && size == Vec2::splat(f32::from(*side));
        let side = side.or(stated.filter(divides)).or(usual().find(is_one_tile)).unwrap_or(16);
        let mut set = Tileset { picture, tile: [side; 2], ..Tileset::default() };
        set.columns = set.fitting(size).x.max(1) as u16;
        Self { set, size, picked: None }
    }

    /// What a new material is likeliest to be cut from: a tileset, or else a picture that is named
    /// like one, or else the largest that is not the hero's.
    pub fn likeliest(session: &EditSession, graphics: &Graphics) -> Option<Self> {
        let is_own = |set: &Tileset| graphics.assets().is_own(Asset::Picture, &set.picture);
        let cut = tilesets(session).into_iter().find(is_own).map(|set| Self::of(&set, graphics));
        cut.or_else(|| {
            let rank = |name: &SmolStr| {
                let is_named = ["tile", "terrain", "ground"].iter().any(|word| name.contains(word));
                (
                    is_named && !name.contains("background"),
                    graphics.assets().art().hero.clips.iter().all(|clip| clip.picture != *name),
                    graphics.picture_size(name).min_element() as u32,
                )
            };
            Some(Self::guessed(uncut(session, graphics).into_iter().max_by_key(rank)?, graphics))
        })
    }

    pub fn boxed(&self) -> Option<Area> {
        self.picked.map(|[first, last]| Area::between(first, last))
    }

    pub fn show_cutting(&mut self, ui: &mut Ui, columns: usize) {
        let before = self.set.clone();
        let Tileset { tile: [width, height], margin, spacing, .. } = &mut self.set;
        let fields = [
            ("Width", width, 1),
            ("Height", height, 1),
            ("Margin", margin, 0),
            ("Gap", spacing, 0),
        ];
        egui::Grid::new("cutting").spacing([5.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for ((label, value, least), count) in fields.into_iter().zip(1..) {
                ui.label(RichText::new(label).small().weak());
                ui.add(DragValue::new(value).range(least..=4096).speed(0.1))
                    .accessible_name(format!("Tile {}", label.to_lowercase()));
                if count % columns == 0 {
                    ui.end_row();
                }
            }
        });
        if self.set != before {
            (self.set.columns, self.picked) = (self.set.fitting(self.size).x.max(1) as u16, None);
        }
    }

    /// An edit or an undo may have changed which tiles are animated.
    pub fn follow_animations(&mut self, session: &EditSession) {
        let of_rules = session.document().game.tile_rules().map(|(_, set, _)| set.clone());
        let shared =
            tilesets(session).into_iter().chain(of_rules).find(|set| set.is_cut_like(&self.set));
        self.set.special = shared.map(|set| set.special).unwrap_or_default();
    }

    /// Makes the first of the boxed tiles show them all in turn, or changes how it does.
    pub fn show_animation(&mut self, ui: &mut Ui, session: &mut EditSession) {
        self.follow_animations(session);
        let boxed = self.boxed().unwrap_or(Area::of(IVec2::ZERO));
        let first = index_of(&self.set, boxed.min);
        let before = self.set.special.get(&first).map(|it| it.frames.clone()).unwrap_or_default();
        let mut frames = before.clone();
        ui.horizontal(|ui| {
            if let Some(&(_, mut time)) = before.first().filter(|_| self.picked.is_some()) {
                let field =
                    DragValue::new(&mut time).range(16..=10_000).clamp_existing_to_range(false);
                ui.label(RichText::new(format!("{} frames of", before.len())).small().weak());
                if ui.add(field.suffix(" ms")).accessible_name("Frame time").changed() {
                    frames.iter_mut().for_each(|frame| frame.1 = time);
                }
                if theme::icon_button(ui, Icon::X, "Keep the tile still").clicked() {
                    frames.clear();
                }
                return;
            }
            let button =
                ui.add_enabled_ui(boxed.count() > 1, |ui| theme::button(ui, Icon::Film, "Animate"));
            let help = "Box some tiles, and the first will show them all in turn";
            if button.inner.on_hover_text(help).on_disabled_hover_text(help).clicked() {
                let tiles = boxed.cells().take(limits::FRAMES);
                frames = tiles.map(|cell| (index_of(&self.set, cell), USUAL_FRAME_TIME)).collect();
                self.picked = Some([boxed.min; 2]);
                let tile = triptych_core::model::patch::Patch::of_tiles(
                    Some(&self.set),
                    IVec2::ONE,
                    |_| first,
                );
                session.take_brush(tile.into());
            }
        });
        if frames != before {
            session.animate_tile(&self.set, first, &frames);
            session.field_edit.get_or_insert("tile animation".into());
        }
    }

    /// Returns the tiles that have just been boxed.
    pub fn show_picture(&mut self, ui: &mut Ui, graphics: &mut Graphics) -> Option<Area> {
        let area = ScrollArea::both().id_salt("tileset").auto_shrink(false);
        area.show(ui, |ui| self.show_whole(ui, graphics)).inner
    }

    fn show_whole(&mut self, ui: &mut Ui, graphics: &mut Graphics) -> Option<Area> {
        let set = &self.set;
        let (tile, gap) = (set.part(0).1.size().max(Vec2::ONE), f32::from(set.spacing));
        let scale = (ui.available_width() / self.size.x)
            .min(LARGEST / tile.max_element())
            .max(SMALLEST / tile.max_element());
        let (whole, area) = ui
            .allocate_exact_size((self.size * scale).to_array().into(), Sense::CLICK | Sense::DRAG);
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Tiles"));
        let seen = whole.intersect(ui.clip_rect());
        let mut scene = Scene::default();
        scene.add(Sprite {
            frame: Frame::Share(Rect::of_size(Vec2::ONE)),
            ..Sprite::new(set.picture.clone(), self.size / 2.0, self.size)
        });
        let seen_as = View { scale, offset: within(seen, whole.min) };
        graphics.show(
            ui,
            area.id,
            seen,
            &scene,
            Framing::open(seen_as, graphics::color(theme::WELL)),
            0,
        );

        let grid_transform = GridTransform {
            origin: Vec2::splat(f32::from(set.margin) - gap / 2.0) * scale,
            cell: (tile + gap) * scale,
        };
        let last = (set.fitting(self.size).min(IVec2::new(
            set.columns.into(),
            (Tile::INDICES / u32::from(set.columns.max(1))) as i32,
        )) - 1)
            .max(IVec2::ZERO);
        let cell = |pos| grid_transform.cell_at(within(whole, pos)).clamp(IVec2::ZERO, last);
        if let Some(pos) = area.interact_pointer_pos() {
            let first = ui
                .input(|input| input.pointer.press_origin())
                .map(cell)
                .or(self.picked.filter(|_| !area.clicked()).map(|[first, _]| first));
            self.picked = Some([first.unwrap_or(cell(pos)), cell(pos)]);
        }
        let picked = self.boxed();
        let hovered = area.hover_pos().map(|pos| (Area::of(cell(pos)), theme::TEXT));
        for (cells, color) in
            hovered.into_iter().chain(picked.map(|picked| (picked, theme::ACCENT)))
        {
            let [min, max] = [grid_transform.rect(cells).min, grid_transform.rect(cells).max]
                .map(|at| whole.min + egui::Vec2::from(at.to_array()));
            ui.painter().rect_stroke(
                egui::Rect::from_min_max(min, max),
                0,
                Stroke::new(2.0, color),
                StrokeKind::Inside,
            );
        }
        picked.filter(|_| area.clicked() || area.drag_stopped())
    }
}
