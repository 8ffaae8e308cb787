//! Formats a JSON report for the terminal: a line for each value, and a table for each list.

use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};
use serde_json::Value;

/// A longer cell wraps, so that one long name does not widen every row (characters).
const MAX_COLUMN_WIDTH: u16 = 60;

pub fn lay_out(report: &Value) -> String {
    let entries = || report.as_object().into_iter().flatten();
    let lines = entries()
        .filter(|(_, value)| !value.is_array())
        .map(|(key, value)| format!("{key:17}{}\n", format_value(value)));
    let tables = entries().filter_map(|(key, value)| {
        let rows = value.as_array().filter(|rows| !rows.is_empty())?;
        Some(format!("\n{}\n", table(key, rows).trim_fmt()))
    });
    lines.chain(tables).collect::<String>().trim_end().into()
}

/// Each row is a JSON object whose first value is its name. The names are left-aligned under
/// `title`, and the other values are right-aligned under their keys.
fn table(title: &str, rows: &[Value]) -> Table {
    let keys = rows[0].as_object().into_iter().flat_map(|row| row.keys()).skip(1);
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header([title].into_iter().chain(keys.map(String::as_str)))
        .add_rows(
            rows.iter().filter_map(Value::as_object).map(|row| row.values().map(format_value)),
        );
    for column in table.column_iter_mut() {
        column.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(MAX_COLUMN_WIDTH)));
        if column.index == 0 {
            column.set_padding((0, 0));
        } else {
            column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// Larger numbers get fewer decimals, `null` is a dash, and a list is an interval.
fn format_value(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) if text.contains(char::is_control) => text.escape_debug().to_string(),
        Value::String(text) => text.clone(),
        Value::Array(bounds) => bounds.iter().map(format_value).collect::<Vec<_>>().join(" to "),
        Value::Object(parts) => parts
            .iter()
            .filter(|(_, part)| !part.is_null() && **part != false)
            .map(|(key, part)| format!("{key} {}", format_value(part)))
            .collect::<Vec<_>>()
            .join(", "),
        _ if value.is_u64() => value.to_string(),
        _ => match value.as_f64() {
            Some(number) if number.fract() == 0.0 || number.abs() >= 1000.0 => {
                format!("{number:.0}")
            }
            Some(number) if number.abs() >= 10.0 => format!("{number:.1}"),
            Some(number) => format!("{number:.3}"),
            None => value.to_string(),
        },
    }
}

#[test]
fn names_are_aligned_left_and_numbers_right() {
    let report = serde_json::json!({
        "frames": 2,
        "passes": [{"name": "sky", "ms": 0.25}, {"name": "tone map", "ms": 12.5}],
    });
    let expected =
        ["frames           2", "", "passes       ms", "sky       0.250", "tone map   12.5"];
    assert_eq!(lay_out(&report), expected.join("\n"));
}

#[test]
fn one_huge_cell_does_not_widen_the_other_rows() {
    let report = serde_json::json!({"passes": [{"name": "a".repeat(70_000), "ms": 1}, {"name": "b", "ms": 2}]});
    let widest = lay_out(&report).lines().map(str::len).max();
    assert_eq!(widest, Some(usize::from(MAX_COLUMN_WIDTH) + "  ms".len()));
}
