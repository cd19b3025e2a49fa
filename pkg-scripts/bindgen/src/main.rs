//! `flowvet-bindgen MODULE.wasm FOLDER NAME`: what `wasm-bindgen --target web` does.

use std::error::Error;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module, ModuleConfig};
use wasm_bindgen_cli_support::Bindgen;

/// Parts of the mangled names of the functions through which the standard library panics.
const PANICS: [&str; 7] = [
    "4core9panicking",
    "16slice_error_fail",
    "16slice_index_fail",
    "13unwrap_failed",
    "13expect_failed",
    "17capacity_overflow",
    "7raw_vec12handle_error",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: flowvet-bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut module =
        ModuleConfig::new().generate_name_section(false).generate_producers_section(false).parse_file(module)?;
    trap_at_once(&mut module);
    blank_panic_places(&mut module);
    Bindgen::new()
        .input_module(name, module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        // The package finds the module itself, so that the glue holds no second URL for bundlers to follow.
        .omit_default_module_path(true)
        // A trap leaves an instance's stack and heap in any state, so the package starts another.
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}

/// In wasm a panic is a trap whose message nobody sees, so the code that words it is dropped.
fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let panics = function.name.as_ref().is_some_and(|name| PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(local)) = (panics, &mut function.kind) {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Nothing reads the file, line and column of a panic now. They compress badly, and name folders of the builder's.
fn blank_panic_places(module: &mut Module) {
    let ids: Vec<_> = module.data.iter().map(|data| data.id()).collect();
    for id in ids {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else { continue };
        let mut blanks = Vec::new();
        for at in (0..data.value.len()).filter(|at| (at + base as usize).is_multiple_of(4)) {
            blanks
                .extend(file_of_place(&data.value, at, base as usize).into_iter().flat_map(|file| [file, at..at + 16]));
        }
        blanks.into_iter().for_each(|range| data.value[range].fill(0));
    }
}

/// A place is the address and length of a file's name, which ends in `.rs` and a zero, and then a line and a column.
fn file_of_place(data: &[u8], at: usize, base: usize) -> Option<std::ops::Range<usize>> {
    let word = |index: usize| Some(u32::from_le_bytes(*data.get(at + 4 * index..)?.first_chunk()?) as usize);
    let start = word(0)?.checked_sub(base)?;
    let file = start..start + word(1)?;
    let name = data.get(file.start..=file.end)?.strip_suffix(b".rs\0")?;
    let is_place =
        name.len() < 500 && !name.contains(&0) && (1..100_000).contains(&word(2)?) && (1..1_000).contains(&word(3)?);
    is_place.then_some(file)
}
