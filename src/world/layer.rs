//! Collision layers, which decide what the ball, a hook, a rope and the camera can hit.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// The ball's own layer. No query hits it.
    #[serde(skip)]
    Player,
    /// The only layer that a hook bites.
    #[default]
    Building,
    /// Ground that stops a hook without holding it.
    Terrain,
    /// A volume that everything passes through.
    Trigger,
    /// Posts, tree trunks, parked cars and the like. Only the ball meets them.
    Clutter,
    /// The filler in the joint between two flush solids. Only a rope meets it.
    #[serde(skip)]
    Seam,
}

/// A set of layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layers(u8);

impl Layers {
    /// What stops a hook and moves the camera.
    pub const MASSIVE: Self = Self::of(Layer::Building).union(Self::of(Layer::Terrain));
    /// What a span of rope cannot pass through.
    pub const ROPE: Self = Self::MASSIVE.union(Self::of(Layer::Seam));
    /// What stops the ball.
    pub const SOLID: Self = Self::MASSIVE.union(Self::of(Layer::Clutter));

    pub const fn of(layer: Layer) -> Self {
        Self(1 << layer as u8)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, layer: Layer) -> bool {
        self.meets(Self::of(layer))
    }
}
