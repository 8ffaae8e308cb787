//! Makes names from files and from players safe to print.

/// The most characters in a player's name.
pub const PLAYER_NAME_LENGTH: usize = 24;

/// A player's name as plain text.
pub fn plain_name(name: &str) -> String {
    plain_text(name, PLAYER_NAME_LENGTH)
}

/// Removes control and bidirectional formatting characters, and keeps at most `length` characters.
pub fn plain_text(text: &str, length: usize) -> String {
    let is_formatting = |letter: char| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .filter(|&letter| !letter.is_control() && !is_formatting(letter))
        .take(length)
        .collect::<String>()
        .trim()
        .into()
}
