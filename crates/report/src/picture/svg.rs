//! A drawing as SVG.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::{
    drawing::{Area, Drawing, Raster, Shape},
    palette::{Colour, PAPER},
    png,
};
use crate::escape::html as escape_html;

/// Cells that make more runs of one colour than this are embedded as an image, which is far smaller.
const MAX_RUNS: usize = 10_000;

/// The distance from the top of a line of text to the foot of its letters.
const BASELINE: usize = 15;

impl Drawing {
    pub(super) fn svg(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", self.svg_element())
    }

    /// The `svg` element alone. It has no ids, so a page may hold any number.
    pub(super) fn svg_element(&self) -> String {
        let Self { width, height, .. } = *self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" \
             font-size=\"15\" shape-rendering=\"crispEdges\"><title>{}</title>",
            escape_html(&self.title)
        );
        if !self.metadata.is_empty() {
            let lines: Vec<String> =
                self.metadata.iter().map(|(_, text)| escape_html(text)).collect();
            svg += &format!("<desc>{}</desc>", lines.join("\n"));
        }
        svg += &rectangle(Area { x: 0, y: 0, width, height }, PAPER);
        for shape in &self.shapes {
            svg += &match shape {
                Shape::Rectangle(area, colour) => rectangle(*area, *colour),
                Shape::Text { x, y, text, colour } => format!(
                    "<text x=\"{x}\" y=\"{}\" fill=\"{}\">{}</text>",
                    y + BASELINE,
                    hex(*colour),
                    escape_html(text)
                ),
                Shape::Raster(raster) => cells(raster),
            };
        }
        svg + "</svg>"
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rectangle(Area { x, y, width, height }: Area, colour: Colour) -> String {
    format!("<path d=\"M{x} {y}h{width}v{height}h-{width}z\" fill=\"{}\"/>", hex(colour))
}

fn cells(raster: &Raster) -> String {
    let Raster { x, y, columns, scale, .. } = *raster;
    let area =
        Area { x, y, width: columns * scale, height: raster.colours.len() / columns * scale };
    let rows = || raster.colours.chunks(columns).map(|row| row.chunk_by(|a, b| a == b));
    if rows().flatten().nth(MAX_RUNS).is_some()
        && let Ok(image) = png::encode(&raster.colours, columns, Vec::new())
    {
        return format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>",
            area.width,
            area.height,
            BASE64_STANDARD.encode(image)
        );
    }
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    for (row, runs) in rows().enumerate() {
        let mut column = 0;
        for run in runs {
            let cells = run.len();
            *paths.entry(run[0]).or_default() += &format!("M{column} {row}h{cells}v1h-{cells}z");
            column += cells;
        }
    }
    // The colour with the longest path is laid under all the others instead.
    let ground =
        paths.iter().max_by_key(|(_, path)| path.len()).map_or(PAPER, |(&colour, _)| colour);
    paths.remove(&ground);
    let path = |(&colour, path)| format!("<path d=\"{path}\" fill=\"{}\"/>", hex(colour));
    let paths: String = paths.iter().map(path).collect();
    let ground = rectangle(area, ground);
    format!("{ground}<g transform=\"translate({x} {y}) scale({scale})\">{paths}</g>")
}
