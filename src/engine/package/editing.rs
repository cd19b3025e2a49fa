//! Changes to a package's files.

use super::{Package, assembly, paths};
use crate::document::{Content, Document, Patch, YamlVersion};
use crate::edit::EditError;

impl Package {
    /// Makes the changes that `plan` works out for one YAML file.
    pub(crate) fn patch_file(
        &mut self,
        path: &str,
        plan: impl FnOnce(&Document, &mut Patch) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let at = self.find(path).map_err(|_| EditError::unwritable())?;
        let mut document = Document::parse(self.files[at].1.clone()).map_err(|_| EditError::unwritable())?;
        document.read_scalars_as(YamlVersion::V1_1);
        let mut patch = Patch::default();
        plan(&document, &mut patch)?;
        self.files[at].1 = document.patched(&patch).ok_or_else(EditError::unwritable)?.into_text();
        Ok(())
    }

    /// An override that finds its step by its file's name gets the new name, or an `id` if no file can have that name.
    pub(crate) fn redirect_override(&mut self, old: &str, new: &str) -> Result<(), EditError> {
        let found = assembly::overrides(self, &mut Vec::new()).remove(old);
        let Some((path, _)) = found.filter(|(_, document)| document.root().get("id").is_none()) else { return Ok(()) };
        let path = path.to_owned();
        match (self.find(&path), paths::of_override(new).filter(|moved| self.get(moved).is_none())) {
            (Ok(at), Some(moved)) => {
                let (_, text) = self.files.remove(at);
                self.insert(&moved, text).map_err(|error| EditError::new(error.0))
            }
            _ => self.patch_file(&path, |document, patch| {
                Ok(patch.add_field(document.root(), Some(0), "id", Content::Value(new.into()))?)
            }),
        }
    }
}
