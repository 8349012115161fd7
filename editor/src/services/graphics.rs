//! Shows scenes and pictures inside egui, drawn by the player's renderer.

use crate::project::executor::Executor;
use eframe::egui_wgpu::RenderState;
use egui::{Color32, Id, Rect, TextureHandle, TextureId, Ui, pos2};
use std::collections::HashMap;
use triptych_core::model::game::Sheet;
use triptych_core::scene::{Color, Scene};
use triptych_core::{SmolStr, Vec2, vec2};
use triptych_player::pack::assets::{Assets, PictureFile};
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer, View};

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

struct Viewport {
    texture: wgpu::Texture,
    id: TextureId,
    /// What is in the texture.
    drawn: Option<(Scene, Framing)>,
    used: bool,
}

pub struct Graphics {
    state: RenderState,
    renderer: Renderer,
    executor: &'static dyn Executor,
    assets: Assets,
    /// What scenes are drawn with for the moment, in place of those.
    borrowed: Option<Assets>,
    viewports: HashMap<Id, Viewport>,
    /// How many have had their first turn in this frame.
    turns_taken: usize,
    icons: HashMap<(SmolStr, u32), (Option<PictureFile>, TextureHandle)>,
}

pub fn color(color: Color32) -> Color {
    Color(color.to_srgba_unmultiplied())
}

impl Graphics {
    pub fn new(state: RenderState, executor: &'static dyn Executor) -> Self {
        let renderer = Renderer::new(
            &Gpu { device: state.device.clone(), queue: state.queue.clone() },
            FORMAT,
        );
        Self {
            state,
            renderer,
            executor,
            assets: Assets::default(),
            borrowed: None,
            viewports: HashMap::new(),
            turns_taken: 0,
            icons: HashMap::new(),
        }
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub fn set_assets(&mut self, assets: Assets) {
        if assets != self.assets {
            self.renderer.set_assets(&assets);
            let is_hero =
                |name: &str| assets.hero_clip(name).or(self.assets.hero_clip(name)).is_some();
            self.icons.retain(|(name, _), (source, _)| {
                source.as_ref() == assets.picture(name) && !is_hero(name)
            });
            self.viewports.values_mut().for_each(|viewport| viewport.drawn = None);
            self.assets = assets;
        }
    }

    /// Shows still scenes in the art of a game that is not the open one.
    pub fn with_assets(&mut self, assets: &Assets, show: impl FnOnce(&mut Self)) {
        self.borrowed = Some(assets.clone());
        show(self);
        self.borrowed = None;
    }

    /// Shows a scene in `rect`. `view` is in points from the rectangle's corner.
    pub fn show(
        &mut self,
        ui: &Ui,
        id: Id,
        rect: Rect,
        scene: &Scene,
        framing: Framing,
        radius: u8,
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let gpu = self.renderer.gpu();
        let density = ui.pixels_per_point().min(gpu.largest_side() as f32 / rect.size().max_elem());
        let size = [rect.width(), rect.height()]
            .map(|side| ((side * density).round() as u32).clamp(1, gpu.largest_side()));
        let view =
            View { scale: framing.view.scale * density, offset: framing.view.offset * density };
        let framing = Framing { view, ..framing };

        let mut textures = self.state.renderer.write();
        let (device, filter) = (&self.state.device, wgpu::FilterMode::Linear);
        let viewport = self.viewports.entry(id).or_insert_with(|| {
            let texture = gpu.target(size);
            let id = textures.register_native_texture(
                device,
                &texture.create_view(&Default::default()),
                filter,
            );
            Viewport { texture, id, drawn: None, used: true }
        });
        if [viewport.texture.width(), viewport.texture.height()] != size {
            (viewport.texture, viewport.drawn) = (gpu.target(size), None);
            textures.update_egui_texture_from_wgpu_texture(
                device,
                &viewport.texture.create_view(&Default::default()),
                filter,
                viewport.id,
            );
        }
        if !viewport.drawn.as_ref().is_some_and(|drawn| (&drawn.0, drawn.1) == (scene, framing)) {
            let drawn = if let Some(borrowed) = &self.borrowed {
                // Its pictures are forgotten straight away, and so cannot be waited for.
                self.renderer.set_assets(borrowed);
                let drawn = self.renderer.draw(scene, framing, &viewport.texture);
                self.renderer.set_assets(&self.assets);
                drawn
            } else {
                let spawn = |work| self.executor.spawn(work);
                self.renderer.draw_progressively(scene, framing, &viewport.texture, spawn)
            };
            viewport.drawn = (!drawn.is_unfinished).then(|| (scene.clone(), framing));
            if drawn.is_unfinished {
                ui.ctx().request_repaint();
            }
        }
        viewport.used = true;
        ui.painter().add(
            egui::epaint::RectShape::filled(rect, radius, Color32::WHITE)
                .with_texture(viewport.id, WHOLE),
        );
    }

    /// Whether a costly scene is in view and may be shown yet. Of those that come into view
    /// together, a few are first drawn in each frame.
    pub fn takes_turn(&mut self, ui: &Ui, id: Id, rect: Rect) -> bool {
        const TURNS_A_FRAME: usize = 2;
        if !ui.is_rect_visible(rect) {
            return false;
        }
        if self.viewports.contains_key(&id) {
            return true;
        }
        self.turns_taken += 1;
        if self.turns_taken > TURNS_A_FRAME {
            ui.ctx().request_repaint();
        }
        self.turns_taken <= TURNS_A_FRAME
    }

    /// Shows a whole scene as large as fits, and says where it landed within `rect`.
    pub fn show_fitted(&mut self, ui: &Ui, id: Id, rect: Rect, scene: &Scene, radius: u8) -> View {
        let framing = Framing::letterbox(scene, size_of(rect));
        self.show(ui, id, rect, scene, framing, radius);
        framing.view
    }

    /// Fills `rect` with as much of a scene as that takes.
    pub fn show_covering(&mut self, ui: &Ui, id: Id, rect: Rect, scene: &Scene, radius: u8) {
        let scale = (size_of(rect) / scene.size).max_element();
        let view = View { scale, offset: (size_of(rect) - scene.size * scale) / 2.0 };
        self.show(
            ui,
            id,
            rect,
            scene,
            Framing { view, ..Framing::letterbox(scene, size_of(rect)) },
            radius,
        );
    }

    /// Shows a picture's first frame in a square.
    pub fn show_icon(&mut self, ui: &Ui, rect: Rect, name: &SmolStr) {
        if !ui.is_rect_visible(rect) || name.is_empty() {
            return;
        }
        let side = (rect.height() * ui.pixels_per_point()).ceil().max(1.0) as u32;
        let (_, texture) = self.icons.entry((name.clone(), side)).or_insert_with(|| {
            let (picture, sheet) = self.assets.decoded(name);
            let image = egui::ColorImage::from_rgba_unmultiplied(
                [side as usize; 2],
                &picture.icon(&sheet, side),
            );
            (
                self.assets.picture(name).cloned(),
                ui.ctx().load_texture(name.as_str(), image, Default::default()),
            )
        });
        ui.painter().image(
            texture.id(),
            Rect::from_center_size(rect.center(), egui::Vec2::splat(rect.height())),
            WHOLE,
            Color32::WHITE,
        );
    }

    /// The size of one frame of a picture, as drawn or as it would be with another slicing.
    pub fn frame_size(&self, name: &str, slicing: Option<&Sheet>) -> Vec2 {
        let (picture, sheet) = self.assets.decoded(name);
        picture.frame_size(slicing.unwrap_or(&sheet))
    }

    /// How large a frame is in a level, if it is the game's own and the game states its scale.
    pub fn size_at_scale(&self, name: &str, slicing: Option<&Sheet>) -> Option<Vec2> {
        let scale = self.assets.scale_of(name)?;
        Some(self.frame_size(name, slicing) * scale)
    }

    pub fn picture_size(&self, name: &str) -> Vec2 {
        self.frame_size(name, Some(&Sheet::default()))
    }

    /// Frees the viewports that the last frame did not show.
    pub fn begin_frame(&mut self) {
        self.turns_taken = 0;
        let mut textures = self.state.renderer.write();
        self.viewports.retain(|_, viewport| {
            if !viewport.used {
                textures.free_texture(&viewport.id);
            }
            std::mem::take(&mut viewport.used)
        });
    }
}

pub fn size_of(rect: Rect) -> Vec2 {
    vec2(rect.width(), rect.height())
}

/// A place on the screen, from a rectangle's corner.
pub fn within(rect: Rect, pos: egui::Pos2) -> Vec2 {
    vec2(pos.x - rect.left(), pos.y - rect.top())
}
