//! Builds the `layers` debug view, which draws each collider as its bare shape in its layer's
//! colour.

use glam::Vec3;

use super::shape_instances;
use crate::city::Plan;
use crate::frame::{Frame, Instance, Item, Model};
use crate::world::{Layer, Solid};

/// Returns the items that show the colliders of `plan`, and the item for the endless floor.
pub fn paint(plan: &Plan) -> (Vec<Item>, Vec<Item>) {
    let mut items = Vec::new();
    for Solid { shape, layer } in plan.solids() {
        shape_instances::each(&shape, color(layer), |model, it| items.push(it.painted(model)));
    }
    let center = Vec3::Y * (plan.water_level.unwrap_or(0.0) as f32 - 0.5);
    let floor = Instance::new(center, Vec3::new(4e4, 1.0, 4e4), color(Layer::Terrain));
    (items, vec![floor.painted(Model::Box)])
}

/// Removes the frame's moving items that have no collider, and tints the rest by layer.
pub fn paint_movers(frame: &mut Frame) {
    frame.movers.retain_mut(|item| {
        let layer = match item.model {
            _ if item.instance.flags & Instance::COLLIDES == 0 => return false,
            Model::Ball => Layer::Player,
            Model::Ring => Layer::Trigger,
            // The rest are a course's pad and its solids.
            _ => Layer::Building,
        };
        item.instance.tint[..3].copy_from_slice(&color(layer));
        true
    });
}

fn color(layer: Layer) -> [u8; 3] {
    match layer {
        Layer::Player => [255, 70, 200],
        Layer::Building | Layer::Seam => [80, 140, 240],
        Layer::Terrain => [90, 170, 90],
        Layer::Trigger => [255, 235, 60],
        Layer::Clutter => [245, 130, 40],
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, Quat};

    use super::*;
    use crate::city::{City, CourseData, Obstacle};
    use crate::math::Shape;
    use crate::view;

    #[test]
    fn the_ball_is_painted_but_not_its_eye_or_its_launchers() {
        let mut frame = Frame::default();
        view::add_ball(
            &mut frame,
            Vec3::X * 9.0,
            Quat::IDENTITY,
            &Default::default(),
            0.0,
            Default::default(),
        );
        paint_movers(&mut frame);
        let tints: Vec<&[u8]> = frame.movers.iter().map(|item| &item.instance.tint[..3]).collect();
        assert_eq!(tints, [color(Layer::Player)]);
    }

    #[test]
    fn a_courses_pad_and_solids_are_painted_as_buildings() {
        let mut course = CourseData::empty(City::newest(1, 1).id, DVec3::ZERO, DVec3::X);
        course.obstacles.push(Obstacle::Cylinder {
            base: DVec3::X * 9.0,
            radius: 2.0,
            height: 9.0,
        });
        let pad = Shape::Cylinder { base: DVec3::ZERO, radius: 3.0, height: 0.5 };
        let mut frame = Frame::default();
        view::add_fixtures(&mut frame, &course, Some(pad), |_, _| DVec3::ZERO);
        paint_movers(&mut frame);
        let tints: Vec<&[u8]> = frame.movers.iter().map(|item| &item.instance.tint[..3]).collect();
        assert_eq!(tints, [color(Layer::Building); 2]);
    }
}
