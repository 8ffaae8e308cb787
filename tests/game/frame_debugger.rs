//! Tests the frame debugger, through `shot` and in the real window.

use serde_json::Value;

use super::fixtures::{QUICK, mean, pixels};
use super::program::{Outcome, Sandbox};
use super::xvfb::Window;

const COUNTS: [&str; 4] = ["draw_calls", "instances", "triangles", "state_changes"];

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn sum<'a>(rows: impl IntoIterator<Item = &'a Value>, key: &str) -> f64 {
    rows.into_iter().map(|row| row[key].as_f64().unwrap()).sum()
}

#[track_caller]
fn assert_draws_add_up(draws: &Value, passes: &Value) {
    for pass in list(passes) {
        for key in COUNTS.into_iter().chain(["gpu_ms"]) {
            let of_draws = sum(list(draws).iter().filter(|draw| draw["pass"] == pass["name"]), key);
            assert!((of_draws - sum([pass], key)).abs() < 1e-6, "{key} of {pass}: {of_draws}");
        }
    }
}

#[test]
fn draws_add_up_to_their_passes_and_the_last_step_is_the_ordinary_picture() {
    let sandbox = Sandbox::new();
    let variants = [
        ("vulkan", "--quality medium --off shadow-cache"),
        ("vulkan", "--quality low --off shared-bindings"),
        ("gl", "--quality low"),
    ];
    for (backend, flags) in variants {
        let shot = |more: &str| {
            let mut command =
                sandbox.command(&format!("shot --blocks 2 --size 160x90 {flags} {more}"));
            Outcome::of(command.env("WGPU_BACKEND", backend)).succeeded()
        };
        let report = shot("--out whole.png --json").json();
        let (draws, passes) = (&report["draws"], &report["passes"]);
        assert_draws_add_up(draws, passes);
        assert_eq!(COUNTS.map(|key| sum(list(passes), key)), COUNTS.map(|key| sum([&report], key)));
        let last = list(draws).last().unwrap();
        assert!(
            last["pixels"] == 160 * 90 || (backend == "gl" && last["pixels"].is_null()),
            "{last}"
        );

        shot(&format!("--out stepped.png --draws 0..{}", list(draws).len()));
        assert_eq!(
            std::fs::read(sandbox.path("whole.png")).unwrap(),
            std::fs::read(sandbox.path("stepped.png")).unwrap()
        );
    }
    let report = sandbox.run(&format!("bench frame {QUICK} --frames 3 --json")).json();
    assert_draws_add_up(&report["draws"], &report["captured"]["passes"]);
    assert_eq!(sum(list(&report["draws"]), "draw_calls"), sum([&report], "draw_calls"));
}

#[test]
fn a_pixel_names_its_draw_piece_and_material_and_that_draw_can_be_isolated_or_highlighted() {
    let sandbox = Sandbox::new();
    let shot = |flags: &str| sandbox.run(&format!("shot {QUICK} --view wall --off fog {flags}"));
    let report = shot("--out a.png --pick 80,45 --json").json();
    let pick = &report["pick"];
    assert!(pick["draw"].as_str().unwrap().starts_with("scene/windows/"), "{pick}");
    assert!(
        pick["piece"].as_str().unwrap().contains("of building") && pick["material"].is_string(),
        "{pick}"
    );

    let index = pick["index"].as_u64().unwrap();
    let middle = |flags: String| {
        shot(&format!("--out b.png {flags}")).succeeded();
        pixels(&sandbox.path("b.png"))[45 * 160 + 80]
    };
    let whole = pixels(&sandbox.path("a.png"))[45 * 160 + 80];
    assert_eq!(middle(format!("--draws {index}")), whole);
    assert!(middle(format!("--draws ..{index}")).max_element() <= 1.0);
    let highlighted = middle(format!("--highlight {index}"));
    assert!(highlighted.x - highlighted.y > whole.x - whole.y + 30.0, "{highlighted} {whole}");

    shot("--out b.png --pick 160,0").refused(2, &["--pick", "outside"]);
    shot("--out b.png --draws 5..2").refused(2, &["0..5"]);
    shot("--out b.png --highlight 99").refused(1, &["no draw 99", "has 0 to"]);
}

#[test]
fn every_kind_of_texture_is_dumped_on_both_back_ends() {
    let sandbox = Sandbox::new();
    for backend in ["vulkan", "gl"] {
        let mut command = sandbox.command(&format!(
            "shot --blocks 1 --quality medium --size 160x90 --out a.png --dump {backend}"
        ));
        Outcome::of(command.env("WGPU_BACKEND", backend)).succeeded();
    }
    let names: Vec<String> = std::fs::read_dir(sandbox.path("vulkan"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    for kind in
        ["shadow", "color-00", "normal-00", "window-01", "sky-cube", "visibility-01", "bloom"]
    {
        let name = names.iter().find(|name| name.starts_with(kind)).expect(kind);
        let [vulkan, gl] =
            ["vulkan", "gl"].map(|backend| pixels(&sandbox.path(backend).join(name)));
        assert!(vulkan.iter().any(|&pixel| pixel != vulkan[0]), "{name} is blank");
        assert!(mean(&vulkan).distance(mean(&gl)) < 4.0, "{name}");
    }
}

#[test]
fn in_the_window_a_frozen_frame_is_stepped_through_and_clicked() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "");
    let window = Window::open(&sandbox, "--blocks 2 --course 1 --size 640x360");
    let picture = || {
        window.send("key F12");
        pixels(window.wait_for("screenshot")["file"].as_str().unwrap().as_ref())
    };
    window.send("key F3 F8");
    let draws = window.wait_for("captured")["draws"].as_u64().unwrap();
    let whole = picture();
    window.send("mousemove 100 300 click 1");
    let picked = window.wait_for("picked");
    assert!(picked["piece"].is_string() && picture() != whole, "{picked}");

    window.send("key F8 F8");
    window.wait_for("captured");
    let step = || {
        window.send("key Down");
        window.wait_for("draw")["index"].as_u64().unwrap()
    };
    assert!(step() == 0 && picture() != whole);
    while step() < draws - 1 {}
    assert!(picture() == whole);
    window.send("key Escape");
    assert_eq!(window.wait_for("frozen")["frozen"], false);
}
