//! The effects and optimisations that `--off` names, and the debug views that `--debug` names.
//! The comments on the variants are their `--help` text.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    /// One draw call for all copies of a mesh; without it, each piece has its own
    Batching,
    /// Buffers and materials that all pieces share; without it, each piece binds its own
    SharedBindings,
    /// Shadows drawn once; without it, every frame
    ShadowCache,
    /// Leaving out chunks that are out of view, or hidden
    Culling,
    /// Leaving out chunks that are hidden behind buildings
    Occlusion,
    /// Drawing near chunks first
    Sorting,
    /// Leaving out pieces too small to see, and simplifying far trees and cars
    Dropping,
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
    /// Traffic, people, boats, steam, cables, flags, pigeons, dust, sparks, wind streaks and the trail
    Scenery,
    /// The blur of near things at speed
    MotionBlur,
    /// The depth of scans that have a height map
    Parallax,
    /// The darkening of corners, and under ledges and cars
    AmbientOcclusion,
    /// The sun's shadows of vehicles, people and small things
    ContactShadows,
    /// Shafts of sunlight in the air
    Shafts,
    /// Each lamp, shop, sign and head lamp as a light of its own; without it, one baked map
    Lights,
    /// Water, glass and wet streets mirror what is in the picture
    Reflections,
    /// Falling rain and wet surfaces, under a rainy sky
    Rain,
    /// The sway of trees, and the drift of clouds
    Wind,
    /// The city's instances kept on the GPU; without it, those in view are uploaded every frame
    ResidentInstances,
}

/// Which effects are on. By default all are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// One bit for each effect, which is set if the effect is off.
    off: u32,
}

/// The discriminants match the `VIEW_` constants in shaders/switches.wgsl.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum DebugView {
    /// Colliders by layer: building blue, terrain green, clutter orange, trigger yellow, player pink
    Layers = 1,
    /// The normals that light is worked out with
    Normals,
    /// The fraction of the sun that arrives
    Shadow,
    /// How often each pixel is shaded: blue once, red five times
    Overdraw,
    /// The distance from the eye
    Depth,
    /// The fraction of the sky that each surface sees
    Visibility,
    /// The same geometry with no light or texture, to measure what those cost
    Unlit,
    /// A colour for each draw call
    Batches,
    /// Levels of detail: green as modelled, yellow simpler, red simplest, grey for what has only one
    Lod,
}

impl Effect {
    /// The effect's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn needs_prepass(self) -> bool {
        matches!(
            self,
            Self::AmbientOcclusion | Self::ContactShadows | Self::Shafts | Self::Reflections
        )
    }
}

impl Effects {
    pub fn without(off: &[Effect]) -> Self {
        Self::default().and_without(off)
    }

    pub fn and_without(self, off: &[Effect]) -> Self {
        Self { off: off.iter().fold(self.off, |bits, &effect| bits | 1 << effect as u32) }
    }

    /// Returns these effects with `effect` toggled.
    pub fn flipped(self, effect: Effect) -> Self {
        Self { off: self.off ^ 1 << effect as u32 }
    }

    pub fn has(self, effect: Effect) -> bool {
        self.off & 1 << effect as u32 == 0
    }
}
