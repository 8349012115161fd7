//! A platformer's parts of the inspector: themes and the movement figures.

use crate::panels::inspector::Form;
use crate::panels::widgets::{row, section};
use crate::session::EditSession;
use crate::theme;
use crate::words::capitalised;
use egui::{Button, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::games::platformer::{Movement, PlatformerSettings, THEMES, Theme};
use triptych_core::model::game::{Sheet, Tuning};
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::terrain::{Terrain, TerrainGrid};
use triptych_core::scene::{Item, Scene};
use triptych_core::{SmolStr, format_smolstr, ivec2};
use triptych_player::logging::OrLog;
use triptych_player::pack::picture;

/// A sheet of the designer's own is this many times as fine as the level's pixels.
const FINENESS: f32 = 2.0;

fn swatch(settings: &PlatformerSettings) -> Scene {
    let mut level = Level::new("", Settings::Platformer(settings.clone()));
    level.terrain = TerrainGrid::new(ivec2(3, 3));
    for cell in [(0, 2), (1, 2), (2, 2), (2, 1)] {
        level.terrain.set(cell.into(), Terrain::Solid);
    }
    let mut scene = Scene::new(level.size(), 0.0);
    scene.add(Item::Backdrop {
        picture: settings.backdrop.clone(),
        area: level.terrain.rect(),
        is_cut: false,
    });
    level.draw_terrain(&mut scene);
    scene
}

pub fn show_themes(
    ui: &mut Ui,
    session: &mut EditSession,
    settings: &mut PlatformerSettings,
    form: &mut Form,
) {
    ui.label(theme::caption("Theme"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let side = ((ui.available_width() - 8.0) / THEMES.len() as f32).floor().min(64.0);
        for offered @ Theme(name) in THEMES {
            let (mut dressed, name) = (settings.clone(), capitalised(name));
            offered.dress(&mut dressed);
            let card = crate::panels::card(
                ui,
                vec2(side, side),
                &name,
                dressed.theme == settings.theme,
                Sense::click(),
            );
            let picture = Rect::from_center_size(card.rect.center(), vec2(side - 8.0, side - 8.0));
            form.cx.services.graphics.show_fitted(ui, card.id, picture, &swatch(&dressed), 4);
            if card.on_hover_text(name).clicked() {
                (*settings, form.touched) = (dressed, Some("theme".into()));
            }
        }
    });
    row(ui, "Paint your own", |ui| {
        for (label, from) in [
            ("Template", SmolStr::new_static("theme_template")),
            ("This one", settings.theme.clone()),
        ] {
            let button = ui.add_enabled(!from.is_empty(), Button::new(label));
            if button
                .on_hover_text("Adds a copy of that sheet to the game, to paint over")
                .clicked()
            {
                settings.theme = own_sheet(session, &from, form).unwrap_or(settings.theme.clone());
                form.touched = Some("own theme".into());
            }
        }
    });
}

/// Adds a sheet to the game as a PNG, in the open gesture, and returns its name.
fn own_sheet(session: &mut EditSession, from: &str, form: &mut Form) -> Option<SmolStr> {
    let assets = form.cx.services.graphics.assets();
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
    let file = session.project.history.edit().add_asset(
        &format!("{name}.png"),
        picture::encode_png(&image).or_warn("the art was not copied")?,
    );
    form.cx.services.notices.say(format!(
        "Save the game, then paint over {file} in any paint program. The level follows as you save."
    ));
    Some(name)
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
