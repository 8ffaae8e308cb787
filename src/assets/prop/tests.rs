//! Tests that glTF models are scaled, simplified and refused correctly, and never cause a panic.

use serde_json::{Value, json};

use super::*;
use crate::math::Random;

/// A glTF document of one right triangle, whose short sides are `side` long.
fn triangle(side: f32) -> Value {
    let corners = [[0.0, 0.0, 0.0], [side, 0.0, 0.0], [0.0, side, 0.0_f32]];
    let data =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytemuck::bytes_of(&corners));
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "mode": 4}]}],
        "materials": [{"alphaMode": "MASK"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36, "byteOffset": 0, "byteStride": 12}],
        "buffers": [{"byteLength": 36, "uri": format!("data:application/octet-stream;base64,{data}")}],
    })
}

fn loaded(name: &str, bytes: impl AsRef<[u8]>) -> Result<(PropModel, Warnings), String> {
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Warnings::new());
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load(&folder.path().join(name), 64, &mut warnings)
        .map(|model| (model, warnings))
        .map_err(|error| error.to_string())
}

#[test]
fn an_implausible_size_is_rescaled_and_reported() {
    for (name, side, size) in [
        ("thing", 2.0, 2.0),
        ("light-curved", 0.675, 6.0),
        ("thing", 180.0, 1.8),
        ("thing", 0.01, 1.2),
        ("crate_1k", 0.8, 0.8),
    ] {
        let (model, warnings) =
            loaded(&format!("{name}.gltf"), triangle(side).to_string()).unwrap();
        assert!((model.size.x - size).abs() < 1e-4 && model.authored.max.x == side, "{name}");
        assert_eq!(warnings.len(), usize::from(side != size));
    }
}

#[test]
fn a_mirrored_node_still_faces_outwards() {
    let mut mirrored = triangle(1.0);
    mirrored["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let (model, _) = loaded("a.gltf", mirrored.to_string()).unwrap();
    assert!(model.parts[0].vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
}

#[test]
fn what_is_past_a_limit_or_outside_its_folder_is_refused_by_cause() {
    let nested = |levels: usize| {
        Value::from_iter(
            (1..levels).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]),
        )
    };
    let with = |pointer: &str, value: Value| {
        let mut model = triangle(1.0);
        model["extensionsRequired"] = json!([]);
        *model.pointer_mut(pointer).unwrap() = value;
        loaded("a.gltf", model.to_string())
    };
    assert!(with("/nodes", nested(256)).is_ok());
    for (pointer, value, cause) in [
        ("/nodes", nested(257), "256 levels"),
        ("/nodes/0", json!({"children": [0]}), "loop"),
        ("/accessors/0/count", json!(3_000_003), "million"),
        ("/buffers/0/uri", json!("../secret.bin"), "outside its folder"),
        ("/buffers/0/uri", json!("%2Fsecret.bin"), "outside its folder"),
        ("/buffers/0/uri", json!("gone.bin"), "no such file"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "draco"),
        ("/scenes/0/nodes", json!([]), "no triangles"),
    ] {
        let error = with(pointer, value).err().unwrap();
        assert!(error.contains(cause) && error.contains("a.gltf"), "{error}");
    }
    assert!(loaded("a.gltf", triangle(f32::NAN).to_string()).err().unwrap().contains("NaN"));
}

#[test]
fn a_model_cut_short_or_with_any_number_changed_never_panics() {
    let (text, mut random) = (triangle(1.0).to_string(), Random::new(1, "models", 0));
    assert!((0..text.len()).step_by(7).all(|length| loaded("a.gltf", &text[..length]).is_err()));
    let digits: Vec<usize> =
        text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    for _ in 0..600 {
        let mut changed = text.clone();
        let at = random.pick(&digits);
        changed.replace_range(
            at..=at,
            random.pick(&["0", "1", "2", "3", "5", "99", "4294967295", "18446744073709551615"]),
        );
        assert!(loaded("a.gltf", changed).err().is_none_or(|error| error.contains("a.gltf")));
    }
}

#[test]
fn a_fine_model_is_simplified_to_its_budget_and_keeps_its_shape() {
    let (mut model, _) = loaded("a.gltf", triangle(1.0).to_string()).unwrap();
    let sphere = crate::assets::mesh::sphere(96);
    let corner = |&index: &u32| PropVertex {
        position: sphere.vertices[index as usize].position,
        ..PropVertex::default()
    };
    (model.parts[0].vertices, model.parts[0].indices) =
        crate::assets::mesh::weld(&sphere.indices.iter().map(corner).collect::<Vec<_>>());
    assert!(model.triangles() > 9000);
    model.simplify(300);
    let (min, max) = bounds(model.parts[0].vertices.iter().map(|vertex| vertex.position));
    assert!((150..=300).contains(&model.triangles()) && (max - min).min_element() > 0.9);
}
