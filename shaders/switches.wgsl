// The switches that a pipeline is compiled with. src/render/shaders.rs sets them.

// Each of these is false when `--off` names the effect.
override TONEMAP: bool = true;
override SUN: bool = true;
override SHADOWS: bool = true;
override FOG: bool = true;
override VISIBILITY: bool = true;
override GLASS: bool = true;
override WIRES: bool = true;
override VARIANCE: bool = true;
override WEATHERING: bool = true;
override BLOOM: bool = true;
override MOTION_BLUR: bool = true;
override PARALLAX: bool = true;
override AMBIENT_OCCLUSION: bool = true;
override CONTACT_SHADOWS: bool = true;
override SHAFTS: bool = true;
override LIGHTS: bool = true;
override REFLECTIONS: bool = true;
override RAIN: bool = true;
override WIND: bool = true;

// Texture samples that replace anisotropic filtering on adapters whose own is too slow.
override ANISOTROPY_TAPS: u32 = 1u;

// A factor on the samples that the screen-space passes and motion blur take.
override SAMPLE_FACTOR: u32 = 1u;

// False at low quality, which leaves out the most expensive details.
override HIGH_DETAIL: bool = true;

// What is drawn: the normal picture, or one of the views that `--debug` names.
override VIEW: u32 = VIEW_PICTURE;
const VIEW_PICTURE = 0u;
const VIEW_LAYERS = 1u;
const VIEW_NORMALS = 2u;
const VIEW_SHADOW = 3u;
const VIEW_OVERDRAW = 4u;
const VIEW_DEPTH = 5u;
const VIEW_VISIBILITY = 6u;
const VIEW_UNLIT = 7u;
const VIEW_BATCHES = 8u;
const VIEW_LOD = 9u;
