//! From a user's file to lines and cells: what word lists, tile files and recorded throws have in common.

mod bytes;
mod cell;
mod cells;
mod decode;
mod error;
#[cfg(feature = "files")]
mod file;
mod lines;
pub(crate) mod names;
mod roster;
mod settings;
mod source;
pub(crate) mod table;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

pub(crate) use bytes::Bytes;
pub(crate) use cell::{Cell, CellKind, is_error};
pub(crate) use cells::{Split, decimal, tokens, whole_number, without_zero_decimals};
pub use decode::Encoding;
pub(crate) use decode::{Country, Decoding, EncodingFound};
pub(crate) use error::unreadable;
pub(crate) use lines::{COMMENT_MARKS, JOINED, count_lines, excerpt, is_comment, is_padding, trim};
pub(crate) use roster::{MAX_NAMES, Roster};
pub(crate) use settings::{Settings, column_number};
pub(crate) use source::Input;
pub(crate) use text::{Chunk, Cut, HEAD_ROWS, MAX_LINE_BYTES, Text};
