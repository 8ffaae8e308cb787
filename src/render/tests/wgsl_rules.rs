//! Holds the WGSL to its house rules: short lines, named constants, and nothing but safely
//! quantised integers into the hash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use wgpu::naga::{Expression, MathFunction, ScalarKind};

use super::modules;
use crate::render::sources::Sources;

/// The name and text of every shader file that is compiled in.
fn files() -> BTreeMap<PathBuf, String> {
    Sources::default().files().into_iter().map(|(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn every_file_in_the_folder_is_compiled_in_and_opens_with_a_comment() {
    let files = files();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders")).unwrap() {
        let name = PathBuf::from(entry.unwrap().file_name());
        assert!(files.get(&name).is_some_and(|text| text.starts_with("// ")), "{name:?}");
    }
}

#[test]
fn no_line_is_wider_than_100_columns() {
    for (name, text) in files() {
        for (number, line) in (1..).zip(text.lines()) {
            assert!(line.chars().count() <= 100, "{name:?}, line {number}");
        }
    }
}

#[test]
fn every_float_but_the_plainest_is_a_named_constant() {
    const PLAIN: [&str; 6] = ["0.0", "0.5", "1.0", "2.0", "3.0", "4.0"];
    for (name, text) in files() {
        let mut is_in_constant = false;
        for (number, line) in (1..).zip(text.lines()) {
            let code = line.split("//").next().unwrap().trim();
            is_in_constant |= code.starts_with("const ");
            let words = code.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
            let numbers = words.filter(|word| word.starts_with(|it: char| it.is_ascii_digit()));
            for float in numbers.filter(|word| word.contains(['.', 'e'])) {
                assert!(is_in_constant || PLAIN.contains(&float), "{name:?}:{number}: {float}");
            }
            is_in_constant &= !code.ends_with(';');
        }
    }
}

#[test]
fn the_hash_takes_only_integers() {
    for (module, _) in modules() {
        let mut functions = module.functions.iter().map(|(_, function)| function);
        let hash = functions.find(|function| function.name.as_deref() == Some("hash")).unwrap();
        for argument in &hash.arguments {
            let kind = module.types[argument.ty].inner.scalar_kind();
            assert!(matches!(kind, Some(ScalarKind::Sint | ScalarKind::Uint)), "{argument:?}");
        }
    }
}

/// A bare conversion truncates, so a value that should be exactly 3 becomes 2 when it is one ULP
/// low. Requiring `floor` or `round` makes the author say where the boundaries are meant to be.
#[test]
fn a_float_becomes_an_integer_only_through_floor_or_round() {
    let mut conversions = 0;
    for (module, info) in modules() {
        let helpers = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
        let entry_points = (module.entry_points.iter().enumerate())
            .map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
        for (function, info) in helpers.chain(entry_points) {
            let name = function.name.as_deref().unwrap();
            for (_, expression) in function.expressions.iter() {
                let &Expression::As { expr, kind: ScalarKind::Sint | ScalarKind::Uint, .. } =
                    expression
                else {
                    continue;
                };
                let from = info[expr].ty.inner_with(&module.types).scalar_kind();
                // `is_nonfinite` reads a float's bits on purpose, and returns only a bool.
                if from == Some(ScalarKind::Float) && name != "is_nonfinite" {
                    let is_quantised = matches!(
                        function.expressions[expr],
                        Expression::Math { fun: MathFunction::Floor | MathFunction::Round, .. }
                    );
                    assert!(is_quantised, "`{name}` converts a float that is not quantised");
                    conversions += 1;
                }
            }
        }
    }
    assert!(conversions > 0);
}
