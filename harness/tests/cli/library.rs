//! `compare` from Rust.

use framegate::{Error, Gate, Glass, Picture, Settings, compare};
use image::{DynamicImage, Rgba, RgbaImage};
use ndarray::{Array3, s};

use crate::common::{BLUE, RED, Sandbox, square};

fn squares() -> (Sandbox, [Picture; 2]) {
    let folder = Sandbox::new();
    folder.write("a.png", square(RED));
    folder.write("b.png", square(BLUE));
    let pictures = ["a.png", "b.png"].map(|file| Picture::open(folder.path(file)).unwrap());
    (folder, pictures)
}

#[test]
fn the_library_finds_what_the_command_does() {
    let (folder, [golden, frame]) = squares();
    let settings = Settings::new().glass(Glass::Round).ignore(16, 8, 2, 2).limit("edge_max_de", 1.0).unwrap();
    let found = compare(&golden, &frame, &settings).unwrap();
    let flags = ["--glass=round", "--ignore=16,8,2,2", "--limit=edge_max_de=1", "--json"];
    let json = folder.run(&[&["compare", "a.png", "b.png"], &flags[..]].concat()).exits(1).json();

    let (figures, defect) = (found.figures().unwrap(), &found.defects()[0]);
    assert!(!found.passes());
    assert_eq!(json["field"]["p99"].as_f64(), figures.field_p99);
    assert_eq!(json["failures"].as_array().unwrap().len(), found.failures().len());
    assert_eq!((defect.at, defect.size, figures.differing_pixels), ((16, 8), (16, 16), 252));

    let (map, edges) = (found.delta_e().unwrap(), found.edge_mask().unwrap());
    assert_eq!((map.dim(), edges.dim()), ((32, 48), (32, 48)));
    assert_eq!(Some(map[[20, 30]].into()), figures.edge_max);
    assert!(map[[0, 0]].is_nan() && map[[8, 16]].is_nan() && map[[16, 4]] == 0.0);
    assert_eq!(json["edge"]["pixels"], edges.iter().filter(|&&edge| edge).count());
}

#[test]
fn images_and_views_of_any_strides_are_the_same_picture() {
    let (_, [golden, _]) = squares();
    let colour = |x, y| if (16..32).contains(&x) && (8..24).contains(&y) { RED } else { [30; 3] };
    let image = RgbaImage::from_fn(48, 32, |x, y| {
        let [r, g, b] = colour(x as usize, y as usize);
        Rgba([r, g, b, 255])
    });
    let blue_first = Array3::from_shape_fn((3, 48, 32), |(c, x, y)| colour(x, y)[2 - c]);
    for picture in [
        Picture::try_from(&image),
        Picture::try_from(&DynamicImage::from(image.clone())),
        Picture::try_from(blue_first.t().slice(s![.., .., ..;-1])),
    ] {
        assert!(compare(&golden, &picture.unwrap(), &Settings::new().gate(Gate::Exact)).unwrap().passes());
    }
}

#[test]
fn another_size_fails_and_bad_input_is_a_typed_error() {
    let (folder, [golden, frame]) = squares();
    let grey = Picture::try_from(Array3::zeros((4, 4, 1)).view()).unwrap();
    let found = compare(&golden, &grey, &Settings::new()).unwrap();
    assert_eq!((found.failures()[0].rule.as_str(), found.figures(), found.delta_e()), ("size", None, None));

    folder.write("cut.png", &square(RED)[..60]);
    assert!(matches!(Picture::open(folder.path("none.png")), Err(Error::Io { .. })));
    assert!(
        matches!(Picture::open(folder.path("cut.png")), Err(Error::Unreadable { path, .. }) if path.ends_with("cut.png"))
    );
    for shape in [(0, 4, 3), (4, 4, 2), (4, 4, 0)] {
        assert!(matches!(Picture::try_from(Array3::zeros(shape).view()), Err(Error::Shape(_))));
    }
    for (key, value) in [("p99", 1.0), ("spot_de", f64::NAN), ("spot_de", -1.0)] {
        assert!(matches!(Settings::new().limit(key, value), Err(Error::Limit(_))));
    }
    for settings in [Settings::new().mask(&grey), Settings::new().ignore(0, 0, 48, 32)] {
        assert!(matches!(compare(&golden, &frame, &settings), Err(Error::NothingCompared(_))));
    }
}
