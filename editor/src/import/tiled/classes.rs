//! The classes of a Tiled project, whose members are the defaults of whatever has the class.

use super::node::{Read, Tree};
use crate::import::map::{Draft, Properties};
use crate::import::{extension, read_text};
use std::collections::BTreeMap;
use std::path::Path;

/// How many folders above a map its project is looked for.
const HIGHEST: usize = 3;

#[derive(Default)]
pub struct Classes(BTreeMap<String, Properties>);

impl Classes {
    /// Those of the nearest project. One that cannot be read is listed, and has none.
    pub fn round(map: &Path, draft: &mut Draft) -> Self {
        let in_folder = |folder: &Path| {
            let mut files = draft.storage.children(&folder.join(".")).into_iter();
            files.find(|file| extension(file) == "tiled-project")
        };
        let Some(project) = map.ancestors().skip(1).take(HIGHEST + 1).find_map(in_folder) else {
            return Self::default();
        };
        Self::read(&project, draft).unwrap_or_else(|error| {
            draft.warn(map, format!("its classes' defaults are left out: {error}"));
            Self::default()
        })
    }

    fn read(project: &Path, draft: &Draft) -> Read<Self> {
        let text = read_text(draft.storage, project)?;
        let tree = Tree::parse(project, &text)?;
        let classes = tree.root(project).list(&[], "propertyTypes").into_iter().map(|class| {
            let members = class.list(&[], "members").into_iter();
            (
                class.string("name"),
                members.map(|it| (it.string("name"), it.string("value"))).collect(),
            )
        });
        Ok(Self(classes.collect()))
    }

    /// Some properties, over the defaults of a class.
    pub fn under(&self, class: &str, own: Properties) -> Properties {
        self.0.get(class).cloned().into_iter().flatten().chain(own).collect()
    }
}
