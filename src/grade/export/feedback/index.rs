//! The teacher's page.

use std::collections::BTreeSet;

use askama::Template;

use super::stem;
use crate::grade::class::Mark;
use crate::grade::export::describe::{
    in_points, meaning, mistake, outcome, reason, run_of, status, title,
};
use crate::grade::export::tally::{self, ConcernGroup};
use crate::render::page::STYLE;
use crate::render::report::counted;
use crate::text::printable;

const OWN_STYLE: &str = include_str!("../../../render/page/assets/index.css");
const SCRIPT: &str = concat!(
    include_str!("../../../render/page/assets/dom.js"),
    include_str!("../../../render/page/assets/index.js"),
);
/// A longer list of students who need a look is folded.
const MOST_UNFOLDED: usize = 8;

#[derive(Template)]
#[template(path = "index.html", config = "src/render/page/askama.toml")]
struct IndexPage<'a> {
    title: &'static str,
    marks: &'a [Mark],
    stems: Vec<String>,
    sizes: BTreeSet<u32>,
    concerns: Vec<ConcernGroup>,
    remarks: Vec<String>,
}

pub fn page(marks: &[Mark], remarks: &[String]) -> String {
    let page = IndexPage {
        title: "Feedback",
        marks,
        stems: stem::for_class(marks),
        sizes: tally::sizes(marks),
        concerns: tally::concerns(marks),
        remarks: remarks.iter().map(printable).collect(),
    };
    page.to_string()
}
