//! Finds what the JPEG decoder does not report: a file that is cut short, and a rare coding.

use anyhow::{Result, ensure};

use super::checks::unsupported;

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

/// Fails for a valid JPEG that the decoder would report as a damaged one.
pub fn check_coding(bytes: &[u8]) -> Result<()> {
    for segment in segments(bytes) {
        match *segment {
            [_, 0xc0..=0xc2, _, _, bits, ..] => {
                ensure!(bits != 12, unsupported("12-bit JPEG samples"))
            }
            [_, 0xc3 | 0xc5..=0xc7, ..] => {
                return Err(unsupported("lossless or hierarchical JPEG"));
            }
            [_, 0xc9..=0xcf, ..] => return Err(unsupported("arithmetic JPEG coding")),
            _ => {}
        }
    }
    Ok(())
}

/// Whether a JPEG is complete. The decoder fills a truncated one with grey and reports no error.
///
/// A complete JPEG has an end marker after its first scan. The segments before that scan are
/// skipped, because a thumbnail in one has its own markers. The marker need not be last, because a
/// phone may append a video.
pub fn has_end_marker(bytes: &[u8]) -> bool {
    let scan = segments(bytes).find(|rest| rest.starts_with(&[0xff, START_OF_SCAN]));
    scan.is_some_and(|rest| rest.windows(2).any(|pair| pair == [0xff, END_OF_IMAGE]))
}

/// The rest of the file from the start of each segment, up to and including the first scan.
fn segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = std::iter::successors(bytes.get(2..), |rest| match **rest {
        [0xff, START_OF_SCAN, ..] => None,
        [0xff, 1..=0xfe, high, low, ..] => {
            rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)
        }
        // This byte is padding between segments.
        _ => rest.get(1..),
    });
    starts.filter(|rest| rest.first() == Some(&0xff))
}

#[test]
fn a_jpeg_may_have_a_video_after_its_end_marker_and_a_thumbnails_marker_does_not_count() {
    let mut whole = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(64, 64).write_to(&mut whole, image::ImageFormat::Jpeg).unwrap();
    let (start, rest) = whole.get_ref().split_at(2);
    let thumbnail = [0xff, 0xe1, 0, 6, 0xff, 0xda, 0xff, 0xd9];
    assert!(has_end_marker(&[start, &thumbnail, rest, &[1, 0xff, 0xda, 2]].concat()));
    assert!(!has_end_marker(&[start, &thumbnail, &rest[..rest.len() - 9]].concat()));
}
