//! Text as editors and shells save it: UTF-8, or UTF-16 after a byte-order mark, as on Windows.

/// What to say of bytes that [`decode`] refuses.
pub const NOT_TEXT: &str = "is not UTF-8 text, nor UTF-16 with a byte-order mark";

/// `None` if the bytes are neither. The mark stays in the text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => decode_utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => decode_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).ok()?,
    };
    // UTF-16 without its mark, and UTF-32, decode too, with a NUL beside each letter.
    let has_early_nul = text.chars().take(2).any(|character| character == '\0');
    (!has_early_nul).then_some(text)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// Every line end, whether CRLF or CR, as one LF.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Enough of any bytes to tell what sort of file they are.
pub fn decode_lossily(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(['\0', char::REPLACEMENT_CHARACTER], "")
}

/// The text in the encoding that `original` has.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let pair = match original {
        [0xff, 0xfe, ..] => u16::to_le_bytes,
        [0xfe, 0xff, ..] => u16::to_be_bytes,
        _ => return text.into(),
    };
    text.encode_utf16().flat_map(pair).collect()
}
