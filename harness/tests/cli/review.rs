//! `framegate review`, spoken to as its page speaks to it.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::common::served::Served;
use crate::common::{BLUE, FOLDER_SUITE, GREEN, RED, Sandbox, square};

impl Served {
    fn post(&self, verb: &str, revision: u64, id: usize) -> Result<Value, String> {
        self.ask(verb, &json!({ "revision": revision, "id": id }))
    }

    #[track_caller]
    fn refuses_to_accept(&self, sandbox: &Sandbox, revision: u64, id: usize, why: &str) {
        let before = sandbox.files("golden");
        let refusal = self.post("accept", revision, id).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
        assert!(sandbox.files("golden") == before);
    }
}

/// `ui/a` and `ui/b` have turned green.
fn failing() -> Sandbox {
    let sandbox = Sandbox::accepted(&["a", "b"]);
    sandbox.write("frames/a.png", square(GREEN));
    sandbox.write("frames/b.png", square(GREEN));
    sandbox
}

/// In the outcome's order.
fn verdicts(state: &Value) -> Vec<&str> {
    let mut rows: Vec<&Value> = state["rows"].as_array().unwrap().iter().collect();
    rows.sort_by_key(|row| row["id"].as_u64());
    rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect()
}

#[test]
fn accepting_writes_one_golden_and_judges_the_case_s_ports_again() {
    let sandbox = failing();
    sandbox.write("cases/ui.toml", format!("{FOLDER_SUITE}[ports.old]\ndir = \"old\"\n"));
    sandbox.write("old/a.png", square(RED));
    sandbox.write("old/b.png", square(RED));
    let other = sandbox.read("golden/ui/b.png");
    let served = Served::start(&sandbox, &["review"]);
    assert_eq!(sandbox.report()["summary"]["failed"], 2);
    let shown = served.post("pictures", 0, 0).unwrap()["exhibit"]["shown"]["stills"][0]["frame"].clone();

    let state = served.post("accept", 0, 0).unwrap();
    assert_eq!(verdicts(&state), ["pass", "fail", "fail", "pass"]);
    assert_eq!(state["review"], json!({ "revision": 1, "turn": 1, "accepted": [0], "rejected": [] }));
    // A key is a digest of the pixels.
    assert_eq!(served.post("pictures", 1, 0).unwrap()["exhibit"]["shown"]["stills"][0]["golden"], shown);
    assert!(sandbox.read("golden/ui/b.png") == other);

    served.refuses_to_accept(&sandbox, 1, 1, "ui/a (old) is not on offer");
    served.refuses_to_accept(&sandbox, 1, 9, "there is no result 9");
    served.refuses_to_accept(&sandbox, 0, 2, "this page is out of date");
}

#[test]
fn the_frame_that_was_shown_is_accepted_even_if_the_source_has_moved_on() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    let shown = sandbox.read("reports/candidates/ui/a.png");
    sandbox.write("frames/a.png", square(BLUE));
    assert_eq!(verdicts(&served.post("accept", 0, 0).unwrap()), ["fail", "fail"]);
    assert!(sandbox.read("golden/ui/a.png") == shown);
    assert_eq!(verdicts(&served.post("accept", 1, 0).unwrap()), ["pass", "fail"]);
}

#[cfg(unix)]
#[test]
fn accepts_run_no_renderer_and_keep_the_reports_true() {
    let sandbox = failing();
    sandbox.write("frames/c.png", square(BLUE));
    sandbox.write("draw.sh", "echo ran >> runs; cp frames/* \"$1\"");
    sandbox.write("cases/ui.toml", "format = 1\n[reference]\ncommand = [\"sh\", \"draw.sh\", \"{out}\"]\n");
    let served = Served::start(&sandbox, &["review"]);
    assert_eq!(verdicts(&served.post("accept", 0, 1).unwrap()), ["fail", "pass", "new"]);
    let state = served.ask("accept", &json!({ "revision": 1, "ids": [0, 2] })).unwrap();
    assert_eq!(state["review"]["accepted"], json!([0, 1, 2]));
    assert_eq!(sandbox.text("runs"), "ran\n");

    sandbox.run(&["check", "--reports", "afresh"]).exits(0);
    for file in ["report.json", "summary.md", "junit.xml", "index.html"] {
        assert!(
            sandbox.read(&format!("reports/{file}")) == sandbox.read(&format!("afresh/{file}")),
            "{file}"
        );
    }
}

#[test]
fn one_refusal_among_many_accepts_writes_none() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    sandbox.write("golden/ui/b.png", square(BLUE));
    let before = sandbox.files("golden");
    let refusal = served.ask("accept", &json!({ "revision": 0, "ids": [0, 1] })).unwrap_err();
    assert!(refusal.contains("golden/ui/b.png has changed") && sandbox.files("golden") == before);
}

#[test]
fn a_rejection_is_overruled_only_by_a_page_that_has_seen_it() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    let ask = |verb, turn: u64| served.ask(verb, &json!({ "revision": 0, "turn": turn, "id": 0 }));
    assert_eq!(ask("state", 0).unwrap(), Value::Null);
    let before = sandbox.files("golden");
    ask("reject", 0).unwrap();
    assert!(ask("accept", 0).unwrap_err().contains("ui/a has been rejected in another tab"));
    assert!(sandbox.files("golden") == before);
    assert_eq!(ask("state", 0).unwrap()["review"]["rejected"], json!([0]));
    assert_eq!(ask("accept", 1).unwrap()["review"]["rejected"], json!([]));
}

#[test]
fn a_file_of_the_user_s_is_not_replaced_by_rejections() {
    let sandbox = failing();
    sandbox.write("reports/rejected.json", "[1]");
    let refusal = Served::start(&sandbox, &["review"]).post("reject", 0, 0).unwrap_err();
    assert!(refusal.contains("rejected.json is not a list of rejections"), "{refusal}");
    assert_eq!(sandbox.text("reports/rejected.json"), "[1]");
}

#[test]
fn a_golden_that_changed_meanwhile_is_neither_replaced_nor_shown_as_judged() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    sandbox.write("golden/ui/a.png", square(BLUE));
    served.refuses_to_accept(&sandbox, 0, 0, "golden/ui/a.png has changed since it was checked");
    let display = served.post("pictures", 0, 0).unwrap();
    assert_eq!(display["exhibit"]["absent"], "the golden or the frame has changed since it was checked");
}

#[test]
fn a_candidate_that_another_run_replaced_is_not_accepted() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    sandbox.write("frames/a.png", square(BLUE));
    sandbox.run(&["check"]).exits(1);
    served.refuses_to_accept(&sandbox, 0, 0, "it is not the file that the report describes");
}

#[test]
fn a_rejection_outlasts_the_review_and_lapses_when_the_frame_changes() {
    let sandbox = failing();
    let before = sandbox.files("golden");
    let served = Served::start(&sandbox, &["review"]);
    assert_eq!(served.post("reject", 0, 1).unwrap()["review"]["rejected"], json!([1]));
    drop(served);
    sandbox.run(&["check"]).exits(1);
    let served = Served::start(&sandbox, &["review"]);
    assert_eq!(served.post("check", 0, 0).unwrap()["review"]["rejected"], json!([1]));
    sandbox.write("frames/b.png", square(BLUE));
    assert_eq!(served.post("check", 1, 0).unwrap()["review"]["rejected"], json!([]));
    assert!(sandbox.files("golden") == before);
}

#[test]
fn only_the_page_itself_can_read_or_write() {
    let sandbox = failing();
    let before = sandbox.files("golden");
    let served = Served::start(&sandbox, &["review"]);
    let Served { host, token, .. } = &served;
    assert!(host.starts_with("127.0.0.1:"));
    let (own, accept) = (format!("Host: {host}\r\n"), format!("POST /{token}/accept"));
    let rebound = host.replace("127.0.0.1", "other.test");
    for (line, headers, status) in [
        ("GET /", own.clone(), 403),
        ("POST /guess/accept", format!("{own}Origin: http://{host}\r\n"), 403),
        (&accept, own.clone(), 403),
        (&accept, format!("{own}Origin: http://other.test\r\n"), 403),
        (&accept, format!("Host: {rebound}\r\nOrigin: http://{rebound}\r\n"), 403),
        (&format!("GET /{token}/accept"), own.clone(), 404),
        (&format!("GET /{token}/../cases/ui.toml"), own.clone(), 404),
    ] {
        assert_eq!(served.send(line, &headers, r#"{"revision":0,"id":0}"#).0, status, "{line}\n{headers}");
    }
    assert_eq!(served.send(&accept, &format!("{own}Origin: http://{host}\r\n"), "{").0, 409);
    assert!(sandbox.files("golden") == before);

    let (status, page) = served.send(&format!("GET /{token}/"), &own, "");
    assert!(status == 200 && page.contains("frame-ancestors 'none'"));
    assert_ne!(&Served::start(&sandbox, &["review"]).token, token);
}

#[test]
fn it_does_not_start_with_nothing_to_show_or_on_a_port_in_use() {
    let sandbox = failing();
    sandbox.run(&["review", "zzz"]).exits(2).complains("selects no case");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    sandbox
        .run(&["review", "--port", &port])
        .exits(2)
        .complains(&format!("port {port} cannot be listened on"));
}
