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

/// Adds `bytes` to `model` as a buffer, and returns the buffer's index.
fn add_buffer(model: &mut Value, bytes: &[u8]) -> usize {
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes);
    let buffers = model["buffers"].as_array_mut().unwrap();
    buffers.push(json!({"byteLength": bytes.len(), "uri": format!("data:;base64,{data}")}));
    buffers.len() - 1
}

#[test]
fn what_is_valid_but_rare_loads_and_what_is_ignored_is_named() {
    let mut model = triangle(1.0);
    model["scenes"] = json!([{"nodes": [0]}, {"name": "empty"}]);
    model["extensionsUsed"] = json!(["KHR_animation_pointer"]);
    model["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}]);
    let zeros = json!({"componentType": 5126, "count": 3, "type": "VEC3"});
    model["accessors"].as_array_mut().unwrap().push(zeros);
    model["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = json!(1);
    model["materials"][0] =
        json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}});
    let (model, warnings) = loaded("a.gltf", model.to_string()).unwrap();
    let part = &model.parts[0];
    assert!(model.triangles() == 1 && part.vertices[0].normal == Vec3::Z);
    assert!(part.material.is_blended && part.material.color[0].pixels[0][3] == 77);
    assert!(warnings[0].contains("KHR_animation_pointer") && warnings[1].contains("rest pose"));
}

#[test]
fn a_valid_model_that_cannot_be_read_is_refused_by_feature() {
    for (key, value, feature) in [
        ("extensionsRequired", json!(["KHR_texture_basisu"]), "KHR_texture_basisu"),
        ("asset", json!({"version": "1.0"}), "glTF 1"),
    ] {
        let mut model = triangle(1.0);
        model[key] = value;
        let error = loaded("a.gltf", model.to_string()).err().unwrap();
        assert!(error.contains(feature) && !error.contains("damaged"), "{error}");
    }
}

#[test]
fn a_model_with_meshopt_buffers_and_a_webp_texture_loads() {
    let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let filtered = meshopt::encode_filter_exp(&corners, 15, meshopt::EncodeExpMode::Separate);
    let vertices = meshopt::encode_vertex_buffer(&filtered).unwrap();
    let indices = meshopt::encode_index_buffer(&[0, 1, 2], 3).unwrap();
    let mut webp = std::io::Cursor::new(Vec::new());
    let green = image::RgbImage::from_pixel(2, 2, [0, 255, 0].into());
    green.write_to(&mut webp, image::ImageFormat::WebP).unwrap();

    let mut model = triangle(1.0);
    let name = "EXT_meshopt_compression";
    model["extensionsRequired"] = json!([name, "EXT_texture_webp"]);
    model["buffers"] = json!([{"byteLength": 42, "extensions": {name: {"fallback": true}}}]);
    let mut view = |bytes: &[u8], stride: usize, mode: &str, filter: &str| {
        let compressed = json!({
            "buffer": add_buffer(&mut model, bytes), "byteLength": bytes.len(),
            "byteStride": stride, "count": 3, "mode": mode, "filter": filter,
        });
        json!({"buffer": 0, "byteLength": 3 * stride, "extensions": {name: compressed}})
    };
    let views =
        [view(&vertices, 12, "ATTRIBUTES", "EXPONENTIAL"), view(&indices, 2, "TRIANGLES", "NONE")];
    let image = json!({"buffer": add_buffer(&mut model, webp.get_ref()), "byteLength": webp.get_ref().len()});
    model["bufferViews"] = json!([views[0], views[1], image]);
    let accessor = json!({"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"});
    model["accessors"].as_array_mut().unwrap().push(accessor);
    model["meshes"][0]["primitives"][0]["indices"] = json!(1);
    model["images"] = json!([{"bufferView": 2, "mimeType": "image/webp"}]);
    model["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    model["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});

    let (read, _) = loaded("a.gltf", model.to_string()).unwrap();
    assert_eq!(read.authored.max, Vec3::new(2.0, 1.0, 0.0));
    assert_eq!(read.parts[0].material.color[0].pixels[0], [0, 255, 0, 255]);
    for (key, value) in [("count", 4), ("byteStride", 3), ("byteLength", 2), ("buffer", 9)] {
        for view in 0..2 {
            let mut broken = model.clone();
            broken["bufferViews"][view]["extensions"][name][key] = json!(value);
            // One more vertex than was encoded may still decode, from the padding of its block.
            let error = loaded("a.gltf", broken.to_string()).err();
            assert!(
                error.map_or((key, view) == ("count", 0), |it| it.contains("damaged")),
                "{key}"
            );
        }
    }
}
