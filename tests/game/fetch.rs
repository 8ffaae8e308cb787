//! Tests `grapnel assets fetch`, only ever against the test's own server on loopback.

use serde_json::{Value, json};

use super::fixtures::{map_bytes, model, write_sky};
use super::program::{Outcome, Sandbox};
use super::server::{CERTIFICATE, Fault, Server};
use super::xvfb::Window;

/// The last file that is downloaded for the texture `wall`.
const LAST_MAP: &str = "/dl/wall_nor_gl_1k.jpg";

/// Offers a texture with four maps on `server`, and returns its `files` reply.
fn host_texture(server: &Server, id: &str) -> Value {
    let map = |name: &str, color: [u8; 3]| json!({"1k": {"jpg": server.host(&format!("{id}_{name}_1k.jpg"), map_bytes("jpg", color))}});
    let files = json!({"Diffuse": map("diff", [200, 0, 0]), "Rough": map("rough", [9; 3]), "arm": map("arm", [255, 200, 0]), "nor_gl": map("nor_gl", [128, 128, 255])});
    server.list(id, 1, &files);
    files
}

fn fetch(sandbox: &Sandbox, server: &Server, words: &str) -> Outcome {
    sandbox.run(&format!("assets fetch --assets art --api {} {words}", server.url))
}

#[test]
fn the_default_set_arrives_with_its_sizes_and_credits_and_is_not_fetched_twice() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    let listed: toml::Table = include_str!("../../assets/scans.toml").parse().unwrap();
    write_sky(&sandbox.path("a.hdr"), |_, _| None);
    for (role, ids) in listed["assets"].as_table().unwrap() {
        for id in ids.as_array().unwrap().iter().map(|id| id.as_str().unwrap()) {
            match role.as_str() {
                "sky" => server.list(id, 0, &json!({"hdri": {"2k": {"hdr": server.host(&format!("{id}_2k.hdr"), std::fs::read(sandbox.path("a.hdr")).unwrap())}}})),
                _ => drop(host_texture(&server, id)),
            }
        }
    }
    assert_eq!(fetch(&sandbox, &server, "--json").json()["assets"].as_array().unwrap().len(), 12);
    let report = sandbox.run("assets check art --json").json();
    assert_eq!(
        (
            report["skies"].as_array().unwrap().len(),
            report["scans"].as_array().unwrap().len(),
            &report["problems"]
        ),
        (1, 11, &json!([]))
    );
    assert!((report["scans"][0]["size"].as_f64().unwrap() - 2.71).abs() < 1e-6);
    assert!(
        std::fs::read_to_string(sandbox.path("art/facade/red_brick/credit.toml"))
            .unwrap()
            .contains("The fixture")
    );
    assert!(
        server
            .state
            .lock()
            .unwrap()
            .requests
            .iter()
            .all(|head| head.to_lowercase().contains("user-agent: grapnel/"))
    );

    // The first fetch took the sky and three maps for each of 11 scans. The second must take only
    // the damaged map.
    assert_eq!(server.requests_for("/dl/"), 34);
    sandbox.write("art/facade/red_brick/red_brick_arm_1k.jpg", "cut");
    sandbox.write("art/facade/red_brick/red_brick.toml", "size = 2");
    fetch(&sandbox, &server, "").succeeded();
    assert!(
        server.requests_for("/dl/") == 35
            && sandbox.path("art/facade/red_brick/red_brick.toml").exists()
    );
    sandbox.run("assets check art").succeeded();
    // The map may have been edited on purpose, so it is kept.
    let mut replaced = walkdir::WalkDir::new(sandbox.path("art/.replaced")).into_iter().flatten();
    assert!(replaced.any(|file| std::fs::read(file.path()).is_ok_and(|bytes| bytes == b"cut")));
}

#[test]
fn each_failure_is_named_and_leaves_no_part_of_the_asset() {
    let cases = [
        ("/info/wall", Fault::Status(404), "404", 1),
        ("/files/wall", Fault::Status(429), "429", 4),
        ("/files/wall", Fault::Text, "text", 1),
        (LAST_MAP, Fault::Status(500), "500", 4),
        (LAST_MAP, Fault::Stall, "timed out", 4),
        (LAST_MAP, Fault::Cut, "was cut", 4),
        (LAST_MAP, Fault::Corrupt, "checksum", 4),
    ];
    let check = |(path, fault, cause, tries): (&str, Fault, &str, usize)| {
        let (sandbox, server) = (Sandbox::new(), Server::start());
        host_texture(&server, "wall");
        server.inject_faults(path, &[fault; 4]);
        fetch(&sandbox, &server, if cause == "timed out" { "wall --timeout 3" } else { "wall" })
            .refused(1, &["wall", cause]);
        assert!(
            server.requests_for(path) == tries && !sandbox.path("art/facade").exists(),
            "{cause}"
        );

        // The next fetch must reuse the files that had already arrived.
        server.inject_faults(path, &[]);
        fetch(&sandbox, &server, "wall").succeeded();
        assert!(
            server.requests_for("wall_diff") == 1
                && sandbox.path("art/facade/wall/wall_nor_gl_1k.jpg").exists(),
            "{cause}"
        );
    };
    std::thread::scope(|threads| {
        cases
            .map(|case| threads.spawn(move || check(case)))
            .into_iter()
            .for_each(|thread| thread.join().unwrap())
    });
}

#[test]
fn a_transient_failure_is_retried_and_one_bad_id_spares_the_rest() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    host_texture(&server, "wall");
    server.inject_faults(LAST_MAP, &[Fault::Cut, Fault::Status(429)]);
    fetch(&sandbox, &server, "../up wall --as roof").refused(1, &["../up", "letters"]);
    assert!(server.requests_for(LAST_MAP) == 3 && sandbox.path("art/roof/wall").exists());
}

/// A loopback address that nothing listens on.
fn closed_address() -> std::net::SocketAddr {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

#[test]
fn a_refused_connection_is_reported_once_with_its_cause() {
    let sandbox = Sandbox::new();
    let outcome =
        sandbox.run(&format!("assets fetch --assets art --api http://{}", closed_address()));
    outcome.refused(1, &["cannot be reached", "refused"]);
    assert!(!outcome.stderr.contains("online") && !sandbox.path("art").exists());
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() {
    let (sandbox, server, proxy) = (Sandbox::new(), Server::start(), closed_address());
    let mut command = sandbox.command(&format!("assets fetch --assets art --api {}", server.url));
    command.env("HTTP_PROXY", format!("http://me:secret@{proxy}"));
    let outcome = Outcome::of(command.env_remove("NO_PROXY").env_remove("no_proxy"));
    outcome.refused(1, &[&format!("through the proxy {proxy}"), "refused"]);
    assert!(!outcome.stderr.contains("secret") && server.requests_for("/") == 0);
}

/// On Linux, `SSL_CERT_FILE` replaces the system's certificates.
#[test]
#[cfg(target_os = "linux")]
fn the_systems_certificates_decide_which_server_is_trusted() {
    let (sandbox, server) = (Sandbox::new(), Server::start_with_tls());
    host_texture(&server, "wall");
    let untrusted = fetch(&sandbox, &server, "wall");
    assert!(
        untrusted.code == Some(1) && untrusted.stderr.contains("the secure connection failed"),
        "{}",
        untrusted.stderr
    );

    sandbox.write("trusted.pem", CERTIFICATE);
    let mut command =
        sandbox.command(&format!("assets fetch wall --assets art --api {}", server.url));
    Outcome::of(command.env("SSL_CERT_FILE", sandbox.path("trusted.pem"))).succeeded();
    assert!(sandbox.path("art/facade/wall/credit.toml").exists());
}

#[test]
fn a_model_comes_with_its_files_unless_one_points_outside_its_folder() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    for (id, texture) in [("bench", "textures/leaf.png"), ("trap", "../../leaf.png")] {
        let (gltf, png) = model(texture);
        let mut main = server.host(&format!("{id}_1k.gltf"), gltf.into());
        main["include"] = json!({texture: server.host("leaf.png", png)});
        server.list(id, 2, &json!({"gltf": {"1k": {"gltf": main}}}));
    }
    let mut escaping = host_texture(&server, "escaping");
    escaping["Diffuse"]["1k"]["jpg"]["url"] =
        format!("{}/dl/..%2F..%2Fescaping_diff_1k.jpg", server.url).into();
    server.list("escaping", 1, &escaping);

    for id in ["trap", "escaping"] {
        fetch(&sandbox, &server, id).refused(1, &[id, "outside"]);
    }
    assert_eq!(server.requests_for("/dl/"), 0);
    fetch(&sandbox, &server, "bench").succeeded();
    assert_eq!(
        sandbox.run("assets check art --json").json()["props"][0]["file"],
        "art/props/street/bench/bench_1k.gltf"
    );
}

#[test]
fn the_title_screen_offers_the_download_and_fetches_nothing_unasked() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    host_texture(&server, "wall");
    sandbox.write("home/settings.toml", "");
    sandbox.write("art/scans.toml", "megabytes = 7\n[assets]\nfacade = ['wall']");
    let window = Window::open(&sandbox, &format!("--blocks 1 --assets art --api {}", server.url));
    assert_eq!(window.menu("Up Up Up"), "GRAPNEL/Poly Haven scans");
    window.send("key Return");
    assert_eq!(window.wait_for("menu")["value"], "about 7 MB");
    assert_eq!(server.requests_for("/"), 0);
    window.send("key Return");
    while window.wait_for("reloaded")["baked"] != 1 {}
    assert!(sandbox.path("art/facade/wall/credit.toml").exists());
}
