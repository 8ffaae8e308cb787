//! The antialiased drawing operations that a window is painted with. Each acts on one texel.

use glam::{IVec2, Vec2, Vec3};

use super::paint::Paint;
use crate::math::noise::{self, smoothstep};

#[derive(Clone, Copy)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// A texel being painted.
pub struct Brush {
    pub position: Vec2,
    /// The size of a pixel (m).
    pub pixel: Vec2,
    pub texel: Paint,
}

impl Rect {
    pub fn new(min: [f32; 2], max: [f32; 2]) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, position: Vec2) -> bool {
        position.cmpge(self.min).all() && position.cmple(self.max).all()
    }
}

impl Brush {
    /// Paints a raised rectangle, whose edges slope over the width `bevel`.
    pub fn block(&mut self, rect: Rect, paint: Paint, bevel: f32) {
        let coverage = self.coverage(rect);
        if coverage > 0.0 {
            let normal = (paint.normal + self.edge(rect, bevel).extend(0.0)).normalize();
            self.texel = self.texel.lerp(Paint { normal, ..paint }, coverage);
        }
    }

    /// Paints a sunken rectangle, whose surround slopes over the width `bevel`.
    pub fn recess(&mut self, rect: Rect, paint: Paint, bevel: f32) {
        let slope = self.edge(rect.grown(bevel), bevel) * self.coverage(rect.grown(bevel));
        self.texel.normal = (self.texel.normal - slope.extend(0.0)).normalize();
        self.texel.darken(1.0 - 0.3 * slope.length().min(1.0));
        self.texel = self.texel.lerp(paint, self.coverage(rect));
    }

    /// Paints `count` vertical grooves, side by side across `rect`.
    pub fn flutes(&mut self, rect: Rect, count: u32) {
        let along = (self.position.x - rect.min.x) / (rect.max.x - rect.min.x) * count as f32;
        let from_middle = 2.0 * along.fract() - 1.0;
        let hollow = Paint {
            color: self.texel.color * (0.55 + 0.6 * from_middle * from_middle),
            normal: Vec3::new(-0.7 * from_middle, 0.0, 1.0).normalize(),
            ..self.texel
        };
        self.texel = self.texel.lerp(hollow, self.coverage(rect));
    }

    /// Paints the shadow under a ledge, and the rain streaks that run down from it.
    pub fn stain_below(&mut self, ledge: Rect) {
        let drop = ledge.min.y - self.position.y;
        let inside = (self.position.x - ledge.min.x).min(ledge.max.x - self.position.x);
        if drop < 0.0 || inside < -0.05 {
            return;
        }
        let under = smoothstep(-0.05, 0.03, inside);
        let streak =
            0.5 + noise::fractal(self.position * Vec2::new(0.25, 0.2), IVec2::new(32, 1), 3, 7);
        let at_ends = smoothstep(0.2, 0.0, inside);
        self.texel
            .darken(1.0 - under * (0.2 * streak + 0.16 * at_ends) * smoothstep(0.75, 0.0, drop));
        self.texel.darken(1.0 - under * 0.45 * smoothstep(0.1, 0.02, drop));
    }

    /// The fraction of the pixel that lies inside `rect`.
    fn coverage(&self, rect: Rect) -> f32 {
        let inside = (self.position - rect.min).min(rect.max - self.position);
        (inside / self.pixel + 0.5).clamp(Vec2::ZERO, Vec2::ONE).element_product()
    }

    /// Returns a vector that points out of `rect` within `width` of its edges, and is zero further
    /// in.
    fn edge(&self, rect: Rect, width: f32) -> Vec2 {
        let near = |gap: Vec2| ((width - gap) / self.pixel).clamp(Vec2::ZERO, Vec2::ONE);
        near(rect.max - self.position) - near(self.position - rect.min)
    }
}
