//! The stage's clock and scroll, and which waves they have set off.

use crate::base::hash::Unhashed;
use crate::base::id::{Id, Link};
use crate::base::math::{SubPx, TICKS_PER_SECOND, Ticks};
use crate::base::sort::SharedSort;
use crate::games::shooter::{ShooterSettings, Tuning};
use crate::model::level::Level;
use crate::model::path::{End, Route, Routes};
use crate::model::plan::{Cue, LONGEST};
use std::cmp::Reverse;
use std::sync::Arc;

/// How much the scroll's speed can change in a tick.
const EASING: SubPx = SubPx(24);
/// How many times faster the wave clock runs while a hurried room is empty.
const HURRY: Ticks = 20;

/// What a wave's length depends on.
#[derive(Clone, Copy)]
pub(crate) struct WaveContext<'a> {
    pub room: &'a ShooterSettings,
    pub tuning: &'a Tuning,
    pub routes: &'a Routes,
}

impl<'a> WaveContext<'a> {
    pub fn route(self, path: Link) -> Option<&'a Route> {
        self.routes.get(&path?).map(Arc::as_ref)
    }

    /// The ticks that one pass along a path takes, if there is one.
    pub fn pass(self, path: Link) -> Ticks {
        self.route(path).map_or(0, |route| (route.duration().ceil() as Ticks).min(LONGEST))
    }

    pub fn is_left_by(self, path: Link) -> bool {
        self.route(path).is_some_and(|route| route.end() == End::Leave)
    }
}

/// A guess at how long it takes to land so many hits.
pub(crate) fn fight_for(hits: u32) -> Ticks {
    (3 * TICKS_PER_SECOND + hits.saturating_mul(8)).min(20 * TICKS_PER_SECOND)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// At the end of its length, unless it is destroyed before.
    Leaves,
    /// With the ground, which takes about its length.
    GoesBy,
    /// Until it is destroyed, for which its length is a guess.
    Stays,
}

pub(crate) struct Wave {
    pub cue: Cue,
    pub delay: Ticks,
    pub length: Ticks,
    pub fate: Fate,
    pub is_boss: bool,
    pub stops_scroll: bool,
    /// From its start to each phase's, with the phase's place in the boss's list.
    pub phases: Vec<(Ticks, usize)>,
}

impl Wave {
    pub fn new(cue: &Cue, delay: Ticks, length: Ticks, fate: Fate) -> Self {
        Self {
            cue: cue.clone(),
            delay,
            length,
            fate,
            is_boss: false,
            stops_scroll: false,
            phases: Vec::new(),
        }
    }
}

/// Whether a wave is there before the first tick.
pub(crate) fn is_prompt(cue: &Cue, delay: Ticks) -> bool {
    *cue == Cue::Start && delay == 0
}

/// What never changes. Waves are numbered as the actors are.
pub(crate) struct Programme {
    pub ids: Vec<Id>,
    pub waves: Vec<Option<Wave>>,
    /// Those that come after each.
    pub followers: Vec<Vec<usize>>,
    /// Those that come at a place, nearest first.
    by_distance: Vec<(i64, usize)>,
    /// In order of time.
    speeds: Vec<(Ticks, SubPx)>,
}

impl Programme {
    pub fn find(&self, wave: Link) -> Option<usize> {
        self.ids.binary_search(&wave?).ok().filter(|index| self.waves[*index].is_some())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Progress {
    Waiting,
    Cued,
    OnStage,
    Over,
}

#[derive(Clone, Hash)]
pub(crate) struct Schedule {
    pub programme: Unhashed<Arc<Programme>>,
    pub progress: Vec<Progress>,
    /// The stage's own time, which a checkpoint turns back.
    pub time: Ticks,
    /// The time that waves start by. It runs fast while a hurried room is empty.
    wave_clock: Ticks,
    /// The cued waves, with their starts. The soonest is last.
    due: Vec<(Ticks, usize)>,
    /// In sub-pixels.
    scrolled: i64,
    pub speed: SubPx,
    pub goal: SubPx,
    /// How many waves on stage stop the scroll.
    stops: u32,
    /// How many of the programme's places and changes of speed have been passed.
    places_passed: usize,
    speeds_passed: usize,
}

fn in_sub_pixels(distance: f32) -> i64 {
    (f64::from(distance) * f64::from(SubPx::whole(1).0)) as i64
}

impl Schedule {
    pub fn new(level: &Level, cx: WaveContext) -> Self {
        let spawns =
            level.objects.iter().filter_map(|(id, object)| Some((id, object.in_shooter()?)));
        let (ids, waves): (Vec<_>, Vec<_>) = spawns.map(|(id, spawn)| (id, spawn.wave(cx))).unzip();
        let changes = cx.room.scroll_changes.iter();
        let speeds = changes.map(|change| (change.at, SubPx::from_px(change.speed))).collect();
        let (followers, by_distance) = (vec![Vec::new(); ids.len()], Vec::new());
        let mut programme = Programme { ids, waves, followers, by_distance, speeds };
        let (mut progress, mut due) = (vec![Progress::Waiting; programme.ids.len()], Vec::new());
        for (index, wave) in programme.waves.iter().enumerate() {
            match wave.as_ref().map(|wave| (&wave.cue, wave.delay)) {
                Some((Cue::Start, delay)) => {
                    progress[index] = Progress::Cued;
                    due.push((delay, index));
                }
                Some((Cue::Distance(distance), _)) => {
                    programme.by_distance.push((in_sub_pixels(*distance), index))
                }
                Some((Cue::After(other), _)) => programme
                    .find(*other)
                    .into_iter()
                    .for_each(|other| programme.followers[other].push(index)),
                Some((Cue::Rule, _)) | None => {}
            }
        }
        programme.by_distance.sort_unstable();
        programme.speeds.shared_sort_by_key(|(at, _)| *at);
        due.sort_unstable_by_key(|start| Reverse(*start));
        let speed = SubPx::from_px(cx.room.scroll);
        Self {
            programme: Unhashed(Arc::new(programme)),
            progress,
            time: 0,
            wave_clock: 0,
            due,
            scrolled: 0,
            speed,
            goal: speed,
            stops: 0,
            places_passed: 0,
            speeds_passed: 0,
        }
    }

    pub fn wave(&self, index: usize) -> Option<&Wave> {
        self.programme.waves[index].as_ref()
    }

    /// How far the stage has scrolled, in pixels.
    pub fn scrolled(&self) -> f64 {
        self.scrolled as f64 / f64::from(SubPx::whole(1).0)
    }

    /// A wave's cue has come. It starts once its delay is over.
    pub fn cue(&mut self, index: usize) {
        if let Some(wave) = self.wave(index).filter(|_| self.progress[index] == Progress::Waiting) {
            let start = (self.wave_clock.saturating_add(wave.delay), index);
            self.due.insert(self.due.partition_point(|later| *later > start), start);
            self.progress[index] = Progress::Cued;
        }
    }

    /// As [`Self::cue`], but one that is cued already starts at once.
    pub fn cue_now(&mut self, index: usize) {
        if self.progress[index] == Progress::Cued {
            self.due.retain(|(_, other)| *other != index);
            self.due.push((0, index));
        }
        self.cue(index);
    }

    /// The next wave that starts in this tick, if there is another.
    pub fn start_next(&mut self) -> Option<usize> {
        let (_, index) = self.due.pop_if(|(start, _)| *start <= self.wave_clock)?;
        self.progress[index] = Progress::OnStage;
        self.stops += u32::from(self.wave(index)?.stops_scroll);
        Some(index)
    }

    pub fn end(&mut self, index: usize) {
        match std::mem::replace(&mut self.progress[index], Progress::Over) {
            Progress::Over => return,
            Progress::OnStage => {
                self.stops -= u32::from(self.wave(index).is_some_and(|wave| wave.stops_scroll))
            }
            Progress::Cued => self.due.retain(|(_, other)| *other != index),
            Progress::Waiting => {}
        }
        let programme = self.programme.clone();
        programme.followers[index].iter().for_each(|follower| self.cue(*follower));
    }

    /// Ends a tick.
    pub fn pass(&mut self, is_hurried: bool) {
        self.time = self.time.saturating_add(1);
        self.wave_clock = self.wave_clock.saturating_add(if is_hurried { HURRY } else { 1 });
        while let Some((_, speed)) =
            self.programme.speeds.get(self.speeds_passed).filter(|(at, _)| *at <= self.time)
        {
            (self.goal, self.speeds_passed) = (*speed, self.speeds_passed + 1);
        }
        self.speed =
            self.speed.toward(if self.stops > 0 { SubPx::ZERO } else { self.goal }, EASING);
        self.scrolled += i64::from(self.speed.0);
        while let Some(&(_, index)) = self
            .programme
            .by_distance
            .get(self.places_passed)
            .filter(|(at, _)| *at <= self.scrolled)
        {
            self.places_passed += 1;
            self.cue(index);
        }
    }

    /// Whether time alone may yet bring a wave.
    pub fn has_more(&self) -> bool {
        let may_scroll =
            self.goal > SubPx::ZERO || self.speeds_passed < self.programme.speeds.len();
        !self.due.is_empty()
            || (self.places_passed < self.programme.by_distance.len() && may_scroll)
    }
}
