//! `framegate check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{BLUE, FOLDER_SUITE, Sandbox, square};

struct Watching(Child, mpsc::Receiver<String>);

impl Watching {
    fn start(project: &Sandbox) -> Self {
        let mut child = project
            .command(&["check", "--watch"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// Waits for a run that prints `text` to end.
    #[track_caller]
    fn sees(&self, text: &str) {
        for wanted in [text, "Watching"] {
            let mut lines = std::iter::from_fn(|| self.1.recv_timeout(Duration::from_mins(1)).ok());
            assert!(lines.any(|line| line.contains(wanted)), "no {wanted:?}");
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn it_reruns_when_frames_goldens_suites_or_watched_paths_change_and_not_otherwise() {
    let project = Sandbox::accepted(&["a"]);
    let watching = Watching::start(&project);
    watching.sees("1 passed");
    project.write("frames/a.png", square(BLUE));
    watching.sees("1 failed");
    project.run(&["update"]).exits(0);
    watching.sees("1 passed");
    project.write("cases/ui.toml", format!("watch = [\".\"]\n{FOLDER_SUITE}gate = \"exact\"\n"));
    watching.sees("exact");
    project.write("art.txt", "");
    watching.sees("art.txt changed");
    // Its own reports are under the watched folder now.
    assert_eq!(watching.1.recv_timeout(Duration::from_millis(600)).ok(), None);
}
