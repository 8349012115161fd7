//! What each cheat does to a level in play.

use super::entity::{Blow, Nature};
use super::hero::{Hero, MOST_SPARE_LIVES, Power};
use super::level_state::Now;
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::VIEW;
use crate::games::platformer::objects::Machine;
use crate::sim::cheat::Cheat;
use crate::sim::event::What;

pub fn apply(cheat: Cheat, hero: &mut Hero, now: &mut Now) {
    let stage = now.stage;
    let all = |nature| stage.ids().filter(move |id| stage.nature(*id) == nature);
    match cheat {
        Cheat::OpenGates => now.play.open_gates ^= true,
        Cheat::ShowSecrets => now.play.shows_secrets ^= true,
        Cheat::Invincible => hero.invincible ^= true,
        Cheat::LayEgg => hero.lives = hero.lives.max(MOST_SPARE_LIVES + 1),
        Cheat::KillEgg => hero.lives -= u8::from(hero.lives > 1),
        Cheat::CleanAll => {
            // The camera is only for show, so this is all that it could be showing.
            let seen = HitBox::around(hero.middle(), Pos::from_px(VIEW * 0.75));
            for id in all(Nature::Danger) {
                if !now.play.is_gone(id) {
                    stage.thing(id).struck(id, Blow::Dynamite, seen, now);
                }
            }
        }
        Cheat::AllTreasure => {
            for id in all(Nature::Treasure) {
                now.play.treasure += u32::from(!now.play.is_gone(id));
                now.play.remove(id);
            }
        }
        Cheat::TenBombs => hero.pack.mines = 10,
        Cheat::Glue => hero.pack.glue = 10,
        Cheat::Dynamite => hero.pack.dynamite = hero.pack.dynamite.saturating_add(1),
        Cheat::Keys => now.play.keys[1..].iter_mut().for_each(|keys| *keys = (*keys).max(1)),
        _ if !hero.is_present() => return,
        Cheat::EndGoal => {
            let goal = all(Nature::Goal).next().filter(|_| now.play.treasure >= stage.treasure);
            let Some(goal) = goal else { return now.emit(What::Heard, hero.feet, "locked") };
            hero.feet = Hero::room_near(&stage.ground, stage.reach(goal).centre());
            hero.win(now);
        }
        Cheat::Skateboard => hero.be_given(Machine::Skateboard, now),
        Cheat::Helicopter => hero.be_given(Machine::Helicopter, now),
        Cheat::Jeep => hero.be_given(Machine::Jeep, now),
        Cheat::Tank => hero.be_given(Machine::Tank, now),
        Cheat::Hovercraft => hero.be_given(Machine::Hovercraft, now),
        Cheat::Shield => hero.empower(Power::Shield, now),
        Cheat::Lollipop => hero.empower(Power::Lollipop, now),
        Cheat::PowerCharge => hero.empower(Power::Charge, now),
        Cheat::CloudDrink => hero.empower(Power::Cloud, now),
        Cheat::ListLevels | Cheat::NetBatching | Cheat::NetOverlay | Cheat::NetPrediction => return,
    }
    now.emit(What::Twinkle, hero.middle(), "cheat");
}
