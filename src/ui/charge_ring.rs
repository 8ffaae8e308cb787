//! The ring round the crosshair that fills with a swing's charge, and the pull's mark under it.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

use super::style::{self, GREEN, GREY, PLATE, WHITE, YELLOW};
use crate::sim::SwingCharge;

/// The ring's radius (points), which keeps it clear of the crosshair.
const RADIUS: f32 = 27.0;
/// How long the burst after a fling lasts (s).
const BURST: f32 = 0.45;
/// A release is shown as good from this fraction of the best timing.
const GOOD: f64 = 0.6;

#[derive(Clone, Copy, Default)]
pub struct ChargeRing {
    /// The charge of the current swing. `None` when no hook is attached.
    pub swing: Option<SwingCharge>,
    /// The strength of the last fling, and its age in seconds.
    pub fling: Option<(f64, f64)>,
    /// Whether the pull has its charge. `None` under rules in which it needs none.
    pub can_pull: Option<bool>,
}

impl ChargeRing {
    pub fn paint(&self, painter: &Painter, center: Pos2) {
        if let Some(swing) = self.swing {
            painter.circle_stroke(center, RADIUS, (4.5, PLATE.gamma_multiply(0.45)));
            let (width, color) = stroke(swing);
            style::outlined(painter, arc(center, swing.level as f32), width, color);
        }
        if let Some((strength, age)) = self.fling {
            burst(painter, center, strength.min(1.5) as f32, age as f32 / BURST);
        }
        if let Some(can_pull) = self.can_pull {
            let tip = center + vec2(0.0, RADIUS + 10.0);
            let chevron = [vec2(-6.0, 6.0), Vec2::ZERO, vec2(6.0, 6.0)].map(|point| tip + point);
            match can_pull {
                true => style::outlined(painter, chevron.into(), 2.5, WHITE),
                false => _ = painter.line(chevron.into(), (1.0, GREY.gamma_multiply(0.6))),
            }
        }
    }
}

/// The width and colour of the arc. Filling, full and "let go now" differ in both.
fn stroke(swing: SwingCharge) -> (f32, Color32) {
    match swing {
        SwingCharge { timing: GOOD.., .. } => (8.0, GREEN),
        SwingCharge { level: 1.0.., .. } => (6.0, YELLOW),
        _ => (4.5, WHITE),
    }
}

/// The points of an arc that runs clockwise from the top, for a fraction of a turn.
fn arc(center: Pos2, fraction: f32) -> Vec<Pos2> {
    let steps = (fraction * 48.0).ceil().max(1.0);
    let point = |step: u8| Vec2::angled(TAU * fraction * f32::from(step) / steps - FRAC_PI_2);
    (0..=steps as u8).map(|step| center + point(step) * RADIUS).collect()
}

/// A ring that flies outwards and fades. A stronger fling throws it further.
fn burst(painter: &Painter, center: Pos2, strength: f32, progress: f32) {
    if progress < 1.0 {
        let (left, flown) = (1.0 - progress, progress.sqrt());
        let stroke = Stroke::new(1.0 + 7.0 * strength * left, GREEN.gamma_multiply(left));
        painter.circle_stroke(center, RADIUS + (10.0 + 70.0 * strength) * flown, stroke);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ring_closes_with_the_charge_and_its_three_states_differ_in_width_and_colour() {
        let end = |fraction: f32| *arc(Pos2::ZERO, fraction).last().unwrap();
        assert!(end(0.25).distance(Pos2::new(RADIUS, 0.0)) < 1e-3);
        assert!(end(1.0).distance(arc(Pos2::ZERO, 1.0)[0]) < 1e-3);
        let strokes = [(0.5, 0.0), (1.0, 0.0), (1.0, 1.0)]
            .map(|(level, timing)| stroke(SwingCharge { level, timing }));
        for (one, other) in [(0, 1), (1, 2), (2, 0)] {
            assert!(strokes[one].0 != strokes[other].0 && strokes[one].1 != strokes[other].1);
        }
    }
}
