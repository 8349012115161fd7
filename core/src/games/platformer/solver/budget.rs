//! Turns work done into the question of whether to go on, so that no loop outlasts its time.

/// In ticks of a plain level, which is about a hundred tries.
const ASKS_EVERY: usize = 16_000;
/// Looking at so many cells or entities takes about as long as such a tick.
pub const ITEMS_A_TICK: usize = 16;

pub struct Budget<'a> {
    go_on: &'a mut dyn FnMut() -> bool,
    /// In items: in all, and when it last asked.
    spent: u64,
    asked_at: u64,
    stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { go_on, spent: 0, asked_at: 0, stopped: false }
    }

    /// Counts so many cells or entities as looked at. Gives nothing once `go_on` has said no.
    #[inline]
    pub fn spend(&mut self, items: usize) -> Option<()> {
        self.spent += items as u64;
        if self.spent - self.asked_at >= (ASKS_EVERY * ITEMS_A_TICK) as u64 && !self.stopped {
            (self.asked_at, self.stopped) = (self.spent, !(self.go_on)());
        }
        (!self.stopped).then_some(())
    }

    /// The work so far, in ticks of a plain level. It is the same on every machine.
    pub fn ticks(&self) -> u64 {
        self.spent / ITEMS_A_TICK as u64
    }

    pub fn is_spent(&self) -> bool {
        self.stopped
    }
}
