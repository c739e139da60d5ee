//! `hanoi count`

use crate::binary::{assert_refused, printed};

fn count(flags: &str) -> String {
    printed(&format!("count {flags}")).strip_suffix('\n').unwrap().to_owned()
}

#[test]
fn towers() {
    assert_eq!(count("-n 0"), "0");
    assert_eq!(count("-n 64"), u64::MAX.to_string());
    assert_eq!(count("-n 64 -k 4"), "18433");
    assert_eq!(count("-n 100 -k 4 --to any"), "172033");
    assert_eq!(count("-n 6 -k 4 --strategy naive"), "21");
    assert_eq!(count("-n 999 -k 1000"), (2 * 999 - 1).to_string());
    assert_eq!(count("-n 400000 -k 1000"), (4 * 400_000 - 2 * 1000 + 1).to_string());
}

#[test]
fn a_million_disks() {
    let digits = count("-n 1000000");
    let last_nine = (0..1_000_000).fold(0u64, |moves, _| (2 * moves + 1) % 1_000_000_000);
    assert_eq!(digits.len(), 301_030);
    assert!(digits.ends_with(&format!("{last_nine:09}")));
}

#[test]
fn other_puzzles() {
    assert_eq!(count("--start AAB --goal BBA"), "5");
    assert_eq!(count("--start ABC --goal ABC"), "0");
    assert_eq!(count("-n 4 --rules adjacent"), "80");
    assert_eq!(count("-n 4 --rules cyclic"), "59");
    assert_eq!(count("-n 4 --rules cyclic --to any"), "43");
    assert_eq!(count("-k 4 --start ABC --goal DDD"), "3");
    assert_eq!(count("-k 6 -n 1 --rules adjacent"), "5");
}

#[test]
fn the_table() {
    let table = printed("count -n 11 -k 4 --table");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 12);
    assert_eq!(rows[0], ["disks", "split", "minimum", "naive", "basis"]);
    assert_eq!(rows[6], ["6", "3", "17", "21", "proven"]);
}

#[test]
fn proven_only_as_far_as_a_theorem_or_a_search_goes() {
    for (pegs, proven) in [(4, 30), (5, 17), (6, 16), (7, 21), (8, 28)] {
        let table = printed(&format!("count -n 30 -k {pegs} --table -q"));
        assert_eq!(table.matches("proven").count(), proven);
        assert_eq!(table.matches("best-known").count(), 30 - proven);
    }
}

#[test]
fn refusals_name_the_limit() {
    assert_refused("count -n 1000001", "disks");
    assert_refused("count -n 10001 --table", "10000 disks");
    assert_refused("count --start AAB --goal BBA --table", "needs a tower");
    assert_refused("count -n 100 -k 4 --rules cyclic", "--search-limit");
    assert_refused("count -k 4 --start ABCDAB --goal DDCCBA --search-limit 10", "limit of 10 ");
    assert_refused("count -k 4 --start ABC --goal DDD --strategy naive", "naive");
}
