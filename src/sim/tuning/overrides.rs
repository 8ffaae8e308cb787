//! The tuning keys that a file names. They can be laid over the defaults of any edition.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::Tuning;
use super::keys::{Kind, NAMES, kind_of};
use crate::edition::Edition;
use crate::math::within;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TuningOverrides {
    values: Vec<(&'static str, f64)>,
    /// The value of the `assists` key, if it is named.
    pub assists: Option<bool>,
}

impl TuningOverrides {
    /// The defaults of `edition`, with these keys in place of their own.
    pub fn in_edition(&self, edition: Edition) -> Tuning {
        self.laid_over(Tuning::of(edition))
    }

    pub fn laid_over(&self, mut tuning: Tuning) -> Tuning {
        self.values.iter().for_each(|&(name, value)| tuning.set(name, value));
        if self.assists == Some(false) { tuning.without_assists() } else { tuning }
    }
}

impl<'de> Deserialize<'de> for TuningOverrides {
    fn deserialize<D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        table.deserialize_map(TableVisitor)
    }
}

struct TableVisitor;

impl<'de> Visitor<'de> for TableVisitor {
    type Value = TuningOverrides;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of tuning keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut overrides = TuningOverrides::default();
        while let Some(Name(name)) = table.next_key()? {
            match kind_of(name) {
                Some(kind) => overrides.values.push((name, table.next_value_seed(kind)?)),
                None => overrides.assists = Some(table.next_value()?),
            }
        }
        Ok(overrides)
    }
}

/// A known key. It is checked as it is read, so that an error carries its line.
struct Name(&'static str);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(key: D) -> Result<Self, D::Error> {
        let written = String::deserialize(key)?;
        let known = NAMES.iter().find(|&&name| name == written);
        known.map(|&name| Self(name)).ok_or_else(|| de::Error::unknown_field(&written, NAMES))
    }
}

/// Reads the value of a key of this kind.
impl<'de> DeserializeSeed<'de> for Kind {
    type Value = f64;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<f64, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "must be true or false")]
        enum Switch {
            Word(bool),
            Number(f64),
        }
        match self {
            Self::Number(range) => within(f64::deserialize(value)?, &range),
            Self::Switch => match Switch::deserialize(value)? {
                Switch::Word(is_on) => Ok(is_on.into()),
                Switch::Number(number @ (0.0 | 1.0)) => Ok(number),
                Switch::Number(_) => Err("must be true or false".into()),
            },
        }
        .map_err(de::Error::custom)
    }
}
