mod ambient;
mod blob;
mod desk_toy;
mod eye;
mod eyes_idle;
#[cfg(feature = "float")]
mod float;
mod head_turn;
mod math;
mod portrait;
mod raster;
mod sink;
mod stage;
mod test_card;
