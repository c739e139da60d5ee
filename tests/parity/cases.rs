//! Shell commands, each with the library's way to what it prints. `tests/wasm` runs them too.
//!
//! A command runs in the project's root, and `$OUT` is an empty folder.

use std::io::{self, Cursor, Write};

use hanoi_check::grade::Scheme;
use hanoi_check::grade::class::{Class, Gradebook, GradebookOptions, Upload};
use hanoi_check::grade::contest::{Problem, Reply};
use hanoi_check::grade::export::{self, Feedback};
use hanoi_check::grade::model::{Scorer, Summary};
use hanoi_check::render::{ChosenRun, Colour, CountTable, Trace, frame_text, report_text};
use hanoi_check::write::{Form, SolutionText, Stated, Style, convert};
use hanoi_check::{Budget, Checker, Input, Options, Strategy, check, fixtures};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A command, and what it should print.
type Case = (String, String);

/// The path and the text of a file under `examples`.
macro_rules! example {
    ($path:literal) => {
        ($path, include_str!(concat!("../../examples/", $path)))
    };
}

const WRONG: &str = example!("wrong.txt").1;

/// Transcripts, each with the flags that it is checked with.
const TRANSCRIPTS: &[(&str, &str)] = &[
    ("", example!("right.txt").1),
    ("--explain", WRONG),
    ("--disks=3", example!("class/submissions/student5_105_9006_out.txt").1),
    (
        "--disks=2 --to=ash --format=native",
        "oak -> elm 1 oak -> elm\noak -> ash 2 oak -> ash\nelm -> ash 1 elm -> ash\n",
    ),
    ("--disks=2 --explain", "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]"),
    ("--explain", "[('A', 'B'), ('A', 'C'), ('B', 'C')]"),
    ("--explain", "A->C, A->B, C->B, A->C, B->A, B->C, A->C"),
    ("--explain", "Moves: 1 to 2; 1 to 3; 2 to 3"),
    ("--disks=2", "把盘子从 A 移到 B\n把盘子从 A 移到 C\n把盘子从 B\n"),
    ("--disks=2", "<!doctype html><p>A to B<br>A to C<br>B to C</p>"),
    // The counts outgrow 64 bits.
    ("--disks=70", "A --> B\nA --> C\n"),
    // The search is wide enough to use threads where there are any.
    ("--pegs=4 --start=ABCDABCDABC --goal=DDCCBBAADCB", "A --> B\nD --> A\n"),
];

pub fn all() -> Vec<Case> {
    [reports(), replays(), solutions(), class(), contest(), model()].concat()
}

/// The options for flags such as `--disks=3 --strict`.
fn options(flags: &str) -> Options {
    let mut options = Options::default();
    for flag in flags.split_whitespace() {
        let (name, value) = flag.split_once('=').unwrap_or((flag, "true"));
        options.set(name.trim_start_matches('-').parse().unwrap(), value).unwrap();
    }
    options
}

fn written<E: std::fmt::Debug>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap() + "\n"
}

fn solution(flags: &str, form: &Form) -> String {
    let stated = Stated::new(&options(flags).setup, form.style).unwrap();
    let text = SolutionText::new(stated, Strategy::default(), Budget::DEFAULT).unwrap();
    written(|out| text.write(form, out))
}

fn reports() -> Vec<Case> {
    let mut cases = Vec::new();
    for &(flags, text) in TRANSCRIPTS {
        let command = format!("printf %s '{}' | hanoi check {flags}", text.replace('\'', r"'\''"));
        let report = &check(text, &options(flags)).unwrap()[0];
        cases.push((format!("{command} --json"), json_line(report)));
        cases.push((command, report_text(report, "<stdin>", Colour::Plain)));
    }
    // Its size is inferred, and it is too long for its copy to stay in memory where there are files.
    let long = solution("--disks=18", &Form::default());
    let report = &check(Input::stream(long.as_bytes()), &Options::default()).unwrap()[0];
    cases.push(("hanoi solve -n 18 | hanoi check --json".into(), json_line(report)));
    cases
}

fn replays() -> Vec<Case> {
    let options = Options::default();
    let page = ChosenRun::among(WRONG, &options).unwrap().replay.page("wrong.txt").to_string();
    let mut checker = Checker::new(WRONG.into(), &options).unwrap();
    let mut run = checker.next_run().unwrap().unwrap();
    let first = run.step().unwrap().unwrap();
    let frame = frame_text(&run, Some((1, first)), Colour::Plain);
    vec![
        (
            "hanoi replay examples/wrong.txt --html $OUT/a.html >/dev/null; cat $OUT/a.html".into(),
            page,
        ),
        ("hanoi replay examples/wrong.txt --at 1; echo".into(), frame),
    ]
}

fn solutions() -> Vec<Case> {
    let (mut cases, mut form) = (Vec::new(), Form::default());
    (form.header, form.total) = (true, true);
    for &style in Style::ALL {
        form.style = style;
        let flags = format!("--header --total --style {}", style.name());
        let (_, right) = example!("right.txt");
        let scratch = Cursor::new(Vec::new());
        let converted = written(|out| convert(right, &Options::default(), &form, scratch, out));
        cases.push((format!("hanoi convert examples/right.txt {flags}"), converted));
        cases.push((
            format!("hanoi solve -n 9 -k 4 {flags}"),
            solution("--disks=9 --pegs=4", &form),
        ));
    }
    let scattered = "--pegs=4 --start=ABCDABCD --goal=DDCCBBAA";
    cases.push((format!("hanoi solve {scattered}"), solution(scattered, &Form::default())));

    let puzzle = options("--disks=5 --pegs=4").setup.puzzle().unwrap();
    cases.push((
        "hanoi count -n 5 -k 4 --table".into(),
        CountTable::new(std::slice::from_ref(&puzzle), Budget::DEFAULT).unwrap().to_string(),
    ));
    let trace = Trace::new(puzzle.into(), Strategy::default(), Budget::DEFAULT).unwrap();
    let command = |rest| format!("hanoi trace -n 5 -k 4 {rest}");
    cases.push((command(""), trace.tree().unwrap().to_string()));
    cases.push((command("--at 6"), trace.stack(&6u8.into()).unwrap().to_string()));
    cases.push((command("--html $OUT/a.html; cat $OUT/a.html"), trace.page().unwrap().to_string()));

    let fixture = fixtures::read_manifest(fixtures::DEFAULT_MANIFEST.as_bytes()).unwrap().remove(2);
    let command = format!("hanoi fixtures $OUT >/dev/null; cat $OUT/{}", fixture.file());
    cases.push((command, String::from_utf8(fixture.text().unwrap()).unwrap()));
    cases
}

/// The example class's folder, as a zip.
fn class_zip() -> Upload {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in [
        example!("class/submissions/student1_101_9001_output.txt"),
        example!("class/submissions/student1_101_9002_hanoi.py"),
        example!("class/submissions/student2_LATE_102_9003_run.txt"),
        example!("class/submissions/student3_103_9004_moves.txt"),
        example!("class/submissions/student4_104_9005_out.txt"),
        example!("class/submissions/student5_105_9006_out.txt"),
        example!("class/submissions/student6_106_9007_notes.txt"),
    ] {
        zip.start_file(path.trim_start_matches("class/"), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    Upload::file("class.zip", zip.finish().unwrap().into_inner())
}

fn class() -> Vec<Case> {
    let mut class = Class::new(Options::default()).unwrap();
    class.read_roster(example!("class/roster.csv").1.as_bytes()).unwrap();
    let jobs = class.jobs(vec![class_zip()]).unwrap();
    let marks: Vec<_> = jobs.iter().map(|job| job.mark(&Scheme::default())).collect();

    let mut columns = GradebookOptions::default();
    columns.column = Some("Hanoi".into());
    let gradebook =
        Gradebook::read(example!("class/gradebook.csv").1.as_bytes(), &columns).unwrap();
    let filled = String::from_utf8(gradebook.fill(&mut marks.clone()).unwrap().bytes).unwrap();

    let grade = |rest: &str| {
        format!("cd examples/class; hanoi grade submissions --roster roster.csv {rest}")
    };
    let mut cases = vec![
        (grade("--write-roster $OUT/a"), export::overview(&marks, Colour::Plain)),
        (grade("--json"), written(|out| export::json(out, &marks))),
        (grade("--csv"), written(|out| export::csv(out, &marks))),
        (grade("--junit"), written(|out| export::junit(out, &marks))),
        (
            grade("--gradebook gradebook.csv --column Hanoi -o $OUT/a >/dev/null; cat $OUT/a"),
            filled,
        ),
        (
            "cd examples/class; hanoi grade -n 3 submissions/student4* --gradescope".into(),
            written(|out| export::gradescope(out, &marks[3])),
        ),
    ];
    let feedback = &Feedback::for_class(&jobs, &marks)[3];
    for file in [feedback.report(), feedback.page().unwrap(), Feedback::index(&marks, &[])] {
        cases.push((
            grade(&format!("--feedback $OUT >/dev/null; cat $OUT/{}", file.name)),
            file.text,
        ));
    }
    cases
}

fn contest() -> Vec<Case> {
    let (input, size) = example!("contest/hanoi/data/sample/1.in");
    let case = |output: &str| {
        let ruling = Problem::default().judge(size.as_bytes(), io::empty(), output.as_bytes());
        let reply = Reply::testlib(&ruling, Default::default(), false);
        let command =
            format!("echo {output} | hanoi judge testlib examples/{input} /dev/stdin /dev/null");
        (format!("{command} 2>&1; echo $?"), format!("{}{}\n", reply.stderr, reply.code))
    };
    ["3 1 2 1 3 2 3", "2 1 3 1 3", "one"].map(case).into()
}

fn model() -> Vec<Case> {
    let (path, answers) = example!("models/answers.jsonl");
    let scorer = Scorer::new(Options::default(), Scheme::default()).unwrap();
    let (mut lines, mut summary) = (String::new(), Summary::default());
    for line in scorer.lines(answers.as_bytes()) {
        let scored = scorer.score_line(&line.unwrap());
        lines += &json_line(&scored);
        summary.add(&scored);
    }
    vec![(format!("hanoi score examples/{path} 2>&1"), format!("{lines}{summary}"))]
}
