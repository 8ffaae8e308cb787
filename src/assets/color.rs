//! Converts colours between sRGB, which files use, and linear light, which filtering needs.

use std::sync::LazyLock;

use glam::Vec3;

/// The luminance of a linear colour, with the Rec. 709 weights.
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Converts one sRGB channel to linear. Both run from 0 to 1.
pub fn decode(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The linear colour of sRGB bytes.
pub fn linear(bytes: [u8; 3]) -> Vec3 {
    static TABLE: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| decode(byte as f32 / 255.0)));
    Vec3::from_array(bytes.map(|byte| TABLE[usize::from(byte)]))
}

/// The sRGB bytes of a linear colour.
pub fn encode(color: Vec3) -> [u8; 3] {
    const STEPS: usize = 2047;
    // The table is indexed by the square root of the value. That is close to the sRGB curve, so
    // dark values get enough steps.
    static TABLE: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
        std::array::from_fn(|step| {
            let root = step as f32 / STEPS as f32;
            let value = root * root;
            byte(if value <= 0.003_130_8 {
                value * 12.92
            } else {
                1.055 * value.powf(1.0 / 2.4) - 0.055
            })
        })
    });
    color.to_array().map(|value| TABLE[(value.min(1.0).sqrt() * STEPS as f32 + 0.5) as usize])
}

/// The sRGB bytes of a linear colour, and then the byte of `alpha`, which stays linear.
pub fn encode_with_alpha(color: Vec3, alpha: f32) -> [u8; 4] {
    let [red, green, blue] = encode(color);
    [red, green, blue, byte(alpha)]
}

/// Converts a fraction from 0 to 1 to a byte.
pub fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_round_trip() {
        for byte in 0..=255 {
            assert_eq!(encode(linear([byte; 3])), [byte; 3]);
        }
    }
}
