//! What `init` needs to know of the git repository around a project. It works without git, and where
//! there is no repository yet the project's folder is taken for the root of a future one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::repo::git;

pub struct Repository {
    pub root: PathBuf,
    pub exists: bool,
    /// From the root. Those that git ignores are left out.
    pub files: Vec<String>,
}

/// A workflow that the repository already has.
pub struct ExistingWorkflow {
    pub path: PathBuf,
    pub text: String,
}

impl Repository {
    /// `project` must be canonical.
    pub fn around(project: &Path) -> Self {
        // In a linked work tree or a submodule, `.git` is a file.
        let root = project.ancestors().find(|folder| folder.join(".git").exists());
        let files = root.map(|root| git::files(root, ".")).unwrap_or_default();
        Self { root: root.unwrap_or(project).to_owned(), exists: root.is_some(), files }
    }

    pub fn workflows_folder(&self) -> PathBuf {
        self.root.join(".github").join("workflows")
    }

    /// In the order of their names.
    pub fn workflows(&self) -> Vec<ExistingWorkflow> {
        let entries = fs::read_dir(self.workflows_folder()).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.is_file() && path.extension().is_some_and(|e| e == "yml" || e == "yaml"));
        paths.sort();
        let read = |path: PathBuf| {
            let text = String::from_utf8_lossy(&fs::read(&path).ok()?).into_owned();
            Some(ExistingWorkflow { path, text })
        };
        paths.into_iter().filter_map(read).collect()
    }

    /// The default branch, or every likely one where the remote has not told: a new repository's branch
    /// is often renamed before the first push. The workflow itself deploys only from the true one.
    pub fn default_branches(&self) -> Vec<String> {
        if let Some(branch) = self.branch_behind("refs/remotes/origin/HEAD", "refs/remotes/origin/") {
            return vec![branch];
        }
        let mut branches = vec!["main".to_owned(), "master".to_owned()];
        let current = self.branch_behind("HEAD", "refs/heads/");
        branches.extend(current.filter(|branch| !branches.contains(branch)));
        branches
    }

    /// What publishes a Pages site without a workflow that says so: a script, or else something that is only known
    /// by its branch.
    pub fn pages_publisher(&self) -> Option<String> {
        let commands = ["-e", "mkdocs gh-deploy", "-e", "mike deploy", "-e", "gh-pages -d"];
        let grep =
            [&["grep", "-lzIF"][..], &commands, &["--", ":!*.md", ":!*.rst", ":!.github/workflows"]].concat();
        let script =
            git::text(&self.root, &grep).and_then(|files| Some(files.split_once('\0')?.0.to_owned()));
        script.or_else(|| {
            let branches =
                git::text(&self.root, &["for-each-ref", "refs/heads/gh-pages", "refs/remotes/*/gh-pages"])?;
            (!branches.is_empty()).then(|| "the branch gh-pages".to_owned())
        })
    }

    fn branch_behind(&self, reference: &str, prefix: &str) -> Option<String> {
        let target = git::text(&self.root, &["symbolic-ref", reference])?;
        target.trim_end().strip_prefix(prefix).map(str::to_owned)
    }
}

impl ExistingWorkflow {
    /// The lines, without their indentation and comments.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim).filter(|line| !line.starts_with('#'))
    }

    pub fn deploys_to_pages(&self) -> bool {
        // GitHub's own way and its permission, then the actions and tools that push a Pages branch.
        const SIGNS: [&str; 8] = [
            "actions/deploy-pages",
            "pages: write",
            "github-pages",
            "gh-pages",
            "gh-deploy",
            "ghp-import",
            "mike deploy",
            "docusaurus deploy",
        ];
        // A filter or a condition names the Pages branch only to run on it, or to leave it out.
        let is_filter = |line: &str| {
            ["branches:", "branches-ignore:", "if:"].iter().any(|key| line.starts_with(key))
                || line.trim_matches(['-', ' ', '"', '\'', '!']) == "gh-pages"
        };
        let code = self.lines().map(|line| line.split(" #").next().unwrap_or(line).to_lowercase());
        code.filter(|line| !is_filter(line)).any(|line| SIGNS.iter().any(|sign| line.contains(sign)))
    }
}
