//! What is wrong with a stage as a whole, and with weapons that fire too much.

use super::rules::{StageAction, StageRules, StageTrigger};
use super::settings::Ending;
use crate::base::format::grouped;
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::{Rect, TICKS_PER_SECOND};
use crate::games::Typed;
use crate::games::shooter::objects::Boss;
use crate::games::shooter::sim::plan::plan;
use crate::games::shooter::{Shooter, Tuning};
use crate::model::check::Report;
use crate::model::plan::Cue;
use crate::model::weapon::{Step, Timing, Weapon};
use crate::schema;
use crate::sim::rules::check::{Checker, Knowledge};
use std::collections::{BTreeMap, BTreeSet};

impl Knowledge<StageRules> for Tuning {
    fn why_never(&self, trigger: &StageTrigger, _: Link) -> Option<&'static str> {
        (*trigger == StageTrigger::Bombs && self.hero.bombs == 0).then_some("the hero has no bombs")
    }

    fn why_idle(&self, _: &StageAction, _: Link) -> Option<&'static str> {
        None
    }

    fn spawns(&self, _: &StageAction) -> Option<(Id, bool)> {
        None
    }
}

pub(crate) fn check_stage(level: Typed<Shooter>, report: &mut Report) {
    let Typed { cx, settings, tuning } = level;
    if !Rect::of_size(settings.size).contains(settings.start) {
        report.error("the hero starts outside the room");
    }
    let mut objects = cx.level.objects.iter().filter_map(|(_, object)| object.in_shooter());
    if !objects.any(|object| object.is_foe()) {
        report.error("there is nothing to fight; place a formation or a boss");
    } else if settings.ends == Ending::Boss && cx.level.all::<Boss>().next().is_none() {
        report.error("it is won when its boss is gone, and it has none");
    }
    if !settings.logic.is_empty() {
        let scripts = [(None, &settings.logic)].into_iter();
        Checker::new(scripts, &tuning.variables, tuning).check(&settings.logic, None, report);
    }
}

/// Reports the waves whose cue never comes.
pub(crate) fn check_cues(level: Typed<Shooter>, report: &mut Report) {
    let objects = &level.cx.level.objects;
    let cue = |id: Id| schema::get::<Cue>(&**objects.get(id)?, "cue");
    if objects.iter().all(|(id, _)| cue(id).is_none_or(|cue| *cue == Cue::Start)) {
        return;
    }
    let actions = || level.settings.logic.game_actions();
    let started = BTreeSet::from_iter(actions().filter_map(|action| match action {
        StageAction::StartWave(wave) => *wave,
        _ => None,
    }));
    let rules_scroll = actions().any(|action| matches!(action, StageAction::Scroll(_)));
    let plan = plan(level, &level.cx.level.routes());
    // The last wave that was followed back through each, so that each is passed only once.
    let mut passed = BTreeMap::new();
    for (&id, _) in plan.waves.iter().filter(|(_, span)| span.is_none()) {
        let mut wave = id;
        while !started.contains(&wave) && !passed.contains_key(&wave) {
            passed.insert(wave, id);
            let why = match cue(wave) {
                Some(Cue::After(Some(other))) if passed.get(other) == Some(&id) => {
                    "it comes after a wave that comes after it"
                }
                Some(Cue::After(Some(other))) => {
                    wave = *other;
                    continue;
                }
                Some(Cue::After(None)) => "no wave is chosen for it to come after",
                Some(Cue::Distance(_)) if !rules_scroll => "the stage never scrolls that far",
                Some(Cue::Rule) => "no rule starts it",
                _ => break,
            };
            if let Some(object) = objects.get(wave) {
                report.about(wave, object).error(format!("it never comes: {why}"));
            }
        }
    }
}

/// Calls `visit` with each weapon that these steps fire, and how often.
fn fired(steps: &[Step], times: f32, visit: &mut dyn FnMut(Id, f32)) {
    for step in steps {
        match step {
            Step::Repeat(repeat) => fired(&repeat.steps, times * repeat.times as f32, visit),
            Step::Fire(Some(weapon)) => visit(*weapon, times),
            Step::Split(Some(weapon)) => visit(*weapon, 1.0),
            _ => {}
        }
    }
}

fn depth(steps: &[Step]) -> usize {
    let within = |step: &Step| if let Step::Repeat(it) = step { 1 + depth(&it.steps) } else { 0 };
    steps.iter().map(within).max().unwrap_or(0)
}

/// About how many volleys are in the air together.
fn volleys_aloft(weapon: &Weapon) -> f32 {
    const FLIGHT: f32 = 4.0 * TICKS_PER_SECOND as f32;
    let burst = weapon.burst as f32;
    match weapon.timing {
        Timing::Steady => {
            (FLIGHT * burst / (weapon.every + (weapon.burst - 1) * weapon.gap) as f32).max(1.0)
        }
        Timing::Chance | Timing::Cues => burst.min((FLIGHT / weapon.gap as f32).ceil()),
    }
}

/// Expects every number within its range.
pub(crate) fn check_weapons(tuning: &Tuning, report: &mut Report) {
    // The bullets that come of one volley, and whether more would, within so many generations.
    let mut yields: BTreeMap<Id, (f32, bool)> = BTreeMap::new();
    for generation in 0..=limits::GENERATIONS {
        let yield_of = |(id, weapon): (Id, &Weapon)| {
            let (mut each, mut goes_on) = (1.0, false);
            fired(&weapon.steps, 1.0, &mut |child, times| {
                let unknown = (0.0, generation == 0 && tuning.weapons.contains(child));
                let (bullets, child_goes_on) = yields.get(&child).copied().unwrap_or(unknown);
                (each, goes_on) = (each + times * bullets, goes_on || child_goes_on);
            });
            (id, (each * (weapon.count as usize * weapon.muzzles.len().max(1)) as f32, goes_on))
        };
        yields = tuning.weapons.iter().map(yield_of).collect();
    }
    for ((id, weapon), (bullets, goes_on)) in tuning.weapons.iter().zip(yields.into_values()) {
        let report = report.about_entry("weapon", id);
        let most = weapon.bullet_limit();
        if goes_on {
            let most = limits::GENERATIONS;
            report.warning(format!(
                "it fires itself, or its bullets split too often; they stop at the limit of {most} generations"
            ));
        } else if !weapon.beam.on && bullets * volleys_aloft(weapon) > most as f32 {
            report.warning(format!(
                "it fires more than the limit of {} bullets in the air, so it holds fire there",
                grouped(most)
            ));
        }
        if depth(&weapon.steps) > limits::REPEATS {
            let most = limits::REPEATS;
            report
                .warning(format!("a repeat within {most} others is past the limit, and runs once"));
        }
        fired(&weapon.steps, 1.0, &mut |child, _| {
            if tuning.weapons.get(child).is_some_and(|child| child.beam.on) {
                report.warning("a bullet cannot fire a beam, so that step fires nothing");
            }
        });
    }
}
