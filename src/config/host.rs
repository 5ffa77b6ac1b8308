//! The limits of the hosts that a site may be published on.

const GB: u64 = 1_000_000_000;
const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    #[default]
    GitHubPages,
    CloudflarePages,
    GitLabPages,
    Unlimited,
}

/// The size of a built site.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub files: u64,
    pub folders: u64,
    pub bytes: u64,
    pub largest_file: u64,
}

impl Size {
    pub fn add_file(&mut self, bytes: u64) {
        self.add(Self { files: 1, folders: 0, bytes, largest_file: bytes });
    }

    pub fn add(&mut self, other: Self) {
        self.files += other.files;
        self.folders += other.folders;
        self.bytes += other.bytes;
        self.largest_file = self.largest_file.max(other.largest_file);
    }
}

/// A limit that a site is near or past.
pub struct LimitUsage {
    pub host: &'static str,
    pub limit: &'static str,
    pub percent: u64,
}

impl Host {
    pub const EXPECTED: &str = "`github-pages`, `cloudflare-pages`, `gitlab-pages` or `none`";

    pub fn parse(text: &str) -> Option<Self> {
        match text.to_lowercase().as_str() {
            "github-pages" => Some(Self::GitHubPages),
            "cloudflare-pages" => Some(Self::CloudflarePages),
            "gitlab-pages" => Some(Self::GitLabPages),
            "none" => Some(Self::Unlimited),
            _ => None,
        }
    }

    /// The limits of which the site takes 80% or more.
    pub fn near_limits(self, size: Size) -> Vec<LimitUsage> {
        let (host, limits) = match self {
            Self::GitHubPages => ("GitHub Pages", vec![("1 GB", size.bytes, GB)]),
            Self::CloudflarePages => (
                "Cloudflare Pages",
                vec![("20,000 files", size.files, 20_000), ("25 MiB a file", size.largest_file, 25 * MIB)],
            ),
            Self::GitLabPages => (
                "GitLab Pages",
                vec![
                    ("1 GB", size.bytes, GB),
                    ("200,000 files and folders", size.files + size.folders, 200_000),
                ],
            ),
            Self::Unlimited => return Vec::new(),
        };
        let near_limits = limits.into_iter().map(|(limit, used, most)| LimitUsage {
            host,
            limit,
            percent: used * 100 / most,
        });
        near_limits.filter(|usage| usage.percent >= 80).collect()
    }
}
