//! What the reader makes of whole transcripts.

mod advice;
mod boards;
mod doubts;
mod invented_wordings;
mod layouts;
#[path = "../library/mod.rs"]
mod library;
mod mishaps;
#[path = "../model/mod.rs"]
mod model;
mod write;
