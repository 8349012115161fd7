//! Long work in a browser's workers, each of which has a copy of this program. Short work is done
//! in place.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use triptych::project::executor::{Executor, InPlace, OnReply, Reply, Work, Workers};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = triptychHost)]
extern "C" {
    #[wasm_bindgen(js_name = startWork)]
    fn start_work(number: u32, name: &str, request: &str);
    #[wasm_bindgen(js_name = stopWork)]
    fn stop_work(number: u32);
    /// In a worker. Its last has no text if the work has failed.
    fn post(text: Option<String>, is_last: bool);
}

thread_local! {
    static LISTENERS: RefCell<BTreeMap<u32, OnReply>> = RefCell::default();
    static STARTED: Cell<u32> = const { Cell::new(0) };
}

pub struct Browser;

impl Executor for Browser {
    fn parallelism(&self) -> usize {
        InPlace.parallelism()
    }

    fn spawn(&self, work: Work<'static>) {
        InPlace.spawn(work);
    }

    fn with_helpers(&self, helpers: Vec<Work>, work: Work) {
        InPlace.with_helpers(helpers, work);
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Some(self)
    }
}

struct Started(u32);

impl Drop for Started {
    fn drop(&mut self) {
        LISTENERS.with_borrow_mut(|listeners| listeners.remove(&self.0));
        stop_work(self.0);
    }
}

impl Workers for Browser {
    fn start(&self, name: &str, request: String, on_reply: OnReply) -> Box<dyn Send> {
        let number = STARTED.replace(STARTED.get() + 1);
        LISTENERS.with_borrow_mut(|listeners| listeners.insert(number, on_reply));
        start_work(number, name, &request);
        Box::new(Started(number))
    }
}

/// In the page: what a worker has posted.
#[wasm_bindgen]
pub fn receive(number: u32, text: Option<String>, is_last: bool) {
    let reply = text.map_or(Reply::Failed, if is_last { Reply::Outcome } else { Reply::Interim });
    LISTENERS.with_borrow(|listeners| listeners.get(&number).map(|on_reply| on_reply(reply)));
}

/// In a worker.
#[wasm_bindgen]
pub fn serve(name: &str, request: &str) {
    triptych::services::serve(name, request, &InPlace, &|reply| match reply {
        Reply::Interim(text) => post(Some(text), false),
        Reply::Outcome(text) => post(Some(text), true),
        Reply::Failed => post(None, true),
    });
}
