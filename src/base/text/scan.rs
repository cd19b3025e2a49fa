//! Finding a byte, eight at a time. In a build for size, `memchr` takes longer to start than a prompt takes to scan.

const ONES: u64 = u64::MAX / 255;

pub fn find_either(bytes: &[u8], one: u8, other: u8) -> Option<usize> {
    let at = first_marked(bytes, |word| equal(word, one) | equal(word, other));
    (at < bytes.len()).then_some(at)
}

/// How many bytes of a JSON string come before the first quote, backslash or control character.
#[inline(always)]
pub fn ordinary_bytes(bytes: &[u8]) -> usize {
    first_marked(bytes, |word| below(word, 0x20) | equal(word, b'"') | equal(word, b'\\'))
}

/// `marks` sets the top bit of the first byte that it wants. Slice patterns keep calls out of the loop.
#[inline(always)]
fn first_marked(bytes: &[u8], marks: impl Fn(u64) -> u64) -> usize {
    let mut rest = bytes;
    while let [a, b, c, d, e, f, g, h, ref after @ ..] = *rest {
        let found = marks(u64::from_le_bytes([a, b, c, d, e, f, g, h])) & (ONES << 7);
        if found != 0 {
            return bytes.len() - rest.len() + found.trailing_zeros() as usize / 8;
        }
        rest = after;
    }
    while let [byte, ref after @ ..] = *rest
        && marks(u64::from(byte)) & 0x80 == 0
    {
        rest = after;
    }
    bytes.len() - rest.len()
}

#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word
}

#[inline(always)]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_judged_right_at_every_place() {
        for (byte, at) in (0..=255).flat_map(|byte| (0..19).map(move |at| (byte, at))) {
            let mut bytes = [b'x'; 19];
            bytes[at] = byte;
            assert_eq!(find_either(&bytes, b'{', 0xc3), [b'{', 0xc3].contains(&byte).then_some(at));
            assert_eq!(ordinary_bytes(&bytes), if byte < 0x20 || b"\"\\".contains(&byte) { at } else { 19 });
        }
    }
}
