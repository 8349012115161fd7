//! The glue that an enemy lets go at each end of its patrol. Every ball is a function of the tick.

use super::kit::*;
use crate::base::math::{Motion, Rect};
use crate::games::platformer::sim::collide::{cells_under, in_wall};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::missile::{GLUE, GLUE_FLIES, GLUE_SPEED, glue_sprite};
use crate::model::path::End;
use crate::model::patrol::PatrolRoute;
use crate::model::terrain::Fill;
use crate::model::terrain::TerrainGrid;

/// It takes aim for this long before it fires.
const AIMS: Ticks = secs(0.3);
const MOST_SHOTS: usize = 32;
const STRETCH: Ticks = GLUE_FLIES / 5;
/// However short its patrol, it fires no oftener than this.
const SHORTEST_ROUND: f64 = 60.0;

struct Shot {
    /// When it is fired, within a round.
    time: f64,
    from: Pos,
    way: IVec2,
    /// How long it flies before it meets terrain.
    flies: Ticks,
}

pub struct GlueGun {
    shots: Vec<Shot>,
    /// How long a round takes; infinite if there is only one.
    period: f64,
    ahead: f64,
}

impl GlueGun {
    /// It fires at its path's fire cues, or without any, at both ends.
    pub fn new(round: &PatrolRoute, drops: bool, ground: &TerrainGrid) -> Self {
        let mut gun = Self { shots: Vec::new(), period: f64::INFINITY, ahead: round.ahead.into() };
        let Some(track) = &round.track else { return gun };
        let (route, pass) = (&track.route, track.route.duration());
        let mut times: Vec<_> = route.cues().iter().copied().take(MOST_SHOTS).collect();
        match (route.end(), times.is_empty()) {
            (End::GoBack, true) => times = vec![0.0, pass],
            (End::GoBack, false) => {
                let between = times.iter().filter(|cue| (1.0..pass - 1.0).contains(*cue));
                times.extend(Vec::from_iter(between.map(|cue| 2.0 * pass - cue)));
            }
            (End::Loop, true) => times = vec![0.0, pass / 2.0],
            (_, true) => times = vec![pass],
            (_, false) => {}
        }
        gun.period = match route.end() {
            End::GoBack => 2.0 * pass,
            End::Loop => pass,
            End::Stop | End::Leave | End::Continue => f64::INFINITY,
        };
        if gun.period < SHORTEST_ROUND {
            (gun.period, times) = (2.0 * SHORTEST_ROUND, vec![0.0]);
        }
        let place = |time: f64| track.placement.transform_point2(route.at(time));
        let middle = round.reach().centre();
        for time in times.into_iter().take(MOST_SHOTS) {
            // A tank fires outward, the way that it came.
            let outward = if place(time).x < middle.x || round.facing_at_rest < 0 {
                IVec2::NEG_X
            } else {
                IVec2::X
            };
            let way = if drops { IVec2::Y } else { outward };
            let from = Pos::from_px(place(time)) + Pos::along(way, SubPx::whole(24));
            let at = |age: Ticks| from + Pos::along(way, GLUE_SPEED * age as i32);
            let walled = |age: &Ticks| in_wall(ground, HitBox::around(at(*age), GLUE));
            // Most of its way is in the open, where it is enough to look at each cell once.
            let has_walls = |first: &Ticks| {
                let [before, now] = [*first, first + STRETCH].map(at);
                let cells = cells_under(HitBox::swept(Motion { before, now }, GLUE)).cells();
                cells
                    .map(|cell| ground.get(cell))
                    .any(|terrain| terrain.row().fill != Fill::Nothing)
            };
            let stretches = (0..GLUE_FLIES).step_by(STRETCH as usize).filter(has_walls);
            let mut ages = stretches.flat_map(|first| (first..first + STRETCH).step_by(2));
            let flies = ages.find(walled).unwrap_or(GLUE_FLIES);
            gun.shots.push(Shot { time: time + f64::from(AIMS), from, way, flies });
        }
        gun
    }

    pub fn reach(&self) -> impl Iterator<Item = Rect> {
        self.shots
            .iter()
            .map(|shot| Rect::between(shot.from.px(), shot.at(shot.flies).px()).grown(GLUE.px()))
    }

    /// Each ball that is in the air, and its age. None was fired after `clock`.
    fn balls(&self, clock: Ticks, tick: Ticks) -> impl Iterator<Item = (&Shot, Ticks)> {
        self.shots.iter().flat_map(move |shot| {
            let since = f64::from(tick) + self.ahead - shot.time;
            let ages =
                std::iter::successors(Some(since % self.period), |age| Some(age + self.period));
            let ages = ages.take_while(move |age| {
                (0.0..=since.min(f64::from(shot.flies) + 0.99)).contains(age)
            });
            ages.map(|age| age as Ticks)
                .filter(move |age| *age >= tick - clock)
                .map(move |age| (shot, age))
        })
    }

    /// The way that it faces, while it aims and just after.
    pub fn aim(&self, clock: Ticks) -> Option<i32> {
        let aiming = |shot: &&Shot| {
            let since = (f64::from(clock + AIMS) + self.ahead - shot.time) % self.period;
            (0.0..2.0 * f64::from(AIMS)).contains(&since)
        };
        self.shots.iter().find(aiming).map(|shot| shot.way.x).filter(|way| *way != 0)
    }

    pub fn touch(&self, clock: Ticks, hero: &mut Hero, cx: &mut StepContext) {
        for (shot, age) in self.balls(clock, cx.state.tick) {
            if age == 0 || age == shot.flies {
                let (what, sound) =
                    if age == 0 { (EventKind::Heard, "glue_shot") } else { (EventKind::Splat, "") };
                cx.emit(what, shot.at(age), sound);
            }
            if hero.can_be_glued()
                && hero.touches(HitBox::around(shot.at(age), GLUE))
                && !shot.is_stopped(age, cx.level_data, cx.state)
            {
                hero.glue(cx);
            }
        }
    }

    pub fn draw(&self, clock: Ticks, cx: &DrawContext, scene: &mut Scene) {
        let Some(level_data) = cx.level_data else { return };
        let holds = |shot: &Shot, age: Ticks, hero: &Hero| {
            let then = age
                .checked_sub(hero.age)
                .filter(|_| matches!(hero.mode, crate::games::platformer::Mode::Glued(_)));
            then.is_some_and(|then| hero.touches(HitBox::around(shot.at(then), GLUE)))
        };
        for (shot, age) in self.balls(clock, cx.state.tick) {
            if !shot.is_stopped(age, level_data, cx.state)
                && !cx.heroes.iter().any(|hero| holds(shot, age, hero))
            {
                scene.add(glue_sprite(shot.at(age), shot.way, cx.blend));
            }
        }
    }
}

impl Shot {
    fn at(&self, age: Ticks) -> Pos {
        self.from + Pos::along(self.way, GLUE_SPEED * age as i32)
    }

    /// Whether a crate or a door is in the way that it has come.
    fn is_stopped(&self, age: Ticks, level_data: &LevelData, state: &LevelState) -> bool {
        const CHECKED_EVERY: usize = 60;
        let way = HitBox::swept(Motion { before: self.from, now: self.at(age) }, GLUE);
        (0..=age).step_by(CHECKED_EVERY).chain([age]).any(|then| {
            let solids = state.built_in_solids(level_data, self.at(then));
            solids.iter().any(|(_, solid)| !solid.one_way && solid.body.overlaps(&way))
        })
    }
}
