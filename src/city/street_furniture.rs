//! The things that stand along a street: lamps, trees, parked cars and traffic lights. They give
//! the player a sense of scale and speed.

use glam::DVec3;

use super::measures::BAY;
use super::plan::Lamp;
use super::plan::piece::{IRON, Tint};
use super::{Finish, Form, Piece, Plan};
use crate::math::{Random, Shape};

/// The height of a street lamp's light above the foot of its post (m).
const LAMP_HEIGHT: f64 = 7.7;
const CARS: [Tint; 10] = [
    [232, 232, 228],
    [28, 30, 34],
    [150, 154, 160],
    [156, 30, 28],
    [30, 58, 112],
    [240, 182, 28],
    [240, 182, 28],
    [70, 74, 80],
    [52, 88, 72],
    [206, 200, 184],
];
const AWNINGS: [Tint; 6] =
    [[168, 48, 42], [36, 92, 74], [38, 62, 112], [214, 160, 62], [226, 218, 200], [92, 40, 58]];
pub const POST_BOXES: [Tint; 3] = [[176, 40, 34], [40, 72, 56], [38, 66, 128]];
pub const LEAVES: [Tint; 6] =
    [[96, 132, 52], [78, 118, 54], [118, 142, 52], [88, 124, 46], [150, 148, 52], [186, 132, 48]];

pub fn tree(plan: &mut Plan, foot: DVec3, radius: f64, random: &mut Random) {
    let center = foot.with_y(random.between(2.4, 3.2) + radius);
    plan.add(
        Piece::column(foot, 0.07 * radius, center.y, Finish::Bark).tinted([92, 82, 72]).clutter(),
    );
    let crown = Piece::new(Shape::Sphere { center, radius }, Finish::Paint).formed(Form::Foliage);
    plan.decorate(crown.tinted(random.pick(&LEAVES)).varied(random.bits()));
}

/// Adds a lamp post whose arm points along `towards`, over the road.
pub fn lamp_post(plan: &mut Plan, foot: DVec3, towards: DVec3) {
    const HEIGHT: f64 = LAMP_HEIGHT + 0.3;
    let above = |out: f64, height: f64| foot + towards * out + DVec3::Y * height;
    plan.add(Piece::column(foot, 0.1, HEIGHT, Finish::Paint).tinted(IRON).clutter());
    let arm = Piece::bar(above(1.1, HEIGHT - 0.2), towards, [2.5, 0.12, 0.14], Finish::Paint);
    plan.decorate(arm.tinted(IRON));
    let head = Piece::bar(above(1.9, HEIGHT - 0.32), towards, [0.85, 0.15, 0.34], Finish::Lamp);
    plan.decorate(head.tinted([255, 214, 160]));
    plan.lamps.push(Lamp { head: above(1.9, LAMP_HEIGHT), height: LAMP_HEIGHT });
}

/// Adds a parked car, which faces against `along`.
pub fn car(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    let size = [random.between(4.1, 4.8), random.between(1.4, 1.7), 1.85];
    let body = Piece::bar(foot, along, size, Finish::Paint);
    let reversed = along.element_sum() > 0.0 || matches!(body.shape, Shape::Beam(_));
    plan.add(body.formed(Form::Car { reversed }).tinted(random.pick(&CARS)).clutter());
}

/// Adds a traffic light whose arm points along `towards`, over the road.
pub fn traffic_light(plan: &mut Plan, foot: DVec3, towards: DVec3) {
    let part = |out: f64, height: f64, size: [f64; 3], finish: Finish| {
        Piece::bar((foot + towards * out).with_y(height), towards, size, finish)
    };
    plan.add(Piece::column(foot, 0.11, 6.2, Finish::Paint).tinted(IRON).clutter());
    plan.decorate(part(2.4, 5.9, [4.9, 0.12, 0.12], Finish::Paint).tinted(IRON));
    plan.decorate(part(4.6, 4.9, [0.38, 1.05, 0.38], Finish::Paint).tinted([206, 160, 36]));
    if !plan.has_solid_decoration {
        return plan.signals.push(((foot + towards * 4.6).with_y(5.425), towards));
    }
    // In edition 1 the lamp is a part of the layout, and so never changes.
    let is_green = towards.x.abs() < towards.z.abs();
    let (height, tint) = if is_green { (5.0, [60, 255, 150]) } else { (5.62, [255, 50, 30]) };
    plan.decorate(part(4.6, height, [0.2, 0.2, 0.44], Finish::Lamp).tinted(tint));
}

/// Adds a post box or a hydrant.
pub fn post_box(plan: &mut Plan, foot: DVec3, tint: Tint) {
    plan.decorate(Piece::column(foot, 0.27, 1.05, Finish::Paint).tinted(tint));
}

/// Adds awnings over some of the shops in the wall whose foot is centred on `middle`.
pub fn awnings(plan: &mut Plan, middle: DVec3, outward: DVec3, length: f64, random: &mut Random) {
    let along = outward.cross(DVec3::Y);
    for pair in 0..(length / (2.0 * BAY)) as u32 {
        let (hung, tint) = (random.chance(0.35), random.pick(&AWNINGS));
        if hung {
            let place = middle + along * (f64::from(2 * pair + 1) * BAY - length / 2.0);
            let canopy = |out: f64, y: f64, size: [f64; 3]| {
                Piece::bar((place + outward * out).with_y(y), along, size, Finish::Paint)
            };
            plan.decorate(canopy(0.85, 3.62, [5.5, 0.1, 1.8]).tinted(IRON));
            plan.decorate(canopy(0.9, 3.66, [5.6, 0.34, 1.86]).tinted(tint));
        }
    }
}
