//! What people add to the lines of a prediction: when each prints, why, and how often.

use super::Vocabulary;
use super::lists::without_bullet;
use super::times::Reading;
use super::tokens::{is_among, trim, words};

/// What starts a remark that runs to the end of its line.
const COMMENT_MARKS: [&str; 6] = [" //", "\t//", " /*", " # ", " <-", " ←"];

const COUNTS: [&str; 9] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// A line may be said to repeat this often.
const MAX_REPEATS: usize = 100;

/// A longer line is looked at for no remark.
const MAX_LINE_BYTES: usize = 2000;

/// `lines` without their times and remarks. One that is right as it stands is left alone.
pub(super) fn without_remarks(lines: &[&str], known: &Vocabulary) -> Vec<String> {
    let is_line = |text: &str| known.look_up(text).1 == 0;
    // A mark that the program itself prints starts no remark.
    let is_free = |mark: &str| {
        let mut texts = known.texts().iter();
        !texts.any(|text| text.contains(mark) && !text.starts_with("Uncaught "))
    };
    let marks = Vec::from_iter(COMMENT_MARKS.into_iter().filter(|mark| is_free(mark)));
    let has_asides = is_free(" (");
    let has_delays = is_free(" after ");
    let is_comment = |line: &str| trim(line).starts_with("//");
    let all_commented = lines.iter().all(|line| is_comment(line));
    let mut latest = 0.0;
    let mut plain = Vec::new();
    for &line in lines {
        let is_right = is_line(line) || without_bullet(line).is_some_and(is_line);
        if is_right || line.len() > MAX_LINE_BYTES {
            plain.push(line.into());
            continue;
        }
        let mut line = trim(line);
        if (is_comment(line) && !all_commented) || is_stack_frame(line, plain.last()) {
            continue;
        }
        // Times that run backwards state an order of their own, which we may not drop.
        if let Some((time, rest)) = after_time(line).filter(|&(time, _)| time >= latest) {
            (latest, line) = (time, rest);
        }
        let comment = marks.iter().filter_map(|mark| line.find(mark)).min();
        let remarks = comment
            .into_iter()
            .chain(line.find(" (").filter(|_| has_asides));
        if remarks
            .min()
            .is_some_and(|start| says_never(&line[start..]))
        {
            continue;
        }
        let (line, comment) = line.split_at(comment.unwrap_or(line.len()));
        let line = before_delay(line).filter(|_| has_delays).unwrap_or(line);
        let (line, times) = repeated(line).unwrap_or_else(|| {
            let count = words(comment).windows(2).find_map(count);
            (line, count.unwrap_or(1))
        });
        let line = match has_asides {
            true => without_asides(line, is_line),
            false => line.into(),
        };
        if plain.len() <= crate::MAX_ANSWER_LINES {
            plain.extend(std::iter::repeat_n(line, times));
        }
    }
    plain.retain(|line| !trim(line).is_empty());
    plain
}

/// Splits `1001 ms  Hello`, `[1s] Hello` or `after 1 second: Hello`. The time is in milliseconds.
fn after_time(line: &str) -> Option<(f64, &str)> {
    let line = without_bullet(line).unwrap_or(line).trim_start();
    let mut ends = line.match_indices([' ', '\t', ':']).take(4);
    ends.find_map(|(end, _)| {
        let mut words = words(line[..end].trim_matches(['[', ']', '(', ')', ',']));
        words.retain(|word| word != "after");
        let (time, length) = Reading::prefixes(&words).pop()?;
        let rest = line[end..].trim_start_matches([' ', '\t', ':']);
        (length == words.len() && time.unit.is_some()).then(|| (time.in_unit(Some(1.0)), rest))
    })
}

/// Whether a remark takes its line back, as `(never)` and `// not printed` do.
fn says_never(remark: &str) -> bool {
    const VERBS: &str = "print prints printed log logs logged run runs reached executed called";
    let mut words = words(remark);
    words.retain(|word| word.contains(char::is_alphabetic));
    // The `t` is that of `won't` or `isn't`.
    let denies = |pair: &[String]| is_among("never not t", &pair[0]) && is_among(VERBS, &pair[1]);
    words.retain(|word| !is_among("is was gets", word));
    matches!(&words[..], [word] if is_among("never skipped unreachable cancelled canceled", word))
        || words.windows(2).any(denies)
}

/// The `Hello` of `Hello after 1 second`.
fn before_delay(line: &str) -> Option<&str> {
    let (before, delay) = line.rsplit_once(" after ")?;
    let words = words(delay);
    let (time, length) = Reading::prefixes(&words).pop()?;
    (length == words.len() && time.unit.is_some()).then_some(before)
}

/// Consoles list the stack under an error, and we print only its first line.
fn is_stack_frame(line: &str, previous: Option<&String>) -> bool {
    line.starts_with("at ") && previous.is_some_and(|previous| previous.contains("Error"))
}

/// Splits `tick (3 times)`, `tick three times` or `tick x3`.
fn repeated(line: &str) -> Option<(&str, usize)> {
    line.rmatch_indices(' ').take(2).find_map(|(at, _)| {
        let tail = words(line[at..].trim_matches([' ', '(', ')']));
        Some((&line[..at], count(&tail)?))
    })
}

fn count(words: &[String]) -> Option<usize> {
    let number = |word: &str| {
        let spelt = COUNTS.iter().position(|&count| count == word);
        spelt.map(|index| index + 2).or(word.parse().ok())
    };
    let count = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        [.., "twice"] if words.len() == 1 || words[0] == "/" => Some(2),
        [word, "times"] | ["x" | "×", word] => number(word),
        _ => None,
    };
    count.filter(|count| (1..=MAX_REPEATS).contains(count))
}

/// Drops remarks such as `(microtask)`. One that names a line, a count or an alternative is
/// part of the answer.
fn without_asides(mut line: &str, is_line: impl Fn(&str) -> bool) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = line.split_once(" (")
        && let Some((aside, after)) = rest.split_once(')')
    {
        let words = words(aside);
        let is_answer = |word: &String| ["or", "times", "twice", "x"].contains(&&**word);
        let is_remark = aside.contains(char::is_alphabetic)
            && aside != "in promise"
            && !is_line(aside)
            && !words.iter().any(is_answer);
        plain.push_str(before);
        if !is_remark {
            plain.extend([" (", aside, ")"]);
        }
        line = after;
    }
    plain + line
}
