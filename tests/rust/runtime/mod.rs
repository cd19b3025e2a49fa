//! What a run needs: coercion, expressions and schemas.

mod cases;
mod format_schemas;
mod limits;
mod properties;
