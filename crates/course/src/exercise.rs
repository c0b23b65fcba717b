//! A program that is set as a question.

use crate::{CourseError, CourseFile};
use model::{FrontMatter, Program};
use std::sync::OnceLock;

/// An exercise. Its file is parsed when it is first needed.
#[derive(Debug)]
pub struct Exercise {
    /// The stem of its file.
    pub id: String,
    /// The id of its lesson.
    pub lesson: String,
    pub file: CourseFile,
    /// Boxed, since a `Program` is large and most commands parse one of hundreds.
    program: OnceLock<Result<Box<Program>, CourseError>>,
}

impl Exercise {
    pub(crate) fn new(file: CourseFile, lesson: String) -> Self {
        Self {
            id: file.stem(),
            lesson,
            file,
            program: OnceLock::new(),
        }
    }

    /// The program, whose name is the exercise's id.
    pub fn program(&self) -> Result<&Program, CourseError> {
        let program = self.program.get_or_init(|| {
            // Parsed under its path, so that `.mjs` counts and an error names the file.
            let program = Program::parse(&self.file.path.to_string_lossy(), self.file.text()?)?;
            let name = self.id.clone();
            Ok(Box::new(Program { name, ..program }))
        });
        program.as_deref().map_err(Clone::clone)
    }

    /// Its front matter, unless the file is broken.
    pub fn front(&self) -> Option<&FrontMatter> {
        self.program().ok().map(|program| &program.front)
    }

    /// Its title, or failing that its id.
    pub fn title(&self) -> &str {
        let title = self.front().and_then(|front| front.title.as_deref());
        title.unwrap_or(&self.id)
    }

    /// The ids that it had before. Few exercises have any, and the rest are not parsed.
    pub fn former_ids(&self) -> &[String] {
        let may_have = self.file.text().is_ok_and(|text| text.contains("formerly"));
        let front = may_have.then(|| self.front()).flatten();
        front.map_or(&[], |front| &front.formerly)
    }

    pub(crate) fn was_named(&self, id: &str) -> bool {
        self.former_ids().iter().any(|former| former == id)
    }
}
