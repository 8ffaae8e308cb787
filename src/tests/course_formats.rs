//! Tests that a course survives its file, its code and a run, and that bad ones are refused.

use std::path::Path;

use crate::city::{CourseData, Slot};
use crate::files::TomlFile;
use crate::math::Random;
use crate::records::{UserCourse, course_code, course_text, read_course_code};
use crate::tests::gameplay::CITY;

const SAMPLE: &str = include_str!("../../tests/cases/drop.toml");

fn parse(text: &str) -> anyhow::Result<CourseData> {
    let path = Path::new("a.toml");
    UserCourse::parse(TomlFile::from_bytes(path, text.as_bytes()), path).map(|course| course.data)
}

#[test]
fn every_built_in_course_comes_back_whole_from_its_file_and_its_code() {
    let built_in = (0..24).map(|index| CITY.numbered(index).data.clone().rounded());
    let mut awkward = parse(SAMPLE).unwrap();
    (awkward.name, awkward.city.seed) = ("\"Zoë\" <b>\\n ''' # [[ring]] 桥".into(), u64::MAX);
    for course in built_in.chain([awkward]) {
        assert_eq!(parse(&course_text(&course)).unwrap(), course);
        assert_eq!(read_course_code(&course_code(&course)).unwrap(), course);
    }
}

#[test]
fn rounding_twice_changes_nothing() {
    let (mut course, mut random) = (parse(SAMPLE).unwrap(), Random::new(0, "rounding", 0));
    for _ in 0..2000 {
        let ring = &mut course.rings[0];
        (ring.normal, ring.center) = (random.direction(), random.direction() * 3000.0);
        ring.radius = random.between(1.0, 40.0);
        course = course.rounded();
        assert_eq!(course.clone().rounded(), course);
    }
}

#[test]
fn only_what_affects_a_run_changes_a_courses_identity() {
    let identity = |from: &str, to: &str| parse(&SAMPLE.replacen(from, to, 1)).unwrap().identity();
    let own = identity("", "");
    // Stored runs are filed under this number, so it must never change.
    assert_eq!(Slot::Custom(own).to_string(), "ee00aa5a25de1080");
    let same = [
        ("Drop", "Fall"),
        ("dusk", "noon"),
        ("[[18, 270", "[[19, 270"),
        ("[0, 1, 0]", "[0, 7, 0]"),
    ];
    assert!(same.iter().all(|(from, to)| identity(from, to) == own));
    let other = [
        ("= 25", "= 24"),
        ("false", "true"),
        ("= 35", "= 36"),
        ("325", "326"),
        ("sag = 2", "sag = 3"),
        ("width = 2", "width = 1"),
        ("300", "301"),
    ];
    assert!(other.iter().all(|(from, to)| identity(from, to) != own));
}

#[test]
fn a_code_is_found_among_words_and_across_lines_but_never_when_it_is_cut_or_changed() {
    let course = parse(SAMPLE).unwrap();
    let code = course_code(&course);
    let (front, back) = code.split_at(60);
    assert_eq!(
        read_course_code(&format!("Try GRAPNEL! `{front}\r\n> {back}`. Good luck")).unwrap(),
        course
    );
    for length in "GRAPNEL1-".len()..code.len() {
        let changed = format!(
            "{}{}{}",
            &code[..length],
            if &code[length..=length] == "A" { "g" } else { "A" },
            &code[length + 1..]
        );
        for bad in [&code[..length], &changed] {
            assert!(
                read_course_code(bad).unwrap_err().to_string().contains("cut short or damaged")
            );
        }
    }
    assert!(
        read_course_code(&code.replace("GRAPNEL1", "GRAPNEL2"))
            .unwrap_err()
            .to_string()
            .contains("newer")
    );
    assert!(read_course_code("hello").unwrap_err().to_string().contains("not a course code"));
}

#[test]
fn a_code_cannot_carry_what_a_file_may_not() {
    let mut course = parse(SAMPLE).unwrap();
    course.name = "a\u{1b}[31m\u{202e}\nb".into();
    assert_eq!(read_course_code(&course_code(&course)).unwrap().name, "a[31mb");
    course.rings[1].normal = glam::DVec3::ZERO;
    assert!(
        read_course_code(&course_code(&course))
            .unwrap_err()
            .to_string()
            .contains("ring 2 has a zero normal")
    );
}
