//! One module per kind of page or data file. Each lists its artifacts and builds the views that its
//! templates print. A view is plain data: no template looks into the site or spells an address.

mod code_facts;
pub mod crawlers;
pub mod dataset;
pub mod error;
mod error_history;
mod error_relations;
mod error_sections;
mod error_view;
mod excerpt;
pub mod family;
mod file_links;
pub mod home;
mod issue_links;
mod layout;
pub mod library;
mod listing;
mod mentions;
mod message;
mod most_reported;
pub mod own;
mod pager;
pub mod redirect;
pub mod search;
mod structured_data;
pub mod tag;
