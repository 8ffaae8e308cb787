//! The window's icon, which is also that of the desktop entry and of grapnel.exe.

use winit::window::Icon;

/// Desktops show a window's icon small, and shrink a large one badly (pixels).
const SIDE: u32 = 64;

pub fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../tools/desktop/grapnel.png")).ok()?;
    let small = image::imageops::thumbnail(&picture.into_rgba8(), SIDE, SIDE);
    Icon::from_rgba(small.into_raw(), SIDE, SIDE).ok()
}

#[test]
fn the_icon_decodes() {
    assert!(icon().is_some());
}
