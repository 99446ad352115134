//! Memory for large tables that are read at random.
#![allow(unsafe_code)]

#[cfg(not(feature = "os"))]
pub use heap::HugeSlice;
#[cfg(feature = "os")]
pub use mapped::HugeSlice;

impl<T: bytemuck::Zeroable + Copy> HugeSlice<T> {
    /// A copy of `items`.
    pub fn copy_of(items: &[T]) -> std::io::Result<Self> {
        let mut copy = Self::zeroed(items.len())?;
        copy.copy_from_slice(items);
        Ok(copy)
    }
}

#[cfg(feature = "os")]
mod mapped {
    use std::{io, marker::PhantomData, ops, slice};

    use bytemuck::Zeroable;
    use memmap2::{MmapMut, MmapRaw};

    const HUGE_PAGE: usize = 2 << 20;

    /// A zeroed slice on huge pages, where the system offers them. Pages are zeroed when they are
    /// first touched, so even a very large slice is free to create.
    pub struct HugeSlice<T> {
        map: MmapRaw,
        offset: usize,
        len: usize,
        items: PhantomData<T>,
    }

    impl<T: Zeroable> HugeSlice<T> {
        /// Reserves `len` items.
        pub fn zeroed(len: usize) -> io::Result<Self> {
            const { assert!(align_of::<T>() <= HUGE_PAGE) };
            // One spare page to align the start, and one to round up the end.
            let map = MmapMut::map_anon(
                len.saturating_mul(size_of::<T>()).saturating_add(2 * HUGE_PAGE),
            )?;
            #[cfg(target_os = "linux")]
            if let Err(error) = map.advise(memmap2::Advice::HugePage) {
                log::info!("no huge pages: {error}");
            }
            let offset = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            Ok(Self { map: map.into(), offset, len, items: PhantomData })
        }
    }

    impl<T> ops::Deref for HugeSlice<T> {
        type Target = [T];

        #[inline(always)]
        fn deref(&self) -> &[T] {
            // SAFETY: `self` owns the map, which has room for `len` aligned items after `offset`.
            // They began as zeros, which `zeroed` requires to be a valid `T`.
            unsafe { slice::from_raw_parts(self.map.as_ptr().add(self.offset).cast(), self.len) }
        }
    }

    impl<T> ops::DerefMut for HugeSlice<T> {
        #[inline(always)]
        fn deref_mut(&mut self) -> &mut [T] {
            // SAFETY: as for `deref`, and `&mut self` excludes every other reference.
            unsafe {
                slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.offset).cast(), self.len)
            }
        }
    }
}

#[cfg(not(feature = "os"))]
mod heap {
    use std::{io, ops};

    use bytemuck::{Zeroable, allocation::try_zeroed_slice_box};

    /// A zeroed slice on the heap.
    pub struct HugeSlice<T>(Box<[T]>);

    impl<T: Zeroable> HugeSlice<T> {
        /// Reserves `len` items.
        pub fn zeroed(len: usize) -> io::Result<Self> {
            try_zeroed_slice_box(len).map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
        }
    }

    impl<T> ops::Deref for HugeSlice<T> {
        type Target = [T];

        #[inline(always)]
        fn deref(&self) -> &[T] {
            &self.0
        }
    }

    impl<T> ops::DerefMut for HugeSlice<T> {
        #[inline(always)]
        fn deref_mut(&mut self) -> &mut [T] {
            &mut self.0
        }
    }
}

/// Starts loading `item` into the cache.
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "a prefetch of any address is harmless")]
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
