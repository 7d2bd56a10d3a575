//! Feeds one of the readers from libFuzzer. `tools/dev fuzz` builds it with coverage, and runs it.
#![no_main]
#![allow(clippy::unwrap_used)]

use std::{env, fs, path::Path, sync::LazyLock};

use rorocube_testing::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let (name, known) =
        (env::var("FUZZ_TARGET").unwrap_or_default(), TARGETS.map(|target| target.name));
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("`{name}` is not one of {known:?}"))
});

fn sow() {
    let corpus = env::var_os("FUZZ_CORPUS").unwrap();
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| (TARGET.run)(bytes));
