//! The chance that a person stumbles on any solution: `exp(-cost)`, summed over every way to the target.

use super::Weights;
use super::costs::{Cost, DEAREST, Goal, Move, Operand, opening_costs};
use crate::limits::{Budget, Stop};
use crate::rules::Puzzle;
use crate::search::tuned::{Join, VertexId, Visitor, Way, Ways};

/// A sum of `exp(-cost)` over some ways. A fit also wants, in the first `N` places of `amounts`, the same
/// sum with each way counted by how much of each cost it has.
#[derive(Clone, Copy)]
pub(super) struct Chance<const N: usize> {
    pub total: f64,
    pub amounts: [f64; N],
}

impl<const N: usize> Chance<N> {
    const NO_WAY: Self = Self { total: 0.0, amounts: [0.0; N] };
    const GIVEN: Self = Self { total: 1.0, amounts: [0.0; N] };

    /// The ways that take one of these ways and one of the `other`.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let amounts = std::array::from_fn(|i| self.amounts[i] * other.total + other.amounts[i] * self.total);
        Self { total: self.total * other.total, amounts }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            amounts: std::array::from_fn(|i| self.amounts[i] + other.amounts[i]),
        }
    }
}

/// Some costs, added up.
struct Bill<'a, const N: usize> {
    weights: &'a Weights,
    cost: f64,
    amounts: [f64; N],
}

impl<'a, const N: usize> Bill<'a, N> {
    #[inline(always)]
    fn new(weights: &'a Weights) -> Self {
        Self { weights, cost: 0.0, amounts: [0.0; N] }
    }

    #[inline(always)]
    fn add(&mut self, kind: Cost, amount: f64) {
        self.cost += self.weights[kind as usize] * amount;
        if let Some(total) = self.amounts.get_mut(kind as usize) {
            *total += amount;
        }
    }

    #[inline(always)]
    fn chance(self) -> Chance<N> {
        let total = libm::exp(-self.cost.clamp(-DEAREST, DEAREST));
        Chance { total, amounts: self.amounts.map(|amount| amount * total) }
    }
}

/// The chance of the costs that are paid once.
pub(super) fn opening<const N: usize>(puzzle: &Puzzle, weights: &Weights) -> Chance<N> {
    let mut bill = Bill::new(weights);
    opening_costs(puzzle, |kind, amount| bill.add(kind, amount));
    bill.chance()
}

/// Adds up the ways that the tuned search shows it.
pub(super) struct Summer<'a, const N: usize> {
    weights: &'a Weights,
    target: Goal,
    of_vertex: Vec<Chance<N>>,
    pub sum: Chance<N>,
    /// Once the sum is above this, the rest is of no interest, and the search is told to stop.
    enough: f64,
}

impl<'a, const N: usize> Summer<'a, N> {
    pub fn new(weights: &'a Weights, target: Goal, enough: f64) -> Self {
        Self { weights, target, of_vertex: Vec::with_capacity(64), sum: Chance::NO_WAY, enough }
    }

    pub fn has_enough(&self) -> bool {
        self.sum.total > self.enough
    }

    #[inline(always)]
    fn step(&self, step: &Move) -> Chance<N> {
        let mut bill = Bill::new(self.weights);
        step.costs(self.target, |kind, amount| bill.add(kind, amount));
        bill.chance()
    }

    fn vertex(&self, ways: &Ways, vertex: VertexId, is_last: bool) -> Chance<N> {
        let join = |&Join { left, op, right }: &Join| {
            let step = Move {
                left: operand(ways, left),
                op,
                right: operand(ways, right),
                result: ways.value(vertex),
                is_last,
            };
            self.step(&step).and(self.of_vertex[left as usize]).and(self.of_vertex[right as usize])
        };
        ways.joins(vertex).iter().map(join).reduce(Chance::or).unwrap_or(Chance::GIVEN)
    }
}

#[inline(always)]
fn operand(ways: &Ways, vertex: VertexId) -> Operand<'_> {
    Operand { value: ways.value(vertex), is_made: !ways.joins(vertex).is_empty() }
}

impl<const N: usize> Visitor for Summer<'_, N> {
    const EVERY_ORDER: bool = true;

    fn visit(&mut self, ways: &Ways, way: Way, budget: &Budget) -> Result<(), Stop> {
        for vertex in self.of_vertex.len() as VertexId..ways.len() {
            budget.reserve(&mut self.of_vertex, 1)?;
            self.of_vertex.push(self.vertex(ways, vertex, false));
        }
        let mut chance = if way.wraps.is_empty() {
            self.vertex(ways, way.innermost, true)
        } else {
            self.of_vertex[way.innermost as usize]
        };
        let mut inside = operand(ways, way.innermost);
        for (wrap, place) in way.wraps.iter().zip(1..) {
            let (left, right) = wrap.order(operand(ways, wrap.operand), inside);
            let step =
                Move { left, op: wrap.op(), right, result: &wrap.result, is_last: place == way.wraps.len() };
            chance = chance.and(self.of_vertex[wrap.operand as usize]).and(self.step(&step));
            inside = Operand { value: &wrap.result, is_made: true };
        }
        self.sum = self.sum.or(chance);
        if self.has_enough() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}
