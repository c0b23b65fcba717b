use super::*;
use looplings_course::{Outcome, Progress, Step};
use std::fs;

const RIGHT: Outcome = Outcome::Right {
    refutes: Vec::new(),
};

/// A course of one lesson and two exercises, and a home for progress.
fn setting() -> (TempDir, Course, TempDir) {
    let files = folder(&[
        ("one.md", "# One"),
        ("one/a.js", PRINTS),
        ("one/b.js", PRINTS),
    ]);
    let course = open(&files);
    (files, course, folder(&[]))
}

fn saved(home: &TempDir) -> String {
    fs::read_to_string(home.path().join("progress.json")).unwrap()
}

fn ids(ids: &[&str]) -> Vec<String> {
    ids.iter().map(ToString::to_string).collect()
}

#[test]
fn the_next_step_is_the_lesson_and_then_each_open_exercise() {
    let (_files, course, home) = setting();
    let reopened = || Progress::open_in(home.path(), &course);
    assert_eq!(
        reopened().next(&course),
        Some(Step::Read(&course.lessons()[0]))
    );
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    reopened().record_read("one");
    reopened().record_skip("a");
    assert_eq!(
        reopened().next(&course),
        course.exercise("b").ok().map(Step::Solve)
    );
    reopened().record_answer(Some("b"), &RIGHT);
    assert_eq!(reopened().next(&course), None);
}

#[test]
fn terminals_that_save_at_once_lose_nothing() {
    let (_files, course, home) = setting();
    let wrong = Outcome::Wrong {
        beliefs: Vec::new(),
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut progress = Progress::open_in(home.path(), &course);
                (0..10).for_each(|_| progress.record_answer(Some("a"), &wrong));
            });
        }
    });
    assert_eq!(
        Progress::open_in(home.path(), &course)
            .exercise("a")
            .attempts,
        40
    );
}

#[test]
fn a_rename_keeps_what_was_solved() {
    let (files, course, home) = setting();
    Progress::open_in(home.path(), &course).record_answer(Some("a"), &RIGHT);
    fs::remove_file(files.path().join("one/a.js")).unwrap();
    write(&files, "one/c.js", with_front("formerly: [a, b]"));
    let course = open(&files);
    let mut progress = Progress::open_in(home.path(), &course);
    assert!(progress.exercise("c").solved);
    // An id that is still in use is not taken over.
    progress.record_hints("b", 1);
    progress.reset_exercise(course.exercise("c").unwrap());
    progress.reload();
    assert!(!progress.exercise("c").solved);
    assert_eq!(progress.exercise("b").hints, 1);
}

#[test]
fn courses_are_kept_apart() {
    let ((_a, first, home), (_b, second, _)) = (setting(), setting());
    Progress::open_in(home.path(), &first).record_answer(Some("a"), &RIGHT);
    let mut other = Progress::open_in(home.path(), &second);
    assert!(!other.exercise("a").solved);
    other.reset_all();
    assert!(Progress::open_in(home.path(), &first).exercise("a").solved);
}

#[test]
fn fields_and_exercises_that_we_do_not_know_are_kept() {
    let course = Course::built_in([], [("x/a.js".as_ref(), PRINTS.as_bytes())]);
    let text = r#"{"version": 1, "theme": 1, "courses": {"built-in": {"streak": 2,
        "exercises": {"a": {"stars": 3}, "gone": {"solved": true}}, "beliefs": {"b": {"age": 4}}}}}"#;
    let home = folder(&[("progress.json", text)]);
    Progress::open_in(home.path(), &course).record_answer(Some("a"), &RIGHT);
    for kept in [
        "\"theme\": 1",
        "\"streak\": 2",
        "\"stars\": 3",
        "\"age\": 4",
        "gone",
    ] {
        assert!(saved(&home).contains(kept), "{kept} was lost");
    }
}

#[test]
fn each_damaged_file_is_kept_aside_and_reported() {
    let (_files, course, home) = setting();
    let damage: [&[u8]; 5] = [b"", b"{\"version\": 1, \"cour", b"\xff\x00", b"[]", b"{}"];
    for (number, bytes) in (1..).zip(damage) {
        write(&home, "progress.json", bytes);
        let mut progress = Progress::open_in(home.path(), &course);
        let aside = format!("progress.damaged-{number}.json");
        assert!(progress.take_notices()[0].contains(&aside));
        assert_eq!(fs::read(home.path().join(aside)).unwrap(), bytes);
        assert!(progress.is_saved());
    }
}

#[test]
fn a_file_from_a_newer_version_is_never_overwritten() {
    let (_files, course, home) = setting();
    let mut progress = Progress::open_in(home.path(), &course);
    let newer = r#"{"version": 2, "courses": []}"#;
    write(&home, "progress.json", newer);
    progress.record_answer(Some("a"), &RIGHT);
    progress.record_skip("b");
    assert_eq!(saved(&home), newer);
    assert!(progress.exercise("a").solved);
    let notices = progress.take_notices();
    assert!(matches!(&notices[..], [one] if one.contains("newer Looplings")));
}

#[test]
fn a_home_that_cannot_be_written_is_reported_and_the_course_goes_on() {
    let (_files, course, home) = setting();
    // Permissions do not stop the superuser, and a folder in the lock's place does.
    fs::create_dir(home.path().join("progress.lock")).unwrap();
    let mut progress = Progress::open_in(home.path(), &course);
    progress.record_answer(Some("a"), &RIGHT);
    assert!(progress.exercise("a").solved && !progress.is_saved());
    assert!(progress.take_notices()[0].contains("LOOPLINGS_HOME"));
}

#[test]
fn a_belief_retires_after_a_run_of_answers_that_refute_it() {
    let (_files, course, _) = setting();
    let mut progress = Progress::in_memory(&course);
    progress.record_answer(
        None,
        &Outcome::Wrong {
            beliefs: ids(&["x", "y"]),
        },
    );
    progress.record_answer(
        None,
        &Outcome::Wrong {
            beliefs: ids(&["y"]),
        },
    );
    assert_eq!(progress.beliefs()["x"].together_with, ["y"]);
    assert_eq!(progress.active_beliefs()[0].0, "y");

    let refuting = Outcome::Right {
        refutes: ids(&["y"]),
    };
    // The same exercise counts once.
    (0..3).for_each(|_| progress.record_answer(Some("a"), &refuting));
    assert_eq!(progress.beliefs()["y"].right_since, 1);
    (0..2).for_each(|_| progress.record_answer(None, &refuting));
    assert!(matches!(progress.active_beliefs()[..], [("x", _)]));
}

#[test]
fn retrying_one_exercise_neither_adds_to_a_belief_nor_retires_it() {
    let (_files, course, _) = setting();
    let mut progress = Progress::in_memory(&course);
    (0..3).for_each(|_| {
        progress.record_answer(
            Some("a"),
            &Outcome::Wrong {
                beliefs: ids(&["x"]),
            },
        )
    });
    progress.record_answer(
        Some("a"),
        &Outcome::Right {
            refutes: ids(&["x"]),
        },
    );
    let belief = &progress.beliefs()["x"];
    assert_eq!((belief.times, belief.right_since), (1, 0));
}
