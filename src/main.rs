fn main() -> std::process::ExitCode {
    quiet_mesa();
    grapnel::run()
}

/// Outside a desktop session, Mesa's adapter chooser looks for Wayland and prints "error: ..." when
/// it fails. That would read as our error, and the game chooses its own adapter anyway.
#[expect(unsafe_code)]
fn quiet_mesa() {
    if cfg!(target_os = "linux")
        && ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"]
            .iter()
            .all(|name| std::env::var_os(name).is_none())
    {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
