//! Whatever happens to the cache's folder costs at most a rebuild.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use formats::cache::{Cache, Key, Usage};
use tempfile::TempDir;

fn cache(limit: u64) -> (TempDir, Cache) {
    let home = TempDir::new().unwrap();
    let dir = home.path().join("my cache/hipspv");
    (home, Cache { dir, limit })
}

fn files(cache: &Cache) -> Vec<PathBuf> {
    let list = |dir: PathBuf| fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    list(cache.dir.clone()).filter(|path| path.is_dir()).flat_map(list).collect()
}

#[test]
fn an_entry_comes_back_under_its_key_alone_and_is_private() {
    let (_home, cache) = cache(1 << 20);
    cache.store(Key::of(("ab", "c")), b"code").unwrap();
    assert_eq!(cache.load(Key::of(("ab", "c"))).unwrap(), b"code");
    assert_eq!(cache.load(Key::of(("a", "bc"))), None);
    for path in [&cache.dir, &files(&cache)[0]] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn a_damaged_entry_is_absent_until_it_is_stored_again() {
    let (_home, cache) = cache(1 << 20);
    cache.store(Key::of(1), b"another kernel").unwrap();
    let foreign = fs::read(&files(&cache)[0]).unwrap();
    cache.clear().unwrap();

    cache.store(Key::of(2), b"machine code").unwrap();
    let path = &files(&cache)[0];
    let sound = fs::read(path).unwrap();
    let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
    let flipped = (0..sound.len()).map(|at| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat());
    for damaged in cut.chain(flipped).chain([foreign]) {
        fs::write(path, damaged).unwrap();
        assert_eq!(cache.load(Key::of(2)), None);
    }
    cache.store(Key::of(2), b"machine code").unwrap();
    assert_eq!(cache.load(Key::of(2)).unwrap(), b"machine code");
}

#[test]
fn the_size_is_bounded_and_what_is_used_stays() {
    let (_home, cache) = cache(256_000);
    let favourite = Key::of("favourite");
    cache.store(favourite, &[1; 1000]).unwrap();
    let abandoned = files(&cache)[0].with_file_name("draft-of-a-killed-process");
    File::create(&abandoned).unwrap().set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    for number in 0..300 {
        cache.store(Key::of(number), &[0; 1000]).unwrap();
        assert!(cache.load(favourite).is_some() && cache.usage().unwrap().bytes <= cache.limit);
    }
    assert!(!abandoned.exists());
    assert!(cache.store(Key::of("giant"), &[0; 256_000]).is_err());
    assert!(cache.usage().unwrap().bytes > cache.limit / 2);
}

#[test]
fn readers_beside_writers_get_a_whole_entry_or_none() {
    let (_home, cache) = cache(1 << 20);
    let churn = |thread: u8| {
        for round in 0..200 {
            let _ = cache.store(Key::of(round % 3), &[thread; 5000]);
            assert!(cache.load(Key::of(round % 3)).is_none_or(|binary| binary == [binary[0]; 5000]));
            if round % 50 == 0 {
                cache.clear().unwrap();
            }
        }
    };
    thread::scope(|scope| (0..4).for_each(|thread| drop(scope.spawn(move || churn(thread)))));
    assert_eq!(cache.usage().unwrap().files, 3);
}

#[test]
fn a_folder_that_others_can_write_to_is_not_trusted() {
    let (_home, cache) = cache(1 << 20);
    cache.store(Key::of(1), b"code").unwrap();
    fs::set_permissions(&cache.dir, Permissions::from_mode(0o777)).unwrap();
    assert_eq!(cache.load(Key::of(1)), None);
    assert!(cache.store(Key::of(2), b"code").unwrap_err().to_string().contains("other users"));
}

#[test]
fn clearing_spares_the_users_own_files() {
    let (_home, cache) = cache(1 << 20);
    cache.store(Key::of(1), b"code").unwrap();
    let own = [cache.dir.join("notes"), files(&cache)[0].with_file_name("cafe")];
    own.iter().for_each(|path| fs::write(path, "mine").unwrap());
    cache.clear().unwrap();
    assert_eq!(cache.usage().unwrap(), Usage::default());
    assert!(own.iter().all(|path| path.exists()));
}
