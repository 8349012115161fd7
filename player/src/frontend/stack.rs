//! The stack of screens. Each entry keeps its own state, and Back returns to the one beneath.

use super::flow::Flow;
use super::party;
use super::question::Question;
use super::scores::NameEntry;
use triptych_core::sim::button::Button;

/// The screens that every game has.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Chooser,
    Title,
    Story,
    Playing,
    Paused,
    Options,
    /// Perhaps waiting for the key to give to a button.
    Controls(Option<Button>),
    Credits,
    Licences {
        page: usize,
    },
    Ending,
    NameEntry(NameEntry),
    /// With the row that was just earned.
    Scores(Option<usize>),
    Failure(String),
    Party(party::Page),
}

/// What an entry shows: a screen that every game has, or a page of one game's flow.
#[derive(Debug, PartialEq)]
pub enum Place<Page> {
    Screen(Screen),
    Page(Page),
}

impl<Page> From<Screen> for Place<Page> {
    fn from(screen: Screen) -> Self {
        Self::Screen(screen)
    }
}

pub struct Entry<F: Flow> {
    pub place: Place<F::Page>,
    pub cursor: usize,
    pub question: Option<Question<F::Action>>,
    /// In ticks.
    pub shown_for: f32,
}

impl<F: Flow> Entry<F> {
    fn new(place: Place<F::Page>) -> Self {
        Self { place, cursor: 0, question: None, shown_for: 0.0 }
    }
}

/// What has happened on the stack since the frontend last asked.
#[derive(Default)]
pub struct Changes {
    pub screen: bool,
    /// The same screen offers other choices.
    pub buttons: bool,
    pub fades: bool,
    pub quits: bool,
    /// The game that has been picked on the chooser.
    pub game: Option<usize>,
}

pub struct Stack<F: Flow> {
    pub top: Entry<F>,
    /// From the bottom up.
    beneath: Vec<Entry<F>>,
    pub changes: Changes,
}

impl<F: Flow> Stack<F> {
    /// The title, over the chooser if the game is `chosen` among several.
    pub fn new(chosen: Option<usize>) -> Self {
        let chooser = chosen.map(|cursor| Entry { cursor, ..Entry::new(Screen::Chooser.into()) });
        let (top, beneath) = (Entry::new(Screen::Title.into()), Vec::from_iter(chooser));
        Self { top, beneath, changes: Changes::default() }
    }

    /// None on a flow's own page.
    pub fn screen(&self) -> Option<&Screen> {
        match &self.top.place {
            Place::Screen(screen) => Some(screen),
            Place::Page(_) => None,
        }
    }

    pub fn is_on(&self, screen: Screen) -> bool {
        self.screen() == Some(&screen)
    }

    pub fn push(&mut self, place: impl Into<Place<F::Page>>) {
        self.beneath.push(std::mem::replace(&mut self.top, Entry::new(place.into())));
        self.changes.screen = true;
    }

    /// Says whether there was a screen to return to.
    pub fn pop(&mut self) -> bool {
        let Some(entry) = self.beneath.pop() else { return false };
        (self.top, self.changes.screen) = (entry, true);
        true
    }

    fn unwind(&mut self) {
        while !self.is_on(Screen::Title) && self.pop() {}
        // The command line can start a match from the chooser.
        if !self.is_on(Screen::Title) {
            self.push(Screen::Title);
        }
    }

    /// Drops all that is over the title, and puts the cursor on its first row.
    pub fn return_to_title(&mut self) {
        self.unwind();
        self.top.cursor = 0;
    }

    /// Replaces all that is over the title.
    pub fn open(&mut self, place: impl Into<Place<F::Page>>) {
        self.unwind();
        self.push(place);
    }

    /// As [`Self::open`], with the picture fading in.
    pub fn fade_to(&mut self, place: impl Into<Place<F::Page>>) {
        self.open(place);
        self.changes.fades = true;
    }
}
