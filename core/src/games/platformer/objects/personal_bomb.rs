//! A mine in a player's colour: he can pick it up and lay it, and it kills any other.

use super::Player;
use super::kit::*;
use crate::games::platformer::Company;

const MOST_CARRIED: u8 = 10;

settings! {
    pub struct PersonalBomb {
        at: Vec2 = FIRST, "Position", Pair::Place;
        /// It is deadly to all the others. A lone player is yellow.
        player: Player = Player::Yellow, "Player";
    }
}

impl Cast for PersonalBomb {
    fn offered() -> Vec<Preset> {
        vec![Preset::new("Own bomb", "item_mine", Self::default())]
    }
}

impl Thing for PersonalBomb {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, 18.0), 28, 28)
    }

    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn nature(&self) -> Nature {
        Nature::Danger
    }

    fn is_restocked(&self) -> bool {
        true
    }

    fn owner(&self) -> Option<Player> {
        Some(self.player)
    }

    fn meet(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        let body = now.stage.reach(me);
        // What a mission has for a lone player is for any of a party of friends.
        let is_shared = now.stage.company == Company::Together && self.player == Player::Yellow;
        let is_his = hero.player == self.player || is_shared;
        match hero.touches(body) {
            true if !is_his && hero.sets_off_bombs() => {
                now.blow_up(me, body.middle());
                hero.harm(Harm::RivalBomb, now);
            }
            true if is_his && hero.pack.mines < MOST_CARRIED => {
                hero.pack.mines += 1;
                now.play.remove(me);
                now.emit(What::Twinkle, body.middle(), "stow");
            }
            _ => {}
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        now.dynamite(me, self.reach(), blow, area)
    }

    fn draw(&self, _: ThingId, _: &Moment, scene: &mut Scene) {
        scene.add(Sprite { color: self.player.color(), ..in_cell("item_mine", self.at) });
    }
}
