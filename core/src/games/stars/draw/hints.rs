//! The words for a newcomer, and for a player who is stuck.

use crate::base::math::{TICKS_PER_SECOND, Ticks};
use crate::games::stars::objects::SpotKind;
use crate::games::stars::sim::advice::Help;
use crate::games::stars::{Broom, Skill, StarsWorld, buttons};
use crate::sim::button::Button;
use crate::sim::simulation::{Simulation, Status};

const STUCK_AFTER: Ticks = 25 * TICKS_PER_SECOND;
const WELCOME_LASTS: Ticks = 15 * TICKS_PER_SECOND;

type Keys<'a> = &'a dyn Fn(Button) -> String;

/// What is in the way, and then how to use what answers it, or how to fetch that.
fn advise(help: Help, world: &StarsWorld, keys: Keys) -> String {
    let (trouble, cure) = match help {
        Help::Broom(Broom::Star) => ("There are too few stars.", "the spell sheds more"),
        Help::Broom(Broom::BlackHole) => ("There are too many stars.", "the spell eats some"),
        Help::Broom(_) => ("Ridges stop the stars.", "the spell lifts them over"),
        Help::Skill(Skill::GravityTrigger) => ("Giants stop the stars.", "they will slip through"),
        Help::Skill(Skill::Lantern) => ("The broom is lost in shade.", "sweep by the lantern"),
        Help::Skill(Skill::TimeBell) => {
            ("Gusts scatter the stars.", "they keep still as one passes")
        }
    };
    let (powers, moon) = (&world.powers, &world.level_data.moon);
    let (button, is_held, is_offered, name) = match help {
        Help::Broom(it) => (buttons::SPELL, powers.broom == it, moon.offers_broom(it), it.name()),
        Help::Skill(it) => (it.button(), powers.has(it), moon.offers_skill(it), it.label()),
    };
    match () {
        () if is_held => format!("{trouble} Press {}: {cure}.", keys(button)),
        () if is_offered => {
            format!(
                "{trouble} Choose the Earth, and prepare again with the {}.",
                name.to_lowercase()
            )
        }
        () => format!("{trouble} Choose the Earth to start over."),
    }
}

/// What this moon has that the first does not.
fn novelty(world: &StarsWorld) -> Option<Help> {
    let (ground, broom) = (&world.level_data.ground, world.powers.broom);
    let is_lent = broom != Broom::Wood && broom == world.level_data.moon.offer.lent;
    let has_rock = ground.walls.iter().any(|wall| !wall.is_giant);
    let all = [
        (is_lent && broom == Broom::Sticky && has_rock, Help::Broom(broom)),
        (ground.has(SpotKind::Giant), Help::Skill(Skill::GravityTrigger)),
        (ground.has(SpotKind::Shade), Help::Skill(Skill::Lantern)),
    ];
    world.help().or(all.into_iter().find_map(|(is_so, help)| is_so.then_some(help)))
}

pub(crate) fn hint(world: &StarsWorld, keys: Keys) -> Option<String> {
    if world.status() != Status::Running {
        return None;
    }
    if world.best.1 < STUCK_AFTER {
        let narrows = keys(buttons::NARROW);
        let usual =
            format!("Drag to sweep the stars into the outline. {narrows} narrows the broom.");
        return (world.tick < WELCOME_LASTS)
            .then(|| novelty(world).map_or(usual, |help| advise(help, world, keys)));
    }
    let has = |skill| world.powers.has(skill);
    let offer = |skill: Skill, words: &str| format!("Press {}: {words}", keys(skill.button()));
    Some(match world.help() {
        Some(Help::Skill(Skill::GravityTrigger)) if world.powers.ghostly => {
            "Sweep the stars through the sleeping giants.".into()
        }
        Some(help) => advise(help, world, keys),
        None if world.powers.ghostly => {
            offer(Skill::GravityTrigger, "heaped stars will spread out again.")
        }
        None if has(Skill::Lantern) => {
            offer(Skill::Lantern, "the lantern shows strays and dark places.")
        }
        None if has(Skill::GravityTrigger) && world.verdict.tidy < 1.0 => {
            offer(Skill::GravityTrigger, "stars will slip through each other.")
        }
        None if has(Skill::TimeBell) => {
            offer(Skill::TimeBell, "only the stars that you touch will move.")
        }
        None => "Short strokes with a narrow broom do the fine work.".into(),
    })
}
