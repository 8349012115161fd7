//! A room whose boss follows an imported path.

use super::Imported;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::shooter::ShooterSettings;
use triptych_core::games::shooter::objects::Boss;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::object::Placed;
use triptych_core::model::path::{End, Path};
use triptych_core::{Affine2, Vec2, vec2};

/// Where a boss can be shot, and does not sit on the hero.
const SKY: Rect = Rect { min: Vec2::ZERO, max: vec2(800.0, 440.0) };

/// The path keeps its shape and length. It is moved only if the boss would be out of reach.
pub fn following(mut path: Path, rng: &mut Rng) -> Imported<Level> {
    let room = ShooterSettings {
        backdrop: "sky_throne".into(),
        tune: "boss".into(),
        ..ShooterSettings::default()
    };
    let mut level = Level::new(&path.name, Settings::Shooter(room));
    let (id, mut boss) = (Id::random(rng), Boss::default());
    let span = Rect::around(path.points.iter().map(|point| point.at)).unwrap_or_default();

    let mut warnings = Vec::new();
    let mut shift = |path: &mut Path, by: Vec2, why: &str| {
        let by = by.round();
        path.transform(Affine2::from_translation(by));
        warnings.push(format!("{}: moved by ({}, {}), because {why}", path.name, by.x, by.y));
    };
    if span.size().cmple(SKY.size()).all() {
        if !SKY.encloses(span) {
            shift(&mut path, SKY.centre() - span.centre(), "it lay outside the room's sky");
        }
        path.end = if path.closed { End::Loop } else { End::GoBack };
        boss.phases.iter_mut().for_each(|phase| phase.path = Some(id));
    } else {
        let by = boss.at - path.last().unwrap_or_default();
        shift(&mut path, by, "it is larger than the room: the boss enters along it, then roams");
        boss.entry = Some(id);
    }
    level.objects.insert(id, path.into());
    level.objects.insert(Id::random(rng), boss.into());
    Imported { value: level, warnings }
}
