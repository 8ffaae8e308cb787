//! Turns a text file's bytes into a string, and undoes a word processor's substitutions.

pub struct DecodedText {
    /// The text, with every line ending as `\n`.
    pub text: String,
    /// Whether any bytes were invalid, and were replaced by U+FFFD in `text`.
    pub is_lossy: bool,
}

/// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> DecodedText {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    // Joining two files leaves a byte-order mark in the middle, and DOS tools append Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "");
    DecodedText { text, is_lossy }
}

/// Replaces typographic spaces, minus signs and quotes by the ASCII characters that were typed.
pub fn replace_look_alikes(text: &str) -> String {
    text.chars().filter_map(typed_character).collect()
}

fn typed_character(character: char) -> Option<char> {
    match character {
        '\u{200b}' => None,
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_like_the_clean_file() {
        let clean = "a = -1 # 20°\nb = 2\n";
        let marked = format!("\u{feff}{clean}");
        let saved: [Vec<u8>; 6] = [
            marked.clone().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            let DecodedText { text, is_lossy } = decode(&bytes);
            assert_eq!((replace_look_alikes(&text).as_str(), is_lossy), (clean, false));
        }
    }

    #[test]
    fn latin_1_is_not_guessed_at() {
        let DecodedText { text, is_lossy } = decode(b"20\xb0\n");
        assert_eq!((text.as_str(), is_lossy), ("20\u{fffd}\n", true));
    }
}
