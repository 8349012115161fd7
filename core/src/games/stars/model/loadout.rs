//! What the boy takes into a level: one broom and two skills.

use super::ground::Ground;
use crate::games::stars::StarsSettings;
use crate::games::stars::buttons;
use crate::games::stars::objects::SpotKind;
use crate::model::level::Level;
use crate::schema::Fields;
use crate::sim::button::Button;

choices! {
    pub enum Broom {
        Wood = "Wood",
        Sticky = "Sticky",
        BlackHole = "Black hole",
        Star = "Star",
    }
}

impl Broom {
    pub fn picture(self) -> &'static str {
        ["broom_wood", "broom_sticky", "broom_hole", "broom_star"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Wood broom", "Sticky broom", "Black hole broom", "Star broom"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        [
            "No spell.",
            "Its spell lifts stars, even over ridges.",
            "Its spell eats stars, for good.",
            "Its spell sheds new stars.",
        ][self as usize]
    }
}

choices! {
    pub enum Skill {
        TimeBell = "Time bell",
        GravityTrigger = "Gravity trigger",
        Lantern = "Lantern",
    }
}

impl Skill {
    pub fn picture(self) -> &'static str {
        ["skill_bell", "skill_gravity", "skill_lantern"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        [
            "Only the stars that you touch move, even in wind.",
            "Stars pass through each other and through giants, until pressed again.",
            "Shows strays and dark places, and lights up shade.",
        ][self as usize]
    }

    pub fn button(self) -> Button {
        [buttons::BELL, buttons::GRAVITY, buttons::LANTERN][self as usize]
    }
}

pub(crate) fn least_needed(ground: &Ground) -> Skill {
    match () {
        () if !ground.has(SpotKind::Giant) => Skill::GravityTrigger,
        () if !ground.has(SpotKind::Shade) => Skill::Lantern,
        () => Skill::TimeBell,
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct StarsLoadout {
    /// Otherwise the boy has what the level itself offers.
    #[field(label = "Choose kit")]
    pub chosen: bool,
    #[field(default = Broom::Wood, shown = self.chosen)]
    pub broom: Broom,
    /// The skill that stays at home when the level offers all three.
    #[field(default = Skill::GravityTrigger, shown = self.chosen)]
    pub left_behind: Skill,
    /// No goal and no clock.
    #[field(label = "Free sweep")]
    pub free: bool,
}

impl StarsLoadout {
    /// What a moon gives to one who chooses nothing: its lent broom, and the skills that it needs.
    pub fn offered(level: &Level) -> Self {
        let lent = level.settings.get().map_or(Broom::Wood, |moon: &StarsSettings| moon.offer.lent);
        let left_behind = least_needed(&Ground::laid_out(&level.clamped()));
        Self { chosen: true, broom: lent, left_behind, free: false }
    }

    /// Whether a player could bring it to this moon, and have a goal there.
    pub fn is_on_offer(&self, moon: &StarsSettings) -> bool {
        !self.free && moon.offers_broom(self.broom_in(moon))
    }

    pub fn broom_in(&self, moon: &StarsSettings) -> Broom {
        if self.chosen { self.broom } else { moon.offer.lent }
    }

    pub fn skills_in(&self, moon: &StarsSettings) -> Vec<Skill> {
        let mut skills: Vec<_> =
            Skill::ALL.into_iter().filter(|skill| self.free || moon.offers_skill(*skill)).collect();
        if skills.len() > 2 {
            skills.retain(|skill| *skill != self.left_behind);
        }
        skills
    }
}
