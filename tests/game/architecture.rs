//! Holds the table of which module may import which.

use std::path::{Path, PathBuf};

use super::program::repository;

/// Top to bottom. `*` is every module above.
const TABLE: [(&str, &str); 24] = [
    ("math", ""),
    ("files", ""),
    ("console", ""),
    ("edition", ""),
    ("verlet", "math"),
    ("world", "math"),
    ("city", "math edition world"),
    ("sim", "math edition verlet world"),
    ("autopilot", "math edition world sim"),
    ("ambient", "math verlet world city sim"),
    ("settings", "math sim files"),
    ("records", "math edition world city sim files"),
    ("assets", "math files"),
    ("frame", "math"),
    ("view", "*"),
    ("play", "math edition verlet world city sim autopilot ambient settings records frame view"),
    ("audio", "math sim settings"),
    ("render", "math frame assets"),
    ("export", "frame assets render"),
    ("ui", "*"),
    ("loading", "math files city assets frame view render"),
    ("game", "*"),
    ("platform", "*"),
    ("cli", "*"),
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![(path.clone(), std::fs::read_to_string(path).unwrap())]
            }
        })
        .collect()
}

/// The name that follows each `prefix` in `text`.
fn names_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).map(|rest| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    })
}

#[test]
fn modules_import_only_what_the_table_allows() {
    let lib = std::fs::read_to_string(repository("src/lib.rs")).unwrap();
    assert!(
        names_after(&lib, "\nmod ")
            .all(|module| module == "tests" || TABLE.iter().any(|(name, _)| *name == module))
    );
    let graphics_from = TABLE.iter().position(|(name, _)| *name == "render").unwrap();
    for (row, (module, allowed)) in TABLE.into_iter().enumerate() {
        let above = TABLE[..row].iter().map(|(name, _)| *name).filter(|_| allowed.contains('*'));
        let allowed: Vec<&str> = allowed
            .split(' ')
            .filter(|name| !name.is_empty())
            .chain(above)
            .chain([module])
            .collect();
        for (path, text) in sources(&repository("src").join(module)) {
            let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
            assert!(module == "cli" || !text.contains("clap::"), "{} uses clap", path.display());
            assert!(
                module == "platform" || !text.contains("winit::"),
                "{} uses winit",
                path.display()
            );
            // `crate::{a, b}` gives an empty name, and so is refused too.
            for import in names_after(&text, "crate::") {
                assert!(
                    allowed.contains(&import) || is_test,
                    "{} imports `{import}`",
                    path.display()
                );
            }
            for library in ["wgpu::", "egui::"] {
                assert!(
                    row >= graphics_from || !text.contains(library),
                    "{} uses {library}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_rules_use_nothing_that_differs_between_machines() {
    for (path, text) in ["sim", "world", "city", "autopilot"]
        .into_iter()
        .flat_map(|module| sources(&repository("src").join(module)))
    {
        for word in ["f32", "HashMap", "std::time", "std::fs", "std::thread", "rayon"] {
            assert!(!text.contains(word), "{} uses {word}", path.display());
        }
    }
}

#[test]
fn the_crate_offers_no_api() {
    let lib = std::fs::read_to_string(repository("src/lib.rs")).unwrap();
    assert_eq!(lib.matches("pub ").count(), lib.matches("#[doc(hidden)]\npub ").count());
}
