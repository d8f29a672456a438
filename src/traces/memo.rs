//! Most cells of a column of categories are spelled like a recent one, and need no reading.

use super::coder::Code;
use crate::Result;
use crate::rollout::mix;
use crate::table::Row;

const SLOT_BITS: u32 = 8;
const WINDOW: usize = size_of::<u128>();
/// By length, the bytes of a window that are the cell's. The last byte is left for the length.
const MASKS: [u128; WINDOW] = {
    let (mut masks, mut length) = ([0; WINDOW], 0);
    while length < WINDOW {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// Spellings, of which none is zero, and their codes.
pub struct Memo(Box<[(u128, Code); 1 << SLOT_BITS]>);

impl Memo {
    pub fn new() -> Self {
        Self(Box::new([(0, 0); _]))
    }

    #[inline(always)]
    pub fn code(
        &mut self,
        row: Row,
        column: usize,
        read: impl FnOnce() -> Result<Code>,
    ) -> Result<Code> {
        let Some((length @ ..WINDOW, bytes)) = row.window(column) else { return read() };
        let spelling = u128::from_le_bytes(bytes) & MASKS[length] | (length as u128 + 1) << 120;
        let hash = mix((spelling >> 64) as u64, spelling as u64);
        let slot = &mut self.0[(hash >> (u64::BITS - SLOT_BITS)) as usize];
        if slot.0 != spelling {
            *slot = (spelling, read()?);
        }
        Ok(slot.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Rows;

    #[test]
    fn cells_that_differ_in_one_byte_or_in_length_keep_their_own_codes() {
        let (mut rows, mut memo) = (Rows::default(), Memo::new());
        for length in 0..20 {
            for at in 0..=length {
                let text =
                    String::from_iter((0..length).map(|it| if it == at { 'a' } else { '\0' }));
                rows.push_cells(0, [text.as_str()]);
            }
        }
        for (row, code) in rows.iter().zip(0..).chain(rows.iter().zip(0..)) {
            assert_eq!(memo.code(row, 0, || Ok(code)), Ok(code));
        }
    }
}
