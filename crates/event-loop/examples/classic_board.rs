//! A timer, a response and 300 ms of blocking: `cargo run --example classic_board`.

use event_loop::{Engine, EventLoop, Host, JobId, Outcome, Source};
use std::time::Duration;

enum Job {
    Script,
    Response,
    Print(&'static str),
}

struct Classroom<'a>(&'a EventLoop<Job>);

impl Engine<Job> for Classroom<'_> {
    fn run(&mut self, _: JobId, job: Job) -> Outcome {
        let event_loop = self.0;
        match job {
            Job::Script => {
                event_loop.set_timer(Duration::ZERO, Job::Print("Hello"));
                let arrival = Duration::from_millis(270);
                event_loop.queue_task(Source::Network(0), arrival, Job::Response);
                event_loop.pass_time(Duration::from_millis(300), self);
                println!("  Me first");
            }
            // The response fulfils a promise, which queues its `then` callback.
            Job::Response => _ = event_loop.queue_microtask(Job::Print("Cute puppy")),
            Job::Print(text) => println!("  {text}"),
        }
        Outcome::Returned
    }
}

fn main() {
    for host in [Host::Whiteboard, Host::Browser] {
        println!("{host:?}");
        let event_loop = EventLoop::new(host);
        event_loop.run(Job::Script, &mut Classroom(&event_loop));
    }
}
