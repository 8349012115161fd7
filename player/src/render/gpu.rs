//! Getting a device, and textures to and from it.

use crate::logging::OrLog;
use image::RgbaImage;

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
    /// Asks for no more than WebGL2 offers.
    pub async fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(Self, wgpu::Adapter), GpuError> {
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(GpuError::unusable)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(GpuError::unusable)?;
        Ok((Self { device, queue }, adapter))
    }

    /// A device that needs no display.
    pub async fn off_screen() -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(Self::request(&instance, None).await?.0)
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

    /// Is ready after some later frame has been drawn.
    pub fn read_back_later(
        &self,
        texture: &wgpu::Texture,
    ) -> impl Future<Output = Result<RgbaImage, GpuError>> + use<> {
        let ((buffer, size), (done, mapped)) =
            (self.copy_out(texture), futures_channel::oneshot::channel());
        buffer.map_async(wgpu::MapMode::Read, .., |mapping| _ = done.send(mapping));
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
