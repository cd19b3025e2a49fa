//! Paths within a package's folder.

/// The one spelling of a path, with `/` and without `.` or `..`. `None` if it is absolute or climbs out on the way.
use crate::base::file_names::OVERRIDES;
pub fn within_folder(path: &str) -> Option<String> {
    let is_rooted = path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':');
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    (!is_rooted && !parts.is_empty() && !path.contains('\0')).then(|| parts.join("/"))
}

/// The stem of `agents/<stem>.yaml`.
pub fn override_stem(path: &str) -> Option<&str> {
    path.strip_prefix(OVERRIDES)?.strip_prefix('/')?.strip_suffix(".yaml").filter(|stem| !stem.contains('/'))
}

/// `agents/<id>.yaml`, if every system allows a file of that name.
pub fn of_override(id: &str) -> Option<String> {
    let is_portable = id.len() <= 200 && id.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    is_portable.then(|| format!("{OVERRIDES}/{id}.yaml"))
}
