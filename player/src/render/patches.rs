//! Keeps the quads of squares of a tile layer on the device, for as long as they are being shown.

use super::Gpu;
use super::atlas::Lease;
use super::quads::{KeptQuads, List};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use triptych_core::base::hash::Digest;

/// Deep stacks in many layers can put more tiles in view than a device has memory for. The layer
/// that passes this many in a frame, and those after it, are drawn as their colours too.
pub const MOST_TILES: usize = 1_500_000;
/// The editor draws its small views between one showing of its canvas and the next.
const KEPT_FOR_FRAMES: u64 = 16;

pub struct Patches {
    gpu: Gpu,
    /// Each with the frame that last showed it. An empty square has no patch.
    kept: FxHashMap<Digest, (Option<Arc<KeptQuads>>, u64)>,
    frame: u64,
    /// How many quads have gone to the device in this frame.
    pub sent: usize,
}

impl Patches {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, kept: FxHashMap::default(), frame: 0, sent: 0 }
    }

    pub fn begin_frame(&mut self) {
        (self.frame, self.sent) = (self.frame + 1, 0);
        self.kept.retain(|_, (_, used)| *used + KEPT_FOR_FRAMES >= self.frame);
        // A quick pan over deep stacks of tiles would otherwise keep many frames' worth.
        let patches = self.kept.values().filter_map(|(patch, _)| patch.as_ref());
        if patches.map(|patch| patch.count()).sum::<usize>() > 2 * MOST_TILES {
            self.kept.retain(|_, (_, used)| *used + 1 == self.frame);
        }
    }

    pub fn has(&self, key: Digest) -> bool {
        self.kept.contains_key(&key)
    }

    pub fn keep(&mut self, key: Digest, list: List, leases: Vec<Lease>) {
        self.sent += list.quads.len();
        let patch = (!list.quads.is_empty()).then(|| {
            let bytes = bytemuck::cast_slice(&list.quads);
            let quads = self.gpu.quad_buffer(bytes.len() as u64);
            self.gpu.queue.write_buffer(&quads, 0, bytes);
            Arc::new(KeptQuads { quads, steps: list.steps, _leases: leases })
        });
        self.kept.insert(key, (patch, self.frame));
    }

    pub fn show(&mut self, key: Digest) -> Option<Arc<KeptQuads>> {
        let (patch, used) = self.kept.get_mut(&key)?;
        *used = self.frame;
        patch.clone()
    }
}
