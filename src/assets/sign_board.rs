//! Generates the built-in sign: a dark board with glowing letters and a glowing border.

use glam::{Vec2, Vec3};

use super::image::Image;
use super::prop::{Material, Part, PropModel, PropVertex, SourceGeometry};
use super::{color, lettering, mesh};

/// The board's height and thickness, and the height of its line of text (m).
const HEIGHT: f32 = 2.0;
const THICKNESS: f32 = 0.25;
const LINE_HEIGHT: f32 = 1.6;
/// The border's distance from the board's edge, and half its width (m).
const BORDER: [f32; 2] = [0.14, 0.03];
const BOARD_ALBEDO: f32 = 0.015;
const GLOW: f32 = 6.0;
const PIXELS_PER_METRE: f32 = 64.0;

pub fn size(text: &str) -> Vec3 {
    Vec3::new((lettering::aspect(text) + 0.6) * LINE_HEIGHT, HEIGHT, THICKNESS)
}

/// The board faces +z and -z, and can be read from both. `tint` is in sRGB.
pub fn model(text: &str, tint: [u8; 3]) -> PropModel {
    let size = size(text);
    let [width, height, line_height] =
        [size.x, HEIGHT, LINE_HEIGHT].map(|it| (it * PIXELS_PER_METRE) as usize);
    let letters = lettering::line(text, width, line_height);
    let ink = Image::from_fn(width, height, |x, y| {
        let row = y.checked_sub((height - line_height) / 2).filter(|&row| row < line_height);
        let from_edge = x.min(width - 1 - x).min(y).min(height - 1 - y) as f32 / PIXELS_PER_METRE;
        let border = f32::from((from_edge - BORDER[0]).abs() < BORDER[1]);
        border.max(row.map_or(0.0, |row| letters.at(x, row)))
    });
    let tint = color::linear(tint);
    let albedo = ink.map(|it| Vec3::splat(BOARD_ALBEDO).lerp(0.5 * tint, it).extend(1.0));
    let material = Material::glowing(albedo, ink.map(|it| tint * it), GLOW);

    let cube = mesh::cube();
    let vertex = |corner: &mesh::Vertex| {
        let across = Vec2::new(corner.position.x * corner.normal.z, -corner.position.y);
        // The edges take the colour of the board's corner.
        let uv = if corner.normal.z == 0.0 { Vec2::splat(0.002) } else { across + 0.5 };
        PropVertex {
            position: corner.position * size,
            normal: corner.normal,
            uv,
            color: [255, 255, 255, 0],
        }
    };
    let authored =
        SourceGeometry { triangles: cube.indices.len() / 3, min: -size / 2.0, max: size / 2.0 };
    let vertices = cube.vertices.iter().map(vertex).collect();
    PropModel { parts: vec![Part { vertices, indices: cube.indices, material }], size, authored }
}
