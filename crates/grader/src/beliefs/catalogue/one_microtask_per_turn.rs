use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "one-microtask-per-turn",
    claim: "The loop takes one from each queue in turn.",
    supposition: "the loop took one microtask and one task in turn",
    truth: "The loop runs one task, and then every microtask, however many there are.",
    lesson: "04-event-loop",
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"setTimeout(() => console.log("timer"), 0);
queueMicrotask(() => console.log("first"));
queueMicrotask(() => console.log("second"));"#,
    },
};
