use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "next-tick-is-next-turn",
    claim: "`nextTick` means the next trip round the loop.",
    supposition: "`nextTick` callbacks waited with the tasks",
    truth: "Despite its name, `nextTick` does not wait for the loop. Its callbacks run as soon as the stack empties, before any task.",
    lesson: "16-next-tick-and-modules",
    hosts: &[Host::Node],
    refutation: Refutation {
        host: Host::Node,
        code: r#"setTimeout(() => console.log("timer"), 0);
process.nextTick(() => console.log("tick"));"#,
    },
};
