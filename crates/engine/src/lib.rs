//! Runs real JavaScript on the Looplings event loop.
