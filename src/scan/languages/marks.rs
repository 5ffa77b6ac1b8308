//! The captures that say what a node is to the flow of the code. `docs/scan-languages.md` describes each.

macro_rules! marks {
    ($($mark:ident $capture:literal)*) => {
        #[derive(Clone, Copy)]
        pub enum Mark { $($mark),* }

        const CAPTURES: &[&str] = &[$($capture),*];
    };
}

marks! {
    Annotation "annotation" ArgumentList "argument_list" Arm "arm" Assert "assert" Binary "binary"
    Binding "binding" Block "block" Branch "branch" Catch "catch" Comment "comment" Declaration "declaration"
    Docstring "docstring" Else "else" Heredoc "heredoc" If "if" Invocation "invocation" Jump "jump" Label "label"
    Literal "literal" Namespace "namespace" Package "package" Routine "routine" Sequence "sequence"
    Switch "switch" Throw "throw" Transparent "transparent" Unless "unless" Wrapper "wrapper"
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marks(u64);

impl Marks {
    /// With the marks among `captures` added.
    pub fn with<'c>(self, captures: impl Iterator<Item = &'c str>) -> Self {
        let places = captures.filter_map(|capture| CAPTURES.iter().position(|known| *known == capture));
        Self(places.fold(self.0, |bits, place| bits | 1 << place))
    }

    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u8 != 0
    }
}
