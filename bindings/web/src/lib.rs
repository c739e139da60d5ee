//! The engine of the offline page. It takes a request as JSON, asks the library, and answers in
//! JSON. `page/types.d.ts` describes both from the scripts' side.

mod check;
mod failure;
mod grade;
mod host;
mod play;

use hanoi_check::Options;
use hanoi_check::grade::class::SheetKind;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::failure::Failure;
use self::host::HostFile;

/// Options by their flags' names, each with its value as text.
type Settings = Vec<(String, String)>;

#[derive(Deserialize)]
struct Request {
    settings: Settings,
    #[serde(flatten)]
    job: Job,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Job {
    Judge { file: HostFile, name: String },
    Replay { file: HostFile, run: usize },
    Play { routes: Vec<u32> },
    Transcribe { routes: Vec<u32> },
    Grade(Box<grade::Batch>),
    Sort { files: Vec<HostFile> },
}

/// Gives `{"result": ...}` or `{"failure": ...}`.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    match run(request) {
        Ok(result) => json!({ "result": result }),
        Err(failure) => json!({ "failure": failure }),
    }
    .to_string()
}

fn run(request: &str) -> Result<Value, Failure> {
    let Request { settings, job } = serde_json::from_str(request)?;
    let mut options = Options::default();
    for (name, text) in &settings {
        options.set(name.parse()?, text)?;
    }
    match job {
        Job::Judge { file, name } => check::judge(file, &name, &options),
        Job::Replay { file, run } => check::replay(file, run, options),
        Job::Play { routes } => play::state(options, &routes),
        Job::Transcribe { routes } => play::transcript(options, &routes),
        Job::Grade(batch) => batch.grade(options),
        Job::Sort { files } => Ok(json!(Vec::from_iter(files.into_iter().map(SheetKind::of)))),
    }
}
