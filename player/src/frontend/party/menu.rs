//! The rows of the party's pages, and what they do.

use super::form::{Contact, FormField};
use super::{Page, Party, Way};
use crate::frontend::menu::{Action, Row, cycled};
use crate::frontend::{Frontend, Screen};
use crate::net;
use triptych_core::sim::input::SEATS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Menu,
    Couch,
    HostForm,
    JoinForm,
    Fill(FormField),
    Host,
    Join,
    Level,
    Bots,
    Colour,
    Ready,
    Start,
    Lobby,
    Leave,
}

fn row(label: &str, pick: Pick) -> Row {
    Row::new(label, Action::Party(pick))
}

impl Party {
    /// What a match is still waiting for.
    fn hindrance(&self) -> Option<String> {
        match &self.way {
            Way::Couch(couch, _) if couch.people() == 0 => Some("Nobody has joined yet.".into()),
            Way::Couch(couch, _) => {
                (couch.seats().len() < 2).then(|| "It takes two: add a friend or a bot.".into())
            }
            Way::Online(session) => match &session.room().members[..] {
                [_] => Some("It takes two: give a friend the address and the code.".into()),
                all => {
                    let late = all.iter().find(|own| !own.ready || !own.has_level)?;
                    Some(format!("{} is not ready.", late.called()))
                }
            },
        }
    }

    fn lobby_rows(&self) -> Vec<Row> {
        let level = |name: &str| row("Level", Pick::Level).showing(name).only_if(self.leads());
        let (start, leave) = (row("Start", Pick::Start), row("Leave", Pick::Leave));
        match &self.way {
            Way::Couch(couch, content) => {
                let bots = row("Bots", Pick::Bots).showing(couch.bots().to_string());
                vec![level(&content.level.name), bots.only_if(couch.people() < SEATS), start, leave]
            }
            Way::Online(session) => {
                let Some(me) = session.me() else { return vec![row("Cancel", Pick::Leave)] };
                let ready = row(if me.ready { "Not ready" } else { "I am ready" }, Pick::Ready);
                let colour = row("Colour", Pick::Colour).showing(me.colour.label());
                let go = if session.is_host() { start } else { ready };
                vec![level(&session.room().offer.name), colour, go, leave]
            }
        }
    }

    /// What follows a match, or takes its place.
    fn ways_on(&self, again: &str) -> Vec<Row> {
        let own = [row(again, Pick::Start), row("Back to the lobby", Pick::Lobby)];
        own.into_iter().filter(|_| self.leads()).chain([row("Leave", Pick::Leave)]).collect()
    }
}

impl Frontend {
    pub(crate) fn party_rows(&self) -> Option<Vec<Row>> {
        let (back, contact) = (Row::new("Back", Action::Back), &self.contact);
        let blank = |label, blank, text: &str| row(label, Pick::Fill(blank)).showing(text);
        let name = blank("Your name", FormField::Name, &contact.name);
        Some(match (&self.screen, &self.party) {
            (Screen::Party(Page::Menu), _) => {
                let online =
                    [row("Host online", Pick::HostForm), row("Join online", Pick::JoinForm)];
                let online = online.into_iter().filter(|_| !crate::IN_A_BROWSER);
                [row("On this computer", Pick::Couch)]
                    .into_iter()
                    .chain(online)
                    .chain([back])
                    .collect()
            }
            (Screen::Party(Page::Host), _) => {
                vec![
                    name,
                    blank("Port", FormField::Port, &contact.port),
                    row("Host", Pick::Host),
                    back,
                ]
            }
            (Screen::Party(Page::Join), _) => {
                let filled = !contact.address.is_empty() && !contact.code.is_empty();
                let address = blank("Address", FormField::Address, &contact.address);
                let code = blank("Code", FormField::Code, &contact.code);
                vec![name, address, code, row("Join", Pick::Join).only_if(filled), back]
            }
            (Screen::Party(Page::Lobby), Some(party)) => party.lobby_rows(),
            (Screen::Party(Page::Results), Some(party)) => party.ways_on("Rematch"),
            (Screen::Party(_), _) => vec![back],
            (Screen::Paused, Some(party)) => {
                let first =
                    [Row::new("Continue", Action::Continue), Row::new("Options", Action::Options)];
                first.into_iter().chain(party.ways_on("Start again")).collect()
            }
            _ => return None,
        })
    }

    /// Where Back leads from a page, and the row that it was come to by.
    pub(crate) fn before_page(&mut self, page: &Page) -> Option<(Screen, Action)> {
        let (page, pick) = match page {
            Page::Menu => return Some((Screen::Title, Action::Party(Pick::Menu))),
            Page::Host => (Page::Menu, Pick::HostForm),
            Page::Join => (Page::Menu, Pick::JoinForm),
            Page::Fault(_) => (self.after_fault.clone(), Pick::Join),
            // One slip of a finger should not send everyone home.
            Page::Results => return None,
            Page::Lobby if self.session().is_some_and(|own| own.room().members.len() > 1) => {
                self.cursor = self.rows().len() - 1;
                return None;
            }
            Page::Lobby => (Page::Menu, Pick::Couch),
        };
        self.leave_party();
        Some((Screen::Party(page), Action::Party(pick)))
    }

    fn go_online(&mut self, hosts: bool) -> Result<(), String> {
        let contact = self.contact.clone();
        if hosts {
            self.host(&contact.port, SEATS, &net::fresh_code())?;
        } else {
            self.join(&contact.address, &contact.code)?;
        }
        self.save(Contact::FILE, contact);
        Ok(())
    }

    pub(crate) fn pick(&mut self, pick: Pick, step: i32) {
        let mut done = Ok(());
        match (pick, self.party.as_mut().map(|party| &mut party.way)) {
            (Pick::Menu | Pick::Leave, _) => {
                self.leave_party();
                self.show(Screen::Party(Page::Menu));
            }
            (Pick::Couch, _) => done = self.open_couch(),
            (Pick::HostForm, _) => self.show(Screen::Party(Page::Host)),
            (Pick::JoinForm, _) => self.show(Screen::Party(Page::Join)),
            (Pick::Host | Pick::Join, _) => done = self.go_online(pick == Pick::Host),
            (Pick::Level, _) => self.choose_level(step),
            (Pick::Start, _) => match self.party.as_ref().and_then(Party::hindrance) {
                Some(words) => done = Err(words),
                None => self.start_match(),
            },
            (Pick::Lobby, _) => self.return_to_lobby(),
            (Pick::Bots, Some(Way::Couch(couch, _))) => {
                let choices = SEATS - couch.people().max(1) + 1;
                couch.set_bots(cycled(couch.bots(), step, choices), 0);
            }
            (Pick::Colour, Some(Way::Online(session))) => session.change_colour(step),
            (Pick::Ready, Some(Way::Online(session))) => {
                session.set_ready(session.me().is_some_and(|me| !me.ready))
            }
            (Pick::Fill(_) | Pick::Bots | Pick::Colour | Pick::Ready, _) => {}
        }
        if let Err(words) = done {
            self.say(words);
        }
    }
}
