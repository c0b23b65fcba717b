//! Runs a program on the real Node or browser installed on this machine.
