//! The star game's own screens: choosing a moon, preparing, the guidebook and the evaluation.

mod draw;

use crate::frontend::campaign::Campaign;
use crate::frontend::menu::{Action, Row, cycled};
use crate::frontend::{Frontend, Screen};
use crate::saves::Progress;
use std::cell::OnceCell;
use std::sync::Arc;
use triptych_core::base::math::Rect;
use triptych_core::games::stars::{Broom, Pattern, Skill, StarsLoadout, StarsSettings, Tuning};
use triptych_core::model::game::AfterLast;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::Image;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;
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
pub enum StarsAction {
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
pub struct StarsFlow {
    /// Each is read when it is first needed. An unreadable level has none.
    pub list: Vec<OnceCell<Option<Evening>>>,
    pub chosen: usize,
    pub kit: StarsLoadout,
    pub progress: Progress,
}

fn row(label: &str, deed: StarsAction) -> Row {
    Row::new(label, Action::Stars(deed))
}

impl Frontend {
    pub(crate) fn has_evenings(&self) -> bool {
        self.game().tuning.kind() == Kind::Stars
    }

    pub(crate) fn load_evenings(&mut self) {
        self.stars_flow = StarsFlow::default();
        if self.has_evenings() {
            self.stars_flow.list = self.game().levels.iter().map(|_| OnceCell::new()).collect();
            self.stars_flow.progress = self.load(Progress::FILE);
        }
    }

    fn evening_at(&self, index: usize) -> Option<&Evening> {
        let read = || {
            let level = self.packages[self.chosen].level(&self.game().levels[index]).ok()?;
            Some(Evening { pattern: Pattern::of(&level.clamped()).image(0.85), level })
        };
        self.stars_flow.list.get(index)?.get_or_init(read).as_ref()
    }

    fn evening(&self) -> Option<(&Evening, &StarsSettings)> {
        let evening = self.evening_at(self.stars_flow.chosen)?;
        Some((evening, StarsSettings::of(&evening.level)))
    }

    fn best_time(&self, index: usize) -> Option<u32> {
        self.stars_flow.progress.best.get(self.game().levels.get(index)?).copied()
    }

    /// Each moon counts once, at its best.
    pub(crate) fn credits(&self) -> u32 {
        let earned = |index: usize| {
            let time = self.best_time(index)?;
            Some(StarsSettings::of(&self.evening_at(index)?.level).credits(time))
        };
        (0..self.stars_flow.list.len()).filter_map(earned).sum()
    }

    fn is_open(&self, index: usize) -> bool {
        self.best_time(index).is_some()
            || (0..index).filter(|earlier| self.best_time(*earlier).is_none()).count() < OPEN_AHEAD
    }

    fn owns(&self, broom: Broom) -> bool {
        self.credits() >= Tuning::of(&self.game().tuning).price(broom)
    }

    fn may_take(&self, broom: Broom) -> bool {
        let offered = |(_, moon): (_, &StarsSettings)| {
            broom == moon.offer.lent || (self.owns(broom) && moon.offers_broom(broom))
        };
        if self.stars_flow.kit.free {
            self.owns(broom)
        } else {
            self.evening().is_some_and(offered)
        }
    }

    pub(crate) fn evening_rows(&self) -> Option<Vec<Row>> {
        let (kit, options) = (&self.stars_flow.kit, Row::new("Options", Action::Options));
        let back = Row::new("Back", Action::Back);
        let photograph = row("Save a picture", StarsAction::Photograph);
        Some(match self.screen {
            _ if !self.has_evenings() => return None,
            Screen::Title => self.title_rows([
                Row::new("Play", Action::Play),
                row("Free sweep", StarsAction::FreeSweep),
            ]),
            Screen::Paused => vec![
                Row::new("Go on", Action::Continue),
                if kit.free { photograph } else { row("Guidebook", StarsAction::Guidebook) },
                row("Start over", StarsAction::Begin),
                row("Prepare again", StarsAction::Prepare),
                row("Another moon", StarsAction::Select),
                options,
                Row::new("Back to title", Action::Title),
                Row::new("Quit", Action::Quit),
            ],
            Screen::Evening(Page::Select) => {
                let named = |(index, file): (usize, &triptych_core::SmolStr)| {
                    // Those on other pages are left unread.
                    let shown = self.card_rect(index).and_then(|_| self.evening_at(index));
                    row(shown.map_or(file, |evening| &evening.level.name), StarsAction::Pick(index))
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
                    row("Begin", StarsAction::Begin),
                    row("Broom", StarsAction::Broom).showing(broom),
                    row("Skills", StarsAction::Skills).showing(if names.is_empty() {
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
                    row("Next moon", StarsAction::Next),
                    Row::new("Keep sweeping", Action::Continue),
                    photograph,
                ]
            }
            Screen::Evening(Page::Evaluation(_)) => {
                vec![
                    row("Start over", StarsAction::Begin),
                    row("Another moon", StarsAction::Select),
                ]
            }
            _ => return None,
        })
    }

    /// Where a moon's card is, if it is on the cursor's page. After the last comes Back.
    pub(crate) fn card_rect(&self, index: usize) -> Option<Rect> {
        let count = self.stars_flow.list.len();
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

    pub(crate) fn do_deed(&mut self, deed: StarsAction, step: i32) {
        match deed {
            StarsAction::Select => {
                (self.campaign, self.stars_flow.kit.free) = (None, false);
                self.fade_to(Screen::Evening(Page::Select));
                self.save_progress();
                self.cursor = (0..self.stars_flow.list.len())
                    .find(|index| self.best_time(*index).is_none())
                    .unwrap_or(self.stars_flow.chosen);
            }
            StarsAction::Pick(index) if !self.is_open(index) => self.sounds = vec!["not_ready"],
            StarsAction::Pick(index) => self.prepare(index, false),
            StarsAction::FreeSweep => self.prepare(0, true),
            StarsAction::Prepare => self.prepare(self.stars_flow.chosen, self.stars_flow.kit.free),
            StarsAction::Broom => {
                let (now, count) = (self.stars_flow.kit.broom as usize, Broom::ALL.len());
                let next = (1..=count as i32)
                    .map(|by| Broom::ALL[cycled(now, by * step, count)])
                    .find(|broom| self.may_take(*broom));
                self.stars_flow.kit.broom = next.unwrap_or(self.stars_flow.kit.broom);
            }
            StarsAction::Skills => {
                let kit = &mut self.stars_flow.kit;
                kit.left_behind =
                    Skill::ALL[cycled(kit.left_behind as usize, step, Skill::ALL.len())];
            }
            StarsAction::Begin => {
                self.setup.seed = self.setup.seed.wrapping_add(1);
                // What the level itself offers is the same kit however it was come by.
                let offered = self.evening().map(|(_, moon)| StarsLoadout {
                    chosen: true,
                    broom: moon.offer.lent,
                    ..StarsLoadout::default()
                });
                let kit = if offered.as_ref() == Some(&self.stars_flow.kit) {
                    StarsLoadout::default()
                } else {
                    self.stars_flow.kit.clone()
                };
                self.play(Campaign::at(
                    &self.packages[self.chosen],
                    self.stars_flow.chosen,
                    Setup { kit, ..Setup::seeded(self.setup.seed) },
                ));
            }
            StarsAction::Guidebook => self.show(Screen::Evening(Page::Guidebook)),
            StarsAction::Photograph => self.photograph = Some(self.keepsake()),
            StarsAction::Next if self.stars_flow.chosen + 1 < self.stars_flow.list.len() => {
                self.prepare(self.stars_flow.chosen + 1, false)
            }
            StarsAction::Next
                if self.game().about.after_last == AfterLast::Ending
                    && (0..self.stars_flow.list.len())
                        .all(|index| self.best_time(index).is_some()) =>
            {
                self.fade_to(Screen::Ending)
            }
            StarsAction::Next => self.do_deed(StarsAction::Select, step),
        }
    }

    fn prepare(&mut self, index: usize, free: bool) {
        let same = self.campaign.take().is_some() && index == self.stars_flow.chosen;
        (self.stars_flow.chosen, self.stars_flow.kit.free, self.stars_flow.kit.chosen) =
            (index, free, true);
        let Some(lent) = self.evening().map(|(_, moon)| moon.offer.lent) else {
            return self.do_deed(StarsAction::Begin, 1);
        };
        if !(same && self.may_take(self.stars_flow.kit.broom)) {
            self.stars_flow.kit.broom = if free { Broom::Wood } else { lent };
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
            self.stars_flow.progress = self.save(Progress::FILE, self.stars_flow.progress.clone());
        }
    }

    /// Keeps the time of a level that has just been won. Returns the broom that this unlocks.
    fn record_win(&mut self) -> Option<Broom> {
        let time =
            self.run().map(|run| run.world()).filter(|world| world.status() == Status::Won)?.tick();
        let file = self.level_file()?.clone();
        let owned = Broom::ALL.map(|broom| self.owns(broom));
        let best = self.stars_flow.progress.best.entry(file).or_insert(time);
        *best = time.min(*best);
        self.save_progress();
        Broom::ALL.into_iter().rfind(|broom| !owned[*broom as usize] && self.owns(*broom))
    }
}
