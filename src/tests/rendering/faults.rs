//! Injects faults into the real renderer: a NaN, a rounding error, and a lost device.

use std::path::Path;

use super::*;
use crate::city::Family;
use crate::render::Sources;

/// The shaders with each edit made. An edit is a file's name, some text in it, and its replacement.
fn edited_shaders(edits: &[(&str, &str, &str)]) -> Sources {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let edit_file = |name: &Path| {
        let mut text = std::fs::read_to_string(folder.join(name))?;
        for (_, from, to) in edits.iter().filter(|(file, ..)| name == Path::new(file)) {
            assert_eq!(text.matches(from).count(), 1, "{from} in {name:?}");
            text = text.replace(from, to);
        }
        Ok(Some((name.into(), text)))
    };
    Sources::replacing(edit_file).unwrap()
}

#[test]
fn a_nan_or_infinity_in_a_surface_shader_is_counted_and_drawn_dark() {
    const NAN: &str = "0x7fc00000u";
    const INFINITY: &str = "0x7f800000u";
    let wall = block([12.0, 0.0, 0.0], [4.0, 12.0, 4.0], Finish::Wall(Family::Concrete));
    let frame = looking([0.0, 9.0, 0.0], [10.0, 9.0, 0.0], 60.0);
    let middle = |still: &Still| still.picture.at(SIZE.x as usize / 2, SIZE.y as usize / 2);

    for (quality, bits) in [(Quality::Low, NAN), (Quality::High, NAN), (Quality::High, INFINITY)] {
        let options = Options { quality, ..options(&[], None) };
        let renderer = &mut Renderer::of(&GPU, options, &WHITE_SKY, &SURFACES, &scene(&[wall]));
        let clean = finite_still(renderer, &frame);
        // WGSL has no constant NaN, so the bits are mixed with a zero that is known only at run time.
        let fault = format!("surface.albedo.g = bitcast<f32>({bits} | (in.ids.x >> 31u));");
        let edit = ("textured.wgsl", "surface.albedo *= in.tint.rgb;", fault.as_str());
        renderer.set_sources(edited_shaders(&[edit])).unwrap();
        let faulty = renderer.still(&frame, SIZE).unwrap();

        // The wall is 31 pixels wide, and covers 69 of the picture's rows.
        let count = faulty.nonfinite_pixels();
        assert!((31 * 68..=33 * 71).contains(&count), "{quality:?}, {bits}: {count}");
        assert!(middle(&clean)[1] > 80, "{:?}", middle(&clean));
        assert!(middle(&faulty)[..3].iter().all(|&byte| byte < 30), "{:?}", middle(&faulty));
        // Bloom must not spread the fault to the sky in the corner.
        assert!(faulty.picture.at(0, 0)[1].abs_diff(clean.picture.at(0, 0)[1]) <= 2);
    }
}

/// Moves the normal and position of every face by a few ULPs, differently in each pixel, as another
/// GPU's interpolation might. `ULPS` is replaced by the largest move.
const JITTERED_FACE: &str = "
    fn face_at(position: vec3f, normal: vec3f, right: vec3f, dx: vec3f, dy: vec3f) -> Face {
        let random = hash(bitcast<vec2i>(position.xz + position.y), 0u);
        let scale = 1.0 + (2.0 * random.x - 1.0) * ULPS * exp2(-23.0);
        return exact_face_at(position * scale, normal * scale, right, dx, dy);
    }
    fn exact_face_at(";

/// The largest fraction of any frame's pixels that visibly change when the faces are jittered.
fn speckle(renderer: &mut Renderer, frames: &[Frame], edits: &[(&str, &str, &str)]) -> f32 {
    let [exact, jittered] = ["0.0", "2.0"].map(|ulps| {
        let jitter = JITTERED_FACE.replace("ULPS", ulps);
        let edits = [edits, &[("face.wgsl", "fn face_at(", &jitter)]].concat();
        renderer.set_sources(edited_shaders(&edits)).unwrap();
        frames.iter().map(|frame| finite_still(renderer, frame).picture).collect::<Vec<_>>()
    });
    let changed = exact.iter().zip(&jittered).map(|(exact, jittered)| {
        let pairs = exact.pixels.iter().zip(&jittered.pixels);
        pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count()
    });
    changed.max().unwrap() as f32 / SIZE.element_product() as f32
}

#[test]
fn a_rounding_error_in_an_interpolated_value_speckles_nothing() {
    let pieces = [
        block([34.5, 0.0, 34.5], [24.0, 5.4, 24.0], Finish::Shops(Family::Stone)),
        block([34.5, 5.4, 34.5], [24.0, 36.0, 24.0], Finish::Windows(Family::Brick)),
        block([-34.5, 0.0, 34.5], [24.0, 36.0, 24.0], Finish::Windows(Family::Cladding)),
        Piece::column(DVec3::new(34.5, 0.0, -34.5), 11.5, 36.0, Finish::Windows(Family::Tile)),
    ];
    let shops = Vec3::new(34.5, 5.0, 34.5);
    let mut frames = Vec::from(
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .map(|out| looking(shops + out * 22.0 + 0.37, shops, 45.0)),
    );
    // These look at mirror glass, a round tower, the road, the river and the suburbs.
    frames.extend([
        looking([-9.1, 12.3, 30.2], [-22.0, 12.0, 35.0], 50.0),
        looking([12.1, 12.3, -20.2], [34.0, 12.0, -34.0], 50.0),
        looking([3.1, 14.3, 1.2], [20.0, 0.0, 0.0], 60.0),
        looking([420.1, 9.3, 3.2], [300.0, 0.0, 0.0], 60.0),
        looking([900.1, 400.3, 3.2], [2400.0, 0.0, 0.0], 30.0),
    ]);
    let dusk = dusk_sky();
    let renderer = &mut renderer(&dusk, &scene(&pieces), &[], None);

    // A pixel that lies exactly on the edge of a pattern may still flip.
    let sound = speckle(renderer, &frames, &[]);
    assert!(sound < 0.001, "{sound}");
    // Hashing the interpolated normal shows that the measure can see the fault.
    let from_normal = "i32(dot(face.normal.xz, vec2f(WALL_WEIGHTS)))";
    let edit = ("sign.wgsl", "dot(compass, WALL_WEIGHTS)", from_normal);
    let faulty = speckle(renderer, &frames[..4], &[edit]);
    println!("{sound} of the pixels change, and {faulty} with the normal hashed");
    assert!(faulty > 0.01, "{faulty}");
}

#[test]
fn a_lost_device_is_one_clear_error() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = Renderer::of(&gpu, options(&[], None), &WHITE_SKY, &SURFACES, &scene(&[]));
    gpu.device.destroy();
    let error = renderer.still(&looking([0.0, 9.0, 0.0], [9.0; 3], 60.0), SIZE).err().unwrap();
    assert!(error.to_string().contains(&gpu.name()), "{error}");
}
