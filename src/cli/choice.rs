//! Lets a flag take any value of an enum, so that no module below `cli` needs clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

/// A parser that accepts the name of any variant of `T`. Each variant's doc comment is its help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + EnumMessage + Into<&'static str> + Copy + Send + Sync,
{
    PossibleValuesParser::new(offers::<T>()).try_map(|name| {
        T::VARIANTS.iter().copied().find(|&value| value.into() == name).ok_or("no such value")
    })
}

/// The name and the help of each variant of `T`.
pub fn offers<T>() -> impl Iterator<Item = PossibleValue>
where
    T: VariantArray + EnumMessage + Into<&'static str> + Copy,
{
    T::VARIANTS.iter().map(|&value| {
        let help = value.get_documentation();
        help.into_iter().fold(PossibleValue::new(value.into()), PossibleValue::help)
    })
}
