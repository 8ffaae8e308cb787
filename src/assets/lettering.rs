//! Rasterises words for signs.

use ab_glyph::{Font, FontRef, ScaleFont, VariableFont, point};

use glam::Vec4;

use super::image::Image;

/// The atlas of the shops' words has this many columns and rows, with one word in each cell.
pub const ATLAS_CELLS: [usize; 2] = [2, 16];
pub const MAX_SHOP_WORDS: usize = ATLAS_CELLS[0] * ATLAS_CELLS[1];
const ATLAS_SIDE: usize = 1024;
const WEIGHT: f32 = 780.0;
/// The room between letters, as a fraction of the line's height.
const TRACKING: f32 = 0.06;
/// Longer text is cut short, because it could not be read.
const MAX_LETTERS: usize = 64;

const SHOP_WORDS: &str = "CAFE,DELI,BOOKS,HOTEL,BANK,SHOES,DINER,TAILOR,BISTRO,FRUIT,PRINTS,BARBER,\
    TOOLS,SUSHI,RADIO,OPTICS,Bakery,Laundry,Records,Flowers,PHARMACY,Noodles,CYCLES,Pizzeria,\
    CAMERAS,Tea Room,ANTIQUES,Grocer,GALLERY,Toys,LOCKSMITH,Ice Cream";

/// What billboards and painted walls advertise: a made-up brand, and its slogan.
const BRANDS: [[&str; 2]; 16] = [
    ["Fizzo", "Ice cold since 1924"],
    ["NORTHLINE", "Every stop, on time"],
    ["Marlowe's", "The tea of the town"],
    ["VOLTA", "Batteries that last"],
    ["Bluebird", "Fly direct to the sun"],
    ["HARBOUR FM", "Your city, all night"],
    ["Old Quay", "Roasted by the river"],
    ["APEX", "Shoes made for heights"],
    ["Lumen", "See it in a new light"],
    ["THE COURIER", "First with the news"],
    ["Pickwick", "Soap for every home"],
    ["ORBIT 9", "In cinemas this Friday"],
    ["Solara", "Summer in a bottle"],
    ["IRONSIDE", "Rope, chain and cable"],
    ["Bellamy", "Fine hats and gloves"],
    ["ZEST", "Squeezed this morning"],
];

/// The coverage of `words`, or of the built-in words if there are none, repeated to fill the atlas.
///
/// The first channel has them written across. The second has them written downwards, in a grid whose
/// rows and columns are swapped. The third has the brands, and the fourth their slogans.
pub fn shop_atlas(words: &[String]) -> Image<Vec4> {
    let words: Vec<&str> = match words {
        [] => SHOP_WORDS.split(',').collect(),
        words => words.iter().map(String::as_str).take(MAX_SHOP_WORDS).collect(),
    };
    let [width, height] = ATLAS_CELLS.map(|count| ATLAS_SIDE / count);
    let cell = |text: &str, index: usize| line_in(varied_font(text, index), text, width, height);
    let across: Vec<_> = words.iter().enumerate().map(|(index, word)| cell(word, index)).collect();
    let down: Vec<_> = words.iter().map(|word| column(word, height, width)).collect();
    let brands: Vec<_> = BRANDS
        .iter()
        .enumerate()
        .map(|(index, it)| [cell(it[0], index), cell(it[1], index + 2)])
        .collect();
    Image::from_fn(ATLAS_SIDE, ATLAS_SIDE, |x, y| {
        let wide_cell = y / height * ATLAS_CELLS[0] + x / width;
        let tall_cell = y / width * ATLAS_CELLS[1] + x / height;
        let [word, brand, slogan] = [
            &across[wide_cell % words.len()],
            &brands[wide_cell % BRANDS.len()][0],
            &brands[wide_cell % BRANDS.len()][1],
        ]
        .map(|it| it.at(x % width, y % height));
        Vec4::new(word, down[tall_cell % words.len()].at(x % height, y % width), brand, slogan)
    })
}

/// The coverage of the capitals of `text`, one above another, stretched to fill the height.
fn column(text: &str, width: usize, height: usize) -> Image<f32> {
    let capitals = text.to_uppercase();
    let glyphs: Vec<_> = letters(&capitals).map(|it| line(&it.to_string(), width, width)).collect();
    Image::from_uv(width, height, |uv| {
        let place = uv.y * glyphs.len() as f32;
        glyphs.get(place as usize).map_or(0.0, |glyph| glyph.sample(uv.with_y(place.fract())))
    })
}

/// The coverage of one line of `text`, centred, and shrunk if it is too wide.
pub fn line(text: &str, width: usize, height: usize) -> Image<f32> {
    line_in(font(), text, width, height)
}

fn line_in(font: FontRef, text: &str, width: usize, height: usize) -> Image<f32> {
    let aspect = aspect_in(&font, text);
    let (width_px, height_px) = (width as f32, height as f32);
    let scale = height_px.min(0.96 * width_px / aspect);
    let (font, mut image) = (font.into_scaled(scale), Image::from_fn(width, height, |_, _| 0.0));
    let mut pen = (width_px - scale * (aspect - TRACKING)) / 2.0;
    let baseline = (height_px + font.ascent() + font.descent()) / 2.0;
    for letter in letters(text) {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position = point(pen, baseline);
        pen += font.h_advance(glyph.id) + TRACKING * scale;
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let (x, y) = (corner.x + x as f32, corner.y + y as f32);
            if (0.0..width_px).contains(&x) && (0.0..height_px).contains(&y) {
                let pixel: &mut f32 = &mut image.pixels[y as usize * width + x as usize];
                *pixel = (*pixel + coverage).min(1.0);
            }
        });
    }
    image
}

/// The width of a line of `text` over its height.
pub fn aspect(text: &str) -> f32 {
    aspect_in(&font(), text)
}

fn aspect_in(font: &FontRef, text: &str) -> f32 {
    let font = font.as_scaled(1.0);
    letters(text).map(|letter| font.h_advance(font.glyph_id(letter)) + TRACKING).sum()
}

/// The first letter of `text` that the font cannot draw.
pub fn missing_letter(text: &str) -> Option<char> {
    let font = font();
    letters(text).find(|&letter| font.glyph_id(letter).0 == 0)
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_LETTERS)
}

/// One of five fonts, by turns. It is the plain one if the other lacks a letter of `text`.
fn varied_font(text: &str, index: usize) -> FontRef<'static> {
    let others = [
        dejavu::serif::bold_italic(),
        dejavu::sans_condensed::bold_oblique(),
        dejavu::serif_condensed::bold(),
        dejavu::sans_mono::bold(),
    ];
    let other = others
        .get(index % (others.len() + 1))
        .and_then(|bytes| FontRef::try_from_slice(bytes).ok());
    other
        .filter(|font| letters(text).all(|letter| font.glyph_id(letter).0 != 0))
        .unwrap_or_else(font)
}

fn font() -> FontRef<'static> {
    let mut font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE)
        .expect("the font is compiled in");
    font.set_variation(b"wght", WEIGHT);
    font
}
