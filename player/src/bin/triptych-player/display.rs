//! A window's surface, and drawing a scene on it.

use crate::Outcome;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use triptych_core::scene::Scene;
use triptych_player::logging::OrLog;
use triptych_player::render::{Framing, Gpu, GpuError, Renderer, View, size_of_texture};
use web_time::Instant;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub struct Display {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    pub renderer: Renderer,
    lost: Arc<AtomicBool>,
    pub opened_at: Instant,
}

impl Display {
    pub async fn open(
        window: Arc<Window>,
        connection: OwnedDisplayHandle,
        passed_over: usize,
    ) -> Outcome<Self> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(connection));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).map_err(GpuError::unusable)?;
        let (gpu, adapter) = Gpu::request(&instance, Some(&surface), passed_over).await?;
        let mut config = surface
            .get_default_config(&adapter, 0, 0)
            .ok_or(GpuError::unusable("it cannot draw in a window"))?;
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| formats.contains(format));
        config.format = plain.unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let lost = gpu.watch_for_loss();
        let renderer = Renderer::new(&gpu, config.format);
        Ok(Self { window, instance, surface, config, renderer, lost, opened_at: Instant::now() })
    }

    /// The driver has been reset, and another display must be opened.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Relaxed)
    }

    /// The next texture to draw in, unless the window cannot be seen just now.
    pub fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let (size, gpu) = (self.window.inner_size(), self.renderer.gpu());
        let size = [size.width, size.height].map(|side| side.min(gpu.largest_side()));
        if size.contains(&0) {
            return None;
        }
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => return Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Lost => {
                self.surface = self
                    .instance
                    .create_surface(self.window.clone())
                    .or_warn("the window's surface was not restored")?
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {}
        }
        // A size that no window has makes the next frame configure the surface again.
        self.config.width = 0;
        None
    }

    /// Returns where the scene has landed in the window.
    pub fn show(&mut self, scene: &Scene, texture: wgpu::SurfaceTexture) -> View {
        let (size, window) = (size_of_texture(&texture.texture), self.window.inner_size());
        self.renderer.draw(scene, Framing::letterbox(scene, size), &texture.texture);
        self.window.pre_present_notify();
        self.renderer.gpu().queue.present(texture);
        View::fit(scene.size, triptych_core::vec2(window.width as f32, window.height as f32))
    }
}
