//! A course or a handout as the files of a static site.
//!
//! Every page lies in the site's root and every address is relative, so any path will do.

mod lesson;

use crate::Bundle;
use crate::markup::page_file;
use course::{Course, CourseError, Lesson, Page};
use engine::Program;
use minijinja::{Environment, Value, context};
use render::html;
use render::lesson::Listing;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The files of a site, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// What `cargo xtask web` builds from `page/`, and only a course needs.
pub const ENGINE: &str = "engine.bin";

/// What unpacks it.
const DECODER: &str = "decoder.bin";
const SERVICE_WORKER: &str = "offline.js";

/// The first thing that a visitor to the built-in course is asked.
const FIRST_QUESTION: &str = r#"console.log("one");
setTimeout(() => console.log("two"), 0);
Promise.resolve().then(() => console.log("three"));
console.log("four");"#;

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, source) in [
        ("shell.html", include_str!("shell.html")),
        ("parts.html", include_str!("parts.html")),
        ("home.html", include_str!("home.html")),
        ("lesson.html", include_str!("lesson.html")),
        ("handout.html", include_str!("handout.html")),
    ] {
        let added = templates.add_template(name, source);
        added.expect("the tests draw every template");
    }
    templates
});

/// The questions that some learners of a handout share, each under its key on the answer sheet.
pub struct Worksheet<'a> {
    pub variant: Option<&'a str>,
    pub questions: Vec<(String, &'a Program)>,
}

/// `built` holds the engine, scripts and styles.
pub fn course(course: &Course, built: Files) -> Result<Files, CourseError> {
    let mut files = built;
    let bundle = serde_json::to_vec(&Bundle::of(course)?).expect("it is all text");
    files.insert("course.json".into(), bundle);
    let lessons = course.lessons().iter().map(|it| heading(course, it));
    let lessons = Value::from_iter(lessons);
    let mut put = |name: String, template, values: Value| {
        let values = context! { lessons => lessons.clone(), has_course => true, is_own_course => course.root().is_some(), ..values };
        files.insert(name, draw(template, values));
    };
    let is_built_in = course.root().is_none();
    let first = is_built_in.then(|| lesson::question(FIRST_QUESTION));
    let name = course.full_path().and_then(|path| path.file_name());
    let name = name.map(|name| name.to_string_lossy());
    let pages = course.pages().iter().map(|it| it.stem());
    let glossary = pages.filter(|id| id.eq_ignore_ascii_case("glossary"));
    let glossary = glossary.map(|id| link(&id)).next();
    put(
        "index.html".into(),
        "home.html",
        context! { first, name, glossary },
    );
    for it in course.lessons() {
        put(
            page_file(&it.id),
            "lesson.html",
            lesson::values(course, it)?,
        );
    }
    for file in course.pages() {
        let page = Page::new(file.text()?);
        let title = page.title().unwrap_or_else(|| file.stem());
        let values = context! { title, parts => lesson::parts(course, page) };
        put(page_file(&file.stem()), "lesson.html", values);
    }
    Ok(for_offline_use(files))
}

/// Pages on which to answer a handout. They hold no answer, no learner's name and no engine.
pub fn handout(title: &str, code: &str, worksheets: &[Worksheet], built: Files) -> Files {
    let mut files = built;
    files.remove(ENGINE);
    files.remove(DECODER);
    let variants = Vec::from_iter(worksheets.iter().filter_map(|it| it.variant));
    let index = draw("handout.html", context! { title, variants });
    files.insert("index.html".into(), index);
    for Worksheet { variant, questions } in worksheets {
        let questions = (questions.iter()).map(
            |(key, program)| context! { key, listing => listing(&Listing::question(program)) },
        );
        let values = context! { title, code, variant, questions => Value::from_iter(questions) };
        let name = variant.map_or("index.html".into(), |it| format!("variant-{it}.html"));
        files.insert(name, draw("handout.html", values));
    }
    for_offline_use(files)
}

/// Tells the service worker which files to keep. A change to any of them changes its text,
/// which is how a browser learns of it.
fn for_offline_use(mut files: Files) -> Files {
    let script = files.remove(SERVICE_WORKER).unwrap_or_default();
    let mut version = crc32fast::Hasher::new();
    files.values().for_each(|bytes| version.update(bytes));
    let names = Vec::from_iter(files.keys());
    let site = serde_json::json!({ "version": version.finalize(), "files": names });
    let script = [format!("const SITE = {site};\n").into_bytes(), script].concat();
    files.insert(SERVICE_WORKER.into(), script);
    files
}

fn heading(course: &Course, lesson: &Lesson) -> Value {
    context! {
        id => lesson.id,
        link => link(&lesson.id),
        number => course.number(lesson),
        title => lesson.title(),
        minutes => lesson.minutes(),
        is_core => lesson.is_core(),
        exercises => Vec::from_iter(lesson.exercises().map(|it| &it.id)),
        challenges => Vec::from_iter(lesson.challenges().iter().map(|it| (&it.id, it.title()))),
    }
}

/// A file's name may hold the three characters that mean something else in an address.
fn link(id: &str) -> String {
    let file = page_file(id).replace('%', "%25");
    file.replace('#', "%23").replace('?', "%3F")
}

fn listing(listing: &Listing) -> Value {
    context! { given => listing.given, code => Value::from_safe_string(html::code(&listing.code)) }
}

fn draw(name: &str, values: Value) -> Vec<u8> {
    let template = TEMPLATES.get_template(name);
    let page = template.and_then(|template| template.render(values));
    page.expect("the tests draw every template").into_bytes()
}
