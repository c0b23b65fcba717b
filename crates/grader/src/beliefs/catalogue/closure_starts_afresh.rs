use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "closure-starts-afresh",
    claim: "The inner function sees its variable as new on every call.",
    supposition: "a returned function forgot its changes after each call",
    truth: "A returned function keeps the very variables that were around it, not copies. What one call changes, the next call sees.",
    lesson: "01-call-stack",
    commonness: 3,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"function makeCounter() {
  let count = 0;
  return function () {
    count += 1;
    return count;
  };
}
const next = makeCounter();
console.log(next());
console.log(next());"#,
    },
    needs: &[&["return", "=>"]],
    rules: Rules {
        rewrites: &[Site::ClosureBody.becomes("const $$before = [§]; try {…} finally { [§] = $$before; }")],
        ..Rules::TRUE
    },
};
