//! The kitchens in `layouts/`.

use crate::{Code, Error, Result};

pub struct Bundled {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub layout: &'static str,
}

macro_rules! bundled {
    ($name:literal $(, $alias:literal)*) => {
        Bundled {
            name: $name,
            aliases: &[$($alias),*],
            layout: include_str!(concat!("../../../../layouts/", $name, ".layout")),
        }
    };
}

const KITCHENS: [Bundled; 7] = [
    bundled!("cramped_room", "simple"),
    bundled!("asymmetric_advantages", "unident_s"),
    bundled!("coordination_ring", "random1"),
    bundled!("forced_coordination", "random0"),
    bundled!("counter_circuit", "random3", "counter_circuit_o_1order"),
    bundled!("serving_hatch"),
    bundled!("tomato_bistro"),
];

pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    KITCHENS.iter().map(|kitchen| kitchen.name)
}

pub fn find(name: &str) -> Result<&'static Bundled> {
    let found = KITCHENS.iter().find(|it| it.name == name || it.aliases.contains(&name));
    found.ok_or_else(|| {
        let mut error = Error::unknown(Code::UnknownName, "kitchen", name, bundled_names());
        error.message += "; or the text of a .layout file";
        error
    })
}
