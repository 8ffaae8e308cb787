//! A 64-bit FNV-1a hash whose value is the same on every platform and Rust version.

use glam::DVec3;

pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub fn integer(&mut self, value: u64) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub fn number(&mut self, value: f64) -> &mut Self {
        // Adding zero makes -0 into +0: `min` and `max` may return either, by platform.
        self.integer((value + 0.0).to_bits())
    }

    pub fn vector(&mut self, value: DVec3) -> &mut Self {
        self.number(value.x).number(value.y).number(value.z)
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}

/// Formats a hash as it is printed and stored.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}
