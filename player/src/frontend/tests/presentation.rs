//! Title screens, colours and frames of the designer's own, in each kind of game.

use super::*;
use triptych_core::base::format::Stored;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Palette, Sprite, TextStyle};
use triptych_core::{SmolStr, Vec2, vec2};

/// The bundled game of a kind, with these settings in place of its own.
fn restyled(kind: Kind, about: &str) -> Frontend {
    let mut package = Package::bundled(kind);
    package.game.about = ron::from_str(&format!("({about})")).unwrap();
    Frontend::in_memory(package)
}

fn sprites(frontend: &Frontend) -> Vec<Sprite> {
    let sprite = |item| if let Item::Sprite(sprite) = item { Some(sprite) } else { None };
    frontend.scene().items.into_iter().filter_map(sprite).collect()
}

fn labels(frontend: &Frontend) -> Vec<SmolStr> {
    frontend.rows().into_iter().map(|row| row.label).collect()
}

#[test]
fn a_title_of_ones_own_has_only_ones_own_pictures() {
    let about = r#"title: "Mine", frames: (cursor: "arrow"),
        title_screen: (background: Plain, logo: "logo", logo_at: (-100, 50), shows_controls: false)"#;
    for kind in Kind::ALL {
        let frontend = restyled(kind, about);
        let shown = sprites(&frontend);
        assert_eq!(
            Vec::from_iter(shown.iter().map(|sprite| &sprite.picture)),
            ["logo", "arrow", "arrow"]
        );
        assert_eq!(
            (shown[0].at, frontend.words()),
            (vec2(300.0, 50.0), Vec::from_iter(labels(&frontend).iter().map(SmolStr::to_string)))
        );
    }
}

#[test]
fn the_menu_has_the_designers_items_in_order_and_always_a_way_to_play() {
    let about = r#"title_screen: (items: [(action: Credits, label: "Who"), (action: FreePlay),
        (action: Profiles, label: "Slots"), (action: Quit)])"#;
    assert_eq!(labels(&restyled(Kind::Shooter, about)), ["Play", "Who", "Quit"]);
    assert_eq!(labels(&restyled(Kind::Stars, about)), ["Play", "Who", "Free sweep", "Quit"]);
    let mut frontend = restyled(Kind::Platformer, about);
    assert_eq!(labels(&frontend), ["Play", "Who", "Slots", "Quit"]);
    assert!(frontend.choose("Who").is_on(Screen::Credits));
    assert!(frontend.choose("Back").is_on(Screen::Title));
}

#[test]
fn play_has_other_words_once_a_game_is_begun() {
    let about = r#"title_screen: (items: [(label: "Go", label_once_begun: "Go on")])"#;
    let mut frontend = restyled(Kind::Platformer, about);
    frontend.choose("Go").wait(30).tap("Escape");

    assert_eq!(labels(frontend.choose("Save and leave")), ["Go on"]);
}

#[test]
fn the_menu_is_where_it_is_put_but_never_off_the_screen() {
    let put = |at| restyled(Kind::Shooter, &format!("title_screen: (menu_at: {at})"));
    assert_eq!(put("(-200, 300)").row_centre(0), vec2(200.0, 300.0));
    for frontend in ["(1e9, 1e9)", "(-900, -900)"].map(put) {
        let is_seen =
            |row| Rect::of_size(menu::AREA).encloses(frontend.menu().rect(row, 0).unwrap());
        assert!((0..frontend.rows().len()).all(is_seen));
    }
}

#[test]
fn no_built_in_colour_is_left_in_menus_or_on_the_display() {
    let roles = "text chosen faint disabled panel highlight shade paper ink".split(' ');
    let colors = String::from_iter(roles.map(|role| format!("{role}: \"#123456\",")));
    let Palette { text, chosen, faint, disabled, panel, highlight, shade, .. } = Palette::BUILT_IN;
    let rgb = |color: Color| color.0[..3].to_vec();
    let built_in = [text, chosen, faint, disabled, panel, highlight, shade].map(rgb);
    let assert_recolored = |items: Vec<Item>| {
        for item in &items {
            if let Item::Panel { color, .. }
            | Item::Text(triptych_core::scene::Text { color, .. }) = item
            {
                assert!(!built_in.contains(&rgb(*color)), "{item:?}");
            }
        }
        assert!(
            items
                .iter()
                .any(|item| matches!(item, Item::Text(text) if text.style != TextStyle::Banner))
        );
    };
    for kind in Kind::ALL {
        let mut frontend = restyled(kind, &format!("colors: ({colors})"));
        assert_recolored(frontend.scene().items);
        assert_recolored(frontend.choose("Options").scene().items);
        let (package, store) = (frontend.cx.package.clone(), Box::new(Memory::default()));
        let level = package.game.levels[0].clone();
        let playing = Frontend::for_level(package, &level, None, store, Setup::default()).unwrap();
        let mut display = Scene::new(menu::AREA, 0.0).styled(playing.scene().style);
        playing.run().unwrap().world().draw_display(&|_| "K".into(), &mut display);
        assert_recolored(display.items);
    }
}

#[test]
fn a_frame_fills_a_menus_card_and_keeps_its_corners() {
    let mut frontend = restyled(Kind::Shooter, r#"frames: (menu: "wood", corner: 20)"#);
    let slices =
        sprites(frontend.choose("Options")).into_iter().filter(|sprite| sprite.picture == "wood");
    let slices =
        Vec::from_iter(slices.map(|slice| Rect::centred(slice.at, slice.size * slice.scale)));
    let card = frontend.menu().card.unwrap();
    let area: f32 = slices.iter().map(|slice| slice.size().element_product()).sum();
    assert!((area - card.width * (card.bottom - card.top)).abs() < 1.0);
    assert_eq!([0, 2, 6, 8].map(|corner| slices[corner].size()), [Vec2::splat(20.0); 4]);
}

#[test]
fn the_window_the_title_and_play_take_the_shape_of_the_cameras_view() {
    let text = "(format: 1, levels: [], tuning: Platformer(camera: (view: (24, 18))))";
    let mut package = Package::bundled(Kind::Platformer);
    package.game.tuning = Game::from_bytes(Game::FILE, text.as_bytes()).unwrap().tuning;
    package.game.about.story = SmolStr::default();
    let mut frontend = Frontend::in_memory(package);
    assert_eq!((frontend.settings().resolution, frontend.scene().size), ([960, 720], menu::AREA));
    let scene = frontend.choose("Play").wait(1).scene();
    let pane =
        Item::Pane { size: vec2(24.0, 18.0) * 64.0, into: Rect::of_size(vec2(768.0, 576.0)) };
    assert_eq!(scene.items[0], pane);
}

#[test]
fn an_ending_has_its_own_picture_and_need_not_ask_for_a_name() {
    let about = r#"after_last: Ending, ending_picture: "dawn", high_scores: false"#;
    let mut frontend = frontend(about, &[EASY]);
    frontend.choose("Play").wait(30).handle_event(InputEvent::Key("Space".into(), true));
    assert!(frontend.wait(600).is_on(Screen::Ending));
    assert!(sprites(&frontend).iter().any(|sprite| sprite.picture == "dawn"));
    frontend.handle_event(InputEvent::Key("Space".into(), false));
    assert!(frontend.wait(60).choose("Continue").is_on(Screen::Title));
}
