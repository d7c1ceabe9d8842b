//! Every way to make a target, over a graph that shares what the ways have in common.

use std::ops::{Range, RangeInclusive};

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::basic::Basic;
use super::domain::Domain;
use super::exact::{Exactly, last_steps};
use super::levels::for_each_pass;
use super::link::{Link, Links};
use super::table::Entry;
use super::tables::Tables;
use super::walk::{Hit, Peel, Walk, finished};
use crate::limits::{Budget, Stop};
use crate::math::{Number, Ops};
use crate::rules::MAX_NUMBERS;

/// A vertex's place in [`Ways`].
pub(crate) type VertexId = u32;

/// One way to make a vertex from two others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub left: VertexId,
    pub op: Basic,
    pub right: VertexId,
}

struct Vertex {
    value: Number,
    /// Empty for a given number.
    joins: Range<u32>,
}

/// Small subsets' values, each with the joins that make it. A vertex comes after all that it is made from.
#[derive(Default)]
pub(crate) struct Ways {
    vertices: Vec<Vertex>,
    joins: Vec<Join>,
    /// For each subset met so far, where its values start in `vertex_of_value`.
    first_value: Vec<Option<u32>>,
    vertex_of_value: Vec<Option<VertexId>>,
}

/// A bundle of ways to the target: a vertex, and steps around it from the inside out. Each choice of joins
/// below its vertices is one way.
pub(crate) struct Way<'a> {
    pub innermost: VertexId,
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
    pub fn op(&self) -> Basic {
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
    /// Whether `a + b + c` and `a + c + b` must both be visited, and `a * 1` and `a / 1`. If not, at least one is.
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
        target: &Number,
        visitor: &mut V,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if sizes.is_empty() {
            return Ok(());
        }
        let target = D::from_number(target).expect("every domain holds a target");
        self.first_value.clear();
        self.vertex_of_value.clear();
        finished({ sizes }.try_for_each(|size| {
            for_each_pass(tables, size, budget, |tables, pass| {
                let goal = Exactly::new(tables.domain, &target, V::EVERY_ORDER, |hit| {
                    Ok(self.show(tables, hit, &target, visitor, budget)?)
                });
                pass.walk(tables, &mut Walk::new(tables, goal, budget))
            })
        }))
    }

    fn show<D: Domain, V: Visitor>(
        &mut self,
        tables: &Tables<D>,
        hit: &Hit<D>,
        target: &D::Value,
        visitor: &mut V,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if !V::EVERY_ORDER && is_repeat(tables, hit) {
            return Ok(());
        }
        let mut wraps = ArrayVec::<Wrap, MAX_NUMBERS>::new();
        let value = hit.replay(|peel, result| {
            wraps.push(Wrap { operand: 0, result: D::to_number(result), link: peel.link })
        });
        if value.as_ref() != Some(target) {
            return Ok(());
        }
        let innermost = self.vertex(tables, hit.innermost, V::EVERY_ORDER, budget)?;
        for (wrap, peel) in wraps.iter_mut().zip(hit.peels()) {
            wrap.operand = self.vertex(tables, peel.operand, V::EVERY_ORDER, budget)?;
        }
        visitor.visit(self, Way { innermost, wraps: &wraps }, budget)
    }

    /// The vertex for a listed value, with every join that makes it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn vertex<D: Domain>(
        &mut self,
        tables: &Tables<D>,
        entry: Entry,
        every_order: bool,
        budget: &Budget,
    ) -> Result<VertexId, Stop> {
        let first = self.first_value.get(entry.subset as usize).copied().flatten();
        match first.and_then(|first| self.vertex_of_value[(first + entry.index) as usize]) {
            Some(vertex) => Ok(vertex),
            None => self.add_vertex(tables, entry, every_order, budget),
        }
    }

    #[inline(never)]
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
                if !every_order && has_direct_twin(tables, peel) {
                    return Ok(());
                }
                let mut vertex = |entry| self.vertex(tables, entry, every_order, budget);
                let (left, right) = peel.link.operands(vertex(peel.operand)?, vertex(inside)?);
                joins.push(Join { left, op: peel.link.op(), right });
                Ok(())
            }))?;
        }
        budget.reserve(&mut self.vertices, 1)?;
        budget.reserve(&mut self.joins, joins.len())?;
        let start = self.joins.len() as u32;
        joins.iter().for_each(|&join| self.joins.push(join));
        self.vertices
            .push(Vertex { value: D::to_number(tables.value(entry)), joins: start..self.joins.len() as u32 });

        budget.extend_to(&mut self.first_value, tables.first_unlisted() as usize, None)?;
        let first = *self.first_value[entry.subset as usize].get_or_insert(self.vertex_of_value.len() as u32)
            as usize;
        budget.extend_to(
            &mut self.vertex_of_value,
            first + tables.all()[entry.subset as usize].values.len(),
            None,
        )?;
        self.vertex_of_value[first + entry.index as usize] = Some(self.len() - 1);
        Ok(self.len() - 1)
    }
}

/// Whether the walk also finds this way in a form that comes earlier, and differs only in order or padding.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_repeat<D: Domain>(tables: &Tables<D>, hit: &Hit<D>) -> bool {
    let Some(first_peel) = hit.peels().next() else { return false };
    // A step that changes nothing can be `* 1` or `+ 0` at the very end.
    let innermost = tables.pair(hit.innermost);
    let mut has_idle = tables.ops == Ops::ALL && innermost.is_some_and(|pair| is_idle_pair(tables, pair));
    for peel in hit.peels() {
        if peel.is_idle(tables.all()) {
            if has_direct_twin(tables, peel) {
                return true;
            }
            has_idle = tables.ops == Ops::ALL;
        } else if has_idle {
            return true;
        }
    }
    // The walk stops at a listed value, so it has not applied its rule of order to the step inside that.
    let is_needless = |link, [x, y]: [Entry; 2]| match link {
        Link::From => first_peel.makes_needless(Link::Minus, y.subset),
        Link::Into => first_peel.makes_needless(Link::Over, y.subset),
        // `x` comes before `y`, so if either order of a sum or a product is needless, this one is.
        _ => first_peel.makes_needless(link, x.subset),
    };
    !first_peel.is_idle(tables.all())
        && innermost.is_some_and(|(numbers, links)| links.iter().all(|link| is_needless(link, numbers)))
}

/// Whether this is `/ 1` or `- 0`, and so is also found as `* 1` or `+ 0`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn has_direct_twin<D: Domain>(tables: &Tables<D>, peel: Peel) -> bool {
    tables.ops == Ops::ALL && peel.link.op().is_inverse() && peel.is_idle(tables.all())
}

/// Whether a value of two numbers is just one of them, times 1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_idle_pair<D: Domain>(tables: &Tables<D>, ([x, y], links): ([Entry; 2], Links)) -> bool {
    links.contains(Link::Times) && (D::is(tables.value(x), 1) || D::is(tables.value(y), 1))
}
