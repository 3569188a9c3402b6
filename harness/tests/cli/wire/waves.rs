//! The signals of a bus, sample by sample, in the files that analysers write.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

/// Samples of 1 µs.
pub struct Wave {
    names: Vec<String>,
    levels: u16,
    pub samples: Vec<u16>,
}

impl Wave {
    /// `names` are separated by spaces. Each channel starts low.
    pub fn new(names: &str) -> Self {
        Self { names: names.split(' ').map(str::to_owned).collect(), levels: 0, samples: Vec::new() }
    }

    /// Sets channels, by index, and lets two samples pass.
    pub fn set(&mut self, changes: &[(usize, bool)]) {
        for &(channel, is_high) in changes {
            self.levels = self.levels & !(1 << channel) | u16::from(is_high) << channel;
        }
        self.samples.extend([self.levels; 2]);
    }

    /// Clocks channel 0, with the data on `lines`, the lowest bit first among them.
    pub fn clock(&mut self, mode: u8, lines: &[usize], bytes: &[u8]) {
        let rest = mode >= 2;
        for (byte, step) in
            bytes.iter().flat_map(|byte| (0..8 / lines.len()).rev().map(move |step| (byte, step)))
        {
            let data = lines
                .iter()
                .enumerate()
                .map(|(bit, &line)| (line, byte >> (step * lines.len() + bit) & 1 == 1));
            let set_up = rest ^ (mode % 2 == 1);
            self.set(&data.chain([(0, set_up)]).collect::<Vec<_>>());
            self.set(&[(0, !set_up)]);
        }
        self.set(&[(0, rest)]);
    }

    /// One write, with SCL on channel 0 and SDA on 1.
    pub fn i2c(&mut self, address: u8, is_answered: bool, bytes: &[u8]) {
        self.set(&[(0, true), (1, true)]);
        self.set(&[(1, false)]);
        for byte in [address << 1].iter().chain(bytes) {
            for level in (0..8).rev().map(|bit| byte >> bit & 1 == 1).chain([!is_answered]) {
                self.set(&[(0, false), (1, level)]);
                self.set(&[(0, true)]);
            }
        }
        for change in [(0, false), (1, false), (0, true), (1, true)] {
            self.set(&[change]);
        }
    }

    /// The first sample, and each that differs from the one before.
    fn changes(&self) -> impl Iterator<Item = (usize, u16)> {
        self.samples
            .iter()
            .copied()
            .enumerate()
            .filter(|&(at, levels)| at == 0 || levels != self.samples[at - 1])
    }

    pub fn vcd(&self) -> String {
        let code = |channel: usize| char::from(b'!' + channel as u8);
        let mut text = "$version a test $end\n$timescale 100 ns $end\n$scope module logic $end\n".to_owned();
        for (channel, name) in self.names.iter().enumerate() {
            writeln!(text, "$var wire 1 {} {name} $end", code(channel)).unwrap();
        }
        text.push_str("$upscope $end\n$enddefinitions $end\n");
        for (at, levels) in self.changes() {
            writeln!(text, "#{}", 10 * at).unwrap();
            for channel in
                (0..self.names.len()).filter(|it| at == 0 || (levels ^ self.samples[at - 1]) >> it & 1 == 1)
            {
                writeln!(text, "{}{}", levels >> channel & 1, code(channel)).unwrap();
            }
        }
        text
    }

    pub fn csv(&self) -> String {
        let mut text = format!("Time [s],{}\r\n", self.names.join(","));
        for (at, levels) in self.changes() {
            let cells: Vec<String> =
                (0..self.names.len()).map(|channel| (levels >> channel & 1).to_string()).collect();
            writeln!(text, "{:.9},{}\r", at as f64 / 1e6 - 0.001, cells.join(",")).unwrap();
        }
        text
    }

    /// In more than nine parts, of a length that cuts samples in two.
    pub fn sr(&self) -> Vec<u8> {
        let mut metadata = "[device 1]\ncapturefile=logic-1\nsamplerate=1 MHz\nunitsize=2\n".to_owned();
        for (channel, name) in self.names.iter().enumerate() {
            writeln!(metadata, "probe{}={name}", channel + 1).unwrap();
        }
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        let bytes: Vec<u8> = self.samples.iter().flat_map(|levels| levels.to_le_bytes()).collect();
        let parts = bytes
            .chunks((bytes.len() / 12) | 1)
            .enumerate()
            .map(|(index, part)| (format!("logic-1-{}", index + 1), part));
        for (name, content) in [("metadata".to_owned(), metadata.as_bytes())].into_iter().chain(parts.rev()) {
            zip.start_file(name, options).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn in_every_format(&self) -> [Vec<u8>; 3] {
        [self.vcd().into(), self.csv().into(), self.sr()]
    }
}
