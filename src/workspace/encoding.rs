//! Text as editors and shells save it: UTF-8, or UTF-16 after a byte-order mark, as on Windows.

use encoding_rs::UTF_8;

/// What to say of bytes that [`decode`] refuses.
pub const NOT_TEXT: &str = "is not UTF-8 text, nor UTF-16 with a byte-order mark";

/// The text without its mark. Of bytes that are no such text, the error holds what can be made out.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') { Err(text.replace('\0', "")) } else { Ok(text.into_owned()) }
}

/// The text in the encoding that `original` has, and with its mark.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    // `encoding_rs` does not write UTF-16.
    let (mark, pair): (_, fn(u16) -> [u8; 2]) = match original {
        [0xff, 0xfe, ..] => (&original[..2], u16::to_le_bytes),
        [0xfe, 0xff, ..] => (&original[..2], u16::to_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => return [&original[..3], text.as_bytes()].concat(),
        _ => return text.into(),
    };
    mark.iter().copied().chain(text.encode_utf16().flat_map(pair)).collect()
}

/// Every line end, whether CRLF or CR, as one LF.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
