//! Choosing and ordering by a number.

/// Of equals, the first.
pub fn index_of_most(amounts: impl IntoIterator<Item = f64>) -> usize {
    let keep_more =
        |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    amounts.into_iter().enumerate().reduce(keep_more).map_or(0, |(index, _)| index)
}
