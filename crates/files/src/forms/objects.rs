//! Rows of JSON: one a line, spread over lines, or in an array. A damaged row costs no other.

use memchr::memchr2;
use sumsmith::{Game, parse_givens};

use super::{Cut, line_length};
use crate::error::{MOST_BYTES, RowError, excerpt};
use crate::json::{self, Flaw, Json, MOST_DEPTH, lossy, token};
use crate::rows::RowReader;

/// The first keys of chat messages and their parts, which are objects within a row.
const INNER_KEYS: [&[u8]; 4] = [b"\"role\"", b"\"content\"", b"\"type\"", b"\"text\""];

/// Whether a file with this line near its top is JSON. `[3, 6, 25] -> 75` and `{3, 6}` are plain lines.
pub fn starts_json(line: &[u8], game: Game) -> bool {
    let line = line.trim_ascii();
    match (line.first(), token(line, 1)) {
        (Some(b'{' | b'['), Err(_)) | (Some(b'['), Ok((b'{' | b']', _))) => true,
        (Some(b'['), Ok((b'[', _))) => true,
        (Some(b'{'), Ok(_)) => {
            line.contains(&b':') && !line[1..].trim_ascii()[0].is_ascii_digit() || line[1] == b'"'
        }
        // A list of texts is a list of puzzles, unless each is one number.
        (Some(b'['), Ok((b'"', at))) => json::string(line, at).is_ok_and(|end| {
            !parse_givens(&lossy(&line[at + 1..end - 1]), game).is_ok_and(|it| it.len() == 1)
        }),
        _ => false,
    }
}

/// What is known so far of how a file lays out its rows.
#[derive(Default)]
pub struct Objects {
    pub in_array: bool,
    /// Whether a row has taken several lines, and whether the last had a line to itself.
    is_spread: bool,
    is_one_a_line: bool,
    /// How far the row is indented, if it starts its line.
    indent: Option<usize>,
    /// How the array's rows open. One that opens otherwise has lost a bracket.
    usual: Option<Opening>,
    /// While the rest of a row that is too long is passed over, how it opened.
    skipping: Option<Opening>,
}

/// How a row starts: with `{`, or with this many `[`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    Object,
    Lists(usize),
}

impl Opening {
    fn of(bytes: &[u8]) -> Self {
        let marks = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
        match marks.take(4).take_while(|&&byte| byte == b'[').count() {
            0 => Self::Object,
            count => Self::Lists(count),
        }
    }
}

impl Objects {
    /// Cuts the next record from `bytes`, which are not empty.
    #[inline]
    pub fn cut(&mut self, bytes: &[u8], is_last: bool) -> Cut {
        if self.is_one_a_line
            && bytes[0] == b'{'
            && let Some(length) = line_length(bytes, is_last)
            && bytes[length - 1] == b'}'
        {
            return Cut::Line(length);
        }
        if self.is_one_a_line && bytes.starts_with(b"\n{") {
            self.indent = Some(0);
            return Cut::Gap(1);
        }
        self.cut_carefully(bytes, is_last)
    }

    fn cut_carefully(&mut self, bytes: &[u8], is_last: bool) -> Cut {
        if let Some(opening) = self.skipping {
            return self.skip(bytes, opening, is_last);
        }
        let gap = bytes.iter().take_while(|byte| byte.is_ascii_whitespace() || **byte == b',').count();
        match bytes[0] {
            _ if gap > 0 => {
                let line = bytes[..gap].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
                self.indent = line.map(|end| gap - end - 1).or(self.indent.map(|indent| indent + gap));
                return Cut::Gap(gap);
            }
            b'#' => return line_length(bytes, is_last).map_or(Cut::Short, Cut::Gap),
            b']' if self.in_array => return self.bracket(false),
            b'[' if !self.in_array => match opens_array(bytes) {
                Ok(true) => return self.bracket(true),
                Err(_) if !is_last => return Cut::Short,
                _ => {}
            },
            _ => {}
        }
        let opening = self.usual.filter(|_| self.in_array).unwrap_or_else(|| Opening::of(bytes));
        let cut = match self.row_length(bytes, opening, is_last) {
            Ok(length) => {
                let is_spread = memchr2(b'\n', b'\r', &bytes[..length]).is_some();
                self.is_spread |= is_spread;
                self.usual = self.usual.or(matches!(bytes[0], b'{' | b'[').then_some(opening));
                self.is_one_a_line =
                    !self.is_spread && !self.in_array && matches!(bytes.get(length), Some(b'\n' | b'\r'));
                Cut::Record(length)
            }
            Err(flaw) => self.cut_damaged(bytes, opening, flaw, is_last),
        };
        if let Cut::Record(_) = cut {
            self.indent = None;
        }
        cut
    }

    fn bracket(&mut self, opens: bool) -> Cut {
        (self.in_array, self.indent, self.usual, self.is_one_a_line) = (opens, None, None, false);
        Cut::Gap(1)
    }

    /// The length of the row at the start of `bytes`, if it is whole.
    fn row_length(&self, bytes: &[u8], opening: Opening, is_last: bool) -> Result<usize, Flaw> {
        // A list that has lost its `]` must not take the next ones for its items.
        let depth = if let Opening::Lists(depth) = opening { depth } else { MOST_DEPTH };
        let end = json::value(bytes, 0, depth)?;
        let (rest, is_nested) = (&bytes[end..], matches!(bytes[0], b'{' | b'['));
        let gap = rest.iter().take_while(|byte| byte.is_ascii_whitespace() || **byte == b',').count();
        let is_whole = match rest.get(gap) {
            None if self.in_array && !is_last => return Err(Flaw::Short),
            Some(b'"') if self.in_array && !is_last && json::string(rest, gap) == Err(Flaw::Short) => {
                return Err(Flaw::Short);
            }
            _ if !self.in_array => {
                // A stray `}` may have ended the row before its other keys.
                is_nested
                    && (memchr2(b'\n', b'\r', &rest[..gap]).is_some()
                        || matches!(rest.get(gap), None | Some(b'{' | b'[')))
            }
            // If its first key comes again, it is the next row that has lost a bracket.
            Some(b'"') => {
                bytes[0] == b'"' || first_key(bytes).is_some_and(|key| rest[gap..].starts_with(key))
            }
            None | Some(b'{' | b'[' | b']' | b'n' | b'#') => true,
            Some(next) => bytes[0] == b'{' && *next != b'}' && gap > 0,
        };
        if is_whole && Opening::of(bytes) == opening { Ok(end) } else { Err(Flaw::At(end)) }
    }

    fn cut_damaged(&mut self, bytes: &[u8], opening: Opening, flaw: Flaw, is_last: bool) -> Cut {
        let first_line = line_length(bytes, is_last);
        let is_lines = !self.in_array
            && !self.is_spread
            && first_line.is_none_or(|length| bytes[..length].trim_ascii() != b"{");
        let may_end = flaw == Flaw::Short && !is_last && bytes.len() <= MOST_BYTES;
        match first_line {
            Some(length) if is_lines && may_end && bytes[length..].trim_ascii().is_empty() => {
                Cut::Doubtful(length)
            }
            _ if may_end => Cut::Short,
            _ if is_lines => first_line.map_or(Cut::Short, Cut::Line),
            _ => match self.next_row(bytes, opening) {
                Some(next) => Cut::Record(bytes[..next].trim_ascii_end().len()),
                None if is_last => {
                    self.in_array = false;
                    Cut::Record(bytes.len())
                }
                None => Cut::Short,
            },
        }
    }

    /// Starts to pass over a row that is too long. It is `false` if that row ends with its line.
    pub fn skip_row(&mut self, bytes: &[u8]) -> bool {
        self.skipping = (self.in_array || self.is_spread).then(|| Opening::of(bytes));
        self.skipping.is_some()
    }

    fn skip(&mut self, bytes: &[u8], opening: Opening, is_last: bool) -> Cut {
        /// How much is kept, so that the start of a row is seen with what is around it.
        const OVERLAP: usize = 1024;
        match self.next_row(bytes, opening) {
            Some(next) => {
                self.skipping = None;
                Cut::Gap(next)
            }
            None if is_last => {
                self.in_array = false;
                Cut::Gap(bytes.len())
            }
            None if bytes.len() > OVERLAP => Cut::Gap(bytes.len() - OVERLAP),
            None => Cut::Short,
        }
    }

    /// Where the row after a damaged one starts. Its brackets cannot be trusted, so this goes by looks.
    fn next_row(&self, bytes: &[u8], opening: Opening) -> Option<usize> {
        let mut starts = memchr::memchr2_iter(b'{', b'[', bytes).filter(|&at| at > 0);
        starts.find(|&at| {
            let before = bytes[..at].trim_ascii_end();
            let line = bytes[before.len()..at].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
            let indent = line.map(|end| at - before.len() - end - 1);
            let is_inner = matches!(before.last(), Some(b':' | b'['));
            match (opening, indent.zip(self.indent)) {
                _ if Opening::of(&bytes[at..]) != opening => false,
                (Opening::Lists(_), _) => !is_inner,
                (_, Some((indent, own))) if indent != own || own > 0 => indent <= own,
                _ => first_key(&bytes[at..])
                    .is_some_and(|key| (indent.is_some() || !is_inner) && !INNER_KEYS.contains(&key)),
            }
        })
    }
}

/// Whether the `[` at the start of `bytes` opens an array of rows, and is not a row itself.
fn opens_array(bytes: &[u8]) -> Result<bool, Flaw> {
    Ok(match token(bytes, 1)? {
        (b'[', first) => match json::value(bytes, first, 1) {
            // `[[3, 6, 25], 81]` is a row.
            Ok(end) => match token(bytes, end)? {
                (b',', comma) => match token(bytes, comma + 1)? {
                    (b'0'..=b'9' | b'-' | b'"', target) => match json::value(bytes, target, 0) {
                        Err(Flaw::At(_)) => false,
                        end => token(bytes, end?)?.0 == b',',
                    },
                    _ => true,
                },
                _ => true,
            },
            Err(Flaw::Short) => return Err(Flaw::Short),
            Err(_) => true,
        },
        (first, _) => !matches!(first, b'0'..=b'9' | b'-'),
    })
}

fn first_key(object: &[u8]) -> Option<&[u8]> {
    let (b'"', start) = token(object, 1).ok()? else { return None };
    let end = json::string(object, start).ok()?;
    (token(object, end).ok()?.0 == b':').then(|| &object[start..end])
}

/// Reads the row at the start of a record, and gives back what follows it, if that is another.
#[inline]
pub fn read_objects<'a>(record: &'a [u8], reader: &mut RowReader) -> Option<&'a [u8]> {
    let end = if record.first() == Some(&b'{') {
        Json::read_object(record, |key, value| reader.add_entry(None, key, value))
            .inspect(|_| reader.check_keys())
    } else {
        Json::first_in(record).inspect(|row| reader.add_row(row)).map(Json::len)
    };
    let flaw = match end.map(|end| token(record, end)) {
        Ok(Err(_)) => return None,
        // Files that were joined without a line end between them.
        Ok(Ok((b'{', next))) => return Some(&record[next..]),
        Ok(Ok((_, at))) | Err(Flaw::At(at)) => excerpt(record[at..].trim_ascii_end()),
        Err(Flaw::Short) => String::new(),
    };
    reader.refuse(RowError::Json(flaw));
    None
}
