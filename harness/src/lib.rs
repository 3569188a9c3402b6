//! A golden-frame gate for small displays.
