//! `cargo bench`: the processor time of `hanoi`, as ratios to other commands in the same run.
//!
//! It needs `bash`, `cc`, `python3`, `wc` and GNU `time`, and 1 GB under `target/`. Arguments keep only the rows
//! whose names hold one of them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use hanoi_check::{Budget, Move, Peg, Puzzle, Referee, Solution, Strategy};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
/// Each command runs this often, taking turns with the one that it is compared to.
const ROUNDS: usize = 7;
/// How many wrong answers there are to the puzzle that takes a search.
const ASTRAY: usize = 20;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Spelling = fn(&mut dyn Write, u64, Move) -> io::Result<()>;

/// A name, a command, what it is compared to, and the exit code that shows that it did its job.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str, i32)] = &[
    ("check, 24 disks, arrows", "hanoi check -n 24 arrows", "wc -l arrows", 0),
    ("check, 23 disks, sentences", "hanoi check -n 23 sentences", "wc -l sentences", 0),
    ("check, 22 disks, step numbers and CRLF", "hanoi check -n 22 student", "wc -l student", 0),
    ("check, 22 disks, left, middle, right", "hanoi check -n 22 named", "wc -l named", 0),
    ("check, 210 disks on four pegs", "hanoi check -n 210 -k 4 four", "wc -l four", 0),
    ("check, random walk on 12 disks", "hanoi check -n 12 walk", "wc -l walk", 1),
    ("check, 24 disks, size inferred", "hanoi check arrows", "wc -l arrows", 0),
    ("check, 20 disks, a timestamp on each line", "hanoi check -n 20 stamped", "wc -l stamped", 0),
    ("check, 18 disks, a board after each move", "hanoi check -n 18 pictured", "wc -l pictured", 0),
    ("check, 18 disks, boards alone", "hanoi check -n 18 boards", "wc -l boards", 0),
    ("check, 3 disks", "hanoi check -n 3 small", "wc -l small", 0),
    ("check, ten times the walk", "hanoi check -n 12 walk", "hanoi check -n 12 tenth", 1),
    ("check, 20 wrong answers on four pegs", "hanoi check -n 15 -k 4 astray/*", "hanoi check -n 15 -k 4 astray/9", 1),
    ("diagnose, 6 disks on four pegs", "hanoi check -n 6 -k 4 wrong6", "hanoi check -n 6 -k 4 right6", 1),
    ("repair, Python", "hanoi check --run auto wrong.py", "hanoi check --run auto right.py", 1),
    ("repair, C", "hanoi check --run auto wrong.c", "hanoi check --run auto right.c", 1),
    ("plain C checker, 24 disks, arrows", "./checker 24 arrows", "wc -l arrows", 0),
    ("solve, 24 disks", "hanoi solve 24", "./generator 24", 0),
    ("solve by a template", "hanoi solve 24 --template '{from} => {to}'", "hanoi solve 24", 0),
    ("solve by a template with steps", "hanoi solve 22 --template '{step}: {from} => {to}'", "hanoi solve 22 --style numbered", 0),
    ("convert, 24 disks", "hanoi convert -n 24 arrows --style sentence", "hanoi check -n 24 arrows", 0),
    ("replay as a page, 20 disks", "hanoi replay -n 20 stamped --html page.html", "hanoi check -n 20 stamped", 0),
    ("grade, 400 students of 8 disks", "hanoi grade -n 8 class", "hanoi grade -n 8 class/0", 0),
];

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    fs::create_dir_all(&folder)?;
    std::env::set_current_dir(folder)?;
    build_inputs()?;

    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| Work | Time | Compared to | Ratio | Memory |\n|---|--:|---|--:|--:|");
    for &(name, command, baseline, code) in ROWS {
        if !wanted.is_empty() && !wanted.iter().any(|word| name.contains(word)) {
            continue;
        }
        let (status, peak_kib) = shell(&format!("command time -q -f %M {command} >/dev/null"))?;
        assert_eq!(status, Some(code), "{command}");
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            theirs.push(processor_ms(baseline)?);
            ours.push(processor_ms(command)?);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = if ours < theirs / 2.0 {
            format!("1/{:.0}", theirs / ours)
        } else {
            format!("{:.1}×", ours / theirs)
        };
        let memory = peak_kib / 1024.0;
        println!(
            "| {name} | {ours:.1} ms | `{baseline}`, {theirs:.1} ms | {ratio} | {memory:.1} MiB |"
        );
    }
    Ok(())
}

/// Runs a script, and gives its exit code and the sum of the numbers on its last line of errors.
fn shell(script: &str) -> Result<(Option<i32>, f64)> {
    let folder = Path::new(HANOI).parent().ok_or("the binary is in no folder")?;
    let path = format!("{}:{}", folder.display(), std::env::var("PATH")?);
    let output = Command::new("bash").args(["-c", script]).env("PATH", path).output()?;
    let errors = String::from_utf8(output.stderr)?;
    let numbers = errors.lines().last().unwrap_or_default().split(' ').map(str::parse::<f64>);
    let sum: std::result::Result<f64, _> = numbers.sum();
    Ok((output.status.code(), sum.map_err(|_| format!("{script}: {errors}"))?))
}

/// User and system time. Bash counts whole milliseconds, so a quick command is repeated.
fn processor_ms(command: &str) -> Result<f64> {
    let mean_of = |times: u32| -> Result<f64> {
        let repeated = format!("for _ in {{1..{times}}}; do {command}; done >/dev/null 2>&1");
        let (_, seconds) = shell(&format!("LC_NUMERIC=C TIMEFORMAT='%3U %3S'; time {repeated}"))?;
        Ok(1e3 * seconds / f64::from(times))
    };
    let once = mean_of(1)?;
    if once < 20.0 { mean_of(10) } else { Ok(once) }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn build_inputs() -> Result<()> {
    for (extension, right) in [
        ("py", include_str!("../examples/programs/submissions/student1.py")),
        ("c", include_str!("../examples/programs/submissions/student5.c")),
    ] {
        fs::write(format!("right.{extension}"), right)?;
        fs::write(
            format!("wrong.{extension}"),
            right.replace("spare, target, source", "spare, source, target"),
        )?;
    }
    for program in ["checker", "generator"] {
        let source = format!("{}/benches/{program}.c", env!("CARGO_MANIFEST_DIR"));
        let status = Command::new("cc")
            .args(["-O2", "-Wall", "-Wextra", "-Werror", "-o", program, &source])
            .status()?;
        assert!(status.success(), "cannot compile {source}");
    }
    let arrow: Spelling =
        |out, _, made| writeln!(out, "{} --> {}", letter(made.from), letter(made.to));
    let sentence: Spelling = |out, _, made| write_sentence(out, made);
    let student: Spelling = |out, step, made| {
        write!(
            out,
            "Step {step}: plate {} goes {} => {}\r\n",
            disk(made),
            letter(made.from),
            letter(made.to)
        )
    };
    let named: Spelling = |out, _, made| {
        let name = |peg: Peg| ["left", "middle", "right"][peg.index()];
        writeln!(out, "Move disk {} from {} to {}", disk(made), name(made.from), name(made.to))
    };
    for (file, disks, pegs, spelling) in [
        ("small", 3, 3, arrow),
        ("arrows", 24, 3, arrow),
        ("sentences", 23, 3, sentence),
        ("student", 22, 3, student),
        ("named", 22, 3, named),
        ("four", 210, 4, arrow),
    ] {
        let puzzle = Puzzle::classic(disks, pegs)?;
        write(file, Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT)?, spelling)?;
    }
    let right = Solution::new(&Puzzle::classic(6, 4)?, Strategy::FrameStewart, Budget::DEFAULT)?;
    write("right6", right.clone(), sentence)?;
    write("wrong6", right.filter(|&made| disk(made) != 6), sentence)?;
    fs::create_dir_all("class")?;
    let puzzle = Puzzle::classic(8, 3)?;
    for (number, spelling) in (0..400).zip([arrow, sentence, student, named].into_iter().cycle()) {
        let moves = Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT)?;
        write(&format!("class/{number}"), moves, spelling)?;
    }
    let stamped: Spelling = |out, step, made| {
        let (minute, second, millisecond) = (step / 60_000, step / 1_000 % 60, step % 1_000);
        write!(out, "2026-01-05 10:{minute:02}:{second:02}.{millisecond:03} ")?;
        write_sentence(out, made)
    };
    let puzzle = Puzzle::classic(20, 3)?;
    write("stamped", Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT)?, stamped)?;
    write_boards()?;
    write_astray(arrow)?;
    let start = Referee::new(Puzzle::classic(12, 3)?);
    write("walk", random_walk(start.clone()).take(16_000_000), arrow)?;
    write("tenth", random_walk(start).take(1_600_000), arrow)
}

fn write_sentence(out: &mut dyn Write, made: Move) -> io::Result<()> {
    writeln!(out, "Move disk {} from {} to {}", disk(made), letter(made.from), letter(made.to))
}

/// The boards of 18 disks, with their moves and without.
fn write_boards() -> Result<()> {
    let mut referee = Referee::new(Puzzle::classic(18, 3)?);
    let board = |referee: &Referee| {
        let stacks = referee.position().stacks();
        format!("A: {:?} B: {:?} C: {:?}\n", stacks[0], stacks[1], stacks[2])
    };
    let (mut pictured, mut boards) = (Vec::new(), board(&referee));
    for made in Solution::new(referee.puzzle(), Strategy::FrameStewart, Budget::DEFAULT)? {
        referee.play(made)?;
        write_sentence(&mut pictured, made)?;
        pictured.extend(board(&referee).as_bytes());
        boards += &board(&referee);
    }
    fs::write("pictured", pictured)?;
    Ok(fs::write("boards", boards)?)
}

/// Answers that each leave the solution at another move, and wander.
fn write_astray(spelling: Spelling) -> Result<()> {
    fs::create_dir_all("astray")?;
    for number in 0..ASTRAY {
        let mut referee = Referee::new(Puzzle::classic(15, 4)?);
        let solution = Solution::new(referee.puzzle(), Strategy::FrameStewart, Budget::DEFAULT)?;
        let right: Vec<_> = solution.take(3 * number).collect();
        for &made in &right {
            referee.play(made)?;
        }
        let moves = right.into_iter().chain(random_walk(referee).take(20));
        write(&format!("astray/{number}"), moves, spelling)?;
    }
    Ok(())
}

/// Writes an input, unless an earlier run has.
fn write(file: &str, moves: impl Iterator<Item = Move>, spelling: Spelling) -> Result<()> {
    if !Path::new(file).exists() {
        let mut out = BufWriter::new(File::create("draft")?);
        moves.zip(1..).try_for_each(|(made, step)| spelling(&mut out, step, made))?;
        out.into_inner()?.sync_all()?;
        fs::rename("draft", file)?;
    }
    Ok(())
}

/// Legal moves, each chosen by a seeded generator.
fn random_walk(mut referee: Referee) -> impl Iterator<Item = Move> {
    let (pegs, mut seed) = (referee.puzzle().pegs(), 1_u64);
    let guesses = std::iter::repeat_with(move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Move::new(Peg((seed >> 33) as u16 % pegs), Peg((seed >> 48) as u16 % pegs))
    });
    guesses.filter(move |&guess| referee.play(guess).is_ok())
}

fn letter(peg: Peg) -> char {
    char::from(b'A' + peg.0 as u8)
}

fn disk(made: Move) -> u32 {
    made.disk.map_or(0, |disk| disk.number())
}
