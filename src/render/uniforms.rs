//! The numbers that the shaders are given. Each struct mirrors one of its name in shaders/.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::{CityMaps, Frustum, Resident, textures};
use crate::assets::{LookParams, MAX_LAYERS, MaterialSlice};
use crate::frame::{Eye, Frame};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Camera {
    projection: Mat4,
    pub eye: Vec3,
    seconds: f32,
    pub right: Vec3,
    pub pixel_angle: f32,
    pub up: Vec3,
    width: f32,
    pub forward: Vec3,
    height: f32,
    ball: Vec3,
    ball_radius: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneUniforms {
    shadow_projection: Mat4,
    diffuse: [Vec4; 9],
    haze: [Vec4; 9],
    sun_direction: Vec3,
    haze_top: f32,
    sun_irradiance: Vec3,
    lights: f32,
    lamp: Vec3,
    shadow_texel: f32,
    first_street: f32,
    pitch: f32,
    half_road: f32,
    half_street: f32,
    shore: f32,
    far_shore: f32,
    map_origin: f32,
    map_cell: f32,
    map_ceiling: f32,
    grime: f32,
    water: u32,
    stains: u32,
    sky_turn: Vec2,
    fog: Vec2,
    lit_windows: f32,
    padding: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lens {
    speed_lines: f32,
    seconds: f32,
    aspect: f32,
    decode: f32,
    gain: Vec3,
    contrast: f32,
    saturation: f32,
    padding: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Material {
    size: Vec2,
    cell: Vec2,
    opening: [Vec2; 2],
    mean_color: Vec3,
    depth: f32,
    mirror: f32,
    sill: f32,
    is_shop: f32,
    has_metal: f32,
}

impl Camera {
    pub fn new(frame: &Frame, size: UVec2, aspect: f32) -> Self {
        let Eye { position, rotation, field_of_view } = frame.eye;
        let [forward, right, up] = frame.eye.axes(aspect);
        let (ball, ball_radius) = frame.ball.unwrap_or((Vec3::NEG_Y * 1e4, 0.0));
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
            ball,
            ball_radius,
        }
    }
}

impl SceneUniforms {
    pub fn new(
        Resident { sky, surfaces, city, .. }: &Resident,
        look_params: &LookParams,
        shadow: Frustum,
    ) -> Self {
        let CityMaps { streets, extent: [map_origin, map_cell, map_ceiling], .. } = *city;
        let unturned = look_params.sky_turn().inverse() * Vec3::X;
        Self {
            shadow_projection: shadow.projection,
            diffuse: sky.light.diffuse.map(|term| term.extend(0.0)),
            haze: sky.light.haze.map(|term| term.extend(0.0)),
            sun_direction: look_params.sunward(sky.light.sun_direction),
            haze_top: sky.light.haze_top,
            sun_irradiance: sky.light.sun_irradiance,
            lights: sky.light.lights,
            lamp: streets.lamp,
            shadow_texel: shadow.texel,
            first_street: streets.first,
            pitch: streets.pitch,
            half_road: streets.half_road,
            half_street: streets.half_street,
            shore: streets.shore,
            far_shore: streets.far_shore,
            map_origin,
            map_cell,
            map_ceiling,
            grime: look_params.grime,
            water: surfaces.water.into(),
            stains: surfaces.stains.into(),
            sky_turn: Vec2::new(unturned.x, unturned.z),
            fog: Vec2::new(look_params.fog, look_params.fog_height),
            lit_windows: look_params.lit_windows,
            padding: Vec3::ZERO,
        }
    }
}

impl Lens {
    pub fn new(frame: &Frame, look_params: &LookParams, output: &wgpu::TextureView) -> Self {
        let size = textures::size(output).as_vec2();
        Self {
            speed_lines: frame.speed_lines,
            seconds: frame.seconds,
            aspect: size.x / size.y,
            decode: output.texture().format().is_srgb().into(),
            gain: (Vec3::new(0.4, -0.05, -0.7) * look_params.warmth + look_params.exposure).exp2(),
            contrast: look_params.contrast,
            saturation: look_params.saturation,
            padding: Vec3::ZERO,
        }
    }
}

pub fn materials(layers: &[MaterialSlice]) -> [Material; MAX_LAYERS] {
    let mut table = [Material::zeroed(); MAX_LAYERS];
    for (material, layer @ MaterialSlice { glazing, .. }) in table.iter_mut().zip(layers) {
        *material = Material {
            size: layer.size,
            // A layer with no windows may still top a piece that has some, and is divided by this.
            cell: glazing.cell.max(Vec2::ONE),
            opening: glazing
                .opening
                .map(|corner| if glazing.cell == Vec2::ZERO { Vec2::ONE } else { corner }),
            mean_color: layer.mean_color(),
            depth: glazing.depth,
            mirror: glazing.mirror,
            sill: glazing.sill,
            is_shop: glazing.is_shop.into(),
            has_metal: (!layer.metal.is_empty()).into(),
        };
    }
    table
}
