//! What has happened to a level so far. It is all that a snapshot copies, beside the heroes.

use super::collide::Space;
use super::entity::{Blow, Solid, ThingId};
use super::level_data::{NEAR, Stage};
use super::missile::Missile;
use crate::base::box_tree::BoxTree;
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::secs;
use crate::sim::event::{Events, What};
use glam::IVec2;
use smallvec::SmallVec;

/// Long enough to cross at a walk, too short to stand on.
pub const BRIDGE_HOLDS: Ticks = secs(0.8);
pub const BRIDGE_MENDS: Ticks = secs(7.6);
pub const VANISHES_EVERY: Ticks = secs(4.0);
pub const VANISHES_AT: Ticks = VANISHES_EVERY - secs(0.4);

/// What is noted of one thing. Each kind says what `on` and `since` mean to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memo {
    pub on: bool,
    pub since: Ticks,
    pub away: Option<Away>,
}

/// Where a thing is that has left its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Away {
    pub at: Pos,
    /// How far it moved in this tick.
    pub step: Pos,
    pub falling: bool,
}

impl Away {
    pub fn at(at: Pos) -> Self {
        Self { at, step: Pos::ZERO, falling: false }
    }

    fn cell_box(&self) -> HitBox {
        HitBox::around(self.at, Pos::whole(32, 32))
    }

    pub fn blend(&self, blend: f32) -> glam::Vec2 {
        self.at.px() - self.step.px() * (1.0 - blend)
    }
}

pub type Near = SmallVec<[ThingId; 24]>;
pub type Solids = SmallVec<[(ThingId, Solid); 6]>;

#[derive(Clone, Debug, Default, Hash)]
pub struct Play {
    pub tick: Ticks,
    pub treasure: u32,
    /// By colour.
    pub keys: [u16; 4],
    /// A bit for each thing that has been taken, destroyed or ridden off.
    pub gone: Vec<u32>,
    /// In the order of their things.
    pub memos: Vec<(ThingId, Memo)>,
    /// The bridges that have been stepped on, and when.
    pub bridges: Vec<(IVec2, Ticks)>,
    /// The spring that was last bounced on, and when.
    pub spring: Option<(IVec2, Ticks)>,
    pub missiles: Vec<Missile>,
    pub open_gates: bool,
    pub shows_secrets: bool,
}

impl Play {
    #[inline]
    pub fn is_gone(&self, id: ThingId) -> bool {
        self.gone.get(usize::from(id.0) / 32).is_some_and(|word| word >> (id.0 % 32) & 1 == 1)
    }

    pub fn set_gone(&mut self, id: ThingId, gone: bool) {
        let (index, bit) = (usize::from(id.0) / 32, 1 << (id.0 % 32));
        self.gone.resize(self.gone.len().max(index + 1), 0);
        self.gone[index] = if gone { self.gone[index] | bit } else { self.gone[index] & !bit };
        while self.gone.pop_if(|word| *word == 0).is_some() {}
    }

    /// It is gone, and all that was noted of it is forgotten.
    pub fn remove(&mut self, id: ThingId) {
        self.set_gone(id, true);
        self.note(id, Memo::default());
    }

    #[inline]
    pub fn memo(&self, id: ThingId) -> Memo {
        let found = self.memos.binary_search_by_key(&id, |(own, _)| *own);
        found.map_or_else(|_| Memo::default(), |index| self.memos[index].1)
    }

    pub fn note(&mut self, id: ThingId, memo: Memo) {
        match (self.memos.binary_search_by_key(&id, |(own, _)| *own), memo == Memo::default()) {
            (Ok(index), true) => _ = self.memos.remove(index),
            (Ok(index), false) => self.memos[index].1 = memo,
            (Err(_), true) => {}
            (Err(index), false) => self.memos.insert(index, (id, memo)),
        }
    }

    /// Notes that something has just happened to a thing.
    pub fn mark(&mut self, id: ThingId) {
        self.note(id, Memo { on: true, since: self.tick, ..self.memo(id) });
    }

    /// How long ago a thing was marked.
    pub fn marked_for(&self, id: ThingId) -> Option<Ticks> {
        let memo = self.memo(id);
        memo.on.then(|| self.tick - memo.since)
    }

    /// Whether something that a switch can work is running, and for how long it has in all.
    /// While it stands still, `since` is that time; while it runs, how far that lags the tick.
    #[inline]
    pub fn running(&self, id: ThingId, at_first: bool) -> (bool, Ticks) {
        let memo = self.memo(id);
        if memo.on != at_first { (true, self.tick - memo.since) } else { (false, memo.since) }
    }

    /// Starts or stops it. The same sum leads from either meaning of `since` to the other.
    pub fn toggle(&mut self, id: ThingId) {
        let memo = self.memo(id);
        self.note(id, Memo { on: !memo.on, since: self.tick - memo.since, ..memo });
    }

    pub fn bridge_age(&self, cell: IVec2) -> Option<Ticks> {
        self.bridges.iter().find(|(own, _)| *own == cell).map(|(_, then)| self.tick - then)
    }

    pub fn bridge_holds(&self, cell: IVec2) -> bool {
        self.bridge_age(cell).is_none_or(|age| age < BRIDGE_HOLDS)
    }

    pub fn vanishing_holds(&self) -> bool {
        self.tick % VANISHES_EVERY < VANISHES_AT
    }

    /// The things that are still there and may matter at a point.
    pub fn near(&self, stage: &Stage, point: Pos) -> Near {
        self.near_among(stage, point, self.memos.iter().map(|(id, memo)| (*id, memo.away)))
    }

    /// `movers` are in order, and include all that have come near the point from elsewhere.
    #[inline]
    fn near_among(
        &self,
        stage: &Stage,
        point: Pos,
        movers: impl Iterator<Item = (ThingId, Option<Away>)>,
    ) -> Near {
        let mut near: Near = stage.near(point).filter(|id| !self.is_gone(*id)).collect();
        let round = HitBox::around(point, NEAR);
        for (id, away) in movers {
            let is_here = away.is_some_and(|away| away.cell_box().overlaps(&round));
            if is_here && !stage.is_near(id, point) && !self.is_gone(id) {
                near.push(id);
            }
        }
        near
    }

    /// The memory that a copy takes beside its own size, with the allocator's share.
    pub fn heap_bytes(&self) -> usize {
        let lists = [
            size_of_val(&self.gone[..]),
            size_of_val(&self.memos[..]),
            size_of_val(&self.bridges[..]),
            size_of_val(&self.missiles[..]),
        ];
        lists.iter().map(|bytes| bytes + 16).sum()
    }

    pub fn solids(&self, stage: &Stage, near: &[ThingId]) -> Solids {
        near.iter().filter_map(|id| Some((*id, stage.thing(*id).solid(*id, self)?))).collect()
    }

    pub fn space<'a>(&'a self, stage: &'a Stage, solids: &'a [(ThingId, Solid)]) -> Space<'a> {
        Space { stage, play: self, solids, passes_invisible: false, passes_ledges: false }
    }
}

/// Where the things are that have left their places. It holds for as long as each moves only one
/// step, and any other that sets off does so from its own place.
pub struct Movers {
    ids: Vec<ThingId>,
    places: BoxTree,
}

impl Movers {
    /// Gives nothing if so few things have a memo that looking at each is quicker.
    pub fn of(play: &Play) -> Option<Self> {
        const FEW: usize = 64;
        const LONGEST_STEP: Pos = Pos::whole(32, 32);
        let all = play.memos.iter().filter_map(|(id, memo)| Some((*id, memo.away?)));
        (play.memos.len() > FEW).then(|| {
            let (ids, places): (_, Vec<_>) =
                all.map(|(id, away)| (id, away.cell_box().grown(LONGEST_STEP))).unzip();
            Self { ids, places: BoxTree::new(&places) }
        })
    }
}

/// A tick in the making.
pub struct Now<'a> {
    pub stage: &'a Stage,
    pub play: &'a mut Play,
    pub events: &'a mut Events,
    /// While many things each look round them, this spares each a look at all the others.
    pub movers: Option<Movers>,
}

impl Now<'_> {
    pub fn emit(&mut self, what: What, at: Pos, sound: &'static str) {
        self.events.emit(what, at.px(), smol_str::SmolStr::new_static(sound));
    }

    /// A sound that something keeps making, once in so many ticks.
    #[inline]
    pub fn drone(&mut self, every: Ticks, at: Pos, sound: &'static str) {
        if self.play.tick.is_multiple_of(every) {
            self.emit(What::Heard, at, sound);
        }
    }

    /// Destroys a thing with a bang.
    pub fn blow_up(&mut self, id: ThingId, at: Pos) {
        self.play.remove(id);
        self.emit(What::Exploded, at, "bomb");
    }

    /// For a thing that dynamite destroys and nothing else does.
    pub fn dynamite(&mut self, id: ThingId, body: HitBox, blow: Blow, area: HitBox) -> bool {
        let hit = blow == Blow::Dynamite && body.overlaps(&area);
        if hit {
            self.blow_up(id, body.middle());
        }
        hit
    }

    fn near(&self, point: Pos) -> Near {
        let Some(movers) = &self.movers else { return self.play.near(self.stage, point) };
        let found = movers.places.overlapping(HitBox::around(point, NEAR));
        let ids = found.into_iter().map(|index| movers.ids[index]);
        self.play.near_among(self.stage, point, ids.map(|id| (id, self.play.memo(id).away)))
    }

    pub fn solids_near(&self, point: Pos) -> Solids {
        self.play.solids(self.stage, &self.near(point))
    }

    /// Lets a small blow fall, and says whether it hit anything.
    pub fn strike(&mut self, blow: Blow, area: HitBox) -> bool {
        let (stage, near) = (self.stage, self.near(area.middle()));
        near.into_iter().filter(|id| stage.thing(*id).struck(*id, blow, area, self)).count() > 0
    }

    /// Lets a thing with this body fall for a tick, and returns where it then is.
    pub fn drop(&self, me: ThingId, away: Away, body: HitBox) -> Away {
        const FASTEST: SubPx = SubPx::whole(16);
        let mut solids = self.solids_near(away.at);
        solids.retain(|(id, solid)| *id != me && !solid.one_way);
        let speed = (away.step.y + self.stage.figures.gravity.down).min(FASTEST);
        let (step, stop) = self.play.space(self.stage, &solids).slide(body, IVec2::Y, speed);
        Away { at: away.at + step, step, falling: stop.is_none() }
    }
}
