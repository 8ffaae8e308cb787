//! The one reader of every TOML file that people edit.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;

/// With more than this, it is some other kind of file.
const MOST_MISTAKES: usize = 64;

/// A file's text, kept so that an error can quote its line.
pub struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, super::read_text(path)?))
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        Self::new(path, super::text::decode(bytes))
    }

    /// In a sound file, a look-alike can only be in a string or a comment, and is meant.
    fn new(path: &Path, text: String) -> Self {
        let is_sound = toml::de::DeTable::parse(&text).is_ok();
        Self {
            path: path.to_owned(),
            text: if is_sound { text } else { super::text::as_typed(&text) },
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.explained(&error))
    }

    /// As much as can be read, by leaving out each line that has a mistake; and those mistakes.
    pub fn salvage<T: DeserializeOwned + Default>(mut self) -> (T, Vec<Error>) {
        let mut mistakes = Vec::new();
        while mistakes.len() < MOST_MISTAKES {
            let error = match toml::from_str(&self.text) {
                Ok(value) => return (value, mistakes),
                Err(error) => error,
            };
            mistakes.push(self.explained(&error));
            let (number, _) = self.line_at(error.span().map_or(0, |span| span.start));
            let kept: Vec<&str> = self
                .text
                .lines()
                .zip(1..)
                .map(|(line, other)| if other == number { "" } else { line })
                .collect();
            self.text = kept.join("\n");
        }
        mistakes.truncate(1);
        (T::default(), mistakes)
    }

    fn explained(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let cause = explain(error.message(), self.line_at(span.start).1);
        self.fault(span, cause)
    }

    /// An error about the text at `span`, or about the whole file if that is `0..0`.
    pub fn fault(&self, span: Range<usize>, cause: impl Display) -> Error {
        let path = self.path.display();
        if span.end == 0 {
            return anyhow!("{path}: {cause}");
        }
        let (number, line) = self.line_at(span.start);
        let shown: String = line.chars().filter(|letter| !letter.is_control()).take(60).collect();
        anyhow!("{path}, line {number} (`{shown}`): {cause}")
    }

    /// The number of the line that holds byte `offset`, and that line less its comment.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(index).unwrap_or_default();
        // One that follows an odd number of quotes is in a string, as in a colour.
        let opens_comment = |&at: &usize| line[..at].matches(['"', '\'']).count() % 2 == 0;
        let end = line.match_indices('#').map(|(at, _)| at).find(opens_comment);
        (index + 1, line[..end.unwrap_or(line.len())].trim())
    }
}

/// Sets `key`, and keeps any comment beside it.
pub fn set_in_toml(table: &mut toml_edit::Item, key: &str, mut value: toml_edit::Value) {
    if let Some(old) = table.get(key).and_then(toml_edit::Item::as_value) {
        value.decor_mut().clone_from(old.decor());
    }
    table[key] = value.into();
}

/// Rewords the parser's message, with the likely mend.
fn explain(message: &str, line: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    for (opening, noun) in [("unknown field", "key"), ("unknown variant", "value")] {
        if message.starts_with(opening)
            && let Some(written) = quoted.next()
            && let Some(nearest) = nearest(written, &mut quoted)
        {
            return format!("unknown {noun} `{written}`; the nearest is `{nearest}`");
        }
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let unquoted = value.trim_matches(['"', '\'']);
    if value.contains(',') && is_number(&value.replace(',', ".")) {
        format!("a number takes a point, not a comma: write {}", value.replace(',', "."))
    } else if unquoted != value && (is_number(unquoted) || unquoted.parse::<bool>().is_ok()) {
        format!("the quotes make this text: write {unquoted} without them")
    } else {
        message.replace("f64", "a number").replace("f32", "a number").replace("field", "key")
    }
}

/// The one of `known` that `written` was most likely meant to be.
pub fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // One measure is good for a name that is cut short, and the other for a slip of the fingers.
    let likeness = |name: &str| {
        let (written, name) = (written.to_lowercase(), name.to_lowercase());
        strsim::jaro_winkler(&written, &name)
            + strsim::normalized_damerau_levenshtein(&written, &name) / 2.0
    };
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
