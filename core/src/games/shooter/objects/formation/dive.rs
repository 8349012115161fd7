//! A member that peels off from the ranks, attacks and returns.

use crate::base::hash::Unhashed;
use crate::base::id::Link;
use crate::base::math::{HitBox, Motion, Pos, Ticks};
use crate::games::shooter::sim::flight::GLIDE;
use crate::games::shooter::sim::level_data::LevelData;
use crate::games::shooter::sim::level_state::{LevelState, nearest_hero};
use crate::model::path::{Path, Point, Route, Track};
use glam::Vec2;
use std::sync::Arc;

/// How far outside the room a diver is out of sight.
const BEYOND: f32 = 60.0;

#[derive(Clone, Hash)]
pub(super) struct Dive {
    pub place: Motion,
    track: Unhashed<Track>,
    flown: Ticks,
}

/// A loop away from the hero, and a swoop through where it is and out of the room.
fn swoop(from: Vec2, hero: Vec2, level_data: &LevelData) -> Option<Track> {
    let (room, down) = (&level_data.room, level_data.room.faces.down());
    let away = room.faces.across() * (from - hero).dot(room.faces.across()).signum();
    let out =
        (hero + down * room.size).clamp(Vec2::splat(-BEYOND), room.size + BEYOND) - away * 50.0;
    let places = [from, from + (away - down) * 32.0, from + away * 64.0 + down * 20.0, hero, out];
    let mut path = Path { speed: 4.0, ..Path::through(places.map(Point::smooth)) };
    path.points[2].fire = true;
    Some(Track::new(Arc::new(Route::new(&path)?), from))
}

impl Dive {
    pub fn new(path: Link, from: Pos, state: &LevelState) -> Option<Box<Self>> {
        let (level_data, hero) = (&state.level_data, nearest_hero(&state.heroes, from).px());
        let (across, start) = (level_data.room.faces.across(), from.px());
        let drawn = level_data.track(path, start).map(|track| {
            let track = track.starting_at(start);
            let leans = (track.bounds().centre() - start).dot(across);
            if leans * (hero - start).dot(across) < 0.0 {
                track.mirrored(across, start)
            } else {
                track
            }
        });
        let track = drawn.or_else(|| swoop(start, hero, level_data))?;
        Some(Box::new(Self { place: Motion::at(from), track: Unhashed(track), flown: 0 }))
    }

    /// Says whether a fire cue is reached, or nothing once it is back in its `slot`.
    pub fn step(&mut self, slot: Motion, level_data: &LevelData) -> Option<bool> {
        if self.track.first_pass_over(self.flown) {
            self.place.move_to(self.place.now.toward(slot.now, GLIDE + slot.step().length()));
            return (self.place.now != slot.now).then_some(false);
        }
        self.flown += 1;
        self.place.move_to(Pos::from_px(self.track.once_at(self.flown)));
        if self.track.first_pass_over(self.flown)
            && !level_data.bounds().contains(self.place.now.px())
        {
            // It comes round, to drop into its slot from the far edge.
            let faces = level_data.room.faces;
            let far =
                faces.upright_box(HitBox::of(level_data.bounds().grown(Vec2::splat(BEYOND)))).min.y;
            self.place = Motion::at(faces.turned(Pos { y: far, ..faces.upright(slot.now) }));
        }
        Some(self.track.route.cue_at(self.flown))
    }
}
