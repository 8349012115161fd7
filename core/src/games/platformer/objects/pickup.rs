//! Lives, powers, supplies and abilities.

use super::kit::*;
use crate::games::platformer::sim::hero::Inventory;
use crate::games::platformer::{Abilities, MOST_SPARE_LIVES, Power};
use crate::sim::multiplayer::Company;

const GROWS_BACK: Ticks = secs(5.0);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Pickup {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(label = "Gives", default = Gift::Egg)]
    pub gift: Gift,
}

choices! {
    pub enum Gift {
        Egg = "Egg",
        Shield = "Shield",
        Lollipop = "Lollipop",
        CloudDrink = "Cloud drink",
        PowerCharge = "Power charge",
        Dynamite = "Dynamite",
        Glue = "Glue supply",
        Inverter = "Inverter",
        Heart = "Heart",
        AirJump = "Air jump",
        WallJump = "Wall jump",
        Dash = "Dash",
        Stomp = "Stomp",
        Melee = "Blade",
    }
}

/// Each gift, its name and its picture.
const GIFTS: [(Gift, &str, &str); Gift::ALL.len()] = [
    (Gift::Egg, "egg", "item_egg"),
    (Gift::Shield, "shield", "item_shield"),
    (Gift::Lollipop, "lollipop", "item_lollipop"),
    (Gift::CloudDrink, "cloud_drink", "item_drink"),
    (Gift::PowerCharge, "power_charge", "item_charge"),
    (Gift::Dynamite, "dynamite", "item_dynamite"),
    (Gift::Glue, "glue_supply", "item_glue"),
    (Gift::Inverter, "inverter", "item_inverter"),
    (Gift::Heart, "heart", "item_heart"),
    (Gift::AirJump, "air_jump", "item_wings"),
    (Gift::WallJump, "wall_jump", "item_claws"),
    (Gift::Dash, "dash", "item_dash"),
    (Gift::Stomp, "stomp", "item_boots"),
    (Gift::Melee, "melee", "item_sword"),
];

impl Gift {
    /// What a hero can do once this is taken, if it is an ability.
    pub(crate) fn teach(self, mut abilities: Abilities) -> Option<Abilities> {
        match self {
            Self::AirJump => abilities.air_jumps = abilities.air_jumps.saturating_add(1),
            Self::WallJump => abilities.wall_jump = true,
            Self::Dash => abilities.dash = true,
            Self::Stomp => abilities.stomp = true,
            Self::Melee => abilities.melee = true,
            _ => return None,
        }
        Some(abilities)
    }

    /// What it may do to where the hero can go.
    pub(crate) fn grants(self) -> &'static [Ability] {
        match self {
            Gift::Egg => &[Ability::SpareLife],
            Gift::Shield => &[Ability::Wading],
            // One who stops to take these moves with a lift, even after a wall has come between.
            Gift::Lollipop | Gift::CloudDrink | Gift::PowerCharge => &[Ability::Flight],
            Gift::Dynamite => &[Ability::Blast],
            Gift::AirJump | Gift::WallJump | Gift::Dash | Gift::Stomp => &[Ability::Flight],
            Gift::Glue | Gift::Inverter | Gift::Heart | Gift::Melee => &[],
        }
    }

    /// Returns the sound of taking it, unless the hero has no use for it or must stop to take it.
    pub(crate) fn give(self, hero: &mut Hero, cx: &mut StepContext) -> Option<&'static str> {
        Some(match self {
            Gift::Egg if hero.lives <= MOST_SPARE_LIVES => {
                hero.lives += 1;
                "extra_life"
            }
            Gift::Shield | Gift::PowerCharge => {
                hero.take(if self == Gift::Shield { Power::Shield } else { Power::Charge }, cx);
                ""
            }
            Gift::Dynamite => {
                hero.inventory.dynamite = hero.inventory.dynamite.saturating_add(1);
                "stow"
            }
            Gift::Glue if hero.inventory.glue < Inventory::MOST_GLUE => {
                hero.inventory.glue = Inventory::MOST_GLUE;
                "stow"
            }
            Gift::Inverter if hero.can_be_hurt() => {
                hero.inverted = secs(cx.level_data.tuning.times.inverter);
                "invert"
            }
            Gift::Heart if u32::from(hero.hearts) < cx.level_data.tuning.hero.hit_points => {
                hero.hearts += 1;
                "pickup"
            }
            _ => {
                hero.abilities = self.teach(hero.abilities)?;
                "unlock"
            }
        })
    }

    /// How many of it a hero has.
    pub(crate) fn count(self, hero: &Hero) -> u32 {
        match self {
            Self::Egg => hero.lives.saturating_sub(1).into(),
            Self::Shield => hero.has(Power::Shield).into(),
            Self::Lollipop => hero.has(Power::Lollipop).into(),
            Self::CloudDrink => hero.has(Power::Cloud).into(),
            Self::PowerCharge => hero.has(Power::Charge).into(),
            Self::Dynamite => hero.inventory.dynamite.into(),
            Self::Glue => hero.inventory.glue.into(),
            Self::Inverter => (hero.inverted > 0).into(),
            Self::Heart => hero.hearts.into(),
            Self::AirJump => hero.abilities.air_jumps.into(),
            Self::WallJump => hero.abilities.wall_jump.into(),
            Self::Dash => hero.abilities.dash.into(),
            Self::Stomp => hero.abilities.stomp.into(),
            Self::Melee => hero.abilities.melee.into(),
        }
    }

    /// What the hero gets from stopping to eat or drink it.
    pub(crate) fn meal(self) -> Option<Power> {
        match self {
            Self::Lollipop => Some(Power::Lollipop),
            Self::CloudDrink => Some(Power::Cloud),
            _ => None,
        }
    }
}

impl Placed for Pickup {
    fn presets(_: &Tuning) -> Vec<Preset> {
        GIFTS
            .map(|(gift, _, picture)| {
                Preset::new(gift.label(), picture, Self { gift, ..Self::default() })
            })
            .into()
    }

    fn variety(&self) -> Option<ObjectKind> {
        Some(ObjectKind { name: GIFTS[self.gift as usize].1, label: self.gift.label() })
    }
}

impl Entity for Pickup {
    fn reach(&self) -> HitBox {
        within_grasp(self.at)
    }

    fn effects(&self) -> Vec<Effect> {
        Effect::grants(self.body(), self.gift.grants())
    }

    fn is_restocked(&self) -> bool {
        !matches!(self.gift, Gift::Egg | Gift::AirJump)
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if !hero.touches(cx.level_data.reach(me)) {
            return;
        }
        // Among friends, an ability stays for those who have not taken it.
        let stays =
            cx.level_data.company == Company::Together && self.gift.teach(hero.abilities).is_some();
        if stays {
            let has_it = match self.gift {
                // They add up, so the pickup notes who has had it: `since` has a bit for each.
                Gift::AirJump => {
                    let (noted, bit) = (cx.state.state_of(me), 1 << hero.player as u32);
                    cx.state.note(me, EntityState { since: noted.since | bit, ..noted });
                    noted.since & bit != 0
                }
                gift => gift.count(hero) > 0,
            };
            if has_it {
                return;
            }
        }
        let Some(sound) = self.gift.give(hero, cx) else { return };
        if !stays {
            cx.state.remove(me);
        }
        cx.emit(EventKind::Collected, Pos::from_px(self.at), sound);
    }

    fn offers(&self, me: EntityId, hero: &Hero, state: &LevelState) -> Option<Vec2> {
        let ripe = state.marked_for(me).is_none_or(|age| age >= GROWS_BACK);
        self.gift.meal().filter(|_| ripe && hero.is_standing() && hero.touches(self.body()))?;
        Some(self.at + OVERHEAD)
    }

    fn act(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        cx.state.mark(me);
        if let Some(power) = self.gift.meal() {
            hero.take(power, cx);
        }
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let grown = cx.state.marked_for(me).map_or(1.0, |age| age as f32 / GROWS_BACK as f32);
        let sprite = in_cell(GIFTS[self.gift as usize].2, self.at);
        match grown {
            ..1.0 => scene.add(Sprite {
                scale: Vec2::splat(0.8 * grown),
                color: Color::WHITE.faded(0.5),
                ..sprite
            }),
            _ => draw_gift(
                sprite,
                if self.gift == Gift::Inverter { Color::VIOLET } else { Color::MINT },
                scene,
            ),
        }
    }
}
