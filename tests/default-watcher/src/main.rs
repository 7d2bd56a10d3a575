//! Saves a file of a folder again and again, and prints the microseconds until its asset has changed.
//! The asset is the file's bytes alone, and it is looked at every millisecond.

use std::{
    env, fs, io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetPlugin, AssetServer, Assets, Handle, LoadContext, io::Reader,
};
use bevy_reflect::TypePath;

#[derive(Asset, TypePath)]
struct Bytes(Vec<u8>);

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = Bytes;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Bytes> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Bytes(bytes))
    }
}

fn main() -> io::Result<()> {
    let [folder, file] = [1, 2].map(|at| env::args().nth(at).unwrap_or_default());
    let path = Path::new(&folder).join(&file);
    let plugin = AssetPlugin { file_path: folder, ..AssetPlugin::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), plugin))
        .init_asset::<Bytes>()
        .register_asset_loader(Loader);
    let handle: Handle<Bytes> = app.world().resource::<AssetServer>().load(file);
    let mut wait_for = |bytes: &[u8]| loop {
        app.update();
        let loaded = app.world().resource::<Assets<Bytes>>().get(&handle);
        if loaded.is_some_and(|loaded| loaded.0 == bytes) {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    };
    let original = fs::read(&path)?;
    wait_for(&original);
    for count in (0..40_u64).rev() {
        // Well after the last, and at a different point of the watcher's own rhythm each time.
        thread::sleep(Duration::from_millis(400 + count * 37 % 100));
        let bytes = [&original[..], &vec![b'\n'; count as usize]].concat();
        let start = Instant::now();
        fs::write(&path, &bytes)?;
        wait_for(&bytes);
        println!("{}", start.elapsed().as_micros());
    }
    Ok(())
}
