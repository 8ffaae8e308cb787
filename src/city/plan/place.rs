//! Named places: the things in a city that a player remembers, and that each swing differently.

use std::ops::Range;

use glam::DVec3;

use super::Passage;
use crate::math::Aabb;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum PlaceKind {
    /// The suspension bridge, whose cables can be hooked
    SuspensionBridge,
    /// The bridge that hangs from two steel arches
    ArchBridge,
    /// The bridge that hangs from a fan of stays
    StayedBridge,
    /// The girder bridge, which can be flown through
    TrussBridge,
    /// Gantry cranes over a container ship
    Harbour,
    /// The elevated railway
    Railway,
    /// A tower's open steel frame
    BuildingSite,
    /// The tower with a hole through it
    HoleTower,
    /// The stadium, under its arch
    Stadium,
    /// The big wheel
    Wheel,
    /// The guyed radio mast
    Mast,
    /// The station's hall, which is open at both ends
    Station,
    /// The park, with its steel trees
    Park,
    /// The market square
    Square,
    /// A wedge-shaped tower on the diagonal avenue
    Flatiron,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub kind: PlaceKind,
    /// The place's own part of the plan's pieces.
    pub pieces: Range<usize>,
    /// What a picture of the place should hold.
    pub subject: Aabb,
    /// A level unit vector from the subject towards its best side.
    pub front: DVec3,
    pub approach: Approach,
    /// The ways through the place, of which a course picks one.
    pub passages: Vec<Passage>,
}

/// A good way to begin swinging at a place.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// A point in the open, and the level direction in which to fly from it.
    pub from: DVec3,
    pub heading: DVec3,
    /// The point to fire at.
    pub anchor: DVec3,
}

impl PlaceKind {
    /// The name that a player sees.
    pub fn title(self) -> &'static str {
        match self {
            Self::SuspensionBridge => "Suspension Bridge",
            Self::ArchBridge => "Arch Bridge",
            Self::StayedBridge => "Harp Bridge",
            Self::TrussBridge => "Iron Bridge",
            Self::Harbour => "Harbour",
            Self::Railway => "Railway",
            Self::BuildingSite => "Building Site",
            Self::HoleTower => "Keyhole Tower",
            Self::Stadium => "Stadium",
            Self::Wheel => "Big Wheel",
            Self::Mast => "Radio Mast",
            Self::Station => "Station",
            Self::Park => "Park",
            Self::Square => "Market Square",
            Self::Flatiron => "Flatiron",
        }
    }

    /// The name by which `shot --view` knows the place.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
