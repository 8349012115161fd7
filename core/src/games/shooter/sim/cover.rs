//! Finds the cover that a bullet or an enemy meets, without asking every bunker.

use super::actor::Actor;
use crate::base::box_tree::BoxTree;
use crate::base::math::HitBox;
use crate::sim::event::Events;
use std::sync::Arc;

/// Every piece of cover in a room, in the order of the actors that they belong to. The actors
/// know which are left: one that has been lost stays here until it is next met.
#[derive(Clone)]
pub(crate) struct Cover {
    pieces: Arc<BoxTree>,
    owners: Arc<[usize]>,
}

impl Cover {
    pub fn of(actors: &[Box<dyn Actor>]) -> Self {
        let pieces = (actors.iter().enumerate())
            .flat_map(|(owner, actor)| actor.cover().into_iter().map(move |piece| (piece, owner)));
        let (pieces, owners): (Vec<_>, Vec<_>) = pieces.unzip();
        Self { pieces: Arc::new(BoxTree::new(&pieces)), owners: owners.into() }
    }

    pub fn is_empty(&self) -> bool {
        self.owners.is_empty()
    }

    /// Whether any actor stops a bullet; see [`Actor::shelters`]. The first that can does.
    #[inline]
    pub fn shelters(
        &mut self,
        actors: &mut [Box<dyn Actor>],
        sweep: HitBox,
        falling: bool,
        events: &mut Events,
    ) -> bool {
        while let Some(piece) = self.pieces.first(sweep) {
            if actors[self.owners[piece]].shelters(sweep, falling, events) {
                return true;
            }
            Arc::make_mut(&mut self.pieces).remove(piece);
        }
        false
    }

    pub fn trample(&mut self, actors: &mut [Box<dyn Actor>], by: HitBox) {
        let mut told = None;
        while let Some(piece) = self.pieces.first(by) {
            let owner = self.owners[piece];
            if told.replace(owner) != Some(owner) {
                actors[owner].trampled(by);
            }
            Arc::make_mut(&mut self.pieces).remove(piece);
        }
    }
}
