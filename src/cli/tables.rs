//! A JSON report as text for a person: a line for each value, and a table for each list.

use serde_json::Value;

/// A longer cell, as from a file that `compare` was given, only pushes its own row out of line.
const WIDEST: usize = 60;

pub fn lay_out(report: &Value) -> String {
    let entries = || report.as_object().into_iter().flatten();
    let lines = entries()
        .filter(|(_, value)| !value.is_array())
        .map(|(key, value)| format!("{key:17}{}\n", cell(value)));
    let tables = entries().filter_map(|(key, value)| {
        Some(table(key, value.as_array().filter(|rows| !rows.is_empty())?))
    });
    lines.chain(tables).collect::<String>().trim_end().into()
}

/// The first column is names, and is headed by the table's own.
fn table(title: &str, rows: &[Value]) -> String {
    let keys = rows[0].as_object().into_iter().flat_map(|row| row.keys()).skip(1);
    let heading: Vec<String> = [title.to_owned()].into_iter().chain(keys.cloned()).collect();
    let body = rows.iter().filter_map(Value::as_object).map(|row| row.values().map(cell).collect());
    let lines: Vec<Vec<String>> = [heading].into_iter().chain(body).collect();
    let width = |column: usize| {
        lines
            .iter()
            .filter_map(|line| line.get(column))
            .map(|cell| cell.chars().count())
            .fold(0, usize::max)
            .min(WIDEST)
    };
    let padded = |(column, cell): (usize, &String)| match column {
        0 => format!("\n{cell:<0$}", width(0)),
        _ => format!("{cell:>0$}", width(column) + 2),
    };
    lines.iter().flat_map(|line| line.iter().enumerate().map(padded)).chain(["\n".into()]).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.escape_debug().to_string(),
        Value::Object(parts) => parts
            .iter()
            .map(|(key, part)| format!("{key} {}", cell(part)))
            .collect::<Vec<_>>()
            .join(", "),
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
fn one_huge_cell_does_not_widen_the_other_rows() {
    let rows = serde_json::json!({"passes": [{"name": "a".repeat(70_000)}, {"name": "b"}]});
    assert_eq!(lay_out(&rows).lines().nth(1).map(str::len), Some(WIDEST));
}
