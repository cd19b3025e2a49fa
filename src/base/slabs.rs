//! Small blocks, cut from slabs that each hold one size. A check makes and frees thousands of them. A general allocator
//! spends a tenth of the check on merging each with its neighbours, and scatters blocks that are read together.
#![allow(unsafe_code, reason = "an allocator must be handed raw memory")]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::null_mut;

/// Sizes are rounded up to a multiple of this, which is also the alignment of every small block.
const STEP: usize = 16;
const SIZES: usize = 24;
/// A slab starts at a multiple of this, so a block's address tells its slab.
const SPACING: usize = 8 << 10;
/// It leaves room for the heap's own records, so that the next slab can start at the next multiple.
const SLAB: Layout = match Layout::from_size_align(SPACING - 32, SPACING) {
    Ok(layout) => layout,
    Err(_) => panic!("the spacing is a power of two"),
};
const FIRST_BLOCK: usize = size_of::<Slab>().next_multiple_of(STEP);

/// The start of a slab.
struct Slab {
    /// A freed block, whose first bytes point to the next.
    freed: *mut u8,
    /// Where the part that was never handed out begins.
    fresh: usize,
    in_use: usize,
    /// Its neighbours among the slabs of its size that have room.
    previous: *mut Slab,
    next: *mut Slab,
}

impl Slab {
    fn is_full(&self, size: usize) -> bool {
        self.freed.is_null() && self.fresh + size > SLAB.size()
    }
}

pub struct Slabs<Heap> {
    heap: Heap,
    /// For each size, the first slab that has room.
    firsts: [Cell<*mut Slab>; SIZES],
}

// SAFETY: without atomics, a wasm module has one thread.
#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
unsafe impl<Heap: Sync> Sync for Slabs<Heap> {}

impl<Heap: GlobalAlloc> Slabs<Heap> {
    pub const fn new(heap: Heap) -> Self {
        Self { heap, firsts: [const { Cell::new(null_mut()) }; SIZES] }
    }

    /// For a small block: its list of slabs, and its rounded size.
    #[inline]
    fn class_of(&self, layout: Layout) -> Option<(&Cell<*mut Slab>, usize)> {
        let place = layout.size().wrapping_sub(1) / STEP;
        Some((self.firsts.get(place).filter(|_| layout.align() <= STEP)?, (place + 1) * STEP))
    }

    /// Starts an empty list. It stays empty if there is no memory.
    #[cold]
    fn add_slab(&self, first: &Cell<*mut Slab>) {
        // SAFETY: the layout is not empty, and has room and alignment for a `Slab`.
        unsafe {
            let slab = self.heap.alloc(SLAB).cast::<Slab>();
            if !slab.is_null() {
                slab.write(Slab {
                    freed: null_mut(),
                    fresh: FIRST_BLOCK,
                    in_use: 0,
                    previous: null_mut(),
                    next: null_mut(),
                });
                first.set(slab);
            }
        }
    }
}

/// # Safety
///
/// The slab is live, and in no list.
unsafe fn link(first: &Cell<*mut Slab>, slab: *mut Slab) {
    unsafe {
        ((*slab).previous, (*slab).next) = (null_mut(), first.replace(slab));
        if let Some(next) = (*slab).next.as_mut() {
            next.previous = slab;
        }
    }
}

/// # Safety
///
/// The slab is in this list.
unsafe fn unlink(first: &Cell<*mut Slab>, slab: *mut Slab) {
    unsafe {
        let Slab { previous, next, .. } = *slab;
        match previous.as_mut() {
            Some(previous) => previous.next = next,
            None => first.set(next),
        }
        if let Some(next) = next.as_mut() {
            next.previous = previous;
        }
    }
}

// SAFETY: a slab is in its list exactly while it has room, and goes back to the heap only when no block of it is in use.
// A caller frees a block with the layout that it asked for, so `class_of` gives the same class both times.
unsafe impl<Heap: GlobalAlloc> GlobalAlloc for Slabs<Heap> {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((first, size)) = self.class_of(layout) else { return unsafe { self.heap.alloc(layout) } };
        if first.get().is_null() {
            self.add_slab(first);
        }
        let start = first.get();
        let Some(slab) = (unsafe { start.as_mut() }) else { return null_mut() };
        let mut block = slab.freed;
        if block.is_null() {
            block = unsafe { start.cast::<u8>().add(slab.fresh) };
            slab.fresh += size;
        } else {
            slab.freed = unsafe { block.cast::<*mut u8>().read() };
        }
        slab.in_use += 1;
        if slab.is_full(size) {
            unsafe { unlink(first, start) };
        }
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some((first, size)) = self.class_of(layout) else { return unsafe { self.heap.dealloc(block, layout) } };
        let slab = block.map_addr(|address| address & !(SPACING - 1)).cast::<Slab>();
        unsafe {
            if (*slab).is_full(size) {
                link(first, slab);
            }
            block.cast::<*mut u8>().write((*slab).freed);
            ((*slab).freed, (*slab).in_use) = (block, (*slab).in_use - 1);
            // The last slab of a size stays, since a block that comes and goes would otherwise make one each time.
            if (*slab).in_use == 0 && !((*slab).previous.is_null() && (*slab).next.is_null()) {
                unlink(first, slab);
                self.heap.dealloc(slab.cast(), SLAB);
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (self.class_of(layout), self.class_of(wanted)) {
            (None, None) => return unsafe { self.heap.realloc(block, layout, size) },
            (Some((_, old)), Some((_, new))) if old == new => return block,
            _ => {}
        }
        let moved = unsafe { self.alloc(wanted) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use std::alloc::System;

    use super::*;
    use crate::base::dice::{Dice, seeds};

    #[test]
    fn blocks_keep_their_bytes_and_empty_slabs_are_given_back() {
        for seed in seeds(4) {
            let (heap, mut dice, mut live) = (Slabs::new(System), Dice(seed), Vec::new());
            for turn in 0..40_000 {
                let size = 1 + dice.below(SIZES * STEP + 64);
                // It grows for a while, and then shrinks to nothing.
                if turn < 10_000 && dice.below(4) > 0 {
                    let layout = Layout::from_size_align(size, 1 << dice.below(7)).unwrap();
                    let block = unsafe { heap.alloc(layout) };
                    assert!(block.addr().is_multiple_of(layout.align()));
                    unsafe { block.write_bytes(turn as u8, size) };
                    live.push((block, layout, turn as u8));
                } else if !live.is_empty() {
                    let (block, layout, mark) = live.swap_remove(dice.below(live.len()));
                    let holds = |block, size| unsafe { std::slice::from_raw_parts(block, size) == vec![mark; size] };
                    assert!(holds(block, layout.size()));
                    if dice.below(3) > 0 {
                        unsafe { heap.dealloc(block, layout) };
                        continue;
                    }
                    let moved = unsafe { heap.realloc(block, layout, size) };
                    assert!(holds(moved, layout.size().min(size)));
                    unsafe { moved.write_bytes(mark, size) };
                    live.push((moved, Layout::from_size_align(size, layout.align()).unwrap(), mark));
                }
            }
            assert!(live.is_empty());
            for first in &heap.firsts {
                let slab = unsafe { first.get().as_ref() }.unwrap();
                assert!(slab.in_use == 0 && slab.next.is_null());
            }
        }
    }
}
