//! Counts flashes in the frames of a run, after the general flash threshold of WCAG 2.
//!
//! A flash is a rise and a fall of at least 10% of white in relative luminance, over an area of 1/36
//! of the picture. tools/count-flashes tests whole runs.

use super::program::Sandbox;

const FRAMES_A_SECOND: usize = 24;
/// The picture is divided into this many areas each way.
const AREAS: u32 = 6;
const THRESHOLD: f32 = 0.1;

/// The most flashes in any second of one area's `levels`.
fn most_flashes(levels: &[f32]) -> f32 {
    let (mut changes, mut range, mut is_rising) = (Vec::new(), [levels[0]; 2], None);
    for (frame, &level) in levels.iter().enumerate() {
        range = [range[0].min(level), range[1].max(level)];
        let rises = level - range[0] >= THRESHOLD;
        if rises || range[1] - level >= THRESHOLD {
            changes.extend((is_rising.replace(rises) != Some(rises)).then_some(frame));
            range = [level; 2];
        }
    }
    let within_a_second = |&first: &usize| {
        changes.iter().filter(|frame| (first..first + FRAMES_A_SECOND).contains(frame)).count()
    };
    changes.iter().map(within_a_second).max().unwrap_or(0) as f32 / 2.0
}

fn area_levels(path: std::path::PathBuf) -> Vec<f32> {
    let picture = image::open(path).unwrap().to_rgb32f();
    let (width, height) = picture.dimensions();
    let mut levels = vec![0.0; (AREAS * AREAS) as usize];
    for (x, y, pixel) in picture.enumerate_pixels() {
        let [red, green, blue] = pixel.0.map(|channel| channel.powf(2.2));
        levels[(y * AREAS / height * AREAS + x * AREAS / width) as usize] +=
            (0.2126 * red + 0.7152 * green + 0.0722 * blue) * (AREAS * AREAS) as f32
                / (width * height) as f32;
    }
    levels
}

#[test]
fn nothing_in_a_run_flashes_over_three_times_a_second() {
    let strobe: Vec<f32> = (0..48).map(|frame| 0.2 * f32::from(frame % 6 < 3)).collect();
    assert_eq!(most_flashes(&strobe), 4.0);

    let (sandbox, whole_course) = (Sandbox::new(), std::env::var("GRAPNEL_FLASH_COURSE").ok());
    let course = whole_course.as_ref().map_or("--blocks 2".into(), |it| format!("--course {it}"));
    let flight = sandbox.run(&format!("autopilot {course} --out pilot.run --json")).json();
    let seconds =
        if whole_course.is_some() { flight["seconds"].as_f64().unwrap() as usize } else { 5 };
    let times = (0..seconds * FRAMES_A_SECOND)
        .map(|it| format!("{:.3}", it as f32 / FRAMES_A_SECOND as f32));
    let times = times.collect::<Vec<_>>().join(",");
    let flags = "--run pilot.run --size 192x108 --quality low --out {time}.png --json";
    let shot = sandbox.run(&format!("shot {flags} --time {times}")).json();

    let files = shot["files"].as_array().unwrap().iter();
    let frames: Vec<Vec<f32>> =
        files.map(|file| area_levels(sandbox.path(file.as_str().unwrap()))).collect();
    let flashes = |area: usize| most_flashes(&frames.iter().map(|it| it[area]).collect::<Vec<_>>());
    let most = (0..frames[0].len()).map(flashes).fold(0.0, f32::max);
    println!("{course}: at most {most} flashes in a second");
    assert!(most <= 3.0);
}
