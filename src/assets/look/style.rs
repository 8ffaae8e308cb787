//! What a look says of one part of the city: everywhere, a district or a building.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::assets::role::Role;
use crate::assets::window_style::WindowStyle;
use crate::math::Within;

/// A district, as a look names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DistrictName {
    Downtown,
    Avenues,
    Midtown,
    OldTown,
    Park,
}

/// A kind of surface that a look can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum SurfaceKind {
    Walls,
    /// Cornices, and the edges of decks.
    Trim,
    Roofs,
    Roads,
    Pavements,
    Metal,
}

/// Whatever a style leaves out comes from the style of the wider scope.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The scans and the props that may be used. A list limits only the roles that it names.
    pub scans: Vec<String>,
    pub props: Vec<String>,
    /// How densely each prop is scattered, by its name. The usual density is 1.
    pub density: BTreeMap<String, Within<0, 4>>,
    /// The tints that buildings pick from, in sRGB.
    pub palette: Vec<[u8; 3]>,
    /// How far a building's colour may be from the first of the palette.
    pub variation: Option<Within<0, 1>>,
    walls: SurfaceStyle,
    trim: SurfaceStyle,
    roofs: SurfaceStyle,
    roads: SurfaceStyle,
    pavements: SurfaceStyle,
    metal: SurfaceStyle,
    /// Changes to every surface that has one scan, by the scan's name.
    pub by_scan: BTreeMap<String, SurfaceStyle>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SurfaceStyle {
    pub scan: Option<String>,
    /// The width of one tile of the scan (m).
    pub size: Option<Within<0, 1000>>,
    /// In degrees, anticlockwise.
    pub turn: Option<Within<-360, 360>>,
    pub tint: Option<[u8; 3]>,
    /// A factor on the scan's roughness.
    pub roughness: Option<Within<0, 2>>,
    /// A factor on the slopes of its normal map, and on the depth of its height map.
    pub normal_strength: Option<Within<0, 4>>,
    pub windows: Option<WindowStyle>,
}

impl DistrictName {
    pub const ALL: [Self; 5] =
        [Self::Downtown, Self::Avenues, Self::Midtown, Self::OldTown, Self::Park];

    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The district's colour in the studio's view of the districts, in sRGB.
    pub fn color(self) -> [u8; 3] {
        match self {
            Self::Downtown => [70, 130, 255],
            Self::Avenues => [255, 210, 40],
            Self::Midtown => [210, 90, 255],
            Self::OldTown => [255, 84, 56],
            Self::Park => [70, 230, 110],
        }
    }
}

impl SurfaceKind {
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The role of the scans that this kind of surface has, unless a look names one.
    pub fn role(self) -> Role {
        match self {
            Self::Walls | Self::Trim => Role::Facade,
            Self::Roofs => Role::Roof,
            Self::Roads => Role::Road,
            Self::Pavements => Role::Pavement,
            Self::Metal => Role::Metal,
        }
    }
}

impl Style {
    pub fn surface(&self, kind: SurfaceKind) -> &SurfaceStyle {
        match kind {
            SurfaceKind::Walls => &self.walls,
            SurfaceKind::Trim => &self.trim,
            SurfaceKind::Roofs => &self.roofs,
            SurfaceKind::Roads => &self.roads,
            SurfaceKind::Pavements => &self.pavements,
            SurfaceKind::Metal => &self.metal,
        }
    }

    /// A style that paints every surface in one colour.
    pub(super) fn painted(color: [u8; 3]) -> Self {
        let scan = Some(crate::assets::builtin::name("concrete"));
        let plain = || SurfaceStyle { scan: scan.clone(), tint: Some(color), ..Default::default() };
        Self {
            walls: plain(),
            trim: plain(),
            roofs: plain(),
            pavements: plain(),
            ..Self::default()
        }
    }
}

impl SurfaceStyle {
    /// This style, with whatever it leaves out taken from `wider`.
    pub fn or(self, wider: &Self) -> Self {
        Self {
            scan: self.scan.or_else(|| wider.scan.clone()),
            size: self.size.or(wider.size),
            turn: self.turn.or(wider.turn),
            tint: self.tint.or(wider.tint),
            roughness: self.roughness.or(wider.roughness),
            normal_strength: self.normal_strength.or(wider.normal_strength),
            windows: self.windows.or(wider.windows),
        }
    }
}
