//! The title screen, as the game's designer has laid it out.

use super::context::Context;
use super::flow::Flow;
use super::menu::{AREA, Action, Backdrop, Column, MIDDLE, Menu, Row, Rows, plain};
use crate::input::controls::Device;
use triptych_core::base::format::grouped;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Game;
use triptych_core::model::title_screen::{Background, TitleAction, TitleItem};
use triptych_core::scene::{Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::{Vec2, schema, vec2};

/// Between the menu's rows and the edge of what is behind them.
const MARGIN: f32 = 12.0;

/// The least that has the shape of the game's view and holds the menus.
pub fn size(game: &Game) -> Vec2 {
    game.tuning.view().map_or(AREA, |view| (view * AREA.y / view.y).max(view * AREA.x / view.x))
}

/// What a designer calls a row's action, if it is one that can be listed.
fn listed_as<F: Flow>(action: Action<F::Action>) -> Option<TitleAction> {
    if let Action::Flow(own) = action {
        return F::title_action(own);
    }
    let shared = [
        (Action::Play, TitleAction::Play),
        (Action::Party(super::party::Pick::Menu), TitleAction::Friends),
        (Action::Options, TitleAction::Options),
        (Action::Credits, TitleAction::Credits),
        (Action::Quit, TitleAction::Quit),
    ];
    shared.into_iter().find_map(|(known, name)| (known == action).then_some(name))
}

/// The designer's choice among the usual rows, in the designer's order and words.
fn chosen_rows<F: Flow>(
    items: &[TitleItem],
    mut usual: Rows<F::Action>,
    has_begun: bool,
) -> Rows<F::Action> {
    usual.push(Row::new("Credits", Action::Credits));
    // A game must be playable, whatever its list says.
    let lacks_play = items.iter().all(|item| item.action != TitleAction::Play);
    let play = lacks_play.then(TitleItem::default);
    let row_of = |item: &TitleItem| {
        let row = usual.iter().find(|row| listed_as::<F>(row.action) == Some(item.action))?;
        let goes_on = has_begun && item.action == TitleAction::Play;
        let labels = goes_on.then_some(&item.label_once_begun).into_iter().chain([&item.label]);
        let label = labels.into_iter().find(|label| !label.trim().is_empty()).unwrap_or(&row.label);
        Some(Row { label: label.clone(), ..row.clone() })
    };
    // What a cheat code or a bundle of games has added stays.
    let added = usual.iter().filter(|row| row.enabled && listed_as::<F>(row.action).is_none());
    play.iter().chain(items).filter_map(row_of).chain(added.cloned()).collect()
}

pub fn menu<F: Flow>(flow: &F, is_one_of_several: bool, cx: &Context) -> Menu<Action<F::Action>> {
    let layout = schema::clamped(&cx.game().about.title_screen);
    let mut rows = flow.title_rows(cx);
    rows.push(Row::new("Options", Action::Options));
    rows.extend(is_one_of_several.then(|| Row::new("Other games", Action::Games)));
    rows.push(Row::new("Quit", Action::Quit));
    if !layout.items.is_empty() {
        rows = chosen_rows::<F>(&layout.items, rows, flow.has_begun());
    }
    let mut menu = Menu::new(rows, Column::centred(0.0, layout.menu_width)).over(Backdrop::Title);
    let raised = if is_one_of_several { 16.0 } else { 0.0 };
    // Wherever it is put, all of it stays on the screen.
    let screen = Rect::centred(AREA / 2.0, size(cx.game())).grown(Vec2::splat(-MARGIN));
    let half_row = vec2(layout.menu_width, menu.column.pitch) / 2.0;
    let last = screen.max - half_row - vec2(0.0, menu.height() - menu.column.pitch);
    menu.column.at = (vec2(MIDDLE, -raised) + layout.menu_at).min(last).max(screen.min + half_row);
    menu
}

pub fn draw_background(game: &Game, scene: &mut Scene) {
    let about = &game.about;
    match about.title_screen.background {
        Background::UsualScene | Background::NightSky => scene.add(Item::Starfield),
        Background::Plain => scene.panel(Rect::of_size(scene.size), 0.0, about.title_screen.color),
    }
    if about.has_usual_title() {
        game.tuning.draw_title(scene);
    } else if !about.title_picture.is_empty() {
        cover(&about.title_picture, scene);
    }
}

pub fn cover(picture: &str, scene: &mut Scene) {
    scene.add(Sprite {
        fit: Fit::Cover,
        ..Sprite::new(picture.into(), scene.size / 2.0, scene.size)
    });
}

/// The logo, what is behind the menu, and the line of controls.
pub fn draw<F: Flow>(menu: &Menu, cursor: usize, cx: &Context, scene: &mut Scene) {
    let (about, palette) = (&cx.game().about, scene.palette());
    let (layout, shade) = (schema::clamped(&about.title_screen), palette.shade.faded(0.7));
    let (at, size) = (vec2(MIDDLE, 0.0) + layout.logo_at, layout.logo_size);
    if layout.logo.is_empty() {
        // In a box of the usual height, there is room for a second line.
        let title = Text::new(about.title.clone(), at, 64.0 * size.y / 126.0, Color::WHITE);
        scene.add(title.styled(TextStyle::Banner).within(size.x, size.y));
    } else {
        scene.add(Sprite { fit: Fit::Contain, ..Sprite::new(layout.logo, at, size) });
    }
    let rows = (0..menu.rows.len()).filter_map(|index| menu.rect(index, cursor));
    let behind = rows.reduce(Rect::union).unwrap_or_default().grown(Vec2::splat(MARGIN));
    if let Some(frame) = scene.style.menu_frame.clone() {
        frame.draw(behind.grown(Vec2::splat(frame.corner / 2.0)), scene);
    } else if !about.title_picture.is_empty() || (about.has_usual_title() && F::TITLE_NEEDS_PANEL) {
        scene.panel(behind, 26.0, shade);
    }
    if !layout.shows_controls {
        return;
    }
    let mut line =
        if cx.device == Device::Touch { F::TOUCH_CONTROLS.into() } else { F::controls(cx) };
    if let Some((name, score)) = cx.scores.best.first() {
        line += &format!("      ★  {name}  {}", grouped(*score as usize));
    }
    let (at, width) = (vec2(MIDDLE, 577.0), (40.0 + 7.2 * line.chars().count() as f32).min(760.0));
    scene.panel(Rect::centred(at, vec2(width, 28.0)), 14.0, shade);
    scene.add(plain(&line, at, 15.0, palette.text).within((width - 12.0).min(730.0), 24.0));
}
