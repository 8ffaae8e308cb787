//! Tests real downloaded skies, scans and models against the values in the corpus's `truth.json`.
//!
//! The tests are ignored by default, because the corpus is not in the repository. `GRAPNEL_CORPUS`
//! names its folder.

use std::f64::consts::TAU;
use std::path::PathBuf;

use glam::DVec3;
use serde_json::Value;

use super::fixtures::{QUICK, assert_is_a_picture};
use super::program::Sandbox;

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("GRAPNEL_CORPUS").expect("set GRAPNEL_CORPUS"))
        .canonicalize()
        .unwrap()
}

fn truth() -> Value {
    serde_json::from_slice(&std::fs::read(corpus().join("truth.json")).unwrap()).unwrap()
}

fn direction(sun: &Value) -> DVec3 {
    let (bearing, elevation) =
        (sun["u"].as_f64().unwrap() * TAU, sun["elevation_deg"].as_f64().unwrap().to_radians());
    (DVec3::new(libm::cos(bearing), 0.0, libm::sin(bearing)) * libm::cos(elevation))
        .with_y(libm::sin(elevation))
}

#[test]
#[ignore = "needs GRAPNEL_CORPUS"]
fn every_sky_has_its_sun_where_it_was_measured_and_lights_a_picture() {
    let truth = truth();
    let (sandbox, skies) = (Sandbox::new(), truth["skies"].as_object().unwrap());
    assert!(skies.len() >= 10);
    for (name, truth) in skies {
        let found = &sandbox.run_on("assets check --json", corpus().join(name)).json()["skies"][0];
        assert!(
            (found["peak"].as_f64().unwrap() / truth["max_channel"].as_f64().unwrap() - 1.0).abs()
                < 0.01,
            "{name}"
        );
        assert_eq!(
            found["sun"].is_null(),
            truth["irradiance_share_within_3deg"].as_f64().unwrap() < 0.02,
            "{name}"
        );
        assert_eq!(
            found["night"],
            name.contains("moonless") || name.contains("shanghai"),
            "{name}"
        );
        if !found["sun"].is_null() {
            let off =
                direction(&found["sun"]).distance(direction(&truth["sun_centroid"])).to_degrees();
            println!("{name}: {off:.3} degrees");
            assert!(off < 0.5, "{name}");
        }
        let shot = sandbox
            .run_on(
                &format!("shot --out a.png --json --view roof {QUICK} --sky"),
                corpus().join(name),
            )
            .json();
        assert_eq!(shot["nonfinite_pixels"], 0, "{name}");
        assert_is_a_picture(&sandbox.path("a.png"));
    }
}

#[test]
#[ignore = "needs GRAPNEL_CORPUS"]
fn every_scan_has_the_maps_that_were_listed() {
    for (name, truth) in truth()["scans"].as_object().unwrap() {
        let report = Sandbox::new().run_on("assets check --json", corpus().join(name)).json();
        let [found] = &report["scans"].as_array().unwrap()[..] else { panic!("{report}") };
        let first = |roles: &[&str]| {
            roles
                .iter()
                .find_map(|role| truth["maps"].get(role))
                .map_or(Value::Null, |map| map["file"].clone())
        };
        let packed_or = |role: &str| first(&[role, "ao_rough_metal"]);
        assert_eq!(
            ["color", "normal", "roughness", "occlusion", "metal"].map(|key| found[key].clone()),
            [
                first(&["colour"]),
                first(&["normal_gl", "normal_dx", "normal_unlabelled"]),
                packed_or("roughness"),
                packed_or("ao"),
                packed_or("metalness")
            ]
        );
        assert_eq!(
            found["normal_convention"],
            if truth["maps"]["normal_gl"].is_object() { "gl" } else { "dx" },
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs GRAPNEL_CORPUS"]
fn every_model_has_its_measured_triangles_and_bounds_or_is_refused_by_cause() {
    for (name, truth) in truth()["props"].as_object().unwrap() {
        let outcome = Sandbox::new().run_on("assets check --json", corpus().join(name));
        if let Some(cause) = truth["expect"].as_str().unwrap().strip_prefix("refuse: ") {
            outcome.refused(1, &[name, cause]);
            continue;
        }
        let found = &outcome.json()["props"][0];
        let point = |value: &Value| serde_json::from_value::<DVec3>(value.clone()).unwrap();
        assert_eq!(found["triangles"], truth["triangles"], "{name}");
        assert!(["min", "max"].iter().all(|end| point(&found[end]).distance(point(&truth[format!("bbox_{end}")])) < 1e-4), "{name}: {found}");
    }
}

#[test]
#[ignore = "needs GRAPNEL_CORPUS"]
fn the_corpus_city_loads_whole() {
    let sandbox = Sandbox::new();
    let report = sandbox.run_on("assets check --json", corpus().join("city")).json();
    assert!(report["scans"].as_array().unwrap().len() >= 8, "{report}");
    let shot = sandbox
        .run_on(
            &format!("shot --out a.png --json --view all {QUICK} --assets"),
            corpus().join("city"),
        )
        .json();
    // Each of its four props has one material.
    assert_eq!(report["props"].as_array().unwrap().len(), 4);
    assert!(shot["nonfinite_pixels"] == 0 && shot["draw_calls"].as_u64().unwrap() <= 64, "{shot}");
    assert_is_a_picture(&sandbox.path("a.png"));
}
