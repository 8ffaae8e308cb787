//! What the camera can see of one piece or one box: whether it is in view, and how large.

use glam::{Vec3, Vec4};

use crate::frame::{Effect, Instance, Item, Model, Wire};
use crate::render::uniforms::Camera;
use crate::render::{Options, Quality};

pub struct Sight {
    pub eye: Vec3,
    /// The x, y and z of the unit normals of the view's four sides. With culling off they are zero,
    /// and pass all.
    inwards: [Vec4; 3],
    /// Zero with dropping off, so that everything is large.
    pixel_angle: f32,
    quality: Quality,
}

impl Sight {
    pub fn new(camera: &Camera, options: Options) -> Self {
        let sides = [camera.right, -camera.right, camera.up, -camera.up];
        let inward = |edge: Vec3| (camera.forward + edge / edge.length_squared()).normalize();
        let normals = sides.map(|edge| inward(edge) * f32::from(options.has(Effect::Culling)));
        Self {
            eye: camera.eye,
            inwards: [0, 1, 2].map(|axis| normals.map(|normal| normal[axis]).into()),
            pixel_angle: camera.pixel_angle * f32::from(options.has(Effect::Dropping)),
            quality: options.quality,
        }
    }

    pub fn takes_in(&self, [min, max]: [Vec3; 2]) -> bool {
        let ([x, y, z], half) = (self.inwards, (max - min) / 2.0);
        let reaches = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        (self.depths(min + half - self.eye) + reaches).min_element() >= 0.0
    }

    /// From the eye to the nearest point of a box.
    pub fn offset(&self, [min, max]: [Vec3; 2]) -> Vec3 {
        self.eye.clamp(min, max) - self.eye
    }

    /// The least breadth that is drawn at `distance` (m).
    pub fn least_breadth(&self, distance: f32) -> f32 {
        self.quality.least_piece() * self.pixel_angle * distance
    }

    /// `model`, or what stands in for it at this breadth and distance.
    pub fn simplified(&self, model: Model, breadth: f32, distance: f32) -> Model {
        match stand_in(model, self.quality) {
            Some((simpler, pixels)) if breadth < pixels * self.pixel_angle * distance => {
                self.simplified(simpler, breadth, distance)
            }
            _ => model,
        }
    }

    /// The model to draw for one piece, if it shows.
    pub fn model_for(&self, model: Model, instance: &Instance, breadth: f32) -> Option<Model> {
        // However it is turned or posed, a mesh stays within this of its centre.
        let (offset, reach) = (instance.center - self.eye, instance.size.length());
        let distance = offset.length();
        let shows = self.is_near_view(offset, reach) && breadth >= self.least_breadth(distance);
        shows.then(|| self.simplified(model, breadth, distance))
    }

    pub fn shows_wire(&self, &Wire { start, end, width, .. }: &Wire) -> bool {
        // It is drawn two pixels wide, which in a small picture is many times its true width.
        let (offset, reach) = (start - self.eye, start.distance(end) + width);
        let distance = offset.length();
        self.is_near_view(offset, reach + 0.03 * distance)
            && width >= self.quality.least_wire() * self.pixel_angle * (distance - reach)
    }

    /// Only scenery is ever dropped: a ghost or a ring matters however far off it is.
    pub fn shows_mover(&self, &Item { model, instance, .. }: &Item) -> bool {
        let is_scenery = matches!(model, Model::Pigeon | Model::Flag);
        let breadth = if is_scenery { instance.size.y } else { f32::INFINITY };
        self.model_for(model, &instance, breadth).is_some()
    }

    fn is_near_view(&self, offset: Vec3, reach: f32) -> bool {
        self.depths(offset).min_element() >= -reach
    }

    /// How far inside each of the four sides a point is.
    fn depths(&self, offset: Vec3) -> Vec4 {
        self.inwards[0] * offset.x + self.inwards[1] * offset.y + self.inwards[2] * offset.z
    }
}

/// A simpler model, and the size below which it is drawn instead (pixels).
fn stand_in(model: Model, quality: Quality) -> Option<(Model, f32)> {
    match model {
        Model::Foliage => Some((Model::MiddleFoliage, 5.0 * quality.least_leafy())),
        Model::MiddleFoliage => Some((Model::FarFoliage, quality.least_leafy())),
        Model::Car => Some((Model::Box, 3.0 + 2.0 * quality.least_piece())),
        _ => None,
    }
}
