//! Mapping a live type to its record by a list of fields or variants.
//!
//! Both sides are taken apart without `..`, so a field or variant that is missing from the list,
//! on either side, does not compile. Write conversions by hand in the same way.
//!
//! Wherever a live name differs from the schema's, write `live as schema`. After a vector,
//! say how it moves with the ground, as [`carry`](super::carry) describes.

use super::{Reader, Writer};

/// A live type that is built whole from its record.
pub trait Saved: Sized {
    type Record;

    fn save(&self, writer: &mut Writer) -> Self::Record;
    fn load(record: Self::Record, reader: &mut Reader) -> Self;
}

/// A live type that comes partly from the level, so that its record is restored into it.
pub trait Section {
    type Record;

    fn save(&self, writer: &mut Writer) -> Self::Record;
    fn restore(&mut self, record: Self::Record, reader: &mut Reader);
}

/// Implements [`Saved`] for structs: `Live as Record { a, b as c; unsaved d, e = 1.0 }`.
/// A load gives an unsaved field its default, or the value after `=`.
macro_rules! record {
    ($($live:ident $(as $record:ident)? {
        $($field:ident $(as $saved:ident)? $(@ $mark:ident)?),* $(,)?
        $(; unsaved $($unsaved:ident $(@ $unsaved_mark:ident)? $(= $value:expr)?),+ $(,)?)?
    })*) => {$(
        $crate::save::carried! {
            $live { $($field $(@ $mark)?,)* $($($unsaved $(@ $unsaved_mark)?,)+)? }
        }
        $crate::save::record! {
            @named $live [$($record)? $live] { $($field [$($saved)? $field])* }
            $($($unsaved [$($value,)? Default::default(),])+)?
        }
    )*};
    // In each pair of brackets the first item counts, and the second is its fallback.
    (@named $live:ident [$record:ident $($_live:ident)?] {
        $($field:ident [$saved:ident $($_field:ident)?])*
    } $($unsaved:ident [$value:expr, $($_default:expr,)?])*) => {
        impl $crate::save::Saved for $live {
            type Record = $crate::save::schema::$record;

            fn save(&self, writer: &mut $crate::save::Writer) -> Self::Record {
                let Self { $($field,)* $($unsaved: _,)* } = self;
                Self::Record { $($saved: $crate::save::Saved::save($field, writer),)* }
            }

            fn load(record: Self::Record, reader: &mut $crate::save::Reader) -> Self {
                Self { $($field: reader.load(record.$saved),)* $($unsaved: $value,)* }
            }
        }
    };
}

/// Implements [`Section`] for structs: `Live as Record { a, b as c; unsaved d }`.
/// A load leaves an unsaved field as it is.
macro_rules! section {
    ($($live:ident $(as $record:ident)? {
        $($field:ident $(as $saved:ident)? $(@ $mark:ident)?),* $(,)?
        ; unsaved $($unsaved:ident $(@ $unsaved_mark:ident)?),+ $(,)?
    })*) => {$(
        $crate::save::carried! {
            $live { $($field $(@ $mark)?),*; level $($unsaved $(@ $unsaved_mark)?),+ }
        }
        $crate::save::section! {
            @named $live [$($record)? $live] { $($field [$($saved)? $field])* } $($unsaved)+
        }
    )*};
    (@named $live:ident [$record:ident $($_live:ident)?] {
        $($field:ident [$saved:ident $($_field:ident)?])*
    } $($unsaved:ident)+) => {
        impl $crate::save::Section for $live {
            type Record = $crate::save::schema::$record;

            fn save(&self, writer: &mut $crate::save::Writer) -> Self::Record {
                let Self { $($field,)* $($unsaved: _,)+ } = self;
                Self::Record { $($saved: $crate::save::Saved::save($field, writer),)* }
            }

            fn restore(&mut self, record: Self::Record, reader: &mut $crate::save::Reader) {
                $(self.$field = reader.load(record.$saved);)*
            }
        }
    };
}

/// Implements [`Saved`] for enums: `Live as Record { A, B as C, D(x, y), E { a, b as c } }`.
/// The parts of a tuple variant take any names.
macro_rules! choice {
    ($($live:ident $(as $record:ident)? { $(
        $variant:ident $(as $saved_variant:ident)?
        $(($($part:ident $(@ $part_mark:ident)?),*))?
        $({ $($field:ident $(as $saved:ident)? $(@ $mark:ident)?),* $(,)? })?
    ),* $(,)? })*) => {$(
        #[allow(unused_variables, reason = "an enum of bare variants holds nothing")]
        impl $crate::save::Carry for $live {
            #[inline]
            fn carry(&mut self, outer: &mut $crate::save::Carrier) {
                let carrier = &mut { *outer };
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $($($crate::save::carry_field!($part $(@ $part_mark)?, carrier);)*)?
                        $($($crate::save::carry_field!($field $(@ $mark)?, carrier);)*)?
                    }
                )*}
            }
        }
        $crate::save::choice! {
            @named $live [$($record)? $live] $(
                $variant [$($saved_variant)? $variant]
                $(($($part)*))? $({ $($field [$($saved)? $field])* })?
            )*
        }
    )*};
    (@named $live:ident [$record:ident $($_live:ident)?] $(
        $variant:ident [$saved_variant:ident $($_variant:ident)?]
        $(($($part:ident)*))? $({ $($field:ident [$saved:ident $($_field:ident)?])* })?
    )*) => {
        #[allow(unused_variables, reason = "an enum of bare variants names nothing")]
        impl $crate::save::Saved for $live {
            type Record = $crate::save::schema::$record;

            fn save(&self, writer: &mut $crate::save::Writer) -> Self::Record {
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $crate::save::schema::$record::$saved_variant
                            $(($($crate::save::Saved::save($part, writer)),*))?
                            $({ $($saved: $crate::save::Saved::save($field, writer)),* })?
                    }
                )*}
            }

            fn load(record: Self::Record, reader: &mut $crate::save::Reader) -> Self {
                match record {$(
                    $crate::save::schema::$record::$saved_variant
                        $(($($part),*))? $({ $($saved),* })? => Self::$variant
                            $(($(reader.load($part)),*))?
                            $({ $($field: reader.load($saved)),* })?,
                )*}
            }
        }
    };
}

pub(crate) use {choice, record, section};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SaveIds;
    use crate::save::schema;

    #[derive(Debug, PartialEq)]
    struct Lap {
        corners: usize,
        wait_until: Option<f64>,
        cache: Vec<u32>,
        scale: f32,
    }

    #[derive(Debug, PartialEq)]
    enum Notice {
        Unnoticed,
        Partly { due: Option<f64> },
        Fully,
    }

    struct Quadrant {
        number: usize,
        via: Option<glam::Vec3>,
        label: String,
    }

    record! {
        Lap as RouteWalk { corners as passed, wait_until; unsaved cache, scale = 1.0 }
    }

    choice! {
        Notice as Grade { Unnoticed, Partly as Glimpsed { due as report_at }, Fully as Clear }
    }

    section! {
        Quadrant as Tasking { number as ordinal, via @ Place; unsaved label }
    }

    fn writer_and_reader() -> (Writer, Reader) {
        let ids = SaveIds::default();
        (Writer::new(&ids), Reader::new(&ids))
    }

    #[test]
    fn a_renamed_field_comes_back_and_an_unsaved_one_is_reset() {
        let (mut writer, mut reader) = writer_and_reader();
        let lap = |cache, scale| Lap {
            corners: 3,
            wait_until: Some(2.5),
            cache,
            scale,
        };
        let record = lap(vec![7], 4.0).save(&mut writer);
        assert_eq!(record.passed, 3);
        assert_eq!(reader.load::<Lap>(record), lap(Vec::new(), 1.0));
    }

    #[test]
    fn a_renamed_variant_comes_back() {
        let (mut writer, mut reader) = writer_and_reader();
        assert!(matches!(
            Notice::Fully.save(&mut writer),
            schema::Grade::Clear
        ));
        for notice in [
            Notice::Unnoticed,
            Notice::Partly { due: Some(1.0) },
            Notice::Fully,
        ] {
            assert_eq!(reader.load::<Notice>(notice.save(&mut writer)), notice);
        }
    }

    #[test]
    fn a_section_keeps_its_unsaved_fields() {
        let (mut writer, mut reader) = writer_and_reader();
        let quadrant = |number, label: &str| Quadrant {
            number,
            via: None,
            label: label.into(),
        };
        let mut live = quadrant(1, "now");
        live.restore(quadrant(2, "then").save(&mut writer), &mut reader);
        assert_eq!((live.number, &*live.label), (2, "now"));
    }
}
