//! The tuning: the numbers that set how the game feels. `assets/tuning.toml` gives their values,
//! units and effects.

mod keys;
mod overrides;

use std::sync::LazyLock;

use keys::BLANK;
pub use keys::Tuning;
pub use overrides::TuningOverrides;

use crate::edition::Edition;

/// The defaults of each edition, oldest first. Each file gives every key.
const DEFAULTS: [&str; Edition::ALL.len()] =
    [include_str!("edition_1.toml"), include_str!("../../../assets/tuning.toml")];

impl Tuning {
    /// The defaults of `edition`.
    pub fn of(edition: Edition) -> Self {
        static PARSED: LazyLock<[Tuning; DEFAULTS.len()]> = LazyLock::new(|| {
            DEFAULTS.map(|text| {
                let keys: TuningOverrides =
                    toml::from_str(text).expect("the defaults are compiled in, and tested");
                keys.laid_over(BLANK)
            })
        });
        PARSED[edition.number() as usize - 1].clone()
    }

    pub fn without_assists(self) -> Self {
        self.with_the_assists_of(&BLANK)
    }

    /// This tuning, with the default assists of `edition` if it has no assists of its own.
    pub fn assisted(self, edition: Edition) -> Self {
        if self.has_no_assists() { self.with_the_assists_of(&Self::of(edition)) } else { self }
    }

    /// Whether the tuning has the default rules of `edition`, and no assist stronger than its
    /// default.
    pub fn is_standard(&self, edition: Edition) -> bool {
        let standard = Self::of(edition);
        // For these two the larger number is the weaker help, though zero still turns each off.
        let is_rope_long =
            self.preferred_length == 0.0 || self.preferred_length >= standard.preferred_length;
        let is_hook_slow = self.has_no_assists() || self.hook_flight >= standard.hook_flight;
        let the_rest = Self { preferred_length: 0.0, hook_flight: 0.0, ..self.clone() };
        self.has_the_rules_of(&standard)
            && is_rope_long
            && is_hook_slow
            && the_rest.has_no_assist_above(&standard)
    }

    /// The speed at which a pull arrives, from v² = 2 g h (m/s).
    pub fn pull_exit_speed(&self) -> f64 {
        (2.0 * self.gravity * self.pull_exit_height).sqrt()
    }

    fn has_no_assists(&self) -> bool {
        self.has_no_assist_above(&BLANK)
    }
}

/// The defaults of the newest edition.
impl Default for Tuning {
    fn default() -> Self {
        Self::of(Edition::NEWEST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instant_hook_is_standard_only_with_no_assists() {
        let with_flight = |hook_flight| Tuning { hook_flight, ..Tuning::default() };
        let tunings = [with_flight(0.0), with_flight(1.0), Tuning::default().without_assists()];
        assert_eq!(tunings.map(|tuning| tuning.is_standard(Edition::NEWEST)), [false, true, true]);
    }

    #[test]
    fn every_edition_gives_every_key_and_the_newest_explains_it() {
        for name in keys::NAMES {
            let opening = format!("{name} = ");
            let lines = DEFAULTS.map(|text| text.lines().find(|line| line.starts_with(&opening)));
            assert!(lines.iter().all(Option::is_some), "{name}");
            assert!(lines[lines.len() - 1].is_some_and(|line| line.contains(" # ")), "{name}");
        }
    }
}
