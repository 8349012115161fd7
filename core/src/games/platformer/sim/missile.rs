//! What a hero lets loose: glue, lit dynamite, mines, swipes and bullets.

use super::entity::{DamageKind, DrawContext, in_cell};
use super::hero::{Harm, Hero, SWIPE_LASTS, swipe_area};
use super::level_state::StepContext;
use crate::base::math::{HitBox, Motion, Pos, SubPx, Ticks, wave};
use crate::games::platformer::{cells, pace, secs};
use crate::model::terrain::CELL;
use crate::scene::{Color, Frame, Scene, Sprite};
use crate::sim::event::EventKind;
use crate::sim::multiplayer::Company;
use crate::sim::multiplayer::Player;
use glam::{IVec2, Vec2, vec2};

pub const GLUE_SPEED: SubPx = pace(4.0);
pub const GLUE_FLIES: Ticks = secs(5.0);
pub const GLUE: Pos = Pos::whole(8, 8);
const BLAST: Pos = Pos { x: cells(3.5), y: cells(2.0) };
/// By then a bullet has crossed the view, unless it is very slow.
const BULLET_FLIES: Ticks = secs(1.5);
const MINE: Pos = Pos::whole(14, 14);

#[derive(Clone, Copy, Debug, Hash)]
pub enum Load {
    Glue {
        way: IVec2,
    },
    Dynamite,
    Mine,
    /// It stays with its owner.
    Swipe,
    Bullet {
        velocity: Pos,
    },
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Missile {
    pub load: Load,
    /// Its middle, or where a mine or dynamite stands.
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
    /// Takes up a hero's oldest mine once ten are down, so that a long battle does not fill with
    /// them.
    pub fn make_room_for_a_mine(owner: Player, cx: &mut StepContext) {
        const MOST_LAID: usize = 10;
        let is_owners_mine =
            |missile: &Self| missile.owner == owner && matches!(missile.load, Load::Mine);
        let missiles = &mut cx.state.missiles;
        let full = missiles.iter().filter(|missile| is_owners_mine(missile)).count() >= MOST_LAID;
        if let Some(oldest) = missiles.iter().position(is_owners_mine).filter(|_| full) {
            let at = missiles.remove(oldest).at;
            cx.emit(EventKind::Puff, at, "");
        }
    }

    /// Says whether it is still there.
    pub fn step(&mut self, heroes: &mut [Hero], cx: &mut StepContext) -> bool {
        let (age, owner) = (cx.state.tick - self.since, self.owner);
        let fights = cx.level_data.company == Company::Battle;
        let is_rival = |hero: &Hero, body| {
            fights && hero.player != owner && hero.can_be_hurt() && hero.touches(body)
        };
        match self.load {
            Load::Glue { way } => {
                self.at = self.at + Pos::along(way, GLUE_SPEED);
                let (body, solids) = (HitBox::around(self.at, GLUE), cx.solids_near(self.at));
                let caught =
                    heroes.iter_mut().find(|hero| is_rival(hero, body)).map(|hero| hero.glue(cx));
                let spent = caught.is_some()
                    || age >= GLUE_FLIES
                    || !cx.state.space(cx.level_data, &solids).is_free(body)
                    || cx.strike(DamageKind::Glue, body);
                if spent {
                    cx.emit(EventKind::Splat, self.at, "glue_splat");
                }
                !spent
            }
            Load::Mine => {
                let body = HitBox::around(self.at - Pos::down(MINE.y), MINE);
                let rival = heroes.iter_mut().find(|hero| is_rival(hero, body));
                let Some(rival) = rival else { return !cx.strike(DamageKind::Mine, body) };
                cx.emit(EventKind::Exploded, body.middle(), "bomb");
                rival.harm(Harm::RivalBomb, cx);
                false
            }
            Load::Swipe => {
                let swinger = heroes.iter().find(|hero| hero.player == owner && hero.is_present());
                let Some(area) = swinger.map(|hero| swipe_area(hero, cx.level_data)) else {
                    return false;
                };
                self.at = area.middle();
                cx.strike(DamageKind::Attack, area);
                let rivals = heroes.iter_mut().filter(|hero| is_rival(hero, area));
                rivals.for_each(|rival| rival.harm(Harm::RivalAttack, cx));
                age < SWIPE_LASTS
            }
            Load::Bullet { velocity } => {
                let Some(weapon) = &cx.level_data.weapon else { return false };
                let motion = Motion { before: self.at, now: self.at + velocity };
                let (swept, solids) =
                    (HitBox::swept(motion, weapon.bullet.half_box()), cx.solids_near(self.at));
                self.at = motion.now;
                let rival = heroes.iter_mut().find(|hero| is_rival(hero, swept));
                // Only its line meets walls, so that a large one does not burst on the floor.
                let line = HitBox::swept(motion, Pos::whole(1, 1));
                let has_hit = rival.map(|rival| rival.harm(Harm::RivalAttack, cx)).is_some()
                    || cx.strike(DamageKind::Attack, swept)
                    || !cx.state.space(cx.level_data, &solids).is_free(line);
                if has_hit {
                    cx.emit(EventKind::Twinkle, self.at, "");
                }
                !has_hit && age < BULLET_FLIES
            }
            Load::Dynamite if age < secs(cx.level_data.tuning.times.fuse) => {
                if age % 30 == 1 {
                    cx.emit(EventKind::Twinkle, self.at - Pos::whole(0, 36), "fuse");
                }
                true
            }
            Load::Dynamite => {
                blast(self.at - Pos::down(cells(0.5)), heroes, cx);
                false
            }
        }
    }

    pub fn draw(&self, cx: &DrawContext, scene: &mut Scene) {
        let standing = self.at.px() - vec2(0.0, CELL / 2.0);
        match self.load {
            Load::Glue { way } => scene.add(glue_sprite(self.at, way, cx.blend)),
            Load::Swipe => {
                let swinger =
                    cx.heroes.iter().find(|hero| hero.player == self.owner).zip(cx.level_data);
                scene.items.extend(swinger.map(|(hero, level_data)| {
                    let area = swipe_area(hero, level_data).rect();
                    let behind = (hero.feet - hero.before).px() * (1.0 - cx.blend);
                    let frame =
                        Frame::Still((cx.since(self.since) as u32 * 4 / SWIPE_LASTS).min(3));
                    let sprite =
                        Sprite::new("fx_swipe".into(), area.centre() - behind, area.size() * 1.2);
                    Sprite { scale: vec2(hero.facing as f32, 1.0), frame, ..sprite }.into()
                }));
            }
            Load::Bullet { velocity } => {
                let weapon = cx.level_data.and_then(|level_data| level_data.weapon.as_ref());
                let at = self.at.px() - velocity.px() * (1.0 - cx.blend);
                scene
                    .items
                    .extend(weapon.map(|weapon| weapon.bullet_sprite(at, velocity.px()).into()));
            }
            Load::Mine => {
                scene.add(Sprite::glow(
                    standing + vec2(0.0, 16.0),
                    76.0,
                    self.owner.color().faded(0.5),
                ));
                scene.add(Sprite { color: self.owner.color(), ..in_cell("item_mine", standing) })
            }
            Load::Dynamite => {
                let age = cx.since(self.since);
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

fn blast(at: Pos, heroes: &mut [Hero], cx: &mut StepContext) {
    let (area, level_data) = (HitBox::around(at, BLAST), cx.level_data);
    cx.emit(EventKind::Blasted, at, "blast");
    for (x, y) in [(-160, -50), (-90, 60), (90, -60), (160, 50), (0, -80)] {
        cx.emit(EventKind::Exploded, at + Pos::whole(x, y), "");
    }
    for id in level_data.ids() {
        if !cx.state.is_gone(id) {
            level_data.entity(id).struck(id, DamageKind::Dynamite, area, cx);
        }
    }
    super::cast::strike(DamageKind::Dynamite, area, cx);
    heroes.iter_mut().filter(|hero| hero.touches(area)).for_each(|hero| hero.harm(Harm::Blast, cx));
}
