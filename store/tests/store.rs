//! What a kill, a failed write, a second process or a mistyped path can do to files.

use std::{fs, io, path::Path};

use outflank_store::journal::{Framing, Reader, Writer};
use outflank_store::{Digest, Fingerprint, Lock, check_output, remove_drafts, replace};
use serde_json::{Value, json};

fn file_count(dir: &Path) -> usize {
    fs::read_dir(dir).unwrap().count()
}

#[test]
fn a_failed_replacement_leaves_the_old_file_and_no_draft() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("n".repeat(250));
    replace(&path, |out| out.write_all(b"old")).unwrap();
    let fail = |out: &mut dyn io::Write| {
        out.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    };
    assert!(replace(&path, fail).is_err());
    assert_eq!((fs::read(&path).unwrap(), file_count(dir.path())), (b"old".into(), 1));
}

/// Windows allows this only on file systems with POSIX renames, which Wine lacks.
#[cfg(unix)]
#[test]
fn a_reader_keeps_the_old_contents_and_does_not_block_a_replacement() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a");
    fs::write(&path, "old").unwrap();
    let reader = fs::File::open(&path).unwrap();
    replace(&path, |out| out.write_all(b"new")).unwrap();
    assert_eq!(io::read_to_string(reader).unwrap(), "old");
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn only_the_drafts_of_the_named_file_are_removed() {
    let dir = tempfile::tempdir().unwrap();
    let (path, other) = (dir.path().join("a"), dir.path().join("b"));
    fs::write(dir.path().join("a.draft"), "the user's").unwrap();
    let _ = replace(&path, |_| {
        remove_drafts(&other);
        assert_eq!(file_count(dir.path()), 2);
        remove_drafts(&path);
        Ok(())
    });
    assert!(!path.exists() && dir.path().join("a.draft").exists());
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_survive_a_replacement() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let dir = tempfile::tempdir().unwrap();
    let (link, target) = (dir.path().join("link"), dir.path().join("target"));
    symlink("target", &link).unwrap();
    replace(&link, |out| out.write_all(b"first")).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, |out| out.write_all(b"second")).unwrap();
    assert!(link.is_symlink() && fs::read(&target).unwrap() == b"second");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    let pipe = dir.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    check_output(&pipe, [&pipe], |_| false).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| replace(&pipe, |out| out.write_all(b"through")).unwrap());
        assert_eq!(fs::read(&pipe).unwrap(), b"through");
    });
    assert!(!pipe.is_file());
}

#[test]
fn an_output_is_refused_with_its_reason() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name: &str| dir.path().join(name);
    for (name, text) in [("in", "OURS"), ("old", "OURS"), ("theirs", "mine"), ("empty", "")] {
        fs::write(path(name), text).unwrap();
    }
    fs::hard_link(path("in"), path("alias")).unwrap();
    fs::write(path("fixed"), "OURS").unwrap();
    let mut permissions = fs::metadata(path("fixed")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path("fixed"), permissions).unwrap();

    let check = |name| check_output(&path(name), [path("f5d6"), path("in")], |it| it == b"OURS");
    for name in ["old", "empty", "new"] {
        check(name).unwrap();
    }
    for (name, reason) in [
        ("in", "also an input"),
        ("alias", "also an input"),
        ("theirs", "did not make it"),
        ("fixed", "read-only"),
        ("missing/new", "no such folder"),
        ("new/", "a folder"),
        (".", "a folder"),
    ] {
        let message = format!("{:?}", check(name).unwrap_err());
        assert!(message.contains(reason), "{name}: {message}");
    }
    assert_eq!(file_count(dir.path()), 6);
}

#[test]
fn a_lock_has_one_holder_and_leaves_an_existing_file_whole() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("job.lock");
    fs::write(&path, "the user's").unwrap();
    let first = Lock::acquire(&path).unwrap();
    assert!(Lock::try_acquire(&path).unwrap().is_none());
    drop(first);
    drop(Lock::acquire(&path).unwrap());
    assert_eq!(fs::read(&path).unwrap(), b"the user's");
}

/// Reads what is there, and appends the rest of the numbers below 3.
fn resume(path: &Path, framing: Framing) {
    let (mut length, mut next) = (0, 0);
    if let Some((mut reader, header)) = Reader::open::<Value>(path, framing).unwrap() {
        assert_eq!(header["name"], "count");
        while let Some(number) = reader.read::<u32>().unwrap() {
            assert_eq!(number, next);
            next += 1;
        }
        length = reader.offset();
    }
    let mut writer = Writer::resume(path, framing, length, &json!({"name": "count"})).unwrap();
    (next..3).for_each(|number| writer.append(&number).unwrap());
}

#[test]
fn a_journal_that_is_cut_anywhere_resumes_to_the_same_file() {
    for framing in [Framing::Checksummed, Framing::Plain] {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("a.jsonl");
        resume(&path, framing);
        let whole = fs::read(&path).unwrap();
        for length in 0..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            resume(&path, framing);
            assert_eq!(fs::read(&path).unwrap(), whole, "{framing:?} at {length}");
        }
    }
}

#[test]
fn a_damaged_newer_or_foreign_journal_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a.jsonl");
    for (text, reason) in [
        ("{\"format\":1}\n[1,{}]\n", "line 2 is damaged"),
        ("{\"format\":2}\n", "format 2"),
        ("notes with no line end", "not a journal"),
    ] {
        fs::write(&path, text).unwrap();
        let message = Reader::open::<Value>(&path, Framing::Checksummed).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_fingerprint_names_each_difference() {
    let job = |depth: u32, weights: &[u8], wld| {
        let job = Fingerprint::default().with("--depth", depth).with_flag("--wld", wld);
        job.with("--eval", Digest::of(weights)).with("--seed", 1)
    };
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("job.jsonl");
    job(4, b"a", false).save_or_check(&path).unwrap();
    let message = job(6, b"b", true).save_or_check(&path).unwrap_err().to_string();
    let differences = "--depth was 4, and is now 6; the contents of --eval differ; \
        --wld was not given, and is now given";
    assert!(message.ends_with(differences), "{message}");
    job(4, b"a", false).save_or_check(&path).unwrap();
    // The published XXH64 of nothing. Stored fingerprints depend on the function.
    assert_eq!(Digest::of(b"").value(), 0xef46_db37_51d8_e999);
}
