//! What the reader makes of whole transcripts.

mod accidents;
mod advice;
mod boards;
mod cross_check;
mod doubts;
mod invented_wordings;
mod layouts;
#[path = "../library/mod.rs"]
mod library;
mod mishaps;
#[path = "../model/mod.rs"]
mod model;
mod texts;
mod write;
