//! Parsers of file formats. They know nothing of errors, so records, catalogues and scan read a file one way.

pub mod tree;
