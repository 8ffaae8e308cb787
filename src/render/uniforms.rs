//! The uniform structs. Each one mirrors a struct in the WGSL, whose comments explain the
//! fields, and `tests/layouts.rs` holds the two layouts equal.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::textures;
use crate::assets::{Glazing, LookParams, color};
use crate::frame::{Eye, Frame, Material};

/// A frame with no ball puts one of no size here, far under the ground, where it shades nothing.
const NO_BALL: (Vec3, f32) = (Vec3::new(0.0, -1e4, 0.0), 0.0);
/// The stops of red, green and blue that one unit of warmth adds.
const WARMTH_STOPS: Vec3 = Vec3::new(0.4, -0.05, -0.7);

/// A height map has no scale, so its depth is taken for this fraction of the tile's width, within
/// this range (m).
const RELIEF_FRACTION: f32 = 0.012;
const RELIEF_DEPTHS: [f32; 2] = [0.01, 0.04];

/// Declared in shaders/uniforms.wgsl, and written for every frame.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CameraUniforms {
    pub projection: Mat4,
    pub eye: Vec3,
    pub seconds: f32,
    pub right: Vec3,
    pub pixel_angle: f32,
    pub up: Vec3,
    pub width: f32,
    pub forward: Vec3,
    pub height: f32,
    pub ball_center: Vec3,
    pub ball_radius: f32,
    pub ball_stretch: Vec4,
}

/// Declared in shaders/uniforms.wgsl, and written when the sky, the city or the look changes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneUniforms {
    pub shadow_projection: Mat4,
    pub diffuse_sh: [Vec4; 9],
    pub haze_series: [Vec4; 9],
    pub sun_direction: Vec3,
    pub haze_top: f32,
    pub sun_irradiance: Vec3,
    pub city_lights: f32,
    pub shadow_texel_size: f32,
    pub water_level: f32,
    pub far_shore: f32,
    pub map_origin: f32,
    pub map_cell_size: f32,
    pub map_ceiling: f32,
    pub grime: f32,
    pub water_layer: u32,
    pub sky_rotation: Vec2,
    pub noise_layer: u32,
    pub fog_density: f32,
    pub fog_height: f32,
    pub lit_windows: f32,
    pub wetness: f32,
    pub padding: f32,
}

/// Declared in shaders/tonemap.wgsl, and written for every frame.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct PostUniforms {
    pub eye_travel: Vec3,
    pub is_srgb_target: f32,
    pub gain: Vec3,
    pub contrast: f32,
    pub saturation: f32,
    pub exposure_time: f32,
    pub padding: Vec2,
}

/// Declared as `Material` in shaders/globals.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MaterialUniforms {
    pub tile_size: Vec2,
    pub rotation: Vec2,
    pub mean_color: Vec3,
    pub layer: u32,
    pub tint: Vec3,
    pub roughness: f32,
    pub normal_strength: f32,
    pub relief_depth: f32,
    pub has_metal: f32,
    pub emission_layer: u32,
}

/// Declared as `Glazing` in shaders/globals.wgsl. Each style of window has one.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GlazingUniforms {
    pub cell_size: Vec2,
    pub opening_min: Vec2,
    pub opening_max: Vec2,
    pub recess_depth: f32,
    pub glass_f0: f32,
    pub spandrel_height: f32,
    pub is_shop: f32,
    pub padding: Vec2,
}

impl CameraUniforms {
    /// `size` is that of the scene's target, and `aspect` is that of the final output.
    pub fn new(frame: &Frame, size: UVec2, aspect: f32) -> Self {
        let Eye { position, rotation, field_of_view } = frame.eye;
        let [forward, right, up] = frame.eye.axes(aspect);
        let (ball_center, ball_radius) = frame.ball.unwrap_or(NO_BALL);
        Self {
            projection: perspective_infinite_reverse(field_of_view, aspect, Eye::NEAR)
                * Mat4::from_quat(rotation.inverse()),
            eye: position,
            seconds: frame.seconds,
            right,
            pixel_angle: 2.0 * up.length() / size.y as f32,
            up,
            width: size.x as f32,
            forward,
            height: size.y as f32,
            ball_center,
            ball_radius,
            ball_stretch: frame.ball_stretch,
        }
    }

    /// The camera of a picture of the same size from `eye`.
    pub fn seen_from(&self, eye: Eye) -> Self {
        let size = Vec2::new(self.width, self.height).as_uvec2();
        Self::new(&Frame { eye, ..Frame::default() }, size, self.right.length() / self.up.length())
    }
}

impl PostUniforms {
    pub fn new(frame: &Frame, look_params: &LookParams, output: &wgpu::TextureView) -> Self {
        let size = textures::size(output).as_vec2();
        let [forward, right, up] = frame.eye.axes(size.x / size.y);
        let along = |axis: Vec3| frame.eye_travel.dot(axis) / axis.length_squared();
        Self {
            eye_travel: [right, -up, forward].map(along).into(),
            is_srgb_target: output.texture().format().is_srgb().into(),
            gain: (WARMTH_STOPS * look_params.warmth + look_params.exposure).exp2(),
            contrast: look_params.contrast,
            saturation: look_params.saturation,
            exposure_time: frame.exposure_time,
            padding: Vec2::ZERO,
        }
    }
}

/// What a material needs to know of its layer.
pub struct LayerInfo {
    pub name: String,
    pub size: Vec2,
    pub mean_color: Vec3,
    pub has_metal: bool,
    pub has_height: bool,
    pub emission_layer: Option<usize>,
}

impl MaterialUniforms {
    pub fn new(material: &Material, layer: &LayerInfo) -> Self {
        let tile_size = material.tile_size(layer.size);
        let depth = (RELIEF_FRACTION * tile_size.x).clamp(RELIEF_DEPTHS[0], RELIEF_DEPTHS[1]);
        let tint = color::linear(material.tint);
        Self {
            tile_size,
            rotation: Vec2::from_angle(material.turn),
            mean_color: layer.mean_color * tint,
            layer: material.layer.into(),
            tint,
            roughness: material.roughness,
            normal_strength: material.normal_strength,
            relief_depth: if layer.has_height { depth * material.normal_strength } else { 0.0 },
            has_metal: layer.has_metal.into(),
            emission_layer: layer.emission_layer.map_or(0, |layer| layer as u32),
        }
    }
}

impl GlazingUniforms {
    pub fn new(glazing: Glazing) -> Self {
        Self {
            cell_size: glazing.cell,
            opening_min: glazing.opening[0],
            opening_max: glazing.opening[1],
            recess_depth: glazing.depth,
            glass_f0: glazing.mirror,
            spandrel_height: glazing.sill,
            is_shop: glazing.is_shop.into(),
            padding: Vec2::ZERO,
        }
    }
}
