use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "dispatch-is-queued",
    claim: "Events go through the queue, even ones I fire myself.",
    supposition: "an event fired from code waited in the callback queue",
    truth: "Calls such as `dispatchEvent` and `click()` run the listeners before they return. A real click is different: it arrives as a task, as a message does.",
    lesson: "13-events-and-clicks",
    commonness: 3,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"const bell = new EventTarget();
bell.addEventListener("ring", () => console.log("listener"));
bell.dispatchEvent(new Event("ring"));
console.log("after");"#,
    },
    needs: &[METHODS],
    rules: Rules {
        prelude: Some(include_str!("dispatch_is_queued.js")),
        rewrites: &[Site::ReceiverOf(METHODS).becomes("$$rule.queued(…)")],
        signs: &[Sign::AnySite],
        ..Rules::TRUE
    },
};

const METHODS: &[&str] = &["dispatchEvent", "click", "emit"];
