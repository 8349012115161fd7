//! Playing with others, on one couch or online: from the lobby to the match and its results.

mod draw;
mod form;
mod menu;

pub use form::Contact;
pub use menu::Pick;

use crate::audio::Mixer;
use crate::files::FileError;
use crate::frontend::menu::{Action, Row, cycled};
use crate::frontend::{Frontend, Screen};
use crate::input::InputEvent;
use crate::input::couch::{Couch, Device};
use crate::net::{self, MatchContent, Session};
use crate::run::{Run, party_of};
use std::net::SocketAddr;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::games::platformer::Role;
use triptych_core::model::kind::Kind;
use triptych_core::sim::input::{Input, SEATS};
use triptych_core::sim::simulation::World;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Menu,
    Host,
    Join,
    Lobby,
    Results,
    Fault(String),
}

enum Way {
    Couch(Couch, MatchContent),
    Online(Box<Session>),
}

pub struct Party {
    way: Way,
    /// Those that can be chosen, arenas first, and which one is.
    levels: Vec<SmolStr>,
    chosen: usize,
    /// Where the host listens and its code, or the host that a guest has asked for.
    addresses: Vec<SocketAddr>,
    code: String,
    /// The level at rest, for the lobby, with the digest of its stake.
    preview: Option<(Digest, World)>,
    pub run: Option<Run>,
    /// The number of the online round that `run` shows.
    round: Option<u32>,
}

impl Party {
    fn new(way: Way, levels: Vec<SmolStr>) -> Self {
        let (addresses, code, preview, run, round) = Default::default();
        Self { way, levels, chosen: 0, addresses, code, preview, run, round }
    }

    fn content(&self) -> Option<&MatchContent> {
        match &self.way {
            Way::Couch(_, content) => Some(content),
            Way::Online(session) => session.content(),
        }
    }

    fn session(&self) -> Option<&Session> {
        if let Way::Online(session) = &self.way { Some(session) } else { None }
    }

    /// Whether it is ours to choose the level and to start.
    fn leads(&self) -> bool {
        self.session().is_none_or(Session::is_host)
    }
}

impl Frontend {
    /// While it is, time must go on passing even if nothing can be seen.
    pub fn is_online(&self) -> bool {
        self.session().is_some()
    }

    pub fn session(&self) -> Option<&Session> {
        self.party.as_ref()?.session()
    }

    pub(crate) fn hosts_guests(&self) -> bool {
        self.session().is_some_and(|own| own.is_host() && own.room().members.len() > 1)
    }

    /// The levels that several can play, from the first that can be read, and that one.
    fn party_levels(&mut self) -> Result<(Vec<SmolStr>, MatchContent), FileError> {
        let (package, progression) =
            (&self.packages[self.chosen], &mut self.platformer_flow.progression);
        let mut levels = package.game.levels.clone();
        // A lone level is played whatever it is.
        if levels.len() > 1 {
            let mut role = |file: &SmolStr| progression.summary(package, file).map(|own| own.role);
            levels.retain(|file| role(file).is_some_and(|role| role != Role::Hub));
            levels.sort_by_cached_key(|file| role(file) != Some(Role::Arena));
        }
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

    fn gather(&mut self, party: Party) {
        (self.party, self.campaign) = (Some(party), None);
        self.fade_to(Screen::Party(Page::Lobby));
    }

    fn open_couch(&mut self) -> Result<(), String> {
        let (levels, first) = self.party_levels().map_err(|error| error.to_string())?;
        self.gather(Party::new(Way::Couch(Couch::default(), first), levels));
        Ok(())
    }

    /// Listens at an address or a port, and opens the lobby. Returns where it listens.
    pub fn host(
        &mut self,
        address: &str,
        players: usize,
        code: &str,
    ) -> Result<SocketAddr, String> {
        let (levels, first) = self.party_levels().map_err(|error| error.to_string())?;
        let (code, sockets) = (net::read_code(code)?, net::listen(address)?);
        let (listening, addresses) = (sockets.address(), sockets.public_addresses());
        let session = Session::host(Box::new(sockets), &self.contact.name, &code, players, first);
        let party = Party::new(Way::Online(Box::new(session)), levels);
        self.gather(Party { addresses, code, ..party });
        Ok(listening)
    }

    pub fn join(&mut self, address: &str, code: &str) -> Result<(), String> {
        let (code, (socket, host)) = (net::read_code(code)?, net::reach(address)?);
        let is_ours =
            |own: &crate::pack::package::Package| own.game.tuning.kind() == Kind::Platformer;
        if !is_ours(&self.packages[self.chosen]) {
            self.choose_game(self.packages.iter().position(is_ours).unwrap_or(self.chosen));
        }
        let (name, games) = (&self.contact.name, self.packages.clone());
        let session = Session::join(Box::new(socket), host, name, &code, games);
        let party = Party::new(Way::Online(Box::new(session)), Vec::new());
        self.gather(Party { addresses: vec![host], ..party });
        Ok(())
    }

    pub(crate) fn leave_party(&mut self) {
        if self.party.take().is_some() {
            self.new_assets = Some(self.packages[self.chosen].assets().unwrap_or_default());
        }
    }

    fn choose_level(&mut self, step: i32) {
        let Some(party) = self.party.as_mut().filter(|party| !party.levels.is_empty()) else {
            return;
        };
        let next = cycled(party.chosen, step, party.levels.len());
        match (MatchContent::of(&self.packages[self.chosen], &party.levels[next]), &mut party.way) {
            (Ok(new), Way::Couch(_, content)) => (*content, party.chosen) = (new, next),
            (Ok(new), Way::Online(session)) => {
                session.offer(new);
                party.chosen = next;
            }
            (Err(error), _) => {
                // It leaves the list, or it would bar the way to those beyond it.
                if next != party.chosen {
                    party.levels.remove(next);
                    party.chosen -= usize::from(next < party.chosen);
                }
                self.say(error.to_string());
            }
        }
    }

    fn start_match(&mut self) {
        let Some(party) = &mut self.party else { return };
        match &mut party.way {
            Way::Online(session) => session.start(),
            Way::Couch(couch, content) => {
                couch.set_bots(couch.bots(), Digest::of(&(self.setup.seed, self.clock as u64)).0);
                party.run = Some(content.run(party_of(couch.seats().len())));
                self.fade_to(Screen::Playing);
            }
        }
    }

    fn return_to_lobby(&mut self) {
        let Some(party) = &mut self.party else { return };
        if let Way::Online(session) = &mut party.way {
            session.adjourn();
        }
        (party.run, party.round) = (None, None);
        self.fade_to(Screen::Party(Page::Lobby));
    }

    /// Says whether the signal was a player coming or going, and so is no move in a menu.
    pub(crate) fn signal_couch(&mut self, signal: &InputEvent) -> bool {
        let Some(Party { way: Way::Couch(couch, _), .. }) = &mut self.party else { return false };
        couch.signal(signal);
        let in_lobby = self.screen == Screen::Party(Page::Lobby);
        match (couch.newcomer(signal, &self.settings.bindings), signal) {
            (Some(device), _) if in_lobby => couch.seat(device),
            (Some(device), _) if self.screen == Screen::Playing && couch.bots() > 0 => {
                couch.take_over(device)
            }
            (_, InputEvent::Pad(pad, key, true))
                if in_lobby && key == "PadEast" && couch.unseat(Device::Pad(*pad)) => {}
            _ => return false,
        }
        self.sounds.push("hatch");
        self.notice = None;
        true
    }

    pub(crate) fn advance_party(&mut self, ticks: f32, mixer: &mut Mixer) {
        self.advance_online(ticks, mixer);
        let Some(party) = &mut self.party else { return };
        let (playing, bindings) = (self.screen == Screen::Playing, &self.settings.bindings);
        if let (Way::Couch(couch, _), Some(run)) = (&mut party.way, &mut party.run) {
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
            self.new_assets = Some(content.assets.clone());
            party.preview = Some((content.digest, world));
        }
        let in_match = party.run.as_ref().filter(|_| !matches!(self.screen, Screen::Party(_)));
        let menu_tune = self.packages[self.chosen].game.about.menu_tune.as_str();
        mixer.set_tune(in_match.map_or(Some(menu_tune), Run::tune));
        if in_match.is_some_and(Run::is_over) {
            self.show(Screen::Party(Page::Results));
        }
    }

    fn advance_online(&mut self, ticks: f32, mixer: &mut Mixer) {
        let Some(Party { way: Way::Online(session), run, round, .. }) = &mut self.party else {
            return;
        };
        let (options, bindings) = (self.network, &self.settings.bindings);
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
            let (seat, in_play) = (playing.seat, self.screen == Screen::Playing);
            run.roll = playing.roll();
            run.keys = (0..=seat).map(|own| (own == seat).then(|| bindings.clone())).collect();
            run.follow(ticks * playing.pace(), mixer, |due, events| {
                let input = self.held.take(bindings, due);
                session.tick(if in_play { input } else { Input::NONE }, events);
                session.playing()?.shown(options.predicts).cloned()
            });
        }
        session.flush();
        let (news, fault) = (session.take_news(), session.report_fault(&mut *self.saves.store));
        if has_changed {
            self.fade_to(if number.is_some() {
                Screen::Playing
            } else {
                Screen::Party(Page::Lobby)
            });
        }
        if has_come_in || (has_changed && number.is_none()) {
            let is_next =
                |row: &Row| matches!(row.action, Action::Party(Pick::Ready | Pick::Start));
            self.cursor = self.rows().iter().position(is_next).unwrap_or(0);
        }
        if !news.is_empty() {
            self.say(news.join(" "));
        }
        if let Some(fault) = fault {
            self.break_up(fault);
        }
    }

    fn break_up(&mut self, words: String) {
        let never_in = self.session().is_some_and(|session| session.me().is_none());
        self.leave_party();
        self.after_fault = if never_in { Page::Join } else { Page::Menu };
        self.fade_to(Screen::Party(Page::Fault(words)));
    }
}

#[cfg(test)]
mod tests;
