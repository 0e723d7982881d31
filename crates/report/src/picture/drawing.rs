//! The few shapes that every picture is made of, placed in pixels from the top left.

use std::collections::BTreeMap;

use super::palette::{Colour, FAINT_INK, INK, PAPER};

/// Text is laid out as monospaced and of one size. A format with another font keeps within that.
pub(super) const LETTER_WIDTH: usize = 9;
pub(super) const LINE_HEIGHT: usize = 20;

/// The distance from the top of a line of text to the foot of its letters.
pub(super) const BASELINE: usize = 15;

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
    Text(Text),
    Raster(Raster),
}

/// One line.
pub(super) struct Text {
    pub x: usize,
    /// Its top.
    pub y: usize,
    /// Which point of it is at `x`.
    pub align: Align,
    pub text: String,
    pub colour: Colour,
    /// Whether it was typed by the user, and so is not to be set as mathematics.
    pub is_typed: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

impl Text {
    /// Where it starts, if it is monospaced.
    pub(super) fn left(&self) -> usize {
        self.x.saturating_sub(match self.align {
            Align::Start => 0,
            Align::Middle => text_width(&self.text) / 2,
            Align::End => text_width(&self.text),
        })
    }
}

/// Square cells of `scale` pixels, the top row first.
pub(super) struct Raster {
    pub x: usize,
    pub y: usize,
    pub columns: usize,
    pub scale: usize,
    pub colours: Vec<Colour>,
}

/// Cells that make more runs of one colour than this are written as an image, which is far smaller.
const MAX_RUNS: usize = 10_000;

/// The cells of a raster as shapes: a ground, and on it the runs of each other colour, in cells.
pub(super) struct Runs {
    pub ground: Colour,
    pub others: BTreeMap<Colour, Vec<Area>>,
}

impl Raster {
    pub(super) fn rows(&self) -> usize {
        self.colours.len() / self.columns
    }

    pub(super) fn area(&self) -> Area {
        let Self { x, y, columns, scale, .. } = *self;
        Area { x, y, width: columns * scale, height: self.rows() * scale }
    }

    /// Its runs, unless they are too many.
    pub(super) fn runs(&self) -> Option<Runs> {
        let rows = || self.colours.chunks(self.columns).map(|row| row.chunk_by(|a, b| a == b));
        if rows().flatten().nth(MAX_RUNS).is_some() {
            return None;
        }
        let mut others: BTreeMap<Colour, Vec<Area>> = BTreeMap::new();
        for (y, runs) in rows().enumerate() {
            let mut x = 0;
            for run in runs {
                others.entry(run[0]).or_default().push(Area { x, y, width: run.len(), height: 1 });
                x += run.len();
            }
        }
        let commonest = others.iter().max_by_key(|(_, runs)| runs.len());
        let ground = commonest.map_or(PAPER, |(&colour, _)| colour);
        others.remove(&ground);
        Some(Runs { ground, others })
    }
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
        drawing.paragraph(title, INK, false);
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
        self.aligned(Align::Start, x, y, text.into(), colour);
    }

    pub(super) fn aligned(
        &mut self,
        align: Align,
        x: usize,
        y: usize,
        text: String,
        colour: Colour,
    ) {
        self.shapes.push(Shape::Text(Text { x, y, align, text, colour, is_typed: false }));
    }

    /// Adds a paragraph that holds what the user typed.
    pub(super) fn quotation(&mut self, text: &str, colour: Colour) {
        self.paragraph(text, colour, true);
    }

    /// Adds wrapped text at the foot. A long formula is cut short, so that it cannot swamp the picture.
    fn paragraph(&mut self, text: &str, colour: Colour, is_typed: bool) {
        const MAX_LINES: usize = 4;
        let letters = (self.width - 2 * MARGIN) / LETTER_WIDTH;
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A name stays on the line of its value.
        let text = text.replace(" = ", "\u{a0}=\u{a0}");
        let options =
            textwrap::Options::new(letters).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&text, options);
        for (at, line) in lines.iter().enumerate().take(MAX_LINES) {
            let line = line.replace('\u{a0}', " ");
            let text = if at + 1 == MAX_LINES && lines.len() > MAX_LINES {
                line.chars().take(letters - 3).chain("...".chars()).collect()
            } else {
                line
            };
            let (x, y, align) = (MARGIN, self.height, Align::Start);
            self.shapes.push(Shape::Text(Text { x, y, align, text, colour, is_typed }));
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
