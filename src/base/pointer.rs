//! Keys as the parts of a JSON Pointer.

pub fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

pub fn unescaped(part: &str) -> String {
    part.replace("~1", "/").replace("~0", "~")
}
