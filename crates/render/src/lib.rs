//! A trace or a course as something to look at: board, player and handout.
