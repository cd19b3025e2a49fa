//! Reading a package from its folder.

use std::io::ErrorKind;
use std::path::Path;

use super::folder::{Folder, MANIFEST, OVERRIDES};
use crate::Package;
use crate::workspace::encoding::decode;
use crate::workspace::source::{LARGEST_FILE, text_of};
use crate::workspace::subject::UNKNOWN_MODULE;
use crate::workspace::{Error, Subject};

const LARGEST_MODULE: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<Subject, Error> {
    let name = |file: &str| path.join(file).display().to_string();
    let folder = Folder::open(path).map_err(|error| Error::unreadable(&name(""), error))?;
    let mut package = Package::default();
    let mut room = 2 * LARGEST_FILE;
    // Leaving out a file that is there would give a verdict on another workflow, so that is a failure.
    let mut add = |package: &mut Package, file: &str| match folder.read(file, room.min(LARGEST_FILE)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(()),
        Err(error) => Err(Error::unreadable(&name(file), error)),
        Ok(bytes) => {
            room -= bytes.len() as u64;
            package.insert(file, text_of(&name(file), &bytes)?).map_err(Error::new)
        }
    };
    add(&mut package, MANIFEST)?;
    let entrypoint = package.entrypoint();
    if let Some(entrypoint) = &entrypoint {
        add(&mut package, entrypoint)?;
    }
    let overrides = folder.overrides().map_err(|error| Error::unreadable(&name(OVERRIDES), error))?;
    for file in overrides.iter().filter(|file| file.ends_with(".yaml")) {
        add(&mut package, file)?;
    }
    add_modules(&mut package, &folder);

    // The engine would not read these either, so taking them would pass a package that does not run as checked.
    let needed =
        [MANIFEST.to_owned()].into_iter().chain(entrypoint).filter_map(|wanted| Some((folder.find(&wanted)?, wanted)));
    let optional =
        overrides.into_iter().filter_map(|file| Some((file.clone(), format!("{}.yaml", file.rsplit_once('.')?.0))));
    let misnamed = needed.chain(optional).filter(|(file, wanted)| file != wanted && package.get(file).is_none());
    let warning =
        |(file, wanted): (String, String)| format!("{} is not read; the engine looks for {wanted}", name(&file));
    let warnings = misnamed.map(warning).collect();
    Ok(Subject::package(path, package, warnings))
}

fn add_modules(package: &mut Package, folder: &Folder) {
    let mut room = LARGEST_FILE;
    for file in folder.modules() {
        if package.get(&file).is_none() {
            let bytes = folder.read(&file, room.min(LARGEST_MODULE)).ok();
            room -= bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            let text = bytes.and_then(|bytes| decode(&bytes).ok());
            // No import can spell a name that the package refuses.
            let _ = package.insert(&file, text.unwrap_or_else(|| UNKNOWN_MODULE.to_owned()));
        }
    }
}
