//! The event loops of the classroom whiteboard, the browser and Node, on a virtual clock.
