//! The wanted columns of a Parquet file, as JSON Lines. The others are never decoded.
//!
//! Parquet stores each leaf of its schema apart, and gives each value two levels: how many of the optional and
//! repeated fields above it are there (definition), and which list it goes on (repetition). This puts rows
//! together from those. The library's own row reader allocates for every field, and panics on some schemas.

use std::io::{self, Write};
use std::ops::Range;

use parquet::basic::{Compression, ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::schema::types::{ColumnDescPtr, Type};

use super::guard::decoding;
use crate::error::FileFault;
use crate::json::{MOST_DEPTH, lossy};
use crate::rows::{Column, Columns};
use crate::stream::{Batches, Input};

/// How many rows are decoded at a time.
const BATCH_ROWS: usize = 256;

pub fn open(file: impl ChunkReader + 'static, columns: &Columns) -> std::result::Result<Input, FileFault> {
    let file = guarded(|| SerializedFileReader::new(file))?;
    let mut chunks = file.metadata().row_groups().iter().flat_map(|group| group.columns());
    if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
        return Err(FileFault::Codec);
    }
    let mut plan = Plan { columns, seen: Vec::new(), leaves: Vec::new(), next_leaf: 0 };
    let schema = file.metadata().file_metadata().schema();
    let root = guarded(|| plan.members(schema, None, false, Levels::default()))?;
    columns.check_header(&plan.seen).map_err(FileFault::Columns)?;
    let root = root.ok_or(FileFault::Parquet("it has no columns".into()))?;
    let mut rows =
        Rows { file: Box::new(file), root, places: plan.leaves, leaves: Vec::new(), next_group: 0, left: 0 };
    Ok(Box::new(Batches::new(move |text: &mut Vec<u8>| {
        guarded(|| rows.write_batch(text)).map_err(io::Error::other)
    })))
}

fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> std::result::Result<T, FileFault> {
    let outcome = decoding(decode).unwrap_or_else(|| Err(damaged()));
    outcome.map_err(|error| FileFault::Parquet(error.to_string().replace("Parquet error: ", "")))
}

fn damaged() -> ParquetError {
    ParquetError::General("it is damaged".into())
}

/// The wanted part of the schema. A range is of the leaves below a node.
enum Node {
    Leaf(usize),
    /// Each member, after its key as JSON writes it.
    Struct(Vec<(String, Node)>),
    Optional(Levels, Range<usize>, Box<Node>),
    Repeated(Levels, Range<usize>, Box<Node>),
}

#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    depth: usize,
}

/// Walks the schema.
struct Plan<'a> {
    columns: &'a Columns,
    seen: Vec<Column>,
    /// The place of each wanted leaf among all the file's, and how many of those have been passed.
    leaves: Vec<usize>,
    next_leaf: usize,
}

impl Plan<'_> {
    /// The wanted members of a group, or all of them.
    fn members(
        &mut self,
        group: &Type,
        parent: Option<&Column>,
        all: bool,
        levels: Levels,
    ) -> Result<Option<Node>> {
        let mut members = Vec::new();
        for field in group.get_fields() {
            let column = self.columns.classify(parent, field.name().as_bytes());
            let all_within = all || column.is_wanted();
            if all_within || column.is_parent {
                let key = format!("{}:", serde_json::Value::from(field.name()));
                members
                    .extend(self.field(field, &column, all_within, false, levels)?.map(|node| (key, node)));
            } else {
                self.next_leaf += count_leaves(field);
            }
            // A group's members are seen for themselves. Text may hold JSON.
            self.seen.push(Column { is_parent: column.is_parent && field.is_primitive(), ..column });
        }
        Ok((!members.is_empty()).then_some(Node::Struct(members)))
    }

    fn field(
        &mut self,
        field: &Type,
        column: &Column,
        all: bool,
        in_list: bool,
        above: Levels,
    ) -> Result<Option<Node>> {
        let (info, first) = (field.get_basic_info(), self.leaves.len());
        if above.depth == MOST_DEPTH || !info.has_repetition() {
            return Err(damaged());
        }
        let levels = Levels {
            definition: above.definition + i16::from(info.repetition() != Repetition::REQUIRED),
            repetition: above.repetition + i16::from(info.repetition() == Repetition::REPEATED),
            depth: above.depth + 1,
        };
        // A list is a group around a repeated group around the item. Old writers leave the middle one out.
        let is_list = info.converted_type() == ConvertedType::LIST;
        let is_middle = in_list && field.name() != "array" && !field.name().ends_with("_tuple");
        let node = match field {
            Type::PrimitiveType { .. } => {
                self.leaves.push(self.next_leaf);
                self.next_leaf += 1;
                Some(Node::Leaf(first))
            }
            _ => match field.get_fields() {
                [only] if is_list || is_middle => self.field(only, column, all, is_list, levels)?,
                _ => self.members(field, Some(column), all, levels)?,
            },
        };
        Ok(node.map(|node| match info.repetition() {
            Repetition::REQUIRED => node,
            Repetition::OPTIONAL => Node::Optional(levels, first..self.leaves.len(), node.into()),
            Repetition::REPEATED => Node::Repeated(levels, first..self.leaves.len(), node.into()),
        }))
    }
}

fn count_leaves(field: &Type) -> usize {
    if field.is_primitive() { 1 } else { field.get_fields().iter().map(|field| count_leaves(field)).sum() }
}

struct Rows {
    file: Box<dyn FileReader>,
    root: Node,
    places: Vec<usize>,
    leaves: Vec<Leaf>,
    next_group: usize,
    /// How many rows of the present group are still to come.
    left: usize,
}

impl Rows {
    fn write_batch(&mut self, text: &mut Vec<u8>) -> Result<()> {
        while self.left == 0 && self.next_group < self.file.num_row_groups() {
            let group = self.file.get_row_group(self.next_group)?;
            let leaf = |&place: &usize| {
                let column = group.metadata().columns().get(place).ok_or_else(damaged)?;
                Ok(Leaf::new(group.get_column_reader(place)?, column.column_descr_ptr()))
            };
            self.leaves = self.places.iter().map(leaf).collect::<Result<_>>()?;
            (self.left, self.next_group) = (group.metadata().num_rows().try_into()?, self.next_group + 1);
        }
        let count = self.left.min(BATCH_ROWS);
        self.left -= count;
        self.leaves.iter_mut().try_for_each(|leaf| leaf.decode(count))?;
        for _ in 0..count {
            write(&self.root, &mut self.leaves, text).ok_or_else(damaged)?;
            text.push(b'\n');
        }
        // Leaves that disagree would give one row the values of another.
        if self.leaves.iter().all(Leaf::is_spent) { Ok(()) } else { Err(damaged()) }
    }
}

/// Writes the next value of `node`, or gives `None` if the levels do not fit the schema.
fn write(node: &Node, leaves: &mut [Leaf], text: &mut Vec<u8>) -> Option<()> {
    match node {
        Node::Leaf(place) => {
            let leaf = &mut leaves[*place];
            leaf.definitions
                .get(leaf.level)
                .is_none_or(|&level| level == leaf.kind.max_def_level())
                .then_some(())?;
            let bounds = leaf.bounds.get(leaf.value..leaf.value + 2)?;
            text.extend_from_slice(&leaf.text[bounds[0]..bounds[1]]);
            (leaf.level, leaf.value) = (leaf.level + 1, leaf.value + 1);
        }
        Node::Struct(members) => {
            for (place, (key, member)) in members.iter().enumerate() {
                text.push(if place == 0 { b'{' } else { b',' });
                text.extend_from_slice(key.as_bytes());
                write(member, leaves, text)?;
            }
            text.push(b'}');
        }
        Node::Optional(levels, below, _) | Node::Repeated(levels, below, _)
            if *leaves[below.start].definitions.get(leaves[below.start].level)? < levels.definition =>
        {
            text.extend_from_slice(if let Node::Optional(..) = node { b"null" } else { b"[]" });
            leaves[below.clone()].iter_mut().for_each(|leaf| leaf.level += 1);
        }
        Node::Optional(_, _, inner) => write(inner, leaves, text)?,
        Node::Repeated(levels, below, item) => {
            text.push(b'[');
            loop {
                write(item, leaves, text)?;
                let first = &leaves[below.start];
                let goes_on = first.repetitions.get(first.level) == Some(&levels.repetition);
                text.push(if goes_on { b',' } else { b']' });
                if !goes_on {
                    break;
                }
            }
        }
    }
    Some(())
}

/// One column, and a batch of its values.
struct Leaf {
    reader: ColumnReader,
    kind: ColumnDescPtr,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The values as JSON, and the places between them.
    text: Vec<u8>,
    bounds: Vec<usize>,
    /// How many levels and values have been used.
    level: usize,
    value: usize,
}

impl Leaf {
    fn new(reader: ColumnReader, kind: ColumnDescPtr) -> Self {
        let (definitions, repetitions, text, bounds) = Default::default();
        Self { reader, kind, definitions, repetitions, text, bounds, level: 0, value: 0 }
    }

    fn is_spent(&self) -> bool {
        self.value + 1 == self.bounds.len() && self.level == self.definitions.len().max(self.value)
    }

    fn decode(&mut self, rows: usize) -> Result<()> {
        fn values<T: DataType>(
            reader: &mut ColumnReaderImpl<T>,
            (rows, definitions, repetitions): (usize, &mut Vec<i16>, &mut Vec<i16>),
        ) -> Result<std::vec::IntoIter<T::T>> {
            let mut values = Vec::new();
            let (read, ..) = reader.read_records(rows, Some(definitions), Some(repetitions), &mut values)?;
            if read == rows { Ok(values.into_iter()) } else { Err(damaged()) }
        }

        let Self { reader, kind, definitions, repetitions, text, bounds, .. } = self;
        definitions.clear();
        repetitions.clear();
        text.clear();
        *bounds = vec![0];
        (self.level, self.value) = (0, 0);
        let (batch, converted) = ((rows, definitions, repetitions), kind.converted_type());
        let scale = if converted == ConvertedType::DECIMAL { kind.type_scale() } else { 0 };
        let mut add = |value: Scalar| value.write(scale, text).map(|()| bounds.push(text.len()));
        let bytes = |bytes: &[u8], add: &mut dyn FnMut(Scalar) -> io::Result<()>| match converted {
            ConvertedType::DECIMAL => add(signed(bytes).map_or(Scalar::Float(f64::INFINITY), Scalar::Whole)),
            _ if kind.physical_type() == parquet::basic::Type::BYTE_ARRAY => add(Scalar::Text(bytes)),
            _ => add(Scalar::Opaque(bytes)),
        };
        let is_unsigned = matches!(converted, ConvertedType::UINT_32 | ConvertedType::UINT_64);
        Ok(match reader {
            ColumnReader::BoolColumnReader(it) => {
                values(it, batch)?.try_for_each(|yes| add(Scalar::Bool(yes)))
            }
            ColumnReader::Int32ColumnReader(it) => values(it, batch)?.try_for_each(|n| {
                add(Scalar::Whole(if is_unsigned { n.cast_unsigned().into() } else { n.into() }))
            }),
            ColumnReader::Int64ColumnReader(it) => values(it, batch)?.try_for_each(|n| {
                add(Scalar::Whole(if is_unsigned { n.cast_unsigned().into() } else { n.into() }))
            }),
            ColumnReader::FloatColumnReader(it) => {
                values(it, batch)?.try_for_each(|n| add(Scalar::Single(n)))
            }
            ColumnReader::DoubleColumnReader(it) => {
                values(it, batch)?.try_for_each(|n| add(Scalar::Float(n)))
            }
            ColumnReader::Int96ColumnReader(it) => {
                values(it, batch)?.try_for_each(|n| bytes(n.as_bytes(), &mut add))
            }
            ColumnReader::ByteArrayColumnReader(it) => {
                values(it, batch)?.try_for_each(|n| bytes(n.data(), &mut add))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                values(it, batch)?.try_for_each(|n| bytes(n.data(), &mut add))
            }
        }?)
    }
}

enum Scalar<'a> {
    Bool(bool),
    /// A whole number, or a decimal without its point.
    Whole(i128),
    Single(f32),
    Float(f64),
    Text(&'a [u8]),
    /// A UUID, or anything else that is neither text nor a number.
    Opaque(&'a [u8]),
}

impl Scalar<'_> {
    #[inline]
    fn write(self, scale: i32, text: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Bool(yes) => write!(text, "{yes}"),
            Self::Whole(number) if scale == 0 => Ok(serde_json::to_writer(text, &number)?),
            Self::Whole(number) => write!(text, "{number}e{}", -i64::from(scale)),
            Self::Single(number) if number.is_finite() => write!(text, "{number:?}"),
            Self::Single(number) => Self::Float(number.into()).write(scale, text),
            Self::Float(number) if number.is_infinite() => write!(text, "Infinity"),
            Self::Float(number) => write!(text, "{number:?}"),
            Self::Text(bytes) => Ok(serde_json::to_writer(text, &lossy(bytes))?),
            Self::Opaque(bytes) => {
                write!(text, "\"0x{}\"", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
            }
        }
    }
}

/// The number that these bytes hold in two's complement, highest first, if it fits.
fn signed(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    rest.iter().try_fold(first.cast_signed().into(), |number: i128, &byte| {
        Some(number.checked_mul(256)? + i128::from(byte))
    })
}
