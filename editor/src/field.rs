//! Names of content fields that the compiler checks.

/// A field's name as RON spells it. A view that draws a field in its own way stops compiling if the field goes.
macro_rules! field {
    ($type:ident :: $name:ident) => {{
        const _: usize = std::mem::offset_of!(rorocube_schemas::model::$type, $name);
        stringify!($name)
    }};
}
