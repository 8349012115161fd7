//! Where work runs: on threads, or in place.

pub type Work<'a> = Box<dyn FnOnce() + Send + 'a>;

pub trait Executor: Sync {
    /// How many pieces of work can make progress at once.
    fn parallelism(&self) -> usize;

    /// Sees that `work` is done, now or later.
    fn spawn(&self, work: Work<'static>);

    /// Does `work` here, and `helpers` meanwhile if it can. It returns when all have ended.
    /// `work` must not need its helpers, which may never run.
    fn with_helpers(&self, helpers: Vec<Work>, work: Work);

    /// Where long work goes, if there are no threads for it.
    fn workers(&self) -> Option<&dyn Workers> {
        None
    }
}

/// What a worker sends: any number of the first, and then one of the others.
pub enum Reply {
    Interim(String),
    Outcome(String),
    Failed,
}

pub type OnReply = Box<dyn Fn(Reply) + Send>;

/// Other copies of the program, which share no memory with this one.
pub trait Workers {
    /// Dropping what it returns ends the work.
    fn start(&self, name: &str, request: String, on_reply: OnReply) -> Box<dyn Send>;
}

/// A thread for each piece of work.
pub struct Threads;

impl Executor for Threads {
    fn parallelism(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn spawn(&self, work: Work<'static>) {
        std::thread::spawn(work);
    }

    fn with_helpers(&self, helpers: Vec<Work>, work: Work) {
        std::thread::scope(|scope| {
            for helper in helpers {
                scope.spawn(helper);
            }
            work();
        });
    }
}

/// Does each piece of work at once, on the thread that asks for it.
pub struct InPlace;

impl Executor for InPlace {
    fn parallelism(&self) -> usize {
        1
    }

    fn spawn(&self, work: Work<'static>) {
        work();
    }

    fn with_helpers(&self, _: Vec<Work>, work: Work) {
        work();
    }
}
