//! A formation in play: its members enter, take their slots and march.

use super::{Formation, Heading};
use crate::base::hash::Unhashed;
use crate::base::math::{HitBox, Motion, Pos, SubPx, Ticks};
use crate::games::shooter::sim::actor::{Actor, Body, Spawn, Touch};
use crate::games::shooter::sim::flight::{self, GLIDE};
use crate::games::shooter::sim::level_state::{Gun, LevelData, LevelState};
use crate::games::shooter::{Enemy, draw};
use crate::model::path::{End, Track};
use crate::scene::{Frame, Scene};
use crate::sim::event::{EventKind, Events};
use std::sync::Arc;

/// What never changes about a member.
struct Role {
    enemy: Enemy,
    half_box: Pos,
    half_width: SubPx,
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
}

#[derive(Clone, Hash)]
struct Member {
    role: usize,
    place: Motion,
    activity: Activity,
    health: u32,
    /// 1 to the right, -1 to the left.
    heading: i32,
    just_turned: bool,
    struck: Ticks,
    gun: Option<Gun>,
}

#[derive(Clone, Hash)]
struct Ranks {
    roles: Unhashed<Arc<[Role]>>,
    members: Vec<Member>,
    block: bool,
    start: Ticks,
    age: Ticks,
}

impl Spawn for Formation {
    fn spawn(&self, level_data: &LevelData) -> Box<dyn Actor> {
        let cast = self
            .filled()
            .filter_map(|(slot, id)| Some((self.place(slot), level_data.tuning.enemies.get(id)?)));
        let roles: Arc<[Role]> = cast
            .enumerate()
            .map(|(index, (slot, enemy))| {
                let mirror = |track: Track| {
                    if self.mirrors(index) {
                        track.mirrored(level_data.room.size.x / 2.0)
                    } else {
                        track
                    }
                };
                Role {
                    enemy: enemy.clone(),
                    half_box: enemy.figure.half_box(),
                    half_width: SubPx::from_px(enemy.figure.size.x / 2.0),
                    slot: Pos::from_px(slot),
                    track: level_data.track(self.entry, slot).map(mirror),
                    turn: index as Ticks * self.interval,
                }
            })
            .collect();
        let members = roles.iter().enumerate().map(|(index, role)| Member {
            role: index,
            place: Motion::at(role.slot),
            activity: if self.start == 0 { role.opening() } else { Activity::Offstage },
            health: role.enemy.health,
            heading: if self.heading == Heading::Right { 1 } else { -1 },
            just_turned: false,
            struck: 0,
            gun: level_data.gun(role.enemy.weapon),
        });
        Box::new(Ranks {
            members: members.collect(),
            roles: Unhashed(roles),
            block: self.block,
            start: self.start,
            age: 0,
        })
    }

    fn is_foe(&self) -> bool {
        self.filled().next().is_some()
    }
}

impl Role {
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
    fn enter(&mut self, role: &Role, age: Ticks, level_data: &LevelData) -> bool {
        if self.activity == Activity::Offstage {
            self.activity = role.opening();
        }
        let (Some(track), Some(flown)) = (&role.track, age.checked_sub(role.turn)) else {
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
                }
                return track.route.cue_at(flown);
            }
            Activity::Joining => {
                self.place.move_to(self.place.now.toward(role.slot, GLIDE));
                if self.place.now == role.slot {
                    self.activity = Activity::InRanks;
                }
            }
            _ => self.place.move_to(self.place.now),
        }
        false
    }

    fn at_wall(&self, role: &Role, width: SubPx) -> bool {
        let x = self.place.now.x;
        if self.heading > 0 {
            x + role.half_width >= width
        } else {
            x - role.half_width <= SubPx::ZERO
        }
    }
}

impl Ranks {
    fn march(&mut self, level_data: &LevelData) {
        let room = &level_data.room;
        let thinned = (self.roles.len() - self.members.len()) as f32
            / (self.roles.len() as f32 - 1.0).max(1.0);
        let speed = SubPx::from_px(
            room.speed * level_data.multiplier as f32 * (1.0 + (room.quicken - 1.0) * thinned),
        );
        let (width, drop) = (SubPx::from_px(room.size.x), SubPx::from_px(room.drop));
        for member in &mut self.members {
            member.place.move_to(member.place.now + Pos::across(speed * member.heading));
        }
        let roles = &self.roles;
        let all_turn = self.block
            && self.members.iter().any(|member| member.at_wall(&roles[member.role], width));
        for member in &mut self.members {
            let turns = all_turn || member.at_wall(&roles[member.role], width);
            if turns {
                member.heading = -member.heading;
                // Ranks as wide as the room touch a wall on every tick: that is one contact.
                if !member.just_turned {
                    member.place.now.y += drop;
                }
            }
            member.just_turned = turns;
        }
    }
}

impl Actor for Ranks {
    fn step(&mut self, state: &mut LevelState, events: &mut Events) {
        if self.members.is_empty() || state.wave_clock < self.start {
            return;
        }
        // Those who arrive first hold their slots for the rest.
        let marching = self.members.iter().all(|member| member.activity == Activity::InRanks);
        if marching {
            self.march(&state.level_data);
        }
        let one_in = state.level_data.room.fire_one_in;
        for member in &mut self.members {
            let cued =
                !marching && member.enter(&self.roles[member.role], self.age, &state.level_data);
            member.struck = member.struck.saturating_sub(1);
            if let Some(gun) = member.gun.as_mut().filter(|_| member.activity != Activity::Offstage)
            {
                state.work(gun, member.place.now.px(), one_in, cued, events);
            }
        }
        self.age += 1;
    }

    fn bodies(&self, bodies: &mut Vec<Body>) {
        let on_stage = self.members.iter().filter(|member| member.activity != Activity::Offstage);
        bodies.extend(on_stage.map(|member| Body {
            hit_box: HitBox::around(member.place.now, self.roles[member.role].half_box),
            part: member.role,
            touch: if member.activity == Activity::InRanks { Touch::Invades } else { Touch::Hurts },
        }));
    }

    fn hit(&mut self, part: usize, state: &mut LevelState, events: &mut Events) -> bool {
        let Ok(index) = self.members.binary_search_by_key(&part, |member| member.role) else {
            return false;
        };
        let member = &mut self.members[index];
        let (enemy, at) = (&self.roles[member.role].enemy, member.place.now.px());
        member.health -= 1;
        member.struck = draw::FLASH;
        if member.health > 0 {
            events.emit(EventKind::Hit, at, "hit");
            return true;
        }
        events.emit(EventKind::Destroyed, at, enemy.sound.clone());
        state.award(enemy.points, at, events);
        state.roll_for_pickups(at);
        self.members.remove(index);
        false
    }

    fn health(&self) -> u32 {
        self.members.iter().map(|member| member.health).sum()
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        for member in self.members.iter().filter(|member| member.activity != Activity::Offstage) {
            let role = &self.roles[member.role];
            let mut sprite = draw::foe(
                &role.enemy.figure,
                member.place.blend(blend),
                member.place.step(),
                member.struck,
            );
            sprite.frame = Frame::Animated(member.role as u32 * 7);
            if self.start > 0 && member.activity != Activity::Flying {
                sprite.scale *= draw::grown(self.age);
            }
            scene.add(sprite);
        }
    }
}
