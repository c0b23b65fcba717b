//! JavaScript's microtask queue, small enough to read.
