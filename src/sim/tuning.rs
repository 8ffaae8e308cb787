//! The numbers of the feel. Their values, units and effects are in `assets/tuning.toml`.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use crate::math::within;

const DEFAULTS: &str = include_str!("../../assets/tuning.toml");

/// Declares each number once, with the range in which the solver stays sound.
macro_rules! tuning {
    (rules { $($rule:ident: $least:literal to $most:literal,)* }
     assists { $($assist:ident: $strongest:literal,)* }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            $(pub $rule: f64,)*
            $(pub $assist: f64,)*
        }

        const BLANK: Tuning = Tuning { $($rule: 0.0,)* $($assist: 0.0,)* };
        const NAMES: &[&str] = &[$(stringify!($rule),)* $(stringify!($assist),)* "assists"];

        impl Tuning {
            /// Each key and its value.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, f64)> {
                NAMES.iter().copied().zip([$(self.$rule,)* $(self.$assist,)*])
            }

            fn with_the_assists_of(self, other: &Self) -> Self {
                Self { $($assist: other.$assist,)* ..self }
            }

            fn has_the_rules_of(&self, other: &Self) -> bool {
                $(self.$rule == other.$rule)&&*
            }

            fn has_no_assist_above(&self, other: &Self) -> bool {
                $(self.$assist <= other.$assist)&&*
            }

            fn slot(&mut self, name: &str) -> Option<Slot<'_>> {
                let (value, range) = match name {
                    $(stringify!($rule) => (&mut self.$rule, $least..=$most),)*
                    $(stringify!($assist) => (&mut self.$assist, 0.0..=$strongest),)*
                    _ => return None,
                };
                Some(Slot { value, range })
            }
        }
    };
}

tuning! {
    rules {
        gravity: 0.0 to 1000.0,
        drag: 0.0 to 10.0,
        drag_offset: 0.0 to 1000.0,
        roll_speed: 0.0 to 1000.0,
        roll_acceleration: 0.0 to 1000.0,
        roll_resistance: 0.0 to 1000.0,
        jump_height: 0.0 to 1000.0,
        air_acceleration: 0.0 to 1000.0,
        air_steering: 0.0 to 3600.0,
        reach: 1.0 to 10_000.0,
        cooldown: 0.0 to 60.0,
        stiffness: 0.0 to 100_000.0,
        swing_steering: 0.0 to 3600.0,
        pump: 0.0 to 10.0,
        nudge: 0.0 to 100.0,
        reel_speed: 0.0 to 200.0,
        reel_stall: 0.0 to 10_000.0,
        shortest_rope: 0.6 to 1000.0,
        pull_acceleration: 1.0 to 10_000.0,
        pull_speed: 1.0 to 1000.0,
        pull_damping: 0.0 to 100.0,
        pull_arrival: 1.0 to 100.0,
        pull_exit_height: 0.0 to 1000.0,
        boost_stiffness: 0.1 to 10_000.0,
        boost_damping: 0.0 to 2.0,
        boost_slack: 0.0 to 100.0,
        boost_cap: 0.0 to 200.0,
        edge_turn: 0.0 to 3600.0,
        auto_aim_ahead: 0.0 to 1000.0,
        auto_aim_lead: 0.0 to 10.0,
        auto_aim_height: 0.0 to 1000.0,
        auto_aim_over_ring: 0.0 to 1000.0,
        ground_winch: 0.0 to 1.0,
        low_anchor_rope: 0.0 to 1.0,
        street_speed: 0.1 to 1000.0,
        street_room: 0.5 to 100.0,
        wall_lean: 0.0 to 10.0,
        wall_roll_speed: 0.0 to 1000.0,
        ledge_pop_speed: 0.1 to 1000.0,
        ledge_pop_foresight: 0.01 to 2.0,
        release_grace_gain: 1.0 to 10.0,
    }
    assists {
        hook_flight: 5.0,
        ring_search: 80.0,
        coyote_time: 10.0,
        grapple_point_angle: 80.0,
        auto_aim: 120.0,
        preferred_length: 10_000.0,
        street_clearance: 1000.0,
        winch_spring: 30.0,
        winch_speed: 200.0,
        winch_stall: 10_000.0,
        soft_catch: 2.0,
        soft_catch_share: 1.0,
        street_keeping: 3600.0,
        wall_berth: 100.0,
        street_foresight: 10.0,
        street_memory: 10.0,
        wall_roll: 10.0,
        wall_roll_angle: 80.0,
        wall_roll_keep: 1.0,
        wall_roll_lift: 1.0,
        wall_kick: 100.0,
        ledge_pop: 10.0,
        boost_bonus: 20.0,
        weight: 10.0,
        float: 0.95,
        release_grace: 2.0,
        ceiling_grace: 10.0,
    }
}

impl Tuning {
    pub fn without_assists(self) -> Self {
        self.with_the_assists_of(&BLANK)
    }

    /// With the default assists, if it has none.
    pub fn assisted(self) -> Self {
        if self.is_bare() { self.with_the_assists_of(&Self::default()) } else { self }
    }

    /// Whether it has the default rules, and no assist stronger than its default.
    pub fn is_standard(&self) -> bool {
        let standard = Self::default();
        // For these two the larger number is the weaker help, though zero still turns each off.
        let is_rope_long =
            self.preferred_length == 0.0 || self.preferred_length >= standard.preferred_length;
        let is_hook_slow = self.is_bare() || self.hook_flight >= standard.hook_flight;
        let the_rest = Self { preferred_length: 0.0, hook_flight: 0.0, ..self.clone() };
        self.has_the_rules_of(&standard)
            && is_rope_long
            && is_hook_slow
            && the_rest.has_no_assist_above(&standard)
    }

    /// v² = 2 g h
    pub fn pull_exit_speed(&self) -> f64 {
        (2.0 * self.gravity * self.pull_exit_height).sqrt()
    }

    /// This tuning, with the keys of `table` in place of its own.
    pub fn overlaid<'de, D: Deserializer<'de>>(self, table: D) -> Result<Self, D::Error> {
        table.deserialize_map(Overlay(self))
    }

    fn is_bare(&self) -> bool {
        self.has_no_assist_above(&BLANK)
    }
}

impl Default for Tuning {
    fn default() -> Self {
        static PARSED: LazyLock<Tuning> = LazyLock::new(|| {
            toml::Deserializer::parse(DEFAULTS)
                .and_then(|table| BLANK.overlaid(table))
                .expect("assets/tuning.toml is compiled in, and its test passes")
        });
        PARSED.clone()
    }
}

/// Keys that are left out keep their defaults.
impl<'de> Deserialize<'de> for Tuning {
    fn deserialize<D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        Self::default().overlaid(table)
    }
}

/// Reads a table over the tuning that it holds.
struct Overlay(Tuning);

impl<'de> Visitor<'de> for Overlay {
    type Value = Tuning;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of tuning keys")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Tuning, A::Error> {
        let mut assists = true;
        while let Some(Name(name)) = table.next_key()? {
            match self.0.slot(&name) {
                Some(slot) => table.next_value_seed(slot)?,
                None => assists = table.next_value()?,
            }
        }
        Ok(if assists { self.0 } else { self.0.without_assists() })
    }
}

/// A known key. It is checked as it is read, so that an error carries its line.
struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(key: D) -> Result<Self, D::Error> {
        let name = String::deserialize(key)?;
        if NAMES.contains(&name.as_str()) {
            Ok(Self(name))
        } else {
            Err(de::Error::unknown_field(&name, NAMES))
        }
    }
}

/// Where one number goes, and its range.
struct Slot<'a> {
    value: &'a mut f64,
    range: RangeInclusive<f64>,
}

impl<'de> DeserializeSeed<'de> for Slot<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, number: D) -> Result<(), D::Error> {
        *self.value = within(f64::deserialize(number)?, &self.range).map_err(de::Error::custom)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instant_hook_is_standard_only_with_no_assists() {
        let with_flight = |hook_flight| Tuning { hook_flight, ..Tuning::default() };
        let tunings = [with_flight(0.0), with_flight(1.0), Tuning::default().without_assists()];
        assert_eq!(tunings.map(|tuning| tuning.is_standard()), [false, true, true]);
    }

    #[test]
    fn the_default_file_gives_and_explains_every_key() {
        assert_ne!(Tuning::default(), BLANK);
        for name in NAMES {
            let line = DEFAULTS.lines().find(|line| line.starts_with(&format!("{name} = ")));
            assert!(line.is_some_and(|line| line.contains(" # ")), "{name}");
        }
    }
}
