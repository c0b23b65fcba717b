//! Whether a challenge tells right solutions from wrong ones.

use super::{Problem, programs};
use crate::{Challenge, Course, Fence};
use grader::challenge::{Extent, Report};

/// The starter and the wrong solutions have to fail, and the model solutions to pass. Each
/// sentence of the contract has to be broken by one of them, or nothing shows that it can be.
pub fn check(challenge: &Challenge) -> Vec<Problem> {
    let path = &challenge.file.path;
    let brief = match challenge.brief() {
        Ok(brief) => brief,
        Err(error) => return vec![Problem::unusable(path, &error)],
    };
    let mut parts = [&brief.scenarios, &brief.starter]
        .into_iter()
        .chain(&brief.wrong_solutions);
    if let Some((fence, error)) = parts.find_map(|it| Some((it, it.program(&challenge.id).err()?)))
    {
        return vec![programs::unparsed(path, fence.line, &error)];
    }
    let checker = &brief.checker;
    let judge = |fence: &Fence| -> Report {
        let code = "\n".repeat(fence.line) + &fence.text;
        checker.check(&challenge.id, &code, Extent::Everything)
    };
    let mut problems = Vec::new();
    let mut add =
        |line, message: &str, hint: &str| problems.push(Problem::new(path, line, message, hint));
    if brief.solutions.is_empty() {
        add(
            1,
            "the challenge has no model solution",
            "add a `js` block under `## Solutions`",
        );
    }
    for solution in &brief.solutions {
        if let Some(why) = judge(solution).counterexample {
            let message = match why.scenario.as_str() {
                "" => format!("this model solution fails: {}", why.problem),
                scenario => format!(
                    "this model solution fails in \"{scenario}\": {}",
                    why.problem
                ),
            };
            let line = why.line.map_or(solution.line, |line| line as usize);
            add(
                line,
                &message,
                "save it as a file, and `looplings grade` shows the schedule",
            );
        }
    }
    let mut broken = Vec::new();
    for fence in [&brief.starter].into_iter().chain(&brief.wrong_solutions) {
        let report = judge(fence);
        if report.is_correct() {
            let what = if *fence == brief.starter {
                "the starter"
            } else {
                "this wrong solution"
            };
            add(
                fence.line,
                &format!("{what} passes"),
                "add a scenario that shows its fault",
            );
        }
        broken.extend(report.broken_rules);
    }
    broken.sort();
    broken.dedup();
    for rule in broken
        .iter()
        .filter(|rule| checker.sentence(rule).is_none())
    {
        let message = format!("a scenario names the rule `{rule}`, which is not in the contract");
        add(
            brief.scenarios.line,
            &message,
            "correct the name, or add the sentence",
        );
    }
    for (rule, _) in checker
        .contract
        .iter()
        .filter(|(rule, _)| !broken.contains(rule))
    {
        let message = format!("neither the starter nor a wrong solution breaks the rule `{rule}`");
        let hint =
            "add one that does under `## Wrong solutions`, to prove that the scenarios test it";
        add(brief.scenarios.line, &message, hint);
    }
    problems
}

/// Exercises and challenges are named in the same places, and so share their ids.
pub fn shared_id(challenge: &Challenge, course: &Course) -> Option<Problem> {
    let (id, path) = (&challenge.id, &challenge.file.path);
    let owner = match course.exercise(id) {
        Ok(exercise) => &exercise.file.path,
        Err(_) => &course.find_challenge(id)?.file.path,
    };
    let message = format!("the id `{id}` already belongs to {}", owner.display());
    let hint = "a file's name is its id, so rename one of them";
    (owner != path).then(|| Problem::new(path, 1, message, hint))
}
