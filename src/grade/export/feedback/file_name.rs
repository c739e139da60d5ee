//! The name of a student's files. It follows from who they are, and not from who else is there, so
//! it is theirs on every run.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::grade::class::{Mark, Person};
use crate::grade::export::describe::name_and_id;
use crate::grade::is_number;
use crate::text::checksum;

const MAX_CHARS: usize = 50;
/// The index, and the names that Windows gives to devices, with a digit or without.
const RESERVED: [&str; 7] = ["index", "aux", "com", "con", "lpt", "nul", "prn"];

/// The name of each student's files, without the extension.
pub fn stems(marks: &[Mark]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let free = |mark: &Mark| {
        // A roster may come or go, and spell the name in its own way.
        let own = match &mark.student.submission {
            Some(submission) => stem(&submission.person, &submission.short_name),
            None => stem(&mark.person, &mark.person.name),
        };
        // Only a file that is named like another student's name and id can need a number.
        let (mut stem, mut number) = (own.clone(), 1);
        while !taken.insert(stem.clone()) {
            number += 1;
            stem = format!("{own}-{number}");
        }
        stem
    };
    marks.iter().map(free).collect()
}

/// `ann`, `ann-lee-101`, or `ann-lee-8f1d2c3a` where another name could have the same letters.
fn stem(person: &Person, short_name: &str) -> String {
    let whole = name_and_id(person);
    let slug = slug(&name_and_id(&Person { name: short_name.into(), ..person.clone() }));
    let ends_in = |id: &str| is_number(id) && slug.ends_with(&format!("-{id}"));
    let is_unique = slug == whole || person.own_id().is_some_and(ends_in);
    let is_reserved = RESERVED.contains(&slug.trim_end_matches(char::is_numeric));
    if is_unique && !is_reserved && !slug.is_empty() {
        return slug;
    }
    let slug = if slug.is_empty() { "student" } else { &slug };
    format!("{slug}-{:08x}", checksum(whole.as_bytes()))
}

/// The start of a name, as words in lower case with dashes between them.
fn slug(name: &str) -> String {
    let name: String = name.to_lowercase().nfc().take(MAX_CHARS).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
