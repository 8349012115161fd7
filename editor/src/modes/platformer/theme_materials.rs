//! The built-in themes' ground as materials, so that one level can have several of them.

use crate::words::capitalised;
use std::sync::LazyLock;
use triptych_core::base::format::from_ron;
use triptych_core::base::id::Id;
use triptych_core::games::platformer::{THEMES, Theme};
use triptych_core::model::material::Material;

pub fn theme_materials() -> &'static [(Id, Material)] {
    static ALL: LazyLock<[(Id, Material); THEMES.len()]> = LazyLock::new(|| {
        THEMES.map(|Theme(name)| {
            let text = include_str!("theme_material.ron").replace("THEME", name);
            let material: Material = from_ron(name, &text).expect("a test reads it");
            (Id::named(name), Material { name: capitalised(name).into(), ..material })
        })
    });
    &*ALL
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_core::schema::Asset;
    use triptych_player::pack::assets::Assets;

    #[test]
    fn each_is_cut_from_its_own_theme() {
        for (id, material) in theme_materials() {
            assert_eq!(material.tileset.picture, format!("theme_{id}"));
            assert!(Assets::is_built_in(Asset::Picture, &material.tileset.picture));
            assert!(material.rules.iter().all(|rule| rule.pattern[1].1.passes(Some(*id))));
        }
    }
}
