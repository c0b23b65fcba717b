use super::*;

pub(super) const BELIEF: Belief = Belief {
    id: "finally-is-a-then",
    claim: "`finally` is a `then` that runs either way.",
    supposition: "`finally` were a `then` that runs either way",
    truth: "`finally` runs its callback and then passes on the value or the error that it was given. What the callback returns is dropped.",
    lesson: "07-errors",
    commonness: 3,
    hosts: EVERY_HOST,
    refutation: Refutation {
        host: Host::Browser,
        code: r#"Promise.resolve("soup")
  .finally(() => "bill")
  .then((value) => console.log(value));"#,
    },
    needs: &[&[".finally"]],
    rules: Rules {
        prelude: Some(include_str!("finally_is_a_then.js")),
        ..Rules::TRUE
    },
};
