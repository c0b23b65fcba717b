//! The site's pages, and the calls that their scripts make.

use looplings_web::{Bundle, Server, site};
use serde_json::{Value, json};
use tutor::built_in_course;

/// A worker, and the page that keeps its progress.
struct Tab {
    server: Server,
    progress: Value,
}

impl Tab {
    fn new() -> Self {
        let (server, progress) = (Server::default(), Value::Null);
        let mut tab = Self { server, progress };
        tab.ask(json!({ "load": Bundle::of(built_in_course()).unwrap() }));
        tab
    }

    fn ask(&mut self, ask: Value) -> Value {
        let request = json!({ "today": 20_000, "progress": self.progress, "ask": ask });
        let reply: Value = serde_json::from_str(&self.server.call(&request.to_string())).unwrap();
        if reply["save"]["progress"].is_string() {
            self.progress = reply["save"]["progress"].clone();
        }
        reply
    }

    fn act(&mut self, opening: Value, intents: Value) -> Value {
        let act = json!({ "session": 1, "opening": opening, "seed": 1, "intents": intents });
        self.ask(json!({ "act": act }))
    }
}

const TIMER: &str = "setTimeout(() => console.log('b')); // last\nconsole.log('a');";

#[test]
fn a_hint_is_saved_on_top_of_what_another_tab_saved() {
    let (mut one, mut other) = (Tab::new(), Tab::new());
    one.act(json!({ "exercise": "zero-delay" }), json!([]));
    other.act(json!({ "exercise": "two-chains" }), json!(["hint"]));
    one.progress = other.progress;
    one.act(json!({ "exercise": "zero-delay" }), json!(["hint"]));
    let saved: Value = serde_json::from_str(one.progress.as_str().unwrap()).unwrap();
    for id in ["zero-delay", "two-chains"] {
        assert_eq!(saved["courses"]["built-in"]["exercises"][id]["hints"], 1);
    }
}

#[test]
fn a_puzzle_hides_its_comments_leaves_no_record_and_replays_from_the_mistake() {
    let mut tab = Tab::new();
    let intents = json!([{ "submit": "b\na" }, "trace"]);
    let view = &tab.act(json!({ "puzzle": { "source": TIMER } }), intents)["ok"];
    assert!(view["content"]["question"]["stage"]["wrong"].is_object());
    assert!(
        !view["content"]["question"]["listing"]
            .to_string()
            .contains("last")
    );
    assert!(tab.progress.is_null());
    let board = tab.ask(json!({ "board": view["replay"] }));
    let html = board["ok"]["player"]["html"].as_str().unwrap();
    assert!(html.contains("prints <code>a</code>"), "{html}");
}

#[test]
fn damaged_progress_is_handed_back_and_never_imported() {
    let mut tab = Tab::new();
    for text in ["not JSON", "{}", r#"{"version": 99}"#] {
        assert!(tab.ask(json!({ "check_progress": text }))["problem"].is_object());
    }
    tab.progress = "half a fi".into();
    let reply = tab.act(json!("course"), json!([]));
    assert_eq!(reply["save"]["damaged"], "half a fi");
    assert!(
        reply["ok"]["notices"][0]
            .as_str()
            .unwrap()
            .contains("damaged")
    );
}

#[test]
fn a_bad_request_is_a_problem_whose_hint_names_no_option() {
    let mut tab = Tab::new();
    for ask in [
        json!({ "board": { "program": { "source": "1" }, "plan": "x" } }),
        json!({ "run": { "source": "1", "host": "deno" } }),
        json!({ "run": { "source": "(" } }),
        json!({ "act": { "session": 1, "opening": { "exercise": "none" }, "seed": 1, "intents": [] } }),
    ] {
        assert!(tab.ask(ask)["problem"]["hint"].is_string());
    }
    let endless = tab.ask(json!({ "run": { "source": "setInterval(() => {})" } }));
    let hint = endless["ok"]["stop"]["hint"].as_str().unwrap();
    assert!(hint.contains("clearInterval") && !hint.contains("--"));
}

#[test]
fn every_link_in_the_site_leads_to_a_page_and_a_heading() {
    let files = site::course(built_in_course(), site::Files::new()).unwrap();
    let text = |name: &str| String::from_utf8_lossy(&files[name]).into_owned();
    for name in files.keys().filter(|name| name.ends_with(".html")) {
        for rest in text(name).split("href=\"").skip(1) {
            let link = rest.split('"').next().unwrap();
            let (page, anchor) = link.split_once('#').unwrap_or((link, ""));
            if page.starts_with("lesson-") {
                let has_anchor =
                    anchor.is_empty() || text(page).contains(&format!("id=\"{anchor}\""));
                assert!(has_anchor, "{name} links to {link}");
            }
        }
    }
    let lesson = text("lesson-02-callback-queue.html");
    assert!(lesson.contains("id=\"question-2\"") && lesson.contains("coffee\neggs\ntoast"));
}

#[test]
fn markdown_runs_nothing_and_fetches_nothing() {
    let source = "<script>a()</script>\n\n[b](javascript:c()) ![d](https://example.com/e.png)";
    let lessons = [(std::path::Path::new("1-one.md"), source.as_bytes())];
    let course = course::Course::built_in(lessons, []);
    let files = site::course(&course, site::Files::new()).unwrap();
    let page = String::from_utf8_lossy(&files["lesson-1-one.html"]);
    assert!(page.contains("&lt;script&gt;a()") && page.contains("<p>b d</p>"));
}

#[test]
fn the_playground_assumes_what_it_can_and_asks_for_the_rest() {
    let mut tab = Tab::new();
    let read = "require('fs').readFile('notes.txt', 'utf8', (_, text) => console.log";
    let unread = tab.ask(json!({ "run": { "source": format!("{read}('read'))") } }));
    assert_eq!(unread["ok"]["orders"][0]["lines"][0]["text"], "read");

    let mut program = json!({ "source": format!("{read}(text))") });
    let missing = tab.ask(json!({ "run": program }))["ok"]["missing"].take();
    assert_eq!(missing["questions"][0]["text"], "What is in notes.txt?");
    program["given"] = json!({ missing["cause"].as_str().unwrap(): ["milk"] });
    let given = tab.ask(json!({ "run": program }));
    assert_eq!(given["ok"]["orders"][0]["lines"][0]["text"], "milk");
    let board = tab.ask(json!({ "board": { "program": program, "plan": [] } }));
    assert!(board["ok"]["player"].is_object() && board["ok"]["stop"].is_null());
    let reply = tab.act(json!({ "puzzle": program }), json!([{ "submit": "milk" }]));
    assert!(reply["ok"]["content"]["question"]["stage"]["right"].is_array());
}

#[test]
fn a_puzzle_may_be_endless_random_or_a_syntax_error() {
    let endless = "let i = 0; setInterval(() => console.log(i++), 9); console.log('go')";
    let random = "for (const id of 'ab') setTimeout(() => console.log(id), Math.random() * 999)";
    let broken = "console.log('a'); var seat; let seat;";
    for (source, answer, stage) in [
        (endless, "go, 0, 1, 2, ...", "right"),
        (endless, "0, go", "wrong"),
        (random, "a, b", "right"),
        (random, "b, a", "right"),
        (random, "a, a", "wrong"),
        (broken, "SyntaxError", "right"),
        (broken, "a", "wrong"),
    ] {
        let opening = json!({ "puzzle": { "source": source } });
        let reply = Tab::new().act(opening, json!([{ "submit": answer }]));
        let shown = &reply["ok"]["content"]["question"]["stage"];
        assert!(!shown[stage].is_null(), "{source}: {answer}: {reply}");
    }
    let orders = Tab::new().ask(json!({ "orders": { "source": random } }));
    assert_eq!(orders["ok"]["orders"].as_array().unwrap().len(), 2);
}
