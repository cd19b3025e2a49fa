//! Text as editors and shells save it: UTF-8, or UTF-16 after a byte-order mark, as on Windows.

/// `None` if the bytes are neither. The mark stays in the text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).ok(),
    };
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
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
