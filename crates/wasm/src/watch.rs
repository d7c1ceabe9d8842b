//! The limits of a search on the page, and its progress.

use std::sync::Arc;

use js_sys::Date;
use sumsmith::{Limits, Monitor, Progress, Stop, Voice, Words};
use wasm_bindgen::prelude::*;

use crate::query::Query;
use crate::values::{nullable, set};

/// Phones give a page little more than this.
const MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, share: f64);
}

/// WebAssembly has no clock of its own, so the time limit is kept here.
struct Watch {
    deadline: f64,
    /// The voice to report stages in, if they are wanted.
    voice: Option<Voice>,
}

impl Monitor for Watch {
    fn cancelled(&self) -> bool {
        Date::now() > self.deadline
    }

    fn progress(&self, Progress { stage, done, total, .. }: Progress) {
        if let Some(voice) = self.voice {
            report_progress(&stage.words(voice), done as f64 / total.max(1) as f64);
        }
    }
}

/// Reports the share done of a job of many searches, which would each start the bar afresh.
pub fn report_share(done: usize, total: usize) {
    report_progress("", done as f64 / total as f64);
}

impl Query {
    fn watched(&self, voice: Option<Voice>) -> Limits {
        let seconds = self.get("seconds").as_f64().unwrap_or(Limits::DEFAULT_SECONDS as f64);
        let watch = Watch { deadline: Date::now() + 1000.0 * seconds, voice };
        Limits { memory: MEMORY, monitor: Some(Arc::new(watch)), ..Limits::NONE }
    }

    /// Limits under which the library reports its own progress.
    pub fn limits(&self) -> Limits {
        self.watched(Some(self.voice))
    }

    /// Limits for a job that calls [`report_share`].
    pub fn quiet_limits(&self) -> Limits {
        self.watched(None)
    }

    /// Adds to a result what stopped its search, if anything did. More time helps unless that was memory.
    pub fn outcome(&self, result: JsValue, stop: Option<Stop>) -> JsValue {
        // To the library, the watch's deadline is a cancellation.
        let stop = stop.map(|stop| if stop == Stop::Cancelled { Stop::Timeout } else { stop });
        set(&result, "isUnfinished", &(stop == Some(Stop::Timeout)).into());
        set(&result, "stop", &nullable(stop.map(|stop| self.words(&stop))));
        result
    }
}
