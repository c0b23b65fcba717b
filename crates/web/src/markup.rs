//! HTML for the code and the Markdown in a reply or a lesson, and where their links lead.

use course::Course;
use render::html;
use serde_json::Value;

/// The fields of the tutor's and the checker's views that hold Markdown.
const MARKDOWN: [&str; 5] = ["explanation", "rule", "statement", "discussion", "sentence"];

/// Beside each field of code or Markdown, adds one with `_html` after its name. Those are the
/// only strings of a view that a page takes as markup.
pub fn add(value: &mut Value, course: Option<&Course>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| add(item, course)),
        Value::Object(fields) => {
            let mut added = Vec::new();
            for (name, field) in fields.iter_mut() {
                match (name.as_str(), field) {
                    ("code", Value::String(code)) => {
                        added.push(("code_html".into(), html::code(code)))
                    }
                    ("hint", Value::String(hint)) => drop_options(hint),
                    (name, Value::String(text)) if MARKDOWN.contains(&name) => {
                        let link = |target: &str| address(target, course?);
                        added.push((format!("{name}_html"), html::markdown(text, &link)));
                    }
                    (_, field) => add(field, course),
                }
            }
            fields.extend(added.into_iter().map(|(name, html)| (name, html.into())));
        }
        _ => {}
    }
}

/// A page has no command line, so the part of a hint that names an option is of no use.
fn drop_options(hint: &mut String) {
    let clauses = hint.split("; ").filter(|clause| !clause.contains("`--"));
    *hint = Vec::from_iter(clauses).join("; ");
}

/// The file of a lesson or the glossary. `lessonAddress` in `page/address.ts` agrees with it.
pub fn page_file(id: &str) -> String {
    format!("lesson-{id}.html")
}

/// Where a link in the course's Markdown leads on the site. `None` if the site has no such place.
pub fn address(target: &str, course: &Course) -> Option<String> {
    if ["#", "https://", "http://"]
        .iter()
        .any(|it| target.starts_with(it))
    {
        return Some(target.into());
    }
    let (path, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
    let file = path.rsplit('/').next()?;
    let (stem, extension) = file.rsplit_once('.')?;
    if let Some(id) = file.strip_suffix(".challenge.md") {
        return course
            .find_challenge(id)
            .map(|_| format!("./#/challenge/{id}"));
    } else if extension != "md" {
        return (course.exercise(stem).is_ok()).then(|| format!("./#/exercise/{stem}"));
    }
    let is_lesson = course.lessons().iter().any(|it| it.id == stem);
    let is_page = !path.contains('/') && course.pages().iter().any(|it| it.stem() == stem);
    (is_lesson || is_page).then(|| page_file(stem) + anchor)
}
