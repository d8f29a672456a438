use flate2::{Decompress, FlushDecompress, Status};
use wasm_bindgen::prelude::*;

const LARGEST_WINDOW_BITS: u8 = 15;

/// Holds the member of the file that is being read, or None between members.
#[wasm_bindgen]
#[derive(Default)]
pub struct GunzipHandle(Option<Decompress>);

#[wasm_bindgen]
impl GunzipHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// What the next bytes unpack to. Undefined if they are damaged.
    pub fn push(&mut self, mut input: &[u8]) -> Option<Vec<u8>> {
        let mut output = Vec::new();
        while let [first, rest @ ..] = input {
            // Zeros may follow a member, and then another member.
            if self.0.is_none() && *first == 0 {
                input = rest;
                continue;
            }
            let member = self.0.get_or_insert_with(|| Decompress::new_gzip(LARGEST_WINDOW_BITS));
            // A full buffer may leave output behind, which a file that is cut off would lose.
            let status = loop {
                let before = member.total_in();
                output.reserve(4 * input.len() + 1024);
                let status =
                    member.decompress_vec(input, &mut output, FlushDecompress::None).ok()?;
                input = &input[(member.total_in() - before) as usize..];
                if status == Status::StreamEnd || output.len() < output.capacity() {
                    break status;
                }
            };
            self.0.take_if(|_| status == Status::StreamEnd);
        }
        Some(output)
    }

    #[wasm_bindgen(js_name = isComplete)]
    pub fn is_complete(&self) -> bool {
        self.0.is_none()
    }
}
