//! A summary as a page, with accuracy plotted against size.

use std::collections::BTreeSet;
use std::fmt::Display;

use askama::Template;

use super::figures::Figures;
use super::table::{HEADINGS, cells};
use super::{GroupFigures, Summary};
use crate::render::page::STYLE;
use crate::text::printable;

const OWN_STYLE: &str = include_str!("../../../render/page/assets/study.css");
/// More numbers than this do not fit under the plot on a phone.
const MOST_TICKS: usize = 12;
/// The percent of the plot's width by which groups stand apart, so that none hides another.
const DODGE: f64 = 0.8;

#[derive(Template)]
#[template(path = "study.html", config = "src/render/page/askama.toml")]
struct StudyPage<'a> {
    title: &'static str,
    series: Vec<Curve<'a>>,
    /// Each size that is labelled, with its place.
    ticks: Vec<(u32, String)>,
    remarks: Vec<String>,
}

struct Curve<'a> {
    name: String,
    points: Vec<Point>,
    group: GroupFigures<'a>,
}

/// All in percent of the plot, from its top left corner.
struct Point {
    x: String,
    y: String,
    low: String,
    high: String,
    label: String,
}

impl Summary {
    /// A self-contained web page with a curve and a table for each group.
    pub fn page(&self) -> impl Display + use<'_> {
        let groups = self.figures();
        let sizes: BTreeSet<_> =
            groups.iter().flat_map(|it| &it.sizes).flat_map(|it| it.disks).collect();
        let (least, most) =
            (sizes.first().copied().unwrap_or(0), sizes.last().copied().unwrap_or(0));
        let place =
            |disks: u32| 100.0 * (f64::from(disks - least) + 0.5) / f64::from(most - least + 1);
        let (middle, dodge) =
            ((groups.len() as f64 - 1.0) / 2.0, DODGE.min(4.0 / groups.len() as f64));

        let mut series = Vec::new();
        for (index, group) in groups.into_iter().enumerate() {
            let name =
                if group.by.is_empty() { "All answers".into() } else { printable(group.name) };
            let point = |figures: &Figures| {
                let x = place(figures.disks.unwrap_or(least)) + dodge * (index as f64 - middle);
                let [y, low, high] = [figures.accuracy, figures.interval[0], figures.interval[1]]
                    .map(|share| format!("{:.2}", 100.0 - 100.0 * share));
                let [disks, answers, accuracy, ..] = cells(figures);
                let label = format!("{name}, n = {disks}: {accuracy} of {answers}");
                Point { x: format!("{x:.2}"), y, low, high, label }
            };
            series.push(Curve { points: group.sizes.iter().map(point).collect(), name, group });
        }
        let labelled = sizes.iter().step_by(sizes.len().div_ceil(MOST_TICKS).max(1));
        let ticks = labelled.map(|&disks| (disks, format!("{:.2}", place(disks)))).collect();
        StudyPage { title: "Accuracy by size", series, ticks, remarks: self.remarks() }
    }
}
