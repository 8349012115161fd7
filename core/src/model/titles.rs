//! What each object of a level is called in lists and on the canvas. None is called by its id.

use crate::base::id::Id;
use crate::base::sort::SharedSort;
use crate::games::registry::Object;
use crate::model::game::Tuning;
use crate::model::object::Context;
use crate::model::path::Path;
use crate::model::plan::Plan;
use crate::model::terrain::CELLS;
use std::collections::BTreeMap;

/// The first thing that follows a path.
pub struct Follower {
    pub id: Id,
    /// As "King: phase 2", unless the path is shared and has a name of its own.
    pub label: String,
    /// The path's place among all that it follows.
    pub place: usize,
}

#[derive(Default)]
pub struct Titles {
    titles: BTreeMap<Id, String>,
    /// By the path.
    pub followers: BTreeMap<Id, Follower>,
}

/// Whether it is a name such as "Path 3", which the editor gave and which says nothing.
fn is_automatic(name: &str) -> bool {
    name.is_empty() || name.strip_prefix("Path ").is_some_and(|rest| rest.parse::<u32>().is_ok())
}

/// Its name, or else what tells it from others.
pub fn describe(object: &Object, tuning: &Tuning) -> String {
    let label = object.label(tuning);
    match object.description(tuning) {
        _ if !object.name().is_empty() => object.name().to_owned(),
        Some(description) => description,
        None if object.stands_in_cells() => {
            let cell = CELLS.cell_at(object.at());
            format!("{label} at {}, {}", cell.x, cell.y)
        }
        None => label.to_owned(),
    }
}

impl Titles {
    /// Waves that are alike are numbered in the order in which they come.
    pub fn new(cx: Context, plan: &Plan) -> Self {
        let (mut all, mut counts) = (Self::default(), BTreeMap::<String, usize>::new());
        let mut unique = |title: String| {
            let count = counts.entry(title.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count == 1 { title } else { format!("{title} ({count})") }
        };
        let has_paths = cx.level.paths().next().is_some();
        let mut objects =
            Vec::from_iter(cx.level.objects.iter().filter(|(_, it)| it.get::<Path>().is_none()));
        objects.shared_sort_by_key(|(id, _)| plan.span(*id).map_or(u32::MAX, |span| span.start));
        for (id, object) in objects {
            let title = unique(describe(object, cx.tuning));
            let paths = if has_paths { object.paths() } else { Vec::new() };
            for (place, (path, role)) in paths.into_iter().enumerate() {
                let label = format!("{title}: {role}");
                let own = cx.level.path(Some(path)).filter(|path| !is_automatic(&path.name));
                let follower = all.followers.entry(path);
                follower
                    .and_modify(|first| {
                        own.into_iter().for_each(|it| first.label = it.name.to_string())
                    })
                    .or_insert(Follower { id, label, place });
            }
            all.titles.insert(id, title);
        }
        for (id, path) in cx.level.paths() {
            let title = match all.followers.get(&id).filter(|_| is_automatic(&path.name)) {
                Some(follower) => follower.label.clone(),
                None if path.name.is_empty() => "Path".to_owned(),
                None => path.name.to_string(),
            };
            all.titles.insert(id, unique(title));
        }
        all
    }

    pub fn of(&self, object: Id) -> &str {
        self.titles.get(&object).map_or("", String::as_str)
    }
}
