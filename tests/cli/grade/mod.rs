//! `hanoi grade`

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confinement;
mod feedback;
mod files;
mod gradebook;
mod marking;
mod naming;
mod outputs;
mod platforms;
#[cfg(unix)]
mod programs;
mod settling;

const RIGHT: &str = "A --> B\nA --> C\nB --> C\n";
const LONGER: &str = "A --> C\nC --> B\nA --> C\nB --> C\n";
const TO_B: &str = "A --> C\nA --> B\nC --> B\n";
const ILLEGAL: &str = "A --> B\nA --> B\n";
