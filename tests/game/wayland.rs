//! Plays on a desktop like a Linux player's: a Wayland compositor and a sound server, both the test's
//! own. The compositor is a window under Xvfb, so that xdotool can give it keys and mouse events.

use std::path::Path;
use std::process::{Command, Stdio};

use super::fixtures::assert_is_a_picture;
use super::program::{Process, Sandbox};
use super::xvfb::{Window, XServer, wait_until};

const SCREEN: [u32; 2] = [800, 600];

/// A command whose home and sockets are in the sandbox.
fn on_desktop(mut command: Command, sandbox: &Sandbox) -> Command {
    command.env("HOME", sandbox.path("")).env("XDG_RUNTIME_DIR", sandbox.path(""));
    command.env("PULSE_SERVER", format!("unix:{}", sandbox.path("pulse.socket").display()));
    command
}

fn start_compositor(sandbox: &Sandbox, server: &XServer) -> Process {
    let mut weston = on_desktop(Command::new("weston"), sandbox);
    // Weston draws with OpenGL here. With `--use-pixman`, version 10 can crash when a client's pool
    // of shared memory grows, as the one for winit's window frame does.
    weston.args(["--backend=x11-backend.so", "--socket=wayland", "--no-config"]);
    weston.args([format!("--width={}", SCREEN[0]), format!("--height={}", SCREEN[1])]);
    let compositor = Process::start(weston.env("DISPLAY", &server.display).stderr(Stdio::null()));
    wait_until(|| sandbox.path("wayland").exists());
    server.run("xdotool", "search --sync --class weston windowfocus --sync".split(' '));
    compositor
}

/// The game's command. It has no `DISPLAY`, so the game cannot fall back on X11.
fn game_on_wayland(sandbox: &Sandbox, flags: &str) -> Command {
    let mut command = on_desktop(sandbox.command(&format!("{flags} --size 320x180")), sandbox);
    command.env("WAYLAND_DISPLAY", "wayland");
    command
}

/// Starts a sound server, and a recorder that writes what it plays to `sound.raw`.
fn start_sound_server(sandbox: &Sandbox) -> [Process; 2] {
    sandbox.write(".asoundrc", "pcm.!default { type pulse }");
    let socket = sandbox.path("pulse.socket");
    let protocol =
        format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display());
    let mut pulse = on_desktop(Command::new("pulseaudio"), sandbox);
    pulse.args(["-n", "--daemonize=no", "--exit-idle-time=-1"]).stderr(Stdio::null());
    let server =
        Process::start(pulse.args(["-L", "module-null-sink sink_name=game", "-L", &protocol]));
    wait_until(|| socket.exists());
    let mut recorder = on_desktop(Command::new("parec"), sandbox);
    recorder.args(["-d", "game.monitor", "--format=s16le", "--latency-msec=100"]);
    let file = std::fs::File::create(sandbox.path("sound.raw")).unwrap();
    [Process::start(recorder.stdout(file)), server]
}

/// The loudest sample that has been recorded, as a fraction of full scale.
fn peak(recording: &Path) -> f64 {
    let bytes = std::fs::read(recording).unwrap();
    let samples = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair).unsigned_abs());
    f64::from(samples.max().unwrap_or(0)) / f64::from(i16::MAX)
}

#[test]
fn on_wayland_a_player_swings_with_sound_pauses_resizes_and_quits() {
    let (sandbox, server) = (Sandbox::new(), XServer::start());
    let _compositor = start_compositor(&sandbox, &server);
    let _sound_server = start_sound_server(&sandbox);
    let window = Window::open_nested(server, game_on_wayland(&sandbox, "--blocks 6 --course 1"));
    let picture_size = || {
        window.send("key F12");
        let file = window.wait_for("screenshot")["file"].as_str().unwrap().to_owned();
        assert_is_a_picture(file.as_ref());
        <[u32; 2]>::from(image::image_dimensions(file).unwrap())
    };
    assert_eq!(picture_size(), [320, 180]);

    window.send("key F11");
    wait_until(|| picture_size() == SCREEN);
    window.send("mousemove 400 300 sleep 0.5 mousedown 1");
    assert_eq!(window.wait_for("bit")["side"], "left");
    window.send("keydown w sleep 1 mouseup 1 keyup w");
    window.wait_for("released");
    wait_until(|| peak(&sandbox.path("sound.raw")) > 0.01);

    assert_eq!(window.menu("Escape"), "Paused/Resume");
    window.send("key Escape key r");
    window.wait_for("started");
    window.send("key F11");
    wait_until(|| picture_size() == [320, 180]);
    assert!(window.quit().success());
    assert!(peak(&sandbox.path("sound.raw")) < 1.0, "the sound was clipped");
}

#[test]
fn when_the_compositor_stops_the_game_ends_and_says_why() {
    let (sandbox, server) = (Sandbox::new(), XServer::start());
    let compositor = start_compositor(&sandbox, &server);
    let mut command = game_on_wayland(&sandbox, "--blocks 1 --roam");
    command.stderr(std::fs::File::create(sandbox.path("log")).unwrap());
    let window = Window::open_nested(server, command);

    drop(compositor);
    let code = window.wait_for_exit().code();
    let log = std::fs::read_to_string(sandbox.path("log")).unwrap();
    assert_eq!(code, Some(1), "{log}");
    assert_eq!(log.lines().last(), Some("error: the connection to the display was lost"), "{log}");
}
