//! The share of the hero's space from which the next second can be survived.

use super::*;
use crate::sim::review::tests::Hands;
use crate::sim::review::{Questions, Review, review};

/// An enemy far to the left, which fires this weapon down to the right again and again.
fn reviewed(weapon: Weapon) -> Review {
    let weapon = Weapon { timing: Timing::Steady, every: 20, speed: 6.0, angle: -45.0, ..weapon };
    let plan = room().with(pebble(100.0, 200.0)).set(|plan| *plan.weapon("drop") = weapon);
    let (level, tuning) = plan.files();
    review(&level, &tuning, None, Questions::All, &Hands(2))
}

#[test]
fn only_the_space_in_a_stream_of_bullets_is_unsafe_and_a_wider_stream_leaves_less() {
    let least = |review: &Review| review.least_safe().next().unwrap().clone();
    let narrow = reviewed(Weapon::default());
    let wide =
        reviewed(Weapon { pattern: Pattern::Fan, count: 9, spread: 40.0, ..Weapon::default() });
    assert_eq!(narrow.safety[0].share(), 1.0);
    let [narrow, wide] = [least(&narrow), least(&wide)];
    assert!(wide.share() < narrow.share() && narrow.share() < 1.0, "{wide:?} {narrow:?}");
    assert!(narrow.safe[..narrow.safe.len() / 3].iter().all(|safe| *safe), "{narrow:?}");
}
