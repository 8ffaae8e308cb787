//! Tests `grapnel export`.

use serde_json::json;

use super::fixtures::*;
use super::program::Sandbox;

#[test]
fn the_export_shares_meshes_and_has_the_citys_size_and_its_painted_maps() {
    let sandbox = Sandbox::new();
    write_prop(&sandbox.path("art/props/roof"));
    let summary =
        sandbox.run("export --out a.glb --blocks 2 --quality low --assets art --json").json();
    let city = gltf::Gltf::open(sandbox.path("a.glb")).unwrap();
    assert_eq!(
        [&summary["nodes"], &summary["meshes"]],
        [&json!(city.nodes().len()), &json!(city.meshes().len())]
    );
    assert!(
        city.nodes().len() > 2 * city.meshes().len()
            && city.materials().any(|it| it.name() == Some("prop"))
    );
    assert!(
        city.materials()
            .filter(|it| it.name() != Some("paint"))
            .all(|it| it.normal_texture().is_some())
    );
    assert!(city.nodes().any(|node| node.transform().decomposed().0[1] > 100.0));
}
