//! What a platformer's cheat codes do: on the title, in play and online.

use crate::frontend::{Frontend, Screen};
use crate::net::Options;
use triptych_core::games::platformer::{MOST_SPARE_LIVES, Tuning};
use triptych_core::model::kind::Kind;
use triptych_core::sim::cheat::Cheat;

impl Frontend {
    /// A cheat's code has been typed.
    pub(crate) fn cheat(&mut self, cheat: Cheat) {
        let (tuning, playing) = (&self.game().tuning, self.screen == Screen::Playing);
        let watching = self.campaign.as_ref().is_some_and(|campaign| campaign.replay.is_some());
        let in_place = match self.party {
            Some(_) => self.is_online() && cheat.is_for_the_network(),
            None => {
                (playing && !watching)
                    || (self.screen == Screen::Title && cheat.works_on_the_title())
            }
        };
        if tuning.kind() != Kind::Platformer || !Tuning::of(tuning).cheats || !in_place {
            return;
        }
        let fresh = Tuning::of(tuning).spare_lives.saturating_add(1);
        if self.screen == Screen::Title {
            self.catch_up();
        }
        let profile = &mut self.platformer_flow.progression.profile;
        let toggle = match cheat {
            Cheat::ListLevels => Some(&mut self.platformer_flow.lists_levels),
            _ => self.network.of(cheat).or(profile.cheats.of(cheat)),
        };
        let mut news = toggle.map(|toggle| {
            *toggle ^= true;
            if *toggle { "on" } else { "off" }.to_owned()
        });
        if playing && cheat.is_input() {
            return self.held.cheat(cheat);
        }
        if matches!(cheat, Cheat::LayEgg | Cheat::KillEgg) {
            let lives = if profile.lives > 0 { profile.lives } else { fresh };
            let lives = if cheat == Cheat::LayEgg { lives.saturating_add(1) } else { lives - 1 };
            // A level saved in mid-play has its own count.
            (profile.lives, profile.run) = (lives.clamp(1, u32::from(MOST_SPARE_LIVES) + 1), None);
            news = Some(format!("{} spare lives", profile.lives - 1));
        }
        self.sounds.push("cheat");
        self.say(format!("{}: {}", cheat.code().to_uppercase(), news.unwrap_or_default()));
        if !playing && self.has_travels() {
            self.save_profile();
        }
    }
}

impl Options {
    fn of(&mut self, cheat: Cheat) -> Option<&mut bool> {
        match cheat {
            Cheat::NetBatching => Some(&mut self.batches),
            Cheat::NetOverlay => Some(&mut self.overlay),
            Cheat::NetPrediction => Some(&mut self.predicts),
            _ => None,
        }
    }
}
