//! A drawing as PNG. The font is built in, so the bytes are the same on every machine.

use std::io::{Error, Result};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::{
    drawing::{Area, Drawing, LETTER_WIDTH, Raster, Shape},
    palette::{Colour, PAPER},
};

impl Drawing {
    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let mut canvas =
            Canvas { width: self.width, pixels: vec![PAPER; self.width * self.height] };
        for shape in &self.shapes {
            match shape {
                Shape::Rectangle(area, colour) => canvas.fill(*area, *colour),
                Shape::Text(line) => canvas.write(line.left(), line.y, &line.text, line.colour),
                &Shape::Raster(Raster { x, y, columns, scale, ref colours }) => {
                    for (cell, &colour) in colours.iter().enumerate() {
                        let x = x + cell % columns * scale;
                        let y = y + cell / columns * scale;
                        canvas.fill(Area { x, y, width: scale, height: scale }, colour);
                    }
                }
            }
        }
        let metadata = [&[("Title", self.title.clone())], &self.metadata[..]].concat();
        encode(&canvas.pixels, self.width, metadata)
    }
}

/// The file for rows of `width` pixels.
pub(super) fn encode(
    pixels: &[Colour],
    width: usize,
    metadata: Vec<(&str, String)>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let side = |pixels: usize| u32::try_from(pixels).map_err(Error::other);
    let mut encoder = png::Encoder::new(&mut bytes, side(width)?, side(pixels.len() / width)?);
    encoder.set_color(png::ColorType::Rgb);
    for (keyword, text) in metadata {
        // More programs show a plain text chunk, but it cannot hold Unicode.
        if text.is_ascii() {
            encoder.add_text_chunk(keyword.to_owned(), text)?;
        } else {
            encoder.add_itxt_chunk(keyword.to_owned(), text)?;
        }
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// Lays `colour` over a pixel, if that is on the canvas.
    fn blend(&mut self, x: usize, y: usize, colour: Colour, opacity: u8) {
        let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| x < self.width) else {
            return;
        };
        let opacity = u16::from(opacity);
        for (under, over) in pixel.iter_mut().zip(colour) {
            let mixed = (u16::from(over) * opacity + u16::from(*under) * (255 - opacity)) / 255;
            *under = mixed.try_into().unwrap_or(u8::MAX);
        }
    }

    fn fill(&mut self, area: Area, colour: Colour) {
        for y in area.y..area.y + area.height {
            (area.x..area.x + area.width).for_each(|x| self.blend(x, y, colour, u8::MAX));
        }
    }

    fn write(&mut self, left: usize, top: usize, text: &str, colour: Colour) {
        let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
        for (left, letter) in (left..).step_by(LETTER_WIDTH).zip(text.chars()) {
            let Some(glyph) = glyph(letter).or_else(|| glyph('?')) else { continue };
            for (y, row) in (top..).zip(glyph.rows()) {
                (left..).zip(row).for_each(|(x, &opacity)| self.blend(x, y, colour, opacity));
            }
        }
    }
}
