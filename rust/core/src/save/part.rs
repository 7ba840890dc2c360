//! Saving one layer's part of a unit.
//!
//! The format divides a unit into what lasts and what is only working state. The layers divide him
//! another way, so each says where in the record its own fields go.

use super::schema::{Memory, Working};
use super::{Reader, Writer};

pub trait Part {
    fn save(&self, memory: &mut Memory, working: &mut Working, writer: &mut Writer);

    /// With no `working` section, working state is left as it is.
    fn restore(&mut self, memory: &Memory, working: Option<&Working>, reader: &mut Reader);
}

/// Implements [`Part`]. Every field must be in one of the four lists, or it does not compile.
macro_rules! part {
    ($($live:ident {
        $(lasting { $($lasting:ident $(@ $lasting_mark:ident)?: $($memory_path:ident).+),+ $(,)? })?
        $(working { $($working:ident $(@ $working_mark:ident)?: $($working_path:ident).+),+ $(,)? })?
        $(parts { $($part:ident),+ $(,)? })?
        $(unsaved { $($unsaved:ident $(@ $unsaved_mark:ident)?),+ $(,)? })?
    })*) => {$(
        $crate::save::carried! {
            $live {
                $($($lasting $(@ $lasting_mark)?,)+)? $($($working $(@ $working_mark)?,)+)?
                $($($part,)+)? $(; level $($unsaved $(@ $unsaved_mark)?),+)?
            }
        }

        #[allow(unused_variables, reason = "a part may have nothing in one section")]
        impl $crate::save::Part for $live {
            fn save(
                &self,
                memory: &mut $crate::save::schema::Memory,
                working: &mut $crate::save::schema::Working,
                writer: &mut $crate::save::Writer,
            ) {
                let Self {
                    $($($lasting,)+)? $($($working,)+)? $($($part,)+)? $($($unsaved: _,)+)?
                } = self;
                $($(memory.$($memory_path).+ = $crate::save::Saved::save($lasting, writer);)+)?
                $($(working.$($working_path).+ = $crate::save::Saved::save($working, writer);)+)?
                $($($crate::save::Part::save($part, memory, working, writer);)+)?
            }

            fn restore(
                &mut self,
                memory: &$crate::save::schema::Memory,
                working: Option<&$crate::save::schema::Working>,
                reader: &mut $crate::save::Reader,
            ) {
                $($(self.$lasting = reader.load(Clone::clone(&memory.$($memory_path).+));)+)?
                $(if let Some(working) = working {
                    $(self.$working = reader.load(Clone::clone(&working.$($working_path).+));)+
                })?
                $($($crate::save::Part::restore(&mut self.$part, memory, working, reader);)+)?
            }
        }
    )*};
}

pub(crate) use part;
