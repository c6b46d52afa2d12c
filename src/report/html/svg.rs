//! Draws a chart. It carries all its own styling, so that it can be copied out of the page.

use super::axis::{Axis, CHAR_WIDTH};
use crate::message::notation::Notation;
use crate::report::bins::extent;
use crate::report::plot::{Dashes, Layout, Plot, Series};
use crate::report::{Mark, Role, human, printable};

/// Room for the title of the vertical axis.
const LEFT_MARGIN: f64 = 28.0;
const LINE_HEIGHT: f64 = 22.0;
const INK: &str = "#1b1f24";
const GRID: &str = "#e1e5ea";
const CENTRED: &str = r#"text-anchor="middle""#;

type Pixel = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Wide,
    /// For a phone.
    Narrow,
    /// Wide, and with the caption in it.
    File,
}

pub(super) fn draw(plot: &Plot, size: Size) -> String {
    let (width, height) = if size == Size::Narrow { (420.0, 270.0) } else { (900.0, 310.0) };
    let y = vertical_axis(plot);
    let left = LEFT_MARGIN + y.label_width();
    // The last label is centred on its tick, and may reach past the axis.
    let right = width - (horizontal_axis(plot, width - left).0.label_width() / 2.0).clamp(12.0, 90.0);
    let (x, places) = horizontal_axis(plot, right - left);
    let mut canvas =
        Canvas { plot, svg: String::new(), width, left, right, top: 0.0, bottom: 0.0, x, y, places };

    let [title, x_label, y_label] = plot.titles();
    let mut end = canvas.paragraph(0.0, r#"font-size="19" font-weight="bold""#, 10.5, &title);
    if plot.has_legend() {
        end = canvas.legend(end + 2.0);
    }
    (canvas.top, canvas.bottom) = (end + 20.0, end + 20.0 + height);
    canvas.frame(&x_label, &y_label);
    // What covers more goes underneath.
    let (below, above): (Vec<_>, Vec<_>) =
        plot.series.iter().partition(|series| matches!(series.mark, Mark::Band { .. } | Mark::Bars(_)));
    below.into_iter().chain(above).for_each(|series| canvas.series(series));
    end = canvas.bottom + 56.0;
    if size == Size::File && !plot.caption().is_empty() {
        end = canvas.paragraph(end, r##"font-size="14" fill="#505963""##, 7.0, &plot.caption()) + 10.0;
    }
    let extra = match size {
        Size::Wide => r#"class="wide""#.to_owned(),
        Size::Narrow => r#"class="narrow""#.to_owned(),
        Size::File => format!(r#"xmlns="http://www.w3.org/2000/svg" width="{width}" height="{end}""#),
    };
    let font = format!(r#"font-family="Helvetica, Arial, sans-serif" font-size="15" fill="{INK}""#);
    let opening = format!(
        r#"<svg {extra} viewBox="0 0 {width} {end}" role="img" aria-label="{}" {font}>"#,
        escaped(&title)
    );
    format!("{opening}\n<rect width=\"{width}\" height=\"{end}\" fill=\"#fff\"/>\n{}</svg>\n", canvas.svg)
}

struct Canvas<'a> {
    plot: &'a Plot<'a>,
    svg: String,
    width: f64,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    x: Axis,
    y: Axis,
    /// The value on the horizontal axis of each place of the layout.
    places: Vec<f64>,
}

impl Canvas<'_> {
    fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value) * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.share(value) * (self.bottom - self.top)
    }

    /// The pixels that each place has to itself.
    fn pitch(&self) -> f64 {
        (self.right - self.left) / self.places.len() as f64
    }

    /// The pixel of each defined value.
    fn pixels(&self, values: &[Option<f64>]) -> Vec<Pixel> {
        self.places.iter().zip(values).filter_map(|(&x, &y)| Some((self.x(x), self.y(y?)))).collect()
    }

    fn add(&mut self, element: String) {
        self.svg.extend([&element, "\n"]);
    }

    fn text(&mut self, (x, y): Pixel, attributes: &str, text: &str) {
        self.add(format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(text)));
    }

    /// Writes lines below `top`, and returns the height of the last.
    fn paragraph(&mut self, top: f64, attributes: &str, char_width: f64, text: &str) -> f64 {
        textwrap::wrap(text, (self.width / char_width) as usize).iter().fold(top, |y, line| {
            self.text((4.0, y + LINE_HEIGHT), attributes, line);
            y + LINE_HEIGHT
        })
    }

    fn rule(&mut self, from: Pixel, to: Pixel, colour: &str) {
        self.add(format!(r#"<polyline points="{}" stroke="{colour}"/>"#, coordinates(&[from, to])));
    }

    fn frame(&mut self, x_label: &str, y_label: &str) {
        let Self { left, right, top, bottom, .. } = *self;
        for (value, label) in self.y.ticks.clone() {
            let y = self.y(value);
            self.rule((left, y), (right, y), GRID);
            self.text((left - 8.0, y + 5.0), r#"text-anchor="end""#, &label);
        }
        for (value, label) in self.x.ticks.clone() {
            let x = self.x(value);
            self.rule((x, bottom), (x, bottom + 5.0), INK);
            self.text((x, bottom + 22.0), CENTRED, &label);
        }
        self.rule((left, bottom), (right, bottom), INK);
        self.text((left.midpoint(right), bottom + 47.0), CENTRED, x_label);
        self.text((-top.midpoint(bottom), 16.0), &format!(r#"{CENTRED} transform="rotate(-90)""#), y_label);
    }

    /// Writes rows of entries below `top`, and returns the height of the last.
    fn legend(&mut self, top: f64) -> f64 {
        let (mut x, mut y) = (4.0, top + LINE_HEIGHT - 5.0);
        for series in self.plot.series.iter().filter(|series| !matches!(series.mark, Mark::Trace(_))) {
            let mut name = series.name.clone();
            human::shorten(&mut name, ((self.width - 40.0) / CHAR_WIDTH) as usize);
            let room = 48.0 + name.chars().count() as f64 * CHAR_WIDTH * 0.95;
            if x > 4.0 && x + room - 14.0 > self.width {
                (x, y) = (4.0, y + LINE_HEIGHT);
            }
            let swatch = [(x, y - 6.0), (x + 26.0, y - 6.0), (x + 26.0, y + 6.0), (x, y + 6.0)];
            match series.mark {
                Mark::Bars(_) | Mark::Band { .. } => self.area(series, &swatch),
                Mark::Points(_) => self.dots(series, &[(x + 18.0, y)], 5.5),
                _ => self.stroke(series, &[(x, y), (x + 26.0, y)]),
            }
            self.text((x + 32.0, y + 5.0), r#"text-anchor="start""#, &name);
            x += room;
        }
        y + 5.0
    }

    fn series(&mut self, series: &Series) {
        let pixels = self.pixels(&series.values[0]);
        match series.mark {
            Mark::Bars(_) => self.bars(series),
            Mark::Points(_) => self.dots(series, &pixels, (self.pitch() * 0.3).clamp(1.8, 5.5)),
            Mark::Line(_) | Mark::Reference(_) | Mark::Trace(_) => {
                self.stroke(series, &pixels);
                if pixels.len() == 1 || (matches!(series.mark, Mark::Line(_)) && self.plot.has_dotted_lines())
                {
                    self.dots(series, &pixels, 3.5);
                }
            }
            Mark::Band { .. } => {
                let mut outline = self.pixels(&series.values[1]);
                outline.extend(pixels.iter().rev());
                if let [(x, top), (_, bottom)] = outline[..] {
                    outline = vec![(x - 8.0, top), (x + 8.0, top), (x + 8.0, bottom), (x - 8.0, bottom)];
                }
                self.area(series, &outline);
            }
            Mark::Intervals { .. } => {
                for (low, high) in pixels.into_iter().zip(self.pixels(&series.values[1])) {
                    self.stroke(series, &[low, high]);
                }
            }
        }
    }

    /// Draws one series of bars, beside any others.
    fn bars(&mut self, series: &Series) {
        let all = || self.plot.series.iter().filter(|other| matches!(other.mark, Mark::Bars(_)));
        let group = (self.pitch() * 0.84).min(90.0);
        let width = group / all().count() as f64;
        let offset =
            all().take_while(|&other| !std::ptr::eq(other, series)).count() as f64 * width - group / 2.0;
        self.add(format!(r##"<g fill="#{:06x}">"##, series.colour));
        for (at, label) in self.plot.labels().iter().enumerate() {
            let Some(value) = series.values[0][at] else { continue };
            let (x, top) = (self.x(self.places[at]) + offset, self.y(value.max(0.0)));
            let height = self.y(value.min(0.0)) - top;
            let shape = format!(r#"x="{x:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}""#);
            let tip =
                format!("{}: {}", escaped(label), self.plot.locale.number(value, Notation::natural(value)));
            self.add(format!("<rect {shape}><title>{tip}</title></rect>"));
        }
        self.add("</g>".to_owned());
    }

    fn area(&mut self, series: &Series, outline: &[Pixel]) {
        let (points, colour) = (coordinates(outline), series.colour);
        let opacity = if matches!(series.mark, Mark::Band { .. }) { 0.35 } else { 1.0 };
        self.add(format!(r##"<polygon points="{points}" fill="#{colour:06x}" fill-opacity="{opacity}"/>"##));
    }

    fn stroke(&mut self, series: &Series, pixels: &[Pixel]) {
        let width = match series.mark {
            Mark::Trace(_) | Mark::Intervals { wanted: true, .. } => 1.2,
            Mark::Intervals { .. } => 3.5,
            Mark::Reference(_) => 1.6,
            _ => 2.5,
        };
        let dashes = match series.dashes {
            Dashes::None => "",
            Dashes::Long => r#" stroke-dasharray="8 4""#,
            Dashes::Short => r#" stroke-dasharray="3 3""#,
        };
        let style = format!(
            r##"fill="none" stroke="#{:06x}" stroke-width="{width}" stroke-linejoin="round""##,
            series.colour
        );
        self.add(format!(r#"<polyline points="{}" {style}{dashes}/>"#, coordinates(pixels)));
    }

    fn dots(&mut self, series: &Series, pixels: &[Pixel], radius: f64) {
        let (colour, rim) = (series.colour, radius / 5.0);
        self.add(format!(r##"<g fill="#{colour:06x}" stroke="{INK}" stroke-width="{rim:.1}">"##));
        for (x, y) in pixels {
            self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#));
        }
        self.add("</g>".to_owned());
    }
}

fn coordinates(pixels: &[Pixel]) -> String {
    pixels.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// Bars and chances start at zero, since their height is what is read.
fn vertical_axis(plot: &Plot) -> Axis {
    let zero = (plot.has_bars() || plot.table.role(0) == Role::Value).then_some(0.0);
    let values = plot.series.iter().flat_map(|series| series.values.iter().flatten().flatten());
    let (low, high) = extent(values.copied().chain(zero));
    Axis::vertical(low, high, plot.locale)
}

/// The axis, and the value on it of each place.
fn horizontal_axis(plot: &Plot, length: f64) -> (Axis, Vec<f64>) {
    match &plot.layout {
        Layout::Numbers(values) => {
            let (low, high) = extent(values.iter().copied());
            let margin = (high - low) * 0.03;
            let min_step = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
            let axis = match plot.chart.log_x {
                true => Axis::logarithmic(low, high, length, plot.locale),
                false => Axis::horizontal(low - margin, high + margin, min_step, length, plot.locale),
            };
            (axis, values.clone())
        }
        Layout::Scale(bins) if bins.len() > 24 => {
            let centres: Vec<f64> = bins.iter().map(|bin| bin.low.midpoint(bin.high)).collect();
            let (low, high) = extent(centres.iter().copied());
            let width = (high - low) / (bins.len() - 1) as f64;
            (Axis::horizontal(low - width / 2.0, high + width / 2.0, width, length, plot.locale), centres)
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

/// `text` as it can stand in an element or in a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&printable(text)).into_owned()
}
