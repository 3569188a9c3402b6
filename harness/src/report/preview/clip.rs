//! The frames of a preview and their times, from a scene or from a user's files.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use framegate_core::frame::{Backdrop, Frame, Size};
use framegate_core::picture::Picture;

use crate::project::origin::Origin;
use crate::report::preview::Motion;

/// The player holds every frame in one page.
const MAX_FRAMES: usize = 10_000;
/// For frames that have no delay of their own.
const USUAL_INTERVAL: Duration = Duration::from_millis(40);
/// Browsers stretch a GIF frame that is shorter than this.
const SHORTEST_GIF_DELAY: Duration = Duration::from_millis(20);

/// How long the whole animation is to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Percent(f64),
    Milliseconds(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub interval_ms: Option<u32>,
    pub length: Option<Length>,
}

pub(crate) struct Clip {
    pub title: String,
    pub size: Size,
    /// When each frame starts, and then when the last one ends.
    pub times: Vec<Duration>,
    /// Each pose's name and frame.
    pub poses: Vec<(String, usize)>,
    pub warnings: Vec<String>,
    content: Content,
}

enum Content {
    /// A motion, and the time in it of each frame.
    Sampled(Motion, Vec<u32>),
    Animation(Picture, Origin),
    Stills(Vec<Origin>),
}

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = match text.strip_suffix('%') {
            Some(percent) => {
                percent.trim().parse().ok().filter(|it| (1.0..=1e4).contains(it)).map(Self::Percent)
            }
            None => text.parse().ok().filter(|ms| *ms > 0).map(Self::Milliseconds),
        };
        length.ok_or("expected milliseconds, or a percentage from 1% to 10000%")
    }
}

impl Timing {
    fn scaled(self, natural: Duration) -> Duration {
        match self.length {
            None => natural,
            Some(Length::Milliseconds(ms)) => Duration::from_millis(ms.into()),
            Some(Length::Percent(percent)) => {
                Duration::from_millis((natural.as_secs_f64() * percent * 10.0).round().max(1.0) as u64)
            }
        }
    }

    /// The times of frames that exist already: their delays change, and their number does not.
    fn times(self, delays: impl Iterator<Item = Option<Duration>>) -> Vec<Duration> {
        let interval = self.interval_ms.map(|ms| Duration::from_millis(ms.into()));
        let mut times = vec![Duration::ZERO];
        for delay in delays {
            let delay = interval.or(delay.filter(|delay| !delay.is_zero())).unwrap_or(USUAL_INTERVAL);
            times.push(times[times.len() - 1] + delay);
        }
        let natural = times[times.len() - 1];
        if self.length.is_some() {
            let scale = self.scaled(natural).div_duration_f64(natural);
            times = times.iter().map(|time| time.mul_f64(scale)).collect();
        }
        times
    }
}

impl Clip {
    pub(crate) fn of_motion(title: &str, motion: Motion, timing: Timing) -> Result<Self> {
        let natural_ms = u64::from(motion.duration_ms);
        let length_ms = timing.scaled(Duration::from_millis(natural_ms)).as_millis() as u64;
        let interval_ms = u64::from(timing.interval_ms.unwrap_or(motion.interval_ms));
        let count = length_ms.div_ceil(interval_ms);
        refuse_too_many(title, count as usize)?;
        let sample = |index: u64| ((index * interval_ms * natural_ms + length_ms / 2) / length_ms) as u32;
        let samples: Vec<u32> = (0..count).map(sample).collect();
        let nearest =
            |at_ms: u32| (0..samples.len()).min_by_key(|&index| samples[index].abs_diff(at_ms)).unwrap_or(0);
        let poses = motion.poses.iter().map(|(name, at_ms)| (name.clone(), nearest(*at_ms))).collect();
        let times = (0..=count).map(|index| Duration::from_millis(index * interval_ms)).collect();
        let size = motion.frame_at(0).size();
        let mut clip = Self { poses, ..Self::new(title, size, times, Content::Sampled(motion, samples)) };
        if !length_ms.is_multiple_of(interval_ms) {
            clip.warnings.push(format!(
                "{interval_ms} ms does not divide {length_ms} ms, so the loop does not close: \
                 it runs {} ms over, and stutters at the wrap",
                count * interval_ms - length_ms
            ));
        }
        Ok(clip)
    }

    pub(crate) fn of_picture(title: &str, origin: Origin, timing: Timing) -> Result<Self> {
        let picture = origin.load()?;
        refuse_too_many(title, picture.frame_count())?;
        let delays: Result<Vec<_>, _> =
            picture.frames().map(|timed| timed.map(|timed| timed.delay)).collect();
        let times = timing.times(delays.map_err(|error| origin.blame(error))?.into_iter());
        Ok(Self::new(title, picture.first().size(), times, Content::Animation(picture, origin)))
    }

    pub(crate) fn of_stills(title: &str, stills: Vec<Origin>, timing: Timing) -> Result<Self> {
        refuse_too_many(title, stills.len())?;
        let Some(first) = stills.first() else { bail!("{title}: the folder has no frames") };
        let (size, times) = (first.load()?.first().size(), timing.times(stills.iter().map(|_| None)));
        Ok(Self::new(title, size, times, Content::Stills(stills)))
    }

    fn new(title: &str, size: Size, times: Vec<Duration>, content: Content) -> Self {
        let is_too_quick =
            times.windows(2).any(|frame| frame[1].saturating_sub(frame[0]) < SHORTEST_GIF_DELAY);
        let warning = "browsers slow down GIF frames shorter than 20 ms; the player keeps true time";
        let warnings = is_too_quick.then(|| warning.to_owned()).into_iter().collect();
        Self { title: title.to_owned(), size, times, poses: Vec::new(), warnings, content }
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.times.len() - 1
    }

    pub(crate) fn duration(&self) -> Duration {
        self.times[self.frame_count()]
    }

    /// Every frame over black, as an unlit panel shows it, made one at a time.
    pub(super) fn frames(&self) -> Box<dyn Iterator<Item = Result<Frame>> + '_> {
        let opaque = |frame: &Frame, label: &str| {
            let (size, first) = (frame.size(), self.size);
            ensure!(size == first, "{label}: it is {size}, and the first frame is {first}");
            Ok(frame.over(Backdrop::Black).into_owned())
        };
        match &self.content {
            Content::Sampled(motion, samples) => {
                Box::new(samples.iter().map(|&at_ms| Ok(motion.frame_at(at_ms))))
            }
            Content::Animation(picture, origin) => Box::new(picture.frames().map(move |timed| {
                let frame: Arc<Frame> = timed.map_err(|error| origin.blame(error))?.frame;
                opaque(&frame, origin.label())
            })),
            Content::Stills(stills) => Box::new(stills.iter().map(move |still| {
                let picture = still.load()?;
                ensure!(
                    picture.frame_count() == 1,
                    "{}: it is an animation; preview it alone",
                    still.label()
                );
                opaque(picture.first(), still.label())
            })),
        }
    }
}

fn refuse_too_many(title: &str, count: usize) -> Result<()> {
    ensure!(count <= MAX_FRAMES, "{title}: {count} frames are over a preview's limit of {MAX_FRAMES}");
    Ok(())
}
