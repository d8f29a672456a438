//! The wasm is optimised for size, so the compiler unrolls no loop. The hot ones do it themselves.

/// `for $index in 0..$count`, written out. The count is a constant of at most 16.
macro_rules! unrolled {
    (for $index:ident in ..$count:expr => $body:expr) => {
        unrolled!(@each $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@each $index:ident, $count:expr, $body:expr, $($at:literal)*) => {{
        const { assert!($count <= 16) };
        $(if const { $at < $count } {
            // The remainder keeps the copies that never run within bounds.
            let $index: usize = $at % $count;
            $body;
        })*
    }};
}
pub(crate) use unrolled;
