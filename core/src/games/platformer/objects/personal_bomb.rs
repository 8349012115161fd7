//! A mine in a player's colour. That player can pick it up and lay it, and it kills any other.

use super::kit::*;
use crate::games::platformer::sim::hero::Inventory;
use crate::sim::multiplayer::Company;
use crate::sim::multiplayer::Player;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct PersonalBomb {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// It is deadly to all the others. A lone player is yellow.
    #[field(default = Player::Yellow)]
    pub player: Player,
}

impl Placed for PersonalBomb {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Own bomb", "item_mine", Self::default())]
    }
}

impl Entity for PersonalBomb {
    fn reach(&self) -> HitBox {
        box_at(self.at + vec2(0.0, 18.0), 28, 28)
    }

    fn effects(&self) -> Vec<Effect> {
        vec![Effect::kills(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn is_restocked(&self) -> bool {
        true
    }

    fn owner(&self) -> Option<Player> {
        Some(self.player)
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let body = cx.level_data.reach(me);
        // What a mission has for a lone player is for any of a party of friends.
        let is_shared = cx.level_data.company == Company::Together && self.player == Player::Yellow;
        let is_owner = hero.player == self.player || is_shared;
        match hero.touches(body) {
            true if !is_owner && hero.sets_off_bombs() => {
                cx.blow_up(me, body.middle());
                hero.harm(Harm::RivalBomb, cx);
            }
            true if is_owner && hero.inventory.mines < Inventory::MOST_MINES => {
                hero.inventory.mines += 1;
                cx.state.remove(me);
                cx.emit(EventKind::Twinkle, body.middle(), "stow");
            }
            _ => {}
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        cx.dynamite(me, self.reach(), damage, area)
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        scene.add(Sprite { color: self.player.color(), ..in_cell("item_mine", self.at) });
    }
}
