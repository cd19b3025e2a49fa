//! Changes a document by splicing its text, so that every byte outside what is edited stays.
//!
//! A [`Patch`] says what changes. From it comes the `Wanted` tree, whose unchanged parts are the old nodes themselves,
//! and the `Writer` makes the text say that. The result is parsed and compared with what was wanted, so a layout that
//! the writer misjudges gives a refusal, and never a wrong document.

mod carry;
mod comments;
mod diff;
mod hunks;
mod members;
mod patch;
mod print;
mod revise;
mod slot;
mod source;
mod spelling;
mod wanted;
mod words;
mod writer;

pub use self::patch::{Content, Patch, PatchError};
pub use self::revise::Revision;
use self::slot::Slot;
use self::source::spliced;
use self::wanted::Wanted;
use self::writer::Writer;
use super::{Document, Span, Style};

impl Document {
    /// The document with these changes. `None` if YAML cannot say that here.
    pub fn patched(&self, patch: &Patch) -> Option<Self> {
        let wanted = patch.wanted(self.root());
        // A comment that follows a new block scalar can end up inside it. Quotes are safe anywhere.
        [true, false].into_iter().find_map(|allows_block_text| {
            let written = self.written(&wanted, allows_block_text)?;
            let mut repairs = Patch::default();
            if !wanted.compare(&Wanted::Kept(written.root()), &mut |one, other| repair(one, other, &mut repairs)) {
                return None;
            }
            if repairs.is_empty() {
                return Some(written);
            }
            let repaired = written.written(&repairs.wanted(written.root()), true)?;
            wanted.same(&Wanted::Kept(repaired.root())).then_some(repaired)
        })
    }

    fn written<'d>(&'d self, wanted: &Wanted<'d>, allows_block_text: bool) -> Option<Self> {
        let mut writer = Writer::new(self, allows_block_text);
        writer.write(self.root(), wanted, &Slot::of_root(self));
        let text = spliced(&self.text, Span::new(0, self.text.len()), writer.splices)?;
        let mut document = Self::parse(text).ok().filter(|document| document.is_json || !self.is_json)?;
        document.read_scalars_as(self.version);
        Some(document)
    }
}

/// A block scalar can take in the blank lines that now follow it. Says whether that is all that differs.
fn repair(wanted: &Wanted, written: &Wanted, repairs: &mut Patch) -> bool {
    let (Some(text), Some(node)) = (wanted.text(), written.origin()) else { return false };
    repairs.set(node, text.into());
    node.entry().style == Style::BlockText && node.spelling().trim_end() == text.trim_end()
}
