//! The tutor's one state, and which page follows which.

mod rounds;

use crate::challenge::Workbench;
use crate::question::{Leave, Question, Role};
use crate::reading::Reading;
use crate::round::Round;
use crate::view::{Content, ReportView, Score, View};
use crate::wording::{exercise_name, lesson_name};
use crate::{Effect, Intent, Problem, Progress, Scope, Step, overview};
use course::{Exercise, Lesson};
use engine::{Options, Program};
use fastrand::Rng;

/// A learner at work. Give it an [`Intent`] with [`Self::act`], then show its [`Self::view`].
pub struct Tutor<'a> {
    progress: Progress<'a>,
    options: Options,
    random: Rng,
    activity: Activity<'a>,
    /// Each with its id. The last is open, and closing it uncovers the one before.
    pages: Vec<(u64, Page<'a>)>,
    last_page_id: u64,
    /// Whether the learner last chose to pick lines, and not to type them.
    prefers_picking: bool,
    /// What the last intent gave rise to.
    notices: Vec<String>,
    /// Every notice about saving, to repeat when the learner leaves.
    saving_notices: Vec<String>,
}

/// Where the next question comes from.
enum Activity<'a> {
    Course {
        /// The lesson or exercise that was last opened.
        step: Option<Step<'a>>,
        /// Whether that was solved before it was opened.
        is_revisit: bool,
    },
    Round(Box<Round<'a>>),
}

enum Page<'a> {
    Reading(Box<Reading<'a>>),
    Question(Box<Question>),
    Challenge(Box<Workbench<'a>>),
    Contents,
    /// After this lesson or, with `None`, on request.
    Summary(Option<&'a Lesson>),
    Report(Box<ReportView>),
    Broken(Problem),
}

impl<'a> Tutor<'a> {
    /// Opens the course where the learner stopped. `seed` shuffles the lines to pick from.
    pub fn course(progress: Progress<'a>, options: Options, seed: u64) -> Self {
        let (step, is_revisit) = (None, false);
        let mut tutor = Self::new(
            progress,
            options,
            seed,
            Activity::Course { step, is_revisit },
        );
        let offered = tutor.progress.offered_challenge().map(Step::Write);
        match offered.or_else(|| tutor.progress.next()) {
            Some(step) => tutor.open(step),
            None => tutor.replace_pages(Page::Summary(None)),
        }
        tutor.collect_notices();
        tutor
    }

    fn new(progress: Progress<'a>, options: Options, seed: u64, activity: Activity<'a>) -> Self {
        Self {
            progress,
            options,
            random: Rng::with_seed(seed),
            activity,
            pages: Vec::new(),
            last_page_id: 0,
            prefers_picking: false,
            notices: Vec::new(),
            saving_notices: Vec::new(),
        }
    }

    pub fn act(&mut self, intent: Intent) -> Option<Effect> {
        if let Intent::Clock(seconds) = intent {
            return self.set_clock(seconds);
        }
        self.notices.clear();
        if let Some((_, Page::Question(question))) = self.pages.last_mut() {
            question.clear_remark();
        }
        let effect = self.dispatch(intent);
        self.collect_notices();
        effect
    }

    pub fn view(&self) -> View {
        let (page_id, page) = self.pages.last().expect("a page is always open");
        View {
            page_id: *page_id,
            can_go_back: self.can_go_back(),
            title: self.title(page),
            notices: self.notices.clone(),
            score: self.score(),
            content: match page {
                Page::Reading(reading) => Content::Lesson(reading.view()),
                Page::Question(question) => Content::Question(Box::new(question.view())),
                Page::Challenge(bench) => Content::Challenge(Box::new(bench.view(&self.progress))),
                Page::Contents => {
                    Content::Contents(overview::contents(&self.progress, self.step()))
                }
                Page::Summary(after) => Content::Summary(overview::summary(&self.progress, *after)),
                Page::Report(report) => Content::Report((**report).clone()),
                Page::Broken(problem) => Content::Broken(problem.clone()),
            },
        }
    }

    pub fn score(&self) -> Score {
        match &self.activity {
            Activity::Course { .. } => Score::Course(self.progress.course_tally()),
            Activity::Round(round) => round.score(self.is_right() && !self.can_go_back()),
        }
    }

    /// The lesson or exercise that was last opened. `None` in a round.
    pub fn place(&self) -> Option<crate::Place> {
        self.step().map(Step::place)
    }

    /// What programs are run with, and so what a [`Replay`](crate::Replay) needs.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The progress, and all that has gone wrong with saving it.
    pub fn finish(mut self) -> (Progress<'a>, Vec<String>) {
        // What could not be saved earlier gets one more try.
        self.progress.sync();
        self.collect_notices();
        (self.progress, self.saving_notices)
    }

    /// What the latest intent gave notice of, as [`View::notices`] has it.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    fn collect_notices(&mut self) {
        let notices = self.progress.take_notices();
        self.saving_notices.extend(notices.iter().cloned());
        self.notices.splice(..0, notices);
    }

    fn title(&self, page: &Page<'a>) -> String {
        let course = self.progress.course();
        if let [.., (_, Page::Question(_)), (_, Page::Question(_))] = &self.pages[..] {
            return "Which rule was it?".into();
        }
        if let Activity::Round(round) = &self.activity {
            return round.title.clone();
        }
        match (page, self.step()) {
            (Page::Contents, _) => "Lessons and exercises".into(),
            (Page::Summary(_), _) | (_, None) => "Your progress".into(),
            (Page::Reading(reading), _) => lesson_name(course, reading.lesson),
            (_, Some(Step::Read(lesson))) => lesson_name(course, lesson),
            (_, Some(step @ Step::Write(challenge))) => {
                let lesson = course.number(step.lesson(course));
                format!("Lesson {lesson} · challenge {}", challenge.id)
            }
            (_, Some(Step::Solve(exercise))) => {
                let lesson = course.number(course.lesson_of(exercise));
                format!("Lesson {lesson} · {}", exercise_name(course, exercise))
            }
        }
    }

    fn dispatch(&mut self, intent: Intent) -> Option<Effect> {
        let course = self.progress.course();
        let is_in_course = matches!(self.activity, Activity::Course { .. });
        let can_go_back = self.can_go_back();
        match (intent, &mut self.pages.last_mut()?.1) {
            (Intent::Back, _) if can_go_back => drop(self.pages.pop()),
            (Intent::Next, Page::Report(report)) => {
                let start = report.start.as_ref().and_then(|it| Step::at(it, course));
                match start {
                    Some(step) => self.open(step),
                    None => return Some(Effect::Finished),
                }
            }
            (Intent::Finish, _) => return self.end_round(true),
            (Intent::Open(place), _) if is_in_course => self.open(Step::at(&place, course)?),
            (Intent::Reset(place), _) if is_in_course => {
                self.progress.reset(Scope::from(Step::at(&place, course)?));
            }
            (Intent::ShowContents, _) if is_in_course => self.show_contents(),
            (Intent::ShowSummary, _) if is_in_course => self.push_page(Page::Summary(None)),
            (Intent::ShowLesson, Page::Question(_) | Page::Challenge(_)) => self.show_lesson(),
            (intent, Page::Challenge(bench)) => {
                return bench
                    .act(intent, &mut self.progress)
                    .then(|| self.close_page())?;
            }
            (intent, Page::Question(question)) => {
                let was_picking = question.is_picking();
                let leave = question.act(intent, &mut self.progress, &mut self.random);
                if was_picking != question.is_picking() {
                    self.prefers_picking = !was_picking;
                }
                return self.leave_question(leave?);
            }
            (Intent::Next, Page::Reading(reading)) if reading.question().is_some() => {
                match reading.question()?.program(&reading.lesson.id) {
                    Ok(program) => {
                        let guess = self.question(&program, Role::Guess);
                        self.push_page(guess);
                    }
                    Err(_) => reading.pass_question(false),
                }
            }
            (Intent::Next | Intent::Skip, Page::Reading(_)) => return self.close_page(),
            (Intent::Next, Page::Summary(_)) if is_in_course => self.resume(),
            (Intent::Next | Intent::Skip, Page::Broken(_)) => {
                if let Some(id) = self
                    .step()
                    .filter(|_| !can_go_back)
                    .and_then(|step| step.place().exercise)
                {
                    self.progress.record_skip(&id);
                }
                return self.close_page();
            }
            _ => {}
        }
        None
    }

    fn leave_question(&mut self, leave: Leave) -> Option<Effect> {
        match (leave, self.step()) {
            (Leave::Trace(replay), _) => return Some(Effect::Trace(replay)),
            (Leave::TellApart(program), _) => {
                let mut page = self.question(&program, Role::Practice);
                if let Page::Question(question) = &mut page {
                    question.ask_no_further();
                }
                self.push_page(page);
                return None;
            }
            // One stray key can skip, so it must not pass unnoticed.
            (Leave::Skip, Some(Step::Solve(exercise))) if !self.can_go_back() => {
                let notice = format!("skipped {}; it stays in the list", exercise.id);
                self.notices.push(notice);
            }
            (Leave::Skip | Leave::Next, _) => {}
        }
        self.close_page()
    }

    /// Closes a page that has served its purpose.
    fn close_page(&mut self) -> Option<Effect> {
        if !self.can_go_back() {
            return self.advance();
        }
        let was_right = self.is_right();
        let was_question = matches!(self.pages.pop(), Some((_, Page::Question(_))));
        match self.pages.last_mut() {
            Some((_, Page::Reading(reading))) => {
                reading.pass_question(was_right);
                let passed = reading.questions_passed();
                self.progress.record_questions(&reading.lesson.id, passed);
            }
            Some((_, Page::Question(question))) if was_question => {
                question.reconsider(&self.progress);
            }
            _ => {}
        }
        None
    }

    /// Goes on from the lesson or question that the learner is done with.
    fn advance(&mut self) -> Option<Effect> {
        match &mut self.activity {
            Activity::Round(_) => return self.ask_next(),
            &mut Activity::Course { step, is_revisit } => match step? {
                Step::Read(lesson) => {
                    self.progress.record_read(&lesson.id);
                    self.start_exercises(lesson);
                }
                step @ Step::Write(_) => {
                    self.open_or_sum_up(None, step.lesson(self.progress.course()))
                }
                Step::Solve(exercise) => {
                    let next = self.progress.exercise_after(exercise, is_revisit);
                    self.open_or_sum_up(next, self.progress.course().lesson_of(exercise));
                }
            },
        }
        None
    }

    /// Goes on from a summary: to what is left, then to what was skipped.
    fn resume(&mut self) {
        self.progress.sync();
        let skipped = || self.progress.skipped_after(self.step()).map(Step::Solve);
        match self.progress.next().or_else(skipped) {
            Some(step) => self.open(step),
            None => self.show_contents(),
        }
    }

    fn open(&mut self, step: Step<'a>) {
        let lesson = step.lesson(self.progress.course());
        self.progress.record_place(&lesson.id);
        self.activity = Activity::Course {
            step: Some(step),
            is_revisit: matches!(step, Step::Solve(it) if self.progress.exercise(&it.id).solved),
        };
        let page = match step {
            Step::Solve(exercise) => match exercise.program() {
                Ok(program) => self.question(program, Role::Exercise(exercise.id.clone())),
                Err(error) => Page::Broken(error.into()),
            },
            Step::Write(challenge) => match Workbench::new(challenge, false) {
                Ok(bench) => Page::Challenge(bench),
                Err(error) => Page::Broken(error.into()),
            },
            Step::Read(_) => match self.reading(lesson, self.progress.has_read(&lesson.id)) {
                Some(page) => page,
                None => return self.start_exercises(lesson),
            },
        };
        self.replace_pages(page);
    }

    fn start_exercises(&mut self, lesson: &'a Lesson) {
        let first = self.progress.first_open(lesson);
        self.open_or_sum_up(first.or(lesson.exercises().next()), lesson);
    }

    fn open_or_sum_up(&mut self, exercise: Option<&'a Exercise>, lesson: &'a Lesson) {
        let challenge = || self.progress.open_challenge(lesson).map(Step::Write);
        match exercise.map(Step::Solve).or_else(challenge) {
            Some(step) => self.open(step),
            None => self.replace_pages(Page::Summary(Some(lesson))),
        }
    }

    fn show_lesson(&mut self) {
        match self.step() {
            Some(step @ (Step::Solve(_) | Step::Write(_))) => {
                if let Some(page) = self.reading(step.lesson(self.progress.course()), true) {
                    self.push_page(page);
                }
            }
            // A guess lies over its lesson already.
            _ => self.pages.truncate(1),
        }
    }

    fn show_contents(&mut self) {
        self.progress.sync();
        // One list is enough, however the learner has wandered.
        let is_contents = |(_, page): &(u64, Page<'_>)| matches!(page, Page::Contents);
        match self.pages.iter().position(is_contents) {
            Some(index) => self.pages.truncate(index + 1),
            None => self.push_page(Page::Contents),
        }
    }

    fn question(&mut self, program: &Program, role: Role) -> Page<'a> {
        match Question::new(program, &self.options, role, &self.progress) {
            Ok(mut question) => {
                if self.prefers_picking {
                    question.start_picking(&mut self.random);
                }
                Page::Question(Box::new(question))
            }
            Err(error) => Page::Broken(error.into()),
        }
    }

    /// `None` if the lesson has nothing to read.
    fn reading(&self, lesson: &'a Lesson, is_whole: bool) -> Option<Page<'a>> {
        let passed = match is_whole {
            true => usize::MAX,
            false => self.progress.questions_passed(&lesson.id),
        };
        Some(match lesson.page() {
            Ok(text) => Page::Reading(Box::new(Reading::new(lesson, text?, passed, &self.options))),
            Err(error) => Page::Broken(error.into()),
        })
    }

    fn push_page(&mut self, page: Page<'a>) {
        self.last_page_id += 1;
        self.pages.push((self.last_page_id, page));
    }

    fn replace_pages(&mut self, page: Page<'a>) {
        self.pages.clear();
        self.push_page(page);
    }

    fn can_go_back(&self) -> bool {
        self.pages.len() > 1
    }

    fn step(&self) -> Option<Step<'a>> {
        match self.activity {
            Activity::Course { step, .. } => step,
            Activity::Round(_) => None,
        }
    }

    /// Whether the open page shows a right answer.
    fn is_right(&self) -> bool {
        matches!(self.pages.last(), Some((_, Page::Question(question))) if question.is_right())
    }
}
