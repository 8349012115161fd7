//! What a platformer's cheat codes do: on the title, in play and online.

use super::PlatformerFlow;
use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::stack::{Screen, Stack};
use crate::net::Options;
use triptych_core::games::platformer::{MOST_SPARE_LIVES, Tuning};
use triptych_core::sim::cheat::Cheat;

impl PlatformerFlow {
    pub(super) fn apply_cheat(&mut self, cheat: Cheat, stack: &Stack<Self>, cx: &mut Context) {
        let (playing, on_title) = (stack.is_on(Screen::Playing), stack.is_on(Screen::Title));
        let Some(tuning) = cx.game().tuning.get::<Tuning>().filter(|tuning| tuning.cheats) else {
            return;
        };
        let fresh = tuning.spare_lives.saturating_add(1);
        if on_title {
            self.catch_up(cx);
        }
        let profile = &mut self.progression.profile;
        let toggle = match cheat {
            Cheat::ListLevels => Some(&mut cx.switches.lists_levels),
            _ => cx.switches.network.of(cheat).or(profile.cheats.of(cheat)),
        };
        let mut news = toggle.map(|toggle| {
            *toggle ^= true;
            if *toggle { "on" } else { "off" }.to_owned()
        });
        if playing && cheat.is_input() {
            return cx.held.cheat(cheat);
        }
        if matches!(cheat, Cheat::LayEgg | Cheat::KillEgg) {
            let lives = if profile.lives > 0 { profile.lives } else { fresh };
            let lives = if cheat == Cheat::LayEgg { lives.saturating_add(1) } else { lives - 1 };
            // A level saved in mid-play has its own count.
            (profile.lives, profile.run) = (lives.clamp(1, u32::from(MOST_SPARE_LIVES) + 1), None);
            news = Some(format!("{} spare lives", profile.lives - 1));
        }
        cx.play_sound("cheat");
        cx.say(format!("{}: {}", cheat.code().to_uppercase(), news.unwrap_or_default()));
        if on_title {
            self.save_profile(cx);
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
