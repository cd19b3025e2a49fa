//! `flowvet-bindgen MODULE.wasm FOLDER NAME`: what `wasm-bindgen --target web` does.

use std::error::Error;

use walrus::{FunctionKind, Module, ModuleConfig};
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
    Bindgen::new()
        .input_module(name, module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        // The package finds the module itself, so that the glue holds no second URL for bundlers to follow.
        .omit_default_module_path(true)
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
