//! The changes that the editor makes to one part of a course: add, move, turn, resize and remove.

use glam::{DVec2, DVec3};

use crate::city::{CourseData, Obstacle, Part, RING_RADII};
use crate::frame::Eye;
use crate::math::{Ray, Vector, trig};
use crate::world::{Line, Ring};

/// The radius of a course's first ring. Each later one is as large as the last (m).
const FIRST_RADIUS: f64 = 8.0;
/// A handle is picked within this angle of the crosshair (rad).
const PICK_ANGLE: f64 = 0.04;
/// A new ring goes between two others if it lengthens the way between them by less than this fraction.
const ON_THE_WAY: f64 = 0.15;

/// What a click places.
#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::VariantNames)]
pub enum Tool {
    Ring,
    Start,
    Balloon,
    Line,
    Beam,
    Pillar,
}

impl Tool {
    /// How far from a wall a new part is placed (m).
    pub fn clearance(self) -> f64 {
        match self {
            Self::Ring | Self::Balloon | Self::Line => 3.0,
            Self::Start | Self::Beam | Self::Pillar => 0.6,
        }
    }
}

/// Every part that has a handle.
pub fn all(course: &CourseData) -> impl Iterator<Item = Part> {
    [Part::Start]
        .into_iter()
        .chain((0..course.rings.len()).map(Part::Ring))
        .chain((0..course.grapple_points.len()).map(Part::GrapplePoint))
        .chain((0..course.lines.len()).map(Part::Line))
        .chain((0..course.obstacles.len()).map(Part::Obstacle))
}

/// The part whose handle is nearest to `ray`, if any is near enough.
pub fn pick(course: &CourseData, ray: Ray) -> Option<Part> {
    let angle = |part: Part| {
        let offset = center(course, part) - ray.origin;
        let angle = trig::angle_between(ray.direction, offset);
        (angle < PICK_ANGLE && offset.length() < ray.length).then_some((angle, part))
    };
    all(course).filter_map(angle).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part)
}

/// Where the part's handle is.
pub fn center(course: &CourseData, part: Part) -> DVec3 {
    match part {
        Part::City | Part::Start => course.start,
        Part::Ring(index) => course.rings[index].center,
        Part::GrapplePoint(index) => course.grapple_points[index],
        Part::Line(index) => course.lines[index].point(0.5),
        Part::Obstacle(index) => course.obstacles[index].shape().bounds().center(),
    }
}

/// Adds a part at `point` that faces along `forward`. A course has one start, so that is moved.
pub fn add(course: &mut CourseData, tool: Tool, point: DVec3, forward: DVec3) -> Part {
    let heading = forward.level().normalize_or(DVec3::X);
    let ends =
        |length: f64| [-0.5, 0.5].map(|side| point + heading.cross(DVec3::Y) * (side * length));
    match tool {
        Tool::Ring => {
            let points: Vec<DVec3> =
                [course.start].into_iter().chain(course.rings.iter().map(|it| it.center)).collect();
            let is_between = |[from, to]: &[DVec3; 2]| {
                from.distance(point) + point.distance(*to) < (1.0 + ON_THE_WAY) * from.distance(*to)
            };
            let index = points.array_windows().position(is_between).unwrap_or(course.rings.len());
            insert_ring(course, index, point, forward)
        }
        Tool::Start => {
            move_to(course, Part::Start, point);
            course.heading = heading;
            Part::Start
        }
        Tool::Balloon => {
            course.grapple_points.push(point);
            Part::GrapplePoint(course.grapple_points.len() - 1)
        }
        Tool::Line => {
            course.lines.push(Line { ends: ends(40.0), sag: 1.0 });
            Part::Line(course.lines.len() - 1)
        }
        Tool::Beam => {
            // Beams are listed before cylinders, so this keeps the part's index when it is saved.
            let index = course.obstacles.partition_point(|it| matches!(it, Obstacle::Beam { .. }));
            course
                .obstacles
                .insert(index, Obstacle::Beam { ends: ends(24.0), width: 2.0, height: 2.0 });
            Part::Obstacle(index)
        }
        Tool::Pillar => {
            course.obstacles.push(Obstacle::Cylinder {
                base: point - DVec3::Y * 15.0,
                radius: 2.0,
                height: 30.0,
            });
            Part::Obstacle(course.obstacles.len() - 1)
        }
    }
}

pub fn new_ring(course: &CourseData, center: DVec3, normal: DVec3) -> Ring {
    Ring { center, normal, radius: course.rings.last().map_or(FIRST_RADIUS, |ring| ring.radius) }
}

pub fn insert_ring(course: &mut CourseData, index: usize, center: DVec3, normal: DVec3) -> Part {
    course.rings.insert(index, new_ring(course, center, normal));
    course.via.insert(index, Vec::new());
    forget_route(course, index);
    Part::Ring(index)
}

pub fn move_to(course: &mut CourseData, part: Part, point: DVec3) {
    /// A click that moves a part less than this leaves it as it is (m).
    const SLIGHT: f64 = 1e-3;
    let shift = point - center(course, part);
    if shift.length() < SLIGHT {
        return;
    }
    match part {
        Part::City | Part::Start => {
            course.start = point;
            course.via.iter_mut().take(1).for_each(Vec::clear);
        }
        Part::Ring(index) => {
            course.rings[index].center = point;
            forget_route(course, index);
        }
        Part::GrapplePoint(index) => course.grapple_points[index] = point,
        Part::Line(index) => course.lines[index].ends.iter_mut().for_each(|end| *end += shift),
        Part::Obstacle(index) => match &mut course.obstacles[index] {
            Obstacle::Beam { ends, .. } => ends.iter_mut().for_each(|end| *end += shift),
            Obstacle::Cylinder { base, .. } => *base += shift,
        },
    }
}

/// Turns a part right and up by `angles` (rad), as seen along `forward`. A ring tips towards the eye
/// and a beam tips sideways, which is the tilt that shows in each.
pub fn turn(course: &mut CourseData, part: Part, angles: DVec2, forward: DVec3) {
    let ahead = forward.level().normalize_or(DVec3::X);
    let yawed = |way: DVec3| trig::rotated(way, DVec3::NEG_Y, angles.x);
    let turn_ends = |ends: &mut [DVec3; 2]| {
        let middle = ends[0].midpoint(ends[1]);
        *ends = ends.map(|end| middle + trig::rotated(yawed(end - middle), -ahead, angles.y));
    };
    match part {
        Part::City | Part::Start => course.heading = yawed(course.heading),
        Part::Ring(index) => {
            let normal = &mut course.rings[index].normal;
            *normal = trig::rotated(yawed(*normal), ahead.cross(DVec3::Y), angles.y);
        }
        Part::Line(index) => turn_ends(&mut course.lines[index].ends),
        Part::Obstacle(index) => {
            if let Obstacle::Beam { ends, .. } = &mut course.obstacles[index] {
                turn_ends(ends);
            }
        }
        Part::GrapplePoint(_) => {}
    }
}

/// Scales a part about its handle.
pub fn resize(course: &mut CourseData, part: Part, factor: f64) {
    let middle = center(course, part);
    let spread = |point: &mut DVec3| *point = middle.lerp(*point, factor);
    match part {
        Part::Ring(index) => {
            let radius = &mut course.rings[index].radius;
            *radius = (*radius * factor).clamp(*RING_RADII.start(), *RING_RADII.end());
        }
        Part::Line(index) => {
            course.lines[index].ends.iter_mut().for_each(spread);
            course.lines[index].sag *= factor;
        }
        Part::Obstacle(index) => match &mut course.obstacles[index] {
            Obstacle::Beam { ends, width, height } => {
                ends.iter_mut().for_each(spread);
                (*width, *height) = (*width * factor, *height * factor);
            }
            Obstacle::Cylinder { base, radius, height } => {
                spread(base);
                (*radius, *height) = (*radius * factor, *height * factor);
            }
        },
        Part::City | Part::Start | Part::GrapplePoint(_) => {}
    }
}

/// Removes any part but the start.
pub fn remove(course: &mut CourseData, part: Part) {
    match part {
        Part::City | Part::Start => {}
        Part::Ring(index) => {
            forget_route(course, index);
            course.rings.remove(index);
            course.via.remove(index);
            course.highlight = course.highlight.min(course.rings.len().saturating_sub(1));
        }
        Part::GrapplePoint(index) => _ = course.grapple_points.remove(index),
        Part::Line(index) => _ = course.lines.remove(index),
        Part::Obstacle(index) => _ = course.obstacles.remove(index),
    }
}

/// A view of the start from a little behind and above it, level along its heading.
pub fn eye_behind_start(course: &CourseData) -> Eye {
    let position = course.start - course.heading * 8.0 + DVec3::Y * 4.0;
    Eye::looking_at(position.as_vec3(), (position + course.heading).as_vec3(), 1.0)
}

/// Drops the bends on the way to the ring at `index` and on from it, so that they are found afresh.
fn forget_route(course: &mut CourseData, index: usize) {
    course.via.iter_mut().skip(index).take(2).for_each(Vec::clear);
}
