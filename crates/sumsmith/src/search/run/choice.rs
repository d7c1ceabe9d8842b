//! Some of the numbers, each taken as a direct or an inverse term of one run.

use crate::math::{Expression, Number, Op};
use crate::rules::Rules;
use crate::search::plain::{Blemishes, plain};

/// Which kinds of term a choice has: bit 0 for a direct one, and bit 1 for an inverse one.
#[derive(Clone, Copy)]
pub(super) struct Signs(pub usize);

impl Signs {
    pub const COUNT: usize = 4;

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has_direct(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn has_inverse(self) -> bool {
        self.0 & 2 != 0
    }
}

/// Choices sort by value, and then those first that leave the most numbers after their last.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub value: Number,
    /// A bit for each number's place.
    taken: u32,
    inverse: u32,
}

/// An expression with its value.
type Piece = (Expression, Number);

impl Choice {
    pub fn empty([direct, _]: [Op; 2]) -> Self {
        Self { value: if direct == Op::Add { Number::ZERO } else { Number::ONE }, taken: 0, inverse: 0 }
    }

    pub fn size(&self) -> usize {
        self.taken.count_ones() as usize
    }

    /// The place after its last number.
    pub fn end(&self) -> usize {
        (u32::BITS - self.taken.leading_zeros()) as usize
    }

    pub fn signs(&self) -> Signs {
        Signs(usize::from(self.taken != self.inverse) | usize::from(self.inverse != 0) << 1)
    }

    /// With the `number` at `place` too, unless that divides by 0.
    #[inline]
    pub fn with(&self, place: usize, op: Op, number: &Number) -> Option<Self> {
        let (taken, inverse) = (self.taken | 1 << place, self.inverse | u32::from(!op.commutes()) << place);
        Some(Self { value: self.value.apply(op, number)?, taken, inverse })
    }

    /// With all of a choice of other numbers.
    #[inline]
    pub fn join(&self, direct: Op, other: &Self) -> Self {
        let value = self.value.apply(direct, &other.value).expect("a sum or a product always exists");
        Self { value, taken: self.taken | other.taken, inverse: self.inverse | other.inverse }
    }

    /// A legal expression for it, if one is found. `numbers` are largest first.
    pub fn write(&self, numbers: &[Number], [direct, inverse]: [Op; 2], rules: &Rules) -> Option<Expression> {
        let pieces = |places: u32| -> Vec<Piece> {
            let chosen = numbers.iter().enumerate().filter(|(place, _)| places >> place & 1 == 1);
            chosen.map(|(_, number)| (Expression::leaf(number.clone()), number.clone())).collect()
        };
        let step = |left: &Piece, op, right: &Piece| {
            let value = rules.step(&left.1, op, &right.1).ok()?;
            Some((left.0.clone().binary(op, &right.0), value))
        };
        let (mut directs, mut inverses) = (pieces(self.taken & !self.inverse), pieces(self.inverse));
        // Without `+`, a direct term has to go inside an inverse one: `a - (b - c)`. If it is too large for
        // that, it takes an inverse one inside itself first. Likewise without `*`.
        while directs.len() > 1 && !rules.ops.contains(direct) {
            let last = directs.pop()?;
            let inside = (0..inverses.len()).map(|place| (place, true));
            let outside = (0..inverses.len()).map(|place| (place, false)).filter(|_| inverses.len() > 1);
            let options = inside.chain(outside).filter_map(|(place, is_inside)| {
                let (left, right) =
                    if is_inside { (&inverses[place], &last) } else { (&last, &inverses[place]) };
                Some((Blemishes::of_value(&rules.step(&left.1, inverse, &right.1).ok()?), place, is_inside))
            });
            match options.min_by_key(|&(blemishes, ..)| blemishes)? {
                (_, place, true) => inverses[place] = step(&inverses[place], inverse, &last)?,
                (_, place, false) => directs.push(step(&last, inverse, &inverses.remove(place))?),
            }
        }
        let (first, others) = directs.split_first()?;
        let mut terms =
            others.iter().map(|term| (direct, term)).chain(inverses.iter().map(|term| (inverse, term)));
        let (expression, _) = terms.try_fold(first.clone(), |run, (op, term)| step(&run, op, term))?;
        Some(plain(&expression, rules))
    }
}
