//! A bounding-volume hierarchy over numbered hit boxes, so that many can be tried against many.
//!
//! Play must not depend on how it is built, so it answers with the lowest number that fits. That
//! takes as little work when thousands of boxes overlap, which a list of all of them would not.

use crate::base::math::{HitBox, Pos, SubPx};

/// What lies beneath a node: the box round it all, and the lowest number.
#[derive(Clone, Copy)]
struct Node {
    bounds: HitBox,
    lowest: u32,
}

impl Node {
    /// It overlaps nothing, and joining it to another leaves that as it is.
    const EMPTY: Self = {
        let (least, most) = (SubPx(i32::MIN), SubPx(i32::MAX));
        let bounds = HitBox { min: Pos { x: most, y: most }, max: Pos { x: least, y: least } };
        Self { bounds, lowest: u32::MAX }
    };

    fn union(self, other: Self) -> Self {
        let (a, b) = (self.bounds, other.bounds);
        let min = Pos { x: a.min.x.min(b.min.x), y: a.min.y.min(b.min.y) };
        let max = Pos { x: a.max.x.max(b.max.x), y: a.max.y.max(b.max.y) };
        Self { bounds: HitBox { min, max }, lowest: self.lowest.min(other.lowest) }
    }
}

#[derive(Clone)]
pub struct BoxTree {
    /// The root is 1, and the children of `n` are `2n` and `2n + 1`. The second half are leaves.
    nodes: Vec<Node>,
    /// Each number's leaf.
    leaves: Vec<u32>,
}

/// Orders leaves so that each aligned run of `slots / 2`, and so on down, lies close together.
fn arrange(leaves: &mut [Node], slots: usize) {
    let half = slots / 2;
    if leaves.len() <= 2 {
        return;
    }
    if leaves.len() > half {
        let corners = leaves.iter().map(|leaf| Node {
            bounds: HitBox { min: leaf.bounds.min, max: leaf.bounds.min },
            ..*leaf
        });
        let HitBox { min, max } = corners.fold(Node::EMPTY, Node::union).bounds;
        let is_wide = max.x - min.x > max.y - min.y;
        let along = |leaf: &Node| if is_wide { leaf.bounds.min.x } else { leaf.bounds.min.y };
        leaves.select_nth_unstable_by_key(half, along);
    }
    leaves.chunks_mut(half).for_each(|part| arrange(part, half));
}

impl BoxTree {
    /// Each box's number is its place in the list.
    pub fn new(boxes: &[HitBox]) -> Self {
        let slots = if boxes.is_empty() { 0 } else { boxes.len().next_power_of_two() };
        let (mut nodes, mut leaves) = (vec![Node::EMPTY; 2 * slots], vec![0; boxes.len()]);
        for (number, bounds) in boxes.iter().enumerate() {
            nodes[slots + number] = Node { bounds: *bounds, lowest: number as u32 };
        }
        arrange(&mut nodes[slots..][..boxes.len()], slots);
        (slots..slots + boxes.len())
            .for_each(|leaf| leaves[nodes[leaf].lowest as usize] = leaf as u32);
        (1..slots).rev().for_each(|node| nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]));
        Self { nodes, leaves }
    }

    pub fn remove(&mut self, number: usize) {
        let mut node = self.leaves[number] as usize;
        self.nodes[node] = Node::EMPTY;
        while node > 1 {
            node /= 2;
            self.nodes[node] = self.nodes[2 * node].union(self.nodes[2 * node + 1]);
        }
    }

    /// The lowest number whose box overlaps this one.
    #[inline]
    pub fn first(&self, other: HitBox) -> Option<usize> {
        self.nodes.get(1).filter(|root| root.bounds.overlaps(&other))?;
        let mut lowest = u32::MAX;
        self.visit(1, &other, &mut lowest, &mut |number, lowest| *lowest = number);
        (lowest != u32::MAX).then_some(lowest as usize)
    }

    /// The numbers of all that overlap a box, in order.
    pub fn overlapping(&self, other: HitBox) -> Vec<usize> {
        let (mut all, mut limit) = (Vec::new(), u32::MAX);
        self.visit(1, &other, &mut limit, &mut |number, _| all.push(number as usize));
        all.sort_unstable();
        all
    }

    /// Finds the overlapping boxes with numbers under a limit, which `found` may lower.
    fn visit(
        &self,
        node: usize,
        other: &HitBox,
        limit: &mut u32,
        found: &mut impl FnMut(u32, &mut u32),
    ) {
        let Some(here) = self.nodes.get(node) else { return };
        if here.lowest >= *limit || !here.bounds.overlaps(other) {
            return;
        }
        let Some(left) = self.nodes.get(2 * node) else { return found(here.lowest, limit) };
        let sooner = 2 * node + usize::from(left.lowest != here.lowest);
        self.visit(sooner, other, limit, found);
        self.visit(sooner ^ 1, other, limit, found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn it_finds_what_looking_at_every_box_finds() {
        let mut rng = Rng::new(1);
        let mut any = || {
            let [x, y, wide, tall] = [100, 100, 20, 20].map(|most| rng.below(most) as i32);
            HitBox::around(Pos::whole(x, y), Pos::whole(wide, tall))
        };
        for count in 0..70 {
            let boxes: Vec<_> = (0..count).map(|_| any()).collect();
            let (mut tree, mut left) = (BoxTree::new(&boxes), Vec::from_iter(0..count));
            for asked in (0..60).map(|_| any()) {
                let met =
                    Vec::from_iter(left.iter().copied().filter(|at| boxes[*at].overlaps(&asked)));
                assert_eq!(
                    (tree.first(asked), tree.overlapping(asked)),
                    (met.first().copied(), met.clone())
                );
                if let Some(gone) = met.get(met.len() / 2) {
                    tree.remove(*gone);
                    left.retain(|number| number != gone);
                }
            }
        }
    }
}
