//! The chart of a frame's cost against the number of units.

use std::path::Path;

use anyhow::{Context, Result};
use plotters::prelude::*;

use super::trial::{Findings, Kind, Results, Trial};

const UNITS: [u32; 5] = [125, 250, 500, 1000, 2000];
const SERIES: [(Kind, &str, RGBColor); 5] = [
    (Kind::Plain, "Plain GDScript", RGBColor(196, 60, 48)),
    (Kind::Slide, "Squad AI, slide", RGBColor(110, 170, 230)),
    (Kind::Tuned, "Tuned GDScript", RGBColor(230, 150, 40)),
    (Kind::Glide, "Squad AI, glide", RGBColor(20, 90, 180)),
    (
        Kind::Floor,
        "Moving the bodies only",
        RGBColor(120, 120, 120),
    ),
];

pub fn trials() -> Vec<Trial> {
    let at = |units| SERIES.map(|(kind, ..)| kind.with(units));
    UNITS.into_iter().flat_map(at).collect()
}

pub fn draw(results: &Results, file: &Path) -> Result<()> {
    let canvas = SVGBackend::new(file, (760, 440)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let units = (110.0..2250.0)
        .log_scale()
        .with_key_points(UNITS.map(f64::from).into());
    let ticks = vec![0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0];
    let milliseconds = (0.1..200.0).log_scale().with_key_points(ticks);
    let mut chart = ChartBuilder::on(&canvas)
        .margin(16)
        .set_left_and_bottom_label_area_size(52)
        .build_cartesian_2d(units, milliseconds)?;
    (chart.configure_mesh())
        .x_desc("Units")
        .y_desc("Mean physics frame (ms)")
        .x_label_formatter(&f64::to_string)
        .y_label_formatter(&f64::to_string)
        .label_style(("sans-serif", 17))
        .draw()?;
    for (kind, label, colour) in SERIES {
        let point = |units| {
            let cost = results.median(kind.with(units), Findings::mean_ms)?;
            Some((f64::from(units), cost))
        };
        let style = colour.filled().stroke_width(2);
        let line = LineSeries::new(UNITS.into_iter().filter_map(point), style).point_size(3);
        (chart.draw_series(line)?.label(label))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    (chart.configure_series_labels())
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE)
        .label_font(("sans-serif", 17))
        .draw()?;
    (canvas.present()).with_context(|| format!("cannot write {}", file.display()))
}
