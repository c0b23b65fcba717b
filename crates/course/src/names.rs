//! Sorting and suggesting names as a person would.

/// How alike a mistyped name and a real one must be, from 0 to 1.
const LIKENESS: f64 = 0.6;
const SUGGESTIONS: usize = 3;

/// The real names that `typed` may have been meant for, likeliest first.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let whole = strsim::normalized_damerau_levenshtein(&typed, &name);
        let is_part = typed.len() > 2 && name.contains(&typed);
        if is_part { whole.max(LIKENESS) } else { whole }
    };
    let mut scored: Vec<_> = names.into_iter().map(|n| (likeness(n), n)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    // A clear favourite stands alone.
    let floor = scored.first().map_or(0.0, |best| best.0 - 0.1);
    let likely = scored.iter().filter(|one| one.0 >= floor.max(LIKENESS));
    likely.take(SUGGESTIONS).map(|one| one.1.into()).collect()
}

/// A key that puts `q2` before `q10`.
pub(crate) fn natural_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let runs = name.as_bytes();
    let runs = runs.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.flat_map(|run| {
        let width: usize = if run[0].is_ascii_digit() { 20 } else { 0 };
        std::iter::repeat_n(b'0', width.saturating_sub(run.len())).chain(run.iter().copied())
    })
    .collect()
}
