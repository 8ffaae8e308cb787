//! Adds the ball to a frame: its shell, its eye and its two launchers.
//!
//! The shell spins, and the eye and the launchers ride over it. The chase camera is behind the ball,
//! so the eye stays on the side that faces the viewer, and leans from there towards what it looks at.

use glam::{Mat3, Quat, Vec2, Vec3};

use super::outfit::{ball_colors, hand_colors, hat};
use crate::ambient::{Character, Expression};
use crate::frame::{Frame, Instance, Model};
use crate::settings::Outfit;
use crate::sim::{BALL_RADIUS, Side};

/// The colour of the shell's lights with no charge, and with a full one.
const LIGHTS: [[u8; 3]; 2] = [[190, 235, 255], [255, 236, 130]];
/// A light is a flattened sphere of this size, whose rim shows in a channel between the panels (m).
const LIGHT_SIZE: Vec3 = Vec3::new(0.952, 0.085, 0.952);
const WINCE: [u8; 3] = [255, 96, 70];
const GLASS: [u8; 3] = [6, 8, 14];
const IVORY: [u8; 3] = [244, 240, 230];
const STEEL: [u8; 3] = [214, 218, 226];
const GUNMETAL: [u8; 3] = [84, 90, 104];
/// The eye is a dome of dark glass: a sphere of this radius, centred this far out (m).
const DOME_RADIUS: f32 = 0.35;
const DOME_OFFSET: f32 = 0.205;
/// How far a launcher's drum is from the ball's centre, and the length of its barrel (m).
const DRUM_OFFSET: f32 = 0.54;
const BARREL_LENGTH: f32 = 0.42;

/// Draws the ball, and returns where its left and right ropes leave it. Its lights brighten with
/// `charge`, the fullness of its swing or boost from 0 to 1.
pub fn add_ball(
    frame: &mut Frame,
    center: Vec3,
    spin: Quat,
    character: &Character,
    charge: f32,
    outfit: Outfit,
) -> [Vec3; 2] {
    frame.ball = Some((center, BALL_RADIUS as f32));
    frame.ball_stretch = character.axis.extend(character.stretch);
    let [panels, iris] = ball_colors(outfit.ball);
    let shell = Instance::new(center, Vec3::splat(2.0 * BALL_RADIUS as f32), panels);
    add_part(frame, shell.turned(spin).flagged(Instance::COLLIDES), Model::Ball);
    let light = Instance::new(center, LIGHT_SIZE, LIGHTS[usize::from(charge >= 1.0)]);
    for axis in Vec3::AXES {
        let turn = spin * Quat::from_rotation_arc(Vec3::Y, axis);
        add_part(frame, light.turned(turn).lit(0.08 + 0.7 * charge), Model::Sphere);
    }

    let to_viewer = (frame.eye.position - center).normalize_or(frame.eye.rotation * Vec3::Z);
    let right = (frame.eye.rotation * Vec3::X).reject_from(to_viewer).normalize_or(Vec3::X);
    add_eye(frame, center, [right, to_viewer], character, iris);
    hat(outfit.ball, center, right)
        .into_iter()
        .for_each(|it| add_part(frame, it.instance, it.model));
    let colors = hand_colors(outfit.rope);
    Side::BOTH
        .map(|side| add_launcher(frame, center, right, (side, colors[side as usize]), character))
}

fn add_eye(
    frame: &mut Frame,
    center: Vec3,
    [right, to_viewer]: [Vec3; 2],
    character: &Character,
    iris: [u8; 3],
) {
    // A sphere's poles are on y, so each part is turned to have y outwards and x to the right.
    let facing = |outward: Vec3| {
        let across = right.reject_from(outward).normalize_or(right);
        Quat::from_mat3(&Mat3::from_cols(across, outward, across.cross(outward)))
    };
    let glance = (character.gaze.reject_from(to_viewer) * 1.3).clamp_length_max(1.0);
    let [outward, looking] = [0.28, 0.58].map(|lean| (to_viewer + glance * lean).normalize());
    let dome = center + outward * DOME_OFFSET;

    let bezel = Instance::new(center + outward * 0.405, Vec3::new(0.64, 0.1, 0.64), IVORY);
    add_part(frame, bezel.turned(facing(outward)).flagged(Instance::GLOSS), Model::Sphere);
    let glass = Instance::new(dome, Vec3::splat(2.0 * DOME_RADIUS), GLASS);
    add_part(frame, glass.turned(facing(outward)), Model::Sphere);

    // A point on the dome, at a distance right of and above where the eye points (m).
    let on_dome = |turn: Quat, [x, y]: [f32; 2]| {
        dome + turn * Vec3::new(x, DOME_RADIUS, -y).normalize() * DOME_RADIUS
    };
    let mut add_strokes = |strokes: &[[[f32; 2]; 2]], tint: [u8; 3]| {
        for stroke in strokes {
            let ends = stroke.map(|point| on_dome(facing(outward), point));
            add_part(frame, Instance::rod(ends, 0.085, tint).lit(0.4), Model::Cylinder);
            for end in ends {
                let cap = Instance::new(end, Vec3::splat(0.085), tint);
                add_part(frame, cap.lit(0.4), Model::Sphere);
            }
        }
    };
    match character.expression {
        Expression::Wincing => {
            let corners = [[-0.17, 0.14], [-0.17, -0.14], [0.17, 0.14], [0.17, -0.14]];
            add_strokes(&corners.map(|corner| [[0.0, 0.0], corner]), WINCE)
        }
        Expression::Delighted => {
            let point = |step: u8| Vec2::from_angle(0.3 + 0.635 * f32::from(step)) * 0.21;
            let point = |step: u8| (point(step) - Vec2::Y * 0.11).to_array();
            add_strokes(&[0, 1, 2, 3].map(|step| [point(step), point(step + 1)]), iris)
        }
        Expression::Alert => {
            let openness = character.openness().max(0.12);
            // Each disc is a flattened sphere, which stands a little higher than the one before.
            let discs = [(0.35, -0.04, iris, 0.25), (0.18, 0.008, GLASS, 0.0)];
            for (width, height, tint, glow) in discs {
                let size = Vec3::new(width, 0.36 * width, width * openness);
                let disc = Instance::new(dome + looking * (DOME_RADIUS + height), size, tint);
                add_part(frame, disc.turned(facing(looking)).lit(glow), Model::Sphere);
            }
        }
    }
}

/// Draws a drum of rope in its hand's colour, with a barrel on it. Returns the barrel's muzzle.
fn add_launcher(
    frame: &mut Frame,
    center: Vec3,
    right: Vec3,
    (side, color): (Side, [u8; 3]),
    character: &Character,
) -> Vec3 {
    let outward = right * side.sign() as f32;
    let along_axle = |offsets: [f32; 2]| offsets.map(|it| center + outward * (DRUM_OFFSET + it));
    let drum = [
        Instance::rod(along_axle([-0.12, -0.04]), 0.42, GUNMETAL),
        Instance::rod(along_axle([-0.04, 0.08]), 0.33, color).lit(0.1),
        Instance::rod(along_axle([0.08, 0.12]), 0.38, STEEL),
    ];
    drum.into_iter().for_each(|part| add_tube(frame, part));

    // The barrel cannot point into the ball, so its aim is pushed outwards.
    let launcher = character.launchers[side as usize];
    let aim = (launcher.aim - outward * launcher.aim.dot(outward).min(0.0)).normalize_or(Vec3::Y);
    let along_barrel = |fractions: [f32; 2]| {
        let length = BARREL_LENGTH * (1.0 - 0.45 * launcher.recoil);
        fractions.map(|it| center + outward * (DRUM_OFFSET + 0.02) + aim * (length * it))
    };
    add_tube(frame, Instance::rod(along_barrel([0.0, 0.9]), 0.14, GUNMETAL));
    let muzzle = Instance::rod(along_barrel([0.82, 1.0]), 0.19, color);
    add_tube(frame, muzzle.lit(0.12 + 0.6 * launcher.recoil));
    along_barrel([0.0, 0.85])[1]
}

fn add_tube(frame: &mut Frame, part: Instance) {
    add_part(frame, part.flagged(Instance::LAUNCHER), Model::Cylinder);
}

fn add_part(frame: &mut Frame, part: Instance, model: Model) {
    frame.movers.push(part.flagged(Instance::CHARACTER).painted(model));
}
