//! A bomb that wakes when the hero comes near, follows him slowly, and explodes on terrain.

use super::kit::*;
use crate::games::platformer::Power;
use crate::games::platformer::sim::collide::in_wall;

const WAKES_WITHIN: f32 = 1.5 * CELL;
const BODY: Pos = Pos::whole(14, 14);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HomingBomb {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(default = 0.8, spec = crate::model::patrol::SPEED)]
    pub speed: f32,
}

impl HomingBomb {
    fn place(&self, me: EntityId, state: &LevelState) -> Pos {
        state
            .state_of(me)
            .displacement
            .map_or(Pos::from_px(self.at), |displacement| displacement.at)
    }
}

fn is_seen(hero: &Hero) -> bool {
    hero.is_present() && !hero.has(Power::Cloud)
}

impl Placed for HomingBomb {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Homing bomb", "foe_bomb_awake", Self::default())]
    }
}

impl Entity for HomingBomb {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::kills(self.reach().grown(Pos::from_px(Vec2::splat(WAKES_WITHIN))))]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let at = self.place(me, cx.state);
        if hero.touches(HitBox::around(at, BODY)) && hero.sets_off_bombs() {
            cx.blow_up(me, at);
            hero.harm(Harm::Bomb, cx);
        } else if cx.state.state_of(me).displacement.is_none()
            && is_seen(hero)
            && (hero.middle() - at).px().length() <= WAKES_WITHIN
        {
            cx.state.note(
                me,
                EntityState { displacement: Some(Displacement::at(at)), ..EntityState::default() },
            );
            cx.emit(EventKind::Twinkle, at, "wake");
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        cx.dynamite(me, HitBox::around(self.place(me, cx.state), BODY), damage, area)
    }

    fn roam(&self, me: EntityId, heroes: &[Hero], cx: &mut StepContext) {
        let from = self.place(me, cx.state);
        let seen = heroes.iter().filter(|hero| is_seen(hero)).map(Hero::middle);
        let prey = seen.min_by_key(|at| (at.x - from.x).abs() + (at.y - from.y).abs());
        let at = from.toward(prey.unwrap_or(from), pace(self.speed).px());
        if in_wall(&cx.level_data.ground, HitBox::around(at, BODY)) {
            return cx.blow_up(me, at);
        }
        cx.state.note(
            me,
            EntityState {
                displacement: Some(Displacement { step: at - from, ..Displacement::at(at) }),
                ..EntityState::default()
            },
        );
    }

    fn depth(&self) -> u8 {
        2
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        scene.add(match cx.state.state_of(me).displacement {
            Some(displacement) => {
                let scale = vec2(if displacement.step.x < SubPx::ZERO { -1.0 } else { 1.0 }, 1.0);
                Sprite { scale, ..in_cell("foe_bomb_awake", displacement.blend(cx.blend)) }
            }
            None => in_cell("foe_bomb_homing", self.at),
        });
    }
}
