//! Chooses a hero's move among dense bullets. Trying each move on a copy of the room would take
//! too long, so the room is played ahead once, and ways through that forecast are searched.

use super::{DECIDES_EVERY, FIRE};
use crate::base::math::{HitBox, Pos, Ticks};
use crate::base::rng::Rng;
use crate::games::shooter::sim::actor::{Body, Touch};
use crate::games::shooter::sim::gun::Ray;
use crate::games::shooter::sim::hero::moved;
use crate::games::shooter::sim::level_data::LevelData;
use crate::games::shooter::{BOMB_BUTTON, FOCUS_BUTTON, ShooterWorld};
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use glam::Vec2;

/// How many moves ahead it looks, and how many ways it keeps after each.
const DEPTH: Ticks = 6;
const WIDTH: usize = 20;
/// Aimed bullets will not fly quite as forecast, so it likes to keep this far from them.
const ELBOW_ROOM: Pos = Pos::whole(7, 7);
/// About when a shot that is fired now arrives.
const AIMS_AT: Ticks = 24;
const HIT: f32 = 10_000.0;
const GRAZE: f32 = 25.0;

/// What is near the hero in one tick to come.
struct Hazards {
    /// Where the middle of the hero must not be.
    boxes: Vec<HitBox>,
    rays: Vec<Ray>,
}

struct Forecast {
    by_tick: Vec<Hazards>,
    /// Where the hero would like to be.
    goal: Vec2,
}

#[derive(Clone, Copy)]
struct Candidate {
    at: Pos,
    first: Option<Input>,
    danger: f32,
    /// Whether it is hit before there is another chance to choose.
    is_doomed: bool,
}

fn forecast(
    world: &ShooterWorld,
    seat: usize,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Forecast> {
    let (mut ahead, level_data) = (world.clone(), &world.state.level_data);
    let (start, half) = (world.state.heroes[seat].place.now, level_data.hero_figure().half_box());
    let (mut by_tick, mut goal, mut events) = (Vec::new(), start.px(), Events::default());
    for tick in 1..=DEPTH * DECIDES_EVERY {
        if tick % DECIDES_EVERY == 1 && !go_on() {
            return None;
        }
        events.0.clear();
        ahead.step_enemies(false, &mut events);
        let reach =
            Pos::from_px(Vec2::splat(level_data.tuning.hero.speed * tick as f32)) + ELBOW_ROOM;
        let (near, bodies) = (HitBox::around(start, reach), ahead.bodies());
        ahead.pass(&bodies);
        let bullets = (ahead.state.bullets.iter()).map(|it| it.sweep(&level_data.arsenal));
        let solid = bodies.iter().filter(|(_, body)| body.touch != Touch::Harmless);
        let all = bullets.chain(solid.map(|(_, body)| body.hit_box.grown(ELBOW_ROOM)));
        let boxes = all.map(|hazard| hazard.grown(half)).filter(|hazard| hazard.overlaps(&near));
        by_tick.push(Hazards { boxes: boxes.collect(), rays: ahead.state.rays.to_vec() });
        if tick == AIMS_AT {
            goal = goal_in(&ahead, &bodies, seat);
        }
    }
    Some(Forecast { by_tick, goal })
}

/// On a pickup that is not far out, or else in its own row and in line with an enemy.
fn goal_in(world: &ShooterWorld, bodies: &[(usize, Body)], seat: usize) -> Vec2 {
    let (level_data, hero) = (&world.state.level_data, world.state.heroes[seat].place.now.px());
    let (room, across, down) =
        (&level_data.room, level_data.room.faces.across(), level_data.room.faces.down());
    let depth = room.size.dot(down.abs());
    let fall = down * level_data.tuning.pickups.fall * AIMS_AT as f32;
    let is_in_room = |at: &Vec2| level_data.bounds().contains(*at);
    let pickups = world.state.pickups.iter().map(|(place, _)| place.now.px() + fall);
    let near = pickups.filter(|at| is_in_room(at) && (room.start - *at).dot(down) < 0.4 * depth);
    if let Some(pickup) = near.min_by(|a, b| a.distance(hero).total_cmp(&b.distance(hero))) {
        return pickup;
    }
    let open =
        bodies.iter().filter(|(_, body)| !body.is_armoured).map(|(_, body)| body.hit_box.centre());
    let cost = |at: &Vec2| {
        (*at - hero).dot(across).abs()
            + if (*at - room.start).dot(down) > 0.0 { depth } else { 0.0 }
    };
    let target = open.filter(is_in_room).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    let aside = across * seat as f32 * 40.0;
    let row = (room.start - down * 0.06 * depth) * (1.0 - across);
    row + target.unwrap_or(room.size / 2.0 + aside) * across
}

fn inputs(level_data: &LevelData) -> Vec<Input> {
    let with = |inputs: Vec<Input>, buttons: &[Button]| {
        let more = buttons.iter().flat_map(|button| inputs.iter().map(|input| input.with(*button)));
        Vec::from_iter(inputs.iter().copied().chain(more))
    };
    let mut inputs = with(vec![FIRE], &[Button::LEFT, Button::RIGHT]);
    if level_data.hero_is_free {
        inputs = with(inputs, &[Button::UP, Button::DOWN]);
    }
    if level_data.tuning.hero.focus { with(inputs, &[FOCUS_BUTTON]) } else { inputs }
}

impl Hazards {
    fn danger_at(&self, at: Pos, half: Pos) -> f32 {
        let (point, near) = (HitBox::around(at, Pos::ZERO), HitBox::around(at, ELBOW_ROOM));
        let grazed = self.boxes.iter().filter(|hazard| hazard.overlaps(&near));
        let bullets: f32 =
            grazed.map(|hazard| if hazard.overlaps(&point) { HIT } else { GRAZE }).sum();
        let crossed = self.rays.iter().filter(|ray| ray.crosses(near.grown(half)));
        let burns = |ray: &Ray| if ray.burns(point.grown(half)) { HIT } else { 2.0 * GRAZE };
        bullets + crossed.map(burns).sum::<f32>()
    }
}

/// Each way's cost is blurred by up to `noise`. Gives nothing if `go_on` says no.
pub(super) fn choose(
    world: &ShooterWorld,
    seat: usize,
    noise: f32,
    rng: &mut Rng,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Input> {
    let (hero, level_data) = (&world.state.heroes[seat], &world.state.level_data);
    let (Forecast { by_tick, goal }, inputs) = (forecast(world, seat, go_on)?, inputs(level_data));
    let (half, across) = (level_data.hero_figure().half_box(), level_data.room.faces.across());
    let goal = goal + rng.direction() * rng.between(0.0, noise);
    let astray = |at: Pos| (at.px() - goal).abs().dot(0.04 + 0.04 * across);
    let mut ways =
        vec![Candidate { at: hero.place.now, first: None, danger: 0.0, is_doomed: false }];
    for (depth, by_tick) in by_tick.chunks(DECIDES_EVERY as usize).enumerate() {
        let mut longer = Vec::with_capacity(ways.len() * inputs.len());
        for (way, &input) in
            ways.iter().flat_map(|way| inputs.iter().map(move |input| (way, input)))
        {
            let mut way = Candidate { first: way.first.or(Some(input)), ..*way };
            for (tick, hazards) in (depth as Ticks * DECIDES_EVERY + 1..).zip(by_tick) {
                way.at = moved(way.at, input, level_data);
                // What comes late can still be changed, so it counts for less.
                let danger = if tick < hero.safe { 0.0 } else { hazards.danger_at(way.at, half) };
                way.danger += danger / (1.0 + depth as f32);
                way.is_doomed |= danger >= HIT && depth < 2;
            }
            way.danger += astray(way.at);
            longer.push(way);
        }
        longer.sort_by(|a, b| a.danger.total_cmp(&b.danger));
        ways.clear();
        // Ways that end close together are one, or all that are kept would pass through one gap.
        let apart = 2.0 + 2.0 * depth as f32;
        for way in longer {
            if ways.len() < WIDTH
                && ways.iter().all(|kept| (kept.at - way.at).px().abs().max_element() > apart)
            {
                ways.push(way);
            }
        }
    }
    let best = ways.first()?;
    let bombs = best.is_doomed && hero.bombs > 0 && !hero.held.holds(BOMB_BUTTON);
    best.first.map(|input| if bombs { input.with(BOMB_BUTTON) } else { input })
}
