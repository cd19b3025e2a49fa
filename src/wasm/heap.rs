//! The module's allocator. The standard one is slower, and grows memory by 64 kB at a time: each time V8 collects
//! garbage, which was most of the time that a large workflow took.
#![allow(unsafe_code, reason = "an allocator must be handed raw memory")]

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::{NonNull, with_exposed_provenance_mut};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

use crate::base::slabs::Slabs;

const PAGE: usize = 1 << 16;

#[global_allocator]
static HEAP: Slabs<TalcSyncCell<Growth, WasmBinning>> = Slabs::new(TalcSyncCell::new_wasm(Growth { end: None }));

/// Grows memory by a sixteenth at least.
#[derive(Debug)]
struct Growth {
    end: Option<NonNull<u8>>,
}

// SAFETY: `acquire` reaches the allocator only through `talc`, and allocates nothing.
unsafe impl Source for Growth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // The extra page holds the allocator's own records.
        let pages = (layout.size().div_ceil(PAGE) + 1).max(memory_size(0) / 16);
        let first = Some(memory_grow(0, pages)).filter(|&first| first != usize::MAX).ok_or(())?;
        let [start, end] =
            [first, first + pages].map(|page| with_exposed_provenance_mut::<u8>(page.saturating_mul(PAGE)));
        // SAFETY: the pages are new, so nothing else uses them, and `old_end` is what the allocator last gave.
        talc.source.end = match talc.source.end.filter(|old_end| old_end.as_ptr() == start) {
            Some(old_end) => Some(unsafe { talc.extend(old_end, end) }),
            None => unsafe { talc.claim(start, end.addr() - start.addr()) },
        };
        Ok(())
    }
}
