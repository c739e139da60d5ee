//! Generated classes: whatever the names, each student's mark is their own or is held back.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_check::Options;
use hanoi_check::grade::Scheme;
use hanoi_check::grade::class::{Class, Gradebook, GradebookOptions, Mark, Upload};
use hanoi_check::grade::export::Feedback;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

/// Many differ only in case, accents or punctuation, or hold what looks like an id.
const NAMES: [&str; 20] = [
    "ann",
    "Ann",
    "Ánn",
    "ann lee",
    "ann-lee",
    "lee ann",
    "Team_2",
    "Team_3",
    "Team",
    "Group 1.1",
    "Group 11",
    "101",
    "102",
    "index",
    "学生",
    "o'neil",
    "=1+1",
    "ben2",
    "ben_LATE_fan",
    "a_b",
];
const FILES: [&str; 6] =
    ["out.txt", "hanoi_3_1_moves.txt", "3_1_out.txt", "1.txt", "hw_101_9001_run.txt", "ann.txt"];
const SOURCES: [&str; 3] = ["hanoi.py", "hw_1_2_main.c", "2_towers.java"];

#[derive(Clone, Copy, Debug)]
enum Platform {
    Folders,
    LooseFiles,
    Canvas,
    CanvasQuiz,
    Moodle,
    Blackboard,
}

#[derive(Clone, Debug)]
struct Student {
    name: &'static str,
    id: usize,
    file: &'static str,
    source: Option<&'static str>,
    is_late: bool,
}

impl Student {
    /// The path of their file, which is the class's upload of this number.
    fn path(&self, platform: Platform, file: &str, upload: usize) -> String {
        let Self { name, id, .. } = self;
        let late = if self.is_late { "_LATE" } else { "" };
        match platform {
            Platform::Folders => format!("{name}/{file}"),
            Platform::LooseFiles => format!("{name}.{}", file.rsplit('.').next().unwrap()),
            Platform::Canvas => format!("{name}{late}_{id}_{upload}_{file}"),
            Platform::CanvasQuiz => format!("{name}{id}_question_7_{upload}_{file}"),
            Platform::Moodle => format!("{name}_{id}_assignsubmission_file/{file}"),
            Platform::Blackboard => format!("Lab_3_{name}_attempt_2030-01-31-23-59-00_{file}"),
        }
    }
}

/// A solution for one disk with a length, and so a score, that no other student's has.
fn work(place: usize) -> String {
    "A --> B\nB --> A\n".repeat(place) + "A --> C\n"
}

fn classes() -> impl Strategy<Value = (Platform, Vec<Student>)> {
    use Platform::*;
    let platform = select(vec![Folders, LooseFiles, Canvas, CanvasQuiz, Moodle, Blackboard]);
    let names = subsequence(NAMES.to_vec(), 2..9).prop_shuffle();
    let habits =
        (select(&FILES[..]), prop::option::of(select(&SOURCES[..])), prop::bool::weighted(0.2));
    let first_id = select(vec![1_usize, 100, 8_995]);
    (platform, names, prop::collection::vec(habits, 9), first_id).prop_map(
        |(platform, names, habits, first_id)| {
            let student =
                |((name, (file, source, is_late)), id)| Student { name, id, file, source, is_late };
            (platform, names.into_iter().zip(habits).zip(first_id..).map(student).collect())
        },
    )
}

/// The marks, their pages' names, and whose each file is by their place in the class.
fn graded(
    platform: Platform,
    students: &[Student],
) -> (Vec<Mark>, BTreeSet<String>, BTreeMap<String, usize>) {
    let (mut files, mut owners) = (Vec::new(), BTreeMap::new());
    for (place, student) in students.iter().enumerate() {
        let source = student.source.map(|name| (name, "print()".into()));
        for (name, text) in source.into_iter().chain([(student.file, work(place))]) {
            let path = student.path(platform, name, 9_001 + files.len());
            owners.insert(format!("class/{path}"), place);
            files.push(Upload::file(path, text));
        }
    }
    let class = Class::new(Options::default().disks(1)).unwrap();
    let jobs = class.jobs(vec![Upload::folder("class", files)]).unwrap();
    let marks: Vec<_> = jobs.iter().map(|job| job.mark(&Scheme::default())).collect();
    let pages = Feedback::for_class(&jobs, &marks).iter().map(|it| it.report().name).collect();
    (marks, pages, owners)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_file_has_one_row_and_every_row_one_student((platform, students) in classes()) {
        let (marks, pages, mut owners) = graded(platform, &students);
        prop_assert_eq!(pages.len(), marks.len());
        let mut rows = vec![Vec::new(); students.len()];
        for mark in &marks {
            let files = mark.file.iter().chain(&mark.other_files);
            let places: BTreeSet<_> = files.map(|file| owners.remove(file).unwrap()).collect();
            prop_assert_eq!(places.len(), 1, "{:?} is several students", mark.person);
            rows[*places.first().unwrap()].push(mark);
        }
        prop_assert!(owners.is_empty(), "{owners:?} are lost");
        for own in rows.iter().filter(|own| own.len() > 1) {
            prop_assert!(own.iter().any(|it| !it.concerns.is_empty()), "{:?} is split", own[0].person);
        }
    }

    #[test]
    fn a_cell_has_its_students_score_or_is_on_the_list((platform, students) in classes()) {
        let (mut marks, _, owners) = graded(platform, &students);
        let row = |it: &Student| match platform {
            Platform::Blackboard => format!("{},\n", it.name),
            Platform::Moodle => format!("Participant {},{},\n", it.id, it.name),
            _ => format!("{},{},\n", it.id, it.name),
        };
        let headings = match platform {
            Platform::Blackboard => "Username,Grade\n",
            Platform::Moodle => "Identifier,Full name,Grade\n",
            _ => "ID,Student,Grade\n",
        };
        let sheet = String::from_iter([headings.into()].into_iter().chain(students.iter().map(row)));
        let mut options = GradebookOptions::default();
        options.points = Some(1_000.0);
        let gradebook = Gradebook::read(sheet.as_bytes(), &options).unwrap();
        let filled = String::from_utf8(gradebook.fill(&mut marks).unwrap().bytes).unwrap();

        for (place, line) in filled.lines().skip(1).enumerate() {
            if let Ok(points) = line.rsplit(',').next().unwrap().parse::<f64>() {
                prop_assert!((points - 1_000.0 / (2 * place + 1) as f64).abs() < 0.01, "{filled}");
            } else {
                let mut own = marks.iter().filter(|it| owners[it.file.as_ref().unwrap()] == place);
                let is_on_list = |it: &Mark| it.concerns.len() > usize::from(it.late);
                prop_assert!(own.any(is_on_list), "nothing is said of `{line}`");
            }
        }
    }
}
