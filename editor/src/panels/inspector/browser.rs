//! The asset browser: thumbnails to search, choose and drag, the game's own first.

use super::form::Form;
use crate::panels::{framed_tile, tiles};
use crate::project::asset_uses::{AssetName, AssetUses};
use crate::session::EditSession;
use crate::theme;
use egui::{Area, CollapsingHeader, DragAndDrop, Order, Rect, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::schema::Asset;
use triptych_player::pack::assets::Assets;

#[derive(Default)]
pub struct Browser {
    search: String,
    chosen: Option<AssetName>,
    /// It was chosen from elsewhere, and has yet to be brought into view.
    is_unseen: bool,
    /// With the revision of the game that they were found in.
    uses: Option<(u64, AssetUses)>,
}

/// An asset, and the kind of field that takes it.
type Listed = (AssetName, Asset);

/// The game's own and the built-in ones that have every word of a search in their names.
fn matching(assets: &Assets, search: &str) -> (Vec<Listed>, Vec<Listed>) {
    let search = search.to_lowercase();
    let names =
        [Asset::Picture, Asset::Sound, Asset::Tune, Asset::Font].into_iter().flat_map(|kind| {
            // The game's own recordings are among both its sounds and its tunes.
            let is_new = move |name: &str| kind != Asset::Tune || !assets.is_own(kind, name);
            let names = assets.names(kind).into_iter().filter(move |name| is_new(name));
            names.map(move |name| (AssetName::new(kind, &name), kind))
        });
    names
        .filter(|(asset, _)| search.split_whitespace().all(|word| asset.name.contains(word)))
        .partition(|(asset, kind)| assets.is_own(*kind, &asset.name))
}

fn paint_thumbnail(ui: &Ui, rect: Rect, asset: &AssetName, form: &mut Form) {
    let icon = match asset.file_kind {
        Asset::Picture => return form.cx.services.graphics.show_icon(ui, rect, &asset.name),
        Asset::Sound | Asset::Tune => Icon::AudioLines,
        Asset::Font => Icon::Type,
    };
    theme::paint_icon(ui.painter(), rect.center(), icon, 24.0, theme::WEAK);
}

/// The asset that is being dragged, beside the pointer.
pub fn show_dragged(ui: &Ui, form: &mut Form) {
    let ctx = ui.ctx();
    if let Some((asset, pos)) = DragAndDrop::payload(ctx).zip(ctx.pointer_interact_pos()) {
        let area =
            Area::new(ui.scope_id().with("dragged")).order(Order::Tooltip).interactable(false);
        area.fixed_pos(pos + vec2(10.0, 10.0)).show(ctx, |ui| {
            let (_, rect) = ui.allocate_space(vec2(38.0, 38.0));
            paint_thumbnail(ui, rect, &asset, form);
        });
    }
}

impl Browser {
    pub fn choose(&mut self, asset: AssetName) {
        (self.chosen, self.search, self.is_unseen) = (Some(asset), String::new(), true);
    }

    /// `show_chosen` adds to what is said of the chosen asset.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        form: &mut Form,
        show_chosen: impl Fn(&mut Ui, &mut EditSession, &Listed, &str, &mut Form),
    ) {
        let search = TextEdit::singleline(&mut self.search).hint_text("Search");
        ui.add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)))
            .accessible_name("Search assets");
        let (own, built_in) = matching(form.cx.services.graphics.assets(), &self.search);
        if own.is_empty() && built_in.is_empty() {
            ui.weak("No picture, sound or font has such a name.");
        }
        let is_searching = !self.search.trim().is_empty();
        let mut show_group = |ui: &mut Ui, listed: &[Listed]| {
            self.show_tiles(ui, listed, form);
            if let Some(chosen) =
                listed.iter().find(|(asset, _)| Some(asset) == self.chosen.as_ref())
            {
                let uses = self.say_uses(chosen, session, form);
                let shown = ui.scope(|ui| show_chosen(ui, session, chosen, &uses, form)).response;
                // The hero's own pictures are best seen in the preview, which is at the top.
                let clips = &form.document.game.art.hero.clips;
                let is_heros = clips.iter().any(|clip| clip.picture == chosen.0.name);
                if std::mem::take(&mut self.is_unseen) && !is_heros {
                    shown.scroll_to_me(None);
                }
            }
        };
        show_group(ui, &own);
        if !built_in.is_empty() {
            let header = CollapsingHeader::new(theme::strong("Built in"));
            header
                .open(is_searching.then_some(true))
                .show_unindented(ui, |ui| show_group(ui, &built_in));
        }
    }

    fn show_tiles(&mut self, ui: &mut Ui, listed: &[Listed], form: &mut Form) {
        tiles(ui, |ui| {
            for (asset, _) in listed {
                let (tile, rect) =
                    framed_tile(ui, &asset.name, self.chosen.as_ref() == Some(asset));
                paint_thumbnail(ui, rect, asset, form);
                let tile = tile.interact(Sense::DRAG);
                tile.dnd_set_drag_payload(asset.clone());
                if tile.clicked() {
                    self.chosen = Some(asset.clone());
                }
                if tile.hovered() {
                    form.help = "Click to see where it is used. Drag it to the canvas, or over a tab and on to a field.".into();
                }
            }
        });
    }

    fn say_uses(&mut self, (asset, kind): &Listed, session: &EditSession, form: &Form) -> String {
        const MOST_SAID: usize = 8;
        let history = &session.project.history;
        // Finding them reads every level, which is too slow for each frame of a drag.
        self.uses.take_if(|(revision, _)| *revision != history.revision() && !history.in_gesture());
        let (_, uses) = self
            .uses
            .get_or_insert_with(|| (history.revision(), AssetUses::in_game(session.document())));
        let places = Vec::from_iter(uses.of(asset));
        let is_own = form.cx.services.graphics.assets().is_own(*kind, &asset.name);
        match places.split_at(places.len().min(MOST_SAID)) {
            ([], _) if !is_own => "No field names it.".into(),
            ([], _) if Assets::is_built_in(*kind, &asset.name) => {
                "It replaces the built-in one.".into()
            }
            ([], _) => "Not used, so it is not shipped.".into(),
            (all, []) => format!("Used in {}.", all.join("; ")),
            (some, rest) => format!("Used in {}; and {} more.", some.join("; "), rest.len()),
        }
    }
}
