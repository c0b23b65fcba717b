//! Lessons and exercises as data, progress, and the exercise generator.
