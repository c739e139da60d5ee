//! The names that Canvas and Moodle give to the files in a download.

use super::people::Person;

/// What the name of a file in Canvas's download says.
pub struct CanvasName<'a> {
    pub student: String,
    pub id: &'a str,
    is_late: bool,
    /// It grows with each upload. A typed answer has none.
    pub file_id: Option<u64>,
    /// The name that the student gave the file.
    pub original: &'a str,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> CanvasName<'a> {
    /// `name[_LATE]_id_` or `[LATE_]anon_id_`, then `fileid_original`, `text.html` or `link.html`.
    pub fn parse(name: &'a str) -> Option<Self> {
        name.match_indices('_').find_map(|(at, _)| {
            let (front, (id, rest)) = (&name[..at], name[at + 1..].split_once('_')?);
            let student = front.strip_prefix("LATE_").or(front.strip_suffix("_LATE"));
            let student = student.or(front.strip_suffix("_late"));
            let (is_late, student) = (student.is_some(), student.unwrap_or(front));
            let (file_id, original) = match rest.split_once('_') {
                Some((number, original)) if is_number(number) => (number.parse().ok(), original),
                _ if ["text.html", "link.html"].contains(&rest) => (None, rest),
                _ => return None,
            };
            let student = match student {
                "anon" => format!("anon_{id}"),
                _ if is_number(id) && !id.starts_with('0') => student.into(),
                _ => return None,
            };
            Some(Self { student, id, is_late, file_id, original })
        })
    }
}

pub fn is_from_platform(name: &str) -> bool {
    CanvasName::parse(name).is_some() || moodle(name).is_some()
}

pub fn is_late(name: &str) -> bool {
    CanvasName::parse(name).is_some_and(|name| name.is_late)
}

/// `Full name_id_assignsubmission_...`, as a folder or as the front of a file's name.
pub fn moodle(part: &str) -> Option<Person> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Person { name: name.into(), id: Some(id.into()) })
}
