//! Timing windows: by how many ticks each jump or passage of a route can be early or late.
//!
//! Each is measured from a snapshot just before it, and a shifted try may steer as it likes to
//! recover. Shifting a whole run would measure only how far it drifts.

use crate::base::math::{Pos, SubPx, Ticks};
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::{Stop, cell_of};
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::solver::budget::Budget;
use crate::games::platformer::solver::moves::moves_freely;
use crate::games::platformer::solver::moves::{Plan, steering};
use crate::games::platformer::solver::route::{Route, Stepper};
use crate::games::platformer::solver::state::StateClassifier;
use crate::games::platformer::solver::state::is_timed_danger;
use crate::games::platformer::{DASH_BUTTON, Hero, Mode, PlatformerWorld};
use crate::model::terrain::Terrain;
use crate::sim::button::Button;
use crate::sim::input::Input;
use crate::sim::review::{WIDEST_WINDOW, Window};
use crate::sim::simulation::{Simulation, Status};
use glam::IVec2;
use std::ops::Range;

const WIDEST: usize = WIDEST_WINDOW as usize;
/// In ticks: how long a passage is, by how much a jump may outlast the route's, and how long it may then be walked on.
const PASSAGE: usize = 90;
const LONGER_BY: usize = 90;
const WALKS_ON: usize = 90;
/// So near to where the route was counts as there.
const NEAR: Pos = Pos::whole(24, 10);
const NEAR_IN_PASSING: Pos = Pos::whole(40, 40);
/// A route is in a hurry. Where that has left it less than this, a player would wait for a better
/// moment, or go another way.
pub const NARROW: Ticks = 15;
const OTHER_MOMENTS: [isize; 6] = [30, -30, 60, -60, 120, -120];
const RECOVERIES: usize = 6;
/// In ticks, for the whole route.
const MOST_WORK: u64 = 6_000_000;

/// How a jump is flown.
#[derive(Clone, Copy)]
enum Style {
    /// With the route's own inputs.
    Same,
    /// With those, but steered back on to the route's line, for a flight that bounces on its way.
    Tracking,
    /// Steered at the landing, with Jump held or tapped, and perhaps with Up.
    Aimed { holds: bool, is_high: bool },
    /// Straight up, and across only once it is above the landing.
    Over { is_high: bool },
    /// Aimed, with each air jump, wall jump and dash made so many ticks after the hero stops rising.
    Agile { after: u32 },
}

const STYLES: [Style; 9] = [
    Style::Aimed { holds: true, is_high: false },
    Style::Same,
    Style::Tracking,
    Style::Aimed { holds: true, is_high: true },
    Style::Aimed { holds: false, is_high: false },
    Style::Over { is_high: false },
    Style::Over { is_high: true },
    Style::Agile { after: 2 },
    Style::Agile { after: 16 },
];

fn is_in_air(hero: &Hero) -> bool {
    matches!(hero.mode, Mode::Air | Mode::Dashing)
        || (hero.machine().is_some() && hero.floor.is_none() && !moves_freely(hero))
}

fn is_hampered(hero: &Hero) -> bool {
    hero.flat > 0 || matches!(hero.mode, Mode::Glued(_) | Mode::Balloon)
}

/// Wounds and rules are left out, since a hero who is early or late can see to those afterwards.
fn prizes_in(world: &PlatformerWorld, classifier: &StateClassifier) -> usize {
    classifier.prizes.iter().filter(|id| StateClassifier::is_had(**id, world)).count()
}

fn is_near(a: Pos, b: Pos, within: Pos) -> bool {
    (a.x - b.x).abs() <= within.x && (a.y - b.y).abs() <= within.y
}

fn toward(hero: &Hero, x: SubPx) -> Input {
    let gap = x - hero.feet.x - hero.speed.x * 3;
    let way = if gap.abs() > SubPx::whole(6) { gap.signum() } else { 0 };
    steering(IVec2::X * if hero.inverted > 0 { -way } else { way })
}

/// Whether anything near the hero moves or has a rhythm.
fn is_timed(world: &PlatformerWorld) -> bool {
    let (level_data, hero) = (&**world.level_data, world.hero());
    let round = hero.body().grown(Pos::whole(64, 64));
    let moves = |id| match level_data.tag(id) {
        EntityTag::Lift => true,
        EntityTag::Danger => is_timed_danger(level_data, id),
        _ => false,
    };
    world.state.near(level_data, hero.feet).into_iter().any(moves)
        || world.state.cast.awake.iter().any(|it| it.body.overlaps(&round))
        || !world.state.cast.bullets.is_empty()
        || level_data.ground.get(cell_of(hero.feet)) == Terrain::Vanishing
}

/// The most in a row that are true.
fn streak(outcomes: impl Iterator<Item = bool>) -> usize {
    let (mut longest, mut now) = (0, 0);
    for works in outcomes {
        now = if works { now + 1 } else { 0 };
        longest = now.max(longest);
        if longest == WIDEST {
            break;
        }
    }
    longest
}

/// How many shifts in a row work, round the route's own, which does.
fn width(mut works: impl FnMut(isize) -> bool) -> usize {
    let late = (1..WIDEST as isize).take_while(|shift| works(*shift)).count();
    1 + late + (1..(WIDEST - late) as isize).take_while(|shift| works(-shift)).count()
}

/// One stretch of the route, and what it takes to have got through it.
struct Trial<'a, 'b> {
    route: &'a Route<'a>,
    stepper: &'a mut Stepper<'a, 'b>,
    ticks: Range<usize>,
    /// How many prizes the route has at its end.
    prizes: usize,
    /// The fewest hearts that the route has in it, and whether it is flattened, glued or stung.
    hearts: u8,
    is_hampered: bool,
}

impl Trial<'_, '_> {
    fn end(&self) -> &Hero {
        &self.route.heroes[self.ticks.end]
    }

    /// Gives nothing if the hero has come to any harm that the route does not.
    fn step(&mut self, world: &mut PlatformerWorld, input: Input) -> Option<()> {
        self.stepper.step(world, input)?;
        let hero = world.hero();
        (hero.hearts >= self.hearts && (self.is_hampered || !is_hampered(hero))).then_some(())
    }

    /// Whether the hero is where the route is at the stretch's end, or soon after.
    fn is_through(&self, world: &PlatformerWorld) -> bool {
        let hero = world.hero();
        let is_there = |then: &Hero| match then.floor {
            Some(Stop::Entity(_)) if hero.floor == then.floor => true,
            Some(_) => hero.floor.is_some() && is_near(hero.feet, then.feet, NEAR),
            None => {
                !is_in_air(then)
                    && hero.mode == then.mode
                    && is_near(hero.feet, then.feet, NEAR_IN_PASSING)
            }
        };
        let mut later = self.route.heroes[self.ticks.end..].iter().take(WALKS_ON).step_by(4);
        world.status() == Status::Won
            || (!is_in_air(hero)
                && later.any(is_there)
                && prizes_in(world, self.route.classifier) >= self.prizes)
    }

    /// Whether walking on, with no jump, gets through.
    fn walks_through(&mut self, mut world: PlatformerWorld, ticks: usize) -> bool {
        for _ in 0..ticks {
            if self.is_through(&world) {
                return true;
            }
            let input = toward(world.hero(), self.end().feet.x);
            if self.step(&mut world, input).is_none() {
                break;
            }
        }
        false
    }

    fn flies(&mut self, mut world: PlatformerWorld, style: Style) -> bool {
        let (end, route, mut fallen_for) = (self.end().feet, self.route, 0);
        if matches!(style, Style::Agile { .. }) && !world.hero().abilities.add_reach() {
            return false;
        }
        for tick in 0..self.ticks.len() + LONGER_BY {
            let hero = world.hero();
            if tick > 2 && !is_in_air(hero) {
                return self.walks_through(world, WALKS_ON);
            }
            let jumping = |input: Input, is_high: bool| {
                if is_high { input.with(Button::UP) } else { input }.with(Button::JUMP)
            };
            let aimed = toward(hero, end.x);
            let played = route.inputs.get(self.ticks.start + tick).copied().unwrap_or(aimed);
            fallen_for = if hero.speed.y >= SubPx::ZERO && tick > 2 { fallen_for + 1 } else { 0 };
            let may_jump =
                hero.agility.is_sliding || hero.agility.air_jumps_spent < hero.abilities.air_jumps;
            let input = match style {
                Style::Agile { after } if (1..=after).contains(&fallen_for) => aimed,
                Style::Agile { .. } if fallen_for > 0 && !may_jump => aimed.with(DASH_BUTTON),
                Style::Agile { .. } if fallen_for > 0 && hero.held.holds(Button::JUMP) => aimed,
                Style::Agile { .. } => jumping(aimed, false),
                Style::Same => played,
                Style::Tracking => {
                    let ahead = (self.ticks.start + tick + 4).min(self.ticks.end);
                    let across = Input::NONE.with(Button::LEFT).with(Button::RIGHT);
                    let steered = toward(hero, route.heroes[ahead].feet.x);
                    Input::of_bits(played.since(across).bits() | steered.bits())
                }
                Style::Aimed { holds: false, .. } if tick > 1 => aimed,
                Style::Aimed { is_high, .. } => jumping(aimed, is_high),
                Style::Over { is_high } if hero.feet.y > end.y && hero.speed.y <= SubPx::ZERO => {
                    jumping(Input::NONE, is_high)
                }
                Style::Over { is_high } => jumping(aimed, is_high),
            };
            if self.step(&mut world, input).is_none() {
                return false;
            }
        }
        false
    }

    /// Whether the search's own moves get through, in little more time than the route takes.
    fn recovers(&mut self, mut world: PlatformerWorld, rng: &mut Rng) -> bool {
        let mut way = (self.end().feet - world.hero().feet).px().signum().as_ivec2();
        let until = world.tick() + (self.ticks.len() + WIDEST / 2) as Ticks;
        while world.tick() <= until {
            let mut plan = Plan::new(&world, &mut way, rng);
            while let Some(input) = plan.next(&world) {
                if self.step(&mut world, input).is_none() {
                    return false;
                }
                if self.is_through(&world) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether Jump, pressed in this world, can get through: in a style, or by so many recoveries.
    fn jumps(&mut self, world: &PlatformerWorld, recoveries: usize) -> bool {
        let (mut world, rng) = (world.clone(), &mut Rng::new(0));
        world.heroes[0].held = Input::NONE;
        let played = &self.route.inputs[self.ticks.clone()];
        STYLES.into_iter().any(|style| self.flies(world.clone(), style))
            || (0..recoveries).any(|_| {
                let (mut world, kept) = (world.clone(), 2 + rng.below(played.len() as u32 - 1));
                let mut begun = played[..kept as usize].iter();
                begun.all(|input| self.step(&mut world, *input).is_some())
                    && self.recovers(world, rng)
            })
    }

    /// The level so many ticks later, or sooner, with the hero as at this tick of the route.
    fn shifted(&self, tick: usize, shift: isize) -> PlatformerWorld {
        let mut world = self.route.world_at(tick.saturating_add_signed(shift));
        world.heroes[0] = self.route.heroes[tick];
        world
    }

    /// The window of a hero who runs up to the jump, from as far back as the route has been.
    fn with_run_up(&mut self, stood_from: usize, shift: isize) -> usize {
        let (heroes, first) = (&self.route.heroes, self.ticks.start);
        let way = (self.end().feet.x - heroes[first].feet.x).signum();
        let far = self.route.world_at(first).level_data.constants.walk * (WIDEST as i32 + 10);
        let behind = |tick: &usize| ((heroes[first].feet.x - heroes[*tick].feet.x) * way).min(far);
        let mut world =
            self.shifted((stood_from..=first).max_by_key(behind).unwrap_or(first), shift);
        let ahead = steering(IVec2::X * if world.hero().inverted > 0 { -way } else { way });
        let mut fallen_for = 0;
        streak((0..3 * WIDEST).map_while(|_| {
            let works = self.jumps(&world, 0);
            self.step(&mut world, ahead)?;
            fallen_for = if is_in_air(world.hero()) { fallen_for + 1 } else { 0 };
            (works || fallen_for < 20).then_some(works)
        }))
    }

    /// The window of a hero who does as the route does, and only presses Jump sooner or later.
    fn as_played(&mut self, recoveries: usize) -> usize {
        let (route, first) = (self.route, self.ticks.start);
        let (mut later, held) = (route.world_at(first), route.heroes[first].held);
        width(|shift| match first.checked_add_signed(shift) {
            Some(_) if shift > 0 => {
                self.step(&mut later, held).is_some() && self.jumps(&later, recoveries)
            }
            Some(tick) => self.jumps(&route.world_at(tick), recoveries),
            None => false,
        })
    }

    /// Nothing, if the jump is not needed.
    fn of_jump(&mut self, stood_from: usize) -> Option<usize> {
        let (first, world) = (self.ticks.start, self.route.world_at(self.ticks.start));
        let is_timed = is_timed(&world) || is_timed(&self.route.world_at(self.ticks.end));
        if self.walks_through(world, self.ticks.len() + WALKS_ON) {
            return None;
        }
        let is_across = (self.end().feet.x - self.route.heroes[first].feet.x).abs() > NEAR.x;
        let floor = self.route.heroes[stood_from].floor.filter(|_| is_across);
        let mut window = floor.map_or(0, |_| self.with_run_up(stood_from, 0));
        // One who stands at the very edge could wait for ever, which says nothing of the gap.
        if window == 0 || (is_timed && window < WIDEST) {
            window = window.max(self.as_played(0));
        }
        for shift in OTHER_MOMENTS.into_iter().filter(|_| is_timed && floor == Some(Stop::Terrain))
        {
            if window < NARROW as usize {
                window = window.max(self.with_run_up(stood_from, shift));
            }
        }
        if window < NARROW as usize / 2 && (is_timed || floor.is_none()) {
            window = window.max(self.as_played(4 * RECOVERIES));
        }
        Some(window)
    }

    /// The window of a hero who comes to the stretch sooner or later than the route does.
    fn of_passage(&mut self) -> usize {
        let (played, rng) = (&self.route.inputs[self.ticks.clone()], &mut Rng::new(0));
        let mut works = |shift: isize, recoveries: usize| {
            let shifted = self.shifted(self.ticks.start, shift);
            let mut world = shifted.clone();
            played.iter().all(|input| self.step(&mut world, *input).is_some())
                || (0..recoveries).any(|_| self.recovers(shifted.clone(), rng))
        };
        let window = width(|shift| works(shift, RECOVERIES));
        let others =
            (-2 * WIDEST as isize..2 * WIDEST as isize).filter(|_| window < NARROW as usize);
        let window = window.max(streak(others.map(|shift| works(shift, 0))));
        if window < NARROW as usize / 2 {
            window.max(width(|it| works(it, 8 * RECOVERIES)))
        } else {
            window
        }
    }
}

/// The route's jumps, each from the press of Jump to the landing.
fn jumps(route: &Route) -> Vec<Range<usize>> {
    let (heroes, mut all, mut tick) = (&route.heroes, Vec::new(), 0);
    while tick < route.inputs.len() {
        let is_pressed = route.inputs[tick].since(heroes[tick].held).holds(Button::JUMP);
        let leaves = (1..=8).find(|after| {
            heroes.get(tick + after).is_some_and(|it| is_in_air(it) && it.speed.y < SubPx::ZERO)
        });
        let lands = leaves.filter(|_| is_pressed).map(|after| {
            (tick + after..heroes.len())
                .find(|then| !is_in_air(&heroes[*then]))
                .unwrap_or(heroes.len() - 1)
        });
        all.extend(lands.map(|lands| tick..lands));
        tick = lands.unwrap_or(tick + 1);
    }
    all
}

/// In the order in which the route comes to them. A passage has one only if its timing matters.
pub fn measure(route: &Route, budget: &mut Budget) -> Vec<Window> {
    let (heroes, end, until) = (&route.heroes, route.inputs.len(), budget.ticks() + MOST_WORK);
    let (mut stretches, mut landed) = (Vec::new(), 0);
    for jump in jumps(route).into_iter().chain(std::iter::once(end..end)) {
        let passages = (landed..jump.start).step_by(PASSAGE);
        stretches.extend(passages.map(|from| (from..jump.start.min(from + PASSAGE), false)));
        landed = jump.end;
        stretches.push((jump, true));
    }
    let mut windows = Vec::new();
    for (ticks, is_jump) in stretches.into_iter().filter(|(ticks, _)| ticks.len() > 2) {
        let part = &heroes[ticks.start..=ticks.end];
        if budget.ticks() > until
            || part.iter().any(|hero| hero.hearts == 0 || matches!(hero.mode, Mode::Teleporting(_)))
        {
            continue;
        }
        let prizes = prizes_in(&route.world_at(ticks.end), route.classifier);
        let stepper = &mut Stepper::new(route.classifier, budget);
        let mut trial = Trial {
            route,
            stepper,
            ticks: ticks.clone(),
            prizes,
            hearts: part.iter().map(|hero| hero.hearts).min().unwrap_or(1),
            is_hampered: part.iter().any(is_hampered),
        };
        let measured = if is_jump {
            let stood = (0..ticks.start).rev().skip_while(|tick| is_in_air(&heroes[*tick]));
            let stood_from = stood.take_while(|tick| heroes[*tick].floor.is_some()).last();
            trial.of_jump(stood_from.unwrap_or(ticks.start))
        } else {
            let is_on_its_own = !matches!(part[0].floor, Some(Stop::Entity(_)));
            // In a fight the route answers what it sees, so its inputs fit no other moment.
            let fights = route.inputs[ticks.clone()].iter().any(|input| input.holds(Button::SHOOT));
            let matters = is_on_its_own
                && !fights
                && ticks.clone().step_by(15).any(|tick| is_timed(&route.world_at(tick)));
            matters.then(|| trial.of_passage()).filter(|width| *width < WIDEST)
        };
        let line = part.iter().map(|hero| hero.body().centre()).collect();
        windows.extend(measured.map(|width| Window {
            is_jump,
            ticks: width as Ticks,
            begins: ticks.start,
            line,
        }));
    }
    windows
}
