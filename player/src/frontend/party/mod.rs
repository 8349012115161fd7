//! Playing with others, on one couch or online: from the lobby to the match and its results.

pub(super) mod choices;
mod draw;
mod form;
mod menu;

pub use choices::{Page, Pick};
pub use form::Contact;

pub(super) use draw::{draw_connection, draw_page};

use crate::audio::Mixer;
use crate::files::FileError;
use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::{Action, cycled};
use crate::frontend::screens::Screens;
use crate::frontend::stack::Screen;
use crate::input::InputEvent;
use crate::input::couch::{Controller, Couch};
use crate::net::{self, MatchContent, Session};
use crate::run::{Run, party_of};
use std::net::SocketAddr;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::multiplayer::Multiplayer;
use triptych_core::sim::simulation::World;

enum Venue {
    Couch(Couch, Box<MatchContent>),
    Online(Box<Session>),
}

pub struct Party {
    venue: Venue,
    /// Those that can be chosen, in the flow's order, and which one is.
    levels: Vec<SmolStr>,
    chosen: usize,
    /// Where the host listens and its code, or the host that a guest has asked for.
    addresses: Vec<SocketAddr>,
    code: String,
    /// The level at rest, for the lobby, with the digest of its content.
    preview: Option<(Digest, World)>,
    pub run: Option<Run>,
    /// The number of the online round that `run` shows.
    round: Option<u32>,
}

/// A page cannot send packets. Asking this first also keeps the network's code out of its download.
fn online_play() -> Result<(), &'static str> {
    if crate::IN_A_BROWSER { Err("A page has no online play.") } else { Ok(()) }
}

impl Party {
    fn new(venue: Venue, levels: Vec<SmolStr>) -> Self {
        let (addresses, code, preview, run, round) = Default::default();
        Self { venue, levels, chosen: 0, addresses, code, preview, run, round }
    }

    fn content(&self) -> Option<&MatchContent> {
        match &self.venue {
            Venue::Couch(_, content) => Some(content),
            Venue::Online(session) => session.content(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Venue::Online(session) = &self.venue { Some(session) } else { None }
    }

    /// The level at rest, once all of it is here.
    fn preview(&self) -> Option<&dyn Multiplayer> {
        self.content().and(self.preview.as_ref())?.1.multiplayer()
    }

    /// Whether the host has yet to answer.
    fn is_joining(&self) -> bool {
        self.session().is_some_and(|session| session.me().is_none())
    }

    fn has_others_online(&self) -> bool {
        self.session().is_some_and(|session| session.lobby().members.len() > 1)
    }

    /// Whether it is ours to choose the level and to start.
    fn leads(&self) -> bool {
        self.session().is_none_or(Session::is_host)
    }
}

impl<F: Flow> Screens<F> {
    /// The levels that several can play, from the first that can be read, and that one.
    fn party_levels(&mut self, cx: &Context) -> Result<(Vec<SmolStr>, MatchContent), FileError> {
        let (package, mut levels) = (&cx.package, self.flow.party_levels(cx));
        let mut failure = FileError::new(&package.game.about.title, "has no arena and no mission");
        for _ in 0..levels.len() {
            match MatchContent::of(package, &levels[0]) {
                Ok(first) => return Ok((levels, first)),
                Err(error) => failure = error,
            }
            // It stays listed, so that one who steps to it is told what is wrong.
            levels.rotate_left(1);
        }
        Err(failure)
    }

    fn show_lobby(&mut self) {
        self.stack.fade_to(Screen::Party(Page::Menu));
        self.stack.push(Screen::Party(Page::Lobby));
    }

    /// Puts the cursor on the row that makes one of these picks.
    fn point_at(&mut self, picks: &[Pick], cx: &Context) {
        let is_wanted = |action| matches!(action, Action::Party(pick) if picks.contains(&pick));
        let row = self.menu(cx).rows.iter().position(|row| is_wanted(row.action));
        self.stack.top.cursor = row.unwrap_or(0);
    }

    fn gather(&mut self, party: Party, cx: &mut Context) {
        (self.party, cx.campaign) = (Some(party), None);
        self.show_lobby();
    }

    fn open_couch(&mut self, cx: &mut Context) -> Result<(), String> {
        let (levels, first) = self.party_levels(cx).map_err(|error| error.to_string())?;
        self.gather(Party::new(Venue::Couch(Couch::default(), Box::new(first)), levels), cx);
        Ok(())
    }

    /// Listens at an address or a port, and opens the lobby. Returns where it listens.
    pub fn host_party(
        &mut self,
        address: &str,
        players: usize,
        code: &str,
        cx: &mut Context,
    ) -> Result<SocketAddr, String> {
        online_play()?;
        let (levels, first) = self.party_levels(cx).map_err(|error| error.to_string())?;
        let (code, sockets) = (net::read_code(code)?, net::listen(address)?);
        let (listening, addresses) = (sockets.address(), sockets.public_addresses());
        let session = Session::host(Box::new(sockets), &self.contact.name, &code, players, first);
        let party = Party::new(Venue::Online(Box::new(session)), levels);
        self.gather(Party { addresses, code, ..party }, cx);
        Ok(listening)
    }

    pub fn join_party(
        &mut self,
        address: &str,
        code: &str,
        cx: &mut Context,
    ) -> Result<(), String> {
        online_play()?;
        let (code, (socket, host)) = (net::read_code(code)?, net::reach(address)?);
        let (name, games) = (&self.contact.name, self.games.all.to_vec());
        let session = Session::join(Box::new(socket), host, name, &code, games);
        let party = Party::new(Venue::Online(Box::new(session)), Vec::new());
        self.gather(Party { addresses: vec![host], ..party }, cx);
        Ok(())
    }

    pub fn leave_party(&mut self, cx: &mut Context) {
        if self.party.take().is_some() {
            cx.output.assets = Some(super::assets_or_none(&cx.package));
        }
    }

    fn choose_level(&mut self, step: i32, cx: &mut Context) {
        let Some(party) = self.party.as_mut().filter(|party| !party.levels.is_empty()) else {
            return;
        };
        let next = cycled(party.chosen, step, party.levels.len());
        match (MatchContent::of(&cx.package, &party.levels[next]), &mut party.venue) {
            (Ok(new), Venue::Couch(_, content)) => (**content, party.chosen) = (new, next),
            (Ok(new), Venue::Online(session)) => {
                session.offer(new);
                party.chosen = next;
            }
            (Err(error), _) => {
                // It leaves the list, or it would bar the way to those beyond it.
                if next != party.chosen {
                    party.levels.remove(next);
                    party.chosen -= usize::from(next < party.chosen);
                }
                cx.say(error.to_string());
            }
        }
    }

    fn start_match(&mut self, cx: &mut Context) {
        let Some(party) = &mut self.party else { return };
        match &mut party.venue {
            Venue::Online(session) => session.start(),
            Venue::Couch(couch, content) => {
                let seed = Digest::of(&(cx.setup.seed, cx.clock as u64)).0;
                couch.set_bots(couch.bots(), seed);
                let mut setup = party_of(couch.seats().len());
                setup.seed = seed;
                party.run = Some(content.run(setup));
                self.stack.fade_to(Screen::Playing);
            }
        }
    }

    fn return_to_lobby(&mut self) {
        let Some(party) = &mut self.party else { return };
        if let Venue::Online(session) = &mut party.venue {
            session.return_to_lobby();
        }
        (party.run, party.round) = (None, None);
        self.show_lobby();
    }

    /// Says whether the event was a player coming or going.
    pub fn handle_couch_event(&mut self, event: &InputEvent, cx: &mut Context) -> bool {
        let Some(Party { venue: Venue::Couch(couch, _), .. }) = &mut self.party else {
            return false;
        };
        couch.handle_event(event);
        let in_lobby = self.stack.is_on(Screen::Party(Page::Lobby));
        match (couch.newcomer(event, &cx.settings.bindings), event) {
            (Some(device), _) if in_lobby => couch.seat(device),
            (Some(device), _) if self.stack.is_on(Screen::Playing) && couch.bots() > 0 => {
                couch.take_over(device)
            }
            (_, InputEvent::Pad(pad, key, true))
                if in_lobby && key == "PadEast" && couch.unseat(Controller::Pad(*pad)) => {}
            _ => return false,
        }
        cx.play_sound("hatch");
        cx.output.notice = None;
        true
    }

    pub fn advance_party(&mut self, ticks: f32, mixer: &mut Mixer, cx: &mut Context) {
        self.advance_online(ticks, mixer, cx);
        let Some(party) = &mut self.party else { return };
        let (playing, bindings) = (self.stack.is_on(Screen::Playing), &cx.settings.bindings);
        if let (Venue::Couch(couch, _), Some(run)) = (&mut party.venue, &mut party.run) {
            run.keys = couch.dealt_keys(bindings);
            if playing {
                run.advance(ticks, |due| couch.take(bindings, due), mixer);
            } else {
                couch.forget_taps();
            }
        }
        let shown = party.preview.as_ref().map(|(digest, _)| *digest);
        if let Some(content) = party.content().filter(|content| Some(content.digest) != shown) {
            let world = content.start(&party_of(SEATS));
            cx.output.assets = Some(content.assets.clone());
            party.preview = Some((content.digest, world));
        }
        let in_match =
            party.run.as_ref().filter(|_| !matches!(self.stack.screen(), Some(Screen::Party(_))));
        let menu_tune = cx.package.game.about.menu_tune.as_str();
        mixer.set_tune(in_match.map_or(Some(menu_tune), Run::tune));
        if in_match.is_some_and(Run::is_over) {
            self.stack.open(Screen::Party(Page::Results));
        }
    }

    fn advance_online(&mut self, ticks: f32, mixer: &mut Mixer, cx: &mut Context) {
        if online_play().is_err() {
            return;
        }
        let Some(Party { venue: Venue::Online(session), run, round, .. }) = &mut self.party else {
            return;
        };
        let (options, bindings) = (cx.switches.network, &cx.settings.bindings);
        session.set_options(options);
        let was_in = session.me().is_some();
        session.poll(ticks);
        let has_come_in = !was_in && session.me().is_some();
        let number = session.playing().map(|playing| playing.round().number);
        let has_changed = std::mem::replace(round, number) != number;
        if has_changed {
            *run = session.playing().map(|playing| playing.content.run(playing.setup.clone()));
        }
        if let Some((run, playing)) = run.as_mut().zip(session.playing()) {
            let (seat, in_play) = (playing.seat, self.stack.is_on(Screen::Playing));
            run.roll = playing.roll();
            run.keys = (0..=seat).map(|other| (other == seat).then(|| bindings.clone())).collect();
            run.follow(ticks * playing.pace(), mixer, |due, events| {
                let input = cx.held.take(bindings, due);
                session.tick(if in_play { input } else { Input::NONE }, events);
                session.playing()?.shown(options.predicts).cloned()
            });
        }
        session.flush();
        let (news, fault) = (session.take_news(), session.report_fault(&mut *cx.saves.store));
        if has_changed {
            match number {
                Some(_) => self.stack.fade_to(Screen::Playing),
                None => self.show_lobby(),
            }
        }
        if has_come_in || (has_changed && number.is_none()) {
            self.point_at(&[Pick::Ready, Pick::Start], cx);
        }
        match fault {
            Some(fault) => self.break_up(fault, cx),
            None if !news.is_empty() => cx.say(news.join(" ")),
            None => {}
        }
    }

    fn break_up(&mut self, words: String, cx: &mut Context) {
        let never_in = self.party.as_ref().is_some_and(Party::is_joining);
        self.leave_party(cx);
        self.stack.fade_to(Screen::Party(Page::Menu));
        // One who was not let in goes back to the form, to put the address or the code right.
        if never_in {
            self.point_at(&[Pick::JoinForm], cx);
            self.stack.push(Screen::Party(Page::Join));
            self.point_at(&[Pick::Join], cx);
        }
        self.stack.push(Screen::Party(Page::Fault(words)));
    }
}

#[cfg(test)]
mod tests;
