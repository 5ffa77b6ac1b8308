//! Reads the name of a tag, such as `v1.2.3`, `python-v0.21.0`, `curl-8_1_0` or `@acme/core@2.0.0-rc.1`.

/// What may follow the version of a full release.
const RELEASE_SUFFIXES: [&str; 6] = ["", "final", "release", "ga", "stable", "incubating"];

/// From the most like a release to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Version,
    /// One number alone, as in `r150`.
    Number,
    PreRelease,
    Other,
}

impl Kind {
    pub fn is_release(self) -> bool {
        self <= Self::Number
    }
}

#[derive(Debug)]
pub struct TagName {
    pub kind: Kind,
    /// What stands before the version, in lower case and without a `v`.
    pub series: String,
    pub version: Vec<u64>,
    /// The name of its release: the version, with dots.
    pub release: String,
}

impl TagName {
    pub fn parse(tag: &str) -> Self {
        // In `urllib3_1_2` and `log4j-2.3` the first digit is part of the name, and in `go1.21` it is not.
        let starts = tag.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
        let starts = starts.filter(|&at| !tag[..at].ends_with(|c: char| c.is_ascii_digit()));
        let rank = |&at: &usize| {
            let is_in_word = without_v(&tag[..at]).ends_with(char::is_alphabetic);
            let is_dotted = tag[at..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
            (numbers(&tag[at..]).0.len() < 2, is_in_word && !is_dotted)
        };
        let Some(at) = starts.min_by_key(rank) else { return Self::other(tag) };
        let (parts, rest) = numbers(&tag[at..]);
        let Ok(version) = parts.iter().map(|part| part.parse()).collect() else { return Self::other(tag) };
        let suffix = rest.split('+').next().unwrap_or("").trim_start_matches(['-', '.', '_']).to_lowercase();
        let series = without_v(&tag[..at]).trim_end_matches(['-', '_', '/', '@', '.']).to_lowercase();
        let (kind, release) = match (RELEASE_SUFFIXES.contains(&&*suffix), parts.len()) {
            (true, 1) if super::is_general(&series) => (Kind::Number, parts.join(".")),
            (_, 1) => return Self::other(tag),
            (true, _) => (Kind::Version, parts.join(".")),
            (false, _) => (Kind::PreRelease, parts.join(".") + rest),
        };
        Self { kind, series, version, release }
    }

    fn other(tag: &str) -> Self {
        Self { kind: Kind::Other, series: String::new(), version: Vec::new(), release: tag.to_owned() }
    }
}

fn without_v(prefix: &str) -> &str {
    prefix.strip_suffix(['v', 'V']).filter(|rest| !rest.ends_with(char::is_alphabetic)).unwrap_or(prefix)
}

/// The numbers with which `text` starts, between dots or underscores, and the text after them.
fn numbers(text: &str) -> (Vec<&str>, &str) {
    let (mut parts, mut rest) = (Vec::new(), text);
    loop {
        let (part, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        parts.push(part);
        match after.strip_prefix(['.', '_']).filter(|next| next.starts_with(|c: char| c.is_ascii_digit())) {
            Some(next) => rest = next,
            None => return (parts, after),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_its_series_and_its_release() {
        for (tag, kind, series, release) in [
            ("v1.2.3", Kind::Version, "", "1.2.3"),
            ("1.2", Kind::Version, "", "1.2"),
            ("python-v0.21.0", Kind::Version, "python", "0.21.0"),
            ("curl-8_1_0", Kind::Version, "curl", "8.1.0"),
            ("urllib3_1_2", Kind::Version, "urllib3", "1.2"),
            ("log4j-2.3", Kind::Version, "log4j", "2.3"),
            ("go1.21.0", Kind::Version, "go", "1.21.0"),
            ("@acme/core@2.0.0", Kind::Version, "@acme/core", "2.0.0"),
            ("netty-4.1.9.Final", Kind::Version, "netty", "4.1.9"),
            ("2024.01.05+build7", Kind::Version, "", "2024.01.05"),
            ("r150", Kind::Number, "r", "150"),
            ("v1.0.0-rc.1", Kind::PreRelease, "", "1.0.0-rc.1"),
            ("2.0b1", Kind::PreRelease, "", "2.0b1"),
            ("before-issue-12", Kind::Other, "", "before-issue-12"),
        ] {
            let name = TagName::parse(tag);
            assert_eq!((name.kind, &*name.series, &*name.release), (kind, series, release), "{tag}");
        }
    }
}
