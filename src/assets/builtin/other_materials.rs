//! The procedural materials other than facades: roads, pavements, roofs, metal, lawn, water and
//! stains.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use super::procedural::{ProceduralMaterial, SurfacePoint, blotches, grain};
use super::row_pattern::RowPattern;
use super::walls::joint;
use crate::assets::color::linear;
use crate::math::noise::{self, smoothstep};

pub const ASPHALT: ProceduralMaterial =
    ProceduralMaterial { size: Vec2::splat(4.0), evaluate: asphalt };
pub const PAVING: ProceduralMaterial =
    ProceduralMaterial { size: Vec2::splat(4.5), evaluate: paving };
pub const ROOFING: ProceduralMaterial =
    ProceduralMaterial { size: Vec2::splat(5.0), evaluate: roofing };
pub const METAL: ProceduralMaterial =
    ProceduralMaterial { size: Vec2::splat(2.0), evaluate: metal };
pub const LAWN: ProceduralMaterial = ProceduralMaterial { size: Vec2::splat(4.0), evaluate: lawn };
pub const WATER: ProceduralMaterial =
    ProceduralMaterial { size: Vec2::splat(40.0), evaluate: water };
pub const STAINS: ProceduralMaterial = ProceduralMaterial { size: Vec2::ONE, evaluate: stains };

fn asphalt(uv: Vec2) -> SurfacePoint {
    let (stones, wear) = (grain(uv, 512, 20) + 0.5 * grain(uv, 256, 21), blotches(uv, 8, 22));
    let crack =
        smoothstep(0.008, 0.0, blotches(uv, 4, 23).abs()) * smoothstep(0.2, 0.6, grain(uv, 4, 24));
    SurfacePoint {
        color: linear([104, 104, 107]) * (1.0 + 0.24 * stones + 0.14 * wear) * (1.0 - 0.5 * crack),
        height: 0.0011 * stones - 0.003 * crack,
        roughness: 0.8 + 0.1 * wear,
    }
}

fn paving(uv: Vec2) -> SurfacePoint {
    let (wear, sand) = (blotches(uv, 16, 25), grain(uv, 512, 26));
    let unit =
        RowPattern { units: IVec2::new(5, 8), stagger: 0.5, joint: 0.0028 }.unit(uv, 0.3 * wear);
    let spot = smoothstep(0.93, 0.97, grain(uv, 64, 27));
    let slab = SurfacePoint {
        color: linear([166, 161, 152])
            * (1.0 + 0.11 * unit.random(1) + 0.14 * wear + 0.08 * sand - 0.25 * spot),
        height: 0.0004 * sand + 0.004 * (unit.within.x - 0.5) * unit.random(2),
        roughness: 0.82 + 0.1 * wear,
    };
    joint([88, 84, 76], 0.006, sand).lerp(slab, unit.face)
}

fn roofing(uv: Vec2) -> SurfacePoint {
    let (ponding, grit) = (blotches(uv, 4, 28), grain(uv, 512, 29));
    let unit = RowPattern { units: IVec2::new(1, 6), stagger: 0.37, joint: 0.004 }
        .unit(uv, 0.5 * grain(uv, 64, 30));
    let felt = SurfacePoint {
        color: linear([128, 125, 120]) * (1.0 + 0.1 * unit.random(1) + 0.2 * ponding + 0.2 * grit),
        height: 0.0007 * grit + 0.004 * unit.within.y,
        roughness: 0.9,
    };
    SurfacePoint { color: linear([72, 70, 70]), height: 0.003, roughness: 0.55 }
        .lerp(felt, unit.face)
}

fn metal(uv: Vec2) -> SurfacePoint {
    let rib = smoothstep(-0.5, 0.5, (uv.x * TAU * 10.0).sin());
    let rust = smoothstep(0.25, 0.75, noise::fractal(uv, IVec2::new(16, 4), 5, 31));
    let sheet = SurfacePoint {
        color: linear([192, 194, 194]) * (0.92 + 0.1 * blotches(uv, 32, 32) + 0.08 * rib),
        height: 0.012 * rib,
        roughness: 0.45,
    };
    sheet.lerp(SurfacePoint { color: linear([126, 82, 54]), roughness: 0.9, ..sheet }, 0.7 * rust)
}

fn lawn(uv: Vec2) -> SurfacePoint {
    let blades = grain(uv, 128, 33);
    let green = linear([82, 116, 48]).lerp(linear([122, 132, 60]), 0.5 + 0.6 * blotches(uv, 8, 34));
    SurfacePoint { color: green * (1.0 + 0.3 * blades), height: 0.006 * blades, roughness: 0.95 }
}

fn water(uv: Vec2) -> SurfacePoint {
    SurfacePoint {
        color: Vec3::ZERO,
        height: 0.2 * noise::fractal(uv, IVec2::new(16, 8), 4, 35),
        roughness: 0.1,
    }
}

/// Three unrelated noises, one in each colour channel, from which the shaders make grime.
fn stains(uv: Vec2) -> SurfacePoint {
    let noises = [40, 50, 60].map(|seed| 0.5 + 0.6 * noise::fractal(uv, IVec2::splat(4), 6, seed));
    SurfacePoint { color: Vec3::from(noises).max(Vec3::ZERO), height: 0.0, roughness: 1.0 }
}
