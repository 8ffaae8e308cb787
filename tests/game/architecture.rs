//! Tests which modules and libraries each module may import. docs/architecture.md gives the reasons.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::imports::{Kind, Source, all_sources, sources_of};
use super::program::repository;

/// Each module, and the modules that it may import. `*` stands for every module listed before it.
const TABLE: [(&str, &str); 26] = [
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
    ("school", "math edition world city sim records"),
    ("coach", "math world city sim records"),
    ("audio", "math sim settings"),
    ("assets", "math files"),
    ("frame", "math"),
    ("view", "*"),
    (
        "play",
        "math edition verlet world city sim autopilot ambient settings records audio frame view",
    ),
    ("render", "math frame assets"),
    ("export", "frame assets render"),
    ("ui", "*"),
    ("loading", "math files city assets frame view render"),
    ("game", "*"),
    ("platform", "*"),
    ("cli", "*"),
];

/// What each part of the shell must not know, as modules and libraries. This list also narrows a
/// `*` in `TABLE`.
const MUST_NOT_KNOW: [(&str, &str, &str); 5] = [
    ("play", "windows, menus or the GPU", "platform winit game ui egui loading render wgpu"),
    ("audio", "the game's modes", "game play"),
    ("loading", "menus", "game ui egui"),
    ("game", "winit", "platform winit"),
    ("platform", "the rules", "sim verlet world autopilot"),
];

/// The files in src that hold no part of the game: the crate's roots, the fuzz targets, and the
/// tests that span modules.
const OUTSIDE_THE_TABLE: [&str; 4] = ["lib", "main", "fuzz", "tests"];

/// The position of `module` in `TABLE`.
fn row_of(module: &str) -> Option<usize> {
    TABLE.iter().position(|(name, _)| *name == module)
}

/// The code of `module` that the tables apply to. A file of tests may use any module's fixtures.
fn checked_sources(module: &str) -> impl Iterator<Item = Source> {
    sources_of(module).into_iter().filter(|file| file.kind != Kind::TestFile)
}

/// Whether `file` names anything in `name`, which is a module of `TABLE` or else a library.
fn uses(file: &Source, name: &str) -> bool {
    match row_of(name) {
        Some(_) => file.imports().iter().any(|path| path.first().is_some_and(|top| top == name)),
        None => {
            [format!("{name}::"), format!("use {name}")].iter().any(|it| file.code.contains(it))
        }
    }
}

#[test]
fn every_module_is_in_the_table() {
    for file in all_sources() {
        let module = file.top_module();
        assert!(row_of(module).is_some() || OUTSIDE_THE_TABLE.contains(&module), "{module}");
    }
}

#[test]
fn modules_import_only_what_the_table_allows() {
    for (row, (module, allowed)) in TABLE.into_iter().enumerate() {
        let is_allowed = |import: &str| {
            let is_listed = allowed.split(' ').any(|name| name == import || name == "*");
            // Importing only earlier rows rules out any circle among these modules.
            import == module || (is_listed && row_of(import).is_some_and(|other| other < row))
        };
        for file in checked_sources(module) {
            for import in file.imports() {
                assert!(
                    import.first().is_some_and(|top| is_allowed(top)),
                    "{} imports `{}`",
                    file.path.display(),
                    import.join("::")
                );
            }
        }
    }
}

#[test]
fn no_part_of_the_shell_knows_what_it_must_not() {
    for (module, subject, names) in MUST_NOT_KNOW {
        for file in checked_sources(module) {
            for name in names.split(' ') {
                let is_used = uses(&file, name);
                let path = file.path.display();
                assert!(!is_used, "{path} uses `{name}`, but `{module}` must not know {subject}");
            }
        }
    }
}

#[test]
fn nothing_imports_the_command_line_not_even_a_test() {
    for file in all_sources().iter().filter(|file| file.top_module() != "cli") {
        assert!(!uses(file, "cli"), "{} imports `cli`", file.path.display());
    }
}

#[test]
fn each_library_is_used_only_in_its_own_layer() {
    let from_render: Vec<&str> =
        TABLE[row_of("render").unwrap()..].iter().map(|row| row.0).chain(["tests"]).collect();
    let users: [(&str, &[&str]); 4] = [
        ("clap", &["cli"]),
        ("winit", &["platform"]),
        ("wgpu", &from_render),
        ("egui", &from_render),
    ];
    for file in all_sources() {
        for (library, modules) in users {
            let is_used = uses(&file, library);
            assert!(
                !is_used || modules.contains(&file.top_module()),
                "{} uses {library}",
                file.path.display()
            );
        }
    }
}

#[test]
fn the_rules_use_nothing_that_differs_between_machines() {
    for file in ["sim", "world", "city", "autopilot"].into_iter().flat_map(sources_of) {
        for word in ["f32", "HashMap", "std::time", "std::fs", "std::thread", "rayon"] {
            let is_used = file.code.contains(word);
            assert!(!is_used, "{} uses {word}", file.path.display());
        }
    }
}

#[test]
fn the_crate_offers_no_api() {
    let lib = std::fs::read_to_string(repository("src/lib.rs")).unwrap();
    assert_eq!(lib.matches("pub ").count(), lib.matches("#[doc(hidden)]\npub ").count());
}

/// For each child module of `parent`, the siblings that it imports, with one file that does so. A
/// name that is imported through the parent's `mod.rs` counts against the child that defines it.
fn sibling_imports(parent: &str) -> BTreeMap<String, BTreeMap<String, PathBuf>> {
    let (roots, files): (Vec<_>, Vec<_>) = sources_of(parent)
        .into_iter()
        .filter(|file| file.kind == Kind::Product)
        .partition(|file| file.module.len() == 1);
    let children: BTreeSet<&String> = files.iter().map(|file| &file.module[1]).collect();
    let re_exports = roots[0].used_paths();
    let owner = |name: &String| {
        let mut exports = re_exports.iter().filter(|path| path[0] == parent);
        let source = exports.find(|path| path.last() == Some(name)).map_or(name, |path| &path[1]);
        children.get(source).map(|child| child.to_string())
    };
    let mut graph = BTreeMap::<_, BTreeMap<_, _>>::new();
    for file in &files {
        for import in file.imports().iter().filter(|path| path.first() == file.module.first()) {
            let name = import.get(1).unwrap_or_else(|| {
                panic!("{} imports the whole of `{parent}`; name each item", file.path.display())
            });
            if let Some(sibling) = owner(name).filter(|sibling| *sibling != file.module[1]) {
                graph.entry(file.module[1].clone()).or_default().insert(sibling, file.path.clone());
            }
        }
    }
    graph
}

#[track_caller]
fn assert_no_circle_among_children(parent: &str) {
    let mut graph = sibling_imports(parent);
    assert!(graph.len() > 5, "too few imports were found in `{parent}`");
    // A module that imports none of the others, or that none of them imports, is on no circle.
    // Removing such modules until there are no more leaves the graph empty unless it has a circle.
    loop {
        let before = graph.clone();
        graph.retain(|module, imports| {
            imports.retain(|sibling, _| before.contains_key(sibling));
            !imports.is_empty() && before.values().any(|others| others.contains_key(module))
        });
        if graph == before {
            break;
        }
    }
    assert!(graph.is_empty(), "these imports in `{parent}` form circles: {graph:#?}");
}

#[test]
fn the_modules_of_assets_form_no_import_circle() {
    assert_no_circle_among_children("assets");
}

#[test]
fn the_modules_of_render_form_no_import_circle() {
    assert_no_circle_among_children("render");
}
