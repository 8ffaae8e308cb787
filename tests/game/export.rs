//! Tests `grapnel export`.

use serde_json::json;

use super::fixtures::*;
use super::program::Sandbox;

#[test]
fn the_export_is_grouped_and_named_and_shares_its_meshes_and_materials() {
    let sandbox = Sandbox::new();
    write_prop(&sandbox.path("art/props/roof"));
    sandbox.write("art/props/roof/credit.toml", "authors = ['Ann']\nlicence = 'CC0'");
    let look = "[cities.35-2-2]\nprops.neon = { model = 'built-in sign', position = [0, 9, 0] }\n\
                cameras.hero = { eye = [0, 90, 0], target = [9, 9, 9] }";
    sandbox.write("art/look.toml", look);
    let summary =
        sandbox.run("export --out a.glb --blocks 2 --quality low --assets art --json").json();
    let city = gltf::Gltf::open(sandbox.path("a.glb")).unwrap();
    assert_eq!(
        [&summary["nodes"], &summary["meshes"]],
        [&json!(city.nodes().len()), &json!(city.meshes().len())]
    );
    assert!(city.nodes().len() > 2 * city.meshes().len());
    assert!(city.nodes().all(|node| node.name().is_some()));
    assert!(city.nodes().any(|node| node.transform().decomposed().0[1] > 100.0));

    let roots: Vec<_> = city.default_scene().unwrap().nodes().collect();
    let groups: Vec<_> =
        roots.iter().flat_map(|it| it.children()).filter_map(|it| it.name()).collect();
    assert!(
        roots.len() <= 8 && ["building 1", "placed props"].iter().all(|it| groups.contains(it))
    );
    assert!(roots.iter().any(|node| node.light().is_some_and(|sun| sun.intensity() > 0.0)));
    assert!(roots.iter().any(|node| node.camera().is_some() && node.name() == Some("hero")));
    assert!(
        city.as_json().asset.copyright.as_ref().unwrap().contains("sign (props/roof): Ann; CC0")
    );

    let names: Vec<&str> = city.materials().filter_map(|it| it.name()).collect();
    assert_eq!(
        names.iter().collect::<std::collections::BTreeSet<_>>().len(),
        city.materials().len()
    );
    assert!(
        ["sign", "shop windows", "built-in asphalt"].iter().all(|it| names.contains(it)),
        "{names:?}"
    );
    for (material, name) in city.materials().zip(names) {
        let is_lamp = name.starts_with("lamp");
        assert_eq!(material.normal_texture().is_some(), !is_lamp && name != "paint", "{name}");
        assert_eq!(
            material.emissive_strength().is_some(),
            is_lamp || name == "built-in sign",
            "{name}"
        );
    }
}
