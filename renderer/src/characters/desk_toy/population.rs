//! The bundled behaviour.

use super::modifiers::{affect, expression, motion, output};
use super::{Director, Modifier, Skill, skills};

macro_rules! population {
    (modifiers { $($modifier:ident: $modifier_type:ty,)* } skills { $($skill:ident: $skill_type:ty,)* }) => {
        /// The bundled modifiers and skills, with their state.
        #[derive(Debug, Default)]
        pub struct Population {
            $($modifier: $modifier_type,)*
            $($skill: $skill_type,)*
        }

        impl Population {
            /// A director that runs them all, with room for 12 more modifiers and 5 more skills.
            pub fn director(&mut self) -> Director<'_> {
                let mut director = Director::default();
                let modifiers = [$(&mut self.$modifier as &mut dyn Modifier),*];
                let skills = [$(&mut self.$skill as &mut dyn Skill),*];
                let registered = modifiers.into_iter().try_for_each(|modifier| director.add_modifier(modifier))
                    .and(skills.into_iter().try_for_each(|skill| director.add_skill(skill)));
                debug_assert_eq!(registered, Ok(()));
                director
            }
        }
    };
}

population! {
    modifiers {
        light: affect::EmotionFromLight,
        battery: affect::EmotionFromBattery,
        voice: affect::EmotionFromVoice,
        touch: affect::EmotionFromTouch,
        pickup: affect::EmotionFromPickup,
        intent: affect::EmotionFromIntent,
        remote: affect::EmotionFromRemote,
        mind: affect::EmotionFromMind,
        chirp: output::ChirpFromEmotion,
        style: expression::StyleFromEmotion,
        blink: expression::Blink,
        breath: expression::Breath,
        gaze: expression::GazeFromAttention,
        gauge: expression::GaugeFromBattery,
        drift: motion::IdleHeadDrift,
        posture: motion::HeadFromEmotion,
        turn: motion::HeadFromAttention,
        pose: motion::PoseFromGoal,
        mouth: expression::MouthFromAudio,
        ring: output::RingFromFace,
    }
    skills {
        watching: skills::Watching,
        petting: skills::Petting,
        balance: skills::Balance,
    }
}
