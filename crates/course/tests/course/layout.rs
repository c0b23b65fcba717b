use super::*;
use looplings_course::{CourseError, Page, Part};
use proptest::prelude::*;

#[track_caller]
fn check(files: &[(&str, &str)], expected: &str) {
    let folder = folder(files);
    let course = open(&folder);
    let lessons = course.lessons().iter().map(|lesson| {
        let ids: Vec<_> = lesson.exercises().map(|it| it.id.as_str()).collect();
        format!("{}: {}", lesson.title(), ids.join(" "))
    });
    assert_eq!(lessons.collect::<Vec<_>>().join("; "), expected);
}

#[test]
fn a_plain_folder_is_one_lesson_in_natural_order() {
    let files = [
        "q10.js",
        "q2.mjs",
        "Q1.JS",
        "README.md",
        ".a.js",
        "node_modules/b.js",
    ];
    check(&files.map(|name| (name, PRINTS)), "Exercises: Q1 q2 q10");
}

#[test]
fn folders_are_lessons_and_order_beats_names() {
    check(
        &[
            ("lessons/2-timers.md", "# All about `setTimeout`"),
            ("exercises/2-timers/a.js", &with_front("order: 2")),
            ("exercises/2-timers/b.js", &with_front("order: 1")),
            ("exercises/10-more_promises/c.js", PRINTS),
            ("eslint.config.js", PRINTS),
        ],
        "All about setTimeout: b a; More promises: c",
    );
}

#[test]
fn an_exercise_is_found_beside_a_broken_one_and_by_its_former_id() {
    let folder = folder(&[
        ("broken.js", "(("),
        ("fine.js", &with_front("formerly: [old]")),
    ]);
    let course = open(&folder);
    for name in ["fine", "FINE", "old"] {
        assert_eq!(
            course.exercise(name).unwrap().program().unwrap().name,
            "fine"
        );
    }
    assert!(course.exercise("broken").unwrap().program().is_err());
    assert_eq!(
        course.exercise("fien").unwrap_err().hint(),
        "did you mean `fine`?"
    );
}

#[test]
fn a_shared_id_is_never_guessed_at() {
    let folder = folder(&[("one/a.js", PRINTS), ("two/a.js", PRINTS)]);
    let course = open(&folder);
    assert!(matches!(
        course.exercise("a"),
        Err(CourseError::SharedId { .. })
    ));
}

#[test]
fn a_lesson_answers_to_its_id_name_and_number() {
    let folder = folder(&[("01-stack.md", "# A"), ("02-the-queue.md", "# B")]);
    let course = open(&folder);
    for name in ["02-the-queue", "the-queue", "The queue", "2", "02"] {
        assert_eq!(course.lesson(name).unwrap().id, "02-the-queue");
    }
    assert!(course.lesson("0").is_err() && course.lesson("3").is_err());
}

const LESSON: &str =
    "---\nminutes: 5\ncore: true\n---\n# Title\n\n```js predict\nconsole.log(1);\n```\n
<details><summary>What it prints</summary>\n\n```text output\n1\n```\n\n</details>\n
## The rule\n\nOne *thing*.\n\n<details><summary>For teachers</summary>\n\nAsk.\n\n</details>\n
## Exercises\n\n1. A\n";

#[test]
fn a_page_comes_apart_with_its_answers_held_back() {
    let page = Page::new(LESSON);
    assert_eq!(page.front().unwrap().minutes, Some(5));
    assert_eq!(page.rule().unwrap(), "One *thing*.");
    let describe = |part: &Part<'_>| match part {
        Part::Prose(text) => text.trim().to_string(),
        Part::Question { program, .. } => format!("ask on line {}", program.line),
        Part::Fold { summary, body } => format!("{summary}: {body}"),
        Part::Exercises(_) => "exercises".into(),
    };
    assert_eq!(
        page.parts().iter().map(describe).collect::<Vec<_>>(),
        [
            "# Title",
            "ask on line 7",
            "## The rule\n\nOne *thing*.",
            "For teachers: Ask.",
            "exercises"
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_jumble_of_a_lesson_keeps_its_last_words(
        lines in prop::collection::vec(prop::sample::select(LESSON.lines().collect::<Vec<_>>()), 0..40),
    ) {
        let text = lines.join("\n") + "\n\nfin é";
        let page = Page::new(&text);
        let _ = (page.front(), page.rule(), page.title());
        let parts = format!("{:?}", page.parts());
        prop_assert!(parts.contains("fin é"));
    }
}
