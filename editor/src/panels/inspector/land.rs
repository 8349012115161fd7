//! A platformer's parts of the inspector: themes, the chosen layer, and the movement figures.

use super::form::{Form, row, section};
use crate::session::EditSession;
use crate::theme;
use egui::{Button, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::games::platformer::{Movement, PlatformerSettings, THEMES, Theme};
use triptych_core::model::game::{Sheet, Tuning};
use triptych_core::model::level::{Level, Settings};
use triptych_core::scene::{Item, Scene};
use triptych_core::{SmolStr, format_smolstr};
use triptych_player::pack::picture;

/// A sheet of the designer's own is this many times as fine as the level's pixels.
const FINENESS: f32 = 2.0;

fn swatch(land: &PlatformerSettings) -> Scene {
    let mut level = Level::new("", Settings::Platformer(land.clone()));
    level.terrain = triptych_core::games::platformer::TerrainGrid::new(triptych_core::ivec2(3, 3));
    for cell in [(0, 2), (1, 2), (2, 2), (2, 1)] {
        level.terrain.set(cell.into(), triptych_core::games::platformer::Terrain::Solid);
    }
    let mut scene = Scene::new(level.size(), 0.0);
    scene.add(Item::Backdrop { picture: land.backdrop.clone(), area: level.terrain.rect() });
    triptych_core::games::platformer::draw_ground(&level.terrain, land, &mut scene);
    scene
}

pub fn show_themes(
    ui: &mut Ui,
    session: &mut EditSession,
    land: &mut PlatformerSettings,
    form: &mut Form,
) {
    ui.label(theme::caption("Theme"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let side = ((ui.available_width() - 8.0) / THEMES.len() as f32).floor().min(64.0);
        for own @ Theme(name) in THEMES {
            let (mut dressed, name) = (land.clone(), theme::capitalised(name));
            own.dress(&mut dressed);
            let card = crate::panels::card(
                ui,
                vec2(side, side),
                &name,
                dressed.theme == land.theme,
                Sense::click(),
            );
            let picture = Rect::from_center_size(card.rect.center(), vec2(side - 8.0, side - 8.0));
            form.services.graphics.show_fitted(ui, card.id, picture, &swatch(&dressed), 4);
            if card.on_hover_text(name).clicked() {
                (*land, form.touched) = (dressed, Some("theme".into()));
            }
        }
    });
    row(ui, "Paint your own", |ui| {
        for (label, from) in
            [("Template", SmolStr::new_static("theme_template")), ("This one", land.theme.clone())]
        {
            let button = ui.add_enabled(!from.is_empty(), Button::new(label));
            if button
                .on_hover_text("Adds a copy of that sheet to the game, to paint over")
                .clicked()
            {
                land.theme = own_sheet(session, &from, form).unwrap_or(land.theme.clone());
                form.touched = Some("own theme".into());
            }
        }
    });
}

/// Adds a sheet to the game as a PNG, in the open gesture, and returns its name.
fn own_sheet(session: &mut EditSession, from: &str, form: &mut Form) -> Option<SmolStr> {
    let assets = form.services.graphics.assets();
    let name = (1..)
        .map(|number| format_smolstr!("theme_own_{number}"))
        .find(|name| assets.picture(name).is_none())?;
    let (source, _) = assets.decoded(from);
    let mut image = source.rasterise(
        &Sheet::default(),
        0,
        (source.size() * FINENESS).to_array().map(|side| side as u32),
    );
    picture::straighten_alpha(&mut image);
    let file = session
        .project
        .history
        .edit()
        .add_asset(&format!("{name}.png"), picture::encode_png(&image).ok()?);
    form.services.notices.say(format!(
        "Save the game, then paint over {file} in any paint program. The level follows as you save."
    ));
    Some(name)
}

/// The chosen art layer's settings, if one is chosen.
pub fn show_layer(ui: &mut Ui, session: &mut EditSession, form: &mut Form) -> bool {
    let (Some(before), id) = (session.art_layer().map(|layer| layer.style.clone()), session.layer)
    else {
        return false;
    };
    let mut style = before.clone();
    ui.label(theme::caption("Layer"));
    ui.push_id(id, |ui| form.fields(ui, &mut style));
    if style.image != before.image
        && !style.image.is_empty()
        && session.art_layer().is_some_and(|layer| layer.tiles.is_empty())
    {
        style.tile = form.services.graphics.frame_size(&style.image, None);
    }
    if style != before
        && let Some(layer) = session.edit_level().and_then(|level| level.layers.find_mut(id))
    {
        layer.style = style;
    }
    true
}

pub fn show_movement(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let Tuning::Platformer(before) = session.tuning() else { return };
    let mut tuning = before.clone();
    section(ui, "Movement, in every level", false, |ui| {
        row(ui, "Preset", |ui| {
            for (icon, label, preset) in [
                (Icon::Rabbit, "Lively", Movement::default()),
                (Icon::Turtle, "Classic", Movement::classic()),
            ] {
                if ui
                    .add(Button::selectable(tuning.movement == preset, (theme::icon(icon), label)))
                    .accessible_name(label)
                    .clicked()
                {
                    (tuning.movement, form.touched) = (preset, Some("preset".into()));
                }
            }
        });
        form.fields(ui, &mut tuning.movement);
    });
    if tuning != *before {
        session.project.history.edit().game_mut().tuning = Tuning::Platformer(tuning);
    }
}
