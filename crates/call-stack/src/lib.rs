//! JavaScript's call stack, small enough to read.
