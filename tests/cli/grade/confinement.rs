//! What a student's program cannot do. Each test aims only at files, sockets and processes of its
//! own, and each greedy program stops by itself a little past the limit.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::binary::outcome;
use crate::desk::Desk;
use crate::run::RIGHT;

const SH: &str = "-n 2 class --run 'sh {file}'";

/// A right program that first tries each of these, and prints a wrong move if one succeeds.
fn attempting(attempts: &[String]) -> String {
    let attempt = |it| format!("if ({it}) </dev/null >/dev/null 2>&1; then echo 'B to B'; fi\n");
    String::from_iter(attempts.iter().map(attempt)) + RIGHT
}

fn score(desk: &Desk, attempt: &str, flags: &str) -> Value {
    desk.write("class/s1.sh", attempting(&[attempt.into()]));
    let mut command = desk.command(&format!("grade --json {SH} {flags}"));
    let (_, rows, _) = outcome(command.env("GRADER_TOKEN", "1").env("TMPDIR", desk.0.path()));
    serde_json::from_str::<Value>(rows.lines().next().unwrap()).unwrap()["score"].clone()
}

/// The attempt works without confinement, and not with it.
#[track_caller]
fn assert_stopped(desk: &Desk, attempt: &str) {
    assert_eq!(score(desk, attempt, ""), 1.0, "{attempt}");
    assert_ne!(score(desk, attempt, "--unconfined"), 1.0, "{attempt}");
}

#[test]
fn a_system_that_cannot_confine_refuses() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let (absent, processor) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, absent, processor.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let without_landlock = std::thread::spawn(move || {
        seccompiler::apply_filter(&filter).unwrap();
        let desk = Desk::new(&[("class/s1.sh", RIGHT)]);
        desk.assert_refused(SH, "pass --unconfined");
        assert_eq!(desk.rows(&format!("{SH} --unconfined"), "score"), json!([[1.0]]));
    });
    without_landlock.join().unwrap();
}

#[test]
#[ignore = "needs Landlock; .ci/programs runs it"]
fn a_program_has_only_its_own_folder() {
    let desk =
        Desk::new(&[("class/s2.sh", RIGHT), ("marks.txt", "private"), ("lib/shared.sh", "")]);
    let root = desk.0.path().display();
    for attempt in [
        format!("cat {root}/class/s2.sh"),
        format!("cat {root}/marks.txt"),
        format!("ln -s {root}/marks.txt link; cat link"),
        format!("echo x >{root}/new.txt"),
        format!("echo x >>{root}/marks.txt"),
        "ls ..".into(),
        "mkdir -p ../mine".into(),
        "test -n \"$GRADER_TOKEN\"".into(),
        "grep GRADER_TOKEN /proc/$PPID/environ".into(),
        "kill -0 $PPID".into(),
        "prlimit --pid $PPID --core=0".into(),
    ] {
        assert_stopped(&desk, &attempt);
    }

    let marks = || fs::metadata(desk.0.path().join("marks.txt")).unwrap();
    let before = marks();
    score(&desk, &format!("chmod 777 {root}/marks.txt; touch -c -d @0 {root}/marks.txt"), "");
    assert_eq!(marks().permissions().mode(), before.permissions().mode());
    assert_eq!(marks().modified().unwrap(), before.modified().unwrap());

    let own =
        "mkdir a && echo x >a/b && mv a/b $HOME/c && cat $TMPDIR/c && chmod +x c && test -x c";
    assert_eq!(score(&desk, &format!("! ({own})"), ""), 1.0);
    // A folder that the command names is readable, but never the submissions in it.
    desk.write("class/s1.sh", attempting(&[format!("cat {root}/class/s2.sh")]));
    let named =
        format!("-n 2 class --run \"sh -c 'cat {root}/lib/shared.sh && sh {{file}}' {root}\"");
    assert_eq!(desk.rows(&named, "score"), json!([[1.0], [1.0]]));
}

#[test]
#[ignore = "needs Landlock and Python; .ci/programs runs it"]
fn a_program_has_no_network() {
    let desk = Desk::new(&[]);
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let path = desk.0.path().join("socket");
    let _unix = UnixListener::bind(&path).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    for call in [
        format!("socket().connect(('127.0.0.1', {tcp_port}))"),
        format!("socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("socket(AF_UNIX).connect('{}')", path.display()),
    ] {
        assert_stopped(&desk, &format!("python3 -c \"from socket import *; {call}\""));
    }
    assert_eq!(
        score(&desk, "! python3 -c 'import asyncio; asyncio.run(asyncio.sleep(0))'", ""),
        1.0
    );
}

#[test]
#[ignore = "needs Landlock and Python; .ci/programs runs it"]
fn a_greedy_program_costs_only_its_own_row() {
    let hidden = "import tempfile, time\nf = tempfile.TemporaryFile()\n\
        for _ in range(600): f.write(b'x' * 2**20)\ntime.sleep(20)";
    for (greed, limit) in [
        ("python3 -c \"import time; x = b'x' * (1200 << 20); time.sleep(20)\"", "MiB of memory"),
        ("for i in $(seq 80); do sleep 20 & done; wait", "64 processes"),
        ("head -c 600M /dev/zero >big", "MiB of disk"),
        (&format!("python3 -c \"{hidden}\""), "MiB of disk"),
    ] {
        let desk =
            Desk::new(&[("class/s1.sh", &format!("{greed}\n{RIGHT}")), ("class/s2.sh", RIGHT)]);
        let rows = desk.rows(&format!("{SH} --timeout 60"), "score concerns");
        assert_eq!((&rows[0][0], &rows[1]), (&Value::Null, &json!([1.0, []])), "{greed}");
        assert!(rows[0][1][0]["message"].as_str().unwrap().contains(limit), "{rows}");
    }
}

/// Whether a process has this among its arguments.
fn is_running(marker: &str) -> bool {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut commands = processes.flat_map(|process| fs::read(process.path().join("cmdline")));
    commands.any(|command| String::from_utf8_lossy(&command).contains(marker))
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(20), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
#[ignore = "needs Landlock; .ci/programs runs it"]
fn nothing_outlives_the_run() {
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM, libc::SIGKILL, 0] {
        let marker = format!("40.{}{signal}7", std::process::id());
        let ending = if signal == 0 { "sleep 2" } else { "sleep 40" };
        let script = format!("mkdir -m 0 locked; setsid -f sleep {marker}; {ending}\n{RIGHT}");
        let desk = Desk::new(&[("class/s1.sh", &script), ("tmp/", "")]);
        let mut command = std::process::Command::new("env");
        command.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_hanoi"), "grade"]);
        command
            .args(shell_words::split(SH).unwrap())
            .args(["--timeout", "60"])
            .current_dir(&desk.0);
        command.env("TMPDIR", desk.0.path().join("tmp")).stdout(Stdio::null());
        let mut hanoi = command.stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| is_running(&marker));
        let kill = format!("kill -{signal} {}", hanoi.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        hanoi.wait().unwrap();
        wait_until(|| !is_running(&marker));
        let left = fs::read_dir(desk.0.path().join("tmp")).unwrap().count();
        assert_eq!(left, usize::from(signal == libc::SIGKILL), "signal {signal}");
    }
}

#[test]
#[ignore = "needs Landlock and bubblewrap; .ci/programs runs it"]
fn a_command_that_wraps_bubblewrap_gives_no_zeros() {
    let wrapper = "#!/bin/sh\nexec bwrap --ro-bind / / -- \"$@\"\n";
    let desk = Desk::new(&[("class/s1.sh", RIGHT), ("class/s2.sh", RIGHT), ("sandbox", wrapper)]);
    let sandbox = desk.0.path().join("sandbox");
    fs::set_permissions(&sandbox, fs::Permissions::from_mode(0o755)).unwrap();
    for front in ["bwrap --ro-bind / /", sandbox.to_str().unwrap()] {
        let (code, table, errors) = desk.run(&format!("-n 2 class --run '{front} sh {{file}}'"));
        assert!(code == 2 && errors.contains("bubblewrap cannot run inside"), "{errors}");
        assert!(table.contains("2 students got no score"), "{table}");
    }
}

#[test]
#[ignore = "needs Landlock and five toolchains; .ci/programs runs it"]
fn the_usual_languages_work() {
    let c = "#include <stdio.h>\nvoid h(int n, char a, char b, char c) {\n\
        if (n) { h(n - 1, a, c, b); printf(\"%c to %c\\n\", a, c); h(n - 1, b, a, c); } }\n\
        int main() { int n; scanf(\"%d\", &n); h(n, 'A', 'B', 'C'); }\n";
    let java = "public class Hanoi { static void h(int n, char a, char b, char c) {\n\
        if (n > 0) { h(n - 1, a, c, b); System.out.println(a + \" to \" + c); h(n - 1, b, a, c); } }\n\
        public static void main(String[] args) {\n\
        h(new java.util.Scanner(System.in).nextInt(), 'A', 'B', 'C'); } }\n";
    let node = "const h = (n, a, b, c) => {\n\
        if (n) { h(n - 1, a, c, b); console.log(a, 'to', c); h(n - 1, b, a, c); } };\n\
        h(Number(require('fs').readFileSync(0, 'utf8')), 'A', 'B', 'C');\n";
    let roster = "student,build,run\nc,cc {file} -o h,./h\ncpp,,sh -c 'g++ {file} && ./a.out'\n\
        java,javac {file},java Hanoi\njava-source,,java {file}\nnode,,node {file}\n";
    let desk = Desk::new(&[
        ("class/c/hanoi.c", c),
        ("class/cpp/hanoi.cpp", &format!("#include <iostream>\n{c}")),
        ("class/java/Hanoi.java", java),
        ("class/java-source/Hanoi.java", java),
        ("class/node/hanoi.js", node),
        (
            "class/python/hanoi.py",
            include_str!("../../../examples/programs/submissions/student1.py"),
        ),
        ("roster.csv", roster),
    ]);
    let args = "-n 1,4 class --run 'python3 {file}' --roster roster.csv --timeout 60";
    let rows = desk.rows(args, "score standard_error");
    assert_eq!(rows, Value::from(vec![json!([1.0, null]); 6]));
}
