//! `pack ENGINE.wasm OUT.html` fills in `page/index.html`.
//!
//! A line `@include PATH` becomes that file, `@glue` the script that talks to the engine, and
//! `@engine` the engine itself, as gzip in Base64.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

/// Course sites take a file of this size.
const MAX_BYTES: usize = 3_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, out] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: pack ENGINE.wasm OUT.html".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).no_modules(true)?.remove_name_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;
    let engine = BASE64_STANDARD.encode(packed.finish()?);

    let (folder, mut page) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../page"), String::new());
    for line in fs::read_to_string(folder.join("index.html"))?.split_inclusive('\n') {
        match (line.trim(), line.strip_prefix("@include ")) {
            (_, Some(path)) => page += &fs::read_to_string(folder.join(path.trim()))?,
            ("@glue", _) => page += bound.js(),
            ("@engine", _) => page += &engine,
            _ => page += line,
        }
    }
    if page.len() > MAX_BYTES {
        return Err(
            format!("the page has {} bytes, and the limit is {MAX_BYTES}", page.len()).into()
        );
    }

    let out = Path::new(out);
    let mut draft = tempfile::Builder::new()
        .make_in(out.parent().unwrap_or(out), |path| File::create_new(path))?;
    draft.write_all(page.as_bytes())?;
    draft.persist(out)?;
    println!("Wrote {}, of {:.1} MB.", out.display(), page.len() as f64 / 1e6);
    Ok(())
}
