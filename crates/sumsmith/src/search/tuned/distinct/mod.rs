//! The distinct solutions of a puzzle: one for each core. `docs/rules.md` has the definition.

pub(crate) mod cores;
pub(crate) mod forms;
pub(crate) mod reorder;

use std::ops::Range;

use cores::Cores;
use forms::{Forms, Term};
use reorder::reorderings;

use crate::limits::{Budget, Meter, Stop};
use crate::math::{Expression, Number};
use crate::rules::Rules;
use crate::search::plain::{Blemishes, plain};
use crate::search::tuned::basic::Basic;
use crate::search::tuned::quartet::Quartet;
use crate::search::tuned::ways::{Join, VertexId, Visitor, Way, Ways, Wrap};

/// One way to write a form.
#[derive(Clone, Copy)]
struct Tree {
    form: Term,
    branches: Branches,
    /// Those that no other order of its runs would mend, and perhaps a negative step that one would.
    blemishes: Blemishes,
}

#[derive(Clone, Copy)]
enum Branches {
    Given,
    Join(u32, Basic, u32),
}

/// How poorly an expression stands for a core. Lower is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Padding {
    /// Whether it stands for another core already.
    is_taken: bool,
    used: u8,
    cores: usize,
    blemishes: Blemishes,
}

/// The solution that stands for a core.
struct Listed {
    expression: Expression,
    padding: Padding,
}

/// Collects distinct solutions from the ways that a search shows it.
#[derive(Default)]
pub(crate) struct Lister {
    forms: Forms,
    cores: Cores,
    /// For each vertex, one tree for each of its forms.
    trees: Vec<Tree>,
    trees_of_vertex: Vec<Range<u32>>,
    listed: Vec<Listed>,
    work: usize,
}

impl Visitor for Lister {
    const EVERY_ORDER: bool = false;

    fn visit(&mut self, ways: &Ways, way: Way, budget: &Budget) -> Result<(), Stop> {
        let mut meter = Meter::resume(budget, self.work);
        for vertex in self.trees_of_vertex.len() as VertexId..ways.len() {
            self.add_trees(ways, vertex, &mut meter)?;
        }
        for tree in self.trees_of_vertex[way.innermost as usize].clone() {
            self.wrap(ways, (tree, ways.value(way.innermost)), way.wraps, &mut meter)?;
        }
        self.work = meter.work();
        Ok(())
    }
}

impl Lister {
    /// Collects the solutions of four numbers, which need no search.
    pub(super) fn visit_quartet(
        &mut self,
        quartet: &Quartet,
        arch: pulp::Arch,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut meter = Meter::new(budget);
        quartet.for_each_way(arch, rules, |steps, values| {
            // The first four trees are the numbers, and the next three the steps, as in `values`.
            self.trees.truncate(4);
            values[self.trees.len()..4].iter().try_for_each(|number| self.add_given(number, budget))?;
            for (&(left, op, right), result) in steps.iter().zip(&values[4..]) {
                self.join(
                    (left as u32, &values[left]),
                    op,
                    (right as u32, &values[right]),
                    result,
                    &mut meter,
                )?;
            }
            self.offer(6, &mut meter)
        })
    }

    fn add_given(&mut self, number: &Number, budget: &Budget) -> Result<(), Stop> {
        budget.reserve(&mut self.trees, 1)?;
        let form = Term::of(self.forms.given(number, budget)?);
        self.trees.push(Tree { form, branches: Branches::Given, blemishes: Blemishes::NONE });
        Ok(())
    }

    /// Offers every solution that puts `wraps` around a tree.
    fn wrap(
        &mut self,
        ways: &Ways,
        inside: (u32, &Number),
        wraps: &[Wrap],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some((wrap, outer)) = wraps.split_first() else { return self.offer(inside.0, meter) };
        for operand in self.trees_of_vertex[wrap.operand as usize].clone() {
            let (left, right) = wrap.order((operand, ways.value(wrap.operand)), inside);
            let tree = self.join(left, wrap.op(), right, &wrap.result, meter)?;
            self.wrap(ways, (tree, &wrap.result), outer, meter)?;
            self.trees.pop();
        }
        Ok(())
    }

    /// Adds the tree for `left op right = result`, each operand given as a tree and its value.
    #[inline(never)]
    fn join(
        &mut self,
        left: (u32, &Number),
        op: Basic,
        right: (u32, &Number),
        result: &Number,
        meter: &mut Meter,
    ) -> Result<u32, Stop> {
        meter.tick(64)?;
        let form = |tree: u32| self.trees[tree as usize].form;
        let form =
            self.forms.join((form(left.0), left.1), op, (form(right.0), right.1), result, meter.budget)?;
        let negative = [left.0, right.0].iter().any(|&tree| self.trees[tree as usize].blemishes.negative);
        let blemishes = Blemishes {
            fraction: self.forms.get(form.form()).has_fraction,
            negative: negative || result.is_negative(),
        };
        meter.budget.reserve(&mut self.trees, 1)?;
        self.trees.push(Tree { form, branches: Branches::Join(left.0, op, right.0), blemishes });
        Ok(self.trees.len() as u32 - 1)
    }

    fn add_trees(&mut self, ways: &Ways, vertex: VertexId, meter: &mut Meter) -> Result<(), Stop> {
        let budget = meter.budget;
        let start = self.trees.len();
        let value = ways.value(vertex);
        if ways.joins(vertex).is_empty() {
            self.add_given(value, budget)?;
        }
        for &Join { left, op, right } in ways.joins(vertex) {
            for left_tree in self.trees_of_vertex[left as usize].clone() {
                for right_tree in self.trees_of_vertex[right as usize].clone() {
                    self.join(
                        (left_tree, ways.value(left)),
                        op,
                        (right_tree, ways.value(right)),
                        value,
                        meter,
                    )?;
                }
            }
        }
        if ways.joins(vertex).len() > 1 {
            self.keep_one_tree_a_form(start);
        }
        budget.reserve(&mut self.trees_of_vertex, 1)?;
        self.trees_of_vertex.push(start as u32..self.trees.len() as u32);
        Ok(())
    }

    fn keep_one_tree_a_form(&mut self, start: usize) {
        self.trees[start..].sort_by_key(|tree| (tree.form, tree.blemishes));
        let mut kept = start;
        for next in start..self.trees.len() {
            if next == start || self.trees[next].form != self.trees[kept - 1].form {
                self.trees[kept] = self.trees[next];
                kept += 1;
            }
        }
        self.trees.truncate(kept);
    }

    /// Lists a solution for each of its cores that has none as good.
    fn offer(&mut self, tree: u32, meter: &mut Meter) -> Result<(), Stop> {
        let budget = meter.budget;
        let Tree { form, blemishes, .. } = self.trees[tree as usize];
        let (form, offered) = (form.form(), &mut self.forms.get_mut(form.form()).offered);
        if offered.is_some_and(|offered| offered <= blemishes) {
            return Ok(());
        }
        *offered = Some(blemishes);
        let cores = self.cores.of(form, &mut self.forms, meter)?;
        let mut padding =
            Padding { is_taken: false, used: self.forms.get(form).used, cores: cores.len(), blemishes };
        for &core in &cores {
            let next = self.listed.len() as u32;
            let place = *self.forms.get_mut(core).listed_at.get_or_insert(next) as usize;
            if self.listed.get(place).is_some_and(|listed| listed.padding <= padding) {
                continue;
            }
            let mut expression = Expression::empty();
            self.spell(tree, &mut expression);
            if let Some(listed) = self.listed.get_mut(place) {
                *listed = Listed { expression, padding };
            } else {
                // The list is copied once at the end, and long expressions live on the heap.
                if padding.used > 6 {
                    budget.charge(usize::from(padding.used) * 64 + size_of::<Expression>())?;
                }
                budget.reserve(&mut self.listed, 1)?;
                self.listed.push(Listed { expression, padding });
            }
            padding.is_taken = true;
        }
        Ok(())
    }

    fn spell(&self, tree: u32, expression: &mut Expression) {
        let Tree { form, branches, .. } = self.trees[tree as usize];
        match branches {
            Branches::Given => expression.push_leaf(self.forms.number(form.form()).into()),
            Branches::Join(left, op, right) => {
                self.spell(left, expression);
                let right_start = expression.end();
                self.spell(right, expression);
                expression.close(op.into(), right_start);
            }
        }
    }

    /// The solutions so far, in the order found, unless `budget` stops it. The lister is then ready for
    /// another puzzle.
    pub fn finish(&mut self, rules: &Rules, budget: &Budget) -> Vec<Expression> {
        let mut solutions = Vec::with_capacity(self.listed.len());
        let mut shared = None;
        for Listed { expression, padding } in self.listed.drain(..) {
            let expression = plain(&expression, rules);
            // Where one padded form has to stand for two cores, it is written in two orders.
            let mut is_unused = |writing: &Expression| {
                shared.get_or_insert_with(hashbrown::HashSet::new).insert(writing.clone())
            };
            if padding.cores == 1 || is_unused(&expression) {
                solutions.push(expression);
            } else if budget.poll().is_ok() {
                solutions
                    .extend(reorderings(&expression, padding.cores + 1, *rules).into_iter().find(is_unused));
            }
        }
        self.forms.clear();
        self.cores.clear();
        self.trees.clear();
        self.trees_of_vertex.clear();
        solutions
    }
}
