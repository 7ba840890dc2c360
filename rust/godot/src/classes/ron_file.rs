//! Reads RON through Godot's file system, which also sees into packs.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;
use squad_ai_core::TextError;

/// Beyond what the core accepts, so that it refuses a huge file without all of it being read.
const MOST_BYTES: u64 = 2 << 20;

/// Parses the file at `path`, or prints why it cannot.
pub fn read<T>(path: &GString, parse: fn(&[u8]) -> Result<T, TextError>) -> Result<T, Error> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let error = FileAccess::get_open_error();
        godot_error!(
            "Squad AI: cannot open \"{path}\" ({error:?}). Check the path; to export the file \
             with a game, add *.ron to the export's filter for non-resource files."
        );
        return Err(error);
    };
    let length = file.get_length().min(MOST_BYTES);
    let bytes = file.get_buffer(length.cast_signed());
    parse(bytes.as_slice()).map_err(|error| {
        godot_error!("Squad AI: \"{path}\", {error}");
        Error::ERR_PARSE_ERROR
    })
}
