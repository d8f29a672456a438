use super::recipe::{Ingredient, POT_SIZE, Recipe, Recipes};
use crate::{Result, fail};

/// The name and the words of each [`Item::kind`].
pub const ITEM_WORDS: [(&str, &str); 5] = [
    ("Nothing", "nothing"),
    ("Onion", "an onion"),
    ("Tomato", "a tomato"),
    ("Dish", "a dish"),
    ("Soup", "a soup"),
];

/// What a cook holds, or what lies on a counter or in a pot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Item {
    #[default]
    Nothing,
    Onion,
    Tomato,
    Dish,
    Soup(Soup),
}

impl Item {
    /// The variant's number, from 0 for nothing to 4 for any soup.
    pub fn kind(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Onion => 1,
            Self::Tomato => 2,
            Self::Dish => 3,
            Self::Soup(_) => 4,
        }
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn ingredient(self) -> Option<Ingredient> {
        match self {
            Self::Onion => Some(Ingredient::Onion),
            Self::Tomato => Some(Ingredient::Tomato),
            _ => None,
        }
    }

    pub fn soup(self) -> Option<Soup> {
        if let Self::Soup(soup) = self { Some(soup) } else { None }
    }

    /// A number that differs between any two different items.
    #[inline]
    pub(super) fn code(self) -> u32 {
        match self {
            Self::Soup(soup) => u32::from(soup.tick as u16) << 16 | u32::from(soup.contents) << 8,
            other => other.kind() as u32,
        }
    }
}

impl From<Ingredient> for Item {
    fn from(ingredient: Ingredient) -> Self {
        match ingredient {
            Ingredient::Onion => Self::Onion,
            Ingredient::Tomato => Self::Tomato,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    /// A 1, followed by a bit for each ingredient in the order added: set for a tomato.
    contents: u8,
    /// Steps cooked, or -1 before cooking starts.
    pub tick: i16,
}

impl Soup {
    pub const IDLE: i16 = -1;
    /// What the first ingredient is added to.
    pub(super) const EMPTY: Self = Self { contents: 1, tick: Self::IDLE };

    pub fn new(ingredients: &[Ingredient], tick: i64) -> Result<Self> {
        if !(1..=POT_SIZE).contains(&ingredients.len()) {
            fail!(InvalidState, "a soup has {} ingredients; expected 1 to 3", ingredients.len());
        }
        let Some(tick) = i16::try_from(tick).ok().filter(|&tick| tick >= Self::IDLE) else {
            fail!(InvalidState, "a soup's tick is {tick}; expected -1 to {}", i16::MAX);
        };
        let idle = ingredients.iter().fold(Self::EMPTY, |soup, &next| soup.with(next));
        Ok(Self { tick, ..idle })
    }

    pub(super) fn with(self, ingredient: Ingredient) -> Self {
        Self { contents: self.contents << 1 | ingredient as u8, ..self }
    }

    pub fn size(self) -> usize {
        self.contents.ilog2() as usize
    }

    pub fn is_full(self) -> bool {
        self.contents >> POT_SIZE != 0
    }

    /// In the order added.
    pub fn ingredients(self) -> impl Iterator<Item = Ingredient> {
        (0..self.size())
            .rev()
            .map(move |bit| Ingredient::ALL[usize::from(self.contents >> bit & 1)])
    }

    pub fn recipe(self) -> Recipe {
        const BY_CONTENTS: [Recipe; 16] = {
            let (mut recipes, mut contents) = ([Recipe::of(1, 0); 16], 2usize);
            while contents < recipes.len() {
                let tomatoes = contents.count_ones() as usize - 1;
                recipes[contents] = Recipe::of(contents.ilog2() as usize - tomatoes, tomatoes);
                contents += 1;
            }
            recipes
        };
        BY_CONTENTS[usize::from(self.contents) % BY_CONTENTS.len()]
    }

    pub fn is_idle(self) -> bool {
        self.tick == Self::IDLE
    }

    pub fn is_cooking(self, recipes: &Recipes) -> bool {
        !self.is_idle() && !self.is_ready(recipes)
    }

    pub fn is_ready(self, recipes: &Recipes) -> bool {
        self.tick >= recipes.time(self.recipe())
    }
}
