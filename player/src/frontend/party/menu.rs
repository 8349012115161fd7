//! The rows of the party's pages, and what they do.

use super::choices::{FormField, Pick};
use super::form::Contact;
use super::{Page, Party, Venue};
use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::{Action, Backdrop, Column, Menu, Row, Rows, Widget, cycled};
use crate::frontend::question::Warning;
use crate::frontend::screens::Screens;
use crate::frontend::stack::Screen;
use crate::net;
use triptych_core::sim::input::SEATS;
use triptych_core::sim::multiplayer::Company;
use triptych_core::sim::simulation::Status;
use triptych_core::vec2;

fn row<A>(label: &str, pick: Pick) -> Row<Action<A>> {
    Row::new(label, Action::Party(pick))
}

impl Party {
    /// What a match is still waiting for.
    fn hindrance(&self) -> Option<String> {
        match &self.venue {
            Venue::Couch(couch, _) if couch.people() == 0 => Some("Nobody has joined yet.".into()),
            Venue::Couch(couch, _) => {
                (couch.seats().len() < 2).then(|| "It takes two: add a friend or a bot.".into())
            }
            Venue::Online(session) => match &session.lobby().members[..] {
                [_] => Some("It takes two: give a friend the address and the code.".into()),
                all => {
                    let late = all.iter().find(|member| !member.ready || !member.has_level)?;
                    Some(format!("{} is not ready.", late.called()))
                }
            },
        }
    }

    fn lobby_rows<A>(&self) -> Rows<A> {
        let level = |name: &str| row("Level", Pick::Level).stepping(name).only_if(self.leads());
        let (start, leave) = (row("Start", Pick::Start), row("Leave", Pick::Leave));
        match &self.venue {
            Venue::Couch(couch, content) => {
                let bots = row("Bots", Pick::Bots).stepping(couch.bots().to_string());
                vec![level(&content.level.name), bots.only_if(couch.people() < SEATS), start, leave]
            }
            Venue::Online(session) => {
                let Some(me) = session.me() else { return vec![row("Cancel", Pick::Leave)] };
                let ready = row(if me.ready { "Not ready" } else { "I am ready" }, Pick::Ready);
                let colour = row("Colour", Pick::Colour).stepping(me.colour.label());
                let go = if session.is_host() { start } else { ready };
                vec![level(&session.lobby().offer.name), colour, go, leave]
            }
        }
    }

    /// What follows a match, or takes its place.
    fn ways_on<A>(&self, again: &str) -> Rows<A> {
        let leaders = [row(again, Pick::Start), row("Back to the lobby", Pick::Lobby)];
        leaders.into_iter().filter(|_| self.leads()).chain([row("Leave", Pick::Leave)]).collect()
    }

    fn lobby_menu<A>(&self) -> Menu<Action<A>> {
        if self.is_joining() {
            let menu = Menu::new(self.lobby_rows(), Column::centred(420.0, 260.0));
            return menu.on_card("Joining…", 190.0, 466.0, 480.0);
        }
        let heading = match self.preview().map(|world| world.company()) {
            Some(Company::Battle) => "Battle",
            Some(Company::Alone | Company::Together) => "Together",
            None => "Lobby",
        };
        let column = Column { at: vec2(590.0, 140.0), ..Column::centred(0.0, 340.0) };
        Menu::new(self.lobby_rows(), column).on_card(heading, 20.0, 584.0, 760.0)
    }

    fn results_menu<A>(&self) -> Menu<Action<A>> {
        let run = self.run.as_ref();
        let won = run.is_some_and(|run| run.world().status() == Status::Won);
        let verdict = run.and_then(|run| run.battle_verdict());
        let heading =
            verdict.as_deref().unwrap_or(if won { "You made it!" } else { "Out of lives" });
        let mut menu = Menu::new(self.ways_on("Rematch"), Column::centred(590.0, 320.0));
        menu.column.at.y -= menu.height();
        menu.on_card(heading, 30.0, 584.0, 580.0).over(Backdrop::Level).after_play()
    }

    pub fn pause_menu<A>(&self) -> Menu<Action<A>> {
        let heading = if self.session().is_some() { "Play goes on" } else { "Paused" };
        let first = [Row::new("Continue", Action::Continue), Row::new("Options", Action::Options)];
        Menu::paused(heading, first.into_iter().chain(self.ways_on("Start again")))
    }

    pub fn warning(&self, pick: Pick, in_match: bool) -> Option<Warning> {
        let unfinished = in_match.then_some("The match will end unfinished.");
        match pick {
            Pick::Leave if self.leads() && self.has_others_online() => {
                Warning::of(Some("You are the host, so the game will end for everyone."), "Leave")
            }
            Pick::Leave if self.session().is_some() => {
                let loss = "The match will go on without you, and you cannot come back to it.";
                Warning::of(in_match.then_some(loss), "Leave")
            }
            Pick::Lobby | Pick::Leave => Warning::of(unfinished, "Leave"),
            Pick::Start => Warning::of(unfinished, "Start over"),
            Pick::Menu
            | Pick::Couch
            | Pick::HostForm
            | Pick::JoinForm
            | Pick::Fill(_)
            | Pick::Host
            | Pick::Join
            | Pick::Level
            | Pick::Bots
            | Pick::Colour
            | Pick::Ready => None,
        }
    }
}

impl<F: Flow> Screens<F> {
    pub fn party_menu(&self, page: &Page) -> Menu<Action<F::Action>> {
        let (back, contact) = (Row::new("Back", Action::Back), &self.contact);
        let field = |label, field, text: &str| Row {
            widget: Widget::TextField,
            ..row(label, Pick::Fill(field)).showing(text)
        };
        let (name, form) =
            (field("Your name", FormField::Name, &contact.name), Column::centred(218.0, 500.0));
        match (page, &self.party) {
            (Page::Menu, _) => {
                let mut rows = vec![row("On this computer", Pick::Couch)];
                if !crate::IN_A_BROWSER {
                    rows.extend([
                        row("Host online", Pick::HostForm),
                        row("Join online", Pick::JoinForm),
                    ]);
                }
                rows.push(back);
                let menu = Menu::new(rows, Column::centred(262.0, 320.0));
                let bottom = 266.0 + menu.height();
                menu.on_card("With friends", 120.0, bottom, 420.0)
            }
            (Page::Host, _) => {
                let port = field("Port", FormField::Port, &contact.port);
                let rows = [name, port, row("Host", Pick::Host), back];
                Menu::new(rows, form).on_card("Host a game", 110.0, 480.0, 560.0)
            }
            (Page::Join, _) => {
                let filled = !contact.address.is_empty() && !contact.code.is_empty();
                let address = field("Address", FormField::Address, &contact.address);
                let code = field("Code", FormField::Code, &contact.code);
                let rows = [name, address, code, row("Join", Pick::Join).only_if(filled), back];
                Menu::new(rows, form).on_card("Join a game", 110.0, 490.0, 560.0)
            }
            (Page::Lobby, Some(party)) => party.lobby_menu(),
            (Page::Results, Some(party)) => party.results_menu(),
            (Page::Fault(_), _) | (Page::Lobby | Page::Results, None) => {
                let menu = Menu::new([back], Column::centred(420.0, 260.0));
                menu.on_card("Not connected", 130.0, 466.0, 600.0).after_play()
            }
        }
    }

    /// Says whether Back leaves the page. One slip of a finger should not send everyone home.
    pub fn back_out_of(&mut self, page: &Page, cx: &mut Context) -> bool {
        match page {
            Page::Results => false,
            Page::Lobby if self.party.as_ref().is_some_and(Party::has_others_online) => {
                self.point_at(&[Pick::Leave], cx);
                false
            }
            Page::Menu | Page::Host | Page::Join | Page::Lobby | Page::Fault(_) => {
                self.leave_party(cx);
                true
            }
        }
    }

    fn go_online(&mut self, hosts: bool, cx: &mut Context) -> Result<(), String> {
        let mut contact = self.contact.clone();
        if hosts {
            self.host_party(&contact.port, SEATS, &net::fresh_code(), cx)?;
        } else {
            self.join_party(&contact.address, &contact.code, cx)?;
        }
        cx.save(Contact::FILE, &mut contact);
        Ok(())
    }

    pub fn pick(&mut self, pick: Pick, step: i32, cx: &mut Context) {
        let mut done = Ok(());
        match (pick, self.party.as_mut().map(|party| &mut party.venue)) {
            (Pick::Menu | Pick::Leave, _) => {
                self.leave_party(cx);
                self.stack.open(Screen::Party(Page::Menu));
            }
            (Pick::Couch, _) => done = self.open_couch(cx),
            (Pick::HostForm, _) => self.stack.push(Screen::Party(Page::Host)),
            (Pick::JoinForm, _) => self.stack.push(Screen::Party(Page::Join)),
            (Pick::Host | Pick::Join, _) => done = self.go_online(pick == Pick::Host, cx),
            (Pick::Level, _) => self.choose_level(step, cx),
            (Pick::Start, _) => match self.party.as_ref().and_then(Party::hindrance) {
                Some(words) => done = Err(words),
                None => self.start_match(cx),
            },
            (Pick::Lobby, _) => self.return_to_lobby(),
            (Pick::Bots, Some(Venue::Couch(couch, _))) => {
                let choices = SEATS - couch.people().max(1) + 1;
                couch.set_bots(cycled(couch.bots(), step, choices), 0);
            }
            (Pick::Colour, Some(Venue::Online(session))) => session.change_colour(step),
            (Pick::Ready, Some(Venue::Online(session))) => {
                session.set_ready(session.me().is_some_and(|me| !me.ready))
            }
            (Pick::Fill(_) | Pick::Bots | Pick::Colour | Pick::Ready, _) => {}
        }
        if let Err(words) = done {
            cx.say(words);
        }
    }
}
