//! Telling the boots of a log apart, so that an earlier one does not stand in for the last.

use std::collections::BTreeMap;
use std::mem;

use super::record::MARKER;
use crate::picture::text::{MAX_PREFIX_BYTES, uptime_ms};

/// What a chip or its runtime prints as it starts. The first is for any other firmware to print.
const BANNERS: [&str; 11] = [
    "framegate: boot",
    "rst:0x",
    "rst cause:",
    "ESP-ROM:",
    "ets Jun  8 2016",
    "ets Jul 29 2019",
    "2nd stage bootloader",
    "*** Booting ",
    "MPY: soft reboot",
    "U-Boot 20",
    "Booting Linux",
];
/// Reasons for a reset after which an ESP chip goes on with what it was doing.
const WAKINGS: [&str; 3] = ["(DEEPSLEEP", "(DSLEEP", "(SLEEP_WAKEUP"];
/// What a chip or its runtime prints as it dies.
const CRASHES: [&str; 12] = [
    "Guru Meditation",
    "abort() was called",
    "assert failed:",
    "***ERROR*** A stack overflow",
    "Brownout detector was triggered",
    "Soft WDT reset",
    "CUT HERE FOR EXCEPTION DECODER",
    "panicked at",
    "= PANIC =",
    "*** PANIC ***",
    "ZEPHYR FATAL ERROR",
    "HardFault",
];

/// Frames that only an earlier boot sent.
#[derive(Debug, PartialEq)]
pub struct LeftBehind {
    /// At least one, in order.
    pub names: Vec<String>,
    /// Where the last boot starts.
    pub line: usize,
    pub evidence: Evidence,
}

/// How sure it is that the last boot fell short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    /// It crashed at this line.
    Crashed(usize),
    /// It began to send the same frames again, and stopped.
    Stopped,
    /// The first frame comes again, and nothing says whether the device restarted.
    Repeated,
    /// It sent no frames, or other ones, as a device does that restarts on purpose.
    DidOtherwise,
}

impl LeftBehind {
    /// Whether no run that went well gives such a log.
    pub fn is_certain(&self) -> bool {
        matches!(self.evidence, Evidence::Crashed(_) | Evidence::Stopped)
    }

    /// Why a frame of `names` is in doubt.
    pub fn explain(&self) -> String {
        let line = self.line;
        match self.evidence {
            Evidence::Crashed(at) => {
                format!("only an earlier boot sent it; the last one, from line {line}, crashed at line {at}")
            }
            Evidence::Stopped => {
                format!("only an earlier boot sent it; the last one, from line {line}, stops short")
            }
            Evidence::Repeated => format!(
                "the frames start again at line {line} and stop short; if the device did not restart there, \
                 have it print `{}` once as it starts",
                BANNERS[0]
            ),
            Evidence::DidOtherwise => {
                format!("sent before the device restarted at line {line}, and not after")
            }
        }
    }
}

/// Where the frames start, or start again.
#[derive(Clone, Copy, Default)]
struct Start {
    line: usize,
    /// How many frames came before it.
    frames: usize,
}

#[derive(Default)]
pub(super) struct Boots {
    /// For each name, how many frames came before its last copy.
    last_sent: BTreeMap<String, usize>,
    frames: usize,
    /// The last boot that sent a frame.
    boot: Start,
    first_name: String,
    /// Where `first_name` last came. If that is after `boot`, it may be a restart that left no trace.
    round: Start,
    has_new_name: bool,
    crashed_at: Option<usize>,
    has_banner: bool,
    /// The first banner since the last frame, and a crash after it.
    restart: Option<(usize, Option<usize>)>,
    is_waking: bool,
    uptime_ms: Option<u64>,
}

impl Boots {
    pub(super) fn read_line(&mut self, line: usize, text: &str) {
        // A case's name can be anything.
        let text = text.split(MARKER).next().unwrap_or_default();
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        if has(&BANNERS) {
            self.has_banner = true;
            self.is_waking |= has(&WAKINGS);
            self.restart = (!self.is_waking).then(|| self.restart.unwrap_or((line, None)));
        } else if has(&CRASHES) {
            self.restart
                .as_mut()
                .map_or(&mut self.crashed_at, |(_, crashed_at)| crashed_at)
                .get_or_insert(line);
        }
    }

    /// `text` is the whole line that the frame's first record is in.
    pub(super) fn frame_starts(&mut self, line: usize, name: &str, text: &str) {
        let uptime = uptime_ms(&text[..text.floor_char_boundary(MAX_PREFIX_BYTES)]);
        let earlier = mem::replace(&mut self.uptime_ms, uptime);
        let was_asleep = mem::take(&mut self.is_waking);
        let has_clock_restarted = !was_asleep && uptime.zip(earlier).is_some_and(|(now, then)| now < then);
        let banner = self.restart.take().map(|(line, _)| line);
        let here = Start { line: banner.unwrap_or(line), frames: self.frames };
        if self.crashed_at.take().is_some() || banner.is_some() || has_clock_restarted || self.frames == 0 {
            (self.boot, self.has_new_name) = (here, false);
            name.clone_into(&mut self.first_name);
        }
        if name == self.first_name {
            self.round = here;
        }
        self.has_new_name |= self.last_sent.insert(name.to_owned(), self.frames).is_none();
        self.frames += 1;
    }

    pub(super) fn boot_line(&self) -> usize {
        self.boot.line
    }

    pub(super) fn left_behind(&self) -> Option<LeftBehind> {
        let before = |Start { line, frames }, evidence| {
            let earlier = self.last_sent.iter().filter(|(_, at)| **at < frames);
            let names: Vec<_> = earlier.map(|(name, _)| name.clone()).collect();
            (!names.is_empty()).then_some(LeftBehind { names, line, evidence })
        };
        let restart =
            self.restart.map(|(line, crashed_at)| (Start { line, frames: self.frames }, crashed_at));
        // The surest first.
        [
            restart.and_then(|(start, crashed_at)| Some((start, Evidence::Crashed(crashed_at?)))),
            self.crashed_at.map(|at| (self.round, Evidence::Crashed(at))),
            (!self.has_new_name).then_some((self.boot, Evidence::Stopped)),
            // A device that announces its boots would have announced this one.
            (!self.has_banner && self.round.frames > self.boot.frames)
                .then_some((self.round, Evidence::Repeated)),
            Some((restart.map_or(self.boot, |(start, _)| start), Evidence::DidOtherwise)),
        ]
        .into_iter()
        .flatten()
        .find_map(|(start, evidence)| before(start, evidence))
    }
}
