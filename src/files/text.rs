//! Text as editors really save it.

/// Decodes UTF-8, UTF-16 or Latin-1. Line ends become `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "")
}

/// With the look-alikes that word processors put in changed back to what was typed.
pub fn as_typed(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn plain(character: char) -> Option<char> {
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
        let saved: [Vec<u8>; 8] = [
            marked.clone().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            clean.chars().map(|character| character as u8).collect(),
        ];
        for bytes in saved {
            assert_eq!(as_typed(&decode(&bytes)), clean);
        }
    }
}
