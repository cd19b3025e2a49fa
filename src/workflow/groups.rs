//! Many short lists in one allocation.

#[derive(Clone, Debug)]
pub struct Groups<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Groups<T> {
    pub fn with_capacity(groups: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(groups + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    /// Sorts items into `count` groups, keeping their order within each.
    pub fn sorted_into(count: usize, items: &[T], group_of: impl Fn(&T) -> usize) -> Self {
        let mut starts = vec![0_u32; count + 2];
        items.iter().for_each(|item| starts[group_of(item) + 2] += 1);
        (2..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut sorted = items.to_vec();
        for item in items {
            let next = &mut starts[group_of(item) + 1];
            sorted[*next as usize] = *item;
            *next += 1;
        }
        starts.pop();
        Self { items: sorted, starts }
    }

    pub fn push_group(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }

    pub fn replace(&mut self, group: usize, items: Vec<T>) {
        let (start, end) = (self.starts[group], self.starts[group + 1]);
        let growth = (items.len() as u32).wrapping_sub(end - start);
        self.items.splice(start as usize..end as usize, items);
        self.starts[group + 1..].iter_mut().for_each(|later| *later = later.wrapping_add(growth));
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Groups<U> {
        Groups { items: self.items.into_iter().map(change).collect(), starts: self.starts }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The place of the group's first item among all.
    pub fn start_of(&self, group: usize) -> u32 {
        self.starts[group]
    }

    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// Empty past the last group.
    #[inline(always)]
    pub fn get(&self, group: usize) -> &[T] {
        match self.starts.get(group..group + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn get_mut(&mut self, group: usize) -> &mut [T] {
        &mut self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
