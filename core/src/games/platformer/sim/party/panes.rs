//! One camera for all, which draws back as they spread out and splits when they part.

use crate::base::math::{Rect, Ticks};
use crate::base::sort::SharedSort;
use crate::games::platformer::sim::camera::{Camera, kept_within};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::{Hero, PlatformerWorld, secs};
use crate::model::kind::screen_for;
use crate::model::terrain::CELL;
use crate::sim::multiplayer::Pane;
use glam::{Vec2, vec2};
use smallvec::SmallVec;

/// A level up to this many times a lone player's view is always seen whole.
const WHOLE: f32 = 1.75;
/// In a larger one, the view grows to this before it splits.
const WIDEST: f32 = 1.5;
/// How much is kept in sight round each hero.
const ELBOW_ROOM: Vec2 = vec2(3.0 * CELL, 2.2 * CELL);
/// They must come this much closer to join than to part, so that it does not flicker.
const JOINS_AT: f32 = 0.8;
const SPLITS_IN: Ticks = secs(0.4);
/// One who is out is followed for this long.
const MOURNED: Ticks = secs(1.5);

#[derive(Clone)]
pub struct Cameras {
    by_seat: [Camera; 4],
    /// The shared view a tick ago, and now.
    wide: [Rect; 2],
    /// Whose the panes are, from the left.
    order: SmallVec<[usize; 4]>,
    apart: bool,
    /// From 0, for one view, to 1, a tick ago and now.
    split: [f32; 2],
}

fn followed(heroes: &[Hero]) -> SmallVec<[usize; 4]> {
    (0..heroes.len()).filter(|at| heroes[*at].lives > 0 || heroes[*at].age < MOURNED).collect()
}

fn between(from: Rect, to: Rect, share: f32) -> Rect {
    Rect { min: from.min.lerp(to.min, share), max: from.max.lerp(to.max, share) }
}

fn view_of(middle: Vec2, size: Vec2, level: Rect) -> Rect {
    Rect::centred(kept_within(middle, size, level), size)
}

fn whole_view(level: Rect, view: Vec2) -> Option<Rect> {
    let times = (level.size() / view).max_element().max(1.0);
    (times <= WHOLE).then(|| view_of(level.centre(), view * times, level))
}

/// The view that would show them all, and how full of them it is. Past 1, they do not fit.
fn shared_view(heroes: &[Hero], level: Rect, view: Vec2) -> Option<(Rect, f32)> {
    if let Some(whole) = whole_view(level, view) {
        return Some((whole, 0.0));
    }
    let middles = followed(heroes).into_iter().map(|seat| heroes[seat].middle().px());
    let all = Rect::around(middles)?.grown(ELBOW_ROOM);
    let widest = (level.size() / view).min_element().clamp(1.0, WIDEST);
    // Along a side that is seen whole, they cannot part.
    let spread = Vec2::select(level.size().cmpgt(view * widest), all.size() / view, Vec2::ZERO)
        .max_element();
    let size = view * (1.15 * spread).clamp(1.0, widest);
    Some((view_of(all.centre() - vec2(0.0, 0.6 * CELL), size, level), spread / widest))
}

/// Halves for two, quarters for four, and for three a half and two quarters.
fn share_of_screen(place: usize, count: usize, screen: Vec2) -> Rect {
    let (column, half) = (place * 2 / count.max(2), screen.x / 2.0);
    let (row, rows) = match (count, place) {
        (..=2, _) | (3, 2) => (0, 1.0),
        _ => (place % 2, 2.0),
    };
    let size = vec2(if count < 2 { screen.x } else { half }, screen.y / rows);
    Rect::at(vec2(column as f32, row as f32) * size, size)
}

impl Cameras {
    pub fn on(heroes: &[Hero], level_data: &LevelData) -> Self {
        let (level, tuning) = (level_data.ground.rect(), &level_data.tuning.camera);
        let view = tuning.view_size();
        let (wide, fullness) = shared_view(heroes, level, view).unwrap_or((level, 0.0));
        let on = |seat: usize| {
            Camera::on(heroes[seat % heroes.len()].feet.px(), level.grown(view), tuning)
        };
        let mut cameras = Self {
            by_seat: std::array::from_fn(on),
            wide: [wide; 2],
            order: SmallVec::new(),
            apart: fullness > 1.0,
            split: [f32::from(u8::from(fullness > 1.0)); 2],
        };
        cameras.arrange(heroes);
        cameras
    }

    /// Each hero gets the pane that lies on its side of the others.
    fn arrange(&mut self, heroes: &[Hero]) {
        self.order = followed(heroes);
        self.order.shared_sort_by_key(|seat| heroes[*seat].feet.x);
        if self.order.len() > 2 {
            self.order
                .chunks_mut(2)
                .for_each(|pair| pair.shared_sort_by_key(|at| heroes[*at].feet.y));
        }
    }

    pub fn follow(&mut self, heroes: &[Hero], level_data: &LevelData) {
        let (level, tuning) = (level_data.ground.rect(), &level_data.tuning.camera);
        let view = tuning.view_size();
        // Panes differ in size, so each is kept within the level only when it is laid out.
        for (camera, hero) in self.by_seat.iter_mut().zip(heroes) {
            camera.follow(hero, level.grown(view), tuning);
        }
        let (now, split) = (self.wide[1], self.split[1]);
        let (wanted, fullness) = shared_view(heroes, level, view).unwrap_or((now, 0.0));
        self.apart = fullness > if self.apart { JOINS_AT } else { 1.0 };
        self.wide = match split {
            1.0.. => [wanted; 2],
            _ if self.apart => [now; 2],
            _ => [now, between(now, wanted, 0.1)],
        };
        if split == 0.0 {
            self.arrange(heroes);
        } else if self.order.len() > 1 {
            let still = followed(heroes);
            self.order.retain(|seat| still.is_empty() || still.contains(seat));
        }
        let step = if self.apart { 1.0 } else { -1.0 } / SPLITS_IN as f32;
        self.split = [split, (split + step).clamp(0.0, 1.0)];
    }
}

pub(super) fn lay_out(
    world: &PlatformerWorld,
    seen_by: Option<usize>,
    blend: f32,
) -> SmallVec<[Pane; 4]> {
    let (level, view) =
        (world.level_data.ground.rect(), world.level_data.tuning.camera.view_size());
    let screen = Rect::of_size(screen_for(view));
    let only = |shows, seat| [Pane { into: screen, shows, seat }].into_iter().collect();
    let Some(party) = &world.party else {
        return only(world.camera.shows(blend), Some(0));
    };
    let cameras = &party.cameras;
    let view_of_seat =
        |seat: usize, size| view_of(cameras.by_seat[seat].shows(blend).centre(), size, level);
    if let Some(seat) = seen_by.filter(|_| whole_view(level, view).is_none()) {
        // One who is out watches another.
        let still = followed(&world.heroes);
        let seat = if still.contains(&seat) { seat } else { *still.first().unwrap_or(&0) };
        return only(view_of_seat(seat, view), Some(seat));
    }
    let wide = between(cameras.wide[0], cameras.wide[1], blend);
    let split = cameras.split[0] + (cameras.split[1] - cameras.split[0]) * blend;
    if split == 0.0 {
        return only(wide, None);
    }
    let pane = |(place, seat): (usize, &usize)| {
        let into = share_of_screen(place, cameras.order.len(), screen.size());
        let times = wide.size() / screen.size();
        let part = Rect::at(wide.min + into.min * times, into.size() * times);
        let wider = if into.size().y < screen.size().y { 1.75 } else { 1.25 };
        let size = into.size() * (view.y / screen.size().y) * wider;
        let size = size * (level.size().y.max(view.y) / size.y).min(1.0);
        let shows = between(part, view_of_seat(*seat, size), split * split * (3.0 - 2.0 * split));
        Pane { into, shows, seat: Some(*seat) }
    };
    cameras.order.iter().enumerate().map(pane).collect()
}
