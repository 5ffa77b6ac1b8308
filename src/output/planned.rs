//! The files that the output folder is to hold.

use rayon::slice::ParallelSliceMut;

use super::plan;
use super::problem::OutputProblem;
use crate::diagnostic::Failure;

/// The files of the new site, sorted.
pub struct Planned<'a>(pub Vec<&'a str>);

impl<'a> Planned<'a> {
    pub fn new(mut paths: Vec<&'a str>) -> Result<Self, Failure> {
        paths.par_sort_unstable();
        paths.dedup();
        refuse_files_for_folders(&paths).map(|()| Self(paths))
    }

    pub fn folder_count(&self) -> usize {
        let mut previous = "";
        let new_folders = self.0.iter().map(|path| {
            let is_new =
                |folder: &&str| !previous.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
            let count = plan::folders_above(path).take_while(is_new).count();
            previous = path;
            count
        });
        new_folders.sum()
    }
}

/// A static file may have the name of one of the site's folders.
fn refuse_files_for_folders(planned: &[&str]) -> Result<(), Failure> {
    let is_also_a_folder = |&(index, path): &(usize, &&str)| {
        let mut rests = planned[index + 1..].iter().map_while(|other| other.strip_prefix(path));
        rests.any(|rest| rest.starts_with('/'))
    };
    planned.iter().enumerate().find(is_also_a_folder).map_or(Ok(()), |(_, path)| {
        let problem = OutputProblem::InTheWay { path: path.into() };
        Err(problem
            .failure("the site needs that name for a file and for a folder; rename it in `static_dir`"))
    })
}
