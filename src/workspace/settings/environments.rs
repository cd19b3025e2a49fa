//! The environment files that a caller or a config names.

use std::path::PathBuf;

use crate::Environment;
use crate::workspace::Error;
use crate::workspace::source::read_file;

pub fn load_environments(paths: &[PathBuf]) -> Result<Environment, Error> {
    let mut texts = Vec::new();
    let mut last = Environment::default();
    for path in paths {
        let bundled = path.to_str().and_then(Environment::bundled_json);
        let text = bundled.map_or_else(|| read_file(path), |json| Ok(json.to_owned()))?;
        // Each is read alone first, so that an error names the file at fault.
        last = Environment::parse(&text).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        texts.push(text);
    }
    if texts.len() < 2 {
        return Ok(last);
    }
    Environment::merge(&texts.iter().map(String::as_str).collect::<Vec<_>>()).map_err(Error::new)
}
