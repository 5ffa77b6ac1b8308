//! How long each stage of a build took.

use std::fmt;
use std::time::{Duration, Instant};

pub struct Timings {
    start: Instant,
    /// Each with the time from the start to its end.
    stages: Vec<(&'static str, Duration)>,
}

impl Timings {
    pub fn start() -> Self {
        Self { start: Instant::now(), stages: Vec::new() }
    }

    pub fn end(&mut self, stage: &'static str) {
        self.stages.push((stage, self.elapsed()));
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = Duration::ZERO;
        for &(stage, end) in &self.stages {
            writeln!(f, "{:>8.3} s  {stage}", (end - previous).as_secs_f64())?;
            previous = end;
        }
        write!(f, "{:>8.3} s  in all", previous.as_secs_f64())
    }
}
