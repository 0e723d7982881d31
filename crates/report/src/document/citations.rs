//! Makes links of the citations in a text.

const MARK: &str = "arXiv ";

/// `text`, in which each citation such as `arXiv 1508.05777` is what `link` makes of it and of its
/// address.
pub(super) fn linked(text: &str, link: impl Fn(&str, &str) -> String) -> String {
    let mut parts = text.split(MARK);
    let mut linked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(part.len());
        // A full stop may follow the number.
        let (number, rest) = part.split_at(part[..end].trim_end_matches('.').len());
        linked += &match number {
            "" => MARK.to_owned(),
            _ => link(&format!("{MARK}{number}"), &format!("https://arxiv.org/abs/{number}")),
        };
        linked += rest;
    }
    linked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_citation_is_linked() {
        assert_eq!(
            linked("On arXiv too: arXiv 1508.05777. So.", |text, to| format!("[{text}]({to})")),
            "On arXiv too: [arXiv 1508.05777](https://arxiv.org/abs/1508.05777). So."
        );
    }
}
