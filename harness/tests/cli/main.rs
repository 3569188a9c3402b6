//! The real binary, run in temporary folders. It is one program, since each more would be linked apart.

mod assertion;
mod audit;
mod boots;
mod bundled_art;
mod check;
mod commands;
mod common;
mod compare;
mod example;
mod eye;
mod formats;
mod init;
mod page;
mod perceptual;
mod preview;
mod released;
mod reports;
mod review;
mod serial_log;
mod server;
mod sim;
mod suites;
mod toy_scripts;
mod update;
mod verify;
mod watch;
