//! The rows of the star game's own pages, and where they are.

use super::{StarsAction, StarsFlow};
use crate::frontend::context::Context;
use crate::frontend::menu::{Action, Backdrop, Column, Grid, MIDDLE, Menu, Row};
use triptych_core::base::math::Rect;
use triptych_core::sim::simulation::Status;
use triptych_core::{SmolStr, vec2};

const ACROSS: usize = 4;
const A_PAGE: usize = 12;

type StarsMenu = Menu<Action<StarsAction>>;

pub(super) fn row(label: &str, action: StarsAction) -> Row<Action<StarsAction>> {
    Row::new(label, Action::Flow(action))
}

fn column(x: f32, top: f32, width: f32) -> Column {
    Column { at: vec2(x, top), width, pitch: 42.0 }
}

pub(super) fn guidebook() -> StarsMenu {
    Menu::new([Row::new("Back", Action::Back)], column(MIDDLE, 566.0, 200.0)).over(Backdrop::Level)
}

pub(super) fn evaluation(cx: &Context) -> StarsMenu {
    let rows = if cx.run().is_some_and(|run| run.world().status() == Status::Won) {
        vec![
            row("Next moon", StarsAction::Next),
            Row::new("Keep sweeping", Action::Continue),
            row("Save a picture", StarsAction::Photograph),
        ]
    } else {
        Vec::new()
    };
    let always = [row("Retry", StarsAction::Begin), row("All moons", StarsAction::Select)];
    let rows = rows.into_iter().chain(always);
    Menu::new(rows, column(626.0, 262.0, 270.0)).over(Backdrop::Starfield).after_play()
}

pub(super) fn paused(is_free_sweep: bool) -> StarsMenu {
    let rows = [
        Row::new("Go on", Action::Continue),
        if is_free_sweep {
            row("Save a picture", StarsAction::Photograph)
        } else {
            row("Guidebook", StarsAction::Guidebook)
        },
        row("Start over", StarsAction::Begin),
        row("Prepare again", StarsAction::Prepare),
        row("All moons", StarsAction::Select),
        Row::new("Options", Action::Options),
        Row::new("Back to title", Action::Title),
        Row::new("Quit", Action::Quit),
    ];
    let menu = Menu::new(rows, column(MIDDLE, 184.0, 280.0));
    menu.on_card("Paused", 84.0, 520.0, 340.0).over(Backdrop::Level)
}

/// Where a moon's card is, among `count`, if it is on this page.
fn card_rect(index: usize, count: usize, page: usize) -> Option<Rect> {
    if index / A_PAGE != page {
        return None;
    }
    let place = vec2((index % ACROSS) as f32, (index % A_PAGE / ACROSS) as f32);
    // A game with too few moons to fill the page has them in its middle.
    let spare =
        [ACROSS.saturating_sub(count), (A_PAGE / ACROSS).saturating_sub(count.div_ceil(ACROSS))];
    let place = place + vec2(spare[0] as f32, spare[1] as f32) / 2.0;
    Some(Rect::centred(vec2(130.0, 156.0) + place * vec2(180.0, 156.0), vec2(170.0, 148.0)))
}

impl StarsFlow {
    pub(super) fn gallery_menu(&self) -> StarsMenu {
        let rows = [
            row("Older", StarsAction::Browse(1)).only_if(self.gallery.moons.len() > 1),
            row("Newer", StarsAction::Browse(-1)).only_if(self.gallery.moons.len() > 1),
            row("Save a picture", StarsAction::Photograph),
            Row::new("Back", Action::Back),
        ];
        let rows = rows.into_iter().filter(|row| row.enabled);
        Menu::new(rows, column(626.0, 142.0, 270.0)).over(Backdrop::Starfield)
    }

    pub(super) fn select_menu(&self, cursor: usize, cx: &Context) -> StarsMenu {
        let count = self.evenings.len();
        if cursor < count {
            self.page.set(cursor / A_PAGE);
        }
        let cells =
            Vec::from_iter((0..count).map(|index| card_rect(index, count, self.page.get())));
        let named = |(index, file): (usize, &SmolStr)| {
            // Those on other pages are left unread.
            let shown = cells[index].and_then(|_| self.evening_at(index, cx));
            row(shown.map_or(file, |evening| &evening.level.name), StarsAction::Pick(index))
        };
        let rows = cx.game().levels.iter().enumerate().map(named);
        let more = (count > A_PAGE).then(|| row("More moons", StarsAction::TurnPage));
        let rows = rows.chain(more).chain([Row::new("Back", Action::Back)]);
        let menu = Menu::new(rows, column(MIDDLE, 570.0, 240.0)).over(Backdrop::Starfield);
        menu.after_cells(Grid { across: ACROSS, cells }).in_pairs()
    }

    pub(super) fn turn_page(&self) {
        self.page.set((self.page.get() + 1) % self.evenings.len().div_ceil(A_PAGE));
    }

    pub(super) fn prepare_menu(&self, cx: &Context) -> StarsMenu {
        let kit = &self.kit;
        let skills = self.evening(cx).map(|(_, moon)| kit.skills_in(moon)).unwrap_or_default();
        let names = skills.iter().map(|skill| skill.button().name).collect::<Vec<_>>().join(" + ");
        let broom = kit.broom.name().trim_end_matches(" broom");
        let rows = [
            row("Begin", StarsAction::Begin),
            row("Broom", StarsAction::Broom).stepping(broom),
            row("Skills", StarsAction::Skills).stepping(if names.is_empty() {
                "None"
            } else {
                &names
            }),
            Row::new("Back", Action::Back),
        ];
        Menu::new(rows, column(216.0, 436.0, 370.0)).over(Backdrop::Starfield)
    }
}
