//! What can be switched off in a picture, and what can be shown in its place.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Effect {
    /// AgX and dither; without it, bright light clips
    Tonemap,
    /// The sun's direct light
    Sun,
    /// The city's shadows
    Shadows,
    /// Height fog
    Fog,
    /// Baked sky visibility, and the light that streets bounce
    Visibility,
    /// Rooms, blinds, lights and tilt that differ by window
    Glass,
    /// Wires kept a pixel wide
    Wires,
    /// Four samples a pixel
    Msaa,
    /// Far detail turned into roughness
    Variance,
    /// Grime and worn edges
    Weathering,
    /// Glare
    Bloom,
    /// Cables, flags, pigeons, dust and the trail
    Scenery,
}

/// Which effects are on. By default all are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    off: u32,
}

/// The numbers are those of `VIEW` in shaders/common.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DebugView {
    /// Colliders by layer: building blue, terrain green, clutter orange, trigger yellow, player pink
    Layers = 1,
    /// The normals that light is worked out with
    Normals,
    /// The share of the sun that arrives
    Shadow,
    /// How often each pixel is shaded: blue once, red five times
    Overdraw,
    /// The distance from the eye
    Depth,
    /// The share of the sky that each surface sees
    Visibility,
}

impl Effects {
    pub fn without(off: &[Effect]) -> Self {
        Self { off: off.iter().fold(0, |bits, &effect| bits | 1 << effect as u32) }
    }

    pub fn has(self, effect: Effect) -> bool {
        self.off & 1 << effect as u32 == 0
    }
}
