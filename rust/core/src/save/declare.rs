//! The means of declaring how a type is saved.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Reader, Writer};

/// A live type and the plain record that stands for it in a save.
pub trait Saved: Sized {
    type Record: Serialize + DeserializeOwned;

    fn save(&self, writer: &mut Writer) -> Self::Record;
    fn load(record: Self::Record, reader: &mut Reader) -> Self;
}

pub type Of<T> = <T as Saved>::Record;

/// Saves a struct as a record of these fields.
macro_rules! record {
    ($($live:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        const _: () = {
            use $crate::save::{Of, Reader, Saved, Writer};

            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct Record {
                $($field: Of<$kind>,)*
            }

            impl Saved for $live {
                type Record = Record;

                fn save(&self, writer: &mut Writer) -> Record {
                    Record { $($field: <$kind>::save(&self.$field, writer),)* }
                }

                fn load(record: Record, reader: &mut Reader) -> Self {
                    Self { $($field: <$kind>::load(record.$field, reader),)* }
                }
            }
        };
    )*};
}

/// Saves an enum as one of these variants. A tuple variant's parts need names here too.
macro_rules! choice {
    ($($live:ident { $(
        $variant:ident
        $(($($part:ident: $part_kind:ty),*))?
        $({ $($field:ident: $kind:ty),* $(,)? })?
    ),* $(,)? })*) => {$(
        #[allow(unused_variables, reason = "an enum of bare variants names nothing")]
        const _: () = {
            use $crate::save::{Reader, Saved, Writer};

            #[derive(serde::Serialize, serde::Deserialize)]
            pub enum Record {$(
                $variant
                $(($($crate::save::Of<$part_kind>),*))?
                $({ $($field: $crate::save::Of<$kind>),* })?,
            )*}

            impl Saved for $live {
                type Record = Record;

                fn save(&self, writer: &mut Writer) -> Record {
                    match self {$(
                        Self::$variant $(($($part),*))? $({ $($field),* })? => Record::$variant
                            $(($(<$part_kind>::save($part, writer)),*))?
                            $({ $($field: <$kind>::save($field, writer)),* })?,
                    )*}
                }

                fn load(record: Record, reader: &mut Reader) -> Self {
                    match record {$(
                        Record::$variant $(($($part),*))? $({ $($field),* })? => Self::$variant
                            $(($(<$part_kind>::load($part, reader)),*))?
                            $({ $($field: <$kind>::load($field, reader)),* })?,
                    )*}
                }
            }
        };
    )*};
}

/// Saves some fields of a struct whose other fields come from the level.
macro_rules! section {
    ($($(#[$help:meta])* $name:ident of $live:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        $(#[$help])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($field: $crate::save::Of<$kind>,)*
        }

        impl $name {
            pub fn of(live: &$live, writer: &mut $crate::save::Writer) -> Self {
                Self { $($field: <$kind as $crate::save::Saved>::save(&live.$field, writer),)* }
            }

            pub fn restore(self, live: &mut $live, reader: &mut $crate::save::Reader) {
                $(live.$field = <$kind as $crate::save::Saved>::load(self.$field, reader);)*
            }
        }
    )*};
}

pub(crate) use {choice, record, section};
