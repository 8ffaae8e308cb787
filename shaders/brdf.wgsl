// The surface reflection model: Lambert diffuse and Cook-Torrance microfacet specular.
// `n_dot_v` and its like are cosines between the normal, view, light and half vectors, and
// `alpha` is the roughness squared.

// The reflectance at normal incidence of most materials that are not metal.
const DIELECTRIC_F0 = 0.04;

// The GGX (Trowbridge-Reitz) normal distribution:
//   D = α² / (π (sin²θ (1 - α²) + α²)²)
// sin²θ comes from a cross product, which keeps its precision near the peak.
fn d_ggx(normal: vec3f, half_vector: vec3f, alpha: f32) -> f32 {
    let n_cross_h = cross(normal, half_vector);
    let root = alpha / (dot(n_cross_h, n_cross_h) * (1.0 - alpha * alpha) + alpha * alpha);
    return root * root / PI;
}

// Smith's height-correlated visibility, G / (4 n·l n·v), in Hammon's approximation:
//   V = 0.5 / mix(2 n·l n·v, n·l + n·v, α)
fn v_smith(n_dot_v: f32, n_dot_l: f32, alpha: f32) -> f32 {
    // Keeps the term finite on a silhouette, where both cosines can reach zero.
    const MIN_DENOMINATOR = 0.02;
    return 0.5 / max(mix(2.0 * (n_dot_v * n_dot_l), n_dot_v + n_dot_l, alpha), MIN_DENOMINATOR);
}

// Schlick's approximation of Fresnel reflectance:
//   F = f₀ + (f₉₀ - f₀) (1 - cos θ)⁵
fn f_schlick(f0: f32, f90: f32, cosine: f32) -> f32 {
    let x = 1.0 - saturate(cosine);
    return mix(f0, f90, x * x * x * x * x);
}

// Fresnel reflectance for light from the whole sky. A rough surface gains less at grazing angles.
fn f_schlick_roughness(n_dot_v: f32, roughness: f32) -> f32 {
    return f_schlick(DIELECTRIC_F0, max(square(1.0 - roughness), DIELECTRIC_F0), n_dot_v);
}

// Lambert's diffuse BRDF, less the light that the specular lobe reflects.
fn fd_lambert(albedo: vec3f) -> vec3f {
    return albedo * ((1.0 - DIELECTRIC_F0) / PI);
}

// The specular BRDF, D V F, for light from the sun.
fn sun_specular(normal: vec3f, view: vec3f, roughness: f32, f0: f32) -> f32 {
    // The sun is a disc and not a point, so no highlight is sharper than this.
    const MIN_ALPHA = 0.012;
    let alpha = max(roughness * roughness, MIN_ALPHA);
    return specular_brdf(normal, view, scene.sun_direction, alpha, f0);
}

// The specular BRDF, D V F, for light from the direction `to_light`.
fn specular_brdf(normal: vec3f, view: vec3f, to_light: vec3f, alpha: f32, f0: f32) -> f32 {
    // Keeps the half vector defined when the view looks straight into the light.
    const NORMAL_BIAS = 1e-4;

    let half_vector = normalize(view + to_light + normal * NORMAL_BIAS);
    return d_ggx(normal, half_vector, alpha)
        * v_smith(abs(dot(normal, view)), abs(dot(normal, to_light)), alpha)
        * f_schlick(f0, 1.0, dot(view, half_vector));
}
