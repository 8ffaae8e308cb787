//! Adds to a frame what a course brings to the city: its starting pad, balloons, lines and solids.

use glam::{DVec3, Quat, Vec3};

use super::shape_instances;
use crate::city::{CourseData, Obstacle};
use crate::frame::{Frame, Instance, Model, Wire};
use crate::math::Shape;

/// The colour of the lights that mark a balloon or the end of a line.
const HOOKABLE: [u8; 3] = [110, 225, 255];
const LINE: [u8; 3] = [20, 130, 255];
const BALLOONS: [[u8; 3]; 4] = [[232, 58, 48], [250, 204, 56], [240, 240, 234], [52, 168, 104]];
const PAD: [u8; 3] = [58, 62, 72];
const PAD_LIGHT: [u8; 3] = [255, 150, 40];
const SOLID: [u8; 3] = [226, 222, 212];
const BALLOON_DIAMETER: f32 = 5.6;
/// A line is drawn as this many straight wires.
const LINE_SEGMENTS: u32 = 16;

/// `pluck` gives how far the point at a fraction of one of the course's lines is drawn aside.
pub fn add_fixtures(
    frame: &mut Frame,
    course: &CourseData,
    pad: Option<Shape>,
    pluck: impl Fn(usize, f64) -> DVec3,
) {
    if let Some(pad) = pad {
        add_pad(frame, &pad, course.heading.as_vec3());
    }
    course.obstacles.iter().map(Obstacle::shape).for_each(|shape| add_solid(frame, &shape, SOLID));
    for (point, tint) in course.grapple_points.iter().zip(BALLOONS.into_iter().cycle()) {
        add_balloon(frame, point.as_vec3(), tint);
    }
    for (index, line) in course.lines.iter().enumerate() {
        let point = |step: u32| {
            let fraction = f64::from(step) / f64::from(LINE_SEGMENTS);
            (line.point(fraction) + pluck(index, fraction)).as_vec3()
        };
        // A line widens with distance, so that it can be aimed at against a bright sky.
        let width =
            0.35 + 0.006 * line.point(0.5).as_vec3().distance(frame.eye.position).min(200.0);
        let wire = |step: u32| Wire::new([point(step), point(step + 1)], width, LINE).glowing(0.35);
        frame.wires.extend((0..LINE_SEGMENTS).map(wire));
        for end in line.ends {
            let knob = Instance::new(end.as_vec3(), Vec3::splat(2.2), HOOKABLE);
            frame.movers.push(knob.lit(0.2).painted(Model::Sphere));
        }
    }
}

fn add_solid(frame: &mut Frame, shape: &Shape, tint: [u8; 3]) {
    shape_instances::each(shape, tint, |model, instance| {
        frame.movers.push(instance.flagged(Instance::COLLIDES).painted(model));
    });
}

/// The pad has a lit rim, and an arrow that points the way to go.
fn add_pad(frame: &mut Frame, pad: &Shape, heading: Vec3) {
    add_solid(frame, pad, PAD);
    let bounds = pad.bounds();
    let (center, diameter) = (bounds.center().as_vec3(), bounds.size().x as f32);
    frame.movers.push(
        Instance::new(center, Vec3::splat(diameter), PAD_LIGHT).glowing(0.15).painted(Model::Ring),
    );
    let tip = center.with_y(bounds.max.y as f32 + 0.1) + heading * (0.38 * diameter);
    for side in [-1.0, 1.0] {
        let barb = tip - heading + heading.cross(Vec3::Y) * side;
        frame.wires.push(Wire::new([tip, barb], 0.16, PAD_LIGHT).glowing(0.9));
    }
}

/// The hook bites a lit ball at `point`, and the balloon floats above that.
fn add_balloon(frame: &mut Frame, point: Vec3, tint: [u8; 3]) {
    let above = |diameters: f32| point + Vec3::Y * (diameters * BALLOON_DIAMETER);
    let envelope = Instance::new(above(1.0), Vec3::splat(BALLOON_DIAMETER), tint);
    let neck = Instance::new(above(0.45), Vec3::new(0.8, 0.52, 0.8) * BALLOON_DIAMETER, tint);
    let band = Instance::new(above(1.0), Vec3::splat(0.97 * BALLOON_DIAMETER), HOOKABLE);
    frame.movers.extend([
        envelope.painted(Model::Sphere),
        neck.turned(Quat::from_rotation_x(std::f32::consts::PI)).painted(Model::Cone),
        band.glowing(0.2).painted(Model::Ring),
        Instance::new(point, Vec3::splat(1.3), HOOKABLE).lit(0.3).painted(Model::Sphere),
    ]);
    frame.wires.push(Wire::new([point, above(0.25)], 0.2, HOOKABLE).glowing(0.9));
}
