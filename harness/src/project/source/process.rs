//! Running a program so that neither it nor its children outlive their time, or framegate.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 20;
/// How long a child that left the process group may keep stderr open.
const STDERR_GRACE: Duration = Duration::from_millis(300);

/// The id of the running program, or 0. Programs run one at a time, as two builds may share a folder.
fn running() -> MutexGuard<'static, u32> {
    static RUNNING: Mutex<u32> = Mutex::new(0);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Ended {
    /// `None` after a time-out.
    pub status: Option<ExitStatus>,
    pub stderr_tail: String,
}

pub(super) fn run(mut command: Command, timeout: Duration) -> io::Result<Ended> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = {
        let mut running = running();
        command.spawn().inspect(|child| *running = child.id())?
    };

    let tail = Arc::new(Mutex::new(Vec::new()));
    let (closed, on_closed) = mpsc::channel::<()>();
    if let Some(stderr) = child.stderr.take() {
        let tail = Arc::clone(&tail);
        thread::spawn(move || {
            keep_tail(stderr, &tail);
            drop(closed);
        });
    }
    let started = Instant::now();
    let status = loop {
        match child.try_wait() {
            Ok(None) if started.elapsed() < timeout => {
                thread::sleep(
                    (started.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(20)),
                );
            }
            ended => break ended,
        }
    };
    // After a clean exit too: a child left behind could still be writing frames.
    end_family(child.id());
    *running() = 0;
    child.kill().ok();
    child.wait()?;
    on_closed.recv_timeout(STDERR_GRACE).ok();
    let tail = tail.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned()).unwrap_or_default();
    let lines: Vec<&str> = tail.trim_end().lines().collect();
    Ok(Ended { status: status?, stderr_tail: lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n") })
}

fn keep_tail(mut stream: impl Read, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; TAIL_BYTES];
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        let Ok(mut tail) = tail.lock() else { return };
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(TAIL_BYTES);
        tail.drain(..excess);
    }
}

/// Ends the running program, which the terminal's Ctrl-C does not reach. While the guard lives, no [`run`]
/// starts or returns.
pub(super) fn halt() -> MutexGuard<'static, u32> {
    let running = running();
    end_family(*running);
    running
}

#[cfg(unix)]
fn end_family(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(leader as i32) {
        kill_process_group(group, Signal::KILL).ok();
    }
}

#[cfg(not(unix))]
fn end_family(leader: u32) {
    if leader != 0 {
        Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output().ok();
    }
}
