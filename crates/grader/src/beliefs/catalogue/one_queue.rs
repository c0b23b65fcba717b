use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "one-queue",
    claim: "Callbacks wait in one line, first come, first served.",
    supposition: "promises and timers shared one queue",
    truth: "Promise callbacks have a queue of their own, the microtask queue. It is emptied before the next task runs, however long that task has waited.",
    lesson: "03-microtask-queue",
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"setTimeout(() => console.log("timer"), 0);
Promise.resolve().then(() => console.log("promise"));"#,
    },
};
