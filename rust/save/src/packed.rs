//! A large save, packed: the same records as MessagePack, compressed, in base64.
//!
//! RON is easier to read and to mend, but for an army it is several times larger and slower.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use lz4_flex::block;
use serde::de::DeserializeOwned;

use crate::{Game, LARGEST_SAVE, ReadError};

const OPENING: &str = "squad_ai_packed_save:";

pub fn write(game: &Game) -> String {
    let records = rmp_serde::to_vec_named(game).expect("plain data always serialises");
    let mut text = OPENING.to_owned();
    BASE64_STANDARD.encode_string(block::compress_prepend_size(&records), &mut text);
    text + "\n"
}

/// The records of a packed save, or `None` for any other text.
pub fn unpack(text: &str) -> Option<Result<Vec<u8>, ReadError>> {
    text.trim().strip_prefix(OPENING).map(inflate)
}

pub fn read<T: DeserializeOwned>(records: &[u8]) -> Result<T, ReadError> {
    rmp_serde::from_slice(records).map_err(damaged)
}

fn inflate(text: &str) -> Result<Vec<u8>, ReadError> {
    let bytes = BASE64_STANDARD.decode(text).map_err(damaged)?;
    let (size, block) = block::uncompressed_size(&bytes).map_err(damaged)?;
    if size > LARGEST_SAVE {
        return Err(damaged("it claims to be larger than any save"));
    }
    block::decompress(block, size).map_err(damaged)
}

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::Damaged(cause.to_string())
}
