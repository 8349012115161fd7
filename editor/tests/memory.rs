//! The memory that history takes. It is alone here, so that no other test's is counted.

use peak_alloc::PeakAlloc;
use triptych::project::Project;
use triptych::project::document::Document;
use triptych::project::history::BUDGET;
use triptych::session::{EditSession, Selection};
use triptych::tools::{Pointer, ToolKind};
use triptych_core::base::limits;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::objects::Treasure;
use triptych_core::model::kind::Kind;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::{Vec2, ivec2};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The megabytes that are still held after the work.
fn kept_by(work: impl FnOnce()) -> usize {
    let before = HEAP.current_usage();
    work();
    HEAP.current_usage().saturating_sub(before) >> 20
}

fn paint_a_thousand_strokes(session: &mut EditSession) {
    let mut tool = ToolKind::Brush.tool(Kind::Platformer);
    for y in 0..1000 {
        let at = |x: i32| Pointer {
            at: CELLS.centre(ivec2(y * 37 % 990 + x, y)),
            on_grid: true,
            ..Pointer::default()
        };
        tool.press(session, at(0));
        tool.drag(session, at(4));
        tool.release(session, at(4));
    }
}

#[test]
fn a_step_costs_what_it_changes_and_history_keeps_to_its_budget() {
    let mut rng = Rng::new(1);
    let mut session = EditSession::new(
        Project::new(Document::template(Kind::Platformer, "", &mut rng)),
        None,
        rng.clone(),
    );
    let level = session.edit_level().unwrap();
    level.resize(Vec2::splat(1000.0 * CELL), Vec2::ZERO);
    (0..1000).for_each(|y| level.terrain.set_row(y, &[Terrain::Water; 1000]));
    while level.objects.len() < limits::OBJECTS {
        level
            .objects
            .insert(triptych_core::base::id::Id::random(&mut rng), Treasure::default().into());
    }
    let ids = level.objects.ids();
    session.commit("fill");

    assert!(kept_by(|| paint_a_thousand_strokes(&mut session)) < 20);
    let cells = session.level().unwrap().terrain.grid().iter();
    assert_eq!(cells.filter(|(_, terrain)| *terrain == Terrain::Solid).count(), 5000);

    session.selection = Selection::of([ids[77]]);
    assert!(kept_by(|| (0..1000).for_each(|_| session.nudge(Vec2::X, true))) < 10);

    session.selection = Selection::of(ids);
    assert!(kept_by(|| (0..20).for_each(|_| session.nudge(Vec2::X, true))) < 150);
    let more = kept_by(|| (0..80).for_each(|_| session.nudge(Vec2::X, true)));
    assert!(more < BUDGET >> 20, "{more} MB");
    let mut steps = 0;
    while session.project.history.undo().is_some() {
        steps += 1;
    }
    assert!((20..100).contains(&steps), "{steps} steps are kept");
}
