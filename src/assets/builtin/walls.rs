//! The five procedural facade materials. Each covers about 3 m by 3.6 m.

use glam::{IVec2, Vec2, Vec3};

use super::procedural::{SurfacePoint, blotches, grain};
use super::row_pattern::RowPattern;
use crate::assets::color::linear;
use crate::math::noise::{self, smoothstep};

pub fn brick(uv: Vec2) -> SurfacePoint {
    let (mottling, sand) = (blotches(uv, 64, 1), grain(uv, 512, 2));
    let unit = RowPattern { units: IVec2::new(13, 48), stagger: 0.5, joint: 0.0036 }
        .unit(uv, 0.3 * mottling);
    let fired = linear([150, 90, 68]).lerp(linear([172, 122, 92]), unit.random(1).max(0.0));
    let burnt = smoothstep(0.6, 1.0, unit.random(2)) * 0.7;
    let brick = SurfacePoint {
        color: fired.lerp(linear([92, 58, 52]), burnt)
            * (1.0 + 0.16 * unit.random(3) + 0.25 * mottling + 0.08 * sand),
        height: 0.0012 * mottling + 0.0003 * sand + 0.001 * unit.random(4),
        roughness: 0.84 + 0.08 * sand,
    };
    joint([166, 156, 142], 0.005, sand).lerp(brick, unit.face)
}

pub fn stone(uv: Vec2) -> SurfacePoint {
    let (mottling, sand) = (blotches(uv, 32, 3), grain(uv, 512, 4));
    let unit = RowPattern { units: IVec2::new(3, 8), stagger: 0.5, joint: 0.0034 }
        .unit(uv, 0.7 * mottling);
    // Each block gets its own offset into the noise, as if cut from a different part of the quarry.
    let block_uv = uv + unit.random(5);
    let bedding = noise::fractal(block_uv, IVec2::new(4, 32), 4, 5);
    let pit =
        smoothstep(0.55, 0.9, noise::fractal(block_uv, IVec2::new(96, 192), 2, 13) + 0.4 * bedding);
    let edge = smoothstep(0.3, 0.5, (unit.within - 0.5).abs().max_element() + 0.1 * mottling);
    let shade = 1.0 + 0.13 * unit.random(1) + 0.15 * bedding + 0.12 * mottling + 0.1 * sand;
    let block = SurfacePoint {
        color: linear([204, 190, 166]).lerp(linear([190, 186, 178]), unit.random(2).abs())
            * shade
            * (1.0 - 0.3 * pit - 0.08 * edge),
        height: 0.003 * mottling + 0.003 * bedding + 0.0005 * sand - 0.002 * pit,
        roughness: 0.8 + 0.1 * mottling,
    };
    joint([138, 130, 118], 0.005, sand).lerp(block, unit.face)
}

pub fn concrete(uv: Vec2) -> SurfacePoint {
    let (cloud, sand) = (blotches(uv, 8, 6), grain(uv, 512, 7));
    let unit = RowPattern { units: IVec2::new(2, 2), stagger: 0.0, joint: 0.004 }.unit(uv, 0.0);
    let streaks = noise::fractal(uv, IVec2::new(32, 2), 3, 8);
    let pore = smoothstep(0.8, 0.95, grain(uv, 256, 9));
    // These are the holes that the formwork's ties leave.
    let tie = smoothstep(0.02, 0.013, ((unit.within - 0.5).abs() - 0.36).length());
    let shade = 1.0 + 0.05 * unit.random(1) + 0.14 * cloud + 0.08 * streaks + 0.05 * sand;
    let panel = SurfacePoint {
        color: linear([178, 175, 168]) * shade * (1.0 - 0.3 * pore - 0.5 * tie),
        height: 0.0003 * sand - 0.001 * pore - 0.008 * tie,
        roughness: 0.78 + 0.12 * cloud,
    };
    joint([104, 102, 98], 0.008, sand).lerp(panel, unit.face)
}

pub fn tile(uv: Vec2) -> SurfacePoint {
    let glaze = blotches(uv, 16, 10);
    let unit = RowPattern { units: IVec2::new(10, 24), stagger: 0.0, joint: 0.003 }.unit(uv, 0.0);
    let tilt = (unit.within - 0.5).dot(Vec2::new(unit.random(3), unit.random(4)));
    let tile = SurfacePoint {
        color: linear([214, 204, 186]).lerp(linear([200, 182, 156]), unit.random(1).max(0.0))
            * (1.0 + 0.06 * unit.random(2) + 0.08 * glaze),
        height: 0.003 * tilt + 0.0006 * glaze,
        roughness: 0.36 + 0.12 * glaze,
    };
    joint([140, 134, 124], 0.003, 0.0).lerp(tile, unit.face)
}

pub fn cladding(uv: Vec2) -> SurfacePoint {
    let unit = RowPattern { units: IVec2::new(2, 4), stagger: 0.0, joint: 0.004 }.unit(uv, 0.0);
    let brushed = noise::fractal(uv, IVec2::new(256, 2), 2, 11);
    let rivet = smoothstep(
        0.012,
        0.007,
        (((unit.within - 0.5).abs() - Vec2::new(0.46, 0.43)) * Vec2::new(1.5, 0.9)).length(),
    );
    let panel = SurfacePoint {
        color: linear([176, 182, 188])
            * (1.0 + 0.06 * unit.random(1) + 0.05 * brushed - 0.3 * rivet),
        // The noise is there because thin sheet metal is never quite flat.
        height: 0.003 * grain(uv, 4, 12) + 0.002 * rivet + 0.003,
        roughness: 0.38 + 0.06 * brushed + 0.04 * unit.random(2),
    };
    joint([40, 42, 46], 0.008, 0.0).lerp(panel, unit.face)
}

/// The mortar between units, set back by `depth` metres. `sand` is noise from -1 to 1.
pub fn joint(color: [u8; 3], depth: f32, sand: f32) -> SurfacePoint {
    SurfacePoint {
        color: linear(color) * Vec3::splat(1.0 + 0.15 * sand),
        height: 0.0003 * sand - depth,
        roughness: 0.95,
    }
}
