//! Long work that can be done where no memory is shared, as in a browser's worker. There it is
//! given its input as text, and answers in text. On a desktop it is a job like any other.

use super::{Fault, Job, Jobs};
use crate::project::executor::{Executor, Reply};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex, PoisonError};
use triptych_core::base::format::{from_ron, to_ron};
use triptych_player::logging::OrLog;

/// Only a page has workers, and the tests that stand in for one. Other builds leave out the reading
/// of messages, which is a tenth of the editor's compile time.
const MAY_HAVE_WORKERS: bool = cfg!(any(target_family = "wasm", debug_assertions));

pub trait Message: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Message for T {}

/// What portable work has of its surroundings.
pub struct Workplace<'a, Interim> {
    pub executor: &'a dyn Executor,
    pub go_on: &'a (dyn Fn() -> bool + Sync),
    /// Each takes the place of the one before.
    pub show: &'a (dyn Fn(Interim) + Sync),
}

pub trait Portable: Message {
    /// What a worker knows it by.
    const NAME: &str;
    type Interim: Message;
    type Outcome: Message;

    fn run(self, place: Workplace<Self::Interim>) -> Self::Outcome;

    /// The worker's side. Work is cancelled there by ending the worker.
    fn serve(request: &str, executor: &dyn Executor, reply: &(dyn Fn(Reply) + Sync)) {
        let Some(work) = read::<Self>(request) else { return reply(Reply::Failed) };
        let show = |interim| reply(Reply::Interim(to_ron(&interim, 0)));
        let outcome = work.run(Workplace { executor, go_on: &|| true, show: &show });
        reply(Reply::Outcome(to_ron(&outcome, 0)));
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    if !MAY_HAVE_WORKERS {
        return None;
    }
    from_ron("a worker's message", text).or_log(log::Level::Error, "it was not understood")
}

/// Dropping it cancels the work.
pub struct PortableJob<P: Portable> {
    job: Job<P::Outcome>,
    interim: Arc<Mutex<Option<P::Interim>>>,
    _worker: Option<Box<dyn Send>>,
}

impl<P: Portable> PortableJob<P> {
    /// As [`Job::take`].
    pub fn take(&self) -> Option<Result<P::Outcome, Fault>> {
        self.job.take()
    }

    /// The latest, once.
    pub fn take_interim(&self) -> Option<P::Interim> {
        self.interim.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Jobs {
    pub fn spawn_portable<P: Portable>(&self, doing: impl Into<String>, work: P) -> PortableJob<P> {
        let (interim, executor, wake) =
            (Arc::new(Mutex::new(None)), self.executor, self.wake.clone());
        let mailbox = interim.clone();
        let show = move |latest| {
            *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(latest);
            wake();
        };
        let Some(workers) = executor.workers() else {
            let job = self.spawn(doing, move |progress| {
                work.run(Workplace { executor, go_on: &|| progress.go_on(), show: &show })
            });
            return PortableJob { job, interim, _worker: None };
        };
        let (job, ending) = self.open(doing.into());
        let on_reply = move |reply| match reply {
            Reply::Interim(text) => read(&text).into_iter().for_each(&show),
            Reply::Outcome(text) => ending.end(read(&text)),
            Reply::Failed => ending.end(None),
        };
        let worker = workers.start(P::NAME, to_ron(&work, 0), Box::new(on_reply));
        PortableJob { job, interim, _worker: Some(worker) }
    }
}

/// For `#[serde(with)]`: a game's levels and proofs, without its assets.
pub mod package_as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use std::collections::BTreeMap;
    use triptych_player::pack::package::Package;
    use triptych_player::pack::{Files, assets};

    pub fn serialize<S: Serializer>(package: &Package, serializer: S) -> Result<S::Ok, S::Error> {
        let names = package.pack.names().into_iter().filter(|name| assets::kind_of(name).is_none());
        serializer.collect_map(names.map(|name| {
            // One that cannot be read here cannot be read there either.
            let bytes = package.pack.read_listed(name).unwrap_or_default();
            (name, String::from_utf8_lossy(&bytes).into_owned())
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Package, D::Error> {
        let texts = BTreeMap::<String, String>::deserialize(deserializer)?;
        let files = texts.into_iter().map(|(name, text)| (name, text.into_bytes().into()));
        Package::new(Files(files.collect())).map_err(D::Error::custom)
    }
}
