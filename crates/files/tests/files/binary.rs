//! Parquet and xlsx.

use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use sumsmith::Game;
use sumsmith_files::{Answers, Request};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{puzzles, request, rows, shown};

type Group<'a> = SerializedRowGroupWriter<'a, Vec<u8>>;

fn parquet(schema: &str, codec: Compression, groups: usize, fill: impl Fn(&mut Group)) -> Vec<u8> {
    let properties = Arc::new(WriterProperties::builder().set_compression(codec).build());
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    for _ in 0..groups {
        let mut group = file.next_row_group().unwrap();
        fill(&mut group);
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

fn column<T: DataType>(group: &mut Group, values: &[T::T], definitions: &[i16], repetitions: &[i16]) {
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(values, Some(definitions), Some(repetitions)).unwrap();
    column.close().unwrap();
}

/// Two groups of three rows: a whole one, one with no ground truth, and one whose last message is the user's.
fn verl(codec: Compression) -> Vec<u8> {
    let schema = "message rows {
        required int64 ignored;
        optional group completion (LIST) { repeated group list { optional group element {
            optional binary role (STRING); optional binary content (STRING);
        } } }
        optional group reward_model { optional group ground_truth {
            optional group numbers (LIST) { repeated group list { optional int64 element; } }
            optional double target;
        } }
    }";
    parquet(schema, codec, 2, |group| {
        column::<Int64Type>(group, &[1, 2, 3], &[0; 3], &[0; 3]);
        for texts in [["user", "assistant", "user"], ["?", "4*6", "9-1"]] {
            column::<ByteArrayType>(group, &texts.map(Into::into), &[4, 4, 1, 4], &[0, 1, 0, 0]);
        }
        column::<Int64Type>(group, &[4, 6, 9, 1], &[5, 5, 1, 5, 5], &[0, 1, 0, 0, 1]);
        column::<DoubleType>(group, &[24.0, 1.125], &[3, 1, 3], &[0; 3]);
    })
}

#[test]
fn nested_parquet_is_read_in_every_common_codec() {
    let (gzip, zstd) = (Compression::GZIP(Default::default()), Compression::ZSTD(Default::default()));
    for codec in [Compression::UNCOMPRESSED, Compression::SNAPPY, Compression::LZ4_RAW, gzip, zstd] {
        let rows =
            rows(verl(codec), &Request { answers: Answers::Completions, ..request(Game::TinyZero) }).unwrap();
        assert_eq!(shown(&rows), ["4 6 -> 24 | bad | 9 1 -> 9/8"; 2].join(" | "));
        assert_eq!(rows[3..].iter().flat_map(|row| row.answers()).collect::<Vec<_>>(), ["4*6", "", ""]);
        assert_eq!(rows[5].line, 6);
    }
}

#[test]
fn old_lists_and_decimals_are_read() {
    let schema = "message rows { required group nums (LIST) { repeated int32 array; } required int32 target (DECIMAL(5, 2)); }";
    let file = parquet(schema, Compression::UNCOMPRESSED, 1, |group| {
        column::<Int32Type>(group, &[5, 2], &[1, 1], &[0, 1]);
        column::<Int32Type>(group, &[250], &[0], &[0]);
    });
    assert_eq!(puzzles(file), "5 2 -> 5/2");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for (file, form) in [(verl(Compression::SNAPPY), "Parquet"), (workbook(&[&["1"]]), "xlsx")] {
        for length in (4..file.len() - 30).step_by(41) {
            assert!(puzzles(&file[..length]).contains(form), "{length} bytes of {form}");
        }
    }
}

#[test]
fn no_damaged_byte_of_parquet_ends_in_a_panic() {
    let (whole, request) = (verl(Compression::UNCOMPRESSED), request(Game::TinyZero));
    let refused = (4..whole.len()).filter(|&at| {
        let mut file = whole.clone();
        file[at] ^= 0x7F;
        rows(file, &request).is_err()
    });
    assert!(refused.count() > whole.len() / 10);
}

/// A cell that is a number is stored as one. Row 1 is left empty.
fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    let cell = |name: String, text: &str| match text.parse::<f64>() {
        _ if text.is_empty() => String::new(),
        Ok(_) => format!(r#"<c r="{name}"><v>{text}</v></c>"#),
        Err(_) => format!(r#"<c r="{name}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(cells, line): (&&[&str], u32)| {
        let cells = cells.iter().zip('A'..).map(|(text, column)| cell(format!("{column}{line}"), text));
        format!(r#"<row r="{line}">{}</row>"#, cells.collect::<String>())
    };
    let rows: String = rows.iter().zip(2..).map(row).collect();
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="One" sheetId="1" r:id="a"/></sheets></workbook>"#.into(),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_is_read_as_a_table_is() {
    let sheet = workbook(&[
        &["Week 3"],
        &["", "n1", "n2", "n3", "Target", "note\non two lines"],
        &["", "5", "K", "2", "1.125", "a\t\"b\"\nc"],
        &[],
        &["", "4", "6"],
        &["", "4", "6", "", "123456789012345000"],
    ]);
    let rows = rows(sheet, &request(Game::TwentyFour)).unwrap();
    assert_eq!(shown(&rows), "5 13 2 -> 9/8 | 4 6 -> 24 | bad");
    assert_eq!(rows.iter().map(|row| row.line).collect::<Vec<_>>(), [4, 6, 7]);
    assert_eq!(puzzles(workbook(&[&["8", "3", "8", "3"], &["1,2,3,5"]])), "8 3 8 3 -> 24 | 1 2 3 5 -> 24");
    assert_eq!(puzzles(workbook(&[&["numbers", "", "target"], &["4", "6", "10"]])), "bad");
}
