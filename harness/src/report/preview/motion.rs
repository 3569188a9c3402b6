//! A scene's performance, as a function of time.

use std::sync::Arc;

use framegate_core::frame::Frame;

#[derive(Clone)]
pub(crate) struct Motion {
    /// Both are more than 0.
    pub duration_ms: u32,
    pub interval_ms: u32,
    /// Moments worth a button in the player: a name, and a time in milliseconds.
    pub poses: Vec<(String, u32)>,
    draw: Arc<dyn Fn(u32) -> Frame + Send + Sync>,
}

impl Motion {
    /// `draw` takes a time in milliseconds, and is called for any time in any order.
    pub(crate) fn new(
        duration_ms: u32,
        interval_ms: u32,
        draw: impl Fn(u32) -> Frame + Send + Sync + 'static,
    ) -> Self {
        let (duration_ms, interval_ms) = (duration_ms.max(1), interval_ms.max(1));
        Self { duration_ms, interval_ms, poses: Vec::new(), draw: Arc::new(draw) }
    }

    pub(crate) fn with_poses<N: Into<String>>(self, poses: impl IntoIterator<Item = (N, u32)>) -> Self {
        Self { poses: poses.into_iter().map(|(name, at_ms)| (name.into(), at_ms)).collect(), ..self }
    }

    pub(crate) fn frame_at(&self, at_ms: u32) -> Frame {
        (self.draw)(at_ms)
    }
}
