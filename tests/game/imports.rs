//! Reads the crate's source files and lists the paths that each one imports, for the architecture
//! tests.

use std::path::{Path, PathBuf};

use super::program::repository;

/// A path from the crate's root, such as `["sim", "rope", "Rope"]`.
pub type ItemPath = Vec<String>;

/// The code of one module: a file, or the `mod tests` block that ends a file.
pub struct Source {
    pub path: PathBuf,
    pub module: ItemPath,
    pub kind: Kind,
    /// The text, without its comment lines.
    pub code: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Product,
    InlineTests,
    TestFile,
}

/// The code of every module in src.
pub fn all_sources() -> Vec<Source> {
    sources_under(&repository("src"))
}

/// The code of the top-level `module`, and of every module inside it.
pub fn sources_of(module: &str) -> Vec<Source> {
    let sources = sources_under(&repository("src").join(module));
    assert!(!sources.is_empty(), "src has no folder `{module}`");
    sources
}

fn sources_under(path: &Path) -> Vec<Source> {
    if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| sources_under(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        parse(path, &std::fs::read_to_string(path).unwrap())
    } else {
        Vec::new()
    }
}

/// Splits a file's text into its own code and its inline tests, if it has any.
fn parse(path: &Path, text: &str) -> Vec<Source> {
    let stem = path.strip_prefix(repository("src")).unwrap().with_extension("");
    let names = stem.iter().map(|name| name.to_string_lossy().into_owned());
    let module: ItemPath = names.filter(|name| name != "mod").collect();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let source =
        |module, kind, code: &str| Source { path: path.into(), module, kind, code: code.into() };
    if module.iter().any(|name| name == "tests") {
        return vec![source(module, Kind::TestFile, &text)];
    }
    let inner = [&module[..], &["tests".into()]].concat();
    match text.split_once("#[cfg(test)]\nmod tests {") {
        Some((code, tests)) => {
            vec![source(module, Kind::Product, code), source(inner, Kind::InlineTests, tests)]
        }
        None => vec![source(module, Kind::Product, &text)],
    }
}

impl Source {
    pub fn top_module(&self) -> &str {
        &self.module[0]
    }

    /// Every path that the code names through `crate` or `super`.
    pub fn imports(&self) -> Vec<ItemPath> {
        let mut imports = Vec::new();
        for keyword in ["crate::", "super::"] {
            for (start, _) in self.code.match_indices(keyword) {
                if !self.code[..start].ends_with(|letter| letter == ':' || is_in_name(letter)) {
                    imports.extend(expand(&mut &self.code[start..], self.module.clone()));
                }
            }
        }
        imports
    }

    /// Every path in the file's own `use` lines, which for a `mod.rs` includes its re-exports.
    pub fn used_paths(&self) -> Vec<ItemPath> {
        let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
        let trees = starts.into_iter().flat_map(|start| self.code.split(start).skip(1));
        trees.flat_map(|mut tree| expand(&mut tree, self.module.clone())).collect()
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Consumes one path or `use` tree, such as `super::{a, b::C}`, from the front of `text`. Returns
/// each path in it, resolved against `base`.
fn expand(text: &mut &str, mut base: ItemPath) -> Vec<ItemPath> {
    if text.starts_with('{') {
        let mut paths = Vec::new();
        while !text.starts_with('}') {
            // Step over the opening brace or a comma.
            *text = text[1..].trim_start();
            if !text.starts_with('}') {
                paths.extend(expand(text, base.clone()));
                *text = text.trim_start_matches(|letter| !matches!(letter, ',' | '}'));
            }
        }
        *text = &text[1..];
        return paths;
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_in_name(letter)).unwrap_or(text.len()));
    match name {
        "crate" => base.clear(),
        "super" => _ = base.pop(),
        "self" | "" => {}
        name => base.push(name.into()),
    }
    *text = rest.strip_prefix("::").unwrap_or(rest);
    if rest.starts_with("::") { expand(text, base) } else { vec![base] }
}

#[test]
fn imports_are_found_in_every_form() {
    let text = "
use super::{Plan, grid::{self, BAY as WIDTH},};
use super::super::sim::*;
// crate::commented
pub(super) fn f() { crate::math::ramp::<f64>(other_crate::g()) }
#[cfg(test)]
mod tests { use super::lay_out; }";
    let sources = parse(&repository("src/city/park.rs"), text);
    let found: Vec<String> =
        sources.iter().flat_map(Source::imports).map(|path| path.join("::")).collect();
    let expected = "math::ramp city::Plan city::grid city::grid::BAY sim city::park::lay_out";
    assert_eq!(found.join(" "), expected);
}
