//! `flowvet-bindgen MODULE.wasm FOLDER NAME`: what `wasm-bindgen --target web` does.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: flowvet-bindgen MODULE.wasm FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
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
