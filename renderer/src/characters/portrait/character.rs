//! A person as a [`Character`], and the frames that are gated.

use super::{Person, Portrait, Pose, SCREEN};
use crate::characters::{Case, Character, Options, Setting};
use crate::draw::{Blend, Window};
use crate::math::{Real, lerp};

/// What a person does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Act {
    /// Looks about, and says something.
    Say {
        /// It may be empty.
        text: &'static str,
        /// When the first word begins.
        from_ms: u64,
    },
    /// Is each of [`CROWD`] in turn, for a second. The person changes on a [`seek`](Character::seek).
    Crowd,
}

const CROWD_INTERVAL_MS: u32 = 1000;
const FIFTY_DAYS_MS: u64 = 50 * 24 * 60 * 60 * 1000;
const GREETING: &str = "Hello. I was made from a seed, and so was everyone I know.";
const GREETS_MS: u32 = 3000;

const fn say(text: &'static str, from_ms: u64) -> Act {
    Act::Say { text, from_ms }
}

impl Character for Person {
    const NAME: &str = "portrait";
    const ABOUT: &str = "A person made from a seed, who looks about and talks";
    const SCREEN: Window = SCREEN;
    /// The first three have the hat and the tonsure that nobody in the crowd has.
    const CASES: &[Case<Act>] = &[
        Case::animation("idle", say("", 0), 80, 80).with_seed("27"),
        Case::animation("talking", say("How about a warm cup of tea?", 0), 60, 40).with_seed("2"),
        Case::animation("after-50-days", say("こんにちは", FIFTY_DAYS_MS), 40, 80)
            .with_seed("34")
            .starting_at(FIFTY_DAYS_MS),
        Case::animation("crowd", Act::Crowd, CROWD.len() as u32, CROWD_INTERVAL_MS).gallery(),
    ];
    const PREVIEW: &[Case<Act>] = &[Case::animation("greeting", say(GREETING, GREETS_MS as u64), 300, 40)];
    const SETTINGS: &[Setting] = &[Setting::Seed, Setting::Size, Setting::Glass, Setting::Background];

    type Act = Act;
    type Pose = Pose;
    type Drawing<P: Blend> = Portrait;

    fn with_options(options: &Options<'_>) -> Self {
        Self::on_screen(
            options.seed.unwrap_or(CROWD[0]),
            options.screen_or(SCREEN),
            options.is_round,
            options.background,
        )
    }

    fn screen(&self) -> Window {
        self.framing.screen
    }

    fn seek(&mut self, act: Act, now_ms: u64) {
        if act == Act::Crowd {
            let name = CROWD[(now_ms / u64::from(CROWD_INTERVAL_MS) % CROWD.len() as u64) as usize];
            *self = Self::on_screen(name, self.framing.screen, self.framing.is_round, self.backdrop);
        }
    }

    fn perform(&mut self, act: Act, now_ms: u64) -> Pose {
        match act {
            Act::Say { text, from_ms } => self.pose_at(now_ms).saying(text, now_ms.saturating_sub(from_ms)),
            Act::Crowd => self.pose_at(now_ms),
        }
    }

    fn update<P: Blend>(&self, portrait: &mut Portrait, pose: &Pose) {
        portrait.update(self, pose);
    }

    fn ease(&self, from: Pose, to: &Pose, amount: Real) -> Pose {
        let between = |part: fn(&Pose) -> Real| lerp(part(&from), part(to), amount);
        Pose {
            yaw: between(|pose| pose.yaw),
            pitch: between(|pose| pose.pitch),
            roll: between(|pose| pose.roll),
            gaze: from.gaze.lerp(to.gaze, amount),
            blink: between(|pose| pose.blink),
            brows: [between(|pose| pose.brows[0]), between(|pose| pose.brows[1])],
            smile: between(|pose| pose.smile),
            jaw: between(|pose| pose.jaw),
            pucker: between(|pose| pose.pucker),
        }
    }

    fn moments(&self, mark: &mut dyn FnMut(&str, u32)) {
        mark("rest", 0);
        mark("talking", GREETS_MS + 400);
        mark("silent", GREETS_MS + Pose::speaking_ms(GREETING) as u32);
    }
}

/// The seeds of the `crowd` case, which has a frame of each: the first at 0 s, the next at 1 s, and so on.
pub const CROWD: [&str; 24] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19",
    "20", "21", "22", "23", "24",
];
