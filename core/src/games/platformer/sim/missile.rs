//! What a hero lets loose: glue, lit dynamite and mines.

use super::entity::{Blow, Moment, in_cell};
use super::hero::{Harm, Hero};
use super::level_state::Now;
use crate::base::math::{HitBox, Pos, SubPx, Ticks, wave};
use crate::games::platformer::objects::Player;
use crate::games::platformer::{CELL, Company, cells, pace, secs};
use crate::scene::{Color, Scene, Sprite};
use crate::sim::event::What;
use glam::{IVec2, Vec2, vec2};

pub const GLUE_SPEED: SubPx = pace(4.0);
pub const GLUE_FLIES: Ticks = secs(5.0);
pub const GLUE: Pos = Pos::whole(8, 8);
const BLAST: Pos = Pos { x: cells(3.5), y: cells(2.0) };
const MINE: Pos = Pos::whole(14, 14);

#[derive(Clone, Copy, Debug, Hash)]
pub enum Load {
    Glue { way: IVec2 },
    Dynamite,
    Mine,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Missile {
    pub load: Load,
    /// Glue's middle, or where the others stand.
    pub at: Pos,
    pub owner: Player,
    pub since: Ticks,
}

pub fn glue_sprite(at: Pos, way: IVec2, blend: f32) -> Sprite {
    let way: Vec2 = way.as_vec2();
    let behind = way * GLUE_SPEED.px() * (1.0 - blend);
    Sprite { angle: way.to_angle(), ..in_cell("foe_glue", at.px() - behind) }
}

impl Missile {
    /// Takes up his oldest once he has ten down, so that a long battle does not fill with them.
    pub fn make_room_for_a_mine(owner: Player, now: &mut Now) {
        const MOST_LAID: usize = 10;
        let is_his = |own: &Self| own.owner == owner && matches!(own.load, Load::Mine);
        let missiles = &mut now.play.missiles;
        let full = missiles.iter().filter(|own| is_his(own)).count() >= MOST_LAID;
        if let Some(oldest) = missiles.iter().position(is_his).filter(|_| full) {
            let at = missiles.remove(oldest).at;
            now.emit(What::Puff, at, "");
        }
    }

    /// Says whether it is still there.
    pub fn step(&mut self, heroes: &mut [Hero], now: &mut Now) -> bool {
        let (age, owner) = (now.play.tick - self.since, self.owner);
        let fights = now.stage.company == Company::Battle;
        let is_rival = |hero: &Hero, body| {
            fights && hero.player != owner && hero.can_be_hurt() && hero.touches(body)
        };
        match self.load {
            Load::Glue { way } => {
                self.at = self.at + Pos::along(way, GLUE_SPEED);
                let (body, solids) = (HitBox::around(self.at, GLUE), now.solids_near(self.at));
                let caught =
                    heroes.iter_mut().find(|hero| is_rival(hero, body)).map(|hero| hero.glue(now));
                let spent = caught.is_some()
                    || age >= GLUE_FLIES
                    || !now.play.space(now.stage, &solids).is_free(body)
                    || now.strike(Blow::Glue, body);
                if spent {
                    now.emit(What::Splat, self.at, "glue_splat");
                }
                !spent
            }
            Load::Mine => {
                let body = HitBox::around(self.at - Pos::down(MINE.y), MINE);
                let rival = heroes.iter_mut().find(|hero| is_rival(hero, body));
                let Some(rival) = rival else { return !now.strike(Blow::Mine, body) };
                now.emit(What::Exploded, body.middle(), "bomb");
                rival.harm(Harm::RivalBomb, now);
                false
            }
            Load::Dynamite if age < secs(now.stage.tuning.times.fuse) => {
                if age % 30 == 1 {
                    now.emit(What::Twinkle, self.at - Pos::whole(0, 36), "fuse");
                }
                true
            }
            Load::Dynamite => {
                blast(self.at - Pos::down(cells(0.5)), heroes, now);
                false
            }
        }
    }

    pub fn draw(&self, moment: &Moment, scene: &mut Scene) {
        let standing = self.at.px() - vec2(0.0, CELL / 2.0);
        match self.load {
            Load::Glue { way } => scene.add(glue_sprite(self.at, way, moment.blend)),
            Load::Mine => {
                scene.add(Sprite::glow(
                    standing + vec2(0.0, 16.0),
                    76.0,
                    self.owner.color().faded(0.5),
                ));
                scene.add(Sprite { color: self.owner.color(), ..in_cell("item_mine", standing) })
            }
            Load::Dynamite => {
                let age = moment.since(self.since);
                let throb = 0.5 + 0.5 * wave(age * age / 2400.0);
                scene.add(Sprite::glow(
                    standing + vec2(0.0, 12.0),
                    110.0,
                    Color::CORAL.faded(0.6 * throb),
                ));
                scene.add(in_cell("prop_dynamite_lit", standing));
            }
        }
    }
}

fn blast(at: Pos, heroes: &mut [Hero], now: &mut Now) {
    let (area, stage) = (HitBox::around(at, BLAST), now.stage);
    now.emit(What::Blasted, at, "blast");
    for (x, y) in [(-160, -50), (-90, 60), (90, -60), (160, 50), (0, -80)] {
        now.emit(What::Exploded, at + Pos::whole(x, y), "");
    }
    for id in stage.ids() {
        if !now.play.is_gone(id) {
            stage.thing(id).struck(id, Blow::Dynamite, area, now);
        }
    }
    heroes
        .iter_mut()
        .filter(|hero| hero.touches(area))
        .for_each(|hero| hero.harm(Harm::Blast, now));
}
