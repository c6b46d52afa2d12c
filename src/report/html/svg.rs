//! Draws a chart. It carries all its own styling, so that it can be copied out of the page.

use super::axis::{Axis, CHAR_WIDTH};
use super::escaped;
use crate::report::plot::{Layout, Plot};
use crate::report::{Mark, human};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 440.0;
const TOP: f64 = 72.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// Room for the title of the vertical axis.
const LEFT_MARGIN: f64 = 34.0;
const INK: &str = "#1b1f24";
const GRID: &str = "#e1e5ea";

pub(super) fn draw(plot: &Plot) -> String {
    let mut canvas = Canvas::new(plot);
    canvas.frame();
    let mut marks: Vec<_> = plot.marks().collect();
    if plot.chart.marks.len() > 1 {
        canvas.legend(&marks);
    }
    // What covers more goes underneath.
    marks.sort_by_key(|(_, mark)| !matches!(mark, Mark::Band { .. } | Mark::Bars(_)));
    let bars: Vec<_> =
        marks.iter().filter(|(_, mark)| matches!(mark, Mark::Bars(_))).map(|mark| mark.0).collect();
    for (name, mark) in marks {
        match mark {
            Mark::Bars(column) => canvas.bars(name, column, &bars),
            Mark::Points(column) => canvas.points(name, column),
            Mark::Line(column) => canvas.line(name, column),
            Mark::Band { low, high } => canvas.band(name, low, high),
        }
    }
    canvas.svg + "</svg>\n"
}

struct Canvas<'a> {
    plot: &'a Plot<'a>,
    svg: String,
    left: f64,
    right: f64,
    x: Axis,
    y: Axis,
    /// The value on the horizontal axis of each place of the layout.
    places: Vec<f64>,
}

impl<'a> Canvas<'a> {
    fn new(plot: &'a Plot) -> Self {
        let y = vertical_axis(plot);
        let left = LEFT_MARGIN + y.label_width();
        // The last label is centred on its tick, and may reach past the axis.
        let right = WIDTH - (horizontal_axis(plot, WIDTH - left).0.label_width() / 2.0).clamp(12.0, 90.0);
        let (x, places) = horizontal_axis(plot, right - left);
        Self { plot, svg: String::new(), left, right, x, y, places }
    }

    fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value) * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - self.y.share(value) * (BOTTOM - TOP)
    }

    fn colour(&self, name: &str) -> String {
        format!("#{:06x}", self.plot.chart.colour(name))
    }

    /// The pixels that each place has to itself.
    fn pitch(&self) -> f64 {
        (self.right - self.left) / self.places.len() as f64
    }

    /// The pixel of each defined value of a column.
    fn pixels(&self, column: &str) -> Vec<(f64, f64)> {
        let values = self.places.iter().zip(self.plot.values(column));
        values.filter_map(|(&x, y)| Some((self.x(x), self.y(y?)))).collect()
    }

    fn add(&mut self, element: String) {
        self.svg.extend([&element, "\n"]);
    }

    fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: &str) {
        self.add(format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(text)));
    }

    fn rule(&mut self, from: (f64, f64), to: (f64, f64), colour: &str) {
        self.add(format!(r#"<polyline points="{}" stroke="{colour}"/>"#, coordinates(&[from, to])));
    }

    fn frame(&mut self) {
        let (chart, left, right) = (self.plot.chart, self.left, self.right);
        let title = human::capitalised(&chart.title);
        let font = format!(r#"font-family="Helvetica, Arial, sans-serif" font-size="15" fill="{INK}""#);
        let label = escaped(&title);
        self.add(format!(r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}" {font}>"#));
        self.add(format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>"##));
        self.text((left, 22.0), r#"font-size="19" font-weight="bold""#, &title);
        for (value, label) in self.y.ticks.clone() {
            let y = self.y(value);
            self.rule((left, y), (right, y), GRID);
            self.text((left - 8.0, y + 5.0), r#"text-anchor="end""#, &label);
        }
        for (value, label) in self.x.ticks.clone() {
            let x = self.x(value);
            self.rule((x, BOTTOM), (x, BOTTOM + 5.0), INK);
            self.text((x, BOTTOM + 22.0), r#"text-anchor="middle""#, &label);
        }
        self.rule((left, BOTTOM), (right, BOTTOM), INK);
        let [x_label, y_label] = [&chart.x_label, &chart.y_label].map(|label| human::capitalised(label));
        self.text(((left + right) / 2.0, HEIGHT - 9.0), r#"text-anchor="middle""#, &x_label);
        self.text((-(TOP + BOTTOM) / 2.0, 18.0), r#"text-anchor="middle" transform="rotate(-90)""#, &y_label);
    }

    fn legend(&mut self, marks: &[(&str, Mark)]) {
        const Y: f64 = 46.0;
        let mut x = self.left;
        for &(name, mark) in marks {
            let swatch = [(x, Y - 6.0), (x + 24.0, Y - 6.0), (x + 24.0, Y + 6.0), (x, Y + 6.0)];
            match mark {
                Mark::Bars(_) => self.area(name, &swatch, 1.0),
                Mark::Band { .. } => self.area(name, &swatch, 0.35),
                Mark::Points(_) => self.dots(name, &[(x + 16.0, Y)], 5.5),
                Mark::Line(_) => self.stroke(name, &[(x, Y), (x + 24.0, Y)]),
            }
            self.text((x + 30.0, Y + 5.0), r#"text-anchor="start""#, name);
            x += 54.0 + name.chars().count() as f64 * CHAR_WIDTH * 0.9;
        }
    }

    /// Draws `name`'s bars beside those of the others in `all`.
    fn bars(&mut self, name: &str, column: &str, all: &[&str]) {
        let group = (self.pitch() * 0.84).min(90.0);
        let width = group / all.len() as f64;
        let offset = all.iter().position(|other| *other == name).unwrap_or(0) as f64 * width - group / 2.0;
        let values = self.plot.values(column);
        self.add(format!(r#"<g fill="{}">"#, self.colour(name)));
        for (at, label) in self.plot.labels().iter().enumerate() {
            let Some(value) = values[at] else { continue };
            let (x, top) = (self.x(self.places[at]) + offset, self.y(value.max(0.0)));
            let height = self.y(value.min(0.0)) - top;
            let shape = format!(r#"x="{x:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}""#);
            let tip = format!("{}: {}", escaped(label), human::number(value));
            self.add(format!("<rect {shape}><title>{tip}</title></rect>"));
        }
        self.add("</g>".to_owned());
    }

    fn points(&mut self, name: &str, column: &str) {
        self.dots(name, &self.pixels(column), (self.pitch() * 0.3).clamp(2.2, 5.5));
    }

    fn line(&mut self, name: &str, column: &str) {
        match self.pixels(column).as_slice() {
            lone @ [_] => self.dots(name, lone, 5.5),
            pixels => self.stroke(name, pixels),
        }
    }

    fn band(&mut self, name: &str, low: &str, high: &str) {
        let mut outline = self.pixels(high);
        outline.extend(self.pixels(low).iter().rev());
        if let [(x, top), (_, bottom)] = outline[..] {
            outline = vec![(x - 8.0, top), (x + 8.0, top), (x + 8.0, bottom), (x - 8.0, bottom)];
        }
        self.area(name, &outline, 0.35);
    }

    fn area(&mut self, name: &str, outline: &[(f64, f64)], opacity: f64) {
        let (points, colour) = (coordinates(outline), self.colour(name));
        self.add(format!(r#"<polygon points="{points}" fill="{colour}" fill-opacity="{opacity}"/>"#));
    }

    fn stroke(&mut self, name: &str, pixels: &[(f64, f64)]) {
        let (points, colour) = (coordinates(pixels), self.colour(name));
        let dashes = if self.plot.chart.is_dashed(name) { r#" stroke-dasharray="7 4""# } else { "" };
        let style = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-linejoin="round""#);
        self.add(format!(r#"<polyline points="{points}" {style}{dashes}/>"#));
    }

    fn dots(&mut self, name: &str, pixels: &[(f64, f64)], radius: f64) {
        let (colour, rim) = (self.colour(name), radius / 5.0);
        self.add(format!(r#"<g fill="{colour}" stroke="{INK}" stroke-width="{rim:.1}">"#));
        for (x, y) in pixels {
            self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#));
        }
        self.add("</g>".to_owned());
    }
}

fn coordinates(pixels: &[(f64, f64)]) -> String {
    pixels.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// Bars start at zero, since their length is what is read.
fn vertical_axis(plot: &Plot) -> Axis {
    let columns = plot.marks().flat_map(|(_, mark)| mark.columns());
    let zero = plot.marks().any(|(_, mark)| matches!(mark, Mark::Bars(_))).then_some(0.0);
    let (low, high) = extent(columns.flat_map(|column| plot.values(column)).flatten().chain(zero));
    Axis::vertical(low, high)
}

/// The axis, and the value on it of each place.
fn horizontal_axis(plot: &Plot, length: f64) -> (Axis, Vec<f64>) {
    match &plot.layout {
        Layout::Numbers(values) => {
            let (low, high) = extent(values.iter().copied());
            let margin = (high - low) * 0.03;
            let linear = || Axis::horizontal(low - margin, high + margin, 1.0, length);
            (if plot.chart.log_x { Axis::logarithmic(low, high) } else { linear() }, values.clone())
        }
        Layout::Scale(bins) if bins.len() > 24 => {
            let centres: Vec<f64> = bins.iter().map(|bin| bin.low.midpoint(bin.high)).collect();
            let (low, high) = extent(centres.iter().copied());
            let width = (high - low) / (bins.len() - 1) as f64;
            (Axis::horizontal(low - width / 2.0, high + width / 2.0, width, length), centres)
        }
        Layout::Scale(_) | Layout::Uneven(_) | Layout::Names(_) => {
            let mut labels = plot.labels();
            if matches!(plot.layout, Layout::Names(_)) {
                let room = (length / labels.len() as f64 / CHAR_WIDTH) as usize;
                labels.iter_mut().for_each(|label| human::shorten(label, room.saturating_sub(1).max(6)));
            }
            (Axis::places(&labels, length), (0..labels.len()).map(|at| at as f64).collect())
        }
    }
}
