//! Runs the `hanoi` binary: a module for each command, and one for what can go wrong in any.

#[cfg(unix)]
mod auto;
mod binary;
mod check;
mod contests;
mod count;
mod desk;
mod fixtures;
mod grade;
mod judge;
mod mishaps;
#[path = "../model/mod.rs"]
mod model;
mod prove;
mod replay;
#[cfg(unix)]
mod run;
mod score;
mod solve;
mod templates;
mod trace;
mod usage;
mod wrong_answers;
