//! Draws a [`Scene`] into a texture: one pipeline, and a draw call for each change of texture.

mod atlas;
mod backdrop;
mod bands;
mod batch;
mod flatten;
mod gpu;
mod own_art;
mod patches;
mod pictures;
mod progressive;
mod quads;
mod raster;
mod starfield;
mod text;
mod tile_layers;
mod tiling;

pub use flatten::Flattener;
pub use gpu::{Gpu, GpuError, ON_TRIAL_FOR};
pub use tile_layers::SMALLEST_TILE;

use crate::pack::assets::Assets;
use batch::Batch;
use quads::Quad;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Scene};
use triptych_core::{Vec2, vec2};

/// The format of off-screen targets. Blending is done on sRGB values, as in paint programs.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Where a scene lands on a target: `scene * scale + offset`, in the target's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub scale: f32,
    pub offset: Vec2,
}

impl View {
    /// As large as fits, in the middle, with its proportions kept.
    pub fn fit(scene: Vec2, target: Vec2) -> Self {
        let scale = (target / scene).min_element();
        Self { scale, offset: ((target - scene * scale) / 2.0).round() }
    }

    pub fn to_target(self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }

    pub fn to_scene(self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.scale
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub view: View,
    /// Fills what the scene does not cover.
    pub surround: Color,
    /// Hides what lies outside the scene's own area.
    pub clip: bool,
    /// Pictures are rasterised for this many times the view's scale. While a view zooms, that
    /// can keep them as they were.
    pub sharpness: f32,
}

impl Framing {
    /// As a game is shown: fitted between dark bars.
    pub fn letterbox(scene: &Scene, target: Vec2) -> Self {
        Self { clip: true, ..Self::open(View::fit(scene.size, target), Color::hex(0x05070f)) }
    }

    /// As it is edited: with all that sticks out of it.
    pub fn open(view: View, surround: Color) -> Self {
        Self { view, surround, clip: false, sharpness: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drawn {
    /// Those that were sent to the device, without any that it had kept.
    pub quads: usize,
    pub draw_calls: usize,
    /// There were too many tiles for one frame, so some were drawn as a pixel a cell.
    pub is_coarse: bool,
    /// Some of it was left blurred, so it should be drawn again.
    pub is_unfinished: bool,
}

pub struct Renderer {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    quads: wgpu::Buffer,
    batch: Batch,
}

impl Renderer {
    /// `format` is that of the targets, and should not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("sprite.wgsl"));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quads"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(Quad::LAYOUT)],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    ..format.into()
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let atlas = atlas::Atlas::new(gpu.clone(), pipeline.get_bind_group_layout(0));
        let batch = Batch::new(atlas, patches::Patches::new(gpu.clone()));
        Self { gpu: gpu.clone(), pipeline, quads: gpu.quad_buffer(1 << 16), batch }
    }

    /// From now on, draws every tile however small, and with no parallax.
    pub fn draw_exactly(&mut self) {
        (self.batch.exact, self.batch.smallest_tile) = (true, 1.0);
    }

    /// From now on, draws a cell of fewer pixels than this as its colour.
    pub fn set_smallest_tile(&mut self, pixels: f32) {
        self.batch.smallest_tile = pixels;
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Only pictures that have changed are rasterised again.
    pub fn set_assets(&mut self, assets: &Assets) {
        self.batch.pictures.set_assets(assets);
        self.batch.fonts.set_assets(assets);
    }

    pub fn draw(&mut self, scene: &Scene, framing: Framing, target: &wgpu::Texture) -> Drawn {
        let (commands, drawn) = self.encode(scene, framing, target);
        self.gpu.queue.submit([commands]);
        drawn
    }

    /// As [`Self::draw`], but large pictures may be left blurred until `spawn` has done the work that
    /// it is given. See [`Drawn::is_unfinished`].
    pub fn draw_progressively(
        &mut self,
        scene: &Scene,
        framing: Framing,
        target: &wgpu::Texture,
        spawn: impl FnOnce(progressive::Work),
    ) -> Drawn {
        self.batch.progress.is_on = true;
        let drawn = self.draw(scene, framing, target);
        self.batch.progress.is_on = false;
        if let Some(work) = self.batch.progress.work.take() {
            spawn(work);
        }
        drawn
    }

    /// All of the work of a frame but the GPU's. Submit it before encoding another.
    pub fn encode(
        &mut self,
        scene: &Scene,
        framing: Framing,
        target: &wgpu::Texture,
    ) -> (wgpu::CommandBuffer, Drawn) {
        let size = size_of_texture(target);
        self.batch.fill(scene, framing, Rect::of_size(size), size);
        self.encode_batch(framing.surround, target)
    }

    fn encode_batch(
        &mut self,
        surround: Color,
        target: &wgpu::Texture,
    ) -> (wgpu::CommandBuffer, Drawn) {
        let size = size_of_texture(target);
        let bytes: &[u8] = bytemuck::cast_slice(&self.batch.list.quads);
        if self.quads.size() < bytes.len() as u64 {
            self.quads = self.gpu.quad_buffer((bytes.len() as u64).next_power_of_two());
        }
        self.gpu.queue.write_buffer(&self.quads, 0, bytes);

        let [r, g, b, a] = surround.0.map(|channel| f64::from(channel) / 255.0);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        let draw_calls = quads::record(&mut pass, &self.batch.list.steps, &self.quads, size);
        drop(pass);
        let quads = self.batch.list.quads.len() + self.batch.patches.sent;
        let (is_coarse, is_unfinished) = (self.batch.is_coarse(), self.batch.progress.is_behind);
        (encoder.finish(), Drawn { quads, draw_calls, is_coarse, is_unfinished })
    }

    /// Draws a scene as a window of this size would show it. The renderer's format must be [`FORMAT`].
    pub fn photograph(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
    ) -> Result<image::RgbaImage, GpuError> {
        let target = self.draw_aside(scene, size);
        self.gpu.read_back(&target)
    }

    /// As [`Self::photograph`], where nothing may wait for the device.
    pub fn photograph_later(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
    ) -> impl Future<Output = Result<image::RgbaImage, GpuError>> + use<> {
        let target = self.draw_aside(scene, size);
        self.gpu.read_back_later(&target)
    }

    fn draw_aside(&mut self, scene: &Scene, size: [u32; 2]) -> wgpu::Texture {
        let target = self.gpu.target(size);
        self.draw(scene, Framing::letterbox(scene, size_of_texture(&target)), &target);
        target
    }
}

pub fn size_of_texture(texture: &wgpu::Texture) -> Vec2 {
    vec2(texture.width() as f32, texture.height() as f32)
}
