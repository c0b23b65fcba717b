//! Runs a file on Boa alone, with its own job queue: the benchmark's measure of our cost.

use boa_engine::{Context, Source};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let code = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?;
    let mut context = Context::builder()
        .instructions_remaining(usize::MAX)
        .build()?;
    context.eval(Source::from_bytes(&code))?;
    Ok(context.run_jobs()?)
}
