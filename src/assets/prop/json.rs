//! Parses a glTF file's JSON. The gltf crate refuses much that is valid, so what it does not know
//! is first removed or rewritten.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow, bail, ensure};
use gltf::json::validation::{self, Validate};
use gltf::json::{Path, Root};
use serde_json::{Value, json};

use super::compression;
use crate::assets::baker::Warnings;

/// The extensions that are read, apart from [`compression::EXTENSIONS`].
const SUPPORTED: [&str; 6] = [
    "KHR_texture_transform",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
];
/// A model is still usable without an extension whose name starts with one of these.
const DISPENSABLE: [&str; 5] =
    ["KHR_materials_", "KHR_lights_", "EXT_lights_", "KHR_animation_", "KHR_xmp"];

/// Returns the validated document, and the buffer that is embedded in a .glb.
pub fn parse(bytes: &[u8], warnings: &mut Warnings) -> Result<(gltf::Document, Option<Vec<u8>>)> {
    let old_version = || anyhow!("it is glTF 1, which cannot be read; export it as glTF 2");
    let (text, blob) = if bytes.starts_with(b"glTF") {
        ensure!(!bytes.starts_with(b"glTF\x01\0\0\0"), old_version());
        let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
        (glb.json, glb.bin.map(|bin| bin.into_owned()))
    } else {
        (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).into(), None)
    };
    let mut json: Value = serde_json::from_slice(&text).map_err(damaged)?;
    ensure!(
        !json["asset"]["version"].as_str().is_some_and(|it| it.starts_with("1.")),
        old_version()
    );
    check_extensions(&json, warnings)?;
    if json["animations"].get(0).is_some() {
        warnings.push("its animations are not played, so it is drawn in its rest pose".into());
    }
    simplify(&mut json);
    let root: Root = serde_json::from_value(json).map_err(damaged)?;
    validate(&root)?;
    Ok((gltf::Document::from_json_without_validation(root), blob))
}

pub fn damaged(cause: impl Display) -> Error {
    anyhow!("the model is damaged or cut short ({cause}); export or download it again")
}

fn check_extensions(json: &Value, warnings: &mut Warnings) -> Result<()> {
    let unsupported = |key: &str| {
        let names = json[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.filter(|name| !SUPPORTED.contains(name) && !compression::EXTENSIONS.contains(name))
    };
    let is_needed = |name: &&str| !DISPENSABLE.iter().any(|start| name.starts_with(start));
    if let Some(name) = unsupported("extensionsRequired").find(is_needed) {
        bail!(
            "it needs {}, which cannot be read; export it again without that",
            name.escape_debug()
        );
    }
    let ignored: Vec<_> =
        unsupported("extensionsUsed").map(|name| name.escape_debug().to_string()).collect();
    if !ignored.is_empty() {
        warnings.push(format!("it is drawn without {}", ignored.join(", ")));
    }
    Ok(())
}

fn simplify(json: &mut Value) {
    for key in ["animations", "cameras", "extensions", "extensionsRequired"] {
        remove(json, key);
    }
    for node in items(json, "nodes") {
        remove(node, "camera");
        if let Some(extensions) = node.get_mut("extensions") {
            remove(extensions, "KHR_lights_punctual");
        }
    }
    for scene in items(json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for primitive in items(json, "meshes").flat_map(|mesh| items(mesh, "primitives")) {
        if let Some(Value::Object(attributes)) = primitive.get_mut("attributes") {
            // An application's own attributes start with `_`, and an extension's have a colon.
            attributes.retain(|name, _| !name.starts_with('_') && !name.contains(':'));
        }
    }
    for texture in items(json, "textures") {
        if let Some(webp) = texture.pointer("/extensions/EXT_texture_webp/source").cloned()
            && let Value::Object(texture) = texture
        {
            texture.insert("source".into(), webp);
        }
    }
}

fn validate(root: &Root) -> Result<()> {
    // The gltf crate does not validate the next two things, and can panic on them.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    ensure!(
        accessors.all(|accessor| accessor.value() < root.accessors.len()),
        damaged("a mesh has no data")
    );
    let has_source = |image: &gltf::json::Image| {
        if image.buffer_view.is_some() { image.mime_type.is_some() } else { image.uri.is_some() }
    };
    ensure!(root.images.iter().all(has_source), damaged("an image has no data"));

    let mut first_error = None;
    root.validate(root, Path::new, &mut |path, error| {
        // An accessor with no view holds zeros. A primitive with no positions is skipped, and
        // the bounds of positions are measured and not read.
        let path = path();
        let is_optional =
            path.as_str().ends_with(".bufferView") || path.as_str().contains("POSITION");
        if !(error == validation::Error::Missing && is_optional) {
            first_error.get_or_insert_with(|| damaged(format_args!("{path}: {error}")));
        }
    });
    first_error.map_or(Ok(()), Err)
}

fn items<'a>(parent: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn remove(parent: &mut Value, key: &str) {
    if let Value::Object(fields) = parent {
        fields.remove(key);
    }
}
