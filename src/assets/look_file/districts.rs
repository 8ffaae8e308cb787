//! The `[districts]` tables of `look.toml`, which limit a district to some scans and props.

use std::collections::BTreeMap;

use serde::Deserialize;

pub type Districts = BTreeMap<DistrictName, DistrictAssets>;

/// A district, as `look.toml` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DistrictName {
    Downtown,
    Avenues,
    Midtown,
    OldTown,
    Park,
}

/// The scans and props that a district may use. If none of a role is named, the district may use
/// any of that role.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DistrictAssets {
    pub scans: Vec<String>,
    pub props: Vec<String>,
}

impl DistrictName {
    pub const ALL: [Self; 5] =
        [Self::Downtown, Self::Avenues, Self::Midtown, Self::OldTown, Self::Park];

    pub fn key(self) -> &'static str {
        match self {
            Self::Downtown => "downtown",
            Self::Avenues => "avenues",
            Self::Midtown => "midtown",
            Self::OldTown => "old_town",
            Self::Park => "park",
        }
    }
}
