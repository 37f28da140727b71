use crate::{Result, choice};

/// An enum whose values each have a name in requests. The [`words!`](crate::words) macro implements it.
pub trait Word: Copy + PartialEq + 'static {
    /// All its values, in order.
    const ALL: &[Self];
    /// The id of each value of [`Word::ALL`].
    const IDS: &[&str];

    /// Its place in [`Word::ALL`], which a later release may change.
    fn index(self) -> usize;

    /// Its name in a request.
    fn id(self) -> &'static str {
        Self::IDS[self.index()]
    }

    /// Reads an id, however it is spaced or cased.
    fn parse(typed: &str) -> Result<Self> {
        Ok(Self::ALL[choice(typed, Self::IDS)?])
    }
}

/// Declares an enum that is a [`Word`].
#[macro_export]
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $id:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$own])* #[doc = concat!("`", $id, "`")] $variant),+
        }

        impl $crate::Word for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const IDS: &[&str] = &[$($id),+];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
