//! Makes the web player's folder from its compiled module: `tools/dev web` runs it with that file and that folder.

mod order;

use std::{
    env, fs,
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

/// How `rorocube_schemas::bundle::STAMP` starts, and its length.
const STAMP: (&str, usize) = ("rorocube-model-", 31);

fn main() -> Result<()> {
    let [module, folder] = &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("name the compiled module, and the folder to make");
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("player")
        .web(true)?
        .remove_producers_section(true)
        .generate_output()?;
    let wasm = order::by_name(&output.wasm_mut().emit_wasm())?;
    let stamp = wasm.windows(STAMP.1).find(|bytes| bytes.starts_with(STAMP.0.as_bytes()));
    // Every player waits for this download, so it is worth a slow encoder. Passes after the first save little.
    let (one_pass, mut gzipped) =
        (Options { iteration_count: NonZeroU64::MIN, ..Options::default() }, Vec::new());
    zopfli::compress(one_pass, Format::Gzip, &wasm[..], &mut gzipped)?;

    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    for script in Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/scripts").read_dir()? {
        let script = script?;
        if script.path().extension().is_some_and(|extension| extension == "js") {
            fs::copy(script.path(), folder.join(script.file_name()))?;
        }
    }
    fs::write(folder.join("player.js"), output.js())?;
    fs::write(folder.join("player.bin"), gzipped)?;
    Ok(fs::write(folder.join("stamp.txt"), stamp.context("the module has no stamp")?)?)
}
