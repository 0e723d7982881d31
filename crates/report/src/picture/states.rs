//! The states of an automaton in a row, with arrows between them, as SVG and as LaTeX.
//!
//! An arrow to a later state arches above the row. Any other passes below it.

use crate::{escape::escaped, format::Format};

/// With more states or arrows than these, a drawing is no help.
const MOST_STATES: usize = 7;
const MOST_ARROWS: usize = 16;

/// Lengths are in points, with `y` upward from the row.
const RADIUS: f64 = 12.0;
const INNER_RADIUS: f64 = 9.5;
const WIDTH: f64 = 340.0;
const WIDEST_SPACING: f64 = 110.0;
const LOOP_DEPTH: f64 = 30.0;
const LABEL_HEIGHT: f64 = 12.0;

/// The pixels to a point on a page of HTML, which shows figures a little reduced.
const PIXELS: f64 = 2.0;

type Point = [f64; 2];

/// A quadratic Bézier curve: its start, its control point and its end.
type Curve = [Point; 3];

pub(crate) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

pub(crate) struct StateDrawing {
    circles: Vec<(Point, f64)>,
    curves: Vec<Curve>,
    /// Each by its middle.
    labels: Vec<(Point, String)>,
    width: f64,
    /// The least and the greatest `y`.
    extent: [f64; 2],
    pub caption: String,
}

impl StateDrawing {
    /// Each state has its name, and says whether its circle is double. The first is the start.
    pub(crate) fn new(
        states: Vec<(String, bool)>,
        arrows: Vec<Arrow>,
        caption: String,
    ) -> Option<Self> {
        if states.len() > MOST_STATES || arrows.len() > MOST_ARROWS {
            return None;
        }
        let spacing = (WIDTH / states.len() as f64).min(WIDEST_SPACING);
        let x = |state: usize| 2.0 * RADIUS + spacing * (state as f64 + 0.35);
        let mut drawing = Self {
            circles: Vec::new(),
            curves: Vec::new(),
            labels: Vec::new(),
            width: 2.0 * x(0) + spacing * (states.len() - 1) as f64,
            extent: [-RADIUS - 2.0, RADIUS + 2.0],
            caption,
        };
        drawing.arrow([-3.0, -2.0, -1.0].map(|radii| [x(0) + radii * RADIUS, 0.0]));
        for (state, (name, is_double)) in states.into_iter().enumerate() {
            let centre = [x(state), 0.0];
            drawing.circles.push((centre, RADIUS));
            drawing.circles.extend(is_double.then_some((centre, INNER_RADIUS)));
            drawing.labels.push((centre, name));
        }
        for Arrow { from, to, label } in arrows {
            let span = from.abs_diff(to) as f64;
            let apex = match from.cmp(&to) {
                std::cmp::Ordering::Equal => drawing.circuit(x(from)),
                std::cmp::Ordering::Less => drawing.arch(x(from), x(to), 22.0 * span - 8.0),
                // Between neighbours it stays above their loops, and else it passes below them.
                _ if from == to + 1 => drawing.arch(x(from), x(to), -9.0),
                _ => drawing.arch(x(from), x(to), -LOOP_DEPTH - 16.0 * span),
            };
            let y = apex[1] + LABEL_HEIGHT.copysign(apex[1]) / 2.0;
            let [least, greatest] = drawing.extent;
            drawing.extent = [least.min(y - LABEL_HEIGHT), greatest.max(y + LABEL_HEIGHT)];
            drawing.labels.push(([apex[0], y], label));
        }
        Some(drawing)
    }

    /// Adds a curve with a head at its end.
    fn arrow(&mut self, curve: Curve) {
        let [_, control, end] = curve;
        self.curves.push(curve);
        for turn in [-0.4, 0.4] {
            let angle = bearing(end, control) + turn;
            self.curves.push([end, beyond(end, angle, 3.0), beyond(end, angle, 6.0)]);
        }
    }

    /// Adds an arrow between two states that reaches about `height`, and gives its apex.
    fn arch(&mut self, from: f64, to: f64, height: f64) -> Point {
        let control = [f64::midpoint(from, to), 2.0 * height];
        let [start, end] = [from, to].map(|x| beyond([x, 0.0], bearing([x, 0.0], control), RADIUS));
        self.arrow([start, control, end]);
        [control[0], f64::midpoint(start[1], control[1])]
    }

    /// Adds a loop below a state, and gives its apex.
    fn circuit(&mut self, x: f64) -> Point {
        let apex = [x, -LOOP_DEPTH];
        let side = |sign: f64| ([x + sign * 5.0, -10.9], [x + sign * 14.0, -LOOP_DEPTH]);
        let ((start, left), (end, right)) = (side(-1.0), side(1.0));
        self.curves.push([start, left, apex]);
        self.arrow([apex, right, end]);
        apex
    }

    /// The `svg` element.
    pub(crate) fn svg(&self) -> String {
        let (width, [least, greatest]) = (self.width, self.extent);
        let height = greatest - least;
        let place = |[x, y]: Point| format!("{x:.1} {:.1}", greatest - y);
        let curve = |&[start, control, end]: &Curve| {
            format!("M{}Q{} {}", place(start), place(control), place(end))
        };
        let circle = |([x, y], radius): &(Point, f64)| {
            format!("<circle cx=\"{x:.1}\" cy=\"{:.1}\" r=\"{radius}\"/>", greatest - y)
        };
        let label = |([x, y], text): &(Point, String)| {
            let text = escaped(text, Format::Html);
            format!("<text x=\"{x:.1}\" y=\"{:.1}\">{text}</text>", greatest - y + 3.0)
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{:.0}\" height=\"{:.0}\" \
             viewBox=\"0 0 {width:.1} {height:.1}\" font-size=\"9\" text-anchor=\"middle\" fill=\"#222\">\
             <title>The states</title><g fill=\"none\" stroke=\"#222\" stroke-width=\"0.7\">\
             <path d=\"{}\"/>{}</g>{}</svg>",
            width * PIXELS,
            height * PIXELS,
            self.curves.iter().map(curve).collect::<String>(),
            self.circles.iter().map(circle).collect::<String>(),
            self.labels.iter().map(label).collect::<String>(),
        )
    }

    /// A `picture` with its caption, which needs no package.
    pub(crate) fn latex(&self) -> String {
        let [least, greatest] = self.extent;
        let place = |&[x, y]: &Point| format!("({x:.1},{:.1})", y - least);
        let mut lines = vec![
            r"\begin{center}\footnotesize\setlength{\unitlength}{1pt}".to_owned(),
            format!(r"\begin{{picture}}({:.1},{:.1})", self.width, greatest - least),
        ];
        for (centre, radius) in &self.circles {
            lines.push(format!(r"\put{}{{\circle{{{}}}}}", place(centre), 2.0 * radius));
        }
        for curve in &self.curves {
            lines.push(format!(r"\qbezier{}", curve.iter().map(place).collect::<String>()));
        }
        for (middle, text) in &self.labels {
            let text = escaped(text, Format::Latex);
            lines.push(format!(r"\put{}{{\makebox(0,0){{{text}}}}}", place(middle)));
        }
        lines.push(r"\end{picture}\\*".to_owned());
        lines.push(escaped(&self.caption, Format::Latex));
        lines.push(r"\end{center}".to_owned());
        lines.join("\n")
    }
}

/// The angle at which `to` is seen from `from`.
fn bearing(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

fn beyond([x, y]: Point, angle: f64, distance: f64) -> Point {
    [x + distance * angle.cos(), y + distance * angle.sin()]
}
