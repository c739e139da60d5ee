//! The zip file that holds a Word document's parts. Pictures are never unpacked.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::Xml;
use super::{Damaged, MAX_DOCUMENT_BYTES, OverLimit, Result};

/// The XML of the two parts that decide what the body shows: the document, and its styles.
pub fn parts(bytes: &[u8]) -> Result<(String, Option<String>)> {
    let mut package = Package(ZipArchive::new(Cursor::new(bytes)).map_err(|_| Damaged)?);
    // Word on the web calls it `word/document2.xml`.
    let main = package.related("", "/officeDocument")?.ok_or(Damaged)?;
    let styles = package.related(&main, "/styles")?.map_or(Ok(None), |path| package.part(&path))?;
    Ok((package.part(&main)?.ok_or(Damaged)?, styles))
}

struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl Package<'_> {
    fn part(&mut self, path: &str) -> Result<Option<String>> {
        let entry = match self.0.by_name(path) {
            Ok(entry) => entry,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(_) => return Err(Damaged),
        };
        let mut bytes = Vec::new();
        let unpacked = entry.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes);
        if unpacked.map_err(|_| Damaged)? > MAX_DOCUMENT_BYTES {
            return Err(OverLimit(MAX_DOCUMENT_BYTES >> 20, "MiB of XML when unpacked"));
        }
        // A byte order mark makes this UTF-16, which the format also allows.
        let (xml, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed { Err(Damaged) } else { Ok(Some(xml.into_owned())) }
    }

    /// The path of the part that has this role for `source`, which is "" for the package itself.
    fn related(&mut self, source: &str, role: &str) -> Result<Option<String>> {
        let (folder, name) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
        let Some(relations) = self.part(&format!("{folder}_rels/{name}.rels"))? else {
            return Ok(None);
        };
        let mut xml = Xml::inside("Relationships", &relations)?;
        while let Some(relation) = xml.next_leaf()? {
            if relation.attribute("Type").is_some_and(|uri| uri.ends_with(role)) {
                let target = relation.attribute("Target").ok_or(Damaged)?;
                return Ok(Some(match target.strip_prefix('/') {
                    Some(from_root) => from_root.to_owned(),
                    None => format!("{folder}{}", target.trim_start_matches("./")),
                }));
            }
        }
        Ok(None)
    }
}
