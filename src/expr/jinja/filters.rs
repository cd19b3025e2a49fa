//! The filters and tests of Jinja 3.1.

use crate::document::Span;

pub(super) const FILTERS: &str = "abs attr batch capitalize center count d default dictsort e escape filesizeformat first \
    float forceescape format groupby indent int items join last length list lower map max min pprint random reject \
    rejectattr replace reverse round safe select selectattr slice sort string striptags sum title tojson trim truncate \
    unique upper urlencode urlize wordcount wordwrap xmlattr";
pub(super) const TESTS: &str = "boolean callable defined divisibleby eq equalto escaped even false filter float ge \
    greaterthan gt in integer iterable le lessthan lower lt mapping ne none number odd sameas sequence string test true \
    undefined upper";

/// Or an unknown test.
pub struct UnknownFilter {
    pub span: Span,
    pub noun: &'static str,
    /// The names of its sort, with spaces between them.
    pub known: &'static str,
    /// Under an `if`, Jinja may fail only when it gets there.
    pub is_conditional: bool,
}
