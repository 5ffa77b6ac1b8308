//! Sizes the one pool of threads on which every command works.

use std::num::NonZeroUsize;
use std::{fs, thread};

use crate::diagnostic::{Diagnostic, Failure, Problem};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;
/// glibc reserves 64 MiB of addresses for each thread, however little it uses. Under `ulimit -v`
/// that leaves none for the work, unless the threads are few.
const ADDRESSES_PER_THREAD: u64 = 160 << 20;

/// Starts `wanted` threads, or one per core, but no more than a limit on memory has room for.
pub fn start(wanted: Option<NonZeroUsize>) -> Result<(), Failure> {
    let room =
        address_limit().map(|bytes| (bytes / ADDRESSES_PER_THREAD).clamp(1, MAX_THREADS as u64) as usize);
    if wanted.is_none() && room.is_none() {
        // The default pool starts when it is first needed, which for some commands is never.
        return Ok(());
    }
    let wanted = wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let count = wanted.min(room.unwrap_or(MAX_THREADS));
    rayon::ThreadPoolBuilder::new().num_threads(count).build_global().map_err(|cause| {
        let problem = ThreadProblem::Refused { count, cause };
        Failure::environment(Diagnostic::error(problem).help("ask for fewer with --jobs"))
    })
}

/// In bytes. `None` where there is no limit, and on systems other than Linux.
fn address_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    limits.split_once("Max address space")?.1.split_whitespace().next()?.parse().ok()
}

#[derive(Debug, thiserror::Error)]
enum ThreadProblem {
    #[error("the system refuses to start {count} threads: {cause}")]
    Refused { count: usize, cause: rayon::ThreadPoolBuildError },
}

impl Problem for ThreadProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Refused { .. } => "EB002",
        }
    }
}
