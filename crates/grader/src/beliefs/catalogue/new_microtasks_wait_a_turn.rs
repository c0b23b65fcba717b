use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "new-microtasks-wait-a-turn",
    claim: "A microtask made by a microtask waits for the next round.",
    supposition: "a microtask queued by a microtask waited until after the next task",
    truth: "A checkpoint goes on until the microtask queue is empty, so it also runs the microtasks that are queued along the way.",
    lesson: "04-event-loop",
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"setTimeout(() => console.log("timer"), 0);
queueMicrotask(() => queueMicrotask(() => console.log("inner")));"#,
    },
};
