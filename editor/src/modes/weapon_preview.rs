//! Keeps a weapon's preview going from frame to frame.

use triptych_core::games::shooter::WeaponPreview;
use triptych_core::model::game::Tuning;
use triptych_core::model::weapon::OwnedWeapon;
use triptych_core::scene::Scene;

/// With the weapon and the tuning that it was started for.
#[derive(Default)]
pub struct RunningPreview(Option<(OwnedWeapon, Tuning, Option<WeaponPreview>)>);

impl RunningPreview {
    pub fn scene(&mut self, tuning: &Tuning, weapon: OwnedWeapon, clock: f32) -> Option<Scene> {
        self.0.take_if(|(id, started, _)| *id != weapon || started != tuning);
        let start = || (weapon, tuning.clone(), WeaponPreview::new(tuning, weapon, clock));
        Some(self.0.get_or_insert_with(start).2.as_mut()?.scene(clock))
    }
}
