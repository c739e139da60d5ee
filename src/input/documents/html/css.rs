//! The little of CSS that decides whether text is seen, and as which characters. Linked style
//! sheets are not fetched.

use std::collections::{BTreeMap, BTreeSet};

use super::{Font, OverLimit, Result, TextFormat};

const MAX_SHEET_BYTES: usize = 4 << 20;

/// Word's margins, in a page that it saved.
const WORD_MARGINS: [&str; 5] =
    ["comment-list", "footnote-list", "endnote-list", "header", "footer"];

/// The format that declarations such as `color: red; display: none` give.
pub fn parse(declarations: &str) -> TextFormat {
    let mut format = TextFormat::default();
    for declaration in declarations.to_ascii_lowercase().split(';') {
        let Some((property, value)) = declaration.split_once(':') else { continue };
        let value = value.split('!').next().unwrap_or(value).trim();
        match (property.trim(), value) {
            ("display", "none") => format.hidden = Some(true),
            ("visibility", "hidden" | "collapse") => format.hidden = Some(true),
            ("mso-element", _) if WORD_MARGINS.contains(&value) => format.hidden = Some(true),
            ("display", _) => format.hidden = format.hidden.or(Some(false)),
            ("text-decoration" | "text-decoration-line", _) => {
                format.struck = Some(value.contains("line-through"));
            }
            ("white-space", _) => {
                format.keeps_lines = Some(value.starts_with("pre") || value == "break-spaces");
            }
            ("font-family", _) => format.font = value.split(',').next().map(Font::named),
            _ => {}
        }
    }
    format
}

/// The rules of a page's `<style>` elements that select by one class or id: `.old`, `p.old`, `#old`.
#[derive(Default)]
pub struct Sheet {
    rules: BTreeMap<String, TextFormat>,
    /// Selectors such as `.tab` where another rule, such as `.tab.open`, may undo their hiding.
    shown_elsewhere: BTreeSet<String>,
    bytes_read: usize,
}

impl Sheet {
    pub fn read(&mut self, source: &str) -> Result<()> {
        self.bytes_read += source.len();
        if self.bytes_read > MAX_SHEET_BYTES {
            return Err(OverLimit(MAX_SHEET_BYTES >> 20, "MiB of style sheets"));
        }
        // How many blocks such as `@media print {` are open.
        let mut conditions = 0_usize;
        for rule in without_comments(source).split('}') {
            let Some((before, declarations)) = rule.rsplit_once('{') else {
                conditions = conditions.saturating_sub(1);
                continue;
            };
            conditions += before.matches('{').count();
            let format = parse(declarations);
            for selector in before.rsplit(['{', ';']).next().unwrap_or(before).split(',') {
                self.add(selector.trim(), format, conditions > 0);
            }
        }
        Ok(())
    }

    fn add(&mut self, selector: &str, format: TextFormat, is_conditional: bool) {
        let names: Vec<_> = classes_and_ids(selector).collect();
        let is_simple =
            names.len() == 1 && selector.chars().all(|it| is_in_name(it) || ".#".contains(it));
        if is_simple && !is_conditional {
            let rule = self.rules.entry(selector.to_owned()).or_default();
            *rule = format.over(*rule);
        }
        if format.hidden == Some(false) {
            self.shown_elsewhere.extend(names.into_iter().map(str::to_owned));
        }
    }

    /// The format of a `tag` with this class or id, written `.old` or `#old`.
    pub fn format(&self, tag: &str, name: &str) -> TextFormat {
        let rule = |selector: &str| self.rules.get(selector).copied().unwrap_or_default();
        let mut format = rule(&format!("{tag}{name}")).over(rule(name));
        if self.shown_elsewhere.contains(name) {
            format.hidden = Some(false);
        }
        format
    }
}

/// `div.tab > #first` gives `.tab` and `#first`.
fn classes_and_ids(selector: &str) -> impl Iterator<Item = &str> {
    selector.match_indices(['.', '#']).map(|(start, _)| {
        let after = selector[start + 1..].trim_start_matches(is_in_name);
        &selector[start..selector.len() - after.len()]
    })
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

fn without_comments(source: &str) -> String {
    let pieces = source.split("*/").map(|piece| piece.split("/*").next().unwrap_or(piece));
    // Word wraps its sheet in an HTML comment, which a browser reads all the same.
    pieces.collect::<String>().replace("<!--", "").replace("-->", "")
}
