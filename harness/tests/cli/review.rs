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
    assert_eq!(state["review"], json!({ "revision": 1, "accepted": [0], "rejected": [] }));
    // A key is a digest of the pixels.
    assert_eq!(served.post("pictures", 1, 0).unwrap()["exhibit"]["shown"]["stills"][0]["golden"], shown);
    assert!(sandbox.read("golden/ui/b.png") == other);

    served.refuses_to_accept(&sandbox, 1, 1, "ui/a (old) is not on offer");
    served.refuses_to_accept(&sandbox, 1, 9, "there is no result 9");
    served.refuses_to_accept(&sandbox, 0, 2, "this page is out of date");
}

#[test]
fn a_frame_that_changed_meanwhile_is_accepted_only_after_another_check() {
    let sandbox = failing();
    let served = Served::start(&sandbox, &["review"]);
    sandbox.write("frames/a.png", square(BLUE));
    served.refuses_to_accept(&sandbox, 0, 0, "the frame of ui/a has changed since it was checked");
    sandbox.remove("frames/b.png");
    served.refuses_to_accept(&sandbox, 0, 1, "the reference no longer draws it");

    assert_eq!(verdicts(&served.post("check", 0, 0).unwrap()), ["fail", "missing"]);
    assert_eq!(verdicts(&served.post("accept", 1, 0).unwrap()), ["pass", "missing"]);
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
fn rejecting_writes_nothing_and_lapses_when_the_frame_changes() {
    let sandbox = failing();
    let before = sandbox.files("golden");
    let served = Served::start(&sandbox, &["review"]);
    assert_eq!(served.post("reject", 0, 1).unwrap()["review"]["rejected"], json!([1]));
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
