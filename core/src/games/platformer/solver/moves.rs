//! The moves that the search tries: what a player might do next, chosen at random.

use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::base::rng::Rng;
use crate::games::platformer::kinds::Solidity;
use crate::games::platformer::objects::Machine;
use crate::games::platformer::sim::cast::InstanceState;
use crate::games::platformer::sim::collide::{Stop, cell_of};
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::{DASH_BUTTON, Hero, Mode, PlatformerWorld, Stance};
use crate::sim::button::Button;
use crate::sim::input::Input;
use glam::IVec2;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
enum Until {
    TimeIsUp,
    /// The hero has left the floor.
    Airborne,
    /// The hero has come to rest on or in something.
    Landed,
    /// The hero has stopped rising, or landed.
    Falling,
    /// The hero is sliding down a wall, or has landed.
    Sliding,
    /// The hero has been brought to a halt.
    Stopped,
    /// The hero is neither pushing nor pulling.
    HandsFree,
}

/// A few inputs in turn, each held until something happens, for so many ticks at the most.
pub struct Plan(SmallVec<[(Input, Ticks, Until); 4]>);

pub fn moves_freely(hero: &Hero) -> bool {
    matches!(hero.mode, Mode::Swim | Mode::Balloon) || hero.machine().is_some_and(Machine::flies)
}

pub fn steering(way: IVec2) -> Input {
    let held = [
        (way.x < 0, Button::LEFT),
        (way.x > 0, Button::RIGHT),
        (way.y < 0, Button::UP),
        (way.y > 0, Button::DOWN),
    ];
    held.into_iter().filter(|(held, _)| *held).map(|(_, button)| button).collect()
}

impl Plan {
    fn hold(input: Input, ticks: Ticks) -> Self {
        Self([(input, ticks, Until::TimeIsUp)].into_iter().collect())
    }

    fn then(mut self, input: Input, ticks: Ticks, until: Until) -> Self {
        self.0.push((input, ticks, until));
        self
    }

    /// `way` is where the hero has been heading, which he mostly keeps to.
    pub fn new(world: &PlatformerWorld, way: &mut IVec2, rng: &mut Rng) -> Self {
        let (level_data, state, hero) = (&**world.level_data, &world.state, world.hero());
        let any = |rng: &mut Rng| rng.below(3) as i32 - 1;
        if way.x == 0 || rng.one_in(4) {
            way.x = rng.below(2) as i32 * 2 - 1;
        }
        if rng.one_in(3) {
            way.y = any(rng);
        }
        // The inverter swaps the keys, and not where the hero wants to go.
        let across = IVec2::X * if hero.inverted > 0 { -way.x } else { way.x };
        let (ahead, near) = (steering(across), state.near(level_data, hero.feet));
        let is_near = |tag| near.iter().any(|id| level_data.tag(*id) == tag);
        let press =
            |button| Self::hold(Input::NONE, 1).then(Input::NONE.with(button), 2, Until::TimeIsUp);

        if let Some(speech) = state.cast.board.speeches.first() {
            let chooses = speech.answers().len() > 1 && rng.one_in(2);
            return press(if chooses { Button::DOWN } else { Button::ACTION });
        }
        let round = HitBox::around(hero.feet, level_data.near_by);
        let instances = || state.cast.awake.iter().filter(|it| it.body.overlaps(&round));
        let is_target =
            |it: &_| level_data.cast.iter().any(|cast| cast.kind(it).kind.health.by_attack);
        let has_target = is_near(EntityTag::Danger) || instances().any(is_target);
        let is_offered = hero.offer(level_data, state, &near).is_some();
        if is_offered && is_near(EntityTag::Vehicle) && rng.one_in(10) {
            // With Down, a skateboard is picked up.
            return Self::hold(Input::NONE, 1).then(
                steering(IVec2::Y).with(Button::ACTION),
                2,
                Until::TimeIsUp,
            );
        }
        if is_offered && rng.one_in(2)
            || (hero.machine().is_some() || hero.inventory.skateboard.is_some()) && rng.one_in(14)
        {
            return press(Button::ACTION);
        }
        let armed = hero.is_standing()
            && (hero.inventory.dynamite > 0 || hero.inventory.mines > 0 && rng.one_in(4))
            || hero.machine().is_some() && (hero.inventory.glue > 0 || hero.power.is_some());
        if armed
            && (is_near(EntityTag::Crate) || has_target || instances().next().is_some())
            && rng.one_in(6)
        {
            // An armed hero ducks to lay a charge.
            let down = IVec2::Y * i32::from(hero.is_armed(level_data) && hero.is_standing());
            return Self::hold(Input::NONE, 1)
                .then(steering(down).with(Button::SHOOT), 2, Until::TimeIsUp)
                .then(
                    steering(across * (rng.below(2) as i32 * 2 - 1)),
                    40 + rng.below(80),
                    Until::TimeIsUp,
                );
        }
        if hero.is_armed(level_data) && rng.one_in(if has_target { 2 } else { 12 }) {
            let way = if rng.one_in(2) { ahead } else { Input::NONE };
            return Self::hold(ahead, 1).then(
                way.with(Button::SHOOT),
                4 + rng.below(16),
                Until::TimeIsUp,
            );
        }
        let crates = near.iter().filter(|id| level_data.tag(**id) == EntityTag::Crate);
        let crates = crates.filter_map(|id| Some(level_data.entity(*id).solid(*id, state)?.body));
        let pushable = instances().filter(|it| it.solidity() == Solidity::Pushable);
        let beside = crates.chain(pushable.map(|it| it.body));
        let beside = beside.filter(|body| body.min.y < hero.feet.y && hero.feet.y <= body.max.y);
        let gap = beside.map(|body| body.middle().x - hero.feet.x).min_by_key(|gap| gap.abs());
        if let Some(gap) = gap.filter(|_| hero.is_standing() && rng.one_in(4)) {
            return Self::shift(gap.signum() * across.x * way.x, rng);
        }
        let is_moving_floor = |it: &InstanceState| it.solid().is_some() && it.step != Pos::ZERO;
        let waits =
            if is_near(EntityTag::Lift) || instances().any(is_moving_floor) { 4 } else { 12 };
        if rng.one_in(waits)
            || !hero.is_present()
            || matches!(hero.mode, Mode::Glued(_) | Mode::Taking(_))
        {
            let riding = matches!(hero.floor, Some(Stop::Entity(_)));
            let longest = if riding || rng.one_in(3) { 240 } else { 50 };
            return Self::hold(Input::NONE, 8 + rng.below(longest));
        }
        let on_ladder = [0, -1]
            .iter()
            .any(|up| level_data.ground.get(cell_of(hero.feet) + IVec2::Y * *up).is_ladder());
        if moves_freely(hero) && !rng.one_in(10)
            || (on_ladder || hero.mode == Mode::Float) && rng.one_in(2)
        {
            let across = if rng.one_in(4) || on_ladder { IVec2::ZERO } else { across };
            return Self::hold(steering(across.with_y(way.y)), 4 + rng.below(40));
        }
        let abilities = hero.abilities;
        if (abilities.air_jumps > 0 || abilities.wall_jump || abilities.dash) && rng.one_in(2) {
            return Self::leaps(hero, across, rng);
        }
        match rng.below(16) {
            0 => Self::hold(ahead.with(Button::DOWN), 10 + rng.below(70)),
            1 => Self::hold(ahead, 1 + rng.below(8)).then(Input::NONE, 12, Until::TimeIsUp),
            2..=6 => Self::hold(ahead, 6 + rng.below(50)),
            7 => Self::hold(ahead, 0).then(ahead, 60, Until::Airborne).then(
                steering(across * any(rng)),
                90,
                Until::Landed,
            ),
            kind => Self::jump(ahead, steering(across * any(rng)), kind < 11, rng),
        }
    }

    /// Walks up to a crate on this side, and pushes or pulls it, mostly as far as it will go.
    fn shift(side: i32, rng: &mut Rng) -> Self {
        let toward = steering(IVec2::X * side);
        let work = if rng.one_in(2) { toward } else { steering(IVec2::new(-side, 1)) };
        let ticks = if rng.one_in(3) { rng.below(200) } else { 900 };
        let plan = Self::hold(toward, 1).then(toward, 90, Until::Stopped);
        plan.then(work, 2, Until::TimeIsUp).then(work, ticks, Until::HandsFree)
    }

    /// From where the hero is or from the next edge, perhaps changing course on the way.
    fn jump(ahead: Input, other: Input, from_edge: bool, rng: &mut Rng) -> Self {
        let mut plan = Self::hold(ahead, 1);
        if from_edge {
            plan = plan.then(ahead, 50, Until::Airborne).then(ahead, rng.below(6), Until::TimeIsUp);
        }
        let (first, last) = match rng.below(4) {
            0 => (other, ahead),
            1 => (ahead, other),
            _ => (ahead, ahead),
        };
        let [first, last] = match rng.below(20) {
            0 => [first.with(Button::JUMP).with(Button::DOWN), last],
            1..=3 => {
                return plan.then(first.with(Button::JUMP), 2, Until::TimeIsUp).then(
                    last,
                    100,
                    Until::Landed,
                );
            }
            4..=10 => [first, last].map(|input| input.with(Button::JUMP).with(Button::UP)),
            _ => [first, last].map(|input| input.with(Button::JUMP)),
        };
        plan.then(first, 2, Until::TimeIsUp).then(first, rng.below(45), Until::Landed).then(
            last,
            120,
            Until::Landed,
        )
    }

    /// A jump, unless the hero is in one, and then a few of the moves that abilities add.
    fn leaps(hero: &Hero, mut across: IVec2, rng: &mut Rng) -> Self {
        let (ahead, abilities) = (steering(across), hero.abilities);
        let mut plan = Self::hold(ahead, 1);
        if hero.floor.is_some() && rng.one_in(2) {
            plan = plan.then(ahead, 50, Until::Airborne).then(ahead, rng.below(6), Until::TimeIsUp);
        }
        // Held to its top, and then for a while as it falls.
        let jump = |plan: Self, steered: Input, rng: &mut Rng| {
            let (held, falls) = (steered.with(Button::JUMP), rng.below(2) * rng.below(24));
            plan.then(held, 2, Until::TimeIsUp).then(held, 60, Until::Falling).then(
                steered,
                falls + 1,
                Until::Landed,
            )
        };
        if hero.floor.is_some() && !rng.one_in(8) {
            plan = jump(plan, if rng.one_in(4) { ahead.with(Button::UP) } else { ahead }, rng);
        }
        for _ in 0..=rng.below(3 + u32::from(abilities.air_jumps)) {
            let ahead = steering(across);
            plan = match rng.below(3) {
                0 if abilities.air_jumps > 0 => {
                    jump(plan, if rng.one_in(5) { steering(-across) } else { ahead }, rng)
                }
                1 if abilities.dash => plan
                    .then(ahead.with(DASH_BUTTON), 4 + rng.below(20), Until::TimeIsUp)
                    .then(ahead, 1, Until::TimeIsUp),
                2 if abilities.wall_jump => {
                    // Back to the same wall, or across to another.
                    across *= if rng.one_in(3) { -1 } else { 1 };
                    jump(plan.then(ahead, 30, Until::Sliding), steering(across), rng)
                }
                _ => plan,
            };
        }
        plan.then(steering(across), 120, if rng.one_in(2) { Until::Sliding } else { Until::Landed })
    }

    pub fn next(&mut self, world: &PlatformerWorld) -> Option<Input> {
        let hero = world.hero();
        let airborne = hero.floor.is_none()
            && matches!(hero.mode, Mode::Air | Mode::Dashing | Mode::Riding(_));
        loop {
            let (input, left, until) = self.0.first_mut()?;
            let over = match until {
                Until::TimeIsUp => false,
                Until::Airborne => airborne,
                Until::Landed => !airborne,
                Until::Falling => !airborne || hero.speed.y >= SubPx::ZERO,
                Until::Sliding => !airborne || hero.agility.is_sliding,
                Until::Stopped => hero.speed.x == SubPx::ZERO,
                Until::HandsFree => {
                    hero.speed.x == SubPx::ZERO
                        || !matches!(hero.mode, Mode::Ground(Stance::Push | Stance::Pull))
                }
            };
            if *left > 0 && !over {
                *left -= 1;
                return Some(*input);
            }
            self.0.remove(0);
        }
    }
}
