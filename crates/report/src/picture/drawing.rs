//! The few shapes that every picture is made of, placed in pixels from the top left.

use moore_nim::slice::Size;

use super::palette::{Colour, FAINT_INK, INK};

/// All text is monospaced and of one size, so a layout is the same in every format.
pub(super) const LETTER_WIDTH: usize = 9;
pub(super) const LINE_HEIGHT: usize = 20;

pub(super) const MARGIN: usize = 12;

/// The side of a legend's patch of colour.
const SWATCH: usize = 14;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub(super) enum Shape {
    Rectangle(Area, Colour),
    /// One line, by its top left corner.
    Text {
        x: usize,
        y: usize,
        text: String,
        colour: Colour,
    },
    Raster(Raster),
}

/// Square cells of `scale` pixels, the top row first.
pub(super) struct Raster {
    pub x: usize,
    pub y: usize,
    pub columns: usize,
    pub scale: usize,
    pub colours: Vec<Colour>,
}

/// A picture of a set width, which is built from the top down.
pub(super) struct Drawing {
    pub(super) width: usize,
    /// How far down it has been filled.
    pub(super) height: usize,
    pub(super) shapes: Vec<Shape>,
    pub(super) title: String,
    /// Text that the file carries in full, by its PNG keyword.
    pub(super) metadata: Vec<(&'static str, String)>,
}

pub(super) fn text_width(text: &str) -> usize {
    text.chars().count() * LETTER_WIDTH
}

impl Drawing {
    /// A drawing with only its title.
    pub(super) fn new(width: usize, title: &str) -> Self {
        let mut drawing = Self::blank(width, title);
        drawing.paragraph(title, INK);
        drawing
    }

    /// A drawing whose title is only in its metadata.
    pub(super) fn blank(width: usize, title: &str) -> Self {
        Self {
            width,
            height: MARGIN,
            shapes: Vec::new(),
            title: title.to_owned(),
            metadata: Vec::new(),
        }
    }

    /// The memory of the colours of a slice, in a list that doubles as it grows.
    pub(super) fn raster_bytes(size: Size) -> u64 {
        3 * (size_of::<Colour>() * size.width * size.height) as u64
    }

    /// The most memory that writing the picture takes: its pixels, their compressed copy as it grows,
    /// and the compressor.
    pub(super) fn encoding_bytes(&self) -> u64 {
        const COMPRESSOR: u64 = 512 << 10;
        4 * (self.width * self.height) as u64 + COMPRESSOR
    }

    pub(super) fn rectangle(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Rectangle(area, colour));
    }

    /// A border of one pixel around `area`, to be drawn before what fills it.
    pub(super) fn frame(&mut self, Area { x, y, width, height }: Area) {
        let around = Area { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
        self.rectangle(around, FAINT_INK);
    }

    pub(super) fn text(&mut self, x: usize, y: usize, text: impl Into<String>, colour: Colour) {
        self.shapes.push(Shape::Text { x, y, text: text.into(), colour });
    }

    /// Adds wrapped text at the foot. A long formula is cut short, so that it cannot swamp the picture.
    pub(super) fn paragraph(&mut self, text: &str, colour: Colour) {
        const MAX_LINES: usize = 4;
        let letters = (self.width - 2 * MARGIN) / LETTER_WIDTH;
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let options =
            textwrap::Options::new(letters).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&text, options);
        for (at, line) in lines.iter().enumerate().take(MAX_LINES) {
            let line = if at + 1 == MAX_LINES && lines.len() > MAX_LINES {
                line.chars().take(letters - 3).chain("...".chars()).collect()
            } else {
                line.to_string()
            };
            self.text(MARGIN, self.height, line, colour);
            self.height += LINE_HEIGHT;
        }
    }

    /// Adds labelled patches of colour at the foot, on as many lines as they need.
    pub(super) fn legend(&mut self, entries: impl IntoIterator<Item = (Colour, String)>) {
        let mut x = MARGIN;
        for (colour, label) in entries {
            let width = SWATCH + 6 + text_width(&label);
            if x > MARGIN && x + width + MARGIN > self.width {
                x = MARGIN;
                self.height += LINE_HEIGHT;
            }
            let swatch = Area { x: x + 1, y: self.height + 3, width: SWATCH, height: SWATCH };
            self.frame(swatch);
            self.rectangle(swatch, colour);
            self.text(x + SWATCH + 6, self.height, label, INK);
            x += width + 2 * LETTER_WIDTH;
        }
        if x > MARGIN {
            self.height += LINE_HEIGHT;
        }
    }
}
