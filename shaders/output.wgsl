// The last step of every opaque fragment shader: fog, or a debug view in place of the colour.

// The brightest radiance that is written. The limit is far below the largest half float, so that
// no sum of samples overflows.
const MAX_RADIANCE = 600.0;
// The depth view's limit, just under the largest half float (m).
const MAX_DEBUG_DEPTH = 6e4;
// The unlit view shows the position, repeating over this distance (m).
const UNLIT_PERIOD = 64.0;

// The radiance that leaves a surface, and the part of it that is a mirror image.
struct Shaded {
    radiance: vec3f,
    // That part's radiance, and in alpha the reflectance. screen_reflection.wgsl replaces the part.
    mirror: vec4f,
}

// The second target exists only while screen-space reflections are on.
struct SceneOutput {
    @location(0) color: vec4f,
    @location(1) mirror: vec4f,
}

// Lights a surface that needs nothing else.
fn output_surface(surface: Surface, lighting: Lighting) -> SceneOutput {
    let shaded = shade_outdoors(surface, lighting, view_from(surface.position));
    return output_shaded(shaded, surface, lighting);
}

fn output_shaded(shaded: Shaded, surface: Surface, lighting: Lighting) -> SceneOutput {
    let path = distance(camera.eye, surface.position);
    let mirror = shaded.mirror * fog_transmittance(lighting.fog, path);
    return SceneOutput(output_color(shaded.radiance, surface, lighting), mirror);
}

// For a fragment that mirrors nothing.
fn output_plain(color: vec4f) -> SceneOutput {
    return SceneOutput(color, vec4f(0.0));
}

// For a fragment with premultiplied alpha. The pipeline uses only the alpha in the second target,
// to hide the mirror behind the fragment.
fn output_blended(color: vec4f) -> SceneOutput {
    return SceneOutput(color, color);
}

// A NaN in `radiance` is written as it is. The post passes draw that pixel black, and a still
// counts it in `nonfinite_pixels`. Alpha is for motion_blur.wgsl.
fn output_color(radiance: vec3f, surface: Surface, lighting: Lighting) -> vec4f {
    let path = distance(camera.eye, surface.position);
    var color: vec3f;
    switch VIEW {
        case VIEW_LAYERS: { color = surface.albedo * debug_light(surface.normal); }
        case VIEW_NORMALS: { color = surface.normal * 0.5 + 0.5; }
        case VIEW_SHADOW: { color = vec3f(lighting.shadow); }
        case VIEW_OVERDRAW: { color = vec3f(1.0); }
        case VIEW_DEPTH: { color = min_keeping_nonfinite(vec3f(path), MAX_DEBUG_DEPTH); }
        case VIEW_VISIBILITY: {
            color = vec3f(sky_fraction(lighting.sky_visibility, surface.normal));
        }
        case VIEW_UNLIT: { color = fract(surface.position / UNLIT_PERIOD); }
        default: {
            let fogged = apply_fog(radiance, lighting.fog, path);
            color = min_keeping_nonfinite(fogged + shaft_light(surface.position), MAX_RADIANCE);
        }
    }
    let depth = dot(surface.position - camera.eye, camera.forward);
    return vec4f(color, 1.0 - BLUR_NEAREST_DEPTH / max(depth, BLUR_NEAREST_DEPTH));
}
