//! Finds the word that a typing slip was meant to be.

use std::collections::{HashMap, HashSet};

/// In a shorter word, another letter makes another answer.
const SHORTEST: usize = 3;
const LONGEST: usize = 40;

/// A word of three letters is one letter from many others, as `not` is from `now`.
const SHORT_WORDS: &str = include_str!("short_words.txt");

pub(super) struct Speller {
    /// Each printed word, under itself and under what is left when one letter is dropped.
    printed: HashMap<String, Vec<String>>,
    /// A word that the program prints or holds was typed on purpose.
    deliberate: HashSet<String>,
}

impl Speller {
    /// Both texts are in lower case.
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>, code: &str) -> Self {
        let words: HashSet<&str> = lines.flat_map(words_of).collect();
        let mut printed: HashMap<String, Vec<String>> = HashMap::new();
        for &word in words.iter().filter(|word| word.chars().count() >= SHORTEST) {
            for stem in stems(word) {
                printed.entry(stem).or_default().push(word.into());
            }
        }
        let deliberate = words.iter().copied().chain(words_of(code));
        Self {
            deliberate: deliberate.map(String::from).collect(),
            printed,
        }
    }

    /// What `form` becomes when its one strange word is mended, in every way that it can be.
    pub fn mend(&self, form: &str) -> Vec<String> {
        let mut tokens: Vec<&str> = form.split(' ').collect();
        let is_strange =
            |word: &str| word.starts_with(char::is_alphabetic) && !self.deliberate.contains(word);
        let Some(place) = tokens.iter().position(|word| is_strange(word)) else {
            return Vec::new();
        };
        let typed = tokens[place];
        let near = stems(typed).filter_map(|stem| self.printed.get(&stem));
        let is_word = || SHORT_WORDS.split_whitespace().any(|word| word == typed);
        let near = near
            .flatten()
            .filter(|word| strsim::osa_distance(word, typed) == 1)
            .filter(|word| word.chars().count() > SHORTEST || !is_word());
        near.map(|word| {
            tokens[place] = word;
            tokens.join(" ")
        })
        .collect()
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
}

/// Two words that are one slip apart have one of these in common.
fn stems(word: &str) -> impl Iterator<Item = String> {
    let word = if word.len() > LONGEST { "" } else { word };
    let without =
        |(at, letter): (usize, char)| [&word[..at], &word[at + letter.len_utf8()..]].concat();
    word.char_indices().map(without).chain([word.to_string()])
}
