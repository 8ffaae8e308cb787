//! Finds the sun in a panorama, and moves its energy into a light that casts shadows.

use glam::{DVec3, Vec3};

use super::panorama::{Panorama, Patch};
use crate::assets::color::luminance;

/// The brightest blob of a panorama. Under cloud it is only the brightest cloud.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub direction: Vec3,
    /// The fraction of the irradiance on level ground that comes from the blob.
    pub light_fraction: f32,
}

/// The blob is the area within this angle of the brightest pixel (degrees).
const BLOB_RADIUS: f32 = 3.0;
/// The inner and outer radius of the ring that gives the sky's brightness around the sun (degrees).
/// Light above that level inside the ring belongs to the sun.
const RING_RADII: [f32; 2] = [4.0, 6.0];
/// A blob that gives a smaller fraction of the light casts no hard shadows.
const MIN_LIGHT_FRACTION: f32 = 0.02;

impl Sun {
    pub fn find(panorama: &Panorama) -> Self {
        let brightness = |patch: &Patch| luminance(patch.radiance);
        let peak = panorama
            .patches_where(|_| true)
            .reduce(|a, b| if brightness(&b) > brightness(&a) { b } else { a });
        let (peak, brightest) = peak.map_or((Vec3::Y, 0.0), |it| (it.direction, brightness(&it)));

        // The centroid averages directions and not columns, so that a sun on the panorama's seam is
        // still one blob.
        let blob = || patches_near(panorama, peak, BLOB_RADIUS);
        let bright = blob().filter(|patch| brightness(patch) >= 0.01 * brightest);
        let centroid: DVec3 =
            bright.map(|it| (it.direction * brightness(&it) * it.solid_angle).as_dvec3()).sum();
        let from_blob: DVec3 = blob().map(|patch| patch.irradiance(Vec3::Y)).sum();
        Self {
            direction: centroid.try_normalize().map_or(peak, |it| it.as_vec3()),
            light_fraction: luminance(from_blob.as_vec3())
                / luminance(panorama.irradiance(Vec3::Y)).max(f32::MIN_POSITIVE),
        }
    }

    pub fn casts_shadows(&self) -> bool {
        self.light_fraction >= MIN_LIGHT_FRACTION
    }

    /// Takes the sun out of `panorama`, and returns its irradiance.
    pub fn extract(&self, panorama: &mut Panorama) -> Vec3 {
        let inner = RING_RADII[0].to_radians().cos();
        let (disc, ring): (Vec<Patch>, Vec<Patch>) =
            patches_near(panorama, self.direction, RING_RADII[1])
                .partition(|patch| patch.direction.dot(self.direction) >= inner);
        let background =
            ring.iter().map(|patch| patch.radiance).sum::<Vec3>() / ring.len().max(1) as f32;
        let mut irradiance = DVec3::ZERO;
        for patch in disc {
            let remainder = patch.radiance.min(background);
            irradiance += ((patch.radiance - remainder) * patch.solid_angle).as_dvec3();
            panorama.pixels_mut()[patch.index] = remainder;
        }
        irradiance.as_vec3()
    }
}

fn patches_near(panorama: &Panorama, center: Vec3, degrees: f32) -> impl Iterator<Item = Patch> {
    let radius = degrees.to_radians();
    let rows = panorama.patches_where(move |height| (height - center.y).abs() <= radius);
    rows.filter(move |patch| patch.direction.dot(center) >= radius.cos())
}
