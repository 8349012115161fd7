//! What each cheat does to a level in play.

use super::entity::{DamageKind, EntityTag};
use super::hero::{Hero, Inventory, MOST_SPARE_LIVES, Power};
use super::level_state::StepContext;
use crate::base::math::{HitBox, Pos};
use crate::games::platformer::VIEW;
use crate::games::platformer::objects::Machine;
use crate::sim::cheat::Cheat;
use crate::sim::event::EventKind;

pub fn apply(cheat: Cheat, hero: &mut Hero, cx: &mut StepContext) {
    let level_data = cx.level_data;
    match cheat {
        Cheat::OpenGates => cx.state.open_gates ^= true,
        Cheat::ShowSecrets => cx.state.shows_secrets ^= true,
        Cheat::Invincible => hero.invincible ^= true,
        Cheat::LayEgg => hero.lives = hero.lives.max(MOST_SPARE_LIVES + 1),
        Cheat::KillEgg => hero.lives -= u8::from(hero.lives > 1),
        Cheat::CleanAll => {
            // The usual view and a margin. The camera is cosmetic, so play may not depend on it.
            let seen = HitBox::around(hero.middle(), Pos::from_px(VIEW * 0.75));
            for id in level_data.tagged(EntityTag::Danger) {
                if !cx.state.is_gone(id) {
                    level_data.entity(id).struck(id, DamageKind::Dynamite, seen, cx);
                }
            }
        }
        Cheat::AllTreasure => {
            for id in level_data.tagged(EntityTag::Treasure) {
                cx.state.treasure += u32::from(!cx.state.is_gone(id));
                cx.state.remove(id);
            }
        }
        Cheat::TenBombs => hero.inventory.mines = Inventory::MOST_MINES,
        Cheat::Glue => hero.inventory.glue = Inventory::MOST_GLUE,
        Cheat::Dynamite => hero.inventory.dynamite = hero.inventory.dynamite.saturating_add(1),
        Cheat::Keys => cx.state.keys[1..].iter_mut().for_each(|keys| *keys = (*keys).max(1)),
        _ if !hero.is_present() => return,
        Cheat::EndGoal => {
            let goal = level_data
                .tagged(EntityTag::Goal)
                .next()
                .filter(|_| cx.state.treasure >= level_data.treasure);
            let Some(goal) = goal else { return cx.emit(EventKind::Heard, hero.feet, "locked") };
            hero.feet = hero.size.room_near(&level_data.ground, level_data.reach(goal).centre());
            hero.win(cx);
        }
        Cheat::Skateboard => hero.be_given(Machine::Skateboard, cx),
        Cheat::Helicopter => hero.be_given(Machine::Helicopter, cx),
        Cheat::Jeep => hero.be_given(Machine::Jeep, cx),
        Cheat::Tank => hero.be_given(Machine::Tank, cx),
        Cheat::Hovercraft => hero.be_given(Machine::Hovercraft, cx),
        Cheat::Shield => hero.empower(Power::Shield, cx),
        Cheat::Lollipop => hero.empower(Power::Lollipop, cx),
        Cheat::PowerCharge => hero.empower(Power::Charge, cx),
        Cheat::CloudDrink => hero.empower(Power::Cloud, cx),
        Cheat::ListLevels | Cheat::NetBatching | Cheat::NetOverlay | Cheat::NetPrediction => return,
    }
    cx.emit(EventKind::Twinkle, hero.middle(), "cheat");
}
