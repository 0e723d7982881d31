//! Files that are computed. The same list is either written or checked.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use moore_files::NewFile;
use similar::TextDiff;

#[derive(Default)]
pub struct Generated(Vec<(String, Vec<u8>)>);

impl Generated {
    pub fn file(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.push((path.to_owned(), contents.into()));
    }

    /// A page written by people, with each `<!-- generated: NAME -->` section filled in afresh.
    pub fn sections(&mut self, root: &Path, path: &str, sections: &[(&str, String)]) -> Result<()> {
        let mut page = fs::read_to_string(root.join(path))?.replace("\r\n", "\n");
        for (name, text) in sections {
            let opening = format!("<!-- generated: {name} -->\n");
            let closing = "<!-- end -->";
            let (before, rest) =
                page.split_once(&opening).with_context(|| format!("{path} lacks {opening}"))?;
            let (_, after) =
                rest.split_once(closing).with_context(|| format!("{path} lacks {closing}"))?;
            page = format!("{before}{opening}{text}{closing}{after}");
        }
        self.file(path, page);
        Ok(())
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        for (path, contents) in self.stale(root) {
            let target = root.join(path);
            fs::create_dir_all(target.parent().unwrap_or(root))?;
            NewFile::create(&target)?.write(contents)?;
            eprintln!("rewrote {path}");
        }
        Ok(())
    }

    /// Fails with a diff if a file is stale, and names the `task` that would rewrite it.
    pub fn check(&self, root: &Path, task: &str) -> Result<()> {
        let mut report = String::new();
        for (path, contents) in self.stale(root) {
            let found = fs::read(root.join(path)).unwrap_or_default();
            report += &match (str::from_utf8(&found), str::from_utf8(contents)) {
                (Ok(found), Ok(computed)) => TextDiff::from_lines(found, computed)
                    .unified_diff()
                    .header(path, "computed")
                    .to_string(),
                _ => format!("{path} differs\n"),
            };
        }
        ensure!(report.is_empty(), "{report}\nGenerated files are stale. Run `{task}`.");
        Ok(())
    }

    fn stale(&self, root: &Path) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.0.iter().filter(move |(path, contents)| {
            fs::read(root.join(path)).ok().as_ref() != Some(contents)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_section_fails_the_check_with_a_diff_until_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let page = "Kept.\n<!-- generated: count -->\n363\n<!-- end -->\n";
        fs::write(root.join("page.md"), page).unwrap();
        let mut generated = Generated::default();
        generated.sections(root, "page.md", &[("count", "364\n".to_owned())]).unwrap();
        assert!(generated.check(root, "it").unwrap_err().to_string().contains("-363\n+364"));
        assert_eq!(fs::read_to_string(root.join("page.md")).unwrap(), page);
        generated.write(root).unwrap();
        generated.check(root, "it").unwrap();
        assert_eq!(fs::read_to_string(root.join("page.md")).unwrap(), page.replace("363", "364"));
    }
}
