//! What follows from an edit to a moon: the template makes way, and the stars fit themselves.

use super::settings::template;
use super::stages;
use crate::games::registry::Object;
use crate::games::stars::objects::{Region, Shape};
use crate::games::stars::{Ink, Pattern, StarsSettings, Tuning};
use crate::model::level::{Level, Settings};
use crate::schema;

/// Paint and holes change the template, and so does a copy of it. The rest are patterns of their own.
fn is_a_new_pattern(object: &Object) -> bool {
    let is_traced = |region: &Region| region.is_words() || !region.name.is_empty();
    let is_other = |shape: &Shape| shape.ink != Ink::Hole && shape.size != template().size;
    object.get().is_some_and(is_traced) || object.get().is_some_and(is_other)
}

pub fn follow_edit(level: &mut Level, before: &Level, tuning: &Tuning) {
    let added =
        Vec::from_iter(level.objects.ids().into_iter().filter(|id| !before.objects.contains(*id)));
    let is_replaced = before.objects.len() == 1
        && added.iter().filter_map(|id| level.objects.get(*id)).any(is_a_new_pattern);
    if is_replaced {
        level.objects = level.objects.only(|_, object| object.get() != Some(&template()));
    }
    let stage = stages::shown(level);
    for id in added.into_iter().filter(|_| stages::all(before) != [stage]) {
        level.objects.get_mut(id).and_then(|object| schema::set(&mut **object, "stage", stage));
    }

    let (Some(moon), Some(old)) =
        (level.settings.get::<StarsSettings>(), before.settings.get::<StarsSettings>())
    else {
        return;
    };
    let mut moon = moon.clone();
    moon.editing.fits &= (moon.stars, moon.radius) == (old.stars, old.radius);
    let is_affected =
        level.objects != before.objects || moon.editing != old.editing || moon.giants != old.giants;
    if moon.editing.fits && is_affected {
        let played = level.clamped();
        let mut fitted = schema::clamped(&moon);
        fitted.fit(&Pattern::at_stage(&played, stages::all(&played)[0]), &schema::clamped(tuning));
        (moon.stars, moon.radius) = (fitted.stars, fitted.radius);
    }
    level.settings = Settings::Stars(moon);
}
