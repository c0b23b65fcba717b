use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "handlers-in-attach-order",
    claim: "`then` callbacks run in the order in which I called `then`.",
    supposition: "the promise callbacks that are ready ran in the order in which they were attached",
    truth: "On a pending promise, `then` only stores its callback. The callback joins the microtask queue when the promise gets its result, behind whatever is there by then.",
    lesson: "03-microtask-queue",
    commonness: 4,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"let open;
const gate = new Promise((resolve) => (open = resolve));
gate.then(() => console.log("attached first"));
Promise.resolve().then(() => console.log("attached second"));
open();"#,
    },
    needs: &[MICROTASKS],
    rules: Rules {
        prelude: Some(include_str!("handlers_in_attach_order.js")),
        rewrites: &[Site::AwaitOperand.becomes("$$rule.numbered(…)")],
        signs: &[Sign::RivalMicrotasks],
        ..Rules::TRUE
    },
};
