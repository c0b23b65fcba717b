//! JavaScript's callback queue and the table of work still waiting, small enough to read.
