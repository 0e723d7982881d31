//! A drawing as PDF, for a paper. Its labels are mathematics, in the fonts that every reader has.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::{
    drawing::{Align, Area, BASELINE, Drawing, Raster, Runs, Shape, Text},
    palette::Colour,
    typeset::{self, Style},
};

/// The points to a pixel, at which the letters have about 10 points.
const POINTS: f32 = 0.6;

/// The longest side of a page that readers accept, in points.
const LONGEST_SIDE: f32 = 14_400.0;

const ROMAN: Name<'static> = Name(b"Times-Roman");
const ITALIC: Name<'static> = Name(b"Times-Italic");
const TYPEWRITER: Name<'static> = Name(b"Courier");

/// Sizes in pixels. The typewriter's letters are then as wide as those of the layout.
const TYPEWRITER_SIZE: f32 = 15.0;
const TEXT_SIZE: f32 = 17.0;
const SUBSCRIPT_SIZE: f32 = 12.0;
const SUBSCRIPT_DROP: f32 = 3.5;

const COMPRESSION: u8 = 6;

/// A file with its one page, which is drawn from the top left as the drawing is.
struct Sheet {
    pdf: Pdf,
    content: Content,
    next_id: Ref,
    images: Vec<(String, Ref)>,
}

impl Drawing {
    pub(super) fn pdf(&self) -> Vec<u8> {
        let points = POINTS.min(LONGEST_SIDE / self.width.max(self.height) as f32);
        let page = Rect::new(0.0, 0.0, self.width as f32 * points, self.height as f32 * points);
        let mut sheet = Sheet {
            pdf: Pdf::new(),
            content: Content::new(),
            next_id: Ref::new(1),
            images: Vec::new(),
        };
        // pdfTeX warns of a figure whose version is above that of its own output.
        sheet.pdf.set_version(1, 4);
        sheet.content.transform([points, 0.0, 0.0, -points, 0.0, page.y2]);
        for shape in &self.shapes {
            match shape {
                Shape::Rectangle(area, colour) => sheet.fill(&[*area], *colour),
                Shape::Text(line) => sheet.write(line),
                Shape::Raster(raster) => sheet.cells(raster),
            }
        }
        let mut info = sheet.pdf.document_info(sheet.next_id.bump());
        info.title(TextStr(&self.title));
        for (keyword, text) in &self.metadata {
            info.pair(Name(keyword.as_bytes()), TextStr(text));
        }
        info.finish();
        sheet.finish(page)
    }
}

impl Sheet {
    fn set_colour(&mut self, colour: Colour) {
        let [red, green, blue] = colour.map(|part| f32::from(part) / 255.0);
        self.content.set_fill_rgb(red, green, blue);
    }

    fn fill(&mut self, areas: &[Area], colour: Colour) {
        self.set_colour(colour);
        for area in areas {
            self.content.rect(area.x as f32, area.y as f32, area.width as f32, area.height as f32);
        }
        self.content.fill_nonzero();
    }

    fn cells(&mut self, raster: &Raster) {
        let area = raster.area();
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|n| n as f32);
        self.content.save_state();
        if let Some(Runs { ground, others }) = raster.runs() {
            self.fill(&[area], ground);
            let scale = raster.scale as f32;
            self.content.transform([scale, 0.0, 0.0, scale, x, y]);
            others.into_iter().for_each(|(colour, runs)| self.fill(&runs, colour));
        } else {
            let name = self.add_image(raster);
            self.content.transform([width, 0.0, 0.0, -height, x, y + height]);
            self.content.x_object(Name(name.as_bytes()));
        }
        self.content.restore_state();
    }

    /// Gives the name by which the page knows it.
    fn add_image(&mut self, raster: &Raster) -> String {
        let side = |cells: usize| i32::try_from(cells).expect("a raster is far below 2^31 a side");
        let (name, id) = (format!("Cells{}", self.images.len()), self.next_id.bump());
        let samples = compress_to_vec_zlib(raster.colours.as_flattened(), COMPRESSION);
        let mut image = self.pdf.image_xobject(id, &samples);
        image.width(side(raster.columns)).height(side(raster.rows())).bits_per_component(8);
        image.color_space().device_rgb();
        image.filter(Filter::FlateDecode);
        self.images.push((name.clone(), id));
        name
    }

    fn write(&mut self, line: &Text) {
        let size = |style| if style == Style::Subscript { SUBSCRIPT_SIZE } else { TEXT_SIZE };
        let letters = typeset::letters(&line.text);
        let advance = |&(style, code): &(Style, u8)| size(style) * f32::from(typeset::width(code));
        let width = letters.iter().map(advance).sum::<f32>() / 1000.0;
        let left = line.x as f32
            - match line.align {
                Align::Start => 0.0,
                Align::Middle => width / 2.0,
                Align::End => width,
            };
        self.set_colour(line.colour);
        let content = self.content.begin_text();
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, (line.y + BASELINE) as f32]);
        if line.is_typed {
            content.set_font(TYPEWRITER, TYPEWRITER_SIZE).set_rise(0.0);
            content.show(Str(&typeset::latin_1(&line.text)));
        } else {
            for run in letters.chunk_by(|a, b| a.0 == b.0) {
                let style = run[0].0;
                content.set_font(if style == Style::Italic { ITALIC } else { ROMAN }, size(style));
                content.set_rise(if style == Style::Subscript { -SUBSCRIPT_DROP } else { 0.0 });
                content.show(Str(&run.iter().map(|letter| letter.1).collect::<Vec<_>>()));
            }
        }
        content.end_text();
    }

    fn finish(self, size: Rect) -> Vec<u8> {
        let Self { mut pdf, content, mut next_id, images } = self;
        let [catalog, tree, page_id, contents] = [(); 4].map(|()| next_id.bump());
        let fonts = [ROMAN, ITALIC, TYPEWRITER].map(|name| (name, next_id.bump()));
        for (name, id) in fonts {
            let mut font = pdf.type1_font(id);
            let mut encoding = font.base_font(name).encoding_custom();
            encoding.base_encoding(Name(b"WinAnsiEncoding"));
            encoding.differences().consecutive(typeset::MINUS, [Name(b"minus")]);
        }
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids([page_id]).count(1);
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(size).contents(contents);
        let mut resources = page.resources();
        resources.fonts().pairs(fonts);
        resources.x_objects().pairs(images.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        resources.finish();
        page.finish();
        let content = compress_to_vec_zlib(&content.finish(), COMPRESSION);
        pdf.stream(contents, &content).filter(Filter::FlateDecode);
        pdf.finish()
    }
}
