use crate::explain::words::list;
use crate::{Result, fail};
use serde::{Deserialize, Serialize};

pub const POT_SIZE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "\"onion\" or \"tomato\"")]
pub enum Ingredient {
    Onion,
    Tomato,
}

impl Ingredient {
    pub const ALL: [Self; 2] = [Self::Onion, Self::Tomato];
}

/// One to three ingredients, in no order. Numbered as Overcooked-AI lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe(u8);

/// Onions and tomatoes in each recipe.
const CONTENTS: [[usize; 2]; 9] =
    [[1, 0], [2, 0], [3, 0], [0, 1], [0, 2], [0, 3], [1, 1], [2, 1], [1, 2]];
/// The inverse, by onions and then tomatoes.
const NUMBERS: [[u8; 4]; 4] = [[0, 3, 4, 5], [0, 6, 8, 0], [1, 7, 0, 0], [2, 0, 0, 0]];

impl Recipe {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CONTENTS.len() as u8).map(Self)
    }

    pub(super) const fn of(onions: usize, tomatoes: usize) -> Self {
        Self(NUMBERS[onions][tomatoes])
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn count(self, ingredient: Ingredient) -> usize {
        CONTENTS[self.index()][ingredient as usize]
    }

    pub fn size(self) -> usize {
        CONTENTS[self.index()].iter().sum()
    }

    /// Onions first.
    pub fn ingredients(self) -> Vec<Ingredient> {
        let repeated = |ingredient| std::iter::repeat_n(ingredient, self.count(ingredient));
        Ingredient::ALL.into_iter().flat_map(repeated).collect()
    }

    /// `2 onions and 1 tomato`
    pub fn words(self) -> String {
        let nouns = [["onion", "onions"], ["tomato", "tomatoes"]];
        let parts = CONTENTS[self.index()].into_iter().zip(nouns).filter(|&(count, _)| count > 0);
        list(parts.map(|(count, noun)| format!("{count} {}", noun[usize::from(count > 1)])), "and")
    }

    /// Whether adding ingredients, or none, to `part` can give this recipe.
    pub fn includes(self, part: Self) -> bool {
        Ingredient::ALL.iter().all(|&it| self.count(it) >= part.count(it))
    }
}

/// A recipe as files write it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "an order such as {\"ingredients\": [\"onion\", \"onion\", \"onion\"]}")]
pub struct OrderJson {
    pub(super) ingredients: Vec<Ingredient>,
}

impl OrderJson {
    /// Reads a list of orders, keeping its order.
    pub fn recipes(orders: &[Self]) -> Result<Vec<Recipe>> {
        let mut recipes = Vec::new();
        for (index, Self { ingredients }) in orders.iter().enumerate() {
            let size = ingredients.len();
            if !(1..=POT_SIZE).contains(&size) {
                fail!(InvalidState, "order {} has {size} ingredients; expected 1 to 3", index + 1);
            }
            let onions = ingredients.iter().filter(|&&each| each == Ingredient::Onion).count();
            let recipe = Recipe::of(onions, size - onions);
            if recipes.contains(&recipe) {
                fail!(
                    InvalidState,
                    "order {} repeats an earlier one; expected each once",
                    index + 1
                );
            }
            recipes.push(recipe);
        }
        Ok(recipes)
    }
}

impl From<Recipe> for OrderJson {
    fn from(recipe: Recipe) -> Self {
        Self { ingredients: recipe.ingredients() }
    }
}

/// The recipes that pay, and those that pay a bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders {
    all: u16,
    bonus: u16,
}

impl Orders {
    pub const EVERYTHING: Self = Self { all: (1 << CONTENTS.len()) - 1, bonus: 0 };

    /// An empty `all` means all nine recipes.
    pub fn new(all: &[Recipe], bonus: &[Recipe]) -> Result<Self> {
        let bits = |recipes: &[Recipe]| recipes.iter().map(|recipe| 1u16 << recipe.0).sum();
        let all = if all.is_empty() { Self::EVERYTHING.all } else { bits(all) };
        let orders = Self { all, bonus: bits(bonus) };
        if let Some(index) = bonus.iter().position(|&recipe| !orders.wants(recipe)) {
            fail!(
                InvalidState,
                "bonus order {} is not ordered; expected it among all orders",
                index + 1
            );
        }
        Ok(orders)
    }

    /// The orders that pass the test, unless none does.
    pub fn only(self, test: impl Fn(Recipe) -> bool) -> Option<Self> {
        let all = self.all().filter(|&recipe| test(recipe)).map(|recipe| 1u16 << recipe.0).sum();
        (all != 0).then_some(Self { all, bonus: self.bonus & all })
    }

    pub fn wants(self, recipe: Recipe) -> bool {
        self.all >> recipe.0 & 1 == 1
    }

    pub fn is_bonus(self, recipe: Recipe) -> bool {
        self.bonus >> recipe.0 & 1 == 1
    }

    pub fn all(self) -> impl Iterator<Item = Recipe> {
        Recipe::all().filter(move |&recipe| self.wants(recipe))
    }

    pub fn bonus(self) -> impl Iterator<Item = Recipe> {
        Recipe::all().filter(move |&recipe| self.is_bonus(recipe))
    }

    pub(super) fn code(self) -> u32 {
        u32::from(self.all) << 16 | u32::from(self.bonus)
    }
}

/// What each recipe is worth and how long it cooks.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipes {
    pub(super) values: [f64; 9],
    pub(super) times: [i16; 9],
    pub(super) order_bonus: f64,
}

impl Recipes {
    pub fn time(&self, recipe: Recipe) -> i16 {
        self.times[recipe.index()]
    }

    /// What a delivery pays.
    pub fn pay(&self, recipe: Recipe, orders: Orders) -> f64 {
        let value = self.values[recipe.index()];
        match (orders.wants(recipe), orders.is_bonus(recipe)) {
            (false, _) => 0.0,
            // An infinite bonus on a worthless soup would be NaN.
            (true, true) if value != 0.0 => value * self.order_bonus,
            (true, _) => value,
        }
    }
}
