//! One stable sort for the whole crate. Each copy of the library's would add some 2 kB to the download.

use std::cmp::Ordering;

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = sorted_indexes(keys.len(), &|left, right| keys[left].cmp(&keys[right]));
    let mut places = vec![0; items.len()];
    order.into_iter().enumerate().for_each(|(place, index)| places[index] = place);
    for index in 0..items.len() {
        while places[index] != index {
            let place = places[index];
            items.swap(index, place);
            places.swap(index, place);
        }
    }
}

#[inline(never)]
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..count).collect();
    indexes.sort_unstable_by(|&left, &right| compare(left, right).then(left.cmp(&right)));
    indexes
}
