//! Snapshots of a run of any length, in bounded memory.

/// Something for each tick that is a multiple of `every`, which doubles whenever there are too many.
pub struct Thinned<T> {
    items: Vec<T>,
    every: usize,
    most: usize,
}

impl<T> Thinned<T> {
    /// `every` is the ticks between items at first, and `most` how many are kept.
    pub fn new((every, most): (usize, usize), first: T) -> Self {
        Self { items: vec![first], every, most: most.max(2) }
    }

    pub fn offer(&mut self, tick: usize, make: impl FnOnce() -> Option<T>) {
        if tick == self.items.len() * self.every {
            self.items.extend(make());
        }
        if self.items.len() > self.most {
            self.items = std::mem::take(&mut self.items).into_iter().step_by(2).collect();
            self.every *= 2;
        }
    }

    /// The last one that is not after this tick, and its own tick.
    pub fn before(&self, tick: usize) -> (usize, &T) {
        let index = (tick / self.every).min(self.items.len() - 1);
        (index * self.every, &self.items[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        (0..).step_by(self.every).zip(&self.items)
    }

    /// Lowers the most that are kept.
    pub fn limit_to(&mut self, most: usize) {
        self.most = self.most.min(most).max(2);
    }

    pub fn truncate(&mut self, tick: usize) {
        self.items.truncate(tick / self.every + 1);
    }
}
