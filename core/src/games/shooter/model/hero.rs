//! How the hero looks, moves and fights.

use super::settings::Way;
use crate::base::id::Link;
use crate::base::math::Ticks;
use crate::model::weapon::WEAPON;
use crate::schema::appearance::Appearance;
use crate::schema::{Fields, SOUND, range, speed, ticks};
use smol_str::SmolStr;

pub(crate) const MOST_LIVES: u32 = 99;
pub(crate) const MOST_BOMBS: u32 = 9;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroTuning {
    #[field(label = "Look", default = Appearance::new("unicorn", [64.0, 64.0], [24.0, 32.0]))]
    pub figure: Appearance,
    /// Lives at the start of a game.
    #[field(default = 3, spec = range(1.0, MOST_LIVES as f32, ""))]
    pub lives: u32,
    /// It moves up and down too, and ranks cannot invade. In a sideways stage it always does.
    #[field(label = "Moves freely")]
    pub free: bool,
    /// How fast it moves.
    #[field(default = 4.0, spec = speed(0.25, 40.0))]
    pub speed: f32,
    /// While Focus is held it moves slowly, and its hit box shows.
    #[field(label = "Can focus")]
    pub focus: bool,
    #[field(default = 1.75, spec = speed(0.25, 40.0), shown = self.focus)]
    pub focus_speed: f32,
    /// For each life. A bomb clears the bullets and hits every enemy.
    #[field(spec = range(0.0, MOST_BOMBS as f32, ""))]
    pub bombs: u32,
    /// How many hits a bomb counts for.
    #[field(default = 12, spec = range(0.0, 10_000.0, ""), shown = self.bombs > 0)]
    pub bomb_damage: u32,
    /// The title offers a game with friends, at one screen or online.
    #[field(label = "With friends")]
    pub friends: bool,
    /// Its weapons at each level. A power pickup adds one, and a lost life takes one.
    #[field(label = "Power levels")]
    pub power: Vec<PowerLevel>,
    /// The wait after each shot.
    #[field(default = 30, spec = ticks(1, 600), shown = self.power.is_empty())]
    pub reload: Ticks,
    /// How fast its shots fly.
    #[field(default = 10.0, spec = speed(0.5, 60.0), shown = self.power.is_empty())]
    pub shot_speed: f32,
    /// How long it blinks, unharmed, after a hit.
    #[field(default = 120, spec = ticks(1, 1200))]
    pub safety: Ticks,
    /// Heard when it fires.
    #[field(default = "shoot", spec = SOUND, shown = self.power.is_empty())]
    pub shot_sound: SmolStr,
    /// Heard when it loses a life.
    #[field(default = "hurt", spec = SOUND)]
    pub hurt_sound: SmolStr,
    #[field(default = Appearance::new("bolt", [14.0, 30.0], [8.0, 20.0]))]
    #[field(shown = self.power.is_empty())]
    pub shot: Appearance,
    /// With no picture, it has its usual look in a sideways stage too.
    #[field(label = "Sideways look", default = Appearance::new("", [64.0, 64.0], [24.0, 24.0]))]
    pub sideways_figure: Appearance,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "power level", most = 16)]
pub struct PowerLevel {
    #[field(default = vec![None], spec = WEAPON)]
    pub weapons: Vec<Link>,
}

impl HeroTuning {
    pub fn figure_facing(&self, way: Way) -> &Appearance {
        let has_own = way == Way::Right && !self.sideways_figure.picture.is_empty();
        if has_own { &self.sideways_figure } else { &self.figure }
    }
}
