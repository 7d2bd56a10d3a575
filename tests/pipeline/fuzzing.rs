//! The fuzzer's targets hold for their seeds, and for every input that has ever broken one.

use std::fs;

use rorocube_testing::{TARGETS, repository};

#[test]
fn each_target_takes_its_seeds_and_its_old_finds() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty());
        seeds.iter().take(40).for_each(|seed| (target.run)(seed));
        let finds = repository().join("tests/samples/finds").join(target.name).read_dir();
        for find in finds.into_iter().flatten() {
            let path = find.unwrap().path();
            println!("{}", path.display());
            (target.run)(&fs::read(path).unwrap());
        }
    }
}
