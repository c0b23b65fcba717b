use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "fetch-is-a-microtask",
    claim: "`fetch` gives a promise, and promises beat timers.",
    supposition: "the promise from `fetch` had its result from the start",
    truth: "The promise from `fetch` stays pending until the response arrives. Its callbacks become microtasks only then, so a timer that is due sooner runs first.",
    lesson: "12-blocking-and-io",
    commonness: 3,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"fetch("/data").then(() => console.log("response"));
setTimeout(() => console.log("timer"), 0);"#,
    },
    needs: &[&["fetch"]],
    rules: Rules {
        prelude: Some(include_str!("fetch_is_a_microtask.js")),
        ..Rules::TRUE
    },
};
