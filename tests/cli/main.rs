//! Behaviour, tested through the real command. One module per feature.

mod address_properties;
mod catalogue_docs;
mod catalogue_facts;
mod catalogue_markdown;
mod catalogue_rst;
mod catalogue_sheets;
mod catalogues;
mod check;
mod completions;
mod config;
mod customization;
mod diagnostics;
mod encodings;
mod error_page;
mod families;
mod fields;
mod forges;
mod forms;
mod harness;
mod highlighting;
mod identity;
mod init;
mod issues;
mod joined;
mod layers;
mod limits;
mod line_ends;
mod links;
mod lists;
mod lookup;
mod machine_files;
mod markdown;
mod output_folder;
mod own_reference;
mod pins;
mod prose;
mod releases;
#[cfg(feature = "scan")]
mod scan;
#[cfg(feature = "serve")]
mod serve;
mod todo;
mod visibility;
