//! Discarding is for the whole process and for good, so it has a process of its own.

use std::fs;

use moore_files::{Cause, NewFile, discard_drafts};

#[test]
fn nothing_is_left_made_or_replaced_once_drafts_are_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    NewFile::create(&kept).unwrap().write("earlier").unwrap();
    let live = [&kept, &folder.path().join("new")].map(|path| NewFile::create(path).unwrap());
    let files = || fs::read_dir(&folder).unwrap().count();
    assert_eq!(files(), 3);

    discard_drafts();
    assert_eq!(files(), 1);
    for file in live {
        assert!(matches!(file.write("later").unwrap_err().cause(), Cause::Discarded));
    }
    assert!(matches!(NewFile::create(&kept).unwrap_err().cause(), Cause::Discarded));
    assert_eq!(files(), 1);
    assert_eq!(fs::read_to_string(&kept).unwrap(), "earlier");
}
