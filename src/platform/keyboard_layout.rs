//! Asks the X server which letter the keyboard layout puts on each key, so that prompts are right
//! from the start. On other systems the letters are only learnt as keys are pressed.

use crate::settings::Control;

/// Each letter key and its letter. `None` if there is no X server to ask.
#[cfg(target_os = "linux")]
pub fn letters() -> Option<Vec<(Control, char)>> {
    use Control::*;
    use x11rb::protocol::xproto::ConnectionExt;

    /// The three rows of letter keys, each with the X key code of its first key.
    const ROWS: [(u8, &[Control]); 3] = [
        (24, &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP]),
        (38, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL]),
        (52, &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM]),
    ];

    let ((server, _), mut letters) = (x11rb::connect(None).ok()?, Vec::new());
    for (first_code, keys) in ROWS {
        let row = server.get_keyboard_mapping(first_code, keys.len() as u8).ok()?.reply().ok()?;
        let symbols = row.keysyms.chunks(row.keysyms_per_keycode.max(1).into());
        for (&key, symbols) in keys.iter().zip(symbols) {
            // Only a Latin-1 key symbol is equal to its letter's code point.
            letters.extend(u8::try_from(symbols[0]).ok().map(|symbol| (key, symbol.into())));
        }
    }
    Some(letters)
}

#[cfg(not(target_os = "linux"))]
pub fn letters() -> Option<Vec<(Control, char)>> {
    None
}
