//! Makes a game of levels, whose numbers say how they lead to each other.

use super::links::{Links, role};
use super::{AREA, Mission, cast, cell_of, fixtures};
use crate::import::{Imported, stem};
use crate::project::document::Document;
use triptych_core::base::grid::Area;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::objects::Portal;
use triptych_core::games::platformer::{self, Movement, PlatformerSettings, THEMES};
use triptych_core::model::game::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::terrain::CELL;
use triptych_core::{IVec2, SmolStr, Vec2, ivec2};

const MAIN_HUB: u32 = 1;
const FINALE: u32 = 199;
/// The original's screen, in cells.
const SCREEN: IVec2 = ivec2(10, 8);

/// One screen, along a side that does not scroll and has nothing beyond it.
fn size(world: &Mission) -> IVec2 {
    let places = world
        .objects
        .iter()
        .flat_map(|mover| mover.ends)
        .chain(world.starts.first().map(|start| start.0));
    let used = AREA.cells().filter(|cell| world.icon(*cell) != -1).chain(places.map(cell_of));
    let used = used.map(Area::of).fold(Area::default(), Area::union).max;
    IVec2::from_array([0, 1].map(|axis| {
        if world.fixed[axis] && used[axis] <= SCREEN[axis] + 2 {
            used[axis].max(SCREEN[axis])
        } else {
            AREA.max[axis]
        }
    }))
}

fn level(
    world: &Mission,
    links: &Links,
    blank: &Level,
    warn: &mut dyn FnMut(String),
    rng: &mut Rng,
) -> Level {
    let theme = world.backdrop.rem_euclid(THEMES.len() as i32) as usize;
    let mut settings = PlatformerSettings {
        role: role(world),
        all_treasure: true,
        ..PlatformerSettings::default()
    };
    THEMES[theme].dress(&mut settings);
    if world.music == 0 {
        settings.tune = SmolStr::default();
    }
    if world.number() == Some(MAIN_HUB) {
        settings.next = links.file(FINALE);
    }
    settings.finale = matches!(world.number(), Some(MAIN_HUB | FINALE)) && settings.next.is_empty();
    let mut level = Level { settings: Settings::Platformer(settings), ..blank.clone() };
    fixtures::place(world, links, theme, &mut level, warn, rng);
    cast::place(world, &mut level, warn, rng);
    level.resize(size(world).as_vec2() * CELL, Vec2::ZERO);
    match level.all::<Portal>().filter(|(_, portal)| portal.to.is_empty()).count() {
        0 => {}
        count => warn(format!(
            "{count} portals lead nowhere, since their levels were not imported with it"
        )),
    }
    level
}

pub fn game(worlds: &[Mission], title: &str, rng: &mut Rng) -> Imported<Document> {
    let mut document = Document::empty(Kind::Platformer, title, rng);
    document.game_mut().tuning = Tuning::Platformer(platformer::Tuning {
        movement: Movement::classic(),
        ..Default::default()
    });
    let blank = |world: &Mission| {
        let name =
            world.number().map_or_else(|| stem(&world.file), |number| format!("World {number:03}"));
        Level::new(&name, Settings::Platformer(PlatformerSettings::default()))
    };
    let files: Vec<_> =
        worlds.iter().map(|world| document.add_level(blank(world), usize::MAX)).collect();
    let mut warnings = vec!["the original's art and music are not carried over: its tiles, backdrops and tunes become our themes".to_owned()];
    for (world, file) in worlds.iter().zip(&files) {
        let kin = worlds.iter().zip(&files).filter(|(sibling, _)| {
            (sibling.file.parent(), sibling.is_text) == (world.file.parent(), world.is_text)
        });
        let levels = kin
            .filter_map(|sibling| {
                Some((sibling.0.number().filter(|number| *number < 1000)?, sibling))
            })
            .collect();
        let links = Links { this_level: world.number().unwrap_or(0).min(1000), levels };
        let warn = &mut |warning| warnings.push(format!("{}: {warning}", world.file.display()));
        if let Some(target) = document.level_mut(file) {
            *target = level(world, &links, target, warn, rng);
            if !world.title.is_empty() {
                target.name = world.title.as_str().into();
            }
        }
    }
    Imported { value: document, warnings }
}
