//! The library's answers on small inputs, worked out apart from it. This needs no feature.

use std::io::{self, Cursor, Write};

use hanoi_check::grade::Scheme;
use hanoi_check::grade::class::{
    Class, ConcernKind, Gradebook, GradebookOptions, Grouping, Job, Mark, Upload,
};
use hanoi_check::grade::contest::{Problem, Reply, Ruling, Scoring};
use hanoi_check::grade::export::Feedback;
use hanoi_check::grade::model::{Outcome, Scorer, Summary, TaskMaker};
use hanoi_check::render::{Action, ChosenRun, Colour, CountTable, Player, Trace, report_text};
use hanoi_check::write::{ConvertError, Form, SolutionText, Stated, Style, convert, transcript};
use hanoi_check::{
    Budget, Checker, Error, Move, OptionName, Options, ParseMoveError, Peg, Puzzle, Remedy, Report,
    Strategy, Verdict, Violation, check, check_moves, fixtures,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RIGHT: &str = "A --> B\nA --> C\nB --> C\n";
/// Its second move is illegal.
const WRONG: &str = "A --> B\nA --> B\n";

fn two_disks() -> Options {
    Options::default().disks(2)
}

fn form(style: Style, header: bool) -> Form {
    let mut form = Form::default();
    (form.style, form.header) = (style, header);
    form
}

fn written<E: std::fmt::Debug>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The first setting of each remedy.
fn ways_out(remedies: &[Remedy]) -> Vec<(OptionName, Option<&str>)> {
    let settings = remedies.iter().map(|remedy| &remedy.settings[0]);
    settings.map(|setting| (setting.option, setting.value.as_deref())).collect()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in files {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn jobs(uploads: Vec<Upload>) -> Vec<Job> {
    Class::new(two_disks()).unwrap().jobs(uploads).unwrap()
}

fn marks(jobs: &[Job]) -> Vec<Mark> {
    jobs.iter().map(|job| job.mark(&Scheme::default())).collect()
}

fn scores(marks: &[Mark]) -> Vec<(&str, Option<f64>)> {
    marks.iter().map(|mark| (mark.person.name.as_str(), mark.score)).collect()
}

#[test]
fn a_run_is_stepped_up_to_its_fault() {
    let options = two_disks();
    let mut checker = Checker::new(WRONG.into(), &options).unwrap();
    let mut run = checker.next_run().unwrap().unwrap();
    assert_eq!(run.puzzle(), Some(&Puzzle::classic(2, 3).unwrap()));

    let played = run.step().unwrap().unwrap();
    assert_eq!((played.made.from, played.made.to, played.disk.number()), (Peg(0), Peg(1), 1));
    let excerpt = run.excerpt().unwrap();
    assert_eq!((excerpt.line, excerpt.text.as_str()), (1, "A --> B"));
    assert_eq!(run.position().unwrap().stacks(), [vec![2], vec![1], vec![]]);

    assert_eq!(run.step().unwrap(), None);
    assert_eq!(run.finish().unwrap().verdict, Verdict::Illegal);
    assert!(checker.next_run().unwrap().is_none());
}

#[test]
fn the_first_run_that_fails_is_the_one_shown() {
    let text = [RIGHT, WRONG, RIGHT].map(|moves| format!("# hanoi 1 disks=2\n{moves}")).concat();
    let chosen = ChosenRun::among(text.as_str(), &Options::default()).unwrap();
    assert_eq!((chosen.number, chosen.runs, chosen.exit_code), (2, 3, 1));

    let replay = chosen.replay;
    assert_eq!((replay.moves().len(), replay.last_frame()), (1, 2));
    assert_eq!(replay.line(2).unwrap().line, 7);
    assert_eq!(replay.distances(), [Some(3), Some(2)]);
    assert_eq!(replay.position(1).unwrap().placement(), [Peg(1), Peg(0)]);
    assert_eq!(replay.position(2), None);
}

#[test]
fn text_has_colour_codes_only_on_request() {
    let replay = ChosenRun::among(WRONG, &two_disks()).unwrap().replay;
    let mut player = Player::new(&replay, "moves.txt").unwrap();
    player.obey(Action::Step(1));
    let screen = |colour| player.screen(80, 20, colour).join("\n");
    let report = |colour| report_text(replay.report(), "moves.txt", colour);

    assert!(screen(Colour::Plain).contains("move 1 of 2: disk 1 from A to B"));
    assert!(report(Colour::Plain).contains("disk 2 cannot go on disk 1"));
    assert!(!(screen(Colour::Plain) + &report(Colour::Plain)).contains('\x1b'));
    assert!(screen(Colour::Ansi).contains('\x1b') && report(Colour::Ansi).contains('\x1b'));
}

#[test]
fn a_trace_that_is_too_large_says_how_to_fold_it() {
    let puzzle = Puzzle::classic(20, 3).unwrap();
    let trace = Trace::new(puzzle.into(), Strategy::default(), Budget::DEFAULT).unwrap();
    let error = trace.page().err().unwrap();
    assert!(matches!(error, Error::Limit(_)));
    assert_eq!(
        ways_out(&error.remedies()),
        [(OptionName::Depth, Some("3")), (OptionName::At, None)]
    );
    assert!(!error.to_string().contains("--") && error.with_flags().contains("--depth 3"));
    assert_eq!(trace.stack(&1u8.into()).unwrap().to_string().lines().count(), 1 + 20 + 2 + 3);
    assert_eq!(trace.folded_below(1).tree().unwrap().to_string().lines().count(), 1 + 3);
}

#[test]
fn a_count_takes_more_disks_than_can_be_played() {
    let setup = Options::default().disks(20_000).setup;
    assert_eq!(setup.puzzle().unwrap(), Puzzle::classic(20_000, 3).unwrap());
    assert!(Stated::new(&setup, Style::Arrow).is_err());

    let table =
        CountTable::new(&[Puzzle::classic(6, 4).unwrap()], Budget::DEFAULT).unwrap().to_string();
    assert!(table.ends_with("    6      3       17     21  proven\n"), "{table}");
}

#[test]
fn a_stretch_of_a_solution_keeps_its_step_numbers() {
    let stated = Stated::new(&Options::default().disks(3).setup, Style::Numbered).unwrap();
    let whole = SolutionText::new(stated, Strategy::default(), Budget::DEFAULT).unwrap();
    let text = |part: SolutionText| written(|out| part.write(&form(Style::Numbered, false), out));
    let (two, nine) = (2u8.into(), 9u8.into());
    assert_eq!(text(whole.clone().skip(&two).take(&two)), "3. C --> B\n4. A --> C\n");
    assert_eq!(text(whole.clone().take(&3u8.into()).skip(&two)), "3. C --> B\n");
    assert_eq!(text(whole.skip(&nine).take(&nine)), "");
}

#[test]
fn every_style_is_found_by_its_name_and_read_back() {
    let stated = Stated::from(Puzzle::classic(2, 3).unwrap());
    let moves = [(0, 1), (0, 2), (1, 2)].map(|(from, to)| Move::new(Peg(from), Peg(to)));
    for &style in Style::ALL {
        assert_eq!(style.name().parse().ok(), Some(style));
        let text = written(|out| transcript(&stated, &moves, &form(style, true), out));
        let report = &check(text.as_str(), &Options::default()).unwrap()[0];
        assert_eq!((report.verdict, report.moves), (Verdict::Optimal, 3), "{text}");
    }
}

#[test]
fn nothing_is_written_of_illegal_moves() {
    let (mut out, plain) = (Vec::new(), Form::default());
    let stated = Stated::from(Puzzle::classic(2, 3).unwrap());
    let moves = [Move::new(Peg(0), Peg(1)), Move::new(Peg(0), Peg(7))];
    let error = transcript(&stated, &moves, &plain, &mut out).unwrap_err();
    assert_eq!(error.downcast::<Violation>().unwrap(), Violation::UnknownPeg(Peg(7)));

    let error =
        convert(WRONG, &two_disks(), &plain, Cursor::new(Vec::new()), &mut out).unwrap_err();
    assert!(matches!(error, ConvertError::Rejected(report) if report.verdict == Verdict::Illegal));
    assert_eq!(out, b"");
}

#[test]
fn converting_leaves_what_the_scratch_space_held() {
    let mut scratch = Cursor::new(b"kept".to_vec());
    scratch.set_position(4);
    let text = written(|out| {
        convert(RIGHT, &two_disks(), &form(Style::Triples, false), &mut scratch, out)
    });
    assert_eq!(text, "[[1,0,1],[2,0,2],[1,1,2]]\n");
    assert!(scratch.get_ref().starts_with(b"kept"));
}

#[test]
fn the_default_manifest_gives_the_fixtures_in_the_repository() {
    let all = fixtures::read_manifest(fixtures::DEFAULT_MANIFEST.as_bytes()).unwrap();
    assert_eq!(all.len() + 1, std::fs::read_dir("fixtures").unwrap().count());
    for fixture in all {
        let kept = std::fs::read(format!("fixtures/{}", fixture.file())).unwrap();
        assert_eq!(fixture.text().unwrap(), kept, "{}", fixture.file());
    }
}

#[test]
fn a_class_is_the_same_as_a_zip_a_tree_or_a_list_of_paths() {
    let files =
        [("ada/out.txt", RIGHT), ("ada/hanoi.py", "pass"), ("bob.txt", WRONG), (".git/HEAD", "")];
    let ada = [Upload::file("out.txt", RIGHT), Upload::file("hanoi.py", "pass")];
    for upload in [
        Upload::file("class.zip", zip(&files)),
        Upload::folder("class", files.map(|(path, text)| Upload::file(path, text))),
        Upload::folder("class", [Upload::folder("ada", ada), Upload::file("bob.txt", WRONG)]),
    ] {
        let marks = marks(&jobs(vec![upload]));
        assert_eq!(scores(&marks), [("ada", Some(1.0)), ("bob", Some(0.0))]);
        assert_eq!(marks[0].other_files.len(), 1);
    }
}

#[test]
fn work_that_cannot_be_read_costs_only_its_owner() {
    let mut damaged = zip(&[("ada.txt", RIGHT), ("bob.txt", "A --> C\n")]);
    let at = damaged.windows(RIGHT.len()).position(|bytes| bytes == RIGHT.as_bytes()).unwrap();
    damaged[at] = b'B';
    let gone = || Err::<Cursor<Vec<u8>>, _>(io::Error::other("it is gone"));
    let marks = marks(&jobs(vec![
        Upload::file("class.zip", damaged),
        Upload::lazy_file("cat.txt", 9, gone),
        Upload::unreadable("dan.txt", "it is locked"),
        Upload::folder("more", [Upload::folder("eve", []), Upload::file("fay.txt", RIGHT)]),
    ]));
    let expected = [
        ("ada", None),
        ("bob", Some(0.0)),
        ("cat", None),
        ("dan", None),
        ("eve", None),
        ("fay", Some(1.0)),
    ];
    assert_eq!(scores(&marks), expected);
    let why = |student: usize| marks[student].report.fault.as_ref().unwrap().message.as_str();
    assert_eq!(
        [why(2), why(3), why(4)],
        ["it is gone", "it is locked", "this folder has no file in it"]
    );
}

#[test]
fn a_roster_gives_puzzles_and_finds_files_elsewhere() {
    let mut class = Class::new(Options::default()).unwrap();
    let uploads = || vec![Upload::file("ada.txt", "A --> B\n")];
    let error = class.jobs(uploads()).unwrap_err();
    assert!(matches!(error, Error::Uploads(_)));
    assert_eq!(ways_out(&error.remedies())[2], (OptionName::Roster, None));

    let roster = "student,disks,to,file,group\nada,1,B,,x\nbob,2,,late.txt,x\ncat,2,,,x\n";
    assert!(class.read_roster(roster.as_bytes()).unwrap().unwrap().ends_with("not used: group."));
    class.find_roster_files(|name| Some(Upload::file(name, RIGHT)));
    let marks = marks(&class.jobs(uploads()).unwrap());
    assert_eq!(scores(&marks), [("ada", Some(1.0)), ("bob", Some(1.0)), ("cat", None)]);
    assert!(marks[2].missing);
}

#[test]
fn files_can_be_one_students_or_each_a_students() {
    let mut class = Class::new(two_disks()).unwrap();
    class.wanted_file = Some("b.txt".into());
    let mut graded = |grouping| {
        class.grouping = grouping;
        marks(
            &class.jobs(vec![Upload::file("a.txt", WRONG), Upload::file("b.txt", RIGHT)]).unwrap(),
        )
    };
    assert_eq!(scores(&graded(Grouping::AllFiles)), [("submission", Some(1.0))]);
    assert_eq!(scores(&graded(Grouping::EachFile)), [("a.txt", Some(0.0)), ("b.txt", Some(1.0))]);
}

#[test]
fn a_gradebook_offers_its_columns_and_is_filled() {
    let sheet = "Student,ID,Lists (1),Hanoi (2)\nPoints Possible,,5,20\nada,7,4,\n";
    let mut options = GradebookOptions::default();
    let error = Gradebook::read(sheet.as_bytes(), &options).unwrap_err();
    assert!(matches!(error, Error::Gradebook(_)));
    let columns = ["Lists (1)", "Hanoi (2)"].map(|heading| (OptionName::Column, Some(heading)));
    assert_eq!(ways_out(&error.remedies()), columns);

    options.column = columns[1].1.map(String::from);
    let mut marks =
        marks(&jobs(vec![Upload::file("ada.txt", RIGHT), Upload::file("bob.txt", RIGHT)]));
    let filled = Gradebook::read(sheet.as_bytes(), &options).unwrap().fill(&mut marks).unwrap();
    assert_eq!(filled.bytes, sheet.replace("4,\n", "4,20\n").as_bytes());
    assert_eq!((filled.cells, marks[1].concerns[0].kind), (1, ConcernKind::NotInGradebook));
}

#[test]
fn the_index_links_to_each_students_page() {
    let jobs = jobs(vec![Upload::file("index.txt", RIGHT), Upload::file("zoë.txt", "")]);
    let marks = marks(&jobs);
    let index = Feedback::index(&marks, &[]);
    let pages: Vec<_> =
        Feedback::for_class(&jobs, &marks).iter().map(|it| it.page().unwrap()).collect();
    assert!(pages[0].name.starts_with("index-") && pages[1].name == "zoë.html");
    assert!(pages.iter().all(|page| index.text.contains(&format!("href=\"{}\"", page.name))));
}

#[test]
fn a_longer_solution_earns_its_share_in_each_protocol() {
    let mut problem = Problem::default();
    problem.is_partial = true;
    let ruling = problem.judge(&b"1"[..], io::empty(), &b"2 1 2 2 3"[..]);
    assert_eq!(ruling, Ruling::Partial(0.5, "solved in 2 moves, but it can be done in 1".into()));
    assert_eq!(Reply::testlib(&ruling, Scoring::Share, false).code, 7);
    assert_eq!(
        Reply::kattis(&ruling, Some(Scoring::Share)).feedback[1],
        ("score.txt", "0.5\n".into())
    );
    assert_eq!(Reply::cms(&ruling).stdout, "0.5\n");
}

#[test]
fn an_answer_file_in_another_format_is_the_jurys_failure() {
    let ruling = Problem::default().judge(&b"1"[..], &b"A --> C"[..], &b"1 1 3"[..]);
    let Ruling::JuryFailure(message) = &ruling else { panic!("{ruling:?}") };
    assert_eq!(message.cause, "the answer file: expected the number of moves, but found `A`");
    assert_eq!(ways_out(&message.remedies)[2], (OptionName::NoCount, None));
    assert_eq!((Reply::cms(&ruling).code, Reply::cms(&ruling).stdout), (3, String::new()));
}

#[test]
fn answers_are_scored_line_by_line() {
    let file = concat!(
        r#"{"disks": 1, "response": "<answer>A to C</answer>"}"#,
        "\n\nnot JSON\n",
        r#"{"response": "moves = [[1,0,1], [2,0"}"#,
    );
    let scorer = Scorer::new(two_disks(), Scheme::default()).unwrap();
    let (mut summary, mut results) = (Summary::default(), Vec::new());
    for line in scorer.lines(file.as_bytes()) {
        let scored = scorer.score_line(&line.unwrap());
        summary.add(&scored);
        results.push((scored.line, scored.outcome, scored.score));
    }
    let expected = [
        (1, Outcome::Optimal, Some(1.0)),
        (3, Outcome::Error, None),
        (4, Outcome::CutOff, Some(0.0)),
    ];
    assert_eq!(results, expected);
    assert!(summary.to_string().contains("  all        2       50%"), "{summary}");
}

#[test]
fn moves_as_values_get_the_report_of_their_text() {
    let puzzle = Puzzle::classic(2, 3).unwrap();
    for routes in ["AB AC BC", "AB AB BC", "AB AC", "AB AC BA AC", "AC AB CB", "AB AD"] {
        let peg = |label: u8| Peg((label - b'A').into());
        let routes = routes.split(' ').map(str::as_bytes);
        let moves = routes.clone().map(|route| Move::new(peg(route[0]), peg(route[1])));
        let line = |route: &[u8]| format!("{} --> {}\n", route[0] as char, route[1] as char);
        let text: String = routes.map(line).collect();
        let mut options = two_disks();
        options.set(OptionName::To, "C").unwrap();
        let (read, given) =
            (check(&*text, &options).unwrap().remove(0), check_moves(&puzzle, moves));
        let facts = |report: hanoi_check::Report| {
            let fault = report.fault.map(|fault| (fault.kind, fault.move_number));
            let diagnosis = report.diagnosis.map(|diagnosis| diagnosis.kind);
            (
                report.verdict,
                report.passed,
                report.moves,
                report.first_wasted_move,
                fault,
                diagnosis,
            )
        };
        assert_eq!(facts(given), facts(read), "{text}");
    }
}

#[test]
fn moves_without_end_meet_the_limit() {
    let there_and_back = [Move::new(Peg(0), Peg(1)), Move::new(Peg(1), Peg(0))];
    let mut options = Options::default();
    options.max_moves = Some(10_000);
    let stated = Stated::from(Puzzle::classic(2, 3).unwrap());
    let moves = there_and_back.into_iter().cycle();
    let report = hanoi_check::check_moves_with(&stated, moves, &options);
    assert_eq!((report.verdict, report.moves), (Verdict::Unreadable, 10_000));
}

#[test]
fn a_bad_command_is_an_error_to_match_on() {
    let error = "make && ./a".parse::<hanoi_check::program::CommandLine>().unwrap_err();
    assert_eq!(error, hanoi_check::CommandError::NeedsShell("&&".into()));
}

#[test]
fn a_move_is_parsed_as_it_is_printed() {
    for pegs in [(0, 2), (25, 26), (999, 0)] {
        let made = Move::new(Peg(pegs.0), Peg(pegs.1));
        assert_eq!(made.to_string().parse(), Ok(made));
    }
    assert_eq!(" 3. a->c\n".parse(), Ok(Move::new(Peg(0), Peg(2))));
    assert_eq!("A --> ".parse::<Move>(), Err(ParseMoveError::Syntax));
    assert_eq!("A --> B --> C".parse::<Move>(), Err(ParseMoveError::Syntax));
    assert_eq!("0 --> 2".parse::<Move>(), Err(ParseMoveError::Label("0".into())));
}

#[test]
fn each_error_can_be_matched_and_names_no_flag() {
    let one_disk = || Stated::from(Puzzle::classic(1, 3).unwrap());
    let trace = Trace::new(one_disk(), Strategy::default(), Budget::DEFAULT).unwrap();
    let mut too_few_labels = Form::default();
    too_few_labels.labels = vec!["X".into(), "Y".into()];
    let errors = [
        "arows".parse::<Style>().err(),
        trace.stack(&2u8.into()).err(),
        too_few_labels.validate(&one_disk()).err(),
        fixtures::read_manifest(b"format = 2").err(),
        Class::new(Options::default()).unwrap().read_roster("student\nAda\n".as_bytes()).err(),
        TaskMaker::default().tasks().err(),
        Scorer::default().keep("verdict").err(),
    ];
    let errors = errors.map(Option::unwrap);
    use Error::{Field, Manifest, NotInPuzzle, Roster, Syntax, Tasks};
    let is_each_kind = matches!(
        errors,
        [Syntax(_), NotInPuzzle(_), Error::Form(_), Manifest(_), Roster(_), Tasks(_), Field(_)]
    );
    assert!(is_each_kind, "{errors:?}");
    assert!(errors.iter().all(|error| !error.to_string().contains(" -")), "{errors:?}");
}

#[test]
fn a_report_that_is_read_back_keeps_its_json_and_its_exit_code() {
    // No formula covers this puzzle, and nothing may be searched, so its minimum is unknown.
    let beyond_the_limit = "# hanoi 1 disks=1 pegs=4 rules=cyclic\nA B\nB C\nC D\nTotal: 4\n";
    for (text, accept_longer, strict, verdict, code) in [
        (RIGHT, false, false, Verdict::Optimal, 0),
        (WRONG, true, false, Verdict::Illegal, 1),
        (beyond_the_limit, false, false, Verdict::Solved, 2),
        (beyond_the_limit, true, false, Verdict::Solved, 0),
        (beyond_the_limit, true, true, Verdict::Solved, 1),
    ] {
        let mut options = Options::default();
        (options.accept_longer, options.strict, options.budget) =
            (accept_longer, strict, Budget(0));
        let json = serde_json::to_string(&check(text, &options).unwrap()[0]).unwrap();
        let report: Report = serde_json::from_str(&json).unwrap();
        assert_eq!((report.verdict, report.exit_code()), (verdict, code), "{json}");
        assert_eq!(serde_json::to_string(&report).unwrap(), json);
    }
}
