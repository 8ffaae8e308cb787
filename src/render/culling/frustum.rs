//! Frustum culling, small-object culling and the choice of level of detail, for one bounding box or
//! one instance at a time.

use glam::{Vec3, Vec4};

use super::CullResult;
use crate::frame::{Effect, Instance, Item, Model, Wire};
use crate::render::options::Options;
use crate::render::quality::Quality;
use crate::render::uniforms::CameraUniforms;

/// A wire is drawn at least two pixels wide, which in a small picture is far more than its true
/// width. This margin around the frustum allows for that (rad).
const WIRE_MARGIN: f32 = 0.03;

pub struct ViewFrustum {
    pub eye: Vec3,
    /// The x, y and z of the inward normals of the four side planes, laid out for SIMD. With culling
    /// off they are zero, so that everything is inside.
    plane_normals: [Vec4; 3],
    /// The angle of one pixel (rad). When `Effect::Dropping`, the culling of small objects, is off,
    /// it is zero, so that nothing counts as too small.
    pixel_angle: f32,
    quality: Quality,
}

impl ViewFrustum {
    pub fn new(camera: &CameraUniforms, options: Options) -> Self {
        let sides = [camera.right, -camera.right, camera.up, -camera.up];
        let inward = |edge: Vec3| (camera.forward + edge / edge.length_squared()).normalize();
        let normals = sides.map(|edge| inward(edge) * f32::from(options.has(Effect::Culling)));
        Self {
            eye: camera.eye,
            plane_normals: [0, 1, 2].map(|axis| normals.map(|normal| normal[axis]).into()),
            pixel_angle: camera.pixel_angle * f32::from(options.has(Effect::Dropping)),
            quality: options.quality,
        }
    }

    /// Whether any part of the box may be in view.
    pub fn intersects(&self, [min, max]: [Vec3; 2]) -> bool {
        let ([x, y, z], half) = (self.plane_normals, (max - min) / 2.0);
        let radii = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        (self.plane_distances(min + half - self.eye) + radii).min_element() >= 0.0
    }

    /// The vector from the eye to the nearest point of a box.
    pub fn offset_to(&self, [min, max]: [Vec3; 2]) -> Vec3 {
        self.eye.clamp(min, max) - self.eye
    }

    /// The size of the smallest piece that is drawn at `distance` (m).
    pub fn min_size(&self, distance: f32) -> f32 {
        self.quality.min_piece_pixels() * self.pixel_angle * distance
    }

    /// Returns `model`, or the simpler model that replaces it at this size and distance.
    pub fn level_of_detail(&self, model: Model, size: f32, distance: f32) -> Model {
        match simpler_model(model, self.quality) {
            Some((simpler, pixels)) if size < pixels * self.pixel_angle * distance => {
                self.level_of_detail(simpler, size, distance)
            }
            _ => model,
        }
    }

    /// What becomes of one piece. `size` is the width by which it counts as small (m).
    pub fn cull_result(&self, model: Model, instance: &Instance, size: f32) -> CullResult {
        // The radius bounds the mesh however it is rotated or posed.
        let (offset, radius) = (instance.center - self.eye, instance.size.length());
        let distance = offset.length();
        if !self.intersects_sphere(offset, radius) {
            CullResult::OutOfView
        } else if size < self.min_size(distance) {
            CullResult::TooSmall
        } else {
            CullResult::Drawn(self.level_of_detail(model, size, distance))
        }
    }

    pub fn shows_wire(&self, &Wire { start, end, width, .. }: &Wire) -> bool {
        let (offset, radius) = (start - self.eye, start.distance(end) + width);
        let distance = offset.length();
        self.intersects_sphere(offset, radius + WIRE_MARGIN * distance)
            && width >= self.quality.min_wire_pixels() * self.pixel_angle * (distance - radius)
    }

    /// The item as it is drawn, if it is. Only scenery is dropped for being small: a ghost or a ring
    /// matters however far away it is.
    pub fn shown_mover(&self, item: &Item) -> Option<Item> {
        let size = match item.model {
            Model::Pigeon | Model::Flag => item.instance.size.y,
            Model::Person => item.instance.size.x,
            Model::Car | Model::Van | Model::Bus => {
                (item.instance.size.x * item.instance.size.z).sqrt()
            }
            _ => f32::INFINITY,
        };
        let CullResult::Drawn(model) = self.cull_result(item.model, &item.instance, size) else {
            return None;
        };
        Some(Item { model, ..*item })
    }

    fn intersects_sphere(&self, offset: Vec3, radius: f32) -> bool {
        self.plane_distances(offset).min_element() >= -radius
    }

    /// How far inside each of the four side planes a point is. `offset` is from the eye.
    fn plane_distances(&self, offset: Vec3) -> Vec4 {
        self.plane_normals[0] * offset.x
            + self.plane_normals[1] * offset.y
            + self.plane_normals[2] * offset.z
    }
}

/// The next simpler model, and the size below which that model is drawn instead (pixels).
pub fn simpler_model(model: Model, quality: Quality) -> Option<(Model, f32)> {
    match model {
        Model::Foliage => Some((Model::MiddleFoliage, 5.0 * quality.min_leafy_tree_pixels())),
        Model::MiddleFoliage => Some((Model::FarFoliage, quality.min_leafy_tree_pixels())),
        Model::Car => Some((Model::FarCar, quality.min_detailed_car_pixels())),
        Model::FarCar | Model::Van | Model::Bus => {
            Some((Model::Box, 3.0 + 2.0 * quality.min_piece_pixels()))
        }
        _ => None,
    }
}
