//! Suggests the fix for a mistake that a person has typed: a misspelt name, or a value in the wrong form.

/// A name that is less like every known one than this is not taken for a misspelling.
const MIN_SIMILARITY: f64 = 0.8;
/// An error lists the known names only if there are no more than this.
const MAX_LISTED: usize = 16;
/// The TOML parser's words, and what a person who edits the file would call each.
const PLAIN_WORDS: [(&str, &str); 7] = [
    ("expected f64", "expected a number"),
    ("expected f32", "expected a number"),
    ("expected u64", "expected a whole number"),
    ("expected u32", "expected a whole number"),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("an array of length 3", "three numbers in brackets, as in [0, 10, 20]"),
    ("field", "key"),
];

/// Rewords the TOML parser's message about `line`, and adds the likely fix.
pub(super) fn explain(message: &str, line: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    for (prefix, noun) in [("unknown field", "key"), ("unknown variant", "value")] {
        if message.starts_with(prefix)
            && let [written, known @ ..] = &quoted[..]
        {
            let hint = match misspelling_hint(written, known.iter().copied()) {
                none if none.is_empty() && (1..=MAX_LISTED).contains(&known.len()) => {
                    format!("; here it may be `{}`", known.join("`, `"))
                }
                hint => hint,
            };
            return format!("unknown {noun} `{written}`{hint}");
        }
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let is_bare = |text: &str| is_number(text) || text.to_lowercase().parse::<bool>().is_ok();
    let unquoted = value.trim_matches(['"', '\'']);
    if value.contains(',') && is_number(&value.replace(',', ".")) {
        format!("a number takes a point, not a comma: write {}", value.replace(',', "."))
    } else if unquoted != value && is_bare(unquoted) {
        format!("the quotes make this text: write {} without them", unquoted.to_lowercase())
    } else if value.starts_with(char::is_alphabetic) && !is_bare(value) {
        format!("text needs quotes: write {value:?}")
    } else {
        PLAIN_WORDS.iter().fold(message.into(), |text, (word, plain)| text.replace(word, plain))
    }
}

/// The end of an error that names what `written` is likely a misspelling of, or else nothing.
pub fn misspelling_hint<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = nearest(written, known).filter(|name| similarity(written, name) >= MIN_SIMILARITY);
    name.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}

/// The name in `known` that is most like `written`, however little that is.
pub fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    known.max_by(|a, b| similarity(written, a).total_cmp(&similarity(written, b)))
}

/// From 0 to 1.5. Jaro-Winkler suits a name that was cut short, and Damerau-Levenshtein a typo.
fn similarity(written: &str, name: &str) -> f64 {
    let (written, name) = (written.to_lowercase(), name.to_lowercase());
    strsim::jaro_winkler(&written, &name)
        + strsim::normalized_damerau_levenshtein(&written, &name) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_value_gets_the_nearest_and_any_other_gets_the_list() {
        let error = |written: &str| {
            explain(&format!("unknown variant `{written}`, expected `dusk` or `noon`"), "")
        };
        assert!(error("Dsuk").ends_with("the nearest is `dusk`"));
        assert!(error("evening").ends_with("it may be `dusk`, `noon`"));
    }

    #[test]
    fn a_bare_word_is_told_to_take_quotes_and_a_capital_true_is_not() {
        assert!(explain("invalid float, expected `nan`", "sky=night").ends_with("\"night\""));
        assert!(!explain("invalid boolean, expected `true`", "night = True").contains("quotes"));
    }
}
