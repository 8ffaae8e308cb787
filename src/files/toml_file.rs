//! Reads the TOML files that people edit, with errors that quote the line and suggest a fix.

use std::char::REPLACEMENT_CHARACTER;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::archive::read_decoded;
use super::hints::explain;
use super::text::{self, DecodedText};

/// A file with more mistakes than this is probably not the kind of file that was expected.
const MAX_MISTAKES: usize = 64;
const NOT_UTF_8: &str = "this is not UTF-8 text; save the file as UTF-8";

/// A file's text, kept so that an error can quote its line.
pub struct TomlFile {
    path: PathBuf,
    text: String,
    /// Whether some of the file's bytes did not decode. That is harmless only in a comment.
    is_lossy: bool,
}

/// What is wrong with a file's text, and at which bytes.
struct Mistake {
    span: Range<usize>,
    cause: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, read_decoded(path)?))
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        Self::new(path, text::decode(bytes))
    }

    fn new(path: &Path, DecodedText { text, is_lossy }: DecodedText) -> Self {
        // In valid TOML, a look-alike character can only be in a string or a comment, so it stays.
        let is_valid = DeTable::parse(&text).is_ok();
        let text = if is_valid { text } else { text::replace_look_alikes(&text) };
        Self { path: path.to_owned(), text, is_lossy }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the text to change and write back, or an error if writing it back would destroy
    /// bytes that did not decode.
    pub fn editable_text(&self) -> Result<&str> {
        match self.text.find(REPLACEMENT_CHARACTER).filter(|_| self.is_lossy) {
            Some(at) => Err(self
                .error_at(at..at + 1, format_args!("{NOT_UTF_8}. Until then it is not changed"))),
            None => Ok(&self.text),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.deserialize().map_err(|Mistake { span, cause }| self.error_at(span, cause))
    }

    /// Parses what it can by skipping each line that has a mistake. Returns the mistakes too.
    pub fn salvage<T: DeserializeOwned + Default>(mut self) -> (T, Vec<Error>) {
        let mut mistakes = Vec::new();
        while mistakes.len() < MAX_MISTAKES {
            let Mistake { span, cause } = match self.deserialize() {
                Ok(value) => return (value, mistakes),
                Err(mistake) => mistake,
            };
            let (number, _) = self.line_at(span.start);
            mistakes.push(self.error_at(span, cause));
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

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        let explained = |error: toml::de::Error| {
            let span = error.span().unwrap_or(0..0);
            let line = self.line_at(span.start).1;
            // UTF-16 that has no byte-order mark decodes with a NUL beside each letter.
            let cause = match line.contains(REPLACEMENT_CHARACTER) || self.text.contains('\0') {
                true => NOT_UTF_8.into(),
                false => explain(error.message(), line),
            };
            Mistake { span, cause }
        };
        if self.is_lossy {
            let table = DeTable::parse(&self.text).map_err(explained)?;
            if let Some(span) = table.get_ref().values().find_map(find_undecoded_string) {
                return Err(Mistake { span, cause: NOT_UTF_8.into() });
            }
        }
        toml::from_str(&self.text).map_err(explained)
    }

    /// An error about the text at `span`, or about the whole file if that is `0..0`.
    pub fn error_at(&self, span: Range<usize>, cause: impl Display) -> Error {
        let path = self.path.display();
        if span.end == 0 {
            return anyhow!("{path}: {cause}");
        }
        let (number, line) = self.line_at(span.start);
        let shown: String = line.chars().filter(|letter| !letter.is_control()).take(60).collect();
        anyhow!("{path}, line {number} (`{shown}`): {cause}")
    }

    /// Returns the number of the line that holds byte `offset`, and that line without its comment.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(index).unwrap_or_default();
        // A `#` after an odd number of quotes is inside a string, as in a hex colour.
        let opens_comment = |&at: &usize| line[..at].matches(['"', '\'']).count() % 2 == 0;
        let end = line.match_indices('#').map(|(at, _)| at).find(opens_comment);
        (index + 1, line[..end.unwrap_or(line.len())].trim())
    }
}

/// Returns the span of the first string in `value` that has a byte which did not decode.
fn find_undecoded_string(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) => text.contains(REPLACEMENT_CHARACTER).then(|| value.span()),
        DeValue::Array(values) => values.iter().find_map(find_undecoded_string),
        DeValue::Table(table) => table.values().find_map(find_undecoded_string),
        _ => None,
    }
}

/// Reads as much as it can of a file that the game also writes, and returns a warning for each line that
/// it cannot use. A missing file gives the default. A file that `is_newer` gets one warning in all.
pub fn salvage_stored<T: DeserializeOwned + Default>(
    path: Option<&Path>,
    is_newer: impl Fn(&T) -> bool,
) -> (T, Vec<String>) {
    let Some(path) = path.filter(|path| path.exists()) else { return Default::default() };
    let (value, errors) =
        TomlFile::read(path).map_or_else(|error| (T::default(), vec![error]), TomlFile::salvage);
    if is_newer(&value) {
        let cause = "from a newer version of Grapnel; what this one knows of it is used";
        return (value, vec![format!("{}: {cause}", path.display())]);
    }
    (value, errors.iter().map(|error| format!("{error:#}")).collect())
}

/// Sets `key`, and keeps any comment beside it.
pub fn set_in_toml(table: &mut toml_edit::Item, key: &str, mut value: toml_edit::Value) {
    if let Some(old) = table.get(key).and_then(toml_edit::Item::as_value) {
        value.decor_mut().clone_from(old.decor());
    }
    table[key] = value.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(bytes: &[u8]) -> TomlFile {
        TomlFile::from_bytes(Path::new("a.toml"), bytes)
    }

    #[test]
    fn a_latin_1_comment_is_read_but_never_written_back() {
        let latin_1 = file(b"a = 1\nb = \"it's\" # caf\xe9\n");
        assert_eq!(latin_1.parse::<toml::Table>().unwrap()["b"].as_str(), Some("it's"));
        let error = latin_1.editable_text().unwrap_err().to_string();
        assert!(error.starts_with("a.toml, line 2") && error.contains("UTF-8"), "{error}");
        assert!(file("a = '\u{fffd}'".as_bytes()).editable_text().is_ok());
    }

    #[test]
    fn a_latin_1_string_costs_only_its_own_line() {
        let (table, mistakes) = file(b"a = 1\n[b]\nc = ['Zo\xeb']\n").salvage::<toml::Table>();
        assert_eq!(table, "a = 1\n[b]".parse().unwrap());
        let [mistake] = &mistakes[..] else { panic!("{mistakes:?}") };
        assert!(["line 3", "UTF-8"].iter().all(|words| mistake.to_string().contains(words)));
    }

    #[test]
    fn utf_16_with_no_mark_is_refused_with_its_cause() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            for text in ["a = 1\n", "# Mine\na = 1\n"] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
                let error = file(&bytes).parse::<toml::Table>().unwrap_err().to_string();
                assert!(error.contains("save the file as UTF-8"), "{error}");
            }
        }
    }
}
