//! What the device is given: quads, and the steps in which they are drawn.

use super::atlas::Lease;
use std::ops::Range;
use std::sync::Arc;
use triptych_core::base::grid::Flips;
use triptych_core::base::math::Rect;
use triptych_core::scene::Color;
use triptych_core::{Vec2, vec2};

const NOT_A_PANEL: f32 = -1.0;
const CRISP: f32 = -2.0;
const SHARP: f32 = -3.0;
/// Every device has buffers of 256 MB, which hold a little more than this.
const MOST_QUADS: usize = 4_000_000;

/// The shader says what each field holds.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Quad {
    centre: [f32; 2],
    axes: [f32; 4],
    area: [f32; 4],
    color: [u8; 4],
    look: [f32; 3],
}

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Float32x3],
    };

    /// `centre` and `half` are in the pixels of a target of size `target`.
    #[inline(always)]
    pub fn new(centre: Vec2, half: Vec2, angle: f32, target: Vec2, color: Color) -> Self {
        let turn = if angle == 0.0 { Vec2::X } else { Vec2::from_angle(angle) };
        Self::turned(centre, half, turn, target, color)
    }

    /// As [`Self::new`], with the angle as a unit vector.
    #[inline(always)]
    pub fn turned(centre: Vec2, half: Vec2, turn: Vec2, target: Vec2, color: Color) -> Self {
        let to_clip = vec2(2.0, -2.0) / target;
        let (across, down) = (turn * half.x * to_clip, turn.perp() * half.y * to_clip);
        Self {
            centre: (centre * to_clip + vec2(-1.0, 1.0)).into(),
            axes: [across.x, across.y, down.x, down.y],
            area: [0.0; 4],
            color: color.0,
            look: [0.0, 0.0, NOT_A_PANEL],
        }
    }

    /// Upright, and filling `rect` of the target.
    #[inline(always)]
    pub fn flipped(rect: Rect, flips: Flips, target: Vec2, color: Color) -> Self {
        let signs =
            vec2(if flips.across { -1.0 } else { 1.0 }, if flips.down { -1.0 } else { 1.0 });
        let quad = Self::new(rect.centre(), rect.size() / 2.0 * signs, 0.0, target, color);
        let [across, _, _, down] = quad.axes;
        if flips.diagonal { Self { axes: [0.0, down, across, 0.0], ..quad } } else { quad }
    }

    pub fn showing(self, area: [f32; 4]) -> Self {
        Self { area, ..self }
    }

    /// Its texels are not blended with each other.
    pub fn crisp(self) -> Self {
        Self { look: [0.0, 0.0, CRISP], ..self }
    }

    /// Where it is enlarged, its texels stay squares, and blend only for a pixel at their edges.
    pub fn sharp(self) -> Self {
        Self { look: [self.look[0], self.look[1], SHARP], ..self }
    }

    /// A part of it, from 0 to 1 across and down, unless that is wholly off the target.
    pub fn part(self, part: Rect) -> Option<Self> {
        let (across, down) = (Vec2::from_slice(&self.axes), Vec2::from_slice(&self.axes[2..]));
        let middle = 2.0 * part.centre() - 1.0;
        let centre = Vec2::from(self.centre) + across * middle.x + down * middle.y;
        let (across, down) = (across * part.size().x, down * part.size().y);
        let axes = [across.x, across.y, down.x, down.y];
        let is_on_target = (centre.abs() - across.abs() - down.abs()).max_element() < 1.0;
        is_on_target.then_some(Self { centre: centre.into(), axes, ..self })
    }

    /// `flash` is how far it has turned white. An additive one lights what is under it.
    pub fn lit(self, flash: f32, additive: bool) -> Self {
        Self { look: [flash, f32::from(u8::from(additive)), NOT_A_PANEL], ..self }
    }

    /// A rounded rectangle of one colour, in the pixels of the target.
    pub fn panel(centre: Vec2, half: Vec2, radius: f32, target: Vec2, color: Color) -> Self {
        Self {
            area: [half.x, half.y, 0.0, 0.0],
            look: [0.0, 0.0, radius.min(half.min_element())],
            ..Self::new(centre, half + 1.0, 0.0, target, color)
        }
    }
}

pub enum Step {
    /// A run of quads that share a texture: one draw call.
    Run(wgpu::BindGroup, Range<u32>),
    /// From here on, only this part of the target is drawn in.
    Clip(Rect),
    /// Quads that are on the device already, stretched to fill this part of the target.
    Patch(Arc<KeptQuads>, Rect),
}

/// What is to be drawn, in order.
#[derive(Default)]
pub struct List {
    pub quads: Vec<Quad>,
    pub steps: Vec<Step>,
}

impl List {
    /// One that no buffer would have room for is left out.
    #[inline]
    pub fn push(&mut self, quad: Quad, texture: &wgpu::BindGroup) {
        self.extend([quad].into_iter(), texture);
    }

    #[inline]
    pub fn extend(&mut self, quads: impl Iterator<Item = Quad>, texture: &wgpu::BindGroup) {
        let first = self.quads.len();
        self.quads.extend(quads);
        self.quads.truncate(MOST_QUADS);
        let end = self.quads.len() as u32;
        match self.steps.last_mut() {
            Some(Step::Run(last, run)) if last == texture => run.end = end,
            _ if first == self.quads.len() => {}
            _ => self.steps.push(Step::Run(texture.clone(), first as u32..end)),
        }
    }

    /// Where it ends, to go back to with [`Self::truncate`].
    pub fn end(&self) -> (usize, usize) {
        (self.quads.len(), self.steps.len())
    }

    pub fn truncate(&mut self, (quads, steps): (usize, usize)) {
        self.quads.truncate(quads);
        self.steps.truncate(steps);
        if let Some(Step::Run(_, run)) = self.steps.last_mut() {
            run.end = quads as u32;
        }
    }

    /// For a quad that samples nothing, and so can join any run.
    pub fn push_plain(&mut self, quad: Quad, any_texture: &wgpu::BindGroup) {
        let last =
            if let Some(Step::Run(last, _)) = self.steps.last() { last } else { any_texture };
        self.push(quad, &last.clone());
    }
}

/// A list whose quads are kept on the device from frame to frame.
pub struct KeptQuads {
    pub quads: wgpu::Buffer,
    pub steps: Vec<Step>,
    /// Keeps its pictures where they are in the atlas.
    pub _leases: Vec<Lease>,
}

impl KeptQuads {
    pub fn count(&self) -> usize {
        self.quads.size() as usize / size_of::<Quad>()
    }
}

/// Returns how many draw calls it made.
pub fn record(
    pass: &mut wgpu::RenderPass,
    steps: &[Step],
    quads: &wgpu::Buffer,
    target: Vec2,
) -> usize {
    let (mut calls, mut is_bound) = (0, false);
    for step in steps {
        match step {
            Step::Run(texture, run) => {
                if !std::mem::replace(&mut is_bound, true) {
                    pass.set_vertex_buffer(0, quads.slice(..));
                }
                pass.set_bind_group(0, texture, &[]);
                pass.draw(0..4, run.clone());
                calls += 1;
            }
            Step::Clip(window) => {
                let [min, max] =
                    [window.min, window.max].map(|at| at.round().clamp(Vec2::ZERO, target));
                let extent = (max - min).max(Vec2::ZERO);
                pass.set_scissor_rect(min.x as u32, min.y as u32, extent.x as u32, extent.y as u32);
            }
            Step::Patch(patch, into) => {
                pass.set_viewport(into.min.x, into.min.y, into.size().x, into.size().y, 0.0, 1.0);
                calls += record(pass, &patch.steps, &patch.quads, target);
                pass.set_viewport(0.0, 0.0, target.x, target.y, 0.0, 1.0);
                is_bound = false;
            }
        }
    }
    calls
}
