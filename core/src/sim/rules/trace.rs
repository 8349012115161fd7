//! What rules have done in a run, and why.

use super::board::Topic;
use crate::base::id::{Id, Link};
pub use crate::model::check::RuleAt;
use smol_str::SmolStr;

/// How something stands at one moment: each thing that is known of it, and its value.
pub type Inspection = Vec<(SmolStr, String)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    /// Whose rule it is. The level, and an instance that was spawned, are no object.
    pub object: Link,
    pub rule: RuleAt,
    pub kind: TraceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceKind {
    /// With what it had heard, if that is why.
    Fired(Option<Topic>),
    Sent(Topic),
    /// It has opened, shut, hurt or destroyed another object.
    Changed(Id),
}

impl Trace {
    /// Whether it tells of a rule that an object has followed or been changed by. With no object,
    /// whether it tells of any rule's firing.
    pub fn concerns(&self, object: Link) -> bool {
        match self.kind {
            TraceKind::Fired(_) => object.is_none() || self.object == object,
            TraceKind::Changed(changed) => object == Some(changed),
            TraceKind::Sent(_) => false,
        }
    }
}

/// The last rule up to a tick that concerns an object, then the rule that set that one off, and so
/// on. `traces` have their ticks, in order.
pub fn why(traces: &[(usize, Trace)], object: Link, tick: usize) -> Vec<(usize, Trace)> {
    const LONGEST: usize = 6;
    let last_before = |end: usize, is_it: &dyn Fn(&Trace) -> bool| {
        let found = traces[..end].iter().rposition(|(_, trace)| is_it(trace))?;
        // A firing comes before all that it does.
        traces[..=found].iter().rposition(|(_, trace)| matches!(trace.kind, TraceKind::Fired(_)))
    };
    let end_of = |tick: usize| traces.partition_point(|(then, _)| *then <= tick);
    let cause = |firing: &usize| match traces[*firing] {
        (then, Trace { kind: TraceKind::Fired(Some(topic)), .. }) => {
            last_before(end_of(then.checked_sub(1)?), &|trace| trace.kind == TraceKind::Sent(topic))
        }
        _ => None,
    };
    let last = last_before(end_of(tick), &|trace| trace.concerns(object));
    std::iter::successors(last, cause).take(LONGEST).map(|firing| traces[firing]).collect()
}
