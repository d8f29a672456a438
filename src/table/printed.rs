//! Values as Python prints them into a cell: lists, tuples, dicts, arrays, tensors and scalars.
//!
//! These are not literals, so no parser of Python reads them: numpy prints `[ 1.  -2.5]`.

use super::rows::MAX_COLUMNS;
use std::ops::Range;

const MAX_DEPTH: usize = 16;
const LONGEST_KEY: usize = 60;
const WRAPPERS: [&str; 6] = ["array", "tensor", "Array", "DeviceArray", "OrderedDict", "tf.Tensor"];
const MODULES: [&str; 3] = ["np.", "numpy.", "torch."];

/// One number, boolean or string of a printed value.
#[derive(Debug, PartialEq)]
pub struct Leaf<'a> {
    /// Its place, as in the columns of JSON: `_0`, `_1_2` or `.speed`. A list of one adds nothing.
    pub path: String,
    /// Empty for `None`.
    pub text: &'a str,
}

/// The leaves in order. None unless the whole cell is a printed container or scalar.
pub fn parse_printed(cell: &str) -> Option<Vec<Leaf<'_>>> {
    if !cell.ends_with([']', ')', '}']) {
        return None;
    }
    let mut parser = Parser { rest: cell, leaves: Vec::new() };
    parser.value(0)?;
    // Accountants write a negative number as `(1.5)`, and Python a tuple as `(1.5,)`.
    let is_bracketed = cell.starts_with('(') && parser.leaves.len() == 1 && !cell.contains(',');
    (parser.rest.is_empty() && !is_bracketed).then_some(parser.leaves)
}

struct Parser<'a> {
    rest: &'a str,
    leaves: Vec<Leaf<'a>>,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Option<()> {
        if depth > MAX_DEPTH || self.leaves.len() > MAX_COLUMNS {
            return None;
        }
        for (open, close) in [('[', ']'), ('(', ')')] {
            if self.take(open) {
                return self.list(close, depth + 1);
            }
        }
        if self.take('{') {
            return self.dict(depth + 1);
        }
        let text = match self.string() {
            Some(string) => string,
            None => match self.word() {
                name if is_wrapper(name) && self.take('(') => return self.arguments(depth + 1),
                "None" | "null" | "np.nan" => "",
                word @ ("True" | "False" | "true" | "false" | "np.True_" | "np.False_") => word,
                number => number.parse::<f64>().ok().map(|_| number)?,
            },
        };
        self.leaves.push(Leaf { path: String::new(), text });
        Some(())
    }

    /// Commas between the items are optional.
    fn list(&mut self, close: char, depth: usize) -> Option<()> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(self.item(depth)?);
        }
        items.retain(|leaves| !leaves.is_empty());
        for (index, leaves) in items.iter().enumerate().filter(|_| items.len() > 1) {
            self.prefix(leaves.clone(), &format!("_{index}"));
        }
        Some(())
    }

    fn dict(&mut self, depth: usize) -> Option<()> {
        while !self.take('}') {
            let key = self.string().unwrap_or_else(|| self.word());
            (key.len() <= LONGEST_KEY && self.take(':')).then_some(())?;
            let leaves = self.item(depth)?;
            self.prefix(leaves, &format!(".{key}"));
        }
        Some(())
    }

    /// Returns the places of its leaves.
    fn item(&mut self, depth: usize) -> Option<Range<usize>> {
        let first = self.leaves.len();
        self.value(depth)?;
        self.take(',');
        Some(first..self.leaves.len())
    }

    fn prefix(&mut self, leaves: Range<usize>, step: &str) {
        self.leaves[leaves].iter_mut().for_each(|leaf| leaf.path.insert_str(0, step));
    }

    /// The first argument is the value. The others, such as `dtype=float32`, are skipped.
    fn arguments(&mut self, depth: usize) -> Option<()> {
        self.value(depth)?;
        let mut open = 1;
        let end = self.rest.find(|symbol| {
            open += i32::from(symbol == '(') - i32::from(symbol == ')');
            open == 0
        })?;
        (end == 0 || self.rest.starts_with(',')).then_some(())?;
        self.rest = self.rest[end + 1..].trim_start();
        Some(())
    }

    fn string(&mut self) -> Option<&'a str> {
        let quote = self.rest.chars().next().filter(|it| matches!(it, '\'' | '"'))?;
        let mut is_escaped = false;
        let length = self.rest[1..].find(|symbol| {
            let is_end = symbol == quote && !is_escaped;
            is_escaped = symbol == '\\' && !is_escaped;
            is_end
        })?;
        let string = &self.rest[1..=length];
        self.rest = self.rest[length + 2..].trim_start();
        Some(string)
    }

    fn word(&mut self) -> &'a str {
        let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || "+-._".contains(symbol);
        let (word, rest) =
            self.rest.split_at(self.rest.len() - self.rest.trim_start_matches(is_part).len());
        self.rest = rest.trim_start();
        word
    }

    fn take(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }
}

fn is_wrapper(name: &str) -> bool {
    WRAPPERS.contains(&name) || MODULES.iter().any(|module| name.starts_with(module))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaves(cell: &str) -> Option<String> {
        let leaves = parse_printed(cell)?;
        Some(Vec::from_iter(leaves.iter().map(|it| format!("{}={}", it.path, it.text))).join(" "))
    }

    #[test]
    fn printed_values_give_their_leaves() {
        for (cell, expected) in [
            ("[ 1.e-05 -2.\n  nan]", "_0=1.e-05 _1=-2. _2=nan"),
            ("(array([1, 2], dtype=int8), {})", "_0=1 _1=2"),
            ("tensor([[0.5]], device='cuda:0', grad_fn=<AddBackward0>)", "=0.5"),
            ("tf.Tensor([1 2], shape=(2,), dtype=int32)", "_0=1 _1=2"),
            ("(np.float32(0.5), None, True, 'it\\'s', '')", "_0=0.5 _1= _2=True _3=it\\'s _4="),
            ("{'a': {\"b\": [1, 2]}, 3: np.str_('x')}", ".a.b_0=1 .a.b_1=2 .3=x"),
            ("[[1 2]\n [3 4]]", "_0_0=1 _0_1=2 _1_0=3 _1_1=4"),
            ("(7,)", "=7"),
        ] {
            assert_eq!(leaves(cell).as_deref(), Some(expected), "{cell}");
        }
        for cell in
            ["Light(RED)", "[up]", "(1.5)", "[1 2 ... 9]", "[1] [2]", "{1, 2}", "['a]", "f(1)"]
        {
            assert_eq!(leaves(cell), None, "{cell}");
        }
    }
}
