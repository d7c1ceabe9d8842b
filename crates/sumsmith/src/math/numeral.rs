//! Given digits written together as one number.

use super::number::Number;
use super::op::Op;

/// Given digits side by side, perhaps with a point and a part that repeats: `44`, `.4`, `4.4`, `.1(6)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Numeral {
    /// Two digits a byte, the earlier in the low half.
    packed: [u8; 16],
    /// How many digits there are, how many of them are after the point, and how many of those repeat.
    count: u8,
    decimals: u8,
    repeating: u8,
}

impl Numeral {
    /// The last `decimals` of `digits` are after the point, and the last `repeating` of those repeat.
    ///
    /// It is `None` for a leading 0 (`04`), and for one digit with no point, which is just a given number.
    ///
    /// ```
    /// let sixth = sumsmith::Numeral::new(&[1, 6], 2, 1).unwrap();
    /// assert_eq!((sixth.to_string(), sixth.value().to_string()), (".1(6)".into(), "1/6".into()));
    /// ```
    pub fn new(digits: &[u8], decimals: usize, repeating: usize) -> Option<Self> {
        let (mut packed, count) = ([0; 16], digits.len());
        let is_shaped = repeating <= decimals && decimals <= count && (count > 1 || decimals > 0);
        if !is_shaped || count > 2 * packed.len() || digits.iter().any(|&digit| digit > 9) {
            return None;
        }
        digits.iter().enumerate().for_each(|(place, digit)| packed[place / 2] |= digit << (place % 2 * 4));
        let has_leading_zero = digits[0] == 0 && count - decimals > 1;
        (!has_leading_zero).then_some(Self {
            packed,
            count: count as u8,
            decimals: decimals as u8,
            repeating: repeating as u8,
        })
    }

    /// The given numbers that it uses, in order.
    pub fn digits(self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (0..usize::from(self.count)).map(move |place| self.packed[place / 2] >> (place % 2 * 4) & 15)
    }

    /// How many of the digits are after the point.
    pub fn decimals(self) -> usize {
        self.decimals.into()
    }

    /// How many of the last digits repeat.
    pub fn repeating(self) -> usize {
        self.repeating.into()
    }

    /// What it stands for.
    pub fn value(self) -> Number {
        // 32 digits fit 128 bits.
        let first =
            |count: u8| self.digits().take(count.into()).fold(0, |sum, digit| 10 * sum + u128::from(digit));
        let (mut top, mut bottom) = (first(self.count), 10u128.pow(self.decimals.into()));
        if self.repeating > 0 {
            // Taking away the same number shifted by one period leaves no tail.
            top -= first(self.count - self.repeating);
            bottom -= 10u128.pow((self.decimals - self.repeating).into());
        }
        let [top, bottom] = [top, bottom].map(|part| {
            i64::try_from(part).map_or_else(|_| Number::from_digits(&part.to_string()), Number::from)
        });
        top.apply(Op::Div, &bottom).expect("the bottom is 9 or more, or a power of 10")
    }

    /// Appends the numeral to `text`. This is `Display`, without the cost of a formatter.
    pub fn write(&self, text: &mut String) {
        for (digit, left) in self.digits().zip((1..=self.count).rev()) {
            text.extend((left == self.decimals).then_some('.'));
            text.extend((left == self.repeating).then_some('('));
            text.push(char::from(b'0' + digit));
        }
        text.extend((self.repeating > 0).then_some(')'));
    }
}

display_as_written!(Numeral);
