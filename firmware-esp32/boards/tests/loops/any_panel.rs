//! mipidsi's own models, on framegate's virtual panels and beside mipidsi's own way of sending pixels.

use std::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb888;
use framegate_boards::panel::{
    ColorInversion, ColorOrder, ColourFormat, Glass, Mipidsi, Orientation, Panel, Rotation, models,
};
use framegate_boards::{CharacterScreen, Picture};
use framegate_renderer::characters::{Case, Character, Options};
use framegate_renderer::draw::{Blend, Draw, Strip, Window};
use mipidsi::interface::{Interface, InterfaceKind, InterfacePixelFormat};
use mipidsi::models::Model;

use crate::model::dcs::Display;
use crate::model::spi::{Bus, Pin};
use crate::model::{FakeCpu, rgb666_frame, shared};

const ROTATIONS: [Rotation; 4] = [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270];

/// A still of any size, in which no shift, turn or mirror goes unseen.
struct Pattern(Window);

#[derive(Default)]
struct Colours;

impl Character for Pattern {
    const NAME: &str = "pattern";
    const ABOUT: &str = "";
    const SCREEN: Window = Window::screen(1, 1);
    const CASES: &[Case<()>] = &[Case::still("pattern", ())];

    type Act = ();
    type Pose = ();
    type Drawing<P: Blend> = Colours;

    fn with_options(options: &Options<'_>) -> Self {
        Self(options.screen_or(Self::SCREEN))
    }

    fn screen(&self) -> Window {
        self.0
    }

    fn perform(&mut self, (): (), _: u64) {}

    fn update<P: Blend>(&self, _: &mut Colours, (): &()) {}
}

impl<P: Blend> Draw<P> for Colours {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        let left = usize::from(strip.window().x);
        for (y, row) in strip.rows_mut() {
            for (x, pixel) in (left..).zip(row) {
                *pixel = P::from_rgb([(x * 9) as u8, (y * 5) as u8, (x + 3 * y) as u8]);
            }
        }
    }
}

type Pixel<M> = <<M as Model>::ColorFormat as ColourFormat>::Pixel;

fn pattern_on<M: Model<ColorFormat: ColourFormat>>(
    model: M,
    glass: Glass,
    screen: Window,
    bus: &Bus,
    select: Pin,
) -> CharacterScreen<Pattern, Pin, Mipidsi<M>> {
    let panel = Panel::with_model("panel", model, glass, select, bus.data_command());
    CharacterScreen::new(Pattern(screen), &Options::USUAL, (), panel, Picture::Character)
}

fn glass(size: (u16, u16), offset: (u16, u16), flags: &str) -> Glass {
    Glass {
        offset,
        colour_order: if flags.contains("bgr") { ColorOrder::Bgr } else { ColorOrder::Rgb },
        inversion: if flags.contains("inverted") { ColorInversion::Inverted } else { ColorInversion::Normal },
        orientation: Orientation { rotation: Rotation::Deg0, mirrored: flags.contains("mirrored") },
        ..Glass::new(size.0, size.1)
    }
}

fn shows_in_every_rotation<M: Model<ColorFormat: ColourFormat>>(
    panel: &str,
    model: fn() -> M,
    upright: Glass,
) {
    for rotation in ROTATIONS {
        let glass = Glass { orientation: Orientation { rotation, ..upright.orientation }, ..upright };
        let (mut cpu, screen) = (FakeCpu::default(), glass.screen());
        let mut bus = Bus::new(&cpu.clock, 4800);
        let (display, select) = bus.attach(Display::on_spi(panel, &cpu.clock));
        pattern_on(model(), glass, screen, &bus, select).frame(&mut cpu, &mut bus, 0);

        let drawn = rgb666_frame::<Pixel<M>>(screen, |strip| Colours.draw(strip));
        let (columns, rows) = (usize::from(glass.size.0), usize::from(glass.size.1));
        let turned = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).map(|(x, y)| match rotation {
            Rotation::Deg0 => drawn[y * columns + x],
            Rotation::Deg90 => drawn[(columns - 1 - x) * rows + y],
            Rotation::Deg180 => drawn[(rows - 1 - y) * columns + columns - 1 - x],
            Rotation::Deg270 => drawn[x * rows + rows - 1 - y],
        });
        assert!(turned.eq(display.borrow().rgb666()), "{panel} at {rotation:?}: {:?}", cpu.log);
    }
}

#[test]
fn rgb565_models_show_the_picture_on_their_glass() {
    let round = glass((240, 240), (0, 0), "bgr inverted");
    shows_in_every_rotation("gc9a01-240x240,round=false", || models::GC9A01, round);
    shows_in_every_rotation("st7789-240x240", || models::ST7789, glass((240, 240), (0, 0), "inverted"));
    shows_in_every_rotation("st7789-135x240", || models::ST7789, glass((135, 240), (52, 40), "inverted"));
    let small = Glass { memory: Some((132, 132)), ..glass((128, 128), (2, 1), "bgr") };
    shows_in_every_rotation("st7735-128x128", || models::ST7735s, small);
    let mirrored = glass((240, 320), (0, 0), "bgr mirrored");
    shows_in_every_rotation("ili9341-240x320", || models::ILI9341Rgb565, mirrored);
}

#[test]
fn rgb666_models_show_all_eighteen_bits() {
    let whole = glass((320, 480), (0, 0), "bgr mirrored");
    shows_in_every_rotation("ili9488-320x480", || models::ILI9488Rgb666, whole);
    // Its last strip is an odd number of bytes.
    let odd = glass((101, 67), (3, 8), "bgr inverted");
    shows_in_every_rotation("ili9342,size=101x67,offset=3x8", || models::ILI9342CRgb666, odd);
}

type Commands = Vec<(u8, Vec<u8>)>;

struct Recorder<'a>(&'a mut Commands);

impl Interface for Recorder<'_> {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, data: &[u8]) -> Result<(), Infallible> {
        self.0.push((command, data.to_vec()));
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        self.0.last_mut().unwrap().1.extend(pixels.into_iter().flatten());
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(&mut self, pixel: [u8; N], count: u32) -> Result<(), Infallible> {
        self.send_pixels((0..count).map(|_| pixel))
    }
}

fn sends_what_mipidsi_does<M: Model>(model: fn() -> M)
where
    M::ColorFormat: ColourFormat + InterfacePixelFormat<u8> + From<Rgb888>,
{
    for (rotation, mirrored) in ROTATIONS.into_iter().flat_map(|turn| [(turn, false), (turn, true)]) {
        let orientation = Orientation { rotation, mirrored };
        let glass = Glass { orientation, ..glass((7, 5), (3, 11), "bgr inverted") };
        let (mut cpu, screen, ours) = (FakeCpu::default(), glass.screen(), shared(Commands::new()));
        let (mut bus, heard) = (Bus::new(&cpu.clock, 100), ours.clone());
        let select = bus.listen(move |command, data| heard.borrow_mut().push((command, data.to_vec())));
        pattern_on(model(), glass, screen, &bus, select).frame(&mut cpu, &mut bus, 0);

        let mut theirs = Commands::new();
        let builder = mipidsi::Builder::new(model(), Recorder(&mut theirs))
            .display_size(7, 5)
            .display_offset(3, 11)
            .color_order(ColorOrder::Bgr)
            .invert_colors(ColorInversion::Inverted)
            .orientation(orientation);
        let drawn = rgb666_frame::<[u8; 3]>(screen, |strip| Colours.draw(strip));
        let colours = drawn.iter().map(|&[r, g, b]| Rgb888::new(r, g, b).into());
        let mut display = builder.init(&mut cpu).unwrap();
        display.set_pixels(0, 0, screen.width - 1, screen.height - 1, colours).unwrap();

        // The two round colours differently, so only the pixels' number is compared.
        let mut ours = ours.take();
        for commands in [&mut ours, &mut theirs] {
            commands.last_mut().unwrap().1.fill(0);
        }
        assert_eq!(ours, theirs, "{} in {orientation:?}", std::any::type_name::<M>());
    }
}

#[test]
fn every_model_that_takes_spi_is_started_and_addressed_as_mipidsi_does_it() {
    sends_what_mipidsi_does(|| models::GC9107);
    sends_what_mipidsi_does(|| models::GC9A01);
    sends_what_mipidsi_does(|| models::ILI9225Rgb565);
    sends_what_mipidsi_does(|| models::ILI9341Rgb565);
    sends_what_mipidsi_does(|| models::ILI9341Rgb666);
    sends_what_mipidsi_does(|| models::ILI9342CRgb565);
    sends_what_mipidsi_does(|| models::ILI9342CRgb666);
    sends_what_mipidsi_does(|| models::ILI9486Rgb666);
    sends_what_mipidsi_does(|| models::ILI9488Rgb666);
    sends_what_mipidsi_does(|| models::RM67162);
    sends_what_mipidsi_does(|| models::ST7735s);
    sends_what_mipidsi_does(|| models::ST7789);
    sends_what_mipidsi_does(|| models::ST7796);
}

/// The log of two frames, in which no pixel may be sent.
fn refusal<M: Model<ColorFormat: ColourFormat>>(model: M, glass: Glass, screen: Window) -> Vec<String> {
    let mut cpu = FakeCpu::default();
    let mut bus = Bus::new(&cpu.clock, 4800);
    let select = bus.listen(|command, _| assert_ne!(command, 0x2C));
    let mut screen = pattern_on(model, glass, screen, &bus, select);
    screen.frame(&mut cpu, &mut bus, 0);
    screen.frame(&mut cpu, &mut bus, 40);
    cpu.log
}

#[test]
fn what_cannot_be_shown_is_logged_once() {
    let (square, logged) = (Glass::new(240, 240), |why| [format!("panel: {why}; carrying on without it")]);
    assert_eq!(
        refusal(models::ST7789, square, Window::screen(240, 320)),
        logged("WrongSize { picture: (240, 320), panel: (240, 240) }")
    );
    assert_eq!(
        refusal(models::ILI9486Rgb565, square, square.screen()),
        logged("Refused(UnsupportedInterface)")
    );
    for glass in [
        Glass { offset: (1, 0), ..square },
        Glass { offset: (0, u16::MAX), ..square },
        Glass { memory: Some((240, 400)), ..square },
        Glass::new(0, 240),
    ] {
        assert_eq!(refusal(models::ST7789, glass, glass.screen()), logged("Refused(InvalidDisplaySize)"));
    }
}
