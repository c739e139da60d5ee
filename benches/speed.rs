//! `cargo bench`: times `hanoi` against `wc -l` and two plain C programs, as ratios.
//!
//! It needs `cc`, `wc`, `cat`, `taskset` and GNU `time`, and 1 GB under `target/`. Arguments keep only the rows
//! whose names hold one of them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use hanoi_check::{Budget, Move, Peg, Puzzle, Referee, Solution, Strategy};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
/// Each command runs this often, taking turns with the one that it is compared to.
const ROUNDS: usize = 7;
/// How many wrong answers there are to the puzzle that takes a search.
const ASTRAY: usize = 20;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Spelling = fn(&mut dyn Write, u64, Move) -> io::Result<()>;

/// A command, what it is compared to, and the exit code that shows that it did its job.
struct Row {
    name: &'static str,
    command: &'static str,
    baseline: &'static str,
    code: i32,
}

const fn row(name: &'static str, command: &'static str, baseline: &'static str) -> Row {
    Row { name, command, baseline, code: 0 }
}

const ROWS: &[Row] = &[
    row("check, 24 disks, arrows", "hanoi check -n 24 arrows", "wc -l arrows"),
    row("check, 23 disks, sentences", "hanoi check -n 23 sentences", "wc -l sentences"),
    row("check, 22 disks, step numbers and CRLF", "hanoi check -n 22 student", "wc -l student"),
    row("check, 22 disks, left, middle, right", "hanoi check -n 22 named", "wc -l named"),
    row("check, 210 disks on four pegs", "hanoi check -n 210 -k 4 four", "wc -l four"),
    Row {
        code: 1,
        ..row("check, random walk on 12 disks", "hanoi check -n 12 walk", "wc -l walk")
    },
    row("check, 24 disks, arrows, from a pipe", "hanoi check -n 24 < arrows", "wc -l < arrows"),
    row("check, 24 disks, arrows, size inferred", "hanoi check arrows", "wc -l arrows"),
    row("check, 20 disks, a timestamp on every line", "hanoi check -n 20 stamped", "wc -l stamped"),
    row("check, 18 disks, a board after each move", "hanoi check -n 18 pictured", "wc -l pictured"),
    row("check, 18 disks, boards alone", "hanoi check -n 18 boards", "wc -l boards"),
    // A search has threads. On one core its time is processor time, as that of the rows above is.
    Row {
        code: 1,
        ..row(
            "20 wrong answers, 15 disks on four pegs",
            "taskset 1 hanoi check -n 15 -k 4 astray/*",
            "taskset 1 hanoi check -n 15 -k 4 astray/9",
        )
    },
    row("plain C checker, 24 disks, arrows", "./checker 24 arrows", "wc -l arrows"),
    row("solve, 24 disks", "hanoi solve -n 24", "./generator 24"),
    row("check, 3 disks, start to exit", "hanoi check -n 3 small", "wc -l small"),
    row("grade, 400 students of 8 disks", "hanoi grade -n 8 class", "hanoi grade -n 8 class/0"),
    Row {
        code: 1,
        ..row("diagnose, 5 disks", "hanoi check -n 5 wrong5", "hanoi check -n 5 right5")
    },
    Row {
        code: 1,
        ..row(
            "diagnose, 6 disks on four pegs",
            "hanoi check -n 6 -k 4 wrong6",
            "hanoi check -n 6 -k 4 right6",
        )
    },
    Row {
        code: 1,
        ..row("check, ten times the walk", "hanoi check -n 12 walk", "hanoi check -n 12 tenth")
    },
    Row { code: 1, ..row("check, a tenth of the walk", "hanoi check -n 12 tenth", "wc -l tenth") },
];

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    fs::create_dir_all(&folder)?;
    std::env::set_current_dir(folder)?;
    build_inputs()?;

    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| Work | Time | Compared to | Ratio | Memory |\n|---|--:|---|--:|--:|");
    for row in ROWS
        .iter()
        .filter(|row| wanted.is_empty() || wanted.iter().any(|word| row.name.contains(word)))
    {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            theirs.push(run(row.baseline, &[])?.0);
            let (time, code) = run(row.command, &[])?;
            assert_eq!(code, Some(row.code), "{}", row.command);
            ours.push(time);
        }
        let (ours, theirs) = (median_ms(ours), median_ms(theirs));
        let ratio = if ours < theirs / 2.0 {
            format!("1/{:.0}", theirs / ours)
        } else {
            format!("{:.1}×", ours / theirs)
        };
        let (name, baseline, memory) = (row.name, row.baseline, peak_mib(row.command)?);
        println!(
            "| {name} | {ours:.1} ms | `{baseline}`, {theirs:.1} ms | {ratio} | {memory:.1} MiB |"
        );
    }
    Ok(())
}

/// Runs a command, behind the words of `prefix`. `< FILE` feeds it through a pipe.
fn run(line: &str, prefix: &[&str]) -> Result<(Duration, Option<i32>)> {
    let (line, piped) =
        line.split_once(" < ").map_or((line, None), |(line, file)| (line, Some(file)));
    let every_answer = Vec::from_iter((0..ASTRAY).map(|number| format!("astray/{number}")));
    let line = line.replace("astray/*", &every_answer.join(" "));
    let words = line.split(' ').map(|word| if word == "hanoi" { HANOI } else { word });
    let words: Vec<_> = prefix.iter().copied().chain(words).collect();
    let start = Instant::now();
    let mut cat = piped
        .map(|file| Command::new("cat").arg(file).stdout(Stdio::piped()).spawn())
        .transpose()?;
    let input = cat.as_mut().and_then(|cat| cat.stdout.take()).map_or(Stdio::null(), Stdio::from);
    let status =
        Command::new(words[0]).args(&words[1..]).stdin(input).stdout(Stdio::null()).status();
    let status = status.map_err(|error| format!("cannot run {}: {error}", words[0]))?;
    cat.map(|mut cat| cat.wait()).transpose()?;
    Ok((start.elapsed(), status.code()))
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn peak_mib(line: &str) -> Result<f64> {
    run(line, &["time", "--quiet", "--format=%M", "--output=memory"])?;
    Ok(fs::read_to_string("memory")?.trim().parse::<f64>()? / 1024.0)
}

fn build_inputs() -> Result<()> {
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
    for (disks, pegs) in [(5, 3), (6, 4)] {
        let puzzle = Puzzle::classic(disks, pegs)?;
        let right = || Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT);
        write(&format!("right{disks}"), right()?, sentence)?;
        let is_printed = |made: &Move| disk(*made) != disks;
        write(&format!("wrong{disks}"), right()?.filter(is_printed), sentence)?;
    }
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
