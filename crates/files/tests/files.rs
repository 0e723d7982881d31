//! What is on the disk after a file is written, or refused.
#![cfg(unix)]

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::{
        fd::AsRawFd,
        unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink},
    },
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use moore_files::{Cause, FileError, NewFile, read_text, refuse_overwrite};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, mode: u32) -> PathBuf {
        fs::write(self.at(name), "earlier").unwrap();
        fs::set_permissions(self.at(name), Permissions::from_mode(mode)).unwrap();
        self.at(name)
    }

    fn link(&self, name: &str, target: &str) -> PathBuf {
        symlink(target, self.at(name)).unwrap();
        self.at(name)
    }

    fn pipe(&self, name: &str) -> PathBuf {
        assert!(Command::new("mkfifo").arg(self.at(name)).status().unwrap().success());
        self.at(name)
    }

    fn drafts(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == "moore-nim-draft")).collect()
    }
}

fn write(path: &Path) -> Result<(), FileError> {
    NewFile::create(path)?.write("later")
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

#[test]
fn a_failed_write_leaves_the_earlier_file_and_no_draft() {
    let folder = Folder::new();
    let path = folder.file("a", 0o644);
    let failed = NewFile::create(&path).unwrap().finish(|out| -> io::Result<()> {
        out.write_all(b"half")?;
        out.flush()?;
        Err(io::Error::other("no more"))
    });
    assert_eq!(failed.unwrap_err().to_string(), "no more");
    assert_eq!(text(&path), "earlier");
    assert!(folder.drafts().is_empty());
}

#[test]
fn the_mode_is_kept_and_the_draft_has_no_more() {
    for kept in [0o600, 0o640, 0o666, 0o755] {
        let folder = Folder::new();
        let path = folder.file("a", kept);
        let file = NewFile::create(&path).unwrap();
        assert_eq!(mode(&folder.drafts()[0]) & !kept, 0);
        file.write("later").unwrap();
        assert_eq!((mode(&path), &text(&path)[..]), (kept, "later"));
    }
    let folder = Folder::new();
    write(&folder.at("new")).unwrap();
    fs::write(folder.at("plain"), "").unwrap();
    assert_eq!(mode(&folder.at("new")), mode(&folder.at("plain")));
}

#[test]
fn the_owner_and_the_group_are_kept() {
    let folder = Folder::new();
    let path = folder.file("a", 0o660);
    // Only root can give a file away. For others, the owner to keep is themselves.
    chown(&path, Some(1234), Some(5678)).ok();
    let owners = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owners();
    write(&path).unwrap();
    assert_eq!(owners(), before);
}

#[test]
fn a_read_only_file_is_refused_even_if_it_becomes_so_meanwhile() {
    let folder = Folder::new();
    let begun = NewFile::create(&folder.at("a")).unwrap();
    let path = folder.file("a", 0o444);
    for result in [write(&path), write(&folder.link("link", "a")), begun.write("later")] {
        assert!(matches!(result.unwrap_err().cause(), Cause::ReadOnly));
    }
    assert_eq!(text(&path), "earlier");
    assert!(folder.drafts().is_empty());
}

#[test]
fn links_are_kept_and_their_target_is_written() {
    let folder = Folder::new();
    fs::create_dir(folder.at("inner")).unwrap();
    let links = [folder.link("first", "inner/second"), folder.link("inner/second", "../target")];
    for contents in ["dangling", "existing"] {
        NewFile::create(&links[0]).unwrap().write(contents).unwrap();
        assert_eq!(text(&folder.at("target")), contents);
        assert!(links.iter().all(|link| link.is_symlink()));
    }
}

#[test]
fn another_hard_link_keeps_the_earlier_contents() {
    let folder = Folder::new();
    let path = folder.file("a", 0o644);
    fs::hard_link(&path, folder.at("backup")).unwrap();
    write(&path).unwrap();
    assert_eq!([text(&path), text(&folder.at("backup"))], ["later", "earlier"]);
}

#[test]
fn a_pipe_is_written_in_place_and_read_with_one_open() {
    let folder = Folder::new();
    let pipe = folder.pipe("pipe");
    thread::scope(|scope| {
        scope.spawn(|| write(&pipe).unwrap());
        assert_eq!(read_text(&pipe, 100).unwrap(), "later");
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn what_cannot_be_a_file_is_refused_at_once() {
    let folder = Folder::new();
    let own = File::create(folder.at("own")).unwrap();
    fs::create_dir(folder.at("inner")).unwrap();
    for (path, message) in [
        (folder.at("inner"), "names a folder"),
        (folder.at("new/"), "names a folder"),
        (folder.at("own/."), "names a folder"),
        (folder.link("slash", "new/"), "names a folder"),
        (folder.at("missing/a"), "there is no folder"),
        (folder.at("own/a"), "there is no folder"),
        (folder.link("circle", "circle"), "in a circle"),
        (folder.at(&"a".repeat(300)), "too long"),
        (format!("/dev/fd/{}", own.as_raw_fd()).into(), "not started with that descriptor"),
    ] {
        let error = NewFile::create(&path).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(path.to_str().unwrap()), "{error}");
    }
}

#[test]
fn the_longest_names_can_be_written() {
    let folder = Folder::new();
    for name in ["a".repeat(255), "日".repeat(85)] {
        write(&folder.at(&name)).unwrap();
        assert_eq!(text(&folder.at(&name)), "later");
    }
}

#[test]
fn an_abandoned_draft_is_removed_and_a_live_one_is_not() {
    let folder = Folder::new();
    let live = NewFile::create(&folder.at("a")).unwrap();
    let abandoned = folder.file(".a.killed.moore-nim-draft", 0o600);
    write(&folder.at("a")).unwrap();
    assert!(!abandoned.exists());
    live.write("last").unwrap();
    assert_eq!(text(&folder.at("a")), "last");
}

#[test]
fn a_file_larger_than_its_disk_is_refused() {
    let folder = Folder::new();
    let file = NewFile::create(&folder.at("a")).unwrap();
    file.check_room(1).unwrap();
    assert!(matches!(file.check_room(u64::MAX).unwrap_err().cause(), Cause::NoRoom { .. }));
    NewFile::create(Path::new("/dev/null")).unwrap().check_room(u64::MAX).unwrap();
}

#[test]
fn no_spelling_hides_that_two_paths_are_one_file() {
    let folder = Folder::new();
    let input = folder.file("a", 0o644);
    let pipe = folder.pipe("pipe");
    fs::hard_link(&input, folder.at("hard")).unwrap();
    folder.link("here", ".");
    for (first, second, is_refused) in [
        (folder.at("./a"), input.clone(), true),
        (folder.at("hard"), input.clone(), true),
        (folder.link("soft", "a"), input.clone(), true),
        (folder.at("here/new"), folder.at("new"), true),
        (folder.link("dangling", "new"), folder.at("new"), true),
        (folder.file("b", 0o644), input.clone(), false),
        (folder.at("new"), folder.at("other"), false),
        (pipe.clone(), input.clone(), false),
        (pipe.clone(), pipe, false),
        ("/dev/null".into(), "/dev/null".into(), false),
    ] {
        assert_eq!(refuse_overwrite(&first, &[&second]).is_err(), is_refused, "{first:?}");
        assert_eq!(refuse_overwrite(&second, &[&first]).is_err(), is_refused, "{first:?}");
    }
}

#[test]
fn text_is_read_up_to_its_limit_and_never_cut_short() {
    let folder = Folder::new();
    let path = folder.at("a");
    let utf16: Vec<u8> = "\u{feff}a rule for é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["a rule for é".as_bytes(), "\u{feff}a rule for é".as_bytes(), &utf16] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(read_text(&path, bytes.len() as u64).unwrap(), "a rule for é");
        assert!(read_text(&path, bytes.len() as u64 - 1).unwrap_err().is_limit());
    }
    assert!(read_text(Path::new("/dev/zero"), 1000).unwrap_err().is_limit());
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_extended_attributes() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = folder.path().join("rule.txt");
    std::fs::write(&path, "old").unwrap();
    setxattr(&path, "user.note", b"mine", XattrFlags::empty()).unwrap();
    NewFile::create(&path).unwrap().write("new").unwrap();
    let mut note = [0_u8; 4];
    getxattr(&path, "user.note", &mut note[..]).unwrap();
    assert_eq!(&note, b"mine");
}
