//! Suggests names for courses, so that a player with only a pad can name one too.

const ADJECTIVES: [&str; 16] = [
    "High", "Low", "Long", "Short", "Wild", "Quiet", "Crooked", "Early", "Late", "Windy", "Narrow",
    "Lucky", "Steep", "Golden", "Iron", "Glass",
];
const NOUNS: [&str; 16] = [
    "Loop", "Dash", "Drop", "Climb", "Arc", "Sprint", "Weave", "Mile", "Circuit", "Shortcut",
    "Detour", "Slalom", "Flight", "Crossing", "Ladder", "Ribbon",
];

pub fn suggestion() -> String {
    let pick = |words: &[&'static str]| words[rand::random_range(0..words.len())];
    format!("{} {}", pick(&ADJECTIVES), pick(&NOUNS))
}
