//! Partial credit: the longest common subsequence, over the longer of the two lists.
//!
//! A diff library would take quadratic time on a long answer that is badly out of order.

use std::collections::HashMap;

pub(crate) fn score(predicted: &[usize], printed: &[usize]) -> f64 {
    match predicted.len().max(printed.len()) {
        0 => 1.0,
        longer => common_length(predicted, printed) as f64 / longer as f64,
    }
}

fn common_length(left: &[usize], right: &[usize]) -> usize {
    let same = |(one, other): &(&usize, &usize)| one == other;
    let head = left.iter().zip(right).take_while(same).count();
    let (left, right) = (&left[head..], &right[head..]);
    let backwards = left.iter().rev().zip(right.iter().rev());
    let tail = backwards.take_while(same).count();
    let (left, right) = (&left[..left.len() - tail], &right[..right.len() - tail]);

    let mut places: HashMap<usize, Vec<usize>> = HashMap::new();
    for (place, &line) in right.iter().enumerate() {
        places.entry(line).or_default().push(place);
    }
    let matches = || left.iter().filter_map(|line| places.get(line));
    let pairs: usize = matches().map(Vec::len).sum();
    let middle = if pairs <= left.len() * right.len().div_ceil(512) {
        longest_rise(matches().flat_map(|places| places.iter().rev().copied()))
    } else {
        by_bit_vectors(left, right)
    };
    head + middle + tail
}

/// Hunt and Szymanski's method, which is quick when few lines repeat.
fn longest_rise(places: impl Iterator<Item = usize>) -> usize {
    let mut ends = Vec::new();
    for place in places {
        let length = ends.partition_point(|&end| end < place);
        match ends.get_mut(length) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }
    ends.len()
}

/// The usual table, 128 columns at a time. A zero bit marks a step up in its row.
fn by_bit_vectors(left: &[usize], right: &[usize]) -> usize {
    let highest = left.iter().chain(right).max().map_or(0, |&line| line);
    let mut masks = vec![0u128; highest + 1];
    let mut carries = vec![false; left.len()];
    let mut length = 0;
    for columns in right.chunks(128) {
        for (bit, &line) in columns.iter().enumerate() {
            masks[line] |= 1 << bit;
        }
        let mut row = u128::MAX;
        for (&line, carry) in left.iter().zip(&mut carries) {
            let sum;
            (sum, *carry) = row.carrying_add(row & masks[line], *carry);
            row = sum | (row & !masks[line]);
        }
        length += row.count_zeros() as usize;
        columns.iter().for_each(|&line| masks[line] = 0);
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_table(left: &[usize], right: &[usize]) -> usize {
        let mut row = vec![0; right.len() + 1];
        for one in left {
            let above = row.clone();
            for (column, other) in right.iter().enumerate() {
                let diagonal = above[column] + usize::from(one == other);
                row[column + 1] = diagonal.max(row[column]).max(above[column + 1]);
            }
        }
        row[right.len()]
    }

    #[test]
    fn both_methods_agree_with_the_plain_table() {
        let mut random = fastrand::Rng::with_seed(1);
        for kinds in [2, 5, 40, 2000].repeat(20) {
            let [left, right] = [(); 2].map(|()| {
                let length = random.usize(..300);
                Vec::from_iter((0..length).map(|_| random.usize(..kinds)))
            });
            let expected = by_table(&left, &right);
            assert_eq!(common_length(&left, &right), expected);
            assert_eq!(by_bit_vectors(&left, &right), expected);
        }
    }
}
