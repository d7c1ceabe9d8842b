//! The distinct solutions of a puzzle: one for each core. `docs/extras.md` has the definition.
//!
//! Forms, and the striking out of padding, are the tuned search's. To those, a numeral or the result of an
//! extra is one more given number, and a minus sign is nothing, since a form has no sign.

use std::ops::Range;

use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};

use super::backward::{Chain, Hunt, Made, Seeker, Way};
use super::cost::{self, Cost};
use super::parts::Part;
use super::strategy::Job;
use super::tidy::tidy;
use crate::limits::Stop;
use crate::math::{Expression, Number, Numeral, Op, Operand, Unary};
use crate::search::answer::Solutions;
use crate::search::plain::Blemishes;
use crate::search::tuned::distinct::cores::{CoreList, Cores};
use crate::search::tuned::distinct::forms::{FormId, Forms, Shape, Term, Terms};
use crate::search::tuned::distinct::reorder::reorderings;
use crate::search::tuned::{Basic, Family};

/// Every distinct way to make the target, or as many as the budget allows.
pub(super) fn list(job: Job, target: &Number) -> Solutions {
    let others = || job.budget.bytes_used().saturating_sub(job.stock.bytes());
    let before = others();
    let mut lister = Lister { seeker: job.seeker(), known: Known::default() };
    let outcome = job.sizes().try_for_each(|size| {
        job.hand.for_each_batch(size, job.stock, job.budget, |batch| {
            batch.iter().try_for_each(|part| lister.offer_all(part, target)).map(|()| false)
        })
    });
    let list = lister.finish();
    job.budget.refund(others().saturating_sub(before));
    Solutions { list, stop: outcome.err().or(job.budget.stopped()), limit: usize::MAX }
}

/// One way to write a form.
#[derive(Clone)]
struct Tree {
    form: Term,
    cost: Cost,
    branches: Branches,
}

/// Operands are places among the trees.
#[derive(Clone)]
enum Branches {
    Leaf(Operand),
    Unary(Unary, u32),
    Binary(u32, Op, u32),
}

/// What tells apart the forms that cannot be taken apart or reordered.
#[derive(PartialEq, Eq, Hash)]
enum Atom {
    Numeral(Numeral),
    Unary(Unary, FormId),
    /// With its size, which says which way the exponent is signed.
    Power(FormId, FormId, Number),
    /// A run in given order.
    Run(Family, Vec<Term>),
}

/// How poorly a tree stands for a core. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Padding {
    /// Whether it stands for another core already.
    is_taken: bool,
    used: usize,
    cores: usize,
    cost: Cost,
}

struct Lister<'a> {
    seeker: Seeker<'a>,
    known: Known,
}

#[derive(Default)]
struct Known {
    forms: Forms,
    cores: Cores,
    atoms: HashMap<Atom, FormId>,
    ordered_runs: HashMap<FormId, (Family, Vec<Term>)>,
    trees: Vec<Tree>,
    /// The cheapest tree of each form, by a part's address, a value, and whether a minus sign stands before it.
    trees_of: HashMap<(usize, Number, bool), Range<u32>>,
    /// The solution for each core, in the order found.
    listed: Vec<(Padding, Tree)>,
    places: HashMap<FormId, usize>,
}

/// What an item of a hash map takes, with the room to spare and to grow.
const fn map_bytes<T>() -> usize {
    4 * size_of::<T>()
}

impl Lister<'_> {
    fn offer_all(&mut self, part: &Part, target: &Number) -> Result<(), Stop> {
        self.for_each_tree(part, target, Chain::default(), &mut |lister, tree| {
            let cores = lister.cores(&tree)?;
            let mut padding =
                Padding { is_taken: false, used: part.len(), cores: cores.len(), cost: tree.cost };
            let Known { listed, places, .. } = &mut lister.known;
            for core in cores {
                let place = *places.entry(core).or_insert(listed.len());
                match listed.get_mut(place) {
                    Some(old) if old.0 <= padding => continue,
                    Some(old) => *old = (padding, tree.clone()),
                    None => {
                        listed.push((padding, tree.clone()));
                        // It is written out at the end, and kept once more to tell it from the others.
                        let written = 2 * (size_of::<Expression>() + 32 * part.len());
                        lister.seeker.meter.budget.charge(map_bytes::<(Padding, Tree)>() + written)?;
                    }
                }
                padding.is_taken = true;
            }
            Ok(())
        })
    }

    fn cores(&mut self, tree: &Tree) -> Result<CoreList, Stop> {
        self.known.cores.of(tree.form.form(), &mut self.known.forms, &mut self.seeker.meter)
    }

    /// The cheapest tree of each form in which a part makes a value.
    fn trees(&mut self, made: &Made, is_negated: bool) -> Result<Range<u32>, Stop> {
        let key = (std::ptr::from_ref(made.part).addr(), made.value.clone(), is_negated);
        if let Some(trees) = self.known.trees_of.get(&key) {
            return Ok(trees.clone());
        }
        let (budget, mut cheapest) = (self.seeker.meter.budget, HashMap::<Term, Tree>::new());
        let chain =
            Chain::default().with(Unary::Negate, made.part).filter(|_| is_negated).unwrap_or_default();
        self.for_each_tree(made.part, &made.value, chain, &mut |_, tree| {
            match cheapest.entry(tree.form) {
                Entry::Occupied(mut old) if tree.cost < old.get().cost => _ = old.insert(tree),
                Entry::Occupied(_) => {}
                Entry::Vacant(slot) => _ = slot.insert(budget.charge(map_bytes::<Tree>()).map(|()| tree)?),
            }
            Ok(())
        })?;
        let (trees, count) = (&mut self.known.trees, cheapest.len());
        budget.reserve(trees, count)?;
        let start = trees.len();
        trees.extend(cheapest.into_values());
        trees[start..].sort_unstable_by_key(|tree| tree.form);
        budget.refund(count * map_bytes::<Tree>());
        budget.charge(map_bytes::<((usize, Number, bool), Range<u32>)>())?;
        self.known.trees_of.insert(key, start as u32..trees.len() as u32);
        Ok(start as u32..trees.len() as u32)
    }

    fn for_each_tree(
        &mut self,
        part: &Part,
        value: &Number,
        chain: Chain,
        visit: &mut dyn FnMut(&mut Self, Tree) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (budget, mut hunt) = (self.seeker.meter.budget, Hunt::every());
        // Even a hunt that is stopped has some ways to show.
        let outcome = self.seeker.hunt_after(part, value, &mut hunt, chain);
        let (ways, own) = (hunt.all.unwrap_or_default(), cost::of_result(value));
        for way in &ways {
            match way {
                Way::Leaf(leaf) => {
                    let (form, cost) = match leaf {
                        Operand::Number(number) => (self.known.forms.given(number, budget)?, 0),
                        &Operand::Numeral(numeral) => {
                            (self.atom(Atom::Numeral(numeral), value)?, cost::of_numeral(numeral))
                        }
                    };
                    visit(self, Tree { form: Term::of(form), cost, branches: Branches::Leaf(leaf.clone()) })?;
                }
                Way::Unary(op, operand) => {
                    for place in self.trees(operand, *op == Unary::Negate)? {
                        let inner = self.known.trees[place as usize].clone();
                        let (cost, branches) =
                            (own + cost::of_unary(*op) + inner.cost, Branches::Unary(*op, place));
                        for form in self.unary_forms(*op, &inner, value)? {
                            visit(self, Tree { form, cost, branches: branches.clone() })?;
                        }
                    }
                }
                Way::Binary(left, op, right) => {
                    let (lefts, rights) = (self.trees(left, false)?, self.trees(right, false)?);
                    for (a, b) in lefts.flat_map(|a| rights.clone().map(move |b| (a, b))) {
                        self.seeker.meter.tick(128)?;
                        let [first, second] = [a, b].map(|place| self.known.trees[place as usize].clone());
                        let cost = own + cost::of_op(*op) + first.cost + second.cost;
                        for form in
                            self.binary_forms((&first, &left.value), *op, (&second, &right.value), value)?
                        {
                            visit(self, Tree { form, cost, branches: Branches::Binary(a, *op, b) })?;
                        }
                    }
                }
            }
        }
        budget.refund(ways.capacity() * size_of::<Way>());
        outcome
    }

    /// An atom is known by the cores of its operands, so it has a form for each of those.
    fn unary_forms(&mut self, op: Unary, operand: &Tree, value: &Number) -> Result<Terms, Stop> {
        if op == Unary::Negate {
            return Ok(Terms::from_iter([operand.form]));
        }
        let cores = self.cores(operand)?.into_iter().take(Terms::new().capacity());
        cores.map(|core| self.atom(Atom::Unary(op, core), value).map(Term::of)).collect()
    }

    fn binary_forms(
        &mut self,
        left: (&Tree, &Number),
        op: Op,
        right: (&Tree, &Number),
        value: &Number,
    ) -> Result<Terms, Stop> {
        let Some(op) = Basic::of(op) else {
            let (bases, exponents) = (self.cores(left.0)?, self.cores(right.0)?);
            let pairs =
                bases.iter().flat_map(|&base| exponents.iter().map(move |&exponent| (base, exponent)));
            let atom = |(base, exponent)| {
                self.atom(Atom::Power(base, exponent, value.clone().abs()), value).map(Term::of)
            };
            return pairs.take(Terms::new().capacity()).map(atom).collect();
        };
        let (left, right) = ((left.0.form, left.1), (right.0.form, right.1));
        let form = match self.seeker.stock.steps.is_ordered {
            true => self.ordered_run(left, op, right, value),
            false => self.known.forms.join(left, op, right, value, self.seeker.meter.budget),
        };
        Ok(Terms::from_iter([form?]))
    }

    /// As [`Forms::join`], but the terms keep their places. To the forms it is an atom, and so has no padding.
    fn ordered_run(
        &mut self,
        left: (Term, &Number),
        op: Basic,
        right: (Term, &Number),
        value: &Number,
    ) -> Result<Term, Stop> {
        let (family, mut terms) = (op.family(), Vec::new());
        for ((term, operand), is_inverse) in [(left, false), (right, op.is_inverse())] {
            let opposes =
                family == Family::Sum && (operand.is_negative() | term.is_inverse()) != value.is_negative();
            let inner = self.known.ordered_runs.get(&term.form()).filter(|(inner, _)| *inner == family);
            let alone = [Term::of(term.form())];
            terms.extend(
                inner
                    .map_or(&alone[..], |(_, terms)| terms)
                    .iter()
                    .map(|term| term.inverted_if(opposes != is_inverse)),
            );
        }
        // A sum of 0 is as positive either way round.
        let is_flipped = family == Family::Sum && value.is_zero() && terms[0].is_inverse();
        terms.iter_mut().for_each(|term| *term = term.inverted_if(is_flipped));
        let form = self.atom(Atom::Run(family, terms.clone()), value)?;
        self.known.ordered_runs.entry(form).or_insert((family, terms));
        Ok(Term::of(form).inverted_if(is_flipped))
    }

    fn atom(&mut self, atom: Atom, value: &Number) -> Result<FormId, Stop> {
        let budget = self.seeker.meter.budget;
        Ok(match self.known.atoms.entry(atom) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                budget.charge(2 * map_bytes::<(Atom, FormId)>())?;
                *slot.insert(self.known.forms.add(Shape::Given { is_negative: false }, &[], value, budget)?)
            }
        })
    }

    fn spell(&self, tree: &Tree) -> Expression {
        let branch = |place: u32| self.spell(&self.known.trees[place as usize]);
        match tree.branches {
            Branches::Leaf(ref leaf) => Expression::leaf(leaf.clone()),
            Branches::Unary(op, operand) => branch(operand).unary(op),
            Branches::Binary(left, op, right) => branch(left).binary(op, &branch(right)),
        }
    }

    /// The solutions, the shortest and plainest first.
    fn finish(mut self) -> Vec<Expression> {
        let (steps, budget) = (&self.seeker.stock.steps, self.seeker.meter.budget);
        self.known.listed.sort_by_key(|(padding, _)| (padding.used, padding.cost));
        // In given order a way is its signs, and brackets would hide them.
        let tolerated = Blemishes { negative: steps.is_ordered, fraction: false };
        let (mut solutions, mut written) = (Vec::new(), HashSet::new());
        for (padding, tree) in &self.known.listed {
            let expression = tidy(&self.spell(tree), tolerated, steps);
            if written.insert(expression.clone()) {
                solutions.push(expression);
            } else if !steps.is_ordered && budget.poll().is_ok() {
                // Where one padded form has to stand for two cores, it is written in two orders.
                let is_legal = |other: &Expression| steps.admits_all(other);
                let others = reorderings(&expression, 8 * padding.cores, steps.rules);
                solutions
                    .extend(others.into_iter().filter(is_legal).find(|other| written.insert(other.clone())));
            }
        }
        solutions
    }
}
