//! Accuracy plotted against size: a figure that stands alone, and a page with it and the tables.

use std::collections::BTreeSet;
use std::fmt::Display;

use askama::Template;

use super::figures::Figures;
use super::table::{HEADINGS, cells};
use super::{Group, Summary};
use crate::render::page::STYLE;
use crate::text::printable;

const OWN_STYLE: &str = include_str!("../../../render/page/assets/study.css");
/// The size of the area inside the axes.
const WIDTH: f64 = 540.0;
const HEIGHT: f64 = 260.0;
/// The height of a line of the key or the caption, and where the first one stands.
const LINE_HEIGHT: usize = 20;
const KEY_TOP: usize = 330;
/// More numbers than this do not fit under the plot.
const MOST_TICKS: usize = 16;
/// How far groups stand apart, so that none hides another.
const DODGE: f64 = 5.0;
/// The most characters of a group's name that fit into the key.
const LONGEST_NAME: usize = 70;

/// Curves differ in all of these at once, so that they can be told apart without colour. The lengths
/// have few common factors, so a combination comes again only after many curves.
const COLOURS: [&str; 6] = ["#000000", "#0072b2", "#d55e00", "#007a5a", "#a04c84", "#8a6500"];
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];
const MARKERS: [&str; 5] = [
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "M-4-4h8v8h-8z",
    "M0-5.5l5.5 9.5h-11z",
    "M0-6l6 6-6 6-6-6z",
    "M0 5.5l5.5-9.5h-11z",
];

#[derive(Template)]
#[template(path = "study.svg", config = "src/render/page/askama.toml")]
struct Plot {
    curves: Vec<Curve>,
    /// Each size that is labelled, with its place.
    ticks: Vec<(u32, f64)>,
    caption: Vec<String>,
}

struct Curve {
    name: String,
    colour: &'static str,
    dashes: &'static str,
    marker: &'static str,
    points: Vec<Point>,
}

/// Measured from the top left corner of the area inside the axes.
struct Point {
    x: f64,
    y: f64,
    low: f64,
    high: f64,
    label: String,
}

#[derive(Template)]
#[template(path = "study.html", config = "src/render/page/askama.toml")]
struct StudyPage<'a> {
    title: &'static str,
    summary: &'a Summary,
}

impl Group {
    fn title(&self) -> String {
        if self.by.is_empty() { "All answers".into() } else { printable(&self.name) }
    }
}

impl Summary {
    /// A self-contained web page with the plot, and a table for each group.
    pub fn page(&self) -> impl Display + use<'_> {
        StudyPage { title: "Accuracy by size", summary: self }
    }

    /// An SVG figure of accuracy against size, with a curve for each group.
    pub fn plot(&self) -> impl Display + use<> {
        let groups = Vec::from_iter(self.groups.values());
        let sizes: BTreeSet<_> =
            groups.iter().flat_map(|it| &it.sizes).flat_map(|it| it.disks).collect();
        let [least, most] = [sizes.first(), sizes.last()].map(|size| size.copied().unwrap_or(0));
        let place =
            |disks: u32| WIDTH * (f64::from(disks - least) + 0.5) / f64::from(most - least + 1);
        let (middle, dodge) =
            ((groups.len() as f64 - 1.0) / 2.0, DODGE.min(4.0 * DODGE / groups.len() as f64));

        let curve = |(index, group): (usize, &Group)| {
            let name = group.title();
            let point = |figures: &Figures| {
                let x = place(figures.disks.unwrap_or(least)) + dodge * (index as f64 - middle);
                let height = |share: f64| (HEIGHT * (1.0 - share)).round();
                let (y, [low, high]) = (height(figures.accuracy()), figures.interval().map(height));
                let [disks, answers, accuracy, ..] = cells(figures);
                let label = format!("{name}, n = {disks}: {accuracy} of {answers}");
                Point { x: x.round(), y, low, high, label }
            };
            Curve {
                points: group.sizes.iter().map(point).collect(),
                name: name.chars().take(LONGEST_NAME).collect(),
                colour: COLOURS[index % COLOURS.len()],
                dashes: DASHES[index % DASHES.len()],
                marker: MARKERS[index % MARKERS.len()],
            }
        };
        let labelled = sizes.iter().step_by(sizes.len().div_ceil(MOST_TICKS).max(1));
        let pass =
            if self.accepts_longer { "in any number of moves" } else { "in the fewest moves" };
        let mut caption = vec![
            format!("An answer passes if it is legal and reaches the goal {pass}."),
            "Bars are 95% intervals, which allow for repeated tries of a task.".into(),
        ];
        let warnings = groups.iter().flat_map(|group| group.pooling());
        caption.extend(BTreeSet::from_iter(warnings.map(|warning| format!("{warning}."))));
        Plot {
            curves: groups.into_iter().enumerate().map(curve).collect(),
            ticks: labelled.map(|&disks| (disks, place(disks).round())).collect(),
            caption,
        }
    }
}
