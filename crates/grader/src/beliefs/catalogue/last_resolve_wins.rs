use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "last-resolve-wins",
    claim: "Calling `resolve` again updates the value.",
    supposition: "a later `resolve` replaced the promise's value",
    truth: "A promise gets its result once. The first call of `resolve` decides it, and later calls do nothing.",
    lesson: "03-microtask-queue",
    commonness: 2,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"new Promise((resolve) => {
  resolve("first");
  resolve("second");
}).then((value) => console.log(value));"#,
    },
    needs: &[PROMISES],
    rules: Rules {
        prelude: Some(include_str!("last_resolve_wins.js")),
        rewrites: &[Site::NewPromise.becomes("$$rule.changeable(…)"),Site::Executor.becomes("$$rule.keepLatest(…)"),Site::AwaitOperand.becomes("$$rule.latestOf(…)")],
        signs: &[SETTLES_TWICE],
        ..Rules::TRUE
    },
};
