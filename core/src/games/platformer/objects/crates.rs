//! A crate is pushed or pulled, takes along those that it touches, and never leaves a ledge.

use super::kit::*;
use crate::games::platformer::draw::autotile::{self, CRATE};
use smallvec::SmallVec;

/// More than this together are too heavy.
const MOST_TOGETHER: usize = 48;
/// Crates this near to each other touch.
const TOUCH: SubPx = SubPx(1);

settings! {
    pub struct Crate {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// It looks like a piece of wall.
        disguised: bool = false, "Disguised";
    }
}

impl Crate {
    fn place(&self, me: ThingId, play: &Play) -> HitBox {
        play.memo(me)
            .away
            .map_or_else(|| self.body(), |away| HitBox::around(away.at, Pos::whole(32, 32)))
    }
}

fn crates_near(body: HitBox, now: &Now) -> impl Iterator<Item = (ThingId, HitBox)> + use<> {
    let mut solids = now.solids_near(body.middle());
    solids.retain(|(id, _)| now.stage.nature(*id) == Nature::Crate);
    solids.into_iter().map(|(id, solid)| (id, solid.body))
}

fn put(id: ThingId, away: Away, now: &mut Now) {
    now.play.note(id, Memo { on: false, since: now.play.tick, away: Some(away) });
}

/// Moves a crate sideways, with those beside it and on it, and returns how far they went.
pub(crate) fn shove(first: ThingId, by: SubPx, now: &mut Now) -> SubPx {
    let Some(solid) = now.stage.thing(first).solid(first, now.play) else { return SubPx::ZERO };
    let mut group: SmallVec<[(ThingId, HitBox); 8]> = [(first, solid.body)].into_iter().collect();
    let mut next = 0;
    while let Some(&(_, body)) = group.get(next) {
        let (beside, above) = (body.grown(Pos::across(TOUCH)), body.shifted(Pos::down(-TOUCH)));
        for (id, other) in crates_near(body, now) {
            if (other.overlaps(&beside) || other.overlaps(&above))
                && group.iter().all(|(own, _)| *own != id)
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
        let mut solids = now.solids_near(body.middle());
        solids.retain(|(id, solid)| !solid.one_way && group.iter().all(|(own, _)| own != id));
        let space = now.play.space(now.stage, &solids);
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
        group
            .iter()
            .for_each(|(id, body)| put(*id, Away { step, ..Away::at(body.middle() + step) }, now));
    }
    step.x
}

/// Lets go of the crates that stood on this place.
fn loosen(body: HitBox, now: &mut Now) {
    let above = body.shifted(Pos::down(-TOUCH));
    for (id, other) in crates_near(body, now)
        .filter(|(_, other)| other.overlaps(&above) && other.max.y <= body.min.y)
    {
        put(id, Away { falling: true, ..Away::at(other.middle()) }, now);
    }
}

impl Cast for Crate {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Crate", "theme_template", Self::default())]
    }
}

impl Thing for Crate {
    fn reach(&self) -> HitBox {
        self.body()
    }

    /// A blast can drop it from out of reach. A hero who comes back where it stands is put on top
    /// of it, even if a door is there.
    fn effects(&self) -> Vec<Effect> {
        const ABILITIES: [Ability; 2] = [Ability::Flight, Ability::IntoDoors];
        let fallen = ABILITIES.map(|ability| Effect::AfterBlast(Gain::Ability(ability)));
        let pushed = Effect::grants(self.body().grown(Pos::whole(10, 1)), &ABILITIES);
        [vec![Effect::Block(self.body())], pushed, fallen.into()].concat()
    }

    fn nature(&self) -> Nature {
        Nature::Crate
    }

    fn solid(&self, me: ThingId, play: &Play) -> Option<Solid> {
        Some(Solid::block(self.place(me, play)))
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        let body = self.place(me, now.play);
        let hit = matches!(blow, Blow::Dynamite | Blow::Dash) && body.overlaps(&area);
        if hit {
            now.play.remove(me);
            now.emit(What::Hit, body.middle(), "smash");
            now.emit(What::Puff, body.middle(), "");
            loosen(body, now);
        }
        hit
    }

    fn roam(&self, me: ThingId, heroes: &[Hero], now: &mut Now) {
        let Some(away) = now.play.memo(me).away.filter(|away| away.falling) else { return };
        let body = self.place(me, now.play);
        let mut after = now.drop(me, away, body);
        // It waits on the head of whoever is beneath it.
        if heroes.iter().any(|hero| hero.body().overlaps(&body.shifted(after.step))) {
            after = Away { step: Pos::ZERO, ..away };
        }
        if after.step != Pos::ZERO {
            loosen(body, now);
        }
        // One that has landed on a falling crate is not done.
        let below = body.shifted(after.step + Pos::down(TOUCH));
        after.falling |= crates_near(body, now).any(|(id, other)| {
            id != me
                && other.overlaps(&below)
                && now.play.memo(id).away.is_some_and(|own| own.falling)
        });
        put(me, after, now);
        if after.at.y > now.stage.edges.max.y + cells(1.0) {
            now.play.remove(me);
        }
    }

    fn draw(&self, me: ThingId, moment: &Moment, scene: &mut Scene) {
        let memo = moment.play.memo(me);
        let blend = if memo.since == moment.play.tick { moment.blend } else { 1.0 };
        let at = memo.away.map_or(self.at, |away| away.blend(blend));
        match self.disguised {
            true => autotile::draw_disguise(at, moment, scene),
            false => scene.add(autotile::sprite(moment.theme, CRATE, at)),
        }
    }
}
