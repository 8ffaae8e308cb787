//! The meshes of the van, the bus, the railway carriage, the boat and a distant car. Each is modelled
//! in metres, standing on y = 0, and then fitted to the unit cube.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::builder::{Mesh, Paint};
use super::car::{ALLOY, BODY, DARK, GLASS, HEAD_LAMP, RUBBER, TAIL_LAMP};

const WHITE: Paint = Paint::fixed([232, 234, 232], 64);
const GREY: Paint = Paint::fixed([132, 136, 140], 170);
/// The windows of a vehicle that is lit inside.
const LIT_GLASS: Paint = Paint { glow: 255, ..Paint::fixed([44, 48, 44], 8) };
const DISPLAY: Paint = Paint { glow: 60, ..Paint::fixed([255, 170, 30], 120) };

/// A body and what is fixed to it. Whatever is added to one side is added to the other too.
struct Coachwork {
    mesh: Mesh,
    size: Vec3,
}

pub fn distant_car() -> Mesh {
    let mut car = Coachwork::new([4.5, 1.48, 1.85]);
    let outline = |[back, front]: [f32; 2], y: f32, half: f32| {
        [[back, -half], [front, -half], [front, half], [back, half]]
            .map(|[x, z]| Vec3::new(x, y, z))
    };
    car.block([-1.7, 1.7], [0.0, 0.4], 0.88, DARK);
    car.mesh.prism(&outline([-2.25, 2.25], 0.25, 0.92), &outline([-2.25, 2.25], 0.88, 0.88), BODY);
    let roof = outline([-1.05, 0.25], 1.46, 0.62);
    car.mesh.loft(&outline([-1.7, 1.0], 0.88, 0.84), &roof, |_| GLASS);
    car.mesh.facet(&roof, Vec3::ZERO, BODY);
    car.on_end(2.26, [0.56, 0.74], [0.4, 0.84], HEAD_LAMP);
    car.on_end(-2.26, [0.6, 0.78], [0.35, 0.84], TAIL_LAMP);
    car.fitted()
}

pub fn van() -> Mesh {
    let mut van = Coachwork::new([5.4, 2.35, 2.0]);
    let profile = [
        [-2.7, 2.28],
        [-2.6, 2.35],
        [0.9, 2.35],
        [1.3, 2.15],
        [1.95, 1.32],
        [2.55, 1.1],
        [2.7, 0.85],
    ];
    van.body(&profile, 0.32, |section, is_top| if section == 3 && is_top { GLASS } else { BODY });
    van.on_side(&[[0.45, 1.3], [1.7, 1.3], [1.2, 1.95], [0.45, 1.95]], GLASS);
    for seam in [0.32, -0.95] {
        van.panel([seam, seam + 0.02], [0.4, 2.1], DARK);
    }
    van.panel([-2.68, 2.5], [0.5, 0.62], RUBBER);
    van.on_end(2.705, [0.34, 0.56], [0.0, 0.95], RUBBER);
    van.on_end(2.705, [0.58, 0.72], [0.0, 0.5], DARK);
    van.on_end(2.705, [0.58, 0.72], [0.55, 0.9], HEAD_LAMP);
    van.on_end(-2.705, [0.8, 1.35], [0.8, 0.95], TAIL_LAMP);
    van.on_end(-2.705, [1.45, 2.0], [0.06, 0.72], GLASS);
    van.on_end(-2.705, [0.34, 0.52], [0.0, 0.97], RUBBER);
    van.wheels(&[-1.55, 1.7], 0.37);
    van.fitted()
}

pub fn bus() -> Mesh {
    let mut bus = Coachwork::new([10.6, 3.1, 2.4]);
    bus.body(&[[-5.3, 2.75], [-5.15, 2.88], [5.1, 2.88], [5.3, 2.75]], 0.3, |_, is_top| {
        if is_top { WHITE } else { BODY }
    });
    bus.windows([-4.9, 5.1], [1.35, 2.45], 7);
    bus.panel([-2.2, 2.2], [0.62, 1.15], WHITE);
    bus.on_end(5.305, [1.15, 2.35], [0.0, 1.1], GLASS);
    bus.on_end(5.305, [2.4, 2.62], [0.0, 0.8], DISPLAY);
    bus.on_end(5.305, [0.6, 0.8], [0.7, 1.1], HEAD_LAMP);
    bus.on_end(-5.305, [1.7, 2.4], [0.0, 0.95], GLASS);
    bus.on_end(-5.305, [0.8, 1.4], [0.92, 1.12], TAIL_LAMP);
    bus.on_end(-5.305, [0.6, 1.3], [0.0, 0.7], RUBBER);
    bus.block([-3.9, -1.3], [2.86, 3.1], 0.8, GREY);
    for hatch in [0.4, 3.0] {
        bus.block([hatch, hatch + 0.9], [2.86, 2.96], 0.4, GREY);
    }
    bus.wheels(&[-2.9, 3.2], 0.5);
    bus.fitted()
}

pub fn carriage() -> Mesh {
    let mut carriage = Coachwork::new([17.0, 3.75, 2.9]);
    let profile = [[-8.25, 3.3], [-8.0, 3.45], [8.0, 3.45], [8.25, 3.3]];
    carriage.body(&profile, 0.8, |_, is_top| if is_top { GREY } else { BODY });
    carriage.windows([-7.8, 7.8], [1.9, 2.85], 9);
    carriage.panel([-8.2, 8.2], [1.3, 1.7], Paint::fixed([206, 60, 34], 70));
    carriage.block([-8.5, 8.5], [0.7, 3.0], 0.6, RUBBER);
    for end in [-1.0, 1.0] {
        carriage.on_end(8.26 * end, [1.9, 2.9], [0.65, 1.25], GLASS);
        carriage.block([5.4 * end - 1.6, 5.4 * end + 1.6], [0.0, 0.85], 1.2, RUBBER);
        carriage.block([3.8 * end - 1.3, 3.8 * end + 1.3], [3.4, 3.75], 0.7, WHITE);
    }
    carriage.fitted()
}

pub fn boat() -> Mesh {
    let mut boat = Coachwork::new([20.0, 6.0, 6.0]);
    let outline = |y: f32, scale: f32| {
        let half = [[-10.0, 2.5], [-6.0, 3.0], [3.0, 3.0], [7.5, 1.8], [10.0, 0.1]];
        let corners = half.into_iter().chain(half.into_iter().rev().map(|[x, z]| [x, -z]));
        corners.map(|[x, z]| Vec3::new(x * scale.sqrt(), y, z * scale)).collect::<Vec<_>>()
    };
    boat.mesh.loft(&outline(0.0, 0.75), &outline(1.9, 1.0), |_| BODY);
    boat.mesh.loft(&outline(1.9, 1.0), &outline(2.2, 1.0), |_| WHITE);
    boat.mesh.facet(&outline(2.2, 1.0), Vec3::ZERO, Paint::fixed([150, 128, 98], 200));
    for (length, heights, half_width, count) in
        [([-6.5, 4.5], [2.2, 4.0], 2.3, 7), ([0.0, 3.4], [4.0, 5.4], 1.6, 3)]
    {
        boat.block(length, heights, half_width, WHITE);
        boat.size.z = 2.0 * half_width;
        boat.windows(
            [length[0] + 0.2, length[1] - 0.2],
            [heights[1] - 1.05, heights[1] - 0.3],
            count,
        );
        boat.on_end(
            length[1] + 0.01,
            [heights[1] - 1.05, heights[1] - 0.3],
            [0.0, half_width - 0.2],
            LIT_GLASS,
        );
    }
    boat.size.z = 6.0;
    boat.block([-3.4, -1.8], [4.0, 5.5], 0.55, BODY);
    boat.block([1.5, 1.62], [5.4, 6.0], 0.06, WHITE);
    boat.fitted()
}

impl Coachwork {
    fn new(size: [f32; 3]) -> Self {
        Self { mesh: Mesh::default(), size: size.into() }
    }

    /// Lofts a body with a rounded roof. `profile` has the x and the height of each cross-section.
    /// `paint` is given the index of the section before a face, and whether that face is on top.
    fn body(&mut self, profile: &[[f32; 2]], floor: f32, paint: impl Fn(usize, bool) -> Paint) {
        let half = self.size.z / 2.0;
        let section = |[x, top]: [f32; 2]| {
            let side =
                [[floor, half], [top - 0.24, half], [top - 0.07, half - 0.08], [top, half - 0.28]];
            let corners = side.into_iter().chain(side.into_iter().rev().map(|[y, z]| [y, -z]));
            corners.map(|[y, z]| Vec3::new(x, y, z)).collect::<Vec<_>>()
        };
        for (index, &[from, to]) in profile.array_windows().enumerate() {
            self.mesh.loft(&section(from), &section(to), |strip| {
                if strip == 7 { DARK } else { paint(index, strip == 3) }
            });
        }
        for end in [profile[0], profile[profile.len() - 1]] {
            self.mesh.facet(&section(end), Vec3::Y, BODY);
        }
    }

    fn block(
        &mut self,
        [back, front]: [f32; 2],
        [low, high]: [f32; 2],
        half_width: f32,
        paint: Paint,
    ) {
        self.mesh.cuboid(
            Vec3::new(back, low, -half_width),
            Vec3::new(front, high, half_width),
            paint,
        );
    }

    /// `corners` are x and y. `layer` lifts a polygon clear of those under it.
    fn on_side_at(&mut self, corners: &[[f32; 2]], layer: f32, paint: Paint) {
        for side in [-1.0, 1.0] {
            let z = side * (self.size.z / 2.0 + 0.004 * layer);
            let corners: Vec<Vec3> = corners.iter().map(|&[x, y]| Vec3::new(x, y, z)).collect();
            self.mesh.facet(&corners, corners[0].with_z(0.0), paint);
        }
    }

    fn on_side(&mut self, corners: &[[f32; 2]], paint: Paint) {
        self.on_side_at(corners, 1.0, paint);
    }

    fn panel(&mut self, [back, front]: [f32; 2], [low, high]: [f32; 2], paint: Paint) {
        self.on_side(&[[back, low], [front, low], [front, high], [back, high]], paint);
    }

    fn windows(&mut self, [back, front]: [f32; 2], heights: [f32; 2], count: u32) {
        let pitch = (front - back) / count as f32;
        for start in (0..count).map(|index| back + pitch * index as f32) {
            self.panel([start + 0.06, start + pitch - 0.06], heights, LIT_GLASS);
        }
    }

    fn on_end(&mut self, x: f32, [low, high]: [f32; 2], [inner, outer]: [f32; 2], paint: Paint) {
        for side in [-1.0, 1.0] {
            let corners = [(low, inner), (low, outer), (high, outer), (high, inner)]
                .map(|(y, z)| Vec3::new(x, y, z * side));
            self.mesh.facet(&corners, corners[0] - Vec3::X * x.signum(), paint);
        }
    }

    /// Each wheel is three discs, for its arch, its tyre and its hub, over a block for its tread.
    fn wheels(&mut self, axles: &[f32], radius: f32) {
        for &axle in axles {
            self.block(
                [axle - 0.6 * radius, axle + 0.6 * radius],
                [0.0, radius],
                self.size.z / 2.0 - 0.02,
                RUBBER,
            );
            for (scale, layer, paint) in [(1.18, 2.0, DARK), (1.0, 3.0, RUBBER), (0.58, 4.0, ALLOY)]
            {
                let corner = |step: u32| {
                    (Vec2::new(axle, radius)
                        + Vec2::from_angle(TAU * step as f32 / 12.0) * (scale * radius))
                        .to_array()
                };
                self.on_side_at(&(0..12).map(corner).collect::<Vec<_>>(), layer, paint);
            }
        }
    }

    fn fitted(self) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.append_transformed(&self.mesh, Vec3::Y * -0.5, self.size.recip());
        mesh
    }
}
