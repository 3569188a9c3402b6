use crate::*;

const _: () = assert!(art::eye::Layer::White as isize == 0);
const _: () = assert!(art::eye::Layer::Iris as isize == 1);
const _: () = assert!(art::eye::Layer::IrisMask as isize == 2);
const _: () = assert!(art::eye::Layer::Catchlights as isize == 3);
const _: () = assert!(art::eye::Layer::Fur as isize == 4);
fn eye_layer_match(it: art::eye::Layer) { match it { art::eye::Layer::White { .. } | art::eye::Layer::Iris { .. } | art::eye::Layer::IrisMask { .. } | art::eye::Layer::Catchlights { .. } | art::eye::Layer::Fur { .. } => {} } }
fn eye_layer_export(it: art::eye::Layer) -> art::eye::Plane { art::eye::Layer::export(it) }
fn eye_layer_traits(it: art::eye::Layer) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn eye_plane_literal(width: usize, values: Vec<f32>) -> art::eye::Plane { art::eye::Plane { width, values } }
fn eye_plane_traits(it: art::eye::Plane) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq { it }
const _: f32 = art::eye::CROWN;
fn eye_lid_profile_fields(it: art::eye::LidProfile) -> (f32, f32,) { (it.reach, it.shadow_reach,) }
const _: art::eye::LidProfile = art::eye::LidProfile::UPPER;
const _: art::eye::LidProfile = art::eye::LidProfile::LOWER;
fn eye_lid_profile_roll(it: &art::eye::LidProfile, depth: f32) -> f32 { art::eye::LidProfile::roll(it, depth) }
fn eye_lid_profile_taper(it: &art::eye::LidProfile, depth: f32) -> f32 { art::eye::LidProfile::taper(it, depth) }
fn eye_lid_profile_shadow(it: &art::eye::LidProfile, distance: f32) -> f32 { art::eye::LidProfile::shadow(it, distance) }
fn eye_lid_profile_traits(it: art::eye::LidProfile) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq { it }
const _: f32 = art::eye::REST_CURVE;
const _: f32 = art::eye::DARKEST;
const _: () = assert!(art::eye::Material::White as isize == 0);
const _: () = assert!(art::eye::Material::Iris as isize == 1);
const _: () = assert!(art::eye::Material::Fur as isize == 2);
fn eye_material_match(it: art::eye::Material) { match it { art::eye::Material::White { .. } | art::eye::Material::Iris { .. } | art::eye::Material::Fur { .. } => {} } }
const _: [art::eye::Material; 3] = art::eye::Material::ALL;
fn eye_material_colour(it: art::eye::Material, shade: f32) -> [f32; 3] { art::eye::Material::colour(it, shade) }
fn eye_material_traits(it: art::eye::Material) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn eye_lid_literal(open: f32, bend: f32, tilt: f32) -> art::eye::Lid { art::eye::Lid { open, bend, tilt } }
fn eye_lid_traits(it: art::eye::Lid) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq { it }
fn eye_pose_literal(nose: f32, upper: art::eye::Lid, lower: art::eye::Lid, gaze: [f32; 2], pupil: f32, dim: f32) -> art::eye::Pose { art::eye::Pose { nose, upper, lower, gaze, pupil, dim } }
fn eye_pose_traits(it: art::eye::Pose) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + From<[f32; 11]> { it }
fn eye_reference_literal(mirror_arched_crown: bool) -> art::eye::Reference { art::eye::Reference { mirror_arched_crown } }
fn eye_reference_draw(it: &art::eye::Reference, pose: &art::eye::Pose) -> Vec<[u8; 3]> { art::eye::Reference::draw(it, pose) }
fn eye_reference_traits(it: art::eye::Reference) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Default { it }
const _: usize = art::eye::SIZE;
const _: f32 = art::eye::PUPIL_EDGE;
const _: i32 = art::eye::CATCHLIGHT_LAG;
const _: f32 = art::eye::FULL_DIM;
fn eye_on_glass(x: usize, y: usize) -> bool { art::eye::on_glass(x, y) }
