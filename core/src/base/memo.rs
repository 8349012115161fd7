//! The latest answers of a function of a number, for loops over millions of cells that hold few
//! different things. Unlike a hash map, it looks in one slot only, and never grows.

const BITS: u32 = 11;

pub struct Memo<V>(Box<[Option<(u64, V)>; 1 << BITS]>);

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(Box::new([const { None }; _]))
    }
}

impl<V> Memo<V> {
    /// `answer` must give the same for a key each time. It may be asked again.
    #[inline(always)]
    pub fn get(&mut self, key: impl Into<u64>, answer: impl FnOnce() -> V) -> &V {
        let key = key.into();
        // Fibonacci hashing spreads keys that are near each other.
        let place = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize];
        if place.as_ref().is_none_or(|(known, _)| *known != key) {
            std::hint::cold_path();
            return &place.insert((key, answer())).1;
        }
        &place.as_ref().expect("it was just seen").1
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn keys_that_share_a_place_keep_their_own_answers() {
        let mut memo = Memo::default();
        assert!((0..5000_u64).chain(0..5000).all(|key| *memo.get(key, || key * 3) == key * 3));
        assert_eq!(*memo.get(4999_u64, || unreachable!()), 4999 * 3);
    }
}
