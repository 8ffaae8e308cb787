//! The checks and errors that every decoder uses: size limits, free memory and damaged files.

use std::fmt::Display;

use anyhow::{Result, anyhow, ensure};

pub const MAX_SIDE: usize = 16_384;
/// Room for what [`check_memory`]'s callers do not count: row buffers and thread stacks (bytes).
const MEMORY_MARGIN: usize = 32 << 20;

pub fn check_size(width: usize, height: usize) -> Result<()> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= MAX_SIDE,
        "it is {width} by {height} pixels, and a side must be from 1 to {MAX_SIDE}; resize it"
    );
    Ok(())
}

/// Fails if `bytes` more cannot be allocated now. An ordinary allocation that fails aborts the
/// process, so loaders call this with their peak need before they start on a large image.
pub fn check_memory(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes + MEMORY_MARGIN);
    // Without this, the optimiser may remove the unused allocation and assume that it succeeded.
    std::hint::black_box(&mut probe);
    reserved.map_err(|_| {
        anyhow!("there is no memory for the {} MiB that it needs; use a smaller size", bytes >> 20)
    })
}

pub fn damaged(cause: impl Display) -> anyhow::Error {
    anyhow!("the image is damaged or cut short ({cause}); save or download it again")
}

/// The error for a valid file that uses `feature`.
pub fn unsupported(feature: impl Display) -> anyhow::Error {
    anyhow!("it uses {feature}, which cannot be read; save it as a plain PNG or an RGB EXR")
}
