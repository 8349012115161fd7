//! A crate is pushed or pulled, takes along those that it touches, and never leaves a ledge.

use super::kit::*;
use crate::games::platformer::draw::sheet::{self, CRATE};
use smallvec::SmallVec;

/// More than this together are too heavy.
const MOST_TOGETHER: usize = 48;
/// Crates this near to each other touch.
const TOUCH: SubPx = SubPx(1);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Crate {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// It looks like a piece of wall.
    pub disguised: bool,
}

impl Crate {
    fn place(&self, me: EntityId, state: &LevelState) -> HitBox {
        state.state_of(me).displacement.map_or_else(
            || self.body(),
            |displacement| HitBox::around(displacement.at, Pos::whole(32, 32)),
        )
    }
}

fn crates_near(body: HitBox, cx: &StepContext) -> impl Iterator<Item = (EntityId, HitBox)> + use<> {
    let mut solids = cx.solids_near(body.middle());
    solids.retain(|(id, _)| cx.level_data.tag(*id) == EntityTag::Crate);
    solids.into_iter().map(|(id, solid)| (id, solid.body))
}

fn put(id: EntityId, displacement: Displacement, cx: &mut StepContext) {
    cx.state.note(
        id,
        EntityState { on: false, since: cx.state.tick, displacement: Some(displacement) },
    );
}

/// Moves a crate sideways, with those beside it and on it, and returns how far they went.
pub(crate) fn shove(first: EntityId, by: SubPx, cx: &mut StepContext) -> SubPx {
    let Some(solid) = cx.level_data.entity(first).solid(first, cx.state) else {
        return SubPx::ZERO;
    };
    let mut group: SmallVec<[(EntityId, HitBox); 8]> = [(first, solid.body)].into_iter().collect();
    let mut next = 0;
    while let Some(&(_, body)) = group.get(next) {
        let (beside, above) = (body.grown(Pos::across(TOUCH)), body.shifted(Pos::down(-TOUCH)));
        for (id, other) in crates_near(body, cx) {
            if (other.overlaps(&beside) || other.overlaps(&above))
                && group.iter().all(|(pushed, _)| *pushed != id)
            {
                group.push((id, other));
            }
        }
        next += 1;
        if group.len() > MOST_TOGETHER {
            return SubPx::ZERO;
        }
    }

    let (way, mut room, mut stands) = (by.signum(), by.abs(), false);
    for (_, body) in &group {
        let mut solids = cx.solids_near(body.middle());
        solids.retain(|(id, solid)| !solid.one_way && group.iter().all(|(pushed, _)| pushed != id));
        let space = cx.state.space(cx.level_data, &solids);
        room = space.room(*body, IVec2::X * way, room).0;
        let rests = |body: HitBox| space.room(body, IVec2::Y, SubPx::ZERO).1.is_some();
        let front = if way > 0 { body.max.x - TOUCH } else { body.min.x };
        let toe = |ahead: SubPx| {
            let x = front + ahead * way;
            HitBox { min: Pos { x, y: body.min.y }, max: Pos { x: x + TOUCH, y: body.max.y } }
        };
        stands |= rests(*body);
        // It creeps right up to a brink, so that it ends flush with it.
        while room > SubPx::ZERO && rests(toe(SubPx::ZERO)) && !rests(toe(room)) {
            room = room / 2;
        }
        if rests(*body) && !rests(toe(SubPx::ZERO)) {
            room = SubPx::ZERO;
        }
    }
    let step = Pos::across(if stands { room * way } else { SubPx::ZERO });
    if step != Pos::ZERO {
        group.iter().for_each(|(id, body)| {
            put(*id, Displacement { step, ..Displacement::at(body.middle() + step) }, cx)
        });
    }
    step.x
}

/// Lets go of the crates that stood on this place.
fn loosen(body: HitBox, cx: &mut StepContext) {
    let above = body.shifted(Pos::down(-TOUCH));
    for (id, other) in crates_near(body, cx)
        .filter(|(_, other)| other.overlaps(&above) && other.max.y <= body.min.y)
    {
        put(id, Displacement { falling: true, ..Displacement::at(other.middle()) }, cx);
    }
}

impl Placed for Crate {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Crate", "theme_template", Self::default())]
    }
}

impl Entity for Crate {
    fn reach(&self) -> HitBox {
        self.body()
    }

    /// A blast can drop it from out of reach.
    fn effects(&self) -> Vec<Effect> {
        let fallen = [Ability::Flight, Ability::IntoDoors].map(Gain::Ability);
        fallen.map(Effect::AfterBlast).into_iter().chain([Effect::Pushable]).collect()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Crate
    }

    fn solid(&self, me: EntityId, state: &LevelState) -> Option<Solid> {
        Some(Solid::block(self.place(me, state)))
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        let body = self.place(me, cx.state);
        let hit =
            matches!(damage, DamageKind::Dynamite | DamageKind::TankCharge) && body.overlaps(&area);
        if hit {
            cx.state.remove(me);
            cx.emit(EventKind::Hit, body.middle(), "smash");
            cx.emit(EventKind::Puff, body.middle(), "");
            loosen(body, cx);
        }
        hit
    }

    fn roam(&self, me: EntityId, heroes: &[Hero], cx: &mut StepContext) {
        let Some(displacement) =
            cx.state.state_of(me).displacement.filter(|displacement| displacement.falling)
        else {
            return;
        };
        let body = self.place(me, cx.state);
        let mut after = cx.drop(me, displacement, body);
        // It waits on the head of whoever is beneath it.
        if heroes.iter().any(|hero| hero.body().overlaps(&body.shifted(after.step))) {
            after = Displacement { step: Pos::ZERO, ..displacement };
        }
        if after.step != Pos::ZERO {
            loosen(body, cx);
        }
        // One that has landed on a falling crate is not done.
        let below = body.shifted(after.step + Pos::down(TOUCH));
        after.falling |= crates_near(body, cx).any(|(id, other)| {
            id != me
                && other.overlaps(&below)
                && cx.state.state_of(id).displacement.is_some_and(|shift| shift.falling)
        });
        put(me, after, cx);
        if after.at.y > cx.level_data.edges.max.y + cells(1.0) {
            cx.state.remove(me);
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let noted = cx.state.state_of(me);
        let blend = if noted.since == cx.state.tick { cx.blend } else { 1.0 };
        let at = noted.displacement.map_or(self.at, |displacement| displacement.blend(blend));
        match self.disguised {
            true => sheet::draw_disguise(at, cx, scene),
            false => scene.add(sheet::sprite(cx.theme, CRATE, at)),
        }
    }
}
