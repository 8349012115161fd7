//! Hosting and joining from the command line. With no window, a bot plays and the result is printed.

use super::{Playlist, headless, user_store};
use crate::Outcome;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::multiplayer::Bot;
use triptych_player::frontend::Frontend;
use triptych_player::net::{self, MatchContent, Session};
use triptych_player::run::ticks_in;

/// The host stays this many ticks, at the most, for the others to learn that it is over.
const LINGERS: f32 = 240.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Online {
    /// Hosts the level online: a battle in an arena, together in a mission.
    #[arg(long, value_name = "ADDR:PORT", requires = "path", group = "online")]
    host: Option<String>,
    /// How many may play, the host included. With --headless, play begins when all have joined.
    #[arg(long, value_name = "N", requires = "host", default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=4))]
    players: u8,
    /// Joins a host. The level comes from there if it is not in PATH or in this program.
    #[arg(long, value_name = "ADDR:PORT", requires = "code", group = "online")]
    join: Option<String>,
    /// Letters and digits that a guest must know. A host who gives none gets a random one.
    #[arg(long, requires = "online", value_parser = net::read_code)]
    code: Option<String>,
    /// With --headless, a bot plays.
    #[arg(long, value_name = "SEED", requires_all = ["online", "headless"])]
    bot: Option<u64>,
}

fn announce(listening: SocketAddr, code: &str) {
    eprintln!("Hosting at {listening} with the code {code}");
}

impl Online {
    pub fn is_asked_for(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }

    fn code(&self) -> String {
        self.code.clone().unwrap_or_else(net::fresh_code)
    }

    /// Takes a window's frontend to the lobby, if one is asked for.
    pub fn enter(&self, frontend: &mut Frontend) -> Outcome<()> {
        if let Some(address) = &self.host {
            let code = self.code();
            announce(frontend.host(address, self.players.into(), &code)?, &code);
        } else if let Some(address) = &self.join {
            frontend.join(address, &self.code())?;
        }
        Ok(())
    }

    fn open(&self, playlist: Playlist) -> Outcome<Session> {
        let code = self.code();
        if let Some(address) = &self.host {
            let file = playlist
                .level
                .as_deref()
                .ok_or("--headless hosts one level file, not a whole game")?;
            let content = MatchContent::of(&playlist.first, file)?;
            let sockets = net::listen(address)?;
            announce(sockets.address(), &code);
            return Ok(Session::host(Box::new(sockets), "", &code, self.players.into(), content));
        }
        let (socket, host) = net::reach(self.join.as_deref().unwrap_or_default())?;
        let games = [playlist.first].into_iter().chain(playlist.others).collect();
        Ok(Session::join(Box::new(socket), host, "", &code, games))
    }

    /// Plays in real time until all have confirmed tick `limit`, or the end of the match.
    pub fn play(&self, playlist: Playlist, limit: usize) -> Outcome<()> {
        let (mut session, mut store) = (self.open(playlist)?, user_store());
        let (mut bot, mut last, mut due, mut lingered) = (None, Instant::now(), 0.0, None);
        session.set_ready(true);
        loop {
            std::thread::sleep(Duration::from_millis(4));
            let ticks = ticks_in(std::mem::replace(&mut last, Instant::now()).elapsed());
            session.poll(ticks);
            if session.playing().is_none() && session.lobby().is_full() {
                session.start();
            }
            due += ticks * session.playing().map_or(0.0, net::Match::pace);
            while let Some(playing) = session.playing().filter(|_| due >= 1.0) {
                if bot.is_none() {
                    eprintln!("The match has begun.");
                }
                let bot =
                    bot.get_or_insert_with(|| self.bot.map(|seed| Bot::new(playing.seat, seed)));
                let seen = bot.as_mut().zip(playing.timeline.world().multiplayer());
                let input = seen.map_or(Input::NONE, |(bot, world)| world.bot_input(bot));
                session.tick(input, &mut Events::default());
                due -= 1.0;
            }
            session.flush();
            let news = session.take_news();
            if let Some(lingered) = &mut lingered {
                *lingered += ticks;
                if *lingered > LINGERS || session.lobby().members.len() < 2 {
                    return Ok(());
                }
                continue;
            }
            news.iter().for_each(|news| eprintln!("{news}"));
            if let Some(playing) = session.playing() {
                let end = playing.ended_at().map_or(limit, |end| end.min(limit));
                if end <= playing.confirmed().min(session.lobby().agreed as usize) {
                    headless::print_result(&playing.world_at(end), end, false)?;
                    if !session.is_host() {
                        return Ok(());
                    }
                    lingered = Some(0.0);
                    continue;
                }
            }
            if let Some(words) = session.report_fault(&mut *store) {
                return Err(words.into());
            }
        }
    }
}
