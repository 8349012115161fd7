//! The star game's own screens: choosing a moon, preparing, the guidebook and the evaluation.

mod draw;

use crate::frontend::campaign::Campaign;
use crate::frontend::menu::{Action, Row, cycled};
use crate::frontend::{Screen, Shell};
use crate::saves::Progress;
use std::cell::OnceCell;
use std::sync::Arc;
use triptych_core::base::math::Rect;
use triptych_core::games::stars::{Broom, Kit, Moon, Pattern, Skill, Tuning};
use triptych_core::model::game::{AfterLast, Kind};
use triptych_core::model::level::Level;
use triptych_core::scene::Image;
use triptych_core::sim::simulation::{Setup, Status};
use triptych_core::vec2;

pub const ACROSS: usize = 4;
const A_PAGE: usize = 12;
/// How many moons that are not yet won stand open, so that one hard one stops nobody.
const OPEN_AHEAD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Select,
    Prepare,
    Guidebook,
    /// With the broom that this win has unlocked.
    Evaluation(Option<Broom>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Select,
    Pick(usize),
    Prepare,
    Broom,
    Skills,
    Begin,
    FreeSweep,
    Guidebook,
    Photograph,
    Next,
}

/// A level, with the picture of its pattern.
pub struct Evening {
    pub level: Level,
    pub pattern: Arc<Image>,
}

#[derive(Default)]
pub struct Evenings {
    /// Each is read when it is first needed. An unreadable level has none.
    pub list: Vec<OnceCell<Option<Evening>>>,
    pub chosen: usize,
    pub kit: Kit,
    pub progress: Progress,
}

fn row(label: &str, deed: Deed) -> Row {
    Row::new(label, Action::Deed(deed))
}

impl Shell {
    pub(crate) fn has_evenings(&self) -> bool {
        self.game().tuning.kind() == Kind::Stars
    }

    pub(crate) fn load_evenings(&mut self) {
        self.evenings = Evenings::default();
        if self.has_evenings() {
            self.evenings.list = self.game().levels.iter().map(|_| OnceCell::new()).collect();
            self.evenings.progress = self.load(Progress::FILE);
        }
    }

    fn evening_at(&self, index: usize) -> Option<&Evening> {
        let read = || {
            let level = self.packages[self.chosen].level(&self.game().levels[index]).ok()?;
            Some(Evening { pattern: Pattern::of(&level.clamped()).image(0.85), level })
        };
        self.evenings.list.get(index)?.get_or_init(read).as_ref()
    }

    fn evening(&self) -> Option<(&Evening, &Moon)> {
        let evening = self.evening_at(self.evenings.chosen)?;
        Some((evening, Moon::of(&evening.level)))
    }

    fn best_time(&self, index: usize) -> Option<u32> {
        self.evenings.progress.best.get(self.game().levels.get(index)?).copied()
    }

    /// Each moon counts once, at its best.
    pub(crate) fn credits(&self) -> u32 {
        let earned = |index: usize| {
            let time = self.best_time(index)?;
            Some(Moon::of(&self.evening_at(index)?.level).credits(time))
        };
        (0..self.evenings.list.len()).filter_map(earned).sum()
    }

    fn is_open(&self, index: usize) -> bool {
        self.best_time(index).is_some()
            || (0..index).filter(|earlier| self.best_time(*earlier).is_none()).count() < OPEN_AHEAD
    }

    fn owns(&self, broom: Broom) -> bool {
        self.credits() >= Tuning::of(&self.game().tuning).price(broom)
    }

    fn may_take(&self, broom: Broom) -> bool {
        let offered = |(_, moon): (_, &Moon)| {
            broom == moon.offer.lent || (self.owns(broom) && moon.offers_broom(broom))
        };
        if self.evenings.kit.free { self.owns(broom) } else { self.evening().is_some_and(offered) }
    }

    pub(crate) fn evening_rows(&self) -> Option<Vec<Row>> {
        let (kit, options) = (&self.evenings.kit, Row::new("Options", Action::Options));
        let back = Row::new("Back", Action::Back);
        let photograph = row("Save a picture", Deed::Photograph);
        Some(match self.screen {
            _ if !self.has_evenings() => return None,
            Screen::Title => self
                .title_rows([Row::new("Play", Action::Play), row("Free sweep", Deed::FreeSweep)]),
            Screen::Paused => vec![
                Row::new("Go on", Action::Continue),
                if kit.free { photograph } else { row("Guidebook", Deed::Guidebook) },
                row("Start over", Deed::Begin),
                row("Prepare again", Deed::Prepare),
                row("Another moon", Deed::Select),
                options,
                Row::new("Back to title", Action::Title),
                Row::new("Quit", Action::Quit),
            ],
            Screen::Evening(Page::Select) => {
                let named = |(index, file): (usize, &triptych_core::SmolStr)| {
                    // Those on other pages are left unread.
                    let shown = self.card_rect(index).and_then(|_| self.evening_at(index));
                    row(shown.map_or(file, |evening| &evening.level.name), Deed::Pick(index))
                };
                self.game().levels.iter().enumerate().map(named).chain([back]).collect()
            }
            Screen::Evening(Page::Prepare) => {
                let skills =
                    self.evening().map(|(_, moon)| kit.skills_in(moon)).unwrap_or_default();
                let names = skills
                    .iter()
                    .map(|skill| ["Bell", "Gravity", "Lantern"][*skill as usize])
                    .collect::<Vec<_>>()
                    .join(" + ");
                let broom = kit.broom.name().trim_end_matches(" broom");
                vec![
                    row("Begin", Deed::Begin),
                    row("Broom", Deed::Broom).showing(broom),
                    row("Skills", Deed::Skills).showing(if names.is_empty() {
                        "None".into()
                    } else {
                        names
                    }),
                    back,
                ]
            }
            Screen::Evening(Page::Guidebook) => vec![back],
            Screen::Evening(Page::Evaluation(_)) if self.run()?.world().status() == Status::Won => {
                vec![
                    row("Next moon", Deed::Next),
                    Row::new("Keep sweeping", Action::Continue),
                    photograph,
                ]
            }
            Screen::Evening(Page::Evaluation(_)) => {
                vec![row("Start over", Deed::Begin), row("Another moon", Deed::Select)]
            }
            _ => return None,
        })
    }

    /// Where a moon's card is, if it is on the cursor's page. After the last comes Back.
    pub(crate) fn card_rect(&self, index: usize) -> Option<Rect> {
        let count = self.evenings.list.len();
        if index == count {
            return Some(Rect::centred(vec2(400.0, 570.0), vec2(200.0, 38.0)));
        }
        if index / A_PAGE != self.cursor.min(count.saturating_sub(1)) / A_PAGE {
            return None;
        }
        let place = vec2((index % ACROSS) as f32, (index % A_PAGE / ACROSS) as f32);
        // A game with too few moons to fill the page has them in its middle.
        let spare = [
            ACROSS.saturating_sub(count),
            (A_PAGE / ACROSS).saturating_sub(count.div_ceil(ACROSS)),
        ];
        let place = place + vec2(spare[0] as f32, spare[1] as f32) / 2.0;
        Some(Rect::centred(vec2(130.0, 156.0) + place * vec2(180.0, 156.0), vec2(170.0, 148.0)))
    }

    pub(crate) fn do_deed(&mut self, deed: Deed, step: i32) {
        match deed {
            Deed::Select => {
                (self.campaign, self.evenings.kit.free) = (None, false);
                self.fade_to(Screen::Evening(Page::Select));
                self.save_progress();
                self.cursor = (0..self.evenings.list.len())
                    .find(|index| self.best_time(*index).is_none())
                    .unwrap_or(self.evenings.chosen);
            }
            Deed::Pick(index) if !self.is_open(index) => self.sounds = vec!["not_ready"],
            Deed::Pick(index) => self.prepare(index, false),
            Deed::FreeSweep => self.prepare(0, true),
            Deed::Prepare => self.prepare(self.evenings.chosen, self.evenings.kit.free),
            Deed::Broom => {
                let (now, count) = (self.evenings.kit.broom as usize, Broom::ALL.len());
                let next = (1..=count as i32)
                    .map(|by| Broom::ALL[cycled(now, by * step, count)])
                    .find(|broom| self.may_take(*broom));
                self.evenings.kit.broom = next.unwrap_or(self.evenings.kit.broom);
            }
            Deed::Skills => {
                let kit = &mut self.evenings.kit;
                kit.left_behind =
                    Skill::ALL[cycled(kit.left_behind as usize, step, Skill::ALL.len())];
            }
            Deed::Begin => {
                self.setup.seed = self.setup.seed.wrapping_add(1);
                // What the level itself offers is the same kit however it was come by.
                let offered = self.evening().map(|(_, moon)| Kit {
                    chosen: true,
                    broom: moon.offer.lent,
                    ..Kit::default()
                });
                let kit = if offered.as_ref() == Some(&self.evenings.kit) {
                    Kit::default()
                } else {
                    self.evenings.kit.clone()
                };
                self.play(Campaign::at(
                    &self.packages[self.chosen],
                    self.evenings.chosen,
                    Setup { kit, ..Setup::seeded(self.setup.seed) },
                ));
            }
            Deed::Guidebook => self.show(Screen::Evening(Page::Guidebook)),
            Deed::Photograph => self.photograph = Some(self.keepsake()),
            Deed::Next if self.evenings.chosen + 1 < self.evenings.list.len() => {
                self.prepare(self.evenings.chosen + 1, false)
            }
            Deed::Next
                if self.game().about.after_last == AfterLast::Ending
                    && (0..self.evenings.list.len())
                        .all(|index| self.best_time(index).is_some()) =>
            {
                self.fade_to(Screen::Ending)
            }
            Deed::Next => self.do_deed(Deed::Select, step),
        }
    }

    fn prepare(&mut self, index: usize, free: bool) {
        let same = self.campaign.take().is_some() && index == self.evenings.chosen;
        (self.evenings.chosen, self.evenings.kit.free, self.evenings.kit.chosen) =
            (index, free, true);
        let Some(lent) = self.evening().map(|(_, moon)| moon.offer.lent) else {
            return self.do_deed(Deed::Begin, 1);
        };
        if !(same && self.may_take(self.evenings.kit.broom)) {
            self.evenings.kit.broom = if free { Broom::Wood } else { lent };
        }
        self.fade_to(Screen::Evening(Page::Prepare));
    }

    /// A win is recorded at once, so that quitting while it blazes loses nothing.
    pub(crate) fn end_evening(&mut self) {
        let recorded = self.campaign.as_ref().and_then(|campaign| campaign.recorded);
        let unlocked = recorded.unwrap_or_else(|| self.record_win());
        let Some(campaign) = &mut self.campaign else { return };
        campaign.recorded = Some(unlocked);
        if campaign.run.is_over() && !std::mem::replace(&mut campaign.evaluated, true) {
            self.sounds.extend(unlocked.map(|_| "unlock"));
            let notice = self.notice.take();
            self.fade_to(Screen::Evening(Page::Evaluation(unlocked)));
            self.notice = notice;
        }
    }

    /// It also brings in what has been won in other windows.
    fn save_progress(&mut self) {
        if self.whole_game {
            self.evenings.progress = self.save(Progress::FILE, self.evenings.progress.clone());
        }
    }

    /// Keeps the time of a level that has just been won. Returns the broom that this unlocks.
    fn record_win(&mut self) -> Option<Broom> {
        let time =
            self.run().map(|run| run.world()).filter(|world| world.status() == Status::Won)?.tick();
        let file = self.level_file()?.clone();
        let owned = Broom::ALL.map(|broom| self.owns(broom));
        let best = self.evenings.progress.best.entry(file).or_insert(time);
        *best = time.min(*best);
        self.save_progress();
        Broom::ALL.into_iter().rfind(|broom| !owned[*broom as usize] && self.owns(*broom))
    }
}
