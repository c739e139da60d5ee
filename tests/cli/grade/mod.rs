//! `hanoi grade`

mod feedback;
mod files;
mod gradebook;
mod marking;
mod naming;
mod outputs;

const RIGHT: &str = "A --> B\nA --> C\nB --> C\n";
const LONGER: &str = "A --> C\nC --> B\nA --> C\nB --> C\n";
const TO_B: &str = "A --> C\nA --> B\nC --> B\n";
const ILLEGAL: &str = "A --> B\nA --> B\n";
