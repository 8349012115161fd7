//! The star game's own screens: choosing a moon, preparing, the guidebook, the evaluation and the
//! gallery.

mod draw;
mod gallery;
mod menus;
mod moonrise;
mod progress;

use crate::frontend::campaign::Campaign;
use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::{Action, Menu, Row, Rows, cycled};
use crate::frontend::play;
use crate::frontend::question::Warning;
use crate::frontend::stack::{Place, Screen, Stack};
use crate::saves::Progress;
use gallery::Gallery;
use progress::Evening;
pub use progress::Rewards;
use std::cell::OnceCell;
use triptych_core::base::math::Rect;
use triptych_core::games::stars::{Broom, EARTH_BUTTON, Skill, StarsLoadout, buttons};
use triptych_core::model::game::AfterLast;
use triptych_core::model::title_screen::TitleAction;
use triptych_core::scene::Scene;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Select,
    Prepare,
    Guidebook,
    Evaluation(Rewards),
    Gallery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StarsAction {
    Select,
    Pick(usize),
    TurnPage,
    Prepare,
    Broom,
    Skills,
    Begin,
    FreeSweep,
    Guidebook,
    Photograph,
    Next,
    Gallery,
    /// So many places on in the gallery.
    Browse(i32),
}

/// How far the outcome of the moon in play has been dealt with.
#[derive(Clone, Copy, Default)]
enum Outcome {
    #[default]
    Undecided,
    Recorded(Rewards),
    Shown,
}

#[derive(Default)]
pub struct StarsFlow {
    /// Each is read when it is first needed. An unreadable level has none.
    evenings: Vec<OnceCell<Option<Evening>>>,
    chosen: usize,
    pub kit: StarsLoadout,
    progress: Progress,
    outcome: Outcome,
    /// The moon that was just won was the last that was left, in a game with an ending.
    has_earned_ending: bool,
    gallery: Gallery,
    /// The place in the gallery of the moon that it shows.
    browsed: usize,
    /// The page of moons that is in sight. It follows the cursor while that is on a moon.
    page: std::cell::Cell<usize>,
}

impl StarsFlow {
    fn first_unwon(&self, cx: &Context) -> Option<usize> {
        (0..self.evenings.len()).find(|index| self.best_time(*index, cx).is_none())
    }

    fn offered_kit(&self, cx: &Context) -> Option<StarsLoadout> {
        Some(StarsLoadout::offered(&self.evening(cx)?.0.level))
    }

    fn select(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        (cx.campaign, self.kit.free) = (None, false);
        self.save_progress(cx);
        stack.fade_to(Place::Page(Page::Select));
        stack.top.cursor = self.first_unwon(cx).unwrap_or(self.chosen);
    }

    fn prepare(&mut self, index: usize, free: bool, stack: &mut Stack<Self>, cx: &mut Context) {
        let same = cx.campaign.take().is_some() && index == self.chosen;
        (self.chosen, self.kit.free, self.kit.chosen) = (index, free, true);
        let Some(offered) = self.offered_kit(cx) else { return self.begin(stack, cx) };
        if !(same && self.may_take(self.kit.broom, cx)) {
            self.kit = StarsLoadout { free, ..offered };
        }
        stack.fade_to(Place::Page(Page::Prepare));
    }

    fn begin(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        (cx.setup.seed, self.outcome) = (cx.setup.seed.wrapping_add(1), Outcome::Undecided);
        // What the level itself offers is the same kit however it was come by.
        let is_offered = self.offered_kit(cx).as_ref() == Some(&self.kit);
        let kit = if is_offered { StarsLoadout::default() } else { self.kit.clone() };
        let setup = Setup { kit, ..Setup::seeded(cx.setup.seed) };
        play::enter(Campaign::at(&cx.package, self.chosen, setup), stack, cx);
    }
}

impl Flow for StarsFlow {
    type Page = Page;
    type Action = StarsAction;

    const PAUSE_BUTTON: Option<Rect> = Some(EARTH_BUTTON);
    const TOUCH_CONTROLS: &str = "Drag  sweep      Pinch  narrow or widen";

    fn controls(cx: &Context) -> String {
        let [sweep, narrow] = [buttons::SWEEP, buttons::NARROW].map(|button| cx.key_for(button));
        format!("{sweep}  sweep      {narrow}  narrow      {}  menu", cx.device.pause_label())
    }

    fn menu(&self, page: &Page, cursor: usize, cx: &Context) -> Menu<Action<StarsAction>> {
        match page {
            Page::Select => self.select_menu(cursor, cx),
            Page::Prepare => self.prepare_menu(cx),
            Page::Guidebook => menus::guidebook(),
            Page::Evaluation(_) => menus::evaluation(cx),
            Page::Gallery => self.gallery_menu(),
        }
    }

    fn perform(
        &mut self,
        action: StarsAction,
        step: i32,
        stack: &mut Stack<Self>,
        cx: &mut Context,
    ) {
        match action {
            StarsAction::TurnPage => self.turn_page(),
            StarsAction::Pick(index) if !self.is_open(index, cx) => {
                cx.output.sounds = vec!["not_ready"]
            }
            StarsAction::Pick(index) => self.prepare(index, false, stack, cx),
            StarsAction::FreeSweep => self.prepare(0, true, stack, cx),
            StarsAction::Prepare => self.prepare(self.chosen, self.kit.free, stack, cx),
            StarsAction::Broom => {
                let (now, count) = (self.kit.broom as usize, Broom::ALL.len());
                let next = (1..=count as i32)
                    .map(|by| Broom::ALL[cycled(now, by * step, count)])
                    .find(|broom| self.may_take(*broom, cx));
                self.kit.broom = next.unwrap_or(self.kit.broom);
            }
            StarsAction::Skills => {
                let next = cycled(self.kit.left_behind as usize, step, Skill::ALL.len());
                self.kit.left_behind = Skill::ALL[next];
            }
            StarsAction::Begin => self.begin(stack, cx),
            StarsAction::Guidebook => stack.push(Place::Page(Page::Guidebook)),
            StarsAction::Photograph => {
                if stack.top.place != Place::Page(Page::Gallery) {
                    self.keep_moon(cx);
                }
                cx.output.photograph = self.photograph(cx);
            }
            StarsAction::Gallery => {
                self.browsed = 0;
                stack.fade_to(Place::Page(Page::Gallery));
            }
            StarsAction::Browse(by) => {
                self.browsed = cycled(self.browsed, by, self.gallery.moons.len().max(1))
            }
            StarsAction::Next
                if self.chosen + 1 < self.evenings.len() && !self.has_earned_ending =>
            {
                self.prepare(self.chosen + 1, false, stack, cx)
            }
            StarsAction::Next
                if cx.game().about.after_last == AfterLast::Ending
                    && self.first_unwon(cx).is_none() =>
            {
                stack.fade_to(Screen::Ending)
            }
            StarsAction::Next | StarsAction::Select => self.select(stack, cx),
        }
    }

    fn warning(&self, action: StarsAction, cx: &Context) -> Option<Warning> {
        match action {
            StarsAction::Begin => Warning::of(self.loss_on_leaving(cx), "Start over"),
            StarsAction::Prepare | StarsAction::Select => {
                Warning::of(self.loss_on_leaving(cx), "Leave")
            }
            StarsAction::Pick(_)
            | StarsAction::TurnPage
            | StarsAction::Broom
            | StarsAction::Skills
            | StarsAction::FreeSweep
            | StarsAction::Guidebook
            | StarsAction::Photograph
            | StarsAction::Gallery
            | StarsAction::Browse(_)
            | StarsAction::Next => None,
        }
    }

    fn draw(&self, page: &Page, stack: &Stack<Self>, cx: &Context, scene: &mut Scene) {
        self.draw_page(*page, &stack.top, cx, scene);
    }

    fn back(&self, page: &Page) -> Option<Action<StarsAction>> {
        match page {
            Page::Guidebook => None,
            Page::Select | Page::Gallery => Some(Action::Title),
            Page::Prepare if self.kit.free => Some(Action::Title),
            Page::Prepare | Page::Evaluation(_) => Some(Action::Flow(StarsAction::Select)),
        }
    }

    fn load(&mut self, cx: &mut Context) {
        self.evenings = cx.game().levels.iter().map(|_| OnceCell::new()).collect();
        (self.progress, self.gallery) = (cx.load(Progress::FILE), cx.load(Gallery::FILE));
    }

    fn has_begun(&self) -> bool {
        !self.progress.best.is_empty()
    }

    fn title_rows(&self, _: &Context) -> Rows<StarsAction> {
        let mut rows =
            vec![Row::new("Play", Action::Play), menus::row("Free sweep", StarsAction::FreeSweep)];
        rows.extend(
            self.gallery.moons.first().map(|_| menus::row("Gallery", StarsAction::Gallery)),
        );
        rows
    }

    fn title_action(action: StarsAction) -> Option<TitleAction> {
        match action {
            StarsAction::FreeSweep => Some(TitleAction::FreePlay),
            StarsAction::Gallery => Some(TitleAction::Gallery),
            _ => None,
        }
    }

    fn pause_menu(&self, _: &Context) -> Menu<Action<StarsAction>> {
        menus::paused(self.kit.free)
    }

    fn start(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        self.select(stack, cx);
    }

    /// A win is recorded at once, so that quitting while it blazes loses nothing.
    fn level_decided(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        if let Outcome::Undecided = self.outcome {
            let had_more = self.first_unwon(cx).is_some();
            self.outcome = Outcome::Recorded(self.record_win(cx).unwrap_or_default());
            self.has_earned_ending = had_more
                && self.first_unwon(cx).is_none()
                && cx.game().about.after_last == AfterLast::Ending;
        }
        if let Outcome::Recorded(rewards) = self.outcome
            && cx.run().is_some_and(|run| run.is_over())
        {
            self.outcome = Outcome::Shown;
            cx.output.sounds.extend((rewards != Rewards::default()).then_some("unlock"));
            // A failure to save the win stays in sight.
            cx.output.notice_is_new = true;
            stack.fade_to(Place::Page(Page::Evaluation(rewards)));
        }
    }

    fn after_ending(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        self.select(stack, cx);
    }

    fn loss_on_leaving(&self, cx: &Context) -> Option<&'static str> {
        let is_running = cx.live_run()?.world().status() == Status::Running;
        is_running.then_some("Your sweeping of this moon will be lost.")
    }
}
