//! Whole gestures, scripted on a session with no window.

use super::*;
use crate::project::Project;
use crate::project::document::{Document, FileContents};
use crate::session::{Brush, Selection, Snippet, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use triptych_core::base::rng::Rng;
use triptych_core::games::shooter::objects::{Boss, Formation, Heading};
use triptych_core::model::path::{End, Path};
use triptych_core::{SmolStr, vec2};

type Xy = (f32, f32);

struct Hand {
    session: EditSession,
    tool: Box<dyn Tool>,
    pointer: Pointer,
}

impl Hand {
    fn new() -> Self {
        let mut rng = Rng::new(1);
        let mut document = Document::template(Kind::Shooter, "Test", &mut rng);
        document.level_mut("room-1.ron").unwrap().objects = Default::default();
        let pointer = Pointer { pixel: 1.0, ..Pointer::default() };
        let mut session = EditSession::new(Project::new(document), None, rng);
        session.paint_cells = crate::modes::of(Kind::Shooter).paint_cells(session.brush_size);
        Self { session, tool: ToolKind::Select.tool(Kind::Shooter), pointer }
    }

    fn take(&mut self, kind: ToolKind) -> &mut Self {
        self.tool.finish(&mut self.session);
        self.tool = kind.tool(Kind::Shooter);
        self
    }

    fn take_brush(&mut self, label: &str) -> &mut Self {
        let preset = Object::presets(self.session.tuning())
            .into_iter()
            .find(|preset| preset.label == label)
            .unwrap();
        self.session.brush = Some(Brush::Preset(Box::new(preset.object)));
        self
    }

    fn at(&self, place: Xy) -> Pointer {
        Pointer { at: place.into(), ..self.pointer }
    }

    fn pull(&mut self, from: Xy, to: Xy) -> &mut Self {
        let (from, to) = (self.at(from), self.at(to));
        self.tool.press(&mut self.session, from);
        self.tool.drag(&mut self.session, to);
        self
    }

    fn drag(&mut self, from: Xy, to: Xy) -> &mut Self {
        let last = self.pull(from, to).at(to);
        if self.tool.release(&mut self.session, last) == Then::Select {
            self.take(ToolKind::Select);
        }
        self
    }

    fn click(&mut self, places: &[Xy]) -> &mut Self {
        places.iter().for_each(|place| _ = self.drag(*place, *place));
        self
    }

    fn holding(&mut self, keys: Pointer, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let plain = std::mem::replace(&mut self.pointer, keys);
        act(self).pointer = plain;
        self
    }

    fn draw(&mut self, places: &[Xy]) -> &mut Self {
        self.session.selection = Selection::default();
        self.take(ToolKind::Path).click(places).take(ToolKind::Select)
    }

    fn all<T: triptych_core::model::object::Placed>(&self) -> Vec<(Id, &T)> {
        self.session
            .level()
            .unwrap()
            .objects
            .iter()
            .filter_map(|(id, object)| Some((id, object.get()?)))
            .collect()
    }

    fn path(&self) -> &Path {
        self.all()[0].1
    }

    fn points(&self) -> Vec<Xy> {
        self.path().points.iter().map(|point| point.at.into()).collect()
    }

    fn enemies(&self) -> Vec<Xy> {
        let places = self
            .all::<Formation>()
            .into_iter()
            .flat_map(|(_, ranks)| ranks.filled().map(|(slot, _)| ranks.place(slot).into()));
        places.collect()
    }

    fn bytes(&self) -> Vec<(SmolStr, Vec<u8>)> {
        self.session
            .project
            .entries()
            .into_iter()
            .map(|(name, entry)| (name, entry.to_bytes().unwrap().to_vec()))
            .collect()
    }

    /// A boss that enters along a path, both selected.
    fn with_boss_on_a_path() -> Self {
        let mut hand = Self::new();
        let path = hand.draw(&ARCH).all::<Path>()[0].0;
        hand.session.add(Id::named("boss"), Boss { entry: Some(path), ..Boss::default() }.into());
        hand.session.commit("boss");
        hand
    }
}

const ARCH: [Xy; 3] = [(96.0, 296.0), (200.0, 96.0), (400.0, 200.0)];
const SHIFT: Pointer = Pointer {
    at: Vec2::ZERO,
    pixel: 1.0,
    shift: true,
    alt: false,
    ctrl: false,
    time: 0.0,
    double: false,
    on_grid: false,
};
const ALT: Pointer = Pointer { shift: false, alt: true, ..SHIFT };
const TWICE: Pointer = Pointer { shift: false, double: true, ..SHIFT };

#[test]
fn a_path_is_clicked_out_snapped_and_is_one_undo_step() {
    let mut hand = Hand::new();
    hand.take(ToolKind::Path).click(&[(98.0, 297.0), (500.0, 500.0)]);
    hand.tool.step_back(&mut hand.session);
    hand.holding(SHIFT, |hand| hand.click(&[(201.0, 95.0)]))
        .holding(ALT, |hand| hand.click(&[(-0.4, 203.0)]));
    hand.drag((600.0, 200.0), (640.0, 200.0)).take(ToolKind::Select);
    assert_eq!(hand.points(), [(96.0, 296.0), (200.0, 96.0), (0.0, 203.0), (600.0, 200.0)]);
    assert!(hand.path().points[1].corner && !hand.path().points[0].corner);
    assert_eq!(hand.path().handles(3), [vec2(-40.0, 0.0), vec2(40.0, 0.0)]);
    hand.session.undo();
    assert!(hand.all::<Path>().is_empty() && hand.session.project.history.undo_label().is_none());
}

#[test]
fn clicking_the_first_point_closes_a_path_and_the_last_takes_it_up_again() {
    let mut hand = Hand::new();
    hand.draw(&ARCH).take(ToolKind::Path).click(&[ARCH[2], (304.0, 400.0), ARCH[0]]);
    assert_eq!(
        (hand.points().len(), hand.path().closed, hand.path().end, hand.tool.kind()),
        (4, true, End::Loop, ToolKind::Select)
    );
}

#[test]
fn escape_restores_what_a_gesture_has_changed() {
    let mut hand = Hand::new();
    let before = hand.draw(&ARCH).bytes();
    assert_ne!(hand.pull(ARCH[1], (300.0, 40.0)).bytes(), before);
    abort(&mut hand.tool, &mut hand.session);
    assert_eq!(hand.drag((700.0, 40.0), (700.0, 40.0)).bytes(), before);
}

#[test]
fn handles_of_a_smooth_point_stay_in_line_unless_shift_parts_them() {
    let mut hand = Hand::new();
    let tip = |hand: &Hand| handle_tips(hand.path(), 1, 1.0)[1].unwrap().into();
    let from = tip(hand.draw(&ARCH).click(&[ARCH[1]]));
    let [back, out] = hand.drag(from, (280.0, 96.0)).path().handles(1);
    assert_eq!((out, back.normalize()), (vec2(80.0, 0.0), Vec2::NEG_X));
    hand.holding(SHIFT, |hand| hand.drag((280.0, 96.0), (200.0, 160.0)));
    assert_eq!(
        (hand.path().handles(1), hand.path().points[1].corner),
        ([back, vec2(0.0, 64.0)], true)
    );
}

#[test]
fn a_double_click_inserts_on_a_segment_or_makes_a_corner() {
    let mut hand = Hand::new();
    hand.draw(&[(96.0, 96.0), (296.0, 96.0)])
        .holding(TWICE, |hand| hand.drag((200.0, 98.0), (200.0, 162.0)));
    assert_eq!(hand.points(), [(96.0, 96.0), (200.0, 160.0), (296.0, 96.0)]);
    assert!(hand.holding(TWICE, |hand| hand.click(&[(200.0, 160.0)])).path().points[1].corner);
}

#[test]
fn several_points_move_flip_rotate_scale_and_reverse_together() {
    let boxed = || {
        let mut hand = Hand::new();
        hand.draw(&ARCH).drag((150.0, 30.0), (450.0, 250.0));
        hand
    };
    let after = |act: &dyn Fn(&mut Hand)| {
        let mut hand = boxed();
        act(&mut hand);
        assert_eq!(hand.points()[0], ARCH[0]);
        hand.points()[1..].to_vec()
    };
    assert_eq!(
        after(&|hand| _ = hand.drag(ARCH[1], (216.0, 104.0))),
        [(216.0, 104.0), (416.0, 208.0)]
    );
    assert_eq!(
        after(&|hand| hand.session.turn_selection(Turn::FlipAcross)),
        [(400.0, 96.0), (200.0, 200.0)]
    );
    assert_eq!(
        after(&|hand| hand.session.turn_selection(Turn::Clockwise)),
        [(352.0, 48.0), (248.0, 248.0)]
    );
    assert_eq!(
        after(&|hand| _ = hand.drag((300.0, 58.0), (500.0, 150.0))),
        [(352.0, 48.0), (248.0, 248.0)]
    );
    assert_eq!(
        after(&|hand| _ = hand.drag((416.0, 216.0), (616.0, 320.0))),
        [(200.0, 96.0), (600.0, 304.0)]
    );
    assert_eq!(after(&|hand| hand.session.reverse()), [ARCH[2], ARCH[1]]);
    assert_eq!(after(&|hand| hand.session.delete_selection()), []);
}

#[test]
fn a_path_is_split_and_joined_again_and_its_boss_still_follows_it() {
    let mut hand = Hand::with_boss_on_a_path();
    let (id, whole) = (hand.all::<Path>()[0].0, hand.points());
    hand.session.selection = Selection::of_points([(id, 1)]);
    hand.session.cut_path().unwrap();
    assert_eq!(Vec::from_iter(hand.all::<Path>().iter().map(|(_, it)| it.points.len())), [2, 2]);
    hand.session.selection =
        Selection::of(Vec::from_iter(hand.all::<Path>().iter().map(|it| it.0)));
    hand.session.join_paths().unwrap();
    assert_eq!((hand.points(), hand.all::<Boss>()[0].1.entry), (whole, Some(id)));
}

#[test]
fn a_formation_is_dragged_out_and_its_corner_adds_more() {
    let mut hand = Hand::new();
    hand.take_brush("Pebble").take(ToolKind::Rectangle).drag((96.0, 96.0), (270.0, 190.0));
    assert_eq!((hand.enemies().len(), hand.enemies()[0]), (6, (124.0, 120.0)));
    hand.drag((264.0, 192.0), (380.0, 240.0));
    assert_eq!((hand.enemies().len(), hand.enemies()[0]), (15, (124.0, 120.0)));
    assert_eq!(hand.click(&[(392.0, 168.0)]).all::<Formation>()[0].1.heading, Heading::Left);
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_paints_what_its_preview_showed() {
    let mut hand = Hand::new();
    hand.take_brush("Pebble").take(ToolKind::Brush);
    let ghost = hand.tool.preview(&hand.session, hand.at((97.0, 95.0))).ghost.unwrap();
    hand.drag((97.0, 95.0), (390.0, 95.0));
    assert_eq!(hand.enemies(), [96.0, 152.0, 208.0, 264.0, 320.0, 376.0].map(|x| (x, 96.0)));
    assert_eq!(
        ghost.objects.iter().next().unwrap().1.get::<Formation>().unwrap().at,
        vec2(96.0, 96.0)
    );
}

#[test]
fn line_fill_eraser_and_capture_work_slot_by_slot() {
    let mut hand = Hand::new();
    hand.take_brush("Pebble").take(ToolKind::Rectangle).drag((0.0, 0.0), (168.0, 144.0));
    hand.take_brush("Iron").take(ToolKind::Line).drag((28.0, 24.0), (140.0, 120.0));
    hand.take_brush("Ember")
        .take(ToolKind::Fill)
        .click(&[(140.0, 24.0)])
        .take(ToolKind::Eraser)
        .click(&[(28.0, 120.0)]);
    assert_eq!(hand.all::<Formation>()[0].1.painted, ["abb", "cab", ".ca"]);
    let captured = Capture { from: vec2(84.0, 72.0) }.release(&hand.session, hand.at((84.0, 72.0)));
    assert_eq!(captured, hand.take_brush("Iron").session.brush);
}

#[test]
fn a_boss_copied_with_its_path_follows_the_copy() {
    let mut hand = Hand::with_boss_on_a_path();
    let snippet = Snippet::from_text(&hand.session.copy().unwrap().to_text()).unwrap();
    hand.session.paste(&snippet, vec2(24.0, 0.0)).unwrap();
    let level = hand.session.level().unwrap();
    let mut ends: Vec<_> = hand
        .all::<Boss>()
        .iter()
        .map(|(_, boss)| level.path(boss.entry).unwrap().last().unwrap().x as i32)
        .collect();
    ends.sort();
    assert_eq!(ends, [400, 424]);
}

#[test]
fn pasting_into_another_game_brings_the_enemies_and_weapons_that_it_lacks() {
    let (mut from, mut to) = (Hand::new(), Hand::new());
    from.take_brush("Crystal").take(ToolKind::Brush).click(&[(100.0, 100.0)]);
    let tuning = &mut to.session.project.history.edit().game_mut().tuning;
    tuning.library_mut("enemy").unwrap().delete(Id::named("crystal"));
    tuning.library_mut("weapon").unwrap().delete(Id::named("fan"));
    to.session
        .paste(&Snippet::from_text(&from.session.copy().unwrap().to_text()).unwrap(), Vec2::ZERO)
        .unwrap();
    assert_eq!((to.session.tuning(), to.enemies()), (from.session.tuning(), from.enemies()));
}

#[test]
fn dragging_a_boss_takes_its_path_and_deleting_the_path_leaves_the_boss_in_place() {
    let mut hand = Hand::with_boss_on_a_path();
    assert_eq!(hand.drag((440.0, 240.0), (480.0, 240.0)).points()[0], (136.0, 296.0));
    hand.click(&[(136.0, 296.0)]).session.selection.points.clear();
    hand.session.delete_selection();
    let boss = hand.all::<Boss>()[0].1;
    assert_eq!((boss.entry, boss.at), (None, vec2(440.0, 200.0)));
}

#[test]
fn growing_left_and_up_shifts_everything_together() {
    let mut hand = Hand::with_boss_on_a_path();
    hand.take_brush("Pebble")
        .take(ToolKind::Brush)
        .click(&[(600.0, 400.0)])
        .session
        .resize_level(vec2(900.0, 650.0), Vec2::ONE);
    assert_eq!(
        (hand.points()[0], hand.enemies()[0], hand.all::<Boss>()[0].1.at),
        ((196.0, 346.0), (700.0, 450.0), vec2(500.0, 226.0))
    );
    assert_eq!(
        triptych_core::schema::places(&*hand.session.level().unwrap().settings)[0],
        vec2(500.0, 610.0)
    );
}

#[test]
fn a_drag_that_is_settled_and_undone_is_not_resumed() {
    let mut hand = Hand::new();
    hand.draw(&ARCH).pull(ARCH[1], (300.0, 40.0));
    hand.tool.finish(&mut hand.session);
    hand.session.undo();
    hand.session.undo();
    let pointer = hand.at((310.0, 50.0));
    hand.tool.drag(&mut hand.session, pointer);
    hand.tool.release(&mut hand.session, pointer);
    assert_eq!(
        (hand.bytes(), hand.session.selection.clone()),
        (Hand::new().bytes(), Selection::default())
    );
}

impl Hand {
    fn edit_at_random(&mut self, rng: &mut Rng) {
        let mut place = || (rng.between(-50.0, 850.0), rng.between(-50.0, 650.0));
        let (from, to, third) = (place(), place(), place());
        self.pointer = Pointer {
            shift: rng.one_in(5),
            alt: rng.one_in(3),
            double: rng.one_in(6),
            pixel: rng.between(0.2, 9.0),
            ..self.pointer
        };
        let presets = Object::presets(self.session.tuning());
        let session = &mut self.session;
        match rng.below(40) {
            0..20 => {
                self.take_brush(&rng.pick(&presets).unwrap().label)
                    .take(*rng.pick(ToolKind::of(Kind::Shooter)).unwrap());
                self.drag(from, to).click(&[third]).drag(to, from).take(ToolKind::Select);
            }
            20..26 => _ = self.drag(from, to).drag(third, from),
            26 | 27 => session.turn_selection(
                *rng.pick(&[Turn::FlipAcross, Turn::FlipDown, Turn::Clockwise]).unwrap(),
            ),
            28 => session.reverse(),
            29 => session.toggle_corners(),
            30 | 31 => session.delete_selection(),
            32 => session.nudge(Vec2::X, false),
            33 => {
                if let Some(snippet) = session.copy() {
                    session.paste(&snippet, from.into()).unwrap();
                }
                session.commit("paste");
            }
            34 => session.new_level(),
            35 => session.duplicate_level(),
            36 => session.delete_level(),
            37 => {
                session.resize_level(vec2(400.0, 400.0) + Vec2::from(from).abs().round(), Vec2::ONE)
            }
            38 => {
                if let Some(name) = rng.pick(&session.document().game.levels.clone()) {
                    session.move_level(name, 0).unwrap();
                }
            }
            _ => {
                if let Some(level) = session.edit_level() {
                    level.name = format!("a/b: \"{}\"", from.0).into();
                }
                session.commit("rename");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_thousand_random_edits_undo_and_redo_to_the_same_bytes_and_reopen_equal(seed: u64) {
        let (mut hand, mut rng) = (Hand::new(), Rng::new(seed));
        let first = hand.bytes();
        for edit in 0..1000 {
            hand.edit_at_random(&mut rng);
            if let Some(level) = hand.session.level().filter(|_| edit % 10 == 0).cloned().map(FileContents::Level) {
                prop_assert_eq!(FileContents::parse("level.ron", "", level.to_bytes().unwrap()), level);
            }
        }
        let (last, mut steps) = (hand.bytes(), 0);
        while hand.session.project.history.undo_label().is_some() {
            hand.session.undo();
            steps += 1;
        }
        prop_assert!(steps > 500);
        prop_assert_eq!(hand.bytes(), first);
        (0..steps).for_each(|_| hand.session.redo());
        prop_assert_eq!(hand.bytes(), last);

        let folder = tempfile::tempdir().unwrap();
        hand.session.project.save_as(&crate::project::storage::Disk, folder.path()).unwrap();
        prop_assert_eq!(Project::open(&crate::project::storage::Disk, folder.path()).unwrap().0.entries(), hand.session.project.entries());
    }
}

#[test]
fn both_ends_of_a_symmetric_path_are_deleted_and_nothing_more() {
    let (mut hand, id) = (Hand::new(), Id::named("p"));
    let points = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| vec2(400.0 + 50.0 * x, 100.0));
    let mut path = Path::through(points.map(triptych_core::model::path::Point::corner));
    path.drawing.symmetric = true;
    hand.session.add(id, path.into());
    hand.session.commit("path");
    hand.session.selection.points.extend([(id, 0), (id, 4)]);
    hand.session.delete_selection();
    assert_eq!(hand.points(), [350.0, 400.0, 450.0].map(|x| (x, 100.0)));
}

#[test]
fn a_phase_that_is_edited_in_two_bosses_leaves_each_its_own_phases() {
    use triptych_core::games::shooter::objects::Phase;
    let boss = |froms: &[f32]| {
        let phases = froms.iter().map(|&from| Phase { from, ..Phase::default() }).collect();
        Object::from(Boss { phases, ..Boss::default() })
    };
    let mut other = boss(&[100.0, 60.0, 20.0]);
    other.adopt(&boss(&[100.0]), &boss(&[90.0]));
    assert_eq!(other, boss(&[90.0, 60.0, 20.0]));
}

#[test]
fn a_wave_that_is_cut_and_pasted_still_leads_the_next() {
    let (mut session, [a, b]) = (Hand::new().session, ["a", "b"].map(Id::named));
    [a, b].into_iter().for_each(|id| session.add(id, Formation::default().into()));
    session.chain(b, a).unwrap();
    session.selection = Selection::of([a]);
    let snippet = session.copy().unwrap();
    session.delete_selection();
    session.paste(&snippet, Vec2::ZERO).unwrap();
    let next = session.level().unwrap().objects.get(b).unwrap();
    assert_eq!(crate::session::waves::leader(next), Some(a));
}

#[test]
fn a_formation_that_is_erased_lets_go_of_the_wave_after_it() {
    let (mut hand, [a, b]) = (Hand::new(), ["a", "b"].map(Id::named));
    for (id, x) in [(a, 100.0), (b, 400.0)] {
        hand.session.add(id, Formation::of_one(Id::named("pebble"), vec2(x, 100.0)).into());
    }
    hand.session.chain(b, a).unwrap();
    let objects =
        &hand.take(ToolKind::Eraser).click(&[(100.0, 100.0)]).session.level().unwrap().objects;
    assert_eq!((objects.len(), crate::session::waves::leader(objects.get(b).unwrap())), (1, None));
}

#[test]
fn an_enemy_that_differs_from_its_namesake_is_pasted_beside_it() {
    let (mut from, mut to) = (Hand::new(), Hand::new());
    from.take_brush("Crystal").take(ToolKind::Brush).click(&[(100.0, 100.0)]);
    let game = from.session.project.history.edit().game_mut();
    game.id = Some(Id::named("other"));
    game.tuning
        .library_mut("enemy")
        .unwrap()
        .entry_mut(Id::named("crystal"))
        .unwrap()
        .rename("Mine");
    to.session.paste(&from.session.copy().unwrap(), Vec2::ZERO).unwrap();
    let enemy = to.all::<Formation>()[0].1.enemies[0].unwrap();
    assert_eq!(to.session.tuning().entry("enemy", enemy).unwrap().name(), "Mine");
}
