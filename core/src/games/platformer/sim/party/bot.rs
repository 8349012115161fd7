//! A player for an empty seat. It tries a few moves on copies of the world, and makes the best.

use crate::base::math::Ticks;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::solver::Plan;
use crate::games::platformer::{Hero, Mode, PlatformerWorld};
use crate::model::terrain::CELL;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::multiplayer::{Bot, Company, Multiplayer};
use glam::{IVec2, Vec2};

const TRIES: usize = 8;
/// A move is played out for this long at the most, and then watched for this long.
const LONGEST_MOVE: usize = 70;
const AFTERWARDS: Ticks = 10;
/// Where its latest moves ended. It tires of such places, which gets it out of corners.
const REMEMBERS: usize = 40;

pub(super) fn input(bot: &mut Bot, world: &PlatformerWorld) -> Input {
    // It leaves the reading to the people.
    let is_free = |hero: &&Hero| hero.is_present() && world.state.cast.board.speeches.is_empty();
    let Some(hero) = world.heroes.get(bot.seat).filter(is_free) else {
        bot.moves.clear();
        return Input::NONE;
    };
    if let Some(attack) = attack(bot, hero, world) {
        return attack;
    }
    if bot.moves.is_empty() {
        choose(bot, hero, world);
    }
    bot.moves.pop_front().unwrap_or_default()
}

fn rivals<'a>(hero: &'a Hero, world: &'a PlatformerWorld) -> impl Iterator<Item = &'a Hero> {
    let fights = world.company() == Company::Battle;
    world
        .heroes
        .iter()
        .filter(move |other| fights && other.player != hero.player && other.lives > 0)
}

fn attack(bot: &mut Bot, hero: &Hero, world: &PlatformerWorld) -> Option<Input> {
    let shoot = Input::NONE.with(Button::SHOOT);
    if matches!(hero.mode, Mode::Glued(_)) {
        return bot.rng.one_in(10).then_some(Input::NONE.with(Button::JUMP));
    }
    let able = hero.is_standing() && !hero.held.holds(Button::SHOOT);
    let in_reach = rivals(hero, world).filter(|rival| able && rival.can_be_hurt());
    in_reach.into_iter().find_map(|rival| {
        let (apart, stuck) =
            ((rival.feet - hero.feet).px() / CELL, matches!(rival.mode, Mode::Glued(_)));
        let ahead = apart.x * hero.facing as f32;
        match () {
            () if apart.y.abs() > 0.5 => None,
            () if hero.inventory.mines > 0 && ahead.abs() < 0.5 && bot.rng.one_in(4) => {
                Some(shoot.with(Button::DOWN))
            }
            () if hero.inventory.glue > 0 && !stuck && (1.0..5.0).contains(&ahead) => {
                bot.rng.one_in(30).then_some(shoot)
            }
            () => None,
        }
    })
}

/// The nearest rival, or supplies when it has none; with no rivals, the goal.
fn aim(hero: &Hero, world: &PlatformerWorld) -> Option<Vec2> {
    let (level_data, here) = (&**world.level_data, hero.middle().px());
    let armed = hero.inventory.mines > 0;
    let rivals = rivals(hero, world).filter(|_| armed).map(|rival| rival.middle().px());
    let is_wanted = |id: &_| match world.company() {
        _ if world.state.is_gone(*id) => false,
        Company::Battle => !armed && level_data.entity(*id).owner() == Some(hero.player),
        _ if world.state.treasure < level_data.needs_treasure => {
            level_data.tag(*id) == EntityTag::Treasure
        }
        _ => level_data.tag(*id) == EntityTag::Goal,
    };
    let entities = level_data.ids().filter(is_wanted).map(|id| level_data.reach(id).centre());
    rivals.chain(entities).min_by_key(|at| at.distance(here) as u32)
}

fn choose(bot: &mut Bot, hero: &Hero, world: &PlatformerWorld) {
    let (aim, here) = (aim(hero, world), hero.middle().px());
    let mut start = world.clone();
    // Moves are made for the first seat.
    start.heroes.swap(0, bot.seat);
    let mut best = (f32::INFINITY, Vec::new(), IVec2::ZERO);
    for _ in 0..TRIES {
        let toward = aim.filter(|_| !bot.rng.one_in(3)).map(|aim| (aim - here).signum());
        let (mut copy, mut events) = (start.clone(), Events::default());
        let mut plan = Plan::new(&copy, &mut toward.unwrap_or_default().as_ivec2(), &mut bot.rng);
        let (mut moves, mut nearest) = (Vec::new(), (f32::INFINITY, 0));
        while let Some(input) = plan.next(&copy).filter(|_| moves.len() < LONGEST_MOVE) {
            copy.advance(&[input], &mut events);
            moves.push(input);
            let apart = aim.map_or(0.0, |aim| aim.distance(copy.hero().middle().px()));
            if copy.hero().is_standing() && apart < nearest.0 {
                nearest = (apart, moves.len());
            }
        }
        let end = copy.hero().middle();
        (0..AFTERWARDS).for_each(|_| copy.advance(&[], &mut events));
        let staleness = bot.been.iter().filter(|cell| **cell == cell_of(end)).count();
        let mut cost = aim.map_or(0.0, |aim| aim.distance(end.px())) + CELL * staleness as f32;
        if copy.hero().lives < hero.lives {
            cost += 1e6;
        } else if aim.is_some() && nearest.0 < CELL / 3.0 {
            cost = 0.0;
            moves.truncate(nearest.1);
        }
        if cost < best.0 && !moves.is_empty() {
            best = (cost, moves, cell_of(end));
        }
    }
    bot.moves = best.1.into();
    bot.been.push_front(best.2);
    bot.been.truncate(REMEMBERS);
}
