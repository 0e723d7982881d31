//! A drawing as SVG.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::{
    drawing::{Area, BASELINE, Drawing, Raster, Runs, Shape},
    palette::{Colour, PAPER},
    png,
};
use crate::escape::html as escape_html;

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
                Shape::Text(line) => format!(
                    "<text x=\"{}\" y=\"{}\" fill=\"{}\">{}</text>",
                    line.left(),
                    line.y + BASELINE,
                    hex(line.colour),
                    escape_html(&line.text)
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

fn outline(Area { x, y, width, height }: Area) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

fn path(outlines: &str, colour: Colour) -> String {
    format!("<path d=\"{outlines}\" fill=\"{}\"/>", hex(colour))
}

fn rectangle(area: Area, colour: Colour) -> String {
    path(&outline(area), colour)
}

fn cells(raster: &Raster) -> String {
    let area @ Area { x, y, width, height } = raster.area();
    let Some(Runs { ground, others }) = raster.runs() else {
        let image = png::encode(&raster.colours, raster.columns, Vec::new());
        return format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>",
            BASE64_STANDARD
                .encode(image.expect("a raster has cells, and is far below 2^32 a side"))
        );
    };
    let filled = |(colour, runs): (Colour, Vec<Area>)| {
        path(&runs.into_iter().map(outline).collect::<String>(), colour)
    };
    let paths: String = others.into_iter().map(filled).collect();
    let (ground, scale) = (rectangle(area, ground), raster.scale);
    format!("{ground}<g transform=\"translate({x} {y}) scale({scale})\">{paths}</g>")
}
