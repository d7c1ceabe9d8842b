//! Every way to make a target, over a graph that shares what the ways have in common.

use std::ops::{Range, RangeInclusive};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::domain::{Domain, Link};
use super::exact::{Exactly, last_steps};
use super::levels::for_each_round;
use super::table::Entry;
use super::tables::Tables;
use super::walk::{Hit, Peel, Walk, finished};
use crate::limits::{Budget, Stop};
use crate::number::Number;
use crate::op::Op;

/// A vertex's place in [`Ways`].
pub(crate) type VertexId = u32;

/// One way to make a vertex from two others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub left: VertexId,
    pub op: Op,
    pub right: VertexId,
}

struct Vertex {
    value: Number,
    entry: Entry,
    /// Empty for a given number.
    joins: Range<u32>,
}

/// Small subsets' values, each with the joins that make it. A vertex comes after all that it is made from.
#[derive(Default)]
pub(crate) struct Ways {
    vertices: Vec<Vertex>,
    joins: Vec<Join>,
    vertex_of: HashMap<u64, VertexId>,
}

/// A bundle of ways to the target: a vertex, and steps around it from the inside out. Each choice of joins
/// below its vertices is one way.
pub(crate) struct Way<'a> {
    pub core: VertexId,
    pub wraps: &'a [Wrap],
}

/// A step that joins a vertex to all that is inside the step.
pub(crate) struct Wrap {
    pub operand: VertexId,
    pub result: Number,
    link: Link,
}

impl Wrap {
    #[inline]
    pub fn op(&self) -> Op {
        self.link.op()
    }

    /// Puts what stands for the operand and for the inside in the order in which they are written.
    #[inline]
    pub fn order<T>(&self, operand: T, inside: T) -> (T, T) {
        self.link.operands(operand, inside)
    }
}

/// Receives the ways to a target. The graph only grows from one visit to the next.
pub(crate) trait Visitor {
    /// Whether `a + b + c` and `a + c + b` must both be visited. If not, at least one is.
    const EVERY_ORDER: bool;

    fn visit(&mut self, ways: &Ways, way: Way, budget: &Budget) -> Result<(), Stop>;
}

impl Ways {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.joins.clear();
    }

    pub fn len(&self) -> VertexId {
        self.vertices.len() as VertexId
    }

    #[inline]
    pub fn value(&self, vertex: VertexId) -> &Number {
        &self.vertices[vertex as usize].value
    }

    #[inline]
    pub fn joins(&self, vertex: VertexId) -> &[Join] {
        let Range { start, end } = self.vertices[vertex as usize].joins;
        &self.joins[start as usize..end as usize]
    }

    /// Shows `visitor` every way to make `target` from subsets of `sizes`.
    pub(super) fn visit<D: Domain, V: Visitor>(
        &mut self,
        tables: &mut Tables<D>,
        sizes: RangeInclusive<usize>,
        target: i64,
        visitor: &mut V,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if sizes.is_empty() {
            return Ok(());
        }
        let target = D::from_number(&Number::from(target)).expect("every domain holds a target");
        self.vertex_of.clear();
        finished({ sizes }.try_for_each(|size| {
            for_each_round(tables, size, budget, |tables, round| {
                let goal = Exactly::new(tables.domain, &target, V::EVERY_ORDER, |hit| {
                    Ok(self.show(tables, hit, visitor, budget)?)
                });
                round.walk(tables, &mut Walk::new(tables, goal, budget))
            })
        }))
    }

    fn show<D: Domain, V: Visitor>(
        &mut self,
        tables: &Tables<D>,
        hit: &Hit<D>,
        visitor: &mut V,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let core = self.vertex(tables, hit.core, V::EVERY_ORDER, budget)?;
        if !V::EVERY_ORDER && hit.peels().next().is_some_and(|peel| self.is_out_of_order(core, peel)) {
            return Ok(());
        }
        let mut wraps = SmallVec::<[Wrap; 4]>::new();
        for Peel { link, operand } in hit.peels() {
            let operand = self.vertex(tables, operand, V::EVERY_ORDER, budget)?;
            let (left, right) = link
                .operands(self.value(operand), wraps.last().map_or(self.value(core), |wrap| &wrap.result));
            let result = left.apply(link.op(), right).expect("the walk has replayed it");
            wraps.push(Wrap { operand, result, link });
        }
        visitor.visit(self, Way { core, wraps: &wraps }, budget)
    }

    /// Whether the walk would have skipped every join of `core` inside `outer`, had it looked further.
    fn is_out_of_order(&self, core: VertexId, outer: Peel) -> bool {
        let needless = |link, operand: VertexId| {
            self.joins(operand).is_empty()
                && outer.makes_needless(link, self.vertices[operand as usize].entry.subset)
        };
        let joins = self.joins(core);
        !joins.is_empty()
            && joins.iter().all(|join| {
                let link = [Link::Plus, Link::Minus, Link::Times, Link::Over][join.op as usize];
                needless(link, join.right) || !join.op.is_inverse() && needless(link, join.left)
            })
    }

    /// The vertex for a listed value, with every join that makes it.
    #[inline]
    fn vertex<D: Domain>(
        &mut self,
        tables: &Tables<D>,
        entry: Entry,
        every_order: bool,
        budget: &Budget,
    ) -> Result<VertexId, Stop> {
        let key = u64::from(entry.subset) << 32 | u64::from(entry.index);
        if let Some(&vertex) = self.vertex_of.get(&key) {
            return Ok(vertex);
        }
        let vertex = self.add_vertex(tables, entry, every_order, budget)?;
        self.vertex_of.insert(key, vertex);
        Ok(vertex)
    }

    fn add_vertex<D: Domain>(
        &mut self,
        tables: &Tables<D>,
        entry: Entry,
        every_order: bool,
        budget: &Budget,
    ) -> Result<VertexId, Stop> {
        let mut joins = SmallVec::<[Join; 8]>::new();
        if tables.given(entry.subset).is_none() {
            finished(last_steps(tables, entry, every_order, budget, &mut |peel, inside| {
                let mut vertex = |entry| self.vertex(tables, entry, every_order, budget);
                let (left, right) = peel.link.operands(vertex(peel.operand)?, vertex(inside)?);
                joins.push(Join { left, op: peel.link.op(), right });
                Ok(())
            }))?;
        }
        budget.reserve(&mut self.vertices, 1)?;
        budget.reserve(&mut self.joins, joins.len())?;
        let start = self.joins.len() as u32;
        self.joins.extend(joins.iter().copied());
        self.vertices.push(Vertex {
            value: D::to_number(tables.value(entry)),
            entry,
            joins: start..self.joins.len() as u32,
        });
        Ok(self.len() - 1)
    }
}
