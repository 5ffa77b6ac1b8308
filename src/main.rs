use std::process::ExitCode;
use std::thread;

/// What Linux and macOS give the main thread. Windows gives it 1 MiB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    if cfg!(windows)
        && let Ok(worker) = thread::Builder::new().stack_size(STACK_BYTES).spawn(errbook::run)
    {
        return worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    errbook::run()
}
