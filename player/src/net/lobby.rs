//! Who is in the lobby and what they play, as the host tells it; and the ways that it can end.

use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::sim::input::SEATS;
use triptych_core::sim::multiplayer::Player;

pub const LONGEST_NAME: usize = 12;
pub const LONGEST_CODE: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub capacity: u8,
    /// The host first.
    pub members: Vec<Member>,
    pub offer: Offer,
    pub round: Option<Round>,
    /// The ticks of the round that everyone in it has confirmed.
    pub agreed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    /// Empty for one who goes by a colour.
    pub name: SmolStr,
    pub colour: Player,
    pub ready: bool,
    pub has_level: bool,
    /// To the host and back, in milliseconds.
    pub ping: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub digest: Digest,
    pub file: SmolStr,
    pub name: SmolStr,
}

/// A match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Never the same twice in one lobby.
    pub number: u32,
    /// The host first.
    pub seats: Vec<(Member, Option<Departure>)>,
}

/// A player's leaving in mid-match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    /// The first that is played without that player.
    pub tick: u32,
    pub why: Refusal,
}

impl Departure {
    pub(super) fn describe(self, name: &str) -> String {
        match self.why {
            Refusal::OutOfStep => format!("{name} was out of step, and has left."),
            Refusal::Nonsense => format!("{name} sent nonsense, and was dropped."),
            Refusal::Full | Refusal::Begun | Refusal::Left | Refusal::Overdue => {
                format!("{name} has left.")
            }
        }
    }
}

/// Why a guest who knows the code is not in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Full,
    Begun,
    Left,
    Overdue,
    OutOfStep,
    Nonsense,
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Full => Self::Full,
            Refusal::Begun => Self::Begun,
            Refusal::Left | Refusal::Overdue => Self::Dropped,
            Refusal::OutOfStep => Self::OutOfStep,
            Refusal::Nonsense => Self::Nonsense,
        }
    }
}

impl Member {
    pub fn called(&self) -> &str {
        if self.name.is_empty() { self.colour.label() } else { &self.name }
    }
}

impl Lobby {
    pub fn is_free(&self, colour: Player) -> bool {
        self.members.iter().all(|member| member.colour != colour)
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= self.capacity.into()
    }

    pub fn is_ready(&self) -> bool {
        self.members.len() > 1 && self.members.iter().all(|member| member.ready && member.has_level)
    }

    /// As it may be trusted to be shown and played, if it can be.
    pub(super) fn checked(mut self) -> Option<Self> {
        let seats =
            self.round.iter_mut().flat_map(|round| &mut round.seats).map(|(member, _)| member);
        self.members
            .iter_mut()
            .chain(seats)
            .for_each(|member| member.name = tidy_name(&member.name));
        let seated =
            self.round.as_ref().is_none_or(|round| (2..=SEATS).contains(&round.seats.len()));
        (seated && (1..=SEATS).contains(&self.members.len())).then_some(self)
    }
}

pub(super) fn tidy_name(name: &str) -> SmolStr {
    name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect()
}

/// From the system's own source of chance, since nobody must guess it.
pub(super) fn secret() -> u64 {
    getrandom::u64().expect("every system that we run on has a source of chance")
}

/// Six letters and digits, of which none can be taken for another.
pub fn fresh_code() -> String {
    const LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    (0..6).map(|_| char::from(LETTERS[(secret() % LETTERS.len() as u64) as usize])).collect()
}

/// A code as it is compared: its letter case does not matter.
pub fn read_code(typed: &str) -> Result<String, String> {
    let code = typed.trim().to_uppercase();
    if (1..=LONGEST_CODE).contains(&code.chars().count()) && code.chars().all(char::is_alphanumeric)
    {
        return Ok(code);
    }
    Err(format!("A join code is 1 to {LONGEST_CODE} letters and digits."))
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(
        "No answer from {0}. Check the address, and that the host's router forwards that UDP port."
    )]
    NoAnswer(SocketAddr),
    #[error("That is the wrong code. Ask the host for the one on their screen.")]
    WrongCode,
    #[error("That game is full.")]
    Full,
    #[error("That match has already begun. Try again when the host is back in the lobby.")]
    Begun,
    #[error("The host has another version: {0}, where this is {ours}.", ours = crate::RELEASE)]
    OtherVersion(String),
    #[error("The host has left.")]
    HostLeft,
    #[error("The host has stopped answering.")]
    HostSilent,
    #[error("The host waited too long for you, and played on without you.")]
    Dropped,
    #[error("The host could make no sense of what this program sent, and played on without you.")]
    Nonsense,
    #[error("The game is out of step: it no longer plays the same for you as for the host.")]
    OutOfStep,
    #[error("The host's level cannot be played: {0}")]
    Level(String),
}
