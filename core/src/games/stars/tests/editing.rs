//! What follows from an edit to a moon.

use super::*;

fn edited(before: &Level, edit: impl FnOnce(&mut Level)) -> Level {
    let mut level = before.clone();
    edit(&mut level);
    level.follow_edit(before, &tuning());
    level
}

fn with(before: &Level, id: &'static str, shape: Shape) -> Level {
    edited(before, |level| level.objects.insert(Id::named(id), shape.into()))
}

fn starter() -> Level {
    starter_moon("", &mut crate::base::rng::Rng::new(1))
}

#[test]
fn the_first_shape_replaces_the_template_only_while_that_is_untouched() {
    let round = disc(0.0, 0.0, 200.0, Ink::Plain);
    assert_eq!(with(&starter(), "a", round.clone()).objects.ids(), [Id::named("a")]);
    let cut = with(&starter(), "a", disc(0.0, 0.0, 50.0, Ink::Hole));
    assert_eq!([cut.objects.len(), with(&cut, "b", round.clone()).objects.len()], [2, 3]);
    let moved = edited(&starter(), |level| {
        let id = level.objects.ids()[0];
        level.objects.get_mut(id).unwrap().get_mut::<Shape>().unwrap().at.x += 8.0;
    });
    assert_eq!(with(&moved, "a", round).objects.len(), 2);
}

#[test]
fn stars_follow_the_pattern_until_they_are_set_by_hand() {
    let mut small = with(&starter(), "a", disc(0.0, 0.0, 120.0, Ink::Plain));
    let fitted = moon_mut(&mut small).stars;
    assert!(fitted < 300 && problems(&small).is_empty());
    let mut scarce = edited(&small, |level| moon_mut(level).editing.supply = 50.0);
    assert_eq!(moon_mut(&mut scarce).stars, fitted / 2);
    let by_hand = edited(&small, |level| moon_mut(level).stars = 77);
    let mut grown = with(&by_hand, "b", disc(200.0, 0.0, 150.0, Ink::Plain));
    assert_eq!(moon_mut(&mut grown).stars, 77);
}

#[test]
fn a_shape_joins_the_stage_that_is_shown() {
    let first = with(&starter(), "a", disc(-200.0, 0.0, 120.0, Ink::Plain));
    let second = edited(&first, |level| moon_mut(level).editing.stage = 2);
    let both = with(&second, "b", disc(200.0, 0.0, 120.0, Ink::Plain));
    assert_eq!([stages::all(&second), stages::all(&both)], [vec![1], vec![1, 2]]);
    assert_eq!([1, 2].map(|stage| Pattern::at_stage(&both, stage).patches().count()), [1, 2]);
}
