//! An asset's role: what it is used for, which also decides the folder that it goes in.

use std::path::{Path, PathBuf};

use strum::VariantArray;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Sky,
    Facade,
    Road,
    Pavement,
    Roof,
    Metal,
    RoofProp,
    StreetProp,
    /// A model that stands only where a look puts it
    PlacedProp,
}

impl Role {
    pub const SCANS: [Self; 5] =
        [Self::Facade, Self::Road, Self::Pavement, Self::Roof, Self::Metal];
    pub const PROPS: [Self; 3] = [Self::RoofProp, Self::StreetProp, Self::PlacedProp];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Sky => "sky",
            Self::Facade => "facade",
            Self::Road => "road",
            Self::Pavement => "pavement",
            Self::Roof => "roof",
            Self::Metal => "metal",
            Self::RoofProp => "props/roof",
            Self::StreetProp => "props/street",
            Self::PlacedProp => "props/placed",
        }
    }

    /// Returns the role whose folder starts the path `relative`, in any letter case.
    pub fn of(relative: &Path) -> Option<Self> {
        let lower = lower_case(relative);
        Self::VARIANTS.iter().copied().find(|role| lower.starts_with(role.folder()))
    }

    /// Returns the one of `roles` whose folder holds `file`, and that folder. The outermost match
    /// wins, because a scan's own folder may also be called `metal`.
    pub fn enclosing<'a>(file: &'a Path, roles: &[Self]) -> Option<(Self, &'a Path)> {
        let named = |folder: &'a Path| {
            let lower = lower_case(folder);
            Some((*roles.iter().find(|role| lower.ends_with(role.folder()))?, folder))
        };
        file.ancestors().skip(1).filter_map(named).last()
    }

    /// Whether `name` is a part of any role's folder, such as `sky`, `props` or `street`.
    pub fn is_folder_name(name: &Path) -> bool {
        let holds =
            |role: &Self| Path::new(role.folder()).iter().any(|part| part == lower_case(name));
        Self::VARIANTS.iter().any(holds)
    }
}

fn lower_case(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}
