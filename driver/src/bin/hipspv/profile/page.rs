//! The rooflines and the tables as one page of HTML that needs no other file, and runs no script.

use std::io::{self, Write};

use html_escape::encode_text;

use super::roofline::{Roofline, operations};
use super::summary::{Table, bytes};

/// Of the plot's frame, and the margin around it.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 400.0;
const LEFT: f64 = 100.0;
const TOP: f64 = 16.0;

pub fn write(program: &str, rooflines: &[Roofline], tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    let (program, style) = (encode_text(program), include_str!("page.css"));
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Profile of {program}</title>"
    )?;
    writeln!(out, "<style>\n{style}</style>\n<h1>Profile of {program}</h1>")?;
    for roofline in rooflines {
        let table = roofline.table();
        writeln!(out, "<h2>{}</h2>", encode_text(&table.title))?;
        plot(roofline, out)?;
        write_table(&table, true, out)?;
        writeln!(
            out,
            "<p>Figures are for one launch. A kernel with no floating-point operation is not in the plot.</p>"
        )?;
    }
    for table in tables {
        writeln!(out, "<h2>{}</h2>", encode_text(&table.title))?;
        write_table(table, false, out)?;
    }
    Ok(())
}

fn write_table(table: &Table, is_numbered: bool, out: &mut dyn Write) -> io::Result<()> {
    let cells = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        String::from_iter(cells.map(|it| format!("<{tag}>{}</{tag}>", encode_text(it))))
    };
    let number = |text: String| if is_numbered { format!("<th>{text}</th>") } else { String::new() };
    writeln!(out, "<table>\n<tr>{}{}</tr>", number(String::new()), cells("th", &mut table.headings.iter().copied()))?;
    for (index, row) in (1..).zip(&table.rows) {
        writeln!(out, "<tr>{}{}</tr>", number(format!("{index}")), cells("td", &mut row.iter().map(String::as_str)))?;
    }
    writeln!(out, "</table>")
}

/// Whole powers of ten.
struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        Self { low: (least / 1.5).log10().floor() as i32, high: (most * 1.5).log10().ceil() as i32 }
    }

    /// From 0 to 1.
    fn place(&self, value: f64) -> f64 {
        (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|power| 10_f64.powi(power))
    }
}

fn plot(Roofline { peaks, kernels }: &Roofline, out: &mut dyn Write) -> io::Result<()> {
    let points = (1..).zip(kernels).filter_map(|(number, it)| Some((number, it, it.intensity()?)));
    let roofs = [("float", peaks.single), ("double", peaks.double)];
    let ridges = roofs.iter().flat_map(|(_, peak)| [0.1, 5.0].map(|margin| margin * peak / peaks.bandwidth));
    let across = Axis::around(points.clone().map(|it| it.2).chain(ridges));
    let [least, most] = [across.low, across.high].map(|power| 10_f64.powi(power));
    let up =
        Axis::around(points.clone().map(|it| it.1.rate()).chain([least * peaks.bandwidth, peaks.single, peaks.double]));
    let (x, y) = (|value| LEFT + WIDTH * across.place(value), |value| TOP + HEIGHT * (1.0 - up.place(value)));
    let (right, bottom) = (LEFT + WIDTH, TOP + HEIGHT);

    writeln!(out, r#"<svg viewBox="0 0 {} {}" role="img" aria-label="Roofline plot">"#, right + 30.0, bottom + 50.0)?;
    for tick in across.ticks() {
        let (x, decimals) = (x(tick), -tick.log10().round().min(0.0) as usize);
        writeln!(
            out,
            r#"<path class="grid" d="M{x:.1} {TOP}V{bottom}"/><text x="{x:.1}" y="{}">{tick:.decimals$}</text>"#,
            bottom + 18.0
        )?;
    }
    for tick in up.ticks() {
        let (y, label) = (y(tick), operations(tick).replace(".00 ", " ").replace(".0 ", " "));
        writeln!(
            out,
            r#"<path class="grid" d="M{LEFT} {y:.1}H{right}"/><text class="end" x="{}" y="{:.1}">{label}/s</text>"#,
            LEFT - 8.0,
            y + 4.0
        )?;
    }
    writeln!(
        out,
        r#"<text x="{}" y="{}">Operations for each distinct byte</text>"#,
        LEFT + WIDTH / 2.0,
        bottom + 42.0
    )?;
    for ((name, peak), shift) in roofs.into_iter().zip([-7.0, 16.0]) {
        let (start, ridge, level) = (y(least * peaks.bandwidth), x(peak / peaks.bandwidth), y(peak));
        writeln!(out, r#"<path class="roof {name}" d="M{LEFT} {start:.1}L{ridge:.1} {level:.1}H{:.1}"/>"#, x(most))?;
        writeln!(
            out,
            r#"<text class="end" x="{}" y="{:.1}">{name}: {}/s</text>"#,
            right - 6.0,
            level + shift,
            operations(peak)
        )?;
    }
    let (start, label) = (y(least * peaks.bandwidth), bytes(peaks.bandwidth));
    let angle = (y(most * peaks.bandwidth) - start).atan2(WIDTH).to_degrees();
    writeln!(
        out,
        r#"<text transform="translate({LEFT} {start:.1}) rotate({angle:.1})" x="80" y="-8">memory: {label}/s</text>"#
    )?;
    // The longest are drawn last, on top.
    for (number, kernel, intensity) in Vec::from_iter(points).into_iter().rev() {
        let (x, y, name) = (x(intensity), y(kernel.rate()), encode_text(&kernel.name));
        writeln!(
            out,
            r#"<g class="kernel"><title>{name}</title><circle cx="{x:.1}" cy="{y:.1}" r="9"/><text x="{x:.1}" y="{:.1}">{number}</text></g>"#,
            y + 4.0
        )?;
    }
    writeln!(out, "</svg>")
}
