//! A bomb that wakes when he comes near, follows him slowly, and explodes on terrain.

use super::kit::*;
use crate::games::platformer::Power;
use crate::games::platformer::sim::collide::in_wall;

const WAKES_WITHIN: f32 = 1.5 * CELL;
const BODY: Pos = Pos::whole(14, 14);

settings! {
    pub struct HomingBomb {
        at: Vec2 = FIRST, "Position", Pair::Place;
        speed: f32 = 0.8, "Speed", crate::games::platformer::model::tuning::SPEED;
    }
}

impl HomingBomb {
    fn place(&self, me: ThingId, play: &Play) -> Pos {
        play.memo(me).away.map_or(Pos::from_px(self.at), |away| away.at)
    }
}

fn is_seen(hero: &Hero) -> bool {
    hero.is_present() && !hero.has(Power::Cloud)
}

impl Cast for HomingBomb {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Homing bomb", "foe_bomb_awake", Self::default())]
    }
}

impl Thing for HomingBomb {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Danger
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        let at = self.place(me, now.play);
        if hero.touches(HitBox::around(at, BODY)) && hero.sets_off_bombs() {
            now.blow_up(me, at);
            hero.harm(Harm::Bomb, now);
        } else if now.play.memo(me).away.is_none()
            && is_seen(hero)
            && (hero.middle() - at).px().length() <= WAKES_WITHIN
        {
            now.play.note(me, Memo { away: Some(Away::at(at)), ..Memo::default() });
            now.emit(What::Twinkle, at, "wake");
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        now.dynamite(me, HitBox::around(self.place(me, now.play), BODY), blow, area)
    }

    fn roam(&self, me: ThingId, heroes: &[Hero], now: &mut Now) {
        let from = self.place(me, now.play);
        let seen = heroes.iter().filter(|hero| is_seen(hero)).map(Hero::middle);
        let prey = seen.min_by_key(|at| (at.x - from.x).abs() + (at.y - from.y).abs());
        let at = from.toward(prey.unwrap_or(from), pace(self.speed).px());
        if in_wall(&now.stage.ground, HitBox::around(at, BODY)) {
            return now.blow_up(me, at);
        }
        now.play.note(
            me,
            Memo { away: Some(Away { step: at - from, ..Away::at(at) }), ..Memo::default() },
        );
    }

    fn depth(&self) -> u8 {
        2
    }

    fn draw(&self, me: ThingId, moment: &Moment, scene: &mut Scene) {
        scene.add(match moment.play.memo(me).away {
            Some(away) => {
                let scale = vec2(if away.step.x < SubPx::ZERO { -1.0 } else { 1.0 }, 1.0);
                Sprite { scale, ..in_cell("foe_bomb_awake", away.blend(moment.blend)) }
            }
            None => in_cell("foe_bomb_homing", self.at),
        });
    }
}
