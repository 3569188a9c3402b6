//! `framegate-host-frames APPLICATION FOLDER < play.txt`: draws what the screens should have shown.
//!
//! Each line is an input that reached the chip, or `frame` and a time. Every frame is drawn whole and afresh,
//! by the renderer alone, so it shares nothing with the firmware's strips, partial updates and drivers.

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use framegate_renderer::characters::Character;
use framegate_renderer::characters::desk_toy::{
    DeskToy, Emotion, Entity, Gesture, Population, Reading, Spot,
};
use framegate_renderer::characters::eye::Side;
use framegate_renderer::characters::eyes_idle::{Idle, NAME};
use framegate_renderer::characters::head_turn::{HeadTurn, PERFORMANCES};
use framegate_renderer::draw::{Draw, Rgb565Be, Strip};
use framegate_renderer::motion::stage::Stage;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, application, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: framegate-host-frames APPLICATION FOLDER < play.txt".into());
    };
    let (mut stage, mut is_pressed) = (Stage::new(&PERFORMANCES, 0), false);
    let (mut population, mut toy) = (Population::default(), Entity::default());
    let mut director = population.director();

    for line in io::stdin().lines() {
        let line = line?;
        let now_ms: u64 = match line.split(' ').collect::<Vec<_>>()[..] {
            ["frame", ms] => ms.parse()?,
            ["press"] => {
                is_pressed = true;
                continue;
            }
            ref input => {
                sense(&mut toy, input)?;
                continue;
            }
        };
        let save = |screen: &str, bytes: &[u8]| {
            let folder = Path::new(folder).join(screen);
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(format!("{now_ms:05}.bin")), bytes)
        };
        match application.as_str() {
            "oled" => {
                if std::mem::take(&mut is_pressed) {
                    stage.tap(now_ms);
                }
                let (showing, mut face, mut pages) = (stage.showing(now_ms), HeadTurn::default(), [0; 1024]);
                let pose = face.perform(showing.entry.scene, showing.at_ms.into());
                face.draw_pages(&pose, &mut pages);
                save("screen", &pages)?;
            }
            "eyes" => {
                for (screen, side) in [("left", Side::Left), ("right", Side::Right)] {
                    let mut idle = Idle::new(NAME);
                    let pose = idle.perform(side, now_ms);
                    save(screen, &rgb565(&idle, &pose))?;
                }
            }
            "cores3" => {
                director.run(&mut toy, now_ms);
                save("screen", &rgb565(&DeskToy::default(), &toy.face))?;
            }
            _ => return Err(format!("there is no application {application}").into()),
        }
    }
    Ok(())
}

fn sense(toy: &mut Entity, input: &[&str]) -> Result<()> {
    let reading = match *input {
        ["pat"] => {
            toy.notice(Gesture::Pat);
            return Ok(());
        }
        ["touch", x, y] => Reading::Touch(Spot { x: x.parse()?, y: y.parse()? }),
        ["release"] => Reading::Release,
        ["acceleration", x, y, z] => Reading::Acceleration([x.parse()?, y.parse()?, z.parse()?]),
        ["light", lux] => Reading::Light(lux.parse()?),
        ["battery", percent] => Reading::Battery(percent.parse()?),
        ["remote", name] => Reading::Remote(
            *Emotion::ALL.iter().find(|emotion| emotion.name() == name).ok_or("no such emotion")?,
        ),
        _ => return Err(format!("there is no input {input:?}").into()),
    };
    toy.receive(reading);
    Ok(())
}

fn rgb565<C: Character>(character: &C, pose: &C::Pose) -> Vec<u8> {
    let mut drawing = C::Drawing::<Rgb565Be>::default();
    character.update(&mut drawing, pose);
    let mut pixels = vec![Rgb565Be::default(); C::SCREEN.area()];
    drawing.draw(&mut Strip::new(C::SCREEN, &mut pixels).expect("the buffer holds the screen"));
    pixels.into_iter().flat_map(|pixel| pixel.bits().to_be_bytes()).collect()
}
