//! The reference engine that draws the art of framegate's characters.
