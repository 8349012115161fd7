//! The screens, driven as a player drives them.

mod mishaps;
mod presentation;
mod touch;

use super::flow::Flow;
use super::flows::stars::{Page, Rewards, StarsFlow};
use super::screens::Screens;
use super::stack::Place;
use super::*;
use crate::input::InputEvent;
use crate::pack::Files;
use crate::saves::Disk;
use std::any::Any;
use std::path::Path;
use triptych_core::games::stars::{self, Broom, EARTH_BUTTON, buttons};
use triptych_core::model::game;
use triptych_core::model::kind::Kind;
use triptych_core::scene::Item;
use triptych_core::sim::simulation::Status;

/// One shot wins it.
const EASY: &str = r#"(format: 1, settings: Shooter(speed: 0.0, fire_one_in: 0),
    objects: {"a": Formation(at: (400.0, 400.0), columns: 1, rows: 1)})"#;
/// Lost on the first tick.
const DOOMED: &str =
    r#"(format: 1, settings: Shooter(), objects: {"a": Formation(at: (400.0, 560.0))})"#;

fn package(about: &str, levels: &[&str]) -> Package {
    let names: Vec<String> = (0..levels.len()).map(|index| format!("{index}.ron")).collect();
    let game = format!("(format: 1, about: ({about}), levels: {names:?}, tuning: Shooter())");
    let files = names
        .into_iter()
        .zip(levels.iter().copied())
        .chain([(Game::FILE.to_owned(), game.as_str())]);
    Package::new(Files(files.map(|(name, text)| (name, text.as_bytes().into())).collect())).unwrap()
}

fn frontend(about: &str, levels: &[&str]) -> Frontend {
    Frontend::in_memory(package(about, levels))
}

fn on_disk(package: Package, folder: &Path) -> Frontend {
    Frontend::new(package, Vec::new(), Box::new(Disk(folder.into())), Setup::default())
}

impl Frontend {
    pub(super) fn screens<F: Flow>(&mut self) -> (&mut Screens<F>, &mut Context) {
        ((&mut *self.screens as &mut dyn Any).downcast_mut().unwrap(), &mut self.cx)
    }

    fn stars_place(&mut self) -> &mut Place<Page> {
        &mut self.screens::<StarsFlow>().0.stack.top.place
    }

    fn credits(&mut self) -> u32 {
        let (screens, cx) = self.screens::<StarsFlow>();
        screens.flow.credits(cx)
    }

    fn row_centre(&self, row: usize) -> triptych_core::Vec2 {
        self.menu().rect(row, self.cursor()).unwrap().centre()
    }

    fn is_asking(&self) -> bool {
        self.menu().card.is_some_and(|card| card.heading.ends_with('?'))
    }

    /// Each key comes after a look at the screen, which takes no time in the game.
    pub(super) fn tap(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.look().mash(key));
        self.look()
    }

    fn look(&mut self) -> &mut Self {
        self.guard = Default::default();
        self
    }

    /// With no pause at all.
    fn mash(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.handle_event(InputEvent::Key(key.into(), true));
            self.handle_event(InputEvent::Key(key.into(), false));
        }
        self
    }

    #[track_caller]
    fn point_at(&mut self, label: &str) -> &mut Self {
        let row = self.rows().iter().position(|row| row.label == label && row.enabled);
        let row = row.unwrap_or_else(|| panic!("no {label} among {:?}", self.rows()));
        self.screens.respond(Gesture::Point(row), &mut self.cx);
        self
    }

    #[track_caller]
    pub(super) fn choose(&mut self, label: &str) -> &mut Self {
        self.point_at(label).tap("Enter")
    }

    pub(super) fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.advance(1.0, &mut Mixer::silent()));
        self
    }

    fn on(&self) -> String {
        self.rows()[self.cursor()].label.to_string()
    }

    fn grey(&self) -> Vec<String> {
        self.rows().into_iter().filter(|row| !row.enabled).map(|row| row.label.into()).collect()
    }

    pub(super) fn words(&self) -> Vec<String> {
        let words =
            |item| if let Item::Text(text) = item { Some(text.text.to_string()) } else { None };
        self.scene().items.into_iter().filter_map(words).collect()
    }

    pub(super) fn says(&self, part: &str) -> bool {
        self.words().iter().any(|words| words.contains(part))
    }

    pub(super) fn tick(&self) -> u32 {
        self.run().unwrap().world().tick()
    }
}

#[test]
fn the_title_menu_wraps_round_and_shows_the_high_scores() {
    let mut frontend = frontend("", &[EASY]);
    assert_eq!(frontend.choose("High scores").screen(), Some(&Screen::Scores(None)));
    frontend.tap("Escape ArrowDown");
    let visited =
        ["ArrowDown", "ArrowDown", "ArrowDown", "PadUp"].map(|key| frontend.tap(key).on());
    assert_eq!(visited, ["Options", "Quit", "Play", "Quit"]);
    assert!(frontend.tap("Enter").wants_to_quit());
}

#[test]
fn escape_freezes_play_on_continue_with_a_way_to_the_title() {
    let mut frontend = frontend("", &[EASY]);
    frontend.tap("Enter").wait(10).tap("Escape").wait(50);
    assert_eq!((frontend.tick(), frontend.on(), frontend.grey()), (10, "Continue".into(), vec![]));
    assert_eq!(frontend.tap("Enter").wait(5).tick(), 15);
    frontend.tap("Escape").choose("Back to title").tap("ArrowDown Enter");
    assert_eq!(frontend.screen(), Some(&Screen::Title));
}

#[test]
fn restart_asks_first_and_begins_the_game_again() {
    let mut frontend = frontend("", &[EASY, EASY]);
    frontend.tap("Enter Space").wait(200).tap("Escape").choose("Restart");
    assert!(frontend.is_asking());
    let world = frontend.choose("Start over").wait(2).run().unwrap().world();
    assert_eq!((world.tick(), world.score()), (2, 0));
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut frontend = frontend("", &[EASY]);
    frontend.tap("Enter").handle_event(InputEvent::Key("Space".into(), true));
    frontend.handle_event(InputEvent::FocusLost);
    assert_eq!(frontend.screen(), Some(&Screen::Paused));
    assert_eq!(frontend.tap("Enter").wait(60).run().unwrap().world().score(), 0);
}

#[test]
fn speed_does_not_depend_on_the_display() {
    let mut frontend = frontend("", &[EASY]);
    frontend.tap("Enter");
    (0..145).for_each(|_| frontend.advance(60.0 / 144.0, &mut Mixer::silent()));
    assert_eq!(frontend.tick(), 60);
}

#[test]
fn score_and_lives_carry_through_rooms_into_the_next_lap() {
    let mut frontend = frontend("", &[EASY, EASY]);
    frontend.cx.setup.lives = 2;
    frontend.tap("Enter");
    let setups = [(); 2].map(|()| frontend.tap("Space").wait(200).run().unwrap().setup().clone());
    assert_eq!(setups.map(|setup| (setup.lap, setup.score, setup.lives)), [(1, 10, 2), (2, 20, 2)]);
}

#[test]
fn a_game_can_have_a_story_and_an_ending() {
    let mut frontend = frontend(r#"story: "Once.", after_last: Ending, ending: "Fin.""#, &[EASY]);
    assert!(frontend.tap("Enter").says("Once."));
    assert!(frontend.tap("Enter Space").wait(200).says("Fin."));
    assert!(matches!(frontend.tap("Enter").screen(), Some(Screen::NameEntry(_))));
}

#[test]
fn an_invasion_is_told_then_a_name_is_asked_and_the_score_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let open = || on_disk(package("", &[EASY, DOOMED]), folder.path());
    let mut frontend = open();
    assert!(frontend.tap("Enter Space").wait(260).says("The asteroids have invaded the Earth!"));
    assert!(frontend.wait(200).says("Noob"));
    frontend.handle_event(InputEvent::Typed("Zoëxy".into()));
    frontend.handle_event(InputEvent::Erase);
    let words = frontend.tap("Backspace Enter").words();
    assert_eq!(words.iter().filter(|word| *word == "--").count(), 8);

    let mut again = open();
    again.tap("Enter Space").wait(460).tap("Enter");
    assert_eq!(
        (again.screen(), &again.cx.scores.best[..]),
        (Some(&Screen::Scores(Some(1))), &[("Zoë".into(), 10), ("Noob".into(), 10)][..])
    );
}

#[test]
fn a_name_can_be_dialled_on_a_gamepad() {
    let mut frontend = frontend("", &[DOOMED]);
    frontend.tap("PadSouth").wait(260).tap("PadUp PadUp PadRight PadSouth");
    assert_eq!(frontend.cx.scores.best[0].0, "BA");
}

#[test]
fn options_step_by_ten_percent_rebind_keys_and_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let open = || on_disk(package("", &[EASY]), folder.path());
    let mut frontend = open();
    assert_eq!(frontend.settings().music, 50);
    frontend
        .choose("Options")
        .tap("ArrowDown ArrowRight ArrowUp Enter ArrowDown ArrowLeft ArrowDown ArrowRight");
    frontend.tap("ArrowDown ArrowDown Enter ArrowDown ArrowDown Enter KeyJ");

    let mut again = open();
    let settings = again.settings();
    assert_eq!(
        (settings.fullscreen, settings.resolution, settings.music, settings.effects),
        (true, [1280, 720], 40, 100)
    );
    assert_eq!(again.tap("Enter Space").wait(60).run().unwrap().world().status(), Status::Running);
    assert_eq!(again.tap("KeyJ").wait(60).run().unwrap().world().status(), Status::Won);
}

#[test]
fn the_mouse_chooses_rows() {
    let mut frontend = frontend("", &[EASY]);
    frontend.handle_event(InputEvent::Click(frontend.row_centre(2)));
    assert_eq!(frontend.screen(), Some(&Screen::Options));
}

#[test]
fn several_games_open_on_a_chooser() {
    let second = package(r#"title: "Second""#, &[EASY]);
    let mut frontend = Frontend::new(
        package("", &[EASY]),
        vec![second],
        Box::new(Memory::default()),
        Setup::default(),
    );
    assert_eq!(frontend.screen(), Some(&Screen::Chooser));
    assert_eq!(frontend.tap("ArrowDown Enter").game().about.title, "Second");
    assert_eq!(frontend.tap("Escape").on(), "Second");
}

#[test]
fn an_unreadable_level_is_named_on_screen() {
    assert!(frontend("", &["(format: 1 oops"]).tap("Enter").says("0.ron:1:"));
}

#[test]
fn format_1_scores_and_settings_open() {
    let (mut store, package) = (Memory::default(), package("", &[]));
    let settings = r#"(format: 1, fullscreen: true, resolution: (800, 600), music: 30, effects: 70,
        shake_and_flash: false, bindings: {Left: ["KeyQ"], Right: ["KeyE"], Fire: ["KeyW"]})"#;
    store.write("games/efc4755ee816b5a9/settings.ron", settings.as_bytes()).unwrap();
    store
        .write("games/efc4755ee816b5a9/scores.ron", br#"(format: 1, best: [("Noob", 120)])"#)
        .unwrap();
    let frontend = Frontend::new(package, Vec::new(), Box::new(store), Setup::default());
    assert_eq!(frontend.cx.settings.volumes(), [0.3, 0.7]);
    assert_eq!(frontend.cx.scores.best, [("Noob".into(), 120)]);
}

#[test]
fn settings_that_could_not_be_read_are_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games/mine/settings.ron");
    std::fs::create_dir_all(&path).unwrap();
    let mut package = package("", &[EASY]);
    package.game.id = Some(triptych_core::base::id::Id::named("mine"));
    let mut frontend = on_disk(package, folder.path());
    // What was in the way has passed, as another program's lock would.
    std::fs::remove_dir(&path).unwrap();
    std::fs::write(&path, "(format: 1, music: 30)").unwrap();
    assert!(
        frontend.choose("Options").tap("Enter").says("settings.ron")
            && frontend.cx.settings.fullscreen
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), "(format: 1, music: 30)");
}

/// Won by waiting, after a hold of one tick.
const EASY_MOON: &str = r#"(format: 1, name: "Easy", settings: Stars(stars: 20, start_outer: 60.0, guidebook: "Tonight.",
    offer: (lent: Star), goal: (covered: 1.0, each_patch: 1.0, hold: 1)), objects: {"a": Shape()})"#;

fn stars_flow(folder: &Path) -> Frontend {
    let mut package = package(r#"story: "Once.""#, &[EASY_MOON; 4]);
    let prizes = vec![stars::Prize { moons: 2, ..Default::default() }];
    package.game.tuning = game::Tuning::Stars(stars::Tuning { prizes, ..Default::default() });
    on_disk(package, folder)
}

#[test]
fn an_evening_goes_from_the_story_to_an_evaluation_and_its_progress_and_unlocks_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    assert_eq!(frontend.tap("Enter").screen(), Some(&Screen::Story));
    assert_eq!(
        frontend.tap("Enter ArrowRight ArrowRight Enter").stars_place(),
        &Place::Page(Page::Select),
        "the third is locked"
    );
    assert!(frontend.tap("ArrowLeft ArrowLeft Enter").says("Lent for tonight"));
    assert_eq!(
        frontend.tap("ArrowDown ArrowRight ArrowRight").screens::<StarsFlow>().0.flow.kit.broom,
        Broom::Star,
        "only wood and the lent one"
    );
    assert_eq!(
        frontend.tap("ArrowUp Enter").wait(400).stars_place(),
        &Place::Page(Page::Evaluation(Rewards::default()))
    );
    assert_eq!(
        frontend.tap("ArrowDown Enter").wait(400).screen(),
        Some(&Screen::Playing),
        "one may keep sweeping"
    );
    frontend.tap("Escape ArrowDown ArrowDown ArrowDown ArrowDown Enter Enter Enter").wait(400);
    let rewards = Rewards { broom: Some(Broom::Sticky), prize: Some(0) };
    assert_eq!(frontend.stars_place(), &Place::Page(Page::Evaluation(rewards)));
    assert!(frontend.says("Unlocked: Comet"));

    let mut again = stars_flow(folder.path());
    assert_eq!(again.tap("Enter").stars_place(), &Place::Page(Page::Select));
    assert_eq!((again.cursor(), again.credits()), (2, frontend.credits()));
}

#[test]
fn the_gallery_keeps_each_moon_as_it_was_left_and_the_evaluation_leads_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    assert!(!frontend.says("Gallery"));
    let stars = |frontend: &mut Frontend| {
        let items = frontend.choose("Save a picture").take_photograph().unwrap().items.into_iter();
        Vec::from_iter(items.filter_map(|item| match item {
            Item::Sprite(star) if star.picture == "star_plain" => Some(star.at),
            _ => None,
        }))
    };
    let first = stars(frontend.tap("Enter Enter Enter Enter").wait(400));
    let second = stars(frontend.choose("Retry").wait(400));
    assert!(first.len() == 20 && first != second);
    assert_eq!(frontend.choose("All moons").stars_place(), &Place::Page(Page::Select));

    let mut again = stars_flow(folder.path());
    assert_eq!(stars(again.choose("Gallery")), second);
    assert_eq!(stars(again.choose("Older")), first);
}

#[test]
fn free_sweep_offers_every_broom_from_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    frontend.choose("Free sweep").point_at("Broom");
    let taken =
        Broom::ALL.map(|_| frontend.tap("ArrowRight").screens::<StarsFlow>().0.flow.kit.broom);
    assert!(Broom::ALL.iter().all(|broom| taken.contains(broom)));
}

#[test]
fn the_earth_opens_the_menu_and_the_guidebook() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    frontend.tap("Enter Enter Enter Enter").handle_event(InputEvent::Click(EARTH_BUTTON.centre()));
    assert!(frontend.tap("ArrowDown Enter").says("Tonight."));
    let scene = frontend.scene();
    let insets = scene.items.iter().filter_map(|item| match item {
        Item::Inset { size, into } => Some((*size, into.size())),
        _ => None,
    });
    let after_the_moon = insets.skip_while(|(_, into)| *into == stars::SIZE).nth(1);
    assert_eq!(after_the_moon, Some((menu::AREA, stars::SIZE)), "the words fill the level's view");
    assert_eq!(frontend.tap("Escape").on(), "Guidebook");
}

#[test]
fn free_sweep_never_ends_and_offers_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    assert_eq!(
        frontend.tap("ArrowDown Enter Enter").wait(600).run().unwrap().world().status(),
        Status::Running
    );
    assert!(
        frontend.take_photograph().is_none()
            && frontend.tap("Escape ArrowDown Enter").take_photograph().is_some()
    );
}

#[test]
fn a_finger_chooses_sweeps_and_pinches() {
    use triptych_core::vec2;
    let mut frontend = Frontend::in_memory(Package::bundled(Kind::Stars));
    while !frontend.is_on(Screen::Playing) {
        let begins = frontend.row_centre(frontend.cursor());
        [Some(begins), None]
            .into_iter()
            .for_each(|at| frontend.handle_event(InputEvent::Touch(1, at)));
        frontend.look();
    }
    let touches = [
        (1, Some(500.0)),
        (1, Some(540.0)),
        (2, Some(800.0)),
        (2, Some(700.0)),
        (2, None),
        (1, None),
    ];
    for (finger, x) in touches {
        frontend.handle_event(InputEvent::Touch(finger, x.map(|x| vec2(x, 400.0))));
        frontend.wait(1);
    }
    let inputs = frontend.run().unwrap().so_far().unwrap().inputs.0;
    let held = |button| Vec::from_iter((0..6).filter(|tick| inputs[*tick].holds(button)));
    assert_eq!((held(buttons::SWEEP), held(buttons::NARROW)), (vec![0, 1], vec![3]));
    assert_eq!(inputs[1].pointer(), Some(vec2(540.0, 400.0)));
}

#[test]
fn sweeping_can_be_bound_to_another_button_and_back_to_a_click() {
    let folder = tempfile::tempdir().unwrap();
    let mut frontend = stars_flow(folder.path());
    *frontend.stars_place() = Screen::Controls(Some(buttons::SWEEP)).into();
    assert_eq!(
        frontend.tap("MouseMiddle").settings().bindings.label(buttons::SWEEP),
        "Middle-click"
    );
    *frontend.stars_place() = Screen::Controls(Some(buttons::SWEEP)).into();
    frontend.handle_event(InputEvent::Click(triptych_core::Vec2::ZERO));
    assert_eq!(frontend.tap("MouseLeft").settings().bindings.label(buttons::SWEEP), "Click");
}

#[test]
fn back_returns_through_each_screen_to_the_row_that_led_on() {
    let mut frontend = frontend("", &[EASY]);
    frontend.tap("Enter Escape").choose("Options").choose("Credits").choose("Licences");
    assert_eq!([(); 3].map(|()| frontend.tap("Escape").on()), ["Licences", "Credits", "Options"]);
    assert!(frontend.tap("Escape").is_on(Screen::Playing));
}

#[test]
fn a_new_window_has_the_shape_of_its_games_view() {
    let sizes =
        Kind::ALL.map(|kind| Frontend::in_memory(Package::bundled(kind)).settings().resolution);
    assert_eq!(sizes, [[960, 720], [1280, 720], [960, 720]]);
}

#[test]
fn moons_past_the_first_page_are_reached_by_a_row_and_the_page_stays_under_a_pointer() {
    let moon = r#"(format: 1, settings: Stars())"#;
    let mut package = package("", &[moon; 13]);
    package.game.tuning = Kind::Stars.default_tuning().clone();
    let mut frontend = Frontend::in_memory(package);
    *frontend.stars_place() = Place::Page(Page::Select);
    let in_sight = |it: &Frontend| [0, 12].map(|row| it.menu().rect(row, it.cursor()).is_some());
    assert_eq!(in_sight(frontend.point_at("Back")), [true, false]);
    assert_eq!(in_sight(frontend.choose("More moons")), [false, true]);
    assert_eq!(in_sight(frontend.tap("Enter")), [true, false]);
}

#[test]
fn the_wheel_moves_the_cursor() {
    assert_eq!(frontend("", &[EASY]).tap("WheelUp").on(), "Quit");
}

#[test]
fn the_ending_comes_whichever_moon_is_won_last() {
    let folder = tempfile::tempdir().unwrap();
    let mut package = package("after_last: Ending", &[EASY_MOON; 2]);
    package.game.tuning = game::Tuning::Stars(Default::default());
    let mut frontend = on_disk(package, folder.path());
    frontend.tap("Enter ArrowRight Enter Enter").wait(400).choose("Next moon");
    frontend.tap("Enter Enter").wait(400).choose("Next moon");
    assert_eq!(frontend.screen(), Some(&Screen::Ending));
}
