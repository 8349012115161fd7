//! A formation in play: its members enter, take their slots and march.

use super::dive::Dive;
use super::{Formation, Heading, mirrored};
use crate::base::hash::Unhashed;
use crate::base::math::{HitBox, Motion, Pos, SubPx, Ticks};
use crate::games::shooter::sim::actor::{Actor, Body, Spawn, Touch};
use crate::games::shooter::sim::flight::{self, GLIDE};
use crate::games::shooter::sim::gun::Gun;
use crate::games::shooter::sim::level_data::LevelData;
use crate::games::shooter::sim::level_state::LevelState;
use crate::games::shooter::sim::schedule::{Fate, Wave, WaveContext, fight_for, is_prompt};
use crate::games::shooter::{Enemy, Way, draw};
use crate::model::path::{End, Track};
use crate::model::plan::LONGEST;
use crate::scene::{Frame, Scene};
use crate::sim::event::{EventKind, Events};
use glam::Vec2;
use std::sync::Arc;

/// What never changes about a member.
struct MemberData {
    enemy: Enemy,
    half_box: Pos,
    /// Of its picture, as if the stage faced up.
    half_size: Pos,
    slot: Pos,
    track: Option<Track>,
    /// Ticks after the formation's start at which it sets off.
    turn: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Activity {
    Offstage,
    /// In its slot, waiting to fly a path that starts there.
    Poised,
    Flying,
    Joining,
    InRanks,
    Gone,
}

#[derive(Clone, Hash)]
struct Member {
    index: usize,
    place: Motion,
    activity: Activity,
    health: u32,
    /// 1 to the right, -1 to the left.
    heading: i32,
    just_turned: bool,
    struck: Ticks,
    gun: Option<Gun>,
    /// Meanwhile `place` is its slot, which marches on.
    dive: Option<Box<Dive>>,
    /// The way that it last flew.
    way: Unhashed<Vec2>,
}

#[derive(Clone, Hash)]
struct Ranks {
    settings: Unhashed<Arc<Formation>>,
    member_data: Unhashed<Arc<[MemberData]>>,
    faces: Way,
    members: Vec<Member>,
    age: Ticks,
    /// How long it has marched for.
    marched: Ticks,
    /// How far the scroll has moved one that is on the ground.
    shift: Pos,
    has_escaped: bool,
}

impl Formation {
    /// How far back one on the ground begins, so that the scroll brings it in.
    fn run_up(&self, room: HitBox, member_data: &[MemberData], faces: Way) -> Pos {
        let starts = member_data.iter().map(|data| {
            let at = data.track.as_ref().map_or(data.slot, |track| Pos::from_px(track.at(0)));
            faces.upright(at).y + data.half_size.y
        });
        let foremost = starts.max().filter(|_| self.ground && !is_prompt(&self.cue, self.start));
        foremost.map_or(Pos::ZERO, |y| faces.turned(Pos::down(faces.upright_box(room).min.y - y)))
    }
}

impl Spawn for Formation {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor> {
        let (room, enemies) = (&level_data.room, &level_data.tuning.enemies);
        let cast =
            self.filled().filter_map(|(slot, id)| Some((self.place(slot), enemies.get(id)?)));
        let describe = |(index, (slot, enemy)): (usize, (Vec2, &Enemy))| {
            let mirror = |track| if self.mirrors(index) { mirrored(track, room) } else { track };
            let half = room.faces.upright(Pos::from_px(enemy.figure.size / 2.0));
            MemberData {
                enemy: enemy.clone(),
                half_box: enemy.figure.half_box(),
                half_size: Pos { y: half.y.abs(), ..half },
                slot: Pos::from_px(slot),
                track: level_data.track(self.entry, slot).map(mirror),
                turn: index as Ticks * self.interval,
            }
        };
        let member_data: Arc<[MemberData]> = cast.enumerate().map(describe).collect();
        let members = member_data.iter().enumerate().map(|(index, data)| Member {
            index,
            place: Motion::at(data.slot),
            activity: if is_prompt(&self.cue, self.start) {
                data.opening()
            } else {
                Activity::Offstage
            },
            health: data.enemy.health,
            heading: if self.heading == Heading::Right { 1 } else { -1 },
            just_turned: false,
            struck: 0,
            gun: level_data.gun(data.enemy.weapon),
            dive: None,
            way: Unhashed(room.faces.down()),
        });
        Box::new(Ranks {
            members: members.collect(),
            faces: room.faces,
            shift: self.run_up(HitBox::of(level_data.bounds()), &member_data, room.faces),
            member_data: Unhashed(member_data),
            settings: Unhashed(Arc::new(self.clone())),
            age: 0,
            marched: 0,
            has_escaped: false,
        })
    }

    fn wave(&self, cx: WaveContext) -> Option<Wave> {
        const SLOWEST_SCROLL: f32 = 0.5;
        let enemies = self.filled().filter_map(|(_, id)| cx.tuning.enemies.get(id));
        let (count, health) = enemies.fold((0, 0), |(count, all), it| (count + 1, all + it.health));
        let entrance = cx
            .route(self.entry)
            .map_or(0, |_| (count.max(1) - 1) * self.interval + cx.pass(self.entry) + 1);
        let (length, fate) = if self.ground {
            let distance = (cx.room.size + self.size).dot(cx.room.faces.down().abs());
            (((distance / cx.room.scroll.max(SLOWEST_SCROLL)) as Ticks).min(LONGEST), Fate::GoesBy)
        } else if cx.is_left_by(self.entry) {
            (entrance, Fate::Leaves)
        } else {
            (entrance + fight_for(health), Fate::Stays)
        };
        Some(Wave::new(&self.cue, self.start, length, fate))
    }

    fn is_foe(&self) -> bool {
        self.filled().next().is_some()
    }
}

impl MemberData {
    /// What it is doing when its formation starts.
    fn opening(&self) -> Activity {
        match &self.track {
            None => Activity::InRanks,
            Some(track) if track.route.is_relative() => Activity::Poised,
            Some(_) => Activity::Offstage,
        }
    }
}

impl Member {
    /// Flies its entrance, if it has one, and says whether a fire cue is reached.
    fn enter(&mut self, data: &MemberData, age: Ticks, level_data: &LevelData) -> bool {
        if self.activity == Activity::Offstage {
            self.activity = data.opening();
        }
        let (Some(track), Some(flown)) = (&data.track, age.checked_sub(data.turn)) else {
            return false;
        };
        if matches!(self.activity, Activity::Offstage | Activity::Poised) {
            self.activity = Activity::Flying;
            self.place = Motion::at(flight::place_on(track, 0, level_data));
        }
        match self.activity {
            Activity::Flying => {
                self.place.move_to(flight::place_on(track, flown, level_data));
                if track.route.end() == End::Stop && track.first_pass_over(flown) {
                    self.activity = Activity::Joining;
                } else if track.has_left(flown) {
                    self.activity = Activity::Gone;
                }
                return track.route.cue_at(flown);
            }
            Activity::Joining => {
                self.place.move_to(self.place.now.toward(data.slot, GLIDE));
                if self.place.now == data.slot {
                    self.activity = Activity::InRanks;
                }
            }
            _ => self.place.move_to(self.place.now),
        }
        false
    }

    /// Goes by with the ground, along its path if it has one. Says whether a fire cue is reached.
    fn ride(&mut self, data: &MemberData, age: Ticks, shift: Pos) -> bool {
        let (flown, has_begun) = (age.saturating_sub(data.turn), age >= data.turn);
        let at =
            data.track.as_ref().map_or(data.slot, |track| Pos::from_px(track.at(flown))) + shift;
        if self.activity == Activity::Offstage {
            self.place = Motion::at(at);
        }
        self.place.move_to(at);
        self.activity = match &data.track {
            Some(track) if track.has_left(flown) => Activity::Gone,
            Some(track) if !has_begun && !track.route.is_relative() => Activity::Offstage,
            _ => Activity::Flying,
        };
        has_begun && data.track.as_ref().is_some_and(|track| track.route.cue_at(flown))
    }

    /// Where it is seen.
    fn motion(&self) -> Motion {
        self.dive.as_ref().map_or(self.place, |dive| dive.place)
    }

    fn at_wall(&self, data: &MemberData, faces: Way, width: SubPx) -> bool {
        let x = faces.upright(self.place.now).x;
        if self.heading > 0 {
            x + data.half_size.x >= width
        } else {
            x - data.half_size.x <= SubPx::ZERO
        }
    }
}

impl Ranks {
    fn march(&mut self, level_data: &LevelData) {
        let (room, faces) = (&level_data.room, level_data.room.faces);
        let thinned = (self.member_data.len() - self.members.len()) as f32
            / (self.member_data.len() as f32 - 1.0).max(1.0);
        let speed = SubPx::from_px(
            room.speed * level_data.multiplier as f32 * (1.0 + (room.quicken - 1.0) * thinned),
        );
        let width = SubPx::from_px(room.size.dot(faces.across()));
        let drop = faces.turned(Pos::down(SubPx::from_px(room.drop)));
        for member in &mut self.members {
            member
                .place
                .move_to(member.place.now + faces.turned(Pos::across(speed * member.heading)));
        }
        let member_data = &self.member_data;
        let all_turn = self.settings.block
            && self
                .members
                .iter()
                .any(|member| member.at_wall(&member_data[member.index], faces, width));
        for member in &mut self.members {
            let turns = all_turn || member.at_wall(&member_data[member.index], faces, width);
            if turns {
                member.heading = -member.heading;
                // Ranks as wide as the room touch a wall on every tick: that is one contact.
                if !member.just_turned {
                    member.place.now = member.place.now + drop;
                }
            }
            member.just_turned = turns;
        }
    }

    fn send_diver(&mut self, state: &mut LevelState) {
        self.marched += 1;
        if self.settings.dive_every > 0 && self.marched.is_multiple_of(self.settings.dive_every) {
            let mut ready = Vec::from_iter(self.members.iter_mut().filter(|it| it.dive.is_none()));
            if !ready.is_empty() {
                let diver = ready.swap_remove(state.rng.below(ready.len() as u32) as usize);
                diver.dive = Dive::new(self.settings.dive, diver.place.now, state);
            }
        }
    }

    /// Takes off those that have flown away, and those that have passed the hero's edge for good.
    fn let_go(&mut self, level_data: &LevelData) {
        let (faces, count) = (level_data.room.faces, self.members.len());
        let edge = faces.upright_box(HitBox::of(level_data.bounds())).max.y;
        self.members.retain(|member| {
            let can_pass = self.settings.ground
                || (level_data.hero_is_free && member.activity == Activity::InRanks);
            let has_passed = can_pass
                && faces.upright(member.place.now).y - self.member_data[member.index].half_size.y
                    > edge;
            member.activity != Activity::Gone && !has_passed
        });
        self.has_escaped |= self.members.len() < count;
    }
}

impl Actor for Ranks {
    fn step(&mut self, state: &mut LevelState, events: &mut Events) {
        if self.members.is_empty() {
            return;
        }
        // Those who arrive first hold their slots for the rest.
        let ground = self.settings.ground;
        let marching =
            !ground && self.members.iter().all(|member| member.activity == Activity::InRanks);
        if marching {
            self.march(&state.level_data);
            self.send_diver(state);
        }
        let (one_in, drift) =
            (state.level_data.room.fire_one_in, if ground { state.drift } else { Pos::ZERO });
        self.shift = self.shift + drift;
        for member in &mut self.members {
            let data = &self.member_data[member.index];
            let cued = match &mut member.dive {
                Some(dive) => {
                    let cued = dive.step(member.place, &state.level_data);
                    member.dive.take_if(|_| cued.is_none());
                    cued == Some(true)
                }
                None if ground => member.ride(data, self.age, self.shift),
                None => !marching && member.enter(data, self.age, &state.level_data),
            };
            member.struck = member.struck.saturating_sub(1);
            if data.enemy.turns {
                let is_in_line = member.activity == Activity::InRanks && member.dive.is_none();
                let step = (member.motion().step() - drift.px()).normalize_or(*member.way);
                *member.way = if is_in_line { state.level_data.room.faces.down() } else { step };
            }
            let at = member.motion().now.px();
            if let Some(gun) = member.gun.as_mut().filter(|_| member.activity != Activity::Offstage)
            {
                state.step_gun(gun, at, one_in, cued, events);
            }
        }
        self.let_go(&state.level_data);
        self.age += 1;
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        let on_stage = self.members.iter().filter(|member| member.activity != Activity::Offstage);
        bodies.extend(on_stage.map(|member| Body {
            hit_box: HitBox::around(member.motion().now, self.member_data[member.index].half_box),
            part: member.index,
            touch: match member.activity {
                _ if self.settings.ground => Touch::Harmless,
                Activity::InRanks if member.dive.is_none() => Touch::Invades,
                _ => Touch::Hurts,
            },
            is_armoured: false,
        }));
    }

    fn hit(&mut self, part: usize, hits: u32, state: &mut LevelState, events: &mut Events) -> bool {
        let Ok(index) = self.members.binary_search_by_key(&part, |member| member.index) else {
            return false;
        };
        let member = &mut self.members[index];
        let (enemy, at) = (&self.member_data[member.index].enemy, member.motion().now.px());
        member.health = member.health.saturating_sub(hits);
        member.struck = draw::FLASH;
        if member.health > 0 {
            events.emit(EventKind::Hit, at, "hit");
            return true;
        }
        events.emit(EventKind::Destroyed, at, enemy.sound.clone());
        state.award(enemy.points, at, events);
        self.members.remove(index);
        let is_wiped_out = self.members.is_empty() && !self.has_escaped;
        let reward = if is_wiped_out { &self.settings.reward[..] } else { &[] };
        state.drop_with_luck(&[&enemy.drops, reward].concat(), at);
        false
    }

    fn health(&self) -> u32 {
        self.members.iter().map(|member| member.health).sum()
    }

    fn dismiss(&mut self) {
        self.has_escaped |= !std::mem::take(&mut self.members).is_empty();
    }

    fn has_escaped(&self) -> bool {
        self.has_escaped
    }

    fn is_low(&self) -> bool {
        self.settings.ground
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        for member in self.members.iter().filter(|member| member.activity != Activity::Offstage) {
            let (enemy, motion) = (&self.member_data[member.index].enemy, member.motion());
            let step = if self.settings.ground { Vec2::ZERO } else { motion.step() };
            let mut sprite =
                draw::foe(&enemy.figure, motion.blend(blend), step, self.faces, member.struck);
            sprite.frame = Frame::Animated(member.index as u32 * 7);
            if enemy.turns {
                sprite.angle = Vec2::Y.angle_to(*member.way);
            }
            if !is_prompt(&self.settings.cue, self.settings.start)
                && member.activity != Activity::Flying
            {
                sprite.scale *= draw::grown(self.age);
            }
            scene.add(sprite);
        }
    }
}
