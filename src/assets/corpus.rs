//! Finds the corpus of real downloaded assets that the ignored tests read.

use std::path::PathBuf;

/// Returns the folder that `GRAPNEL_CORPUS` names, and the values that were measured in its files.
pub fn open() -> (PathBuf, serde_json::Value) {
    let folder = PathBuf::from(std::env::var_os("GRAPNEL_CORPUS").expect("set GRAPNEL_CORPUS"));
    let truth = serde_json::from_slice(&std::fs::read(folder.join("truth.json")).unwrap()).unwrap();
    (folder, truth)
}
