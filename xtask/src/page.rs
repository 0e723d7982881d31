//! A page of timings, which is printed as it grows.

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn line(&mut self, line: impl AsRef<str>) {
        println!("{}", line.as_ref());
        self.0 += &format!("{}\n", line.as_ref());
    }

    pub fn into_text(self) -> String {
        self.0
    }
}
