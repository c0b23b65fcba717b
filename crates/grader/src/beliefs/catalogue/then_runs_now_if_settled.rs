use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "then-runs-now-if-settled",
    claim: "It's already resolved, so `then` has nothing to wait for.",
    supposition: "a callback ran at once when its promise already had a result",
    truth: "`then` never calls its callback itself. If the promise has its result, it queues a microtask, which runs after the stack empties.",
    lesson: "03-microtask-queue",
    commonness: 4,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"Promise.resolve().then(() => console.log("then"));
console.log("script");"#,
    },
    needs: &[HANDLERS],
    rules: Rules {
        prelude: Some(include_str!("then_runs_now_if_settled.js")),
        signs: &[THEN_ON_SETTLED],
        ..Rules::TRUE
    },
};
