//! Tells Cargo what `include_dir!` reads, and stamps the build with its version and the content's types.

use std::{error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=defaults");
    println!("cargo::rerun-if-changed=src/model");
    let mut paths = fs::read_dir("src/model")?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    // FNV-1a, since two builds by different compilers must agree.
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let mut stamp = env!("CARGO_PKG_VERSION").bytes().fold(0xcbf2_9ce4_8422_2325, add);
    for path in paths.iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let text = fs::read_to_string(path)?;
        let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        stamp = code.flat_map(str::bytes).fold(stamp, add);
    }
    println!("cargo::rustc-env=MODEL_STAMP={stamp:016x}");
    Ok(())
}
