//! Checks that the files inside a module do not import each other in a circle.
//!
//! A file that uses a name defined or re-exported in a `mod.rs` counts as importing that `mod.rs`,
//! and a `mod.rs` counts as importing each of its children.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::program::repository;

const CHECKED_MODULES: [&str; 3] = ["assets", "export", "files"];

/// For each module, the modules that it imports. A module is its path under `src`, such as
/// `assets/sky`.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

#[test]
fn no_file_imports_itself_through_others() {
    for module in CHECKED_MODULES {
        let mut imports = imports_within(module);
        assert!(imports.len() > 1, "{module} was not found");
        // Kahn's topological sort: whatever cannot be removed is in a cycle, or imports one.
        while let Some(leaf) = imports.iter().find(|(_, imported)| imported.is_empty()) {
            let leaf = leaf.0.clone();
            imports.remove(&leaf);
            imports.values_mut().for_each(|imported| _ = imported.remove(&leaf));
        }
        assert!(imports.is_empty(), "there is a cycle among {imports:#?}");
    }
}

fn imports_within(top: &str) -> Imports {
    let sources = sources_without_tests(top);
    let imports_of = |(module, code): (&PathBuf, &String)| {
        let parent = module.parent().unwrap();
        let used = [("super::", parent), ("crate::", Path::new(""))].into_iter().flat_map(
            |(prefix, base)| {
                let paths = code.split(prefix).skip(1).flat_map(paths_at_start_of);
                paths.map(move |path| base.join(path.replace("::", "/")))
            },
        );
        let owner = |item: PathBuf| {
            item.ancestors().find(|path| sources.contains_key(*path)).map(Path::to_owned)
        };
        let children = sources.keys().filter(|other| other.parent() == Some(module)).cloned();
        let imported = used.filter_map(owner).chain(children).filter(|other| other != module);
        (module.clone(), imported.collect())
    };
    sources.iter().map(imports_of).collect()
}

/// Returns the code of each module under `top`, up to its first test.
fn sources_without_tests(top: &str) -> BTreeMap<PathBuf, String> {
    let src = repository("src");
    let source = |file: PathBuf| {
        let module = file.strip_prefix(&src).unwrap().with_extension("");
        let module = if module.ends_with("mod") { module.parent().unwrap() } else { &module };
        let code = std::fs::read_to_string(&file).unwrap();
        let end = ["mod tests {", "#[test]"].iter().filter_map(|start| code.find(start)).min();
        (module.to_owned(), code[..end.unwrap_or(code.len())].to_owned())
    };
    let files = WalkDir::new(src.join(top)).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.is_file() && !path.ends_with("tests.rs")).map(source).collect()
}

/// Returns the path that `code` starts with. A list such as `a::{b, C}` gives `a::b` and `a::C`.
fn paths_at_start_of(code: &str) -> Vec<String> {
    let end = code.find(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
    let (path, rest) = code.split_at(end.unwrap_or(code.len()));
    let Some((list, _)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) else {
        return vec![path.into()];
    };
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| format!("{path}{name}")).collect()
}
