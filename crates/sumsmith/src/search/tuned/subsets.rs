//! The subsets of some numbers, where equal numbers make equal subsets.

use std::ops::Range;

use smallvec::SmallVec;

use crate::limits::{Budget, Meter, Stop};

/// A subset's place in [`Subsets`]. Smaller subsets come first.
pub(crate) type SubsetId = u32;

/// One way to part a subset in two. `small` has no more numbers than `large`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Partition {
    pub small: SubsetId,
    pub large: SubsetId,
}

/// The subsets up to some size, as a trie. It knows only how many copies there are of each *kind* of
/// number, not their values, so puzzles with the same pattern of repeats can share one.
///
/// ```text
/// copies [2, 1]    size 0    {}
///                  size 1    {a}            {b}
///                  size 2    {a a}  {a b}
///                  size 3    {a a b}
/// ```
pub(crate) struct Subsets {
    copies: Vec<u8>,
    nodes: Vec<Node>,
    /// The subsets of size `s` are `level_starts[s]..level_starts[s + 1]`.
    level_starts: Vec<SubsetId>,
    /// The partitions of subset `i` are `partitions[partition_starts[i]..partition_starts[i + 1]]`.
    partition_starts: Vec<usize>,
    partitions: Vec<Partition>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: SubsetId,
    /// The last kind in the subset, and how many copies of it the subset has.
    kind: u32,
    count: u8,
    /// Adding kind `k` gives the subset `children + k`, in wrapping arithmetic.
    children: SubsetId,
}

impl Subsets {
    pub fn new(copies: Vec<u8>) -> Self {
        let nodes = vec![Node { parent: 0, kind: 0, count: 0, children: 0 }];
        Self { copies, nodes, level_starts: vec![0, 1], partition_starts: vec![0, 0], partitions: Vec::new() }
    }

    /// The subsets with `size` numbers.
    #[inline]
    pub fn level(&self, size: usize) -> Range<SubsetId> {
        self.level_starts[size]..self.level_starts[size + 1]
    }

    /// Every partition of a subset, those with the smallest `small` first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn partitions(&self, subset: SubsetId) -> &[Partition] {
        &self.partitions[self.partition_starts[subset as usize]..self.partition_starts[subset as usize + 1]]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_pair(&self, subset: SubsetId) -> bool {
        self.level_starts.get(2..4).is_some_and(|pairs| (pairs[0]..pairs[1]).contains(&subset))
    }

    /// A subset without its last number, and that number alone. For a pair, that is its partition.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn split_off_last(&self, subset: SubsetId) -> [SubsetId; 2] {
        let Node { parent, kind, .. } = self.nodes[subset as usize];
        [parent, kind + 1]
    }

    /// The kinds in a subset with their counts, in order.
    pub fn members(&self, mut subset: SubsetId) -> SmallVec<[(u32, u8); 8]> {
        let mut members = SmallVec::<[(u32, u8); 8]>::new();
        while subset != 0 {
            let node = self.nodes[subset as usize];
            if members.last().is_none_or(|&(kind, _)| kind != node.kind) {
                members.push((node.kind, node.count));
            }
            subset = node.parent;
        }
        members.reverse();
        members
    }

    /// `subset` with one more of `kind`, which must come no earlier than any kind in it.
    #[inline]
    fn with(&self, subset: SubsetId, kind: u32) -> SubsetId {
        self.nodes[subset as usize].children.wrapping_add(kind)
    }

    /// Each subset of one number that can be added to `subset`, with the subset that this gives.
    pub fn supersets(&self, subset: SubsetId) -> impl Iterator<Item = (SubsetId, SubsetId)> {
        let members = self.members(subset);
        (0..self.copies.len() as u32).filter_map(move |kind| {
            let (before, after) = members.split_at(members.partition_point(|&(other, _)| other <= kind));
            let is_used_up = before.last() == Some(&(kind, self.copies[kind as usize]));
            let all = before.iter().copied().chain([(kind, 1)]).chain(after.iter().copied());
            (!is_used_up).then(|| {
                (
                    self.with(0, kind),
                    all.fold(0, |subset, (kind, count)| self.with_copies(subset, kind, count)),
                )
            })
        })
    }

    #[inline]
    fn with_copies(&self, subset: SubsetId, kind: u32, count: u8) -> SubsetId {
        (0..count).fold(subset, |subset, _| self.with(subset, kind))
    }

    /// Makes sure of the subsets of up to `size` numbers, and of the partitions of those of up to `partition_size`.
    #[inline]
    pub fn grow(&mut self, size: usize, partition_size: usize, budget: &Budget) -> Result<(), Stop> {
        while self.level_starts.len() <= size + 1 {
            self.add_level(budget)?;
        }
        let end = self.level(partition_size).end;
        if self.partition_starts.len() <= end as usize { self.add_partitions(end, budget) } else { Ok(()) }
    }

    /// Works out the partitions of a subset, in no order, without keeping them.
    pub fn find_partitions(&self, subset: SubsetId, found: &mut Vec<Partition>) {
        // Each kind is shared between the two sides in every way, with both orders of the sides.
        found.clear();
        found.push(Partition { small: 0, large: 0 });
        for (kind, count) in self.members(subset) {
            for place in 0..found.len() {
                let Partition { small, large } = found[place];
                for share in 0..=count {
                    let (small, large) =
                        (self.with_copies(small, kind, share), self.with_copies(large, kind, count - share));
                    if share == 0 {
                        found[place] = Partition { small, large }
                    } else {
                        found.push(Partition { small, large })
                    }
                }
            }
        }
        found.retain(|partition| 0 < partition.small && partition.small <= partition.large);
    }

    fn add_level(&mut self, budget: &Budget) -> Result<(), Stop> {
        let parents = self.level(self.level_starts.len() - 2);
        // A stop may have left part of a level behind.
        self.nodes.truncate(parents.end as usize);
        let mut meter = Meter::new(budget);
        for parent in parents {
            let Node { kind: last, count, .. } = self.nodes[parent as usize];
            let first = if count < self.copies[last as usize] { last } else { last + 1 };
            let kinds = first..self.copies.len() as u32;
            meter.tick(kinds.len())?;
            budget.reserve(&mut self.nodes, kinds.len())?;
            let next = SubsetId::try_from(self.nodes.len() + kinds.len()).map_err(|_| Stop::Memory)?;
            self.nodes[parent as usize].children = next.wrapping_sub(kinds.end);
            let child =
                |kind| Node { parent, kind, count: if kind == last { count + 1 } else { 1 }, children: 0 };
            self.nodes.extend(kinds.map(child));
        }
        self.level_starts.push(self.nodes.len() as SubsetId);
        Ok(())
    }

    fn add_partitions(&mut self, end: SubsetId, budget: &Budget) -> Result<(), Stop> {
        let mut meter = Meter::new(budget);
        let mut found = Vec::with_capacity(64);
        for subset in self.partition_starts.len() as SubsetId - 1..end {
            self.find_partitions(subset, &mut found);
            found.sort_unstable();
            meter.tick(found.len().saturating_mul(16))?;
            budget.reserve(&mut self.partitions, found.len())?;
            budget.reserve(&mut self.partition_starts, 1)?;
            self.partitions.extend(&found);
            self.partition_starts.push(self.partitions.len());
        }
        Ok(())
    }
}
