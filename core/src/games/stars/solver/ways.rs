//! The ways round walls: for each of some places, how much farther everywhere is for them.

use crate::games::stars::model::ground::Barriers;
use crate::games::stars::model::raster::{self, SQUARE};
use glam::{IVec2, Vec2, ivec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SIDE: i32 = 90;
const SQUARE_SIDE: f32 = 10.0;
/// With their lengths in pixels.
const STEPS: [(IVec2, u32); 8] = [
    (ivec2(1, 0), 10),
    (ivec2(-1, 0), 10),
    (ivec2(0, 1), 10),
    (ivec2(0, -1), 10),
    (ivec2(1, 1), 14),
    (ivec2(1, -1), 14),
    (ivec2(-1, 1), 14),
    (ivec2(-1, -1), 14),
];
/// One anchor serves the slots this near it.
const ANCHOR_REACH: f32 = 70.0;
/// So that they keep to the bot's memory.
const MOST_ANCHORS: usize = 400;

fn square_at(point: Vec2) -> IVec2 {
    ((point - SQUARE.min) / SQUARE_SIDE).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SIDE - 1))
}

fn index_of(square: IVec2) -> Option<usize> {
    (square.min_element() >= 0 && square.max_element() < SIDE)
        .then(|| (square.y * SIDE + square.x) as usize)
}

pub fn index_at(point: Vec2) -> usize {
    index_of(square_at(point)).unwrap_or(0)
}

fn middle_of(square: IVec2) -> Vec2 {
    SQUARE.min + (square.as_vec2() + 0.5) * SQUARE_SIDE
}

struct Anchor {
    at: Vec2,
    /// For each square, the cost of the best way here, and how much of it is owed to walls.
    costs: Vec<u32>,
    detours: Vec<f32>,
}

/// With no walls, it has no anchors.
#[derive(Default)]
pub struct Ways {
    /// For each square, how many times its length a step there costs.
    tolls: Vec<u32>,
    anchors: Vec<Anchor>,
}

impl Ways {
    /// A wall can be crossed at a great cost, so that stars gather where a spell can lift them over.
    pub fn new(barriers: &Barriers) -> Self {
        let toll = |index: i32| {
            let at = middle_of(ivec2(index % SIDE, index / SIDE));
            match barriers.clearance(at) {
                ..5.0 => 40,
                _ if !raster::on_moon(at) => 40,
                ..22.0 => 2,
                _ => 1,
            }
        };
        Self { tolls: (0..SIDE * SIDE).map(toll).collect(), anchors: Vec::new() }
    }

    pub fn is_open(&self) -> bool {
        self.tolls.is_empty()
    }

    pub fn anchor_for(&mut self, slot: Vec2, barriers: &Barriers) -> usize {
        let serves = |it: &Anchor| {
            it.at.distance(slot) < ANCHOR_REACH && barriers.stop(slot, it.at).is_none()
        };
        if self.is_open() || self.anchors.len() >= MOST_ANCHORS {
            return 0;
        }
        self.anchors.iter().position(serves).unwrap_or_else(|| {
            self.anchors.push(self.anchor_at(slot));
            self.anchors.len() - 1
        })
    }

    fn anchor_at(&self, at: Vec2) -> Anchor {
        let (first, mut costs) = (square_at(at), vec![u32::MAX; self.tolls.len()]);
        let mut open = BinaryHeap::from([(Reverse(0), first.to_array())]);
        costs[index_at(at)] = 0;
        while let Some((Reverse(cost), square)) = open.pop() {
            for (step, length) in STEPS {
                let next = IVec2::from(square) + step;
                if let Some(index) =
                    index_of(next).filter(|it| cost + length * self.tolls[*it] < costs[*it])
                {
                    costs[index] = cost + length * self.tolls[index];
                    open.push((Reverse(costs[index]), next.to_array()));
                }
            }
        }
        let detour = |(cost, index): (&u32, i32)| {
            let gap = (ivec2(index % SIDE, index / SIDE) - first).abs();
            (*cost as i32 - 10 * gap.max_element() - 4 * gap.min_element()) as f32
        };
        Anchor { at, detours: costs.iter().zip(0..).map(detour).collect(), costs }
    }

    /// In pixels, from the square of this index.
    pub fn detour(&self, anchor: usize, index: usize) -> f32 {
        self.anchors.get(anchor).map_or(0.0, |anchor| anchor.detours[index])
    }

    /// The farthest place on the way to an anchor that a star can be swept straight to.
    pub fn waypoint(&self, anchor: usize, from: Vec2, barriers: &Barriers) -> Option<Vec2> {
        const LOOKS_AHEAD: usize = 30;
        let costs = &self.anchors.get(anchor)?.costs;
        let cost = |square: &IVec2| index_of(*square).map_or(u32::MAX, |index| costs[index]);
        let downhill = std::iter::successors(Some(square_at(from)), |square| {
            let next = STEPS.iter().map(|(step, _)| square + step).min_by_key(cost);
            next.filter(|next| cost(next) < cost(square))
        });
        let places = downhill.skip(1).take(LOOKS_AHEAD).map(middle_of);
        places.take_while(|to| barriers.stop(from, *to).is_none()).last()
    }
}
