use std::sync::Arc;

/// Its own size in wasm. On any platform, the same episodes must fit the limit.
const OVERHEAD: usize = 12;

/// One column's values over an episode, in the narrowest type that loses nothing. NaN is missing.
#[derive(Clone, Debug)]
pub enum Series {
    Bytes(Arc<[u8]>),
    Singles(Arc<[f32]>),
    Doubles(Arc<[f64]>),
}

impl Default for Series {
    fn default() -> Self {
        Self::Bytes(Arc::default())
    }
}

impl Series {
    pub fn new(values: &[f64]) -> Self {
        if values.iter().all(|&it| f64::from(it as u8) == it) {
            Self::Bytes(values.iter().map(|&it| it as u8).collect())
        } else if values.iter().all(|&it| f64::from(it as f32) == it || it.is_nan()) {
            Self::Singles(values.iter().map(|&it| it as f32).collect())
        } else {
            Self::Doubles(values.into())
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(values) => values.len(),
            Self::Singles(values) => values.len(),
            Self::Doubles(values) => values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, step: usize) -> f64 {
        match self {
            Self::Bytes(values) => values[step].into(),
            Self::Singles(values) => values[step].into(),
            Self::Doubles(values) => values[step],
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = f64> {
        (0..self.len()).map(|step| self.get(step))
    }

    pub(super) fn bytes(&self) -> usize {
        OVERHEAD
            + match self {
                Self::Bytes(values) => values.len(),
                Self::Singles(values) => size_of_val(&**values),
                Self::Doubles(values) => size_of_val(&**values),
            }
    }
}
