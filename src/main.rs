//! The program's entry point. Prepares the process, then hands over to the command line.

// Without this, Windows opens a console beside the game on a double click.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    attach_to_parent_console();
    disable_mesa_device_selection();
    grapnel::run()
}

/// A program in the "windows" subsystem starts with no console. This call joins the terminal that
/// started the program, so that commands print there. After a double click it does nothing.
#[cfg(windows)]
#[expect(unsafe_code)]
fn attach_to_parent_console() {
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    // SAFETY: this is the signature in kernel32, and the function takes no pointer.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process_id: u32) -> i32;
    }
    AttachConsole(ATTACH_PARENT_PROCESS);
}

/// Outside a desktop session, Mesa's device selection layer looks for Wayland and prints
/// "error: ..." when it finds none. That would read as the game's error, and the game chooses its
/// own adapter anyway.
#[expect(unsafe_code)]
fn disable_mesa_device_selection() {
    if cfg!(target_os = "linux")
        && ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"]
            .iter()
            .all(|name| std::env::var_os(name).is_none())
    {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
