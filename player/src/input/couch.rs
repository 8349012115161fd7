//! Several players at one screen: who has which keys or gamepad, and the bots that fill in.

use crate::input::InputEvent;
use crate::input::controls::Due;
use crate::input::controls::{Bindings, InputState, Key, is_on_a_pad};
use std::sync::Arc;
use triptych_core::sim::button::Button;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::multiplayer::Bot;

/// Each seat's keys, if its player is at this computer.
pub type SeatKeys = Arc<[Option<Bindings>]>;

/// The keys of a second player at the keyboard, by the names of the buttons that a seat has.
const SECOND_KEYS: [(&str, &str); 11] = [
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
    ("Jump", "KeyJ"),
    ("Action", "KeyK"),
    ("Shoot", "KeyL"),
    ("Dash", "KeyH"),
    ("Fire", "KeyJ"),
    ("Bomb", "KeyK"),
    ("Focus", "KeyL"),
];

fn second_keys() -> impl Iterator<Item = (Button, &'static str)> {
    let named = |(name, key)| Some((Button::all().find(|button| button.name == name)?, key));
    SECOND_KEYS.into_iter().filter_map(named)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Keys,
    SecondKeys,
    Pad(usize),
}

pub enum Seat {
    Person(Controller, Box<InputState>),
    Bot(Bot),
}

#[derive(Default)]
pub struct Couch {
    seats: Vec<Seat>,
    /// The player's own bindings, with each seat's share of them. A change of seats forgets it.
    dealt: Option<(Bindings, SeatKeys)>,
}

impl Couch {
    /// One person at the keyboard, and bots for the rest.
    pub fn with_bots(players: usize, seed: u64) -> Self {
        let mut couch = Self::default();
        couch.seat(Controller::Keys);
        couch.set_bots(players.saturating_sub(1), seed);
        couch
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn people(&self) -> usize {
        self.seats.iter().filter(|seat| matches!(seat, Seat::Person(..))).count()
    }

    pub fn bots(&self) -> usize {
        self.seats.len() - self.people()
    }

    /// As many as there is room for. They sit after the people.
    pub fn set_bots(&mut self, bots: usize, seed: u64) {
        self.dealt = None;
        self.seats.retain(|seat| matches!(seat, Seat::Person(..)));
        let free = (self.seats.len()..SEATS).take(bots);
        self.seats.extend(free.map(|seat| Seat::Bot(Bot::new(seat, seed))));
    }

    fn has(&self, controller: Controller) -> bool {
        self.seats
            .iter()
            .any(|seat| matches!(seat, Seat::Person(seated, _) if *seated == controller))
    }

    /// The controller whose jump button this is, if nobody has it yet.
    pub fn newcomer(&self, event: &InputEvent, bindings: &Bindings) -> Option<Controller> {
        let jumps =
            |controller, key| self.bindings(controller, bindings).keys(Button::JUMP).contains(key);
        let controller = match event {
            InputEvent::Pad(pad, key, true) if key == "PadSouth" => Controller::Pad(*pad),
            InputEvent::Key(key, true) if jumps(Controller::Keys, key) => Controller::Keys,
            InputEvent::Key(key, true) if jumps(Controller::SecondKeys, key) => {
                Controller::SecondKeys
            }
            _ => return None,
        };
        Some(controller).filter(|controller| !self.has(*controller) && self.people() < SEATS)
    }

    /// Adds a seat, ahead of the bots. With none to spare, a bot gives way.
    pub fn seat(&mut self, controller: Controller) {
        let bots = self.bots();
        self.seats.insert(self.people(), Seat::Person(controller, Box::default()));
        self.set_bots(bots, 0);
    }

    /// Hands the first bot's hero to a person.
    pub fn take_over(&mut self, controller: Controller) {
        if let Some(seat) = self.seats.iter_mut().find(|seat| matches!(seat, Seat::Bot(_))) {
            (*seat, self.dealt) = (Seat::Person(controller, Box::default()), None);
        }
    }

    /// Says whether it had a seat.
    pub fn unseat(&mut self, controller: Controller) -> bool {
        let (had, bots) = (self.has(controller), self.bots());
        self.seats.retain(|seat| !matches!(seat, Seat::Person(seated, _) if *seated == controller));
        self.set_bots(bots, 0);
        had
    }

    fn bindings(&self, controller: Controller, bindings: &Bindings) -> Bindings {
        let is_seconds = |key: &Key| SECOND_KEYS.iter().any(|(_, second)| second == key);
        let belongs = |key: &Key| match controller {
            Controller::Pad(_) => is_on_a_pad(key),
            _ => !(is_on_a_pad(key) || self.has(Controller::SecondKeys) && is_seconds(key)),
        };
        if controller == Controller::SecondKeys {
            return second_keys().map(|(button, key)| (button, vec![key.into()])).collect();
        }
        let usual = Bindings::default();
        let keys = |button: &Button| {
            let of = |all: &Bindings| Vec::from_iter(all.keys(*button).into_iter().filter(belongs));
            (
                *button,
                Some(of(bindings)).filter(|keys| !keys.is_empty()).unwrap_or_else(|| of(&usual)),
            )
        };
        second_keys().map(|(button, _)| keys(&button)).collect()
    }

    /// Each seat's keys; a bot has none.
    pub fn keys(&self, bindings: &Bindings) -> Vec<Option<Bindings>> {
        let of = |seat: &Seat| match seat {
            Seat::Person(controller, _) => Some(self.bindings(*controller, bindings)),
            Seat::Bot(_) => None,
        };
        self.seats.iter().map(of).collect()
    }

    /// As [`Self::keys`], but worked out only when a seat or a key has changed.
    pub fn dealt_keys(&mut self, bindings: &Bindings) -> SeatKeys {
        let kept = self.dealt.take().filter(|(from, _)| from == bindings);
        let dealt = kept.unwrap_or_else(|| (bindings.clone(), self.keys(bindings).into()));
        self.dealt.insert(dealt).1.clone()
    }

    pub fn handle_event(&mut self, event: &InputEvent) {
        for seat in &mut self.seats {
            let Seat::Person(controller, held) = seat else { continue };
            match (event, *controller) {
                (InputEvent::Key(key, down), Controller::Keys | Controller::SecondKeys) => {
                    held.set(key, *down)
                }
                (InputEvent::Pad(pad, key, down), Controller::Pad(seated)) if *pad == seated => {
                    held.set(key, *down)
                }
                (InputEvent::FocusLost, _) => **held = InputState::default(),
                _ => {}
            }
        }
    }

    pub fn forget_taps(&mut self) {
        for seat in &mut self.seats {
            if let Seat::Person(_, held) = seat {
                held.forget_taps();
            }
        }
    }

    /// One seat's input for one tick.
    pub fn take(&mut self, bindings: &Bindings, due: Due) -> Input {
        let keys = self.dealt_keys(bindings);
        match (self.seats.get_mut(due.seat), keys.get(due.seat), due.party) {
            (Some(Seat::Person(_, held)), Some(Some(keys)), _) => held.take(keys, due),
            (Some(Seat::Bot(bot)), _, Some(world)) => world.bot_input(bot),
            _ => Input::NONE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::Vec2;
    use triptych_core::model::kind::Kind;

    #[test]
    fn each_key_and_pad_moves_only_its_own_hero() {
        let (mut couch, bindings) = (Couch::default(), Bindings::default());
        let pad = |pad, key: &str| InputEvent::Pad(pad, key.into(), true);
        let key = |key: &str| InputEvent::Key(key.into(), true);
        for press in
            [pad(7, "PadSouth"), key("KeyJ"), key("KeyJ"), key("Space"), pad(2, "PadSouth")]
        {
            if let Some(controller) = couch.newcomer(&press, &bindings) {
                couch.seat(controller);
            }
        }
        assert_eq!(couch.newcomer(&pad(3, "PadSouth"), &bindings), None);
        for press in [pad(7, "PadUp"), key("ArrowLeft"), key("KeyD"), pad(2, "PadEast")] {
            couch.handle_event(&press);
        }
        let due = |seat| Due {
            tick: 0,
            left: 1,
            kind: Kind::Platformer,
            size: Vec2::ONE,
            seat,
            party: None,
        };
        assert_eq!(
            [0, 1, 2, 3].map(|seat| couch.take(&bindings, due(seat))),
            [Button::UP, Button::LEFT, Button::RIGHT, Button::SHOOT]
                .map(|button| Input::NONE.with(button))
        );
    }

    #[test]
    fn keys_are_dealt_again_after_a_newcomer_or_a_rebinding() {
        let (mut couch, mut bindings) = (Couch::with_bots(2, 0), Bindings::default());
        let left = |couch: &mut Couch, bindings: &Bindings| {
            couch.dealt_keys(bindings)[0].as_ref().unwrap().keys(Button::LEFT)
        };
        assert_eq!(left(&mut couch, &bindings), ["ArrowLeft", "KeyA"]);
        couch.take_over(Controller::SecondKeys);
        assert_eq!(left(&mut couch, &bindings), ["KeyA"]);
        bindings.bind(Button::LEFT, &"KeyZ".into(), Kind::Platformer.buttons());
        assert_eq!(left(&mut couch, &bindings), ["KeyZ"]);
    }
}
