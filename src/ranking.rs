//! Choosing and ordering by a number.

use std::cmp::Ordering;

/// Of equals, the first.
pub fn index_of_most(amounts: impl IntoIterator<Item = f64>) -> usize {
    let keep_more =
        |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    amounts.into_iter().enumerate().reduce(keep_more).map_or(0, |(index, _)| index)
}

/// A stable sort. The standard one is compiled anew for every use, at several kilobytes each.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

pub fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// The numbers below `count`, sorted. Equal ones keep their order.
#[inline(never)]
pub fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn sorting_equals_the_standard_stable_sort() {
        for length in 0..60 {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(length);
            let mut ours: Vec<(u8, u64)> =
                (0..length).map(|at| (rng.random_range(0..9), at)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
