// The ground and what lies behind it: roads, bare land, water, the far land and the sky.

struct GroundFragment {
    @builtin(position) clip: vec4f,
    // The position relative to the eye, which keeps it precise nearby on a very large panel.
    @location(0) offset: vec3f,
    // The position on the panel, from its lower left corner (m).
    @location(1) on_panel: vec2f,
    @location(2) @interpolate(flat) size: vec2f,
    // The material, the number of lanes and the flags.
    @location(3) @interpolate(flat) ids: vec3u,
}

@vertex
fn vertex_ground(vertex: MeshVertex, instance: Instance) -> GroundFragment {
    let offset = instance.center - camera.eye + world_offset(vertex, instance);
    let on_panel = (vertex.position.xy + 0.5) * instance.size.xy;
    let ids = vec3u(instance.materials.x, instance.variation, instance.flags);
    let clip = camera.projection * vec4f(offset, 1.0);
    return GroundFragment(clip, offset, on_panel, instance.size.xy, ids);
}

// Every part of the ground is textured as if it were level, so that its texture has no seams.
fn ground_face(in: GroundFragment) -> Face {
    return face_at(camera.eye + in.offset, UP, level_tangent(UP), dpdx(in.offset), dpdy(in.offset));
}

@fragment
fn fragment_road(in: GroundFragment) -> SceneOutput {
    let face = ground_face(in);
    let scan = sample_scan(with_parallax(face, in.ids.x), in.ids.x);
    var surface = scan_surface(face, scan);
    surface.albedo = road_albedo(surface.albedo, face, road_point(in));
    return output_surface(surface, lighting_at(face.position, UP));
}

@fragment
fn fragment_land(in: GroundFragment) -> SceneOutput {
    let face = ground_face(in);
    let ray = normalize(in.offset);
    let lighting = lighting_at(face.position, UP);
    let scan = sample_scan(with_parallax(face, in.ids.x), in.ids.x);
    var surface = scan_surface(face, scan);
    if !has_flag(in.ids.z, FLAG_FAR) {
        surface.albedo *= asphalt_wear(face, road_noise(face));
        return output_surface(surface, lighting);
    }
    let land = shade_far_land(face, lighting, ray);
    surface.albedo = land.albedo;
    surface.normal = UP;
    let color = output_color(land.radiance, surface, lighting).rgb;
    let with_hills = add_hills(color, ray, length(in.offset));
    return output_plain(vec4f(select(color, with_hills, VIEW == VIEW_PICTURE), 1.0));
}

@fragment
fn fragment_water(in: GroundFragment) -> SceneOutput {
    let water = water_surface(ground_face(in));
    let lighting = lighting_at(water.position, UP);
    return output_shaded(shade_water(water, lighting, -normalize(in.offset)), water, lighting);
}

// Shades every pixel that no mesh has covered.
@fragment
fn fragment_sky(in: FullscreenVertex) -> SceneOutput {
    // This is further than every range of hills (m).
    const SKY_DISTANCE = 2e5;

    let ray = normalize(ray_through(in.uv));
    let shafts = shaft_light(camera.eye + ray * SKY_DISTANCE);
    let sky = add_hills(sky_seen(ray), ray, SKY_DISTANCE) + shafts;
    return output_plain(vec4f(select(vec3f(0.0), sky, VIEW == VIEW_PICTURE), 1.0));
}
