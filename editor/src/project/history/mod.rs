//! Undo by snapshot. A document changes only inside a gesture, and a gesture is one step.

mod cost;

use crate::project::document::Document;
use crate::project::selection::Selection;
use std::collections::VecDeque;
use std::sync::Arc;
use triptych_core::base::id::{Id, Link};
use triptych_core::{SmolStr, Vec2};

/// The memory that past steps may take. Beyond it the oldest are forgotten, but never the last.
pub const BUDGET: usize = 256 << 20;

/// What undoing or redoing a step brings back, beside the document.
#[derive(Clone, Default)]
pub struct StepView {
    /// The level that was open.
    pub level: SmolStr,
    /// How far a resize moved everything in it.
    pub shift: Vec2,
    /// If the step changed the selection: before it and after it, each with the layer of its cells.
    pub selections: Option<Arc<[(Selection, Link); 2]>>,
}

struct Step {
    document: Document,
    label: SmolStr,
    view: StepView,
    /// An estimate, in bytes.
    cost: usize,
}

pub struct History {
    now: Document,
    /// The document as it was when the open gesture began.
    before: Option<Document>,
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
    revision: u64,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self {
            now: document,
            before: None,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            revision: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.now
    }

    /// Differs whenever the document may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Tells whoever watches the revision that something beside the document has changed.
    pub fn touch(&mut self) {
        self.revision += 1;
    }

    /// The document as the open gesture found it.
    pub fn before(&self) -> Option<&Document> {
        self.before.as_ref()
    }

    pub fn in_gesture(&self) -> bool {
        self.before.is_some()
    }

    /// Begins a gesture, unless one is open, and gives the document to change.
    pub fn edit(&mut self) -> &mut Document {
        self.before.get_or_insert_with(|| self.now.clone());
        self.revision += 1;
        &mut self.now
    }

    /// Ends the gesture. One that changed nothing leaves no step.
    pub fn commit(&mut self, label: &str, level: &SmolStr) {
        self.commit_at(label, StepView { level: level.clone(), ..StepView::default() });
    }

    pub fn commit_at(&mut self, label: &str, view: StepView) {
        let Some(document) = self.before.take().filter(|before| *before != self.now) else {
            return;
        };
        let selected = view
            .selections
            .iter()
            .flat_map(|both| &**both)
            .map(|(selection, _)| selection.objects.len());
        let cost =
            cost::between(&document, &self.now) + 2 * size_of::<Id>() * selected.sum::<usize>();
        self.undo.push_back(Step { document, label: label.into(), view, cost });
        self.redo.clear();
        let mut held: usize = self.undo.iter().map(|step| step.cost).sum();
        while held > BUDGET && self.undo.len() > 1 {
            held -= self.undo.pop_front().map_or(0, |step| step.cost);
        }
    }

    /// Puts back the document as the gesture found it.
    pub fn cancel(&mut self) {
        if let Some(before) = self.before.take() {
            self.now = before;
            self.revision += 1;
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.undo.back()?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.redo.back()?.label)
    }

    pub fn undo(&mut self) -> Option<StepView> {
        self.cancel();
        self.revision += 1;
        swap(&mut self.now, &mut self.undo, &mut self.redo)
    }

    pub fn redo(&mut self) -> Option<StepView> {
        self.cancel();
        self.revision += 1;
        swap(&mut self.now, &mut self.redo, &mut self.undo)
    }

    /// Makes a change in the past and the future too, so that no undo takes it back.
    pub fn rewrite(&mut self, change: impl Fn(&mut Document)) {
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.document);
        steps.chain(&mut self.before).chain([&mut self.now]).for_each(change);
        self.revision += 1;
    }
}

fn swap(
    now: &mut Document,
    from: &mut VecDeque<Step>,
    to: &mut VecDeque<Step>,
) -> Option<StepView> {
    let mut step = from.pop_back()?;
    std::mem::swap(now, &mut step.document);
    let view = step.view.clone();
    to.push_back(step);
    Some(view)
}
