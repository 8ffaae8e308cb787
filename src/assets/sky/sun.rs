//! Finds the sun in a panorama, and moves its energy into a light that casts shadows.

use glam::{DVec3, Vec3};

use super::panorama::{Panorama, Patch};
use crate::assets::color::luminance;

/// The brightest blob of a panorama. Under cloud it is only the brightest cloud.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub direction: Vec3,
    /// The part of the light on level ground that comes from near the peak.
    pub share: f32,
}

/// The blob lies within this of the brightest pixel (degrees).
const BLOB: f32 = 3.0;
/// The sun's light is what exceeds the background within the first angle. The background is the
/// ring between the two (degrees).
const RING: [f32; 2] = [4.0, 6.0];
/// A blob with a smaller share gives no hard shadows.
const FAINTEST: f32 = 0.02;

impl Sun {
    pub fn find(panorama: &Panorama) -> Self {
        let brightness = |patch: &Patch| luminance(patch.radiance);
        let peak = panorama
            .patches(|_| true)
            .reduce(|a, b| if brightness(&b) > brightness(&a) { b } else { a });
        let (peak, brightest) = peak.map_or((Vec3::Y, 0.0), |it| (it.direction, brightness(&it)));

        // A mean of directions, not of columns, so a sun on the seam is still one blob.
        let blob = || near(panorama, peak, BLOB);
        let bright = blob().filter(|patch| brightness(patch) >= 0.01 * brightest);
        let centroid: DVec3 =
            bright.map(|it| (it.direction * brightness(&it) * it.solid_angle).as_dvec3()).sum();
        let from_blob: DVec3 = blob().map(|patch| patch.irradiance(Vec3::Y)).sum();
        Self {
            direction: centroid.try_normalize().map_or(peak, |it| it.as_vec3()),
            share: luminance(from_blob.as_vec3())
                / luminance(panorama.irradiance(Vec3::Y)).max(f32::MIN_POSITIVE),
        }
    }

    pub fn shines(&self) -> bool {
        self.share >= FAINTEST
    }

    /// Takes the sun out of `panorama`, and returns its irradiance.
    pub fn extract(&self, panorama: &mut Panorama) -> Vec3 {
        let inner = RING[0].to_radians().cos();
        let (disc, ring): (Vec<Patch>, Vec<Patch>) = near(panorama, self.direction, RING[1])
            .partition(|patch| patch.direction.dot(self.direction) >= inner);
        let background =
            ring.iter().map(|patch| patch.radiance).sum::<Vec3>() / ring.len().max(1) as f32;
        let mut irradiance = DVec3::ZERO;
        for patch in disc {
            let left = patch.radiance.min(background);
            irradiance += ((patch.radiance - left) * patch.solid_angle).as_dvec3();
            panorama.pixels_mut()[patch.index] = left;
        }
        irradiance.as_vec3()
    }
}

fn near(panorama: &Panorama, center: Vec3, degrees: f32) -> impl Iterator<Item = Patch> {
    let radius = degrees.to_radians();
    let rows = panorama.patches(move |height| (height - center.y).abs() <= radius);
    rows.filter(move |patch| patch.direction.dot(center) >= radius.cos())
}
