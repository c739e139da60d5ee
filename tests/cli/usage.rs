//! What all the commands share: help, colour, quiet, and messages that fit their command.

use serde_json::Value;

use crate::binary;
use crate::desk::Desk;

const COMMANDS: [&str; 12] = [
    "check", "solve", "count", "replay", "trace", "convert", "fixtures", "prove", "grade", "tasks",
    "score", "judge",
];

#[test]
fn short_help_fits_two_screens_and_offers_only_what_works() {
    for command in COMMANDS {
        let help = binary::printed(&format!("{command} -h"));
        assert!(help.lines().count() <= 72, "{command} has {} lines", help.lines().count());
        let takes_list = ["check", "replay", "convert", "grade"].contains(&command);
        assert_eq!(help.contains("1,2,3"), takes_list, "{command}");
    }
    binary::assert_refused("solve 3 -k 3,4", "whole number");
}

#[test]
fn a_message_recommends_only_its_own_commands_options() {
    let texts = [
        "hello",
        "A to C\nA to B\nC to B\n",
        "A to C\nthen B or C\nA to B\n",
        "x y\nx z\ny z\n",
        "\u{0}A\u{0} ",
        "Move disk 2 from A to B\nMove disk 1 from A to C\nMove disk 2 from B to C\n",
        "def f(n):\n  print(n)\n",
    ];
    let desk = Desk::new(&[]);
    let mut runs = vec![
        "solve".to_owned(),
        "count".into(),
        "trace 20".into(),
        "trace 30 --html t.html".into(),
        "tasks".into(),
        "grade 0.py".into(),
    ];
    for command in ["solve", "count", "trace", "prove", "tasks"] {
        runs.push(format!("{command} -n 30 -k 4 --rules cyclic"));
        runs.push(format!("{command} --start AB --from A"));
    }
    for (index, text) in texts.into_iter().enumerate() {
        desk.write(&format!("{index}.py"), text);
        desk.write(&format!("{index}.txt"), text);
        for command in ["check", "replay", "convert", "grade -n 2", "score"] {
            runs.extend(["py", "txt"].map(|kind| format!("{command} {index}.{kind}")));
        }
        runs.push(format!("judge testlib {index}.txt {index}.txt {index}.txt"));
    }
    let helps = COMMANDS.map(|command| (command, binary::printed(&format!("{command} --help"))));
    let mut recommended = 0;
    for args in runs {
        let (_, stdout, stderr) = desk.hanoi(&args);
        let (_, help) = helps.iter().find(|(command, _)| args.starts_with(command)).unwrap();
        for rest in (stdout + &stderr).split(" --").skip(1) {
            let flag = rest.split(|c: char| !c.is_ascii_lowercase() && c != '-').next().unwrap();
            assert!(help.contains(&format!(" --{flag}")), "hanoi {args} recommends --{flag}");
            recommended += flag.len().min(1);
        }
    }
    assert!(recommended > 30, "{recommended}");
}

#[test]
fn colour_and_quiet_go_before_or_after_the_command() {
    let desk = Desk::new(&[("t", "A to B")]);
    assert!(desk.hanoi("--color always check t").1.contains('\x1b'));
    let forced = binary::outcome(desk.command("check t --color never").env("CLICOLOR_FORCE", "1"));
    assert!(!forced.1.contains('\x1b'));
    for (args, code) in [("check -q -n 1 t", 1), ("-q grade -n 1 t", 0), ("fixtures --quiet", 0)] {
        assert_eq!(desk.hanoi(args), (code, String::new(), String::new()));
    }
    assert_eq!(desk.hanoi("check -q --json t").1.lines().count(), 1);
    assert!(desk.hanoi("check -q absent").2.contains("cannot read absent"));
}

#[test]
fn check_takes_several_files_and_the_highest_code_counts() {
    let desk = Desk::new(&[("right", "A to C"), ("wrong", "A to B")]);
    let (code, text, _) = desk.hanoi("check -n 1 wrong right");
    assert!(
        code == 1
            && text.starts_with("==> wrong <==\nunsolved")
            && text.contains("==> right <==\noptimal")
    );
    let (code, lines, error) = desk.hanoi("check -n 1 --json absent right");
    assert!(code == 2 && error.contains("absent"));
    assert_eq!(serde_json::from_str::<Value>(&lines).unwrap()["file"], "right");
    assert!(!desk.hanoi("check --json right").1.contains("\"file\""));
}

#[test]
fn the_size_needs_no_flag() {
    for command in ["solve", "count", "trace", "prove"] {
        assert_eq!(
            binary::printed(&format!("{command} 3")),
            binary::printed(&format!("{command} -n 3"))
        );
    }
}

#[test]
fn a_table_covers_several_pegs_and_rules() {
    let table = "count 3 -k 3,4 --rules classic,adjacent --table";
    assert!(
        binary::printed(table)
            .ends_with("\n    3       7       5                26                19\n")
    );
    let csv = binary::printed(&format!("{table} --csv"));
    assert!(csv.starts_with(
        "disks,pegs,rules,split,minimum,minimum_basis,naive\n1,3,classic,1,1,proven,1\n"
    ));
    assert!(csv.ends_with("\n3,4,adjacent,,19,proven,\n"));
    assert_eq!(binary::printed(&format!("{table} --json")).lines().count(), 12);
    assert!(
        binary::printed("count 9 -k 4 --rules cyclic --table --search-limit 999")
            .ends_with("-  -\n")
    );
    binary::assert_refused("count 3 -k 3,4", "need --table");
}

#[test]
fn a_conjectured_count_says_so() {
    let (_, json, remark) = binary::outcome(&mut binary::command("count 20 -k 5 --json"));
    assert_eq!(json, "{\"minimum\":\"111\",\"minimum_basis\":\"best-known\"}\n");
    assert!(remark.contains("not proven"));
    let (_, table, remark) = binary::outcome(&mut binary::command("count 20 -k 4,5 --table"));
    assert!(table.ends_with(" 289    *111\n") && remark.contains("not proven"));
}

#[test]
fn the_stack_comes_with_the_board_that_a_replay_has() {
    for puzzle in ["-n 5", "-n 6 -k 4", "--start BCA --goal CAC --rules adjacent"] {
        let desk = Desk::new(&[("t", &binary::printed(&format!("solve {puzzle}")))]);
        for at in [1, 7, 12] {
            let trace = binary::printed(&format!("trace {puzzle} --at {at}"));
            let replay = desk.hanoi(&format!("replay t {puzzle} --at {at}")).1;
            let board = trace.split_once("the board after that move:\n").unwrap().1;
            let replayed = replay.lines().skip(1).map(str::trim);
            assert!(board.lines().map(str::trim).eq(replayed), "{trace}{replay}");
        }
    }
}

#[test]
fn the_help_shows_the_placeholder_for_a_size() {
    assert!(binary::printed("check --help").contains("{n}"));
    assert_eq!(binary::printed("grade --help").matches("{n}").count(), 3);
}
