//! The entry point for libFuzzer. `tools/fuzz/run` builds it, and names the fuzz target in
//! `GRAPNEL_FUZZ`.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("GRAPNEL_FUZZ").unwrap_or_default();
    grapnel::fuzz::target(&name).expect("GRAPNEL_FUZZ must name a folder of tests/fuzz")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
