//! Finds the objects near a place without looking at the rest, in a level that is being edited.

use crate::base::grid::{Area, GridTransform};
use crate::base::id::Id;
use crate::base::math::Rect;
use crate::base::table::Table;
use crate::games::registry::Object;
use crate::model::object::Context;
use crate::model::path::Path;
use crate::model::picture::Picture;
use crate::schema;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

const SQUARES: GridTransform = GridTransform { origin: Vec2::ZERO, cell: Vec2::splat(512.0) };
/// An object is drawn no further than this beyond its bounds.
const OVERHANG: f32 = 512.0;
/// An object that reaches into more squares than this is near everywhere.
const MOST_SQUARES: u64 = 64;

/// A square's column and row, or nothing for everywhere.
type Square = Option<[i32; 2]>;

#[derive(Default)]
pub struct ObjectIndex {
    /// The objects that it lists, and the layers that had parallax then.
    objects: Table<Object>,
    drifting_layers: Vec<Id>,
    by_square: BTreeSet<(Square, Id)>,
    squares: BTreeMap<Id, Vec<Square>>,
    /// Each object that is linked to, with one that links to it and so may move when it does.
    followers: BTreeSet<(Id, Id)>,
}

fn objects_linked(object: &Object) -> impl Iterator<Item = Id> {
    schema::links(&**object).into_iter().filter(|(to, _)| to.is_object()).map(|(_, id)| id)
}

impl ObjectIndex {
    pub fn of(cx: Context) -> Self {
        let mut index = Self::default();
        index.update(cx);
        index
    }

    /// Follows the level's edits, at the cost of what they have changed.
    pub fn update(&mut self, cx: Context) {
        let drifting = cx.level.layers.iter().filter(|layer| layer.has_parallax());
        let drifting_layers = Vec::from_iter(drifting.map(|layer| layer.id));
        if drifting_layers != self.drifting_layers {
            *self = Self { drifting_layers, ..Self::default() };
        }
        let before = std::mem::replace(&mut self.objects, cx.level.objects.clone());
        let mut moved = BTreeSet::from_iter(cx.level.objects.changed_ids(&before));
        for id in Vec::from_iter(moved.iter().copied()) {
            let [old, new] = [&before, &cx.level.objects]
                .map(|objects| objects.get(id).into_iter().flat_map(objects_linked));
            old.for_each(|to| _ = self.followers.remove(&(to, id)));
            self.followers.extend(new.map(|to| (to, id)));
            let followers = self.followers.range((id, Id::FIRST)..);
            moved.extend(followers.take_while(|(to, _)| *to == id).map(|(_, follower)| *follower));
        }
        for id in moved {
            let old = self.squares.remove(&id).unwrap_or_default();
            old.into_iter().for_each(|square| _ = self.by_square.remove(&(square, id)));
            if let Some(object) = cx.level.objects.get(id) {
                let squares = self.squares_of(object, cx);
                self.by_square.extend(squares.iter().map(|square| (*square, id)));
                self.squares.insert(id, squares);
            }
        }
    }

    /// Where it, its range or a line to what it is linked to can be seen.
    fn squares_of(&self, object: &Object, cx: Context) -> Vec<Square> {
        let linked = object.linked().into_iter().filter_map(|id| cx.level.objects.get(id));
        let tip = object.tip(cx).map(|tip| Rect::at(tip, Vec2::ZERO));
        let reach =
            linked.map(|other| other.bounds(cx)).chain(tip).fold(object.bounds(cx), Rect::union);
        // A curve keeps within its points' handles.
        let handles = object.get().into_iter().flat_map(|path: &Path| {
            let points = path.points.iter().enumerate();
            points.flat_map(|(index, point)| path.handles(index).map(|offset| point.at + offset))
        });
        let area = squares_under(Rect::around(handles).map_or(reach, |hull| hull.union(reach)));
        let layer = object.get().and_then(|picture: &Picture| picture.layer);
        let drifts = layer.is_some_and(|layer| self.drifting_layers.contains(&layer));
        match drifts || area.count() > MOST_SQUARES {
            true => vec![None],
            false => area.cells().map(|square| Some(square.to_array())).collect(),
        }
    }

    /// At least the objects that can be seen or picked in an area, with these others, and with all
    /// that any of them links to. `cx` is the level that it was last updated for, or a clamped copy.
    pub fn near(
        &self,
        cx: Context,
        area: Rect,
        others: impl IntoIterator<Item = Id>,
    ) -> Table<Object> {
        let (all, area) = (&cx.level.objects, squares_under(area.grown(Vec2::splat(OVERHANG))));
        let between = |first: Square, end: Square| {
            self.by_square.range((first, Id::FIRST)..(end, Id::FIRST)).map(|(_, id)| *id)
        };
        let columns = (area.min.x..area.max.x)
            .flat_map(|x| between(Some([x, area.min.y]), Some([x, area.max.y])));
        let everywhere = between(None, Some([i32::MIN; 2]));
        // Picking out most of them would take longer than going through them all.
        let ids = Vec::from_iter(columns.chain(everywhere).chain(others).take(all.len() / 4 + 1));
        if ids.len() > all.len() / 4 {
            return all.clone();
        }
        let linked = ids.iter().filter_map(|id| all.get(*id)).flat_map(objects_linked);
        all.subset(BTreeSet::from_iter(linked.chain(ids.iter().copied())))
    }
}

/// Never empty. Whatever is beyond the limits counts as being at them.
fn squares_under(rect: Rect) -> Area {
    let reach = Vec2::splat(crate::base::limits::REACH);
    let [min, max] = [rect.min, rect.max].map(|at| SQUARES.cell_at(at.clamp(-reach, reach)));
    Area::between(min, max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::games::platformer::objects::{Door, Lift, Switch};
    use crate::model::kind::Kind;
    use crate::model::path::Point;
    use crate::model::patrol::Patrol;
    use glam::{Affine2, vec2};

    #[test]
    fn after_any_edits_it_finds_all_that_is_in_an_area_and_little_else() {
        let rng = &mut Rng::new(1);
        let (tuning, mut level) =
            (Kind::Platformer.default_tuning(), Kind::Platformer.starter_level("", rng));
        let anywhere = |rng: &mut Rng| vec2(rng.between(0.0, 30_000.0), rng.between(0.0, 30_000.0));
        for _ in 0..10 {
            let [path, lift, door, switch] = [(); 4].map(|()| Id::random(rng));
            let patrol = Patrol { path: Some(path), ..Patrol::default() };
            level.objects.extend([
                (path, Path::through([Point::corner(anywhere(rng))]).into()),
                (lift, Lift { patrol, ..Lift::default() }.into()),
                (door, Door { at: anywhere(rng), ..Door::default() }.into()),
                (switch, Switch { at: anywhere(rng), works: vec![Some(door)] }.into()),
            ]);
            level.objects.extend(
                (0..30).map(|_| {
                    (Id::random(rng), Door { at: anywhere(rng), ..Door::default() }.into())
                }),
            );
        }
        let mut index = ObjectIndex::default();
        for _ in 0..300 {
            let id = *rng.pick(&level.objects.ids()).unwrap();
            match rng.one_in(10) {
                true => level.objects.remove(id),
                false => level
                    .objects
                    .get_mut(id)
                    .unwrap()
                    .transform(Affine2::from_translation(anywhere(rng) / 4.0)),
            }
            let cx = Context { level: &level, tuning };
            index.update(cx);
            for (id, object) in level.objects.iter().filter(|_| rng.one_in(10)) {
                let near = index.near(cx, Rect::at(object.bounds(cx).min, Vec2::ZERO), []);
                assert!(near.contains(id) && near.len() < 60, "{}", near.len());
                assert!(
                    objects_linked(object)
                        .all(|to| near.contains(to) == level.objects.contains(to))
                );
            }
        }
        let afresh = ObjectIndex::of(Context { level: &level, tuning });
        assert_eq!((index.by_square, index.followers), (afresh.by_square, afresh.followers));
    }
}
