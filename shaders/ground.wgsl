// Shades every pixel that no mesh has covered, by tracing its ray to the plane y = 0. The ray ends
// on a road, the river or the far shore, or else in the sky.

// Beyond this distance the ground is all haze (m).
const MAX_GROUND_DISTANCE = 2e5;

@fragment
fn fragment_ground(in: FullscreenVertex) -> @location(0) vec4f {
    let ray = camera_ray(in.uv);
    let offset = ray * distance_to_ground(ray);
    let position = (camera.eye + offset) * vec3f(1.0, 0.0, 1.0);
    let face = face_at(position, UP, dpdx(offset), dpdy(offset));
    if ray.y >= 0.0 {
        let sky = add_hills(sky_seen(ray), ray, MAX_GROUND_DISTANCE);
        return vec4f(select(vec3f(0.0), sky, VIEW == VIEW_PICTURE), 1.0);
    }

    let lighting = lighting_at(position, UP);
    let radius = chebyshev_radius(position);
    if radius > scene.shore && radius < scene.far_shore {
        let water = water_surface(face);
        return output_color(shade_water(water, lighting, -ray), water, lighting);
    }

    var surface = sample_surface(face, layer_at(map_texel(position.xz)));
    if radius <= scene.shore {
        surface.albedo = road_albedo(surface.albedo, face);
        return output_color(shade(surface, lighting, -ray), surface, lighting);
    }

    let land = shade_far_land(face, lighting, ray);
    surface.albedo = land.albedo;
    let color = output_color(land.radiance, surface, lighting).rgb;
    return vec4f(select(color, add_hills(color, ray, length(offset)), VIEW == VIEW_PICTURE), 1.0);
}

// The unit vector from the eye through the point `uv` of the picture.
fn camera_ray(uv: vec2f) -> vec3f {
    let ndc = vec2f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);
    return normalize(camera.forward + camera.right * ndc.x + camera.up * ndc.y);
}

fn distance_to_ground(ray: vec3f) -> f32 {
    // These keep the distance positive for an eye on the ground (m), and finite for a level ray.
    const MIN_EYE_HEIGHT = 0.01;
    const MIN_DESCENT = 1e-9;
    return min(max(camera.eye.y, MIN_EYE_HEIGHT) / max(-ray.y, MIN_DESCENT), MAX_GROUND_DISTANCE);
}
