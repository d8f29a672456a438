//! Most cells of a column of categories are spelled like a recent one, and need no reading.

use super::coder::Code;
use crate::Result;
use crate::rollout::mix;

const SLOT_BITS: u32 = 8;

/// A text of 1 to 16 bytes: its length and its two ends, which may overlap.
#[derive(Clone, Copy, Default, PartialEq)]
struct Spelling(u8, u64, u64);

pub struct Memo(Box<[(Spelling, Code); 1 << SLOT_BITS]>);

impl Spelling {
    #[inline(always)]
    fn of(text: &str) -> Option<Self> {
        let bytes = text.as_bytes();
        let (first, last) = match bytes.len() {
            1..4 => {
                let rest = [bytes[bytes.len() / 2], bytes[bytes.len() - 1]];
                (bytes[0].into(), u16::from_le_bytes(rest).into())
            }
            4..8 => {
                let word = |end: &[u8; 4]| u32::from_le_bytes(*end).into();
                (word(bytes.first_chunk()?), word(bytes.last_chunk()?))
            }
            8..=16 => {
                let word = |end: &[u8; 8]| u64::from_le_bytes(*end);
                (word(bytes.first_chunk()?), word(bytes.last_chunk()?))
            }
            _ => return None,
        };
        Some(Self(bytes.len() as u8, first, last))
    }
}

impl Memo {
    pub fn new() -> Self {
        Self(Box::new([Default::default(); _]))
    }

    #[inline(always)]
    pub fn code(&mut self, text: &str, read: impl FnOnce() -> Result<Code>) -> Result<Code> {
        let Some(spelling) = Spelling::of(text) else { return read() };
        let slot = &mut self.0[(mix(spelling.2, spelling.1) >> (u64::BITS - SLOT_BITS)) as usize];
        if slot.0 != spelling {
            *slot = (spelling, read()?);
        }
        Ok(slot.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_differ_in_one_byte_or_in_length_keep_their_own_codes() {
        let with_mark =
            |length, at| String::from_iter((0..length).map(|it| ['a', 'b'][usize::from(it == at)]));
        let texts = Vec::from_iter(
            (0..20).flat_map(|length| (0..=length).map(move |at| with_mark(length, at))),
        );
        let mut memo = Memo::new();
        for (text, code) in texts.iter().zip(0..).cycle().take(2 * texts.len()) {
            assert_eq!(memo.code(text, || Ok(code)), Ok(code));
        }
    }
}
