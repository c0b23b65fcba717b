//! The way through a course: which scene follows which.

mod view;

use super::contents::{self, Contents};
use super::question::{self, Question, Role};
use super::reader::{self, Reader};
use super::scroll::Scroll;
use super::{App, Flow, Input, KeyCode, Picture, Size};
use course::{Course, Exercise, Lesson, Progress, Step};
use engine::{Options, Program};
use render::text::{self, Line, Style};

pub struct Session<'a> {
    course: &'a Course,
    progress: Progress,
    options: Options,
    /// The last is on the screen. Closing it goes back to the one before.
    scenes: Vec<Scene<'a>>,
    /// The lesson or exercise that was last opened.
    current: Option<Step<'a>>,
    /// Whether `current` was solved before it was opened.
    is_review: bool,
    /// Whether the learner last chose to pick lines, and not to type them.
    picking: bool,
    /// Trouble with the progress file. Those from `seen` on are on the screen.
    notices: Vec<String>,
    seen: usize,
    /// Shown until the next key.
    remark: Option<String>,
}

enum Scene<'a> {
    Reading(Box<Reader<'a>>),
    Asking(Box<Question>),
    Listing(Contents<'a>),
    /// After this lesson or, with `None`, on request.
    Summary(Option<&'a Lesson>, Scroll),
    /// Why `current` cannot be shown.
    Trouble(Vec<Line>),
}

impl<'a> Session<'a> {
    /// Opens the course where the learner stopped.
    pub fn new(course: &'a Course, progress: Progress, options: Options) -> Self {
        let mut session = Self {
            course,
            progress,
            options,
            scenes: vec![Scene::Summary(None, Scroll::default())],
            current: None,
            is_review: false,
            picking: false,
            notices: Vec::new(),
            seen: 0,
            remark: None,
        };
        if let Some(step) = session.progress.next(course) {
            session.open(step);
        }
        session.notices = session.progress.take_notices();
        session
    }

    /// The progress, and all that has gone wrong with saving it.
    pub fn finish(self) -> (Progress, Vec<String>) {
        (self.progress, self.notices)
    }

    fn open(&mut self, step: Step<'a>) {
        let lesson = self.lesson_of(step);
        self.progress.record_place(&lesson.id);
        self.current = Some(step);
        let scene = match step {
            Step::Solve(exercise) => self.exercise(exercise),
            Step::Read(_) => match self.reader(lesson, self.progress.has_read(&lesson.id)) {
                Some(scene) => scene,
                None => return self.start_exercises(lesson),
            },
        };
        self.scenes = vec![scene];
    }

    fn lesson_of(&self, step: Step<'a>) -> &'a Lesson {
        match step {
            Step::Read(lesson) => lesson,
            Step::Solve(exercise) => self.course.lesson_of(exercise),
        }
    }

    fn exercise(&mut self, exercise: &Exercise) -> Scene<'a> {
        self.is_review = self.progress.exercise(&exercise.id).solved;
        match exercise.program() {
            Ok(program) => self.question(program, Role::Scored(Some(exercise.id.clone()))),
            Err(error) => trouble(&error, &error.hint()),
        }
    }

    fn question(&self, program: &Program, role: Role) -> Scene<'a> {
        match Question::new(program, &self.options, role, &self.progress) {
            Ok(mut question) => {
                if self.picking {
                    question.start_picking();
                }
                Scene::Asking(Box::new(question))
            }
            Err(error) => trouble(&error, &error.hint()),
        }
    }

    /// `None` if the lesson has nothing to read.
    fn reader(&self, lesson: &'a Lesson, whole: bool) -> Option<Scene<'a>> {
        let passed = match whole {
            true => usize::MAX,
            false => self.progress.questions_passed(&lesson.id),
        };
        Some(match lesson.page() {
            Ok(page) => Scene::Reading(Box::new(Reader::new(lesson, page?, passed, &self.options))),
            Err(error) => trouble(&error, &error.hint()),
        })
    }

    fn start_exercises(&mut self, lesson: &'a Lesson) {
        let open = lesson.exercises().find(|it| self.progress.is_open(it));
        self.go_to(open.or(lesson.exercises().next()), lesson);
    }

    fn go_to(&mut self, exercise: Option<&'a Exercise>, lesson: &'a Lesson) {
        match exercise {
            Some(exercise) => self.open(Step::Solve(exercise)),
            None => self.scenes = vec![Scene::Summary(Some(lesson), Scroll::default())],
        }
    }

    /// Goes on from `current`.
    fn advance(&mut self) {
        match self.current {
            Some(Step::Read(lesson)) => {
                self.progress.record_read(&lesson.id);
                self.start_exercises(lesson);
            }
            Some(Step::Solve(exercise)) => {
                let lesson = self.course.lesson_of(exercise);
                let mut later = lesson
                    .exercises()
                    .skip_while(|it| it.id != exercise.id)
                    .skip(1);
                let is_open = |it: &&Exercise| self.progress.is_open(it);
                let next = later.find(|it| self.is_review || is_open(it));
                self.go_to(next.or_else(|| lesson.exercises().find(is_open)), lesson);
            }
            None => {}
        }
    }

    /// Goes on from a summary: to what is left, then to what was skipped.
    fn resume(&mut self) {
        self.progress.reload();
        let skipped = || {
            let all = self.course.exercises().map(|it| (it, Step::Solve(it)));
            let later = self.course.exercises().map(|it| (it, Step::Solve(it)));
            let later = later
                .skip_while(|(_, step)| Some(*step) != self.current)
                .skip(1);
            let found = later
                .chain(all)
                .find(|(it, _)| self.progress.exercise(&it.id).skipped);
            found.map(|(_, step)| step)
        };
        match self.progress.next(self.course).or_else(skipped) {
            Some(step) => self.open(step),
            None => self.list(),
        }
    }

    fn list(&mut self) {
        self.progress.reload();
        // One list is enough, however the learner has wandered.
        if let Some(open) = self
            .scenes
            .iter()
            .position(|it| matches!(it, Scene::Listing(_)))
        {
            return self.scenes.truncate(open + 1);
        }
        self.scenes
            .push(Scene::Listing(Contents::new(self.course, self.current)));
    }

    fn is_over_another(&self) -> bool {
        self.scenes.len() > 1
    }

    /// Closes a scene that has served its purpose.
    fn close(&mut self, was_right: Option<bool>) {
        if !self.is_over_another() {
            return self.advance();
        }
        self.scenes.pop();
        if let Some(Scene::Reading(reader)) = self.scenes.last_mut() {
            reader.pass(was_right);
            self.progress
                .record_questions(&reader.lesson.id, reader.passed());
        }
    }

    fn after_question(&mut self, leave: question::Leave, was_right: bool) -> Flow {
        match (leave, self.current) {
            (question::Leave::Quit, _) => return Flow::Quit,
            (question::Leave::Trace(replay), _) => return Flow::Trace(replay),
            (question::Leave::List, _) => self.list(),
            (question::Leave::Next, _) => self.close(Some(was_right)),
            (question::Leave::Skip, Some(Step::Solve(exercise))) => {
                // One stray letter can skip, so it must not pass unnoticed.
                self.remark = Some(format!("skipped {}; it stays in the list", exercise.id));
                self.advance();
            }
            (question::Leave::Skip, _) => self.close(None),
            (question::Leave::Lesson, Some(Step::Solve(exercise))) => {
                let reader = self.reader(self.course.lesson_of(exercise), true);
                self.scenes.extend(reader);
            }
            (question::Leave::Lesson, _) => self.scenes.truncate(1),
        }
        Flow::Stay
    }

    fn after_reader(&mut self, leave: reader::Leave) -> Flow {
        match leave {
            reader::Leave::Quit => return Flow::Quit,
            reader::Leave::List => self.list(),
            reader::Leave::Finished => self.close(None),
            reader::Leave::Predict(program) => {
                self.scenes.push(self.question(&program, Role::Guess))
            }
        }
        Flow::Stay
    }

    fn after_list(&mut self, leave: contents::Leave<'a>) -> Flow {
        match leave {
            contents::Leave::Quit => return Flow::Quit,
            contents::Leave::Open(step) => self.open(step),
            contents::Leave::Summary => self.scenes.push(Scene::Summary(None, Scroll::default())),
            contents::Leave::Back => drop(self.scenes.pop()),
        }
        Flow::Stay
    }

    fn dispatch(&mut self, input: &Input) -> Option<Flow> {
        let is_over_another = self.is_over_another();
        let key = match input {
            Input::Key(key) => *key,
            _ => KeyCode::Null,
        };
        match (self.scenes.last_mut()?, key) {
            (Scene::Asking(question), _) => {
                let was_picking = question.is_picking();
                let leave = question.handle(input, &mut self.progress);
                if was_picking != question.is_picking() {
                    self.picking = !was_picking;
                }
                let was_right = question.is_right();
                return Some(self.after_question(leave?, was_right));
            }
            (Scene::Listing(contents), _) => {
                let leave = contents.handle(input, &mut self.progress)?;
                return Some(self.after_list(leave));
            }
            (_, KeyCode::Esc | KeyCode::Char('b')) | (Scene::Summary(..), KeyCode::Enter)
                if is_over_another =>
            {
                self.scenes.pop();
            }
            (Scene::Reading(reader), _) => {
                let leave = reader.handle(input)?;
                return Some(self.after_reader(leave));
            }
            (_, KeyCode::Char('q')) => return Some(Flow::Quit),
            (_, KeyCode::Char('l')) => self.list(),
            (Scene::Summary(..), KeyCode::Enter | KeyCode::Char('n')) => self.resume(),
            (Scene::Summary(_, scroll), _) => scroll.handle(input),
            (Scene::Trouble(_), KeyCode::Enter | KeyCode::Char('s')) => {
                if let (Some(Step::Solve(exercise)), false) = (self.current, is_over_another) {
                    self.progress.record_skip(&exercise.id);
                }
                self.close(None);
            }
            (Scene::Trouble(_), _) => {}
        }
        None
    }
}

impl App for Session<'_> {
    fn picture(&mut self, size: Size) -> Picture {
        self.view(size)
    }

    fn handle(&mut self, input: &Input) -> Flow {
        self.seen = self.notices.len();
        self.remark = None;
        let flow = self.dispatch(input);
        self.notices.extend(self.progress.take_notices());
        flow.unwrap_or(Flow::Stay)
    }
}

fn trouble<'a>(error: &dyn std::fmt::Display, hint: &str) -> Scene<'a> {
    let heading = Line::styled("This part of the course cannot be used.", Style::Bad);
    let details = text::lines(
        &format!("\n{error}\n\nFor its author: {hint}"),
        Style::Plain,
    );
    Scene::Trouble([vec![heading], details].concat())
}
