//! The questions about single objects: what can be collected, what can be done without, and
//! whether the level can be won from each checkpoint.

use super::{Subject, search};
use crate::base::math::Pos;
use crate::base::sort::SharedSort;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::objects::{Checkpoint, Door, Gift, Key, Lock, Pickup, Room};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::solver::budget::Budget;
use crate::games::platformer::solver::quest::{Quest, Verdict, is_dying};
use crate::games::platformer::solver::refute::is_hopeless;
use crate::games::platformer::solver::route::{Route, play};
use crate::games::platformer::solver::search::{Effort, GaveUp};
use crate::games::platformer::solver::state::{StateClassifier, is_collected};
use crate::games::registry::Object;
use crate::sim::input::Input;
use crate::sim::replay::Replay;
use crate::sim::review::{Evidence, NoWin, Skip};
use crate::sim::simulation::{Simulation, Status};
use std::collections::BTreeSet;
use std::sync::Arc;

const FOR_COLLECTING: [Effort; 2] =
    [Effort { ticks: 3_000_000, patience: 15 }, Effort { ticks: 7_000_000, patience: 30 }];
/// In ticks: for all the other tasks together, and the least and the most for one.
const FOR_ALL: u64 = 9_000_000;
const FOR_ONE: [u64; 2] = [400_000, 3_000_000];
/// A kind that is collected, and is placed more often than this, is a coin and not a key.
const MOST_KEYS: usize = 4;
const MOST_TASKS: usize = 80;

pub enum Task {
    Collect,
    Skip(Usage, Effort),
    Return(EntityId, Effort),
}

/// How to tell that a run has made use of an object.
pub struct Usage {
    id: EntityId,
    /// A key may have to be picked up in passing. It is used only if one of these is opened too.
    doors: Option<Vec<EntityId>>,
}

impl Usage {
    fn all(subject: &Subject) -> Vec<Self> {
        let level_data = &**subject.start.level_data;
        let cast = level_data.cast.as_deref();
        let instances = cast.map(|cast| subject.classifier.feats.pieces(cast)).unwrap_or_default();
        let is_coin = |id| {
            let kind = cast.and_then(|cast| Some(cast.kind(&cast.placement(id)?.start)));
            is_collected(level_data, id) && kind.is_some_and(|kind| kind.placed.len() > MOST_KEYS)
        };
        let doors = |key: &Key| {
            let fits = |door: &Door| door.lock == Lock::Key && door.colour == key.colour;
            let doors = level_data.objects().filter(|(.., object)| object.get().is_some_and(fits));
            doors.map(|(id, ..)| id).collect()
        };
        let is_a_help = |Pickup { gift, .. }: &Pickup| {
            *gift == Gift::Melee || (*gift != Gift::Egg && !gift.grants().is_empty())
        };
        let pieces = level_data.objects().filter(|(id, _, object)| match level_data.tag(*id) {
            EntityTag::Key | EntityTag::Switch | EntityTag::Vehicle => true,
            EntityTag::Instance => instances.contains(id) && !is_coin(*id),
            _ => object.get().is_some_and(is_a_help),
        });
        pieces
            .take(MOST_TASKS)
            .map(|(id, _, object)| Self { id, doors: object.get().map(doors) })
            .collect()
    }

    fn is_used(&self, world: &PlatformerWorld, classifier: &StateClassifier) -> bool {
        let is_had = |id: &EntityId| StateClassifier::is_had(*id, world);
        let is_taken = match world.level_data.tag(self.id) {
            // One that is blown up is marked as lost.
            EntityTag::Vehicle => world.state.is_gone(self.id),
            EntityTag::Instance => is_had(&self.id) || classifier.feats.has_fired(self.id, world),
            _ => is_had(&self.id),
        };
        is_taken && self.doors.as_ref().is_none_or(|doors| doors.iter().any(is_had))
    }
}

/// Notes at once what the route does without, and returns the rest as tasks.
pub fn tasks(subject: &Subject, route: &Route, run: &Arc<Replay>) -> Vec<Task> {
    let (mut unused, mut used) = (Usage::all(subject), Vec::new());
    play(&subject.start, &route.inputs, route.classifier, &mut |_, world| {
        used.extend(unused.extract_if(.., |usage| usage.is_used(world, route.classifier)));
    });
    unused.iter().for_each(|usage| note_skip(subject, usage.id, run.clone()));
    let is_checkpoint = |(id, _, object): (EntityId, _, &Object)| {
        let is_room = object.get::<Room>().is_some_and(|room| room.checkpoint);
        (is_room || object.get::<Checkpoint>().is_some()).then_some(id)
    };
    let checkpoints = subject.start.level_data.objects().filter_map(is_checkpoint);
    let checkpoints = Vec::from_iter(checkpoints.take(MOST_TASKS));
    let ticks = FOR_ALL / (used.len() + checkpoints.len()).max(1) as u64;
    let effort = Effort { ticks: ticks.clamp(FOR_ONE[0], FOR_ONE[1]), patience: 12 };
    let skips = used.into_iter().map(|usage| Task::Skip(usage, effort));
    let returns = checkpoints.into_iter().map(|id| Task::Return(id, effort));
    [Task::Collect].into_iter().chain(skips).chain(returns).collect()
}

impl Task {
    pub fn perform(&self, subject: &Subject, route: &Route, budget: &mut Budget) {
        match self {
            Self::Collect => collect(subject, budget),
            Self::Skip(usage, effort) => _ = skip(subject, usage, *effort, budget),
            Self::Return(id, effort) => {
                let proof = win_after_return(subject, route, *id, *effort, budget);
                let proof = proof.map_err(|gave_up| match gave_up {
                    GaveUp::Exhausted => NoWin::Likely,
                    GaveUp::OutOfWork => NoWin::Undecided,
                });
                let checkpoint = subject.piece(*id).map(|piece| (piece, proof));
                subject.reviewer.note(|review| {
                    review.checkpoints.extend(checkpoint);
                    review.checkpoints.shared_sort_by(|(a, _), (b, _)| a.order(b));
                });
            }
        }
    }
}

fn note_skip(subject: &Subject, id: EntityId, run: Arc<Replay>) {
    let Some(piece) = subject.piece(id) else { return };
    let is_alike = |other: &Usage| subject.piece(other.id).is_some_and(|it| it.name == piece.name);
    let is_gear = |other: &Usage| {
        matches!(subject.start.level_data.tag(other.id), EntityTag::Vehicle | EntityTag::Plain)
    };
    let alike = Vec::from_iter(Usage::all(subject).into_iter().filter(is_gear).filter(is_alike));
    let (mut nearest, mut is_spare) = ((f32::MAX, 0), false);
    play(&subject.start, &run.inputs.0, &subject.classifier, &mut |tick, world| {
        let distance = world.hero().middle().px().distance(piece.at);
        nearest = if distance < nearest.0 { (distance, tick) } else { nearest };
        is_spare = is_spare || alike.iter().any(|other| other.is_used(world, &subject.classifier));
    });
    subject.reviewer.note(|review| {
        review.skippable.push(Skip { piece, run: Evidence { run, tick: nearest.1 }, is_spare });
        review
            .skippable
            .shared_sort_by(|a, b| a.is_spare.cmp(&b.is_spare).then(a.piece.order(&b.piece)));
    });
}

fn collect(subject: &Subject, budget: &mut Budget) {
    let level_data = &**subject.start.level_data;
    let is_collectable =
        |id: &EntityId| level_data.tag(*id) == EntityTag::Treasure || is_collected(level_data, *id);
    let all = Vec::from_iter(level_data.ids().filter(is_collectable));
    if all.is_empty() {
        return;
    }
    let finishes = &subject.finish.judge;
    let judge = |world: &mut PlatformerWorld| {
        Verdict::of(
            finishes(world) == Verdict::Met && all.iter().all(|id| world.state.is_gone(*id)),
        )
    };
    let quest =
        Quest { judge: Quest::until(judge).judge, is_greedy: true, ..subject.finish.clone() };
    let mut unreached = all.clone();
    // The route is a short cut, unless it passes a point of no return.
    for (guide, effort) in [quest.guide.clone(), None].into_iter().zip(FOR_COLLECTING) {
        let search = search(subject.start.clone(), Quest { guide, ..quest.clone() });
        if let Ok(found) = search.run(0, effort, budget) {
            let evidence = subject.evidence(search.tighten(found.inputs, budget), 0);
            return subject.reviewer.note(|review| review.takes_all = Some(Some(evidence)));
        }
        let unfound = BTreeSet::from_iter(search.archive().unfound(&search.classifier));
        unreached.retain(|id| unfound.contains(id));
    }
    let objects = level_data.objects().filter(|(id, ..)| unreached.binary_search(id).is_ok());
    let unreached = objects.map(|(_, id, object)| subject.piece_of(id, object)).collect();
    subject.reviewer.note(|review| (review.takes_all, review.unreached) = (Some(None), unreached));
}

fn skip(subject: &Subject, usage: &Usage, effort: Effort, budget: &mut Budget) -> Option<()> {
    let mut without = subject.reviewer.level.clone();
    without.objects.remove(subject.piece(usage.id)?.id);
    if is_hopeless(&subject.start_of(&without)?, budget) {
        return None;
    }
    let quest = Quest { shunned: vec![usage.id], ..subject.finish.clone() };
    let quest = quest.only(|world| !usage.is_used(world, &subject.classifier));
    let search = search(subject.start.clone(), quest);
    let inputs = search.run(0, effort, budget).ok()?.inputs;
    let inputs = search.tighten(inputs, budget);
    note_skip(subject, usage.id, subject.record(subject.reviewer.level, inputs));
    Some(())
}

/// A run that comes to a checkpoint, dies if there is anything to die of, and then wins.
fn win_after_return(
    subject: &Subject,
    route: &Route,
    checkpoint: EntityId,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Evidence, GaveUp> {
    let (start, level_data) = (&subject.start, &subject.start.level_data);
    let (within, first_home) = (level_data.reach(checkpoint), start.hero().home[0]);
    let is_there = |home: Pos| {
        let standing = start.hero().standing_at(home);
        standing.overlaps(&within)
            && (home != first_home || level_data.tag(checkpoint) == EntityTag::Outline)
    };
    let arrives = Quest::until(|world| Verdict::of(is_there(world.hero().home[0])));
    let arrives =
        Quest { ends: vec![within.middle()], guide: subject.finish.guide.clone(), ..arrives };
    let arrival = search(start.clone(), arrives).run(0, effort, budget)?;
    let home = arrival.world.hero().home[0];
    let dies = Quest::until(|world| Verdict::of(is_dying(world) && world.hero().lives > 0));
    let dies = dies.only(|world| world.hero().home[0] == home);
    let mut attempt = |seed: u64| {
        let (mut inputs, mut world) = (arrival.inputs.clone(), arrival.world.clone());
        let a_while = Effort { ticks: effort.ticks / 4, patience: 2 };
        if let Ok(death) = search(world.clone(), dies.clone()).run(seed, a_while, budget) {
            let (mut to_return, mut after) = (death.inputs, death.world);
            while !after.hero().is_present() && after.status() == Status::Running {
                after = play(&after, &[Input::NONE], route.classifier, &mut |_, _| {});
                to_return.push(Input::NONE);
            }
            // A death that ends the level leads back to no checkpoint.
            if after.status() == Status::Running {
                inputs.extend(to_return);
                world = after;
            }
        }
        let (search, tick) = (search(world, subject.finish.clone()), inputs.len());
        let onward = route.inputs.strip_prefix(&inputs[..]);
        let rest = onward.and_then(|onward| search.follow(onward, budget));
        inputs.extend(rest.map_or_else(|| search.run(seed, effort, budget), Ok)?.inputs);
        Ok(subject.evidence(inputs, tick))
    };
    // The death that was found first may have been an unlucky one.
    attempt(0).or_else(|gave_up| if effort.ticks > FOR_ONE[0] { attempt(1) } else { Err(gave_up) })
}
