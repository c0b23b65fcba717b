//! The course, played by key presses and read off its pictures.

use super::question::{Question, Role};
use super::{App, Flow, Input, KeyCode, Session, Size};
use crate::courses;
use course::{Course, Progress};
use engine::{Options, Program};
use std::path::Path;

const SCREEN: Size = Size {
    width: 80,
    height: 24,
};

const LESSON: &str = "---\ncore: true\n---\n# One\n\nBefore.\n
```js predict\nconsole.log(6 * 7);\n```\n\n```text output\n42\n```\n\nAfter.\n
## The rule\n\nWait.\n\n<details><summary>For teachers</summary>\n\nAsk them.\n\n</details>\n";

const MIXED: &str =
    "/*---\ntitle: Promises first\nhints: [Think, Look]\nexplanation: So it goes.\n---*/
setTimeout(() => console.log('slow'));
Promise.resolve().then(() => console.log('quick'));
console.log('now');";

fn course_of(lessons: &[(&str, &'static str)], exercises: &[(&str, &'static str)]) -> Course {
    fn files<'a>(files: &[(&'a str, &'static str)]) -> Vec<(&'a Path, &'static [u8])> {
        files
            .iter()
            .map(|(path, text)| (Path::new(*path), text.as_bytes()))
            .collect()
    }
    Course::built_in(files(lessons), files(exercises))
}

fn two_exercises() -> Course {
    course_of(&[], &[("one/a.js", MIXED), ("one/b.js", MIXED)])
}

struct Learner<'a> {
    session: Session<'a>,
    size: Size,
}

impl<'a> Learner<'a> {
    fn new(course: &'a Course) -> Self {
        Self::resuming(course, Progress::in_memory(course))
    }

    fn resuming(course: &'a Course, progress: Progress) -> Self {
        let session = Session::new(course, progress, Options::default());
        Self {
            session,
            size: SCREEN,
        }
    }

    /// Also checks that the picture fits the screen.
    fn screen(&mut self) -> String {
        let Size { width, height } = self.size;
        let picture = self.session.picture(self.size);
        assert!(picture.lines.len() <= height);
        assert!(picture.lines.iter().all(|line| line.width() <= width));
        assert!(
            picture
                .cursor
                .is_none_or(|(column, row)| column < width && row < height)
        );
        picture
            .lines
            .iter()
            .map(|line| format!("{line}\n"))
            .collect()
    }

    fn send(&mut self, input: Input) -> Flow {
        self.screen();
        self.session.handle(&input)
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(Input::Key(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                letter => KeyCode::Char(letter),
            }));
        }
        self
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no {words:?} in:\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(words), "{words:?} in:\n{screen}");
        self
    }

    /// The digit that picks this line.
    fn digit_for(&mut self, line: &str) -> String {
        let screen = self.screen();
        screen[..screen.find(&format!("] {line}")).unwrap()]
            .chars()
            .last()
            .unwrap()
            .into()
    }
}

#[test]
fn a_lesson_asks_before_it_explains() {
    let course = course_of(&[("one.md", LESSON)], &[("one/a.js", MIXED)]);
    let mut learner = Learner::new(&course);
    learner
        .sees("Before.")
        .does_not_see("42")
        .does_not_see("After.");
    learner.press("\n41\n\n").sees("✗");
    learner
        .press("\n")
        .sees("| 42")
        .sees("After.")
        .does_not_see("You were right");
    learner
        .does_not_see("Ask them.")
        .press("1")
        .sees("Ask them.");
    learner
        .press("\n")
        .sees("Exercise 1 of 1: a")
        .does_not_see("Promises first");
    learner
        .press("now\n⎋b")
        .sees("| 42")
        .press("⎋")
        .sees("> now");
    learner
        .press("\nquick\nslow\n\n")
        .sees("Promises first")
        .sees("So it goes.");
    learner.press("\n").sees("end of the course").sees("Wait.");
}

#[test]
fn a_half_read_lesson_resumes_after_its_last_question() {
    let course = course_of(&[("one.md", LESSON)], &[]);
    let mut learner = Learner::new(&course);
    learner.press("\n42\n\n\n").sees("You were right");
    Learner::resuming(&course, learner.session.finish().0).sees("After.");
}

#[test]
fn another_try_keeps_the_lines_before_the_mistake() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner
        .press("now\nslow\nquick\n\n")
        .does_not_see("So it goes.");
    let Flow::Trace(replay) = learner.send(Input::Key(KeyCode::Char('t'))) else {
        panic!("the trace did not open");
    };
    assert_eq!(replay.line, 1);
    learner.press("e").sees("> slow").press("\n");
    learner.press("\n").sees("> now").does_not_see("> slow");
    learner.press("quick\nslow\n\n\n").sees("Exercise 2 of 2");
    let record = learner.session.finish().0.exercise("a");
    assert!(record.solved && record.attempts == 3);
}

#[test]
fn letters_are_commands_only_when_typing_is_on_hold() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner.press("\n").sees("Type the first line");
    learner.press("hsq").sees("> hsq").does_not_see("Think");
    learner
        .press("⎋h")
        .sees("Hint 1 of 2: Think")
        .does_not_see("Look");
    assert_eq!(learner.session.finish().0.exercise("a").hints, 1);
}

#[test]
fn the_editor_joins_and_splits_lines_and_takes_a_paste() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner.press("né界⌫⌫o\nw←⌫→\n");
    learner.send(Input::Paste("quick\r\n\r\nslow\r".into()));
    learner.sees("> slow").press("\n").sees("So it goes.");
}

#[test]
fn lines_are_never_shuffled_into_the_answer() {
    let course = two_exercises();
    for _ in 0..30 {
        Learner::new(&course).press("\t123\n").sees("✗");
    }
    let one_line = course_of(&[], &[("a.js", "console.log(1); console.log(1);")]);
    Learner::new(&one_line)
        .press("\t")
        .sees("nothing to shuffle");
}

#[test]
fn picking_can_be_undone_and_is_kept_for_the_next_exercise() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner.press("\t\n⌫");
    for line in ["now", "quick", "slow"] {
        let digit = learner.digit_for(line);
        learner.press(&digit);
    }
    learner
        .press("\n")
        .sees("So it goes.")
        .press("\n")
        .sees("Which comes first?");
}

#[test]
fn the_answer_is_shown_only_after_two_misses_and_counts_as_a_skip() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner.press("slow\n\na").does_not_see("So it goes.");
    learner
        .press("\nquick\n\na")
        .sees("So it goes.")
        .press("\n⎋s");
    learner
        .sees("2 exercises that you skipped")
        .press("\n")
        .sees("Exercise 1 of 2");
}

#[test]
fn a_belief_that_comes_back_is_named_between_lessons() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner
        .press("now\nslow\nquick\n\ns⎋lp")
        .does_not_see("keep coming back");
    learner
        .press("⎋⎋\nnow\nslow\nquick\n\ns")
        .sees("keep coming back")
        .sees("2 times");
}

#[test]
fn the_list_jumps_and_resets_after_asking() {
    let course = two_exercises();
    let mut learner = Learner::new(&course);
    learner.press("now, quick, slow\n\nl").sees("solved   a");
    learner
        .press("rn")
        .sees("solved   a")
        .press("ry")
        .sees("to do    a");
    learner.press("↓\n").sees("Exercise 2 of 2");
}

#[test]
fn a_broken_exercise_can_be_skipped() {
    let course = course_of(&[], &[("a.js", "(("), ("b.js", MIXED)]);
    Learner::new(&course)
        .sees("cannot be used")
        .press("\n")
        .sees("Exercise 2 of 2");
}

#[test]
fn blank_lines_give_way_before_any_code_is_hidden() {
    let airy = "console.log('a line that is too long to have an answer beside it');\n\n".repeat(15);
    let course = course_of(&[], &[("a.js", airy.leak())]);
    Learner::new(&course)
        .sees("29  console")
        .does_not_see("more line");
}

#[test]
fn a_long_program_says_that_it_goes_on() {
    let long = "console.log('a line that is too long to have an answer beside it');\n".repeat(40);
    let course = course_of(&[], &[("a.js", long.leak())]);
    let mut learner = Learner::new(&course);
    learner.sees("more lines").does_not_see("40  console");
    learner.press(&"↓".repeat(40)).sees("40  console");
}

#[test]
fn a_program_from_outside_the_course_counts_its_first_answer() {
    let course = two_exercises();
    let mut progress = Progress::in_memory(&course);
    let program = Program::parse("fresh", MIXED).unwrap();
    let mut question =
        Question::new(&program, &Options::default(), Role::Scored(None), &progress).unwrap();
    let enter = Input::Key(KeyCode::Enter);
    question.handle(&Input::Paste("now\nslow\nquick\n".into()), &mut progress);
    for input in [&enter, &Input::Key(KeyCode::Char('e')), &enter] {
        question.handle(input, &mut progress);
    }
    assert_eq!(progress.active_beliefs()[0].1.times, 1);
    assert!(question.keys().iter().all(|(_, action)| *action != "list"));
}

#[test]
fn the_built_in_course_can_be_finished() {
    let course = courses::built_in();
    let mut learner = Learner::new(course);
    for lesson in course.lessons() {
        while !learner.screen().contains("Exercise 1 of") {
            let is_asking = learner.screen().contains("Enter twice");
            learner
                .does_not_see("of the course cannot be used")
                .press(if is_asking { "⎋s" } else { "\n" });
        }
        for exercise in lesson.exercises() {
            let run = engine::run(exercise.program().unwrap(), &Options::default());
            learner
                .sees(&exercise.id)
                .send(Input::Paste(run.texts().join("\n")));
            learner.press("\n\n").sees("Enter next").press("\n");
        }
        learner.sees(match course.number(lesson) {
            8 => "finished the core track",
            last if last == course.lessons().len() => "Every exercise is solved",
            _ => "That was lesson",
        });
        learner.press("\n");
    }
}

#[test]
fn any_keys_at_any_size_give_a_picture_that_fits() {
    let exercises = [
        ("one/a.js", MIXED),
        ("one/b.js", "(("),
        ("two/c.js", "let silent;"),
    ];
    let course = course_of(&[("one.md", LESSON)], &exercises);
    let keys: Vec<_> = "\n\n\n\n\t⎋⎋⌫↑↓←→123hslbrtaepy界 ".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut learner = Learner::new(&course);
    for _ in 0..1500 {
        if random.u8(..20) == 0 {
            learner.size = Size {
                width: random.usize(..140),
                height: random.usize(..40),
            };
        }
        learner.press(&keys[random.usize(..keys.len())].to_string());
    }
}
