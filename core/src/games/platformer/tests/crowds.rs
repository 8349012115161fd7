//! Levels with very many entities in them.

use super::*;
use crate::base::math::Pos;
use crate::base::rng::Rng;
use crate::games::platformer::sim::level_state::{Displacement, EntityState, Movers, StepContext};
use std::collections::BTreeSet;

#[test]
fn the_index_of_moved_things_finds_what_looking_at_each_finds() {
    let rows = [vec!["CCCCCCCCCCCCCCCCCCCCCCCCCCCCCC"; 9], vec!["@............................."]];
    let (Run { mut world, mut events, .. }, rng) = (Run::on(&rows.concat()), &mut Rng::new(1));
    let mut anywhere = || Pos::whole(rng.below(2200) as i32 - 100, rng.below(900) as i32 - 100);
    for id in world.level_data.ids().step_by(2) {
        world.state.note(
            id,
            EntityState {
                displacement: Some(Displacement::at(anywhere())),
                ..EntityState::default()
            },
        );
    }
    let cx = &mut StepContext {
        level_data: &world.level_data,
        state: &mut world.state,
        events: &mut events,
        movers: None,
    };
    for point in (0..200).map(|_| anywhere()) {
        let [plainly, indexed] = [None, Some(Movers::of(cx.state).unwrap())].map(|movers| {
            cx.movers = movers;
            Vec::from_iter(cx.solids_near(point).into_iter().map(|(id, _)| id))
        });
        assert_eq!(plainly, indexed);
        assert_eq!(BTreeSet::from_iter(&plainly).len(), plainly.len());
    }
}
