//! Opens Radiance pictures under any signature and in all eight orientations. The `image` crate
//! decodes only one of each, so it is given a rewritten header.

use std::io::{Cursor, Read};

use anyhow::Result;
use image::ImageDecoder;
use image::codecs::hdr::HdrDecoder;

use super::checks::damaged;
use super::samples::{Orientation, describe};

/// The name of the program that wrote the file follows this, as in `#?RADIANCE` or `#?RGBE`.
pub const MAGIC: &[u8] = b"#?";

pub fn open(bytes: &[u8]) -> Result<(Box<dyn ImageDecoder + '_>, Orientation)> {
    let no_size = || damaged("its header gives no size");
    let header_length = bytes.windows(2).position(|pair| pair == b"\n\n").ok_or_else(no_size)? + 2;
    let (header, rest) = bytes.split_at(header_length);
    let line_length = rest.iter().position(|&byte| byte == b'\n').ok_or_else(no_size)? + 1;
    let (line, pixels) = rest.split_at(line_length);

    let line = String::from_utf8_lossy(line);
    let words: Vec<&str> = line.split_whitespace().take(5).collect();
    let [row_axis, rows, column_axis, columns] = words[..] else { return Err(no_size()) };
    let is_transposed = row_axis.ends_with('X');
    let (x, y) = if is_transposed { (row_axis, column_axis) } else { (column_axis, row_axis) };
    if !matches!((x, y), ("+X" | "-X", "+Y" | "-Y")) {
        return Err(no_size());
    }
    let usual_line = Cursor::new(format!("-Y {rows} +X {columns}\n"));
    let decoder =
        HdrDecoder::new_nonstrict(header.chain(usual_line).chain(pixels)).map_err(describe)?;
    Ok((Box::new(decoder), Orientation { is_transposed, flips_x: x == "-X", flips_y: y == "+Y" }))
}
