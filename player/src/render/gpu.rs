//! Getting a device, and textures to and from it.

use crate::logging::OrLog;
use image::RgbaImage;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use wgpu::DeviceType;

/// A device that is lost sooner than this after opening is at fault, and the next is tried.
pub const ON_TRIAL_FOR: Duration = Duration::from_secs(10);

const WHAT_TO_INSTALL: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver. On Debian or Ubuntu: \
     sudo apt install libvulkan1 mesa-vulkan-drivers (these also work without a graphics card)."
} else if crate::IN_A_BROWSER {
    "This game needs WebGL2; turn on your browser's graphics acceleration."
} else {
    "Install the latest driver for your graphics card."
};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("No usable graphics device was found. {WHAT_TO_INSTALL}\n({0})")]
    Unusable(String),
    #[error("the picture could not be read back from the graphics device: {0}")]
    ReadBack(String),
}

impl GpuError {
    pub fn unusable(cause: impl ToString) -> Self {
        Self::Unusable(cause.to_string())
    }
}

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// What both programs ask of a device: no more than WebGL2 offers.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    /// Those that can draw on the surface, with graphics cards before software. The best
    /// `passed_over` of them, which have failed in use, come last.
    pub fn in_order(
        mut adapters: Vec<wgpu::Adapter>,
        surface: Option<&wgpu::Surface<'_>>,
        passed_over: usize,
    ) -> Vec<wgpu::Adapter> {
        adapters.retain(|it| surface.is_none_or(|surface| it.is_surface_supported(surface)));
        put_in_order(&mut adapters, |adapter| adapter.get_info().device_type, passed_over);
        adapters
    }

    /// From the first adapter, of any back end, that gives a device.
    pub async fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        passed_over: usize,
    ) -> Result<(Self, wgpu::Adapter), GpuError> {
        let adapters = if crate::IN_A_BROWSER {
            // WebGL has an adapter only for a given canvas.
            let options =
                wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
            vec![instance.request_adapter(&options).await.map_err(GpuError::unusable)?]
        } else {
            Self::in_order(
                instance.enumerate_adapters(wgpu::Backends::all()).await,
                surface,
                passed_over,
            )
        };
        let mut failure = GpuError::unusable("no graphics driver offers a device");
        for adapter in adapters {
            match adapter.request_device(&Self::descriptor(&adapter)).await {
                Ok((device, queue)) => return Ok((Self { device, queue }, adapter)),
                Err(error) => failure = GpuError::unusable(error),
            }
            log::warn!("{}: {failure}", adapter.get_info().name);
        }
        Err(failure)
    }

    /// A device that needs no display.
    pub async fn off_screen() -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(Self::request(&instance, None, 0).await?.0)
    }

    /// A flag that is raised when the driver takes the device away. Errors are only logged from
    /// now on: by default any would panic, even a surface that a resize has just made invalid.
    pub fn watch_for_loss(&self) -> Arc<AtomicBool> {
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        self.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        self.device.on_uncaptured_error(Arc::new(|error| log::error!("{error}")));
        lost
    }

    pub(super) fn quad_buffer(&self, size: u64) -> wgpu::Buffer {
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quads"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn texture(&self, size: [u32; 2], usage: wgpu::TextureUsages) -> wgpu::Texture {
        let [width, height] = size.map(|side| side.clamp(1, self.largest_side()));
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: super::FORMAT,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    /// A texture to draw into, show and read back.
    pub fn target(&self, size: [u32; 2]) -> wgpu::Texture {
        self.texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC)
    }

    /// Waits for the device, which a page cannot do.
    pub fn read_back(&self, texture: &wgpu::Texture) -> Result<RgbaImage, GpuError> {
        let (buffer, size) = self.copy_out(texture);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        waited.map_err(|error| GpuError::ReadBack(error.to_string()))?;
        unpad(&buffer, size)
    }

    /// In a page, it is ready after some later frame has been drawn.
    pub fn read_back_later(
        &self,
        texture: &wgpu::Texture,
    ) -> impl Future<Output = Result<RgbaImage, GpuError>> + use<> {
        let ((buffer, size), (done, mapped)) =
            (self.copy_out(texture), futures_channel::oneshot::channel());
        buffer.map_async(wgpu::MapMode::Read, .., |mapping| _ = done.send(mapping));
        if !crate::IN_A_BROWSER {
            self.device
                .poll(wgpu::PollType::wait_indefinitely())
                .or_warn("the device was not waited for");
        }
        async move {
            if let Ok(mapping) = mapped.await {
                mapping.or_warn("a picture was not read back");
            }
            unpad(&buffer, size)
        }
    }

    fn copy_out(&self, texture: &wgpu::Texture) -> (wgpu::Buffer, [u32; 2]) {
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        (buffer, [width, height])
    }
}

fn put_in_order<T>(adapters: &mut [T], kind: impl Fn(&T) -> DeviceType, passed_over: usize) {
    // OpenGL reports most graphics cards as `Other`.
    adapters.sort_by_cached_key(|adapter| match kind(adapter) {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Other => 2,
        DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    });
    adapters.rotate_left(passed_over.checked_rem(adapters.len()).unwrap_or(0));
}

fn unpad(buffer: &wgpu::Buffer, [width, height]: [u32; 2]) -> Result<RgbaImage, GpuError> {
    let padded =
        buffer.get_mapped_range(..).map_err(|error| GpuError::ReadBack(error.to_string()))?;
    let mut image = RgbaImage::new(width, height);
    let rows = padded.chunks(padded.len() / height as usize);
    for (row, padded) in image.chunks_mut(4 * width as usize).zip(rows) {
        row.copy_from_slice(&padded[..row.len()]);
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;
    use DeviceType::*;

    #[test]
    fn a_card_on_any_back_end_comes_before_software_until_it_has_failed() {
        let order = |passed_over| {
            let mut adapters = [Cpu, Other, IntegratedGpu];
            put_in_order(&mut adapters, |kind| *kind, passed_over);
            adapters
        };
        assert_eq!(order(0), [IntegratedGpu, Other, Cpu]);
        assert_eq!(order(1), [Other, Cpu, IntegratedGpu]);
        assert_eq!(order(3), order(0));
    }
}
