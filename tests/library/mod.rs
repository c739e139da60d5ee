//! Calls the library with puzzles written as flags are, and sums a report up in one line.

use hanoi_check::{Budget, DiskOrder, Note, Options, Report, check};

pub const TWO: &str = "A --> B\nA --> C\nB --> C\n";
pub const THREE: &str = "A --> C\nA --> B\nC --> B\nA --> C\nB --> A\nB --> C\nA --> C\n";

/// Options from settings such as `n=3 to=B strict`. A value has `~` for each space.
pub fn options(settings: &str) -> Options {
    let mut options = Options::default();
    for setting in settings.split_whitespace() {
        let setting = setting.replace('~', " ");
        let (name, value) = setting.split_once('=').unwrap_or((&setting, ""));
        let (setup, reading) = (&mut options.setup, &mut options.reading);
        match name {
            "n" => setup.disks = value.split(',').map(|disks| disks.parse().unwrap()).collect(),
            "k" => setup.pegs = Some(value.parse().unwrap()),
            "from" => setup.from = Some(value.parse().unwrap()),
            "to" => setup.to = Some(value.parse().unwrap()),
            "labels" => setup.labels = value.split(',').map(String::from).collect(),
            "start" => setup.start = Some(value.parse().unwrap()),
            "goal" => setup.goal = Some(value.parse().unwrap()),
            "rules" => setup.rules = Some(value.parse().unwrap()),
            "native" => reading.native = true,
            "pattern" => reading.patterns.push(value.parse().unwrap()),
            "ignore" => reading.ignore.push(value.into()),
            "lines" => {
                reading.lines = Some(
                    value
                        .split_once('-')
                        .map(|(first, last)| first.parse().unwrap()..=last.parse().unwrap())
                        .unwrap(),
                )
            }
            "largest-first" => reading.disk_order = Some(DiskOrder::LargestFirst),
            "smallest-first" => reading.disk_order = Some(DiskOrder::SmallestFirst),
            "explain" => reading.explain = true,
            "encoding" => options.encoding = Some(value.into()),
            "longer" => options.accept_longer = true,
            "strict" => options.strict = true,
            "many" => options.for_many = true,
            "max-moves" => options.max_moves = Some(value.parse().unwrap()),
            "budget" => options.budget = Budget(value.parse().unwrap()),
            _ => panic!("no such setting: {name}"),
        }
    }
    options
}

pub fn reports(settings: &str, text: &str) -> Vec<Report> {
    let reports = check(text, &options(settings)).unwrap();
    // Every report that a test makes must read back from its JSON.
    let json = serde_json::to_string(&reports).unwrap();
    let read_back: Vec<Report> = serde_json::from_str(&json).unwrap();
    assert_eq!(serde_json::to_string(&read_back).unwrap(), json);
    reports
}

/// The report on an input that has one run.
pub fn report(settings: &str, text: &str) -> Report {
    let mut reports = reports(settings, text);
    assert_eq!(reports.len(), 1, "{text}");
    reports.remove(0)
}

/// `optimal 7`, or `illegal 1 empty-peg@2`: the verdict, the legal moves, the fault and its line.
pub fn summary(report: &Report) -> String {
    let mut summary = format!("{} {}", report.verdict.name(), report.moves);
    if let Some(fault) = &report.fault {
        summary += &format!(" {}", fault.kind.name());
        summary.extend(fault.line.map(|line| format!("@{line}")));
    }
    summary
}

/// Asserts each run's summary; `wanted` has a comma between runs.
#[track_caller]
pub fn expect(settings: &str, text: &str, wanted: &str) {
    let reports = reports(settings, text);
    let got: Vec<_> = reports.iter().map(summary).collect();
    let messages: Vec<_> =
        reports.iter().filter_map(|report| Some(&report.fault.as_ref()?.message)).collect();
    assert_eq!(
        got.join(", "),
        wanted,
        "[{settings}] {messages:?}\n{}",
        &text[..text.floor_char_boundary(2000)]
    );
}

/// The notes' kinds, as reports name them.
pub fn kinds(notes: &[Note]) -> Vec<String> {
    let name = |note: &Note| serde_json::to_value(note.kind).unwrap().as_str().unwrap().to_owned();
    notes.iter().map(name).collect()
}
