//! The designer's kinds, rules and rooms in play. A level with none of them has no cast, and pays
//! nothing for it.

mod actions;
mod bullets;
mod contact;
mod data;
pub mod draw;
mod motion;
mod senses;
mod state;
mod waking;

pub use contact::{offer, strike, use_instance};
pub use data::{CastData, KindData};
pub use motion::push;
pub use senses::CastSenses;
pub use state::{Cast, InstanceState};

use super::entity::EntityTag;
use super::hero::Hero;
use super::level_data::LevelData;
use super::level_state::{LevelState, StepContext};
use crate::base::id::Link;
use crate::sim::button::Button;
use crate::sim::event::EventKind;
use crate::sim::input::Input;
use crate::sim::rules::Inspection;
use actions::CastHost;

/// What comes before the heroes' steps. Says whether they are reading a speech, and so stand still.
pub fn begin_tick(
    cast: &CastData,
    heroes: &mut [Hero],
    inputs: &[Input],
    cx: &mut StepContext,
) -> bool {
    if !cx.state.cast.board.speeches.is_empty() {
        // A room resets in this one tick, which comes however long the reading takes.
        if heroes.iter().any(waking::has_just_returned) {
            waking::follow_heroes(cast, heroes, cx);
        }
        read_speech(heroes, inputs, cx);
        cx.state.cast.awake.iter_mut().for_each(InstanceState::hold_still);
        return true;
    }
    waking::follow_heroes(cast, heroes, cx);
    motion::move_all(cast, heroes, cx);
    bullets::step_all(cast, heroes, cx);
    false
}

/// What follows the heroes' steps, in a tick in which nothing is being read.
pub fn end_tick(cast: &CastData, heroes: &mut [Hero], cx: &mut StepContext) {
    contact::touch_all(cast, heroes, cx);
    waking::deliver(cast, cx.state);
    CastHost::new(cast, heroes, cx).run_all();
}

fn read_speech(heroes: &[Hero], inputs: &[Input], cx: &mut StepContext) {
    for (hero, input) in heroes.iter().zip(inputs) {
        let pressed = input.since(hero.held);
        let goes_on = pressed.holds(Button::ACTION) || pressed.holds(Button::JUMP);
        if let Some(sound) = cx.state.cast.board.read_on(pressed.downward(), goes_on) {
            cx.emit(EventKind::Heard, hero.feet, sound);
        }
    }
}

/// A tick with no hero and no rules, in which the first so many instances move as they begin.
pub fn step_preview(cast: &CastData, cx: &mut StepContext) {
    const MOST: usize = 500;
    if cx.state.cast.focuses.is_empty() {
        cx.state.cast.focuses.push(waking::Focus::on_all(cx.level_data.edges));
        cast.placed().take(MOST).for_each(|placement| _ = cx.state.rouse(cast, placement.start.id));
    }
    motion::move_all(cast, &[], cx);
}

/// How an object stands, or with none, the level.
pub fn inspect(object: Link, cast: &CastData, level: &LevelData, state: &LevelState) -> Inspection {
    let Some(id) = cast.entity(object) else {
        let shared = state.cast.board.shared(&cast.variables).filter(|_| object.is_none());
        let own = cast.level.inspect(&state.cast.rules, &cast.variables).into_iter();
        let values = shared.map(|(_, variable, value)| (variable.name.clone(), value.to_string()));
        return own.filter(|_| object.is_none()).chain(values).collect();
    };
    let status = |word: &str| vec![("Status".into(), word.to_owned())];
    match (state.instance(cast, id), cast.mechanisms.get(&id)) {
        _ if state.is_gone(id) => status("Gone"),
        (Some(it), _) => {
            let mut rows = status(if state.cast.index_of(id).is_ok() { "Awake" } else { "Asleep" });
            let full = cast.setup(it).start.health;
            rows.extend((full > 0).then(|| ("Health".into(), format!("{} of {full}", it.health))));
            rows.extend(cast.kind(it).program.inspect(&it.rules, &cast.variables));
            rows
        }
        (None, Some(at_first)) => {
            let words = if level.tag(id) == EntityTag::Door {
                ["Shut", "Open"]
            } else {
                ["Stopped", "Running"]
            };
            status(words[usize::from(state.state_of(id).on != *at_first)])
        }
        (None, None) => Inspection::new(),
    }
}
